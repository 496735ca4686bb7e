//! Finds one solution, or proves that there is none. Hints, blame and generated puzzles are built on that.
//!
//! The methods are tried from the cheapest on. `quick` settles most small boards, and `repair` solves large boards with
//! few constraints. `matching` notices when some lines have too little room. The rest go to `turns`, which always
//! finishes but may take long.

mod blame;
mod enough;
mod exact;
mod fields;
mod free_squares;
mod generate;
mod hints;
mod layout;
mod matching;
mod position;
mod prices;
mod quick;
mod ranking;
mod repair;
mod shuffle;
mod spoil;
mod team;
mod trail;
mod turns;

pub use {
    blame::blame,
    enough::{count_up_to, list_within},
    generate::generate,
    hints::hints,
    spoil::{with_none, with_several},
};

use crate::backend::Backend;
use crate::error::{Error, ErrorKind, Halt, ensure, error};
use crate::memory::collect;
use crate::progress::Watch;
use crate::puzzle::{Notation, Puzzle};
use fastrand::Rng;
use free_squares::FreeSquares;
use quick::{Ending, Quick};

/// The most open rows for the exact search. It holds every free square, so its memory grows as the square of this.
const MAX_OPEN_ROWS: usize = 2_000;
/// How many steps `quick` may take. That is about as long as setting up the exact search a few times. It makes no
/// progress reports, so above 10^6 a cancel would be late.
const QUICK_STEPS: usize = 20_000;

/// What a search needs besides its puzzle.
pub struct Finder<'a, 'w> {
    /// Draw only numbers of a fixed width from this. A `usize` would come out differently on a 32-bit machine.
    pub rng: Rng,
    pub backend: Backend,
    /// The most threads for a long search, or 0 for one on each CPU.
    pub threads: usize,
    /// How a reason names squares.
    pub notation: Notation,
    pub watch: &'a mut Watch<'w>,
}

#[allow(clippy::large_enum_variant, reason = "a box could abort")]
enum Outcome {
    Solved(Vec<u32>),
    /// The error gives the reason, and its kind is `NoSolution`.
    Refuted(Error),
    Undecided,
}

/// What `quick` found. It gives no reason.
enum Glance {
    Solved(Vec<u32>),
    Refuted,
    OutOfSteps,
}

fn exhausted() -> Error {
    error!(NoSolution, "the puzzle has no solution: the search ruled out every placement")
}

impl<'a, 'w> Finder<'a, 'w> {
    /// It uses one thread.
    pub fn new(seed: u64, backend: Backend, watch: &'a mut Watch<'w>) -> Self {
        Self { rng: Rng::with_seed(seed), backend, threads: 1, notation: Notation::FromZero, watch }
    }

    /// A solution, or the simplest reason why there is none.
    pub fn find(&mut self, puzzle: &Puzzle) -> Result<Vec<u32>, Error> {
        match self.decide_quickly(puzzle)? {
            Glance::Solved(columns) => Ok(columns),
            Glance::Refuted => Err(set_up(puzzle, self.notation, self.watch).err().unwrap_or_else(exhausted)),
            Glance::OutOfSteps => self.find_slowly(puzzle),
        }
    }

    /// The same as `find`, but faster, because it gives no reason when there is no solution.
    pub fn try_find(&mut self, puzzle: &Puzzle) -> Result<Option<Vec<u32>>, Error> {
        let glance = self.decide_quickly(puzzle)?;
        self.settle(glance, puzzle)
    }

    /// Finishes what `quick` began. If that ran out of steps, the slower methods take over.
    fn settle(&mut self, glance: Glance, puzzle: &Puzzle) -> Result<Option<Vec<u32>>, Error> {
        match glance {
            Glance::Solved(columns) => Ok(Some(columns)),
            Glance::Refuted => Ok(None),
            Glance::OutOfSteps => match self.find_slowly(puzzle) {
                Err(error) if error.kind() == ErrorKind::NoSolution => Ok(None),
                found => found.map(Some),
            },
        }
    }

    fn find_slowly(&mut self, puzzle: &Puzzle) -> Result<Vec<u32>, Error> {
        match self.search(puzzle, u64::MAX)? {
            Outcome::Solved(columns) => Ok(columns),
            Outcome::Refuted(reason) => Err(reason),
            Outcome::Undecided => unreachable!("a search with no limit ends with an answer"),
        }
    }

    /// Whether there is a solution, if a search of some milliseconds can tell.
    pub fn has_solution(&mut self, puzzle: &Puzzle) -> Result<Option<bool>, Error> {
        const STEPS: u64 = 2_000_000;
        match self.decide_quickly(puzzle)? {
            Glance::OutOfSteps => {}
            glance => return Ok(Some(matches!(glance, Glance::Solved(_)))),
        }
        Ok(match self.search(puzzle, STEPS)? {
            Outcome::Undecided => None,
            outcome => Some(matches!(outcome, Outcome::Solved(_))),
        })
    }

    fn decide_quickly(&mut self, puzzle: &Puzzle) -> Result<Glance, Halt> {
        Quick::of(puzzle).map_or(Ok(Glance::OutOfSteps), |board| self.run_quick(&board, puzzle.size(), &[]))
    }

    fn run_quick(&mut self, board: &Quick, n: usize, wanted: &[u64]) -> Result<Glance, Halt> {
        let mut found = None;
        let ending = board.search(QUICK_STEPS, wanted, &mut self.rng, &mut |columns| {
            found = Some(collect(columns[..n].iter().map(|&column| column.into())));
            false
        });
        self.watch.spend(if ending == Ending::Stopped { n * n / 4 } else { QUICK_STEPS / 8 }, || 0.0)?;
        Ok(if ending == Ending::OutOfSteps {
            Glance::OutOfSteps
        } else {
            found.transpose()?.map_or(Glance::Refuted, Glance::Solved)
        })
    }

    /// Gives up after about so many steps.
    fn search(&mut self, puzzle: &Puzzle, steps: u64) -> Result<Outcome, Error> {
        let prepared = match repair::solve(puzzle, self.notation, &mut self.rng, self.watch) {
            Ok(Some(columns)) => return Ok(Outcome::Solved(columns)),
            failed => failed.and_then(|_| set_up(puzzle, self.notation, self.watch)),
        };
        let (board, mut columns) = match prepared {
            Err(reason) if reason.kind() == ErrorKind::NoSolution => return Ok(Outcome::Refuted(reason)),
            prepared => prepared?,
        };
        Ok(match turns::search(self, &board, steps)? {
            turns::Ending::Solved(queens) => {
                for queen in queens.into_iter().map(|cell| board.square(cell)) {
                    columns[queen.row as usize] = queen.column;
                }
                Outcome::Solved(columns)
            }
            turns::Ending::PricedOut => Outcome::Refuted(error!(
                NoSolution,
                "the puzzle has no solution: the free squares lie on too few diagonals, even for fractions of queens"
            )),
            turns::Ending::Exhausted => Outcome::Refuted(exhausted()),
            turns::Ending::OutOfSteps => Outcome::Undecided,
        })
    }
}

/// Returns the board to search, and the column of each row's placed queen. It fails if there is a simple reason why the
/// puzzle has no solution.
fn set_up(puzzle: &Puzzle, notation: Notation, watch: &mut Watch) -> Result<(FreeSquares, Vec<u32>), Error> {
    let columns = puzzle.placed_columns_slowly(watch)?;
    puzzle.check_partial(notation, |row| columns[row as usize], watch)?;
    let open = columns.iter().filter(|&&column| column == Puzzle::OPEN).count();
    ensure!(
        open <= MAX_OPEN_ROWS,
        TooLarge,
        "{open} rows lack a queen and repair did not fill them, but the exact search fills at most {MAX_OPEN_ROWS}"
    );
    let board = FreeSquares::new(puzzle, &columns, watch)?;
    matching::check_room(&board, u32::from(notation == Notation::FromOne), watch)?;
    Ok((board, columns))
}

#[cfg(test)]
mod tests {
    use super::exact::Exact;
    use super::layout::Layout;
    use super::position::Position;
    use super::prices::Prices;
    use super::*;
    use crate::progress::unwatched;

    fn tight_boards() -> impl Iterator<Item = (FreeSquares, Backend)> {
        let (mut rng, backends) = (Rng::with_seed(9), Vec::from_iter(Backend::available()));
        (8..=40).cycle().zip(backends.into_iter().cycle()).take(150).filter_map(move |(n, backend)| {
            let mut puzzle = Puzzle::new(n).unwrap();
            for square in rng.choose_multiple(0..n * n, n * n - n * (3 + n.ilog2() as usize * 3 / 4)) {
                puzzle.block(square / n, square % n).unwrap();
            }
            unwatched(|watch| set_up(&puzzle, Notation::FromZero, watch))
                .ok()
                .map(|(board, _)| (board, backend))
        })
    }

    /// The steps taken, and all solutions. The search is split after each of them, and whenever it pauses.
    fn list(
        board: &FreeSquares,
        layout: Option<&Layout>,
        backend: Backend,
        has_prices: bool,
    ) -> (u64, Vec<Vec<[u16; 2]>>) {
        let (rng, mut steps, mut solutions) = (&mut Rng::with_seed(1), 0, Vec::new());
        unwatched(|watch| {
            let position = Position::new(board, layout, backend, rng).unwrap();
            let mut prices = has_prices.then(|| Prices::new(board, &position, backend, watch).unwrap());
            if prices.as_mut().is_some_and(|prices| prices.settle(u64::MAX, watch) == Ok(Some(false))) {
                return;
            }
            let mut parts = vec![Exact::new(position, prices, rng)];
            while let Some(mut part) = parts.pop() {
                let outcome = part.run(20_000, watch).unwrap();
                steps += std::mem::take(&mut part.steps);
                solutions.extend((outcome == Some(true)).then(|| part.position.queens().unwrap()));
                if outcome.is_none_or(|is_solved| is_solved && part.reject()) {
                    parts.extend(part.split(watch).unwrap());
                    parts.push(part);
                }
            }
        });
        solutions.iter_mut().for_each(|queens| queens.sort());
        solutions.sort();
        (steps, solutions)
    }

    /// The public tests compare small boards with an oracle. Those all fit in fields, and are decided without prices.
    #[test]
    fn every_way_to_search_finds_the_same_solutions() {
        let mut puzzle = Puzzle::new(31).unwrap();
        for (row, column) in [0, 2, 4, 1, 3, 8, 10, 12, 14, 5].into_iter().enumerate() {
            puzzle.place(row, column).unwrap();
        }
        let prefix =
            (unwatched(|watch| set_up(&puzzle, Notation::FromZero, watch)).unwrap().0, Backend::best());
        let mut outcomes = [0; 2];
        for (board, backend) in tight_boards().chain([prefix]) {
            let layout = Layout::new(&board).unwrap().unwrap();
            let (_, expected) = list(&board, None, backend, false);
            assert!(expected.windows(2).all(|pair| pair[0] != pair[1]));
            for (layout, has_prices) in [(Some(&layout), false), (Some(&layout), true), (None, true)] {
                let searched = list(&board, layout, backend, has_prices);
                assert_eq!(searched.1, expected);
                assert_eq!(list(&board, layout, Backend::PORTABLE, has_prices), searched);
            }
            outcomes[usize::from(expected.is_empty())] += 1;
        }
        assert!(outcomes.iter().all(|&outcome| outcome > 20), "{outcomes:?}");
    }
}

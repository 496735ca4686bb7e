//! Finds one solution, or proves that there is none. Hints, blame and generated puzzles are built on that.
//!
//! The methods are tried from the cheapest on. `quick` settles most small boards, and `repair` solves large boards with
//! few constraints. `matching` notices when some lines have too little room. The rest go to `exact`, which always
//! finishes but may take long.
//!
//! While `exact` is far from its end, it takes turns with two helpers for *shaped* boards, whose blocked squares form a
//! pattern. `weights` can prove that such a board has no solution, and `shuffle` can find one.

mod blame;
mod enough;
mod exact;
mod free_squares;
mod generate;
mod hints;
mod matching;
mod packed;
mod quick;
mod record;
mod repair;
mod shuffle;
mod trail;
mod weights;

pub use {
    blame::blame,
    enough::{count_up_to, list_within},
    generate::generate,
    hints::hints,
};

use crate::backend::Backend;
use crate::error::{Error, ErrorKind, Halt, error};
use crate::memory::collect;
use crate::progress::Watch;
use crate::puzzle::Puzzle;
use exact::{Exact, Position};
use fastrand::Rng;
use free_squares::{Cell, FreeSquares};
use packed::Packed;
use quick::{Ending, Quick};
use shuffle::Shuffle;
use trail::Trail;
use weights::Weights;

/// The most open rows for the exact search. It holds every free square, so its memory grows as the square of this.
const MAX_OPEN_ROWS: usize = 2_000;
/// How many steps `quick` may take. That is about as long as setting up the exact search a few times. It makes no
/// progress reports, so above 10^6 a cancel would be late.
const QUICK_STEPS: usize = 20_000;
/// How many failures the exact search may have in its first turn. Each turn is half as long again as the last, so below
/// 2 the turns would not grow.
const FIRST_TURN: usize = 200;
/// A search that has covered less than this share of its tree gets help. A higher value would slow down searches that
/// are about to finish anyway.
const LOST_BELOW: f64 = 1e-5;
/// How many steps the helpers get for each failure and each open row. More would take time from the exact search.
const HELP: usize = 40;
/// When the length of a turn falls in this range, the weights are tried once even if the search seems under way. A
/// range narrower than one turn's growth could be skipped.
const WEIGHED_AT: std::ops::Range<usize> = 2_000..4_000;

/// What a search needs besides its puzzle.
pub struct Finder<'a, 'w> {
    /// Draw only numbers of a fixed width from this. A `usize` would come out differently on a 32-bit machine.
    pub rng: Rng,
    pub backend: Backend,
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

impl Finder<'_, '_> {
    /// A solution, or the simplest reason why there is none.
    pub fn find(&mut self, puzzle: &Puzzle) -> Result<Vec<u32>, Error> {
        match self.decide_quickly(puzzle)? {
            Glance::Solved(columns) => Ok(columns),
            Glance::Refuted => Err(set_up(puzzle, self.watch).err().unwrap_or_else(exhausted)),
            Glance::OutOfSteps => self.find_slowly(puzzle),
        }
    }

    /// The same as `find`, but faster, because it gives no reason when there is no solution.
    fn try_find(&mut self, puzzle: &Puzzle) -> Result<Option<Vec<u32>>, Error> {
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
        match self.search(puzzle, usize::MAX)? {
            Outcome::Solved(columns) => Ok(columns),
            Outcome::Refuted(reason) => Err(reason),
            Outcome::Undecided => unreachable!("a search with no limit ends with an answer"),
        }
    }

    /// Whether there is a solution, if a search of some milliseconds can tell.
    pub fn has_solution(&mut self, puzzle: &Puzzle) -> Result<Option<bool>, Error> {
        const FAILURES: usize = 20_000;
        match self.decide_quickly(puzzle)? {
            Glance::OutOfSteps => {}
            glance => return Ok(Some(matches!(glance, Glance::Solved(_)))),
        }
        Ok(match self.search(puzzle, FAILURES)? {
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

    /// Gives up after about so many failures of the exact search.
    fn search(&mut self, puzzle: &Puzzle, failures: usize) -> Result<Outcome, Error> {
        let prepared = match repair::solve(puzzle, &mut self.rng, self.watch) {
            Ok(Some(columns)) => return Ok(Outcome::Solved(columns)),
            failed => failed.and_then(|_| set_up(puzzle, self.watch)),
        };
        let (board, mut columns) = match prepared {
            Err(reason) if reason.kind() == ErrorKind::NoSolution => return Ok(Outcome::Refuted(reason)),
            prepared => prepared?,
        };
        with_position(&board, self.backend, |position| {
            let mut exact = Exact::new(position, &mut self.rng)?;
            let mut helpers = None;
            let mut turn = FIRST_TURN;
            let mut spent = 0;
            let mut solved = |queens: &[Cell]| {
                queens
                    .iter()
                    .map(|&cell| board.square(cell))
                    .for_each(|queen| columns[queen.row as usize] = queen.column);
                Ok(Outcome::Solved(std::mem::take(&mut columns)))
            };
            while spent < failures {
                match exact.run(turn, &mut self.rng, self.watch)? {
                    Some(true) => return solved(exact.queens()),
                    Some(false) => return Ok(Outcome::Refuted(exhausted())),
                    None => {}
                }
                let is_lost = exact.farthest() < LOST_BELOW;
                if is_lost || WEIGHED_AT.contains(&spent) {
                    let steps = turn.saturating_mul(HELP * board.open_rows()).min(u32::MAX as usize);
                    let weights = match &mut helpers {
                        Some(weights) => weights,
                        None => helpers.insert(Weights::new(&board, self.watch)?),
                    };
                    if weights.refute(&board, steps, self.watch)? {
                        return Ok(Outcome::Refuted(error!(
                            NoSolution,
                            "the puzzle has no solution: the free squares lie on too few diagonals, even for fractions of queens"
                        )));
                    } else if is_lost
                        && let Some(queens) = Shuffle::new(&board, weights, &mut self.rng)?.run(
                            weights,
                            steps,
                            &mut self.rng,
                            self.watch,
                        )?
                    {
                        return solved(&queens);
                    }
                }
                (spent, turn) = (spent.saturating_add(turn), turn.saturating_add(turn / 2));
            }
            Ok(Outcome::Undecided)
        })
    }
}

/// Runs `work` on the faster of the exact search's two positions that can hold the board.
fn with_position<T>(
    board: &FreeSquares,
    backend: Backend,
    work: impl FnOnce(&mut dyn Position) -> Result<T, Error>,
) -> Result<T, Error> {
    let mut packed = Packed::new(board, backend)?;
    let mut trail = None;
    work(match &mut packed {
        Some(packed) => packed,
        None => trail.insert(Trail::new(board, backend)?),
    })
}

/// Returns the board to search, and the column of each row's placed queen. It fails if there is a simple reason why the
/// puzzle has no solution.
fn set_up(puzzle: &Puzzle, watch: &mut Watch) -> Result<(FreeSquares, Vec<u32>), Error> {
    let columns = puzzle.placed_columns_slowly(watch)?;
    puzzle.check_partial(|row| columns[row as usize], watch)?;
    let open = columns.iter().filter(|&&column| column == Puzzle::OPEN).count();
    if open > MAX_OPEN_ROWS {
        return Err(error!(
            TooLarge,
            "{open} rows lack a queen and repair did not fill them, but the exact search fills at most {MAX_OPEN_ROWS}"
        ));
    }
    let board = FreeSquares::new(puzzle, &columns, watch)?;
    matching::check_room(&board, watch)?;
    Ok((board, columns))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::progress::watched;

    fn tight_boards() -> impl Iterator<Item = (FreeSquares, Backend)> {
        let (mut rng, backends) = (Rng::with_seed(9), Vec::from_iter(Backend::available()));
        (8..=40).cycle().zip(backends.into_iter().cycle()).take(150).filter_map(move |(n, backend)| {
            let mut puzzle = Puzzle::new(n).unwrap();
            for square in rng.choose_multiple(0..n * n, n * n - n * (3 + n.ilog2() as usize * 3 / 4)) {
                puzzle.block(square / n, square % n).unwrap();
            }
            watched(|watch| set_up(&puzzle, watch)).0.ok().map(|(board, _)| (board, backend))
        })
    }

    fn solve(position: &mut dyn Position) -> Option<Vec<Cell>> {
        let rng = &mut Rng::with_seed(1);
        let mut exact = Exact::new(position, rng).unwrap();
        watched(|watch| exact.run(usize::MAX, rng, watch))
            .0
            .unwrap()
            .unwrap()
            .then(|| exact.queens().to_vec())
    }

    /// The public tests compare small boards with an oracle, and those are all packed.
    #[test]
    fn both_positions_search_alike() {
        let mut outcomes = [0; 2];
        for (board, backend) in tight_boards() {
            let packed = solve(&mut Packed::new(&board, backend).unwrap().unwrap());
            assert_eq!(solve(&mut Trail::new(&board, backend).unwrap()), packed);
            outcomes[usize::from(packed.is_some())] += 1;
        }
        assert!(outcomes.iter().all(|&outcome| outcome > 20), "{outcomes:?}");
    }

    /// In public, boards that the exact search decides never reach the weights.
    #[test]
    fn weights_refute_only_what_has_no_solution() {
        let mut refuted = 0;
        for (board, backend) in tight_boards() {
            if watched(|watch| Weights::new(&board, watch)?.refute(&board, 1 << 20, watch)).0.unwrap() {
                assert_eq!(solve(&mut Trail::new(&board, backend).unwrap()), None);
                refuted += 1;
            }
        }
        assert!(refuted > 3, "{refuted}");
    }
}

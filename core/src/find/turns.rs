//! Lets three searches take turns on a board, since each is by far the best on some.
//!
//! | Search | Best on |
//! |---|---|
//! | The exact search alone | Boards with few free squares, scattered at random |
//! | The exact search with `prices` | *Tight* boards, on which nearly every free diagonal needs a queen |
//! | `shuffle`, which proves nothing | Large boards whose blocked squares form a shape |
//!
//! Turns are measured in steps of work and never in time, so a seed gives the same answer on every machine.

use super::Finder;
use super::exact::Exact;
use super::free_squares::{Cell, FreeSquares};
use super::layout::Layout;
use super::position::Position;
use super::prices::Prices;
use super::shuffle::Shuffle;
use super::team::Team;
use crate::error::Halt;
use crate::progress::Watch;
use fastrand::Rng;

/// The first turn is the exact search's alone, and lets it place this many queens more than the board needs. Most boards
/// never need the others. Each later turn is half as long again, up to some seconds.
const FIRST_QUEENS: u64 = 1000;
const LONGEST_TURN: u64 = 1 << 30;
/// The prices get at least this many rounds in their first turn. That refutes most boards that they can refute at all.
const EARLY_ROUNDS: u64 = 50;
/// The exact searches are *lost* while they expect to need more than so many steps, which take some seconds, and more
/// than so many times the steps so far. Lower values would slow down searches that are going to finish.
const LOST_STEPS: f64 = 2e9;
const LOST_RATIO: f64 = 300.0;

pub enum Ending {
    Solved(Vec<Cell>),
    /// The prices of the first position show that there is no solution.
    PricedOut,
    /// An exact search ruled out every placement.
    Exhausted,
    OutOfSteps,
}

/// Gives up after about so many steps.
pub fn search(finder: &mut Finder, board: &FreeSquares, most_steps: u64) -> Result<Ending, Halt> {
    let Finder { rng, backend, threads, watch, .. } = finder;
    let layout = Layout::new(board)?;
    let position = Position::new(board, layout.as_ref(), *backend, rng)?;
    let mut turn = position.steps_per_queen() * (board.open_rows() as u64 + FIRST_QUEENS);
    let mut plain = Team::new(Exact::new(position, None, rng), board, *threads)?;
    if let Some(ending) = run(&mut plain, turn, watch)? {
        return Ok(ending);
    }
    let position = Position::new(board, layout.as_ref(), *backend, rng)?;
    let prices = Prices::new(board, &position, *backend, watch)?;
    let mut priced = Team::new(Exact::new(position, Some(prices), rng), board, *threads)?;
    let mut least_for_prices = EARLY_ROUNDS * board.cell_count() as u64;
    let mut spent = turn;
    while spent < most_steps {
        let (plain_left, priced_left) = (plain.steps_left(), priced.steps_left());
        let is_lost = plain_left.min(priced_left) > LOST_STEPS.max(LOST_RATIO * spent as f64);
        let shares = Shares::of(turn, is_lost, priced_left < plain_left);
        let for_settling = shares.priced.max(std::mem::take(&mut least_for_prices));
        let ending = watch.at(plain.farthest().max(priced.farthest()), |watch| {
            match run_priced(&mut priced, board, &shares, for_settling, rng, watch)? {
                None => run(&mut plain, shares.plain, watch),
                ending => Ok(ending),
            }
        })?;
        if let Some(ending) = ending {
            return Ok(ending);
        }
        (spent, turn) = (spent + turn, (turn + turn / 2).min(LONGEST_TURN));
    }
    Ok(Ending::OutOfSteps)
}

fn run(search: &mut Team, steps: u64, watch: &mut Watch) -> Result<Option<Ending>, Halt> {
    Ok(match search.run(steps, watch)? {
        Some(true) => Some(Ending::Solved(search.first().position.queens()?)),
        Some(false) => Some(Ending::Exhausted),
        None => None,
    })
}

/// One turn of the searches that need prices.
fn run_priced(
    priced: &mut Team,
    board: &FreeSquares,
    shares: &Shares,
    for_settling: u64,
    rng: &mut Rng,
    watch: &mut Watch,
) -> Result<Option<Ending>, Halt> {
    priced.parts().for_each(|mut part| prices_of(&mut part).reserve = shares.reserve);
    let is_possible = prices_of(&mut priced.first()).settle(for_settling, watch)?;
    let ending = match is_possible {
        Some(false) => Some(Ending::PricedOut),
        Some(true) => run(priced, shares.priced, watch)?,
        None => None,
    };
    if ending.is_some() || shares.shuffle == 0 {
        return Ok(ending);
    }
    let mut shuffle = Shuffle::new(board, prices_of(&mut priced.first()).first(), rng, watch)?;
    Ok(shuffle.run(shares.shuffle, rng, watch)?.map(Ending::Solved))
}

fn prices_of<'a, 'b>(search: &'b mut Exact<'a>) -> &'b mut Prices<'a> {
    search.prices.as_mut().expect("this search has prices")
}

/// The steps of each search in one turn.
struct Shares {
    plain: u64,
    priced: u64,
    shuffle: u64,
    /// See `Prices::reserve`.
    reserve: f32,
}

impl Shares {
    /// While no exact search can hope to finish, only a solution can end the work, so all look for one. Otherwise the
    /// exact search that expects to finish first gets nearly all the time. The other goes on, to improve its estimate.
    fn of(turn: u64, is_lost: bool, are_prices_ahead: bool) -> Self {
        let behind = turn / 32;
        match (is_lost, are_prices_ahead) {
            (true, _) => Self { plain: turn / 4, priced: turn, shuffle: turn / 2, reserve: 0.3 },
            (false, true) => Self { plain: behind, priced: turn, shuffle: 0, reserve: 0.1 },
            (false, false) => Self { plain: turn, priced: behind, shuffle: 0, reserve: 0.1 },
        }
    }
}

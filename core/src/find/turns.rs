//! Lets three searches take turns on a board, since each is by far the best on some.
//!
//! | Search | Best on |
//! |---|---|
//! | The exact search alone | Boards with few free squares, scattered at random |
//! | The exact search with `prices` | *Tight* boards, on which nearly every free diagonal needs a queen |
//! | `shuffle`, which proves nothing | Large boards whose blocked squares form a shape |
//!
//! Turns are measured in steps of work and never in time, so a seed gives the same answer on every machine.

use super::exact::Exact;
use super::free_squares::{Cell, FreeSquares};
use super::prices::Prices;
use super::shuffle::Shuffle;
use super::{Finder, with_position};
use crate::error::Error;
use crate::memory::collect;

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
pub fn search(finder: &mut Finder, board: &FreeSquares, most_steps: u64) -> Result<Ending, Error> {
    let Finder { rng, backend, watch } = finder;
    with_position(board, *backend, |position| {
        let mut turn = position.steps_per_queen() * (board.open_rows() as u64 + FIRST_QUEENS);
        let mut plain = Exact::new(position, rng)?;
        if let Some(is_solved) = plain.run(turn, None, rng, watch)? {
            return ending(&plain, is_solved);
        }
        with_position(board, *backend, |position| {
            let mut prices = Prices::new(board, position, *backend, watch)?;
            let mut priced = Exact::new(position, rng)?;
            let mut least_for_prices = EARLY_ROUNDS * board.cell_count() as u64;
            let mut spent = turn;
            while spent < most_steps {
                let done = plain.farthest().max(priced.farthest());
                let (plain_left, priced_left) = (plain.steps_left(), priced.steps_left());
                let is_lost = plain_left.min(priced_left) > LOST_STEPS.max(LOST_RATIO * spent as f64);
                let shares = Shares::of(turn, is_lost, priced_left < plain_left);
                let for_prices = shares.priced.max(std::mem::take(&mut least_for_prices));
                prices.reserve = shares.reserve;
                let outcome = watch.at(done, |watch| {
                    let is_possible = prices.settle(for_prices, watch)?;
                    if is_possible == Some(false) {
                        return Ok(Ending::PricedOut);
                    } else if is_possible.is_some()
                        && let Some(is_solved) = priced.run(shares.priced, Some(&mut prices), rng, watch)?
                    {
                        return ending(&priced, is_solved);
                    } else if shares.shuffle > 0
                        && let Some(queens) = Shuffle::new(board, prices.first(), rng, watch)?.run(
                            shares.shuffle,
                            rng,
                            watch,
                        )?
                    {
                        return Ok(Ending::Solved(queens));
                    }
                    plain
                        .run(shares.plain, None, rng, watch)?
                        .map_or(Ok(Ending::OutOfSteps), |is_solved| ending(&plain, is_solved))
                })?;
                if !matches!(outcome, Ending::OutOfSteps) {
                    return Ok(outcome);
                }
                (spent, turn) = (spent + turn, (turn + turn / 2).min(LONGEST_TURN));
            }
            Ok(Ending::OutOfSteps)
        })
    })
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

fn ending(search: &Exact, is_solved: bool) -> Result<Ending, Error> {
    Ok(if is_solved { Ending::Solved(collect(search.queens().iter().copied())?) } else { Ending::Exhausted })
}

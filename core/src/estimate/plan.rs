//! What all runs on one board share: the stops at which the head resamples, and its guide at each.
//!
//! The guide's logarithm has two parts. Each taken line adds a term from the even `spread`: a line that is in demand
//! leaves fewer completions. And each open row adds the logarithm of its number of free squares.

use super::board::{Board, WORD};
use super::spread::{ByLine, spread};
use super::tail::WIDEST_LINE;
use crate::backend::Backend;
use crate::error::Halt;
use crate::memory::{filled, push};
use crate::progress::Watch;
use fearless_simd::dispatch;

/// The power of each row's free squares in the guide. Runs differ more below 0.7, and above 1.
pub const ROW_POWER: f32 = 0.85;
/// The tail starts once a row can expect at most this many free squares. A lower value lets too many particles die in
/// the head, and a higher one makes the tail slow. Speed changes little from 7 to 13.
const TAIL_DEGREE: f32 = 10.0;
/// The head fills this part of the open rows between two stops. Speed changes little from 0.08 to 0.2.
const STRIDE: f64 = 0.14;
/// On a board up to 32 wide the tail is cheap. There, a head with these values for `STRIDE` and `LAST_SHARE` is faster.
const NARROW_HEAD: (f64, f64) = (0.3, 0.6);
/// The head's population at its last stop, and the particles that get a graph, as shares of the tail's population.
/// With lower shares runs differ more, and with higher ones they take longer.
const LAST_SHARE: f64 = 1.5;
const GRAPH_SHARE: f64 = 0.25;
/// Early rows cost the most and add the least to the error. So the head's population falls with this power of the
/// number of open rows. Speed changes little from 0.5 to 1.
const FALL: f64 = 0.75;
/// The bits to which a line's term is rounded. With under 6, the rounding makes runs differ more.
pub const PLANES: usize = 8;
/// A word's weight is a whole number in this range. A wider range would overflow a row's total in an `f32`.
const WORD_WEIGHTS: [f32; 2] = [16.0, 4096.0];

#[derive(Default)]
pub struct Plan {
    pub board: Board,
    /// The last one fills no row, and has no guide. With no stop, the tail fills the whole board.
    pub stops: Vec<Stop>,
    /// For each row of the head, in order: the mean weight of the free squares in each of its words.
    pub word_weights: Vec<u32>,
    /// About how many free squares the tail starts with.
    pub tail_squares: usize,
}

pub struct Stop {
    /// How many rows are filled by then.
    pub filled: usize,
    /// The population on the way to this stop, as a share of the tail's.
    pub share: f64,
    /// The terms of the lines, rounded to steps. Each word of a particle has `PLANES` words here, one for each bit of
    /// its lines' terms. So a few counts of bits give the sum of all terms.
    pub planes: Vec<[u32; PLANES]>,
    pub step: f64,
}

/// Where a particle's columns, rising diagonals and falling diagonals start among its words, and where they end. Each
/// slope has a word to spare, since a row's window may reach past its end.
#[inline(always)]
pub fn starts(board: &Board) -> [usize; 4] {
    [0, board.words, 3 * board.words + 1, 5 * board.words + 2]
}

impl Plan {
    /// Whether the tail can fill the whole board.
    pub fn suits_the_tail(board: &Board) -> bool {
        board.widest_line() <= WIDEST_LINE
    }

    pub fn tail_only(board: Board) -> Self {
        Self { tail_squares: board.squares(), board, ..Self::default() }
    }

    /// The head goes on while the open rows can expect many free squares. On a sparse board it has no stop at all.
    pub fn new(board: Board, backend: Backend, watch: &mut Watch) -> Result<Self, Halt> {
        let rows = board.rows.len();
        let may_end = |filled: usize, squares: f32| {
            let left = rows - filled;
            squares <= TAIL_DEGREE * left as f32 && (left <= WIDEST_LINE || Self::suits_the_tail(&board))
        };
        let mut squares = board.squares() as f32;
        let mut stops = Vec::new();
        let mut word_weights = Vec::new();
        let mut done = 0;
        let (stride, last_share) = if board.words == 1 { NARROW_HEAD } else { (STRIDE, LAST_SHARE) };
        let factors = (!may_end(0, squares)).then(|| spread(&board, backend, watch)).transpose()?;
        while let Some(factors) = factors.as_ref().filter(|_| !may_end(done, squares)) {
            let end = rows.min(done + ((stride * (rows - done) as f64) as usize).max(2));
            add_word_weights(&board, &faded(&board, factors, done)?, done..end, &mut word_weights)?;
            let terms;
            (terms, squares) = line_terms(&board, factors, end, backend, watch)?;
            push(&mut stops, stop(&board, &terms, end)?)?;
            done = end;
        }
        let tail_rows = (rows - done).max(1) as f64;
        for stop in &mut stops {
            stop.share = last_share * libm::pow(tail_rows / (rows - stop.filled).max(1) as f64, FALL);
        }
        if !stops.is_empty() {
            // A graph costs far more than a row of the head, so one more resampling picks the particles that get one.
            push(&mut stops, Stop { filled: done, share: GRAPH_SHARE, planes: Vec::new(), step: 0.0 })?;
        }
        Ok(Self { board, stops, word_weights, tail_squares: squares as usize })
    }

    /// How many rows the head fills.
    pub fn head_rows(&self) -> usize {
        self.stops.last().map_or(0, |stop| stop.filled)
    }
}

/// The chance that a diagonal with this slack is still free, once this part of the rows is filled.
fn still_free(slack: f32, part: f32) -> f32 {
    1.0 - (1.0 - slack) * part
}

/// The factors once so many rows are filled. A free diagonal matters less and less as the rows run out.
fn faded(board: &Board, factors: &ByLine, done: usize) -> Result<ByLine, Halt> {
    let part = done as f32 / board.rows.len() as f32;
    let mut faded = ByLine::new(board, 0.0)?;
    faded.columns.copy_from_slice(&factors.columns);
    for (faded, slacks) in faded.diagonals.iter_mut().zip(&factors.diagonals) {
        faded
            .iter_mut()
            .zip(slacks)
            .for_each(|(faded, &slack)| *faded = slack / still_free(slack, part).max(slack));
    }
    Ok(faded)
}

fn add_word_weights(
    board: &Board,
    factors: &ByLine,
    steps: std::ops::Range<usize>,
    weights: &mut Vec<u32>,
) -> Result<(), Halt> {
    let mut squares = filled(factors.columns.len(), 0.0)?;
    weights.try_reserve(steps.len() * board.words)?;
    for &row in &board.rows[steps] {
        factors.multiply(board, row, &mut squares);
        let words = squares.chunks(WORD).zip(board.free(row));
        let means =
            words.map(|(squares, free)| squares.iter().sum::<f32>() / free.count_ones().max(1) as f32);
        let [least, most] = WORD_WEIGHTS;
        let top = means.clone().fold(f32::MIN_POSITIVE, f32::max);
        weights.extend(means.map(|mean| (mean / top * most).max(least) as u32));
    }
    Ok(())
}

/// What taking each line adds to the guide's logarithm once so many rows are filled, and how many free squares the
/// open rows can then expect.
fn line_terms(
    board: &Board,
    factors: &ByLine,
    done: usize,
    backend: Backend,
    watch: &mut Watch,
) -> Result<(ByLine, f32), Halt> {
    let part = done as f32 / board.rows.len() as f32;
    let mut chances = ByLine::new(board, 1.0 - part)?;
    for (chances, slacks) in chances.diagonals.iter_mut().zip(&factors.diagonals) {
        chances.iter_mut().zip(slacks).for_each(|(chance, &slack)| *chance = still_free(slack, part));
    }
    // The rows' free squares are in the guide too. So each line gets back what it is expected to take from them.
    let mut shares = ByLine::new(board, 0.0)?;
    let mut squares = filled(factors.columns.len(), 0.0)?;
    let mut all_expected = 0.0;
    for &row in &board.rows[done..] {
        watch.spend(board.words, || 0.0)?;
        dispatch!(backend.level(), _ => {
            let expected = chances.multiply(board, row, &mut squares);
            shares.add_row(row, ROW_POWER / expected.max(f32::MIN_POSITIVE), &squares);
            all_expected += expected;
        });
    }
    let mut terms = faded(board, factors, done)?;
    for ((terms, shares), chances) in terms.kinds_mut().into_iter().zip(shares.kinds()).zip(chances.kinds()) {
        for ((term, share), chance) in terms.iter_mut().zip(shares).zip(chances) {
            *term = libm::logf(*term) + share / chance.max(f32::MIN_POSITIVE);
        }
    }
    Ok((terms, all_expected))
}

/// Rounds the terms. Every particle takes as many lines of each kind, so each kind may count from its own least term.
fn stop(board: &Board, terms: &ByLine, done: usize) -> Result<Stop, Halt> {
    let n = board.n;
    let degrees = [&board.degrees[n..2 * n], &board.degrees[2 * n..4 * n], &board.degrees[4 * n..]];
    // A line with no free square is never taken.
    let used = |kind: usize| {
        terms.kinds()[kind]
            .iter()
            .copied()
            .enumerate()
            .zip(degrees[kind])
            .filter(|(_, degree)| **degree > 0)
            .map(|(term, _)| term)
    };
    let least = [0, 1, 2].map(|kind| used(kind).map(|(_, term)| term).fold(f32::MAX, f32::min));
    let above_least = |kind: usize| used(kind).map(move |(line, term)| (line, term - least[kind]));
    let range = (0..3).flat_map(above_least).map(|(_, term)| term).fold(f32::EPSILON, f32::max);
    let step = range / ((1 << PLANES) - 1) as f32;

    let starts = starts(board);
    let mut planes = filled(starts[3], [0; PLANES])?;
    for kind in 0..3 {
        for (line, term) in above_least(kind) {
            let steps = (term / step + 0.5) as u32;
            for (bit, plane) in planes[starts[kind] + line / WORD].iter_mut().enumerate() {
                *plane |= (steps >> bit & 1) << (line % WORD);
            }
        }
    }
    Ok(Stop { filled: done, share: 1.0, planes, step: step.into() })
}

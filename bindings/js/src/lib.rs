//! The WebAssembly module: converts and calls. `puzzle.js` gives it its idiom, and frees what it makes.

#![allow(missing_docs, reason = "puzzle.js documents the package")]

use js_sys::{Function, Reflect};
use nqueens_core::{self as core, Error, Puzzle, Report, Shard, Square};
use std::ops::ControlFlow::{Break, Continue};
use wasm_bindgen::prelude::*;

type Thrown<T> = Result<T, JsValue>;

/// An `Error` whose `kind` is the core's, such as "NoSolution".
fn throw(error: Error) -> JsValue {
    let thrown = js_sys::Error::new(error.message());
    let _ = Reflect::set(&thrown, &"kind".into(), &format!("{:?}", error.kind()).into());
    thrown.into()
}

/// Its logarithm, its error, the count if that is exact, and its text.
fn fields(estimate: core::Estimate) -> Vec<JsValue> {
    let exact = estimate.exact.map_or(JsValue::NULL, JsValue::from);
    vec![estimate.ln.into(), estimate.error.into(), exact, estimate.to_string().into()]
}

/// A callback that returns true cancels the search. What it throws comes out of the call.
fn search<T>(callback: Option<Function>, work: impl FnOnce(Report) -> Result<T, Error>) -> Thrown<T> {
    let mut thrown = None;
    let outcome = work(&mut |done| {
        let answer =
            callback.as_ref().map_or(Ok(JsValue::FALSE), |call| call.call1(&JsValue::NULL, &done.into()));
        if answer.map_err(|error| thrown = Some(error)).is_ok_and(|answer| answer.as_bool() != Some(true)) {
            Continue(())
        } else {
            Break(())
        }
    });
    thrown.map_or(outcome.map_err(throw), Err)
}

/// Node keeps a file's byte order mark in its string.
fn unmarked(text: &str) -> &str {
    text.strip_prefix('\u{feff}').unwrap_or(text)
}

/// Rows and columns in turn.
fn flat(squares: Vec<Square>) -> Vec<u32> {
    squares.into_iter().flat_map(|square| [square.row, square.column]).collect()
}

#[wasm_bindgen]
#[derive(Debug)]
pub struct Solver(core::Solver);

#[wasm_bindgen]
impl Solver {
    /// The squares are rows and columns in turn.
    #[wasm_bindgen(constructor)]
    pub fn new(n: usize, queens: &[usize], blocked: &[usize]) -> Thrown<Self> {
        let mut puzzle = Puzzle::new(n).map_err(throw)?;
        queens.chunks_exact(2).try_for_each(|square| puzzle.place(square[0], square[1])).map_err(throw)?;
        blocked.chunks_exact(2).try_for_each(|square| puzzle.block(square[0], square[1])).map_err(throw)?;
        Ok(Self(core::Solver::new(puzzle)))
    }

    pub fn parse(text: &str) -> Thrown<Self> {
        Ok(Self(core::Solver::new(unmarked(text).parse().map_err(throw)?)))
    }

    /// A copy for one call.
    pub fn configured(
        &self,
        unique: bool,
        seed: u64,
        order: &str,
        split: &str,
        shard: &[u32],
        memory: usize,
    ) -> Thrown<Self> {
        let mut copy = self.0.try_clone().map_err(throw)?;
        (copy.threads, copy.unique, copy.seed, copy.memory) = (1, unique, seed, memory);
        (copy.order, copy.split) = (order.parse().map_err(throw)?, split.parse().map_err(throw)?);
        copy.shard = Shard::new(shard[0], shard[1]).map_err(throw)?;
        Ok(Self(copy))
    }

    pub fn size(&self) -> usize {
        self.0.puzzle.size()
    }

    pub fn queens(&self) -> Thrown<Vec<u32>> {
        self.0.puzzle.queens().map(flat).map_err(throw)
    }

    pub fn blocked(&self) -> Thrown<Vec<u32>> {
        self.0.puzzle.blocked().map(flat).map_err(throw)
    }

    pub fn place(&mut self, row: usize, column: usize) -> Thrown<()> {
        self.0.puzzle.place(row, column).map_err(throw)
    }

    pub fn block(&mut self, row: usize, column: usize) -> Thrown<()> {
        self.0.puzzle.block(row, column).map_err(throw)
    }

    pub fn clear(&mut self, row: usize, column: usize) -> Thrown<()> {
        self.0.puzzle.clear(row, column).map_err(throw)
    }

    /// 1 for a queen, plus 2 if it is blocked.
    pub fn square(&self, row: usize, column: usize) -> Thrown<u8> {
        let marks = self.0.puzzle.marks(row, column).map_err(throw)?;
        Ok(u8::from(marks.has_queen) + 2 * u8::from(marks.is_blocked))
    }

    pub fn write(&self, format: &str, solution: Option<Vec<u32>>) -> Thrown<String> {
        format.parse().and_then(|format| self.0.puzzle.text(solution.as_deref(), format)).map_err(throw)
    }

    /// A line of JSON for each board. Unless `is_binding`, any solution will do.
    pub fn grade(&self, text: &str, is_binding: bool, last: bool) -> Thrown<Vec<String>> {
        let grades = core::grade(unmarked(text).as_bytes(), is_binding.then_some(&self.0.puzzle), last)
            .map_err(throw)?;
        Ok(grades.iter().map(ToString::to_string).collect())
    }

    pub fn text(&self) -> String {
        self.0.puzzle.to_string()
    }

    pub fn check(&self, columns: &[u32]) -> Thrown<()> {
        self.0.puzzle.check(columns).map_err(throw)
    }

    pub fn count(&self, report: Option<Function>) -> Thrown<u64> {
        search(report, |report| self.0.count_with(report))
    }

    pub fn count_up_to(&self, most: u64, report: Option<Function>) -> Thrown<u64> {
        search(report, |report| self.0.count_up_to_with(most, report))
    }

    pub fn count_by_square(&self, report: Option<Function>) -> Thrown<Vec<u64>> {
        search(report, |report| self.0.count_by_square_with(report))
    }

    pub fn find(&self, report: Option<Function>) -> Thrown<Vec<u32>> {
        search(report, |report| self.0.solution_columns(report))
    }

    pub fn hints(&self, report: Option<Function>) -> Thrown<Vec<u8>> {
        search(report, |report| self.0.hints_with(report))
    }

    pub fn blame(&self, report: Option<Function>) -> Thrown<Vec<u32>> {
        search(report, |report| self.0.blame_with(report)).map(flat)
    }

    pub fn generate(&mut self, level: Option<String>, report: Option<Function>) -> Thrown<String> {
        self.0.level = level.map(|name| name.parse()).transpose().map_err(throw)?;
        search(report, |report| self.0.generate_with(report)).map(|made| made.to_string())
    }

    pub fn level(&self, report: Option<Function>) -> Thrown<String> {
        Ok(search(report, |report| self.0.level_with(report))?.to_string())
    }

    /// As JSON.
    pub fn next_step(&self, report: Option<Function>) -> Thrown<Option<String>> {
        Ok(search(report, |report| self.0.next_step_with(report))?.map(|step| step.json()))
    }

    pub fn forced_moves(&self, row: usize, column: usize) -> Thrown<Vec<String>> {
        let moves = self.0.puzzle.forced_moves(row, column).map_err(throw)?;
        Ok(moves.iter().map(|step| step.json()).collect())
    }

    /// The level, and then each step as JSON.
    pub fn explain(&self, report: Option<Function>) -> Thrown<Vec<String>> {
        let found = search(report, |report| self.0.explain_with(report))?;
        let steps = found.steps.iter().map(|step| step.json());
        Ok([found.level.to_string()].into_iter().chain(steps).collect())
    }

    pub fn rank(&self, columns: &[u32], report: Option<Function>) -> Thrown<u64> {
        search(report, |report| self.0.rank_with(columns, report))
    }

    pub fn estimate(&self, goal: f64, so_far: &Function, report: Option<Function>) -> Thrown<Vec<JsValue>> {
        let so_far = &mut |rough| _ = so_far.apply(&JsValue::NULL, &fields(rough).into_iter().collect());
        search(report, |report| self.0.estimate_with(goal, so_far, report)).map(fields)
    }

    pub fn draws(&self) -> Draws {
        Draws(self.0.samples())
    }

    pub fn puzzles(&self, distinct: Option<String>, levels: Vec<String>, solutions: &str) -> Thrown<Puzzles> {
        self.0.puzzles_by_name(distinct.as_deref(), &levels, solutions).map(Puzzles).map_err(throw)
    }

    pub fn canonical(&self) -> Thrown<Self> {
        Ok(Self(core::Solver::new(self.0.puzzle.canonical().map_err(throw)?)))
    }

    /// As JSON.
    pub fn grade_reply(
        &self,
        reply: &str,
        after: Option<String>,
        one_based: bool,
        report: Option<Function>,
    ) -> Thrown<String> {
        let mut grading = core::Grading::after(after.as_deref());
        grading.one_based = one_based;
        Ok(search(report, |report| self.0.puzzle.grade_with(unmarked(reply).as_bytes(), grading, report))?
            .to_string())
    }

    pub fn sample(&self, boards: usize, report: Option<Function>) -> Thrown<Vec<u32>> {
        search(report, |report| self.0.samples().take_columns(boards, report))
    }

    pub fn stream(&self) -> Thrown<Stream> {
        self.0.solutions().map(Stream).map_err(throw)
    }
}

#[wasm_bindgen]
#[derive(Debug)]
pub struct Stream(core::Solutions);

#[wasm_bindgen]
impl Stream {
    pub fn next_batch(&mut self, most: usize, report: Option<Function>) -> Thrown<Vec<u8>> {
        search(report, |report| self.0.next_batch_with(most, report).map(<[u8]>::to_vec))
    }

    pub fn skip(&mut self, solutions: u64, report: Option<Function>) -> Thrown<()> {
        search(report, |report| self.0.skip_with(solutions, report))
    }
}

#[wasm_bindgen]
#[derive(Debug)]
pub struct Draws(core::Samples);

#[wasm_bindgen]
impl Draws {
    pub fn draw(&mut self, report: Option<Function>) -> Thrown<Vec<u32>> {
        search(report, |report| self.0.next_columns(report).map(<[u32]>::to_vec))
    }
}

#[wasm_bindgen]
#[derive(Debug)]
pub struct Puzzles(core::Puzzles);

#[wasm_bindgen]
impl Puzzles {
    pub fn exclude(&mut self, solver: &Solver, report: Option<Function>) -> Thrown<()> {
        search(report, |report| self.0.exclude_with(&solver.0.puzzle, report))
    }

    /// The next entry, or nothing at the end.
    pub fn make(&mut self, report: Option<Function>) -> Thrown<Vec<String>> {
        let made = search(report, |report| self.0.next_with(report))?;
        Ok(made.iter().map(ToString::to_string).collect())
    }
}

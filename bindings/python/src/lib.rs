//! `libnqueens._native`: converts and calls. The Python files beside it give it its idiom.

mod convert;
mod gate;
mod search;
mod streams;

use convert::{Bytes, GaveUpError, NoSolutionError, SeveralSolutionsError, raise};
use nqueens_core::{self as core, Grading, Picture, Puzzle, Shard};
use pyo3::prelude::*;
use search::{Callback, search, search_with};
use std::ffi::OsString;
use std::sync::Mutex;
use streams::{Draws, Generated, Puzzles, Stream, generated};

/// Its logarithm, its error, the count if that is exact, and its text.
type Estimate = (f64, f64, Option<u64>, String);

fn fields(estimate: core::Estimate) -> Estimate {
    (estimate.ln, estimate.error, estimate.exact, estimate.to_string())
}

#[pyclass(module = "libnqueens._native")]
struct Solver(core::Solver);

#[pymethods]
impl Solver {
    #[new]
    fn new(n: usize) -> PyResult<Self> {
        Ok(Self(core::Solver::new(Puzzle::new(n).map_err(raise)?)))
    }

    #[staticmethod]
    fn parse(py: Python, text: &[u8]) -> PyResult<Self> {
        Ok(Self(core::Solver::new(search(py, None, |_| Puzzle::parse(text))?)))
    }

    /// A copy for one call, so that other threads may edit this one meanwhile.
    fn configured(
        &self,
        settings: (usize, bool, u64, usize),
        names: (String, String),
        shard: (u32, u32),
        level: Option<&str>,
    ) -> PyResult<Self> {
        let mut solver = self.0.try_clone().map_err(raise)?;
        (solver.threads, solver.unique, solver.seed, solver.memory) = settings;
        (solver.order, solver.split) = (names.0.parse().map_err(raise)?, names.1.parse().map_err(raise)?);
        solver.shard = Shard::new(shard.0, shard.1).map_err(raise)?;
        solver.level = level.map(str::parse).transpose().map_err(raise)?;
        Ok(Self(solver))
    }

    fn size(&self) -> usize {
        self.0.puzzle.size()
    }

    fn queens<'py>(&self, py: Python<'py>) -> Bytes<'py> {
        convert::squares(py, &self.0.puzzle.queens().map_err(raise)?)
    }

    fn blocked<'py>(&self, py: Python<'py>) -> Bytes<'py> {
        convert::squares(py, &self.0.puzzle.blocked().map_err(raise)?)
    }

    fn canonical(&self) -> PyResult<Self> {
        Ok(Self(core::Solver::new(self.0.puzzle.canonical().map_err(raise)?)))
    }

    fn write<'py>(&self, py: Python<'py>, format: &str, solution: Option<&[u8]>) -> Bytes<'py> {
        let solution = solution.map(convert::integers).transpose()?;
        let text = format.parse().and_then(|format| self.0.puzzle.text(solution.as_deref(), format));
        convert::bytes(py, text.map_err(raise)?.as_bytes())
    }

    /// The columns of a board that is given as text, if it solves the puzzle.
    fn columns_of<'py>(&self, py: Python<'py>, text: &[u8]) -> Bytes<'py> {
        convert::columns(py, &self.0.puzzle.columns_of(text).map_err(raise)?)
    }

    /// As JSON.
    fn grade(
        &self,
        py: Python,
        reply: &[u8],
        after: Option<&str>,
        one_based: bool,
        report: Callback,
    ) -> PyResult<String> {
        let mut grading = Grading::after(after);
        grading.one_based = one_based;
        Ok(search(py, report, |report| self.0.puzzle.grade_with(reply, grading, report))?.to_string())
    }

    fn text<'py>(&self, py: Python<'py>) -> Bytes<'py> {
        convert::lines(py, &[&self.0.puzzle])
    }

    fn place(&mut self, row: usize, column: usize) -> PyResult<()> {
        self.0.puzzle.place(row, column).map_err(raise)
    }

    fn block(&mut self, row: usize, column: usize) -> PyResult<()> {
        self.0.puzzle.block(row, column).map_err(raise)
    }

    fn clear(&mut self, row: usize, column: usize) -> PyResult<()> {
        self.0.puzzle.clear(row, column).map_err(raise)
    }

    fn square(&self, row: usize, column: usize) -> PyResult<(bool, bool)> {
        self.0.puzzle.marks(row, column).map(|marks| (marks.has_queen, marks.is_blocked)).map_err(raise)
    }

    fn check(&self, columns: &[u8]) -> PyResult<()> {
        self.0.puzzle.check(&convert::integers(columns)?).map_err(raise)
    }

    fn svg<'py>(&self, py: Python<'py>, solution: Vec<u32>, counts: Vec<u64>) -> Bytes<'py> {
        let mut picture = Picture::new(&self.0.puzzle).and_then(|picture| picture.with_solutions(&solution));
        if !counts.is_empty() {
            picture = picture.and_then(|picture| picture.with_counts(&counts));
        }
        convert::lines(py, &[picture.map_err(raise)?])
    }

    fn count(&self, py: Python, report: Callback) -> PyResult<u64> {
        search(py, report, |report| self.0.count_with(report))
    }

    fn count_up_to(&self, py: Python, most: u64, report: Callback) -> PyResult<u64> {
        search(py, report, |report| self.0.count_up_to_with(most, report))
    }

    fn count_by_square(&self, py: Python, report: Callback) -> PyResult<Vec<u64>> {
        search(py, report, |report| self.0.count_by_square_with(report))
    }

    fn find<'py>(&self, py: Python<'py>, report: Callback) -> Bytes<'py> {
        convert::columns(py, &search(py, report, |report| self.0.solution_columns(report))?)
    }

    fn hints<'py>(&self, py: Python<'py>, report: Callback) -> Bytes<'py> {
        convert::bytes(py, &search(py, report, |report| self.0.hints_with(report))?)
    }

    fn blame<'py>(&self, py: Python<'py>, report: Callback) -> Bytes<'py> {
        convert::squares(py, &search(py, report, |report| self.0.blame_with(report))?)
    }

    fn generate<'py>(&mut self, py: Python<'py>, report: Callback) -> PyResult<Generated<'py>> {
        generated(py, search(py, report, |report| self.0.generate_with(report))?)
    }

    fn level(&self, py: Python, report: Callback) -> PyResult<String> {
        Ok(search(py, report, |report| self.0.level_with(report))?.to_string())
    }

    /// As JSON.
    fn next_step(&self, py: Python, report: Callback) -> PyResult<Option<String>> {
        Ok(search(py, report, |report| self.0.next_step_with(report))?.map(|step| step.json()))
    }

    fn forced_moves(&self, row: usize, column: usize) -> PyResult<Vec<String>> {
        let moves = self.0.puzzle.forced_moves(row, column).map_err(raise)?;
        Ok(moves.iter().map(|step| step.json()).collect())
    }

    /// The level, and each step as JSON.
    fn explain(&self, py: Python, report: Callback) -> PyResult<(String, Vec<String>)> {
        let found = search(py, report, |report| self.0.explain_with(report))?;
        Ok((found.level.to_string(), found.steps.iter().map(|step| step.json()).collect()))
    }

    fn rank(&self, py: Python, columns: &[u8], report: Callback) -> PyResult<u64> {
        let columns = convert::integers(columns)?;
        search(py, report, |report| self.0.rank_with(&columns, report))
    }

    /// `report` gets the part done, and the estimate so far if that has changed since the last report.
    fn estimate(&self, py: Python, goal: f64, report: Py<PyAny>) -> PyResult<Estimate> {
        let newest = Mutex::new(None);
        let swap =
            |estimate| newest.lock().ok().and_then(|mut newest| std::mem::replace(&mut *newest, estimate));
        let callback = |py: Python, done| report.call1(py, (done, swap(None).map(fields))).map(drop);
        let so_far = |estimate| _ = swap(Some(estimate));
        search_with(py, callback, |report| self.0.estimate_with(goal, &mut { so_far }, report)).map(fields)
    }

    fn sample<'py>(&self, py: Python<'py>, boards: usize, report: Callback) -> Bytes<'py> {
        convert::columns(py, &search(py, report, |report| self.0.samples().take_columns(boards, report))?)
    }

    fn stream(&self) -> PyResult<Stream> {
        self.0.solutions().map(Stream).map_err(raise)
    }

    fn draws(&self) -> Draws {
        Draws(self.0.samples())
    }

    fn puzzles(&self, distinct: Option<&str>, levels: Vec<String>, solutions: &str) -> PyResult<Puzzles> {
        self.0.puzzles_by_name(distinct, &levels, solutions).map(Puzzles).map_err(raise)
    }
}

/// A line of JSON for each board.
#[pyfunction]
fn grade<'py>(py: Python<'py>, text: &[u8], solver: Option<PyRef<Solver>>, last: bool) -> Bytes<'py> {
    let puzzle = solver.as_ref().map(|solver| &solver.0.puzzle);
    convert::lines(py, &search(py, None, |_| core::grade(text, puzzle, last))?)
}

#[pyfunction]
fn run_program(py: Python, arguments: Vec<OsString>) -> PyResult<u8> {
    search(py, None, |_| Ok(nqueens_cli::main(arguments)))
}

#[pyfunction]
fn close_gate(py: Python) {
    py.detach(gate::close);
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{Draws, GaveUpError, NoSolutionError, Puzzles, SeveralSolutionsError, Solver, Stream};
    #[pymodule_export]
    use super::{close_gate, grade, run_program};
    #[pymodule_export]
    #[allow(non_upper_case_globals)]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}

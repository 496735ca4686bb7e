//! `libnqueens._native`: converts and calls. The Python files beside it give it its idiom.

mod gate;

use gate::Pass;
use nqueens_core::{self as core, Error, ErrorKind, Grader, Picture, Puzzle, Report, Shard, Square};
use pyo3::exceptions::{PyMemoryError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyList, PyString};
use std::ffi::OsString;
use std::ops::ControlFlow::{Break, Continue};

pyo3::create_exception!(
    libnqueens,
    NoSolutionError,
    PyValueError,
    "The puzzle has no solution, or the board is none."
);

pyo3::create_exception!(
    libnqueens,
    SeveralSolutionsError,
    PyValueError,
    "The puzzle has more than one solution, and so no level, or no next step."
);

type Callback = Option<Py<PyAny>>;
type Pairs = Vec<(u32, u32)>;

fn raise(error: Error) -> PyErr {
    let sentence = error.to_string();
    match error.kind() {
        ErrorKind::NoSolution => NoSolutionError::new_err(sentence),
        ErrorKind::SeveralSolutions => SeveralSolutionsError::new_err(sentence),
        ErrorKind::InvalidArgument | ErrorKind::TooLarge => PyValueError::new_err(sentence),
        ErrorKind::OutOfMemory => PyMemoryError::new_err(sentence),
        _ => PyRuntimeError::new_err(sentence),
    }
}

/// Runs a search without the GIL. Ctrl-C, or an exception in the callback, ends it and comes out of the call.
fn search<T: Send>(
    py: Python,
    callback: Callback,
    work: impl Send + FnOnce(Report) -> Result<T, Error>,
) -> PyResult<T> {
    let mut raised = None;
    let (outcome, _pass) = py.detach(|| {
        let outcome = work(&mut |done| {
            let report = |py: Python| {
                py.check_signals()
                    .and_then(|()| callback.iter().try_for_each(|call| call.call1(py, (done,)).map(drop)))
            };
            let _pass = Pass::take();
            raised = Python::attach(report).err();
            if raised.is_some() { Break(()) } else { Continue(()) }
        });
        (outcome, Pass::take())
    });
    raised.map_or(outcome.map_err(raise), Err)
}

fn pairs(squares: impl IntoIterator<Item = Square>) -> Pairs {
    squares.into_iter().map(|square| (square.row, square.column)).collect()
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

    fn queens(&self) -> PyResult<Pairs> {
        self.0.puzzle.sorted_queens().map(pairs).map_err(raise)
    }

    fn blocked(&self) -> PyResult<Pairs> {
        self.0.puzzle.sorted_blocked().map(pairs).map_err(raise)
    }

    fn write(&self, format: &str, solution: Option<Vec<i64>>) -> PyResult<String> {
        format.parse().and_then(|format| self.0.puzzle.text(solution.as_deref(), format)).map_err(raise)
    }

    /// The columns of a board that is given as text, if it solves the puzzle.
    fn columns_of(&self, text: &str) -> PyResult<Vec<u32>> {
        let graded = || Grader::new(self.0.puzzle.try_clone()?).add(&text.parse()?);
        graded().map_err(raise)
    }

    fn text(&self) -> String {
        self.0.puzzle.to_string()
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

    fn check(&self, columns: Vec<i64>) -> PyResult<()> {
        self.0.puzzle.check(&columns).map_err(raise)
    }

    fn svg(&self, solution: Vec<u32>, counts: Vec<u64>) -> PyResult<String> {
        let picture = Picture::new(&self.0.puzzle).and_then(|picture| picture.with_solutions(&solution));
        let picture = if counts.is_empty() {
            picture
        } else {
            picture.and_then(|picture| picture.with_counts(&counts))
        };
        Ok(picture.map_err(raise)?.to_string())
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

    fn find(&self, py: Python, report: Callback) -> PyResult<Vec<u32>> {
        search(py, report, |report| self.0.find_with(report))
    }

    fn hints(&self, py: Python, report: Callback) -> PyResult<Vec<u8>> {
        search(py, report, |report| self.0.hints_with(report))
    }

    fn blame(&self, py: Python, report: Callback) -> PyResult<Pairs> {
        search(py, report, |report| self.0.blame_with(report)).map(pairs)
    }

    fn generate(&mut self, py: Python, report: Callback) -> PyResult<()> {
        search(py, report, |report| self.0.generate_with(report))
    }

    fn level(&self, py: Python, report: Callback) -> PyResult<String> {
        Ok(search(py, report, |report| self.0.level_with(report))?.to_string())
    }

    /// As JSON.
    fn next_step(&self, py: Python, report: Callback) -> PyResult<Option<String>> {
        Ok(search(py, report, |report| self.0.next_step_with(report))?.map(|step| step.json().to_string()))
    }

    /// The level, and each step as JSON.
    fn explain(&self, py: Python, report: Callback) -> PyResult<(String, Vec<String>)> {
        let found = search(py, report, |report| self.0.explain_with(report))?;
        Ok((found.level.to_string(), found.steps.iter().map(|step| step.json().to_string()).collect()))
    }

    fn rank(&self, py: Python, columns: Vec<i64>, report: Callback) -> PyResult<u64> {
        search(py, report, |report| self.0.rank_with(&columns, report))
    }

    fn estimate(&self, py: Python, goal: f64, report: Callback) -> PyResult<(f64, f64, Option<u64>, String)> {
        let estimate = search(py, report, |report| self.0.estimate_with(goal, &mut |_| {}, report))?;
        Ok((estimate.ln, estimate.error, estimate.exact, estimate.to_string()))
    }

    fn sample(&self, py: Python, boards: usize, report: Callback) -> PyResult<Vec<u32>> {
        search(py, report, |report| self.0.sample_with(boards, report))
    }

    fn stream(&self) -> PyResult<Stream> {
        self.0.solutions().map(Stream).map_err(raise)
    }
}

#[pyclass(module = "libnqueens._native")]
struct Stream(core::Solutions);

#[pymethods]
impl Stream {
    fn next_batch<'py>(
        &mut self,
        py: Python<'py>,
        most: usize,
        report: Callback,
    ) -> PyResult<Bound<'py, PyByteArray>> {
        let stream = &mut self.0;
        Ok(PyByteArray::new(py, search(py, report, move |report| stream.next_batch_with(most, report))?))
    }

    fn skip(&mut self, py: Python, solutions: u64, report: Callback) -> PyResult<()> {
        search(py, report, |report| self.0.skip_with(solutions, report))
    }

    /// The next boards as lists of rows, which share n strings.
    fn next_boards<'py>(&mut self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyList>>> {
        let (n, stream) = (self.0.size(), &mut self.0);
        let row =
            |column| PyString::new(py, &format!("{}Q{}", ".".repeat(column), ".".repeat(n - 1 - column)));
        let (rows, batch) = (
            Vec::from_iter((0..n).map(row)),
            search(py, None, move |report| stream.next_batch_with(usize::MAX, report))?,
        );
        batch
            .chunks(n)
            .map(|columns| PyList::new(py, columns.iter().map(|&column| &rows[usize::from(column)])))
            .collect()
    }
}

/// A line of JSON for each board.
#[pyfunction]
fn grade(py: Python, text: &[u8], solver: Option<PyRef<Solver>>, last: bool) -> PyResult<Vec<String>> {
    let puzzle = solver.as_ref().map(|solver| &solver.0.puzzle);
    Ok(search(py, None, |_| core::grade(text, puzzle, last))?.iter().map(ToString::to_string).collect())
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
fn _native(module: &Bound<PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add("NoSolutionError", module.py().get_type::<NoSolutionError>())?;
    module.add("SeveralSolutionsError", module.py().get_type::<SeveralSolutionsError>())?;
    module.add_function(wrap_pyfunction!(grade, module)?)?;
    module.add_function(wrap_pyfunction!(run_program, module)?)?;
    module.add_function(wrap_pyfunction!(close_gate, module)?)?;
    module.add_class::<Solver>()?;
    module.add_class::<Stream>()
}

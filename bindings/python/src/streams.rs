//! The streams of solutions, of random draws and of generated puzzles.

use crate::Solver;
use crate::convert::{self, raise};
use crate::search::{Callback, search};
use nqueens_core as core;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes, PyList};

#[pyclass(module = "libnqueens._native")]
#[derive(Debug)]
pub struct Stream(pub core::Solutions);

#[pymethods]
impl Stream {
    /// Appends the columns of up to `most` solutions to a bytearray. False at the end.
    fn append_columns(&mut self, held: &Bound<PyByteArray>, most: usize, report: Callback) -> PyResult<bool> {
        let stream = &mut self.0;
        let batch = search(held.py(), report, move |report| stream.next_batch_with(most, report))?;
        held.call_method1("extend", (convert::bytes(held.py(), batch)?,))?;
        Ok(!batch.is_empty())
    }

    fn skip(&mut self, py: Python, solutions: u64, report: Callback) -> PyResult<()> {
        search(py, report, |report| self.0.skip_with(solutions, report))
    }

    /// Appends the next boards to `boards`, each as a list of the n texts in `rows`. False at the end.
    fn append_boards(&mut self, boards: &Bound<PyList>, rows: &Bound<PyList>) -> PyResult<bool> {
        let (n, stream) = (self.0.size(), &mut self.0);
        let batch = search(boards.py(), None, move |report| stream.next_batch_with(usize::MAX, report))?;
        // Unlike `PyList::new`, a copy raises MemoryError.
        let copy = rows.getattr("copy")?;
        for columns in batch.chunks(n) {
            let board = copy.call0()?.cast_into::<PyList>()?;
            for (row, &column) in columns.iter().enumerate() {
                board.set_item(row, rows.get_item(column.into())?)?;
            }
            boards.append(board)?;
        }
        Ok(!batch.is_empty())
    }
}

#[pyclass(module = "libnqueens._native")]
#[derive(Debug)]
pub struct Draws(pub core::Samples);

#[pymethods]
impl Draws {
    /// Appends nothing if there is no solution.
    fn append_next(&mut self, held: &Bound<PyList>, report: Callback) -> PyResult<()> {
        let (py, stream) = (held.py(), &mut self.0);
        match search(py, report, move |report| Ok(stream.next_columns(report)))? {
            Err(error) if error.kind() == core::ErrorKind::NoSolution => Ok(()),
            drawn => held.append(convert::columns(py, drawn.map_err(raise)?)?),
        }
    }
}

#[pyclass(module = "libnqueens._native")]
#[derive(Debug)]
pub struct Puzzles(pub core::Puzzles);

/// The puzzle, its seed, its solution, its level and how many solutions it has.
pub type Generated<'py> = (Solver, u64, Bound<'py, PyBytes>, Option<String>, &'static str);

pub fn generated(py: Python<'_>, made: core::Generated) -> PyResult<Generated<'_>> {
    let solution =
        convert::numbers(py, made.solution.len(), made.solution.squares().map(|queen| queen.column))?;
    Ok((
        Solver(core::Solver::new(made.puzzle)),
        made.seed,
        solution,
        made.level.map(|level| level.to_string()),
        core::SolutionCount::NAMES[made.solutions as usize],
    ))
}

#[pymethods]
impl Puzzles {
    fn exclude(&mut self, py: Python, solver: PyRef<Solver>, report: Callback) -> PyResult<()> {
        let puzzle = &solver.0.puzzle;
        search(py, report, |report| self.0.exclude_with(puzzle, report))
    }

    /// Appends nothing at the end.
    fn append_next(&mut self, held: &Bound<PyList>, report: Callback) -> PyResult<()> {
        let made = search(held.py(), report, |report| self.0.next_with(report))?;
        made.map_or(Ok(()), |made| held.append(generated(held.py(), made)?))
    }
}

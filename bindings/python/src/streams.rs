//! The streams of solutions, of random draws and of generated puzzles.

use crate::Solver;
use crate::convert::{self, Bytes};
use crate::search::{Callback, search};
use nqueens_core as core;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes, PyList};

#[pyclass(module = "libnqueens._native")]
#[derive(Debug)]
pub struct Stream(pub core::Solutions);

#[pymethods]
impl Stream {
    fn next_batch<'py>(
        &mut self,
        py: Python<'py>,
        most: usize,
        report: Callback,
    ) -> PyResult<Bound<'py, PyByteArray>> {
        let stream = &mut self.0;
        let batch = search(py, report, move |report| stream.next_batch_with(most, report))?;
        PyByteArray::new_with(py, batch.len(), |room| {
            room.copy_from_slice(batch);
            Ok(())
        })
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
    fn next<'py>(&mut self, py: Python<'py>, report: Callback) -> Bytes<'py> {
        let stream = &mut self.0;
        convert::columns(py, search(py, report, move |report| stream.next_with(report))?)
    }
}

#[pyclass(module = "libnqueens._native")]
#[derive(Debug)]
pub struct Puzzles(pub core::Puzzles);

/// The puzzle, its seed, its solution and its level.
type Generated<'py> = (Solver, u64, Bound<'py, PyBytes>, Option<String>);

#[pymethods]
impl Puzzles {
    fn next<'py>(&mut self, py: Python<'py>, report: Callback) -> PyResult<Option<Generated<'py>>> {
        let Some(made) = search(py, report, |report| self.0.next_with(report))? else { return Ok(None) };
        let solution =
            convert::numbers(py, made.solution.len(), made.solution.squares().map(|queen| queen.column))?;
        Ok(Some((
            Solver(core::Solver::new(made.puzzle)),
            made.seed,
            solution,
            made.level.map(|level| level.to_string()),
        )))
    }
}

//! Moves large values between Rust and Python. PyO3's own conversions panic or abort when memory runs out, so these
//! travel as bytes, and Python builds its objects from them.

use nqueens_core::{Error, ErrorKind, Square};
use pyo3::exceptions::{PyMemoryError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use std::fmt::Display;

pyo3::create_exception!(
    libnqueens,
    NoSolutionError,
    PyValueError,
    "The puzzle has no solution, or the board does not solve it."
);
pyo3::create_exception!(
    libnqueens,
    GaveUpError,
    PyValueError,
    "No puzzle of that level was found, which does not prove that there is none."
);
pyo3::create_exception!(
    libnqueens,
    SeveralSolutionsError,
    PyValueError,
    "The puzzle has more than one solution, and so no level, or no next step."
);

pub type Bytes<'py> = PyResult<Bound<'py, PyBytes>>;

pub fn raise(error: Error) -> PyErr {
    match error.kind() {
        ErrorKind::OutOfMemory => out_of_memory(),
        ErrorKind::GaveUp => GaveUpError::new_err(error.to_string()),
        ErrorKind::NoSolution => NoSolutionError::new_err(error.to_string()),
        ErrorKind::SeveralSolutions => SeveralSolutionsError::new_err(error.to_string()),
        ErrorKind::InvalidArgument | ErrorKind::TooLarge => PyValueError::new_err(error.to_string()),
        _ => PyRuntimeError::new_err(error.to_string()),
    }
}

fn out_of_memory() -> PyErr {
    PyMemoryError::new_err("there is not enough memory")
}

pub fn bytes<'py>(py: Python<'py>, bytes: &[u8]) -> Bytes<'py> {
    PyBytes::new_with(py, bytes.len(), |room| {
        room.copy_from_slice(bytes);
        Ok(())
    })
}

/// Numbers of four bytes each, in the machine's own order.
pub fn numbers(py: Python<'_>, count: usize, numbers: impl Iterator<Item = u32>) -> Bytes<'_> {
    PyBytes::new_with(py, count.saturating_mul(size_of::<u32>()), |room| {
        room.as_chunks_mut()
            .0
            .iter_mut()
            .zip(numbers)
            .for_each(|(room, number)| *room = number.to_ne_bytes());
        Ok(())
    })
}

pub fn columns<'py>(py: Python<'py>, columns: &[u32]) -> Bytes<'py> {
    numbers(py, columns.len(), columns.iter().copied())
}

/// Rows and columns in turn.
pub fn squares<'py>(py: Python<'py>, squares: &[Square]) -> Bytes<'py> {
    numbers(py, 2 * squares.len(), squares.iter().flat_map(|square| [square.row, square.column]))
}

/// The numbers in an `array("q")`.
pub fn integers(bytes: &[u8]) -> PyResult<Vec<i64>> {
    let mut numbers = Vec::new();
    numbers.try_reserve_exact(bytes.len() / size_of::<i64>()).map_err(|_| out_of_memory())?;
    numbers.extend(bytes.as_chunks().0.iter().map(|&number| i64::from_ne_bytes(number)));
    Ok(numbers)
}

/// The texts of some values, with a line end between each and the next.
pub fn lines<'py>(py: Python<'py>, values: &[impl Display]) -> Bytes<'py> {
    let mut text = String::new();
    for (index, value) in values.iter().enumerate() {
        let before = if index == 0 { "" } else { "\n" };
        nqueens_core::append(&mut text, format_args!("{before}{value}")).map_err(|_| out_of_memory())?;
    }
    bytes(py, text.as_bytes())
}

//! Runs a search for Python.

use crate::convert::raise;
use crate::gate::{self, Pass};
use nqueens_core::{Error, Report};
use pyo3::prelude::*;
use std::ops::ControlFlow::{Break, Continue};

pub type Callback = Option<Py<PyAny>>;

/// Runs `work` without the GIL. Ctrl-C, or an exception in the callback, ends it and comes out of the call.
pub fn search<T: Send>(
    py: Python,
    callback: Callback,
    work: impl Send + FnOnce(Report) -> Result<T, Error>,
) -> PyResult<T> {
    search_with(py, |py, done| callback.iter().try_for_each(|call| call.call1(py, (done,)).map(drop)), work)
}

pub fn search_with<T: Send>(
    py: Python,
    callback: impl Sync + Fn(Python, f64) -> PyResult<()>,
    work: impl Send + FnOnce(Report) -> Result<T, Error>,
) -> PyResult<T> {
    let mut raised = None;
    let mut report = |py: Python, done| {
        raised = py.check_signals().and_then(|()| callback(py, done)).err();
        if raised.is_some() { Break(()) } else { Continue(()) }
    };
    let outcome = if gate::is_closed() {
        // A destructor is searching while Python shuts down. The GIL could not be taken again for a report.
        work(&mut |done| report(py, done))
    } else {
        let attached = |done| {
            let _pass = Pass::take();
            Python::try_attach(|py| report(py, done)).unwrap_or(Continue(()))
        };
        py.detach(|| (work(&mut { attached }), Pass::take())).0
    };
    raised.map_or(outcome.map_err(raise), Err)
}

//! Calls to rules that are written in Python, and heap games by such rules.

use mexwell_core::games::Stop;
use mexwell_core::{Halt, Heap, Moves, Ruleset};
use pyo3::exceptions::{PyKeyboardInterrupt, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};

use crate::errors::raised;

/// A listing of moves can be ended by the rules' exception, or by the computation that asked.
pub type Listing = PyResult<Result<(), Halt>>;

pub fn in_python<T>(call: impl FnOnce(Python<'_>) -> PyResult<Result<T, Halt>>) -> Result<T, Halt> {
    Python::attach(|py| match call(py) {
        Ok(result) => result,
        Err(exception) if exception.is_instance_of::<PyKeyboardInterrupt>(py) => Err(Stop::Interrupt.into()),
        Err(exception) => Err(Halt::failed(exception)),
    })
}

/// A function from a heap to its options: each a heap, or a list or tuple of them.
pub struct HeapRules {
    pub name: String,
    pub options: Py<PyAny>,
}

impl HeapRules {
    fn part(&self, from: Heap, part: &Bound<'_, PyAny>) -> PyResult<Heap> {
        let fault = |what| format!("a move in {} leaves {part:?}, {what}", self.notation(&from));
        match part.extract::<i128>().map(u64::try_from) {
            Ok(Ok(size)) => Ok(Heap(size)),
            Ok(Err(_)) => Err(raised::RulesError::new_err(fault("which is no smaller heap"))),
            Err(_) => Err(PyTypeError::new_err(fault("but a heap is a whole number"))),
        }
    }

    fn list(&self, py: Python<'_>, from: Heap, moves: &mut Moves<'_, Heap>) -> Listing {
        let mut parts = Vec::new();
        for option in self.options.bind(py).call1((from.0,))?.try_iter()? {
            let option = option?;
            parts.clear();
            if option.is_instance_of::<PyList>() || option.is_instance_of::<PyTuple>() {
                option
                    .try_iter()?
                    .try_for_each(|part| self.part(from, &part?).map(|part| parts.push(part)))?;
            } else {
                parts.push(self.part(from, &option)?);
            }
            if let Err(halt) = moves.add(&parts) {
                return Ok(Err(halt));
            }
        }
        Ok(Ok(()))
    }
}

impl Ruleset for HeapRules {
    type Component = Heap;

    fn moves(&self, from: &Heap, moves: &mut Moves<'_, Heap>) -> Result<(), Halt> {
        in_python(|py| self.list(py, *from, moves))
    }

    fn notation(&self, heap: &Heap) -> String {
        format!("{}({heap})", self.name)
    }
}

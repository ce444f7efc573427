//! The library's errors as Python's. The classes are in `mexwell/_errors.py`.

use mexwell_core::Halt;
use mexwell_core::games::RulesError;
use mexwell_store::errors;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

pyo3::import_exception!(mexwell._errors, NotationError);
pyo3::import_exception!(mexwell._errors, NotDetermined);

pub mod raised {
    pyo3::import_exception!(mexwell._errors, RulesError);
}

pub type Result<T> = std::result::Result<T, Error>;

pub struct Error(anyhow::Error);

impl<E: Into<anyhow::Error>> From<E> for Error {
    fn from(error: E) -> Self {
        Self(error.into())
    }
}

impl From<Error> for PyErr {
    fn from(Error(error): Error) -> Self {
        let message = format!("{error:#}");
        let rules = errors::rules_fault(&error);
        let from_python = match rules {
            Some(RulesError::Failed(cause)) => cause.downcast_ref::<PyErr>(),
            _ => error.downcast_ref(),
        };
        if let Some(exception) = from_python {
            Python::attach(|py| exception.clone_ref(py))
        } else if let Some(stop) = errors::stop(&error) {
            NotDetermined::new_err((Halt::Stopped(stop).to_string(), crate::json(&stop).replace('"', "")))
        } else if let Some(undecided) = errors::undetermined(&error) {
            NotDetermined::new_err(undecided.to_string())
        } else if let Some(fault) = errors::notation_fault(&error) {
            let (place, pointer) = (fault.characters(), fault.pointer().replace('\n', "\n  "));
            NotationError::new_err((format!("{message}\n  {pointer}"), place.start, place.end))
        } else if rules.is_some() {
            raised::RulesError::new_err(message)
        } else if let Some(fault) = error.downcast_ref::<std::io::Error>() {
            std::io::Error::new(fault.kind(), message).into()
        } else {
            PyValueError::new_err(message)
        }
    }
}

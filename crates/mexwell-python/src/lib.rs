//! `mexwell._native`: handles to the library's objects. The package in `python/mexwell` makes them feel like Python.

mod errors;
mod game;
mod monoid;
mod own_game;
mod play;
mod run;
mod sequence;
mod states;
mod survey;
mod table;

use mexwell_core::present::{Detail, Diagram, Report};
use pyo3::prelude::*;

// As in the program.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// An answer as JSON and in words.
type Answer = (String, String);

fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("an answer is plain data")
}

fn answer(value: &(impl serde::Serialize + std::fmt::Display)) -> Answer {
    (json(value), value.to_string())
}

/// As DOT and as SVG.
fn drawn(diagram: Diagram) -> (String, String) {
    (diagram.dot(), diagram.svg())
}

fn report(report: impl FnOnce(Detail) -> Report, is_full: bool) -> String {
    let report = report(if is_full { Detail::Full } else { Detail::Summary });
    match report.omitted.join(", ") {
        omitted if omitted.is_empty() => report.text,
        omitted => format!("{}\nLeft out for size: {omitted}.\n", report.text),
    }
}

#[pymodule]
mod _native {
    use std::ffi::OsString;
    use std::path::PathBuf;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::game::Game;
    #[pymodule_export]
    use crate::monoid::{Monoid, census, check_file, is_presentation, normal_form};
    #[pymodule_export]
    use crate::play::{Position, Solver};
    #[pymodule_export]
    use crate::run::Run;
    #[pymodule_export]
    use crate::sequence::{Sequence, confirm_stretches, conjecture, read_stretches};
    #[pymodule_export]
    use crate::states::OwnGame;
    #[pymodule_export]
    use crate::survey::{Survey, export, failed, perform, stored_quotient};
    #[pymodule_export]
    use crate::table::Table;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pyfunction]
    fn command_line(py: Python<'_>, args: Vec<OsString>) -> u8 {
        py.detach(|| mexwell::run(args))
    }

    #[pyfunction]
    fn parse_bytes(text: &str) -> PyResult<u64> {
        mexwell_store::parse_bytes(text)
            .map_err(|cause| pyo3::exceptions::PyValueError::new_err(format!("memory_limit: {cause}")))
    }

    #[pyfunction]
    fn save_picture(py: Python<'_>, path: PathBuf, svg: String) -> crate::errors::Result<()> {
        Ok(py.detach(|| {
            mexwell_store::picture::Picture::new(&path)?.save(svg, mexwell_core::Budget::DEFAULT_MEMORY)
        })?)
    }

    #[pyfunction]
    fn save_text(path: PathBuf, text: &str) -> crate::errors::Result<()> {
        Ok(mexwell_store::files::Destination::new(&path)?
            .write_with(|file| file.write_all(text.as_bytes()))?)
    }
}

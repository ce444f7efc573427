//! Mexwell's files: quotients, graphs, pictures, checkpoints and surveys. It serves the command line and Python.

#![allow(missing_docs, reason = "what is public here is so only for Mexwell's front ends")]

pub mod checkpoint;
mod destination;
pub mod errors;
pub mod files;
pub mod graph_files;
mod msv;
pub mod picture;
pub mod saved_search;
mod size_limit;
pub mod survey;

use std::io::Write;

/// Writes a line to standard error, if it can.
pub fn note(message: impl std::fmt::Display) {
    let _ = writeln!(std::io::stderr(), "{message}");
}

/// A size such as 500MB or 8GiB.
pub fn parse_bytes(text: &str) -> Result<u64, String> {
    if text.trim().parse::<f64>().is_ok_and(|number| number < 1e6) {
        return Err(format!("give a unit, as in {0}MiB or {0}GiB", text.trim()));
    }
    text.trim()
        .parse::<bytesize::ByteSize>()
        .map(|size| size.as_u64())
        .map_err(|_| "give a size, such as 500MB or 8GiB".to_owned())
}

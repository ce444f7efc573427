//! What the moves of each game are, and how games and positions are written.
//!
//! Programs use this crate through `mexwell-core`, which names what they need. The rest serves Mexwell's other crates.

#![allow(missing_docs, reason = "most of what is public here is so only for Mexwell's other crates")]

pub mod budget;
pub mod notation;
pub mod rules;
pub mod syntax;

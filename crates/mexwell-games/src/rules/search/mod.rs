//! The search engine of every game that has no faster theory.
//!
//! It asks "has this part the value n?", which one option can refute, and finds whole values only for the smaller parts
//! of a sum. A game gives it parts with small keys, their options, and a guess at how hard each is.

mod knowledge;
mod named;
mod numbers;
mod options;
mod packing;
mod shared;
mod splitting;
mod table;
#[cfg(test)]
mod tests;
mod turns;
mod walker;

pub use self::knowledge::{Finding, Knowledge};
pub use self::named::{Named, Searches};
pub use self::options::Options;
pub use self::packing::Packer;
pub use self::splitting::Splitting;
pub use self::turns::Search;
pub use self::walker::with_stack;

//! Who wins a position, and how: in normal play, with misère groups, and in misère play.

mod arena;
mod compare;
mod familiar;
mod form;
mod genus;
mod genus_kind;
mod heap_moves;
mod judge;
mod last_resort;
mod misere;
mod normal;
mod opponent;
mod saved;
mod solution;
mod solver;
mod table;
mod tally;
mod tame;
mod winning;
mod words;

pub use self::compare::{Comparison, heaps_of};
pub use self::genus::{Genus, GenusTable};
pub use self::genus_kind::GenusKind;
pub use self::opponent::Hint;
pub use self::saved::SavedSearch;
pub(crate) use self::solution::confirm_playable;
pub use self::solution::{GroupValue, Outcome, PlayError, Solution};
pub use self::solver::Solver;
pub use self::table::{Cell, Table, TableError};
pub use crate::notation::template::Variable;
pub use crate::rules::{GroupRule, Method, Move, Play};

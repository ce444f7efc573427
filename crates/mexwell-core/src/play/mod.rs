//! Who wins a position, and how: in normal play, with misère groups, in misère play, and with draws.

mod arena;
mod compare;
mod familiar;
mod form;
mod genera;
mod genus;
mod genus_kind;
mod heap_moves;
mod judge;
mod last_resort;
mod loopy;
mod misere;
mod normal;
mod opponent;
mod saved;
mod solution;
mod solver;
mod subject;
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
pub use self::subject::Subject;
pub use self::table::{Cell, Line, Prediction, Table, TableError, TableVerdict};
pub use crate::notation::variable::Variable;
pub use crate::rules::{GroupRule, Method, Move, Play};

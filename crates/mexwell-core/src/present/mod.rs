//! Results as text, LaTeX, GAP, Lean, pictures and the page's boards. No other module of this crate uses this one.

mod board;
mod by_grundy;
mod diagram;
mod divisibility;
mod documents;
mod export;
mod heat_map;
mod latex;
mod layout;
mod lean;
mod lessons;
mod move_graph;
mod p_plot;
mod paper;
mod play;
mod printed_claim;
mod quotient;
mod report;
mod rule;
mod scene;
mod sequence;
mod sequence_json;
mod sequence_plot;
mod sheet;
mod strategy;
mod structure;
mod summary;
mod table;
mod table_findings;
mod table_json;
mod verdict;
mod wave;

pub use self::diagram::Diagram;
pub use self::latex::text as latex_text;
pub use self::lean::{LeanError, lean_code};
pub use self::lessons::{Lesson, lessons};
pub use self::report::{Detail, Report};
pub use self::scene::{Scene, scene};
pub use self::sheet::{Block, Section, Sheet};
pub use self::summary::QuotientSummary;
pub use self::table_findings::Patterns;
pub use self::verdict::check;
pub use self::wave::Wave;

/// The words for whatever a file says that nothing has proved.
const NOT_CHECKED: &str = "stated in the file, not checked";

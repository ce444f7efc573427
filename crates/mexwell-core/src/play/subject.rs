//! What a table can be asked to show.

use serde::{Deserialize, Serialize};

/// What the cells of a table give.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Subject {
    /// Who wins.
    Outcome,
    /// The Grundy value or, in misère play, the misère Grundy value.
    Value,
    /// The genus, and whether it is tame. Such a table is of misère play.
    Genus,
    /// Only whether it is tame.
    Tame,
}

//! The names of the ways in which a position is decided.

use std::fmt;

use serde::Serialize;

/// How an outcome was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Method {
    /// Grundy values and their XOR.
    Grundy,
    /// Wythoff's rule for a lone position of his game.
    Wythoff,
    /// Every component is tame, and so plays as Nim does.
    Tame,
    /// The misère quotient of the components and their subpositions.
    Quotient,
    /// A table of all smaller positions.
    Table,
    /// Exact search.
    Search,
    /// A known formula for a lone position of its game.
    Formula,
    /// A proved leader rule for the whole game.
    Leader,
    /// A proved automaton rule for the whole game.
    Automaton,
    /// A proved counter rule, for the sums that it covers.
    Counter,
    /// A proved firm rule for the whole game.
    Firm,
    /// The positions that play can reach, marked from the end, in a game that may loop.
    Loopy,
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Grundy => "Grundy values",
            Self::Wythoff => "Wythoff's rule",
            Self::Formula => "the game's own formula",
            Self::Tame => "Bouton's rule for Nim, since every part plays like Nim",
            Self::Quotient => "the misère quotient",
            Self::Table => "a table of all smaller positions",
            Self::Leader => "the game's leader rule",
            Self::Automaton => "the game's automaton rule",
            Self::Counter => "the game's counter rule",
            Self::Firm => "the game's firm rule",
            Self::Loopy => "working back from the end of play",
            Self::Search => "exact search",
        })
    }
}

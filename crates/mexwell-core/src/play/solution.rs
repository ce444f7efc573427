//! The answer to "who wins, and how?"

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{GroupRule, Move, Play};
use crate::budget::Stop;
use crate::rules::{Halt, Method, Position};
use crate::sequence::Nimber;
use crate::syntax::{Cursor, NotationError};

/// Who wins with best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Outcome {
    /// The previous player: whoever is to move loses.
    P,
    /// The next player: whoever is to move wins.
    N,
    /// A draw: neither player can force the game to end in a win. Only a game with cycles has one.
    D,
}

impl Outcome {
    pub(super) fn from_is_p(is_p: bool) -> Self {
        if is_p { Self::P } else { Self::N }
    }

    pub(crate) fn verdict(self) -> &'static str {
        match self {
            Self::P => "the player to move loses",
            Self::N => "the player to move wins",
            Self::D => "neither player can force a win, and the game is a draw",
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["P", "N", "D"][*self as usize])
    }
}

impl FromStr for Outcome {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        Cursor::read_all(text, |cursor| match cursor.name().as_str() {
            "p" => Ok(Self::P),
            "n" => Ok(Self::N),
            "d" => Ok(Self::D),
            _ => Err(cursor.error_from(0, "an outcome is P, N or D")),
        })
    }
}

/// An outermost misère group, or a cluster of overlapping ones, and the nim-heap that it equals.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct GroupValue {
    /// The group, in the notation.
    pub position: String,
    /// Its Grundy value.
    pub value: Nimber,
}

/// Why a question about positions cannot be asked, or was not answered.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PlayError {
    /// Misère play was asked for a position with misère groups.
    #[error("misère groups are parts of a normal-play sum, and do not combine with misère play")]
    GroupsInMiserePlay,
    /// The group with this number, from 1, has no moves, which [`GroupRule::Lose`] does not allow.
    #[error("misère group {0} has no moves at the start, which only the extra-move rule allows")]
    SpentGroup(usize),
    /// The first is no sum of heaps of the second.
    #[error("{0} is not a position of {1}")]
    NotInGame(String, String),
    /// The question is only for games that always end.
    #[error("this position has a cycle, so play need not end; {0} only for games that always do")]
    MayLoop(&'static str),
    /// The rules failed, or the budget ended.
    #[error(transparent)]
    Halt(#[from] Halt),
}

/// Passes if the position's misère groups suit `play`.
pub(crate) fn confirm_playable(position: &Position, play: Play) -> Result<(), PlayError> {
    match (play, position.spent_groups().next()) {
        (Play::Misere, _) if position.has_groups() => Err(PlayError::GroupsInMiserePlay),
        (Play::Normal(GroupRule::Lose), Some(group)) => Err(PlayError::SpentGroup(group + 1)),
        _ if position.has_groups() => confirm_ending(position, "misère groups are"),
        _ => Ok(()),
    }
}

/// `what` is the subject of the error's sentence, with its verb.
pub(super) fn confirm_ending(position: &Position, what: &'static str) -> Result<(), PlayError> {
    if position.may_loop() { Err(PlayError::MayLoop(what)) } else { Ok(()) }
}

/// Who wins a position, and how. It serialises as the JSON of `mexwell solve`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Solution {
    /// The position.
    pub position: Position,
    /// Normal or misère.
    pub play: Play,
    /// `None` if it is not determined.
    pub outcome: Option<Outcome>,
    /// In normal play, the Grundy value if it is known.
    pub grundy: Option<Nimber>,
    /// In normal play of a game with cycles, the value as Smith and Fraenkel give it, such as `2` or `∞(0,1)`.
    pub generalised_grundy: Option<String>,
    /// The first winning moves.
    pub winning_moves: Vec<Move>,
    /// The number of all winning moves, if they were counted.
    pub winning_move_count: Option<u128>,
    /// Whether there may be winning moves that are not listed.
    pub truncated: bool,
    /// How the outcome was found.
    pub method: Option<Method>,
    /// For a position with misère groups, their rule.
    pub groups_rule: Option<GroupRule>,
    /// The values of its misère groups.
    pub groups: Vec<GroupValue>,
    /// The reasoning, a step to a line, if the solver was asked to explain.
    pub working: Option<Vec<String>>,
    /// Sentences on what the position means, where it is easily taken for another.
    pub notes: Vec<String>,
    /// Whether it may rest on a saved search, which is not checked.
    pub stated: bool,
    /// The limit that ended the work early.
    pub stopped_by: Option<Stop>,
}

impl Solution {
    /// The step of the working that decides who wins.
    pub fn conclusion(&self) -> Option<String> {
        let (working, ending) = (self.working.as_ref()?, format!("{}.", self.outcome?.verdict()));
        let at = working.iter().position(|line| line.ends_with(&ending))?;
        // A bare "So …" needs the step before it.
        let first = if working[at].starts_with("So ") { at.saturating_sub(1) } else { at };
        Some(working[first..=at].iter().map(|line| line.trim()).collect::<Vec<_>>().join(" "))
    }

    pub(super) fn known_outcome(&self) -> Result<Outcome, Halt> {
        self.outcome.ok_or(Halt::Stopped(self.stopped_by.unwrap_or(Stop::Memory)))
    }
}

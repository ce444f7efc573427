//! The trait for the rules of any game, and the faults that rules can have.

use std::error::Error;
use std::fmt;
use std::hash::Hash;
use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::words::plain_move;
use crate::budget::{Budget, Stop};
use crate::syntax::{Cursor, NotationError};

/// The largest heap, and the most copies of a term.
pub const MAX_SIZE: u64 = 1 << 62;

/// A heap of so many tokens or, in a finite game, the component with this number. Heap 0 is empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(transparent)]
pub struct Heap(pub u64);

impl Heap {
    pub fn at(index: usize) -> Self {
        Self(index as u64)
    }

    pub fn index(self) -> usize {
        usize::try_from(self.0).unwrap_or(usize::MAX)
    }
}

impl fmt::Display for Heap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Heap {
    type Err = NotationError;

    /// Reads a number such as `40`, `10^18` or `1e9`.
    fn from_str(text: &str) -> Result<Self, NotationError> {
        Cursor::read_all(text, |cursor| cursor.number("a heap size", 0..=u64::MAX)).map(Self)
    }
}

/// An impartial game in which a move replaces one component of a sum by any number of others.
///
/// [`OwnGame`](crate::OwnGame) has an example, and the [crate documentation](crate) has one of a heap game.
pub trait Ruleset {
    /// An indivisible part of a position.
    type Component: Clone + Eq + Hash;

    /// Adds every move in `from` to `moves`.
    ///
    /// # Errors
    /// Pass on what [`Moves::add`] returns, or return [`Halt::failed`] for a fault of your own.
    fn moves(&self, from: &Self::Component, moves: &mut Moves<'_, Self::Component>) -> Result<(), Halt>;

    /// The component as it is printed.
    fn notation(&self, component: &Self::Component) -> String;

    /// The move from `from` to the sum `to`, in the game's own words.
    fn describe(&self, from: &Self::Component, to: &[Self::Component]) -> String {
        plain_move(self.notation(from), to.iter().map(|part| self.notation(part)))
    }

    /// The memory that a component holds beyond its own size, such as a `Vec`'s. It counts towards the budget.
    fn extra_bytes(&self, _component: &Self::Component) -> usize {
        0
    }

    /// Whether play may come back to a component, and so end in a draw. The components that play can reach must then be
    /// finite, and no cycle may pass through a move that leaves several. Without this, a cycle is an error.
    fn has_cycles(&self) -> bool {
        false
    }
}

type Visitor<'a, C> = &'a mut dyn FnMut(&[C]) -> Result<(), Halt>;

/// Takes the moves of one component from a [`Ruleset`].
pub struct Moves<'a, C> {
    visit: Visitor<'a, C>,
    budget: &'a Budget,
    steps_since_poll: usize,
}

impl<'a, C> Moves<'a, C> {
    pub fn new(budget: &'a Budget, visit: Visitor<'a, C>) -> Self {
        Self { visit, budget, steps_since_poll: 0 }
    }

    /// The budget of the computation that asks. [`Moves::add`] polls it; do so too in a long loop that adds nothing.
    pub fn budget(&self) -> &'a Budget {
        self.budget
    }

    /// Adds the move that leaves the sum of `parts`; no parts means that nothing is left.
    ///
    /// # Errors
    /// The computation has ended, for instance on a limit. Return the error with `?`.
    pub fn add(&mut self, parts: &[C]) -> Result<(), Halt> {
        self.count_work(parts.len() + 1)?;
        (self.visit)(parts)
    }

    /// Polls the budget now and then, so that a long walk that finds no move ends too.
    #[inline]
    pub fn count_work(&mut self, steps: usize) -> Result<(), Stop> {
        const STEPS_PER_POLL: usize = 1 << 12;
        self.steps_since_poll += steps;
        if self.steps_since_poll >= STEPS_PER_POLL {
            self.steps_since_poll = 0;
            self.budget.poll()?;
        }
        Ok(())
    }
}

/// Why a computation on a game ended without a result.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Halt {
    /// The budget ended.
    #[error("not determined: stopped by {0}")]
    Stopped(#[from] Stop),
    /// The rules are at fault.
    #[error(transparent)]
    Rules(#[from] RulesError),
    /// The checker can neither prove a claim nor refute it, for this reason.
    #[error("not decided: {0}")]
    Undecided(String),
}

impl Halt {
    /// Wraps an error of a [`Ruleset`]; it reaches the caller as [`RulesError::Failed`].
    pub fn failed(error: impl Into<Box<dyn Error + Send + Sync>>) -> Self {
        Self::Rules(RulesError::Failed(error.into().into()))
    }

    /// For a computation that gives a partial result at a stop, and fails at anything else.
    pub fn into_stop(self) -> Result<Stop, RulesError> {
        match self {
            Self::Stopped(stop) => Ok(stop),
            Self::Rules(error) => Err(error),
            Self::Undecided(_) => Err(RulesError::Failed(Arc::new(self))),
        }
    }
}

/// A fault in a game's rules.
#[derive(Clone, Debug, thiserror::Error)]
pub enum RulesError {
    /// Play can return to where it started, by way of these components.
    #[error("the rules allow endless play: {}", .0.join(" → "))]
    Cycle(Vec<String>),
    /// As [`RulesError::Cycle`], in a game that may have cycles, but this one passes through a split.
    #[error("the cycle {} passes through a move that leaves several parts, so the positions have no end", .0.join(" → "))]
    SplittingCycle(Vec<String>),
    /// A move in the first heap leaves the second, which is no smaller.
    #[error("a move in heap {0} leaves heap {1}; every move must leave smaller heaps")]
    NotSmaller(Heap, Heap),
    /// The game passes a stated limit of size.
    #[error("the game is too large: {0}")]
    TooLarge(String),
    /// The ruleset's own error.
    #[error("{0}")]
    Failed(Arc<dyn Error + Send + Sync>),
}

/// Implements equality, order and hashing for a game that one of its fields identifies.
macro_rules! compare_by {
    ($game:ident, $field:ident) => {
        impl PartialEq for $game {
            fn eq(&self, other: &Self) -> bool {
                self.$field == other.$field
            }
        }

        impl Eq for $game {}

        impl std::hash::Hash for $game {
            fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
                std::hash::Hash::hash(&self.$field, state);
            }
        }

        impl PartialOrd for $game {
            fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
                Some(self.cmp(other))
            }
        }

        impl Ord for $game {
            fn cmp(&self, other: &Self) -> std::cmp::Ordering {
                self.$field.cmp(&other.$field)
            }
        }
    };
}
pub(super) use compare_by;

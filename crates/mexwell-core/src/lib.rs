//! Impartial combinatorial games: exact misère quotients, Grundy sequences and winning moves. This crate does no I/O.
//!
//! Solve a game, and read off the outcome of any sum:
//!
//! ```
//! use mexwell_core::{Budget, Game, Heap, Quotient};
//!
//! let budget = Budget::default();
//! let kayles = Quotient::solve(&Game::parse("0.77", &budget)?, None, &budget)?;
//! assert_eq!(kayles.order(), 40);
//! let value = kayles.value(&[Heap(5), Heap(5)]).expect("Kayles is solved");
//! assert!(!kayles.is_p(value));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Check a saved quotient without the solver:
//!
//! ```
//! use mexwell_core::{Budget, Game, Quotient, SavedQuotient, check};
//!
//! let budget = Budget::default();
//! # let json = Quotient::solve(&Game::parse("guiles", &budget)?, None, &budget)?.save().to_json();
//! let saved = SavedQuotient::from_json(&json)?;
//! assert!(check(&saved.read_game(&budget)?, &saved, &budget)?.valid);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Find the winning moves in any sum of games:
//!
//! ```
//! use mexwell_core::{Budget, Play, Position, Solver};
//!
//! let position = Position::parse("0.137(43)")?;
//! let solution = Solver::default().solve(&position, Play::Misere, &Budget::default())?;
//! assert_eq!(solution.winning_moves[0].to.to_string(), "0.137(20,20)");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Add a game of your own:
//!
//! ```
//! use mexwell_core::{Budget, Game, Halt, Heap, Moves, Quotient, Ruleset};
//!
//! struct TakeUpToHalf;
//!
//! impl Ruleset for TakeUpToHalf {
//!     type Component = Heap;
//!     fn moves(&self, &Heap(size): &Heap, moves: &mut Moves<Heap>) -> Result<(), Halt> {
//!         (1..=size / 2).try_for_each(|taken| moves.add(&[Heap(size - taken)]))
//!     }
//!     fn notation(&self, heap: &Heap) -> String {
//!         format!("half({heap})")
//!     }
//! }
//!
//! let game = Game::from_heap_rules("half", TakeUpToHalf);
//! let quotient = Quotient::solve(&game, Some(Heap(12)), &Budget::default())?;
//! assert_eq!(quotient.order(), 10);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(doctest)]
#[doc = include_str!("../../../docs/adding-a-game.md")]
struct ManualExamples;

pub mod algebra;
mod bits;
pub mod monoid;
pub mod outcome_rule;
pub mod play;
pub mod present;
pub mod quotient;
pub mod sequence;
mod solver;

use mexwell_checker::{self as checker, claim};
use mexwell_games::{budget, notation, rules, syntax};

/// Games, positions and families, the faults that they can have, and the limits of a computation.
pub mod games {
    pub use crate::budget::{Progress, Stop};
    pub use crate::notation::{Family, GameError, NotationError, Sample};
    pub use crate::rules::RulesError;
    pub use crate::rules::games::vertex_notation;
}

pub use budget::Budget;
pub use play::{Play, Solver};
pub use present::check;
pub use quotient::{Quotient, SavedQuotient, Verdict};
pub use rules::{Game, GameInfo, Halt, Heap, Moves, OwnGame, Position, Ruleset};
pub use sequence::Sequence;

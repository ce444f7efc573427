//! Reading games, positions, families and presentations. `docs/notation.md` describes the notation; each game
//! reads what follows its own name.

mod compact;
pub mod family;
mod game;
pub mod members;
mod mend;
pub mod parameters;
mod position;
pub mod presentation;
pub mod template;
pub mod variable;

pub use self::family::{Family, Sample};
pub use self::game::GameError;
pub use self::position::{Parsed, parse};
pub use crate::syntax::NotationError;

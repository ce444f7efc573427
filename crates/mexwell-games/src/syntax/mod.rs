//! What all the readers of typed text share: a place in the text, a fault at a place, and formulas.

mod cursor;
mod error;
mod expression;

pub use cursor::{Cursor, Parse, check_length, letters};
pub use error::NotationError;
pub use expression::Expression;

//! Any error, as the page shows it.

use std::any::Any;
use std::error::Error;
use std::ops::Range;

use mexwell_core::algebra::AlgebraError;
use mexwell_core::games::{GameError, NotationError};
use mexwell_core::play::TableError;
use serde::Serialize;
use ts_rs::TS;

#[derive(Serialize, TS)]
pub struct Fault {
    message: String,
    /// The characters of the typed text that are at fault.
    #[ts(optional = nullable)]
    place: Option<Range<usize>>,
    /// A text like it that is in the notation.
    #[ts(optional = nullable)]
    mend: Option<String>,
}

impl Fault {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), place: None, mend: None }
    }
}

impl<E: Error + 'static> From<E> for Fault {
    fn from(error: E) -> Self {
        let any: &dyn Any = &error;
        // This place is one in the text with the variables' values written in.
        if let Some(TableError::Notation(fault)) = any.downcast_ref() {
            return Self::new(fault.cause());
        }
        let notation = match (any.downcast_ref(), any.downcast_ref()) {
            (Some(GameError::Notation(fault)), _) | (_, Some(AlgebraError::Notation(fault))) => Some(fault),
            _ => any.downcast_ref::<NotationError>(),
        };
        match notation {
            Some(fault) => Self {
                message: fault.cause().to_owned(),
                place: Some(fault.characters()),
                mend: fault.mend().map(str::to_owned),
            },
            None => Self::new(error.to_string()),
        }
    }
}

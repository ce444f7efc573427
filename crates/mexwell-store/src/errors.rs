//! What lies behind an error, whichever of the core's types carries it.

use mexwell_core::Halt;
use mexwell_core::algebra::AlgebraError;
use mexwell_core::games::{GameError, NotationError, RulesError, Stop};
use mexwell_core::play::{PlayError, TableError};
use mexwell_core::present::LeanError;
use mexwell_core::quotient::ResumeError;
use mexwell_core::sequence::ConjectureError;

/// What a limit has cost, when the answer itself was found.
#[derive(Debug)]
pub struct Unfinished(pub &'static str, pub Stop);

impl std::fmt::Display for Unfinished {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}: stopped by {}", self.0, self.1)
    }
}

impl std::error::Error for Unfinished {}

/// The error inside, which the functions below know.
pub fn of_table(error: TableError) -> anyhow::Error {
    match error {
        TableError::Notation(fault) => fault.into(),
        TableError::Play(error) => error.into(),
        error => error.into(),
    }
}

pub fn halt(error: &anyhow::Error) -> Option<&Halt> {
    match (error.downcast_ref(), error.downcast_ref(), error.downcast_ref()) {
        (Some(PlayError::Halt(halt)), ..)
        | (_, Some(AlgebraError::Halt(halt)), _)
        | (.., Some(ResumeError::Halt(halt))) => Some(halt),
        _ => match (error.downcast_ref(), error.downcast_ref()) {
            (Some(LeanError::Halt(halt)), _) | (_, Some(GameError::Halt(halt))) => Some(halt),
            _ => error.downcast_ref(),
        },
    }
}

pub fn stop(error: &anyhow::Error) -> Option<Stop> {
    match (halt(error), error.downcast_ref()) {
        (Some(Halt::Stopped(stop)), _) | (_, Some(Unfinished(_, stop))) => Some(*stop),
        _ => error.downcast_ref().copied(),
    }
}

/// Why there is no answer, if that is no fault of the input.
pub fn undetermined(error: &anyhow::Error) -> Option<Halt> {
    stop(error)
        .map(Halt::Stopped)
        .or_else(|| halt(error).filter(|halt| matches!(halt, Halt::Undecided(_))).cloned())
}

pub fn notation_fault(error: &anyhow::Error) -> Option<&NotationError> {
    match (error.downcast_ref(), error.downcast_ref(), error.downcast_ref()) {
        (Some(GameError::Notation(fault)), ..)
        | (_, Some(ConjectureError::Notation(fault)), _)
        | (.., Some(AlgebraError::Notation(fault))) => Some(fault),
        // A formula can fail when it is used.
        _ => match rules_fault(error) {
            Some(RulesError::Failed(cause)) => cause.downcast_ref(),
            _ => error.downcast_ref(),
        },
    }
}

pub fn rules_fault(error: &anyhow::Error) -> Option<&RulesError> {
    match (halt(error), error.downcast_ref()) {
        (Some(Halt::Rules(fault)), _) | (_, Some(ConjectureError::Rules(fault))) => Some(fault),
        _ => error.downcast_ref(),
    }
}

//! Confirms a [`Trace`] by computing the *stretches* between its snapshots again.
//!
//! A stretch starts from the snapshots before it, and must end in the next. The first snapshot is computed afresh, so if
//! all stretches pass, all snapshots are true, by induction. No stretch waits for another.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use super::engine::{Engine, Trace, Widened, Window};
use super::values::Values;
use crate::budget::{Budget, Progress, Workers};
use crate::rules::{Game, Halt, RulesError};

/// How many times wider a window becomes at a heap that it cannot settle.
pub(super) const WIDENING: usize = 4;

/// A trace from outside.
#[derive(Clone, Debug)]
pub(super) struct Claim {
    pub trace: Trace,
    /// Until the run has gone on from it, it is the run's best checkpoint.
    pub is_spent: bool,
    pub is_confirmed: bool,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum WrongTrace {
    #[error("the saved values are wrong: the game does not start as they say")]
    Start,
    #[error("the saved values are wrong: those up to heap {0} do not lead to those at heap {1}")]
    Stretch(u64, u64),
}

impl From<WrongTrace> for Halt {
    fn from(fault: WrongTrace) -> Self {
        RulesError::Failed(Arc::new(fault)).into()
    }
}

impl Trace {
    /// The number of stretches between its snapshots.
    pub fn stretches(&self) -> usize {
        self.snapshots.len().saturating_sub(1)
    }

    /// Computes the first heaps of `game` and these stretches again. Shares of the stretches can be confirmed on
    /// different machines: see [`SequenceJob::resuming_confirmed`](super::SequenceJob::resuming_confirmed).
    ///
    /// # Errors
    /// They are wrong, or the budget has ended.
    pub fn confirm(&self, game: &Game, stretches: Range<usize>, budget: &Budget) -> Result<(), Halt> {
        Workers::run(budget.threads(), |workers| {
            let (mut values, mut engine) = (Values::U8(vec![0]), Engine::new(game));
            let (first_heaps, reach) = self.opening();
            while values.len() < first_heaps {
                budget.admit(2 * values.len() * values.width())?;
                engine.advance(&mut values, first_heaps, workers, budget)?;
            }
            let code = game.code().ok_or(WrongTrace::Start)?;
            let window = Window::open(code, &mut values, reach, budget)?.ok_or(WrongTrace::Start)?;
            heaps_of(&window, self)?;
            confirm(&window, self, stretches.start..stretches.end.min(self.stretches()), workers, budget)
        })
    }

    /// The number of values from which its window opened, and the reach.
    pub(super) fn opening(&self) -> (usize, usize) {
        [self.first_heaps, self.reach].map(|count| usize::try_from(count).unwrap_or(usize::MAX)).into()
    }
}

/// The number of heaps that `trace` says are settled, if it starts as `window` did.
pub(super) fn heaps_of(window: &Window, trace: &Trace) -> Result<u64, WrongTrace> {
    let last = trace.snapshots.last().filter(|_| window.may_have_led_to(trace));
    last.map(|last| window.heaps_at(last)).ok_or(WrongTrace::Start)
}

pub(super) fn confirm(
    window: &Window,
    trace: &Trace,
    stretches: Range<usize>,
    workers: Workers,
    budget: &Budget,
) -> Result<(), Halt> {
    let (done, total, has_failed) = (AtomicU64::new(0), stretches.len() as u64, AtomicBool::new(false));
    let budget = &budget.clone().with_memory_limit(budget.memory() / budget.threads() as u64);
    let results = workers.map(stretches, |stretch| {
        if has_failed.load(Ordering::Relaxed) {
            return Ok(());
        }
        budget.report(Progress::Check {
            stage: "the saved values",
            done: done.load(Ordering::Relaxed),
            total,
        });
        let result = confirm_stretch(window, trace, stretch, budget);
        has_failed.fetch_or(result.is_err(), Ordering::Relaxed);
        done.fetch_add(1, Ordering::Relaxed);
        result
    });
    results.into_iter().collect()
}

fn confirm_stretch(first: &Window, trace: &Trace, stretch: usize, budget: &Budget) -> Result<(), Halt> {
    let (start, goal) = (&trace.snapshots[stretch], &trace.snapshots[stretch + 1]);
    let (end, mut next) = (first.heaps_at(goal), first.resumed(trace, stretch, budget)?);
    // A run whose window became whole has left no trace of this kind.
    while let Widened::Window(mut window) = next {
        while window.heaps() < end && window.advance(end, Workers::ALONE) {
            budget.poll()?;
        }
        window.catch_up();
        if window.heaps() < end {
            next = window.widened(WIDENING, budget)?;
        } else if window.snapshot() == *goal {
            return Ok(());
        } else {
            break;
        }
    }
    Err(WrongTrace::Stretch(start.tally.heaps - 1, goal.tally.heaps - 1).into())
}

//! Confirms a [`Trace`] by computing the *stretches* between its snapshots again.
//!
//! A stretch starts from the snapshots before it, and must end in the next. The first snapshot is computed afresh, so if
//! all stretches pass, all snapshots are true, by induction. No stretch waits for another.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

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
    /// The number of heaps that it states, once the run has gone on from it.
    pub heaps: Option<u64>,
    pub is_confirmed: bool,
}

impl Claim {
    /// Its trace, if that is still the better checkpoint for a run that has so many values.
    pub fn ahead_of(&self, count: u64) -> Option<&Trace> {
        self.heaps.is_none_or(|heaps| count <= heaps).then_some(&self.trace)
    }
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
    // A window may have to be widened, and holds its old values meanwhile.
    let fitting = budget.memory() / (6 * window.list.len() * window.list.width()) as u64;
    let lanes = fitting.clamp(1, budget.threads().min(stretches.len()).max(1) as u64);
    let budget = &budget.clone().with_memory_limit(budget.memory() / lanes);
    let next = AtomicUsize::new(stretches.start);
    let results = workers.map(0..lanes, |_| {
        let mut own = std::iter::repeat_with(|| next.fetch_add(1, Relaxed))
            .take_while(|stretch| stretches.contains(stretch));
        let result = own.try_for_each(|stretch| {
            let (done, total) = ((stretch - stretches.start) as u64, stretches.len() as u64);
            budget.report(Progress::Check { stage: "the saved values", done, total });
            confirm_stretch(window, trace, stretch, budget)
        });
        result.inspect_err(|_| next.store(stretches.end, Relaxed))
    });
    results.into_iter().collect()
}

fn confirm_stretch(first: &Window, trace: &Trace, stretch: usize, budget: &Budget) -> Result<(), Halt> {
    let (start, goal) = (&trace.snapshots[stretch], &trace.snapshots[stretch + 1]);
    let (end, mut next) = (first.heaps_at(goal), first.resumed(trace, stretch, budget)?);
    // Dropped values are guessed again by the trace's mask, so a stretch that had to change that has failed.
    // A run whose window became whole has left no trace of this kind.
    while let Widened::Window(mut window) = next {
        while window.heaps() < end && window.advance(end, Workers::ALONE) {
            budget.poll()?;
        }
        window.catch_up();
        if window.heaps() < end {
            next = window.widened(WIDENING, budget)?;
        } else if window.snapshot() == *goal && window.mask().bits as u64 == trace.mask {
            return Ok(());
        } else {
            break;
        }
    }
    Err(WrongTrace::Stretch(start.tally.heaps - 1, goal.tally.heaps - 1).into())
}

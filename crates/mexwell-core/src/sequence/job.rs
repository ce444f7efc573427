//! Runs an engine until a period is proved, the heaps asked for are done, or the budget ends.

use super::dropping::{Dropped, WindowRun};
use super::engine::{Engine, Trace, Window};
use super::proof::{Pattern, Prover};
use super::record::Record;
use super::stage::Stage;
use super::stretches::{Claim, WrongTrace};
use super::values::with_list;
use super::{Sequence, Values};
use crate::budget::Workers;
use crate::budget::{Budget, Progress, Stop};
use crate::rules::{Game, Halt, Heap, RulesError};

const MOST_RESUMED_FOR_WINDOW: usize = 1 << 26;

/// A [`Sequence`] to compute, for those who need more than [`Sequence::compute`].
///
/// ```
/// use mexwell_core::sequence::SequenceJob;
/// use mexwell_core::{Budget, Game, Heap};
///
/// let (game, budget) = (Game::parse_heap_game("0.137")?, Budget::default());
/// let first = SequenceJob::new(&game, Some(Heap(60))).run(&budget, |_stage| {})?;
/// assert!(first.proved().is_none());
///
/// // Values that were kept outside Mexwell are a claim, until they are computed again.
/// let saved = first.computed().clone();
/// let whole = SequenceJob::new(&game, None).resuming(saved).spot_checked(&budget)?.run(&budget, |_| {})?;
/// assert_eq!(whole.stated_up_to(), None);
/// assert_eq!(whole.proved().map(|(pattern, _)| pattern.period), Some(34));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct SequenceJob {
    game: Game,
    last_heap: Option<Heap>,
    computes_all: bool,
    /// That of the first window to try, unless all values must be kept.
    reach: Option<usize>,
    shows_all: bool,
    confirms: bool,
    record: Record,
    claim: Option<Claim>,
}

impl SequenceJob {
    /// The values of `game` up to `last_heap` or, without one, until a period is proved.
    pub fn new(game: &Game, last_heap: Option<Heap>) -> Self {
        let last_heap = last_heap.into_iter().chain(game.last_heap()).min();
        Self {
            game: game.clone(),
            last_heap,
            computes_all: false,
            reach: None,
            shows_all: false,
            confirms: false,
            record: Record::new(),
            claim: None,
        }
    }

    /// As [`SequenceJob::new`] for the game of `earlier`, going on from its values.
    pub fn continuing(earlier: Sequence, last_heap: Option<Heap>) -> Self {
        let record = if earlier.dropped.is_some() { Record::new() } else { earlier.record };
        Self { record, ..Self::new(&earlier.game, last_heap) }
    }

    /// Computes every value up to the last heap, even those that a proved period gives.
    pub fn computing_all(self) -> Self {
        Self { computes_all: self.last_heap.is_some(), ..self }
    }

    /// Lets a game with few rare heaps run in constant memory. Past its first few million heaps, [`Sequence::value`]
    /// may then be `None`.
    pub fn dropping_values(self) -> Self {
        self.with_window(1 << 22)
    }

    /// As [`SequenceJob::dropping_values`], but each value that the result lacks is shown in a [`Stage`].
    pub fn streaming_values(self) -> Self {
        Self { shows_all: self.last_heap.is_some(), ..self.dropping_values() }
    }

    pub(super) fn with_window(self, reach: usize) -> Self {
        let has_pairs = matches!(Engine::new(&self.game), Engine::Pairs(..));
        Self { reach: has_pairs.then_some(reach), ..self }
    }

    /// Goes on from the saved values of an earlier run of the same game. They are a claim: see
    /// [`Sequence::stated_up_to`]. If a proof would rest on them, they are computed again where that is cheap.
    pub fn resuming(self, values: Values) -> Self {
        if values.len() == 0 { self } else { Self { record: Record::stated(values), ..self } }
    }

    /// Goes on from the trace of an earlier run of the same game, once the first heaps have been computed again. It is
    /// a claim: see [`Sequence::stated_up_to`]. If a proof would rest on it, all its stretches are computed again.
    pub fn resuming_trace(self, trace: Trace) -> Self {
        Self { claim: Some(Claim { trace, heaps: None, is_confirmed: false }), record: Record::new(), ..self }
    }

    /// As [`SequenceJob::resuming_trace`], for a caller who has had [`Trace::confirm`] pass every stretch.
    pub fn resuming_confirmed(self, trace: Trace) -> Self {
        Self { claim: Some(Claim { trace, heaps: None, is_confirmed: true }), record: Record::new(), ..self }
    }

    /// Computes all that was resumed from again, before it goes on.
    pub fn confirming(self) -> Self {
        Self { confirms: true, ..self }
    }

    /// Computes the first of the [resumed](SequenceJob::resuming) values again, which confirms a short list
    /// whole, and tests a sample of the others. If the budget ends first, they all stay a claim.
    ///
    /// # Errors
    /// A value is wrong, or the game's own rules fail.
    pub fn spot_checked(mut self, budget: &Budget) -> Result<Self, RulesError> {
        match self.record.spot_check(&self.game, budget) {
            Ok(()) => Ok(self),
            Err(halt) => halt.into_stop().map(|_| self),
        }
    }

    /// Does the work. `observe` is shown the stage many times a second, so that it can print or save it.
    ///
    /// # Errors
    /// The game's own rules fail, a resumed value is found wrong, or the heaps asked for cannot fit in the budget's memory.
    pub fn run(
        mut self,
        budget: &Budget,
        mut observe: impl FnMut(&Stage) + Send,
    ) -> Result<Sequence, RulesError> {
        let room = if self.reach.is_some() { u64::MAX } else { budget.memory() };
        if let Some(last_heap) = self.last_heap.filter(|heap| heap.0 >= room.min(isize::MAX as u64)) {
            return Err(RulesError::TooLarge(format!(
                "{last_heap} heaps take a byte each at least, and the memory limit is {} bytes",
                budget.memory()
            )));
        }
        let (mut prover, mut dropped) = (Prover::default(), None);
        let stopped = match Workers::run(budget.threads(), |workers| {
            self.work(&mut prover, &mut dropped, workers, budget, &mut observe)
        }) {
            Ok(()) => None,
            Err(halt) => Some(halt.into_stop()?),
        };
        // A period may have been proved long before the room was filled.
        with_list!(self.record.values_mut(), list => list.shrink_to_fit());
        let pattern = prover.passed.map(|(pattern, _)| pattern).or_else(|| match &dropped {
            Some(dropped) => dropped.seen,
            None => Pattern::seen(self.game.code(), self.record.values()),
        });
        let mut sequence = Sequence {
            heaps: Heap(0),
            has_last_heap: self.last_heap.is_some(),
            game: self.game,
            proved: self.record.proved(&prover),
            record: self.record,
            dropped,
            claim: self.claim,
            pattern,
            passed: prover.passed.map(|(_, proof)| proof),
            is_known_to_break: pattern.is_some_and(|pattern| prover.unproved == Some((pattern, true))),
            ap_test: prover.ap_test,
            stopped,
        };
        sequence.heaps = self.last_heap.filter(|_| stopped.is_none()).unwrap_or(sequence.last_computed());
        Ok(sequence)
    }

    fn work(
        &mut self,
        prover: &mut Prover,
        dropped: &mut Option<Dropped>,
        workers: Workers,
        budget: &Budget,
        observe: &mut impl FnMut(&Stage),
    ) -> Result<(), Halt> {
        let (record, mut engine) = (&mut self.record, Engine::new(&self.game));
        let end = self.last_heap.map_or(usize::MAX, |heap| heap.index() + 1);
        prover.next_try = if self.computes_all { end } else { 0 };
        if self.confirms {
            record.confirm_all(&self.game, workers, budget)?;
        }
        // The number of values at which to open a window, and its reach.
        let window_of = |reach: usize| (Window::size(reach), reach);
        let mut opening =
            self.claim.as_ref().map(|claim| claim.trace.opening()).or(self.reach.map(window_of));
        loop {
            let turn = opening.map_or(usize::MAX, |(turn, _)| turn);
            if prover.passed.is_none() && record.values().len() >= prover.next_try.min(end).min(turn) {
                prover.try_tests(self.game.code(), record.values(), budget)?;
                if prover.passed.is_some() {
                    prover.next_try = usize::MAX;
                    record.confirm(&self.game, workers, budget)?;
                }
            }
            // Only a proved pattern gives the heaps that were asked for, but no more heaps can bring a proof.
            let is_decided = match self.last_heap {
                Some(_) => !self.computes_all && record.proved(prover).is_some(),
                None => prover.passed.is_some(),
            };
            if record.values().len() >= end || is_decided {
                return Ok(());
            }
            if let Some((_, reach)) = opening.filter(|_| record.values().len() >= turn) {
                // Going on from a trace starts with the values that its window opened on, so those must not be many.
                if record.values().len() > turn.max(MOST_RESUMED_FOR_WINDOW) {
                    opening = None;
                    continue;
                }
                record.confirm(&self.game, workers, budget)?;
                let code = self.game.code().filter(|_| record.stated_up_to().is_none());
                let window =
                    code.map(|code| Window::open(code, record.values_mut(), reach, budget)).transpose()?;
                let claim = self.claim.as_mut().filter(|claim| claim.trace.opening() == (turn, reach));
                match window.flatten() {
                    Some(window) => {
                        let run = WindowRun {
                            window,
                            record,
                            claim,
                            last_heap: self.last_heap,
                            ends_at_proof: !self.computes_all && !self.shows_all,
                            keeps_values: self.reach.is_none(),
                            confirms: self.confirms,
                            workers,
                            budget,
                        };
                        if run.run(prover, dropped, observe)? {
                            return Ok(());
                        }
                        engine = Engine::new(&self.game);
                    }
                    None if claim.is_some() => return Err(WrongTrace::Start.into()),
                    None => {}
                }
                let may_drop = self.reach.is_some() && record.stated_up_to().is_none();
                opening = may_drop.then(|| window_of(reach.max(record.values().len() / 2).saturating_mul(2)));
                continue;
            }
            let values = record.values_mut();
            let room = make_room(values, self.last_heap.map(|_| end.min(turn)), turn, budget)?;
            engine.advance(values, room.min(end).min(turn).min(prover.next_try), workers, budget)?;
            observe(&Stage::of_values(values, self.claim.as_ref()));
            budget.report(Progress::Sequence {
                heap: values.len() as u64 - 1,
                last_heap: self.last_heap.map(|heap| heap.0),
                cost_exponent: engine.cost_exponent(),
            });
            budget.poll()?;
        }
    }
}

/// Returns how many values fit, of which `enough` will do. Room for all is taken at once if their number is known, since
/// a vector that grows holds two copies for a moment.
fn make_room(values: &mut Values, end: Option<usize>, enough: usize, budget: &Budget) -> Result<usize, Stop> {
    let (len, most) = (values.len(), usize::try_from(budget.memory()).unwrap_or(usize::MAX) / values.width());
    let wanted = match end {
        Some(end) => end.min(most),
        None if with_list!(&*values, list => list.capacity()) > len => len,
        None => (2 * len + 1024).min(enough).min(most.saturating_sub(len)),
    };
    with_list!(values, list => {
        list.try_reserve_exact(wanted.saturating_sub(len)).map_err(|_| Stop::Memory)?;
        Some(list.capacity()).filter(|&room| room > len).ok_or(Stop::Memory)
    })
}

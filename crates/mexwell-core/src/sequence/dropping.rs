//! The part of a run that goes through a window, and what it leaves of the values that it drops.

use super::engine::{Mask, Trace, Widened, Window};
use super::proof::{Pattern, Proof, Prover};
use super::record::Record;
use super::stage::Stage;
use super::stretches::{self, Claim, WIDENING};
use super::values::{Tally, Values, with_list};
use crate::budget::{Budget, Progress, Workers};
use crate::rules::{Halt, Heap};

#[derive(Clone, Debug)]
pub(super) struct Dropped {
    pub tally: Tally,
    /// None of the dropped heaps is rare.
    pub mask: Mask,
    pub seen: Option<Pattern>,
    /// The values of its first period, if that is short.
    pub cycle: Values,
    pub trace: Trace,
}

pub(super) struct WindowRun<'a> {
    pub window: Window,
    pub record: &'a mut Record,
    pub claim: Option<&'a mut Claim>,
    pub last_heap: Option<Heap>,
    pub ends_at_proof: bool,
    pub keeps_values: bool,
    pub confirms: bool,
    pub workers: Workers,
    pub budget: &'a Budget,
}

impl WindowRun<'_> {
    /// Returns whether the run has ended. If `dropped` is set, the record is left with the first heaps alone.
    pub fn run(
        mut self,
        prover: &mut Prover,
        dropped: &mut Option<Dropped>,
        observe: &mut impl FnMut(&Stage),
    ) -> Result<bool, Halt> {
        let slid = match self.slide(observe) {
            Ok(Some(whole)) => {
                *self.record.values_mut() = whole;
                return Ok(false);
            }
            slid => slid.map(drop),
        };
        self.window.catch_up();
        let (mut seen, mut cycle) = (None, Values::U8(Vec::new()));
        let result = slid.and_then(|()| {
            let Some((preperiod, period, first)) = self.window.cycle(self.budget)? else { return Ok(()) };
            let pattern = Pattern { period, preperiod: Heap(preperiod), saltus: 0 };
            (seen, cycle) = (Some(pattern), first);
            if self.window.proving_heaps() <= Some(self.window.heaps()) && prover.passed.is_none() {
                prover.passed = Some((pattern, Proof::Window));
                self.confirm()?;
            }
            Ok(())
        });
        let Self { mut window, record, .. } = self;
        if window.dropped > 0 {
            if self.keeps_values {
                // The budget has ended before the dropped values were back, so the run is left at its own first heaps.
                record.rest_on(None);
            } else {
                *dropped = Some(Dropped {
                    tally: window.tally(),
                    mask: window.mask(),
                    seen,
                    cycle,
                    trace: window.trace(),
                });
            }
            let prefix = window.prefix();
            with_list!(&mut window.list, list => list.truncate(prefix));
        }
        *record.values_mut() = window.list;
        result.map(|()| true)
    }

    /// Returns all the values if the window has come to hold them.
    fn slide(&mut self, observe: &mut impl FnMut(&Stage)) -> Result<Option<Values>, Halt> {
        let (last_heap, budget) = (self.last_heap.map(|heap| heap.0), self.budget);
        self.resume()?;
        loop {
            let proof = self.window.proving_heaps().filter(|_| self.ends_at_proof);
            let end = last_heap.map(|heap| heap + 1).into_iter().chain(proof).min().unwrap_or(u64::MAX);
            let factor = if self.keeps_values {
                usize::MAX
            } else if self.window.heaps() >= end {
                return Ok(None);
            } else {
                let is_settled = self.window.advance(end, self.workers);
                observe(&Stage::of_window(&self.window, self.claim.as_deref()));
                budget.report(Progress::Sequence {
                    heap: self.window.heaps() - 1,
                    last_heap,
                    cost_exponent: 0,
                });
                budget.admit(self.window.list.len() * self.window.list.width())?;
                if is_settled {
                    continue;
                }
                WIDENING
            };
            match self.window.widened(factor, budget)? {
                Widened::Window(window) => self.window = *window,
                Widened::Whole(values) => return Ok(Some(values)),
            }
        }
    }

    /// Goes on from the claim, unless the run is to end before it does.
    fn resume(&mut self) -> Result<(), Halt> {
        let Some(claim) = self.claim.as_deref_mut().filter(|claim| claim.heaps.is_none()) else {
            return Ok(());
        };
        let heaps = stretches::heaps_of(&self.window, &claim.trace)?;
        if self.last_heap.is_some_and(|last| last.0 + 1 < heaps) {
            return Ok(());
        }
        if let Widened::Window(window) =
            self.window.resumed(&claim.trace, claim.trace.stretches(), self.budget)?
        {
            (self.window, claim.heaps) = (*window, Some(heaps));
            self.record.rest_on((!claim.is_confirmed).then_some(Heap(heaps - 1)));
        }
        if self.confirms { self.confirm() } else { Ok(()) }
    }

    fn confirm(&mut self) -> Result<(), Halt> {
        if let Some(claim) = self.claim.as_deref().filter(|_| self.record.stated_up_to().is_some()) {
            stretches::confirm(
                &self.window,
                &claim.trace,
                0..claim.trace.stretches(),
                self.workers,
                self.budget,
            )?;
            self.record.rest_on(None);
        }
        Ok(())
    }
}

//! The values of a run, and whether Mexwell computed them all.
//!
//! Values from outside are a claim. They become Mexwell's own only by being computed again, and a
//! [`Proved`] can be had only from a record without a claim. Work is counted, not timed, so that
//! what gets checked is the same on every machine.

use std::ops::Range;
use std::sync::Arc;

use super::engine::{self, Engine};
use super::proof::{Pattern, Proof, Prover};
use super::values::Values;
use crate::budget::{Budget, Workers};
use crate::rules::{Game, Halt, Heap, RulesError};

/// The work for the first heaps of a claim, in the units of [`Engine::heap_cost`].
const PREFIX_WORK: u64 = 1 << 28;
/// The work for a claim on which a proof would rest.
const PROOF_WORK: u64 = 1 << 36;
/// A sample has about this many tokens in all, so huge heaps make a small one.
const SAMPLE_TOKENS: usize = 1 << 27;
const MOST_SAMPLED: usize = 32;

#[derive(Clone, Debug)]
pub(super) struct Record {
    values: Values,
    /// The values up to here are a claim, and the later ones were computed from them.
    stated_up_to: Option<Heap>,
}

/// A pattern that holds for all heaps.
#[derive(Clone, Copy, Debug)]
pub(super) struct Proved(Pattern, Proof);

impl Proved {
    pub fn parts(self) -> (Pattern, Proof) {
        (self.0, self.1)
    }
}

#[derive(Debug, thiserror::Error)]
#[error("the saved values are wrong: heap {heap} is given {stated}, but the heaps before it make it {value}")]
struct WrongValue {
    heap: usize,
    stated: usize,
    value: usize,
}

impl Record {
    /// Heap 0 alone.
    pub fn new() -> Self {
        Self { values: Values::U8(vec![0]), stated_up_to: None }
    }

    pub fn stated(values: Values) -> Self {
        match values.len().checked_sub(1) {
            Some(last) => Self { values, stated_up_to: Some(Heap::at(last)) },
            None => Self::new(),
        }
    }

    pub fn values(&self) -> &Values {
        &self.values
    }

    /// For an engine to append to.
    pub fn values_mut(&mut self) -> &mut Values {
        &mut self.values
    }

    pub fn stated_up_to(&self) -> Option<Heap> {
        self.stated_up_to
    }

    /// Says that the values rest on a claim up to this heap, or on none. It is for those that a window drops.
    pub fn rest_on(&mut self, stated_up_to: Option<Heap>) {
        self.stated_up_to = stated_up_to;
    }

    /// What `prover` has made of these values, if it rests on no claim.
    pub fn proved(&self, prover: &Prover) -> Option<Proved> {
        let (pattern, proof) = prover.passed.filter(|_| self.stated_up_to.is_none())?;
        Some(Proved(pattern, proof))
    }

    /// Computes the first heaps of the claim again, and tests a sample of the rest.
    pub fn spot_check(&mut self, game: &Game, budget: &Budget) -> Result<(), Halt> {
        let confirmed = self.recompute(game, PREFIX_WORK, Workers::ALONE, budget)?;
        let Some(last) = self.stated_up_to else { return Ok(()) };
        let heaps = sample(confirmed..last.index() + 1);
        engine::rework(game, &self.values, &heaps, budget, |heap, value| self.expect(heap, value))
    }

    /// Computes the whole claim again, if that is cheap beside what a proof is worth.
    pub fn confirm(&mut self, game: &Game, workers: Workers, budget: &Budget) -> Result<(), Halt> {
        self.recompute(game, PROOF_WORK, workers, budget).map(drop)
    }

    /// Computes the whole claim again, whatever that costs.
    pub fn confirm_all(&mut self, game: &Game, workers: Workers, budget: &Budget) -> Result<(), Halt> {
        self.recompute(game, u64::MAX, workers, budget).map(drop)
    }

    /// Returns the number of values that it confirmed. If that is all, the claim is gone.
    fn recompute(
        &mut self,
        game: &Game,
        most_work: u64,
        workers: Workers,
        budget: &Budget,
    ) -> Result<usize, Halt> {
        let Some(last) = self.stated_up_to else { return Ok(self.values.len()) };
        let (mut fresh, mut engine, mut prover) = (Self::new().values, Engine::new(game), Prover::default());
        let (end, mut work) = (last.index() + 1, 0);
        self.expect(0, 0)?;
        while fresh.len() < end {
            let start = fresh.len();
            if start >= prover.next_try {
                prover.try_tests(game.code(), &fresh, budget)?;
            }
            if let Some((pattern, _)) = prover.passed {
                self.follow(pattern, start..end, budget)?;
                break;
            } else if work >= most_work {
                return Ok(start);
            }
            let goal = end.min(start + start / 8 + 16);
            while fresh.len() < goal {
                budget.admit((self.values.len() + 2 * goal) * self.values.width())?;
                engine.advance(&mut fresh, goal, workers, budget)?;
            }
            (start..goal).try_for_each(|heap| self.expect(heap, fresh.at(heap)))?;
            work = engine.heap_cost(goal).saturating_mul((goal - start) as u64).saturating_add(work);
        }
        self.stated_up_to = None;
        Ok(end)
    }

    /// Confirms `heaps` by a pattern that the values before them prove.
    fn follow(&self, pattern: Pattern, heaps: Range<usize>, budget: &Budget) -> Result<(), Halt> {
        for heap in heaps {
            if heap % (1 << 20) == 0 {
                budget.poll()?;
            }
            self.expect(heap, self.values.at(heap - pattern.period as usize) + pattern.saltus as usize)?;
        }
        Ok(())
    }

    #[inline]
    fn expect(&self, heap: usize, value: usize) -> Result<(), Halt> {
        match self.values.at(heap) {
            stated if stated == value => Ok(()),
            stated => Err(RulesError::Failed(Arc::new(WrongValue { heap, stated, value })).into()),
        }
    }
}

/// The first and last few of `heaps`, and as many again at random. Ascending.
fn sample(heaps: Range<usize>) -> Vec<usize> {
    let count = (SAMPLE_TOKENS / heaps.end).clamp(4, MOST_SAMPLED);
    let mut random = fastrand::Rng::with_seed(heaps.end as u64);
    let mut sample: Vec<usize> =
        (0..count / 2).map(|_| random.u64(heaps.start as u64..heaps.end as u64) as usize).collect();
    sample.extend(heaps.clone().take(count / 4).chain(heaps.rev().take(count / 4)));
    sample.sort_unstable();
    sample.dedup();
    sample
}

//! Chooses among the dense, the sparse and the hybrid engine for a pair game, and chooses again as the sequence grows.

use fearless_simd::Level;

use super::dense::Dense;
use super::guess::{Basis, Guesser};
use super::hybrid::Hybrid;
use super::mask::{Counts, Mask};
use super::pairs::PairRules;
use super::rare_pairs::RarePairs;
use super::sift::Tape;
use super::sparse::Sparse;
use crate::budget::{Budget, Stop, Workers};
use crate::sequence::values::Value;

const FIRST_REVIEW: usize = 1024;

pub(crate) struct Chooser {
    rules: PairRules,
    level: Level,
    /// Tests force an engine with this.
    pub wanted: Option<Kind>,
    /// The values of the heaps from 1 and before `counted`.
    counts: Counts,
    counted: usize,
    /// The last mask, with its rare heaps before `counted`.
    rare: Option<(Mask, Vec<usize>)>,
    /// For each heap, when the hybrid engine last ran.
    sifted_pairs: usize,
    engine: Option<Choice>,
    next_review: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Dense,
    Sparse,
    Hybrid,
}

enum Choice {
    Dense(Dense),
    Sparse(Box<Sparse>),
    Hybrid(Box<Hybrid>),
}

impl Chooser {
    pub(super) fn new(rules: PairRules, level: Level) -> Self {
        Self {
            rules,
            level,
            wanted: None,
            counts: Counts::new(0),
            counted: 1,
            rare: None,
            sifted_pairs: 0,
            engine: None,
            next_review: 0,
        }
    }

    /// The engine at work, if there is one.
    pub fn kind(&self) -> Option<Kind> {
        self.engine.as_ref().map(|engine| match engine {
            Choice::Dense(_) => Kind::Dense,
            Choice::Sparse(_) => Kind::Sparse,
            Choice::Hybrid(_) => Kind::Hybrid,
        })
    }

    /// Appends some values, up to `end`. Returns the next value instead if the engine has no room for it.
    pub fn advance<T: Value>(
        &mut self,
        values: &mut Vec<T>,
        end: usize,
        workers: Workers,
        budget: &Budget,
    ) -> Result<Option<usize>, Stop> {
        let has_gone_astray =
            matches!(&self.engine, Some(Choice::Sparse(sparse)) if sparse.misses > 64 + values.len() / 256);
        if self.engine.is_none() || values.len() >= self.next_review || has_gone_astray {
            self.review(values, workers, budget)?;
        }
        let end = end.min(self.next_review);
        let has_room = match self.engine.as_mut().expect("there was a review") {
            Choice::Dense(dense) => dense.advance(&self.rules, values, end, workers),
            Choice::Sparse(sparse) => sparse.advance(values, end, workers, |_| {}),
            Choice::Hybrid(hybrid) => hybrid.advance(&self.rules, values, end),
        };
        if has_room {
            return Ok(None);
        }
        self.engine = None;
        Ok(Some(self.rules.next_value(values)))
    }

    fn review<T: Value>(&mut self, values: &[T], workers: Workers, budget: &Budget) -> Result<(), Stop> {
        let heaps = values.len();
        if let Some(Choice::Hybrid(hybrid)) = self.engine.take() {
            self.sifted_pairs = hybrid.pairs_per_heap();
        }
        self.next_review = FIRST_REVIEW.max(heaps + heaps / 2);
        self.counts.add(values, self.counted);
        let (first_new, largest) = (std::mem::replace(&mut self.counted, heaps), self.counts.largest());
        let (mask, rare_count) = Mask::best(&self.rules, &self.counts);
        let known = self.rare.take().filter(|(known, _)| *known == mask);
        if rare_count <= heaps / 2 || self.wanted.is_some() {
            budget.admit(size_of_val(values) + 4 * size_of::<usize>() * rare_count)?;
            let (first, rare) = known.map_or((1, Vec::new()), |(_, rare)| (first_new, rare));
            self.rare = Some((mask, rare.into_iter().chain(mask.rare_heaps(values, first)).collect()));
        }
        let taped_bytes = size_of_val(values) + Tape::bytes_for(self.next_review);
        let room = budget.admit(taped_bytes);
        let rare = self.rare.as_ref().map(|(_, rare)| &rare[..]);
        let sparse = rare.filter(|rare| {
            Sparse::can_take(&self.rules, heaps, &self.counts)
                && budget.admit(size_of_val(values) + Guesser::bytes_for(rare, largest)).is_ok()
        });
        let hybrid = rare.filter(|rare| {
            Hybrid::can_take(&self.rules, heaps, largest)
                && budget.admit(taped_bytes + RarePairs::bytes_for(rare.len())).is_ok()
        });
        // The hybrid engine has no work for a second thread.
        let threads = if workers.is_shared() { 2 } else { 1 };
        let costs = [
            Some((Kind::Dense, Dense::cost(self.level, heaps, largest))),
            sparse.map(|rare| (Kind::Sparse, Sparse::cost(rare, heaps, largest))),
            hybrid.map(|rare| {
                (Kind::Hybrid, threads * Hybrid::cost(self.level, rare.len(), largest, self.sifted_pairs))
            }),
        ];
        let best = costs.into_iter().flatten().min_by_key(|&(kind, cost)| (Some(kind) != self.wanted, cost));
        let (level, rare) = (self.level, (mask, rare.unwrap_or_default()));
        self.engine = Some(match best.expect("the dense engine takes any game").0 {
            Kind::Dense => room.map(|()| Choice::Dense(Dense::new(level, values, self.next_review)))?,
            Kind::Sparse => {
                let basis = Basis::new(&self.rules, level, mask, rare.1, values);
                Choice::Sparse(Box::new(Sparse::new(basis, values, largest, usize::MAX)))
            }
            Kind::Hybrid => {
                Choice::Hybrid(Box::new(Hybrid::new(level, rare, values, largest, self.next_review)))
            }
        });
        Ok(())
    }
}

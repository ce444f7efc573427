//! The engine for pair games with few rare heaps: guess a batch, confirm it, and roll back on a miss.
//!
//! It is exact for any mask. While one batch is confirmed, the next is guessed on top of it.

use super::guess::{self, Basis, Guesser};
use super::mask::Counts;
use super::pairs::PairRules;
use super::witness::{LARGEST_BATCH, Witnesses};
use crate::budget::Workers;
use crate::sequence::values::{Value, extend};

/// Batches start small, after a miss too, and double up to the most.
const FIRST_BATCH: usize = guess::BLOCK;
const LEAST_SHARED_BATCH: usize = 4096;
const LONGEST_CODE: usize = 1 << 14;

pub(super) struct Sparse {
    basis: Basis,
    guesser: Guesser,
    witnesses: Witnesses,
    reach: usize,
    /// After this many strays, the frequent values may be others, and trials are chosen again.
    most_strays: usize,
    batch: usize,
    largest_batch: usize,
    /// Guesses for the next heaps.
    pending: Vec<u16>,
    /// It is the largest number once the engine cannot go on.
    pub misses: usize,
}

impl Sparse {
    /// Whether the engine has room for this game, with these values so far.
    pub fn can_take(rules: &PairRules, heaps: usize, counts: &Counts) -> bool {
        heaps >= Witnesses::least_heaps(rules)
            && rules.last_place <= LONGEST_CODE
            && Guesser::can_take(counts.0[0].len() - 1)
    }

    /// Rough cycles for each heap, given the rare heaps.
    pub fn cost(rare: &[usize], heaps: usize, largest: usize) -> usize {
        let steady = Self::steady_cost(rare.len(), largest);
        let miss =
            2 * FIRST_BATCH * steady + 4 * largest * largest + 4 * heaps.min(256 * largest) + heaps / 16;
        let recent_misses = rare.iter().filter(|&&heap| heap > heaps - heaps / 4).count();
        let planning = 40 * largest * largest;
        steady + miss.saturating_mul(recent_misses).saturating_add(planning) / (heaps / 4)
    }

    fn steady_cost(rare: usize, largest: usize) -> usize {
        40 + largest / 2 + (rare + largest) * largest / 800
    }

    /// Goes on from `values`, of which `largest` is the largest. Witnesses are sought only among the splits whose
    /// smaller part is within `reach`.
    pub fn new<T: Value>(basis: Basis, values: &[T], largest: usize, reach: usize) -> Self {
        Self {
            witnesses: Witnesses::new(&basis.rules, values, reach),
            reach,
            most_strays: 1 << 16,
            batch: FIRST_BATCH,
            // A batch must be short enough for the budget to be polled several times a second.
            largest_batch: ((1 << 28) / Self::steady_cost(basis.rare.len(), largest))
                .clamp(FIRST_BATCH, LARGEST_BATCH),
            guesser: Guesser::new(basis.clone(), values),
            basis,
            pending: Vec::new(),
            misses: 0,
        }
    }

    /// Appends a batch of values, up to `end`, and does the `chore` meanwhile on those that it had before.
    /// Returns false at a value that it has no room for.
    pub fn advance<T: Value>(
        &mut self,
        values: &mut Vec<T>,
        end: usize,
        workers: Workers,
        chore: impl FnOnce(&[T]) + Send,
    ) -> bool {
        if self.witnesses.strays > self.most_strays {
            self.witnesses = Witnesses::new(&self.basis.rules, values, self.reach);
            self.most_strays = self.most_strays.saturating_mul(2);
        }
        let (start, wanted) = (values.len(), self.batch.min(end - values.len()));
        self.guesser.guess(&mut self.pending, wanted, workers);
        let guesses = &self.pending[..wanted.min(self.pending.len())];
        let fits = |guess: u16| usize::from(guess) <= T::MAX.index();
        let count = match fits(guesses.iter().copied().fold(0, u16::max)) {
            true => guesses.len(),
            false => guesses.iter().take_while(|&&guess| fits(guess)).count(),
        };
        if count == 0 {
            return false;
        }
        extend(values, &guesses[..count]);
        self.pending.drain(..count);
        self.batch = self.largest_batch.min(2 * self.batch);
        let workers = workers.only_if(self.batch >= LEAST_SHARED_BATCH);
        let ahead = if workers.is_shared() { self.batch.min(end - values.len()) } else { 0 };
        let ((), miss) = workers.join(
            || self.guesser.guess(&mut self.pending, ahead, workers),
            || {
                chore(&values[..start]);
                self.witnesses.confirm(&self.basis, values, start, workers)
            },
        );
        if let Some((heap, value)) = miss {
            values.truncate(heap);
            values.push(T::from_index(value));
            self.pending.clear();
            self.batch = FIRST_BATCH;
            self.misses = if self.guesser.add_rare(values) { self.misses + 1 } else { usize::MAX };
        }
        true
    }
}

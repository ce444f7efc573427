//! A game's table, and the turns of a search on it. Between two turns the table grows, and threads join in.

use super::knowledge::Finding;
use super::numbers::NumberTable;
use super::options::Options;
use super::shared::{Break, Shared};
use super::splitting::Splitting;
use super::table::{Entry, Table, hash};
use super::walker::Walker;
use crate::budget::{Ledger, Stop, Workers};
use crate::rules::Halt;

/// A search is left to one thread for so many parts.
const STEPS_ALONE: u64 = 1 << 13;
/// A table grows fourfold up to this size, and then doubles.
const SMALL_BYTES: usize = 16 << 20;

/// What is known of the parts of one game. It lasts from one question to the next.
pub struct Search<const WORDS: usize> {
    table: Table<WORDS>,
    numbers: NumberTable,
    /// The keys that the table has been given, and the parts that have been searched.
    keys: u64,
    steps: u64,
}

impl<const WORDS: usize> Default for Search<WORDS> {
    fn default() -> Self {
        Self { table: Table::default(), numbers: NumberTable::new(0), keys: 0, steps: 0 }
    }
}

/// The value of a sum. If one value was asked about, `None` when it is another.
type Answer<E> = Result<Option<u64>, E>;

impl<const WORDS: usize> Search<WORDS> {
    /// Answers for the sum that `split` adds, on the threads of the ledger's budget.
    pub fn solve<G: Splitting<WORDS> + Clone + Send>(
        &mut self,
        game: &mut G,
        split: impl Fn(&mut G, &mut Options<'_, G::Part, WORDS>) + Sync,
        asked: Option<u64>,
        ledger: &mut Ledger,
    ) -> Answer<Halt> {
        let first_step = self.steps;
        loop {
            let threads = ledger.budget.threads();
            let is_young = threads > 1 && self.steps < first_step + STEPS_ALONE;
            let shared = self.prepare(game.is_uneven(), ledger)?;
            let answer = if threads == 1 || is_young {
                let most_steps = if is_young { STEPS_ALONE } else { u64::MAX };
                Walker::new(game, &shared, None, most_steps).answer(&split, asked)
            } else {
                let walk = |(thread, mut game): (usize, G)| {
                    Walker::new(&mut game, &shared, Some(thread), u64::MAX).answer(&split, asked)
                };
                let games = vec![game.clone(); threads];
                let answers =
                    Workers::run(threads, |workers| workers.map(games.into_iter().enumerate(), walk));
                let rank =
                    |answer: &Answer<Break>| answer.as_ref().err().map(|end| matches!(end, Break::Pause));
                answers.into_iter().min_by_key(rank).expect("there are threads")
            };
            let counts = shared.counts();
            if let Some(answer) = self.conclude(counts, answer)? {
                return Ok(answer);
            }
        }
    }

    /// As [`Search::solve`] on one thread, for a game that holds the ledger itself.
    pub fn solve_within<G: Splitting<WORDS>>(
        &mut self,
        game: &mut G,
        split: impl Fn(&mut G, &mut Options<'_, G::Part, WORDS>),
        asked: Option<u64>,
        ledger: fn(&mut G) -> &mut Ledger,
    ) -> Answer<Halt> {
        loop {
            let shared = self.prepare(game.is_uneven(), ledger(game))?;
            let answer = Walker::new(game, &shared, None, u64::MAX).answer(&split, asked);
            let counts = shared.counts();
            if let Some(answer) = self.conclude(counts, answer)? {
                return Ok(answer);
            }
        }
    }

    /// `None` if it has paused. The table keeps what was found, so the next turn is soon as deep again.
    fn conclude(&mut self, counts: (u64, u64), answer: Answer<Break>) -> Result<Option<Option<u64>>, Halt> {
        (self.steps, self.keys) = counts;
        match answer {
            Ok(answer) => Ok(Some(answer)),
            Err(Break::Halt(halt)) => Err(halt),
            Err(_) => Ok(None),
        }
    }

    /// Makes the table larger if it is crowded. One that cannot grow forgets, unless nothing else would end the search.
    fn prepare(&mut self, is_uneven: bool, ledger: &mut Ledger) -> Result<Shared<'_, WORDS>, Stop> {
        let mut most_keys = self.table.crowd();
        if self.keys >= most_keys {
            let buckets = self.table.bytes() / Table::<WORDS>::BUCKET_BYTES;
            let bucket_bytes =
                Table::<WORDS>::BUCKET_BYTES + if is_uneven { NumberTable::BYTES_PER_BUCKET } else { 0 };
            // The rest of the room is for the stacks, the game, and the other parts of the sum.
            let most = usize::try_from(ledger.room() / 8 * 7 / bucket_bytes as u64).unwrap_or(usize::MAX);
            let larger = most
                .min(buckets.saturating_mul(if self.table.bytes() < SMALL_BYTES { 4 } else { 2 }))
                .min(isize::MAX as usize / bucket_bytes);
            if larger >= buckets + buckets / 2 {
                self.resize(larger, is_uneven, ledger)?;
                most_keys = self.table.crowd();
            } else if ledger.bounds_work() {
                return Err(Stop::Memory);
            } else {
                most_keys = u64::MAX;
            }
        }
        Ok(Shared::new(&self.table, &self.numbers, ledger, (self.steps, self.keys), most_keys))
    }

    fn resize(&mut self, buckets: usize, is_uneven: bool, ledger: &mut Ledger) -> Result<(), Stop> {
        let (table, before) = (Table::new(buckets, &ledger.budget)?, self.bytes());
        let mut keys = 0;
        for entry in self.table.entries() {
            keys += u64::from(table.add(entry, hash(&entry.part)));
            if keys % (1 << 16) == 0 {
                ledger.budget.poll()?;
            }
        }
        (self.table, self.keys) = (table, keys);
        self.numbers = NumberTable::new(if is_uneven { buckets } else { 0 });
        ledger.record(self.bytes().saturating_sub(before));
        Ok(())
    }

    pub fn bytes(&self) -> usize {
        self.table.bytes() + self.numbers.bytes()
    }

    /// The number of parts that have been searched.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// What took the most work to find: at most `most` entries, and none that is quickly found again.
    pub fn findings(&self, most: usize) -> Vec<Finding<[u64; WORDS]>> {
        let mut counts = [0; 32];
        self.table.entries().for_each(|entry| counts[entry.cost as usize] += 1);
        let least = (Entry::<WORDS>::LEAST_SAVED_COST as usize..counts.len())
            .find(|&cost| counts[cost..].iter().sum::<usize>() <= most);
        self.table.entries().filter(|entry| least.is_some_and(|least| entry.cost as usize >= least)).collect()
    }

    /// Takes findings for true.
    pub fn learn(
        &mut self,
        findings: impl IntoIterator<Item = Finding<[u64; WORDS]>>,
        is_uneven: bool,
        ledger: &mut Ledger,
    ) -> Result<(), Stop> {
        for finding in findings {
            if self.keys == self.table.crowd() {
                self.prepare(is_uneven, ledger)?;
            }
            self.keys += u64::from(self.table.add(finding, hash(&finding.part)));
        }
        Ok(())
    }
}

//! What the threads of one turn of a search have in common.

use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::knowledge::Knowledge;
use super::numbers::NumberTable;
use super::table::Table;
use crate::budget::{Budget, Ledger, Progress};
use crate::rules::Halt;

/// Why a thread leaves a part unfinished.
pub(super) enum Break {
    Halt(Halt),
    /// The turn is over: the table must grow, or another thread has ended.
    Pause,
    /// Another thread has found this of the part at this depth.
    Overtaken(usize, Knowledge),
}

impl From<Halt> for Break {
    fn from(halt: Halt) -> Self {
        Self::Halt(halt)
    }
}

pub(super) struct Shared<'a, const WORDS: usize> {
    pub table: &'a Table<WORDS>,
    pub numbers: &'a NumberTable,
    /// Its memory is what the table leaves.
    budget: Budget,
    steps: AtomicU64,
    keys: AtomicU64,
    most_keys: u64,
    is_over: AtomicBool,
    /// The hashes of the parts under way when each thread last said so, with its number.
    paths: Mutex<Vec<(usize, u64)>>,
}

impl<'a, const WORDS: usize> Shared<'a, WORDS> {
    pub fn new(
        table: &'a Table<WORDS>,
        numbers: &'a NumberTable,
        ledger: &Ledger,
        (steps, keys): (u64, u64),
        most_keys: u64,
    ) -> Self {
        let (budget, (is_over, paths)) = (ledger.spare(u64::MAX), Default::default());
        Self { table, numbers, budget, steps: steps.into(), keys: keys.into(), most_keys, is_over, paths }
    }

    /// Adds parts that were searched, and keys that were new.
    pub fn count(&self, steps: u64, keys: u64) {
        const STEPS_PER_REPORT: u64 = 1 << 12;
        self.keys.fetch_add(keys, Relaxed);
        let before = self.steps.fetch_add(steps, Relaxed);
        if before / STEPS_PER_REPORT < (before + steps) / STEPS_PER_REPORT {
            self.budget.report(Progress::Search { positions: before + steps });
        }
    }

    pub fn counts(&self) -> (u64, u64) {
        (self.steps.load(Relaxed), self.keys.load(Relaxed))
    }

    /// For a thread that holds `bytes`.
    pub fn poll(&self, bytes: usize) -> Result<(), Break> {
        self.budget.admit(bytes).map_err(Halt::from)?;
        if self.is_over.load(Relaxed) || self.keys.load(Relaxed) >= self.most_keys {
            Err(Break::Pause)
        } else {
            Ok(())
        }
    }

    pub fn end_turn(&self) {
        self.is_over.store(true, Relaxed);
    }

    /// Tells the others what `thread` is at, and sets `busy` to what they are at.
    pub fn exchange_paths(&self, thread: usize, path: impl Iterator<Item = u64>, busy: &mut Vec<u64>) {
        let mut paths = self.paths.lock().expect("no thread panics with it");
        paths.retain(|&(other, _)| other != thread);
        busy.clear();
        busy.extend(paths.iter().map(|&(_, hash)| hash));
        paths.extend(path.map(|hash| (thread, hash)));
    }
}

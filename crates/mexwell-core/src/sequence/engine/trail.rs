//! Snapshots that a [window](super::window) leaves behind.
//!
//! Past the rare heaps, each guess follows from the few values before it. So a snapshot of those can give all later
//! values again, and the guesses repeat for ever once a snapshot comes again. A rolling hash watches for that.

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use crate::sequence::values::{Tally, Value};

const MULTIPLIER: u64 = 0x9E37_79B9_7F4A_7C15;
const FILTER_BITS: u32 = 18;
/// When there are as many snapshots as these allow, the one that is nearest to its neighbours is dropped.
const MOST_SNAPSHOTS: usize = 64;
const MOST_VALUES: usize = 1 << 21;

/// The latest values at some point of a run, and what all the values up to there come to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snapshot {
    /// Of the heaps from 0 to the last one here.
    pub tally: Tally,
    /// As many as decide the later guesses.
    pub values: Vec<u16>,
}

impl Snapshot {
    pub(super) fn new<T: Value>(tally: Tally, values: &[T]) -> Self {
        Self { tally, values: values.iter().map(|value| value.index() as u16).collect() }
    }

    /// The heap after its values.
    pub(super) fn end(&self) -> u64 {
        self.tally.heaps
    }
}

/// The snapshot that ends at heap `from` has come again `period` heaps later.
#[derive(Clone, Copy)]
pub(super) struct Repeat {
    pub from: u64,
    pub period: u64,
}

#[derive(Clone)]
pub(super) struct Trail {
    /// Ascending, each with the hash of its values.
    pub snapshots: Vec<(Snapshot, u64)>,
    /// Of the heaps that it has followed.
    pub tally: Tally,
    /// The first that it has seen.
    pub repeat: Option<Repeat>,
    /// The values in a snapshot.
    length: usize,
    /// Of the latest `length` values.
    hash: u64,
    /// Has the top bits of each snapshot's hash.
    filter: FixedBitSet,
}

impl Trail {
    /// Goes on from the last of `snapshots`.
    pub fn new(snapshots: &[Snapshot]) -> Self {
        let hash =
            |snapshot: &Snapshot| snapshot.values.iter().fold(0, |hash, &value| roll(hash, value.into()));
        let last = snapshots.last().expect("a trail has a start");
        let mut trail = Self {
            snapshots: snapshots.iter().map(|snapshot| (snapshot.clone(), hash(snapshot))).collect(),
            tally: last.tally,
            repeat: None,
            length: last.values.len(),
            hash: hash(last),
            filter: FixedBitSet::with_capacity(1 << FILTER_BITS),
        };
        trail.thin_out();
        trail
    }

    /// A snapshot of where it stands, at the end of `values`.
    pub fn snapshot<T: Value>(&self, values: &[T]) -> Snapshot {
        Snapshot::new(self.tally, &values[values.len() - self.length..])
    }

    fn thin_out(&mut self) {
        while self.snapshots.len() > (MOST_VALUES / self.length).clamp(4, MOST_SNAPSHOTS) {
            let gaps = self.snapshots.windows(3).map(|three| three[2].0.end() - three[0].0.end());
            self.snapshots.remove(1 + gaps.position_min().expect("there are three"));
        }
        self.filter.clear();
        self.filter.extend(self.snapshots.iter().map(|&(_, hash)| filter_bit(hash)));
    }

    /// Takes the values from `start` on, which come next.
    pub fn follow<T: Value>(&mut self, values: &[T], start: usize) {
        if self.repeat.is_none() {
            self.repeat = self.watch(values, start);
        }
        self.tally.add(&values[start..]);
        let last = self.snapshots.last().expect("a trail has a start").0.end();
        if self.repeat.is_none() && self.tally.heaps - last > last / 32 {
            self.snapshots.push((self.snapshot(values), self.hash));
            self.thin_out();
        }
    }

    fn watch<T: Value>(&mut self, values: &[T], start: usize) -> Option<Repeat> {
        let (mut hash, leaving) = (self.hash, MULTIPLIER.wrapping_pow(self.length as u32));
        for (end, (new, old)) in (start + 1..).zip(values[start..].iter().zip(&values[start - self.length..]))
        {
            hash = roll(hash, (new.index() as u64).wrapping_sub((old.index() as u64).wrapping_mul(leaving)));
            if self.filter.contains(filter_bit(hash)) {
                let latest = values[end - self.length..end].iter().map(|value| value.index() as u16);
                let is_same = |(snapshot, known): &&(Snapshot, u64)| {
                    *known == hash && latest.clone().eq(snapshot.values.iter().copied())
                };
                if let Some((snapshot, _)) = self.snapshots.iter().rfind(is_same) {
                    let from = snapshot.end();
                    return Some(Repeat { from, period: self.tally.heaps + (end - start) as u64 - from });
                }
            }
        }
        self.hash = hash;
        None
    }
}

#[inline(always)]
fn roll(hash: u64, change: u64) -> u64 {
    hash.wrapping_mul(MULTIPLIER).wrapping_add(change)
}

#[inline(always)]
fn filter_bit(hash: u64) -> usize {
    (hash >> (64 - FILTER_BITS)) as usize
}

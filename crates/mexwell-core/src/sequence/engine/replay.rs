//! Gives dropped values again. They were confirmed once, so guessing them from a snapshot is enough.

use std::ops::Range;

use super::guess::{Basis, Guesser};
use super::trail::{Repeat, Snapshot, Trail};
use crate::budget::{Budget, Stop, Workers};
use crate::sequence::values::{Values, extend, with_list};

const AT_ONCE: usize = 1 << 15;

pub(super) struct Source<'a> {
    pub basis: &'a Basis,
    pub trail: &'a Trail,
    /// It starts with the values of the first `prefix` heaps.
    pub list: &'a Values,
    pub prefix: usize,
    pub budget: &'a Budget,
}

struct Replay<'a> {
    budget: &'a Budget,
    guesser: Guesser,
    /// The values from heap `first` on, and the next heap to give.
    values: Vec<u16>,
    first: u64,
    next: u64,
}

impl Source<'_> {
    fn replay(&self, from: u64) -> Replay<'_> {
        let depth = self.basis.depth();
        let (first, values) = match self.snapshots().rfind(|snapshot| snapshot.end() - depth as u64 <= from) {
            Some(snapshot) => (snapshot.end() - depth as u64, snapshot.values.clone()),
            None => {
                let first = from.min((self.prefix - depth) as u64);
                (first, (first as usize..self.prefix).map(|heap| self.list.at(heap) as u16).collect())
            }
        };
        // The padding gives each value a place of its heap's parity.
        let padded = [&[0; 3][..2 + (first % 2) as usize], &values].concat();
        Replay {
            budget: self.budget,
            guesser: Guesser::new(self.basis.clone(), &padded),
            values,
            first,
            next: from,
        }
    }

    fn snapshots(&self) -> impl DoubleEndedIterator<Item = &Snapshot> {
        self.trail.snapshots.iter().map(|(snapshot, _)| snapshot)
    }

    /// Appends the values of `heaps` to `list`.
    pub fn append(&self, heaps: Range<u64>, list: &mut Values) -> Result<(), Stop> {
        let mut replay = self.replay(heaps.start);
        for count in portions(heaps) {
            let values = replay.take(count)?;
            list.widen_for(values.iter().copied().fold(0, u16::max).into());
            with_list!(&mut *list, list => extend(list, values));
        }
        Ok(())
    }

    /// The first time that the snapshot of `repeat` came again. Only a trail that has been resumed can have missed it.
    pub fn first_repeat(&self, repeat: Repeat) -> Result<Repeat, Stop> {
        let Some(snapshot) = self.snapshots().find(|snapshot| snapshot.end() == repeat.from) else {
            return Ok(repeat);
        };
        let (mut trail, mut latest) = (Trail::new(std::slice::from_ref(snapshot)), snapshot.values.clone());
        let mut replay = self.replay(repeat.from);
        for count in portions(0..repeat.period / 2) {
            latest.extend(replay.take(count)?);
            trail.follow(&latest, snapshot.values.len());
            if let Some(first) = trail.repeat {
                return Ok(first);
            }
            latest.drain(..count);
        }
        Ok(repeat)
    }

    /// The least heap from which the values have the period of `repeat`.
    pub fn preperiod(&self, Repeat { from, period }: Repeat) -> Result<u64, Stop> {
        let starts = self.snapshots().map(|snapshot| snapshot.end() - self.basis.depth() as u64);
        let mut end = from - self.basis.depth() as u64;
        for start in starts.rev().chain([0]).filter(move |&start| start < end) {
            let (mut earlier, mut later, mut last_break) =
                (self.replay(start), self.replay(start + period), None);
            for count in portions(start..end) {
                let heap = earlier.next;
                let mut pairs = earlier.take(count)?.iter().zip(later.take(count)?);
                last_break = pairs.rposition(|(a, b)| a != b).map(|place| heap + place as u64).or(last_break);
            }
            if let Some(heap) = last_break {
                return Ok(heap + 1);
            }
            end = start;
        }
        Ok(0)
    }
}

/// The sizes of portions that make up `heaps`.
fn portions(heaps: Range<u64>) -> impl Iterator<Item = usize> {
    heaps.clone().step_by(AT_ONCE).map(move |start| (heaps.end - start).min(AT_ONCE as u64) as usize)
}

impl Replay<'_> {
    fn take(&mut self, count: usize) -> Result<&[u16], Stop> {
        loop {
            let spent = (self.next - self.first).min(self.values.len() as u64);
            if spent >= self.values.len() as u64 / 2 {
                self.values.drain(..spent as usize);
                self.first += spent;
            }
            let (start, known) = (self.next - self.first, self.values.len());
            if start + count as u64 <= known as u64 {
                self.next += count as u64;
                return Ok(&self.values[start as usize..][..count]);
            }
            self.budget.poll()?;
            self.guesser.guess(&mut self.values, known + AT_ONCE, Workers::ALONE);
            // Only a false snapshot leads to a value that is too large, and nothing that rests on it is proved.
            if self.values.len() == known {
                return Err(Stop::Memory);
            }
        }
    }
}

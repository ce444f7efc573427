//! The sparse engine in constant memory: it keeps the first heaps and the latest, and drops those between.
//!
//! While all rare heaps are early, a guess needs only the values just before it, and a split whose smaller part
//! is within `reach` needs only the two ends. So the list is the first heaps followed at once by the latest, and
//! the engine runs on it as on any other. An even number is dropped, since parity matters to it. A heap that lacks
//! a witness within reach is *unsettled*: nothing is assumed of it, and the window is widened.

use fearless_simd::Level;

use super::guess::{Basis, Guesser};
use super::mask::{Counts, Mask};
use super::pairs::PairRules;
use super::replay::Source;
use super::sparse::Sparse;
use super::trail::{Repeat, Snapshot, Trail};
use super::witness::STRIDE;
use crate::budget::{Budget, Stop, Workers};
use crate::rules::Code;
use crate::sequence::values::{Tally, Values, with_list};

/// All that a run in constant memory needs to go on. From outside, it is a claim.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trace {
    /// The number of heaps that were computed before any was dropped, and the reach of the window then.
    pub first_heaps: u64,
    /// See `first_heaps`.
    pub reach: u64,
    /// The bits that tell rare values from common ones. Only those that the first heaps do not use are a claim.
    pub mask: u64,
    /// Ascending. Each was taken when the heaps after it were settled too, for about the reach.
    pub snapshots: Vec<Snapshot>,
}

/// How a window started: its `heaps` and `reach` are as in [`Trace`].
#[derive(Clone, Copy)]
struct Opening {
    heaps: u64,
    reach: usize,
    /// The values of the first heaps are below this power of two.
    bound: usize,
}

pub(crate) struct Window {
    basis: Basis,
    first: Opening,
    reach: usize,
    pub list: Values,
    pub dropped: u64,
    sparse: Sparse,
    /// It stays [`Window::lag`] heaps behind, so that its snapshots can fill a window again.
    trail: Trail,
    /// The number of heaps that were settled by an earlier run, with a reach that is not known.
    resumed_at: Option<u64>,
}

/// What a [`Window`] has become.
pub(crate) enum Widened {
    Window(Box<Window>),
    /// So wide that it would drop nothing.
    Whole(Values),
}

impl Window {
    /// The most values that a window holds, which is also the number that it starts from.
    pub fn size(reach: usize) -> usize {
        reach.saturating_mul(5) / 2
    }

    /// Takes `values`, if their rare heaps are all far within reach.
    pub fn open(
        code: &Code,
        values: &mut Values,
        reach: usize,
        budget: &Budget,
    ) -> Result<Option<Self>, Stop> {
        let Some(rules) = PairRules::of(code).filter(|_| values.len() >= Self::size(reach)) else {
            return Ok(None);
        };
        let mut counts = Counts::new(0);
        with_list!(&*values, list => counts.add(list, 1));
        let has_margin = 2 * rules.last_place + 4 * STRIDE < reach / 2;
        if !(has_margin && Sparse::can_take(&rules, values.len(), &counts)) {
            return Ok(None);
        }
        let mask = Mask::best(&rules, &counts).0;
        let rare: Vec<usize> =
            with_list!(&*values, list => mask.rare_heaps(list, 1).take(reach / 2 + 1).collect());
        if rare.last().is_some_and(|&last| last >= reach / 2) {
            return Ok(None);
        }
        budget.admit(values.len() * values.width() + Guesser::bytes_for(&rare, counts.largest()))?;
        let basis = with_list!(&*values, list => Basis::new(&rules, Level::new(), mask, &rare, list));
        let (followed, mut tally) = (values.len() + basis.depth() - recent(&basis, reach), Tally::default());
        let (trail, sparse) = with_list!(&*values, list => {
            tally.add(&list[..followed]);
            let first = Snapshot::new(tally, &list[followed - basis.depth()..followed]);
            (Trail::new(&[first]), Sparse::new(basis.clone(), list, counts.largest(), reach))
        });
        let first = Opening { heaps: values.len() as u64, reach, bound: counts.0[0].len() };
        let list = std::mem::replace(values, Values::U8(vec![0]));
        Ok(Some(Self { basis, first, reach, list, dropped: 0, sparse, trail, resumed_at: None }))
    }

    pub fn mask(&self) -> Mask {
        self.basis.mask
    }

    /// The number of heaps that are settled.
    pub fn heaps(&self) -> u64 {
        self.list.len() as u64 + self.dropped
    }

    /// The values at the start of the list that are those of the first heaps.
    pub fn prefix(&self) -> usize {
        self.reach + STRIDE
    }

    fn lag(&self) -> usize {
        recent(&self.basis, self.first.reach) - self.basis.depth()
    }

    /// The place in the list of the first heap that the trail has not followed.
    fn followed(&self) -> usize {
        (self.trail.tally.heaps - self.dropped) as usize
    }

    /// Settles some more heaps, of those before `end`. Returns false at one that it cannot settle.
    pub fn advance(&mut self, end: u64, workers: Workers) -> bool {
        let size = Self::size(self.reach);
        if self.list.len() >= size {
            self.catch_up();
            let prefix = self.prefix();
            let excess = (self.list.len() - prefix - recent(&self.basis, self.reach)) & !1;
            with_list!(&mut self.list, list => drop(list.drain(prefix..prefix + excess)));
            self.dropped += excess as u64;
        }
        let (end, followed, lag) =
            ((end - self.dropped).min(size as u64) as usize, self.followed(), self.lag());
        let has_room = with_list!(&mut self.list, list => {
            list.reserve_exact(end - list.len());
            self.sparse.advance(list, end, workers, |list| self.trail.follow(&list[..list.len() - lag], followed))
        });
        if self.sparse.misses > 0 {
            let missing = self.list.at(self.list.len() - 1);
            with_list!(&mut self.list, list => drop(list.pop()));
            // The first value to use a new bit is common or rare as one likes.
            if missing.is_power_of_two() && missing as u64 > self.tally().largest.0 {
                self.basis.mask.bits ^= missing;
                self.sparse = with_list!(&self.list, list => Sparse::new(self.basis.clone(), list, missing, self.reach));
                return true;
            }
        } else if !has_room && self.list.width() == 1 {
            self.list.widen_for(1 << 8);
            return true;
        }
        has_room && self.sparse.misses == 0
    }

    /// Has the trail follow all that it may.
    pub fn catch_up(&mut self) {
        let (followed, end) = (self.followed(), self.list.len() - self.lag());
        with_list!(&self.list, list => self.trail.follow(&list[..end], followed));
    }

    /// Of all the settled heaps.
    pub fn tally(&self) -> Tally {
        let mut tally = self.trail.tally;
        with_list!(&self.list, list => tally.add(&list[self.followed()..]));
        tally
    }

    /// Where the trail stands.
    pub fn snapshot(&self) -> Snapshot {
        with_list!(&self.list, list => self.trail.snapshot(&list[..self.followed()]))
    }

    pub fn trace(&self) -> Trace {
        let mut snapshots: Vec<_> =
            self.trail.snapshots.iter().map(|(snapshot, _)| snapshot.clone()).collect();
        snapshots.push(self.snapshot());
        snapshots.dedup();
        Trace {
            first_heaps: self.first.heaps,
            reach: self.first.reach as u64,
            mask: self.mask().bits as u64,
            snapshots,
        }
    }

    /// The number of heaps that were settled when `snapshot` was taken.
    pub fn heaps_at(&self, snapshot: &Snapshot) -> u64 {
        snapshot.end() + self.lag() as u64
    }

    /// Whether `trace` starts as this run did, and has the form of a trace.
    pub fn may_have_led_to(&self, trace: &Trace) -> bool {
        let is_snapshot = |snapshot: &Snapshot| {
            snapshot.values.len() == self.basis.depth()
                && snapshot.values.iter().all(|&value| Guesser::can_take(value.into()))
                && snapshot.end() < u64::MAX / 4
        };
        trace.snapshots.first() == Some(&self.trail.snapshots[0].0)
            && trace.mask <= u16::MAX.into()
            && trace.snapshots.iter().all(is_snapshot)
            && trace.snapshots.is_sorted_by(|a, b| a.end() < b.end())
    }

    /// This run as it was at snapshot number `last` of `trace`, if that is true up to there.
    pub fn resumed(&self, trace: &Trace, last: usize, budget: &Budget) -> Result<Widened, Stop> {
        let (trail, heaps) = (Trail::new(&trace.snapshots[..=last]), self.heaps_at(&trace.snapshots[last]));
        let (used, mut basis) = (self.first.bound - 1, self.basis.clone());
        basis.mask.bits = basis.mask.bits & used | trace.mask as usize & !used;
        self.rebuilt((basis, trail), heaps, self.first.reach, Some(heaps), budget)
    }

    /// This window with `factor` times the reach. The values that it gains are guessed again from the snapshots.
    pub fn widened(&mut self, factor: usize, budget: &Budget) -> Result<Widened, Stop> {
        self.catch_up();
        self.rebuilt(
            (self.basis.clone(), self.trail.clone()),
            self.heaps(),
            self.reach.saturating_mul(factor),
            self.resumed_at,
            budget,
        )
    }

    fn rebuilt(
        &self,
        (basis, trail): (Basis, Trail),
        heaps: u64,
        reach: usize,
        resumed_at: Option<u64>,
        budget: &Budget,
    ) -> Result<Widened, Stop> {
        let largest = self.tally().largest.max(trail.tally.largest).0 as usize;
        let (size, largest) = (Self::size(reach), largest.min(u16::MAX.into()));
        let (room, width) = (heaps.min(size as u64) as usize, if largest < 1 << 8 { 1 } else { 2 });
        budget.admit(room.saturating_add(self.list.len()).saturating_mul(width))?;
        let (source, mut list) = (self.source(&basis, &trail, budget), Values::U8(Vec::new()));
        list.widen_for(largest);
        with_list!(&mut list, list => list.try_reserve_exact(room)).map_err(|_| Stop::Memory)?;
        if heaps < size as u64 {
            source.append(0..heaps, &mut list)?;
            return Ok(Widened::Whole(list));
        }
        // The latest heaps start exactly at a snapshot, so the first ones make the number dropped even.
        let first_recent = heaps - recent(&self.basis, reach) as u64;
        let dropped = (first_recent - (reach + STRIDE) as u64) & !1;
        source.append(0..first_recent - dropped, &mut list)?;
        source.append(first_recent..heaps, &mut list)?;
        let sparse = with_list!(&list, list => Sparse::new(basis.clone(), list, largest, reach));
        Ok(Widened::Window(Box::new(Self {
            basis,
            reach,
            list,
            dropped,
            sparse,
            trail,
            resumed_at,
            ..*self
        })))
    }

    fn source<'a>(&'a self, basis: &'a Basis, trail: &'a Trail, budget: &'a Budget) -> Source<'a> {
        Source { basis, trail, list: &self.list, prefix: self.prefix(), budget }
    }

    /// The number of heaps that proves the period, once the guesses are seen to have one. By then each heap of an even
    /// number of periods has been confirmed, within this window's reach, from values that repeat.
    pub fn proving_heaps(&self) -> Option<u64> {
        let Repeat { from, period } = self.trail.repeat?;
        let start = (from + recent(&self.basis, self.reach) as u64).max(self.resumed_at.unwrap_or(0));
        Some(start + period * (1 + period % 2))
    }

    /// If the guesses repeat, their least preperiod and period, and the values of the first period if it is short.
    pub fn cycle(&self, budget: &Budget) -> Result<Option<(u64, u64, Values)>, Stop> {
        const LONGEST_KEPT: u64 = 1 << 16;
        let Some(mut repeat) = self.trail.repeat else { return Ok(None) };
        let (source, mut first) = (self.source(&self.basis, &self.trail, budget), Values::U8(Vec::new()));
        if self.resumed_at.is_some() {
            repeat = source.first_repeat(repeat)?;
        }
        let preperiod = source.preperiod(repeat)?;
        if repeat.period <= LONGEST_KEPT {
            source.append(preperiod..preperiod + repeat.period, &mut first)?;
        }
        Ok(Some((preperiod, repeat.period, first)))
    }
}

/// No witness lies further back than this.
fn recent(basis: &Basis, reach: usize) -> usize {
    reach + 2 * STRIDE + basis.rules.last_place
}

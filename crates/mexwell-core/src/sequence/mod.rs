//! Grundy sequences: the normal-play values of the heaps of a game, and what is proved about them.

mod conjecture;
mod cut;
mod dropping;
mod engine;
mod job;
pub(crate) mod periodicity;
mod proof;
mod record;
mod seek;
mod stage;
mod stretches;
mod values;
#[cfg(test)]
mod window_tests;

use serde::Serialize;

pub use self::conjecture::{Conjecture, ConjectureError, ConjectureVerdict, Counterexample};
use self::dropping::Dropped;
use self::engine::Mask;
pub use self::engine::{Snapshot, Trace};
pub use self::job::SequenceJob;
pub use self::proof::{ApTest, Pattern, Proof};
use self::record::{Proved, Record};
pub use self::stage::{Saved, Stage};
use self::stretches::Claim;
pub use self::values::{Nimber, Tally, Values};
use self::values::{Value, with_list};
use crate::budget::{Budget, Stop};
use crate::rules::{Game, Heap, RulesError};

/// The Grundy values of heaps 0 to [`Sequence::heaps`]. It serialises as the JSON of `mexwell sequence`,
/// and prints as its report.
///
/// ```
/// use mexwell_core::sequence::Nimber;
/// use mexwell_core::{Budget, Game, Heap, Sequence};
///
/// let kayles = Sequence::compute(&Game::parse_heap_game("kayles")?, None, &Budget::default())?;
/// let (pattern, _test) = kayles.proved().expect("Kayles is periodic");
/// assert_eq!(pattern.to_string(), "period 12 from heap 71");
/// assert_eq!(kayles.value(Heap(1_000_000_000)), Some(Nimber(1)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sequence {
    pub(crate) game: Game,
    pub(crate) heaps: Heap,
    /// Whether the run was given one.
    pub(crate) has_last_heap: bool,
    /// Fewer than the heaps if a proved pattern gives the rest, and more if a resumed run had more.
    record: Record,
    dropped: Option<Dropped>,
    claim: Option<Claim>,
    pub(crate) pattern: Option<Pattern>,
    proved: Option<Proved>,
    /// The test that the values pass, even if they are only stated.
    pub(crate) passed: Option<Proof>,
    pub(crate) is_known_to_break: bool,
    pub(crate) ap_test: Option<ApTest>,
    pub(crate) stopped: Option<Stop>,
}

/// The heaps outside the class that holds most of a sequence.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct RareHeaps {
    /// A value is rare when it has an even number of these bits.
    pub mask: u64,
    /// If set, that number is odd instead for the heaps of this parity.
    pub flipped_parity: Option<u64>,
    /// The rare heaps among those computed, from heap 1.
    pub heaps: Vec<Heap>,
}

impl Sequence {
    /// The values up to `last_heap` or, without one, until a period is proved.
    ///
    /// Many games have no known period, so give a time limit unless you give `last_heap`. When the budget
    /// ends, the result has the values so far, and [`Sequence::stopped_by`] says so.
    ///
    /// # Errors
    /// The game's own rules fail, or the heaps asked for cannot fit in the budget's memory.
    pub fn compute(game: &Game, last_heap: Option<Heap>, budget: &Budget) -> Result<Self, RulesError> {
        SequenceJob::new(game, last_heap).run(budget, |_| {})
    }

    /// The game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The last heap that [`Sequence::values`] lists.
    pub fn heaps(&self) -> Heap {
        self.heaps
    }

    /// The values of heaps 0 to [`Sequence::heaps`].
    pub fn values(&self) -> impl Iterator<Item = Nimber> {
        (0..=self.heaps.0).map_while(|heap| self.value(Heap(heap)))
    }

    /// The values that were computed or resumed from, for [`SequenceJob::resuming`] to go on from.
    #[inline]
    pub fn computed(&self) -> &Values {
        self.record.values()
    }

    /// What a later run needs to go on from here.
    pub fn saved(&self) -> Saved<'_> {
        let given = self.claim.as_ref().and_then(|claim| claim.ahead_of(self.last_computed().0 + 1));
        let trace = given.or(self.dropped.as_ref().map(|dropped| &dropped.trace));
        trace.cloned().map_or(Saved::Values(self.computed()), Saved::Trace)
    }

    /// The last heap whose value was [resumed from](SequenceJob::resuming), unless all those values were
    /// computed again. The later values rest on them, and nothing is then [proved](Sequence::proved).
    pub fn stated_up_to(&self) -> Option<Heap> {
        self.record.stated_up_to()
    }

    /// The value of a heap; `None` if it was not computed and no pattern is proved, or if it was
    /// [dropped](SequenceJob::dropping_values).
    #[inline]
    pub fn value(&self, heap: Heap) -> Option<Nimber> {
        if heap.index() < self.computed().len() {
            return Some(Nimber(self.computed().at(heap.index()) as u64));
        }
        let (pattern, _) = self.proved()?;
        match &self.dropped {
            Some(Dropped { cycle, .. })
                if pattern.preperiod.0 + pattern.period > self.computed().len() as u64 =>
            {
                let place = heap.0.checked_sub(pattern.preperiod.0)? % pattern.period;
                (place < cycle.len() as u64).then(|| Nimber(cycle.at(place as usize) as u64))
            }
            _ => self.by_pattern(pattern, heap).try_into().ok().map(Nimber),
        }
    }

    /// The last heap whose value was computed or resumed from.
    pub(crate) fn last_computed(&self) -> Heap {
        self.dropped
            .as_ref()
            .map_or(Heap::at(self.computed().len() - 1), |dropped| Heap(dropped.tally.heaps - 1))
    }

    /// The CRC-32 of the values up to [`Sequence::heaps`], each as four bytes, least significant first. It is `None`
    /// unless they were all computed.
    pub fn checksum(&self) -> Option<u32> {
        if self.last_computed() < self.heaps {
            return None;
        }
        let mut tally = self.dropped.as_ref().map(|dropped| dropped.tally).unwrap_or_default();
        if self.dropped.is_none() {
            with_list!(self.computed(), list => tally.add(&list[..=self.heaps.index()]));
        }
        Some(tally.crc32)
    }

    /// What `pattern` gives for any heap, those before its preperiod too.
    pub(crate) fn by_pattern(&self, pattern: Pattern, heap: Heap) -> i128 {
        let (past, period) =
            (i128::from(heap.0) - i128::from(pattern.preperiod.0), i128::from(pattern.period));
        let first = self.computed().at(pattern.preperiod.index() + past.rem_euclid(period) as usize);
        first as i128 + past.div_euclid(period) * i128::from(pattern.saltus)
    }

    /// The pattern that holds for all heaps, and the test that proves it.
    pub fn proved(&self) -> Option<(Pattern, Proof)> {
        self.proved.map(Proved::parts)
    }

    /// The proved pattern of the same values after `shift` more empty heaps.
    pub(crate) fn proved_after(&self, shift: u64) -> Option<Pattern> {
        let (pattern, _) = self.proved()?;
        if pattern.preperiod.0 > 0 {
            return Some(Pattern { preperiod: Heap(pattern.preperiod.0 + shift), ..pattern });
        }
        let value = |heap: u64| {
            heap.checked_sub(shift).and_then(|heap| self.value(Heap(heap))).map_or(0, |value| value.0)
        };
        let breaks = |&heap: &u64| value(heap + pattern.period) != value(heap) + pattern.saltus;
        let last_break = (0..shift).rfind(breaks);
        Some(Pattern { preperiod: Heap(last_break.map_or(0, |heap| heap + 1)), ..pattern })
    }

    /// The pattern that fits the last third of the values at least, proved or not.
    pub fn seen(&self) -> Option<Pattern> {
        self.pattern
    }

    /// The limit that ended the run early.
    pub fn stopped_by(&self) -> Option<Stop> {
        self.stopped
    }

    /// The largest value that is listed, and the first heap that has it.
    pub fn largest(&self) -> (Nimber, Heap) {
        if let Some(Dropped { tally, .. }) = &self.dropped {
            return (tally.largest, Heap(tally.first_heap_of_largest));
        }
        let listed = self.computed().len().min(self.heaps.index().saturating_add(1));
        let computed = with_list!(self.computed(), list => {
            let largest = list[..listed].iter().max().expect("heap 0 is listed");
            (Nimber(largest.index() as u64), Heap::at(list.iter().position(|value| value == largest).unwrap_or(0)))
        });
        // Of the heaps that a pattern gives, only its last period can set a record.
        let period = self.proved().map_or(0, |(pattern, _)| pattern.period);
        let last_period = ((self.heaps.0 + 1).saturating_sub(period)..=self.heaps.0).map(Heap);
        last_period
            .filter_map(|heap| Some((self.value(heap)?, heap)))
            .fold(computed, |best, next| if next.0 > best.0 { next } else { best })
    }

    /// For an octal game or Grundy's game, the rare heaps, if they are under a quarter of those computed.
    pub fn rare_heaps(&self) -> Option<RareHeaps> {
        with_list!(self.computed(), list => {
            let list = &list[..list.len().min(self.heaps.index().saturating_add(1))];
            let known = self.dropped.as_ref().map(|dropped| dropped.mask);
            let mask = known.or_else(|| Mask::for_code(self.game.code()?, list))?;
            Some(RareHeaps {
                mask: mask.bits as u64,
                flipped_parity: mask.common_parity.iter().position(|is_odd| !is_odd).map(|parity| parity as u64),
                heaps: mask.rare_heaps(list, 1).map(Heap::at).collect(),
            })
        })
    }

    /// For a CUT game, the AP-test that passes, or else the one that comes nearest.
    pub fn ap_test(&self) -> Option<ApTest> {
        self.ap_test
    }

    /// For a CUT game of a solved family, its values from heap 1, written as for a [`Conjecture`].
    pub fn closed_form(&self) -> Option<String> {
        cut::closed_form(&self.game.code()?.cuts()?)
    }
}

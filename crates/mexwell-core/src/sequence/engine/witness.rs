//! Confirms guessed values: each rare value below a heap's guess must be the value of an option.
//!
//! [Trials](super::trials) go first. A heap that still lacks a value is a *stray*, and is searched in full. The split
//! that is found is tried on later strays, and joins the trials if it serves many.

use std::cmp::Reverse;

use fearless_simd::{dispatch, prelude::*};
use itertools::Itertools;

use super::guess::Basis;
use super::mask::Counts;
use super::pairs::PairRules;
use super::trials::{self, Lanes, Stage, Tracks, Trial};
use crate::budget::Workers;
use crate::sequence::values::Value;

pub(super) const LARGEST_BATCH: usize = 1 << 15;
/// A search compares so many splits at once, and so may pass its reach by as much.
pub(super) const STRIDE: usize = 128;
/// Fixed parts are taken from the first heaps, so that tracks are short.
const PARTS_PER_VALUE: usize = 256;
const MOST_PARTS: usize = 1 << 17;
/// The heaps that show which values are frequent now.
const RECENT_HEAPS: usize = 8192;
/// The number of its trials that a heap should be expected to pass: in a plan, and in one stage. Trials are not
/// independent, so a plan that leaves many strays is doubled.
const FIRST_PASSES: f32 = 14.0;
const MOST_PASSES: f32 = 56.0;
const PASSES_PER_STAGE: f32 = 1.0;
/// Trials for one value fail together, so a plan is spread over so many.
const PARTNER_VALUES: f32 = 12.0;
const MOST_TRIALS: usize = 8192;
const MANY_STRAYS: usize = 16;
const MOST_FOUND: usize = 256;
/// A split that has served so many strays of late joins the trials.
const MANY_USES: u32 = 16;

pub(super) struct Witnesses {
    /// The first heaps, by value.
    parts: Vec<Vec<u32>>,
    /// The values that are frequent, the most frequent first, with their share of the even and of the odd heaps.
    frequent: Vec<(usize, [f32; 2])>,
    tracks: Tracks,
    /// For each value.
    plans: Vec<Plan>,
    reach: usize,
    pub strays: usize,
}

/// How to witness one value.
struct Plan {
    stages: Vec<Stage>,
    passes: f32,
    /// What searches have found, and how many strays each has served of late.
    found: Vec<(Trial, u32)>,
    strays: usize,
}

/// The heaps from `start` on. The values before them are right.
#[derive(Clone, Copy)]
struct Batch<'a, T> {
    basis: &'a Basis,
    values: &'a [T],
    start: usize,
    /// Their values again, with a block of zeros after them.
    guesses: &'a [T],
    reach: usize,
}

impl Witnesses {
    /// The fewest heaps that must be known.
    pub fn least_heaps(rules: &PairRules) -> usize {
        8 * STRIDE + 2 * rules.last_place
    }

    /// For the heaps after `values`, by splits whose smaller part is within `reach`.
    pub fn new<T: Value>(rules: &PairRules, values: &[T], reach: usize) -> Self {
        let (mut recent, count) = (Counts::new(0), RECENT_HEAPS.min(values.len() / 2));
        recent.add(values, values.len() - count);
        let shares = |value: usize| [0, 1].map(|heap| 2.0 * recent.0[heap][value] as f32 / count as f32);
        let total = |value: usize| recent.0[0][value] + recent.0[1][value];
        let by_frequency = (0..=recent.largest()).sorted_by_key(|&value| Reverse(total(value))).collect_vec();
        let frequent = by_frequency.iter().take_while(|&&value| 16 * total(value) >= total(by_frequency[0]));

        let wanted = MOST_PARTS.min(PARTS_PER_VALUE * by_frequency.len().max(16));
        let end = wanted.min(reach).min((values.len() - rules.last_place) / 2);
        let mut parts = vec![Vec::new(); values[..end].iter().max().map_or(0, |value| value.index()) + 1];
        (1..end).for_each(|part| parts[values[part].index()].push(part as u32));
        Self {
            parts,
            frequent: frequent.map(|&value| (value, shares(value))).collect(),
            tracks: Tracks::new(end + rules.last_place, LARGEST_BATCH),
            plans: Vec::new(),
            reach,
            strays: 0,
        }
    }

    /// Checks the guesses from heap `start` on. Returns the first heap whose guess is wrong, with its true value.
    pub fn confirm<T: Value>(
        &mut self,
        basis: &Basis,
        values: &[T],
        start: usize,
        workers: Workers,
    ) -> Option<(usize, usize)> {
        let largest = values[start..].iter().copied().fold(T::default(), T::max).index();
        while self.plans.len() < largest {
            let stages = self.choose_trials(basis, self.plans.len(), FIRST_PASSES);
            self.plans.push(Plan { stages, passes: FIRST_PASSES, found: Vec::new(), strays: 0 });
        }
        self.tracks.lay(basis.level, values, start, workers);
        let guesses = &[&values[start..], &[T::default(); trials::LANES]].concat();
        let (batch, tracks) = (Batch { basis, values, start, guesses, reach: self.reach }, &self.tracks);
        let plans = self.plans[..largest].iter_mut().enumerate();
        let misses = workers.map(
            plans.filter(|&(wanted, _)| is_rare(basis, wanted) != [false; 2]),
            |(wanted, plan)| {
                let heap = dispatch!(basis.level, simd => plan.first_without(simd, tracks, batch, wanted))?;
                Some((heap, wanted))
            },
        );
        (0..largest).for_each(|wanted| self.improve_plan(basis, wanted));
        misses.into_iter().flatten().min()
    }

    fn improve_plan(&mut self, basis: &Basis, wanted: usize) {
        let (strays, passes) = (std::mem::take(&mut self.plans[wanted].strays), self.plans[wanted].passes);
        self.strays += strays;
        let (plan, lead) = (&mut self.plans[wanted], self.tracks.lead);
        let stages = plan.stages.len();
        for (trial, _) in plan.found.extract_if(.., |(trial, uses)| *uses >= MANY_USES && trial.back <= lead)
        {
            plan.stages.insert(0, Stage::default());
            self.tracks.enrol(&mut plan.stages[0], trial);
        }
        plan.found.iter_mut().for_each(|(_, uses)| *uses /= 2);
        if strays >= MANY_STRAYS && plan.stages.len() == stages && passes < MOST_PASSES {
            self.plans[wanted].stages = self.choose_trials(basis, wanted, 2.0 * passes);
            self.plans[wanted].passes *= 2.0;
        }
    }

    /// The likeliest trials for `wanted`, in the order in which to make them.
    fn choose_trials(&mut self, basis: &Basis, wanted: usize, goal: f32) -> Vec<Stage> {
        let is_needed = is_rare(basis, wanted).map(f32::from);
        let parities = is_needed[0] + is_needed[1];
        let trials = self.frequent.iter().take_while(|_| parities > 0.0).flat_map(|&(value, shares)| {
            let parts = self.parts.get(value ^ wanted).into_iter().flatten();
            let most = (goal / PARTNER_VALUES / shares[0].max(shares[1])) as usize + 1;
            parts.cartesian_product(basis.rules.splits.iter().take(4)).take(most).map(
                move |(&part, split)| {
                    let back = split.taken + part as usize;
                    let chance =
                        (is_needed[0] * shares[back % 2] + is_needed[1] * shares[1 - back % 2]) / parities;
                    (Trial { back, value }, chance)
                },
            )
        });
        let (mut stages, mut filling, mut passes) = (Vec::new(), <[(Stage, f32); 8]>::default(), 0.0);
        for (trial, chance) in trials.filter(|&(_, chance)| chance > 0.0).take(MOST_TRIALS) {
            let stage = &mut filling[trial.back % 8];
            self.tracks.enrol(&mut stage.0, trial);
            (stage.1, passes) = (stage.1 + chance, passes + chance);
            if stage.1 >= PASSES_PER_STAGE && stage.0.len() >= 12 {
                stages.push(std::mem::take(stage).0);
            }
            if passes >= goal && stages.len() >= 4 {
                break;
            }
        }
        stages.extend(filling.into_iter().map(|(stage, _)| stage).filter(|stage| stage.len() > 0));
        stages
    }
}

/// Whether `value` is rare for even, and for odd heaps.
fn is_rare(basis: &Basis, value: usize) -> [bool; 2] {
    [0, 1].map(|heap| !basis.mask.is_common(heap, value))
}

impl Plan {
    /// The first heap of the batch that needs an option of value `wanted`, and has none.
    #[inline(always)]
    fn first_without<S: Simd, T: Value>(
        &mut self,
        simd: S,
        tracks: &Tracks,
        batch: Batch<T>,
        wanted: usize,
    ) -> Option<usize> {
        const EVEN_LANES: u64 = u64::MAX / 3;
        let (is_rare, bar) = (is_rare(batch.basis, wanted), T::from_index(wanted));
        let lanes_of =
            |parity: usize| u64::from(is_rare[(batch.start + parity) % 2]) * (EVEN_LANES << parity);
        let needed = lanes_of(0) | lanes_of(1);
        for first in (0..batch.values.len() - batch.start).step_by(trials::BLOCK) {
            let mut open = Lanes::default();
            for (open, guesses) in open.iter_mut().zip(batch.guesses[first..][..trials::LANES].as_chunks().0)
            {
                *open = needed & trials::bits(simd, guesses, |guess| guess > bar);
            }
            open[trials::BLOCK / 64] &= (1 << (trials::BLOCK % 64)) - 1;
            let Some(strays) = tracks.failing(simd, &self.stages, first, open) else { continue };
            for (word, mut lanes) in strays.into_iter().enumerate() {
                while lanes != 0 {
                    let heap = batch.start + first + 64 * word + lanes.trailing_zeros() as usize;
                    if !self.has_option(batch, heap, wanted) {
                        return Some(heap);
                    }
                    lanes &= lanes - 1;
                }
            }
        }
        None
    }

    #[inline(always)]
    fn has_option<T: Value>(&mut self, batch: Batch<T>, heap: usize, wanted: usize) -> bool {
        let (rules, values) = (&batch.basis.rules, batch.values);
        self.strays += 1;
        let mut found = self.found.iter_mut();
        if let Some((_, uses)) = found.find(|(trial, _)| values[heap - trial.back].index() == trial.value) {
            *uses = uses.saturating_add(1);
            return true;
        }
        if let Some(&taken) = rules.single.iter().find(|&&taken| values[heap - taken].index() == wanted) {
            self.learn(Trial { back: taken, value: wanted });
            return true;
        }
        let Some((taken, part)) = search(rules, values, heap, T::from_index(wanted), batch.reach) else {
            return rules.other_options(values, heap).contains(&wanted);
        };
        // It must stay the smaller part for every heap that may be checked from now on.
        if 2 * part + taken < batch.start {
            self.learn(Trial { back: taken + part, value: values[part].index() ^ wanted });
        }
        true
    }

    fn learn(&mut self, trial: Trial) {
        if self.found.len() >= MOST_FOUND {
            self.found.sort_by_key(|&(_, uses)| Reverse(uses));
            self.found.truncate(MOST_FOUND / 2);
        }
        self.found.push((trial, 0));
    }
}

/// Whether one of a stride of splits of `total`, with parts from `first` on, has the value `wanted`.
#[inline(always)]
fn has_split<T: Value>(values: &[T], total: usize, first: usize, wanted: T) -> bool {
    let parts: &[T; STRIDE] = values[first..].first_chunk().expect("the total is large");
    let others: &[T; STRIDE] = values[..=total - first].last_chunk().expect("the total is large");
    let mut is_found = false;
    for lane in 0..STRIDE {
        is_found |= parts[lane] ^ others[STRIDE - 1 - lane] == wanted;
    }
    is_found
}

/// A split of `heap` into unequal parts with the value `wanted`: the tokens taken, and the smaller part.
#[inline(always)]
fn search<T: Value>(
    rules: &PairRules,
    values: &[T],
    heap: usize,
    wanted: T,
    reach: usize,
) -> Option<(usize, usize)> {
    for first in (1..heap.div_ceil(2).min(reach)).step_by(STRIDE) {
        for split in &rules.splits {
            let total = heap - split.taken;
            let mut unequal = first..total.div_ceil(2).min(first + STRIDE);
            if has_split(values, total, first, wanted)
                && let Some(part) = unequal.find(|&part| values[part] ^ values[total - part] == wanted)
            {
                return Some((split.taken, part));
            }
        }
    }
    None
}

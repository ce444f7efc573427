//! The values of a vector subtraction game, for all heaps up to a corner.
//!
//! Moves f, f + s, f + 2s, … that go on to the edge make a *ray*. The options that a ray gives a position are those that
//! it gives the position one step s before, and one more. So each line along a ray keeps their values as bits, and a
//! position costs a few words for each ray, however long that is. Other moves are tried one by one.

use std::sync::Arc;

use fixedbitset::FixedBitSet;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::budget::{Budget, Ledger, Stop};
use crate::rules::Halt;
use crate::rules::games::takes::{Vector, VectorRules};

/// Fewer moves are quicker to try than to keep as a ray.
const SHORTEST_RAY: u64 = 32;
const WORK_PER_POLL: usize = 1 << 18;

/// The Grundy values or, in misère play, the misère Grundy values.
pub struct Lattice {
    corner: Vector,
    /// The heaps from the shortest, which changes fastest in `values`, so that few lines are open at a time.
    order: Vec<usize>,
    strides: Vec<usize>,
    values: Vec<u32>,
}

struct Ray {
    first: Vector,
    second: Vector,
    /// How far back in the values its first move leads, and its step.
    offset: usize,
    period: usize,
    /// For each open line, its values as bits, and how many of its first words are full.
    lines: Vec<u64>,
    full_words: Vec<usize>,
    /// In the row at hand, the first places that have its first move, and its second.
    from: [u64; 2],
    line: usize,
}

impl Lattice {
    pub fn new(rules: &VectorRules, corner: &[u64], is_misere: bool, budget: &Budget) -> Result<Self, Halt> {
        let order = (0..corner.len()).sorted_by_key(|&heap| corner[heap]).collect_vec();
        let (mut strides, mut cells) = (vec![0; corner.len()], 1usize);
        for &heap in &order {
            strides[heap] = cells;
            cells = cells.saturating_mul(usize::try_from(corner[heap] + 1).unwrap_or(usize::MAX));
        }
        budget.admit(cells.saturating_mul(5))?;
        let mut lattice = Self { corner: corner.into(), order, strides, values: Vec::new() };
        lattice.values.try_reserve_exact(cells).map_err(|_| Stop::Memory)?;
        let budget = budget.without(5 * cells);
        let (mut moves, mut is_move) = (Vec::new(), FixedBitSet::with_capacity(cells));
        for taken in rules.moves.iter().flat_map(|takes| takes.within(corner, &budget)) {
            let taken = taken?;
            if !is_move.put(lattice.index(&taken)) {
                moves.push(taken);
            }
            if moves.len() == moves.capacity() {
                budget.admit(3 * size_of_val(&moves[..]))?;
            }
        }
        // No value passes the number of tokens, or of moves, by more than one.
        let words = (corner.iter().sum::<u64>() as usize).min(moves.len()) / 64 + 2;
        let mut rays = lattice.take_rays(&mut moves, &is_move, &budget)?;
        let lines = rays.iter().fold(0, |lines, ray| ray.period.saturating_add(lines));
        budget.admit(lines.saturating_mul(8 * (words + 1)).saturating_add(size_of_val(&moves[..])))?;
        for ray in &mut rays {
            (ray.lines, ray.full_words) = (vec![0; ray.period * words], vec![0; ray.period]);
        }
        moves.sort_by_key(|taken| taken[lattice.order[0]]);
        lattice.fill(&mut rays, &moves, words, u32::from(is_misere), &budget)?;
        Ok(lattice)
    }

    #[inline]
    fn index(&self, heaps: &[u64]) -> usize {
        heaps.iter().zip(&self.strides).map(|(&heap, stride)| heap as usize * stride).sum()
    }

    /// `None` past the corner.
    #[inline]
    pub fn value(&self, heaps: &[u64]) -> Option<u64> {
        heaps
            .iter()
            .zip(&self.corner)
            .all(|(heap, last)| heap <= last)
            .then(|| self.values[self.index(heaps)].into())
    }

    /// Leaves in `moves` those that lie on none of the rays. A step is sought among the next moves, and the unit ones.
    fn take_rays(
        &self,
        moves: &mut Vec<Vector>,
        is_move: &FixedBitSet,
        budget: &Budget,
    ) -> Result<Vec<Ray>, Stop> {
        let (mut rays, mut is_on_ray) = (Vec::new(), FixedBitSet::with_capacity(is_move.len()));
        let heaps = self.corner.len();
        let unit = |bits: u64| (0..heaps).map(|heap| bits >> heap & 1).collect::<Vector>();
        let units = (1..1 << heaps.min(4)).map(unit).collect_vec();
        for (at, first) in moves.iter().enumerate() {
            let offset = self.index(first);
            if is_on_ray[offset] {
                continue;
            }
            budget.poll()?;
            let to_next = |next: &Vector| {
                next.iter().zip(first).map(|(next, first)| next.checked_sub(*first)).collect()
            };
            let steps = moves[at + 1..].iter().take(8).filter_map(to_next).chain(units.iter().cloned());
            let ray = steps.into_iter().find_map(|step: Vector| {
                let room =
                    (0..heaps).filter_map(|heap| (self.corner[heap] - first[heap]).checked_div(step[heap]));
                let (count, period) = (room.min().filter(|&count| count >= SHORTEST_RAY)?, self.index(&step));
                let members = (0..=count as usize).map(move |steps| offset + steps * period);
                members.clone().rev().all(|member| is_move[member]).then_some((step, period, members))
            });
            if let Some((step, period, members)) = ray {
                is_on_ray.extend(members);
                let (first, second) =
                    (first.clone(), first.iter().zip(step).map(|(first, step)| first + step).collect());
                let (lines, full_words, from, line) = Default::default();
                rays.push(Ray { first, second, offset, period, lines, full_words, from, line });
            }
        }
        moves.retain(|taken| !is_on_ray[self.index(taken)]);
        Ok(rays)
    }

    /// `moves` ascend in the shortest heap. A position without any gets the value `ending`.
    fn fill(
        &mut self,
        rays: &mut [Ray],
        moves: &[Vector],
        words: usize,
        ending: u32,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let (inner, outer) = (self.order[0], self.order[1..].to_vec());
        let (mut heaps, mut met, mut work) = (vec![0; self.corner.len()], vec![0u64; words], 0);
        let mut in_row = Vec::new();
        loop {
            let from =
                |taken: &Vector| outer.iter().all(|&heap| taken[heap] <= heaps[heap]).then_some(taken[inner]);
            in_row.clear();
            in_row.extend(moves.iter().filter_map(|taken| Some((from(taken)?, self.index(taken)))));
            rays.iter_mut().for_each(|ray| {
                ray.from = [&ray.first, &ray.second].map(|taken| from(taken).unwrap_or(u64::MAX))
            });
            for place in 0..=self.corner[inner] {
                let (index, mut first_word) = (self.values.len(), None);
                let singles = &in_row[..in_row.partition_point(|&(from, _)| from <= place)];
                for &(_, offset) in singles {
                    let value = self.values[index - offset] as usize;
                    (met[value / 64], first_word) = (met[value / 64] | 1 << (value % 64), Some(0));
                }
                for ray in rays.iter_mut() {
                    first_word = first_word.max(ray.advance(place, words, &self.values));
                }
                self.values.push(first_word.map_or(ending, |first_word| mex(rays, place, &met, first_word)));
                match singles.len() > words {
                    true => met.fill(0),
                    false => singles
                        .iter()
                        .for_each(|&(_, offset)| met[self.values[index - offset] as usize / 64] = 0),
                }
                work += 1 + moves.len() + rays.len() * words;
                if work >= WORK_PER_POLL {
                    budget.poll()?;
                    work = 0;
                }
            }
            let Some(next) = outer.iter().position(|&heap| heaps[heap] < self.corner[heap]) else {
                return Ok(());
            };
            outer[..next].iter().for_each(|&heap| heaps[heap] = 0);
            heaps[outer[next]] += 1;
        }
    }
}

impl Ray {
    /// Goes on to the next position, and adds its first move's value. Gives its line's full words, if it has that move.
    #[inline]
    fn advance(&mut self, place: u64, words: usize, values: &[u32]) -> Option<usize> {
        self.line = if self.line + 1 == self.period { 0 } else { self.line + 1 };
        if place < self.from[0] {
            return None;
        }
        let (bits, full) = (&mut self.lines[self.line * words..][..words], &mut self.full_words[self.line]);
        if place < self.from[1] {
            bits.fill(0);
            *full = 0;
        }
        let value = values[values.len() - self.offset] as usize;
        bits[value / 64] |= 1 << (value % 64);
        *full += bits[*full..].iter().take_while(|&&word| word == !0).count();
        Some(*full)
    }
}

#[inline]
fn mex(rays: &[Ray], place: u64, met: &[u64], first_word: usize) -> u32 {
    const AT_ONCE: usize = 8;
    for start in (first_word..met.len()).step_by(AT_ONCE) {
        let (mut bits, count) = ([0; AT_ONCE], AT_ONCE.min(met.len() - start));
        let mut add = |words: &[u64]| match words.first_chunk::<AT_ONCE>().filter(|_| count == AT_ONCE) {
            Some(chunk) => bits.iter_mut().zip(chunk).for_each(|(bits, word)| *bits |= word),
            None => bits.iter_mut().zip(&words[..count]).for_each(|(bits, word)| *bits |= word),
        };
        add(&met[start..]);
        rays.iter()
            .filter(|ray| place >= ray.from[0])
            .for_each(|ray| add(&ray.lines[ray.line * met.len() + start..]));
        if let Some(word) = bits.iter().position(|&word| word != !0) {
            return 64 * (start + word) as u32 + bits[word].trailing_ones();
        }
    }
    unreachable!("there is room for every value")
}

/// A lattice for each game and convention, which grows as it is asked about larger heaps.
#[derive(Default)]
pub(in crate::rules::games) struct Lattices(FxHashMap<(Arc<VectorRules>, bool), Lattice>);

impl Lattices {
    pub fn value(
        &mut self,
        rules: &Arc<VectorRules>,
        heaps: &[u64],
        is_misere: bool,
        ledger: &mut Ledger,
    ) -> Result<u64, Halt> {
        let key = (rules.clone(), is_misere);
        let known = self.0.get(&key);
        if let Some(value) = known.and_then(|lattice| lattice.value(heaps)) {
            return Ok(value);
        }
        // One corner for both would be far too large if they are long in different heaps.
        let cells = |corner: &[u64]| corner.iter().map(|&heap| heap as f64 + 1.0).product::<f64>();
        let both = known.and_then(|known| {
            let both: Vector = known.corner.iter().zip(heaps).map(|(old, new)| *old.max(new)).collect();
            (cells(&both) <= 16.0 * (cells(heaps) + cells(&known.corner))).then_some(both)
        });
        let lattice =
            Lattice::new(rules, both.as_deref().unwrap_or(heaps), is_misere, &ledger.spare(u64::MAX))?;
        let value = lattice.value(heaps).expect("they are within the corner");
        ledger.record(size_of_val(&lattice.values[..]));
        ledger.refund(self.0.insert(key, lattice).map_or(0, |old| size_of_val(&old.values[..])));
        Ok(value)
    }
}

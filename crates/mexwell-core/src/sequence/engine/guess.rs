//! Guesses that each next heap is common, and so has the least common value that no option has.
//!
//! A common option is a single heap, or a rare heap beside a common one. So the guess needs only the short list of
//! rare heaps. The further back a rare heap puts its partner, the more totals can take it at once.

use fearless_simd::{Level, dispatch, prelude::*};

use super::mask::Mask;
use super::pairs::PairRules;
use super::planes::{LANES, Planes, Row, Terms};
use crate::budget::Workers;
use crate::rules::MexSet;
use crate::sequence::values::Value;

/// The ranks that the guesser can tell apart. A rare heap's rank has this bit set as well.
const RANKS: usize = 1024;
const RARE: u16 = RANKS as u16;
/// The totals whose sets of ranks share a vector.
const STEP: usize = 8;
const ROWS: usize = 4;
/// The totals that are worked on at once.
pub(super) const BLOCK: usize = ROWS * LANES;
const TERMS_PER_TASK: usize = 2048;
/// The latest heaps show which ranks are worth following.
const SAMPLE: usize = 1024;

/// What guesses rest on, beside the latest values.
#[derive(Clone, Debug)]
pub(super) struct Basis {
    pub rules: PairRules,
    pub level: Level,
    pub mask: Mask,
    /// The rare heaps, ascending, with their ranks.
    pub rare: Vec<(usize, u16)>,
}

impl Basis {
    pub fn new<T: Value>(rules: &PairRules, level: Level, mask: Mask, rare: &[usize], values: &[T]) -> Self {
        let rare = rare.iter().map(|&heap| (heap, mask.rank(values[heap].index()) as u16)).collect();
        Self { rules: rules.clone(), level, mask, rare }
    }

    /// The number of latest values that decide all later guesses.
    pub fn depth(&self) -> usize {
        self.rare.last().map_or(0, |&(heap, _)| heap) + self.rules.last_place + 2
    }
}

/// Each recent heap has a *column*, of its own parity, in `ranks` and `planes`.
pub(super) struct Guesser {
    basis: Basis,
    /// The common value of each rank, for even and odd heaps.
    value_of: [Vec<u16>; 2],
    /// The moves that leave one heap, each with the bit that gives that heap's class as an option.
    single: Vec<(usize, u16)>,
    ranks: Vec<u16>,
    planes: Planes,
    /// The first column without a rank, and that of the next total.
    known: usize,
    next: usize,
    /// Whether the columns still start at heap 0, after the margin.
    is_whole: bool,
    /// The rare heaps below `STEP`, `LANES` and `BLOCK`, and the rest. The last two have terms for each plane that is
    /// *followed*. A heap that has all those ranks is a *straggler*, and is worked out by itself.
    nearest: Vec<(u8, u16)>,
    near: Vec<(u8, u16)>,
    middle: Vec<Terms>,
    far: Vec<Terms>,
    /// It rises with each straggler, and falls with each block.
    stragglers: usize,
    /// A set for each rank that has it alone, and an empty one for each rare rank.
    singletons: Vec<u64>,
    /// The ranks that each total reaches, for the current block and the `last_place` totals before it.
    reached: Vec<u64>,
}

impl Guesser {
    /// Goes on from `values`, whose places have the parity of their heaps. Only the last [`Basis::depth`] matter.
    pub fn new<T: Value>(basis: Basis, values: &[T]) -> Self {
        let (mask, margin) = (basis.mask, margin(&basis));
        let skipped = values.len().saturating_sub(basis.depth()) & !1;
        let mut ranks = vec![RARE; 2 * margin + basis.depth() * 3 / 2 + 32 * BLOCK];
        for (place, value) in values[skipped..].iter().enumerate().skip(usize::from(skipped == 0)) {
            let class = if mask.is_common(place, value.index()) { 0 } else { RARE };
            ranks[margin + place] = mask.rank(value.index()) as u16 | class;
        }
        let known = margin + values.len() - skipped;
        let planes_for =
            |ranks: &[u16]| ranks.iter().filter(|&&rank| rank < RARE).max().map_or(1, |rank| rank / 8 + 1);
        let (stored, followed) = (planes_for(&ranks), planes_for(&ranks[known.saturating_sub(SAMPLE)..]));
        let flips = |taken: usize| mask.common_parity[0] != mask.common_parity[taken % 2];
        let mut guesser = Self {
            value_of: [0, 1]
                .map(|heap| (0..RANKS).map(|rank| mask.common_value(heap, rank) as u16).collect()),
            single: basis
                .rules
                .single
                .iter()
                .map(|&taken| (taken, if flips(taken) { RARE } else { 0 }))
                .collect(),
            basis,
            ranks,
            planes: Planes::default(),
            known,
            next: 0,
            is_whole: skipped == 0,
            nearest: Vec::new(),
            near: Vec::new(),
            middle: Vec::new(),
            far: Vec::new(),
            stragglers: 0,
            singletons: Vec::new(),
            reached: Vec::new(),
        };
        guesser.lay_out(stored.into(), followed.into());
        guesser
    }

    pub fn can_take(value: usize) -> bool {
        value < 2 * RANKS
    }

    /// About its memory, for these rare heaps and values up to `largest`.
    pub fn bytes_for(rare: &[usize], largest: usize) -> usize {
        (largest / 16 + 3) * (rare.last().unwrap_or(&0) * 3 / 2 + 16 * rare.len())
    }

    /// Takes back all guesses from the last heap of `values`, which has turned out to be rare. Returns false, and is
    /// of no more use, if that would take much memory.
    pub fn add_rare<T: Value>(&mut self, values: &[T]) -> bool {
        const LAST_UNCOUNTED_HEAP: usize = 1 << 18;
        let heap = values.len() - 1;
        let (rank, margin) = (self.basis.mask.rank(values[heap].index()) as u16, margin(&self.basis));
        self.basis.rare.push((heap, rank));
        if self.is_whole && 2 * margin + self.basis.depth() * 5 / 4 + 4 * BLOCK <= self.ranks.len() {
            self.ranks[margin + heap] = rank | RARE;
            self.known = margin + heap + 1;
            self.rewind();
            self.enlist(heap, rank);
        } else if heap <= LAST_UNCOUNTED_HEAP {
            *self = Self::new(self.basis.clone(), values);
        } else {
            return false;
        }
        true
    }

    /// Goes back to the first total that the next heap has a split for.
    fn rewind(&mut self) {
        self.next = self.known - self.basis.rules.last_place.max(1);
    }

    fn lay_out(&mut self, stored: usize, followed: usize) {
        self.rewind();
        self.planes = Planes::new(stored, self.ranks.len());
        let rows = self.ranks[..self.next.next_multiple_of(LANES)].as_chunks().0;
        dispatch!(self.basis.level, _ => for (row, ranks) in rows.iter().enumerate() {
            self.planes.set(row * LANES, ranks);
        });
        (self.nearest, self.near, self.stragglers) = Default::default();
        (self.middle, self.far) = (vec![Terms::default(); followed], vec![Terms::default(); followed]);
        for (heap, rank) in self.basis.rare.clone() {
            self.enlist(heap, rank);
        }
        let words = self.words();
        self.singletons = vec![0; 2 * RANKS * words];
        (0..64 * words).for_each(|rank| self.singletons[rank * words + rank / 64] = 1 << (rank % 64));
        self.reached = vec![0; (self.basis.rules.last_place + BLOCK) * words];
    }

    fn enlist(&mut self, heap: usize, rank: u16) {
        match heap {
            ..STEP => self.nearest.push((heap as u8, rank)),
            STEP..LANES => self.near.push((heap as u8, rank)),
            LANES..BLOCK => self.planes.add_term(&mut self.middle, heap, rank.into()),
            _ => self.planes.add_term(&mut self.far, heap, rank.into()),
        }
    }

    /// The size of a set of the followed ranks.
    fn words(&self) -> usize {
        match self.far.len().div_ceil(8) {
            words @ ..=4 => words,
            words => words.next_power_of_two(),
        }
    }

    /// Appends guesses until there are `count`, or a few more. They end early at one that has too large a rank.
    pub fn guess(&mut self, guesses: &mut Vec<u16>, count: usize, workers: Workers) {
        let level = self.basis.level;
        while guesses.len() < count {
            self.make_room();
            let (far, first_new) = (self.far_ranks(workers), self.known);
            let straggler = match self.words() {
                1 => dispatch!(level, simd => self.guess_block::<_, 1>(simd, &far)),
                2 => dispatch!(level, simd => self.guess_block::<_, 2>(simd, &far)),
                3 => dispatch!(level, simd => self.guess_block::<_, 3>(simd, &far)),
                4 => dispatch!(level, simd => self.guess_block::<_, 4>(simd, &far)),
                8 => dispatch!(level, simd => self.guess_block::<_, 8>(simd, &far)),
                _ => dispatch!(level, simd => self.guess_block::<_, { RANKS / 64 }>(simd, &far)),
            };
            let value_of =
                self.value_of.each_ref().map(|values| values.first_chunk::<RANKS>().expect("all ranks"));
            let new = self.ranks[first_new..self.known].iter().zip(first_new..);
            guesses.extend(new.map(|(&rank, column)| value_of[column % 2][usize::from(rank) % RANKS]));
            let (stored, followed) = (self.planes.count, self.far.len());
            self.stragglers = self.stragglers.saturating_sub(1);
            match straggler {
                Some(RANKS..) => return self.rewind(),
                Some(rank) => self.lay_out(rank / 8 + 1, followed),
                None if self.stragglers > 64 => self.lay_out(stored, stored.min(followed + 1)),
                None => {}
            }
        }
    }

    fn make_room(&mut self) {
        let margin = margin(&self.basis);
        if self.next + BLOCK + margin > self.ranks.len() {
            let kept = (self.next - self.basis.depth() - margin) & !1..self.known;
            self.planes.keep(kept.clone());
            self.ranks.copy_within(kept.clone(), 0);
            (self.next, self.known, self.is_whole) = (self.next - kept.start, kept.len(), false);
        }
    }

    /// For each followed plane, the ranks that the far heaps give the next block.
    fn far_ranks(&self, workers: Workers) -> Vec<[Row; ROWS]> {
        let reach = |planes: &[Terms]| {
            let mut rows = Vec::with_capacity(planes.len());
            dispatch!(self.basis.level, simd => for terms in planes {
                rows.push(self.planes.reached(simd, terms, self.next));
            });
            rows
        };
        let planes_per_task = TERMS_PER_TASK.div_ceil(self.basis.rare.len().max(1));
        if workers.is_shared() && 2 * planes_per_task <= self.far.len() {
            return workers.map(self.far.chunks(planes_per_task), reach).concat();
        }
        reach(&self.far)
    }

    /// Sets of ranks take `WORDS` words. The block ends early at a rank that has no plane, which it returns.
    #[inline(always)]
    fn guess_block<S: Simd, const WORDS: usize>(&mut self, simd: S, far: &[[Row; ROWS]]) -> Option<usize> {
        let (rules, known, followed) = (&self.basis.rules, self.known, 8 * far.len());
        let singletons: &[[u64; WORDS]; 2 * RANKS] =
            self.singletons.as_chunks().0.first_chunk().expect("all ranks");
        let set_of = |rank: u16| &singletons[usize::from(rank) % (2 * RANKS)];
        let (reached, ranks) = (self.reached.as_chunks_mut::<WORDS>().0, &mut self.ranks[..]);
        reached.copy_within(BLOCK.., 0);
        for row in 0..ROWS {
            let (first_index, first_column) = (rules.last_place + row * LANES, self.next + row * LANES);
            for word in 0..WORDS {
                let mut words = [0u64; LANES];
                for (byte, plane) in (8 * word..far.len().min(8 * word + 8)).enumerate() {
                    let [middle] = self.planes.reached(simd, &self.middle[plane], first_column);
                    for lane in 0..LANES {
                        words[lane] |= u64::from(middle[lane] | far[plane][row][lane]) << (8 * byte);
                    }
                }
                reached[first_index..][..LANES]
                    .iter_mut()
                    .zip(words)
                    .for_each(|(set, bits)| set[word] = bits);
            }
            for lane in 0..LANES {
                let (index, column) = (first_index + lane, first_column + lane);
                let before: &[u16; LANES] = ranks[..column].last_chunk().expect("the margin is this wide");
                if lane.is_multiple_of(STEP) {
                    add_near(&self.near, before, &mut reached[index..index + STEP]);
                }
                let mut set = reached[index];
                for &(rare, rank) in &self.nearest {
                    unite(&mut set, set_of(before[usize::from(rare).wrapping_neg() % LANES] ^ rank));
                }
                reached[index] = set;
                if column < known {
                    continue;
                }
                // Halves give 0, which is common only for heaps that cannot be halved.
                let mut options = [0; WORDS];
                for split in &rules.splits {
                    unite(&mut options, &reached[index - split.taken]);
                }
                for &(taken, class) in &self.single {
                    unite(&mut options, set_of(ranks[column - taken] ^ class));
                }
                let mut rank =
                    options.iter().rev().fold(0, |above, word| match word.trailing_ones() as usize {
                        64 => 64 + above,
                        ones => ones,
                    });
                if rank >= followed {
                    rank = least_missing(&self.basis, &self.single, &ranks[..column]);
                    self.stragglers += 2;
                    if rank >= 8 * self.planes.count {
                        (ranks[column], self.known) = (rank as u16, column + usize::from(rank < RANKS));
                        return Some(rank);
                    }
                }
                ranks[column] = rank as u16;
            }
            self.planes.set(first_column, ranks[first_column..].first_chunk().expect("there is room"));
        }
        self.next += BLOCK;
        self.known = known.max(self.next);
        None
    }
}

/// The columns before the first heap, which have no common rank. Their number is even.
fn margin(basis: &Basis) -> usize {
    (basis.rules.last_place + 2 * LANES).next_multiple_of(2)
}

/// The rank of the guess after `ranks`, from its options one by one.
#[cold]
fn least_missing(basis: &Basis, single: &[(usize, u16)], ranks: &[u16]) -> usize {
    let mut options = MexSet::default();
    let mut add = |&(back, rank): &(usize, u16)| match ranks[ranks.len() - back] ^ rank {
        RARE.. => {}
        rank => options.insert(rank.into()),
    };
    single.iter().for_each(&mut add);
    for split in &basis.rules.splits {
        basis.rare.iter().for_each(|&(heap, rank)| add(&(split.taken + heap, rank)));
    }
    options.mex()
}

/// Adds the ranks that the `near` heaps reach in a step of totals, given the ranks `before` it.
#[inline(always)]
fn add_near<const WORDS: usize>(near: &[(u8, u16)], before: &[u16; LANES], sets: &mut [[u64; WORDS]]) {
    for word in 0..WORDS {
        let mut lanes = [0u64; STEP];
        for &(rare, rank) in near {
            let partners: &[u16; STEP] =
                before[LANES - usize::from(rare)..].first_chunk().expect("they lie before the step");
            for lane in 0..STEP {
                lanes[lane] |= 1u64.unbounded_shl(u32::from(partners[lane] ^ rank ^ (64 * word) as u16));
            }
        }
        sets.iter_mut().zip(lanes).for_each(|(set, bits)| set[word] |= bits);
    }
}

#[inline(always)]
fn unite<const WORDS: usize>(set: &mut [u64; WORDS], other: &[u64; WORDS]) {
    *set = std::array::from_fn(|word| set[word] | other[word]);
}

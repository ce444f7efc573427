//! Takes the options of a part from its game, and looks them all up before any is searched.

use std::hint::black_box;
use std::ops::{ControlFlow, Range};

use super::knowledge::Knowledge;
use super::shared::{Break, Shared};
use super::table::hash;

const OPTIONS_PER_POLL: usize = 1 << 12;

/// A part with its key.
#[derive(Clone)]
pub(super) struct Keyed<P, const WORDS: usize> {
    pub part: P,
    pub key: [u64; WORDS],
    pub hash: u64,
}

/// An option: parts of unknown value, and a nim-heap.
#[derive(Clone, Default)]
pub(super) struct Sum {
    /// Places in the stack. Once the sum is weighed, the hardest part is the last.
    pub parts: Range<u32>,
    pub heap: u64,
    /// Of its last part.
    pub knowledge: Knowledge,
    pub effort: f32,
}

/// The undecided options of the parts under way.
pub(super) struct Stack<P, const WORDS: usize> {
    pub parts: Vec<Keyed<P, WORDS>>,
    pub sums: Vec<Sum>,
}

impl<P, const WORDS: usize> Stack<P, WORDS> {
    /// A list holds its old room while it doubles.
    pub fn bytes(&self) -> usize {
        3 * (size_of_val(&self.parts[..]) + size_of_val(&self.sums[..]))
    }

    pub fn parts_of(&self, sum: &Sum) -> &[Keyed<P, WORDS>] {
        &self.parts[sum.parts.start as usize..sum.parts.end as usize]
    }
}

/// Takes the options of a part, one summand at a time.
pub struct Options<'a, P, const WORDS: usize> {
    shared: &'a Shared<'a, WORDS>,
    stack: &'a mut Stack<P, WORDS>,
    /// The nim-heap of the sum in hand, and its first part.
    pub(super) heap: u64,
    first_part: u32,
    /// The sums from this one on are not looked up yet.
    first_new: usize,
    asked: Option<u64>,
    /// The part has none of the values that its options are known to have.
    pub(super) knowledge: Knowledge,
    /// Those of them that are too large for that.
    pub(super) large_values: Vec<u64>,
    batch: usize,
    since_poll: usize,
    pub(super) end: Option<Break>,
}

impl<'a, P, const WORDS: usize> Options<'a, P, WORDS> {
    pub(super) fn new(
        shared: &'a Shared<'a, WORDS>,
        stack: &'a mut Stack<P, WORDS>,
        asked: Option<u64>,
        batch: usize,
    ) -> Self {
        let (first_part, first_new) = (stack.parts.len() as u32, stack.sums.len());
        let (heap, knowledge, large_values, since_poll, end) = Default::default();
        Self {
            shared,
            stack,
            heap,
            first_part,
            first_new,
            asked,
            knowledge,
            large_values,
            batch,
            since_poll,
            end,
        }
    }

    /// Parts with one key must have one value.
    #[inline(always)]
    pub fn add_part(&mut self, part: P, key: [u64; WORDS]) {
        self.stack.parts.push(Keyed { part, key, hash: hash(&key) });
    }

    #[inline(always)]
    pub fn add_heap(&mut self, size: u64) {
        self.heap ^= size;
    }

    /// Ends an option. On a break, no more are needed.
    #[inline(always)]
    pub fn finish_sum(&mut self) -> ControlFlow<()> {
        let end = self.stack.parts.len() as u32;
        let (parts, heap) =
            (std::mem::replace(&mut self.first_part, end)..end, std::mem::take(&mut self.heap));
        self.stack.sums.push(Sum { parts, heap, ..Sum::default() });
        if self.stack.sums.len() - self.first_new < self.batch {
            ControlFlow::Continue(())
        } else {
            self.look_up()
        }
    }

    /// Moves the parts of known value into their sums' heaps, and drops the sums that have no other.
    #[inline(never)]
    pub(super) fn look_up(&mut self) -> ControlFlow<()> {
        let (Stack { parts, sums }, table) = (&mut *self.stack, self.shared.table);
        let first_part = sums.get(self.first_new).map_or(parts.len(), |sum| sum.parts.start as usize);
        // Most of a search is waiting for memory. These reads do not depend on one another, so their waits overlap.
        black_box(parts[first_part..].iter().fold(0, |all, part| all ^ table.touch(part.hash)));
        let mut kept = self.first_new;
        for at in self.first_new..sums.len() {
            let mut sum = sums[at].clone();
            for part in sum.parts.start as usize..sum.parts.end as usize {
                let knowledge = table.get(&parts[part].key, parts[part].hash);
                if let Some(value) = knowledge.value() {
                    parts.swap(sum.parts.start as usize, part);
                    (sum.parts.start, sum.heap) = (sum.parts.start + 1, sum.heap ^ value);
                } else {
                    sum.knowledge = knowledge;
                }
            }
            if !sum.parts.is_empty() {
                let is_hopeless =
                    self.asked == Some(0) && sum.parts.len() == 1 && sum.knowledge.rules_out(sum.heap);
                sums[kept] = sum;
                kept += usize::from(!is_hopeless);
            } else if sum.heap < Knowledge::VALUES {
                self.knowledge = self.knowledge.without(sum.heap);
            } else {
                self.large_values.push(sum.heap);
            }
        }
        self.since_poll += sums.len() - self.first_new;
        sums.truncate(kept);
        self.first_new = kept;
        if self.since_poll >= OPTIONS_PER_POLL {
            (self.since_poll, self.end) = (0, self.shared.poll(self.stack.bytes()).err());
        }
        let is_over = self.end.is_some() || self.knowledge.answers(self.asked);
        if is_over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

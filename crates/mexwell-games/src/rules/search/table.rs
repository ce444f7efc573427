//! What is known of the parts, in a table that threads share, and that forgets cheap entries when a bucket is full.
//!
//! Keys are stored whole. A bucket's version is odd while it is written, and a reader who sees it change takes that for
//! a miss. So the table may know less than was stored, but never anything else.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64, fence};

use super::knowledge::{Finding, Knowledge};
use crate::budget::{Budget, Stop};

const FIRST_BUCKETS: usize = 64;
const SLOTS: usize = 5;
/// A slot's note has its knowledge, above that its cost, and above that some bits of its hash. An empty one is 0.
const COST_BITS: u32 = 5;
const TAG_SHIFT: u32 = Knowledge::BITS + COST_BITS;

#[repr(C, align(64))]
struct Bucket<const WORDS: usize> {
    version: AtomicU32,
    notes: [AtomicU32; SLOTS],
    keys: [[AtomicU64; WORDS]; SLOTS],
}

pub(super) struct Table<const WORDS: usize> {
    buckets: Vec<Bucket<WORDS>>,
}

pub(super) type Entry<const WORDS: usize> = Finding<[u64; WORDS]>;

#[inline(always)]
pub(super) fn hash<const WORDS: usize>(key: &[u64; WORDS]) -> u64 {
    key.iter().fold(0, |hash, &word| {
        let product = u128::from(hash ^ word) * 0x9E37_79B9_7F4A_7C15;
        ((product >> 64) as u64 ^ product as u64).wrapping_mul(0xD6E8_FEB8_6659_FD93)
    })
}

#[inline(always)]
fn tag(hash: u64) -> u32 {
    (hash >> 24) as u32 & (u32::MAX >> TAG_SHIFT) | 1
}

fn cost(note: u32) -> u32 {
    note >> Knowledge::BITS & ((1 << COST_BITS) - 1)
}

impl<const WORDS: usize> Bucket<WORDS> {
    fn empty() -> Self {
        let keys = std::array::from_fn(|_| std::array::from_fn(|_| AtomicU64::new(0)));
        Self { version: AtomicU32::new(0), notes: Default::default(), keys }
    }

    fn key(&self, slot: usize) -> [u64; WORDS] {
        std::array::from_fn(|word| self.keys[slot][word].load(Relaxed))
    }

    /// The slot that has `key`, and its note.
    #[inline(always)]
    fn find(&self, key: &[u64; WORDS], hash: u64) -> Option<(usize, u32)> {
        let mut likely = 0u32;
        for slot in 0..SLOTS {
            likely |= u32::from(self.notes[slot].load(Relaxed) >> TAG_SHIFT == tag(hash)) << slot;
        }
        while likely != 0 {
            let slot = likely.trailing_zeros() as usize % SLOTS;
            if self.key(slot) == *key {
                return Some((slot, self.notes[slot].load(Relaxed)));
            }
            likely &= likely - 1;
        }
        None
    }
}

impl<const WORDS: usize> Default for Table<WORDS> {
    fn default() -> Self {
        Self { buckets: std::iter::repeat_with(Bucket::empty).take(FIRST_BUCKETS).collect() }
    }
}

impl<const WORDS: usize> Table<WORDS> {
    pub const BUCKET_BYTES: usize = size_of::<Bucket<WORDS>>();

    /// A large table takes seconds to clear, so it polls.
    pub fn new(count: usize, budget: &Budget) -> Result<Self, Stop> {
        const AT_ONCE: usize = 1 << 16;
        let mut buckets = Vec::new();
        buckets.try_reserve_exact(count).map_err(|_| Stop::Memory)?;
        while buckets.len() < count {
            budget.poll()?;
            buckets.resize_with(count.min(buckets.len() + AT_ONCE), Bucket::empty);
        }
        Ok(Self { buckets })
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.buckets[..])
    }

    /// With more keys than this, many a bucket is full.
    pub fn crowd(&self) -> u64 {
        (SLOTS * self.buckets.len()) as u64 * 5 / 8
    }

    /// Buckets go by the hash's high bits, so that a larger table is filled in order.
    #[inline(always)]
    fn bucket(&self, hash: u64) -> &Bucket<WORDS> {
        &self.buckets[((u128::from(hash) * self.buckets.len() as u128) >> 64) as usize]
    }

    /// Reads the bucket of `hash`, only to bring it into the cache.
    #[inline(always)]
    pub fn touch(&self, hash: u64) -> u32 {
        self.bucket(hash).version.load(Relaxed)
    }

    #[inline(always)]
    pub fn get(&self, key: &[u64; WORDS], hash: u64) -> Knowledge {
        let bucket = self.bucket(hash);
        let version = bucket.version.load(Acquire);
        let Some((_, note)) = bucket.find(key, hash) else { return Knowledge::default() };
        fence(Acquire);
        let is_whole = version.is_multiple_of(2) && bucket.version.load(Relaxed) == version;
        Knowledge::unpacked(if is_whole { note } else { 0 })
    }

    /// Adds to what is known of a key. Returns whether the key is new.
    #[inline]
    pub fn add(
        &self,
        Entry { part: key, mut knowledge, cost: mut new_cost }: Entry<WORDS>,
        hash: u64,
    ) -> bool {
        let bucket = self.bucket(hash);
        let version = bucket.version.load(Relaxed) & !1;
        if knowledge.packed() == 0
            || bucket.version.compare_exchange(version, version + 1, Acquire, Relaxed).is_err()
        {
            return false;
        }
        fence(Release);
        let found = bucket.find(&key, hash);
        let slot = if let Some((slot, note)) = found {
            knowledge = knowledge.and(Knowledge::unpacked(note));
            new_cost = new_cost.max(cost(note));
            slot
        } else {
            // Of equally cheap entries a different one goes each time, or the last two would only ever drive out each other.
            let worth = |slot: usize| {
                let note = bucket.notes[slot].load(Relaxed);
                let turn = (slot + version as usize / 2) % 8;
                if note == 0 { slot } else { (cost(note) as usize + 1) << 6 | turn << 3 | slot }
            };
            let slot = (0..SLOTS).map(worth).min().unwrap_or(0) % 8 % SLOTS;
            bucket.keys[slot].iter().zip(key).for_each(|(stored, word)| stored.store(word, Relaxed));
            slot
        };
        let new_cost = new_cost.min((1 << COST_BITS) - 1);
        bucket.notes[slot]
            .store(tag(hash) << TAG_SHIFT | new_cost << Knowledge::BITS | knowledge.packed(), Relaxed);
        bucket.version.store(version.wrapping_add(2), Release);
        found.is_none()
    }

    /// For use while no thread writes.
    pub fn entries(&self) -> impl Iterator<Item = Entry<WORDS>> {
        self.buckets.iter().flat_map(|bucket| {
            (0..SLOTS).filter_map(|slot| {
                let note = bucket.notes[slot].load(Relaxed);
                let knowledge = Knowledge::unpacked(note);
                (note != 0).then(|| Entry { part: bucket.key(slot), knowledge, cost: cost(note) })
            })
        })
    }
}

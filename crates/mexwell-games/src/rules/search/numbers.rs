//! The proof numbers of open claims. They only steer, so they are kept by a hash, and may be wrong.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

/// Guesses at the work that is left to prove a claim, and to disprove it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Numbers {
    pub proof: f32,
    pub disproof: f32,
}

impl Numbers {
    pub const UNLIMITED: Self = Self { proof: f32::INFINITY, disproof: f32::INFINITY };
    /// No number is larger, so that none reaches an infinite limit.
    pub const MOST: f32 = 1e30;
}

pub(super) struct NumberTable(Vec<AtomicU64>);

impl NumberTable {
    const SLOTS_PER_BUCKET: usize = 4;
    pub const BYTES_PER_BUCKET: usize = Self::SLOTS_PER_BUCKET * size_of::<u64>();

    /// For a table of so many buckets.
    pub fn new(buckets: usize) -> Self {
        Self((0..=Self::SLOTS_PER_BUCKET * buckets).map(|_| AtomicU64::new(0)).collect())
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.0[..])
    }

    fn slot(&self, hash: u64, value: u64) -> (&AtomicU64, u32) {
        let hash = hash ^ value.wrapping_mul(0x9E37_79B9_7F4A_7C15);
        (&self.0[((u128::from(hash) * self.0.len() as u128) >> 64) as usize], hash as u32 | 1)
    }

    /// Of the claim that the part with `hash` has `value`.
    pub fn get(&self, hash: u64, value: u64) -> Option<Numbers> {
        let (slot, check) = self.slot(hash, value);
        let word = slot.load(Relaxed);
        let number = |bits: u64| f32::from_bits(u32::from(bits as u16) << 15);
        (word as u32 == check).then(|| Numbers { proof: number(word >> 48), disproof: number(word >> 32) })
    }

    pub fn set(&self, hash: u64, value: u64, Numbers { proof, disproof }: Numbers) {
        let ((slot, check), bits) = (self.slot(hash, value), |number: f32| u64::from(number.to_bits() >> 15));
        slot.store(bits(proof) << 48 | bits(disproof) << 32 | u64::from(check), Relaxed);
    }
}

//! Trials: cheap tests that many neighbouring heaps have an option of one given value.
//!
//! A trial fixes the smaller part of a split, so that the other part runs along the sequence, and must have one certain
//! value. A *track* has a bit for each heap that has that value, so a vector OR makes the trial on hundreds of heaps.
//! The part is chosen so that the value is a frequent one. Then a trial succeeds for some percent of heaps, however
//! scarce the splits that it looks for.

use fearless_simd::{Level, dispatch, prelude::*, u8x64, u64x8};

use crate::budget::Workers;
use crate::sequence::values::Value;

const WORDS: usize = 16;
/// The bits that a stage reads from a track for each trial.
pub(super) const LANES: usize = 64 * WORDS;
/// The heaps that it tests: shifting loses a byte.
pub(super) const BLOCK: usize = LANES - 8;

/// A bit for each heap of a block.
pub(super) type Lanes = [u64; WORDS];

/// Heap n has the option in question if heap n − `back` has `value`.
#[derive(Clone, Copy)]
pub(super) struct Trial {
    pub back: usize,
    pub value: usize,
}

/// Trials whose bits all start at the same place within a byte, so that only their union needs a shift.
#[derive(Default)]
pub(super) struct Stage {
    shift: u32,
    /// The byte at which each starts, for the first heap of a batch.
    starts: Vec<u32>,
}

impl Stage {
    pub fn len(&self) -> usize {
        self.starts.len()
    }
}

/// The tracks of the values that some trial asks for, over one batch of heaps and those before it.
pub(super) struct Tracks {
    /// The bits before the batch in each track, in whole words. No trial looks further back.
    pub lead: usize,
    bytes_per_track: usize,
    bytes: Vec<u8>,
    /// For each track, its value and the furthest that a trial looks back in it.
    furthest: Vec<Trial>,
    track_of: Vec<Option<usize>>,
}

impl Tracks {
    pub fn new(furthest_back: usize, largest_batch: usize) -> Self {
        let lead = furthest_back.next_multiple_of(64);
        let bytes_per_track = 64 * (((lead + largest_batch + LANES) / 512 + 1) | 1);
        Self { lead, bytes_per_track, bytes: Vec::new(), furthest: Vec::new(), track_of: Vec::new() }
    }

    /// Adds `trial` to `stage`, all of whose trials must look equally far back, modulo 8.
    pub fn enrol(&mut self, stage: &mut Stage, trial: Trial) {
        self.track_of.resize(self.track_of.len().max(trial.value + 1), None);
        let track = *self.track_of[trial.value].get_or_insert_with(|| {
            self.furthest.push(trial);
            self.furthest.len() - 1
        });
        self.furthest[track].back = self.furthest[track].back.max(trial.back);
        let (bit, shift) = (self.lead - trial.back, ((self.lead - trial.back) % 8) as u32);
        assert!(std::mem::replace(&mut stage.shift, shift) == shift || stage.starts.is_empty());
        stage.starts.push((track * self.bytes_per_track + bit / 8) as u32);
    }

    /// Lays the tracks for the batch of `values` from `start` on.
    pub fn lay<T: Value>(&mut self, level: Level, values: &[T], start: usize, workers: Workers) {
        self.bytes.resize(self.furthest.len() * self.bytes_per_track, 0);
        let tracks = self.bytes.chunks_exact_mut(self.bytes_per_track).zip(&self.furthest);
        workers.map(tracks, |(track, &Trial { back, value })| {
            let (back, value) = (back.next_multiple_of(64), T::from_index(value));
            let words = track[(self.lead - back) / 8..].as_chunks_mut().0;
            let (rows, rest) = values[start - back..].as_chunks();
            let mut last_row = [T::default(); 64];
            last_row[..rest.len()].copy_from_slice(rest);
            dispatch!(level, simd => for (word, row) in words.iter_mut().zip(rows.iter().chain([&last_row])) {
                *word = bits(simd, row, |other| other == value).to_le_bytes();
            });
        });
    }

    /// The `open` heaps that pass no trial of `stages`, in the block that starts at heap `first` of the batch.
    #[inline(always)]
    pub fn failing<S: Simd>(&self, simd: S, stages: &[Stage], first: usize, open: Lanes) -> Option<Lanes> {
        const BYTES: usize = LANES / 8;
        let none = u64x8::splat(simd, 0);
        let mut open = [u64x8::from_slice(simd, &open[..8]), u64x8::from_slice(simd, &open[8..])];
        let (bytes, mut stages) = (self.bytes.get(first / 8..).unwrap_or_default(), stages.iter());
        while !(open[0] | open[1]).simd_eq(none).all_true() {
            let (Some(stage), Some(last_start)) = (stages.next(), bytes.len().checked_sub(BYTES)) else {
                return Some(bytemuck::cast([open[0].to_array(), open[1].to_array()]));
            };
            let mut passed = [none; 2];
            for &start in &stage.starts {
                assert!(start as usize <= last_start);
                let (low, high) = bytes[start as usize..start as usize + BYTES].split_at(64);
                passed[0] |= u64x8::from_bytes(u8x64::from_slice(simd, low));
                passed[1] |= u64x8::from_bytes(u8x64::from_slice(simd, high));
            }
            let next_words = [passed[0].slide::<1>(passed[1]), passed[1].slide::<1>(none)];
            for half in 0..2 {
                open[half] &= !(passed[half] >> stage.shift | next_words[half] << 1 << (63 - stage.shift));
            }
        }
        None
    }
}

/// A bit for each value of `row` that passes `test`.
#[inline(always)]
pub(super) fn bits<S: Simd, T: Value>(simd: S, row: &[T; 64], test: impl Fn(T) -> bool) -> u64 {
    let mut bytes = [0u8; 64];
    for lane in 0..64 {
        bytes[lane] = if test(row[lane]) { !0 } else { 0 };
    }
    u8x64::from_slice(simd, &bytes).simd_eq(u8x64::splat(simd, !0)).to_bitmask()
}

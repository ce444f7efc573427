//! Common heaps laid out one bit to a rank, in planes of eight ranks. One rare heap then meets its
//! partners for 64 neighbouring totals in a single vector OR for each plane.

use fearless_simd::{prelude::*, u8x64, u32x16};

pub(super) const LANES: usize = 64;
/// After this many terms of one kind, a sum is tested for having every rank already.
const ROUND: usize = 32;

/// A byte for each of 64 neighbouring heaps or totals.
pub(super) type Row = [u8; LANES];

#[derive(Default)]
pub(super) struct Planes {
    bytes: Vec<u8>,
    stride: usize,
    pub count: usize,
}

/// The rare heaps that can bring the ranks of one plane, as distances in [`Planes`] from a total to its partner.
/// They are sorted by the low three bits of their own rank, which move the bits within a byte.
#[derive(Clone, Default)]
pub(super) struct Terms {
    rounds: Vec<[Vec<usize>; 8]>,
    counts: [usize; 8],
}

impl Planes {
    pub fn new(count: usize, columns: usize) -> Self {
        // An odd stride keeps the planes out of each other's cache sets.
        let stride = LANES * ((columns / LANES + 1) | 1);
        Self { bytes: vec![0; count * stride], stride, count }
    }

    /// Sets the 64 columns from `column`. A rank past the planes sets no bit.
    #[inline(always)]
    pub fn set(&mut self, column: usize, ranks: &[u16; LANES]) {
        let (mut plane_of, mut bit_of) = ([0u8; LANES], [0u8; LANES]);
        for lane in 0..LANES {
            (plane_of[lane], bit_of[lane]) = ((ranks[lane] / 8) as u8, (1u32 << (ranks[lane] % 8)) as u8);
        }
        for (plane, bytes) in self.bytes.chunks_exact_mut(self.stride).enumerate() {
            let row: &mut Row = bytes[column..].first_chunk_mut().expect("there is room");
            for lane in 0..LANES {
                row[lane] = if plane_of[lane] == plane as u8 { bit_of[lane] } else { 0 };
            }
        }
    }

    /// Moves these columns to the start.
    pub fn keep(&mut self, columns: std::ops::Range<usize>) {
        self.bytes.chunks_exact_mut(self.stride).for_each(|plane| plane.copy_within(columns.clone(), 0));
    }

    /// Adds a rare heap to the terms of each plane.
    pub fn add_term(&self, terms: &mut [Terms], heap: usize, rank: usize) {
        for (plane, terms) in
            terms.iter_mut().enumerate().filter(|(plane, _)| plane ^ (rank / 8) < self.count)
        {
            let round = terms.counts[rank % 8] / ROUND;
            terms.rounds.resize_with(terms.rounds.len().max(round + 1), Default::default);
            terms.rounds[round][rank % 8].push(((plane ^ (rank / 8)) * self.stride).wrapping_sub(heap));
            terms.counts[rank % 8] += 1;
        }
    }

    /// The ranks of one plane that `ROWS` rows of totals, from `column` on, reach by `terms`.
    #[inline(always)]
    pub fn reached<S: Simd, const ROWS: usize>(&self, simd: S, terms: &Terms, column: usize) -> [Row; ROWS] {
        let mut reached = [u32x16::splat(simd, 0); ROWS];
        for round in &terms.rounds {
            let mut sum = [u32x16::splat(simd, 0); ROWS];
            // Horner's rule along a Gray code: each term ends up moved by XOR with its own three bits.
            self.add(simd, &mut sum, &round[4], column);
            self.add(simd, swap_bits(&mut sum, 1), &round[5], column);
            self.add(simd, swap_bits(&mut sum, 2), &round[7], column);
            self.add(simd, swap_bits(&mut sum, 1), &round[6], column);
            self.add(simd, swap_bits(&mut sum, 4), &round[2], column);
            self.add(simd, swap_bits(&mut sum, 1), &round[3], column);
            self.add(simd, swap_bits(&mut sum, 2), &round[1], column);
            self.add(simd, swap_bits(&mut sum, 1), &round[0], column);
            let mut everywhere = u32x16::splat(simd, !0);
            for row in 0..ROWS {
                reached[row] |= sum[row];
                everywhere &= reached[row];
            }
            if everywhere.simd_eq(u32x16::splat(simd, !0)).all_true() {
                break;
            }
        }
        let mut rows = [[0; LANES]; ROWS];
        for row in 0..ROWS {
            reached[row].to_bytes().store_slice(&mut rows[row]);
        }
        rows
    }

    #[inline(always)]
    fn add<S: Simd, const ROWS: usize>(
        &self,
        simd: S,
        sum: &mut [u32x16<S>; ROWS],
        terms: &[usize],
        column: usize,
    ) {
        let last_start = self.bytes.len().checked_sub(ROWS * LANES).expect("the planes are wider");
        for &distance in terms {
            let start = column.wrapping_add(distance);
            assert!(start <= last_start);
            let partners = &self.bytes[start..start + ROWS * LANES];
            for row in 0..ROWS {
                sum[row] |= u32x16::from_bytes(u8x64::from_slice(simd, &partners[row * LANES..][..LANES]));
            }
        }
    }
}

/// Moves each bit of each byte to its place XOR `distance`, which is 1, 2 or 4.
#[inline(always)]
fn swap_bits<S: Simd, const ROWS: usize>(
    rows: &mut [u32x16<S>; ROWS],
    distance: u32,
) -> &mut [u32x16<S>; ROWS] {
    let low = u32::MAX / ((1 << distance) + 1);
    for row in &mut *rows {
        *row = (*row & low) << distance | (*row >> distance) & low;
    }
    rows
}

//! Cram on bit boards, for the [search engine](crate::rules::search).
//!
//! A row takes one bit more than it has squares, so that neighbours are exactly the bits 1 or one row apart.
//! That stays true under any shift, so a region's key is the least of its mirror images, shifted down.

use std::ops::ControlFlow;

use fearless_simd::{Level, dispatch};
use num_traits::PrimInt;

use crate::budget::Ledger;
use crate::rules::Halt;
use crate::rules::games::board::{Searched, Tables};
use crate::rules::games::grid::Grid;
use crate::rules::search::{Named, Options, Splitting};

/// The moves that are worked out side by side.
const LANES: usize = 8;
const MOST_MOVES: usize = 256;

pub(super) trait Bits<const WORDS: usize>: PrimInt + Send + Sync + 'static {
    fn words(self) -> [u64; WORDS];
}

impl Bits<1> for u64 {
    fn words(self) -> [u64; 1] {
        [self]
    }
}

impl Bits<2> for u128 {
    fn words(self) -> [u64; 2] {
        [self as u64, (self >> 64) as u64]
    }
}

/// The boards of one size.
#[derive(Clone)]
pub(super) struct Layout<B> {
    pub level: Level,
    rows: usize,
    stride: usize,
    first_row: B,
}

/// As [`Board::search`](crate::rules::games::Board::search), for the squares that are not `covered`.
pub(super) fn value(
    covered: &Grid,
    asked: Option<u64>,
    tables: &mut Tables,
    ledger: &mut Ledger,
) -> Searched {
    let covered = &if covered.rows() > covered.columns() { covered.transposed() } else { covered.clone() };
    match covered.rows() * (covered.columns() + 1) - 1 {
        _ if covered.rows() == 1 => Ok(None),
        ..=64 => value_in::<u64, 1>(covered, asked, tables, ledger).map(Some),
        65..=128 => value_in::<u128, 2>(covered, asked, tables, ledger).map(Some),
        _ => Ok(None),
    }
}

fn value_in<B: Bits<WORDS>, const WORDS: usize>(
    covered: &Grid,
    asked: Option<u64>,
    tables: &mut Tables,
    ledger: &mut Ledger,
) -> Result<Option<u64>, Halt> {
    let (rows, columns) = (covered.rows(), covered.columns());
    let (layout, squares) = Layout::with_squares(covered);
    let split =
        |layout: &mut Layout<B>, sum: &mut Options<B, WORDS>| layout.split(layout.pruned(squares), sum);
    tables.searches.solve((&format!("cram {rows}x{columns}"), |_: &mut _| Ok(layout)), split, asked, ledger)
}

#[inline(always)]
fn lowest<B: PrimInt>(bits: B) -> B {
    bits & !(bits.max(B::one()) - B::one())
}

#[inline(always)]
pub(super) fn shifted_down<B: PrimInt>(bits: B) -> B {
    bits >> bits.trailing_zeros() as usize
}

impl<B: PrimInt> Layout<B> {
    /// With the squares that are not `covered`.
    pub fn with_squares(covered: &Grid) -> (Self, B) {
        let (rows, stride) = (covered.rows(), covered.columns() + 1);
        let free = covered.squares().filter(|&square| !covered.is_marked(square));
        let squares =
            free.fold(B::zero(), |squares, (row, column)| squares | B::one() << (row * stride + column));
        (
            Self { level: Level::new(), rows, stride, first_row: (B::one() << covered.columns()) - B::one() },
            squares,
        )
    }

    /// What each move leaves.
    #[inline(always)]
    pub fn boards_after(&self, squares: B) -> impl Iterator<Item = B> + use<B> {
        [1, self.stride].into_iter().flat_map(move |step| {
            let mut firsts = squares & squares >> step;
            std::iter::from_fn(move || {
                let first = Some(lowest(firsts)).filter(|first| !first.is_zero())?;
                firsts = firsts ^ first;
                Some(squares ^ first ^ first << step)
            })
        })
    }

    #[inline(always)]
    fn beside(&self, squares: B) -> B {
        squares << 1 | squares >> 1 | squares << self.stride | squares >> self.stride
    }

    /// Without lone squares, and with one of the dead ends beside each square, since only one can be covered.
    #[inline(always)]
    pub fn pruned(&self, squares: B) -> B {
        let stride = self.stride;
        let (left, right, above, below) = (squares << 1, squares >> 1, squares << stride, squares >> stride);
        let inner = squares & (left & right | above & below | (left | right) & (above | below));
        let ends = squares & !inner;
        let (mut kept, mut bare) = (inner, squares);
        for step in [1, stride] {
            let with_next = bare & ends >> step;
            let with_previous = (bare ^ with_next) & ends << step;
            (kept, bare) =
                (kept | with_next << step | with_previous >> step, bare ^ with_next ^ with_previous);
        }
        kept
    }

    /// For each board, the region of its lowest square, and that region upside down.
    #[inline(always)]
    pub fn first_regions<const N: usize>(&self, boards: [B; N]) -> [[B; N]; 2] {
        let mut regions = boards;
        for region in &mut regions {
            *region = lowest(*region);
        }
        loop {
            let mut growth = B::zero();
            for lane in 0..N {
                let grown = |region: B| region | self.beside(region) & boards[lane];
                let before = grown(grown(regions[lane]));
                regions[lane] = grown(before);
                growth = growth | regions[lane] ^ before;
            }
            if growth.is_zero() {
                break;
            }
        }
        let mut images = [B::zero(); N];
        for row in 0..self.rows {
            for lane in 0..N {
                images[lane] =
                    images[lane] << self.stride | regions[lane] >> (row * self.stride) & self.first_row;
            }
        }
        [regions, images]
    }

    #[inline(always)]
    fn split<const WORDS: usize>(&self, mut rest: B, sum: &mut Options<'_, B, WORDS>)
    where
        B: Bits<WORDS>,
    {
        while !rest.is_zero() {
            let [[region], [image]] = self.first_regions([rest]);
            rest = rest ^ region;
            self.add(region, image, sum);
        }
    }

    #[inline(always)]
    fn add<const WORDS: usize>(&self, squares: B, image: B, sum: &mut Options<'_, B, WORDS>)
    where
        B: Bits<WORDS>,
    {
        // Pruning leaves no region of one square, or of three.
        let count = squares.count_ones();
        if count <= 2 {
            return sum.add_heap(u64::from(count / 2));
        }
        let images = [squares, squares.reverse_bits(), image, image.reverse_bits()].map(shifted_down);
        if images[0] == images[1] && !self.has_domino_at_centre(images[0]) {
            return;
        }
        sum.add_part(squares, images.into_iter().fold(B::max_value(), B::min).words());
    }

    /// For a region that starts at bit 0 and that a half turn leaves as it is. If not, it is P by symmetry.
    fn has_domino_at_centre(&self, squares: B) -> bool {
        let last = (B::zero().count_zeros() - 1 - squares.leading_zeros()) as usize;
        let is_half_of_domino = |step: usize| {
            last >= step
                && (last - step).is_multiple_of(2)
                && !(squares >> ((last - step) / 2) & B::one()).is_zero()
        };
        [0, 1, self.stride].into_iter().any(is_half_of_domino)
    }

    #[inline(always)]
    fn add_options<const WORDS: usize>(
        &self,
        squares: B,
        options: &mut Options<'_, B, WORDS>,
    ) -> ControlFlow<()>
    where
        B: Bits<WORDS>,
    {
        let (mut boards, mut count) = ([B::zero(); MOST_MOVES + LANES], 0);
        self.boards_after(squares).for_each(|board| (boards[count % MOST_MOVES], count) = (board, count + 1));
        for first in (0..count).step_by(LANES) {
            let mut left = [B::zero(); LANES];
            for lane in 0..LANES {
                left[lane] = self.pruned(boards[first % MOST_MOVES + lane]);
            }
            let [regions, images] = self.first_regions(left);
            for lane in 0..LANES.min(count - first) {
                self.add(regions[lane], images[lane], options);
                self.split(left[lane] ^ regions[lane], options);
                options.finish_sum()?;
            }
        }
        ControlFlow::Continue(())
    }
}

impl<B: Bits<WORDS>, const WORDS: usize> Splitting<WORDS> for Layout<B> {
    type Part = B;

    const BATCH: usize = 2 * LANES;

    /// The weights are by trial. Dead ends and corners make a region fall apart sooner.
    fn effort(&self, &squares: &B) -> f32 {
        dispatch!(self.level, _ => {
            let (left, right, above, below) = (squares << 1, squares >> 1, squares << self.stride, squares >> self.stride);
            let (pairs, is_passed) = (squares & right, left & right | above & below);
            let is_bent = (left | right) & (above | below);
            let count = |squares: B| squares.count_ones() as i32;
            let doublings = 18 * (count(pairs) + count(squares & below)) - count(squares) + 3 * (count(squares) % 2)
                - 7 * count(pairs & pairs >> self.stride)
                - 12 * count(squares & !is_passed & !is_bent)
                - 14 * count(squares & !is_passed & is_bent);
            // These are in hundredths, and go straight into the exponent.
            f32::from_bits(1f32.to_bits().wrapping_add_signed(doublings * ((1 << 23) / 100)))
        })
    }

    fn options(
        &mut self,
        &squares: &B,
        options: &mut Options<'_, B, WORDS>,
    ) -> Result<ControlFlow<()>, Halt> {
        Ok(dispatch!(self.level, _ => self.add_options(squares, options)))
    }
}

impl<B: Bits<WORDS>, const WORDS: usize> Named<WORDS> for Layout<B> {}

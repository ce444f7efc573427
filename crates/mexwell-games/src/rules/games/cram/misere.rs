//! The misère Grundy value of a Cram board, on bits.
//!
//! Regions do not come apart in misère play, so a whole board is one part, and a board without moves has the value 1.
//! But a region in which all play has an even length equals *0 among all games, and one in which it is odd equals *1,
//! which changes a misère Grundy value by XOR. Such regions are taken off the board.

use std::ops::ControlFlow;

use fearless_simd::dispatch;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::search::{Layout, shifted_down};
use crate::budget::Ledger;
use crate::rules::Halt;
use crate::rules::games::board::Tables;
use crate::rules::games::grid::Grid;
use crate::rules::search::{Named, Options, Splitting};

/// A larger region is not asked whether the length of its play is fixed.
const MOST_SQUARES_ASKED: u32 = 10;

#[derive(Clone)]
struct Whole {
    layout: Layout<u64>,
    /// For small regions, shifted down: 0 or 1 if all their play is even, or odd.
    parities: FxHashMap<u64, Option<u8>>,
}

pub(super) fn fits(board: &Grid) -> bool {
    let (rows, columns) = (board.rows().min(board.columns()), board.rows().max(board.columns()));
    rows > 1 && rows * (columns + 1) - 1 <= 64
}

/// As [`Board::misere_value`](crate::rules::games::Board::misere_value), for the squares that are not `covered`.
pub(super) fn value(
    covered: &Grid,
    asked: Option<u64>,
    tables: &mut Tables,
    ledger: &mut Ledger,
) -> Result<Option<u64>, Halt> {
    let covered = &if covered.rows() > covered.columns() { covered.transposed() } else { covered.clone() };
    let (layout, squares) = Layout::with_squares(covered);
    let name = format!("misere cram {}x{}", covered.rows(), covered.columns());
    let game = |_: &mut _| Ok(Whole { layout, parities: FxHashMap::default() });
    tables.searches.solve((&name, game), |whole: &mut Whole, sum| whole.add(squares, sum), asked, ledger)
}

impl Whole {
    fn parity(&mut self, squares: u64) -> Option<u8> {
        if squares == 0 {
            return Some(0);
        }
        let squares = shifted_down(squares);
        if let Some(&parity) = self.parities.get(&squares) {
            return parity;
        }
        let after = self.layout.boards_after(squares).map(|left| self.parity(self.layout.pruned(left)));
        let parity = after.into_iter().all_equal_value().ok().flatten().map(|parity| parity ^ 1);
        self.parities.insert(squares, parity);
        parity
    }

    #[inline(always)]
    fn add(&mut self, squares: u64, sum: &mut Options<'_, u64, 1>) {
        let (mut rest, mut kept, mut image) = (self.layout.pruned(squares), 0, 0);
        while rest != 0 {
            let [[region], [upside_down]] = self.layout.first_regions([rest]);
            rest ^= region;
            match (region.count_ones() <= MOST_SQUARES_ASKED).then(|| self.parity(region)).flatten() {
                Some(parity) => sum.add_heap(parity.into()),
                None => (kept, image) = (kept | region, image | upside_down),
            }
        }
        if kept == 0 {
            return sum.add_heap(1);
        }
        let images = [kept, kept.reverse_bits(), image, image.reverse_bits()].map(shifted_down);
        sum.add_part(kept, [images.into_iter().fold(u64::MAX, u64::min)]);
    }
}

impl Splitting<1> for Whole {
    type Part = u64;

    const BATCH: usize = 16;

    fn effort(&self, squares: &u64) -> f32 {
        self.layout.effort(squares)
    }

    fn options(
        &mut self,
        &squares: &u64,
        options: &mut Options<'_, u64, 1>,
    ) -> Result<ControlFlow<()>, Halt> {
        Ok(dispatch!(self.layout.level, _ => self.layout.boards_after(squares).try_for_each(|left| {
            self.add(left, options);
            options.finish_sum()
        })))
    }

    fn bytes(&self) -> usize {
        17 * self.parities.capacity()
    }
}

impl Named<1> for Whole {}

//! Turning Corners: a move turns the four corners of a rectangle, the bottom right one from heads to tails.
//!
//! A head is worth the nim-product of its row and its column, both counted from 0.

use std::fmt;
use std::sync::LazyLock;

use itertools::{Itertools, iproduct};
use smallvec::smallvec;

use super::board::{Board, GameInfo, Notation, Options, Part, Parts, Tables, Terms, WinningMoves, once_each};
use super::drawing::{Drawing, Face, Gesture, spot};
use super::grid::{COINS, Grid, Square};
use super::reason::Reason;
use crate::budget::Ledger;
use crate::rules::Halt;
use crate::syntax::{Cursor, Parse};

/// The numbers below this are a field under nim-addition and nim-multiplication.
const SIDE: usize = 256;

static PRODUCTS: LazyLock<Vec<[u8; SIDE]>> =
    LazyLock::new(|| (0..=u8::MAX).map(|a| std::array::from_fn(|b| nim_product(a, b as u8, 4))).collect());

/// Of numbers with at most twice `half` binary digits. With F = 2^half, F ⊗ F = F ⊕ F/2.
fn nim_product(a: u8, b: u8, half: u32) -> u8 {
    if half == 0 {
        return a & b;
    }
    let (times, low) = (|a, b| nim_product(a, b, half / 2), |number: u8| number & ((1 << half) - 1));
    let (lows, highs) = (times(low(a), low(b)), times(a >> half, b >> half));
    let mixed = times(low(a) ^ a >> half, low(b) ^ b >> half);
    (mixed ^ lows) << half ^ lows ^ times(highs, 1 << (half - 1))
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TurningCorners(Grid);

impl TurningCorners {
    fn heads(&self) -> impl Iterator<Item = Square> {
        self.0.squares().filter(|&square| self.0.is_marked(square))
    }

    fn nim_sum(&self) -> u8 {
        self.heads().fold(0, |sum, (row, column)| sum ^ PRODUCTS[row][column])
    }

    fn turned(&self, (top, left): Square, (bottom, right): Square) -> Self {
        Self(self.0.flipped([(top, left), (top, right), (bottom, left), (bottom, right)]))
    }
}

impl Board for TurningCorners {
    fn moves(&self, options: &mut impl Options<Self>) -> Result<(), Halt> {
        self.heads().try_for_each(|head| {
            iproduct!(0..head.0, 0..head.1).try_for_each(|corner| options.add([self.turned(corner, head)]))
        })
    }

    fn describe(&self, to: &[Part<Self>]) -> String {
        let corners = self.0.differences(&Part::board(to).0);
        let [(top, left), (bottom, right)] =
            [corners[0], corners[3]].map(|(row, column)| (row + 1, column + 1));
        format!("turn the corners in rows {top} and {bottom}, columns {left} and {right}")
    }

    /// No move depends on the first row or column, or reaches past the last head.
    fn simplified(&self) -> Parts<Self> {
        let is_live = |square: Square| square.0 > 0 && square.1 > 0 && self.0.is_marked(square);
        let last = self.heads().filter(|&square| is_live(square)).reduce(|a, b| (a.0.max(b.0), a.1.max(b.1)));
        last.map_or(Parts::new(), |(row, column)| {
            let grid = Grid::new(row + 1, column + 1, is_live);
            smallvec![Self(grid.transposed().min(grid)).into()]
        })
    }

    fn size(&self) -> u64 {
        self.heads().map(|(row, column)| (row * column) as u64).sum()
    }

    fn extra_bytes(&self) -> usize {
        16 + self.0.marks().len()
    }

    fn draw(&self) -> Vec<String> {
        self.0.draw(&COINS)
    }

    fn drawing(&self, options: Vec<Vec<Part<Self>>>) -> Option<Drawing<Part<Self>>> {
        let turn = |to: Vec<Part<Self>>| {
            let corners = self.0.differences(&Part::board(&to).0).into_iter().map(spot).collect_vec();
            Gesture::new(vec![corners[0], corners[3]], corners, to)
        };
        let (picture, how) =
            (self.0.picture(Face::Heads, Face::Tails)?, "Pick the top left and the bottom right corner.");
        Some(Drawing::new(picture, how, options.into_iter().map(turn)))
    }

    fn value(&self, _: &mut Tables, _: &mut Ledger) -> Result<Option<u64>, Halt> {
        Ok(Some(self.nim_sum().into()))
    }

    fn reason(&self) -> Option<Reason> {
        let rule = "Each head plays as a heap of Nim, and the value is their XOR. A head in row r and column c is worth the nim-product of r − 1 and c − 1. The nim-product a·b is the least number that is not x·b ⊕ a·y ⊕ x·y for any x below a and y below b: 0·b = 0, 1·b = b, 2·2 = 3, 2·3 = 1 and 3·3 = 2.";
        let heaps = self.heads().map(|(row, column)| PRODUCTS[row][column].into());
        Some(Reason::of_heaps(rule, "The values of the heads, row by row", heaps))
    }

    /// A move changes the value by the product of the XOR of its rows and the XOR of its columns.
    fn moves_to_value(&self, value: u64) -> Option<WinningMoves<Part<Self>>> {
        let change = value ^ u64::from(self.nim_sum());
        let widths = PRODUCTS
            .iter()
            .map(|row| row.iter().position(|&product| u64::from(product) == change))
            .collect_vec();
        let corners = |head: Square| {
            let widths = &widths;
            (0..head.0).filter_map(move |top| {
                let left = Some(head.1 ^ widths[head.0 ^ top]?).filter(|&left| left < head.1)?;
                Some([top, left, head.0, head.1].map(|place| place as u8))
            })
        };
        let (moves, board) = (self.heads().flat_map(corners).collect_vec(), self.clone());
        Some(Box::new(moves.into_iter().map(move |corners| {
            let [top, left, bottom, right] = corners.map(usize::from);
            vec![board.turned((top, left), (bottom, right)).into()]
        })))
    }
}

impl Notation for TurningCorners {
    const INFO: GameInfo = GameInfo {
        name: "turning-corners",
        example: "turning-corners(HTT/THT/THH)",
        rules: "Turn the coins at the four corners of a rectangle. The bottom right one must go from heads to tails.",
    };

    fn read(cursor: &mut Cursor) -> Parse<Terms<Self>> {
        let grid = Grid::read(cursor, &COINS, SIDE)?;
        cursor.expect(')')?;
        Ok(once_each([Self(grid)]))
    }
}

impl fmt::Display for TurningCorners {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "turning-corners({})", self.0.write(&COINS))
    }
}

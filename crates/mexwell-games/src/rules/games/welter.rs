//! Welter's game: a coin slides to any lower empty square.
//!
//! Its value is Welter's function: the XOR of all squares, and of d ⊕ (d − 1) for the XOR d of each pair.
//! It is tame. With k coins it is fickle when mirroring the squares 0 to 2k − 1 swaps coins and gaps.

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;
use smallvec::smallvec;

use super::board::{
    Board, GameInfo, Notation, Options, Part, Parts, Tables, Tameness, Terms, WinningMoves, once_each,
};
use super::drawing::Drawing;
use super::reason::Reason;
use super::strip;
use crate::budget::Ledger;
use crate::rules::Halt;
use crate::syntax::{Cursor, Parse};

const MOST_COINS: usize = 2000;

/// The squares, ascending.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Welter(Arc<[u64]>);

/// What a coin on `square` adds to the value of the coins `others`. A bit of it depends on no higher bit of `square`.
fn share(square: u64, others: &[u64]) -> u64 {
    others.iter().map(|other| square ^ other).fold(square, |share, d| share ^ d ^ d.wrapping_sub(1))
}

impl Welter {
    fn function(&self) -> u64 {
        (0..self.0.len()).fold(0, |value, coin| value ^ share(self.0[coin], &self.0[..coin]))
    }

    fn is_free(&self, square: u64) -> bool {
        self.0.binary_search(&square).is_err()
    }

    fn after(&self, coin: usize, square: u64) -> Self {
        let mut squares = self.0.to_vec();
        squares[coin] = square;
        squares[self.0.partition_point(|&other| other < square)..=coin].rotate_right(1);
        Self(squares.into())
    }
}

impl Board for Welter {
    fn moves(&self, options: &mut impl Options<Self>) -> Result<(), Halt> {
        (0..self.0.len()).try_for_each(|coin| {
            let mut free = (0..self.0[coin]).filter(|&square| self.is_free(square));
            free.try_for_each(|square| options.add([self.after(coin, square)]))
        })
    }

    fn describe(&self, to: &[Part<Self>]) -> String {
        strip::describe(&self.0, &Part::board(to).0)
    }

    /// Coins that fill the first squares only shorten the strip.
    fn simplified(&self) -> Parts<Self> {
        let stuck = self.0.iter().zip(0..).take_while(|&(&square, coin)| square == coin).count();
        match &self.0[stuck..] {
            [] => Parts::new(),
            [square] => smallvec![Part::Nim(square - stuck as u64)],
            squares => smallvec![Self(squares.iter().map(|square| square - stuck as u64).collect()).into()],
        }
    }

    fn size(&self) -> u64 {
        self.0.iter().fold(0, |size, square| square.saturating_add(size))
    }

    fn extra_bytes(&self) -> usize {
        16 + size_of_val(&*self.0)
    }

    fn draw(&self) -> Vec<String> {
        strip::draw(&self.0, 0)
    }

    fn drawing(&self, options: Vec<Vec<Part<Self>>>) -> Option<Drawing<Part<Self>>> {
        strip::drawing(self, 0, options, |welter| welter.0.to_vec())
    }

    fn value(&self, _: &mut Tables, _: &mut Ledger) -> Result<Option<u64>, Halt> {
        Ok(Some(self.function()))
    }

    fn reason(&self) -> Option<Reason> {
        let rule = "The value is Welter's function: the XOR of the coins' squares, and of 2d − 1 for each pair of coins, where d is the largest power of 2 that divides their distance.";
        let squares = self.0.iter().fold(0, |xor, square| xor ^ square);
        Some(Reason::new(
            rule,
            vec![format!("The squares XOR to {squares}, and the pairs to {}.", self.function() ^ squares)],
        ))
    }

    fn moves_to_value(&self, value: u64) -> Option<WinningMoves<Part<Self>>> {
        let (from, change) = (self.clone(), self.function() ^ value);
        let option = move |coin: usize| {
            let others = [&from.0[..coin], &from.0[coin + 1..]].concat();
            let wanted = share(from.0[coin], &others) ^ change;
            // Each round mends the lowest bit that is wrong.
            let mended = |&square: &u64| {
                let wrong = share(square, &others) ^ wanted;
                (wrong != 0).then(|| square ^ 1 << wrong.trailing_zeros())
            };
            let square = std::iter::successors(Some(0), mended).last()?;
            (square < from.0[coin] && from.is_free(square)).then(|| vec![from.after(coin, square).into()])
        };
        Some(Box::new((0..self.0.len()).filter_map(option)))
    }

    fn tameness(&self) -> Option<Tameness> {
        let last = 2 * self.0.len() as u64 - 1;
        Some(Tameness::fickle_if(self.0.iter().all(|&square| square <= last && self.is_free(last - square))))
    }
}

impl Notation for Welter {
    const INFO: GameInfo = GameInfo {
        name: "welter",
        example: "welter(1,4,6)",
        rules: "Slide a coin left to any empty square, on squares numbered from 0. It may pass other coins.",
    };

    fn read(cursor: &mut Cursor) -> Parse<Terms<Self>> {
        let squares = strip::read(cursor, 0, MOST_COINS)?;
        Ok(once_each((!squares.is_empty()).then(|| Self(squares.into()))))
    }
}

impl fmt::Display for Welter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "welter({})", self.0.iter().format(","))
    }
}

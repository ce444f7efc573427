//! The Silver Dollar game, without the dollar: coins slide towards square 1, and never pass one another.
//!
//! The gaps before the coins, from the last coin's, are the steps of a [`Staircase`].

use std::fmt;

use itertools::Itertools;

use super::board::{
    Board, GameInfo, Notation, Options, Part, Parts, Tables, Tameness, Terms, WinningMoves, once_each,
};
use super::drawing::Drawing;
use super::reason::Reason;
use super::staircase::{MOST_STEPS, Staircase};
use super::strip;
use crate::budget::Ledger;
use crate::rules::Halt;
use crate::syntax::{Cursor, Parse};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SilverDollar(Staircase);

impl SilverDollar {
    fn squares(&self) -> Vec<u64> {
        let next = |square: &mut u64, gap: &u64| {
            *square += gap + 1;
            Some(*square)
        };
        self.0.0.iter().rev().scan(0, next).collect()
    }
}

impl Board for SilverDollar {
    fn moves(&self, options: &mut impl Options<Self>) -> Result<(), Halt> {
        self.0.options().try_for_each(|gaps| options.add([Self(gaps)]))
    }

    fn describe(&self, to: &[Part<Self>]) -> String {
        strip::describe(&self.squares(), &Part::board(to).squares())
    }

    fn simplified(&self) -> Parts<Self> {
        self.0.simplified().into_iter().map(|part| part.map(Self)).collect()
    }

    fn size(&self) -> u64 {
        self.0.size()
    }

    fn extra_bytes(&self) -> usize {
        self.0.extra_bytes()
    }

    fn draw(&self) -> Vec<String> {
        strip::draw(&self.squares(), 1)
    }

    fn drawing(&self, options: Vec<Vec<Part<Self>>>) -> Option<Drawing<Part<Self>>> {
        strip::drawing(self, 1, options, Self::squares)
    }

    fn value(&self, _: &mut Tables, _: &mut Ledger) -> Result<Option<u64>, Halt> {
        Ok(Some(self.0.nim_sum()))
    }

    fn reason(&self) -> Option<Reason> {
        let rule = "Pair the coins from the right; an odd one out pairs with the left end. The gaps, the empty squares inside the pairs, are heaps of Nim, and the value is their XOR. A gap that one player widens, the other can narrow again.";
        Some(
            Reason::of_heaps(rule, "The gaps, from the right", self.0.odd_steps())
                .fickle_if("none of those gaps is longer than one square"),
        )
    }

    fn moves_to_value(&self, value: u64) -> Option<WinningMoves<Part<Self>>> {
        Some(Box::new(self.0.options_of_value(value).map(|gaps| vec![Self(gaps).into()])))
    }

    fn tameness(&self) -> Option<Tameness> {
        self.0.tameness()
    }
}

impl Notation for SilverDollar {
    const INFO: GameInfo = GameInfo {
        name: "silver-dollar",
        example: "silver-dollar(2,5,9)",
        rules: "Slide a coin left, on squares numbered from 1. It may not land on another coin, or pass one.",
    };

    fn read(cursor: &mut Cursor) -> Parse<Terms<Self>> {
        let squares = strip::read(cursor, 1, MOST_STEPS)?;
        let gaps =
            squares.iter().rev().chain(&[0]).tuple_windows().map(|(square, before)| square - before - 1);
        Ok(once_each((!squares.is_empty()).then(|| Self(Staircase(gaps.collect())))))
    }
}

impl fmt::Display for SilverDollar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "silver-dollar({})", self.squares().iter().format(","))
    }
}

//! Euclid: a move takes a multiple of the smaller number from the larger, until one is 0.
//!
//! Let the larger be q times the smaller, with a remainder, and let v be the value of the smaller beside that
//! remainder. The positions with 1, 2, …, q times the smaller have the values 0, 1, 2, … without v.

use std::fmt;

use num_integer::Integer;
use smallvec::smallvec;

use super::board::{
    Board, GameInfo, Notation, Options, Part, Parts, Tables, Tameness, Terms, WinningMoves, once_each,
};
use super::drawing::Drawing;
use super::picture::rows_of_tokens;
use super::reason::Reason;
use crate::budget::Ledger;
use crate::rules::{Halt, MAX_SIZE};
use crate::syntax::{Cursor, Parse};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Euclid(u64, u64);

impl Euclid {
    fn smaller(self) -> u64 {
        self.0.min(self.1)
    }

    /// How often the smaller goes into the larger; 0 when the game is over.
    fn quotient(self) -> u64 {
        self.0.max(self.1).checked_div(self.smaller()).unwrap_or(0)
    }

    /// The option in which the smaller goes so many `times` into the other.
    fn leaving(self, times: u64) -> Self {
        let left = self.0.max(self.1) % self.smaller() + times * self.smaller();
        if self.0 >= self.1 { Self(left, self.1) } else { Self(self.0, left) }
    }

    fn grundy(self) -> u64 {
        match self.quotient() {
            0 => 0,
            times => times - u64::from(times <= self.leaving(0).grundy()),
        }
    }
}

impl Board for Euclid {
    fn moves(&self, options: &mut impl Options<Self>) -> Result<(), Halt> {
        (0..self.quotient()).rev().try_for_each(|times| options.add([self.leaving(times)]))
    }

    fn describe(&self, to: &[Part<Self>]) -> String {
        let &Self(a, b) = Part::board(to);
        let times = (self.0 - a + self.1 - b) / self.smaller();
        format!("take {times} × {} from {}, leaving {a} and {b}", self.smaller(), self.0.max(self.1))
    }

    fn simplified(&self) -> Parts<Self> {
        let (larger, divisor) = (self.0.max(self.1), self.0.gcd(&self.1));
        match self.smaller() {
            0 => Parts::new(),
            smaller if smaller == divisor => smallvec![Part::Nim(larger / divisor)],
            smaller => smallvec![Self(larger / divisor, smaller / divisor).into()],
        }
    }

    fn size(&self) -> u64 {
        self.0 + self.1
    }

    fn draw(&self) -> Vec<String> {
        rows_of_tokens(&[self.0, self.1])
    }

    fn drawing(&self, options: Vec<Vec<Part<Self>>>) -> Option<Drawing<Part<Self>>> {
        let how = "Pick a token of the larger heap, to take it and all after it.";
        let left = |to: &[Part<Self>]| vec![Part::board(to).0, Part::board(to).1];
        Drawing::of_heaps("heap", &[self.0, self.1], how, options, left)
    }

    fn value(&self, _: &mut Tables, _: &mut Ledger) -> Result<Option<u64>, Halt> {
        Ok(Some(self.grundy()))
    }

    fn reason(&self) -> Option<Reason> {
        let rule = "List the quotients of Euclid's algorithm, and go back from its end, which has value 0. Before a value v, a quotient q gives the value q − 1 if q is at most v, and otherwise q.";
        let stages =
            std::iter::successors(Some(*self), |pair| (pair.quotient() > 0).then(|| pair.leaving(0)));
        let fact = |pair: Self| {
            format!(
                "{} and {} have quotient {}, and value {}.",
                pair.0,
                pair.1,
                pair.quotient(),
                pair.grundy()
            )
        };
        let mut facts: Vec<String> = stages.filter(|pair| pair.quotient() > 0).map(fact).collect();
        facts.reverse();
        Some(Reason::new(rule, facts).fickle_if("its two numbers are equal, or one is 0"))
    }

    fn moves_to_value(&self, value: u64) -> Option<WinningMoves<Part<Self>>> {
        let fits = |&times: &u64| times < self.quotient() && self.leaving(times).grundy() == value;
        let times = [0, value, value + 1].into_iter().find(fits);
        Some(Box::new(times.map(|times| vec![self.leaving(times).into()]).into_iter()))
    }

    /// A quotient of 2 or more makes a firm position, and all that come before it in the algorithm are firm too.
    fn tameness(&self) -> Option<Tameness> {
        Some(Tameness::fickle_if(self.smaller() == 0 || self.0 == self.1))
    }
}

impl Notation for Euclid {
    const INFO: GameInfo = GameInfo {
        name: "euclid",
        example: "euclid(34,12)",
        rules: "Take a multiple of the smaller number from the larger. The game ends when one of them is 0.",
    };

    fn read(cursor: &mut Cursor) -> Parse<Terms<Self>> {
        let start = cursor.at;
        match cursor.numbers(')', "a heap size", 0..=MAX_SIZE)?[..] {
            [a, b] => Ok(once_each([Self(a, b)])),
            _ => Err(cursor.error_from(start, "Euclid has two numbers, as in euclid(34,12)")),
        }
    }
}

impl fmt::Display for Euclid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "euclid({},{})", self.0, self.1)
    }
}

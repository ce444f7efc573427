//! Wythoff's game: a move takes from one of two heaps, or equally from both. A table gives its Grundy
//! values, and Wythoff's rule the outcome of a lone position of any size.

use std::fmt;
use std::sync::{Arc, LazyLock};

use itertools::{Itertools, iproduct};
use smallvec::smallvec;

use super::board::{
    Alone, Board, GameInfo, Notation, Options, Part, Parts, Question, Tables, Terms, once_each,
};
use super::drawing::Drawing;
use super::picture::rows_of_tokens;
use super::takes::VectorRules;
use super::vector::Lattices;
use crate::budget::Ledger;
use crate::rules::{Halt, MAX_SIZE, Method};
use crate::syntax::{Cursor, Parse};

/// A lone position gets its Grundy value only if its heaps, and their product, are within these.
const TABLE_SIDE: u64 = 1 << 13;
const TABLE_CELLS: u64 = 1 << 23;

static RULES: LazyLock<Arc<VectorRules>> = LazyLock::new(|| {
    let read = |cursor: &mut Cursor| cursor.expect('{').and_then(|()| VectorRules::read(cursor));
    Arc::new(Cursor::read_all("{(k,0),(0,k),(k,k)}", read).expect("these are moves"))
});

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Wythoff(u64, u64);

/// ⌊nφ⌋, exactly.
fn times_phi(n: u64) -> u64 {
    ((u128::from(n) + (5 * u128::from(n).pow(2)).isqrt()) / 2) as u64
}

impl Wythoff {
    fn ascending(self) -> Self {
        Self(self.0.min(self.1), self.0.max(self.1))
    }

    fn is_p(self, is_misere: bool) -> bool {
        match self.ascending() {
            small @ Self(_, ..=2) if is_misere => small == Self(0, 1) || small == Self(2, 2),
            Self(low, high) => low == times_phi(high - low),
        }
    }

    fn golden_rule(self, is_misere: bool) -> String {
        let Self(low, high) = self.ascending();
        let exception = if is_misere {
            " In misère play, (0,1) and (2,2) are P in place of (0,0) and (1,2)."
        } else {
            ""
        };
        let facts = match high - low {
            _ if is_misere && high <= 2 => {
                format!("With no heap above 2, only (0,1) and (2,2) are P, and this is ({low},{high}).")
            }
            k => format!(
                "The heaps differ by k = {k}, so ⌊kφ⌋ is {}, and the smaller heap is {low}.",
                times_phi(k)
            ),
        };
        format!(
            "Two heaps that differ by k are P exactly when the smaller is ⌊kφ⌋: k times the golden ratio 1.618…, rounded down.{exception}\n{facts}"
        )
    }

    /// A few options, among which are all that are P in either play.
    fn likely_options(self) -> impl Iterator<Item = Self> {
        let Self(a, b) = self;
        let partners = |n| [times_phi(n) + 1, times_phi(n) - n];
        let taken = a.min(b).saturating_sub(times_phi(a.abs_diff(b)));
        let near = partners(b)
            .map(|c| (c, b))
            .into_iter()
            .chain(partners(a).map(|d| (a, d)))
            .chain([(a - taken, b - taken)])
            .chain(iproduct!(0..3, 0..3));
        let is_option = move |&(c, d): &(u64, u64)| {
            c <= a && d <= b && (c, d) != (a, b) && (c == a || d == b || a - c == b - d)
        };
        near.filter(is_option).unique().map(|(c, d)| Self(c, d))
    }
}

impl Board for Wythoff {
    fn moves(&self, options: &mut impl Options<Self>) -> Result<(), Halt> {
        let &Self(a, b) = self;
        let one_heap = (0..a).map(|left| Self(left, b)).chain((0..b).map(|left| Self(a, left)));
        let both = (1..=a.min(b)).rev().map(|taken| Self(a - taken, b - taken));
        one_heap.chain(both).try_for_each(|to| options.add([to]))
    }

    fn describe(&self, to: &[Part<Self>]) -> String {
        let (&Self(a, b), &Self(c, d)) = (self, Part::board(to));
        let heaps = if a == c {
            "the second heap"
        } else if b == d {
            "the first heap"
        } else {
            "both heaps"
        };
        format!("take {} from {heaps}, leaving {c} and {d}", (a - c).max(b - d))
    }

    fn simplified(&self) -> Parts<Self> {
        smallvec![match self.ascending() {
            Self(0, size) => Part::Nim(size),
            ascending => ascending.into(),
        }]
    }

    fn size(&self) -> u64 {
        self.0 + self.1
    }

    fn draw(&self) -> Vec<String> {
        rows_of_tokens(&[self.0, self.1])
    }

    fn drawing(&self, options: Vec<Vec<Part<Self>>>) -> Option<Drawing<Part<Self>>> {
        let how = "Pick a token, to take it and all after it. To take from both heaps, pick one in each.";
        let left = |to: &[Part<Self>]| vec![Part::board(to).0, Part::board(to).1];
        Drawing::of_heaps("heap", &[self.0, self.1], how, options, left)
    }

    fn value(&self, tables: &mut Tables, ledger: &mut Ledger) -> Result<Option<u64>, Halt> {
        Ok(Some(match self.ascending() {
            Self(0, size) => size,
            Self(low, high) => tables.get::<Lattices>().value(&RULES, &[low, high], false, ledger)?,
        }))
    }

    fn vector_rules(&self) -> Option<Arc<VectorRules>> {
        Some(RULES.clone())
    }

    fn has_rule_for_all(&self) -> bool {
        true
    }

    fn alone(
        &self,
        Question { is_misere, is_last_resort }: Question,
        _: &mut Tables,
        _: &mut Ledger,
    ) -> Result<Option<Alone<Part<Self>>>, Halt> {
        let fits_table = self.0.max(self.1) <= TABLE_SIDE && self.0 * self.1 <= TABLE_CELLS;
        let winning = self.likely_options().filter(move |to| to.is_p(is_misere));
        Ok((is_misere || !fits_table || is_last_resort).then(|| Alone {
            is_p: self.is_p(is_misere),
            method: Method::Wythoff,
            has_all_moves: true,
            reason: self.golden_rule(is_misere),
            winning_moves: Box::new(winning.map(|to| vec![to.into()])),
        }))
    }
}

impl Notation for Wythoff {
    const INFO: GameInfo = GameInfo {
        name: "wythoff",
        example: "wythoff(3,5)",
        rules: "Take any number of tokens from one of the two heaps, or the same number from both.",
    };

    fn read(cursor: &mut Cursor) -> Parse<Terms<Self>> {
        let start = cursor.at;
        match cursor.numbers(')', "a heap size", 0..=MAX_SIZE)?[..] {
            [a, b] => Ok(once_each([Self(a, b)])),
            _ => Err(cursor.error_from(start, "Wythoff's game has two heaps, as in wythoff(3,5)")),
        }
    }
}

impl fmt::Display for Wythoff {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "wythoff({},{})", self.0, self.1)
    }
}

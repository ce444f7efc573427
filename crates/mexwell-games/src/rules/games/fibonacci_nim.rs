//! Fibonacci Nim: a move takes at most twice what the last one took, and the first may not take all.
//!
//! A table gives the Grundy values, and Whinihan's rule the outcome of a lone heap of any size. Misère play
//! is normal play for all but the last token.

use std::fmt;

use itertools::Itertools;
use smallvec::smallvec;

use super::board::{
    Alone, Board, GameInfo, Notation, Options, Part, Parts, Question, Tables, Terms, once_each,
};
use super::drawing::{Drawing, TAKE_FROM_THE_END};
use super::picture::rows_of_tokens;
use super::take_away::Rises;
use crate::budget::Ledger;
use crate::rules::{Halt, MAX_SIZE};
use crate::syntax::{Cursor, Parse};

/// A lone heap gets its Grundy value only up to this size, since the table takes quadratic time.
const LAST_VALUED_HEAP: u64 = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FibonacciNim {
    heap: u64,
    /// The most that may be taken now. It is at most the heap.
    most: u64,
}

/// The Fibonacci numbers, no two of them neighbours, that add up to `number`, ascending.
fn zeckendorf(mut number: u64) -> Vec<u64> {
    let pairs =
        std::iter::successors(Some((1, 2)), |&(low, high)| (high <= number).then(|| (high, low + high)));
    let mut terms = pairs.map(|(low, _)| low).collect_vec();
    terms.reverse();
    terms.retain(|&term| number.checked_sub(term).inspect(|&rest| number = rest).is_some());
    terms.reverse();
    terms
}

impl FibonacciNim {
    fn after(self, taken: u64) -> Self {
        Self { heap: self.heap - taken, most: (2 * taken).min(self.heap - taken) }
    }

    fn parts(self) -> Option<Part<Self>> {
        (self.heap > 0).then_some(self.into())
    }
}

impl Board for FibonacciNim {
    fn moves(&self, options: &mut impl Options<Self>) -> Result<(), Halt> {
        (1..=self.most).try_for_each(|taken| options.add(self.after(taken).parts()))
    }

    fn describe(&self, to: &[Part<Self>]) -> String {
        match Part::boards(to).next() {
            Some(Self { heap, most }) => format!(
                "take {} from the heap of {}, leaving {heap}, of which up to {most} may be taken",
                self.heap - heap,
                self.heap
            ),
            None => format!("take {} from the heap of {0}, leaving nothing", self.heap),
        }
    }

    fn simplified(&self) -> Parts<Self> {
        if self.most == 0 { Parts::new() } else { smallvec![(*self).into()] }
    }

    fn size(&self) -> u64 {
        self.heap
    }

    fn draw(&self) -> Vec<String> {
        [rows_of_tokens(&[self.heap]), vec![format!("  up to {} may be taken", self.most)]].concat()
    }

    fn rules(&self, _: bool) -> Option<String> {
        Some(format!(
            "{} A second number, as in fibonacci-nim(8,6), is the most that may be taken now.",
            Self::INFO.rules
        ))
    }

    fn drawing(&self, options: Vec<Vec<Part<Self>>>) -> Option<Drawing<Part<Self>>> {
        let left = |to: &[Part<Self>]| vec![Part::boards(to).next().map_or(0, |to| to.heap)];
        Drawing::of_heaps("heap", &[self.heap], TAKE_FROM_THE_END, options, left)
    }

    fn value(&self, tables: &mut Tables, ledger: &mut Ledger) -> Result<Option<u64>, Halt> {
        if zeckendorf(self.heap).first().is_none_or(|&least| least > self.most) {
            return Ok(Some(0));
        }
        tables.get::<Rises>().value((self.heap, self.most), false, |_, taken| Ok(2 * taken), ledger).map(Some)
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
        if self.most == 0 || !is_misere && self.heap <= LAST_VALUED_HEAP && !is_last_resort {
            return Ok(None);
        }
        let (goal, from) = (self.heap - u64::from(is_misere), *self);
        let (terms, mut taken, mut winning) = (zeckendorf(goal), 0, Vec::new());
        for (at, term) in terms.iter().enumerate() {
            taken += term;
            if taken <= self.most && terms.get(at + 1).is_none_or(|&next| next > 2 * taken) {
                winning.push(from.after(taken).parts().into_iter().collect());
            }
        }
        let left = if is_misere { "the heap less one token" } else { "the heap" };
        let stuck = if is_misere {
            " It is also N if the game starts with one token, and so has no move."
        } else {
            ""
        };
        let facts = match terms.first() {
            Some(least) => {
                format!(
                    "{goal} = {}. The smallest is {least}, and a move may take up to {}.",
                    terms.iter().rev().join(" + "),
                    self.most
                )
            }
            None => "Only the last token is left, and it must be taken.".to_owned(),
        };
        let reason = format!(
            "Write {left} as a sum of Fibonacci numbers 1, 2, 3, 5, 8, …, always taking the largest that fits. The position is N exactly when a move may take the smallest of them.{stuck}\n{facts}"
        );
        Ok(Some(Alone::by_formula(winning.is_empty(), reason, winning)))
    }
}

impl Notation for FibonacciNim {
    const INFO: GameInfo = GameInfo {
        name: "fibonacci-nim",
        example: "fibonacci-nim(11)",
        rules: "Take at least one token, and at most twice as many as the last move took. The first move may take any number but all.",
    };

    fn read(cursor: &mut Cursor) -> Parse<Terms<Self>> {
        let start = cursor.at;
        let (heap, most) = match cursor.numbers(')', "a number of tokens", 0..=MAX_SIZE)?[..] {
            [heap] => (heap, heap.saturating_sub(1)),
            [heap, most] => (heap, most.min(heap)),
            _ => {
                let cause = "Fibonacci Nim has a heap, and perhaps the most that may be taken now, as in fibonacci-nim(31,18)";
                return Err(cursor.error_from(start, cause));
            }
        };
        Ok(once_each((heap > 0).then_some(Self { heap, most })))
    }
}

impl fmt::Display for FibonacciNim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let limit = if self.most + 1 == self.heap { String::new() } else { format!(",{}", self.most) };
        write!(f, "fibonacci-nim({}{limit})", self.heap)
    }
}

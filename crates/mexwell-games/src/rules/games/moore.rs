//! Moore's Nim: a move takes from up to k heaps at once.
//!
//! A position is P when each binary digit is 1 in a multiple of k + 1 heaps; in misère play, once no heap is
//! above 1, the multiple is followed by one more heap. With at most k + 1 heaps the Grundy value is that of
//! Jenkyns and Mayberry; with more, no formula is known.

use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;

use itertools::Itertools;
use smallvec::smallvec;

use super::board::{
    Alone, Board, GameInfo, Notation, Options, Part, Parts, Question, Tables, Tameness, Terms, WinningMoves,
    once_each,
};
use super::drawing::Drawing;
use super::picture::rows_of_tokens;
use crate::budget::Ledger;
use crate::rules::{Halt, MAX_SIZE};
use crate::syntax::{Cursor, Parse};

const MOST_HEAPS: usize = 1000;
/// A lone position without a formula gets its Grundy value only if its subpositions, squared, are within this.
const MOST_SEARCHED: u64 = 30_000_000;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Moore {
    /// The most heaps that a move takes from.
    reach: usize,
    heaps: Arc<[u64]>,
}

impl Moore {
    fn with(&self, heaps: impl Into<Arc<[u64]>>) -> Self {
        Self { reach: self.reach, heaps: heaps.into() }
    }

    fn filled(&self) -> impl Iterator<Item = u64> {
        self.heaps.iter().copied().filter(|&heap| heap > 0)
    }

    fn formula(&self) -> Option<u64> {
        let (count, sum) = (self.filled().count(), self.filled().map(u128::from).sum::<u128>());
        let value = match self.filled().min() {
            _ if self.reach == 1 => self.filled().fold(0, |value, heap| value ^ u128::from(heap)),
            _ if count <= self.reach => sum,
            Some(least) if count == self.reach + 1 => {
                let (least, excess) = (u128::from(least), sum - count as u128 * u128::from(least));
                let bound = (excess.saturating_mul(excess + 1)) / 2 + 1;
                if least < bound { sum } else { bound - 1 + (least - bound) % (excess + 1) }
            }
            _ => return None,
        };
        u64::try_from(value).ok()
    }

    /// Adds the moves that also lower up to `reach` of the heaps from `first` on.
    fn lower(
        &self,
        heaps: &mut [u64],
        first: usize,
        reach: usize,
        options: &mut impl Options<Self>,
    ) -> Result<(), Halt> {
        for heap in (first..heaps.len()).filter(|_| reach > 0) {
            for left in 0..self.heaps[heap] {
                heaps[heap] = left;
                options.add([self.with(&*heaps)])?;
                self.lower(heaps, heap + 1, reach - 1, options)?;
            }
            heaps[heap] = self.heaps[heap];
        }
        Ok(())
    }

    /// The P-positions within reach, and perhaps this one, that agree with `heaps` above their lowest `digits`.
    /// A heap that a higher digit has lowered is free in the lower ones, so every choice can be completed.
    fn balanced(&self, heaps: Vec<u64>, digits: u32, is_misere: bool) -> Box<dyn Iterator<Item = Vec<u64>>> {
        let Some(digit) = digits.checked_sub(1) else { return Box::new(std::iter::once(heaps)) };
        let (free, bound): (Vec<usize>, Vec<usize>) =
            (0..heaps.len()).partition(|&heap| heaps[heap] >> digits < self.heaps[heap] >> digits);
        let ones = bound.into_iter().filter(|&heap| self.heaps[heap] >> digit & 1 == 1).collect_vec();
        let remainder = usize::from(is_misere && digit == 0 && heaps.iter().all(|&heap| heap == 0));
        let (from, modulus) = (self.clone(), self.reach + 1);
        let choices = (0..=ones.len().min(self.reach - free.len())).flat_map(move |dropped| {
            let kept = ones.len() - dropped;
            let (raised, free) = ((remainder + modulus - kept % modulus) % modulus, free.clone());
            let kept = ones.clone().into_iter().combinations(kept);
            let kept = kept.take(if raised <= free.len() { usize::MAX } else { 0 });
            kept.flat_map(move |kept| {
                free.clone()
                    .into_iter()
                    .combinations(raised)
                    .map(move |raised| [raised, kept.clone()].concat())
            })
        });
        Box::new(choices.flat_map(move |chosen| {
            let mut heaps = heaps.clone();
            chosen.iter().for_each(|&heap| heaps[heap] |= 1 << digit);
            from.balanced(heaps, digit, is_misere)
        }))
    }

    /// For a position with a formula.
    fn options_of_value(&self, value: u64) -> WinningMoves<Part<Self>> {
        let (from, count) = (self.clone(), self.filled().count());
        let candidates: Box<dyn Iterator<Item = Vec<u64>>> = if self.reach == 1 {
            let (change, from) = (self.filled().fold(value, |xor, heap| xor ^ heap), from.clone());
            let lowered = move |at: usize| {
                let mut heaps = from.heaps.to_vec();
                heaps[at] ^= change;
                (heaps[at] < from.heaps[at]).then_some(heaps)
            };
            Box::new((0..self.heaps.len()).filter_map(lowered))
        } else if count <= self.reach {
            Box::new(adding_up(self.heaps.iter().map(|&heap| (0, heap)).collect(), value.into()))
        } else {
            let from = from.clone();
            let kept = self.heaps.iter().positions(|&heap| heap > 0).collect_vec();
            Box::new(kept.into_iter().flat_map(move |kept| from.candidates_keeping(kept, value)))
        };
        let reached = candidates.map(move |heaps| (from.with(heaps), from.clone()));
        Box::new(reached.filter_map(move |(to, from)| {
            (to != from && to.formula() == Some(value)).then(|| vec![to.into()])
        }))
    }

    /// With k + 1 heaps, options whose first untouched heap is `kept`; among them all of this value. Either they have so
    /// many tokens, or the value gives their excess over the least heap, and that heap modulo one more.
    fn candidates_keeping(&self, kept: usize, value: u64) -> impl Iterator<Item = Vec<u64>> + use<> {
        let ranges = |least: u64| {
            let range = |(at, &heap): (usize, &u64)| match at.cmp(&kept) {
                _ if heap == 0 => (0, 0),
                Ordering::Less => (least, heap - 1),
                Ordering::Equal => (heap, heap),
                Ordering::Greater => (least, heap),
            };
            self.heaps.iter().enumerate().map(range).collect()
        };
        let (value, size, count) = (u128::from(value), u128::from(self.heaps[kept]), self.reach as u128 + 1);
        let excess = ((8 * value + 1).isqrt() - 1) / 2;
        // The kept heap is within the excess of the least, which leaves one choice for that.
        let least = size.checked_sub(value + 1).map(|above| size - above % (excess + 1));
        let others = least.map(|least| adding_up(ranges(least as u64), count * least + excess));
        adding_up(ranges(0), value).chain(others.into_iter().flatten())
    }

    fn winning_moves(&self, is_misere: bool) -> WinningMoves<Part<Self>> {
        let (from, digits) = (self.clone(), self.filled().fold(1, u64::max).ilog2() + 1);
        let reached = self.balanced(vec![0; self.heaps.len()], digits, is_misere);
        Box::new(
            reached.filter_map(move |heaps| (*heaps != *from.heaps).then(|| vec![from.with(heaps).into()])),
        )
    }
}

/// Every list of numbers within these ranges, ends included, that adds up to `total`.
fn adding_up(ranges: Vec<(u64, u64)>, total: u128) -> impl Iterator<Item = Vec<u64>> {
    // The first such list that starts with `numbers`: each further number is as small as the rest allow.
    let complete = move |mut numbers: Vec<u64>, ranges: &[(u64, u64)]| {
        let rest = &ranges[numbers.len()..];
        let mut left = total.checked_sub(numbers.iter().copied().map(u128::from).sum())?;
        let mut room: u128 = rest.iter().map(|&(_, most)| u128::from(most)).sum();
        for &(least, most) in rest {
            room -= u128::from(most);
            let number = left.saturating_sub(room).max(least.into());
            left = left.checked_sub(number).filter(|_| number <= most.into())?;
            numbers.push(number as u64);
        }
        (left == 0).then_some(numbers)
    };
    std::iter::successors(complete(Vec::new(), &ranges), move |numbers| {
        let mut raisable = (0..numbers.len()).rev().filter(|&at| numbers[at] < ranges[at].1);
        raisable.find_map(|at| complete([&numbers[..at], &[numbers[at] + 1]].concat(), &ranges))
    })
}

impl Board for Moore {
    fn moves(&self, options: &mut impl Options<Self>) -> Result<(), Halt> {
        self.lower(&mut self.heaps.to_vec(), 0, self.reach, options)
    }

    fn describe(&self, to: &[Part<Self>]) -> String {
        let to = &Part::board(to).heaps;
        let changed = (0..to.len()).filter(|&heap| to[heap] < self.heaps[heap]);
        let mut takes = changed.map(|heap| format!("{} from heap {}", self.heaps[heap] - to[heap], heap + 1));
        format!("take {}, leaving {}", takes.join(" and "), to.iter().format(", "))
    }

    fn simplified(&self) -> Parts<Self> {
        match self.filled().sorted_unstable().collect_vec() {
            heaps if self.reach == 1 => heaps.into_iter().map(Part::Nim).collect(),
            heaps if heaps.len() <= self.reach && self.size() <= MAX_SIZE => {
                smallvec![Part::Nim(self.size())]
            }
            heaps => smallvec![self.with(heaps).into()],
        }
    }

    fn size(&self) -> u64 {
        self.filled().fold(0, u64::saturating_add)
    }

    fn extra_bytes(&self) -> usize {
        16 + size_of_val(&*self.heaps)
    }

    fn draw(&self) -> Vec<String> {
        rows_of_tokens(&self.heaps)
    }

    fn rules(&self, _: bool) -> Option<String> {
        let heaps = if self.reach == 1 {
            "one heap".to_owned()
        } else {
            format!("up to {} heaps at once", self.reach)
        };
        Some(format!("Take any numbers of tokens from {heaps}."))
    }

    fn drawing(&self, options: Vec<Vec<Part<Self>>>) -> Option<Drawing<Part<Self>>> {
        let how = "In each heap that you take from, pick a token, to take it and all after it.";
        Drawing::of_heaps("heap", &self.heaps, how, options, |to| Part::board(to).heaps.to_vec())
    }

    fn value(&self, _: &mut Tables, _: &mut Ledger) -> Result<Option<u64>, Halt> {
        Ok(self.formula())
    }

    fn value_source(&self) -> Option<&'static str> {
        self.formula().map(|_| "the formula for so few heaps")
    }

    fn moves_to_value(&self, value: u64) -> Option<WinningMoves<Part<Self>>> {
        if value == 0 {
            Some(self.winning_moves(false))
        } else {
            self.formula().map(|_| self.options_of_value(value))
        }
    }

    fn tameness(&self) -> Option<Tameness> {
        let is_fickle = self.filled().all(|heap| heap == 1) && self.filled().count() % (self.reach + 1) < 2;
        self.formula().filter(|_| self.size() < u64::MAX).map(|_| Tameness::fickle_if(is_fickle))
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
        let subpositions = self.filled().fold(1, |count: u64, heap| count.saturating_mul(heap + 1));
        let has_value = self.formula().is_some() || subpositions.saturating_pow(2) <= MOST_SEARCHED;
        if self.size() == 0 || !is_misere && has_value && !is_last_resort {
            return Ok(None);
        }
        let exception = if is_misere {
            " If no heap is above 1, the count of heaps must be one more than such a multiple."
        } else {
            ""
        };
        let digits = (0..=self.filled().fold(1, u64::max).ilog2()).rev();
        let counts = digits.map(|digit| self.filled().filter(|heap| heap >> digit & 1 == 1).count());
        let reason = format!(
            "Write the heaps in binary, and count the ones in each column. By Moore's rule a position is P exactly when each count is a multiple of k + 1, which here is {}.{exception}\nFrom the left, the counts are {}.",
            self.reach + 1,
            counts.format(", ")
        );
        let is_p = self.winning_moves(is_misere).next().is_none();
        Ok(Some(Alone::by_formula(is_p, reason, self.winning_moves(is_misere))))
    }
}

impl Notation for Moore {
    const INFO: GameInfo = GameInfo {
        name: "moore",
        example: "moore(2; 1,2,3,4)",
        rules: "Take any numbers of tokens from up to k heaps at once. The number before the semicolon is k.",
    };

    fn read(cursor: &mut Cursor) -> Parse<Terms<Self>> {
        let reach = cursor.number("the most heaps to take from", 1..=MOST_HEAPS as u64)? as usize;
        if !cursor.eat(';') && !cursor.eat(':') {
            return Err(cursor.expected("`;` and then the heaps, as in moore(2; 5,8,10)"));
        }
        let start = cursor.at;
        let heaps = cursor.numbers(')', "a heap size", 0..=MAX_SIZE)?;
        if heaps.len() > MOST_HEAPS {
            return Err(cursor.error_from(start, format!("Moore's Nim has at most {MOST_HEAPS} heaps")));
        }
        Ok(once_each((!heaps.is_empty()).then(|| Self { reach, heaps: heaps.into() })))
    }
}

impl fmt::Display for Moore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "moore({}; {})", self.reach, self.heaps.iter().format(","))
    }
}

//! Subtraction games. A finite set, or all but one, is a code; the heaps of any other are boards.
//!
//! Where the set does not depend on the heap, every heap of value 0 that has a move has one to value 1
//! (Ferguson). So the game is tame, and its fickle heaps are those of value 0 and 1.

mod amounts;
mod formula;
mod listing;
mod sieve;
mod words;

use std::collections::hash_map::Entry;
use std::fmt;
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

pub use self::amounts::Amounts;
use self::amounts::{Bound, Item, LAST_TABLED_HEAP};
use self::formula::Formula;
pub use self::sieve::Sieve;
use super::board::{Board, Options, Part, Tables, Tameness, WinningMoves};
use super::drawing::{Drawing, TAKE_FROM_THE_END};
use super::picture::rows_of_tokens;
use crate::budget::Ledger;
use crate::rules::{Code, Digit, Halt, Heap, HeapGame, MAX_SIZE, MexSet, Moves, Ruleset, Sizes};

/// The largest amount in a finite set, unless the set is one range.
pub const MAX_AMOUNT: u64 = 1_000_000;
/// A lone range that ends later is played by its formula, since its code would be slow to prove periodic.
const LAST_CODED_RANGE: u64 = 1000;

impl Amounts {
    /// The game as a code, if it has one; or what is wrong with the set.
    pub fn as_code(&self) -> Result<Option<HeapGame>, String> {
        let take = Digit::from_bits(3, Sizes::Any);
        let coded = |digits, tail| {
            Some(HeapGame::spelt(
                self.to_string(),
                Code::new(digits, tail).expect("every move takes a token"),
            ))
        };
        let whole_heap = Item::Range(Bound::Fixed(1), Bound::Share { times: 1, over: 1, plus: 0 });
        if !self.is_all_but && self.items == [whole_heap] {
            return Ok(coded(Vec::new(), vec![take]));
        }
        let Some(ranges) = self.items.iter().map(|item| item.fixed_range()).collect::<Option<Vec<_>>>()
        else {
            return Ok(None);
        };
        let largest = ranges.iter().map(|&(_, last)| last).max().unwrap_or(0);
        if matches!(ranges[..], [(first, last)] if first < last && last > LAST_CODED_RANGE && !self.is_all_but)
        {
            return Ok(None);
        } else if largest > MAX_AMOUNT {
            return Err(format!(
                "an amount to take must be from 1 to {MAX_AMOUNT}, unless the set is one range"
            ));
        }
        let mut listed: Vec<i64> = Vec::new();
        for (first, last) in ranges {
            listed.extend((first as i64).max(listed.last().map_or(1, |done| done + 1))..=last as i64);
        }
        if !self.is_all_but {
            return Ok(coded(listed.into_iter().map(|place| (place, take.clone())).collect(), Vec::new()));
        }
        let digit =
            |place: i64| if listed.binary_search(&place).is_ok() { Digit::default() } else { take.clone() };
        Ok(coded((1..=largest as i64).map(|place| (place, digit(place))).collect(), vec![take.clone()]))
    }

    /// Whether every heap of value 0 that has a move is known to have one to value 1. `docs/firm-rules.md` has the proofs.
    pub fn has_pairing(&self) -> bool {
        !self.depends_on_heap() || self.has_unbounded_values()
    }

    /// Whether a closed form shows so, for a game that has the pairing.
    pub fn has_unbounded_values(&self) -> bool {
        matches!(Formula::of(self), Some(Formula::UpToShare(_) | Formula::Divisors { takes_all: true }))
    }

    /// The least period of the Grundy values from heap 0, if a closed form gives one.
    pub fn period(&self) -> Option<u64> {
        match Formula::of(self)? {
            Formula::Range(first, last) => Some(first + last),
            Formula::Powers(base) => Some(if base.is_multiple_of(2) { base + 1 } else { 2 }),
            Formula::UpToShare(_) | Formula::Divisors { .. } => None,
        }
    }

    /// The largest heap that a position may have.
    pub fn last_heap(&self) -> u64 {
        if Formula::of(self).is_some() { MAX_SIZE } else { LAST_TABLED_HEAP }
    }
}

impl Ruleset for Amounts {
    type Component = Heap;

    fn moves(&self, &Heap(heap): &Heap, moves: &mut Moves<'_, Heap>) -> Result<(), Halt> {
        self.within(heap, moves.budget())?.try_for_each(|taken| moves.add(&[Heap(heap - taken)]))
    }

    fn notation(&self, heap: &Heap) -> String {
        format!("{self}({heap})")
    }
}

/// A heap, which is not empty.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Subtraction {
    pub amounts: Arc<Amounts>,
    pub heap: u64,
}

/// The values of the first heaps of each game.
#[derive(Default)]
struct FirstValues(FxHashMap<Arc<Amounts>, (Vec<u32>, Option<Sieve>)>);

impl Subtraction {
    fn leaving(&self, heap: u64) -> Option<Self> {
        (heap > 0).then(|| Self { amounts: self.amounts.clone(), heap })
    }
}

impl Board for Subtraction {
    fn moves(&self, options: &mut impl Options<Self>) -> Result<(), Halt> {
        let mut amounts = self.amounts.within(self.heap, options.budget())?;
        amounts.try_for_each(|taken| options.add(self.leaving(self.heap - taken)))
    }

    fn describe(&self, to: &[Part<Self>]) -> String {
        let left = Part::boards(to).next().map_or(0, |to| to.heap);
        let leaving = if left == 0 { "nothing".to_owned() } else { left.to_string() };
        format!("take {} from the heap of {}, leaving {leaving}", self.heap - left, self.heap)
    }

    fn size(&self) -> u64 {
        self.heap
    }

    fn shares_brackets_with(&self, next: &Self) -> bool {
        self.amounts == next.amounts
    }

    fn write_row(&self, others: &[&Self]) -> String {
        format!("{}({})", self.amounts, [self].iter().chain(others).map(|heap| heap.heap).format(","))
    }

    fn note(&self, _: bool) -> Option<String> {
        self.amounts
            .items
            .iter()
            .find_map(|item| if let Item::Listed(listing) = item { listing.note() } else { None })
    }

    fn draw(&self) -> Vec<String> {
        rows_of_tokens(&[self.heap])
    }

    fn rules(&self, _: bool) -> Option<String> {
        Some(self.amounts.rules())
    }

    fn drawing(&self, options: Vec<Vec<Part<Self>>>) -> Option<Drawing<Part<Self>>> {
        let left = |to: &[Part<Self>]| vec![Part::boards(to).next().map_or(0, |to| to.heap)];
        Drawing::of_heaps("heap", &[self.heap], TAKE_FROM_THE_END, options, left)
    }

    fn value(&self, tables: &mut Tables, ledger: &mut Ledger) -> Result<Option<u64>, Halt> {
        if let Some(formula) = Formula::of(&self.amounts) {
            return Ok(Some(formula.value(self.heap)));
        }
        let (values, sieve) = match tables.get::<FirstValues>().0.entry(self.amounts.clone()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert((vec![0], Sieve::new(&self.amounts, &ledger.budget)?)),
        };
        for heap in values.len() as u64..=self.heap {
            ledger.charge(2 * size_of::<u32>() + sieve.as_ref().map_or(0, |_| Sieve::BYTES_PER_HEAP))?;
            if let Some(value) = sieve.as_mut().and_then(|sieve| sieve.value(heap as usize)) {
                values.push(value);
                continue;
            }
            let mut options = MexSet::default();
            let amounts = self.amounts.within(heap, &ledger.budget)?;
            amounts.for_each(|taken| options.insert(values[(heap - taken) as usize] as usize));
            values.push(options.mex() as u32);
        }
        Ok(Some(values[self.heap as usize].into()))
    }

    fn value_source(&self) -> Option<&'static str> {
        Formula::of(&self.amounts).map(|_| "the game's formula")
    }

    fn moves_to_value(&self, value: u64) -> Option<WinningMoves<Part<Self>>> {
        let ([low, high], from) =
            (Formula::of(&self.amounts)?.options_of_value(self.heap, value)?, self.clone());
        Some(Box::new(
            low.chain(high).map(move |left| from.leaving(left).map(Part::Board).into_iter().collect()),
        ))
    }

    fn tameness(&self) -> Option<Tameness> {
        self.amounts.has_pairing().then_some(Tameness::FickleBelowTwo)
    }
}

impl fmt::Display for Subtraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.write_row(&[]))
    }
}

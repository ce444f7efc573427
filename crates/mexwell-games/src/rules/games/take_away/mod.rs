//! Take-away games with memory: a condition says whether k tokens may be taken from n, when the last move took m.
//!
//! Where it is a limit on k, the values take quadratic time. Otherwise they take cubic time.

mod rises;

use std::fmt;
use std::sync::Arc;

use rustc_hash::FxHashMap;

pub(super) use self::rises::Rises;
use super::board::{Board, GameInfo, Notation, Options, Part, Tables, Terms, once_each};
use super::drawing::{Drawing, TAKE_FROM_THE_END};
use super::picture::rows_of_tokens;
use crate::budget::Ledger;
use crate::rules::ruleset::compare_by;
use crate::rules::{Halt, MAX_SIZE, Method, MexSet};
use crate::syntax::{Cursor, Expression, Parse};

pub const LETTERS: [&str; 3] = ["k", "m", "n"];
const TAKEN: usize = 0;
const HEAP: usize = 2;

#[derive(Debug)]
struct Memory {
    /// A condition, or else the most that may be taken.
    formula: Expression,
    spelling: String,
}

compare_by!(Memory, spelling);

impl Memory {
    fn read(cursor: &mut Cursor) -> Parse<Self> {
        const TRIED: u64 = 6;
        let typed = Expression::read(cursor, &LETTERS)?;
        if typed.is_condition() != typed.uses(TAKEN) {
            let cause =
                "write a condition on the amount k, such as k <= 2m; m is the last amount, and n the heap";
            return Err(cursor.error_from(typed.start, cause));
        }
        for (taken, last, left) in itertools::iproduct!(1..TRIED, 1..TRIED, 0..TRIED) {
            typed.value(&[taken, last, taken + left]).map_err(|fault| cursor.placed(typed.start, &fault))?;
        }
        cursor.expect('}')?;
        Ok(Self { spelling: typed.to_string(), formula: typed.as_bound_on(TAKEN).unwrap_or(typed) })
    }

    /// No move takes more.
    fn limit(&self, heap: u64, last: u64) -> Result<u64, Halt> {
        if self.formula.is_condition() {
            return Ok(heap);
        }
        Ok(self.formula.value(&[0, last, heap]).map_err(Halt::failed)?.clamp(0, heap.into()) as u64)
    }

    /// Of an amount within the limit.
    fn allows(&self, taken: u64, heap: u64, last: u64) -> Result<bool, Halt> {
        Ok(!self.formula.is_condition() || self.formula.holds(&[taken, last, heap]).map_err(Halt::failed)?)
    }
}

/// A heap, which is not empty.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TakeAway {
    rules: Arc<Memory>,
    heap: u64,
    /// `None` at the start, when any amount but the whole heap may be taken.
    last: Option<u64>,
}

/// For each game and convention.
#[derive(Default)]
struct Known(FxHashMap<(Arc<Memory>, bool), Values>);

#[derive(Default)]
struct Values {
    rises: Rises,
    /// The limit after each amount, where that does not depend on the heap.
    limits: Vec<u64>,
    /// For a condition: for each heap, the value that taking 1, 2, 3, … leaves.
    options: Vec<Vec<u32>>,
    /// After each amount, those that may follow it in the largest heap that it has left so far.
    allowed: Vec<Vec<u32>>,
}

fn mex(values: impl Iterator<Item = u32>, is_misere: bool) -> u32 {
    let (mut met, mut values) = (MexSet::default(), values.peekable());
    let has_ended = values.peek().is_none();
    values.for_each(|value| met.insert(value as usize));
    if has_ended { is_misere.into() } else { met.mex() as u32 }
}

impl Values {
    fn add_heap(&mut self, rules: &Memory, is_misere: bool, ledger: &mut Ledger) -> Result<(), Halt> {
        let (heap, mut options) = (self.options.len(), Vec::new());
        ledger.charge(64 + 12 * heap)?;
        self.allowed.resize(heap + 1, Vec::new());
        for last in 1..=heap {
            let (left, allowed) = (heap - last, &mut self.allowed[last]);
            let first_new = if rules.formula.uses(HEAP) { 1 } else { left.max(1) };
            allowed.truncate(allowed.partition_point(|&taken| (taken as usize) < first_new));
            for taken in first_new..=left {
                allowed.extend(rules.allows(taken as u64, left as u64, last as u64)?.then_some(taken as u32));
            }
            options.push(mex(allowed.iter().map(|&taken| self.options[left][taken as usize - 1]), is_misere));
        }
        self.options.push(options);
        Ok(())
    }
}

impl TakeAway {
    fn limit(&self) -> Result<u64, Halt> {
        self.last.map_or(Ok(self.heap - 1), |last| self.rules.limit(self.heap, last))
    }

    fn allows(&self, taken: u64) -> Result<bool, Halt> {
        self.last.map_or(Ok(true), |last| self.rules.allows(taken, self.heap, last))
    }

    fn value_in(&self, is_misere: bool, tables: &mut Tables, ledger: &mut Ledger) -> Result<u64, Halt> {
        let (rules, limit) = (&*self.rules, self.limit()?);
        let values = tables.get::<Known>().0.entry((self.rules.clone(), is_misere)).or_default();
        if !rules.formula.is_condition() {
            let (limits, depends_on_heap) = (&mut values.limits, rules.formula.uses(HEAP));
            let limit_after = |left, taken: u64| {
                if depends_on_heap {
                    return rules.limit(left, taken);
                } else if limits.len() < taken as usize {
                    limits.push(rules.limit(MAX_SIZE, taken)?);
                }
                Ok(limits[taken as usize - 1])
            };
            return values.rises.value((self.heap, limit), is_misere, limit_after, ledger);
        }
        while values.options.len() as u64 <= self.heap {
            values.add_heap(rules, is_misere, ledger)?;
        }
        let mut options = Vec::new();
        for (taken, &value) in (1..=limit).zip(&values.options[self.heap as usize]) {
            options.extend(self.allows(taken)?.then_some(value));
        }
        Ok(mex(options.into_iter(), is_misere).into())
    }
}

impl Board for TakeAway {
    fn moves(&self, options: &mut impl Options<Self>) -> Result<(), Halt> {
        for taken in 1..=self.limit()? {
            let left = Self { rules: self.rules.clone(), heap: self.heap - taken, last: Some(taken) };
            match self.allows(taken)? {
                true => options.add((left.heap > 0).then_some(left))?,
                false if taken % (1 << 12) == 0 => options.budget().poll()?,
                false => {}
            }
        }
        Ok(())
    }

    fn describe(&self, to: &[Part<Self>]) -> String {
        let left = Part::boards(to).next().map_or(0, |to| to.heap);
        let leaving = if left == 0 { "nothing".to_owned() } else { left.to_string() };
        format!("take {} from the heap of {}, leaving {leaving}", self.heap - left, self.heap)
    }

    fn size(&self) -> u64 {
        self.heap
    }

    fn draw(&self) -> Vec<String> {
        let last = self.last.map(|last| format!("  the last move took {last}"));
        rows_of_tokens(&[self.heap]).into_iter().chain(last).collect()
    }

    fn rules(&self, _: bool) -> Option<String> {
        let Memory { spelling, .. } = &*self.rules;
        let condition = if spelling.contains('k') { spelling.clone() } else { format!("k<={spelling}") };
        Some(format!(
            "Take k tokens from the heap of n, so that {condition}. Here m is what the last move took: the second \
             number of a position. The first move may take any number but all."
        ))
    }

    fn drawing(&self, options: Vec<Vec<Part<Self>>>) -> Option<Drawing<Part<Self>>> {
        let left = |to: &[Part<Self>]| vec![Part::boards(to).next().map_or(0, |to| to.heap)];
        Drawing::of_heaps("heap", &[self.heap], TAKE_FROM_THE_END, options, left)
    }

    fn value(&self, tables: &mut Tables, ledger: &mut Ledger) -> Result<Option<u64>, Halt> {
        self.value_in(false, tables, ledger).map(Some)
    }

    fn value_source(&self) -> Option<&'static str> {
        Some("a table of all smaller positions")
    }

    fn misere_method(&self) -> Option<Method> {
        Some(Method::Table)
    }

    fn misere_value(
        &self,
        _: Option<u64>,
        tables: &mut Tables,
        ledger: &mut Ledger,
    ) -> Result<Option<u64>, Halt> {
        self.value_in(true, tables, ledger).map(Some)
    }
}

impl Notation for TakeAway {
    const INFO: GameInfo = GameInfo {
        name: "take-away",
        example: "take-away{k<=3m}(9)",
        rules: "Take k tokens from the heap of n, as the condition allows; m is what the last move took. The first move may take any number but all.",
    };

    fn read(cursor: &mut Cursor) -> Parse<Terms<Self>> {
        Err(cursor.error(format!("the condition comes first, in braces, as in {}", Self::INFO.example)))
    }

    fn read_other_brackets(cursor: &mut Cursor) -> Option<Parse<Terms<Self>>> {
        cursor.eat('{').then(|| {
            let (rules, start) = (Arc::new(Memory::read(cursor)?), cursor.at);
            let numbers = if cursor.eat('(') {
                cursor.numbers(')', "a number of tokens", 0..=MAX_SIZE)?
            } else {
                Vec::new()
            };
            let ([heap] | [heap, _]) = numbers[..] else {
                let cause = "give the heap, and perhaps what the last move took, as in (31) or (31,4)";
                return Err(cursor.error_from(start, cause));
            };
            Ok(once_each((heap > 0).then(|| Self { rules, heap, last: numbers.get(1).copied() })))
        })
    }
}

impl fmt::Display for TakeAway {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let last = self.last.map_or(String::new(), |last| format!(",{last}"));
        write!(f, "take-away{{{}}}({}{last})", self.rules.spelling, self.heap)
    }
}

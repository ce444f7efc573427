//! The Grundy values, as a sheet gives them.

use itertools::Itertools;

use super::{Block, MOST_HEAPS, Section, USUAL_HEAPS, heap_table, parts};
use crate::budget::Budget;
use crate::rules::{Game, Halt, Heap, binary_columns, listed};
use crate::sequence::{Pattern, Sequence};

/// A period is sought among so many heaps, and is of use if its first round ends by the second number.
const SEARCHED_HEAPS: u64 = 4000;
const LAST_PATTERN_HEAP: u64 = 600;
/// More drawn parts do not fit on a page or two.
pub(super) const FEW_PARTS: u64 = 100;

pub(super) struct Values<'a> {
    game: &'a Game,
    sequence: Sequence,
    pattern: Option<Pattern>,
    pub last_listed: Heap,
}

impl<'a> Values<'a> {
    pub fn new(game: &'a Game, last_heap: Option<Heap>, budget: &Budget) -> Result<Self, Halt> {
        let most = game.last_heap().map_or(USUAL_HEAPS, |last| last.0);
        let last = last_heap.unwrap_or(Heap(most)).min(Heap(MOST_HEAPS)).min(game.largest_heap());
        let seeks_period = last_heap.is_none() && (game.code().is_some() || game.amounts().is_some());
        let end = if seeks_period { Heap(SEARCHED_HEAPS).min(game.largest_heap()) } else { last };
        let sequence = Sequence::compute(game, Some(end), &budget.clone().with_threads(1))?;
        sequence.stopped_by().filter(|_| sequence.value(last).is_none()).map_or(Ok(()), Err)?;
        let pattern = sequence.proved().map(|(pattern, _)| pattern);
        let pattern = pattern
            .filter(|pattern| seeks_period && pattern.preperiod.0 + pattern.period <= LAST_PATTERN_HEAP);
        let last_listed = pattern.map_or(last, |pattern| {
            let end = pattern.preperiod.0 + pattern.period;
            Heap(end.next_multiple_of(columns(Some(pattern))) - 1)
        });
        Ok(Self { game, sequence, pattern, last_listed })
    }

    pub fn of(&self, heap: Heap) -> u64 {
        self.sequence.value(heap).expect("the heap is on the sheet").0
    }

    fn is_nim(&self) -> bool {
        self.game.code().is_some_and(|code| code.is_nim())
    }

    /// The last heap whose value a reader can tell, unless that is all.
    pub fn last_heap(&self) -> Option<Heap> {
        let is_whole =
            self.pattern.is_some() || self.is_nim() || self.game.last_heap() == Some(self.last_listed);
        (!is_whole).then_some(self.last_listed)
    }

    pub fn is_short(&self) -> bool {
        self.last_listed.0 <= if self.game.last_heap().is_some() { FEW_PARTS } else { LAST_PATTERN_HEAP + 20 }
    }

    /// It says how to find later values only if the strategy `holds_later`.
    pub fn section(&self, holds_later: bool, budget: &Budget) -> Result<Section, Halt> {
        let (title, last) = ("The values", self.last_listed);
        if self.game.last_heap().is_some() {
            let value = |heap| format!("Value {}:", self.of(heap));
            return Ok(Section::new(title, parts::drawn(self.game, (1..=last.0).map(Heap), value, budget)?));
        } else if self.is_nim() {
            return Ok(Section::new(title, ["The value of a heap is its size.".into()]));
        }
        let later = match (self.pattern, self.sequence.proved()) {
            (Some(Pattern { period, saltus: 0, .. }), _) => {
                format!("A larger heap has the value of the heap that is {period} smaller.")
            }
            (Some(Pattern { period, saltus, .. }), _) => {
                format!("A larger heap has the value of the heap that is {period} smaller, plus {saltus}.")
            }
            (None, proved) => format!(
                "To go on, give each heap the least of 0, 1, 2, … that is not the value of what some move leaves.{}",
                proved.map_or(String::new(), |(pattern, _)| format!(" The values have {pattern}."))
            ),
        };
        let reading = "Each heap has a value, its Grundy value. Add the numbers of a row and a column to get the heap's size.";
        let table = heap_table(last.0, columns(self.pattern), |heap| self.of(heap).to_string());
        let later = (holds_later || self.pattern.is_some()).then(|| later.into());
        Ok(Section::new(title, [reading.into(), table].into_iter().chain(later)))
    }

    /// The XOR of the values of `heaps`, and how it is found.
    pub fn xor(&self, heaps: &[Heap]) -> (u64, Vec<Block>) {
        let values = heaps.iter().map(|&heap| self.of(heap)).collect_vec();
        let xor = values.iter().fold(0, |xor, value| xor ^ value);
        let steps = match &values[..] {
            [] => vec!["Nothing is left to move in, which has value 0.".into()],
            [value] => vec![format!("Its value is {value}.").into()],
            _ => vec![
                format!("The values are {}, which XOR to {xor}.", listed(&values, "and")).into(),
                Block::Pictures(vec![binary_columns(&values)]),
            ],
        };
        (xor, steps)
    }
}

/// A short period makes columns that repeat.
fn columns(pattern: Option<Pattern>) -> u64 {
    const WIDEST: u64 = 20;
    pattern
        .map(|pattern| pattern.period)
        .filter(|&period| period <= WIDEST)
        .map_or(10, |period| period * (10 / period).max(1))
}

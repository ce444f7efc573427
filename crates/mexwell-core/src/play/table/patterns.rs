//! The periods that the lines of a table seem to have. Nothing here is proved.
//!
//! Values repeat with a saltus exactly where their differences repeat, so those are searched.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::Serialize;

use super::result::{Cell, Table};
use crate::budget::{Budget, Stop};
use crate::play::Subject;
use crate::sequence::periodicity::longest_recurring_suffix;

/// A period is reported if it shows so many times, in at least so many cells, and in half of its line.
const LEAST_PERIODS: usize = 3;
const LEAST_CELLS: usize = 6;

/// A row, a column or a diagonal whose cells seem to repeat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Line {
    /// The variable that runs along it or, on a diagonal, the two.
    pub along: Vec<String>,
    /// The values of all the variables in its first cell.
    pub start: BTreeMap<String, u64>,
    /// How far the last variable of `along` goes in one period.
    pub period: u64,
    /// What each period adds to the values.
    pub saltus: u64,
    /// That variable's value in the first cell that repeats, and in the last that was seen.
    pub from: u64,
    /// See `from`.
    pub to: u64,
}

impl Table {
    /// The lines that seem to repeat: along each variable that rises in equal steps, from the last, and then the diagonals
    /// of the last two. A line ends at a cell without an answer.
    ///
    /// # Errors
    /// The budget ends.
    pub fn patterns(&self, budget: &Budget) -> Result<Vec<Line>, Stop> {
        let count = self.variables.len();
        let is_even = |&axis: &usize| {
            let steps =
                self.variables[axis].values.iter().tuple_windows().map(|(low, high)| high.checked_sub(*low));
            matches!(steps.into_iter().all_equal_value(), Ok(Some(1..)))
        };
        let directions =
            (0..count).rev().map(|axis| vec![axis]).chain((count > 1).then(|| vec![count - 2, count - 1]));
        let mut lines = Vec::new();
        for axes in directions.filter(|axes| axes.iter().all(is_even)) {
            let length = |axis: usize| self.variables[axis].values.len();
            let stride = |axis: usize| (axis + 1..count).map(length).product::<usize>();
            let sides = axes.iter().map(|&axis| (stride(axis), length(axis))).collect_vec();
            let places =
                |index: usize| sides.iter().map(move |&(stride, length)| (index / stride % length, length));
            for first in (0..self.cells.len()).filter(|&index| places(index).any(|(place, _)| place == 0)) {
                budget.admit(self.bytes() + 400 * lines.len())?;
                let cells = places(first).map(|(place, length)| length - place).min().unwrap_or(0);
                let indices = (first..).step_by(sides.iter().map(|(stride, _)| stride).sum()).take(cells);
                lines.extend(self.pattern(&axes, &indices.collect_vec()));
            }
        }
        Ok(lines)
    }

    fn pattern(&self, axes: &[usize], indices: &[usize]) -> Option<Line> {
        let skipped = indices.iter().take_while(|&&index| self.cells[index] == Cell::NoPosition).count();
        let mut symbols = indexmap::IndexSet::new();
        let number = |&index: &usize| match self.subject {
            Subject::Value => self.cells[index].value().map(|value| value.0),
            Subject::Outcome => self.cells[index].outcome().map(|outcome| outcome as u64),
            Subject::Tame => self.genera[index].as_ref().map(|&(_, is_tame)| is_tame.into()),
            Subject::Genus => Some(symbols.insert_full(self.genera[index].as_ref()?).0 as u64),
        };
        let numbers = indices[skipped..].iter().map_while(number).collect_vec();
        let differences = numbers.iter().tuple_windows().map(|(a, b)| b.wrapping_sub(*a)).collect_vec();
        let (period, matches) = match self.subject {
            Subject::Value => {
                Some(longest_recurring_suffix(&differences)).map(|(period, matches)| (period, matches + 1))?
            }
            _ => longest_recurring_suffix(&numbers),
        };
        let repeating = period + matches;
        let first = numbers.len().checked_sub(repeating).filter(|&first| first <= repeating)?;
        if repeating < LEAST_CELLS.max(LEAST_PERIODS * period) {
            return None;
        }
        let runner = |place: usize| self.values_at(indices[skipped + place])[axes[axes.len() - 1]];
        let names = || self.variables.iter().map(|variable| variable.name.clone());
        Some(Line {
            along: axes.iter().map(|&axis| self.variables[axis].name.clone()).collect(),
            start: names().zip(self.values_at(indices[0])).collect(),
            period: runner(first + period) - runner(first),
            saltus: numbers[first + period].checked_sub(numbers[first])?,
            from: runner(first),
            to: runner(numbers.len() - 1),
        })
    }
}

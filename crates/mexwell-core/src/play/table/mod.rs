//! Tables of values or outcomes over one or two variables. One solver serves all the cells.

mod fill;
mod misere_heaps;
mod result;

use itertools::Itertools;

use self::fill::Grid;
pub use self::result::{Cell, Table, TableError};
use super::{Outcome, Play, PlayError, Solver};
use crate::budget::Budget;
use crate::notation::template::{Template, Variable};
use crate::notation::{GameError, NotationError};
use crate::rules::{Halt, Position, abridged};
use crate::sequence::Nimber;

/// Why a cell has no position.
enum Gap {
    Notation(NotationError),
    Other(String),
}

impl Solver {
    /// The Grundy value or, in misère play, the outcome of `position` for all values of one or two variables.
    /// When the budget ends, the table has the cells that were found by then.
    ///
    /// ```
    /// use mexwell_core::play::Cell;
    /// use mexwell_core::sequence::Nimber;
    /// use mexwell_core::{Budget, Play, Solver};
    ///
    /// let variables = ["i=0..5".parse()?, "j=0..5".parse()?];
    /// let table = Solver::default().table("wythoff(i,j)", &variables, Play::default(), &Budget::default())?;
    /// assert_eq!(table.rows().nth(3).unwrap()[5], Cell::Value(Nimber(0)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// No values make the text a position, the variables do not suit it, or there are over 2²⁰ cells.
    pub fn table(
        &mut self,
        position: &str,
        variables: &[Variable],
        play: Play,
        budget: &Budget,
    ) -> Result<Table, TableError> {
        let table = Table::new(position.trim(), variables, play, budget)?;
        if let Some(Variable { name, .. }) =
            variables.iter().find(|v| !v.name.chars().all(char::is_alphabetic))
        {
            return Err(TableError::Variables(format!(
                "a variable's name has only letters, and `{name}` has not"
            )));
        }
        let template = Template::parse(position, variables)?;
        self.fill_table(table, budget, |values, budget| {
            Ok(match template.at(values).map(|text| Position::parse_within(&text, budget)) {
                Ok(Ok(position)) => Ok(position),
                Ok(Err(GameError::Halt(halt))) => return Err(halt),
                Ok(Err(GameError::Notation(fault))) => Err(Gap::Notation(fault)),
                Err(cause) => Err(Gap::Other(cause.to_owned())),
            })
        })
    }

    /// As [`Solver::table`], where a function gives the position for the variables' values, or `None` if there
    /// is none. It may be asked twice. This serves games of your own; `name` heads the table.
    ///
    /// # Errors
    /// The function or the rules fail, it gives no position at all, or there are over 2²⁰ cells.
    pub fn table_of(
        &mut self,
        name: &str,
        mut position: impl FnMut(&[u64]) -> Result<Option<Position>, Halt>,
        variables: &[Variable],
        play: Play,
        budget: &Budget,
    ) -> Result<Table, TableError> {
        self.fill_table(Table::new(name, variables, play, budget)?, budget, |values, _| {
            Ok(position(values)?.ok_or_else(|| Gap::Other("the function gives none".to_owned())))
        })
    }

    fn fill_table(
        &mut self,
        mut table: Table,
        budget: &Budget,
        mut position: impl FnMut(&[u64], &Budget) -> Result<Result<Position, Gap>, Halt>,
    ) -> Result<Table, TableError> {
        let (budget, play) = (budget.without(table.bytes()), table.play);
        let (mut first_gap, mut is_searching) = (None::<(usize, Gap)>, false);
        let grid = Grid::all(table.cells.len(), table.columns());
        let stopped_by = grid.fill(self, &budget, |solver, index, budget| {
            let cell = position(&table.values_at(index), budget)?.map(|position| {
                let found = match play {
                    Play::Misere => solver
                        .next_misere_outcome(&position, &mut is_searching, budget)
                        .map(|outcome| (outcome, None)),
                    _ => solver.evaluate(&position, play, budget),
                };
                let cell = |found| match found {
                    (_, Some(value)) => Cell::Value(value),
                    (Outcome::P, None) if play != Play::Misere => Cell::Value(Nimber(0)),
                    (outcome, None) => Cell::Outcome(outcome),
                };
                // What a theorem gives stands in until a later turn finds the value.
                if found.is_err()
                    && let Some(known) = solver.by_theorem(&position, play)?
                {
                    table.cells[index] = cell((known.outcome, None));
                }
                found.map(cell)
            });
            let cell = match cell {
                Ok(Err(spent @ PlayError::SpentGroup(_))) => Err(Gap::Other(spent.to_string())),
                Ok(cell) => Ok(cell?),
                Err(gap) => Err(gap),
            };
            table.cells[index] = cell.unwrap_or_else(|gap| {
                if first_gap.as_ref().is_none_or(|(first, _)| index < *first) {
                    first_gap = Some((index, gap));
                }
                Cell::NoPosition
            });
            Ok(())
        })?;
        let Some((index, gap)) = first_gap else { return Ok(Table { stopped_by, ..table }) };
        let named = table.variables.iter().zip(table.values_at(index));
        let values = named.map(|(variable, value)| format!("{}={value}", variable.name)).join(", ");
        let cause = match (gap, table.cells.iter().all(|&cell| cell == Cell::NoPosition)) {
            (Gap::Notation(fault), true) => return Err(fault.into()),
            (Gap::Other(cause), true) => {
                return Err(TableError::Variables(format!("no cell has a position. With {values}, {cause}")));
            }
            (Gap::Notation(fault), false) => abridged(fault.cause().to_owned()),
            (Gap::Other(cause), false) => cause,
        };
        table.notes.push(format!("Some cells have no position. With {values}, {cause}."));
        Ok(Table { stopped_by, ..table })
    }
}

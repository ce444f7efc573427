//! Tables of values or outcomes over some variables. Where one pass can give many cells, it does; one solver serves the rest.

mod fill;
mod in_one_pass;
mod misere_heaps;
mod patterns;
mod predictions;
mod result;

use self::fill::Grid;
pub use self::patterns::Line;
pub use self::predictions::{Prediction, TableVerdict};
pub use self::result::{Cell, Table, TableError};
use super::arena::Arena;
use super::solution::confirm_ending;
use super::{Outcome, Play, PlayError, Solver, Subject};
use crate::budget::Budget;
use crate::notation::template::Template;
use crate::notation::variable::Variable;
use crate::notation::{GameError, NotationError};
use crate::rules::{Component, Halt, Position, Ruleset, abridged};
use crate::sequence::Nimber;

/// Why a cell has no position.
enum Gap {
    Notation(NotationError),
    Other(String),
}

/// The text of a table's `position` for one value of each variable.
///
/// # Errors
/// The variables do not suit it, or those values give no number.
pub fn position_at(position: &str, variables: &[Variable], values: &[u64]) -> Result<String, TableError> {
    Template::parse(position, variables)?.at(values).map_err(|cause| TableError::Variables(cause.to_owned()))
}

/// A better fault, if it lies at a lone letter where a number would be read.
fn unbound(text: &str, fault: &NotationError) -> Option<NotationError> {
    let (start, rest) = (fault.span().start, &text[fault.span().start..]);
    let letter = rest.split(|c: char| !c.is_alphabetic()).next().filter(|word| word.chars().count() == 1)?;
    let filled = format!("{}1{}", &text[..start], &rest[letter.len()..]);
    let cause = format!("`{letter}` has no values; give it some, as in {letter}=0..20");
    let goes_further = Position::parse(&filled).err().is_none_or(|later| later.span().start > start);
    (goes_further && fault.cause().contains(&format!("`{letter}`")))
        .then(|| NotationError::new(text, start..start + letter.len(), cause))
}

impl Solver {
    /// Fills its tables with this, in place of Grundy values or, in misère play, outcomes.
    #[must_use]
    pub fn tabulating(mut self, subject: Subject) -> Self {
        self.subject = Some(subject);
        self
    }

    /// The Grundy value or, in misère play, the outcome of `position` for all values of the variables.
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
    /// No values make the text a position, the variables do not suit it, or there are over 2²⁴ cells.
    pub fn table(
        &mut self,
        position: &str,
        variables: &[Variable],
        play: Play,
        budget: &Budget,
    ) -> Result<Table, TableError> {
        self.table_from(position, variables, play, &[], budget)
    }

    /// As [`Solver::table`], going on from the `known` cells of an earlier run, in the order of their rows.
    ///
    /// # Errors
    /// As there.
    pub fn table_from(
        &mut self,
        position: &str,
        variables: &[Variable],
        play: Play,
        known: &[Cell],
        budget: &Budget,
    ) -> Result<Table, TableError> {
        let mut table = Table::new(position.trim(), variables, play, self.subject, budget)?;
        if let Some(Variable { name, .. }) =
            variables.iter().find(|v| !v.name.chars().all(char::is_alphabetic))
        {
            return Err(TableError::Variables(format!(
                "a variable's name has only letters, and `{name}` has not"
            )));
        }
        let template = Template::parse(position, variables)?;
        in_one_pass::by_lattice(&mut table, &template, budget)?;
        for (cell, &known) in
            table.cells.iter_mut().zip(known).filter(|(cell, _)| **cell == Cell::Undetermined)
        {
            *cell = known;
        }
        self.fill_table(table, budget, |values, budget| {
            Ok(match template.at(values).map(|text| (Position::parse_within(&text, budget), text)) {
                Ok((Ok(position), _)) => Ok(position),
                Ok((Err(GameError::Halt(halt)), _)) => return Err(halt),
                Ok((Err(GameError::Notation(fault)), text)) => {
                    Err(Gap::Notation(unbound(&text, &fault).unwrap_or(fault)))
                }
                Err(cause) => Err(Gap::Other(cause.to_owned())),
            })
        })
    }

    /// As [`Solver::table`], where a function gives the position for the variables' values, or `None` if there
    /// is none. It may be asked twice. This serves games of your own; `name` heads the table.
    ///
    /// # Errors
    /// The function or the rules fail, it gives no position at all, or there are over 2²⁴ cells.
    pub fn table_of(
        &mut self,
        name: &str,
        position: impl FnMut(&[u64]) -> Result<Option<Position>, Halt>,
        variables: &[Variable],
        play: Play,
        budget: &Budget,
    ) -> Result<Table, TableError> {
        self.fill_by_function(Table::new(name, variables, play, self.subject, budget)?, position, budget)
    }

    /// As [`Solver::table_of`], but faster, where each cell is one `component` of some `rules`. They are asked once about
    /// each component. The `position` of the same cell is wanted only where that is not enough, as for a sum in misère play.
    ///
    /// # Errors
    /// As there.
    pub fn table_of_rules<R: Ruleset>(
        &mut self,
        name: &str,
        (rules, component): (&R, impl FnMut(&[u64]) -> Result<R::Component, Halt>),
        position: impl FnMut(&[u64]) -> Result<Option<Position>, Halt>,
        variables: &[Variable],
        play: Play,
        budget: &Budget,
    ) -> Result<Table, TableError> {
        let mut table = Table::new(name, variables, play, self.subject, budget)?;
        in_one_pass::by_walk(&mut table, rules, component, budget)?;
        self.fill_by_function(table, position, budget)
    }

    fn fill_by_function(
        &mut self,
        table: Table,
        mut position: impl FnMut(&[u64]) -> Result<Option<Position>, Halt>,
        budget: &Budget,
    ) -> Result<Table, TableError> {
        self.fill_table(table, budget, |values, _| {
            Ok(position(values)?.ok_or_else(|| Gap::Other("the function gives none".to_owned())))
        })
    }

    fn fill_table(
        &mut self,
        mut table: Table,
        budget: &Budget,
        mut position: impl FnMut(&[u64], &Budget) -> Result<Result<Position, Gap>, Halt>,
    ) -> Result<Table, TableError> {
        if table.stopped_by.is_some() {
            return Ok(table);
        }
        let budget = budget.without(table.bytes());
        let (mut first_gap, mut is_searching) = (None::<(usize, Gap)>, false);
        let grid = Grid::new(table.cells.iter().map(|&cell| cell != Cell::Undetermined), table.columns());
        let stopped_by = grid.fill(self, &budget, |solver, index, budget| {
            let cell = position(&table.values_at(index), budget)?
                .map(|position| solver.cell(&mut table, (index, &position), &mut is_searching, budget));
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
        let values = table.naming(&table.values_at(index));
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

    /// What is found on the way stands in the table until a later turn finds the rest.
    fn cell(
        &mut self,
        table: &mut Table,
        (index, position): (usize, &Position),
        is_searching: &mut bool,
        budget: &Budget,
    ) -> Result<Cell, PlayError> {
        let play = table.play;
        let found = match (table.subject, play) {
            (Subject::Genus | Subject::Tame, _) => {
                let (symbol, value, is_tame) = self.short_genus(position, budget)?;
                table.genera[index] = Some((symbol.into(), is_tame));
                return Ok(Cell::Value(value));
            }
            (_, Play::Misere) => {
                self.next_misere_outcome(position, is_searching, budget).map(|outcome| (outcome, None))
            }
            _ => self.evaluate(position, play, budget),
        };
        let cell = |found| match found {
            (outcome, _) if table.subject == Subject::Outcome => Cell::Outcome(outcome),
            (_, Some(value)) => Cell::Value(value),
            (Outcome::P, None) => Cell::Value(Nimber(0)),
            (outcome, None) if position.may_loop() && play != Play::Misere => Cell::Infinite(outcome),
            (outcome, None) => Cell::Outcome(outcome),
        };
        let known = if found.is_err() { self.by_theorem(position, play)? } else { None };
        if let Some(found) = found.as_ref().ok().copied().or(known.map(|known| (known.outcome, None))) {
            table.cells[index] = cell(found);
        }
        match (found.map(|_| table.cells[index])?, table.subject, play) {
            (Cell::Outcome(_), Subject::Value, Play::Misere) => {
                self.misere_value(position, is_searching, budget)
            }
            (cell, ..) => Ok(cell),
        }
    }

    /// Of a position that is not P.
    fn misere_value(
        &mut self,
        position: &Position,
        is_searching: &mut bool,
        budget: &Budget,
    ) -> Result<Cell, PlayError> {
        confirm_ending(position, "a misère Grundy value is")?;
        let Arena { tables, ledger, .. } = &mut self.arena;
        let known = match &position.terms[..] {
            [(Component::Board(board), 1)] if board.misere_method().is_some() => {
                board.misere_value(None, tables, ledger)?
            }
            terms => self.tame.of_terms(terms, &mut self.arena)?.map(|kind| kind.misere_value()),
        };
        for size in (1..).take_while(|_| known.is_none()) {
            let sum = position.with_terms([&position.terms[..], &[(Component::Nim(size), 1)]].concat());
            if self.next_misere_outcome(&sum, is_searching, budget)? == Outcome::P {
                return Ok(Cell::Value(Nimber(size)));
            }
        }
        Ok(Cell::Value(Nimber(known.expect("otherwise some nim-heap was found"))))
    }
}

//! A table and its cells.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::budget::{Budget, Stop};
use crate::notation::NotationError;
use crate::notation::variable::{MAX_VALUES, Variable};
use crate::play::{Outcome, Play, PlayError, Subject};
use crate::rules::Halt;
use crate::sequence::Nimber;

const MAX_CELLS: usize = 1 << 24;
const GENUS_BYTES: usize = 48;
const MAX_VARIABLES: usize = 24;

/// What is known of the position for some values of the variables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Cell {
    /// The Grundy value or, in misère play, the misère Grundy value.
    Value(Nimber),
    /// Only who wins.
    Outcome(Outcome),
    /// Who wins a position with cycles that is known to have no finite value.
    Infinite(Outcome),
    /// These values give no position, as 0 rows of Chomp do.
    NoPosition,
    /// A limit came first.
    Undetermined,
}

impl Cell {
    /// Who wins, if that is known.
    pub fn outcome(self) -> Option<Outcome> {
        match self {
            Self::Value(value) => Some(Outcome::from_is_p(value.0 == 0)),
            Self::Outcome(outcome) | Self::Infinite(outcome) => Some(outcome),
            Self::NoPosition | Self::Undetermined => None,
        }
    }

    /// The value, if that is known.
    pub fn value(self) -> Option<Nimber> {
        if let Self::Value(value) = self { Some(value) } else { None }
    }
}

/// Why there is no [`Table`].
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TableError {
    /// The text is not in the notation. The fault is shown with the variables' first values written in.
    #[error(transparent)]
    Notation(#[from] NotationError),
    /// The variables or their values are at fault.
    #[error("{0}")]
    Variables(String),
    /// As for one position.
    #[error(transparent)]
    Play(#[from] PlayError),
}

/// Values or outcomes over some variables. It prints as a grid, and serialises as the JSON of `mexwell table`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Table {
    /// With its variables.
    pub position: String,
    /// Normal or misère.
    pub play: Play,
    /// The last is that of the columns, and the one before it that of the rows. Any others choose a slice.
    pub variables: Vec<Variable>,
    /// Why some cells have no position, if so.
    pub notes: Vec<String>,
    /// The limit that left cells undetermined.
    pub stopped_by: Option<Stop>,
    /// What was asked of each cell.
    pub subject: Subject,
    pub(crate) cells: Vec<Cell>,
    /// If the subject needs them, the genus of each cell, and whether it is tame.
    pub(crate) genera: Vec<Option<(Box<str>, bool)>>,
}

impl Table {
    /// With no cell determined.
    pub(super) fn new(
        position: &str,
        variables: &[Variable],
        play: Play,
        subject: Option<Subject>,
        budget: &Budget,
    ) -> Result<Self, TableError> {
        let subject = subject.unwrap_or(if play == Play::Misere { Subject::Outcome } else { Subject::Value });
        let has_genera = matches!(subject, Subject::Genus | Subject::Tame);
        let cell_bytes = size_of::<Cell>() + if has_genera { GENUS_BYTES } else { 0 };
        let cells =
            variables.iter().fold(1usize, |cells, variable| cells.saturating_mul(variable.values.len()));
        let names = || variables.iter().map(|variable| &variable.name);
        let fault = match () {
            _ if !(1..=MAX_VARIABLES).contains(&variables.len()) => {
                format!("a table has from 1 to {MAX_VARIABLES} variables, such as i=0..35")
            }
            _ if !names().all_unique() => {
                format!("two variables are called `{}`", names().duplicates().take(1).join(""))
            }
            _ if variables.iter().any(|variable| variable.values.len() > MAX_VALUES) => {
                format!("a variable has at most {MAX_VALUES} values")
            }
            _ if variables.iter().any(|variable| variable.name.is_empty()) => {
                "a variable has no name".to_owned()
            }
            _ if cells == 0 => "a variable has no values".to_owned(),
            _ if cells > MAX_CELLS => format!("a table has at most {MAX_CELLS} cells, such as 4096 by 4096"),
            _ if cells * cell_bytes > usize::try_from(budget.memory()).unwrap_or(usize::MAX) => {
                return Err(PlayError::Halt(Halt::Stopped(Stop::Memory)).into());
            }
            _ => {
                return Ok(Self {
                    position: position.to_owned(),
                    play: if has_genera { Play::Misere } else { play },
                    variables: variables.to_vec(),
                    notes: Vec::new(),
                    stopped_by: None,
                    cells: vec![Cell::Undetermined; cells],
                    genera: vec![None; if has_genera { cells } else { 0 }],
                    subject,
                });
            }
        };
        Err(TableError::Variables(fault))
    }

    /// The cells along the last variable, for each choice of the others in turn. With one variable there is one row.
    pub fn rows(&self) -> impl Iterator<Item = &[Cell]> {
        self.cells.chunks(self.columns())
    }

    /// The variables' values in each cell that is known to be P, row by row.
    pub fn p_positions(&self) -> impl Iterator<Item = Vec<u64>> {
        self.cells
            .iter()
            .positions(|cell| cell.outcome() == Some(Outcome::P))
            .map(|index| self.values_at(index))
    }

    /// The number of cells that lack what was asked for.
    pub fn undetermined(&self) -> usize {
        let is_lacking = |cell: &&Cell| match cell {
            Cell::Undetermined => true,
            Cell::Outcome(_) => self.subject != Subject::Outcome,
            Cell::Value(_) | Cell::Infinite(_) | Cell::NoPosition => false,
        };
        self.cells.iter().filter(is_lacking).count()
    }

    pub(crate) fn columns(&self) -> usize {
        self.variables[self.variables.len() - 1].values.len()
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.cells[..]) + GENUS_BYTES * self.genera.len()
    }

    pub(crate) fn values_at(&self, mut index: usize) -> Vec<u64> {
        let mut values = vec![0; self.variables.len()];
        for (value, variable) in values.iter_mut().zip(&self.variables).rev() {
            (*value, index) = (variable.values[index % variable.values.len()], index / variable.values.len());
        }
        values
    }

    /// The first variables with these values, as in `i=3, j=5`.
    pub(crate) fn naming(&self, values: &[u64]) -> String {
        self.variables
            .iter()
            .zip(values)
            .map(|(variable, value)| format!("{}={value}", variable.name))
            .join(", ")
    }
}

/// Calls `visit` with the number of each cell in turn, and its values of the variables. It polls the budget.
pub(super) fn for_each_cell<E: From<Stop>>(
    variables: &[Variable],
    budget: &Budget,
    mut visit: impl FnMut(usize, &[u64]) -> Result<(), E>,
) -> Result<(), E> {
    const CELLS_PER_POLL: usize = 1 << 12;
    let (mut places, mut values) =
        (vec![0; variables.len()], variables.iter().map(|v| v.values[0]).collect_vec());
    for index in 0.. {
        if index % CELLS_PER_POLL == 0 {
            budget.poll()?;
        }
        visit(index, &values)?;
        let mut steps = places.iter_mut().zip(&mut values).zip(variables).rev();
        let has_next = steps.any(|((place, value), variable)| {
            *place = if *place + 1 == variable.values.len() { 0 } else { *place + 1 };
            *value = variable.values[*place];
            *place > 0
        });
        if !has_next {
            break;
        }
    }
    Ok(())
}

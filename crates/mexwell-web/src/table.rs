//! A table over one or two variables. It is filled in turns, so that Stop leaves the cells that were found by then.

use std::time::Duration;

use mexwell_core::games::Stop;
use mexwell_core::play::{Cell, Table, Variable, position_at};
use mexwell_core::sequence::Nimber;
use mexwell_core::{Budget, Play, Solver};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::play::Question;
use crate::{Event, Fault, json, report};

/// The page draws every cell, and must stay quick.
const MOST_CELLS: usize = 128 * 128;
const FIRST_TURN: Duration = Duration::from_millis(700);
const GROWTH: u32 = 4;

#[derive(Deserialize, TS)]
pub struct Grid {
    #[serde(flatten)]
    question: Question,
    rows: String,
    columns: String,
    /// Those of a run that was stopped, as [`Shown`] has them, to go on from.
    #[ts(optional)]
    cells: Option<Vec<Vec<Option<String>>>>,
}

#[derive(Deserialize, TS)]
pub struct Place {
    #[serde(flatten)]
    grid: Grid,
    /// In the order of the rows.
    index: usize,
}

impl Place {
    pub fn position(&self) -> Result<String, Fault> {
        let (variables, mut rest) = (self.grid.variables()?, self.index);
        let mut values = vec![0; variables.len()];
        for (value, Variable { values, .. }) in values.iter_mut().zip(&variables).rev() {
            (*value, rest) = (values[rest % values.len()], rest / values.len());
        }
        Ok(position_at(&self.grid.question.position, &variables, &values)?)
    }
}

impl Grid {
    fn variables(&self) -> Result<Vec<Variable>, Fault> {
        let typed = [("rows", &self.rows), ("columns", &self.columns)].into_iter();
        let read = |(name, text): (&str, &String)| {
            text.trim()
                .parse::<Variable>()
                .map_err(|fault| Fault::new(format!("in the {name}, {}", fault.cause())))
        };
        let variables =
            typed.filter(|(_, text)| !text.trim().is_empty()).map(read).collect::<Result<Vec<_>, _>>()?;
        if variables.iter().fold(1, |cells, variable| variable.values.len().saturating_mul(cells))
            > MOST_CELLS
        {
            return Err(Fault::new(format!(
                "the page shows at most {MOST_CELLS} cells, such as 128 by 128; `mexwell table` takes more"
            )));
        }
        Ok(variables)
    }

    /// The cells to which more work would add nothing.
    fn finished(&self, cells: &[Vec<Option<String>>]) -> Vec<Cell> {
        let cell = |text: &str| match self.question.play() {
            Play::Misere => text.parse().ok().map(Cell::Outcome),
            _ => text.parse().ok().map(|value| Cell::Value(Nimber(value))),
        };
        cells
            .iter()
            .flatten()
            .map(|text| text.as_deref().and_then(cell).unwrap_or(Cell::Undetermined))
            .collect()
    }

    pub fn fill(&self, budget: &Budget) -> Result<Shown, Fault> {
        let (variables, mut solver) = (self.variables()?, Solver::default());
        let (mut turn, mut fewest_open) = (FIRST_TURN, usize::MAX);
        let mut known = self.finished(self.cells.as_deref().unwrap_or_default());
        loop {
            let budget = budget.clone().with_time_limit(turn);
            let mut table = solver.table_from(
                &self.question.position,
                &variables,
                self.question.play(),
                &known,
                &budget,
            )?;
            if table.stopped_by != Some(Stop::Time) {
                return Ok(shown(&table));
            } else if table.undetermined() < fewest_open {
                fewest_open = table.undetermined();
                // It has not stopped for good.
                table.stopped_by = None;
                let table = shown(&table);
                known = self.finished(&table.cells);
                report(&json(&Event::Table { table }), "");
            }
            turn = turn.saturating_mul(GROWTH);
        }
    }
}

/// JavaScript would round large numbers, so all go as text.
#[derive(Serialize, TS)]
#[ts(rename = "Table")]
pub struct Shown {
    axes: Vec<Axis>,
    /// With one axis there is one row. A dash is no position, and null no answer.
    #[ts(type = r#"(Outcome | `${number}` | "-" | null)[][]"#)]
    cells: Vec<Vec<Option<String>>>,
    undetermined: usize,
    caveats: Vec<String>,
    csv: String,
}

#[derive(Serialize, TS)]
struct Axis {
    name: String,
    values: Vec<String>,
}

fn shown(table: &Table) -> Shown {
    let cell = |cell: &Cell| match cell {
        Cell::Value(value) => Some(value.to_string()),
        Cell::Outcome(outcome) | Cell::Infinite(outcome) => Some(outcome.to_string()),
        Cell::NoPosition => Some("-".to_owned()),
        _ => None,
    };
    let axis = |Variable { name, values, .. }: &Variable| Axis {
        name: name.clone(),
        values: values.iter().map(u64::to_string).collect(),
    };
    Shown {
        axes: table.variables.iter().map(axis).collect(),
        cells: table.rows().map(|row| row.iter().map(cell).collect()).collect(),
        undetermined: table.undetermined(),
        caveats: table.caveats(),
        csv: table.csv().to_string(),
    }
}

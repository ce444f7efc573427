//! The patterns of a table, and the verdict on a conjecture about it, as text.

use std::fmt;

use itertools::Itertools;
use serde::Serialize;

use super::layout;
use crate::budget::{Budget, Stop};
use crate::play::{Line, Table, TableVerdict};

const MOST_LINES_OF_A_KIND: usize = 40;

/// The lines of a table that seem to repeat. It serialises as the JSON of `mexwell table --patterns`.
#[derive(Clone, Debug, Serialize)]
pub struct Patterns {
    #[serde(skip)]
    heading: String,
    lines: Vec<Line>,
    /// Always false.
    proved: bool,
    stopped_by: Option<Stop>,
}

impl Patterns {
    /// # Errors
    /// The budget ends.
    pub fn of(table: &Table, budget: &Budget) -> Result<Self, Stop> {
        let heading = format!("The {} of {}", table.subjects(), table.title());
        Ok(Self { heading, lines: table.patterns(budget)?, proved: false, stopped_by: table.stopped_by })
    }
}

impl fmt::Display for Patterns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.heading)?;
        if self.lines.is_empty() {
            writeln!(f, "No row, column or diagonal shows a period three times over; a larger table might.")?;
        } else {
            writeln!(
                f,
                "These periods are seen in the table, and are not proved. Each period adds the saltus to the values."
            )?;
        }
        for lines in self.lines.chunk_by(|a, b| a.along == b.along) {
            let (along, runner) = (&lines[0].along, &lines[0].along[lines[0].along.len() - 1]);
            let (title, place) = match along.len() {
                1 => (format!("Along {runner}"), "line"),
                _ => (format!("Along the diagonals, counted in {runner}"), "first cell"),
            };
            let row = |line: &Line| {
                let fixed = line.start.iter().filter(|(name, _)| along.len() > 1 || *name != runner);
                let name = fixed.map(|(name, value)| format!("{name}={value}")).join(", ");
                vec![
                    name,
                    line.period.to_string(),
                    line.saltus.to_string(),
                    format!("{runner}={}..{}", line.from, line.to),
                ]
            };
            let rows = lines.iter().take(MOST_LINES_OF_A_KIND).map(row);
            write!(f, "\n{title}\n{}", layout::headed_table(&[place, "period", "saltus", "seen for"], rows))?;
            if lines.len() > MOST_LINES_OF_A_KIND {
                writeln!(f, "  and {} more, which the JSON lists", lines.len() - MOST_LINES_OF_A_KIND)?;
            }
        }
        self.stopped_by
            .map_or(Ok(()), |stop| writeln!(f, "\nSome cells are not determined: stopped by {stop}."))
    }
}

impl fmt::Display for TableVerdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { tested, failed, undetermined, .. } = self;
        match (&self.counterexample, &self.found, &self.conjectured) {
            (Some(values), Some(found), Some(conjectured)) => {
                let values = values.iter().map(|(name, value)| format!("{name}={value}")).join(", ");
                writeln!(
                    f,
                    "refuted: the least counterexample is {values}, where the table has {found} and the conjecture says {conjectured}"
                )?;
                writeln!(f, "{failed} of {tested} cells disagree.")?;
            }
            _ => writeln!(f, "no counterexample among {tested} cells; that is no proof")?,
        }
        if *undetermined > 0 {
            writeln!(f, "{undetermined} cells are not determined, and were not compared.")?;
        }
        self.stopped_by.map_or(Ok(()), |stop| writeln!(f, "The work was stopped by {stop}."))
    }
}

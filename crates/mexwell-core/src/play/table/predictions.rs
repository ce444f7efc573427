//! Tests a formula, or any function of the variables, against a table.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::Serialize;

use super::result::{Cell, Table, TableError, for_each_cell};
use crate::budget::{Budget, Stop};
use crate::notation::NotationError;
use crate::notation::variable::Variable;
use crate::play::{Outcome, PlayError, Subject};
use crate::rules::Halt;
use crate::syntax::{Cursor, Expression};

/// What a conjecture says of one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prediction {
    /// Whether it is a P-position.
    IsP(bool),
    /// Its Grundy value or, in misère play, its misère Grundy value.
    Value(i128),
}

/// What the test of a conjecture on a [`Table`] found. Agreement is no proof.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct TableVerdict {
    /// The number of cells that were compared.
    pub tested: usize,
    /// The number of those that disagree.
    pub failed: usize,
    /// The number of cells that lack the answer, and so were not compared.
    pub undetermined: usize,
    /// Of the cells that disagree, the first with the least sum of its variables.
    pub counterexample: Option<BTreeMap<String, u64>>,
    /// What the table has there: a value or an outcome.
    pub found: Option<String>,
    /// What the conjecture says there.
    pub conjectured: Option<String>,
    /// The limit that left cells undetermined, or ended the test.
    pub stopped_by: Option<Stop>,
}

impl Prediction {
    /// Reads a condition on the variables, which claims that just those cells are P; or a formula for the value.
    ///
    /// # Errors
    /// Wrong notation.
    pub fn parse(
        text: &str,
        variables: &[Variable],
    ) -> Result<impl Fn(&[u64]) -> Result<Option<Self>, Halt> + use<>, NotationError> {
        let names = variables.iter().map(|variable| &*variable.name).collect_vec();
        let formula = Cursor::read_all(text.trim(), |cursor| Expression::read(cursor, &names))?;
        Ok(move |values: &[u64]| {
            let value = formula.value(values).map_err(Halt::failed)?;
            Ok(Some(if formula.is_condition() { Self::IsP(value == 1) } else { Self::Value(value) }))
        })
    }
}

impl Table {
    /// Compares each cell with what `predict` says for its variables' values, unless that is `None`.
    ///
    /// # Errors
    /// It fails, or predicts a value where the table has only outcomes.
    pub fn test(
        &self,
        mut predict: impl FnMut(&[u64]) -> Result<Option<Prediction>, Halt>,
        budget: &Budget,
    ) -> Result<TableVerdict, TableError> {
        let (mut verdict, mut least) =
            (TableVerdict { stopped_by: self.stopped_by, ..TableVerdict::default() }, u128::MAX);
        let tested = for_each_cell(&self.variables, budget, |index, values| {
            let cell = self.cells[index];
            let Some(prediction) = (cell != Cell::NoPosition).then(|| predict(values)).transpose()?.flatten()
            else {
                return Ok(());
            };
            let agrees = match (prediction, cell) {
                (Prediction::IsP(is_p), _) => cell.outcome().map(|outcome| is_p == (outcome == Outcome::P)),
                _ if self.subject == Subject::Outcome => {
                    return Err(Halt::failed(
                        "the table has only outcomes; test a condition, such as i = j, or have it show values",
                    ));
                }
                (_, Cell::Infinite(_)) => Some(false),
                (Prediction::Value(value), _) => cell.value().map(|found| value == found.0.into()),
            };
            verdict.undetermined += usize::from(agrees.is_none());
            verdict.tested += usize::from(agrees.is_some());
            verdict.failed += usize::from(agrees == Some(false));
            let size = values.iter().map(|&value| u128::from(value)).sum();
            if agrees == Some(false) && size < least {
                least = size;
                let names = self.variables.iter().map(|variable| variable.name.clone());
                verdict.counterexample = Some(names.zip(values.iter().copied()).collect());
                (verdict.found, verdict.conjectured) = match prediction {
                    Prediction::IsP(is_p) => (
                        cell.outcome().map(|found| found.to_string()),
                        Some(if is_p { "P" } else { "not P" }.to_owned()),
                    ),
                    Prediction::Value(value) => (
                        Some(cell.value().map_or("∞".to_owned(), |found| found.to_string())),
                        Some(value.to_string()),
                    ),
                };
            }
            Ok(())
        });
        match tested {
            Err(Halt::Stopped(stop)) => Ok(TableVerdict { stopped_by: Some(stop), ..verdict }),
            tested => Ok(tested.map(|()| verdict).map_err(PlayError::Halt)?),
        }
    }
}

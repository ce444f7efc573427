//! Tables over some variables.

use anyhow::{Context, bail};
use mexwell_core::play::{Cell, Prediction, Subject, Variable};
use mexwell_core::present::Patterns;
use mexwell_core::{Heap, Solver};
use mexwell_store::{errors, graph_files};
use pyo3::prelude::*;
use pyo3::types::PyBool;
use serde_json::json;

use crate::errors::Result;
use crate::game::Game;
use crate::own_game::in_python;
use crate::play::{Convention, Position};
use crate::run::Run;
use crate::states::{Keyed, States};
use crate::{Answer, answer, json};

#[pyclass(frozen, module = "mexwell._native")]
pub struct Table(mexwell_core::play::Table);

/// The variables, the convention, and what to show unless that is the default.
#[derive(FromPyObject)]
struct Question(Vec<(String, Vec<u64>)>, Convention, Option<String>);

impl Question {
    fn variables(&self) -> Vec<Variable> {
        self.0.iter().map(|(name, values)| Variable::new(name, values.iter().copied())).collect()
    }

    fn solver(&self) -> anyhow::Result<Solver> {
        let subject =
            self.2.as_ref().map(|show| serde_json::from_value::<Subject>(json!(show))).transpose().ok();
        let subject = subject.context(r#"show is "outcome", "value", "genus" or "tame""#)?;
        Ok(subject.into_iter().fold(Solver::default(), Solver::tabulating))
    }
}

#[pymethods]
impl Table {
    /// With how each graph was read.
    #[staticmethod]
    fn of_text(py: Python<'_>, run: &Run, text: &str, question: Question) -> Result<(Self, Vec<Answer>)> {
        run.go(py, |budget| {
            let (variables, mut readings) = (question.variables(), Vec::new());
            let text = graph_files::expand(text, &variables, &mut readings, budget)?;
            let table = question.solver()?.table(&text, &variables, question.1.into(), budget);
            Ok((Self(table.map_err(errors::of_table)?), readings.iter().map(answer).collect()))
        })
    }

    /// If each cell is one state of a game, `states` numbers those. `name` is asked at the end.
    #[staticmethod]
    fn of_function(
        py: Python<'_>,
        run: &Run,
        name: Py<PyAny>,
        position: Py<PyAny>,
        states: Option<&Bound<'_, PyAny>>,
        question: Question,
    ) -> Result<Self> {
        let position = |values: &[u64]| {
            in_python(|py| {
                let found: Option<Py<Position>> = position.call1(py, (values,))?.extract(py)?;
                Ok(Ok(found.map(|found| found.get().0.clone())))
            })
        };
        let rules = states.map(States::new).transpose()?.map(Keyed);
        let mut table = run.here(py, |budget| {
            let (mut solver, variables, play) = (question.solver()?, question.variables(), question.1.into());
            match &rules {
                // To take the GIL for each position would be slower than the position.
                Some(rules) => Python::attach(|_| {
                    let cells = (rules, |values: &[u64]| rules.key_of_cell(values));
                    solver.table_of_rules("", cells, position, &variables, play, budget)
                }),
                None => solver.table_of("", position, &variables, play, budget),
            }
            .map_err(errors::of_table)
        })?;
        table.position = name.call0(py)?.extract(py)?;
        Ok(Self(table))
    }

    #[staticmethod]
    fn of_misere_heaps(py: Python<'_>, run: &Run, game: &Game, heaps: u64) -> Result<Self> {
        run.go(py, |budget| {
            Solver::default()
                .misere_sequence(&game.0, Heap(heaps), budget)
                .map(Self)
                .map_err(errors::of_table)
        })
    }

    #[staticmethod]
    fn unpacked(text: &str) -> Result<Self> {
        Ok(Self(
            mexwell_core::play::Table::unpacked(text)
                .context("this pickle holds no table of this version")?,
        ))
    }

    fn write(&self, py: Python<'_>, form: &str) -> Result<String> {
        let Self(table) = self;
        Ok(py.detach(|| {
            Ok(match form {
                "heading" => json(&json!({
                    "position": table.position, "play": table.play, "show": table.subject, "variables": table.variables,
                    "undetermined": table.undetermined(), "notes": table.notes, "stopped_by": table.stopped_by,
                })),
                "packed" => table.packed(),
                "outcomes" => table.rows().flatten().map(outcome_sign).collect(),
                "genera" => json(&table.genera().collect::<Vec<_>>()),
                "text" => table.to_string(),
                "csv" => table.csv().to_string(),
                "latex" => table.latex(),
                "svg" => table.plot_svg(),
                "p-svg" => table.p_plot_svg().context("a plot of the P-positions takes two variables")?,
                _ => bail!("a table has no form `{form}`"),
            })
        })?)
    }

    /// As little-endian 64-bit numbers, with -1 where there is none.
    fn values(&self) -> Vec<u8> {
        let value = |cell: &Cell| cell.value().map_or(u64::MAX, |value| value.0).to_le_bytes();
        self.0.rows().flatten().flat_map(value).collect()
    }

    fn patterns(&self, py: Python<'_>, run: &Run) -> Result<Answer> {
        run.go(py, |budget| Ok(answer(&Patterns::of(&self.0, budget)?)))
    }

    fn test_formula(&self, py: Python<'_>, run: &Run, formula: &str) -> Result<Answer> {
        run.go(py, |budget| {
            let verdict = self.0.test(Prediction::parse(formula, &self.0.variables)?, budget);
            Ok(answer(&verdict.map_err(errors::of_table)?))
        })
    }

    fn test_function(&self, py: Python<'_>, run: &Run, function: Py<PyAny>) -> Result<Answer> {
        let predict = |values: &[u64]| {
            in_python(|py| {
                let said = function.bind(py).call1((values,))?;
                Ok(Ok(match said.cast::<PyBool>() {
                    Ok(is_p) => Some(Prediction::IsP(is_p.is_true())),
                    Err(_) => said.extract::<Option<i128>>()?.map(Prediction::Value),
                }))
            })
        };
        run.here(py, |budget| Ok(answer(&self.0.test(predict, budget).map_err(errors::of_table)?)))
    }
}

fn outcome_sign(cell: &Cell) -> char {
    match cell.outcome() {
        Some(outcome) => ['P', 'N', 'D'][outcome as usize],
        None if *cell == Cell::NoPosition => '-',
        None => '?',
    }
}

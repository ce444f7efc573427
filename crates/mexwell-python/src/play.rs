//! Positions, and the solver's questions about them.

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use mexwell_core::play::{Comparison, Genus, GroupRule, Move};
use mexwell_core::{Budget, Heap, Play};
use mexwell_store::{graph_files, saved_search};
use pyo3::prelude::*;

use crate::errors::Result;
use crate::game::Game;
use crate::run::Run;
use crate::{Answer, answer, drawn};

#[pyclass(frozen, module = "mexwell._native")]
pub struct Position(pub mexwell_core::Position);

/// Whether play is misère, and whether a spent group offers one more move.
#[derive(Clone, Copy, FromPyObject)]
pub struct Convention(bool, bool);

impl From<Convention> for Play {
    fn from(Convention(is_misere, has_extra_move): Convention) -> Self {
        let rule = if has_extra_move { GroupRule::ExtraMove } else { GroupRule::Lose };
        if is_misere { Self::Misere } else { Self::Normal(rule) }
    }
}

fn step(step: Move) -> (String, Position) {
    (step.description, Position(step.to))
}

#[pymethods]
impl Position {
    #[new]
    fn new(text: &str) -> Result<Self> {
        Ok(Self(mexwell_core::Position::parse(text)?))
    }

    /// `text` with its files written out, and how each graph was read.
    #[staticmethod]
    fn expand(text: &str) -> Result<(String, Vec<Answer>)> {
        let mut readings = Vec::new();
        let text = graph_files::expand(text, &[], &mut readings, &Budget::default())?;
        Ok((text, readings.iter().map(answer).collect()))
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn plus(&self, other: &Self) -> Self {
        Self(&self.0 + &other.0)
    }

    fn times(&self, copies: u64) -> Option<Self> {
        self.0.times(copies).map(Self)
    }

    fn summands(&self) -> Vec<Self> {
        self.0.summands().into_iter().map(Self).collect()
    }

    fn draw(&self) -> String {
        self.0.draw()
    }

    fn moves(&self, py: Python<'_>, run: &Run, play: Convention, most: usize) -> Result<Vec<(String, Self)>> {
        run.go(py, |budget| Ok(self.0.moves(play.into(), most, budget)?.into_iter().map(step).collect()))
    }
}

#[pyclass(frozen, module = "mexwell._native")]
pub struct Solver(Mutex<mexwell_core::Solver>);

impl Solver {
    fn ask<T: Send>(
        &self,
        py: Python<'_>,
        run: &Run,
        question: impl FnOnce(&mut mexwell_core::Solver, &Budget) -> anyhow::Result<T> + Send,
    ) -> Result<T> {
        run.go(py, |budget| question(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner), budget))
    }
}

/// With its LaTeX.
pub type Typeset = (Answer, String);

fn typeset(genus: &Genus) -> Typeset {
    (answer(genus), genus.latex())
}

fn compared(comparison: Comparison) -> (Answer, Option<Position>) {
    (answer(&comparison), comparison.distinguisher.map(Position))
}

#[pymethods]
impl Solver {
    #[new]
    #[pyo3(signature = (explains = false, most_moves = None))]
    fn new(explains: bool, most_moves: Option<usize>) -> Self {
        let solver = most_moves
            .into_iter()
            .fold(mexwell_core::Solver::default(), mexwell_core::Solver::with_most_moves);
        Self(Mutex::new(if explains { solver.with_working() } else { solver }))
    }

    #[pyo3(signature = (run, position, play, checkpoint = None))]
    fn solve(
        &self,
        py: Python<'_>,
        run: &Run,
        position: &Position,
        play: Convention,
        checkpoint: Option<PathBuf>,
    ) -> Result<(Typeset, Vec<(String, Position)>)> {
        self.ask(py, run, |solver, budget| {
            let mut solution = match checkpoint {
                Some(path) => saved_search::solve(solver, (&position.0, play.into()), &path, budget)?,
                None => solver.solve(&position.0, play.into(), budget)?,
            };
            let (text, latex) = (solution.to_string(), solution.latex());
            let moves = std::mem::take(&mut solution.winning_moves);
            Ok((((crate::json(&solution), text), latex), moves.into_iter().map(step).collect()))
        })
    }

    fn choose_move(
        &self,
        py: Python<'_>,
        run: &Run,
        position: &Position,
        play: Convention,
    ) -> Result<Option<(String, Position)>> {
        self.ask(py, run, |solver, budget| {
            Ok(solver.choose_move(&position.0, play.into(), budget)?.map(step))
        })
    }

    /// The best move, and the working.
    fn hint(
        &self,
        py: Python<'_>,
        run: &Run,
        position: &Position,
        play: Convention,
    ) -> Result<Option<((String, Position), String)>> {
        self.ask(py, run, |solver, budget| {
            Ok(solver
                .hint(&position.0, play.into(), budget)?
                .map(|hint| (step(hint.step), hint.working.join("\n"))))
        })
    }

    /// The review, and the better move of each slip.
    fn review(
        &self,
        py: Python<'_>,
        run: &Run,
        turns: Vec<(PyRef<Position>, PyRef<Position>)>,
        play: Convention,
    ) -> Result<(Answer, Vec<(String, Position)>)> {
        let turns: Vec<_> = turns.iter().map(|(before, after)| (before.0.clone(), after.0.clone())).collect();
        self.ask(py, run, |solver, budget| {
            let review = solver.review(&turns, play.into(), budget)?;
            Ok((answer(&review), review.slips.into_iter().map(|slip| step(slip.better)).collect()))
        })
    }

    fn move_graph(
        &self,
        py: Python<'_>,
        run: &Run,
        position: &Position,
        play: Convention,
    ) -> Result<(String, String)> {
        self.ask(py, run, |solver, budget| Ok(solver.move_graph(&position.0, play.into(), budget)?))
            .map(drawn)
    }

    fn genus(&self, py: Python<'_>, run: &Run, position: &Position) -> Result<Typeset> {
        self.ask(py, run, |solver, budget| Ok(typeset(&solver.genus(&position.0, budget)?)))
    }

    /// The table, and each of its rows.
    fn genus_table(
        &self,
        py: Python<'_>,
        run: &Run,
        game: &Game,
        heaps: u64,
    ) -> Result<(Typeset, Vec<Typeset>)> {
        let table =
            self.ask(py, run, |solver, budget| Ok(solver.genus_table(&game.0, Heap(heaps), budget)?))?;
        Ok(((answer(&table), table.latex(&game.0.to_string())), table.heaps.iter().map(typeset).collect()))
    }

    fn compare(
        &self,
        py: Python<'_>,
        run: &Run,
        a: &Position,
        b: &Position,
        play: Convention,
        within: Option<&Game>,
    ) -> Result<(Answer, Option<Position>)> {
        self.ask(py, run, |solver, budget| {
            Ok(compared(match within {
                Some(game) => solver.compare_within(&a.0, &b.0, &game.0, budget)?,
                None => solver.compare(&a.0, &b.0, play.into(), budget)?,
            }))
        })
    }

    fn compare_games(
        &self,
        py: Python<'_>,
        run: &Run,
        a: &Game,
        b: &Game,
        play: Convention,
        heaps: Option<u64>,
    ) -> Result<(Answer, Option<Position>)> {
        self.ask(py, run, |solver, budget| {
            Ok(compared(solver.compare_games([&a.0, &b.0], play.into(), heaps.map(Heap), budget)?))
        })
    }
}

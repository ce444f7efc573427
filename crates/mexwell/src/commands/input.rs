//! Games and positions from the command line, where `@FILE` may stand for a graph. An answer says how each was read.

use std::fmt::Display;

use itertools::Itertools;
use mexwell_core::play::Variable;
use mexwell_core::{Budget, Game, Position};
use serde::Serialize;

use crate::graph_files::{self, Reading};
use crate::output;

pub struct Input {
    budget: Budget,
    graphs: Vec<Reading>,
}

#[derive(Serialize)]
struct WithGraphs<'a, T> {
    #[serde(flatten)]
    answer: &'a T,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    graphs: &'a [Reading],
}

impl Input {
    pub fn new(budget: &Budget) -> Self {
        Self { budget: budget.clone(), graphs: Vec::new() }
    }

    pub fn text(&mut self, typed: &str) -> anyhow::Result<String> {
        self.text_with(&[], typed)
    }

    pub fn text_with(&mut self, variables: &[Variable], typed: &str) -> anyhow::Result<String> {
        graph_files::expand(typed, variables, &mut self.graphs, &self.budget)
    }

    pub fn position(&mut self, typed: &str) -> anyhow::Result<Position> {
        Ok(Position::parse_within(&self.text(typed)?, &self.budget)?)
    }

    pub fn game(&mut self, typed: &str) -> anyhow::Result<Game> {
        Ok(Game::parse(&self.text(typed)?, &self.budget)?)
    }

    /// A line for each graph.
    pub fn lines(&self) -> String {
        self.graphs.iter().map(|graph| format!("{graph}\n")).join("")
    }

    /// For a command whose output is a file, or another program's input.
    pub fn note(&self) {
        self.graphs.iter().for_each(output::note);
    }

    pub fn print(&self, answer: &(impl Display + Serialize), is_json: bool) -> anyhow::Result<()> {
        if is_json { self.print_json(answer) } else { self.print_text(answer) }
    }

    pub fn print_text(&self, answer: impl Display) -> anyhow::Result<()> {
        output::print(format_args!("{}{answer}", self.lines()))
    }

    pub fn print_bare(&self, answer: impl Display) -> anyhow::Result<()> {
        self.note();
        output::print(answer)
    }

    pub fn print_json(&self, answer: &impl Serialize) -> anyhow::Result<()> {
        output::print_json(&self.with_graphs(answer))
    }

    pub fn with_graphs<'a>(&'a self, answer: &'a impl Serialize) -> impl Serialize {
        WithGraphs { answer, graphs: &self.graphs }
    }
}

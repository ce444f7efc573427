//! A game's own account of a board's Grundy value, for explanations and strategy sheets.

use itertools::Itertools;

use crate::rules::{abridged, binary_columns};

pub struct Reason {
    /// How to find the value of any board of the game.
    pub rule: String,
    /// What that gives for this board, a step to a line.
    pub facts: Vec<String>,
    /// For a game with a [`tameness`](super::Board::tameness), when a board is fickle. It follows "if".
    pub fickle: Option<&'static str>,
}

impl Reason {
    pub(super) fn new(rule: impl Into<String>, facts: Vec<String>) -> Self {
        Self { rule: rule.into(), facts, fickle: None }
    }

    /// For a board that plays as Nim with these `heaps`, which follow `opening`.
    pub(super) fn of_heaps(rule: impl Into<String>, opening: &str, heaps: impl Iterator<Item = u64>) -> Self {
        let heaps = heaps.collect_vec();
        let listed = if heaps.is_empty() { "none".to_owned() } else { abridged(heaps.iter().join(", ")) };
        Self::new(rule, [vec![format!("{opening}: {listed}.")], binary_columns(&heaps)].concat())
    }

    pub(super) fn fickle_if(self, condition: &'static str) -> Self {
        Self { fickle: Some(condition), ..self }
    }
}

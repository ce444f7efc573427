//! The data that describes a rule. Text, LaTeX and the page are made from it.

use super::Sum;
use crate::rules::Heap;

pub(crate) struct Account {
    /// What is proved, in a few sentences.
    pub statements: Vec<String>,
    /// The rule in full. Empty if it is too long for a reader.
    pub details: Vec<Block>,
}

pub(crate) enum Block {
    Paragraphs(Vec<String>),
    /// Paragraphs that a player can do without.
    Remarks(Vec<String>),
    /// Titled rows with a column for each heap, which may be broken across lines.
    Rows(Vec<(&'static str, Vec<String>)>),
    /// The first row is the header.
    Table(Vec<Vec<String>>),
    /// The sums of these heaps, each with its Grundy value, that do not act as in normal play.
    Exceptions(Vec<(Heap, u64)>),
    /// How the whole quotient arises from a partial one whose kernel is the Grundy values.
    LaterGenerators,
}

/// How the formulas in a sentence are set.
pub(crate) struct Style {
    pub heap: fn(Heap) -> String,
    /// Whether the reader has been told what that stands for.
    pub is_heap_defined: bool,
    /// Stands on both sides of a formula.
    pub formula: &'static str,
    pub times: &'static str,
    pub minus: &'static str,
    pub at_least: &'static str,
    pub at_most: &'static str,
}

/// A sum for each pair of numbers, by which a rule shows that its quotient is infinite.
pub(crate) struct Plane {
    /// The sum, with the letters of `variables` in it. Hn is heap n.
    pub formula: String,
    pub variables: [&'static str; 2],
    pub sum: Box<dyn Fn(u64, u64) -> Sum>,
}

/// Each heap with a plus after it.
pub(super) fn summands(heaps: &[Heap]) -> String {
    heaps.iter().map(|heap| format!("H{heap} + ")).collect()
}

/// As in `k` or `4k`.
pub(super) fn multiple(factor: u64, variable: &str) -> String {
    if factor == 1 { variable.to_owned() } else { format!("{factor}{variable}") }
}

/// As in `1, 4 or 5`. Empty if there are none.
pub(crate) fn alternatives(items: impl Iterator<Item: ToString>) -> String {
    let mut items: Vec<String> = items.map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} or {last}", items.join(", ")) }
}

pub(super) fn once_each(heaps: &[Heap]) -> Sum {
    heaps.iter().map(|&heap| (heap, 1)).collect()
}

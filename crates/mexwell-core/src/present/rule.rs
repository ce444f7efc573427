//! The account of a rule, as text and as LaTeX.

use itertools::Itertools;

use super::{by_grundy, layout};
use crate::outcome_rule::{Account, Block, Style};
use crate::quotient::Quotient;

pub(super) const TEXT: Style = Style {
    heap: |heap| format!("H{heap}"),
    is_heap_defined: false,
    formula: "",
    times: "·",
    minus: "−",
    at_least: "≥",
    at_most: "≤",
};
pub(super) const LATEX: Style = Style {
    heap: |heap| format!("H_{{{heap}}}"),
    is_heap_defined: true,
    formula: "$",
    times: r" \cdot ",
    minus: "-",
    at_least: r"\ge",
    at_most: r"\le",
};

/// The rule in full, if a reader can follow it.
pub(super) fn text(account: &Account, quotient: &Quotient) -> Option<String> {
    let block = |block: &Block| match block {
        Block::Paragraphs(all) | Block::Remarks(all) => {
            all.iter().map(|one| layout::wrapped(one.split(' ').map(str::to_owned), " ")).join("\n")
        }
        Block::Rows(rows) => layout::table(&broken(rows, 20).concat()),
        Block::Table(rows) => layout::table(rows) + "\n",
        Block::Exceptions(loose) => by_grundy::Exceptions::of(quotient, loose).text(),
        Block::LaterGenerators => by_grundy::pattern_text(quotient),
    };
    (!account.details.is_empty()).then(|| account.details.iter().map(block).collect())
}

/// The sentences for a theorem, and what follows it.
pub(super) fn latex(account: &Account, quotient: &Quotient) -> (String, String) {
    if account.details.is_empty() {
        let tables = "The rule's tables are in the quotient's file, which Mexwell saves and checks.\n";
        return (account.statements.join("\n") + "\n", tables.to_owned());
    }
    let block = |block: &Block| match block {
        Block::Paragraphs(all) | Block::Remarks(all) => all.join("\n") + "\n",
        Block::Rows(rows) => broken(rows, 12).iter().map(|rows| tabular(rows, "r")).collect(),
        Block::Table(rows) => tabular(rows, "l"),
        Block::Exceptions(loose) => by_grundy::Exceptions::of(quotient, loose).latex(),
        Block::LaterGenerators => by_grundy::pattern_latex(quotient),
    };
    let advice = account.statements[1..].join("\n");
    (
        format!("{advice}\nThe outcome of every sum of heaps is given by the rule below.\n"),
        account.details.iter().map(block).collect(),
    )
}

/// Tables of at most so many heaps each.
pub(super) fn broken(rows: &[(&str, Vec<String>)], heaps: usize) -> Vec<Vec<Vec<String>>> {
    let part = |first: usize| {
        let row = |(title, cells): &(&str, Vec<String>)| {
            [(*title).to_owned()].into_iter().chain(cells.iter().skip(first).take(heaps).cloned()).collect()
        };
        rows.iter().map(row).collect()
    };
    (0..rows[0].1.len()).step_by(heaps).map(part).collect()
}

/// The first row is the header. Cells hold only words, numbers and punctuation.
fn tabular(rows: &[Vec<String>], alignment: &str) -> String {
    let cells = |row: &Vec<String>| row.iter().map(|cell| cell.replace('…', "\\dots")).collect();
    super::latex::table(&alignment.repeat(rows[0].len()), cells(&rows[0]), rows[1..].iter().map(cells))
}

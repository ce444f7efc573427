//! A sequence, a genus and a solution, each as a LaTeX document that compiles alone.

use itertools::Itertools;

use super::latex::{self, notation, text};
use crate::play::{Genus, GenusTable, Solution};
use crate::rules::{Heap, Position, abridged};
use crate::sequence::Sequence;

const MOST_HEAPS: u64 = 2000;
const MOST_MOVES: usize = 100;

fn formula(position: &Position) -> String {
    format!("${}$", notation(&abridged(position.to_string())))
}

impl Sequence {
    /// A LaTeX document with what is proved or seen, and a table of the values: to the end of a period, or of the first 2,000.
    pub fn latex(&self) -> String {
        let period = self
            .pattern
            .filter(|pattern| pattern.preperiod.0 + pattern.period <= self.heaps.0.min(MOST_HEAPS));
        let end = period.map_or(self.heaps.0.min(MOST_HEAPS), |pattern| pattern.preperiod.0 + pattern.period);
        let fitting = latex::columns_that_fit(self.largest().0.to_string().len().max(2), 4) as u64;
        let columns = period.map(|pattern| pattern.period).filter(|&period| period <= fitting);
        let columns = columns.map_or(fitting.min(10), |period| period * (10 / period).max(1));
        let values = (0..(end + 1).next_multiple_of(columns)).map_while(|heap| self.value(Heap(heap)));
        let values =
            values.take(self.heaps.index().saturating_add(1)).map(|value| value.to_string()).collect_vec();
        let header = ["heap".to_owned()].into_iter().chain((0..columns).map(|offset| format!("$+{offset}$")));
        let rows = values.chunks(columns as usize).zip((0u64..).step_by(columns as usize));
        let rows = rows.map(|(values, first)| [&[first.to_string()], values].concat());
        let sentence = |line: &String| {
            let (first, rest) = line.split_at(line.chars().next().map_or(0, char::len_utf8));
            text(&format!("{}{}.", first.to_uppercase(), rest.trim_end_matches('.')))
        };
        latex::document(&format!(
            "The Grundy values of ${}$, for heaps 0 to {}.\n{}\n{}",
            notation(&abridged(self.game.to_string())),
            values.len().saturating_sub(1),
            self.statements().iter().map(sentence).format("\n"),
            latex::table(&format!("r|{}", "r".repeat(columns as usize)), header.collect(), rows)
        ))
    }
}

impl Genus {
    /// A LaTeX document with the genus and the canonical form.
    pub fn latex(&self) -> String {
        let canonical =
            self.canonical.iter().map(|form| format!("Its mis\\`ere canonical form is {}.\n", formula(form)));
        latex::document(&format!(
            "The position {} has genus {}, and is {}.\nIts Grundy value is {}, and its mis\\`ere Grundy value is {}.\n{}",
            formula(&self.position),
            latex::genus(&self.genus),
            self.kind,
            self.grundy,
            self.misere_grundy,
            canonical.format("")
        ))
    }
}

impl GenusTable {
    /// A LaTeX document with a row for each heap. `game` names them.
    pub fn latex(&self, game: &str) -> String {
        const LONGEST_FORM: usize = 30;
        let row = |(heap, genus): (usize, &Genus)| {
            let form = genus.canonical.as_ref().filter(|form| form.to_string().len() <= LONGEST_FORM);
            vec![
                heap.to_string(),
                latex::genus(&genus.genus),
                genus.kind.to_string(),
                form.map_or("(long)".to_owned(), formula),
            ]
        };
        let header = ["heap", "genus", "kind", "canonical form"].map(str::to_owned).into();
        let stop = self
            .stopped_by
            .map_or(String::new(), |stop| format!("Later heaps are not determined: stopped by {stop}.\n"));
        let table = latex::table("rlll", header, self.heaps.iter().enumerate().map(row));
        latex::document(&format!(
            "The genus of each heap of ${}$.\n{table}{stop}",
            notation(&abridged(game.to_owned()))
        ))
    }
}

impl Solution {
    /// A LaTeX document with the outcome, any working, and the first 100 winning moves.
    pub fn latex(&self) -> String {
        let mut body = format!(
            "The position {} in {}{}",
            formula(&self.position),
            text(&self.play.to_string()),
            text(self.rule())
        );
        body += &match self.outcome {
            Some(outcome) => format!(
                " has the outcome $\\mathcal{{{outcome}}}$: {}{}.\n",
                outcome.verdict(),
                text(&self.value())
            ),
            None => " is not determined.\n".to_owned(),
        };
        body += &self
            .notes
            .iter()
            .map(String::as_str)
            .chain(self.caveat())
            .map(|note| text(note) + "\n")
            .join("");
        let working = self.working.as_deref().unwrap_or_default();
        for lines in working.chunk_by(|a, b| a.starts_with(' ') == b.starts_with(' ')) {
            let is_table = lines.iter().any(|line| line.trim_start().contains("  "));
            body += &match lines[0].starts_with(' ') {
                true if is_table => latex::aligned(lines),
                true => format!(
                    "\\begin{{quote}}\n{}\n\\end{{quote}}\n",
                    lines.iter().map(|line| text(line.trim())).format("\\par\n")
                ),
                false => format!("\n{}\n", lines.iter().map(|line| text(line)).format("\n")),
            };
        }
        body += &self
            .moves_heading()
            .map_or(String::new(), |heading| format!("\n{}.\n", text(heading.trim_end_matches('.'))));
        let items = self
            .winning_moves
            .iter()
            .take(MOST_MOVES)
            .map(|step| format!("\\item {}: {}\n", text(&step.description), formula(&step.to)));
        if !self.winning_moves.is_empty() {
            let more = if self.winning_moves.len() > MOST_MOVES { "\\item \\dots\n" } else { "" };
            body += &format!("\\begin{{itemize}}\n{}{more}\\end{{itemize}}\n", items.format(""));
        }
        latex::document(&body)
    }
}

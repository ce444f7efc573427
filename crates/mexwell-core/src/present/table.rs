//! A table as a grid or a stack of them, a list of its P-positions, CSV and LaTeX.

use std::fmt;

use itertools::Itertools;

use super::{latex, layout};
use crate::play::{Cell, Outcome, Play, Subject, Table};
use crate::rules::abridged;

/// With one variable, the cells are printed so many to a line.
const CELLS_PER_LINE: usize = 20;

/// Text that is made as it is printed, since it may be larger than the table.
struct Written<F: Fn(&mut fmt::Formatter<'_>) -> fmt::Result>(F);

impl<F: Fn(&mut fmt::Formatter<'_>) -> fmt::Result> fmt::Display for Written<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0(f)
    }
}

impl Cell {
    fn sign(self) -> String {
        match self {
            Self::Value(value) => value.to_string(),
            Self::Outcome(outcome) | Self::Infinite(outcome) => outcome.to_string(),
            Self::NoPosition => "-".to_owned(),
            Self::Undetermined => "?".to_owned(),
        }
    }
}

impl Table {
    /// What a cell is.
    pub(super) fn subject_name(&self) -> &'static str {
        match (self.subject, self.play) {
            (Subject::Value, Play::Misere) => "misère Grundy value",
            (Subject::Value, _) => "Grundy value",
            (Subject::Outcome, _) => "outcome",
            (Subject::Genus, _) => "genus",
            (Subject::Tame, _) => "tameness",
        }
    }

    /// The same in one word, for the head of a row or a column.
    fn subject_word(&self) -> &'static str {
        ["outcome", "value", "genus", "tame"][self.subject as usize]
    }

    pub(super) fn title(&self) -> String {
        format!("{} in {}", abridged(self.position.clone()), self.play)
    }

    /// What the cells say.
    fn key(&self) -> String {
        let has_draws = self.cells.iter().any(|cell| cell.outcome() == Some(Outcome::D));
        match self.subject {
            Subject::Outcome => format!(
                "The player to move loses at P, and wins at N.{}",
                if has_draws { " D is a draw." } else { "" }
            ),
            Subject::Value => format!(
                "Each cell is the {}; the player to move loses exactly where it is 0.",
                self.subject_name()
            ),
            Subject::Genus => "Each cell is the genus. A star marks a position that is not tame.".to_owned(),
            Subject::Tame => "A position is tame at T, and not at W.".to_owned(),
        }
    }

    /// The cell with this number, row by row, as the grid shows it.
    pub fn sign(&self, index: usize) -> String {
        match (self.subject, self.genera.get(index)) {
            (Subject::Genus, Some(Some((symbol, is_tame)))) => {
                format!("{symbol}{}", if *is_tame { "" } else { "*" })
            }
            (_, Some(Some((_, is_tame)))) => if *is_tame { "T" } else { "W" }.to_owned(),
            _ => self.cells[index].sign(),
        }
    }

    fn outcome_sign(&self, index: usize) -> String {
        self.cells[index].outcome().map_or(self.cells[index], Cell::Outcome).sign()
    }

    /// Each grid of the last two variables, or the one row: the values of the others in words, and its first cell.
    pub(super) fn slices(&self) -> impl Iterator<Item = (String, usize)> {
        let (others, last) = self.variables.split_at(self.variables.len().saturating_sub(2));
        let firsts =
            (0..self.cells.len()).step_by(last.iter().map(|variable| variable.values.len()).product());
        firsts.map(|first| (self.naming(&self.values_at(first)[..others.len()]), first))
    }

    /// A sentence on each kind of cell that lacks an answer.
    pub fn caveats(&self) -> Vec<String> {
        let count = |wanted: Cell| self.cells.iter().filter(|&&cell| cell == wanted).count();
        let stop = self.stopped_by.map_or(String::new(), |stop| format!(": stopped by {stop}"));
        let (unknown, all) = (count(Cell::Undetermined), self.cells.len());
        let only_won = if self.subject == Subject::Outcome { 0 } else { count(Cell::Outcome(Outcome::N)) };
        let sentences = [
            (unknown > 0).then(|| format!("A ? marks a cell that is not determined ({unknown} of {all}){stop}.")),
            (only_won > 0).then(|| {
                format!("An N marks a win for the player to move whose value is not determined ({only_won} of {all}){stop}.")
            }),
            (self.cells.iter().any(|cell| matches!(cell, Cell::Infinite(_)))).then(|| {
                "Where a cycle makes the value infinite, D marks a draw, and N a win for the player to move.".to_owned()
            }),
        ];
        let gaps = self.notes.iter().map(|note| format!("{note} A - marks them, or in CSV an empty cell."));
        sentences.into_iter().flatten().chain(gaps).collect()
    }

    /// The values of the variables that give P-positions, a line for each.
    pub fn p_list(&self) -> impl fmt::Display {
        Written(|f| {
            writeln!(f, "{}", self.variables.iter().map(|variable| &variable.name).format(" "))?;
            self.p_positions().try_for_each(|values| writeln!(f, "{}", values.iter().format(" ")))
        })
    }

    /// With two variables a grid, and otherwise a line for each cell.
    pub fn csv(&self) -> impl fmt::Display {
        Written(|f| self.write_csv(f))
    }

    fn write_csv(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A spreadsheet would take `-` for the start of a formula.
        let blank = |sign: String| if sign == "-" { String::new() } else { sign };
        let names =
            self.variables.iter().map(|variable| variable.name.replace(|c: char| !c.is_alphanumeric(), "_"));
        if let [rows, columns] = &self.variables[..] {
            writeln!(f, "{},{}", names.format("\\"), columns.values.iter().format(","))?;
            return rows.values.iter().zip((0..).step_by(self.columns())).try_for_each(|(number, first)| {
                writeln!(
                    f,
                    "{number},{}",
                    (first..first + self.columns()).map(|at| blank(self.sign(at))).join(",")
                )
            });
        }
        let subject = (self.subject != Subject::Outcome).then(|| self.subject_word().to_owned());
        writeln!(f, "{},outcome", names.chain(subject.clone()).format(","))?;
        (0..self.cells.len()).try_for_each(|at| {
            let sign = match self.cells[at] {
                Cell::Outcome(_) => "?".to_owned(),
                Cell::Infinite(_) => "infinite".to_owned(),
                _ => blank(self.sign(at)),
            };
            let signs = subject.as_ref().map(|_| sign).into_iter().chain([blank(self.outcome_sign(at))]);
            writeln!(f, "{},{}", self.values_at(at).iter().format(","), signs.format(","))
        })
    }

    /// A LaTeX document that compiles alone, and whose body can go into a paper. A wide grid is cut into several.
    pub fn latex(&self) -> String {
        let cell = |at: usize| {
            let sign = match self.sign(at) {
                _ if self.cells[at] == Cell::NoPosition => "--".to_owned(),
                sign if sign.contains('^') => latex::genus(&sign),
                sign => sign,
            };
            match self.cells[at].outcome() {
                Some(Outcome::P) if self.genera.is_empty() => format!("\\textbf{{{sign}}}"),
                _ => sign,
            }
        };
        let (columns, others) = self.variables.split_last().expect("there is a variable");
        let (name, across) = (latex::notation(&columns.name), &columns.values);
        let (corner, sides) = match others.last() {
            Some(rows) => (
                format!("${} \\backslash {name}$", latex::notation(&rows.name)),
                rows.values.iter().map(u64::to_string).collect(),
            ),
            None => (format!("${name}$"), vec![self.subject_word().to_owned()]),
        };
        let side = sides.iter().map(String::len).max().unwrap_or(0).max(columns.name.len() + 3);
        let per_part = latex::columns_that_fit(self.cell_width(), side);
        let grids = self.slices().map(|(slice, start)| {
            let parts = (0..across.len()).step_by(per_part).map(|first| {
                let shown = first..across.len().min(first + per_part);
                let header =
                    [corner.clone()].into_iter().chain(across[shown.clone()].iter().map(u64::to_string));
                let rows = sides.iter().zip((start..).step_by(across.len())).map(|(side, row)| {
                    [side.clone()].into_iter().chain(shown.clone().map(|column| cell(row + column))).collect()
                });
                latex::table(&format!("r|{}", "r".repeat(shown.len())), header.collect(), rows)
            });
            let heading =
                if slice.is_empty() { slice } else { format!("\nWith ${}$:\n", latex::notation(&slice)) };
            heading + &parts.collect::<String>()
        });
        let key =
            if self.genera.is_empty() { "Those of the P-positions are bold.".to_owned() } else { self.key() };
        latex::document(&format!(
            "The {} of ${}$ in {}. {key}\n{}\n{}",
            latex::text(&self.subjects()),
            latex::notation(&abridged(self.position.clone())),
            latex::text(&self.play.to_string()),
            self.caveats().iter().map(|caveat| latex::text(caveat) + "\n").format(""),
            grids.format("")
        ))
    }

    /// What the cells are, for a caption.
    pub(super) fn subjects(&self) -> String {
        self.subject_name().to_owned() + if self.genera.is_empty() { "s" } else { "" }
    }

    /// The most characters in a cell or the head of a column.
    fn cell_width(&self) -> usize {
        let across = self.variables[self.variables.len() - 1].values.iter().copied();
        let values =
            self.cells.iter().filter(|_| self.genera.is_empty()).filter_map(|cell| Some(cell.value()?.0));
        let digits = across.chain(values).max().unwrap_or(0).to_string().len();
        (0..self.genera.len()).map(|at| self.sign(at).len()).fold(digits, usize::max)
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n{}", self.title(), self.key())?;
        let width = self.cell_width();
        let line =
            |f: &mut fmt::Formatter<'_>, head: &str, side: usize, cells: &mut dyn Iterator<Item = String>| {
                let mut text = String::new();
                for cell in cells {
                    text.extend(std::iter::repeat_n(' ', 1 + width - cell.len()));
                    text += &cell;
                }
                writeln!(f, "  {head:>side$} |{text}")
            };
        if let [.., rows, columns] = &self.variables[..] {
            let corner = format!("{}\\{}", rows.name, columns.name);
            let side =
                rows.values.iter().max().map_or(0, |most| most.to_string().len()).max(corner.chars().count());
            for (slice, start) in self.slices() {
                writeln!(f, "{}", if slice.is_empty() { slice } else { format!("\n  With {slice}:") })?;
                line(f, &corner, side, &mut columns.values.iter().map(u64::to_string))?;
                writeln!(f, "  {}+{}", "-".repeat(side + 1), "-".repeat((width + 1) * self.columns()))?;
                for (number, first) in rows.values.iter().zip((start..).step_by(self.columns())) {
                    line(
                        f,
                        &number.to_string(),
                        side,
                        &mut (first..first + self.columns()).map(|at| self.sign(at)),
                    )?;
                }
            }
        } else {
            let (name, numbers) = (&self.variables[0].name, &self.variables[0].values);
            let (side, count) = (
                name.chars().count().max("outcome".len()),
                (layout::WIDTH / (width + 2)).clamp(1, CELLS_PER_LINE),
            );
            for (numbers, first) in numbers.chunks(count).zip((0..).step_by(count)) {
                writeln!(f)?;
                line(f, name, side, &mut numbers.iter().map(u64::to_string))?;
                if self.subject != Subject::Outcome {
                    line(
                        f,
                        self.subject_word(),
                        side,
                        &mut (first..first + numbers.len()).map(|at| self.sign(at)),
                    )?;
                }
                line(
                    f,
                    "outcome",
                    side,
                    &mut (first..first + numbers.len()).map(|at| self.outcome_sign(at)),
                )?;
            }
        }
        let caveats = self.caveats();
        if caveats.is_empty() { Ok(()) } else { writeln!(f, "\n{}", caveats.iter().format("\n")) }
    }
}

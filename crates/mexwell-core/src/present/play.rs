//! Solutions and genera, as text.

use std::fmt;

use itertools::Itertools;

use super::layout;
use crate::play::{Genus, GenusKind, GenusTable, GroupRule, Outcome, Solution};
use crate::rules::{Position, abridged};

impl Solution {
    pub(super) fn rule(&self) -> &'static str {
        match self.groups_rule {
            Some(GroupRule::Lose) => ", where leaving a misère group without moves loses (rule: lose)",
            Some(GroupRule::ExtraMove) => {
                ", where a misère group without moves offers one more (rule: extra-move)"
            }
            None => "",
        }
    }

    /// It follows the verdict.
    pub(super) fn value(&self) -> String {
        match (self.grundy, &self.generalised_grundy) {
            (Some(value), _) => format!("; Grundy value {value}"),
            (_, Some(value)) => format!("; generalised Grundy value {value}"),
            _ => String::new(),
        }
    }

    pub(super) fn caveat(&self) -> Option<&'static str> {
        self.stated.then_some(
            "This rests on a search that is stated in the file, not checked; a run without it would tell.",
        )
    }

    /// How many winning moves there are, if it is an N-position.
    pub(super) fn moves_heading(&self) -> Option<String> {
        let (listed, stop) =
            (self.winning_moves.len(), self.stopped_by.map(|stop| format!("stopped by {stop}")));
        (self.outcome == Some(Outcome::N)).then(|| match (self.winning_move_count, stop) {
            (Some(0), _) => "There is no move, so the other player made the last one.".to_owned(),
            (Some(1), _) => "1 winning move".to_owned(),
            (Some(count), Some(stop)) if self.truncated => {
                format!("{count} winning moves; the first {listed}, since the list was {stop}")
            }
            (Some(count), _) if self.truncated => format!("{count} winning moves; the first {listed}"),
            (Some(count), _) => format!("{count} winning moves"),
            (None, None) if listed == 0 => "The winning moves are not listed or counted.".to_owned(),
            (None, None) => format!("{listed} winning moves; how many others there are is not determined"),
            (None, Some(stop)) if listed == 0 => {
                format!("No winning move is found; the search for one was {stop}")
            }
            (None, Some(stop)) if listed == 1 => {
                format!("1 winning move found; the search for others was {stop}")
            }
            (None, Some(stop)) => format!("{listed} winning moves found; the search for others was {stop}"),
        })
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} in {}{}", abridged(self.position.to_string()), self.play, self.rule())?;
        self.notes.iter().try_for_each(|note| writeln!(f, "Note: {note}"))?;
        let (Some(outcome), Some(method)) = (self.outcome, self.method) else {
            return writeln!(
                f,
                "not determined: {}",
                self.stopped_by.map_or(String::new(), |stop| format!("stopped by {stop}"))
            );
        };
        writeln!(f, "{outcome}: {}{}\nFound by {method}.", outcome.verdict(), self.value())?;
        self.caveat().map_or(Ok(()), |caveat| writeln!(f, "{caveat}"))?;
        if let Some(working) = &self.working {
            writeln!(f, "\nWorking")?;
            working.iter().try_for_each(|line| writeln!(f, "  {line}"))?;
        } else {
            self.groups.iter().try_for_each(|group| {
                writeln!(f, "{} is worth *{}.", abridged(group.position.clone()), group.value)
            })?;
        }
        self.moves_heading().map_or(Ok(()), |heading| writeln!(f, "\n{heading}"))?;
        self.winning_moves
            .iter()
            .try_for_each(|step| writeln!(f, "  {}\n      → {}", step.description, step.to))
    }
}

impl fmt::Display for Genus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { genus, kind, grundy, misere_grundy, .. } = self;
        let tameable = match (kind, self.tameable) {
            (GenusKind::Wild, true) => " but tameable",
            _ => "",
        };
        writeln!(f, "{}\ngenus {genus}, {kind}{tameable}", abridged(self.position.to_string()))?;
        writeln!(f, "Grundy value {grundy}; misère Grundy value {misere_grundy}")?;
        writeln!(
            f,
            "canonical form: {}",
            self.canonical.as_ref().map_or("too large to give".to_owned(), Position::to_string)
        )?;
        let Some(birthday) = self.birthday else { return Ok(()) };
        let short = |position: &Position| abridged(position.to_string());
        let parts = match (self.prime, self.parts.as_deref()) {
            (Some(true), _) => "prime".to_owned(),
            (_, Some([])) => "no parts".to_owned(),
            (_, Some(parts)) => {
                format!("not prime; its parts are\n  {}", parts.iter().map(short).format("\n  "))
            }
            (Some(false), None) => "not prime".to_owned(),
            (None, None) => "its parts are not determined".to_owned(),
        };
        self.mate.iter().try_for_each(|mate| writeln!(f, "mate: {}", short(mate)))?;
        writeln!(f, "birthday {birthday}; {parts}")
    }
}

impl fmt::Display for GenusTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const LONGEST_FORM: usize = 60;
        let row = |(heap, genus): (usize, &Genus)| {
            let form =
                genus.canonical.as_ref().map(Position::to_string).filter(|form| form.len() <= LONGEST_FORM);
            vec![
                heap.to_string(),
                genus.genus.clone(),
                genus.kind.to_string(),
                form.unwrap_or("(long)".to_owned()),
            ]
        };
        let rows = self.heaps.iter().enumerate().map(row);
        f.write_str(&layout::headed_table(&["heap", "genus", "kind", "canonical form"], rows))?;
        self.stopped_by
            .map_or(Ok(()), |stop| writeln!(f, "Later heaps are not determined: stopped by {stop}."))
    }
}

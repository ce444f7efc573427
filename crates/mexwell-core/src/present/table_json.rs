//! A table as the JSON of `mexwell table`, and in the form that a pickle keeps.

use itertools::Itertools;
use serde::ser::SerializeStruct;
use serde::{Deserialize, Serialize, Serializer};

use crate::budget::Stop;
use crate::play::{Cell, Play, Subject, Table, Variable};

/// A list that is made as it is written.
struct Listed<F>(F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Listed<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

/// One subject of the cells that share the values of the first variables, as lists in lists.
#[derive(Clone, Copy)]
struct Nested<'a> {
    table: &'a Table,
    subject: Subject,
    open: &'a [Variable],
    /// Its place among those with as many `open` variables.
    index: usize,
}

impl Serialize for Nested<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if let [variable, open @ ..] = self.open {
            let (first, count) = (self.index * variable.values.len(), variable.values.len());
            return serializer.collect_seq((first..first + count).map(|index| Self { open, index, ..*self }));
        }
        let genus = || self.table.genera[self.index].as_ref();
        match (self.subject, self.table.cells[self.index]) {
            (Subject::Genus, _) => genus().map(|(symbol, _)| symbol).serialize(serializer),
            (Subject::Tame, _) => genus().map(|(_, is_tame)| is_tame).serialize(serializer),
            (Subject::Outcome, cell) | (_, cell @ Cell::Infinite(_)) => cell.outcome().serialize(serializer),
            (Subject::Value, cell) => cell.value().serialize(serializer),
        }
    }
}

impl Serialize for Table {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let cells = |subject| Nested { table: self, subject, open: &self.variables, index: 0 };
        let gaps =
            || self.cells.iter().positions(|&cell| cell == Cell::NoPosition).map(|at| self.values_at(at));
        let mut fields = serializer.serialize_struct("Table", 11)?;
        fields.serialize_field("position", &self.position)?;
        fields.serialize_field("play", &self.play)?;
        fields.serialize_field("show", &self.subject)?;
        fields.serialize_field("variables", &self.variables)?;
        fields.serialize_field("cells", &cells(self.subject))?;
        fields.serialize_field("tame", &(!self.genera.is_empty()).then(|| cells(Subject::Tame)))?;
        fields.serialize_field("p_positions", &Listed(|| self.p_positions()))?;
        fields.serialize_field("not_positions", &Listed(gaps))?;
        fields.serialize_field("undetermined", &self.undetermined())?;
        fields.serialize_field("notes", &self.notes)?;
        fields.serialize_field("stopped_by", &self.stopped_by)?;
        fields.end()
    }
}

#[derive(Serialize, Deserialize)]
struct Packed(String, bool, Vec<(String, Vec<u64>)>, Vec<String>, Option<Stop>, Subject, Vec<Cell>, Genera);

type Genera = Vec<Option<(Box<str>, bool)>>;

impl Table {
    /// All of it as text, which only [`Table::unpacked`] of the same version reads.
    pub fn packed(&self) -> String {
        let Self { position, play, variables, notes, stopped_by, subject, cells, genera } = self.clone();
        let variables = variables.into_iter().map(|Variable { name, values }| (name, values)).collect();
        let packed =
            Packed(position, play == Play::Misere, variables, notes, stopped_by, subject, cells, genera);
        serde_json::to_string(&packed).expect("it is plain data")
    }

    /// `None` if the text is not from [`Table::packed`].
    pub fn unpacked(text: &str) -> Option<Self> {
        let Packed(position, is_misere, variables, notes, stopped_by, subject, cells, genera) =
            serde_json::from_str(text).ok()?;
        let variables = variables.into_iter().map(|(name, values)| Variable { name, values }).collect_vec();
        let count =
            variables.iter().try_fold(1usize, |count, variable| count.checked_mul(variable.values.len()))?;
        let play = if is_misere { Play::Misere } else { Play::default() };
        (count == cells.len()).then_some(Self {
            position,
            play,
            variables,
            notes,
            stopped_by,
            subject,
            cells,
            genera,
        })
    }

    /// The genus of each cell in turn, and whether it is tame. Empty unless the subject is one of those.
    pub fn genera(&self) -> impl Iterator<Item = Option<(&str, bool)>> {
        self.genera.iter().map(|genus| genus.as_ref().map(|(symbol, is_tame)| (&**symbol, *is_tame)))
    }
}

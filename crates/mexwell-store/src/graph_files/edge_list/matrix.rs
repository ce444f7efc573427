//! Square adjacency matrices, with labels on the rows, the columns, both or neither.

use std::collections::HashMap;

use anyhow::{Context, ensure};
use itertools::Itertools;

use super::heading::{self, MOST_LINES};
use super::line::{Line, is_number, unquoted, whole_number};
use crate::graph_files::Graph;

#[derive(Default)]
pub struct Matrix {
    side: usize,
    /// By rows. The columns are in the order of the rows, if they have the same labels.
    entries: Vec<f64>,
    /// Empty if the rows have no labels.
    row_labels: Vec<String>,
    column_labels: Vec<String>,
    remarks: Vec<String>,
    /// Whether nobody would mean these lines as an edge list.
    pub is_certain: bool,
}

/// The matrix that the lines are likely to be, under any title.
pub fn find(lines: &[Line]) -> anyhow::Result<Option<Matrix>> {
    let Some(last) = lines.last() else { return Ok(None) };
    let is_title = |line: &&Line| {
        line.texts().next().is_some_and(|text| text.starts_with(char::is_alphabetic))
            && line.texts().filter_map(entry).count() < 2
            && (line.separator == " " || line.fields.len() == 1 || line.fields.len() != last.fields.len())
    };
    for titles in 0..=lines.iter().take(MOST_LINES).take_while(is_title).count() {
        let (titles, table) = lines.split_at(titles);
        let mut readings = Vec::from_iter(Matrix::of_bit_strings(table));
        for (has_heading, has_row_labels) in [(false, false), (false, true), (true, false), (true, true)] {
            readings.extend(Matrix::of_table(table, has_heading, has_row_labels));
        }
        let Some(mut matrix) = readings.pop() else { continue };
        ensure!(
            readings.is_empty(),
            "the first row and column of its matrix may be labels or entries; \
             give the rows and columns the same labels, and leave the corner empty"
        );
        matrix.remarks = titles.iter().map(heading::title_remark).chain(matrix.remarks).collect();
        return Ok(Some(matrix));
    }
    Ok(None)
}

/// The fields after any empty corner or margin.
fn cells<'a, 'b>(line: &'b Line<'a>) -> &'b [&'a str] {
    &line.fields[line.texts().take_while(|text| text.is_empty()).count()..]
}

fn entry(field: &str) -> Option<f64> {
    match unquoted(field) {
        text if text == "0" || text.eq_ignore_ascii_case("false") => Some(0.0),
        text if text == "1" || text.eq_ignore_ascii_case("true") => Some(1.0),
        text if is_number(text) => text.replace(',', ".").parse().ok(),
        _ => None,
    }
}

fn label(field: &str) -> String {
    let text = unquoted(field);
    match whole_number(text) {
        Some(number) if text.contains(['.', '+']) => number.to_string(),
        _ => text.replace("\"\"", "\""),
    }
}

/// Whether the labels only count, as those do that pandas and R make up.
fn are_counted(labels: &[String]) -> bool {
    [0usize, 1].into_iter().any(|first| {
        labels.iter().zip(first..).all(|(label, count)| {
            label.trim_start_matches(['V', 'X']).parse::<usize>().is_ok_and(|number| number == count)
        })
    })
}

impl Matrix {
    /// Rows such as `0101`.
    fn of_bit_strings(rows: &[Line]) -> Option<Self> {
        let side = rows.len();
        let is_row = |row: &Line| matches!(row.fields[..], [bits] if bits.len() == side && bits.trim_matches(['0', '1']).is_empty());
        if side < 2 || !rows.iter().all(is_row) {
            return None;
        }
        let entries = rows.iter().flat_map(|row| row.fields[0].bytes()).map(|bit| f64::from(bit - b'0'));
        // The number of a vertex does not start with 0.
        let is_certain = rows.iter().any(|row| row.fields[0].starts_with('0'));
        Some(Self { side, entries: entries.collect(), is_certain, ..Self::default() })
    }

    fn of_table(table: &[Line], has_heading: bool, has_row_labels: bool) -> Option<Self> {
        let (above, rows) = table.split_at_checked(usize::from(has_heading))?;
        let (side, first) = (rows.len(), usize::from(has_row_labels));
        // Two columns are an edge list.
        if side + first < 3 || rows.iter().any(|row| cells(row).len() != side + first || row.is_chain()) {
            return None;
        }
        let entries: Option<Vec<f64>> =
            rows.iter().flat_map(|row| &cells(row)[first..]).map(|field| entry(field)).collect();
        let mut matrix = Self { side, entries: entries?, ..Self::default() };
        if has_row_labels {
            matrix.row_labels = rows.iter().map(|row| label(cells(row)[0])).collect();
            matrix.remarks.push("the first column is taken as labels".to_owned());
        }
        let (mut has_number_in_corner, mut names_ends) = (false, false);
        if let [line] = above {
            let labels = match cells(line) {
                labels if labels.len() == side => labels,
                [corner, labels @ ..] if has_row_labels && labels.len() == side => {
                    has_number_in_corner = entry(corner).is_some();
                    labels
                }
                _ => return None,
            };
            matrix.column_labels = labels.iter().map(|field| label(field)).collect();
            matrix.remarks.insert(0, format!("{line}, is taken as labels"));
            names_ends = heading::ends(line, rows).is_some();
        }
        let are_names =
            |labels: &[String]| labels.iter().all_unique() && !labels.iter().any(String::is_empty);
        if !are_names(&matrix.row_labels) || !are_names(&matrix.column_labels) {
            return None;
        }
        let has_same_labels = matrix.align_columns();
        if has_number_in_corner && !(has_same_labels && side > 2) {
            return None;
        }
        matrix.is_certain = has_same_labels && !matrix.row_labels.iter().any(|label| is_number(label))
            || side > 2 && matrix.has_only_bits() && !names_ends;
        // Other numbers could as well be entries, or the ends of edges.
        let are_plain =
            |labels: &[String]| are_counted(labels) || !labels.iter().all(|label| is_number(label));
        let has_plain_labels =
            has_same_labels || are_plain(&matrix.row_labels) && are_plain(&matrix.column_labels);
        (matrix.is_certain || has_plain_labels && matrix.has_likely_entries()).then_some(matrix)
    }

    /// Puts the columns in the order of the rows, if both have the same labels, and says whether they have.
    fn align_columns(&mut self) -> bool {
        let places: HashMap<&String, usize> = self.column_labels.iter().zip(0..).collect();
        let order: Vec<usize> =
            self.row_labels.iter().filter_map(|label| places.get(label).copied()).collect();
        if order.len() < self.side {
            return false;
        }
        for row in self.entries.chunks_mut(self.side) {
            let aligned = order.iter().map(|&column| row[column]).collect_vec();
            row.copy_from_slice(&aligned);
        }
        self.column_labels = self.row_labels.clone();
        true
    }

    fn at(&self, row: usize, column: usize) -> f64 {
        self.entries[row * self.side + column]
    }

    fn places(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.side).cartesian_product(0..self.side)
    }

    fn has_only_bits(&self) -> bool {
        self.entries.iter().all(|&entry| entry == 0.0 || entry == 1.0)
    }

    fn has_loops(&self) -> bool {
        (0..self.side).any(|vertex| self.at(vertex, vertex) != 0.0)
    }

    fn is_complete(&self) -> bool {
        self.places().all(|(row, column)| row == column || self.at(row, column) != 0.0)
    }

    /// Whether the entries are unlike those of an edge list that happens to be square.
    fn has_likely_entries(&self) -> bool {
        let is_symmetric = self.places().all(|(row, column)| self.at(row, column) == self.at(column, row));
        let is_bare = self.row_labels.is_empty() && self.column_labels.is_empty();
        let has_weight_of_zero = is_bare && self.side == 3 && (0..3).any(|row| self.at(row, 2) == 0.0);
        !self.has_loops()
            || self.side > 2 && (self.has_only_bits() || is_symmetric && !self.is_complete())
            || has_weight_of_zero
    }

    /// Empty if there are no labels.
    fn names(&self) -> anyhow::Result<&[String]> {
        let (rows, columns) = (&self.row_labels[..], &self.column_labels[..]);
        if rows.is_empty() {
            return Ok(columns);
        }
        if columns.is_empty() || rows == columns {
            return Ok(rows);
        }
        let are_apart = rows.iter().chain(columns).all_unique();
        let names = if are_counted(columns) { Some(rows) } else { are_counted(rows).then_some(columns) };
        names.filter(|_| are_apart).context(
            "the rows and the columns of its matrix have different labels; an adjacency matrix has the same on both",
        )
    }

    pub fn graph(&self) -> anyhow::Result<Graph> {
        const FORMAT: &str = "adjacency matrix";
        const MEND: &str = "write 1 for an edge and 0 for none";
        let names = self.names()?;
        let mut graph = Graph::numbered(FORMAT, 0, if names.is_empty() { self.side as u64 } else { 0 })?;
        for name in names {
            graph.vertex(name)?;
        }
        graph.remarks = self.remarks.clone();
        if !self.has_only_bits() {
            ensure!(
                self.entries.iter().all(|&entry| entry >= 0.0),
                "its matrix has a negative entry, as a Laplacian or an incidence matrix has; {MEND}"
            );
            ensure!(
                self.side == 2 || !self.is_complete(),
                "its matrix has no 0 off the diagonal, so it may hold distances; {MEND}"
            );
            graph.remarks.push("any entry but 0 is taken as one edge".to_owned());
        }
        if self.has_loops() {
            graph.remarks.push("the diagonal is taken as loops".to_owned());
        }
        let is_edge = |row: usize, column: usize| self.at(row, column) != 0.0;
        let is_directed = self.places().any(|(row, column)| is_edge(row, column) != is_edge(column, row));
        if is_directed {
            graph.remarks.push("it is not symmetric, so arrows lead from rows to columns".to_owned());
        }
        for (row, column) in self.places() {
            if is_edge(row, column) && (is_directed || row <= column) {
                graph.add_edge(row as u32, column as u32, is_directed)?;
            }
        }
        Ok(graph)
    }
}

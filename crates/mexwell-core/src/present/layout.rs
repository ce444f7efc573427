//! Lays out text for a terminal: wrapped lists and aligned tables.

use itertools::Itertools;

pub(crate) use crate::rules::{WIDTH, wrapped};

/// Indented rows, with each column as wide as its widest cell. The first column is aligned right.
pub(crate) fn table(rows: &[Vec<String>]) -> String {
    let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
    let width = |column: usize| {
        rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.chars().count()).max().unwrap_or(0)
    };
    let widths: Vec<usize> = (0..columns).map(width).collect();
    let line = |row: &Vec<String>| {
        let padded = row.iter().zip(&widths).enumerate().map(|(column, (cell, &width))| {
            let padding = " ".repeat(width - cell.chars().count());
            if column == 0 { padding + cell } else { cell.clone() + &padding }
        });
        format!("  {}\n", padded.format("  ").to_string().trim_end())
    };
    rows.iter().map(line).collect()
}

pub(crate) fn headed_table(header: &[&str], rows: impl Iterator<Item = Vec<String>>) -> String {
    table(&[header.iter().map(|&title| title.to_owned()).collect()].into_iter().chain(rows).collect_vec())
}

/// The cells of `heaps` in rows of `columns`, each row headed by its first heap.
pub(crate) fn heap_table(heaps: std::ops::Range<u64>, columns: u64, cell: impl Fn(u64) -> String) -> String {
    table(&heap_rows(heaps, columns, cell))
}

pub(crate) fn heap_rows(
    heaps: std::ops::Range<u64>,
    columns: u64,
    cell: impl Fn(u64) -> String,
) -> Vec<Vec<String>> {
    let header = (0..columns.min(heaps.end - heaps.start)).map(|offset| format!("+{offset}"));
    let mut rows = vec![["heap".to_owned()].into_iter().chain(header).collect_vec()];
    for first in heaps.clone().step_by(columns as usize) {
        rows.push(
            [first.to_string()]
                .into_iter()
                .chain((first..heaps.end.min(first + columns)).map(&cell))
                .collect(),
        );
    }
    rows
}

/// Values that repeat from heap `start`. Short periods are laid out in whole rows, with the exceptions starred.
pub(crate) fn periodic_table<T: PartialEq + ToString>(
    start: u64,
    period: u64,
    value: impl Fn(u64) -> T,
    expected: impl Fn(u64) -> T,
) -> String {
    const WIDEST_PERIOD: u64 = 20;
    let plain = |heap| value(heap).to_string();
    if period > WIDEST_PERIOD {
        let before = if start > 0 { heap_table(0..start, 10, plain) } else { String::new() };
        return format!(
            "{before}  One period, from heap {start}:\n{}",
            heap_table(start..start + period, 10, plain)
        );
    }
    let columns = period * (10 / period).max(1);
    let starred = |heap| plain(heap) + if value(heap) == expected(heap) { "" } else { "*" };
    let has_exceptions = (0..start).any(|heap| value(heap) != expected(heap));
    let legend = if has_exceptions { "  A star marks a value that differs from the pattern.\n" } else { "" };
    heap_table(0..start.next_multiple_of(columns) + columns, columns, starred) + legend
}

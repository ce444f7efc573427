//! The lines above the edges: a title, and the heading of a table. What may be either that or an edge is refused.

use std::collections::HashSet;

use anyhow::{Context, bail, ensure};
use itertools::Itertools;

use super::line::{Line, is_number, unquoted};

/// What a heading calls the two ends of an edge.
const TAILS: [&str; 8] = ["from", "source", "src", "tail", "start", "origin", "parent", "first"];
const HEADS: [&str; 9] = ["to", "target", "dst", "dest", "destination", "head", "end", "child", "second"];
/// What may stand beside those words, or with 1 and 2.
const NOUNS: [&str; 5] = ["node", "vertex", "id", "name", "endpoint"];
/// These are headings above numbers. Elsewhere they may be vertices.
const LETTERS: [[&str; 2]; 5] = [["u", "v"], ["i", "j"], ["x", "y"], ["a", "b"], ["v", "w"]];
const WEIGHTS: [&str; 7] = ["weight", "w", "cost", "length", "distance", "capacity", "value"];
/// A heading is among so many first lines.
pub const MOST_LINES: usize = 5;

pub struct Columns {
    /// Those of an edge's tail and head.
    pub ends: [usize; 2],
    pub count: usize,
}

impl Columns {
    pub fn keep_ends(&self, line: &mut Line) -> anyhow::Result<()> {
        let (number, count) = (line.number, line.fields.len());
        ensure!(count <= self.count, "line {number} has {count} fields, and the heading has {}", self.count);
        let [tail, head] = self.ends.map(|column| line.fields.get(column).copied());
        let head = head.filter(|head| !head.is_empty());
        let tail =
            tail.filter(|_| head.is_some() || line.texts().filter(|text| !text.is_empty()).count() == 1);
        let tail = tail.with_context(|| format!("line {number} has an edge without one of its ends"))?;
        // Gephi has a column for this.
        let is_undirected = line.texts().skip(2).any(|text| text.eq_ignore_ascii_case("undirected"));
        line.is_directed &= !is_undirected;
        line.fields = [tail].into_iter().chain(head).collect();
        Ok(())
    }
}

/// Removes any title and heading, says so in `remarks`, and gives the heading's columns.
pub fn take(lines: &mut Vec<Line>, remarks: &mut Vec<String>) -> anyhow::Result<Option<Columns>> {
    let heading = (0..lines.len().min(MOST_LINES)).find_map(|at| {
        let (line, above) = (&lines[at], &lines[..at]);
        let is_under_title = above.iter().all(|title| !is_like(title, line));
        Some((at, ends(line, &lines[at + 1..]).filter(|_| is_under_title)?))
    });
    let titles = heading.map_or_else(|| titles(lines), |(at, _)| Ok(at))?;
    remarks.extend(lines.drain(..titles).map(|line| title_remark(&line)));
    let mut columns = None;
    if let Some((_, ends)) = heading {
        let heading = lines.remove(0);
        remarks.push(format!("{heading}, is taken as a heading"));
        lines.retain(|line| line.fields != heading.fields);
        columns = Some(Columns { ends, count: heading.fields.len() });
    }
    if columns.as_ref().is_none_or(|columns| columns.count == 2) {
        // Tabs also indent and align.
        lines
            .iter_mut()
            .filter(|line| line.separator == "\t")
            .for_each(|line| line.fields.retain(|field| !field.is_empty()));
    }
    if let Some(first) = lines.first().filter(|first| columns.is_none() && may_be_heading(first, &lines[1..]))
    {
        bail!(
            "{first}, may be a heading or an edge; start a heading with #, or put the heading `from,to` above an edge"
        );
    }
    Ok(columns)
}

pub fn title_remark(line: &Line) -> String {
    format!("{line}, is taken as a title")
}

/// Under a heading of two, R's `write.table` puts three columns, and the first numbers the rows.
pub fn refuse_row_numbers(lines: &[Line]) -> anyhow::Result<()> {
    let is_numbered = lines.iter().zip(1usize..).all(|(line, row)| {
        line.fields.len() == 3 && !line.is_chain() && unquoted(line.fields[0]) == row.to_string()
    });
    ensure!(
        lines.is_empty() || !is_numbered,
        "its heading names two of three columns, and the first may number the rows; \
         name all three, as in `id,from,to` or `from,to,weight`"
    );
    Ok(())
}

fn is_like(line: &Line, other: &Line) -> bool {
    line.separator == other.separator && line.fields.len() == other.fields.len()
}

/// Whether one of `names` is under `line`, other than in a repeat of it.
fn is_used(names: &[&str], line: &Line, below: &[Line]) -> bool {
    below
        .iter()
        .filter(|other| other.fields[..] != line.fields[..])
        .flat_map(Line::texts)
        .any(|text| names.contains(&text))
}

/// `V12` and `v3` have one shape, and so do all numbers, all single letters, and all longer words.
fn shape(name: &str) -> String {
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    match name.chars().count() {
        _ if is_number(name) => "0".to_owned(),
        _ if stem.len() < name.len() => stem.to_lowercase() + "0",
        1 => "a".to_owned(),
        _ => "aa".to_owned(),
    }
}

/// If the line is surely a heading, the columns of tails and heads.
pub fn ends(line: &Line, below: &[Line]) -> Option<[usize; 2]> {
    let plain = |text: &str| text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let labels = line.texts().map(plain).collect_vec();
    let column = |words: &[&str]| {
        labels.iter().position(|label| {
            words.contains(&&*NOUNS.iter().fold(label.clone(), |rest, noun| rest.replace(noun, "")))
        })
    };
    let is_unused =
        |ends: &[usize; 2]| !is_used(&ends.map(|column| unquoted(line.fields[column])), line, below);
    if let Some((tail, head)) = column(&TAILS).zip(column(&HEADS)) {
        let is_sentence =
            line.separator == " " && below.first().is_some_and(|next| next.fields.len() + 1 < labels.len());
        return Some([tail, head]).filter(|ends| !is_sentence && is_unused(ends));
    }
    // pandas and R put the numbers of the rows under an empty label.
    let first = usize::from(labels.len() > 2 && labels[0].is_empty() && line.separator == ",");
    let (ends, [a, b, others @ ..]) = ([first, first + 1], &labels[first..]) else { return None };
    if first == 1
        && !below.iter().flat_map(|line| line.texts().take(1)).all(|row| row.is_empty() || is_number(row))
    {
        return None;
    }
    let has_weights = !others.is_empty()
        && others.iter().all(|label| WEIGHTS.contains(&&**label))
        && below.first().is_some_and(|next| is_like(line, next));
    let stem = [("1", "2"), ("0", "1"), ("a", "b")].iter().find_map(|(one, two)| {
        a.strip_suffix(one).filter(|&stem| !stem.is_empty() && Some(stem) == b.strip_suffix(two))
    });
    let shapes = || below.iter().flat_map(|line| line.texts().skip(first).take(2)).map(shape);
    let is_above_numbers = !below.is_empty() && shapes().all(|shape| shape == "0");
    let own_shape = shape(unquoted(line.fields[first]));
    let is_pair = match stem {
        Some(stem) => {
            (is_above_numbers || NOUNS.contains(&stem)) && !below.is_empty() && !shapes().contains(&own_shape)
        }
        None => is_above_numbers && LETTERS.contains(&[a, b]),
    };
    let is_edge = others.first().is_some_and(|third| is_number(third));
    // `a,b,c` and `node1,node2,node3` do not say which two columns are the ends.
    let has_only_two_ends = others.is_empty()
        || stem.is_some_and(|stem| {
            NOUNS.contains(&stem)
                && !others.iter().any(|label| label.starts_with(stem) && label.len() == a.len())
        });
    (has_weights || has_only_two_ends && (first == 1 || is_pair && !is_edge && is_unused(&ends)))
        .then_some(ends)
}

/// The number of first lines that are words, longer than any name below and unlike the lines there.
fn titles(lines: &[Line]) -> anyhow::Result<usize> {
    let longest = |line: &Line| line.texts().map(str::len).max().unwrap_or(0);
    let is_title = |at: usize| {
        let (line, below) = (&lines[at], &lines[at + 1..]);
        let words = line.texts().filter(|text| !is_number(text)).collect_vec();
        let is_weighted_edge =
            line.fields.len() == 3 && is_number(line.fields[2]) && is_like(line, &below[0]);
        let is_sentence = line.fields.len() > 2 && longest(line) > 3 && !is_weighted_edge;
        (line.fields.len() == 1 || line.separator == " ")
            && line.texts().next().is_some_and(|text| text.starts_with(char::is_alphabetic))
            && (is_sentence
                || !is_weighted_edge && longest(line) > below.iter().map(longest).max().unwrap_or(0).max(3))
            && !is_used(&words, line, below)
    };
    let count = (0..lines.len().saturating_sub(1).min(MOST_LINES)).take_while(|&at| is_title(at)).count();
    if let Some(short) =
        lines[..count].iter().find(|line| line.texts().flat_map(str::split_whitespace).count() <= 2)
    {
        bail!(
            "line {} may be a title, a heading or part of the graph; start a title with #, or move an edge down",
            short.number
        );
    }
    Ok(count)
}

/// Whether the first line is an edge apart from all the others, between names that could label columns.
fn may_be_heading(first: &Line, below: &[Line]) -> bool {
    let names = first.texts().take(2).collect_vec();
    let is_pair = names.len() == 2 && first.fields.len() < 4 && !first.is_chain();
    if !is_pair || below.is_empty() || first.texts().any(is_number) || is_used(&names, first, below) {
        return false;
    }
    let others = || below.iter().flat_map(|line| line.texts().take(2));
    let shapes: HashSet<String> = others().map(shape).collect();
    let uses = others().counts();
    let has_other_lone_edge = below.iter().any(|line| line.texts().take(2).all(|name| uses[name] == 1));
    let is_wordy = names.iter().all(|name| shape(name) == "aa" && !name.starts_with('('))
        || names.iter().map(|name| name.to_lowercase()).eq(LETTERS[0]);
    !names.iter().any(|name| shapes.contains(&shape(name))) || is_wordy && !has_other_lone_edge
}

//! Texts that could be read as an edge list, and most likely mean another graph.

use std::collections::{HashMap, HashSet};

use anyhow::{bail, ensure};
use itertools::Itertools;

use super::line::{Line, is_number};

pub fn other_format(text: &str, lines: &[Line]) -> Option<&'static str> {
    [
        (is_multiline_list(lines), "a multi-line adjacency list"),
        (is_adjacency_list(text, lines), "an adjacency list"),
        (is_trivial_graph_format(text, lines), "TGF, with its vertices above a line `#`"),
    ]
    .into_iter()
    .find_map(|(is_it, format)| is_it.then_some(format))
}

/// Each vertex with its number of neighbours, and then a line for each of those.
fn is_multiline_list(lines: &[Line]) -> bool {
    let (mut rest, mut vertices, mut neighbours) = (lines, HashSet::new(), Vec::new());
    while let [line, below @ ..] = rest {
        let [vertex, degree] = line.fields[..] else { return false };
        let Some((own, below)) = degree.parse().ok().and_then(|degree| below.split_at_checked(degree)) else {
            return false;
        };
        if !vertices.insert(vertex) || own.iter().any(|line| line.fields.len() > 1) {
            return false;
        }
        neighbours.extend(own);
        rest = below;
    }
    !neighbours.is_empty() && neighbours.iter().all(|line| line.has_data || vertices.contains(line.fields[0]))
}

/// A line for each vertex with its neighbours, where that is not the same as an edge to a line.
fn is_adjacency_list(text: &str, lines: &[Line]) -> bool {
    if lines.iter().any(Line::is_chain) || lines.iter().all(|line| line.fields.len() < 3) {
        return false;
    }
    let rows: HashMap<&str, &[&str]> =
        lines.iter().map(|line| (line.fields[0].trim_end_matches(':'), &line.fields[1..])).collect();
    let is_symmetric = || {
        let arrows: HashSet<_> =
            rows.iter().flat_map(|(from, row)| row.iter().map(move |to| (from, to))).collect();
        arrows.iter().all(|&(from, to)| from != to && arrows.contains(&(to, from)))
    };
    let is_from_networkx = text.lines().nth(1).is_some_and(|line| line.starts_with("# GMT"));
    rows.len() == lines.len()
        && (is_from_networkx || lines.iter().all(|line| line.fields[0].ends_with(':')) || is_symmetric())
}

/// Vertices with their labels, then `#` alone, and then edges between those vertices.
fn is_trivial_graph_format(text: &str, lines: &[Line]) -> bool {
    let marks = text.lines().zip(1..).filter(|(line, _)| line.trim() == "#");
    let Ok((_, mark)) = marks.exactly_one() else { return false };
    let (above, below) = lines.split_at(lines.partition_point(|line| line.number < mark));
    let vertices: HashSet<&str> = above.iter().map(|line| line.fields[0]).collect();
    !below.is_empty()
        && vertices.len() == above.len()
        && above.iter().any(|line| line.fields.len() > 1)
        && below.iter().flat_map(|line| line.fields.iter().take(2)).all(|name| vertices.contains(name))
}

/// Refuses a first line that could count the vertices, the edges or both.
pub fn refuse_counts(lines: &[Line]) -> anyhow::Result<()> {
    let [first, below @ ..] = lines else { return Ok(()) };
    let Ok(numbers) = first.texts().map(str::parse).try_collect::<usize, Vec<_>, _>() else { return Ok(()) };
    let edges = || below.iter().filter(|line| line.fields.len() > 1);
    let ends: HashSet<&str> = edges().flat_map(|line| line.texts().take(2)).collect();
    let holds_ends =
        |count: usize| count >= ends.len() && ends.iter().all(|end| end.parse().unwrap_or(0) <= count);
    match numbers[..] {
        [count] if count > 0 && (holds_ends(count) || count == edges().count()) => {
            let listed: HashSet<&str> =
                lines.iter().take_while(|line| line.fields.len() == 1).flat_map(Line::texts).collect();
            ensure!(
                listed.len() > 1 && listed.is_superset(&ends),
                "line {} may be a vertex, or the number of vertices or of edges; start it with #, or move it down",
                first.number
            );
        }
        [vertices, count]
            if count > 1
                && count == below.len()
                && holds_ends(vertices)
                && !first.is_chain()
                && !first.has_data =>
        {
            bail!(
                "line {} may be an edge, or the numbers of vertices and edges; start it with #, or move it down",
                first.number
            )
        }
        _ => {}
    }
    Ok(())
}

/// Refuses a line that the others show to be something else than it seems.
pub fn refuse_stray_lines(lines: &[Line]) -> anyhow::Result<()> {
    let (edges, lone): (Vec<&Line>, Vec<&Line>) = lines.iter().partition(|line| line.fields.len() > 1);
    let is_numbered = !edges.is_empty() && edges.iter().flat_map(|line| line.texts()).all(is_number);
    if let Some(word) =
        lone.iter().find(|line| is_numbered && line.texts().any(|text| text.len() > 1 && !is_number(text)))
    {
        bail!("{word}, is a word among numbered vertices; start a comment with #");
    }
    let is_gap = |text: &str| ["nan", "na", "null", "none", "inf", "-", "?"].contains(&&*text.to_lowercase());
    let has_numbers = || lines.iter().flat_map(Line::texts).all(|text| is_number(text) || is_gap(text));
    if let Some(line) = lines.iter().find(|line| line.texts().any(is_gap)).filter(|_| has_numbers()) {
        bail!("{line}, has a missing value among numbered vertices");
    }
    let has_spaced_name =
        |line: &&Line| line.fields.iter().any(|field| field.contains(' ') && !field.starts_with(['"', '(']));
    let spaced =
        edges.iter().find(|line| line.separator == " ").filter(|_| edges.iter().any(has_spaced_name));
    if let Some(line) = spaced {
        bail!("{line}, may be an edge or one name; put a name with a space in double quotes");
    }
    Ok(())
}

//! Turns `@file` in a position into notation, and records how each graph was read.

mod dimacs;
mod dot;
mod edge_list;
mod graph;
mod graph6;
mod graphml;
mod judges;

use std::fmt;
use std::path::Path;

use anyhow::{Context, bail, ensure};
use itertools::Itertools;
use mexwell_core::Budget;
use mexwell_core::play::Variable;
use serde::Serialize;

use self::graph::Graph;
use self::judges::Declared;
use crate::files;

/// The most that a reader holds for each byte of its file: that is for an edge list with short lines.
const BYTES_PER_CHARACTER: usize = 48;

/// How a file was read as a graph.
#[derive(Clone, PartialEq, Serialize)]
pub struct Reading {
    file: String,
    format: &'static str,
    vertices: usize,
    edges: usize,
    /// What was passed over, or may be a slip.
    remarks: Vec<String>,
}

impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { file, format, vertices, edges, remarks } = self;
        let (vertex_word, edge_word) =
            (if *vertices == 1 { "vertex" } else { "vertices" }, if *edges == 1 { "edge" } else { "edges" });
        write!(f, "Read {file} ({format}): {vertices} {vertex_word}, {edges} {edge_word}")?;
        remarks.iter().try_for_each(|remark| write!(f, "; {remark}"))?;
        f.write_str(".")
    }
}

/// Replaces each `(@file` by the graph in the file, or all of `@file` by the position in it.
/// A vertex that could be taken for one of the `variables` is put in quotes.
pub fn expand(
    text: &str,
    variables: &[Variable],
    readings: &mut Vec<Reading>,
    budget: &Budget,
) -> anyhow::Result<String> {
    if let Some(path) = text.trim().strip_prefix('@') {
        files::admit(Path::new(path), 3, budget)?;
        return Ok(files::read_text(Path::new(path))?
            .lines()
            .filter(|line| !line.trim_start().starts_with('#'))
            .join("\n"));
    }
    let (mut expanded, mut rest, mut is_quoted) = (String::new(), text, false);
    while let Some((before, after)) = rest.split_once('@') {
        expanded += before;
        rest = after;
        is_quoted ^= has_open_quote(before);
        if is_quoted || !before.trim_end().ends_with('(') {
            expanded.push('@');
            continue;
        }
        let (declared, after) =
            Declared::split(after).map_or((None, after), |(kind, rest)| (Some(kind), rest));
        let quoted = after.strip_prefix('"').and_then(|after| after.split_once('"'));
        let (path, after) =
            quoted.unwrap_or_else(|| after.split_at(after.find([';', ')']).unwrap_or(after.len())));
        let path = Path::new(path.trim());
        files::admit(path, BYTES_PER_CHARACTER, budget)?;
        let text = files::read_text(path)?.replace("\r\n", "\n").replace('\r', "\n");
        let is_directed = before.trim_end_matches(['(', ' ']).to_lowercase().ends_with("coins");
        let graph = declared.map_or_else(|| read(&text, path), |declared| declared.read(&text, is_directed));
        let graph = graph.and_then(|graph| graph.write(variables, &mut expanded).map(|()| graph));
        let reading = graph.with_context(|| format!("cannot read {}", path.display()))?.reading(path);
        if !readings.contains(&reading) {
            readings.push(reading);
        }
        rest = after;
    }
    Ok(expanded + rest)
}

/// An `@` in a quoted name is part of the name.
fn has_open_quote(text: &str) -> bool {
    text.replace("\\\\", "").replace("\\\"", "").matches('"').count() % 2 == 1
}

fn read(text: &str, path: &Path) -> anyhow::Result<Graph> {
    let known = dot::read(text)
        .or_else(|| graph6::read(text, path))
        .or_else(|| dimacs::read(text))
        .or_else(|| graphml::read(text));
    let graph = match (known, foreign_format(text)) {
        (Some(graph), _) => graph?,
        (None, Some(format)) => bail!("it looks like {format}; {}", edge_list::ADVICE),
        (None, None) => edge_list::read(text)?,
    };
    ensure!(graph.vertices() > 0, "it has no edges and no vertices");
    Ok(graph)
}

/// A format that is not read, and must not pass for an edge list.
fn foreign_format(text: &str) -> Option<&'static str> {
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
    let first = lines.clone().find(|line| !line.starts_with('%'))?.to_lowercase();
    let words = lines.clone().take(10).flat_map(str::split_whitespace).take(100);
    let is_gml = words.tuple_windows().any(|(a, b)| (a, b) == ("graph", "[") || a == "graph[");
    Some(match first.split_whitespace().next()? {
        _ if lines.next()?.to_lowercase().starts_with("%%matrixmarket") => "a Matrix Market file",
        _ if is_gml => "GML",
        "*vertices" | "*network" => "Pajek's format",
        "leda.graph" => "LEDA's format",
        word if word.starts_with(['{', '[']) => "JSON, or a list as a program prints it",
        _ => return None,
    })
}

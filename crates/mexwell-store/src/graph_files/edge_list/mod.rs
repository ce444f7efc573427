//! Edge lists: on each line an edge, perhaps with a weight or data, or one vertex alone.
//!
//! Almost any text passes for one, so most of the work is to notice what is something else.
//! An adjacency matrix has lines of the same kind, and is read here too.

mod heading;
mod line;
mod lookalikes;
mod matrix;

use anyhow::{bail, ensure};
use itertools::Itertools;

use self::line::{Line, is_number, whole_number};
use super::Graph;
use super::graph::MAX_ITEMS;

pub const ADVICE: &str = "save the graph as an edge list, or in DOT, GraphML, DIMACS, graph6 or sparse6. \
    For a judge's input, say which it is: @tree:FILE, @edges:FILE or @adjacency:FILE";

pub fn read(text: &str) -> anyhow::Result<Graph> {
    let mut lines = Vec::new();
    for (line, number) in text.lines().zip(1..) {
        lines.extend(Line::split(line, number)?);
        ensure!(lines.len() <= MAX_ITEMS, "it has over {MAX_ITEMS} edges");
    }
    if let Some(format) = lookalikes::other_format(text, &lines) {
        bail!("it looks like {format}; {ADVICE}");
    }
    match matrix::find(&lines)? {
        None => read_edges(lines),
        Some(matrix) => {
            ensure!(
                matrix.is_certain || read_edges(lines).is_err(),
                "it may be an adjacency matrix or an edge list; label the rows and columns of a matrix \
                 with the same letters or words, or keep only the two ends of each edge"
            );
            matrix.graph()
        }
    }
}

fn read_edges(mut lines: Vec<Line>) -> anyhow::Result<Graph> {
    let mut graph = Graph::new("edge list");
    let columns = heading::take(&mut lines, &mut graph.remarks)?;
    match &columns {
        Some(columns) if columns.count > 2 => graph.remarks.push("other columns are passed over".to_owned()),
        Some(_) => heading::refuse_row_numbers(&lines)?,
        None => lookalikes::refuse_counts(&lines)?,
    }
    if let Some(columns) = columns.filter(|columns| columns.count > 2 || columns.ends != [0, 1]) {
        lines.iter_mut().try_for_each(|line| columns.keep_ends(line))?;
    } else if take_weights(&mut lines)? {
        graph.format = "weighted edge list";
        graph.remarks.push("the weights are passed over".to_owned());
    }
    lookalikes::refuse_stray_lines(&lines)?;
    // Lone vertices are usually listed first, so a later one may be an edge that has lost an end.
    let mut later = lines.iter().skip_while(|line| line.fields.len() == 1);
    if let Some(line) = later.find(|line| line.fields.len() == 1) {
        graph.remarks.push(format!("{line}, is taken as a vertex and no edge"));
    }
    let is_numbered = lines.iter().flat_map(Line::texts).all(|text| whole_number(text).is_some());
    for line in &lines {
        let mut vertex = |name: &str| match whole_number(name) {
            // NumPy and pandas write a column of whole numbers so.
            Some(number) if is_numbered && name.contains(['.', '+']) => graph.vertex(&number.to_string()),
            _ => graph.vertex(name),
        };
        let vertices: Vec<u32> = line.names().map(|name| vertex(&name?)).try_collect()?;
        for (from, to) in vertices.into_iter().tuple_windows() {
            graph.add_edge(from, to, line.is_directed)?;
        }
    }
    Ok(graph)
}

/// Removes the weights, if every line ends in one.
fn take_weights(lines: &mut [Line]) -> anyhow::Result<bool> {
    let Some(wide) = lines.iter().find(|line| line.fields.len() > 2 && !line.is_chain()) else {
        return Ok(false);
    };
    let odd =
        lines.iter().find(|line| line.fields.len() != 3 || line.is_chain() || !is_number(line.fields[2]));
    if let Some(odd) = odd {
        let wide = if odd.fields.len() > 2 && !odd.is_chain() { odd } else { wide };
        bail!(
            "line {} has {} fields. An edge has two, or three if every line ends in a weight. \
             Name the ends of the edges in a wider table with a heading such as `from,to,colour`. \
             A matrix must be square, with a number in every cell; unless they are 0 and 1, \
             label its rows and columns with the same letters or words. \
             Adjacency lists are read with @adjacency:FILE, and a comment starts with #",
            wide.number,
            wide.fields.len()
        );
    }
    lines.iter_mut().for_each(|line| line.fields.truncate(2));
    Ok(true)
}

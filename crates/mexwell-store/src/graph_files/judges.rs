//! Graphs as programming judges give them. They look like other formats, so the user says which it is, as in `@tree:FILE`.

use std::collections::HashSet;

use anyhow::{Context, bail, ensure};
use itertools::Itertools;

use super::Graph;

#[derive(Clone, Copy)]
pub enum Kind {
    /// The number of vertices, and then one edge fewer.
    Tree,
    /// The numbers of vertices and of edges, and then the edges.
    Edges,
    Adjacency,
}

/// What the user has said of a file.
#[derive(Clone, Copy)]
pub struct Declared {
    kind: Kind,
    /// The number of the first vertex.
    first: Option<u64>,
}

type Line<'a> = (usize, Vec<&'a str>);

impl Declared {
    /// Takes a prefix such as `tree:` or `adjacency0:` off `text`.
    pub fn split(text: &str) -> Option<(Self, &str)> {
        let (word, rest) = text.split_once(':')?;
        let word = word.trim().to_lowercase();
        let kind = match word.strip_suffix(['0', '1']).unwrap_or(&word) {
            "tree" => Kind::Tree,
            "edges" => Kind::Edges,
            "adjacency" => Kind::Adjacency,
            _ => return None,
        };
        Some((Self { kind, first: word[word.len() - 1..].parse().ok() }, rest.trim_start()))
    }

    /// Where the game is not `directed`, an edge that is listed from both its ends counts once.
    pub fn read(self, text: &str, is_directed: bool) -> anyhow::Result<Graph> {
        let is_gap = |c: char| c.is_whitespace() || ",;[]\"".contains(c);
        let uncommented = text.lines().map(|line| line.split('#').next().unwrap_or_default());
        let lines = uncommented.map(|line| line.split(is_gap).filter(|word| !word.is_empty()).collect_vec());
        let lines = (1..).zip(lines).filter(|(_, words)| !words.is_empty()).collect_vec();
        ensure!(!lines.is_empty(), "it has no edges and no vertices");
        match self.kind {
            Kind::Adjacency if lines.iter().any(|line| labelled(line).is_some()) => {
                labelled_lists(&lines, is_directed)
            }
            Kind::Adjacency if lines[0].1.len() == 1 && numbers(&lines[0]).is_ok() => {
                self.counted_lists(&lines, is_directed)
            }
            Kind::Adjacency => bail!(
                "adjacency lists are lines such as `a: b c`, or else the number of vertices and then, for each, the number of its neighbours and those"
            ),
            Kind::Tree | Kind::Edges => self.counted_edges(&lines, is_directed),
        }
    }

    fn counted_edges(self, lines: &[Line], is_directed: bool) -> anyhow::Result<Graph> {
        let all: Vec<u64> = lines.iter().map(numbers).flatten_ok().try_collect()?;
        let (format, vertices, edges, ends) = match (self.kind, &all[..]) {
            (Kind::Tree, &[vertices @ (1..), ref ends @ ..]) => ("tree", vertices, vertices - 1, ends),
            (Kind::Edges, &[vertices @ (1..), edges, ref ends @ ..]) => {
                ("counted edges", vertices, edges, ends)
            }
            _ => bail!("it must start with the number of vertices, and for `edges:` that of the edges"),
        };
        ensure!(
            ends.len() as u64 == edges.saturating_mul(2),
            "its first line promises {edges} edges, of two numbers each, and {} numbers follow",
            ends.len()
        );
        let (mut graph, first) = self.numbered(format, vertices, ends)?;
        let mut pieces = petgraph::unionfind::UnionFind::new(vertices as usize);
        for (from, to) in ends.iter().map(|end| (end - first) as u32).tuples() {
            let is_new = pieces.union(from, to) || !matches!(self.kind, Kind::Tree);
            ensure!(
                is_new,
                "it is no tree: the edge {} {} closes a cycle",
                u64::from(from) + first,
                u64::from(to) + first
            );
            graph.add_edge(from, to, is_directed)?;
        }
        Ok(graph)
    }

    fn counted_lists(self, lines: &[Line], is_directed: bool) -> anyhow::Result<Graph> {
        let (vertices, mut lists) = (numbers(&lines[0])?[0], Vec::new());
        for line in &lines[1..] {
            let list = numbers(line)?;
            ensure!(
                list[0] == list.len() as u64 - 1,
                "line {} must start with the number of neighbours that follow, which is {}",
                line.0,
                list.len() - 1
            );
            lists.push(list[1..].to_vec());
        }
        ensure!(
            lists.len() as u64 == vertices,
            "its first line promises {vertices} lists, and {} follow",
            lists.len()
        );
        let (graph, first) = self.numbered("adjacency lists", vertices, &lists.concat())?;
        let arrows = lists
            .iter()
            .zip(0..)
            .flat_map(|(list, from)| list.iter().map(move |to| (from, (to - first) as u32)));
        with_arrows(graph, arrows, is_directed)
    }

    /// With the number of its first vertex, which the `named` vertices show unless the user has said it.
    fn numbered(self, format: &'static str, vertices: u64, named: &[u64]) -> anyhow::Result<(Graph, u64)> {
        let first = match (self.first, self.kind) {
            (Some(first), _) => first,
            _ if named.contains(&0) => 0,
            _ if named.contains(&vertices) => 1,
            (_, Kind::Tree) => 1,
            (_, Kind::Edges) => {
                bail!("its vertices may count from 0 or from 1; write `edges0:` or `edges1:`")
            }
            (_, Kind::Adjacency) => {
                bail!("its vertices may count from 0 or from 1; write `adjacency0:` or `adjacency1:`")
            }
        };
        if let Some(wrong) = named.iter().find(|&&name| name < first || name - first >= vertices) {
            bail!("it has {vertices} vertices, which count from {first}, so there is no vertex {wrong}");
        }
        Ok((Graph::numbered(format, first, vertices)?, first))
    }
}

fn numbers((number, words): &Line) -> anyhow::Result<Vec<u64>> {
    let parsed = |word: &&str| {
        word.parse().with_context(|| {
            format!("line {number}: `{word:.40}` is no whole number; a comment starts with #")
        })
    };
    words.iter().map(parsed).collect()
}

/// The vertex before the colon, and its neighbours.
fn labelled((_, words): &Line) -> Option<(String, String)> {
    let line = words.join(" ");
    let (vertex, neighbours) = line.split_once(':').or_else(|| line.split_once("->"))?;
    Some((vertex.trim().to_owned(), neighbours.to_owned()))
}

fn labelled_lists(lines: &[Line], is_directed: bool) -> anyhow::Result<Graph> {
    let (mut graph, mut arrows) = (Graph::new("adjacency lists"), Vec::new());
    let has_count = labelled(&lines[0]).is_none() && numbers(&lines[0]).is_ok();
    for line in &lines[usize::from(has_count)..] {
        let (vertex, neighbours) = labelled(line)
            .filter(|(vertex, neighbours)| {
                vertex.split(' ').count() == 1 && !vertex.is_empty() && !neighbours.contains([':', '>'])
            })
            .with_context(|| {
                format!("line {} is no list such as `a: b c`; a comment starts with #", line.0)
            })?;
        let from = graph.vertex(&vertex)?;
        for neighbour in neighbours.split_whitespace() {
            arrows.push((from, graph.vertex(neighbour)?));
        }
    }
    with_arrows(graph, arrows, is_directed)
}

fn with_arrows(
    mut graph: Graph,
    arrows: impl IntoIterator<Item = (u32, u32)>,
    is_directed: bool,
) -> anyhow::Result<Graph> {
    let mut seen = HashSet::new();
    for (from, to) in arrows {
        if !is_directed && from != to && seen.contains(&(to, from)) {
            continue;
        }
        seen.insert((from, to));
        graph.add_edge(from, to, is_directed)?;
    }
    Ok(graph)
}

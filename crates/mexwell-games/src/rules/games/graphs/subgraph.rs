//! What is left of an undirected graph, once moves have taken some of its vertices.

use std::fmt;
use std::sync::Arc;

use itertools::{Itertools, iproduct};
use petgraph::unionfind::UnionFind;

use crate::rules::games::board::{Alone, MIRRORING, Part};
use crate::rules::games::drawing::{MOST_SPOTS, Picture, Shape};
use crate::rules::games::graph_notation::{Graph, chosen_vertices, graph};
use crate::rules::games::grid::{Grid, Signs};
use crate::rules::games::named_graph::NamedGraph;
use crate::rules::games::network::Network;
use crate::rules::games::picture::WIDEST_DRAWN;
use crate::syntax::{Cursor, Parse};

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Whole {
    /// Each edge is there in both directions.
    pub network: Network,
    name: Option<NamedGraph>,
}

impl Whole {
    /// Where the known symmetries take each vertex: those of a board, without the identity.
    pub fn symmetries(&self) -> Vec<Vec<usize>> {
        let Some((rows, columns)) = self.name.and_then(NamedGraph::board) else { return Vec::new() };
        let moved = |symmetry: u8, (row, column): (usize, usize)| {
            let row = if symmetry & 1 == 0 { row } else { rows - 1 - row };
            let column = if symmetry & 2 == 0 { column } else { columns - 1 - column };
            if symmetry & 4 == 0 { row * columns + column } else { column * rows + row }
        };
        let images =
            |symmetry| iproduct!(0..rows, 0..columns).map(|square| moved(symmetry, square)).collect();
        (1..if rows == columns { 8 } else { 4 }).map(images).collect()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Subgraph {
    pub whole: Arc<Whole>,
    /// The vertices that are left, ascending. There is at least one.
    pub left: Arc<[u32]>,
}

impl Subgraph {
    /// Reads a graph, perhaps `;` and the vertices that are left of it, and the `)`. `None` if none is.
    /// A loop is dropped, unless the game `has_loops`.
    pub fn read(cursor: &mut Cursor, has_loops: bool) -> Parse<Option<Self>> {
        let start = cursor.at;
        let name = NamedGraph::read(cursor)?;
        cursor.skip_space();
        let name = name.filter(|_| matches!(cursor.peek(), Some(';' | ')')));
        let Graph { names, edges } = match name {
            Some(name) => Graph {
                names: (0..name.order()).map(|vertex| name.vertex_name(vertex)).collect(),
                edges: name.edges().map(|(a, b)| (a as u32, b as u32)).collect(),
            },
            None => {
                cursor.at = start;
                graph(cursor, false, None)?
            }
        };
        let listed = chosen_vertices(cursor, &names, "graph")?;
        let left: Arc<[u32]> = listed.into_iter().sorted_unstable().dedup().collect();
        let arrows = edges.iter().filter(|(a, b)| a != b || has_loops).flat_map(|&(a, b)| [(a, b), (b, a)]);
        let whole = Arc::new(Whole { network: Network::new(names, arrows), name });
        Ok((!left.is_empty()).then_some(Self { whole, left }))
    }

    pub fn name(&self, vertex: u32) -> String {
        self.whole.network.name(vertex)
    }

    pub fn has(&self, vertex: u32) -> bool {
        self.left.binary_search(&vertex).is_ok()
    }

    pub fn neighbours(&self, vertex: u32) -> impl Iterator<Item = u32> {
        self.whole.network.targets[vertex as usize].iter().copied().filter(|&other| self.has(other))
    }

    /// Each once, with its earlier vertex first.
    pub fn edges(&self) -> impl Iterator<Item = (u32, u32)> {
        self.left.iter().flat_map(|&a| self.neighbours(a).filter(move |&b| b >= a).map(move |b| (a, b)))
    }

    pub fn has_loop(&self) -> bool {
        self.edges().any(|(a, b)| a == b)
    }

    /// `None` if no vertex stays.
    pub fn keeping(&self, stays: impl Fn(u32) -> bool) -> Option<Self> {
        let left: Arc<[u32]> = self.left.iter().copied().filter(|&vertex| stays(vertex)).collect();
        (!left.is_empty()).then(|| Self { whole: self.whole.clone(), left })
    }

    /// The vertices that `to` has lost.
    pub fn taken(&self, to: Option<&Self>) -> impl Iterator<Item = u32> {
        self.left.iter().copied().filter(move |&vertex| to.is_none_or(|to| !to.has(vertex)))
    }

    pub fn connected_pieces(&self) -> Vec<Self> {
        let (mut sets, index) =
            (UnionFind::new(self.left.len()), |vertex| self.left.partition_point(|&other| other < vertex));
        self.edges().for_each(|(a, b)| _ = sets.union(index(a), index(b)));
        let labelled =
            sets.into_labeling().into_iter().zip(self.left.iter().copied()).sorted_unstable().collect_vec();
        let piece = |run: &[(usize, u32)]| Self {
            whole: self.whole.clone(),
            left: run.iter().map(|&(_, vertex)| vertex).collect(),
        };
        labelled.chunk_by(|a, b| a.0 == b.0).map(piece).collect()
    }

    /// The least and the largest number of neighbours.
    fn degrees(&self) -> (usize, usize) {
        let degrees = self.left.iter().map(|&vertex| self.neighbours(vertex).count());
        degrees.minmax().into_option().expect("there is a vertex")
    }

    /// The vertices that a half turn of the board leaves in place, or takes to a neighbour. `None` unless it leaves the
    /// graph as it is.
    fn near_centre(&self) -> Option<impl Iterator<Item = u32>> {
        let (rows, columns) = self.whole.name.and_then(NamedGraph::board)?;
        let image = move |vertex: u32| (rows * columns) as u32 - 1 - vertex;
        let is_near = move |&vertex: &u32| {
            vertex == image(vertex)
                || self.whole.network.targets[vertex as usize].binary_search(&image(vertex)).is_ok()
        };
        let is_symmetric = self.left.iter().rev().map(|&vertex| image(vertex)).eq(self.left.iter().copied());
        is_symmetric.then(|| self.left.iter().copied().filter(is_near))
    }

    /// Whether each move can be answered with its image in the centre.
    pub fn is_mirrored(&self) -> bool {
        self.near_centre().is_some_and(|mut near| near.next().is_none())
    }

    /// The first of `moves` that leaves nothing or a mirrored graph. It is given the vertices that stand in the way.
    pub fn by_mirroring<B: 'static, M: IntoIterator<Item = Option<Self>>>(
        &self,
        moves: impl FnOnce(Vec<u32>) -> M,
        board: fn(Self) -> B,
    ) -> Option<Alone<Part<B>>> {
        let to = moves(self.near_centre()?.collect())
            .into_iter()
            .find(|to| to.as_ref().is_none_or(Self::is_mirrored))?;
        let reason = format!("After the move in the centre, you win by {MIRRORING}.");
        let winning = [to.into_iter().map(|to| board(to).into()).collect()];
        Some(Alone { has_all_moves: false, ..Alone::by_formula(false, reason, winning) })
    }

    /// Of a connected piece.
    pub fn is_path(&self) -> bool {
        matches!(self.degrees(), (..=1, ..=2))
    }

    pub fn is_complete(&self) -> bool {
        self.degrees().0 + 1 == self.left.len()
    }

    pub fn size(&self) -> u64 {
        self.left.len() as u64
    }

    pub fn extra_bytes(&self) -> usize {
        16 + size_of_val(&*self.left)
    }

    /// The spot of a vertex that is left.
    pub fn spot(&self, vertex: u32) -> u64 {
        self.left.partition_point(|&other| other < vertex) as u64
    }

    pub fn picture(&self) -> Option<Picture> {
        let shape = match self.whole.name.filter(|name| name.order() == self.left.len()) {
            Some(
                NamedGraph::Path(columns) | NamedGraph::Grid(_, columns) | NamedGraph::Queens(_, columns),
            ) => Shape::Columns(columns),
            Some(NamedGraph::Petersen(..)) => Shape::Rings(2),
            _ => Shape::Rings(1),
        };
        (self.left.len() <= MOST_SPOTS).then(|| Picture::Graph {
            names: self
                .left
                .iter()
                .map(|&vertex| self.whole.network.names[vertex as usize].clone())
                .collect(),
            edges: self.edges().map(|(a, b)| (self.spot(a), self.spot(b))).collect(),
            shape,
        })
    }

    /// A board with `#` on the squares that are gone, or else each vertex with its neighbours.
    pub fn draw(&self) -> Vec<String> {
        if let Some((rows, columns)) = self.whole.name.and_then(NamedGraph::board) {
            let gone = Grid::new(rows, columns, |(row, column)| !self.has((row * columns + column) as u32));
            return gone.draw(&Signs { marked: "#", clear: "o", what: "a square" });
        }
        let line = |&vertex: &u32| {
            format!(
                "{:>3}: {}",
                self.name(vertex),
                self.neighbours(vertex).map(|other| self.name(other)).join(" ")
            )
        };
        self.left.iter().filter(|_| self.size() <= WIDEST_DRAWN).map(line).collect()
    }
}

/// What stands between the game's brackets.
impl fmt::Display for Subgraph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |vertex| self.name(vertex);
        let items = self.left.iter().flat_map(|&vertex| {
            let lone = self.neighbours(vertex).next().is_none().then(|| name(vertex));
            let later = self.neighbours(vertex).filter(move |&other| other >= vertex);
            later.map(move |other| format!("{}-{}", name(vertex), name(other))).chain(lone)
        });
        match self.whole.name {
            None => items.format(",").fmt(f),
            Some(graph) if graph.order() == self.left.len() => graph.fmt(f),
            Some(graph) => write!(f, "{graph}; {}", self.left.iter().copied().map(name).format(",")),
        }
    }
}

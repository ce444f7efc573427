//! Green Hackenbush: a move cuts an edge, and all that loses touch with the ground falls.

mod fusion;

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;
use petgraph::unionfind::UnionFind;

use super::board::{Board, GameInfo, Notation, Options, Part, Parts, Tables, Terms, WinningMoves, once_each};
use super::drawing::{Drawing, Gesture, MOST_SPOTS, Picture};
use super::graph_notation::{Graph, rooted_graph};
use super::network::{Network, vertex_notation};
use super::reason::Reason;
use crate::budget::Ledger;
use crate::rules::{Halt, listed};
use crate::syntax::{Cursor, Parse};

const GROUND: u32 = 0;

/// Edges, all connected to the ground. There is at least one.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Hackenbush {
    edges: Arc<[(u32, u32)]>,
    /// Without them, a vertex is called by its number.
    names: Option<Arc<Network>>,
}

impl Hackenbush {
    fn vertices(&self) -> usize {
        self.edges.iter().map(|&(a, b)| a.max(b) as usize + 1).max().unwrap_or(1)
    }

    /// The vertices that the chosen edges connect.
    fn connections(&self, is_chosen: impl Fn(usize) -> bool) -> UnionFind<u32> {
        let mut sets = UnionFind::new(self.vertices());
        for (_, &(a, b)) in self.edges.iter().enumerate().filter(|&(index, _)| is_chosen(index)) {
            sets.union(a, b);
        }
        sets
    }

    /// What stands after the edge `cut` is cut.
    fn without(&self, cut: usize) -> Option<Self> {
        let sets = self.connections(|index| index != cut);
        let stands = |&(index, &(a, _)): &(usize, &(u32, u32))| index != cut && sets.equiv(a, GROUND);
        let edges: Arc<[_]> = self.edges.iter().enumerate().filter(stands).map(|(_, &edge)| edge).collect();
        (!edges.is_empty()).then(|| Self { edges, names: self.names.clone() })
    }

    /// One edge of each set of parallel ones.
    fn distinct_edges(&self) -> impl Iterator<Item = usize> {
        (0..self.edges.len()).unique_by(|&index| {
            let (a, b) = self.edges[index];
            (a.min(b), a.max(b))
        })
    }

    /// The parts that meet only at the ground, with their vertices numbered afresh.
    fn pieces(&self) -> Vec<Self> {
        let sets = self.connections(|index| self.edges[index].0 != GROUND && self.edges[index].1 != GROUND);
        let piece = |(index, &(a, b)): (usize, &(u32, u32))| match a.max(b) {
            GROUND => ((GROUND, index), (a, b)),
            vertex => ((sets.find(vertex), 0), (a, b)),
        };
        let renumbered = |(_, edges): (_, Vec<(u32, u32)>)| {
            let vertices = edges
                .iter()
                .flat_map(|&(a, b)| [a, b])
                .chain([GROUND])
                .sorted_unstable()
                .dedup()
                .collect_vec();
            let number = |vertex| vertices.partition_point(|&other| other < vertex) as u32;
            Self {
                edges: edges
                    .iter()
                    .map(|&(a, b)| (number(a.min(b)), number(a.max(b))))
                    .sorted_unstable()
                    .collect(),
                names: None,
            }
        };
        self.edges
            .iter()
            .enumerate()
            .map(piece)
            .into_group_map()
            .into_iter()
            .map(renumbered)
            .sorted_unstable()
            .collect()
    }

    /// Whether this piece is a path from the ground, which plays as a nim-heap.
    fn is_stalk(&self) -> bool {
        let mut degrees = vec![0; self.vertices()];
        self.edges.iter().flat_map(|&(a, b)| [a, b]).for_each(|vertex| degrees[vertex as usize] += 1);
        degrees[GROUND as usize] == 1 && degrees.iter().all(|&degree| degree <= 2)
    }

    fn name(&self, vertex: u32) -> String {
        self.names.as_ref().map_or(vertex.to_string(), |names| names.names[vertex as usize].clone())
    }

    fn write_edge(&self, (a, b): (u32, u32)) -> String {
        self.names
            .as_ref()
            .map_or_else(|| format!("{a}-{b}"), |names| format!("{}-{}", names.name(a), names.name(b)))
    }
}

impl Board for Hackenbush {
    fn moves(&self, options: &mut impl Options<Self>) -> Result<(), Halt> {
        self.distinct_edges().try_for_each(|edge| options.add(self.without(edge)))
    }

    fn describe(&self, to: &[Part<Self>]) -> String {
        let standing = Part::boards(to).next().map_or(&[][..], |to| &to.edges);
        let mut is_standing = vec![false; self.vertices()];
        standing
            .iter()
            .flat_map(|&(a, b)| [a, b])
            .chain([GROUND])
            .for_each(|vertex| is_standing[vertex as usize] = true);
        // The edges that stand keep their order, and only the cut one of the others touches them.
        let mut standing_edges = standing.iter().peekable();
        let mut gone = self.edges.iter().filter(|edge| standing_edges.next_if_eq(edge).is_none());
        let cut = gone
            .find(|&&(a, b)| is_standing[a as usize] || is_standing[b as usize])
            .expect("an edge was cut");
        match self.edges.len() - standing.len() - 1 {
            0 => format!("cut the edge {}", self.write_edge(*cut)),
            fallen => format!(
                "cut the edge {}, so that {fallen} more fall{}",
                self.write_edge(*cut),
                if fallen == 1 { "s" } else { "" }
            ),
        }
    }

    fn simplified(&self) -> Parts<Self> {
        let part = |piece: Self| if piece.is_stalk() { Part::Nim(piece.size()) } else { piece.into() };
        self.pieces().into_iter().map(part).collect()
    }

    fn size(&self) -> u64 {
        self.edges.len() as u64
    }

    fn extra_bytes(&self) -> usize {
        16 + size_of_val(&*self.edges)
    }

    fn shared_graph(&self) -> Option<&Network> {
        self.names.as_deref()
    }

    fn drawing(&self, _: Vec<Vec<Part<Self>>>) -> Option<Drawing<Part<Self>>> {
        let cut = |edge: usize| {
            let rest = self.without(edge);
            let falls = |other: &usize| {
                *other == edge || rest.as_ref().is_none_or(|rest| !rest.edges.contains(&self.edges[*other]))
            };
            let takes = (0..self.edges.len()).filter(falls).map(|edge| edge as u64).collect();
            Gesture::new(vec![edge as u64], takes, rest)
        };
        let edges = self.edges.iter().map(|&(a, b)| [self.name(a), self.name(b)]);
        (self.edges.len() <= MOST_SPOTS).then(|| {
            let picture = Picture::Hackenbush { edges: edges.collect(), ground: self.name(GROUND) };
            Drawing::new(picture, "Pick the edge to cut.", (0..self.edges.len()).map(cut))
        })
    }

    fn value(&self, _: &mut Tables, ledger: &mut Ledger) -> Result<Option<u64>, Halt> {
        // The fusion's tables, for the value and then for the moves, last only as long as the call.
        ledger.spare(u64::MAX).admit(fusion::BYTES_PER_EDGE * self.edges.len())?;
        Ok(Some(fusion::value(self)))
    }

    fn reason(&self) -> Option<Reason> {
        const MOST_EDGES: usize = 100;
        let rule = "Fuse the vertices of each cycle into one, so that its edges become loops, each worth 1. Then work down from the top: an edge that carries the value x is worth x + 1, and all that stands on one vertex is XORed. The value is that of the ground.";
        let fact = |fusion::Block { vertices, loops, edges, value }| {
            let names = vertices.iter().map(|&vertex| self.name(vertex as u32)).collect_vec();
            let place =
                if names.len() > 1 { format!("{}, fused,", listed(&names, "and")) } else { names.concat() };
            let loops = (loops > 0).then(|| format!("{loops} loop{}", if loops == 1 { "" } else { "s" }));
            let loads = loops
                .into_iter()
                .chain(edges.iter().map(|worth| format!("an edge worth {worth}")))
                .collect_vec();
            format!("Vertex {place} carries {}: value {value}.", listed(&loads, "and"))
        };
        let blocks = if self.edges.len() <= MOST_EDGES { fusion::blocks(self) } else { Vec::new() };
        Some(Reason::new(rule, blocks.into_iter().map(fact).collect()))
    }

    fn moves_to_value(&self, value: u64) -> Option<WinningMoves<Part<Self>>> {
        let bush = self.clone();
        let cut = move |edge| bush.without(edge).map(Part::Board).into_iter().collect();
        Some(Box::new(fusion::edges_to(self, value).into_iter().map(cut)))
    }
}

impl Notation for Hackenbush {
    const INFO: GameInfo = GameInfo {
        name: "hackenbush",
        example: "hackenbush(0-1,1-2,2-0,2-3,3-4)",
        rules: "Cut an edge. All that is then no longer connected to the ground falls away. The ground is vertex 0, unless another is named after a semicolon.",
    };

    fn read(cursor: &mut Cursor) -> Parse<Terms<Self>> {
        let start = cursor.at;
        let Graph { names, edges } = rooted_graph(cursor)?;
        let bush = Self { edges: edges.into(), names: Some(Arc::new(Network::new(names.clone(), []))) };
        let connections = bush.connections(|_| true);
        let loose =
            bush.edges.iter().map(|&(vertex, _)| vertex).find(|&vertex| !connections.equiv(vertex, GROUND));
        // Names without any edge, as in `hackenbush(5)`, were meant as something else.
        if let Some(vertex) = loose.or((bush.edges.is_empty() && names.len() > 1).then_some(1)) {
            let name = vertex_notation(&names[vertex as usize]);
            let advice = "that is vertex 0, unless you name another after `;`, as in hackenbush(1-2,2-3; 1)";
            return Err(
                cursor.error_from(start, format!("vertex {name} is not connected to the ground; {advice}"))
            );
        }
        Ok(once_each((!bush.edges.is_empty()).then_some(bush)))
    }
}

impl fmt::Display for Hackenbush {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ground = self.names.as_ref().filter(|names| names.names[GROUND as usize] != "0");
        let ground = ground.map_or(String::new(), |names| format!("; {}", names.name(GROUND)));
        write!(f, "hackenbush({}{ground})", self.edges.iter().map(|&edge| self.write_edge(edge)).format(","))
    }
}

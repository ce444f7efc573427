//! Node Kayles: a move takes a vertex and its neighbours.

use std::fmt;

use itertools::Itertools;

use super::search::{self, Take};
use super::subgraph::Subgraph;
use crate::budget::Ledger;
use crate::rules::Halt;
use crate::rules::games::board::{
    Alone, Board, GameInfo, MIRRORING, Notation, Options, Part, Parts, Question, Searched, Tables, Terms,
    once_each,
};
use crate::rules::games::drawing::{Drawing, Gesture};
use crate::rules::games::heaps::DAWSONS_CHESS;
use crate::rules::games::network::Network;
use crate::syntax::{Cursor, Parse};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeKayles(Subgraph);

impl NodeKayles {
    fn without(&self, vertex: u32) -> Option<Self> {
        let neighbours = &self.0.whole.network.targets[vertex as usize];
        self.0.keeping(|other| other != vertex && neighbours.binary_search(&other).is_err()).map(Self)
    }

    fn describe_taking(&self, vertex: u32) -> String {
        let neighbours = self.0.neighbours(vertex).map(|other| self.0.name(other)).join(", ");
        let with = if neighbours.is_empty() { "" } else { ", and with it " };
        format!("take vertex {}{with}{neighbours}", self.0.name(vertex))
    }
}

impl Board for NodeKayles {
    fn moves(&self, options: &mut impl Options<Self>) -> Result<(), Halt> {
        self.0.left.iter().try_for_each(|&vertex| options.add(self.without(vertex)))
    }

    fn describe(&self, to: &[Part<Self>]) -> String {
        let (graph, to) = (&self.0, Part::boards(to).next());
        let vertex = graph.taken(to.map(|to| &to.0)).find(|&vertex| self.without(vertex).as_ref() == to);
        self.describe_taking(vertex.expect("a vertex was taken"))
    }

    fn note(&self, _: bool) -> Option<String> {
        let is_listed_vertex = self.0.whole.network.names.len() == 1;
        is_listed_vertex.then(|| format!("{self} is a single vertex, whose name is {}.", self.0.name(0)))
    }

    /// A path plays as a row of Dawson's Chess.
    fn simplified(&self) -> Parts<Self> {
        let part = |piece: Subgraph| {
            if piece.is_path() { Part::Heap(DAWSONS_CHESS.clone(), piece.size()) } else { Self(piece).into() }
        };
        self.0.connected_pieces().into_iter().map(part).collect()
    }

    fn size(&self) -> u64 {
        self.0.size()
    }

    fn extra_bytes(&self) -> usize {
        self.0.extra_bytes()
    }

    fn shared_graph(&self) -> Option<&Network> {
        Some(&self.0.whole.network)
    }

    fn draw(&self) -> Vec<String> {
        self.0.draw()
    }

    fn drawing(&self, _: Vec<Vec<Part<Self>>>) -> Option<Drawing<Part<Self>>> {
        let graph = &self.0;
        let take = |&vertex: &u32| {
            let takes = graph.neighbours(vertex).chain([vertex]).map(|taken| graph.spot(taken)).collect();
            let gesture = Gesture::new(vec![graph.spot(vertex)], takes, self.without(vertex));
            Gesture { description: Some(self.describe_taking(vertex)), ..gesture }
        };
        Some(Drawing::new(graph.picture()?, "Pick the vertex to take.", graph.left.iter().map(take)))
    }

    fn value(&self, _: &mut Tables, _: &mut Ledger) -> Result<Option<u64>, Halt> {
        Ok(self.0.is_mirrored().then_some(0))
    }

    fn value_source(&self) -> Option<&'static str> {
        self.0.is_mirrored().then_some(MIRRORING)
    }

    fn alone(
        &self,
        question: Question,
        _: &mut Tables,
        _: &mut Ledger,
    ) -> Result<Option<Alone<Part<Self>>>, Halt> {
        let moves = |near: Vec<u32>| near.into_iter().map(|vertex| self.without(vertex).map(|to| to.0));
        Ok((question.is_last_resort && !question.is_misere)
            .then(|| self.0.by_mirroring(moves, Self))
            .flatten())
    }

    fn search(&self, asked: Option<u64>, tables: &mut Tables, ledger: &mut Ledger) -> Searched {
        search::value(&self.0, Take::Neighbourhood, asked, tables, ledger)
    }
}

impl Notation for NodeKayles {
    const INFO: GameInfo = GameInfo {
        name: "node-kayles",
        example: "node-kayles(petersen(5,2))",
        rules: "Take a vertex of the graph, and with it all its neighbours.",
    };

    fn read(cursor: &mut Cursor) -> Parse<Terms<Self>> {
        Ok(once_each(Subgraph::read(cursor, false)?.map(Self)))
    }
}

impl fmt::Display for NodeKayles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "node-kayles({})", self.0)
    }
}

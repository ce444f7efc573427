//! Arc Kayles: a move takes an edge with both its vertices.

use std::fmt;
use std::sync::{Arc, LazyLock};

use itertools::Itertools;

use super::search::{self, Take};
use super::subgraph::Subgraph;
use crate::budget::Ledger;
use crate::rules::games::board::{
    Alone, Board, GameInfo, MIRRORING, Notation, Options, Part, Parts, Question, Searched, Tables, Terms,
    once_each,
};
use crate::rules::games::drawing::{Drawing, Gesture};
use crate::rules::games::heaps::DAWSONS_KAYLES;
use crate::rules::games::network::Network;
use crate::rules::{Halt, HeapGame};
use crate::syntax::{Cursor, Parse};

static TAKE_TWO: LazyLock<Arc<HeapGame>> = LazyLock::new(|| Arc::new(HeapGame::octal(&[0, 3])));

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ArcKayles(Subgraph);

impl Board for ArcKayles {
    fn moves(&self, options: &mut impl Options<Self>) -> Result<(), Halt> {
        let without = |(a, b)| self.0.keeping(|vertex| vertex != a && vertex != b).map(Self);
        self.0.edges().try_for_each(|edge| options.add(without(edge)))
    }

    fn describe(&self, to: &[Part<Self>]) -> String {
        let ends = self.0.taken(Part::boards(to).next().map(|to| &to.0));
        match &ends.map(|vertex| self.0.name(vertex)).collect_vec()[..] {
            [only] => format!("take the loop at {only}, with its vertex"),
            both => format!("take the edge {}, with both its vertices", both.join("-")),
        }
    }

    /// A path plays as a row of Dawson's Kayles, and a complete graph as a heap from which two are taken.
    fn simplified(&self) -> Parts<Self> {
        let part = |piece: Subgraph| match piece.size() {
            1 if piece.has_loop() => Part::Nim(1),
            _ if piece.has_loop() => Self(piece).into(),
            size if piece.is_path() => Part::Heap(DAWSONS_KAYLES.clone(), size),
            size if piece.is_complete() => Part::Heap(TAKE_TWO.clone(), size),
            _ => Self(piece).into(),
        };
        self.0
            .connected_pieces()
            .into_iter()
            .filter(|piece| piece.edges().next().is_some())
            .map(part)
            .collect()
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

    fn drawing(&self, options: Vec<Vec<Part<Self>>>) -> Option<Drawing<Part<Self>>> {
        let take = |to: Vec<Part<Self>>| {
            let ends = self.0.taken(Part::boards(&to).next().map(|to| &to.0));
            Gesture::on(ends.map(|end| self.0.spot(end)).collect_vec(), to)
        };
        Some(Drawing::new(
            self.0.picture()?,
            if self.0.has_loop() {
                "Pick both ends of the edge to take, or the one end of a loop."
            } else {
                "Pick both ends of the edge to take."
            },
            options.into_iter().map(take),
        ))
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
        let moves = |near: Vec<u32>| {
            (near.len() == 2)
                .then(|| self.0.keeping(|vertex| !near.contains(&vertex)))
                .filter(|_| self.0.neighbours(near[0]).contains(&near[1]))
        };
        Ok((question.is_last_resort && !question.is_misere)
            .then(|| self.0.by_mirroring(moves, Self))
            .flatten())
    }

    fn search(&self, asked: Option<u64>, tables: &mut Tables, ledger: &mut Ledger) -> Searched {
        search::value(&self.0, Take::Edge, asked, tables, ledger)
    }
}

impl Notation for ArcKayles {
    const INFO: GameInfo = GameInfo {
        name: "arc-kayles",
        example: "arc-kayles(grid(2x4))",
        rules: "Take an edge of the graph, and with it both its vertices. A loop takes its one vertex.",
    };

    fn read(cursor: &mut Cursor) -> Parse<Terms<Self>> {
        Ok(once_each(Subgraph::read(cursor, true)?.map(Self)))
    }
}

impl fmt::Display for ArcKayles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "arc-kayles({})", self.0)
    }
}

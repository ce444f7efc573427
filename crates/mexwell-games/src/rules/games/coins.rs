//! Coins on a board of arrows: a move slides one along one. Each coin is a game of its own.

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::board::{Board, GameInfo, Notation, Options, Part, Tables, Terms, once_each};
use super::drawing::{Drawing, Gesture, MOST_SPOTS, Picture};
use super::graph_notation::{Graph, chosen_vertices, graph};
use super::network::Network;
use crate::budget::Ledger;
use crate::rules::ruleset::compare_by;
use crate::rules::{Halt, mex};
use crate::syntax::{Cursor, Parse};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Coin {
    board: Arc<Plan>,
    at: u32,
}

#[derive(Debug)]
struct Plan {
    network: Network,
    /// The vertices that lead to no cycle, each after all that its arrows lead to.
    ending: Vec<u32>,
    may_loop: Vec<bool>,
}

compare_by!(Plan, network);

impl Plan {
    fn new(network: Network) -> Self {
        let (mut sources, mut open) = (vec![Vec::new(); network.names.len()], Vec::new());
        for (targets, from) in network.targets.iter().zip(0..) {
            targets.iter().for_each(|&to| sources[to as usize].push(from));
            open.push(targets.len());
        }
        let mut ending = open.iter().positions(|&count| count == 0).map(|vertex| vertex as u32).collect_vec();
        let mut next = 0;
        while let Some(&vertex) = ending.get(next) {
            for &from in &sources[vertex as usize] {
                open[from as usize] -= 1;
                ending.extend((open[from as usize] == 0).then_some(from));
            }
            next += 1;
        }
        Self { network, ending, may_loop: open.iter().map(|&count| count > 0).collect() }
    }

    fn values(&self) -> Vec<u64> {
        let mut values = vec![0; self.may_loop.len()];
        for &vertex in &self.ending {
            let targets = &self.network.targets[vertex as usize];
            values[vertex as usize] = mex(&targets.iter().map(|&to| values[to as usize]).collect_vec());
        }
        values
    }
}

/// The value of a coin on each vertex of each board.
#[derive(Default)]
struct VertexValues(FxHashMap<Arc<Plan>, Vec<u64>>);

impl Coin {
    fn options(&self) -> impl Iterator<Item = Self> {
        self.board.network.targets[self.at as usize].iter().map(|&at| Self { board: self.board.clone(), at })
    }

    pub fn vertex(&self) -> String {
        self.board.network.name(self.at)
    }
}

impl Board for Coin {
    fn moves(&self, options: &mut impl Options<Self>) -> Result<(), Halt> {
        self.options().try_for_each(|coin| options.add([coin]))
    }

    fn shared_graph(&self) -> Option<&Network> {
        Some(&self.board.network)
    }

    fn describe(&self, to: &[Part<Self>]) -> String {
        let to = Part::board(to);
        format!("slide a coin from {} to {}", self.vertex(), to.vertex())
    }

    fn shares_brackets_with(&self, next: &Self) -> bool {
        self.board == next.board
    }

    fn write_row(&self, others: &[&Self]) -> String {
        let vertices = [self].iter().chain(others).map(|coin| coin.vertex()).join(",");
        format!("coins({}; {vertices})", self.board.network.write_arrows())
    }

    fn drawing(&self, _: Vec<Vec<Part<Self>>>) -> Option<Drawing<Part<Self>>> {
        let Network { names, targets, .. } = &self.board.network;
        let slide = |to: Self| Gesture::on([self.at.into(), to.at.into()], [to]);
        (names.len() <= MOST_SPOTS).then(|| {
            let picture = Picture::Coin { names: names.clone(), targets: targets.clone(), at: self.at };
            let how = "Pick a coin, and then where it slides to.";
            Drawing { slides: true, ..Drawing::new(picture, how, self.options().map(slide)) }
        })
    }

    fn value(&self, tables: &mut Tables, _: &mut Ledger) -> Result<Option<u64>, Halt> {
        let VertexValues(boards) = tables.get();
        let value =
            || boards.entry(self.board.clone()).or_insert_with(|| self.board.values())[self.at as usize];
        Ok((!self.may_loop()).then(value))
    }

    fn may_loop(&self) -> bool {
        self.board.may_loop[self.at as usize]
    }
}

impl Notation for Coin {
    const INFO: GameInfo = GameInfo {
        name: "coins",
        example: "coins(B>A,C>A,C>B,D>B,D>C; B,C,D)",
        rules: "Slide one coin along an arrow. Any number of coins may share a vertex. Play that never ends is a draw.",
    };

    /// Without a list of coins there is one on each vertex.
    fn read(cursor: &mut Cursor) -> Parse<Terms<Self>> {
        let Graph { names, edges } = graph(cursor, true, None)?;
        let board = Arc::new(Plan::new(Network::new(names, edges)));
        let vertices = chosen_vertices(cursor, &board.network.names, "board")?;
        Ok(once_each(vertices.into_iter().map(|at| Self { board: board.clone(), at })))
    }
}

impl fmt::Display for Coin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.write_row(&[]))
    }
}

//! Node Kayles and Arc Kayles on sets of vertices as bits, for the [search engine](crate::rules::search).

use std::ops::ControlFlow;
use std::sync::Arc;

use fearless_simd::{Level, dispatch};
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::subgraph::{Subgraph, Whole};
use crate::budget::Ledger;
use crate::rules::Halt;
use crate::rules::games::board::{Searched, Tables};
use crate::rules::search::{Named, Options, Splitting};

/// A piece this small is known by its edges, so that one entry serves all the places where it occurs.
const MOST_IN_SHAPE: usize = 9;

/// What a move takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Take {
    Neighbourhood,
    Edge,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Vertices<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Vertices<WORDS> {
    const NONE: Self = Self([0; WORDS]);

    fn of(vertices: impl IntoIterator<Item = usize>) -> Self {
        let mut words = [0; WORDS];
        vertices.into_iter().for_each(|vertex| words[vertex / 64] |= 1 << (vertex % 64));
        Self(words)
    }

    fn combine(self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|word| operation(self.0[word], other.0[word])))
    }

    fn and(self, other: Self) -> Self {
        self.combine(other, |a, b| a & b)
    }

    fn or(self, other: Self) -> Self {
        self.combine(other, |a, b| a | b)
    }

    fn without(self, other: Self) -> Self {
        self.combine(other, |a, b| a & !b)
    }

    fn len(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    fn pop(&mut self) -> Option<usize> {
        let (at, word) = self.0.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
        let bit = word.trailing_zeros() as usize;
        *word &= *word - 1;
        Some(64 * at + bit)
    }

    fn iter(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || self.pop())
    }
}

#[derive(Clone)]
struct Rules<const WORDS: usize> {
    level: Level,
    take: Take,
    /// For each vertex, itself and its neighbours.
    reach: Vec<Vertices<WORDS>>,
    /// The vertices with a loop, which a move may take alone.
    loops: Vertices<WORDS>,
    symmetries: Vec<Vec<usize>>,
}

/// The name of each search: its game, and the graph by its numbered vertices.
#[derive(Default)]
struct Names(FxHashMap<(Arc<Whole>, Take), Arc<str>>);

/// As [`Board::search`](crate::rules::games::Board::search).
pub(super) fn value(
    graph: &Subgraph,
    take: Take,
    asked: Option<u64>,
    tables: &mut Tables,
    ledger: &mut Ledger,
) -> Searched {
    // A key's last bit marks a shape.
    let search = match (graph.whole.network.names.len() + 1).div_ceil(64) {
        // Each width is a copy of the engine, which the page would have to download.
        ..=2 if cfg!(target_family = "wasm") => value_in::<2>,
        3..=8 if cfg!(target_family = "wasm") => value_in::<8>,
        1 => value_in::<1>,
        2 => value_in::<2>,
        3 => value_in::<3>,
        4 => value_in::<4>,
        5..=8 => value_in::<8>,
        _ => return Ok(None),
    };
    search(graph, take, asked, tables, ledger).map(Some)
}

fn value_in<const WORDS: usize>(
    graph: &Subgraph,
    take: Take,
    asked: Option<u64>,
    tables: &mut Tables,
    ledger: &mut Ledger,
) -> Result<Option<u64>, Halt> {
    let as_set = |vertices: &[u32]| Vertices::of(vertices.iter().map(|&vertex| vertex as usize));
    let network = &graph.whole.network;
    let name = tables.get::<Names>().0.entry((graph.whole.clone(), take)).or_insert_with(|| {
        let game = if take == Take::Edge { "arc-kayles" } else { "node-kayles" };
        let name =
            format!("{game} {}", network.targets.iter().map(|others| others.iter().format(",")).format(";"));
        ledger.record(network.bytes() + name.len());
        name.into()
    });
    let rules = |ledger: &mut Ledger| {
        ledger.charge((size_of::<Vertices<WORDS>>() + 64) * network.names.len())?;
        let targets = network.targets.iter().enumerate();
        let reach = targets.map(|(vertex, others)| as_set(others).or(Vertices::of([vertex]))).collect();
        let has_loop = |&vertex: &usize| network.targets[vertex].contains(&(vertex as u32));
        let loops = Vertices::of((0..network.names.len()).filter(has_loop));
        Ok(Rules { level: Level::new(), take, reach, loops, symmetries: graph.whole.symmetries() })
    };
    let split = |rules: &mut Rules<WORDS>, sum: &mut Options<_, WORDS>| rules.split(as_set(&graph.left), sum);
    let name = name.clone();
    tables.searches.solve((&name, rules), split, asked, ledger)
}

impl<const WORDS: usize> Rules<WORDS> {
    #[inline(always)]
    fn add_options(
        &self,
        piece: Vertices<WORDS>,
        options: &mut Options<'_, Vertices<WORDS>, WORDS>,
    ) -> ControlFlow<()> {
        for vertex in piece.iter() {
            if self.take == Take::Neighbourhood {
                self.split(piece.without(self.reach[vertex]), options);
                options.finish_sum()?;
                continue;
            }
            let end = vertex + usize::from(self.loops.and(Vertices::of([vertex])) != Vertices::NONE);
            for other in self.reach[vertex].and(piece).iter().take_while(|&other| other < end) {
                self.split(piece.without(Vertices::of([vertex, other])), options);
                options.finish_sum()?;
            }
        }
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn split(&self, mut rest: Vertices<WORDS>, sum: &mut Options<'_, Vertices<WORDS>, WORDS>) {
        while let Some(first) = rest.iter().next() {
            let (before, mut open) = (rest, Vertices::of([first]));
            rest = rest.without(open);
            while let Some(vertex) = open.pop().filter(|_| rest != Vertices::NONE) {
                open = open.or(self.reach[vertex].and(rest));
                rest = rest.without(open);
            }
            self.add(before.without(rest), sum);
        }
    }

    /// After a 1, a bit for each pair of vertices that is joined. They are in the order of their degrees.
    #[inline(always)]
    fn shape(&self, piece: Vertices<WORDS>) -> [u64; WORDS] {
        let (mut vertices, mut count) = ([0; MOST_IN_SHAPE], 0);
        for vertex in piece.iter() {
            (vertices[count], count) =
                ((self.reach[vertex].and(piece).len() as usize) << 16 | vertex, count + 1);
        }
        let vertices = &mut vertices[..count];
        vertices.sort_unstable();
        let mut edges = 1;
        for (place, vertex) in vertices.iter().enumerate() {
            let reach = &self.reach[vertex % (1 << 16)];
            for other in vertices[..place].iter().map(|other| other % (1 << 16)) {
                edges = edges << 1 | reach.0[other / 64] >> (other % 64) & 1;
            }
        }
        std::array::from_fn(|word| if word == WORDS - 1 { 1 << 63 | edges } else { 0 })
    }

    /// Symmetries are slow to apply, and seldom bring together two pieces that are a small share of the graph.
    fn least_image(&self, piece: Vertices<WORDS>, count: u32) -> Vertices<WORDS> {
        let images =
            self.symmetries.iter().map(|moved| Vertices::of(piece.iter().map(|vertex| moved[vertex])));
        if 8 * count as usize > self.reach.len() { images.fold(piece, Vertices::min) } else { piece }
    }

    #[inline(always)]
    fn add(&self, piece: Vertices<WORDS>, sum: &mut Options<'_, Vertices<WORDS>, WORDS>) {
        let count = piece.len();
        match (piece.iter().all(|vertex| self.reach[vertex].and(piece) == piece), self.take) {
            _ if self.loops.and(piece) != Vertices::NONE => sum.add_part(piece, piece.0),
            (true, Take::Neighbourhood) => sum.add_heap(1),
            (true, Take::Edge) => sum.add_heap(u64::from(count / 2 % 2)),
            (false, _) if count as usize <= MOST_IN_SHAPE => sum.add_part(piece, self.shape(piece)),
            (false, _) => sum.add_part(piece, self.least_image(piece, count).0),
        }
    }
}

impl<const WORDS: usize> Splitting<WORDS> for Rules<WORDS> {
    type Part = Vertices<WORDS>;

    const BATCH: usize = 8;

    fn effort(&self, piece: &Self::Part) -> f32 {
        (piece.len() as f32).powi(4)
    }

    fn options(
        &mut self,
        &piece: &Self::Part,
        options: &mut Options<'_, Self::Part, WORDS>,
    ) -> Result<ControlFlow<()>, Halt> {
        Ok(dispatch!(self.level, _ => self.add_options(piece, options)))
    }
}

impl<const WORDS: usize> Named<WORDS> for Rules<WORDS> {}

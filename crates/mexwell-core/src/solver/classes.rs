//! The classes of one level: the coarsest partition of its positions that its nodes respect.
//!
//! A *cell* is k copies of the level's heap with a class of the level below. Equal cells stay equal
//! when a copy is added, so refining follows a lower class only until it meets a class already seen.
//! That visits one cell for each class of the two levels, however long the lassos are.

use std::hash::BuildHasher;
use std::ops::Range;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use typed_index_collections::ti_vec;

use super::ids::{ByClass, ClassId, NodeId};
use super::nodes::Nodes;
use crate::bits::{BitMatrix, PANEL, Tile};
use crate::budget::{Stop, Workers};

/// A class as an earlier class plus one heap.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Link {
    pub from: ClassId,
    pub heap: u32,
}

/// Class 0 holds the empty position. Splitting a class keeps its number for one part.
#[derive(Debug)]
pub(crate) struct Classes {
    /// The class of each class of the level below.
    pub embed: ByClass<ClassId>,
    /// The class after adding the level's heap.
    pub next: ByClass<ClassId>,
    /// The class that each was split from.
    parent: ByClass<ClassId>,
    /// Spells each class but the first in generators, the largest first.
    pub link: ByClass<Link>,
    /// Every class, after the one that it links to.
    pub order: Vec<ClassId>,
    /// Whether some class needs the level's heap.
    pub has_generator: bool,
}

/// For each class, which nodes of a batch hold it.
pub(crate) struct Signatures {
    words: usize,
    bits: Vec<u64>,
}

impl Signatures {
    #[inline]
    pub fn of(&self, class: ClassId) -> &[u64] {
        &self.bits[class.index() * self.words..][..self.words]
    }

    /// Sets `union` to the nodes that hold one of `classes`.
    pub fn union(&self, classes: &[ClassId], union: &mut Vec<u64>) {
        union.clear();
        union.extend((0..self.words).map(|word| {
            classes.iter().fold(0, |any, &class| any | self.bits[class.index() * self.words + word])
        }));
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.bits[..])
    }

    /// Writes the batch into `matrix` as these rows.
    pub fn write_rows(&self, matrix: &mut BitMatrix, rows: Range<usize>, workers: Workers) {
        workers.map(matrix.chunks_mut(rows).into_iter().enumerate(), |(word, mut chunk)| {
            chunk.set_columns(&self.bits[word..], self.words)
        });
    }
}

#[derive(Clone, Copy)]
struct Cell {
    lower: ClassId,
    /// Its class before this refinement.
    old: ClassId,
    /// The new class of the cell with one copy fewer.
    previous: ClassId,
}

/// Gives numbers to the pairs of an old class and a signature.
struct Splitter<'a> {
    signatures: Signatures,
    is_claimed: ByClass<bool>,
    split_off: HashTable<ClassId>,
    parent: &'a mut ByClass<ClassId>,
}

impl Splitter<'_> {
    /// The class, and whether this is its first cell.
    #[inline]
    fn class(&mut self, old: ClassId, signature: &[u64]) -> (ClassId, bool) {
        let words = self.signatures.words;
        let stored = &mut self.signatures.bits[old.index() * words..][..words];
        if !std::mem::replace(&mut self.is_claimed[old], true) {
            stored.iter_mut().zip(signature).for_each(|(stored, word)| *stored = *word);
            return (old, true);
        }
        if stored.iter().zip(signature).all(|(a, b)| a == b) {
            return (old, false);
        }
        self.other_part(old, signature)
    }

    fn other_part(&mut self, old: ClassId, signature: &[u64]) -> (ClassId, bool) {
        let Self { signatures, split_off, parent, .. } = self;
        let hash = FxBuildHasher.hash_one((old, signature));
        if let Some(&class) =
            split_off.find(hash, |&class| parent[class] == old && signatures.of(class) == signature)
        {
            return (class, false);
        }
        let class = parent.next_key();
        parent.push(old);
        signatures.bits.extend_from_slice(signature);
        split_off.insert_unique(hash, class, |&class| {
            FxBuildHasher.hash_one((parent[class], signatures.of(class)))
        });
        (class, true)
    }
}

impl Default for Classes {
    /// All positions in one class.
    fn default() -> Self {
        let only = ClassId::IDENTITY;
        Self {
            embed: ti_vec![only],
            next: ti_vec![only],
            parent: ti_vec![only],
            link: ti_vec![Link { from: only, heap: 0 }],
            order: vec![only],
            has_generator: false,
        }
    }
}

impl Classes {
    pub fn len(&self) -> usize {
        self.parent.len()
    }

    pub fn bytes(&self) -> usize {
        4 * self.embed.capacity() + 20 * self.parent.capacity()
    }

    pub fn shrink(&mut self) {
        [&mut self.embed, &mut self.next, &mut self.parent].into_iter().for_each(|list| *list = list.clone());
        (self.link, self.order) = (self.link.clone(), self.order.clone());
    }

    /// For each class from `first` on, the class it was split from.
    pub fn parents_from(&self, first: usize) -> &[ClassId] {
        &self.parent.raw[first..]
    }

    /// The class that `class` lay in when there were only `count`.
    pub fn ancestor(&self, mut class: ClassId, count: usize) -> ClassId {
        while class.index() >= count {
            class = self.parent[class];
        }
        class
    }

    /// The generators of a position in `class`, descending.
    pub fn word(&self, class: ClassId) -> impl Iterator<Item = u32> {
        let links = std::iter::successors(Some(class), |&class| Some(self.link[class].from));
        links.take_while(|&class| class != ClassId::IDENTITY).map(|class| self.link[class].heap)
    }

    /// Splits classes until the nodes from `first_new` on respect them. `admit` is told the memory in use.
    pub fn refine(
        &mut self,
        heap: u32,
        (nodes, first_new): (&Nodes, usize),
        (lower, lower_members): (&Self, &BitMatrix),
        admit: impl Fn(usize) -> Result<(), Stop>,
    ) -> Result<Signatures, Stop> {
        for &parent in lower.parents_from(self.embed.len()) {
            self.embed.push(self.embed[parent]);
        }
        let mut cells: Vec<Cell> = self
            .embed
            .iter_enumerated()
            .map(|(lower, &old)| Cell { lower, old, previous: ClassId::NONE })
            .collect();
        let old_next = self.next.clone();
        let words = (nodes.len() - first_new).div_ceil(64);
        admit(self.len().saturating_mul(words * 8))?;
        let mut splitter = Splitter {
            signatures: Signatures { words, bits: vec![0; self.len() * words] },
            is_claimed: ti_vec![false; self.len()],
            split_off: HashTable::new(),
            parent: &mut self.parent,
        };
        let mut shifted: Vec<NodeId> = (first_new..nodes.len()).map(NodeId::from).collect();
        let (mut slices, mut columns, mut next_cells, mut own) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        while !cells.is_empty() {
            slices.clear();
            slices.extend(shifted.iter().map(|&node| nodes.head[node]));
            shifted.iter_mut().for_each(|node| *node = nodes.tail[*node]);
            for group in cells.chunk_by(|a, b| a.lower.index() / PANEL == b.lower.index() / PANEL) {
                if words > 4 {
                    admit(splitter.signatures.bits.len() * 8)?;
                }
                read_columns(lower_members, &slices, group, &mut columns);
                for (cell, signature) in group.iter().zip(columns.chunks_exact(words)) {
                    let (class, is_first) = splitter.class(cell.old, signature);
                    if class == self.next.next_key() {
                        self.next.push(ClassId::NONE);
                    }
                    if cell.previous == ClassId::NONE {
                        self.embed[cell.lower] = class;
                    } else {
                        self.next[cell.previous] = class;
                        own.extend(is_first.then_some((class, cell.previous)));
                    }
                    if is_first {
                        next_cells.push(Cell { lower: cell.lower, old: old_next[cell.old], previous: class });
                    }
                }
            }
            cells.clear();
            std::mem::swap(&mut cells, &mut next_cells);
        }
        let signatures = splitter.signatures;
        if self.len() > old_next.len() {
            self.spell(heap, lower, &own);
        }
        Ok(signatures)
    }

    /// Links the classes of lower positions as the level below does, and then `own`, given with their predecessors.
    fn spell(&mut self, heap: u32, lower: &Self, own: &[(ClassId, ClassId)]) {
        self.link.truncate(1);
        self.link.resize(self.len(), Link { from: ClassId::NONE, heap });
        self.order.truncate(1);
        for &lower_class in &lower.order[1..] {
            let (class, link) = (self.embed[lower_class], lower.link[lower_class]);
            if self.link[class].from == ClassId::NONE {
                self.link[class] = Link { from: self.embed[link.from], heap: link.heap };
                self.order.push(class);
            }
        }
        for &(class, from) in own {
            self.link[class].from = from;
            self.order.push(class);
        }
        self.has_generator = !own.is_empty();
    }
}

/// Sets `columns` to the bits of `rows` in the lower class of each cell. The cells lie in one panel.
fn read_columns(members: &BitMatrix, rows: &[NodeId], cells: &[Cell], columns: &mut Vec<u64>) {
    let panel = &members.panels()[cells[0].lower.index() / PANEL];
    let words = rows.len().div_ceil(64);
    columns.resize(cells.len() * words, 0);
    let mut tile = Tile::EMPTY;
    for (word, rows) in rows.chunks(64).enumerate() {
        let targets =
            cells.iter().map(|cell| cell.lower.index()).zip(columns[word..].iter_mut().step_by(words));
        if cells.len() * rows.len() < PANEL {
            for (column, bits) in targets {
                *bits = rows
                    .iter()
                    .rev()
                    .fold(0, |bits, &row| bits << 1 | u64::from(panel[row.index()].get(column)));
            }
        } else {
            tile.load(rows.len(), |index| panel[rows[index].index()]);
            targets.for_each(|(column, bits)| *bits = tile.columns()[column % PANEL]);
        }
    }
}

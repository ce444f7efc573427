//! The slices of an open lasso, and the way the lower heaps act on them.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::solver::ids::{ByNode, NodeId};
use crate::solver::level::Level;
use crate::solver::node_table::NodeMap;

/// The generators that spell `heap` at `level`, by their indices.
pub(super) fn word(level: &Level, heap: usize) -> impl Iterator<Item = usize> {
    level.classes.word(level.heap_classes[heap]).map(|generator| level.table_index(generator))
}

/// Whether the node holds the empty position.
pub(super) fn is_p(level: &Level, node: NodeId) -> bool {
    level.members.get(node.index(), 0)
}

/// A sum of lower heaps, known by its residuals of all the slices. The empty sum is number 0.
pub(super) type Profile = u32;

/// The profiles met so far.
pub(super) struct Profiles<'a> {
    tables: Vec<NodeMap<'a>>,
    is_p: ByNode<bool>,
    residuals: IndexSet<Box<[NodeId]>, FxBuildHasher>,
    /// For each profile and generator, where known.
    next: Vec<Option<Profile>>,
    scratch: Vec<NodeId>,
}

impl<'a> Profiles<'a> {
    pub fn new(level: &'a Level, slices: &[NodeId]) -> Self {
        Self {
            tables: level.generators().map(|(_, table)| table).collect(),
            is_p: (0..level.members.rows()).map(|node| is_p(level, node.into())).collect(),
            residuals: IndexSet::from_iter([slices.into()]),
            next: Vec::new(),
            scratch: Vec::new(),
        }
    }

    pub fn slice_count(&self) -> usize {
        self.residuals[0].len()
    }

    pub fn bytes(&self) -> usize {
        self.residuals.len() * (4 * self.slice_count() + 64) + size_of_val(&self.next[..])
    }

    /// `profile` with one more of a generator.
    pub fn step(&mut self, profile: Profile, generator: usize) -> Profile {
        let slot = profile as usize * self.tables.len() + generator;
        if let Some(&Some(known)) = self.next.get(slot) {
            return known;
        }
        self.scratch.clear();
        self.scratch
            .extend(self.residuals[profile as usize].iter().map(|&node| self.tables[generator].of(node)));
        let known = self.residuals.get_index_of(&self.scratch[..]);
        let next = known.unwrap_or_else(|| self.residuals.insert_full(self.scratch[..].into()).0) as Profile;
        self.next.resize(self.next.len().max(slot + 1), None);
        *self.next[slot].insert(next)
    }

    /// For 0, 1, 2, … copies of the lasso's heap, whether the sum with them is P.
    pub fn outcomes(&self, profile: Profile) -> impl Iterator<Item = bool> {
        self.residuals[profile as usize].iter().map(|&node| self.is_p[node])
    }
}

//! The nodes of one level: lassos of nodes of the level below, each stored once.
//!
//! A lasso is a linked list. Its head is the slice with no copies of the level's heap, and its tail is
//! its residual by that heap, so a residual by a lower heap costs one look-up however long it is.
//! Invariant: distinct nodes are distinct sequences.

use rustc_hash::FxHashMap;
use typed_index_collections::ti_vec;

use super::ids::{ByNode, NodeId};
use super::node_table::NodeTable;

/// The residual of every node by one heap.
#[derive(Clone, Debug)]
pub(crate) struct Residuals {
    pub heap: u32,
    pub of: NodeTable,
}

/// When a sequence starts to repeat, and how often.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shape {
    pub preperiod: u32,
    pub period: u32,
}

impl Shape {
    pub const CONSTANT: Self = Self { preperiod: 0, period: 1 };

    fn delayed(self) -> Self {
        Self { preperiod: self.preperiod + 1, ..self }
    }

    /// The shape of two sequences taken together.
    pub fn with(self, other: Self) -> Self {
        let period = match other.period {
            1 => self.period,
            period if period == self.period => period,
            period => (period / num_integer::gcd(period, self.period)).saturating_mul(self.period),
        };
        Self { preperiod: self.preperiod.max(other.preperiod), period }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Nodes {
    /// A node of the level below.
    pub head: ByNode<NodeId>,
    pub tail: ByNode<NodeId>,
    pub shape: ByNode<Shape>,
    /// One table for each generator below this level, by ascending heap.
    pub residuals: Vec<Residuals>,
    /// Most heads have one node, which this finds without hashing.
    first_with_head: ByNode<NodeId>,
    others: FxHashMap<(NodeId, NodeId), NodeId>,
    /// The first node of each cycle, by the least rotation of its heads, unless `first_with_head` finds it.
    cycles: FxHashMap<Box<[NodeId]>, NodeId>,
}

impl Nodes {
    /// The two sets of level 0: the empty set, and the set of the empty position.
    pub fn base() -> Self {
        let both = ti_vec![NodeId(0), NodeId(1)];
        Self { head: both.clone(), tail: both, shape: ti_vec![Shape::CONSTANT; 2], ..Self::default() }
    }

    /// Node i has head i and tail `tails[i]`.
    pub fn from_tails(tails: &ByNode<NodeId>) -> Self {
        let mut shapes: ByNode<Option<Shape>> = ti_vec![None; tails.len()];
        let mut place_on_path: ByNode<Option<usize>> = ti_vec![None; tails.len()];
        let mut path = Vec::new();
        for mut node in tails.keys() {
            while place_on_path[node].is_none() {
                place_on_path[node] = Some(path.len());
                path.push(node);
                node = tails[node];
            }
            if let (None, Some(start)) = (shapes[node], place_on_path[node]) {
                let cycle = Shape { preperiod: 0, period: (path.len() - start) as u32 };
                path.drain(start..).for_each(|node| shapes[node] = Some(cycle));
            }
            for node in path.drain(..).rev() {
                shapes[node] = shapes[tails[node]].map(Shape::delayed);
            }
        }
        let mut nodes = Self::default();
        for ((head, &tail), shape) in tails.iter_enumerated().zip(shapes) {
            nodes.push(head, tail, shape.expect("every walk ends in a cycle"));
        }
        nodes
    }

    pub fn len(&self) -> usize {
        self.head.len()
    }

    pub fn bytes(&self) -> usize {
        let tables: usize = self.residuals.iter().map(|table| table.of.bytes()).sum();
        tables
            + 4 * (4 * self.head.capacity() + self.first_with_head.capacity())
            + 16 * self.others.capacity()
            + 48 * self.cycles.capacity()
    }

    pub fn shrink(&mut self) {
        [&mut self.head, &mut self.tail, &mut self.first_with_head]
            .into_iter()
            .for_each(|list| *list = list.clone());
        self.shape = self.shape.clone();
    }

    pub fn shape_of(&self, nodes: &[NodeId]) -> Shape {
        nodes.iter().fold(Shape::CONSTANT, |shape, &node| shape.with(self.shape[node]))
    }

    /// The node for `slices`, in which those from `cycle_start` on repeat for ever.
    pub fn intern_lasso(&mut self, slices: &[NodeId], cycle_start: usize) -> NodeId {
        let cycle = self.intern_cycle(&slices[cycle_start..]);
        slices[..cycle_start].iter().rev().fold(cycle, |tail, &head| self.intern(head, tail))
    }

    #[inline]
    pub fn intern(&mut self, head: NodeId, tail: NodeId) -> NodeId {
        self.find(head, tail).unwrap_or_else(|| self.push(head, tail, self.shape[tail].delayed()))
    }

    #[inline(always)]
    pub fn find(&self, head: NodeId, tail: NodeId) -> Option<NodeId> {
        let first = self.first_with(head)?;
        if self.tail[first] == tail { Some(first) } else { self.others.get(&(head, tail)).copied() }
    }

    #[inline(always)]
    fn first_with(&self, head: NodeId) -> Option<NodeId> {
        self.first_with_head.get(head).copied().filter(|&node| node != NodeId::NONE)
    }

    /// The cycle with these heads, if it starts at the first node that has the first of them.
    pub fn find_cycle(&self, mut heads: impl Iterator<Item = NodeId>) -> Option<NodeId> {
        let node = self.first_with(heads.next()?)?;
        let end =
            heads.try_fold(self.tail[node], |at, head| (self.head[at] == head).then(|| self.tail[at]))?;
        (end == node).then_some(node)
    }

    fn push(&mut self, head: NodeId, tail: NodeId, shape: Shape) -> NodeId {
        let node = self.head.next_key();
        self.head.push(head);
        self.tail.push(tail);
        self.shape.push(shape);
        if self.first_with_head.len() <= head.index() {
            self.first_with_head.resize(head.index() + 1, NodeId::NONE);
        }
        match &mut self.first_with_head[head] {
            first @ &mut NodeId::NONE => *first = node,
            _ => drop(self.others.insert((head, tail), node)),
        }
        node
    }

    fn intern_cycle(&mut self, heads: &[NodeId]) -> NodeId {
        if let Some(node) = self.find_cycle(heads.iter().copied()) {
            return node;
        }
        let repeats = |&period: &usize| {
            heads.len().is_multiple_of(period) && heads[period..] == heads[..heads.len() - period]
        };
        let heads = &heads[..(1..).find(repeats).expect("the whole cycle repeats")];
        let rotation = |start: usize| heads[start..].iter().chain(&heads[..start]).copied();
        let least =
            (0..heads.len()).min_by(|&a, &b| rotation(a).cmp(rotation(b))).expect("a cycle has a node");
        let (key, period): (Box<[NodeId]>, u32) = (rotation(least).collect(), heads.len() as u32);
        let first = self.cycles.get(&key).copied().unwrap_or_else(|| {
            let first = self.head.next_key();
            for (&head, next) in key.iter().zip(1..) {
                self.push(head, NodeId(first.0 + next % period), Shape { preperiod: 0, period });
            }
            self.cycles.insert(key, first);
            first
        });
        NodeId(first.0 + (period - least as u32) % period)
    }

    /// The node, its tail, and so on for ever.
    pub fn walk(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(node), |&node| Some(self.tail[node]))
    }
}

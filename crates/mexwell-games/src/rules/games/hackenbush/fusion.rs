//! Green Hackenbush in normal play, in nearly linear time.
//!
//! By the fusion principle, a block of vertices that no bridge separates acts as one vertex with a loop for
//! each edge. By the colon principle, a bridge that carries the value x is worth x + 1. Cutting an edge of
//! a block turns into bridges just those edges that lie on the same cycles: together they make a *ring*,
//! whose beads then hang from two arms. Two edges of a depth-first tree are in one ring when the same
//! back edges pass over both, and a back edge is in the ring of the tree edges that it alone passes over.

use std::cmp::Reverse;

use itertools::Itertools;

use super::Hackenbush;

/// A depth-first tree from the ground. Each vertex owns the edge to its parent, and the edges that go back up from it.
struct Tree {
    /// Parents come first.
    order: Vec<usize>,
    /// The parent, and the edge to it.
    up: Vec<(usize, usize)>,
    /// The other edges.
    back: Vec<BackEdge>,
    /// The number of back edges that pass over the edge to the parent; 0 for a bridge.
    cycles: Vec<isize>,
    /// The value of the vertex with all below it, without the edge to its parent.
    below: Vec<u64>,
}

pub(super) const BYTES_PER_EDGE: usize = 220;

struct BackEdge {
    edge: usize,
    lower: usize,
    upper: usize,
}

impl Tree {
    fn new(bush: &Hackenbush) -> Self {
        let vertices = bush.vertices();
        let mut incident = vec![Vec::new(); vertices];
        for (edge, &(a, b)) in bush.edges.iter().enumerate() {
            incident[a as usize].push((b as usize, edge));
            incident[b as usize].push((a as usize, edge));
        }
        let mut tree = Self {
            order: vec![0],
            up: vec![(0, 0); vertices],
            back: Vec::new(),
            cycles: vec![0; vertices],
            below: vec![0; vertices],
        };
        let (mut is_met, mut is_used) = (vec![false; vertices], vec![false; bush.edges.len()]);
        let mut path = vec![0];
        is_met[0] = true;
        while let Some(&vertex) = path.last() {
            match incident[vertex].pop() {
                Some((_, edge)) if std::mem::replace(&mut is_used[edge], true) => {}
                Some((other, edge)) if std::mem::replace(&mut is_met[other], true) => {
                    tree.back.push(BackEdge { edge, lower: vertex, upper: other });
                    tree.cycles[vertex] += 1;
                    tree.cycles[other] -= 1;
                    tree.below[vertex] ^= 1;
                }
                Some((child, edge)) => {
                    tree.up[child] = (vertex, edge);
                    tree.order.push(child);
                    path.push(child);
                }
                None => _ = path.pop(),
            }
        }
        for &vertex in tree.order[1..].iter().rev() {
            let (parent, cycles, below) = (tree.up[vertex].0, tree.cycles[vertex], tree.below[vertex]);
            tree.cycles[parent] += cycles;
            tree.below[parent] ^= if cycles == 0 { below + 1 } else { below ^ 1 };
        }
        tree
    }

    /// For each vertex, the back edge over its own that ends lowest; of several, the first.
    ///
    /// This and `cycles` name a ring. Let one back edge be chosen for two tree edges, which then lie on its path.
    /// All that pass over the lower end at least as high, and so pass over the upper: equal numbers mean equal sets.
    fn lowest_covers(&self) -> Vec<Option<usize>> {
        let mut rank = vec![0; self.up.len()];
        self.order.iter().enumerate().for_each(|(at, &vertex)| rank[vertex] = at);
        // A vertex that has its edge points on upwards.
        let (mut covers, mut next) = (vec![None; rank.len()], (0..rank.len()).collect_vec());
        for back in self.back.iter().sorted_by_key(|back| Reverse(rank[back.upper])) {
            let mut vertex = back.lower;
            while rank[vertex] > rank[back.upper] {
                next[vertex] = if next[vertex] == vertex {
                    covers[vertex] = Some(back.edge);
                    self.up[vertex].0
                } else {
                    next[next[vertex]]
                };
                vertex = next[vertex];
            }
        }
        covers
    }
}

pub(super) fn value(bush: &Hackenbush) -> u64 {
    Tree::new(bush).below[0]
}

/// Vertices that fuse into one, with what stands on them.
#[derive(Default)]
pub(super) struct Block {
    pub vertices: Vec<usize>,
    pub loops: usize,
    /// What each bridge above it is worth.
    pub edges: Vec<u64>,
    pub value: u64,
}

/// Those that carry anything, each before the one that it stands on.
pub(super) fn blocks(bush: &Hackenbush) -> Vec<Block> {
    let (tree, mut blocks, mut block_of) = (Tree::new(bush), Vec::<Block>::new(), vec![0; bush.vertices()]);
    for &vertex in &tree.order {
        let under = block_of[tree.up[vertex].0];
        if tree.cycles[vertex] == 0 {
            blocks.get_mut(under).into_iter().for_each(|under| under.edges.push(tree.below[vertex] + 1));
            block_of[vertex] = blocks.len();
            blocks.push(Block { value: tree.below[vertex], ..Block::default() });
        } else {
            block_of[vertex] = under;
            blocks[under].loops += 1;
        }
        blocks[block_of[vertex]].vertices.push(vertex);
    }
    tree.back.iter().for_each(|back| blocks[block_of[back.lower]].loops += 1);
    let carrying = blocks.into_iter().rev().filter(|block| block.loops + block.edges.len() > 0);
    carrying.update(|block| block.vertices.sort_unstable()).collect()
}

/// The edges, one of each parallel set, whose cutting leaves the value `target`.
pub(super) fn edges_to(bush: &Hackenbush, target: u64) -> Vec<usize> {
    let (tree, mut wins) = (Tree::new(bush), vec![false; bush.edges.len()]);
    // For each vertex, the XOR by which the value of its block must change, if that can do it.
    let mut change = vec![None; bush.vertices()];
    change[0] = Some(tree.below[0] ^ target);
    for &vertex in &tree.order[1..] {
        let ((parent, edge), below) = (tree.up[vertex], tree.below[vertex]);
        change[vertex] = change[parent];
        if tree.cycles[vertex] == 0 {
            let wanted = change[parent].map(|change| change ^ (below + 1));
            wins[edge] = wanted == Some(0);
            change[vertex] = wanted.and_then(|wanted| Some(wanted.checked_sub(1)? ^ below));
        }
    }
    // Each edge of a ring, from the top, with the value of what hangs under it. A back edge ends its ring.
    let covers = tree.lowest_covers();
    let tree_edges = tree.order[1..].iter().filter_map(|&vertex| {
        Some(((covers[vertex]?, tree.cycles[vertex]), (tree.up[vertex].1, tree.below[vertex])))
    });
    let rings =
        tree_edges.chain(tree.back.iter().map(|back| ((back.edge, 1), (back.edge, 0)))).into_group_map();
    for ring in rings.into_values() {
        let beads = ring.iter().tuple_windows().map(|(upper, lower)| upper.1 ^ lower.1 ^ 1).collect_vec();
        let fused = beads.iter().fold(ring.len() as u64 % 2, |value, bead| value ^ bead);
        let (upper_arms, lower_arms) = (arms(beads.iter()), arms(beads.iter().rev()));
        for (&(edge, _), (upper, lower)) in ring.iter().zip(upper_arms.iter().zip(lower_arms.iter().rev())) {
            wins[edge] = change[bush.edges[edge].0 as usize] == Some(fused ^ upper ^ lower);
        }
    }
    bush.distinct_edges().filter(|&edge| wins[edge]).collect()
}

/// For each k from 0, the value of an arm of the first k beads.
///
/// Going up from the last bead, every arm that has begun takes the same step: XOR the bead, and add one.
/// A trie of their values, low bits first, takes that step for all of them along one path.
fn arms<'a>(beads: impl DoubleEndedIterator<Item = &'a u64> + Clone) -> Vec<u64> {
    let bits = beads.clone().map(|bead| bead + 1).sum::<u64>().max(1).ilog2() + 1;
    // Node 0 is the root, and stands for "no child" too. A value is its path, XOR `mask`.
    let (mut children, mut parents, mut mask, mut leaves) = (vec![[0, 0]], vec![0], 0, Vec::new());
    for bead in beads.rev() {
        leaves.push((0..bits).fold(0, |node: usize, bit| {
            let side = (mask >> bit & 1) as usize;
            if children[node][side] == 0 {
                children[node][side] = children.len();
                children.push([0, 0]);
                parents.push(node);
            }
            children[node][side]
        }));
        mask ^= bead;
        (0..bits).try_fold(0, |node: usize, bit| {
            children[node].swap(0, 1);
            Some(children[node][(mask >> bit & 1) as usize]).filter(|&carrying| carrying != 0)
        });
    }
    let path = |leaf: usize| {
        (0..bits)
            .fold((0, leaf), |(value, node), _| {
                (2 * value + u64::from(children[parents[node]][1] == node), parents[node])
            })
            .0
    };
    [0].into_iter().chain(leaves.into_iter().rev().map(|leaf| path(leaf) ^ mask)).collect()
}

//! What must hold of the tower, as debug assertions. A release build has none of them.
//!
//! Each is worked out bit by bit from its definition. The costly ones look only at small levels.

use itertools::{Itertools, iproduct};
use rustc_hash::FxHashSet;

use super::class_monoid::ClassMonoid;
use super::ids::{ClassId, LevelId, NodeId};
use super::level::Level;
use super::nodes::{Nodes, Shape};
use super::tower::Tower;

/// The most nodes, and the most classes, of a small level.
const SMALL: usize = 48;

impl Tower<'_> {
    /// Level `id` has just been closed under residuals.
    pub fn debug_assert_closed(&self, id: LevelId) {
        if let Some((lower, level)) = self.small_levels(id) {
            debug_assert!(shapes_are_least(&level.nodes), "a lasso has its least preperiod and period");
            debug_assert!(lassos_differ(&level.nodes), "distinct nodes are distinct sequences");
            debug_assert!(has_residuals(lower, level), "a residual is the lasso of its slices' residuals");
        }
    }

    /// The nodes of level `id` from `first_new` on have just been settled.
    pub fn debug_assert_settled(&self, id: LevelId, first_new: usize) {
        if let Some((lower, level)) = self.small_levels(id) {
            let monoid = ClassMonoid(&self.levels[..=id].raw);
            debug_assert!(rows_follow_slices(lower, level), "a node holds the cells that its slices hold");
            debug_assert!(classes_differ(level), "the classes are the coarsest that the nodes respect");
            debug_assert!(words_spell_classes(monoid), "a class holds the position that spells it");
            for node in nodes(level).skip(first_new) {
                debug_assert!(has_no_inner_move(lower, level, node), "no move joins two positions of a node");
                self.debug_assert_need(id, node);
            }
        }
    }

    /// The need of `node` has just been written.
    pub fn debug_assert_need(&self, id: LevelId, node: NodeId) {
        if let Some((lower, level)) = self.small_levels(id) {
            debug_assert!(need_follows_slices(lower, level, node), "a need follows from those of the slices");
        }
    }

    /// `node` was looked up or built as the P-positions of level `id` when `context` counts as N.
    pub fn debug_assert_solves(&self, id: LevelId, context: &[NodeId], node: NodeId) {
        if let Some((_, level)) = self.small_levels(id) {
            let declared = || classes(level).map(|class| level.any_holds(context, class)).collect_vec();
            debug_assert!(
                is_only_answer(level, &declared(), node),
                "one node misses S and has its need in S"
            );
        }
    }

    /// The top level has just been built.
    pub fn debug_assert_finished(&self) {
        let order = self.top().nodes.len();
        debug_assert!(heaps_are_in_turn(&self.levels.raw), "each heap has one level or rides on one");
        debug_assert_eq!(self.lower_bound, order, "no level outgrows the quotient");
        debug_assert_eq!(residual_count(self.top(), self.root), order, "every top node is a residual of P");
    }

    /// The level below `id` and that level, if assertions are on and both are small.
    fn small_levels(&self, id: LevelId) -> Option<(&Level, &Level)> {
        if !cfg!(debug_assertions) || id == LevelId::BASE {
            return None;
        }
        let is_small = |level: &Level| level.nodes.len().max(level.classes.len()) <= SMALL;
        let (lower, level) = (&self.levels[id.below()], &self.levels[id]);
        (is_small(lower) && is_small(level)).then_some((lower, level))
    }
}

impl Level {
    fn holds(&self, node: NodeId, class: ClassId) -> bool {
        self.members.get(node.index(), class.index())
    }

    fn any_holds(&self, nodes: &[NodeId], class: ClassId) -> bool {
        nodes.iter().any(|&node| self.holds(node, class))
    }

    fn is_needed(&self, node: NodeId, class: ClassId) -> bool {
        self.needs.get(node.index(), class.index())
    }
}

fn nodes(level: &Level) -> impl Iterator<Item = NodeId> + Clone {
    (0..level.nodes.len()).map(NodeId::from)
}

fn classes(level: &Level) -> impl Iterator<Item = ClassId> + Clone {
    (0..level.classes.len()).map(ClassId::from)
}

fn shapes_are_least(nodes: &Nodes) -> bool {
    nodes.shape.iter_enumerated().all(|(node, &Shape { preperiod, period })| {
        let length = (preperiod + period) as usize;
        let lasso = nodes.walk(node).take(length + 1).collect_vec();
        lasso[..length].iter().all_unique() && lasso[length] == lasso[preperiod as usize]
    })
}

/// Two lassos that agree for the longer preperiod and both periods agree for ever.
fn lassos_differ(nodes: &Nodes) -> bool {
    let longest = nodes.shape.iter().map(|shape| shape.preperiod + shape.period).max().unwrap_or(0);
    let slices = |node| nodes.walk(node).take(2 * longest as usize).map(|at| nodes.head[at]).collect_vec();
    nodes.head.keys().map(slices).all_unique()
}

fn has_residuals(lower: &Level, level: &Level) -> bool {
    let Nodes { head, tail, .. } = &level.nodes;
    lower.generators().all(|(heap, below)| {
        let residual = level.table(level.table_index(heap));
        nodes(level).all(|node| {
            head[residual.of(node)] == below.of(head[node])
                && tail[residual.of(node)] == residual.of(tail[node])
        })
    })
}

fn rows_follow_slices(lower: &Level, level: &Level) -> bool {
    let Nodes { head, tail, .. } = &level.nodes;
    let without_heap = iproduct!(nodes(level), classes(lower))
        .all(|(node, class)| level.holds(node, level.classes.embed[class]) == lower.holds(head[node], class));
    let with_heap = iproduct!(nodes(level), classes(level))
        .all(|(node, class)| level.holds(node, level.classes.next[class]) == level.holds(tail[node], class));
    without_heap && with_heap
}

fn classes_differ(level: &Level) -> bool {
    classes(level).map(|class| nodes(level).map(|node| level.holds(node, class)).collect_vec()).all_unique()
}

fn words_spell_classes(monoid: ClassMonoid) -> bool {
    let level = monoid.top();
    classes(level).all(|class| monoid.class_of(&level.classes.word(class).sorted().collect_vec()) == class)
}

/// The lower nodes whose union is moves(q₀): where a move in the level's heap reaches the first slice.
fn moves(lower: &Level, level: &Level, node: NodeId) -> Vec<NodeId> {
    let mut residuals = Vec::new();
    level.plan.run(lower, &[level.nodes.head[node]], &mut Vec::new(), &mut residuals);
    residuals
}

/// Later slices are those of other nodes, and moves in lower heaps are the lower level's concern.
fn has_no_inner_move(lower: &Level, level: &Level, node: NodeId) -> bool {
    let (second_slice, moves) = (level.nodes.head[level.nodes.tail[node]], moves(lower, level, node));
    !classes(lower).any(|class| lower.holds(second_slice, class) && lower.any_holds(&moves, class))
}

/// The need is need(q₀) with no copies of the heap, and need(qₖ) \ moves(qₖ₋₁) with k copies.
fn need_follows_slices(lower: &Level, level: &Level, node: NodeId) -> bool {
    let (Nodes { head, tail, .. }, next) = (&level.nodes, &level.classes.next);
    let mut cells = level.classes.embed.clone();
    let mut need: FxHashSet<ClassId> = classes(lower)
        .filter(|&class| lower.is_needed(head[node], class))
        .map(|class| cells[class])
        .collect();
    let (mut at, mut seen) = (node, FxHashSet::default());
    while seen.insert((at, cells.clone())) {
        let moves = moves(lower, level, at);
        at = tail[at];
        for (class, cell) in cells.iter_mut_enumerated() {
            *cell = next[*cell];
            if lower.is_needed(head[at], class) && !lower.any_holds(&moves, class) {
                need.insert(*cell);
            }
        }
    }
    classes(level).all(|class| level.is_needed(node, class) == need.contains(&class))
}

/// The need of `answer` itself is not tested, since it may have inherited bits.
fn is_only_answer(level: &Level, declared: &[bool], answer: NodeId) -> bool {
    let misses = |node| !classes(level).any(|class| declared[class.index()] && level.holds(node, class));
    let has_need =
        |node| classes(level).all(|class| declared[class.index()] || !level.is_needed(node, class));
    misses(answer) && !nodes(level).any(|other| other != answer && misses(other) && has_need(other))
}

fn heaps_are_in_turn(levels: &[Level]) -> bool {
    levels.iter().tuple_windows().all(|(level, upper)| {
        let heaps = level.heap as usize + 1 + level.riders.len();
        upper.heap as usize == heaps && level.heap_classes.len() == heaps
    })
}

fn residual_count(top: &Level, root: NodeId) -> usize {
    let (mut reached, mut waiting) = (FxHashSet::from_iter([root]), vec![root]);
    while let Some(node) = waiting.pop() {
        let residuals = (0..=top.nodes.residuals.len()).map(|index| top.table(index).of(node));
        waiting.extend(residuals.filter(|&residual| reached.insert(residual)));
    }
    reached.len()
}

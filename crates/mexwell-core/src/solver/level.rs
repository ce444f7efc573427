//! One level of the tower: a heap, the sets of positions solved with it, and the heaps that ride on it.

use typed_index_collections::ti_vec;

use super::classes::Classes;
use super::ids::{ByClass, ClassId, NodeId, StandInId};
use super::node_table::NodeMap;
use super::nodes::Nodes;
use crate::bits::BitMatrix;

#[derive(Debug, Default)]
pub(crate) struct Level {
    pub heap: u32,
    pub nodes: Nodes,
    pub classes: Classes,
    /// Row p: the classes in node p. Only settled nodes have rows.
    pub members: BitMatrix,
    /// Row p: at least the classes that meet need(p), the positions outside p with no move into it.
    pub needs: BitMatrix,
    /// For each heap after this one and before the next level, its stand-in.
    pub riders: Vec<StandInId>,
    /// The class of every heap up to the last rider.
    pub heap_classes: Vec<ClassId>,
    pub plan: Plan,
    /// The most slices that one call has built here.
    pub longest_lasso: usize,
    /// See `shelf`.
    pub last_call: usize,
    pub is_shelved: bool,
}

impl Level {
    pub fn new(heap: u32) -> Self {
        Self { heap, members: BitMatrix::new(0, 1), needs: BitMatrix::new(0, 1), ..Self::default() }
    }

    /// Level 0, whose one position is empty: each of its two nodes is the other's need.
    pub fn base() -> Self {
        let (mut members, mut needs) = (BitMatrix::new(2, 1), BitMatrix::new(2, 1));
        members.insert(1, 0);
        needs.insert(0, 0);
        Self { nodes: Nodes::base(), members, needs, heap_classes: vec![ClassId::IDENTITY], ..Self::new(0) }
    }

    pub fn bytes(&self) -> usize {
        let lists = self.riders.capacity() + self.heap_classes.capacity() + 3 * self.plan.steps.capacity();
        size_of::<Self>()
            + self.nodes.bytes()
            + self.classes.bytes()
            + self.members.bytes()
            + self.needs.bytes()
            + 4 * lists
    }

    /// The heaps that generate the classes, ascending, each with its residual table.
    pub fn generators(&self) -> impl Iterator<Item = (u32, NodeMap<'_>)> + Clone {
        let lower = self.nodes.residuals.iter().map(|table| (table.heap, table.of.map()));
        lower.chain(self.classes.has_generator.then_some((self.heap, self.tails())))
    }

    fn tails(&self) -> NodeMap<'_> {
        NodeMap::Wide(&self.nodes.tail.raw)
    }

    /// The index of `heap` among the generators; the level's own heap comes last.
    pub fn table_index(&self, heap: u32) -> usize {
        self.nodes.residuals.partition_point(|table| table.heap < heap)
    }

    #[inline]
    pub fn table(&self, index: usize) -> NodeMap<'_> {
        self.nodes.residuals.get(index).map_or(self.tails(), |table| table.of.map())
    }

    /// The residual of `node` by every class of `classes`, which are this level's or the lower one's.
    pub fn residuals_by(&self, node: NodeId, classes: &Classes) -> ByClass<NodeId> {
        let mut residuals = ti_vec![node; classes.len()];
        let (mut heap, mut table) = (self.heap, self.tails());
        for &class in &classes.order[1..] {
            let link = classes.link[class];
            if heap != link.heap {
                (heap, table) = (link.heap, self.table(self.table_index(link.heap)));
            }
            residuals[class] = table.of(residuals[link.from]);
        }
        residuals
    }
}

/// How to get the residuals of a lower node by the options of a level's heap. Options that start
/// with the same generators share their steps.
#[derive(Debug, Default)]
pub(crate) struct Plan {
    /// The number of lower classes when the plan was made; it holds until one splits.
    pub lower_classes: usize,
    /// Step i makes result i + 1 from an earlier result and a table. Result 0 is the node itself.
    steps: Vec<(u32, u32)>,
    /// The results that are options.
    options: Vec<u32>,
}

impl Plan {
    pub fn new(lower: &Level, option_classes: &[ClassId]) -> Self {
        const NONE: u32 = u32::MAX;
        let mut plan = Self { lower_classes: lower.classes.len(), ..Self::default() };
        let mut result_of: ByClass<u32> = ti_vec![NONE; lower.classes.len()];
        result_of[ClassId::IDENTITY] = 0;
        let mut path = Vec::new();
        for &option in option_classes {
            let mut class = option;
            while result_of[class] == NONE {
                path.push(class);
                class = lower.classes.link[class].from;
            }
            for class in path.drain(..).rev() {
                let link = lower.classes.link[class];
                plan.steps.push((result_of[link.from], lower.table_index(link.heap) as u32));
                result_of[class] = plan.steps.len() as u32;
            }
            plan.options.push(result_of[option]);
        }
        plan
    }

    pub fn option_count(&self) -> usize {
        self.options.len()
    }

    /// Appends, for each of `nodes` in turn, its residual by every option. `results` is scratch space.
    pub fn run(
        &self,
        lower: &Level,
        nodes: &[NodeId],
        results: &mut Vec<NodeId>,
        residuals: &mut Vec<NodeId>,
    ) {
        let count = nodes.len();
        results.resize((self.steps.len() + 1) * count, NodeId::default());
        results[..count].copy_from_slice(nodes);
        for (&(from, table), step) in self.steps.iter().zip(1..) {
            let (earlier, later) = results.split_at_mut(step * count);
            lower.table(table as usize).apply(&earlier[from as usize * count..], &mut later[..count]);
        }
        residuals.reserve(count * self.options.len());
        for index in 0..count {
            residuals.extend(self.options.iter().map(|&result| results[result as usize * count + index]));
        }
    }
}

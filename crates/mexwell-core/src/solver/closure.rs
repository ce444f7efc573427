//! Closes a level's nodes under residuals.
//!
//! Only one thread adds nodes, so their numbers do not depend on the threads. But most residuals are
//! nodes that exist, and all threads look those up first.

use std::ops::Range;

use itertools::Itertools;

use super::ids::NodeId;
use super::node_table::{NodeMap, NodeTable};
use super::nodes::{Nodes, Residuals, Shape};
use crate::budget::{Stop, Workers};

const RESIDUALS_PER_POLL: usize = 1 << 14;
/// Looking further ahead would miss the nodes that the tables between are about to add.
const TABLES_AHEAD: usize = 32;
const TASKS: usize = 4;
const FEWEST_RESIDUALS_TO_SHARE: usize = 1024;

impl Nodes {
    /// Adds residuals until every node has one by each of `generators`, the tables of the level below.
    /// `admit` is told the memory in use.
    pub fn close<'a>(
        &mut self,
        generators: impl Iterator<Item = (u32, NodeMap<'a>)> + Clone,
        workers: Workers,
        admit: impl Fn(usize) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        for (index, (heap, _)) in generators.clone().enumerate() {
            if self.residuals.get(index).is_none_or(|table| table.heap != heap) {
                self.residuals.insert(index, Residuals { heap, of: NodeTable::default() });
            }
        }
        let (mut since_poll, mut scratch, mut unfinished) = (0, Vec::new(), Vec::new());
        while self.residuals.iter().any(|table| table.of.len() < self.len()) {
            for (index, (_, below)) in generators.clone().enumerate() {
                if unfinished.is_empty() && workers.is_shared() {
                    unfinished = self.look_ahead(index, generators.clone(), workers);
                }
                let mut table = std::mem::take(&mut self.residuals[index].of);
                let missing = unfinished.pop().unwrap_or(table.len())..self.len();
                since_poll += missing.len();
                self.extend_table(&mut table, missing, below, &mut scratch);
                self.residuals[index].of = table;
                if since_poll >= RESIDUALS_PER_POLL {
                    since_poll = 0;
                    admit(self.bytes())?;
                }
            }
        }
        Ok(())
    }

    fn extend_table(
        &mut self,
        table: &mut NodeTable,
        nodes: Range<usize>,
        below: NodeMap,
        scratch: &mut Vec<NodeId>,
    ) {
        table.lengthen(nodes.end);
        for node in nodes.map(NodeId::from) {
            if table.of(node) != NodeId::NONE {
                continue;
            }
            let tail_residual = table.of(self.tail[node]);
            if tail_residual != NodeId::NONE {
                table.set(node, self.intern(below.of(self.head[node]), tail_residual));
                continue;
            }
            scratch.clear();
            scratch.extend(self.lasso(node).map(|at| below.of(self.head[at])));
            let residual = self.intern_lasso(scratch, self.shape[node].preperiod as usize);
            self.lasso(node).zip(self.walk(residual)).for_each(|(at, residual)| table.set(at, residual));
        }
    }

    /// Looks up residuals for some tables from `first` on, if they lack enough of them. Returns where the
    /// gaps in each start, the last table first.
    fn look_ahead<'a>(
        &mut self,
        first: usize,
        generators: impl Iterator<Item = (u32, NodeMap<'a>)>,
        workers: Workers,
    ) -> Vec<usize> {
        let count = TABLES_AHEAD.min(self.residuals.len() - first);
        if count < TASKS || count * (self.len() - self.residuals[first].of.len()) < FEWEST_RESIDUALS_TO_SHARE
        {
            return Vec::new();
        }
        let mut residuals = std::mem::take(&mut self.residuals);
        let mut tables = residuals.iter_mut().zip(generators).skip(first).take(count).collect_vec();
        let gaps = workers.map(tables.chunks_mut(count.div_ceil(TASKS)), |tables| {
            tables.iter_mut().map(|(table, (_, below))| self.look_up(&mut table.of, *below)).collect_vec()
        });
        self.residuals = residuals;
        gaps.into_iter().flatten().rev().collect()
    }

    /// Lengthens `table` with those residuals that are quickly found, and returns where its gaps start.
    fn look_up(&self, table: &mut NodeTable, below: NodeMap) -> usize {
        let nodes = table.len()..self.len();
        table.lengthen(nodes.end);
        for node in nodes.clone().map(NodeId::from) {
            if table.of(node) != NodeId::NONE {
                continue;
            }
            let tail_residual = table.of(self.tail[node]);
            if tail_residual != NodeId::NONE {
                table.set(node, self.find(below.of(self.head[node]), tail_residual).unwrap_or(NodeId::NONE));
            } else if self.shape[node].preperiod == 0
                && let Some(residual) = self.find_cycle(self.lasso(node).map(|at| below.of(self.head[at])))
            {
                self.lasso(node).zip(self.walk(residual)).for_each(|(at, residual)| table.set(at, residual));
            }
        }
        nodes.start + nodes.take_while(|&node| table.of(node.into()) != NodeId::NONE).count()
    }

    /// The node and its tails, each once.
    fn lasso(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        let Shape { preperiod, period } = self.shape[node];
        self.walk(node).take((preperiod + period) as usize)
    }
}

//! The need of a node: the positions outside it that have no move into it.
//!
//! For a lasso q₀, q₁, … it is need(q₀) with no copies of the heap, and need(qₖ) \ moves(qₖ₋₁) with
//! k copies. Sixty-four nodes go at once: transposed, a lower class is one word to add to its cell's class.

use std::ops::Range;

use typed_index_collections::ti_vec;

use super::classes::Classes;
use super::ids::{ByClass, ByNode, ClassId, NodeId};
use super::level::{Level, Plan};
use super::nodes::Nodes;
use crate::bits::{BitMatrix, Block, PANEL, Tile};
use crate::budget::{Stop, Workers};

/// The most nodes whose [`Steps`] are held at once.
const BATCH: usize = 2048;
/// A node that has no row, or no list, yet.
const NONE: u32 = u32::MAX;

/// What the needs of a level's nodes follow from, apart from its classes.
#[derive(Clone, Copy)]
pub(super) struct Needs<'a> {
    pub nodes: &'a Nodes,
    pub plan: &'a Plan,
    pub lower: &'a Level,
    pub workers: Workers,
    /// Is told the memory in use.
    pub admit: &'a (dyn Fn(usize) -> Result<(), Stop> + Sync),
}

/// For each node on the lassos of a batch, need(q₁) \ moves(q₀) as a set of lower classes.
pub(super) struct Steps {
    batch: Range<usize>,
    row_of: ByNode<u32>,
    panels: Vec<Vec<Block>>,
}

impl Steps {
    pub fn bytes(&self) -> usize {
        self.panels.iter().map(|panel| size_of_val(&panel[..])).sum()
    }
}

impl Needs<'_> {
    /// The steps of the first batch of `nodes`.
    pub fn steps(&self, nodes: Range<usize>) -> Result<Steps, Stop> {
        let (batch, lower) = (nodes.start..nodes.end.min(nodes.start + BATCH), self.lower);
        let mut row_of: ByNode<u32> = ti_vec![NONE; self.nodes.len()];
        let mut list_of: ByNode<u32> = ti_vec![NONE; lower.nodes.len()];
        let (mut rows, mut heads) =
            (Vec::with_capacity(2 * batch.len()), Vec::with_capacity(2 * batch.len()));
        for mut node in batch.clone().map(NodeId::from) {
            while row_of[node] == NONE {
                row_of[node] = rows.len() as u32;
                let (head, tail) = (self.nodes.head[node], self.nodes.tail[node]);
                if list_of[head] == NONE {
                    list_of[head] = heads.len() as u32;
                    heads.push(head);
                }
                rows.push((list_of[head] as usize, self.nodes.head[tail].index()));
                node = tail;
            }
        }
        let options = self.plan.option_count();
        (self.admit)(BitMatrix::bytes_for(rows.len(), lower.classes.len()) + 4 * options * heads.len())?;
        let residuals = self.workers.map(heads.chunks(64), |heads| {
            let mut residuals = Vec::new();
            self.plan.run(lower, heads, &mut Vec::new(), &mut residuals);
            residuals
        });
        let panels = self.workers.map(lower.needs.panels().iter().enumerate(), |(panel, needs)| {
            let mut moves = Vec::with_capacity(heads.len());
            residuals
                .iter()
                .for_each(|lists| lower.members.push_panel_unions(panel, lists.chunks(options), &mut moves));
            rows.iter().map(|&(list, next)| needs[next].without(moves[list])).collect()
        });
        Ok(Steps { batch, row_of, panels })
    }

    /// Sets the rows of `needs` from the batch of `steps` on, up to `end`.
    pub fn write(
        &self,
        mut steps: Steps,
        end: usize,
        classes: &Classes,
        needs: &mut BitMatrix,
    ) -> Result<(), Stop> {
        loop {
            let written = self.workers.map(needs.chunks_mut(steps.batch.clone()), |mut chunk| {
                chunk.set_columns(&self.columns(&steps, chunk.rows(), classes)?.raw, 1);
                Ok(())
            });
            written.into_iter().collect::<Result<(), Stop>>()?;
            if steps.batch.end == end {
                return Ok(());
            }
            let rest = steps.batch.end..end;
            drop(steps);
            steps = self.steps(rest)?;
        }
    }

    /// Sets the row of one node.
    pub fn rewrite(&self, node: NodeId, classes: &Classes, needs: &mut BitMatrix) -> Result<(), Stop> {
        let (rows, mut fresh) = (node.index()..node.index() + 1, BitMatrix::new(1, classes.len()));
        fresh.add_columns(0..1, &self.columns(&self.steps(rows.clone())?, rows, classes)?.raw);
        needs.set_row(node.index(), fresh.row(0));
        Ok(())
    }

    /// For each class, the nodes of `chunk` whose need meets it.
    fn columns(&self, steps: &Steps, chunk: Range<usize>, classes: &Classes) -> Result<ByClass<u64>, Stop> {
        let (nodes, next) = (self.nodes, classes.next.as_slice());
        let mut shifted: Vec<NodeId> = chunk.map(NodeId::from).collect();
        let shape = nodes.shape_of(&shifted);
        // What the cycles of the lassos add recurs every period.
        let mut once: ByClass<u64> = ti_vec![0; classes.len()];
        let mut recurring: ByClass<u64> = ti_vec![0; classes.len()];
        let (mut cells, mut tile) = (classes.embed.raw.clone(), Tile::EMPTY);
        for (needs, cells) in self.lower.needs.panels().iter().zip(cells.chunks(PANEL)) {
            tile.load(shifted.len(), |row| needs[nodes.head[shifted[row]].index()]);
            cells.iter().zip(tile.columns()).for_each(|(&class, bits)| once[class] |= bits);
        }
        for copies in 1..=shape.preperiod.saturating_add(shape.period) {
            if copies % 16 == 0 || cells.len() > 16 * PANEL {
                (self.admit)(0)?;
            }
            let columns =
                if copies > shape.preperiod { recurring.as_mut_slice() } else { once.as_mut_slice() };
            for (rows, cells) in steps.panels.iter().zip(cells.chunks_mut(PANEL)) {
                tile.load(shifted.len(), |row| rows[steps.row_of[shifted[row]] as usize]);
                for (class, bits) in cells.iter_mut().zip(tile.columns()) {
                    *class = next[*class];
                    columns[*class] |= bits;
                }
            }
            shifted.iter_mut().for_each(|node| *node = nodes.tail[*node]);
        }
        for start in (0..recurring.len()).map(ClassId::from) {
            let (mut class, bits) = (start, recurring[start]);
            loop {
                class = (0..shape.period).fold(class, |class, _| next[class]);
                if bits & !recurring[class] == 0 {
                    break;
                }
                recurring[class] |= bits;
            }
        }
        once.iter_mut().zip(recurring).for_each(|(once, recurring)| *once |= recurring);
        Ok(once)
    }
}

//! Frees the tables of levels that no call reaches any more, and makes them again if one does.
//!
//! In many games a new heap's calls are all answered a few levels down. A level's lassos and classes are
//! small, and its matrices and residual tables follow from them and from the level below.

use super::ids::LevelId;
use super::node_table::NodeTable;
use super::tower::{Shelving, Tower};
use crate::bits::BitMatrix;
use crate::rules::Halt;

impl Tower<'_> {
    /// For use between two heaps.
    pub fn shelve_idle_levels(&mut self) {
        let Shelving { least_bytes, pushes, patience, .. } = self.shelving;
        if self.bytes() < least_bytes {
            return;
        }
        for id in (1..self.top_id().0).map(LevelId) {
            let level = &mut self.levels[id];
            if !level.is_shelved && level.last_call.saturating_add(patience) <= pushes {
                let empty = BitMatrix::new(0, level.classes.len());
                (level.members, level.needs, level.is_shelved) = (empty.clone(), empty, true);
                level.nodes.residuals.iter_mut().for_each(|table| table.of = NodeTable::default());
                level.nodes.shrink();
                level.classes.shrink();
                self.count_bytes(id);
            }
        }
    }

    /// Makes a level ready for a call.
    pub fn reach(&mut self, id: LevelId) -> Result<(), Halt> {
        self.levels[id].last_call = self.shelving.pushes;
        if !self.levels[id].is_shelved {
            return Ok(());
        }
        // This costs as much as all the work on these levels so far, so it must soon become rare.
        self.shelving.patience = self.shelving.patience.saturating_mul(8);
        let kept = self.levels[..id].rposition(|level| !level.is_shelved).expect("the base is kept");
        for id in (kept.above().0..=id.0).map(LevelId) {
            self.close(id)?;
            assert!(self.settle(id)?.is_none(), "the riders have passed these nodes before");
            (self.levels[id].is_shelved, self.levels[id].last_call) = (false, self.shelving.pushes);
        }
        Ok(())
    }
}

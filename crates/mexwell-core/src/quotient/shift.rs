//! The quotient of a game whose heaps are those of another, some places later.

use super::Quotient;
use super::finding::MAX_HEAP;
use super::run::{End, run};
use crate::claim::{Growth, Lasso, Status, Stopped};
use crate::monoid::Tables;
use crate::rules::{Game, Halt, Heap};
use crate::solver::Engine;

struct Shifted<'a> {
    quotient: &'a Quotient,
    shift: u64,
    tables: Tables,
}

impl Engine for Shifted<'_> {
    fn finished(&mut self) -> &mut Tables {
        &mut self.tables
    }

    fn add_heap(&mut self, heap: u32) -> Result<bool, Halt> {
        let value = self.quotient.phi(Heap(u64::from(heap).saturating_sub(self.shift)));
        self.tables.phi.extend(value.map(|x| x.0));
        Ok(value.is_some())
    }
}

/// Heap n + `shift` of `game` must be heap n of the game of `quotient`.
/// The period is proved again, since the window differs.
pub(super) fn shift(quotient: &Quotient, game: &Game, shift: u64) -> (Tables, Status) {
    let later = |heap: Heap| Heap(heap.0 + shift);
    let growth = quotient.growth.iter().map(|&growth| Growth { heap: later(growth.heap), ..growth });
    let (action, is_p) = (quotient.monoid.action().to_vec(), quotient.is_p.clone());
    let tables = Tables { action, is_p, growth: growth.collect(), ..Tables::trivial() };
    let mut shifted = Shifted { quotient, shift, tables };
    let end = run(&mut shifted, game, MAX_HEAP.index(), (None, None), &mut |_| {});
    let status = match (end, quotient.status()) {
        (Ok(End::Done(status)), _) => status,
        (_, Status::Stopped(stopped)) => {
            let lassos =
                stopped.longest_lassos.iter().map(|&lasso| Lasso { heap: later(lasso.heap), ..lasso });
            Status::Stopped(Stopped { longest_lassos: lassos.collect(), ..*stopped })
        }
        _ => Status::Partial,
    };
    (shifted.tables, status)
}

//! Going on from a saved quotient: its heaps are confirmed by the misère mex, not solved again.

use std::hash::{BuildHasher, Hash, Hasher};

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::Engine;
use super::mex::Mex;
use super::option_values::OptionValues;
use crate::bits::{BitMatrix, Block, PANEL};
use crate::budget::{Budget, Progress};
use crate::checker::Fault;
use crate::claim::Growth;
use crate::monoid::{Monoid, Tables};
use crate::rules::{Game, Halt, Heap};

pub(crate) struct Replay<'a> {
    game: &'a Game,
    budget: &'a Budget,
    monoid: &'a Monoid,
    mex: Mex<'a>,
    values: OptionValues,
    finished: Tables,
}

impl<'a> Replay<'a> {
    /// `saved` holds the tables of `monoid`, which its heaps generate. Its growth is worked out afresh.
    pub fn new(
        game: &'a Game,
        monoid: &'a Monoid,
        mut saved: Tables,
        budget: &'a Budget,
    ) -> Result<Self, Fault> {
        let wrong = |fault: String| Err(Fault::from(fault));
        if saved.is_p[0] || saved.phi[0] != 0 {
            return wrong("it misjudges the empty position".to_owned());
        }
        let mut mex = Mex::new(monoid, &saved.is_p, budget).map_err(Halt::from)?;
        let mut values = OptionValues::default();
        let (mut order, mut generated) = (1, 1);
        values.push(0);
        for (&value, heap) in saved.phi.iter().zip(0..).skip(1) {
            budget.report(Progress::Check {
                stage: "saved heaps",
                done: heap.into(),
                total: saved.phi.len() as u64,
            });
            budget.poll().map_err(Halt::from)?;
            if !mex.add_heap(value, &values.of(game, heap, monoid, budget)?).map_err(Halt::from)? {
                return wrong(format!("some sum with heap {heap} gets the wrong outcome"));
            }
            values.push(value);
            if mex.generated.elements().len() > generated {
                generated = mex.generated.elements().len();
                let growth = reduce(&mex.outcomes, mex.generated.elements(), Heap(heap.into()));
                saved.growth.extend((growth.order > order).then_some(growth));
                order = growth.order;
            }
        }
        if order != monoid.order() {
            return wrong("its monoid is not reduced".to_owned());
        }
        Ok(Self { game, budget, monoid, mex, values, finished: saved })
    }
}

/// Counts the elements of a submonoid that its own elements tell apart.
fn reduce(outcomes: &BitMatrix, elements: &[u32], heap: Heap) -> Growth {
    let mut mask = vec![Block::default(); outcomes.panels().len()];
    elements.iter().for_each(|&x| mask[x as usize / PANEL].insert_if(x as usize, true));
    let row = |x: u32| outcomes.row(x as usize).zip(&mask).map(|(row, mask)| row.and(*mask));
    let hash = |x: &u32| {
        let mut hasher = FxBuildHasher.build_hasher();
        row(*x).for_each(|block| block.hash(&mut hasher));
        hasher.finish()
    };
    let mut distinct = HashTable::with_capacity(elements.len());
    for &x in elements {
        distinct.entry(hash(&x), |&y| row(x).eq(row(y)), hash).or_insert(x);
    }
    Growth {
        heap,
        order: distinct.len(),
        p_size: distinct.iter().filter(|&&x| outcomes.get(x as usize, 0)).count(),
    }
}

impl Engine for Replay<'_> {
    fn finished(&mut self) -> &mut Tables {
        &mut self.finished
    }

    fn add_heap(&mut self, heap: u32) -> Result<bool, Halt> {
        let order = self.monoid.order();
        self.budget.report(Progress::Quotient { heap: heap.into(), order, next_order_at_least: order });
        self.budget.admit(3 * self.mex.outcomes.bytes() + self.values.bytes() + self.finished.bytes())?;
        let options = self.values.of(self.game, heap, self.monoid, self.budget)?;
        let Some(value) = self.mex.place(&options)? else { return Ok(false) };
        self.values.push(value);
        self.finished.phi.push(value);
        Ok(true)
    }
}

//! Reads the weights of the heaps off the slices of an open lasso.
//!
//! A node's *birth* is the first slice of which it is a residual. In a wave, nodes are born for ever, and
//! some copies of a lower heap undo some copies of the lasso's own: they take a late slice to an earlier one.

use std::collections::VecDeque;

use indexmap::IndexSet;
use num_integer::Integer;
use rustc_hash::{FxBuildHasher, FxHashSet};
use typed_index_collections::ti_vec;

use super::slices::Profiles;
use crate::budget::{Budget, Stop};
use crate::solver::ids::{ByNode, NodeId};
use crate::solver::level::Level;
use crate::solver::node_table::NodeMap;

/// A lower heap that takes more copies than this to undo some of the lasso's own would need too wide a counter.
const MOST_COPIES: usize = 32;

/// From `index` copies of a heap on, `period` more are taken to change nothing but the total weight.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cycle {
    pub index: usize,
    pub period: usize,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Weighted {
    pub generator: usize,
    pub weight: usize,
    pub cycle: Cycle,
}

#[derive(Clone, Debug)]
pub(super) struct Drift {
    /// The generators of the level below that have a weight, which is positive.
    pub lower: Vec<Weighted>,
    pub generators: usize,
    /// Minus the weight of the lasso's own heap.
    pub own_weight: usize,
    pub own_cycle: Cycle,
}

/// Beyond the indices of their cycles, a period of a lower heap undoes a period of the lasso's.
struct Balance {
    generator: usize,
    lower: Cycle,
    own: Cycle,
    /// The period of the lower heap once it far outweighs the lasso's.
    final_period: usize,
}

impl Drift {
    /// `None` if the slices show no wave.
    pub fn of(
        level: &Level,
        slices: &[NodeId],
        profiles: &mut Profiles,
        budget: &Budget,
    ) -> Result<Option<Self>, Stop> {
        let tables: Vec<NodeMap> = level.generators().map(|(_, table)| table).collect();
        let births = births(&tables, slices, level.nodes.len());
        let is_late = |row: &[NodeId]| row.iter().any(|&node| 3 * births[node] >= slices.len());
        let mut balances = Vec::new();
        for (generator, &table) in tables.iter().enumerate() {
            balances.extend(Balance::of(generator, table, slices, is_late, budget)?);
        }
        if balances.is_empty() {
            return Ok(None);
        }
        let own_weight = balances.iter().fold(1, |weight, Balance { lower, own, .. }| {
            weight.lcm(&(lower.period / lower.period.gcd(&own.period)))
        });
        let weighted = |balance: &Balance| Weighted {
            generator: balance.generator,
            weight: own_weight * balance.own.period / balance.lower.period,
            cycle: balance.lower,
        };
        let own_cycle =
            Cycle { index: balances.iter().map(|balance| balance.own.index).fold(0, usize::max), period: 1 };
        let lower = balances.iter().map(weighted).collect();
        let mut drift = Self { lower, generators: tables.len(), own_weight, own_cycle };
        // Far from the front, outcomes repeat in whichever heap outweighs the other, and so in the other too.
        let own_final_period = drift.own_final_period(profiles, budget)?;
        for (heap, Balance { lower, own, final_period, .. }) in drift.lower.iter_mut().zip(&balances) {
            let lower_period = lower.period * own_final_period / own_final_period.gcd(&own.period);
            let own_period = own.period * final_period / final_period.gcd(&lower.period);
            heap.cycle.period = lower_period.lcm(final_period);
            drift.own_cycle.period = drift.own_cycle.period.lcm(&own_period).lcm(&own_final_period);
        }
        Ok(Some(drift))
    }

    /// The period of the outcomes of all light sums over the later half of the slices, or 1 if they show none.
    fn own_final_period(&self, profiles: &mut Profiles, budget: &Budget) -> Result<usize, Stop> {
        let (weights, slices) = (self.weights(), profiles.slice_count());
        let mut periods: Vec<usize> = (1..=slices / 4).collect();
        let (mut seen, mut waiting) = (FxHashSet::from_iter([0]), VecDeque::from([(0, 0)]));
        while let Some((profile, weight)) = waiting.pop_front().filter(|_| !periods.is_empty()) {
            budget.admit(profiles.bytes())?;
            let outcomes: Vec<bool> = profiles.outcomes(profile).skip(slices / 2).collect();
            periods.retain(|&period| outcomes[period..] == outcomes[..outcomes.len() - period]);
            for (generator, more) in weights.iter().enumerate() {
                if 4 * (weight + more) <= self.own_weight * slices {
                    let next = profiles.step(profile, generator);
                    waiting.extend(seen.insert(next).then_some((next, weight + more)));
                }
            }
        }
        Ok(periods.first().copied().unwrap_or(1))
    }

    pub fn weights(&self) -> Vec<usize> {
        let mut weights = vec![0; self.generators];
        self.lower.iter().for_each(|heap| weights[heap.generator] = heap.weight);
        weights
    }
}

fn births(tables: &[NodeMap], slices: &[NodeId], nodes: usize) -> ByNode<usize> {
    let (mut births, mut waiting) = (ti_vec![usize::MAX; nodes], Vec::new());
    for (birth, &slice) in slices.iter().enumerate() {
        waiting.push(slice);
        while let Some(node) = waiting.pop() {
            if births[node] == usize::MAX {
                births[node] = birth;
                waiting.extend(tables.iter().map(|table| table.of(node)));
            }
        }
    }
    births
}

impl Balance {
    /// `None` for a heap that leaves the wave where it is, or ends it.
    fn of(
        generator: usize,
        table: NodeMap,
        slices: &[NodeId],
        is_late: impl Fn(&[NodeId]) -> bool,
        budget: &Budget,
    ) -> Result<Option<Self>, Stop> {
        let last = slices.len() - 1;
        // Row j holds the residual of each slice by j copies of the heap.
        let mut rows = vec![slices.to_vec()];
        let (index, own) = loop {
            let more: Vec<NodeId> = rows[rows.len() - 1].iter().map(|&node| table.of(node)).collect();
            budget.poll()?;
            if rows.len() > MOST_COPIES
                || !is_late(&more)
                || rows.iter().any(|fewer| fewer[last / 2..] == more[last / 2..])
            {
                return Ok(None);
            }
            let found =
                rows.iter().enumerate().find_map(|(index, fewer)| Some((index, delay(fewer, &more)?)));
            rows.push(more);
            if let Some(found) = found {
                break found;
            }
        };
        Ok(Some(Self {
            generator,
            lower: Cycle { index, period: rows.len() - 1 - index },
            own,
            final_period: slices.iter().fold(1, |period, &slice| period.lcm(&cycle_length(table, slice))),
        }))
    }
}

/// The least delay with which `later` repeats `earlier`, for at least half of its length.
fn delay(earlier: &[NodeId], later: &[NodeId]) -> Option<Cycle> {
    (1..earlier.len() / 2).find_map(|period| {
        let pairs = earlier.iter().zip(&later[period..]);
        let matches = pairs.rev().take_while(|(earlier, later)| earlier == later).count();
        (2 * matches >= earlier.len()).then(|| Cycle { index: earlier.len() - period - matches, period })
    })
}

fn cycle_length(table: NodeMap, start: NodeId) -> usize {
    let mut orbit = IndexSet::<_, FxBuildHasher>::default();
    let mut node = start;
    loop {
        if let (first, false) = orbit.insert_full(node) {
            return orbit.len() - first;
        }
        node = table.of(node);
    }
}

//! Looks for a simple wave where the climb meets none, or only one that no counter describes.
//!
//! The climb takes the counts of the large heaps in dictionary order, and so may never get past a hard
//! lasso. A probe builds a tower for the small heaps only, and takes the sums of large heaps, its *cells*,
//! lightest first. Beside a cell, the P-positions of the small heaps are one call of the recursion.

use std::ops::RangeInclusive;

use itertools::{Itertools, iproduct};
use rustc_hash::{FxHashMap, FxHashSet};

use super::cells::{Cell, LargeHeaps, joined, lightest_first};
use super::draft::unless_too_large;
use super::slices::word;
use super::{cell_rule, fit};
use crate::budget::{Budget, Stop, Workers};
use crate::checker::counter::ProvedCounter;
use crate::rules::{Game, Halt};
use crate::solver::Engine;
use crate::solver::climb::Climb;
use crate::solver::ids::NodeId;
use crate::solver::tower::Tower;

// A probe is a side bet, so each of its towers stays within these.
const LAST_HEAP: u32 = 150;
const MOST_CELLS: usize = 3000;

/// How hard to look.
pub(super) struct Effort {
    /// The first large heaps to try, in twentieths of the open heap.
    splits: &'static [u32],
    /// For each split. A cell that fills a tower is left out of the next, with all that can reach it.
    towers: usize,
    tower_bytes: u64,
    /// Whether to try first without the heaps past the open one.
    seeks_open_heap: bool,
}

impl Effort {
    pub const QUICK: Self =
        Self { splits: &[16, 20, 14, 12, 10], towers: 1, tower_bytes: 12 << 20, seeks_open_heap: true };
    pub const THOROUGH: Self = Self {
        splits: &[18, 16, 17, 19, 15, 14, 13, 12, 11, 10],
        towers: 8,
        tower_bytes: 20 << 20,
        seeks_open_heap: false,
    };
}

/// A rule that shows some heaps up to `last_heap` to have an infinite quotient. `open_heap` is the first
/// whose quotient is not known to be finite.
pub(super) fn probe(
    game: &Game,
    (open_heap, last_heap): (u32, u32),
    effort: &Effort,
    budget: &Budget,
) -> Result<Option<ProvedCounter>, Halt> {
    if open_heap > LAST_HEAP {
        return Ok(None);
    }
    let tower_budget = budget.clone().with_memory_limit(effort.tower_bytes.min(budget.memory() / 2));
    let rule_budget = budget.clone().with_memory_limit(budget.memory() - tower_budget.memory());
    let firsts = effort.splits.iter().map(|twentieths| (open_heap * twentieths / 20).max(2));
    let lasts = effort.seeks_open_heap.then_some(open_heap).into_iter().chain([last_heap.min(LAST_HEAP)]);
    for (last, first) in iproduct!(lasts, firsts).unique() {
        let found = search(game, first..=last, effort.towers, &tower_budget, &rule_budget);
        if let Some(proved) = unless_too_large(found)? {
            return Ok(Some(proved));
        }
    }
    Ok(None)
}

fn search(
    game: &Game,
    large: RangeInclusive<u32>,
    towers: usize,
    tower_budget: &Budget,
    budget: &Budget,
) -> Result<Option<ProvedCounter>, Halt> {
    let (mut cells, mut hard) = (lightest_first(large.clone()), FxHashSet::default());
    for _ in 0..towers {
        let mut watch = ();
        let mut climb = Climb::new(game, tower_budget, Workers::ALONE, &mut watch);
        for heap in 1..*large.start() {
            climb.add_heap(heap)?;
        }
        let mut tower = climb.into_tower()?;
        if tower.levels.len() == 1 {
            break;
        }
        let nodes = FxHashMap::from_iter([(Cell::new(), tower.root)]);
        // This level stays empty. It stands for the cells, so that the calls below it test their riders.
        tower.push_level(*large.start());
        let mut probe =
            Probe { tower, large: LargeHeaps::new(game, large.clone()), nodes, hard: &mut hard, budget };
        match probe.solve_in_turn(&mut cells) {
            Err(Halt::Stopped(Stop::Memory)) => {}
            found => return found,
        }
    }
    Ok(None)
}

struct Probe<'a> {
    tower: Tower<'a>,
    large: LargeHeaps<'a>,
    /// For each solved cell, the sums of small heaps that are P beside it.
    nodes: FxHashMap<Cell, NodeId>,
    /// The cells that have filled a tower, and some that can reach one.
    hard: &'a mut FxHashSet<Cell>,
    budget: &'a Budget,
}

impl Probe<'_> {
    fn solve_in_turn(&mut self, cells: impl Iterator<Item = Cell>) -> Result<Option<ProvedCounter>, Halt> {
        for cell in cells {
            if self.nodes.len() + self.hard.len() >= MOST_CELLS {
                break;
            } else if let Some(proved) = self.solve_with_all_below(&cell)? {
                return Ok(Some(proved));
            }
        }
        Ok(None)
    }

    fn solve_with_all_below(&mut self, cell: &Cell) -> Result<Option<ProvedCounter>, Halt> {
        let mut waiting = vec![cell.clone()];
        while let Some(cell) = waiting.last().cloned() {
            self.tower.budget.admit(self.tower.bytes() + self.large.bytes() + 64 * waiting.len())?;
            if self.nodes.contains_key(&cell) {
                waiting.pop();
                continue;
            } else if self.hard.contains(&cell) {
                self.hard.insert(waiting.swap_remove(0));
                break;
            }
            self.large.learn_options(&cell, self.tower.budget)?;
            let before = waiting.len();
            waiting.extend(self.large.below(&cell).filter(|lower| !self.nodes.contains_key(lower)));
            if waiting.len() == before
                && let Some(proved) =
                    self.solve(cell.clone()).inspect_err(|_| drop(self.hard.replace(cell)))?
            {
                return Ok(Some(proved));
            }
        }
        Ok(None)
    }

    /// The cells below it must be solved. It is too, unless it holds a wave.
    fn solve(&mut self, cell: Cell) -> Result<Option<ProvedCounter>, Halt> {
        let id = self.tower.top_id().below();
        let level = &self.tower.levels[id];
        let beside = |node: NodeId, small: &[u32]| {
            let generators = small.iter().flat_map(|&heap| word(level, heap as usize));
            generators.fold(node, |node, generator| level.table(generator).of(node))
        };
        let moves = self.large.moves(&cell).map(|(option, small)| beside(self.nodes[&option], small));
        let context = moves.unique().collect_vec();
        let mut node = match cell.iter().position(|&heap| !self.large.has_moves(heap)) {
            // A heap without moves is the empty position.
            Some(idle) => Some(self.nodes[&joined(&cell[..idle], &cell[idle + 1..])]),
            None => self.tower.look_up(id, &context),
        };
        let mut frames = vec![self.tower.frame(id, context)];
        while node.is_none() {
            node = self.tower.advance(&mut frames, |_| {})?;
            if node.is_none()
                && fit::is_due(&mut frames)
                && let Some(inner) = fit::draft(&self.tower, &frames, self.budget)?
            {
                let level = &self.tower.levels[frames[0].level];
                self.large.learn_options(
                    &(*self.large.range.start()..cell[cell.len() - 1]).collect_vec(),
                    self.budget,
                )?;
                let draft = cell_rule::draft(&inner, &cell, &self.large, level, &self.nodes, self.budget)?;
                if let Some(proved) = draft.prove(self.large.game, self.budget)? {
                    return Ok(Some(proved));
                }
            }
        }
        self.nodes.extend(node.map(|node| (cell, node)));
        Ok(None)
    }
}

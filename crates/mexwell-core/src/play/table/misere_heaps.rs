//! The misère outcome and misère Grundy value of each single heap of a game.
//!
//! The misère Grundy value of G is the one n for which G + *n is P. It is also the mex of those of its options, or 1
//! if it has none; but that helps only while no option is a sum, since the values of sums do not follow from their parts'.

use itertools::Itertools;

use super::fill::Grid;
use super::result::{Cell, Table, TableError};
use crate::budget::{Budget, Stop};
use crate::notation::variable::{MAX_VALUES, Variable};
use crate::play::{Outcome, Play, PlayError, Solver, Subject};
use crate::rules::{Game, Halt, Heap, Position, mex};
use crate::sequence::Nimber;

impl Solver {
    /// A table of the misère Grundy values of heaps 0 to `last_heap`. When the budget ends, some cells may have
    /// only their outcome, or nothing.
    ///
    /// # Errors
    /// The game is finite, its rules fail, or there are over 2²⁰ heaps.
    pub fn misere_sequence(
        &mut self,
        game: &Game,
        last_heap: Heap,
        budget: &Budget,
    ) -> Result<Table, TableError> {
        if last_heap.0 >= MAX_VALUES as u64 {
            return Err(TableError::Variables(format!("a misère sequence ends before heap {MAX_VALUES}")));
        }
        let heaps = [Variable::new("heap", 0..=last_heap.0)];
        let mut table =
            Table::new(&format!("{game}(heap)"), &heaps, Play::Misere, Some(Subject::Value), budget)?;
        crate::play::genus::lone_heap(game, last_heap)?;
        // The heaps are also listed as a variable's values, and as work to do.
        let budget = budget.without(3 * table.bytes());
        table.stopped_by = match self.misere_values(game, &mut table.cells, &budget) {
            Err(PlayError::Halt(Halt::Stopped(stop))) => Some(stop),
            result => result.map(|()| (table.undetermined() > 0).then_some(Stop::Memory))?,
        };
        Ok(table)
    }

    fn misere_values(&mut self, game: &Game, cells: &mut [Cell], budget: &Budget) -> Result<(), PlayError> {
        let first = self.values_without_search(game, cells, budget)?;
        let rest = (first..cells.len()).collect_vec();
        // Outcomes reach much further than values, so they go first; but they must leave time for some values.
        let half = budget.time_left().map_or(budget.clone(), |left| budget.for_at_most(left / 2));
        match self.try_value(game, 0, &rest, cells, &half) {
            Err(PlayError::Halt(Halt::Stopped(Stop::Time))) => {}
            result => result.map(drop)?,
        }
        let is_late = half.poll().is_err();
        let mut start = first;
        while start < cells.len() {
            let block = (start..cells.len().min(2 * start + 8)).collect_vec();
            if is_late {
                self.try_value(game, 0, &block, cells, budget)?;
            }
            let mut open =
                block.iter().copied().filter(|&heap| matches!(cells[heap], Cell::Outcome(_))).collect_vec();
            // The heaps of a block share one quotient for each n.
            for n in 1.. {
                open = self.try_value(game, n, &open, cells, budget)?;
                if open.is_empty() {
                    break;
                }
            }
            if block.iter().any(|&heap| !matches!(cells[heap], Cell::Value(_))) {
                break;
            }
            start += block.len();
        }
        Ok(())
    }

    /// Fills the cells while the heaps are tame or do not split, and gives the first that is left.
    fn values_without_search(
        &mut self,
        game: &Game,
        cells: &mut [Cell],
        budget: &Budget,
    ) -> Result<usize, PlayError> {
        let (mut values, mut may_be_tame) = (Vec::<u64>::new(), true);
        for (heap, cell) in (0..).map(Heap).zip(cells) {
            budget.poll().map_err(Halt::from)?;
            let position = crate::play::genus::lone_heap(game, heap)?;
            self.enter(&position, budget);
            let tame = if may_be_tame { self.tame.of_terms(&position.terms, &mut self.arena)? } else { None };
            let (mut options, mut splits) = (Vec::new(), false);
            may_be_tame = tame.is_some();
            if !may_be_tame {
                game.for_each_option(heap, budget, |parts| {
                    splits |= parts.len() > 1;
                    options.push(values[parts.first().map_or(0, |part| part.index())]);
                })?;
            }
            values.push(match tame {
                Some(kind) => kind.misere_value(),
                None if splits => break,
                None if options.is_empty() => 1,
                None => mex(&options),
            });
            *cell = Cell::Value(Nimber(values[heap.index()]));
        }
        Ok(values.len())
    }

    /// Gives the value `n` to those of `heaps` that have it, and lists those that are shown to have another.
    fn try_value(
        &mut self,
        game: &Game,
        n: u64,
        heaps: &[usize],
        cells: &mut [Cell],
        budget: &Budget,
    ) -> Result<Vec<usize>, PlayError> {
        let heaps =
            heaps.iter().copied().filter(|&heap| n > 0 || cells[heap] == Cell::Undetermined).collect_vec();
        let (nim_heap, mut others, mut is_searching) =
            (Position::nim(n).expect("it is small"), Vec::new(), false);
        let stop = Grid::new(heaps.iter().map(|_| false), heaps.len()).fill(
            self,
            budget,
            |solver, index, budget| {
                let heap = heaps[index];
                let sum = &crate::play::genus::lone_heap(game, Heap::at(heap))? + &nim_heap;
                if solver.next_misere_outcome(&sum, &mut is_searching, budget)? == Outcome::P {
                    cells[heap] = Cell::Value(Nimber(n));
                } else {
                    cells[heap] = Cell::Outcome(Outcome::N);
                    others.push(heap);
                }
                Ok(())
            },
        )?;
        others.sort_unstable();
        stop.filter(|&stop| stop != Stop::Memory).map_or(Ok(others), |stop| Err(Halt::from(stop).into()))
    }
}

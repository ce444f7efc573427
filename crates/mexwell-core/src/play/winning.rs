//! Lists the winning moves of a position, whatever the method that judges them.

use rustc_hash::FxHashSet;

use super::heap_moves;
use super::judge::{Candidates, Judge, Periodic};
use super::tally::Tally;
use crate::budget::Budget;
use crate::rules::{Component, Halt, Heap, Position};

impl Tally {
    /// Adds the winning moves of `position`. Moves that leave the same parts of the same component count once.
    pub fn collect(
        &mut self,
        position: &Position,
        judge: &mut dyn Judge,
        budget: &Budget,
    ) -> Result<(), Halt> {
        self.collect_in(position, position.distinct_terms(), judge, budget)
    }

    pub fn collect_in(
        &mut self,
        position: &Position,
        terms: Vec<usize>,
        judge: &mut dyn Judge,
        budget: &Budget,
    ) -> Result<(), Halt> {
        for term in terms {
            budget.poll()?;
            if judge.tally_directly(term, self, budget)? {
                continue;
            }
            let (component, mut seen) = (&position.terms[term].0, FxHashSet::default());
            let candidates = judge.candidates(term);
            let mut consider = |parts: &[Component]| {
                if judge.leaves_p(term, parts)? && seen.insert(parts.to_vec()) {
                    self.add(term, || parts.to_vec());
                }
                Ok(())
            };
            match (candidates, component) {
                (Candidates::Only(option), _) => option.iter().try_for_each(|parts| consider(parts))?,
                (Candidates::Winning(moves), _) => self.add_all(term, moves, budget)?,
                (candidates, Component::Heap(game, size)) => {
                    let periodic =
                        if let Candidates::Splits(periodic) = candidates { Some(periodic) } else { None };
                    // The digits of a tail must come round with the values.
                    let periodic = periodic.map(|periodic| Periodic {
                        period: game.code.period_with_tail(periodic.period),
                        ..periodic
                    });
                    heap_moves::Lister { tally: self, judge, term, game, budget, parts: Vec::new() }
                        .collect(Heap(*size), periodic.as_ref())?;
                }
                _ => position.forms.for_each_option(component, budget, consider)?,
            }
        }
        Ok(())
    }
}

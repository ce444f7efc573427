//! Rules against exact slices, far past those that they were fitted to.

use rustc_hash::FxHashSet;

use super::Lookout;
use super::probe::{Effort, probe};
use super::slices::{is_p, word};
use crate::budget::{Budget, Workers};
use crate::checker::counter::{CounterRule, Reading};
use crate::rules::{Game, Halt, Heap};
use crate::solver::Engine;
use crate::solver::climb::{Climb, Watch};
use crate::solver::tower::{Frame, Tower};

/// Ends the climb once the lasso of this heap has so many slices, and compares each with the rule.
struct Comparison<'a> {
    rule: &'a CounterRule,
    slices: usize,
}

impl Watch for Comparison<'_> {
    fn ends_climb(&mut self, tower: &Tower, frames: &mut [Frame]) -> Result<bool, Halt> {
        let (rule, frame) = (self.rule, &frames[0]);
        if Heap(tower.top().heap.into()) != rule.heaps || frame.slices.len() < self.slices {
            return Ok(false);
        }
        let level = &tower.levels[frame.level.below()];
        let with_copies = |(&slice, copies)| (slice, rule.add(Reading::EMPTY, rule.heaps, copies));
        let mut waiting: Vec<_> = frame.slices.iter().zip(0..).map(with_copies).collect();
        let mut seen = FxHashSet::default();
        while let Some((node, sum)) = waiting.pop() {
            if sum.total <= 2 * i128::from(rule.clip) && seen.insert((node, sum)) {
                assert_eq!(rule.is_p(sum), Some(is_p(level, node)));
                waiting.extend((1..rule.heaps.index()).map(|heap| {
                    let residual = word(level, heap).fold(node, |node, index| level.table(index).of(node));
                    (residual, rule.add(sum, Heap::at(heap), 1))
                }));
            }
        }
        Ok(true)
    }
}

fn climb_until_declined(game: &Game, watch: &mut dyn Watch) -> u32 {
    let budget = Budget::default();
    let mut climb = Climb::new(game, &budget, Workers::ALONE, watch);
    (1..).find(|&heap| !climb.add_heap(heap).unwrap()).unwrap()
}

#[test]
fn rules_agree_with_exact_slices() {
    for (name, heap, slices) in [("0.07", 34, 30), ("0.354", 5, 150), ("0.3122", 7, 80), ("0.76", 12, 100)] {
        let game = Game::parse(name, &Budget::default()).unwrap();
        let mut lookout = Lookout::new(&game, heap as usize, false);
        assert_eq!(climb_until_declined(&game, &mut lookout), heap);
        let proved = lookout.into_rule(heap as usize, None, &Budget::default()).unwrap().unwrap();
        assert_eq!(climb_until_declined(&game, &mut Comparison { rule: &proved.rule, slices }), heap);
    }
}

#[test]
fn a_thorough_probe_goes_on_past_a_cell_that_is_too_hard() {
    let budget = Budget::default();
    let game = Game::parse("0.16", &budget).unwrap();
    let proved = probe(&game, (19, 150), &Effort::THOROUGH, &budget).unwrap().unwrap();
    assert_eq!(proved.rule.heaps, Heap(20));
}

//! Works out single heaps again, each from the values before it.

use super::{Engine, PairRules};
use crate::budget::{Budget, Workers};
use crate::rules::{Game, Halt};
use crate::sequence::values::{Value, Values, with_list};

/// Shows `visit` each of the ascending `heaps`, none of them 0, with the value that it should have.
pub(in crate::sequence) fn rework(
    game: &Game,
    values: &Values,
    heaps: &[usize],
    budget: &Budget,
    visit: impl Fn(usize, usize) -> Result<(), Halt>,
) -> Result<(), Halt> {
    // A mex marks each XOR in a list, and a false value may be huge.
    let largest = with_list!(values, list => list.iter().max().map_or(0, |value| value.index()));
    budget.admit(largest.saturating_mul(2))?;
    if let Some(rules) = game.code().and_then(PairRules::of) {
        return heaps.iter().try_for_each(|&heap| {
            budget.poll()?;
            visit(heap, with_list!(values, list => rules.next_value(&list[..heap])))
        });
    }
    let (mut before, mut engine) = (Values::U8(vec![0]), Engine::new(game));
    for &heap in heaps {
        budget.admit((values.len() + 2 * heap) * values.width())?;
        (before.len()..heap).for_each(|earlier| before.push(values.at(earlier)));
        while before.len() == heap {
            engine.advance(&mut before, heap + 1, Workers::ALONE, budget)?;
        }
        visit(heap, before.at(heap))?;
    }
    Ok(())
}

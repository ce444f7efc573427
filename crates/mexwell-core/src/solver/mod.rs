//! Misère quotients by lasso recursion. `docs/method.md` explains it; start reading at `tower`.

mod class_monoid;
mod classes;
pub(crate) mod climb;
mod closure;
mod heap_values;
pub(crate) mod ids;
mod invariants;
pub(crate) mod level;
mod marks;
mod mex;
mod multiply;
mod needs;
pub(crate) mod node_table;
mod nodes;
mod option_values;
pub(crate) mod replay;
mod riders;
mod settle;
mod shelf;
mod summit;
pub(crate) mod tower;

pub(crate) use self::mex::{Mex, MexFault};
use self::option_values::OptionValues;
use crate::budget::Budget;
use crate::monoid::{Element, Monoid, Tables};
use crate::rules::{Game, Halt};

pub(crate) trait Engine {
    /// The quotient of the heaps added so far.
    fn finished(&mut self) -> &mut Tables;

    /// Adds the next heap, unless this engine cannot.
    fn add_heap(&mut self, heap: u32) -> Result<bool, Halt>;
}

/// Calls `visit` with the value of each heap from heap 1, and the values of its options. `phi` starts at heap 0.
pub(crate) fn for_each_heap(
    game: &Game,
    monoid: &Monoid,
    phi: &[Element],
    budget: &Budget,
    mut visit: impl FnMut(u32, &[u32]) -> Result<(), Halt>,
) -> Result<(), Halt> {
    let mut values = OptionValues::default();
    values.push(0);
    for (&Element(value), heap) in phi.iter().zip(0..).skip(1) {
        budget.admit(values.bytes())?;
        visit(value, &values.of(game, heap, monoid, budget)?)?;
        values.push(value);
    }
    Ok(())
}

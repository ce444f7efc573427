//! What a game gives the engine.

use std::ops::ControlFlow;

use super::knowledge::{Finding, Knowledge};
use super::options::Options;
use crate::rules::Halt;

/// The rules, as the engine sees them. A key has `WORDS` words.
pub trait Splitting<const WORDS: usize> {
    /// A position that does not fall apart.
    type Part: Clone;

    /// So many options are looked up at a time. It should be small if they are slow to make.
    const BATCH: usize;
    /// From this value on, it is cheaper to find the values of all the options once than to ask about each value.
    const FIRST_UNASKED_VALUE: u64 = Knowledge::VALUES;

    /// A guess, above 0, at the work of searching a part. Options are tried from the least.
    fn effort(&self, part: &Self::Part) -> f32;

    /// Whether some options are far harder than they look, so that proof numbers should steer the search.
    fn is_uneven(&self) -> bool {
        false
    }

    /// Adds what each move leaves, until [`Options::finish_sum`] says that it is enough.
    fn options(
        &mut self,
        part: &Self::Part,
        options: &mut Options<'_, Self::Part, WORDS>,
    ) -> Result<ControlFlow<()>, Halt>;

    /// What the game can tell without this search, just before that would begin on `part`.
    fn shortcut(&mut self, _part: &Self::Part, _asked: Option<u64>) -> Result<Knowledge, Halt> {
        Ok(Knowledge::default())
    }

    /// Whether the game has taken `finding` into a store of its own, from which it gives shortcuts and options' values.
    /// One whose parts need the values of all their options must forget none.
    fn keeps(&mut self, _finding: Finding<&Self::Part>) -> bool {
        false
    }

    /// The search goes a level deeper, and later calls [`Splitting::leave`] unless this fails.
    fn enter(&mut self) -> Result<(), Halt> {
        Ok(())
    }

    fn leave(&mut self) {}

    /// Memory that the game holds, and that grows with the search.
    fn bytes(&self) -> usize {
        0
    }
}

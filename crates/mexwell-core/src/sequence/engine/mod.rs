//! The engines that compute Grundy values, and the one place that chooses among them.

mod chooser;
mod dense;
mod guess;
mod hybrid;
mod marks;
mod mask;
mod pairs;
mod planes;
mod rare_pairs;
mod reach;
mod replay;
mod rework;
mod sift;
mod sparse;
#[cfg(test)]
mod tests;
mod trail;
mod trials;
mod window;
mod witness;

use fearless_simd::Level;

use self::chooser::{Chooser, Kind};
pub(super) use self::mask::Mask;
use self::pairs::PairRules;
pub(super) use self::reach::Reach;
pub(super) use self::rework::rework;
pub use self::trail::Snapshot;
pub use self::window::Trace;
pub(super) use self::window::{Widened, Window};
use super::values::Values;
use crate::budget::{Budget, Workers};
use crate::rules::games::Sieve;
use crate::rules::{Code, Game, Halt, Heap, MexSet};

pub(super) enum Engine<'a> {
    Pairs(Box<Chooser>, &'a Code),
    Reach(Reach<'a>),
    Sieve(Box<Sieve>, &'a Game),
    /// Lists every option, and serves any ruleset.
    Plain(&'a Game),
}

impl<'a> Engine<'a> {
    pub fn new(game: &'a Game) -> Self {
        let Some(code) = game.code() else {
            let sieve = game.amounts().and_then(|set| Sieve::new(set, &Budget::default()).ok()?);
            return sieve.map_or(Self::Plain(game), |sieve| Self::Sieve(Box::new(sieve), game));
        };
        match PairRules::of(code) {
            Some(rules) => Self::Pairs(Box::new(Chooser::new(rules, Level::new())), code),
            None => Reach::new(code).map_or(Self::Plain(game), Self::Reach),
        }
    }

    /// Does a short stretch of work towards `end` values. It may append none.
    pub fn advance(
        &mut self,
        values: &mut Values,
        end: usize,
        workers: Workers,
        budget: &Budget,
    ) -> Result<(), Halt> {
        match self {
            Self::Pairs(chooser, code) => {
                let unplaced = match values {
                    Values::U8(list) => chooser.advance(list, end, workers, budget)?,
                    Values::U16(list) => chooser.advance(list, end, workers, budget)?,
                    Values::U32(_) => {
                        *self = Self::Reach(Reach::new(code).expect("it takes any pair game"));
                        None
                    }
                };
                unplaced.into_iter().for_each(|value| values.push(value));
            }
            Self::Reach(reach) => {
                for _ in 0..if reach.cost_exponent() == 0 { 64 } else { 1 } {
                    if !reach.catch_up(values) && values.len() < end {
                        reach.advance(values);
                    }
                }
                budget.admit(reach.bytes + values.len() * values.width())?;
            }
            Self::Sieve(sieve, game) => {
                budget.admit(values.len() * (values.width() + Sieve::BYTES_PER_HEAP))?;
                match sieve.value(values.len()) {
                    Some(value) => values.push(value as usize),
                    None => *self = Self::Plain(game),
                }
            }
            Self::Plain(game) => values.push(plain_value(game, values, budget)?),
        }
        Ok(())
    }

    /// The time for heap n grows about as n to this power.
    pub fn cost_exponent(&self) -> u32 {
        match self {
            Self::Pairs(chooser, _) => u32::from(chooser.kind().is_none_or(|kind| kind == Kind::Dense)),
            Self::Reach(reach) => reach.cost_exponent(),
            Self::Sieve(..) => 0,
            Self::Plain(_) => 2,
        }
    }

    /// Roughly the work for `heap`, where the dense engine does one unit for each token.
    pub fn heap_cost(&self, heap: usize) -> u64 {
        let heap = heap as u64;
        match self.cost_exponent() {
            0 => 1024,
            1 => heap,
            _ => heap.saturating_mul(heap) / 64,
        }
    }
}

/// The value of the heap after `values`, from its list of options.
fn plain_value(game: &Game, values: &Values, budget: &Budget) -> Result<usize, Halt> {
    let mut options = MexSet::default();
    game.for_each_option(Heap::at(values.len()), budget, |parts| {
        options.insert(parts.iter().fold(0, |value, part| value ^ values.at(part.index())));
    })?;
    Ok(options.mex())
}

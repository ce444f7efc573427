//! Finite codes whose moves leave at most two heaps: the octal games, and Grundy's game.

use crate::rules::{Code, MexSet, Sizes};
use crate::sequence::values::Value;

/// The moves of such a code, by the number of tokens that they take.
#[derive(Clone, Debug)]
pub(super) struct PairRules {
    /// The moves that leave nothing.
    pub whole: Vec<usize>,
    /// The moves that leave one heap.
    pub single: Vec<usize>,
    /// The moves that leave two; there is at least one.
    pub splits: Vec<Split>,
    /// The most tokens that a move takes.
    pub last_place: usize,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Split {
    pub taken: usize,
    pub allows_halves: bool,
}

impl PairRules {
    pub fn of(code: &Code) -> Option<Self> {
        let mut rules = Self { whole: Vec::new(), single: Vec::new(), splits: Vec::new(), last_place: 0 };
        for (place, digit) in code.finite_digits()? {
            let taken = usize::try_from(*place).ok()?;
            for kind in digit.counts(u64::MAX) {
                match kind {
                    (0, _) => rules.whole.push(taken),
                    (1, _) => rules.single.push(taken),
                    (2, sizes) if sizes != Sizes::Equal => {
                        rules.splits.push(Split { taken, allows_halves: sizes == Sizes::Any });
                    }
                    _ => return None,
                }
            }
            rules.last_place = taken;
        }
        (!rules.splits.is_empty()).then_some(rules)
    }

    /// The values of the options of `heap`, other than those that leave two unequal heaps.
    pub fn other_options<T: Value>(&self, values: &[T], heap: usize) -> impl Iterator<Item = usize> {
        let singles = self.single.iter().take_while(move |&&taken| taken < heap);
        let has_halves = |split: &Split| {
            split.allows_halves && split.taken < heap && (heap - split.taken).is_multiple_of(2)
        };
        let reaches_zero = self.whole.contains(&heap) || self.splits.iter().any(has_halves);
        singles.map(move |taken| values[heap - taken].index()).chain(reaches_zero.then_some(0))
    }

    /// The value of the heap after `values`, from all its options.
    pub fn next_value<T: Value>(&self, values: &[T]) -> usize {
        let heap = values.len();
        let mut options = MexSet::default();
        self.other_options(values, heap).for_each(|value| options.insert(value));
        for total in self.splits.iter().map(|split| heap.saturating_sub(split.taken)) {
            for part in 1..total.div_ceil(2) {
                options.insert((values[part] ^ values[total - part]).index());
            }
        }
        options.mex()
    }
}

//! Staircase Nim: a move takes tokens down one step, and off the staircase from the first.
//!
//! It plays as Nim on the odd steps, in misère play too: what is moved onto an odd step can be moved on.

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;
use smallvec::smallvec;

use super::board::{
    Board, GameInfo, Notation, Options, Part, Parts, Tables, Tameness, Terms, WinningMoves, once_each,
};
use super::drawing::Drawing;
use super::picture::rows_of_tokens;
use super::reason::Reason;
use crate::budget::Ledger;
use crate::rules::{Halt, MAX_SIZE};
use crate::syntax::{Cursor, Parse};

pub(super) const MOST_STEPS: usize = 100_000;

/// The tokens on each step, from the lowest. There are at most [`MAX_SIZE`] in all.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Staircase(pub(super) Arc<[u64]>);

impl Staircase {
    pub(super) fn odd_steps(&self) -> impl Iterator<Item = u64> {
        self.0.iter().copied().step_by(2)
    }

    pub(super) fn nim_sum(&self) -> u64 {
        self.odd_steps().fold(0, |sum, tokens| sum ^ tokens)
    }

    /// `step` counts from 0.
    fn after(&self, step: usize, tokens: u64) -> Self {
        let mut steps = self.0.to_vec();
        steps[step] -= tokens;
        step.checked_sub(1).into_iter().for_each(|below| steps[below] += tokens);
        Self(steps.into())
    }

    pub(super) fn options(&self) -> impl Iterator<Item = Self> {
        (0..self.0.len()).flat_map(move |step| (1..=self.0[step]).map(move |tokens| self.after(step, tokens)))
    }

    pub(super) fn options_of_value(&self, value: u64) -> impl ExactSizeIterator<Item = Self> + use<> {
        let (change, steps) = (self.nim_sum() ^ value, &self.0);
        let tokens = |step: usize| {
            let odd = steps[step - step % 2];
            let tokens = if step.is_multiple_of(2) {
                odd.checked_sub(odd ^ change)
            } else {
                (odd ^ change).checked_sub(odd)
            };
            Some((step, tokens.filter(|tokens| (1..=steps[step]).contains(tokens))?))
        };
        let (moves, from) = ((0..steps.len()).filter_map(tokens).collect_vec(), self.clone());
        moves.into_iter().map(move |(step, tokens)| from.after(step, tokens))
    }

    /// Without the empty steps at the top.
    fn trimmed(&self) -> &[u64] {
        &self.0[..self.0.iter().rposition(|&tokens| tokens > 0).map_or(0, |top| top + 1)]
    }
}

impl Board for Staircase {
    fn moves(&self, options: &mut impl Options<Self>) -> Result<(), Halt> {
        self.options().try_for_each(|to| options.add([to]))
    }

    fn describe(&self, to: &[Part<Self>]) -> String {
        let to = Part::board(to);
        let step = (0..self.0.len()).find(|&step| to.0[step] < self.0[step]).expect("tokens were moved");
        match (self.0[step] - to.0[step], step) {
            (tokens, 0) => format!("take {tokens} off step 1"),
            (tokens, _) => format!("move {tokens} from step {} down to step {step}", step + 1),
        }
    }

    fn simplified(&self) -> Parts<Self> {
        match self.trimmed() {
            [] => Parts::new(),
            &[tokens] => smallvec![Part::Nim(tokens)],
            steps => smallvec![Self(steps.into()).into()],
        }
    }

    fn size(&self) -> u64 {
        self.0
            .iter()
            .zip(1..)
            .fold(0, |size, (tokens, step)| tokens.saturating_mul(step).saturating_add(size))
    }

    fn extra_bytes(&self) -> usize {
        16 + size_of_val(&*self.0)
    }

    fn draw(&self) -> Vec<String> {
        let line = |(step, row): (usize, String)| format!("step {:>2}:{row}", step + 1);
        rows_of_tokens(&self.0).into_iter().enumerate().rev().map(line).collect()
    }

    fn drawing(&self, options: Vec<Vec<Part<Self>>>) -> Option<Drawing<Part<Self>>> {
        let how = "Pick a token, to move it and all after it one step down.";
        Drawing::of_heaps("step", &self.0, how, options, |to| Part::board(to).0.to_vec())
    }

    fn value(&self, _: &mut Tables, _: &mut Ledger) -> Result<Option<u64>, Halt> {
        Ok(Some(self.nim_sum()))
    }

    fn reason(&self) -> Option<Reason> {
        let rule = "Only the odd steps count, as heaps of Nim, and the value is their XOR. Tokens that are moved onto one can be moved on by the other player.";
        Some(
            Reason::of_heaps(rule, "The tokens on steps 1, 3, 5 and so on", self.odd_steps())
                .fickle_if("no odd step has more than one token"),
        )
    }

    fn moves_to_value(&self, value: u64) -> Option<WinningMoves<Part<Self>>> {
        Some(Box::new(self.options_of_value(value).map(|to| vec![to.into()])))
    }

    fn tameness(&self) -> Option<Tameness> {
        Some(Tameness::fickle_if(self.odd_steps().all(|tokens| tokens < 2)))
    }
}

impl Notation for Staircase {
    const INFO: GameInfo = GameInfo {
        name: "staircase",
        example: "staircase(1,2,3)",
        rules: "Move any number of tokens from one step to the step below. From step 1, the first listed, they leave the game.",
    };

    fn read(cursor: &mut Cursor) -> Parse<Terms<Self>> {
        let start = cursor.at;
        let steps = cursor.numbers(')', "a number of tokens", 0..=MAX_SIZE)?;
        if steps.len() > MOST_STEPS
            || steps.iter().fold(0, |all, tokens| tokens.saturating_add(all)) > MAX_SIZE
        {
            let cause = format!("a staircase has at most {MOST_STEPS} steps and {MAX_SIZE} tokens");
            return Err(cursor.error_from(start, cause));
        }
        Ok(once_each((!steps.is_empty()).then(|| Self(steps.into()))))
    }
}

impl fmt::Display for Staircase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "staircase({})", self.0.iter().format(","))
    }
}

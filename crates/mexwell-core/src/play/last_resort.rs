//! What theorems still say of a position when the budget has ended its search.

use indexmap::IndexMap;

use super::tally::Tally;
use super::words::Step;
use super::{Outcome, Play, Solution, Solver};
use crate::budget::{Budget, Ledger, Stop};
use crate::rules::games::Question;
use crate::rules::{Component, Halt, Method, Position};
use crate::sequence::Nimber;

/// For a theorem's table, where it has one.
const MOST_BYTES: u64 = 8 << 20;
const MOST_TIME: std::time::Duration = std::time::Duration::from_millis(100);
const MOST_MOVES: usize = 1000;
const PAIRS: &str =
    "Equal parts cancel in pairs: each move in one is answered by the same move in the other.";

pub(super) struct Known {
    pub outcome: Outcome,
    working: Vec<String>,
    moves: Vec<Step>,
}

impl Solver {
    pub(super) fn by_theorem(&mut self, position: &Position, play: Play) -> Result<Option<Known>, Halt> {
        let is_misere = play == Play::Misere;
        if position.has_groups() || position.may_loop() || is_misere && !position.is_one_part() {
            return Ok(None);
        }
        let mut working = Vec::from_iter((!position.is_one_part()).then(|| PAIRS.to_owned()));
        let term = match unpaired_terms(position)[..] {
            [] if !is_misere => return Ok(Some(Known { outcome: Outcome::P, working, moves: Vec::new() })),
            [term] => term,
            _ => return Ok(None),
        };
        let (Component::Board(board), mut ledger) = (&position.terms[term].0, Ledger::default()) else {
            return Ok(None);
        };
        ledger.budget = Budget::default().with_time_limit(MOST_TIME).with_memory_limit(MOST_BYTES);
        let alone =
            board.alone(Question { is_misere, is_last_resort: true }, &mut self.arena.tables, &mut ledger);
        Ok(alone.or_else(|halt| halt.into_stop().map(|_| None))?.map(|alone| {
            working.extend(alone.reason.lines().map(str::to_owned));
            let moves = alone.winning_moves.take(MOST_MOVES).map(|parts| (term, parts)).collect();
            Known { outcome: Outcome::from_is_p(alone.is_p), working, moves }
        }))
    }

    /// Adds that to a stopped `solution`, and to the moves that were found.
    pub(super) fn add_known(&mut self, solution: &mut Solution, tally: &mut Tally) -> Result<(), Halt> {
        let Some(Known { outcome, working, moves }) = self.by_theorem(&solution.position, solution.play)?
        else {
            return Ok(());
        };
        for (term, parts) in moves {
            if !tally.moves.iter().any(|(_, found)| *found == parts) {
                tally.list(term, || parts);
            }
        }
        if solution.outcome.is_none() {
            (solution.outcome, solution.method) = (Some(outcome), Some(Method::Formula));
            solution.working = self.explains.then_some(working);
        }
        // Of a P-position nothing is left to find, but an interrupt must still end the caller's work.
        if outcome == Outcome::P && solution.stopped_by != Some(Stop::Interrupt) {
            solution.grundy = (solution.play != Play::Misere).then_some(Nimber(0));
            (solution.stopped_by, tally.count) = (None, Some(0));
        }
        Ok(())
    }
}

/// For each component that is there an odd number of times, its first term.
fn unpaired_terms(position: &Position) -> Vec<usize> {
    let mut counts = IndexMap::new();
    for (term, (component, copies)) in position.terms.iter().enumerate() {
        counts.entry(component).or_insert((term, 0)).1 ^= copies % 2;
    }
    counts.into_values().filter(|&(_, is_odd)| is_odd == 1).map(|(term, _)| term).collect()
}

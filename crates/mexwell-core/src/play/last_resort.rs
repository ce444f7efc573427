//! What theorems still say of a position when the budget has ended its search.

use indexmap::IndexMap;

use super::tally::Tally;
use super::{Outcome, Play, Solution, Solver};
use crate::budget::{Ledger, Stop};
use crate::rules::games::Question;
use crate::rules::{Component, Halt, Method, Position};
use crate::sequence::Nimber;

/// For a theorem's table, where it has one.
const MOST_BYTES: u64 = 8 << 20;
const MOST_TIME: std::time::Duration = std::time::Duration::from_millis(100);
const MOST_MOVES: usize = 1000;
const PAIRS: &str =
    "Equal parts cancel in pairs: each move in one is answered by the same move in the other.";

impl Solver {
    /// Adds that to a stopped `solution`, and to the moves that were found.
    pub(super) fn add_known(&mut self, solution: &mut Solution, tally: &mut Tally) -> Result<(), Halt> {
        let (position, is_misere) = (&solution.position, solution.play == Play::Misere);
        if position.has_groups() || is_misere && !position.is_one_part() {
            return Ok(());
        }
        let mut working = Vec::from_iter((!position.is_one_part()).then(|| PAIRS.to_owned()));
        let is_p = match unpaired_terms(position)[..] {
            [] if !is_misere => true,
            [term] => {
                let Component::Board(board) = &position.terms[term].0 else { return Ok(()) };
                let mut ledger = Ledger::default();
                ledger.budget =
                    ledger.budget.clone().with_time_limit(MOST_TIME).with_memory_limit(MOST_BYTES);
                let (question, tables) =
                    (Question { is_misere, is_last_resort: true }, &mut self.arena.tables);
                let alone = match board.alone(question, tables, &mut ledger) {
                    Ok(Some(alone)) => alone,
                    Ok(None) | Err(Halt::Stopped(_)) => return Ok(()),
                    Err(fault) => return Err(fault),
                };
                working.extend(alone.reason.lines().map(str::to_owned));
                for parts in alone.winning_moves.take(MOST_MOVES) {
                    if !tally.moves.iter().any(|(_, found)| *found == parts) {
                        tally.list(term, || parts);
                    }
                }
                alone.is_p
            }
            _ => return Ok(()),
        };
        if solution.outcome.is_none() {
            (solution.outcome, solution.method) = (Some(Outcome::from_is_p(is_p)), Some(Method::Formula));
            solution.working = self.explains.then_some(working);
        }
        // Of a P-position nothing is left to find, but an interrupt must still end the caller's work.
        if is_p && solution.stopped_by != Some(Stop::Interrupt) {
            solution.grundy = (!is_misere).then_some(Nimber(0));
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

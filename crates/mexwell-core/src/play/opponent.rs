//! A perfect opponent.

use serde::Serialize;

use super::{Move, Outcome, Play, PlayError, Solver};
use crate::budget::{Budget, Stop};
use crate::rules::Position;

/// From a lost position, so many moves are weighed.
const MOVES_WEIGHED: usize = 120;
const REPLIES_COUNTED: usize = 400;

/// Advice for the player to move.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Hint {
    /// N if the move wins, D if it keeps a draw, and P if it is only the hardest to answer.
    pub outcome: Outcome,
    /// The move of [`Solver::choose_move`].
    #[serde(rename = "move")]
    pub step: Move,
    /// Why, a step to a line, as in [`Solution::working`](crate::play::Solution::working).
    pub working: Vec<String>,
}

impl Solver {
    /// The best move, and why it wins or why none does. `None` if there is no move.
    ///
    /// # Errors
    /// As for [`Solver::choose_move`].
    pub fn hint(
        &mut self,
        position: &Position,
        play: Play,
        budget: &Budget,
    ) -> Result<Option<Hint>, PlayError> {
        let explained = std::mem::replace(&mut self.explains, true);
        let solution = self.solve_listing(position, play, Some(1), budget);
        self.explains = explained;
        let mut solution = solution?;
        let step = match solution.winning_moves.pop() {
            None => self.choose_move(position, play, budget)?,
            winning => winning,
        };
        let outcome = solution.known_outcome()?;
        Ok(step.map(|step| Hint { outcome, step, working: solution.working.unwrap_or_default() }))
    }

    /// A winning move if there is one, or one that keeps a draw. Otherwise the move after which the smallest share of the replies
    /// win, so that a mistake is likeliest. `None` if there is no move.
    ///
    /// # Errors
    /// As for [`Solver::solve`], or the budget ends before the outcome and a move are known.
    pub fn choose_move(
        &mut self,
        position: &Position,
        play: Play,
        budget: &Budget,
    ) -> Result<Option<Move>, PlayError> {
        let solution = self.solve_listing(position, play, Some(1), budget)?;
        if let Some(winning) = solution.winning_moves.into_iter().next() {
            return Ok(Some(winning));
        } else if let Some(stop) = solution.stopped_by {
            return Err(PlayError::Halt(stop.into()));
        }
        if solution.outcome == Some(Outcome::D) {
            return self.drawing_move(position, play, budget).map(Some);
        }
        let mut best: Option<(f64, Move)> = None;
        for step in position.moves(play, MOVES_WEIGHED, budget)? {
            let (Some(winning), Ok(replies)) = (
                self.solve_listing(&step.to, play, Some(0), budget)?.winning_move_count,
                step.to.moves(play, REPLIES_COUNTED, budget),
            ) else {
                return Ok(Some(best.map_or(step, |(_, best)| best)));
            };
            // In misère play the last move loses at once, and leaves no room for a mistake.
            let share =
                if replies.is_empty() { f64::INFINITY } else { winning as f64 / replies.len() as f64 };
            if best.as_ref().is_none_or(|(least, _)| share < *least) {
                best = Some((share, step));
            }
        }
        Ok(best.map(|(_, step)| step))
    }

    fn drawing_move(&mut self, position: &Position, play: Play, budget: &Budget) -> Result<Move, PlayError> {
        let mut kept = None;
        for term in position.distinct_terms() {
            let walk = position.forms.for_each_option(&position.terms[term].0, budget, |parts| {
                let outcome = self.outcome(&position.after(term, parts), play, budget);
                kept = outcome
                    .map(|outcome| (outcome == Outcome::D).then(|| position.move_in(term, parts)))
                    .transpose();
                if kept.is_some() { Err(Stop::Interrupt.into()) } else { Ok(()) }
            });
            match kept {
                Some(step) => return step,
                None => walk?,
            }
        }
        unreachable!("a draw has a move to a draw")
    }
}

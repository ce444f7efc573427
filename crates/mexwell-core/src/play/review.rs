//! Why a move loses: the reply to each move of a lost position, and the move that threw a game away.

use std::fmt;
use std::time::Duration;

use serde::Serialize;

use super::{Move, Outcome, Play, PlayError, Solver};
use crate::budget::{Budget, Stop};
use crate::rules::{Halt, Position, abridged};

const MOST_ANSWERED: usize = 100;
const REPLIES_TIME: Duration = Duration::from_secs(2);

/// What one player made of a game. It prints as a few sentences.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Review {
    /// Of the first position in which that player moved, if there was one.
    pub start: Option<Outcome>,
    /// Each move that lost a win or a draw.
    pub slips: Vec<Slip>,
}

/// A move that made the outcome worse for its player.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Slip {
    /// Which of that player's moves it was, from 1.
    pub turn: usize,
    /// The position before it.
    pub position: Position,
    /// The outcome of that: N or D.
    pub outcome: Outcome,
    /// The position after it.
    pub played: Position,
    /// A move that would have kept the outcome.
    pub better: Move,
}

impl Solver {
    /// Where a player threw away a win or a draw. Each turn is the position before and after one of that player's moves.
    ///
    /// # Errors
    /// As for [`Solver::choose_move`].
    pub fn review(
        &mut self,
        turns: &[(Position, Position)],
        play: Play,
        budget: &Budget,
    ) -> Result<Review, PlayError> {
        let mut review = Review { start: None, slips: Vec::new() };
        for ((position, played), turn) in turns.iter().zip(1..) {
            let outcome = self.outcome(position, play, budget)?;
            review.start.get_or_insert(outcome);
            let kept = if outcome == Outcome::N { Outcome::P } else { Outcome::D };
            if outcome != Outcome::P
                && self.outcome(played, play, budget)? != kept
                && let Some(better) = self.choose_move(position, play, budget)?
            {
                review.slips.push(Slip {
                    turn,
                    position: position.clone(),
                    outcome,
                    played: played.clone(),
                    better,
                });
            }
        }
        Ok(review)
    }

    /// For the working of a P-position, a line for each move, as far as that is quick.
    pub(super) fn replies(
        &mut self,
        lost: &Position,
        play: Play,
        budget: &Budget,
    ) -> Result<Vec<String>, PlayError> {
        let (mut lines, explained) = (Vec::new(), std::mem::replace(&mut self.explains, false));
        let is_whole = self.answer_each(lost, play, &budget.for_at_most(REPLIES_TIME), &mut lines);
        self.explains = explained;
        let heading = match is_whole {
            Err(PlayError::Halt(Halt::Stopped(_))) | Ok(false) => {
                "Each move loses. These are the first, each with a winning reply:"
            }
            Ok(true) => "Each move loses, to this reply:",
            Err(error) => return Err(error),
        };
        Ok((!lines.is_empty()).then(|| heading.to_owned()).into_iter().chain(lines).collect())
    }

    /// Says whether it came to all the moves.
    fn answer_each(
        &mut self,
        lost: &Position,
        play: Play,
        budget: &Budget,
        lines: &mut Vec<String>,
    ) -> Result<bool, PlayError> {
        let tries = lost.moves(play, MOST_ANSWERED + 1, budget)?;
        for tried in tries.iter().take(MOST_ANSWERED) {
            let solution = self.solve_listing(&tried.to, play, Some(1), budget)?;
            let answer = match (solution.winning_moves.first(), solution.winning_move_count) {
                (Some(reply), _) => {
                    format!("{}, to {}", abridged(reply.description.clone()), abridged(reply.to.to_string()))
                }
                (None, Some(0)) => "none, for that was the last move".to_owned(),
                (None, _) => return Err(Halt::Stopped(solution.stopped_by.unwrap_or(Stop::Memory)).into()),
            };
            lines.push(format!("  {} → {answer}", abridged(tried.description.clone())));
        }
        Ok(tries.len() <= MOST_ANSWERED)
    }
}

impl fmt::Display for Review {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for Slip { turn, position, outcome, played, better } in &self.slips {
            let [from, to, kept] =
                [position, played, &better.to].map(|position| abridged(position.to_string()));
            let what = if *outcome == Outcome::N { "win" } else { "draw" };
            writeln!(f, "Your move {turn}, from {from} to {to}, threw away the {what}.")?;
            writeln!(f, "This would have kept it: {}, to {kept}.", better.description)?;
        }
        f.write_str(match self.start {
            _ if !self.slips.is_empty() => "",
            None => "You have not moved yet.\n",
            Some(Outcome::P) => "You threw nothing away: you were lost before your first move.\n",
            Some(_) => "You threw nothing away: each of your moves was a best one.\n",
        })
    }
}

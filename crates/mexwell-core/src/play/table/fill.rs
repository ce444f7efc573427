//! The order in which cells are solved.
//!
//! The last cell usually covers all the others, so it is best done first. But it may be hopeless, and so may any
//! other, and a limit should then leave the easy cells done. So the work goes in rounds, in which one cell may take
//! only so long, and that time grows. A cell that runs out of time or memory holds back those below and right of it:
//! they get only a glance, which is enough where a formula applies.

use std::time::Duration;

use web_time::Instant;

use crate::budget::{Budget, Progress, Stop};
use crate::play::{PlayError, Solver};
use crate::rules::Halt;

const FIRST_TURN: Duration = Duration::from_millis(200);
const GROWTH: u32 = 4;
const GLANCES_PER_TURN: u32 = 100;

#[derive(Clone, Copy, PartialEq)]
enum State {
    Open,
    Done,
    /// It does not fit in memory.
    Lost,
}

pub(super) struct Grid {
    states: Vec<State>,
    columns: usize,
    done: usize,
    /// Whether the solver holds the tables of earlier cells.
    is_used: bool,
}

impl Grid {
    /// With whether each cell is done already.
    pub fn new(cells: impl Iterator<Item = bool>, columns: usize) -> Self {
        let states: Vec<_> = cells.map(|is_done| if is_done { State::Done } else { State::Open }).collect();
        Self {
            done: states.iter().filter(|&&state| state == State::Done).count(),
            states,
            columns,
            is_used: false,
        }
    }

    /// Calls `solve` for each cell until it succeeds. Gives the limit that left some cell undone.
    pub fn fill(
        mut self,
        solver: &mut Solver,
        budget: &Budget,
        mut solve: impl FnMut(&mut Solver, usize, &Budget) -> Result<(), PlayError>,
    ) -> Result<Option<Stop>, PlayError> {
        let mut turn = FIRST_TURN;
        loop {
            match self.round(turn, solver, budget, &mut solve) {
                Ok(true) => return Ok((self.done < self.states.len()).then_some(Stop::Memory)),
                Ok(false) => turn = turn.saturating_mul(GROWTH),
                Err(PlayError::Halt(Halt::Stopped(stop))) => return Ok(Some(stop)),
                Err(error) => return Err(error),
            }
        }
    }

    /// Says whether more time would be of no use.
    fn round(
        &mut self,
        turn: Duration,
        solver: &mut Solver,
        budget: &Budget,
        solve: &mut impl FnMut(&mut Solver, usize, &Budget) -> Result<(), PlayError>,
    ) -> Result<bool, PlayError> {
        let Some(last) = self.states.iter().rposition(|&state| state != State::Done) else { return Ok(true) };
        let is_last_late = self.attempt(last, turn, solver, budget, solve)? == State::Open;
        let (mut open_columns, mut is_finished, mut spent) = (self.columns, !is_last_late, Duration::ZERO);
        let mut glanced = Duration::ZERO;
        for index in 0..last {
            let is_held_back = index % self.columns >= open_columns;
            if self.states[index] == State::Done || is_held_back && glanced >= turn {
                continue;
            }
            let start = Instant::now();
            if is_held_back {
                budget.poll().map_err(Halt::from)?;
                match solve(solver, index, &budget.for_at_most(turn / GLANCES_PER_TURN)) {
                    Ok(()) => (self.states[index], self.done) = (State::Done, self.done + 1),
                    Err(PlayError::Halt(Halt::Stopped(Stop::Time | Stop::Memory))) => {
                        glanced += start.elapsed()
                    }
                    Err(error) => return Err(error),
                }
                continue;
            }
            match self.attempt(index, turn, solver, budget, solve)? {
                State::Done => spent += start.elapsed(),
                state => {
                    (open_columns, is_finished) = (index % self.columns, is_finished && state == State::Lost)
                }
            }
            if is_last_late && spent >= turn {
                break;
            }
        }
        Ok(is_finished)
    }

    fn attempt(
        &mut self,
        index: usize,
        turn: Duration,
        solver: &mut Solver,
        budget: &Budget,
        solve: &mut impl FnMut(&mut Solver, usize, &Budget) -> Result<(), PlayError>,
    ) -> Result<State, PlayError> {
        while self.states[index] == State::Open {
            budget.poll().map_err(Halt::from)?;
            budget.report(Progress::Table { done: self.done, total: self.states.len() });
            let was_used = std::mem::replace(&mut self.is_used, true);
            match solve(solver, index, &budget.for_at_most(turn)) {
                Ok(()) => (self.states[index], self.done) = (State::Done, self.done + 1),
                Err(PlayError::Halt(Halt::Stopped(Stop::Time))) => break,
                Err(PlayError::Halt(Halt::Stopped(Stop::Memory))) => {
                    solver.forget();
                    self.is_used = false;
                    self.states[index] = if was_used { State::Open } else { State::Lost };
                }
                Err(error) => return Err(error),
            }
        }
        Ok(self.states[index])
    }
}

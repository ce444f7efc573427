//! Answers questions about positions, and keeps what it learns for the next one.

use super::arena::Arena;
use super::genera::Genera;
use super::judge::Ruling;
use super::loopy::{Loopy, Referee};
use super::misere::Misere;
use super::normal::{Nimbers, NormalSum};
use super::saved::SavedSearch;
use super::tally::Tally;
use super::tame::Tame;
use super::words::{MOST_LONG_REASONS, Step, verdict};
use super::{GroupRule, Outcome, Play, PlayError, Solution, Subject, confirm_playable};
use crate::budget::{Budget, Stop};
use crate::rules::games::{Alone, Question};
use crate::rules::{Component, Halt, Method, Position};
use crate::sequence::Nimber;

/// Solves positions. Its tables last from one call to the next, so one solver should serve a whole game.
///
/// ```
/// use mexwell_core::play::Outcome;
/// use mexwell_core::{Budget, Play, Position, Solver};
///
/// let (mut solver, budget) = (Solver::default(), Budget::default());
/// let position: Position = "chomp(3x4) + *1".parse()?;
/// let solution = solver.solve(&position, Play::Misere, &budget)?;
/// assert_eq!(solution.outcome, Some(Outcome::N));
/// for step in &solution.winning_moves {
///     assert_eq!(solver.outcome(&step.to, Play::Misere, &budget)?, Outcome::P);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Default)]
pub struct Solver {
    most_moves: Option<usize>,
    pub(super) explains: bool,
    pub(super) subject: Option<Subject>,
    pub(crate) arena: Arena,
    pub(super) nimbers: Nimbers,
    pub(super) tame: Tame,
    pub(super) misere: Misere,
    pub(super) genera: Genera,
    loopy: [Loopy; 2],
    /// Findings to resume from, and whether any answer may rest on such.
    unread: Option<SavedSearch>,
    is_stated: bool,
}

impl Solver {
    /// Lists at most this many winning moves. The default is 1,000, or fewer for a position whose text is very long.
    /// With 0 they are counted only if that takes no search.
    #[must_use]
    pub fn with_most_moves(self, most: usize) -> Self {
        Self { most_moves: Some(most), ..self }
    }

    /// Gives the working with each solution.
    #[must_use]
    pub fn with_working(self) -> Self {
        Self { explains: true, ..self }
    }

    /// Goes on from the findings of an earlier run. Its solutions are then [stated](Solution::stated).
    #[must_use]
    pub fn resuming(self, saved: SavedSearch) -> Self {
        Self { is_stated: self.is_stated || !saved.is_empty(), unread: Some(saved), ..self }
    }

    /// For [`Solver::resuming`], within a small share of the budget's memory. It leaves out games with rules of your own.
    pub fn saved_search(&self, budget: &Budget) -> SavedSearch {
        self.unread
            .clone()
            .unwrap_or_else(|| SavedSearch::of(&self.arena, &self.nimbers, &self.misere, budget))
    }

    /// The number of positions whose moves its searches have listed.
    pub fn positions_searched(&self) -> u64 {
        self.arena.tables.searches.steps() + self.nimbers.steps() + self.misere.steps()
    }

    /// Who wins, and every winning move. When the budget ends, the solution has what was found by then.
    ///
    /// # Errors
    /// The position's misère groups do not suit `play`, or pass the stated limit.
    pub fn solve(&mut self, position: &Position, play: Play, budget: &Budget) -> Result<Solution, PlayError> {
        let most =
            self.most_moves.unwrap_or_else(|| ((4 << 20) / position.to_string().len().max(1)).clamp(1, 1000));
        let mut solution = self.solve_listing(position, play, Some(most), budget)?;
        if let (Some(working), Some(Outcome::P)) = (&mut solution.working, solution.outcome) {
            working.extend(self.replies(position, play, budget)?);
        }
        Ok(solution)
    }

    /// Who wins, without the moves.
    ///
    /// # Errors
    /// As for [`Solver::solve`], or the budget ends.
    pub fn outcome(
        &mut self,
        position: &Position,
        play: Play,
        budget: &Budget,
    ) -> Result<Outcome, PlayError> {
        match self.evaluate(position, play, budget) {
            Err(stop @ PlayError::Halt(Halt::Stopped(Stop::Time | Stop::Memory))) => {
                self.by_theorem(position, play)?.map(|known| known.outcome).ok_or(stop)
            }
            result => Ok(result?.0),
        }
    }

    pub(crate) fn evaluate(
        &mut self,
        position: &Position,
        play: Play,
        budget: &Budget,
    ) -> Result<(Outcome, Option<Nimber>), PlayError> {
        let solution = self.solve_listing(position, play, None, budget)?;
        Ok((solution.known_outcome()?, solution.grundy))
    }

    /// For one of many like positions. Where the last needed a search, the next is likely to be in that search's
    /// tables, and to have no quotient either.
    pub(super) fn next_misere_outcome(
        &mut self,
        position: &Position,
        is_searching: &mut bool,
        budget: &Budget,
    ) -> Result<Outcome, PlayError> {
        self.enter(position, budget);
        if *is_searching
            && !position.has_groups()
            && !position.may_loop()
            && !Misere::has_own_method(position)
            && let Some(is_p) = self.misere.short_search(position, &mut self.arena)?
        {
            return Ok(Outcome::from_is_p(is_p));
        }
        let solution = self.solve_listing(position, Play::Misere, None, budget)?;
        *is_searching = solution.method.map_or(*is_searching, |method| method == Method::Search);
        Ok(solution.known_outcome()?)
    }

    /// Drops the tables, and keeps the settings.
    pub(super) fn forget(&mut self) {
        let (Self { most_moves, explains, subject, is_stated, .. }, unread) = (&*self, self.unread.clone());
        *self = Self {
            most_moves: *most_moves,
            explains: *explains,
            subject: *subject,
            is_stated: *is_stated,
            unread,
            ..Self::default()
        };
    }

    /// Makes the tables fit `position`, whose forms are numbered in their own way.
    pub(crate) fn enter(&mut self, position: &Position, budget: &Budget) {
        if self.arena.forms != position.forms {
            self.forget();
            self.arena = Arena::new(position.forms.clone());
        }
        self.arena.ledger.budget = budget.clone();
    }

    pub(super) fn solve_listing(
        &mut self,
        position: &Position,
        play: Play,
        most: Option<usize>,
        budget: &Budget,
    ) -> Result<Solution, PlayError> {
        self.enter(position, budget);
        confirm_playable(position, play)?;
        let mut solution = Solution {
            position: position.clone(),
            play,
            outcome: None,
            grundy: None,
            generalised_grundy: None,
            winning_moves: Vec::new(),
            winning_move_count: None,
            truncated: true,
            method: None,
            groups_rule: match play {
                Play::Normal(rule) if position.has_groups() => Some(rule),
                _ => None,
            },
            groups: Vec::new(),
            working: None,
            notes: most.map_or(Vec::new(), |_| position.notes(play == Play::Misere)),
            stated: self.is_stated,
            stopped_by: None,
        };
        let mut tally = Tally::new(most.unwrap_or(0), position, budget);
        self.arena.ledger.budget = budget.without(tally.share());
        match self.work(&mut solution, most.map(|_| &mut tally), budget) {
            Err(PlayError::Halt(Halt::Stopped(stop))) => {
                (solution.stopped_by, tally.count) = (Some(stop), None);
                if most.is_some() {
                    self.add_known(&mut solution, &mut tally)?;
                }
            }
            result => result?,
        }
        let described = tally.describe(position, &mut solution.winning_moves, budget);
        let is_cut = tally.is_out_of_room() && tally.count != Some(tally.moves.len() as u128);
        solution.stopped_by = solution.stopped_by.or(described.err()).or(is_cut.then_some(Stop::Memory));
        if solution.groups_rule == Some(GroupRule::ExtraMove) && solution.grundy == Some(Nimber(1)) {
            tally.count(Some(position.extra_moves().count() as u128));
            solution.winning_moves.extend(position.extra_moves().filter(|_| !tally.is_full()));
        }
        solution.winning_move_count = tally.count;
        solution.truncated = tally.count != Some(solution.winning_moves.len() as u128);
        Ok(solution)
    }

    fn work(
        &mut self,
        solution: &mut Solution,
        tally: Option<&mut Tally>,
        budget: &Budget,
    ) -> Result<(), PlayError> {
        if let Some(saved) = &self.unread {
            saved.teach(&mut self.arena, &mut self.nimbers, &mut self.misere)?;
            self.unread = None;
        }
        if solution.position.may_loop() {
            let Self { loopy: graphs, arena, nimbers, tame, explains, .. } = self;
            return Ok(Referee { graphs, arena, nimbers, tame, explains: *explains }.work(solution, tally)?);
        }
        let (position, explains) = (&solution.position, self.explains && tally.is_some());
        let question = Question { is_misere: solution.play == Play::Misere, is_last_resort: false };
        let alone = self.alone(position, question)?;
        // A theorem that gives no value is still the better explanation.
        let question = Question { is_last_resort: alone.is_none(), ..question };
        let theorem = match alone {
            None if explains => self.alone(position, question)?.filter(|theorem| theorem.has_all_moves),
            _ => None,
        };
        let is_alone = alone.is_some() || theorem.is_some();
        let Ruling { is_p, method, mut judge, working } = match (alone, solution.play) {
            (Some(alone), _) => Ruling::from(alone),
            (None, Play::Normal(rule)) => {
                let sum = NormalSum::new(position, rule, &mut self.arena, &mut self.nimbers, &mut self.tame)?;
                (solution.grundy, solution.groups) = (Some(Nimber(sum.value)), sum.group_values());
                Ruling {
                    is_p: sum.value == 0,
                    method: Method::Grundy,
                    working: Vec::new(),
                    judge: Box::new(sum),
                }
            }
            (None, Play::Misere) => {
                self.misere.ruling(position, (tally.is_some(), explains), &mut self.tame, &mut self.arena)?
            }
        };
        (solution.outcome, solution.method) = (Some(Outcome::from_is_p(is_p)), Some(method));
        let mut working = theorem.map_or(working, |theorem| Ruling::from(theorem).working);
        working.extend(is_alone.then(|| format!("So {}.", verdict(is_p))));
        solution.working = explains.then_some(working);
        let Some(tally) = tally else { return Ok(()) };
        // To count the winning moves by search can take far longer than to find one.
        if !is_p && tally.lists_none() && judge.searches() {
            tally.count(None);
        } else if !is_p {
            tally.collect(position, &mut *judge, budget)?;
        }
        let Some(working) = &mut solution.working else { return Ok(()) };
        if !is_alone {
            working.extend(judge.reasons(&tally.moves, budget)?);
        }
        drop(judge);
        for step in tally.moves.iter().take(MOST_LONG_REASONS).filter(|_| is_alone) {
            working.push(self.reason_alone(position, step, question)?);
        }
        Ok(())
    }

    /// What its game's own theory says, if `position` is one board.
    pub(crate) fn alone(
        &mut self,
        position: &Position,
        question: Question,
    ) -> Result<Option<Alone<Component>>, Halt> {
        match &position.terms[..] {
            [(Component::Board(board), 1)] if !position.has_groups() => {
                board.alone(question, &mut self.arena.tables, &mut self.arena.ledger)
            }
            _ => Ok(None),
        }
    }

    /// Why a move wins in a lone board that its game's own theory decides.
    fn reason_alone(&mut self, position: &Position, step: &Step, question: Question) -> Result<String, Halt> {
        let after = self.alone(&position.after(step.0, &step.1), question)?;
        let moving = position.moving(step);
        // A reason gives the rule, and then on a line of its own what the rule says of this board.
        Ok(match after.as_ref().and_then(|alone| alone.reason.split_once('\n')) {
            Some((_, facts)) => format!("{moving} it leaves a P-position. {facts}"),
            None => format!("{moving} by that rule, it leaves a P-position."),
        })
    }
}

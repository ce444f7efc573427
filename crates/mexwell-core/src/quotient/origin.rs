//! The ways to come by a quotient, and what each of them proves.
//!
//! A quotient counts as proved only if it is made from the solver's `Finding` or the checker's `Checked`,
//! which nothing else can make. Whatever else comes from outside stays a statement.

use std::sync::Arc;

use super::Quotient;
use super::finding::{self, Aim, Finding, ResumeError};
use super::ruled::{self, Ruled};
use super::run::Finished;
use crate::budget::Budget;
use crate::checker::{self, Checked, ProvedRule};
use crate::claim::{SavedQuotient, Status};
use crate::monoid::{Element, Tables};
use crate::rules::{Game, Halt, Heap, RulesError};

/// Who vouches for a quotient.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    /// All of it is proved.
    Solver,
    /// All is proved but what it says of a stop.
    Checker,
    /// Nothing is proved, and the file may not even state the growth.
    File { has_growth: bool },
}

/// A heap that [`Quotient::solve_observed`] has just finished.
#[derive(Clone, Copy, Debug)]
pub struct Milestone<'a> {
    game: &'a Game,
    finished: Finished<'a>,
}

impl Milestone<'_> {
    /// The heap.
    pub fn heap(self) -> Heap {
        Heap::at(self.finished.tables().phi.len() - 1)
    }

    /// Whether it enlarged the quotient.
    pub fn has_grown(self) -> bool {
        self.finished.tables().growth.last().is_some_and(|growth| growth.heap == self.heap())
    }

    /// The first heap that has its value, if the quotient stays as it was and that is an earlier one.
    pub fn repeats(self) -> Option<Heap> {
        let (value, earlier) = self.finished.tables().phi.split_last()?;
        earlier.iter().position(|other| other == value).filter(|_| !self.has_grown()).map(Heap::at)
    }

    /// The partial quotient up to it. This copies and renumbers the tables.
    pub fn quotient(self) -> Quotient {
        Quotient::found(self.game, Finding::of(self.finished))
    }
}

impl Quotient {
    /// The last heap that a quotient can cover.
    pub const MAX_HEAP: Heap = finding::MAX_HEAP;

    /// The quotient of the heaps up to `last_heap` or, without one, of the whole game. If the partial quotients
    /// of the whole game keep growing, the solver tries for a [rule](Quotient::rule) instead.
    ///
    /// Most games never get solved, so give a time limit unless you give `last_heap`. When the budget
    /// ends, the result is the last finished quotient, and its [`Quotient::status`] says so.
    ///
    /// # Errors
    /// The game's own rules fail, or `last_heap` is above [`Quotient::MAX_HEAP`].
    pub fn solve(game: &Game, last_heap: Option<Heap>, budget: &Budget) -> Result<Self, RulesError> {
        Self::solve_observed(game, last_heap, budget, |_| {})
    }

    /// As [`Quotient::solve`], and shows `observe` each heap as it is finished.
    ///
    /// # Errors
    /// As for [`Quotient::solve`].
    pub fn solve_observed(
        game: &Game,
        last_heap: Option<Heap>,
        budget: &Budget,
        mut observe: impl FnMut(Milestone<'_>) + Send,
    ) -> Result<Self, RulesError> {
        let mut observe = |finished: Finished<'_>| observe(Milestone { game, finished });
        let finding = finding::solve(game, last_heap, Aim::of(last_heap), budget, &mut observe)?;
        Ok(Self::found(game, finding).covering(last_heap, budget))
    }

    /// As [`Quotient::solve`], but a rule for the whole game may end the run before `last_heap`.
    pub(crate) fn solve_or_find_rule(
        game: &Game,
        last_heap: Option<Heap>,
        budget: &Budget,
    ) -> Result<Self, RulesError> {
        let finding = finding::solve(game, last_heap, Aim::Outcomes, budget, &mut |_| {})?;
        Ok(Self::found(game, finding).covering(last_heap, budget))
    }

    /// As [`Quotient::solve`], going on from `saved`. Its heaps are confirmed inside the saved
    /// monoid; they are solved again only if a later heap enlarges the quotient. If it says that the
    /// quotient asked for is infinite, it goes to [`Quotient::verify`] instead.
    ///
    /// # Errors
    /// As for [`Quotient::solve`], or `saved` is wrong or belongs to another game.
    pub fn resume(
        game: &Game,
        saved: &SavedQuotient,
        last_heap: Option<Heap>,
        budget: &Budget,
    ) -> Result<Self, ResumeError> {
        let is_same = saved.game == game.saved_name()
            || Game::parse(&saved.game, budget).is_ok_and(|saved| saved.is_same_as(game));
        if !is_same {
            return Err(ResumeError::OtherGame(saved.game.clone()));
        }
        if ruled::is_claimed_for(saved, last_heap) {
            return Self::verify(game, saved, budget);
        }
        checker::check_options(game, saved, budget)?;
        Ok(Self::found(game, finding::resume(game, saved, last_heap, budget)?).covering(last_heap, budget))
    }

    /// The quotient that `saved` states, once [`check`](crate::check) has proved it for `game`.
    ///
    /// The checker cannot prove a stopped run's bound for the next heap, so that stays a statement.
    ///
    /// # Errors
    /// The claim is refuted, the budget ends first, or the game's rules fail.
    pub fn verify(game: &Game, saved: &SavedQuotient, budget: &Budget) -> Result<Self, ResumeError> {
        Ok(Self::checked(game, checker::verify(game, saved, budget)?))
    }

    /// The quotient that `saved` states, at once and unchecked: it is not [`Quotient::is_proved`], and its
    /// text says so. [`Quotient::verify`] and [`Quotient::resume`] prove one.
    ///
    /// # Errors
    /// The tables are no commutative monoid, or do not fit `game`; or the budget ends.
    pub fn restore(game: &Game, saved: &SavedQuotient, budget: &Budget) -> Result<Self, ResumeError> {
        checker::check_tables(saved, game, budget)?;
        let unfit = || ResumeError::Wrong("its status does not fit its other fields".to_owned());
        let status = saved.stated_status(game).ok_or_else(unfit)?;
        let tables = Tables { growth: saved.stated_growth().unwrap_or_default(), ..Tables::stated(saved).1 };
        let finite = Self::new(game, tables, status, Origin::File { has_growth: saved.growth.is_some() });
        Ok(Self { ruled: Ruled::stated(saved).map(Arc::new), ..finite })
    }

    /// This quotient with `rule`, if there is one, which is proved of its game.
    pub(super) fn with_rule(self, rule: Option<ProvedRule>) -> Self {
        assert!(self.is_proved(), "a rule goes with a proved quotient");
        Self { ruled: rule.map(|rule| Arc::new(Ruled::proved(rule, self.heaps()))), ..self }
    }

    /// Makes its [rule](Quotient::rule) ready to judge sums with heaps up to `heap`. A rule that judges by
    /// Grundy values computes them for this; any other has nothing to do.
    ///
    /// # Errors
    /// The budget ends before those values are known, or the game's rules fail.
    pub fn reach(&mut self, heap: Heap, budget: &Budget) -> Result<(), Halt> {
        let Some(rule) = self.proved_rule().filter(|_| !self.is_solved()) else { return Ok(()) };
        // Its own heaps may tell sums apart.
        if let Some((further, ruled)) =
            rule.reaching(&self.game, heap.max(self.heaps()), budget)?.zip(self.ruled.as_mut())
        {
            Arc::make_mut(ruled).proof = Some(further);
        }
        Ok(())
    }

    /// The quotient of `game`, whose heap n + `shift` must be heap n of this one's. It is as well proved as this,
    /// and has no rule.
    pub(crate) fn shifted(&self, game: &Game, shift: u64) -> Self {
        let (tables, status) = super::shift::shift(self, game, shift);
        Self::new(game, tables, status, self.origin)
    }

    fn found(game: &Game, finding: Finding) -> Self {
        let (tables, status, rule) = finding.into_parts();
        Self::new(game, tables, status, Origin::Solver).with_rule(rule)
    }

    fn checked(game: &Game, checked: Checked<'_>) -> Self {
        let Checked { saved, growth, rule, .. } = checked;
        let status = saved.stated_status(game).expect("its reach is proved");
        let tables = Tables { growth, ..Tables::stated(saved).1 };
        Self::new(game, tables, status, Origin::Checker).with_rule(rule)
    }

    fn new(game: &Game, tables: Tables, status: Status, origin: Origin) -> Self {
        let (monoid, generator_heaps, tables) = tables.canonical();
        Self {
            game: game.clone(),
            monoid,
            is_p: tables.is_p,
            phi: tables.phi.into_iter().map(Element).collect(),
            generator_heaps,
            growth: tables.growth,
            status,
            origin,
            ruled: None,
        }
    }

    /// Lists Φ up to `last_heap`, if a period gives it and there is room. Without the list, the period says as much.
    fn covering(mut self, last_heap: Option<Heap>, budget: &Budget) -> Self {
        /// The list is copied to be saved, and then written as JSON.
        const BYTES_PER_HEAP: u64 = 24;
        const ALWAYS_LISTED: Heap = Heap(1_000_000);
        let last_heap =
            last_heap.filter(|&heap| heap <= ALWAYS_LISTED || heap.0 <= budget.memory() / BYTES_PER_HEAP);
        if let (Some(last_heap), Some(periodicity)) = (last_heap, self.periodicity()) {
            for heap in self.phi.len()..=last_heap.index() {
                self.phi.push(self.phi[heap - periodicity.period as usize]);
            }
        }
        self
    }
}

//! Misère play. This is the one place that chooses the method: a game's own, then tameness, then a quotient or a rule, then search.

mod by_rule;
mod endgame;
mod keys;
mod lone;
mod parts;
mod replies;
mod search;
mod trees;

use indexmap::IndexSet;
use itertools::Itertools;

use self::endgame::Endgame;
pub(super) use self::keys::FORM;
use self::lone::Lone;
pub(super) use self::parts::Parts;
use self::search::Search;
pub(super) use self::trees::{Tree, Trees};
use super::arena::{Arena, Id};
use super::judge::Ruling;
use super::tame::Tame;
use crate::budget::Stop;
use crate::outcome_rule::Rule;
use crate::rules::search::Finding;
use crate::rules::{Component, Game, Halt, Position};

/// A quotient can be infinite and a search hopeless, so they take turns with growing memory: these
/// bytes for the quotient, and then for the search.
const TURNS: [(u64, u64); 3] = [(2 << 20, 4 << 20), (24 << 20, 96 << 20), (768 << 20, ALL)];
const ALL: u64 = u64::MAX;

#[derive(Default)]
pub(super) struct Misere {
    pub trees: Trees,
    table: Option<Endgame>,
    /// The last components whose subpositions were too many to list, and the memory that there was for it.
    unlisted: (Vec<Component>, u64),
    search: Search,
}

/// What judges a position that is not tame.
#[derive(Clone, Copy)]
enum Means {
    Monoid,
    Rule,
    Search,
}

impl Misere {
    /// The judge is ready for the moves only if it `lists_moves`.
    pub fn ruling<'a>(
        &'a mut self,
        position: &'a Position,
        (lists_moves, explains): (bool, bool),
        tame: &'a mut Tame,
        arena: &'a mut Arena,
    ) -> Result<Ruling<'a>, Halt> {
        if let Some(lone) = Lone::of(position) {
            return lone.ruling(arena);
        } else if tame.of_terms(&position.terms, arena)?.is_some() {
            return tame.ruling(position, arena);
        }
        let mut components =
            position.terms.iter().flat_map(|(component, _)| component.simplified()).unique().collect_vec();
        let mut means = self.choose(position, &components, explains, arena)?;
        while lists_moves && self.add_strays(position, means, &mut components, arena)? {
            means = self.choose(position, &components, explains, arena)?;
        }
        Ok(match (means, &self.table) {
            (Means::Monoid, Some(table)) => table.ruling(position),
            (Means::Rule, Some(table)) => by_rule::ruling(table, position).expect("it covers the position"),
            (_, table) => self.search.with(table.as_ref(), &mut self.trees, arena).ruling(position)?,
        })
    }

    pub fn has_own_method(position: &Position) -> bool {
        Lone::of(position).is_some()
    }

    fn choose(
        &mut self,
        position: &Position,
        components: &[Component],
        explains: bool,
        arena: &mut Arena,
    ) -> Result<Means, Halt> {
        let opened = |component: &Component| match component {
            Component::Board(board) => board.leads_to_heaps().unwrap_or_else(|| component.clone()),
            _ => component.clone(),
        };
        let endgame = components.iter().map(opened).collect_vec();
        // A quotient makes the better explanation, so it is worth a longer first turn.
        for &(quotient_bytes, search_bytes) in &TURNS[usize::from(explains)..] {
            let is_covered = self.has_table_for(&endgame, quotient_bytes, arena)? && endgame == components;
            let knows_all = |means| components.iter().all(|part| self.knows(part, means));
            let table = self.table.as_ref();
            if is_covered && knows_all(Means::Monoid) {
                return Ok(Means::Monoid);
            } else if knows_all(Means::Rule)
                && table.and_then(|table| by_rule::ruling(table, position)).is_some()
            {
                return Ok(Means::Rule);
            }
            let is_middle_turn = (quotient_bytes, search_bytes) == TURNS[1];
            if is_middle_turn
                && table.is_some_and(|table| components.iter().any(|part| table.is_far_short_of(part)))
            {
                continue;
            }
            let (search, trees) = (&mut self.search, &mut self.trees);
            let mut search = |arena: &mut Arena| search.with(table, trees, arena).is_p_terms(&position.terms);
            let is_p = if search_bytes == ALL {
                Some(search(arena)?)
            } else {
                arena.attempt(search_bytes, search)?
            };
            if is_p.is_some() {
                return Ok(Means::Search);
            }
        }
        Err(Stop::Memory.into())
    }

    fn knows(&self, part: &Component, means: Means) -> bool {
        let table = self.table.as_ref();
        match means {
            Means::Monoid => table.and_then(|table| table.element(part)).is_some(),
            Means::Rule => table.and_then(|table| table.ruled_heap(part)).is_some(),
            Means::Search => true,
        }
    }

    /// A table is closed under the moves of simplified components. A board's own options may simplify to others, as
    /// when a complete graph is a heap of one game and its last edge a heap of another. Says whether any were added.
    fn add_strays(
        &self,
        position: &Position,
        means: Means,
        components: &mut Vec<Component>,
        arena: &Arena,
    ) -> Result<bool, Halt> {
        let (mut strays, budget) = (IndexSet::new(), &arena.ledger.budget);
        for term in position.distinct_terms().into_iter().filter(|_| !matches!(means, Means::Search)) {
            let board = &position.terms[term].0;
            if matches!(board, Component::Board(_)) && board.simplified()[..] != *std::slice::from_ref(board)
            {
                position.forms.for_each_option(board, budget, |parts| {
                    strays.extend(
                        parts.iter().flat_map(Component::simplified).filter(|part| !self.knows(part, means)),
                    );
                    Ok(())
                })?;
            }
        }
        let known = components.len();
        components.extend(strays);
        Ok(components.len() > known)
    }

    /// Whether `position` is P, if a search with the tables in hand soon tells.
    pub fn short_search(&mut self, position: &Position, arena: &mut Arena) -> Result<Option<bool>, Halt> {
        let (search, table, trees) = (&mut self.search, self.table.as_ref(), &mut self.trees);
        arena.attempt(TURNS[0].1, |arena| search.with(table, trees, arena).is_p_terms(&position.terms))
    }

    pub fn steps(&self) -> u64 {
        self.search.engine.as_ref().map_or(0, |engine| engine.steps())
    }

    /// Up to `most` sums whose search took the most work.
    pub fn findings(&self, most: usize) -> impl Iterator<Item = Finding<Vec<Id>>> {
        let findings = self.search.engine.iter().flat_map(move |engine| engine.findings(most));
        findings.filter_map(|finding| Some(finding.of(keys::sum(finding.part)?)))
    }

    /// Takes findings for true. Each sum is ascending, and not empty.
    pub fn learn(&mut self, findings: &[Finding<Vec<Id>>], arena: &mut Arena) -> Result<(), Stop> {
        let Search { engine, packer, .. } = &mut self.search;
        let keyed = findings.iter().map(|finding| finding.of(keys::key(&finding.part, packer)));
        engine.get_or_insert_default().learn(keyed, true, &mut arena.ledger)
    }

    /// The rule for all of `game`, if an earlier position has led to it.
    pub fn known_rule(&self, game: &Game) -> Option<&dyn Rule> {
        self.table.as_ref().filter(|table| table.quotient.game().is_same_as(game))?.whole_rule()
    }

    /// Whether a quotient within `bytes` covers all of `components`. One that covers some is kept for the search.
    fn has_table_for(
        &mut self,
        components: &[Component],
        bytes: u64,
        arena: &mut Arena,
    ) -> Result<bool, Halt> {
        self.table.as_mut().map_or(Ok(()), |table| table.reach(components, arena))?;
        let covers = |table: &Endgame| table.covers(components);
        if !self.table.as_ref().is_some_and(|table| covers(table) || table.is_best_for(components, bytes))
            && (self.unlisted.0 != components || self.unlisted.1 < arena.ledger.room())
        {
            let Some(table) = Endgame::new(components, bytes, &mut self.trees, arena)? else {
                self.unlisted = (components.to_vec(), arena.ledger.room());
                return Ok(false);
            };
            self.table = Some(table);
            self.search.forget_table();
        }
        Ok(self.table.as_ref().is_some_and(covers))
    }
}

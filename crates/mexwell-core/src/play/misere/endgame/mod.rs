//! A misère quotient as a table for play. It is valid only for sums of the components that it knows.

mod working;

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Trees;
use crate::budget::{Budget, Stop};
use crate::monoid::Element;
use crate::outcome_rule::{OutcomeRule, Rule};
use crate::play::arena::{Arena, Id};
use crate::play::judge::{Candidates, Judge, Periodic, Ruling};
use crate::play::words::Step;
use crate::quotient::{Quotient, Status};
use crate::rules::{
    Component, Game, GameGraph, Halt, Heap, HeapGame, Method, Position, RulesError, Simplified,
};

/// The most memory for listing the subpositions of components that are not heaps of one game.
const CLOSURE_BYTES: u64 = 4 << 20;
/// A foreign component is compared with the heaps up to this.
const LAST_COMPARED_HEAP: u64 = 16;
/// How far past a table a heap that splits is still worth a search, before a larger table has been tried.
const SEARCHABLE_HEAPS: u64 = 256;

pub(super) struct Endgame {
    pub quotient: Quotient,
    /// The game whose heaps are the quotient's, if it is a heap game.
    pub game: Option<Arc<HeapGame>>,
    /// The heap of each other simplified component: its number in a finite game, or a heap that equals it.
    heaps: FxHashMap<Component, u32>,
    /// If not, only a rule can judge those other components.
    reaches_heaps: bool,
    /// What the solver was given.
    last_heap: Option<Heap>,
    bytes: u64,
}

impl Endgame {
    /// The largest quotient, within `bytes`, of the subpositions of `components`. `None` if they are too many to list.
    pub fn new(
        components: &[Component],
        bytes: u64,
        trees: &mut Trees,
        arena: &mut Arena,
    ) -> Result<Option<Self>, Halt> {
        let heaps = components.iter().filter_map(|component| {
            if let Component::Heap(game, size) = component { Some((*size, game)) } else { None }
        });
        if let Some((largest, game)) = heaps.max() {
            let foreign =
                components.iter().filter(|component| !component.is_heap_of(game)).cloned().collect_vec();
            if let Some(Some(mut heaps)) =
                arena.attempt(CLOSURE_BYTES, |arena| equal_heaps(&foreign, game, trees, arena))?
            {
                let largest = Heap(heaps.values().fold(largest, |last, &heap| last.max(heap.into())));
                let last_heap = Some(largest).filter(|&last| last <= Quotient::MAX_HEAP);
                let mut quotient = Quotient::solve_or_find_rule(
                    &Game::from_code(game.clone()),
                    last_heap,
                    &arena.ledger.spare(bytes),
                )?;
                quotient.reach(largest, &arena.ledger.spare(u64::MAX))?;
                // The foreign components are closed under moves only if the quotient reaches all their heaps.
                let reaches_heaps = heaps.values().all(|&heap| quotient.phi(Heap(heap.into())).is_some());
                if !reaches_heaps && quotient.proved_rule().is_none() {
                    heaps.clear();
                }
                return Self { quotient, game: Some(game.clone()), heaps, reaches_heaps, last_heap, bytes }
                    .unless_timed_out();
            }
        }
        let Some((graph, heaps)) = closure(components, arena)? else { return Ok(None) };
        let game = Game::from_graph("these components", graph);
        let quotient = Quotient::solve_or_find_rule(&game, None, &arena.ledger.spare(bytes))?;
        Self { quotient, game: None, heaps, reaches_heaps: true, last_heap: None, bytes }.unless_timed_out()
    }

    /// Lets a rule by Grundy values go on to these components, if they are all heaps that it knows of.
    pub fn reach(&mut self, components: &[Component], arena: &Arena) -> Result<(), Halt> {
        let heaps: Option<Vec<Heap>> = components.iter().map(|component| self.heap(component)).collect();
        let last = heaps.and_then(|heaps| heaps.into_iter().max());
        last.map_or(Ok(()), |last| self.quotient.reach(last, &arena.ledger.spare(u64::MAX)))
    }

    fn unless_timed_out(self) -> Result<Option<Self>, Halt> {
        match self.quotient.status() {
            Status::Stopped(stopped) if stopped.by != Stop::Memory => Err(stopped.by.into()),
            _ => Ok(Some(self)),
        }
    }

    /// Whether a new table for `components` would only stop where this one did.
    pub fn is_best_for(&self, components: &[Component], bytes: u64) -> bool {
        let heaps = components.iter().map(|component| self.heap(component));
        match self.quotient.rule().and_then(OutcomeRule::last_heap) {
            // A rule that ends at the last heap that was asked for might go further.
            Some(last) if Some(last) == self.last_heap => {
                heaps.into_iter().all(|heap| heap.is_some_and(|heap| heap <= last))
            }
            Some(_) => heaps.into_iter().all(|heap| heap.is_some()),
            None => {
                matches!(self.quotient.status(), Status::Stopped(_))
                    && self.bytes >= bytes
                    && heaps.into_iter().all(|heap| heap.is_some())
            }
        }
    }

    /// Whether `component` splits into so many sums past the table that a search has little hope.
    pub fn is_far_short_of(&self, component: &Component) -> bool {
        let Component::Heap(game, size) = component else { return false };
        self.is_own_heap(component)
            && game.code.most_parts().is_none_or(|parts| parts > 1)
            && *size > self.quotient.heaps().0 + SEARCHABLE_HEAPS
    }

    pub fn is_own_heap(&self, component: &Component) -> bool {
        self.game.as_ref().is_some_and(|game| component.is_heap_of(game))
    }

    /// Whether the options of `component` are those of its heap.
    pub fn shares_options(&self, component: &Component) -> bool {
        self.game.is_none() || self.is_own_heap(component)
    }

    /// The heaps that the components of other games are equal to.
    pub fn foreign_heaps(&self) -> impl Iterator<Item = Heap> {
        self.heaps.values().unique().map(|&heap| Heap(heap.into()))
    }

    /// The heap of a simplified component, if the rule decides some sum with it.
    pub fn ruled_heap(&self, component: &Component) -> Option<Heap> {
        let (rule, heap) = (self.quotient.proved_rule()?, self.heap(component)?);
        rule.is_p(&[(heap, 1)]).map(|_| heap)
    }

    pub fn heap(&self, component: &Component) -> Option<Heap> {
        match (component, &self.game) {
            (Component::Heap(_, size), Some(game)) if component.is_heap_of(game) => Some(Heap(*size)),
            _ => self.heaps.get(component).map(|&heap| Heap(heap.into())),
        }
    }

    pub fn whole_rule(&self) -> Option<&dyn Rule> {
        self.quotient.proved_rule().filter(|rule| rule.is_whole_game())
    }

    /// Whether the monoid or the rule decides all sums of these simplified components.
    pub fn covers(&self, components: &[Component]) -> bool {
        components.iter().all(|component| self.element(component).is_some())
            || (self.whole_rule().is_some()
                && components.iter().all(|component| self.ruled_heap(component).is_some()))
    }

    /// Φ of a simplified component.
    pub fn element(&self, component: &Component) -> Option<Element> {
        let heap = self.heap(component).filter(|_| self.reaches_heaps || !self.heaps.contains_key(component));
        self.quotient.phi(heap?)
    }

    /// Φ of a sum of components that the table covers.
    fn value(&self, parts: &[Component]) -> Element {
        let elements = parts
            .iter()
            .flat_map(Component::simplified)
            .map(|part| self.element(&part).expect("the table is closed under moves"));
        elements.fold(Element::IDENTITY, |product, element| self.quotient.monoid().product(product, element))
    }

    /// For a position whose components all have values.
    pub fn ruling<'a>(&'a self, position: &'a Position) -> Ruling<'a> {
        let monoid = self.quotient.monoid();
        let values = position
            .terms
            .iter()
            .map(|(component, copies)| (self.value(std::slice::from_ref(component)), *copies))
            .collect_vec();
        // The product of the terms after each one, and then that of all but one copy of each.
        let (mut others, mut total) = (vec![Element::IDENTITY; values.len()], Element::IDENTITY);
        for (others, &(value, copies)) in others.iter_mut().zip(&values).rev() {
            *others = monoid.product(total, monoid.power(value, copies - 1));
            total = monoid.product(*others, value);
        }
        let mut before = Element::IDENTITY;
        for (others, &(value, copies)) in others.iter_mut().zip(&values) {
            *others = monoid.product(*others, before);
            before = monoid.product(before, monoid.power(value, copies));
        }
        Ruling {
            is_p: self.quotient.is_p(total),
            method: Method::Quotient,
            judge: Box::new(MonoidSum { table: self, position, others, total }),
            working: Vec::new(),
        }
    }
}

type Closure = (GameGraph, FxHashMap<Component, u32>);

fn closure(components: &[Component], arena: &mut Arena) -> Result<Option<Closure>, Halt> {
    if arena.attempt(8 * CLOSURE_BYTES, |arena| have_few_subpositions(components, arena))? != Some(true) {
        return Ok(None);
    }
    match GameGraph::explore(&Simplified(&arena.forms), components, &arena.ledger.spare(CLOSURE_BYTES)) {
        Err(Halt::Stopped(Stop::Memory) | Halt::Rules(RulesError::TooLarge(_))) => Ok(None),
        result => result.map(Some),
    }
}

/// Boards with uneven trees are slow to list as they print, so they are first counted in the form that a search uses.
fn have_few_subpositions(components: &[Component], arena: &mut Arena) -> Result<bool, Halt> {
    const MOST: usize = 1 << 13;
    let is_uneven = |component: &&Component| matches!(component, Component::Board(board) if board.uneven_effort().is_some());
    let mut waiting = arena.sum_of(&components.iter().filter(is_uneven).cloned().collect_vec())?.into_vec();
    let mut reached: FxHashSet<Id> = waiting.iter().copied().collect();
    while let Some(id) = waiting.pop().filter(|_| reached.len() <= MOST) {
        waiting.extend(arena.options(id)?.iter().flatten().filter(|&&part| reached.insert(part)));
    }
    Ok(reached.len() <= MOST)
}

/// For each subposition of `foreign`, a heap of `game` that equals it among all misère games, if all have one.
fn equal_heaps(
    foreign: &[Component],
    game: &Arc<HeapGame>,
    trees: &mut Trees,
    arena: &mut Arena,
) -> Result<Option<FxHashMap<Component, u32>>, Halt> {
    let Some((_, mut heaps)) = closure(foreign, arena)? else { return Ok(None) };
    let mut heap_of = FxHashMap::default();
    for heap in (0..=LAST_COMPARED_HEAP).rev().filter(|_| !foreign.is_empty()) {
        heap_of.insert(trees.of_component(&Component::Heap(game.clone(), heap), arena)?, heap as u32);
    }
    for (component, heap) in &mut heaps {
        let Some(&equal) = heap_of.get(&trees.of_component(component, arena)?) else { return Ok(None) };
        *heap = equal;
    }
    Ok(Some(heaps))
}

struct MonoidSum<'a> {
    table: &'a Endgame,
    position: &'a Position,
    /// For each term, the value of the position without one copy of it.
    others: Vec<Element>,
    total: Element,
}

impl Judge for MonoidSum<'_> {
    fn leaves_p(&mut self, term: usize, parts: &[Component]) -> Result<bool, Halt> {
        let quotient = &self.table.quotient;
        Ok(quotient.is_p(quotient.monoid().product(self.others[term], self.table.value(parts))))
    }

    fn reasons(&mut self, moves: &[Step], budget: &Budget) -> Result<Vec<String>, Halt> {
        self.working(moves, budget)
    }

    fn candidates(&mut self, term: usize) -> Candidates {
        let is_own_heap = self.table.is_own_heap(&self.position.terms[term].0);
        self.table
            .quotient
            .periodicity()
            .filter(|_| is_own_heap)
            .map_or(Candidates::All, |periodicity| Candidates::Splits(Periodic::of(periodicity)))
    }
}

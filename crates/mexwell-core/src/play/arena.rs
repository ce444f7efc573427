//! The components that a search has met, numbered, with their options and the search's share of the budget.

use std::collections::hash_map::Entry;
use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use crate::budget::{Ledger, Stop};
use crate::rules::games::{Network, Tables};
use crate::rules::search::with_stack;
use crate::rules::{Component, Forms, Halt, Moves, Position, RulesError, Ruleset, sinks_first};

/// A simplified component that has moves, or that has a caller's rules, which are not asked only to tell.
pub(super) type Id = u32;
/// Ascending.
pub(super) type Sum = SmallVec<[Id; 4]>;

/// A generous figure for the stack that one level of a search takes.
const FRAME_BYTES: usize = 1024;
const ASIDE_BYTES: u64 = 8 << 20;
const ASIDE_TIME: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(crate) struct Arena {
    pub forms: Arc<Forms>,
    /// The memory of the arena, and of the tables that work with it.
    pub ledger: Ledger,
    /// Those of the games' own fast methods.
    pub tables: Tables,
    components: Vec<Component>,
    /// `None` for a component without moves.
    ids: FxHashMap<Component, Option<Id>>,
    options: Vec<Option<Arc<[Sum]>>>,
    /// The addresses of the graphs that `ids` keeps alive.
    graphs: FxHashSet<usize>,
    /// Only a caller's rules can have a cycle.
    may_have_cycles: bool,
    /// The levels of search under way, and the most at which no cycle was found.
    depth: usize,
    checked_depth: usize,
}

impl Arena {
    pub fn new(forms: Arc<Forms>) -> Self {
        Self { forms, ..Self::default() }
    }

    pub fn component(&self, id: Id) -> &Component {
        &self.components[id as usize]
    }

    pub fn sum_of(&mut self, parts: &[Component]) -> Result<Sum, Halt> {
        let mut sum = Sum::new();
        for part in parts.iter().flat_map(Component::simplified) {
            sum.extend(self.id(part, false)?);
        }
        sum.sort_unstable();
        Ok(sum)
    }

    fn sum_of_reduced(&mut self, parts: &[Component]) -> Result<Sum, Halt> {
        let mut sum: Sum = parts.iter().map(|part| self.id(part.clone(), true)).flatten_ok().try_collect()?;
        sum.sort_unstable();
        Ok(sum)
    }

    /// The sum of `terms`, with each copy listed.
    pub fn expand(&mut self, terms: &[(Component, u64)]) -> Result<Sum, Halt> {
        let mut sum = Sum::new();
        for (component, copies) in terms {
            let parts = self.sum_of(std::slice::from_ref(component))?;
            let length = parts.len().saturating_mul(usize::try_from(*copies).unwrap_or(usize::MAX));
            // A search goes at least this deep, with a list this long at each level.
            self.ledger.budget.admit(length.saturating_add(sum.len()).saturating_pow(2))?;
            sum.extend(parts.into_iter().cycle().take(length));
        }
        sum.sort_unstable();
        Ok(sum)
    }

    fn id(&mut self, component: Component, is_known_to_move: bool) -> Result<Option<Id>, Halt> {
        let entry = match self.ids.entry(component) {
            Entry::Occupied(known) => return Ok(*known.get()),
            Entry::Vacant(entry) => entry,
        };
        let component = entry.key();
        let is_own = component.own_game().is_some();
        let id = (is_known_to_move || is_own || self.forms.has_moves(component, &self.ledger.budget)?).then(
            || {
                self.components.push(component.clone());
                self.options.push(None);
                self.components.len() as Id - 1
            },
        );
        let new_graph =
            component.shared_graph().filter(|&graph| self.graphs.insert(std::ptr::from_ref(graph).addr()));
        self.ledger.record(4 * component.bytes() + new_graph.map_or(0, Network::bytes));
        self.may_have_cycles |= is_own;
        Ok(*entry.insert(id))
    }

    /// The distinct options.
    pub fn options(&mut self, id: Id) -> Result<Arc<[Sum]>, Halt> {
        if let Some(options) = &self.options[id as usize] {
            return Ok(options.clone());
        }
        let (forms, budget, mut options) = (self.forms.clone(), self.ledger.budget.clone(), Vec::new());
        let component = self.component(id).clone();
        let mut add = |parts: &[Component], is_reduced: bool| {
            options.push(if is_reduced { self.sum_of_reduced(parts)? } else { self.sum_of(parts)? });
            let bytes = (2 * size_of::<Sum>() + size_of_val(parts)) * options.len();
            if bytes as u64 > self.ledger.room() { Err(Stop::Memory.into()) } else { Ok(()) }
        };
        let reduced = match &component {
            Component::Board(board) => {
                board.reduced_moves(&mut Moves::new(&budget, &mut |parts| add(parts, true)))
            }
            _ => None,
        };
        reduced.unwrap_or_else(|| forms.for_each_option(&component, &budget, |parts| add(parts, false)))?;
        options.sort_unstable();
        options.dedup();
        self.ledger.record(options.iter().map(|sum| size_of::<Sum>() + size_of_val(&sum[..])).sum());
        Ok(self.options[id as usize].insert(options.into()).clone())
    }

    /// `sum` without the components of a caller's rules that have no moves.
    pub fn moving(&mut self, sum: &[Id]) -> Result<Sum, Halt> {
        let has_moves = |&id: &Id| {
            Ok((self.component(id).own_game().is_none() || !self.options(id)?.is_empty()).then_some(id))
        };
        sum.iter().map(has_moves).flatten_ok().collect()
    }

    /// Runs one more level of a search, which holds `bytes` meanwhile. The stack grows on the heap as needed.
    pub fn descend<T>(
        &mut self,
        bytes: usize,
        search: impl FnOnce(&mut Self) -> Result<T, Halt>,
    ) -> Result<T, Halt> {
        self.enter(bytes)?;
        let result = with_stack(|| search(self));
        self.leave(bytes);
        result
    }

    /// The first half of [`Arena::descend`], for a search that grows its own stack.
    pub fn enter(&mut self, bytes: usize) -> Result<(), Halt> {
        // A search that has met a cycle goes ever deeper, so it is enough to look each time that the depth doubles.
        if self.may_have_cycles && self.depth > 2 * self.checked_depth {
            self.refuse_cycles()?;
            self.checked_depth = self.depth;
        }
        self.ledger.charge(FRAME_BYTES + bytes)?;
        self.depth += 1;
        Ok(())
    }

    pub fn leave(&mut self, bytes: usize) {
        self.depth -= 1;
        self.ledger.refund(FRAME_BYTES + bytes);
    }

    /// The component in the notation, unless that needs a position's forms or a caller's rules.
    pub fn text_of(&self, id: Id) -> Option<String> {
        let component = self.component(id);
        (component.forms().next().is_none() && component.is_in_notation())
            .then(|| self.forms.notation(component))
    }

    /// The component that such a text stands for, if it is just one.
    pub fn read(&mut self, text: &str) -> Result<Option<Id>, Halt> {
        Ok(match Position::parse(text).as_ref().map(|position| &position.terms[..]) {
            Ok([(component, 1)]) if component.forms().next().is_none() => {
                self.sum_of(std::slice::from_ref(component))?.into_iter().exactly_one().ok()
            }
            _ => None,
        })
    }

    /// Looks among the options that are listed so far.
    fn refuse_cycles(&self) -> Result<(), RulesError> {
        let parts = |options: &Option<Arc<[Sum]>>| {
            options.as_deref().unwrap_or_default().iter().flatten().copied().collect()
        };
        sinks_first(&self.options.iter().map(parts).collect_vec()).map(drop).map_err(|cycle| {
            RulesError::Cycle(cycle.iter().map(|&id| self.forms.notation(self.component(id))).collect())
        })
    }

    /// Tries a job that only adds to an explanation. `None` if it is not quick.
    pub fn aside<T>(&mut self, job: impl FnOnce(&mut Self) -> Result<T, Halt>) -> Result<Option<T>, Halt> {
        let whole = self.ledger.budget.clone();
        self.ledger.budget = whole.for_at_most(ASIDE_TIME);
        let result = self.attempt(ASIDE_BYTES, job);
        self.ledger.budget = whole;
        if let Err(Halt::Stopped(Stop::Time)) = result { Ok(None) } else { result }
    }

    /// Tries `job` with at most `bytes` more. `None` if that is too little.
    pub fn attempt<T>(
        &mut self,
        bytes: u64,
        job: impl FnOnce(&mut Self) -> Result<T, Halt>,
    ) -> Result<Option<T>, Halt> {
        let whole = self.ledger.cap(bytes);
        let result = job(self);
        self.ledger.uncap(whole);
        match result {
            Err(Halt::Stopped(Stop::Memory)) => Ok(None),
            result => result.map(Some),
        }
    }
}

/// The first index of each run of equal items.
pub(super) fn distinct<T: PartialEq>(items: &[T]) -> impl Iterator<Item = usize> {
    (0..items.len()).filter(|&index| index == 0 || items[index - 1] != items[index])
}

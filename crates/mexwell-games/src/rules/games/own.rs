//! A component of a caller's [`Ruleset`], as a board. Its moves are found when they are asked for.

use std::any::Any;
use std::cmp::Ordering;
use std::fmt;
use std::hash::{BuildHasher, Hash, Hasher};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{self, AtomicUsize};

use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use super::board::{Board, Options, Part, Parts};
use crate::budget::Budget;
use crate::rules::{Halt, Moves, Ruleset};

/// A caller's game. Only its serial number identifies it, since names need not tell two sets of rules apart.
pub struct OwnRules<R> {
    serial: usize,
    pub name: String,
    pub rules: R,
}

impl<R> OwnRules<R> {
    pub fn new(name: &str, rules: R) -> Arc<Self> {
        static GAMES: AtomicUsize = AtomicUsize::new(0);
        Arc::new(Self { serial: GAMES.fetch_add(1, atomic::Ordering::Relaxed), name: name.to_owned(), rules })
    }
}

#[derive(Clone)]
pub struct Own {
    /// Of the component.
    hash: u64,
    state: Arc<dyn AnyState>,
}

struct State<R: Ruleset> {
    game: Arc<OwnRules<R>>,
    component: R::Component,
}

/// A [`State`] of any ruleset.
trait AnyState: Any + Send + Sync {
    fn serial(&self) -> usize;
    fn game_name(&self) -> &str;
    fn equals(&self, other: &Own) -> bool;
    fn moves(
        &self,
        budget: &Budget,
        visit: &mut dyn FnMut(Parts<Own>) -> Result<(), Halt>,
    ) -> Result<(), Halt>;
    fn notation(&self) -> String;
    fn describe(&self, to: &[Part<Own>]) -> String;
    fn bytes(&self) -> usize;
    fn may_loop(&self) -> bool;
}

impl<R: Ruleset<Component: Send + Sync> + Send + Sync + 'static> AnyState for State<R> {
    fn serial(&self) -> usize {
        self.game.serial
    }

    fn game_name(&self) -> &str {
        &self.game.name
    }

    fn equals(&self, other: &Own) -> bool {
        other.component_in(&self.game) == Some(&self.component)
    }

    fn moves(
        &self,
        budget: &Budget,
        visit: &mut dyn FnMut(Parts<Own>) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let mut forward = |parts: &[R::Component]| {
            visit(parts.iter().map(|part| Own::new(&self.game, part.clone()).into()).collect())
        };
        self.game.rules.moves(&self.component, &mut Moves::new(budget, &mut forward))
    }

    fn notation(&self) -> String {
        self.game.rules.notation(&self.component)
    }

    fn describe(&self, to: &[Part<Own>]) -> String {
        let to = Part::boards(to).filter_map(|part| part.component_in(&self.game)).cloned().collect_vec();
        self.game.rules.describe(&self.component, &to)
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + self.game.rules.extra_bytes(&self.component)
    }

    fn may_loop(&self) -> bool {
        self.game.rules.has_cycles()
    }
}

impl Own {
    pub fn new<R>(game: &Arc<OwnRules<R>>, component: R::Component) -> Self
    where
        R: Ruleset<Component: Send + Sync> + Send + Sync + 'static,
    {
        Self {
            hash: FxBuildHasher.hash_one(&component),
            state: Arc::new(State { game: game.clone(), component }),
        }
    }

    /// `None` if it belongs to another game.
    pub fn component_in<R: Ruleset + 'static>(&self, game: &OwnRules<R>) -> Option<&R::Component> {
        let state: &State<R> = (&*self.state as &dyn Any).downcast_ref()?;
        (state.game.serial == game.serial).then_some(&state.component)
    }

    pub fn game_name(&self) -> &str {
        self.state.game_name()
    }
}

impl Board for Own {
    fn moves(&self, options: &mut impl Options<Self>) -> Result<(), Halt> {
        let budget = options.budget().clone();
        // One call of a caller's rules may be slow.
        budget.poll()?;
        self.state.moves(&budget, &mut |parts| options.add(parts))
    }

    fn describe(&self, to: &[Part<Self>]) -> String {
        self.state.describe(to)
    }

    fn extra_bytes(&self) -> usize {
        self.state.bytes()
    }

    fn may_loop(&self) -> bool {
        self.state.may_loop()
    }
}

impl fmt::Display for Own {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.state.notation())
    }
}

impl fmt::Debug for Own {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Own").field(&self.game_name()).field(&self.state.notation()).finish()
    }
}

impl PartialEq for Own {
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash && self.state.equals(other)
    }
}

impl Eq for Own {}

impl Hash for Own {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.hash.hash(state);
    }
}

impl PartialOrd for Own {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// A caller's components need have no order. This one is only for sorting: no result depends on it.
impl Ord for Own {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.state.serial(), self.hash).cmp(&(other.state.serial(), other.hash))
    }
}

// A position only reads the rules, so it may cross `catch_unwind` whatever game it is of.
impl UnwindSafe for Own {}
impl RefUnwindSafe for Own {}

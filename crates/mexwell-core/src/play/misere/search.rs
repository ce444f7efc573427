//! Exact search for misère outcomes.
//!
//! To the [engine](crate::rules::search) a whole sum is one part, and has the value 0 exactly if it is P. Nothing else is asked.
//!
//! It ends early in a sum whose components are all in a finished quotient, or that its rule decides. Beside any other component the
//! quotient says nothing, so the only simplifications are those that hold among all games: a small heap
//! becomes the least one with the same canonical form, a small board becomes that form, and two *1 cancel.

use std::mem::{Discriminant, discriminant};
use std::ops::ControlFlow;
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::endgame::Endgame;
use super::keys::{self, FORM, WORDS};
use super::replies;
use super::trees::{Tree, Trees};
use crate::budget::{Budget, Stop};
use crate::monoid::Element;
use crate::play::arena::{Arena, Id, Sum, distinct};
use crate::play::judge::{Judge, Ruling};
use crate::play::normal::Nimbers;
use crate::play::words::Step;
use crate::rules::games::AnyBoard;
use crate::rules::search::{self, Options, Packer, Splitting};
use crate::rules::{Component, Halt, Heap, Method, Position};

/// Heaps up to this size are compared by their canonical forms, within this much memory.
const LAST_SMALL_HEAP: u64 = 16;
const SMALL_HEAP_BYTES: u64 = 4 << 20;

/// The memory for the canonical form of one more board, and for those of all boards.
const SMALL_BOARD_BYTES: u64 = 8 << 20;
const SMALL_BOARDS_BYTES: u64 = 256 << 20;

/// By trial, on Sprouts: how much a form adds to the effort of a sum, for each move that it can last.
const DOUBLINGS_PER_MOVE: f32 = 0.7;

/// A sum of heaps that is P in misère play mostly is so in normal play too, so those are tried first.
/// Heaps up to this size are given their values for that, and any other sum counts as so many times the effort.
const LAST_VALUED_HEAP: u64 = 1024;
const UNLIKELY: f32 = 50.0;

/// Ascending.
type Whole = SmallVec<[Id; 12]>;

#[derive(Default)]
pub(super) struct Search {
    pub engine: Option<Box<search::Search<WORDS>>>,
    pub packer: Packer,
    /// Its memory, as far as the ledger knows.
    packer_bytes: usize,
    /// Whether it has met a board whose tree is.
    pub is_uneven: bool,
    /// By id, for the components that simplification leaves.
    known: Vec<Known>,
    /// By tree, for the forms that it leaves.
    forms: Vec<Known>,
    simplest: FxHashMap<Id, Sum>,
    /// Forms repay their cost only in sums.
    has_met_a_sum: bool,
    /// For each game, the least size of a board whose form was too large to find.
    too_large: FxHashMap<Discriminant<AnyBoard>, u64>,
    form_bytes: u64,
    nimbers: Nimbers,
}

#[derive(Clone, Default)]
struct Known {
    element: Option<Element>,
    ruled_heap: Option<Heap>,
    is_star: bool,
    normal_value: Option<u64>,
    /// These add up over a sum: the cube of its size, and the binary logarithm of its effort in an uneven tree.
    weight: f32,
    doublings: f32,
    /// The lightest first, since those are the likeliest to be known.
    options: Option<Arc<[(Sum, Standing)]>>,
}

/// What the table knows of all the components of a sum.
#[derive(Clone, Copy)]
struct Standing {
    element: Option<Element>,
    is_ruled: bool,
}

/// A [`Search`] with all that it works on.
pub(super) struct Searcher<'a> {
    search: &'a mut Search,
    table: Option<&'a Endgame>,
    trees: &'a mut Trees,
    arena: &'a mut Arena,
}

impl Search {
    pub fn with<'a>(
        &'a mut self,
        table: Option<&'a Endgame>,
        trees: &'a mut Trees,
        arena: &'a mut Arena,
    ) -> Searcher<'a> {
        Searcher { search: self, table, trees, arena }
    }

    /// Outcomes hold whatever the table, but elements do not.
    pub fn forget_table(&mut self) {
        self.known.clear();
        self.forms.iter_mut().for_each(|known| known.options = None);
        self.simplest.clear();
    }

    fn known(&self, id: Id) -> &Known {
        if id < FORM { &self.known[id as usize] } else { &self.forms[(id - FORM) as usize] }
    }

    fn known_mut(&mut self, id: Id) -> &mut Known {
        let (list, index) = (if id < FORM { &mut self.known } else { &mut self.forms }, (id % FORM) as usize);
        list.resize(list.len().max(index + 1), Known::default());
        &mut list[index]
    }

    fn standing(&self, sum: &[Id], table: Option<&Endgame>) -> Standing {
        let known = sum.iter().map(|&id| self.known(id));
        let element = table.filter(|_| known.clone().all(|known| known.element.is_some())).map(|table| {
            known
                .clone()
                .filter_map(|known| known.element)
                .fold(Element::IDENTITY, |x, y| table.quotient.monoid().product(x, y))
        });
        Standing { element, is_ruled: known.clone().all(|known| known.ruled_heap.is_some()) }
    }

    /// Whether the sum of two sums is P, if that takes no search.
    #[inline]
    fn look_up(
        &self,
        [(a, a_standing), (b, b_standing)]: [(&[Id], Standing); 2],
        table: Option<&Endgame>,
    ) -> Option<bool> {
        if a.is_empty() && b.is_empty() {
            return Some(false);
        }
        let quotient = &table?.quotient;
        if let Some((x, y)) = a_standing.element.zip(b_standing.element) {
            return Some(quotient.is_p(quotient.monoid().product(x, y)));
        }
        let rule = (a_standing.is_ruled && b_standing.is_ruled).then(|| quotient.proved_rule())??;
        let heaps = a.iter().chain(b).filter_map(|&id| Some((self.known(id).ruled_heap?, 1)));
        rule.is_p(&heaps.collect::<SmallVec<[_; 16]>>())
    }

    fn weight(&self, sum: &[Id]) -> f32 {
        sum.iter().map(|&id| self.known(id).weight).sum()
    }

    /// The sum of two sums, neither of which has a pair of *1.
    #[inline]
    fn merged(&self, a: &[Id], b: &[Id]) -> Whole {
        let mut sum = Whole::from_slice(a);
        for &id in b {
            let place = sum.iter().filter(|&&other| other < id).count();
            if sum.get(place) == Some(&id) && self.known(id).is_star {
                sum.remove(place);
            } else {
                sum.push(id);
                let sum = &mut sum[..];
                (place + 1..sum.len()).rev().for_each(|at| sum.swap(at - 1, at));
            }
        }
        sum
    }

    fn cancel_stars(&self, sum: &mut Sum) {
        while let Some(at) = sum.windows(2).position(|pair| pair[0] == pair[1] && self.known(pair[0]).is_star)
        {
            sum.drain(at..at + 2);
        }
    }
}

impl<'a> Searcher<'a> {
    pub fn is_p_terms(&mut self, terms: &[(Component, u64)]) -> Result<bool, Halt> {
        let sum = self.arena.expand(terms)?;
        let sum = self.simplified(&sum)?;
        self.is_p(&sum)
    }

    pub fn ruling(mut self, position: &'a Position) -> Result<Ruling<'a>, Halt> {
        let is_p = self.is_p_terms(&position.terms)?;
        Ok(Ruling { is_p, method: Method::Search, judge: Box::new((self, position)), working: Vec::new() })
    }

    fn simplified(&mut self, sum: &[Id]) -> Result<Sum, Halt> {
        let sum = &if sum.len() > 1 { self.arena.moving(sum)? } else { sum.into() }[..];
        self.search.has_met_a_sum |= sum.len() > 1;
        let mut simplified = Sum::new();
        for &id in sum {
            if !self.search.simplest.contains_key(&id) {
                let simplest = match self.small_form(id)? {
                    Some(tree) => self.form_sum(tree)?,
                    None => self.simplest(id)?.into_iter().collect(),
                };
                self.arena.ledger.record(128);
                self.search.simplest.insert(id, simplest);
            }
            simplified.extend_from_slice(&self.search.simplest[&id]);
        }
        simplified.sort_unstable();
        self.search.cancel_stars(&mut simplified);
        Ok(simplified)
    }

    /// The canonical form of a board, if that is cheap and takes it out of no table.
    fn small_form(&mut self, id: Id) -> Result<Option<Tree>, Halt> {
        let component @ Component::Board(board) = self.arena.component(id) else { return Ok(None) };
        let is_for_table = |table: &Endgame| {
            table.game.is_some()
                || table.element(component).is_some()
                || table.ruled_heap(component).is_some()
        };
        if self.table.is_some_and(is_for_table) || component.own_game().is_some() {
            return Ok(None);
        }
        let (game, size, room) = (discriminant(board), component.size(), self.arena.ledger.room());
        let may_be_small = self.search.too_large.get(&game).is_none_or(|&too_large| size < too_large);
        if !(may_be_small
            && self.search.has_met_a_sum
            && self.search.form_bytes < SMALL_BOARDS_BYTES.min(room))
        {
            return Ok(self.trees.known(id));
        }
        let bytes = SMALL_BOARD_BYTES.min(room / 4);
        let tree = self.arena.attempt(bytes, |arena| self.trees.of_id(id, arena))?;
        self.search.form_bytes += room.saturating_sub(self.arena.ledger.room());
        self.search.too_large.extend((tree.is_none() && bytes == SMALL_BOARD_BYTES).then_some((game, size)));
        Ok(tree)
    }

    /// A form as its even part, and *1 if it is odd.
    fn form_sum(&mut self, tree: Tree) -> Result<Sum, Halt> {
        let even = self.trees.without_star(tree, self.arena)?;
        let star = even.map(|_| self.trees.nim_heap(1, self.arena)).transpose()?;
        let mut sum = Sum::new();
        for tree in
            [even.unwrap_or(tree)].into_iter().chain(star).filter(|&tree| self.trees.birthday(tree) > 0)
        {
            let id = Id::try_from(tree).ok().filter(|&id| id < FORM).ok_or(Stop::Memory)? + FORM;
            let known = self.search.known_mut(id);
            let birthday = self.trees.birthday(tree) as f32;
            (known.is_star, known.weight, known.doublings) =
                (Some(tree) == star, birthday.powi(3), DOUBLINGS_PER_MOVE * birthday);
            sum.push(id);
        }
        sum.sort_unstable();
        Ok(sum)
    }

    /// The component to use for `id`; `None` if it equals the empty position.
    fn simplest(&mut self, id: Id) -> Result<Option<Id>, Halt> {
        let (mut component, mut tree) = (self.arena.component(id).clone(), None);
        if let Component::Heap(game, size @ ..=LAST_SMALL_HEAP) = &component {
            let heaps = (0..=*size).map(|size| Component::Heap(game.clone(), size)).collect_vec();
            let forms = |arena: &mut Arena| {
                heaps
                    .iter()
                    .map(|heap| self.trees.of_component(heap, arena))
                    .collect::<Result<Vec<Tree>, Halt>>()
            };
            if let Some(forms) = self.arena.attempt(SMALL_HEAP_BYTES, forms)? {
                tree = forms.last().copied();
                component = heaps
                    [forms.iter().position(|&form| Some(form) == tree).unwrap_or(heaps.len() - 1)]
                .clone();
            }
        }
        let simplest = match component {
            Component::Heap(..) => self.arena.sum_of(std::slice::from_ref(&component))?.first().copied(),
            _ => Some(id),
        };
        if let Some(simplest) = simplest {
            let is_valued = matches!(component, Component::Nim(_) | Component::Heap(_, ..=LAST_VALUED_HEAP));
            let value = is_valued.then(|| self.search.nimbers.of(&component, self.arena)).transpose()?;
            let known = self.search.known_mut(simplest);
            known.normal_value = value;
            known.element = self.table.and_then(|table| table.element(&component));
            known.ruled_heap = self.table.and_then(|table| table.ruled_heap(&component));
            known.is_star = component == Component::Nim(1)
                || tree.is_some_and(|tree| self.trees.nim_size(tree) == Some(1));
            let effort = if let Component::Board(board) = &component { board.uneven_effort() } else { None };
            known.weight = (component.size() as f32).powi(3);
            known.doublings = effort.unwrap_or(known.weight).max(1.0).log2();
            self.search.is_uneven |= effort.is_some();
        }
        Ok(simplest)
    }

    fn options_of(&mut self, id: Id) -> Result<Arc<[(Sum, Standing)]>, Halt> {
        if let Some(options) = &self.search.known(id).options {
            return Ok(options.clone());
        }
        let options: Vec<Sum> = match id.checked_sub(FORM) {
            Some(tree) => self
                .trees
                .options(tree as Tree)
                .clone()
                .iter()
                .map(|&option| self.form_sum(option))
                .try_collect()?,
            None => self.arena.options(id)?.iter().map(|option| self.simplified(option)).try_collect()?,
        };
        let distinct = options.into_iter().sorted_unstable().dedup();
        let by_weight = distinct.sorted_by_cached_key(|option| self.search.weight(option).to_bits());
        let with_standing = |option: Sum| {
            let standing = self.search.standing(&option, self.table);
            (option, standing)
        };
        let options: Arc<[_]> = by_weight.map(with_standing).collect();
        self.arena.ledger.charge(size_of_val(&options[..]) + 64)?;
        Ok(self.search.known_mut(id).options.insert(options).clone())
    }

    fn is_p(&mut self, sum: &[Id]) -> Result<bool, Halt> {
        let sums = [sum, &[]].map(|sum| (sum, self.search.standing(sum, self.table)));
        if let Some(is_p) = self.search.look_up(sums, self.table) {
            return Ok(is_p);
        }
        let mut engine = self.search.engine.take().unwrap_or_default();
        let split = |game: &mut Self, options: &mut Options<Whole, WORDS>| {
            options.add_part(sum.into(), keys::key(sum, &game.search.packer))
        };
        let answer = engine.solve_within(self, split, Some(0), |game| &mut game.arena.ledger);
        self.search.engine = Some(engine);
        Ok(answer?.is_some())
    }
}

impl Splitting<WORDS> for Searcher<'_> {
    type Part = Whole;

    const BATCH: usize = 16;

    fn effort(&self, sum: &Whole) -> f32 {
        let known = sum.iter().map(|&id| self.search.known(id));
        if self.search.is_uneven {
            return known.map(|known| known.doublings).sum::<f32>().exp2();
        }
        let factor = match known.map(|known| known.normal_value).fold_options(0, |a, b| a ^ b) {
            // Each heap multiplies the sums that can follow.
            Some(value) => (sum.len().min(32) as f32).exp2() * if value == 0 { 1.0 } else { UNLIKELY },
            None => 1.0,
        };
        (self.search.weight(sum) + 1.0) * factor
    }

    fn is_uneven(&self) -> bool {
        self.search.is_uneven
    }

    fn options(
        &mut self,
        sum: &Whole,
        options: &mut Options<'_, Whole, WORDS>,
    ) -> Result<ControlFlow<()>, Halt> {
        let heaviest_first =
            distinct(sum).sorted_by_key(|&index| !self.search.known(sum[index]).weight.to_bits());
        let mut has_moves = false;
        for index in heaviest_first {
            let rest: Whole = sum[..index].iter().chain(&sum[index + 1..]).copied().collect();
            let rest = (&rest[..], self.search.standing(&rest, self.table));
            for (option, standing) in self.options_of(sum[index])?.iter() {
                has_moves = true;
                match self.search.look_up([rest, (option, *standing)], self.table) {
                    Some(false) => continue,
                    Some(true) => {}
                    None => {
                        let next = self.search.merged(rest.0, option);
                        if next.is_empty() {
                            continue;
                        }
                        let key = keys::key(&next, &self.search.packer);
                        options.add_part(next, key);
                    }
                }
                if options.finish_sum().is_break() {
                    return Ok(ControlFlow::Break(()));
                }
            }
        }
        // A sum without moves is N, as if it had one to a P-position.
        Ok(if has_moves { ControlFlow::Continue(()) } else { options.finish_sum() })
    }

    fn enter(&mut self) -> Result<(), Halt> {
        let bytes = self.search.packer.bytes();
        self.arena.ledger.record(bytes - std::mem::replace(&mut self.search.packer_bytes, bytes));
        self.arena.enter(0)
    }

    fn leave(&mut self) {
        self.arena.leave(0);
    }
}

impl Judge for (Searcher<'_>, &Position) {
    fn searches(&self) -> bool {
        true
    }

    fn leaves_p(&mut self, term: usize, parts: &[Component]) -> Result<bool, Halt> {
        self.0.is_p_terms(&self.1.after(term, parts).terms)
    }

    fn reasons(&mut self, moves: &[Step], _: &Budget) -> Result<Vec<String>, Halt> {
        let (Searcher { search, table, trees, arena }, position) = self;
        let is_p = |arena: &mut Arena, position: &Position| {
            search.with(*table, trees, arena).is_p_terms(&position.terms)
        };
        replies::working(position, moves, arena, is_p)
    }
}

//! Conway's misère canonical forms. Two games are equal among all misère games exactly when their forms are.
//!
//! G simplifies to H when G has all of H's options, each other option of G has a move to H, and, if H
//! has no options, G is an N-position. Each form is stored once, after its options.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::play::arena::{Arena, Id};
use crate::rules::{Component, Forms, Halt, Position};

pub(in crate::play) type Tree = usize;

#[derive(Default)]
pub(in crate::play) struct Trees {
    nodes: Vec<Node>,
    numbers: FxHashMap<Arc<[Tree]>, Tree>,
    of_ids: FxHashMap<Id, Tree>,
    /// For a pair, ascending.
    sums: FxHashMap<(Tree, Tree), Tree>,
    /// For a pair of unequal forms, a summand that makes the first P and the second N.
    separators: FxHashMap<(Tree, Tree), Tree>,
    mates: FxHashMap<Tree, Tree>,
}

struct Node {
    /// Ascending.
    options: Arc<[Tree]>,
    is_p: bool,
    birthday: u64,
    nim_size: Option<usize>,
}

impl Trees {
    pub fn options(&self, tree: Tree) -> &Arc<[Tree]> {
        &self.nodes[tree].options
    }

    pub fn nim_size(&self, tree: Tree) -> Option<usize> {
        self.nodes[tree].nim_size
    }

    /// The most moves that play can last.
    pub fn birthday(&self, tree: Tree) -> u64 {
        self.nodes[tree].birthday
    }

    pub fn of_component(&mut self, component: &Component, arena: &mut Arena) -> Result<Tree, Halt> {
        let sum = arena.sum_of(std::slice::from_ref(component))?;
        self.of_sum(&sum, arena)
    }

    pub fn of_terms(&mut self, terms: &[(Component, u64)], arena: &mut Arena) -> Result<Tree, Halt> {
        let sum = arena.expand(terms)?;
        self.of_sum(&sum, arena)
    }

    fn of_sum(&mut self, sum: &[Id], arena: &mut Arena) -> Result<Tree, Halt> {
        let mut total = None;
        for &id in sum {
            let tree = self.of_id(id, arena)?;
            total = Some(total.map_or(Ok(tree), |total| self.sum(total, tree, arena))?);
        }
        total.map_or_else(|| self.nim_heap(0, arena), Ok)
    }

    pub fn known(&self, id: Id) -> Option<Tree> {
        self.of_ids.get(&id).copied()
    }

    pub fn of_id(&mut self, id: Id, arena: &mut Arena) -> Result<Tree, Halt> {
        if let Some(tree) = self.known(id) {
            return Ok(tree);
        }
        let options = arena.descend(0, |arena| {
            arena.options(id)?.iter().map(|option| self.of_sum(option, arena)).collect()
        })?;
        let tree = self.with_options(options, arena)?;
        arena.ledger.charge(48)?;
        self.of_ids.insert(id, tree);
        Ok(tree)
    }

    /// For a small `size`.
    pub fn nim_heap(&mut self, size: usize, arena: &mut Arena) -> Result<Tree, Halt> {
        let options = (0..size).map(|smaller| self.nim_heap(smaller, arena)).try_collect()?;
        self.with_options(options, arena)
    }

    pub fn sum(&mut self, g: Tree, h: Tree, arena: &mut Arena) -> Result<Tree, Halt> {
        let (g, h) = (g.min(h), g.max(h));
        if self.options(g).is_empty() {
            return Ok(h);
        } else if let Some(&sum) = self.sums.get(&(g, h)) {
            return Ok(sum);
        }
        let moves = [(g, h), (h, g)].map(|(moved, other)| (self.options(moved).clone(), other));
        let options = arena.descend(0, |arena| {
            let pairs =
                moves.iter().flat_map(|(options, other)| options.iter().map(move |option| (*option, *other)));
            pairs.map(|(option, other)| self.sum(option, other, arena)).collect()
        })?;
        let sum = self.with_options(options, arena)?;
        arena.ledger.charge(72)?;
        self.sums.insert((g, h), sum);
        Ok(sum)
    }

    /// The form without its summand *1, if it has one. Such a form is *odd*, and any other *even*.
    pub fn without_star(&mut self, tree: Tree, arena: &mut Arena) -> Result<Option<Tree>, Halt> {
        // The options of G + *1, for an even G, are G and each G' + *1.
        let options = self.options(tree).clone();
        for &option in options.iter() {
            if self.options(option).len() + 1 == options.len()
                && self.birthday(option) + 1 == self.birthday(tree)
            {
                let star = self.nim_heap(1, arena)?;
                if self.sum(option, star, arena)? == tree {
                    return Ok(Some(option));
                }
            }
        }
        Ok(None)
    }

    /// The canonical form of the game with these options.
    pub fn with_options(&mut self, mut options: Vec<Tree>, arena: &mut Arena) -> Result<Tree, Halt> {
        options.sort_unstable();
        options.dedup();
        if let Some(&tree) = self.numbers.get(&options[..]) {
            return Ok(tree);
        }
        let has = |options: &[Tree], option: Tree| options.binary_search(&option).is_ok();
        let is_n = options.is_empty() || options.iter().any(|&option| self.nodes[option].is_p);
        let is_simpler = |&simpler: &Tree| {
            let kept = self.options(simpler);
            (is_n || !kept.is_empty())
                && kept.iter().all(|&option| has(&options, option))
                && options.iter().all(|&option| has(kept, option) || has(self.options(option), simpler))
        };
        // The last option comes after the simpler form, and so is one of those with a move to it.
        if let Some(simpler) =
            options.last().and_then(|&last| self.options(last).iter().copied().find(is_simpler))
        {
            return Ok(simpler);
        }
        arena.ledger.charge(160 + size_of_val(&options[..]))?;
        let is_nim_heap =
            options.iter().enumerate().all(|(size, &option)| self.nim_size(option) == Some(size));
        let birthday = options.iter().map(|&option| self.birthday(option) + 1).max().unwrap_or(0);
        let node = Node {
            nim_size: is_nim_heap.then_some(options.len()),
            options: options.into(),
            is_p: !is_n,
            birthday,
        };
        self.numbers.insert(node.options.clone(), self.nodes.len());
        self.nodes.push(node);
        Ok(self.nodes.len() - 1)
    }

    /// The forms that `trees` lead to, with themselves, ascending.
    pub fn subforms(&self, trees: impl IntoIterator<Item = Tree>) -> Vec<Tree> {
        let mut is_reached = Vec::new();
        for tree in trees {
            is_reached.resize(is_reached.len().max(tree + 1), false);
            is_reached[tree] = true;
        }
        for tree in (0..is_reached.len()).rev() {
            if is_reached[tree] {
                self.options(tree).iter().for_each(|&option| is_reached[option] = true);
            }
        }
        is_reached.into_iter().positions(|is_reached| is_reached).collect()
    }

    pub fn position(&self, tree: Tree) -> Position {
        let (mut forms, mut components) = (Forms::default(), FxHashMap::<Tree, Option<Component>>::default());
        for tree in self.subforms([tree]) {
            let options = self
                .options(tree)
                .iter()
                .map(|option| components[option].iter().cloned().collect())
                .collect();
            components.insert(tree, forms.intern(options));
        }
        Position::new(&forms, components[&tree].iter().map(|component| (component.clone(), 1)).collect())
    }

    /// For unequal forms, a summand that makes `g` a P-position and `h` an N-position.
    pub fn separator(&mut self, g: Tree, h: Tree, arena: &mut Arena) -> Result<Tree, Halt> {
        if let Some(&separator) = self.separators.get(&(g, h)) {
            return Ok(separator);
        }
        let separator = arena.descend(0, |arena| {
            if let Some(separator) = self.direct_separator(g, h, arena)? {
                return Ok(separator);
            }
            // Given T that does the opposite, {T, the mates of g's options} does this.
            let mut options =
                vec![self.direct_separator(h, g, arena)?.expect("unequal forms differ one way or the other")];
            for &option in self.options(g).clone().iter() {
                options.push(self.mate(option, arena)?);
            }
            self.with_options(options, arena)
        })?;
        arena.ledger.charge(64)?;
        self.separators.insert((g, h), separator);
        Ok(separator)
    }

    /// Finds an option of `h` that is linked to `g`.
    fn direct_separator(&mut self, g: Tree, h: Tree, arena: &mut Arena) -> Result<Option<Tree>, Halt> {
        if self.nodes[g].is_p && !self.nodes[h].is_p {
            return self.with_options(Vec::new(), arena).map(Some);
        }
        let linked = self.options(h).iter().copied().find(|&other| self.are_linked(g, other));
        linked.map_or(Ok(None), |linked| self.link(g, linked, arena))
    }

    /// Whether one summand makes both P. That is so exactly when neither is an option of the other.
    pub fn are_linked(&self, g: Tree, h: Tree) -> bool {
        !self.options(g).contains(&h) && !self.options(h).contains(&g)
    }

    /// A summand that makes both P, if there is one.
    pub fn link(&mut self, g: Tree, linked: Tree, arena: &mut Arena) -> Result<Option<Tree>, Halt> {
        if !self.are_linked(g, linked) {
            return Ok(None);
        } else if linked == g {
            return self.mate(g, arena).map(Some);
        }
        let mut options = Vec::new();
        for (one, other) in [(g, linked), (linked, g)] {
            for &option in self.options(one).clone().iter() {
                options.push(self.separator(option, other, arena)?);
            }
        }
        self.with_options(options, arena).map(Some)
    }

    /// A game whose sum with `tree` is a P-position.
    pub fn mate(&mut self, tree: Tree, arena: &mut Arena) -> Result<Tree, Halt> {
        if let Some(&mate) = self.mates.get(&tree) {
            return Ok(mate);
        }
        let options = match self.options(tree).clone() {
            options if options.is_empty() => vec![tree],
            options => {
                arena.descend(0, |arena| options.iter().map(|&option| self.mate(option, arena)).collect())?
            }
        };
        let mate = self.with_options(options, arena)?;
        self.mates.insert(tree, mate);
        Ok(mate)
    }
}

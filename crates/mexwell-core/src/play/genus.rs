//! The genus of a position: its Grundy value, and the misère Grundy values of it plus 0, 1, 2, … copies of *2.

use serde::Serialize;

use super::form::Form;
use super::genera::GrundyPair;
use super::genus_kind::GenusKind;
use super::solution::confirm_ending;
use super::{PlayError, Solver};
use crate::budget::{Budget, Stop};
use crate::rules::{Component, Game, Halt, Heap, Position};
use crate::sequence::Nimber;

/// A tame position needs no canonical form, so one is sought only within this much memory.
const TAME_FORM_BYTES: u64 = 4 << 20;

/// What genus theory says of a position. It serialises as the JSON of `mexwell genus`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Genus {
    /// The position.
    pub position: Position,
    /// As Winning Ways writes it, such as `4^146`. The last two exponents alternate for ever; one above 9 is in brackets.
    pub genus: String,
    /// The Grundy value.
    pub grundy: Nimber,
    /// The n for which the position plus *n is a misère P-position.
    pub misere_grundy: Nimber,
    /// Conway's misère canonical form, unless it is too large to find or to write.
    pub canonical: Option<Position>,
    /// Whether `kind` is [`GenusKind::Tame`].
    pub tame: bool,
    /// How far its canonical form is from Nim.
    pub kind: GenusKind,
    /// Whether it has the values of a tame game, and keeps them in sums with tame games, by reversing moves.
    pub tameable: bool,
    /// The most moves that play of its canonical form can last. This and the rest are `None` if they are too large to find.
    pub birthday: Option<u64>,
    /// The canonical form with each ending, *0, replaced by *1. Its sum with the position is P.
    pub mate: Option<Position>,
    /// The games H other than *0, *1 and itself for which it equals H plus some game. Of H and H + *1, the simpler is given.
    pub parts: Option<Vec<Position>>,
    /// Whether it has no such parts, and is neither *0 nor *1.
    pub prime: Option<bool>,
}

/// The genus of each heap of a game. It serialises as the JSON of `mexwell genus --heaps`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct GenusTable {
    /// From heap 0.
    pub heaps: Vec<Genus>,
    /// The limit that ended the table early.
    pub stopped_by: Option<Stop>,
}

impl Solver {
    /// The genus, the misère canonical form, and how tame the position is.
    ///
    /// # Errors
    /// The position has misère groups, or the budget ends.
    pub fn genus(&mut self, position: &Position, budget: &Budget) -> Result<Genus, PlayError> {
        self.enter_for_genus(position, budget)?;
        let (arena, trees) = (&mut self.arena, &mut self.misere.trees);
        let (values, kind, tameable, form) = if let Some(tame) = self.tame.of_terms(&position.terms, arena)? {
            let form = match &position.terms[..] {
                [(component, 1)] if matches!(component.simplified()[..], [Component::Nim(_)]) => {
                    Form::of_nim_heap(tame.value)
                }
                terms => match arena.attempt(TAME_FORM_BYTES, |arena| trees.of_terms(terms, arena))? {
                    Some(tree) => Form::of_tree(tree, trees, arena)?,
                    None => Form::default(),
                },
            };
            (GrundyPair::of_tame(tame), GenusKind::Tame, true, form)
        } else {
            let tree = trees.of_terms(&position.terms, arena)?;
            let values = self.genera.of(tree, trees, &mut arena.ledger).map_err(Halt::from)?.clone();
            let kinds = &self.genera.kinds;
            (values, kinds.of(tree), kinds.is_tameable(tree), Form::of_tree(tree, trees, arena)?)
        };
        let Form { canonical, birthday, mate, parts, prime } = form;
        Ok(Genus {
            position: position.clone(),
            genus: values.symbol(),
            grundy: Nimber(values.grundy),
            misere_grundy: Nimber(values.exponents[0]),
            canonical,
            tame: kind == GenusKind::Tame,
            kind,
            tameable,
            birthday,
            mate,
            parts,
            prime,
        })
    }

    fn enter_for_genus(&mut self, position: &Position, budget: &Budget) -> Result<(), PlayError> {
        self.enter(position, budget);
        if position.has_groups() {
            Err(PlayError::GroupsInMiserePlay)
        } else {
            confirm_ending(position, "a genus is")
        }
    }

    /// The fields `genus`, `misere_grundy` and `tame` of [`Solver::genus`] alone.
    pub(super) fn short_genus(
        &mut self,
        position: &Position,
        budget: &Budget,
    ) -> Result<(String, Nimber, bool), PlayError> {
        self.enter_for_genus(position, budget)?;
        let (arena, trees) = (&mut self.arena, &mut self.misere.trees);
        let values = match self.tame.of_terms(&position.terms, arena)? {
            Some(tame) => &GrundyPair::of_tame(tame),
            None => self
                .genera
                .of(trees.of_terms(&position.terms, arena)?, trees, &mut arena.ledger)
                .map_err(Halt::from)?,
        };
        Ok((values.symbol(), Nimber(values.exponents[0]), values.tame.is_some()))
    }

    /// The genus of each heap of `game` up to `last_heap`, or as far as the budget goes.
    ///
    /// # Errors
    /// The game is finite, or its rules fail.
    pub fn genus_table(
        &mut self,
        game: &Game,
        last_heap: Heap,
        budget: &Budget,
    ) -> Result<GenusTable, PlayError> {
        let mut table = GenusTable { heaps: Vec::new(), stopped_by: None };
        for heap in (0..=last_heap.0).map(Heap) {
            let room = budget
                .admit(table.heaps.len().saturating_mul(1000))
                .map_err(|stop| PlayError::Halt(stop.into()));
            match room.and_then(|()| self.genus(&lone_heap(game, heap)?, budget)) {
                Err(PlayError::Halt(Halt::Stopped(stop))) => {
                    return Ok(GenusTable { stopped_by: Some(stop), ..table });
                }
                genus => table.heaps.push(genus?),
            }
        }
        Ok(table)
    }
}

pub(super) fn lone_heap(game: &Game, heap: Heap) -> Result<Position, PlayError> {
    let position = game.sum([heap]).filter(|_| game.components().is_none());
    position.ok_or_else(|| PlayError::NotInGame(format!("heap {heap}"), game.to_string()))
}

//! What a position's misère canonical form says of it: its birthday, its mate and its parts.

use super::arena::Arena;
use super::misere::{Parts, Tree, Trees};
use crate::rules::{Halt, Position};

/// A form with more subgames than this is not written out.
const MOST_SUBFORMS: usize = 2000;
/// The memory for finding a mate, and that for the parts.
const MOST_BYTES: u64 = 16 << 20;

/// Each field is that of [`Genus`](super::Genus).
#[derive(Default)]
pub(super) struct Form {
    pub canonical: Option<Position>,
    pub birthday: Option<u64>,
    pub mate: Option<Position>,
    pub parts: Option<Vec<Position>>,
    pub prime: Option<bool>,
}

pub(super) fn written(tree: Tree, trees: &Trees) -> Option<Position> {
    (trees.subforms([tree]).len() <= MOST_SUBFORMS).then(|| trees.position(tree))
}

impl Form {
    pub fn of_tree(tree: Tree, trees: &mut Trees, arena: &mut Arena) -> Result<Self, Halt> {
        let (birthday, canonical) = (trees.birthday(tree), written(tree, trees));
        if canonical.is_none() {
            return Ok(Self { birthday: Some(birthday), ..Self::default() });
        }
        let mate = arena.attempt(MOST_BYTES, |arena| trees.mate(tree, arena))?;
        let parts = arena.attempt(MOST_BYTES, |arena| Parts::new(trees).proper(tree, arena))?;
        Ok(Self {
            canonical,
            birthday: Some(birthday),
            mate: mate.and_then(|mate| written(mate, trees)),
            prime: parts.as_ref().map(|parts| parts.is_empty() && birthday > 1),
            parts: parts.and_then(|parts| parts.into_iter().map(|part| written(part, trees)).collect()),
        })
    }

    /// At any size. Only *0 and *1 differ from their mates, and a game with a move to *0 has no parts.
    pub fn of_nim_heap(size: u64) -> Self {
        Self {
            canonical: Position::nim(size),
            birthday: Some(size),
            mate: Position::nim(size ^ u64::from(size < 2)),
            parts: Some(Vec::new()),
            prime: Some(size > 1),
        }
    }
}

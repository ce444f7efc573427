//! One winning move, found and explained by the sheet's own method.

use itertools::Itertools;

use super::{Block, Section};
use crate::budget::Budget;
use crate::play::heaps_of;
use crate::rules::{Game, Halt, Heap, Play, Position, abridged};

/// Sums are made of so many different heaps.
const CHOICE: usize = 9;
const MOST_MOVES: usize = 300;

/// What a sheet says of one sum.
pub(super) struct Reading {
    pub is_p: bool,
    /// Whether normal play would say otherwise, which makes the better example.
    pub is_special: bool,
    pub steps: Vec<Block>,
}

pub(super) fn letter(is_p: bool) -> &'static str {
    if is_p { "P" } else { "N" }
}

/// `None` if no sum of a few heaps up to `last` has a winning move.
pub(super) fn section(
    game: &Game,
    last: Heap,
    play: Play,
    budget: &Budget,
    read: impl Fn(&[Heap]) -> Reading,
) -> Result<Option<Section>, Halt> {
    let mut heaps = Vec::new();
    for at in 1..=last.0 {
        let heap = Heap(if game.last_heap().is_some() { last.0 + 1 - at } else { at });
        game.for_each_option(heap, budget, |_| heaps.extend((heaps.last() != Some(&heap)).then_some(heap)))?;
        if heaps.len() == CHOICE {
            break;
        }
    }
    heaps.sort_unstable();
    let sums = [3, 2, 1].into_iter().flat_map(|count| heaps.iter().rev().copied().combinations(count));
    let mut best = None;
    for sum in sums.update(|sum| sum.reverse()).filter(|sum| !read(sum).is_p) {
        let position = game.sum(sum.iter().copied()).expect("the game has these heaps");
        for step in position.moves(play, MOST_MOVES, budget)? {
            let Ok(left) = heaps_of(game, &step.to) else { continue };
            let left = left.into_iter().flat_map(|(heap, copies)| vec![heap; copies as usize]).collect_vec();
            let Some(after) = left.iter().all(|&heap| heap <= last).then(|| read(&left)) else { continue };
            if after.is_p && (after.is_special || best.is_none()) {
                let is_special = after.is_special;
                let blocks = [
                    shown(game, "Take the position", &position),
                    read(&sum).steps,
                    shown(game, &format!("Now {}. That gives", abridged(step.description)), &step.to),
                    after.steps,
                ];
                best = Some(Section::new(
                    "A worked move",
                    blocks.concat().into_iter().chain(["That move wins.".into()]),
                ));
                if is_special {
                    return Ok(best);
                }
            }
        }
        if best.is_some() && play != Play::Misere {
            break;
        }
    }
    Ok(best)
}

/// A sentence that ends with the position, and its boards.
fn shown(game: &Game, opening: &str, position: &Position) -> Vec<Block> {
    let pictures = position.components().map(|part| part.draw()).collect_vec();
    let is_drawn =
        game.last_heap().is_some() && !pictures.is_empty() && pictures.iter().all(|lines| !lines.is_empty());
    let sentence = format!("{opening} {}.", abridged(position.to_string()));
    [sentence.into()].into_iter().chain(is_drawn.then_some(Block::Pictures(pictures))).collect()
}

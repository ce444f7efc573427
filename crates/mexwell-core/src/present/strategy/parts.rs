//! The parts of a finite game, drawn as a player meets them.

use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;

use super::{Block, MOST_HEAPS};
use crate::budget::Budget;
use crate::play::heaps_of;
use crate::rules::{Component, Game, Halt, Heap, Play, Position};

/// Boards as play leaves them are listed up to this number, to find so many for each part that is of another game.
const MOST_BOARDS: usize = 3000;
const MOST_ALIKE: usize = 4;

fn game_of(part: &Component) -> Option<String> {
    part.rules(false).map(|(name, _)| name)
}

/// What to draw for each of `heaps`. A game keeps a strip of Cram as a row of pins, and a player needs the strip.
fn shown(
    game: &Game,
    heaps: impl IntoIterator<Item = Heap>,
    budget: &Budget,
) -> Result<IndexMap<Heap, Vec<Position>>, Halt> {
    let mut shown: IndexMap<_, _> =
        heaps.into_iter().map(|heap| (heap, Vec::from_iter(game.sum([heap])))).collect();
    shown.retain(|_, parts| {
        parts.iter().all(|part| !part.moves(Play::Misere, 1, budget).is_ok_and(|moves| moves.is_empty()))
    });
    let Ok(start) = Position::parse_within(&game.saved_name(), budget) else { return Ok(shown) };
    let (mut boards, mut alike) =
        (start.components().cloned().collect::<IndexSet<_>>(), IndexMap::<_, Vec<_>>::new());
    for at in 0..MOST_BOARDS {
        let Some(board) = boards.get_index(at).cloned() else { break };
        start.forms.for_each_option(&board, budget, |parts| {
            boards.extend(parts.iter().take(MOST_BOARDS.saturating_sub(boards.len())).cloned().collect_vec());
            Ok(())
        })?;
        let position = Position::new(&start.forms, vec![(board.clone(), 1)]);
        if let Ok([(heap, 1)]) = heaps_of(game, &position).as_deref()
            && (board.simplified().iter().any(|part| game_of(part) != game_of(&board))
                || board.simplified()[..] == [board])
        {
            alike.entry(*heap).or_default().push(position);
        }
    }
    for (heap, boards) in alike {
        shown.entry(heap).and_modify(|shown| *shown = boards.into_iter().rev().take(MOST_ALIKE).collect());
    }
    Ok(shown)
}

/// The sum of all that a sheet shows, whose rules it must give.
pub(super) fn all_shown(game: &Game, last: Option<Heap>, budget: &Budget) -> Result<Position, Halt> {
    let Some(end) = game.last_heap() else {
        return Ok(game.sum([Heap(1)]).unwrap_or(Position::of_components([])));
    };
    let shown =
        shown(game, (1..=last.unwrap_or(end).0.min(MOST_HEAPS)).map(Heap), budget)?.into_values().flatten();
    let start = Position::parse_within(&game.saved_name(), budget).ok();
    let samples =
        start.into_iter().chain(shown).unique_by(|part| part.components().map(game_of).collect_vec());
    Ok(samples.fold(Position::of_components([]), |all, part| &all + &part))
}

/// The parts in groups that each have a title.
pub(super) fn drawn(
    game: &Game,
    heaps: impl IntoIterator<Item = Heap>,
    title: impl Fn(Heap) -> String,
    budget: &Budget,
) -> Result<Vec<Block>, Halt> {
    let shown = shown(game, heaps, budget)?;
    let parts = || shown.values().flatten().flat_map(Position::components);
    let is_mixed = !parts().map(game_of).all_equal();
    let legends =
        parts().filter_map(|part| if let Component::Board(board) = part { board.legend() } else { None });
    let mut groups = IndexMap::<_, Vec<_>>::new();
    for (heap, part) in shown.iter().flat_map(|(heap, parts)| parts.iter().map(move |part| (*heap, part))) {
        let lines = part.components().flat_map(Component::draw).collect_vec();
        let caption = (is_mixed || lines.is_empty()).then(|| format!("  {part}"));
        groups.entry(title(heap)).or_default().push(caption.into_iter().chain(lines).collect());
    }
    let groups =
        groups.into_iter().flat_map(|(title, pictures)| [Block::Text(title), Block::Pictures(pictures)]);
    Ok(legends.unique().map(Block::from).chain(groups).collect())
}

//! A position as boards to draw, with each move tied to the spots that a player points at.

use itertools::Itertools;
use serde::Serialize;

use crate::budget::Budget;
use crate::play::{GroupRule, Move, Play, PlayError, confirm_playable};
use crate::rules::games::{Drawing, Gesture, Marks, Picture};
use crate::rules::{Component, Forms, Halt, Position, RulesError, Ruleset, abridged};

const MOST_BOARDS: u64 = 100;
const MOST_MOVES: usize = 3000;
/// Each move holds a whole position.
const LONGEST_TEXT: usize = 8000;

/// A position as the page draws it.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Scene {
    /// With a term for each board.
    position: Position,
    boards: Vec<Board>,
    extra_moves: Vec<Move>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct Board {
    notation: String,
    groups: Vec<usize>,
    picture: Picture,
    how: &'static str,
    slides: bool,
    moves: Vec<BoardMove>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct BoardMove {
    #[serde(flatten)]
    step: Move,
    #[serde(flatten)]
    marks: Marks,
}

fn too_large(what: String) -> Halt {
    RulesError::TooLarge(format!("a game to play has at most {what}")).into()
}

/// For the page. The limits of size hold only at the start, since a game that has begun
/// must go on however it grows.
pub fn scene(start: &Position, play: Play, is_start: bool, budget: &Budget) -> Result<Scene, PlayError> {
    // What the opponent would refuse is refused before the first move.
    confirm_playable(start, play)?;
    let (position, forbids_spending) =
        (one_copy_to_a_term(start, is_start)?, play == Play::Normal(GroupRule::Lose));
    let (mut boards, mut room) = (Vec::new(), if is_start { MOST_MOVES } else { usize::MAX });
    let leaves = position.terms.iter().zip(position.memberships()).enumerate().flat_map(
        |(term, ((whole, _), groups))| {
            whole
                .leaves()
                .into_iter()
                .enumerate()
                .map(move |(leaf, component)| ((term, leaf), component, groups.clone()))
        },
    );
    for ((term, leaf), component, groups) in leaves {
        let mut options = Vec::new();
        position.forms.for_each_option(component, budget, |parts| {
            room =
                room.checked_sub(1).ok_or_else(|| too_large(format!("{MOST_MOVES} moves at the start")))?;
            options.push(parts.to_vec());
            Ok(())
        })?;
        let Drawing { picture, how, slides, gestures } =
            drawing(component, options.into_iter().unique().collect());
        let board_move = |Gesture { mut marks, parts, description }: Gesture<Component>| {
            marks.offsets.resize(parts.len(), 0);
            let description = description.unwrap_or_else(|| position.forms.describe(component, &parts));
            BoardMove {
                step: Move {
                    description,
                    to: position.after(term, &position.terms[term].0.with_leaf(leaf, &parts)),
                },
                marks,
            }
        };
        let is_legal =
            |played: &BoardMove| !forbids_spending || played.step.to.spent_groups().next().is_none();
        let moves = gestures.into_iter().map(board_move).filter(is_legal).collect();
        let notation = abridged(position.forms.notation(component));
        boards.push(Board { notation, groups, picture, how, slides, moves });
    }
    let mut extra_moves = position.extra_moves().filter(|_| !forbids_spending).collect_vec();
    for (term, (component, _)) in position.terms.iter().enumerate() {
        let passes = passes(component, &position.forms, budget)?;
        let pass = |parts: &Vec<_>| Move { description: "pass".to_owned(), to: position.after(term, parts) };
        extra_moves.extend(passes.iter().map(pass));
    }
    Ok(Scene { extra_moves, position, boards })
}

/// What each of its passes leaves, if that may be used.
fn passes(component: &Component, forms: &Forms, budget: &Budget) -> Result<Vec<Vec<Component>>, Halt> {
    let Component::Pass(parts) = component else { return Ok(Vec::new()) };
    let mut all = Vec::from_iter(forms.has_moves(component, budget)?.then(|| parts.to_vec()));
    for (at, part) in parts.iter().enumerate() {
        let within = |left: Vec<_>| {
            Vec::from_iter(Component::with_pass([&parts[..at], &left, &parts[at + 1..]].concat()))
        };
        all.extend(passes(part, forms, budget)?.into_iter().map(within));
    }
    Ok(all.into_iter().unique().collect())
}

fn one_copy_to_a_term(start: &Position, is_start: bool) -> Result<Position, Halt> {
    let boards =
        start.terms.iter().map(|(component, copies)| copies.saturating_mul(component.leaves().len() as u64));
    if is_start && boards.fold(0, u64::saturating_add) > MOST_BOARDS {
        return Err(too_large(format!("{MOST_BOARDS} components")));
    }
    let mut position = start.clone();
    while let Some(term) = position.terms.iter().position(|(_, copies)| *copies > 1) {
        position = position.after(term, &[position.terms[term].0.clone()]);
    }
    Some(position)
        .filter(|position| !is_start || position.to_string().len() <= LONGEST_TEXT)
        .ok_or_else(|| too_large(format!("{LONGEST_TEXT} characters")))
}

/// Without a picture, each move can only be named.
fn drawing(component: &Component, options: Vec<Vec<Component>>) -> Drawing<Component> {
    component.drawing(&options).unwrap_or_else(|| {
        Drawing::new(Picture::None, "Choose a move.", options.into_iter().map(|parts| Gesture::on([], parts)))
    })
}

//! The rules of every game in a position, each from its own module.

use itertools::Itertools;
use serde::Serialize;

use crate::play::{GroupRule, Play};
use crate::rules::{Component, Position, abridged};

const MOST_LESSONS: usize = 40;

/// The rules of one game.
#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Lesson {
    pub(super) name: String,
    pub(super) rules: String,
    /// Whether `name` is a heap game in the notation.
    is_heap_game: bool,
}

/// For the page.
pub fn lessons(start: &Position, play: Play) -> Vec<Lesson> {
    let game = |component: &&Component| match component {
        Component::Nim(_) => Component::Nim(1),
        Component::Heap(game, _) => Component::Heap(game.clone(), 1),
        other => (*other).clone(),
    };
    let is_grouped =
        |component: &Component| start.groups.iter().flatten().any(|&term| start.terms[term].0 == *component);
    let lesson = |component: &Component| {
        let (name, rules) = component.rules(play == Play::Misere || is_grouped(component))?;
        let shown = abridged(name.clone());
        Some(Lesson {
            is_heap_game: matches!(component, Component::Heap(..)) && shown == name,
            name: shown,
            rules,
        })
    };
    let components =
        start.components().flat_map(|component| [component].into_iter().chain(component.leaves()));
    let games = components.unique_by(game).filter_map(lesson).unique().take(MOST_LESSONS);
    games.chain(start.has_groups().then(|| groups(play))).collect_vec()
}

fn groups(play: Play) -> Lesson {
    let ending = if play == Play::Normal(GroupRule::ExtraMove) {
        "Once no move is left in a group, it offers one extra move, which either player may take."
    } else {
        "Whoever leaves a group without moves loses at once, so such a move is never offered."
    };
    let rules = format!("The games inside form a group, in a sum that is otherwise in normal play. {ending}");
    Lesson { name: "misere(…)".to_owned(), rules, is_heap_game: false }
}

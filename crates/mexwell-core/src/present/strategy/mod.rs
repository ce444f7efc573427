//! Writes the strategy [`Sheet`] of a game. It speaks of heaps and boards, and of no algebra.

mod by_rule;
mod misere;
mod theory;
mod values;
mod worked;

use std::time::Duration;

use itertools::Itertools;

use self::values::Values;
use super::sheet::{Block, Section, Sheet};
use super::{Lesson, lessons};
use crate::budget::Budget;
use crate::notation::GameError;
use crate::rules::{Game, GameInfo, Halt, Heap, Play, Position, RulesError, abridged};
use crate::syntax::letters;

/// A heap game without a short period is tabled this far, unless more is asked for.
const USUAL_HEAPS: u64 = 200;
/// No table on a sheet has more heaps, or subpositions.
const MOST_HEAPS: u64 = 3000;

const XOR: &str = "To XOR numbers, write them in binary, one under the other. The XOR has a 1 in just those columns that hold an odd number of ones.";
const P_AND_N: &str =
    "A position is P if the player to move loses it, and N if they win. To win, always move to a P-position.";

/// The sections between the rules and the worked move.
struct Body {
    short: bool,
    last_heap: Option<Heap>,
    sections: Vec<Section>,
}

impl Sheet {
    /// A time limit in which nearly all rules that Mexwell can find are found.
    pub const SEARCH_TIME: Duration = Duration::from_secs(10);

    /// As [`Sheet::of`], for what [`Game::parse`] reads or the name of a board game, such as `wythoff`. Such a game gets
    /// its theory or, if it has none, the sheet of its example.
    ///
    /// # Errors
    /// Wrong notation, or as there.
    pub fn read(text: &str, play: Play, last_heap: Option<Heap>, budget: &Budget) -> Result<Self, GameError> {
        let is_name =
            |info: &GameInfo| letters(info.name) == letters(text) && !text.contains(['(', '{', '[']);
        let game = match (Game::parse(text, budget), GameInfo::all().into_iter().find(is_name)) {
            (Err(GameError::Notation(_)), Some(info)) => {
                let example = Position::parse(info.example)?;
                match theory::sheet(info.name, &example, play, budget)? {
                    Some(sheet) => return Ok(sheet),
                    None => Game::from_position(&example, budget)?,
                }
            }
            (game, _) => game?,
        };
        Ok(Self::of(&game, play, last_heap, budget)?)
    }

    /// The best strategy that is found for the heaps up to `last_heap` or, without one, for the whole game.
    /// In misère play, give a time limit unless you give `last_heap`: the sheet then covers the heaps that were solved.
    ///
    /// # Errors
    /// `last_heap` is above 3,000, the game's own rules fail, or the budget ends before there is anything to say.
    pub fn of(game: &Game, play: Play, last_heap: Option<Heap>, budget: &Budget) -> Result<Self, Halt> {
        if last_heap.is_some_and(|last| last.0 > MOST_HEAPS) {
            return Err(RulesError::TooLarge(format!("a sheet lists at most {MOST_HEAPS} heaps")).into());
        }
        let (Body { short, last_heap, sections }, stopped_by) = match play {
            Play::Misere => misere::body(game, last_heap, budget)?,
            _ => (normal(game, last_heap, budget)?, None),
        };
        let all = game.sum((1..=game.last_heap().map_or(1, |last| last.0.min(MOST_HEAPS))).map(Heap));
        let mut rules = rules(&all.map_or(Vec::new(), |all| lessons(&all, play)), play);
        rules.blocks.push(coverage(game, last_heap).into());
        let name = game.heap_game().map_or(game.to_string(), ToString::to_string);
        let sections = [rules].into_iter().chain(sections).collect();
        Ok(Self { game: abridged(name), play, short, last_heap, sections, stopped_by })
    }
}

fn rules(lessons: &[Lesson], play: Play) -> Section {
    let lesson = |Lesson { name, rules, .. }: &Lesson| {
        if lessons.len() > 1 { format!("{name}: {rules}") } else { rules.clone() }
    };
    let end = format!(
        "Two players take turns, and whoever makes the last move {}.",
        if play == Play::Misere { "loses" } else { "wins" }
    );
    Section::new("The game", lessons.iter().map(lesson).chain([format!("{end} {P_AND_N}")]).map(Block::Text))
}

fn coverage(game: &Game, last_heap: Option<Heap>) -> String {
    match (game.last_heap(), last_heap) {
        (None, None) => "This sheet holds for any number of heaps of any size.".to_owned(),
        (None, Some(last)) => {
            format!("This sheet holds for any number of heaps up to {last}, and says nothing of larger ones.")
        }
        (Some(_), last) => format!(
            "This sheet holds for any sum of the parts shown below, which are {} that can arise from {}. \
             A board that falls apart counts as its pieces, and one that has the same moves as a part, such as its mirror image, counts as that part.",
            if last.is_some() { "only the smaller ones of those" } else { "all" },
            abridged(game.to_string())
        ),
    }
}

fn noun(game: &Game) -> &'static str {
    if game.last_heap().is_some() { "part" } else { "heap" }
}

fn normal(game: &Game, last_heap: Option<Heap>, budget: &Budget) -> Result<Body, Halt> {
    let (values, noun) = (Values::new(game, last_heap, budget)?, noun(game));
    let how = [
        format!(
            "A position is P exactly when the values of its {noun}s XOR to 0. If they XOR to x instead, find a {noun} whose value v is more than v XOR x, and make a move in it that leaves that value."
        ),
        XOR.to_owned(),
    ];
    let worked = worked::section(game, values.last_listed, Play::default(), budget, |heaps| {
        let (xor, mut steps) = values.xor(heaps);
        steps.push(format!("So it is {}.", worked::letter(xor == 0)).into());
        worked::Reading { is_p: xor == 0, is_special: false, steps }
    })?;
    let sections =
        [values.section(), Section::new("Who wins", how.map(Block::Text))].into_iter().chain(worked);
    Ok(Body { short: values.is_short(), last_heap: values.last_heap(), sections: sections.collect() })
}

/// The parts of a finite game from heap 1 to `last`, drawn in groups that each have a title.
fn drawn(game: &Game, last: Heap, title: impl Fn(Heap) -> String) -> Vec<Block> {
    let parts = (1..=last.0).map(Heap).filter_map(|heap| Some((heap, game.sum([heap])?))).collect_vec();
    let games = parts
        .iter()
        .flat_map(|(_, part)| part.components())
        .map(|part| part.rules(false).map(|(name, _)| name));
    let is_mixed = games.unique().count() > 1;
    let mut groups = indexmap::IndexMap::<_, Vec<_>>::new();
    for (heap, part) in &parts {
        let lines = part.components().flat_map(|part| part.draw()).collect_vec();
        let caption = (is_mixed || lines.is_empty()).then(|| format!("  {part}"));
        groups.entry(title(*heap)).or_default().push(caption.into_iter().chain(lines).collect());
    }
    groups.into_iter().flat_map(|(title, pictures)| [Block::Text(title), Block::Pictures(pictures)]).collect()
}

/// The cells of the heaps from 0 to `last`, in rows of `columns`.
fn heap_table(last: u64, columns: u64, cell: impl Fn(Heap) -> String) -> Block {
    Block::Table(super::layout::heap_rows(0..last + 1, columns, |heap| cell(Heap(heap))))
}

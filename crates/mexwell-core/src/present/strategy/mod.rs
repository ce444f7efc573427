//! Writes the strategy [`Sheet`] of a game. It speaks of heaps and boards, and of no algebra.

mod by_rule;
mod misere;
mod parts;
mod theory;
mod values;
mod worked;

use std::time::Duration;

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

    /// As [`Sheet::of`], for what [`Game::parse`] reads or the name of a board game, which stands for its
    /// example. One board of a game with a theory, such as `wythoff`, gets that theory.
    ///
    /// # Errors
    /// Wrong notation, or as there.
    pub fn read(text: &str, play: Play, last_heap: Option<Heap>, budget: &Budget) -> Result<Self, GameError> {
        let is_name =
            |info: &GameInfo| letters(info.name) == letters(text) && !text.contains(['(', '{', '[']);
        let example =
            GameInfo::all().into_iter().find(is_name).filter(|_| Game::parse_heap_game(text).is_err());
        let text = example.map_or(text, |info| info.example);
        let theory =
            Position::parse_within(text, budget).ok().map(|board| theory::sheet(&board, play, budget));
        match theory.transpose()?.flatten() {
            Some(sheet) => Ok(sheet),
            None => Ok(Self::of(&Game::parse(text, budget)?, play, last_heap, budget)?),
        }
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
        let mut rules = rules(&lessons(&parts::all_shown(game, last_heap, budget)?, play), play);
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
             A board that falls apart counts as its pieces, one without a move as nothing, and one that has the same moves as a part, such as its mirror image, counts as that part.",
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
    let sections = [values.section(true, budget)?, Section::new("Who wins", how.map(Block::Text))]
        .into_iter()
        .chain(worked);
    Ok(Body { short: values.is_short(), last_heap: values.last_heap(), sections: sections.collect() })
}

/// The cells of the heaps from 0 to `last`, in rows of `columns`.
fn heap_table(last: u64, columns: u64, cell: impl Fn(Heap) -> String) -> Block {
    Block::Table(super::layout::heap_rows(0..last + 1, columns, |heap| cell(Heap(heap))))
}

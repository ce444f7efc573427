//! The misère strategy of a game: normal play with a few exceptions, or a rule, or else a quotient's tables.

use itertools::Itertools;

use super::values::{FEW_PARTS, Values};
use super::worked::{self, Reading, letter};
use super::{Block, Body, MOST_HEAPS, Section, USUAL_HEAPS, XOR, by_rule, heap_table, noun, parts};
use crate::budget::{Budget, Stop};
use crate::monoid::Element;
use crate::outcome_rule::{self, OutcomeRule};
use crate::play::Solver;
use crate::present::by_grundy;
use crate::present::rule::TEXT;
use crate::quotient::{Embedding, Quotient};
use crate::rules::{Game, Halt, Heap, Play, abridged, listed};

/// A player can keep so many exceptions in sight, or so many rules for letters.
const FEW_EXCEPTIONS: usize = 24;
const FEW_RELATIONS: usize = 24;
/// The tables of a larger quotient would fill a book.
const MOST_ELEMENTS: usize = 2000;
const LAST_PERIODIC_HEAP: u64 = 600;

/// The sums that are P though their values do not XOR to 0, and those that are N though they do.
type Exceptions = [Vec<String>; 2];

pub(super) fn body(
    game: &Game,
    last_heap: Option<Heap>,
    budget: &Budget,
) -> Result<(Body, Option<Stop>), Halt> {
    let search = budget.time_left().map_or(budget.clone(), |left| budget.for_at_most(left / 4 * 3));
    let mut quotient = Quotient::solve(game, last_heap, &search)?;
    let stop = quotient.stopped_by();
    if stop == Some(Stop::Interrupt) {
        return Err(Stop::Interrupt.into());
    }
    let Some(exceptions) = ruled_exceptions(&quotient) else {
        let body = match by_rule::body(&quotient, budget)? {
            Some(body) => body,
            None => by_quotient(quotient, budget)?,
        };
        return Ok((body, stop));
    };
    let values = Values::new(game, last_heap, budget)?;
    quotient.reach(values.last_listed, budget)?;
    Ok((with_exceptions(&quotient, &values, exceptions, budget)?, stop))
}

/// Those of a rule by Grundy values, which holds for all heaps, if they are few.
fn ruled_exceptions(quotient: &Quotient) -> Option<Exceptions> {
    if let OutcomeRule::Tame(_) = quotient.rule()? {
        let noun = noun(quotient.game());
        return Some(["odd", "even"].map(|parity| {
            vec![format!("an {parity} number of {noun}s of value 1 + any number of {noun}s of value 0")]
        }));
    }
    let details = quotient.proved_rule()?.account(quotient.game(), &TEXT).details;
    let exceptions = details.iter().find_map(|block| match block {
        outcome_rule::Block::Exceptions(loose) => by_grundy::Exceptions::of(quotient, loose).0,
        _ => None,
    });
    exceptions.filter(|lists| lists.concat().len() <= FEW_EXCEPTIONS)
}

/// Those of the monoid alone, if it fixes the Grundy values and they are few.
fn few_exceptions(quotient: &Quotient, budget: &Budget) -> Result<Option<Exceptions>, Halt> {
    let embedding = Embedding::new(quotient, budget)?;
    let [in_p, in_n] = [true, false].map(|is_p| {
        let is_exception = |&x: &Element| quotient.is_p(x) == is_p && (embedding.grundy(x) == 0) != is_p;
        quotient.sums_in_words(&quotient.monoid().elements().filter(is_exception).collect_vec())
    });
    let exceptions = in_p.zip(in_n).map(Exceptions::from);
    Ok(exceptions.filter(|lists| embedding.unfaithful.is_none() && lists.concat().len() <= FEW_EXCEPTIONS))
}

/// The last heap that the monoid covers, unless that is all.
fn reach(quotient: &Quotient) -> Option<Heap> {
    Some(quotient.heaps()).filter(|&last| !quotient.is_solved() && quotient.game().last_heap() != Some(last))
}

fn by_quotient(found: Quotient, budget: &Budget) -> Result<Body, Halt> {
    let game = found.game().clone();
    // These are small, and the memory that other threads would take may be spent.
    let up_to = |last: Heap| {
        let quotient = Quotient::solve(&game, Some(last), &budget.clone().with_threads(1))?;
        quotient.stopped_by().map_or(Ok::<_, Halt>(quotient), |stop| Err(stop.into()))
    };
    let too_large = found
        .growth()
        .iter()
        .find(|growth| growth.order > MOST_ELEMENTS)
        .map(|growth| Heap(growth.heap.0 - 1));
    let most = if game.last_heap().is_some() {
        MOST_HEAPS
    } else if found.is_solved() {
        LAST_PERIODIC_HEAP
    } else {
        USUAL_HEAPS
    };
    let too_far = (found.tabled_heaps() > most + 1).then_some(Heap(most));
    let beyond = beyond(&found);
    let quotient = too_large.into_iter().chain(too_far).min().map_or(Ok(found), up_to)?;
    let beyond = beyond
        .filter(|_| reach(&quotient).is_some())
        .map(|text| Section::new("Larger positions", [text.into()]));
    let short = |quotient: &Quotient| {
        let Some(exceptions) = few_exceptions(quotient, budget)? else { return Ok(None) };
        with_exceptions(quotient, &Values::new(&game, reach(quotient), budget)?, exceptions, budget).map(Some)
    };
    // Boards must be sorted into kinds either way, and then a few rules for letters are less to learn.
    let has_few_relations = quotient.monoid().relations().len() <= FEW_RELATIONS;
    let best = if game.last_heap().is_some() && has_few_relations { None } else { short(&quotient)? };
    let mut body = best.map_or_else(|| by_letters(&quotient, has_few_relations, budget), Ok)?;
    if !body.short && game.last_heap().is_none() {
        for last in
            quotient.growth().iter().rev().map(|growth| Heap(growth.heap.0 - 1)).filter(|last| last.0 > 1)
        {
            let Some(small) = short(&up_to(last)?)? else { continue };
            let retitled = |section: Section| Section {
                title: format!("A short way for heaps up to {last}: {}", section.title.to_lowercase()),
                ..section
            };
            body.sections.extend(small.sections.into_iter().take(2).map(retitled));
            break;
        }
    }
    body.sections.extend(beyond.into_iter().chain(lone_parts(&game, body.last_heap, budget)?));
    Ok(body)
}

/// The parts of a finite game past `last`, each on its own, if they are few and soon solved.
fn lone_parts(game: &Game, last: Option<Heap>, budget: &Budget) -> Result<Option<Section>, Halt> {
    let Some((last, end)) = last.zip(game.last_heap()).filter(|(last, end)| end.0 - last.0 <= FEW_PARTS)
    else {
        return Ok(None);
    };
    let (mut solver, mut outcomes) = (Solver::default(), Vec::new());
    let search = budget.time_left().map_or(budget.clone(), |left| budget.for_at_most(left / 2));
    for part in (last.0 + 1..=end.0).filter_map(|heap| game.sum([Heap(heap)])) {
        let Ok(outcome) = solver.outcome(&part, Play::Misere, &search) else { return Ok(None) };
        outcomes.push(outcome);
    }
    let title = |heap: Heap| {
        format!(
            "On its own, and not in a sum, each of these is {}:",
            outcomes[(heap.0 - last.0 - 1) as usize]
        )
    };
    Ok(Some(Section::new(
        "The larger parts",
        parts::drawn(game, (last.0 + 1..=end.0).map(Heap), title, budget)?,
    )))
}

/// What is known past the sheet.
fn beyond(found: &Quotient) -> Option<String> {
    let solved = if found.is_whole_game() {
        "The whole game is solved, but its tables are too long for a sheet.".to_owned()
    } else if let Some(heap) = found.infinite_from() {
        let name = found
            .game()
            .components()
            .map_or(format!("heap {heap}"), |names| abridged(names[heap.index()].clone()));
        format!("With {name}, no finite table will do.")
    } else {
        format!("The search for a strategy was stopped by {}.", found.stopped_by()?)
    };
    Some(format!("{solved} Mexwell may still solve any one position."))
}

fn with_exceptions(
    quotient: &Quotient,
    values: &Values,
    [in_p, in_n]: Exceptions,
    budget: &Budget,
) -> Result<Body, Halt> {
    let (game, noun) = (quotient.game(), noun(quotient.game()));
    let mut how: Vec<Block> = vec![
        format!("Play as if the last move won: a position is P exactly when the values of its {noun}s XOR to 0, unless it is one of the exceptions below. {XOR}").into(),
        format!(
            "An exception must account for every {noun} of the position. An even number may be none{}.",
            if in_p.iter().chain(&in_n).any(|sum| sum.contains("k,") || sum.contains("k ") || sum.ends_with('k')) { ", and k stands for any of 0, 1, 2, …" } else { "" }
        ).into(),
    ];
    for (title, sums) in
        [("These are P, although the XOR is not 0:", in_p), ("These are N, although the XOR is 0:", in_n)]
    {
        how.extend((!sums.is_empty()).then(|| [title.into(), Block::List(sums)]).into_iter().flatten());
    }
    let kind = |heap| format!("Kind {}, of value {}:", word(quotient, heap), values.of(heap));
    let table = match game.last_heap() {
        Some(_) => Section::new(
            "The values",
            parts::drawn(game, (1..=values.last_listed.0).map(Heap), kind, budget)?,
        ),
        None => values.section(quotient.is_whole_game(), budget)?,
    };
    let worked = worked::section(game, values.last_listed, Play::Misere, budget, |heaps| {
        let (xor, mut steps) = values.xor(heaps);
        let is_p = quotient
            .is_p_position(&heaps.iter().map(|&heap| (heap, 1)).collect_vec())
            .expect("it covers these heaps");
        let is_special = is_p != (xor == 0);
        steps.push(
            format!("It is {} exception, so it is {}.", if is_special { "an" } else { "no" }, letter(is_p))
                .into(),
        );
        Reading { is_p, is_special, steps }
    })?;
    let sections = [table, Section::new("Who wins", how)].into_iter().chain(worked).collect();
    Ok(Body { short: values.is_short(), last_heap: values.last_heap(), sections })
}

fn word(quotient: &Quotient, heap: Heap) -> String {
    quotient.monoid().normal_form(quotient.phi(heap).expect("it covers the heap")).to_string()
}

fn by_letters(quotient: &Quotient, has_few_relations: bool, budget: &Budget) -> Result<Body, Halt> {
    const COLUMNS: u64 = 6;
    let (game, monoid, noun) = (quotient.game(), quotient.monoid(), noun(quotient.game()));
    let last = Heap(quotient.tabled_heaps() - 1);
    let short = has_few_relations && (game.last_heap().is_none() || last.0 <= FEW_PARTS);
    let apology =
        if short { "" } else { "No short strategy was found for this game, so here are its tables. " };
    let mut words =
        vec![format!("{apology}Each {noun} has a word. The word 1 has no letters, and b^2 is bb.").into()];
    words.extend(match game.last_heap() {
        Some(_) => parts::drawn(
            game,
            (1..=last.0).map(Heap),
            |heap| format!("Word {}:", word(quotient, heap)),
            budget,
        )?,
        None => vec![heap_table(last.0, COLUMNS, |heap| word(quotient, heap))],
    });
    words.extend(quotient.periodicity().map(|repeat| {
        format!("A larger heap has the word of the heap that is {} smaller.", repeat.period).into()
    }));
    let or_none =
        |items: Vec<String>| if items.is_empty() { "There are none.".into() } else { Block::Run(items) };
    let how = [
        format!("Put the words of all the {noun}s together; the order of the letters plays no part. Then replace the left side of any of these rules by its right side, for as long as one applies:").into(),
        or_none(monoid.relations().iter().map(ToString::to_string).collect()),
        "The position is P exactly when one of these words is left:".into(),
        or_none(quotient.p_portion().map(|x| monoid.normal_form(x).to_string()).collect()),
    ];
    let worked = worked::section(game, last, Play::Misere, budget, |heaps| {
        let (x, words) = (
            quotient.value(heaps).expect("it covers these heaps"),
            heaps.iter().map(|&heap| word(quotient, heap)).collect_vec(),
        );
        let (is_p, product) = (quotient.is_p(x), monoid.normal_form(x));
        let found = if words.len() > 1 {
            format!("The words are {}, which shorten to {product}", listed(&words, "and"))
        } else {
            format!("Its word is {product}")
        };
        Reading { is_p, is_special: true, steps: vec![format!("{found}. So it is {}.", letter(is_p)).into()] }
    })?;
    let sections =
        [Section::new("The words", words), Section::new("Who wins", how)].into_iter().chain(worked).collect();
    Ok(Body { short, last_heap: reach(quotient), sections })
}

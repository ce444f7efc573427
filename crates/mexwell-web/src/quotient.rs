//! Requests about a quotient. The page holds one as the text of its file, so that it outlives a worker.
//!
//! That text proves nothing, so the summary comes from the job that solved or checked it, and [`describe`] only lays it out.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use mexwell_core::algebra::BipartiteMonoid;
use mexwell_core::games::{Progress, Stop};
use mexwell_core::present::{Block, QuotientSummary, Wave};
use mexwell_core::quotient::{Milestone, ResumeError, Traits};
use mexwell_core::{Budget, Game, Heap, Quotient, SavedQuotient, Verdict, check, monoid};
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use web_time::Instant;

use crate::{Event, Fault, file, json, report};

const PROGRESS_PAUSE: Duration = Duration::from_millis(50);

// The page shows no more than these.
const MOST_RELATIONS: usize = 2000;
const MOST_WORDS: usize = 1000;
const MOST_HEAPS: u64 = 1500;
const LONGEST_NAME: usize = 200;

/// A quotient that was just solved or checked, with the text of its file.
#[derive(Serialize, TS)]
pub struct Proved {
    saved: String,
    summary: QuotientSummary,
    rule: Vec<Block>,
    wave: Option<Wave>,
}

/// Some games finish millions of heaps a second, and an event for each would freeze the page.
struct Outbox {
    due: Instant,
    repeats: Vec<Heap>,
}

impl Outbox {
    /// Returns whether it was time to send.
    fn send_if_due(&mut self) -> bool {
        let now = Instant::now();
        if now < self.due {
            return false;
        }
        self.due = now + PROGRESS_PAUSE;
        if !self.repeats.is_empty() {
            report(&json(&Event::Repeats { earlier: std::mem::take(&mut self.repeats) }), "");
        }
        true
    }
}

pub fn solve(game: &str, heaps: Option<u64>, budget: &Budget) -> Result<Proved, Fault> {
    let outbox = Arc::new(Mutex::new(Outbox { due: Instant::now() + PROGRESS_PAUSE, repeats: Vec::new() }));
    let shared = outbox.clone();
    let budget = budget.clone().with_progress(move |progress| {
        if let Progress::Quotient { heap, next_order_at_least, .. } = progress
            && shared.lock().expect("there is one thread").send_if_due()
        {
            report(&json(&Event::Progress { heap, bound: next_order_at_least }), "");
        }
    });
    let outbox = || outbox.lock().expect("there is one thread");
    // Most heaps only repeat an earlier value, and then the tables need not be sent again.
    let send = |milestone: Milestone<'_>| match milestone.repeats().filter(|_| milestone.heap() > Heap(1)) {
        _ if Some(milestone.heap().0) == heaps => {}
        Some(earlier) => {
            outbox().repeats.push(earlier);
            outbox().send_if_due();
        }
        None => {
            outbox().repeats.clear();
            let quotient = milestone.quotient();
            let finished = Event::Finished(Box::new(proved(&quotient, String::new())));
            report(&json(&finished), &quotient.save().to_json());
        }
    };
    let quotient = Quotient::solve_observed(&Game::parse(game, &budget)?, heaps.map(Heap), &budget, send)?;
    Ok(proved(&quotient, quotient.save().to_json()))
}

fn proved(quotient: &Quotient, saved: String) -> Proved {
    Proved { saved, summary: quotient.summary(), rule: quotient.rule_blocks(), wave: quotient.wave() }
}

pub fn read(text: &str, budget: &Budget) -> Result<(Game, SavedQuotient), Fault> {
    let saved = file::parse(text)?;
    let game = saved
        .read_game(budget)
        .map_err(|error| Fault::new(format!("cannot read the file's game: {error}")))?;
    Ok((game, saved))
}

/// A claim that is neither proved nor refuted has no verdict, and gives a fault that says so.
pub fn verdict(text: &str, budget: &Budget) -> Result<Verdict, Fault> {
    let (game, saved) = read(text, budget)?;
    Ok(check(&game, &saved, budget)?)
}

/// A file from elsewhere is shown only once it is proved. It is kept as it is, since it may hold its game's rules.
pub fn load(text: &str, budget: &Budget) -> Result<Proved, Fault> {
    let (game, saved) = read(text, budget)?;
    match Quotient::verify(&game, &saved, budget) {
        Ok(quotient) => Ok(proved(&quotient, saved.to_json())),
        Err(ResumeError::Wrong(reason)) => Err(Fault::new(format!("the file is refuted: {reason}"))),
        Err(error) => Err(error.into()),
    }
}

/// How a run ended whose worker is gone, with the last progress that it reported.
#[derive(Deserialize, TS)]
pub struct Ending {
    by: Stop,
    /// For each heap that was finished after the file was sent, an earlier one that has its value.
    repeats: Vec<Heap>,
    heap: Heap,
    bound: usize,
}

#[derive(Serialize, TS)]
pub struct Layout {
    saved: String,
    traits: Option<Traits>,
    generators: Vec<HeapValue>,
    relations: Vec<[String; 2]>,
    relation_count: usize,
    p_portion: Vec<String>,
    phi: Vec<HeapValue>,
    phi_count: u64,
}

#[derive(Serialize, TS)]
struct HeapValue {
    heap: Heap,
    name: Option<String>,
    #[serde(flatten)]
    value: Element,
}

#[derive(Serialize, TS)]
pub struct Element {
    element: usize,
    word: String,
    in_p: bool,
}

pub fn describe(text: &str, ending: Option<Ending>, budget: &Budget) -> Result<Layout, Fault> {
    let (game, mut saved) = read(text, budget)?;
    if let Some(Ending { by, repeats, heap, bound }) = ending {
        saved = Quotient::restore(&game, &saved, budget)?.save_stopped(&repeats, by, heap, bound);
    }
    let quotient = Quotient::restore(&game, &saved, budget)?;
    let (monoid, traits) = (quotient.monoid(), quotient.traits(budget).ok());
    let word = |x: monoid::Element| monoid.normal_form(x).to_string();
    let name = |heap: Heap| -> Option<String> {
        let name = &game.components()?[heap.0 as usize];
        Some(name.chars().take(LONGEST_NAME).chain(name.chars().nth(LONGEST_NAME).map(|_| '…')).collect())
    };
    let heap = |heap: Heap| {
        let x = quotient.phi(heap).expect("the heap is covered");
        let value = Element { element: x.index(), word: word(x), in_p: quotient.is_p(x) };
        HeapValue { heap, name: name(heap), value }
    };
    let (end, relations) = (quotient.tabled_heaps(), monoid.relations());
    let shown = relations.iter().take(MOST_RELATIONS);
    Ok(Layout {
        saved: saved.to_json(),
        traits,
        generators: quotient.generator_heaps().iter().copied().map(heap).collect(),
        relations: shown.map(|relation| [relation.left.to_string(), relation.right.to_string()]).collect(),
        relation_count: relations.len(),
        p_portion: quotient.p_portion().take(MOST_WORDS).map(word).collect(),
        phi: (0..end.min(MOST_HEAPS)).map(Heap).map(heap).collect(),
        phi_count: end,
    })
}

/// The last quotient that was asked about, with its text.
#[derive(Default)]
pub struct Shelf(Option<(String, BipartiteMonoid)>);

impl Shelf {
    pub fn take(&mut self, text: String, budget: &Budget) -> Result<&BipartiteMonoid, Fault> {
        let kept = match self.0.take().filter(|(kept, _)| *kept == text) {
            Some(kept) => kept,
            None => {
                let (game, saved) = read(&text, budget)?;
                (text, Quotient::restore(&game, &saved, budget)?.into())
            }
        };
        Ok(&self.0.insert(kept).1)
    }
}

/// The product of the words in `text`.
pub fn word(monoid: &BipartiteMonoid, text: &str) -> Result<Element, Fault> {
    // Where there is a comma, spaces do not part words, and so may stand inside brackets.
    let x = monoid
        .parse_elements(&format!("{text},"))?
        .into_iter()
        .fold(monoid::Element::IDENTITY, |x, y| monoid.monoid().product(x, y));
    Ok(Element { element: x.index(), word: monoid.word(x), in_p: monoid.is_p(x) })
}

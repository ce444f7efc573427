//! The page's engine: one request in, one answer out, both as JSON. [`declarations`] gives their types.
//!
//! Nothing here can be interrupted. The page stops a job by ending its worker, so a long job reports what it has as it goes.

mod fault;
mod file;
mod lean;
mod play;
mod quotient;
mod rule;
mod sequence;
mod table;

use std::cell::RefCell;
use std::collections::BTreeSet;

use mexwell_core::play::{Move, Outcome, Review};
use mexwell_core::present::{Lesson, Scene, Sheet, lessons};
use mexwell_core::{Budget, Heap, Solver, Verdict};
use serde::{Deserialize, Serialize};
use ts_rs::{Config, TS, TypeVisitor};
use wasm_bindgen::prelude::wasm_bindgen;

use self::fault::Fault;

#[wasm_bindgen(js_namespace = mexwellHost)]
extern "C" {
    /// An event as JSON, with a text that is too long to be worth quoting inside it.
    fn report(event: &str, attachment: &str);
    fn values(values: &[u32]);
    fn panicked(message: &str);
}

#[derive(Deserialize, TS)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Request {
    Games,
    Lessons(play::Question),
    Solve(play::Question),
    Opening(play::Question),
    Scene(play::Question),
    Choose(play::Question),
    Review(play::Game),
    Strategy { game: String, heaps: Option<u64>, play: play::Convention },
    Table(table::Grid),
    Cell(table::Place),
    Judge { saved: String, sum: String },
    Quotient { game: String, heaps: Option<u64> },
    Load { text: String },
    Describe { saved: String, stop: Option<quotient::Ending> },
    Diagram { saved: String },
    Word { saved: String, word: String },
    Check { saved: String },
    Sequence { game: String, heaps: Option<u64> },
    Lean(lean::Subject),
}

/// Each has the kind of its request.
#[derive(Serialize, TS)]
#[serde(tag = "kind", content = "value", rename_all = "lowercase")]
enum Answer {
    Games(Vec<play::ListedGame>),
    Lessons(Vec<Lesson>),
    Solve(play::Solution),
    Opening(Scene),
    Scene(Scene),
    Choose { outcome: Outcome, r#move: Option<Move> },
    Review(Review),
    Strategy(Sheet),
    Table(table::Shown),
    Cell(String),
    Judge(Option<rule::Judgement>),
    Quotient(quotient::Proved),
    Load(quotient::Proved),
    Describe(quotient::Layout),
    Diagram(String),
    Word(quotient::Element),
    Check(Verdict),
    Sequence(sequence::Sequence),
    Lean(String),
}

#[derive(Serialize, TS)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Event {
    Progress { heap: u64, bound: usize },
    Finished(Box<quotient::Proved>),
    Repeats { earlier: Vec<Heap> },
    Table { table: table::Shown },
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("plain data serialises")
}

/// What lasts from one request to the next, to save time.
#[derive(Default)]
struct Engine {
    /// One solver serves a whole game.
    player: Solver,
    shelf: quotient::Shelf,
    judge: rule::Judge,
}

impl Engine {
    fn answer(&mut self, request: &str, budget: &Budget) -> Result<Answer, Fault> {
        Ok(match serde_json::from_str(request)? {
            Request::Games => Answer::Games(play::games()),
            Request::Lessons(question) => Answer::Lessons(lessons(&question.parse()?.0, question.play())),
            Request::Solve(question) => Answer::Solve(question.solve(budget)?),
            Request::Opening(question) => Answer::Opening(question.scene(true, budget)?),
            Request::Scene(question) => Answer::Scene(question.scene(false, budget)?),
            Request::Choose(question) => question.choose(&mut self.player, budget)?,
            Request::Review(game) => Answer::Review(game.review(&mut self.player, budget)?),
            Request::Strategy { game, heaps, play } => {
                let time = heaps.is_none().then_some(Sheet::SEARCH_TIME);
                let budget = time.into_iter().fold(budget.clone(), Budget::with_time_limit);
                Answer::Strategy(Sheet::read(&game, play.into(), heaps.map(Heap), &budget)?)
            }
            Request::Cell(place) => Answer::Cell(place.position()?),
            Request::Judge { saved, sum } => Answer::Judge(self.judge.judge(saved, &sum, budget)?),
            Request::Table(grid) => Answer::Table(grid.fill(budget)?),
            Request::Quotient { game, heaps } => Answer::Quotient(quotient::solve(&game, heaps, budget)?),
            Request::Load { text } => Answer::Load(quotient::load(&text, budget)?),
            Request::Describe { saved, stop } => Answer::Describe(quotient::describe(&saved, stop, budget)?),
            Request::Diagram { saved } => {
                Answer::Diagram(self.shelf.take(saved, budget)?.divisibility_diagram()?.svg())
            }
            Request::Word { saved, word } => {
                Answer::Word(quotient::word(self.shelf.take(saved, budget)?, &word)?)
            }
            Request::Check { saved } => Answer::Check(quotient::verdict(&saved, budget)?),
            Request::Sequence { game, heaps } => Answer::Sequence(sequence::compute(&game, heaps, budget)?),
            Request::Lean(subject) => Answer::Lean(subject.write(budget)?),
        })
    }
}

#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| panicked(&panic.to_string())));
}

/// Gives `{"Ok": Answer}` or `{"Err": Fault}`.
#[wasm_bindgen]
pub fn answer(request: &str, mebibytes: u32) -> String {
    thread_local!(static ENGINE: RefCell<Engine> = RefCell::default());
    let budget = Budget::default().with_memory_limit(u64::from(mebibytes) << 20);
    json(&ENGINE.with_borrow_mut(|engine| engine.answer(request, &budget)))
}

/// The protocol in TypeScript, for `web/build.mjs`. Any other program would have to compile the core again.
#[wasm_bindgen]
pub fn declarations() -> String {
    struct Declarations(BTreeSet<String>);
    impl TypeVisitor for Declarations {
        fn visit<T: TS + 'static + ?Sized>(&mut self) {
            let config = Config::new().with_large_int("number");
            // Only a derived type has a path, and a declaration.
            if T::output_path().is_some() && self.0.insert(format!("export {}\n", T::decl(&config))) {
                T::visit_dependencies(self);
            }
        }
    }
    let mut declarations = Declarations(BTreeSet::new());
    <(Request, Answer, Event, Fault)>::visit_generics(&mut declarations);
    declarations.0.into_iter().collect()
}

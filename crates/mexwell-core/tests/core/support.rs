use std::fmt::Display;
use std::hash::Hash;
use std::marker::PhantomData;

use mexwell_core::play::{Genus, Move, Outcome, Solution};
use mexwell_core::{
    Budget, Game, Halt, Heap, Moves, Play, Position, Quotient, Ruleset, SavedQuotient, Solver, Verdict, check,
};

use crate::plain_search::PlainSearch;

/// The rows of a table in `reference/`, without its comments and header.
pub fn reference(name: &str) -> Vec<Vec<String>> {
    let text =
        std::fs::read_to_string(format!("{}/../../reference/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let rows: Vec<Vec<String>> = text
        .lines()
        .filter(|line| !line.starts_with('#'))
        .skip(1)
        .map(|line| line.split('\t').map(str::to_owned).collect())
        .collect();
    assert!(!rows.is_empty());
    rows
}

pub fn game(text: &str) -> Game {
    Game::parse(text, &Budget::default()).unwrap_or_else(|error| panic!("{text}: {error}"))
}

pub fn solve(text: &str, heaps: Option<u64>) -> Quotient {
    Quotient::solve(&game(text), heaps.map(Heap), &Budget::default()).unwrap()
}

pub fn solve_in_memory(text: &str, heaps: Option<u64>, bytes: u64) -> Quotient {
    Quotient::solve(&game(text), heaps.map(Heap), &Budget::default().with_memory_limit(bytes)).unwrap()
}

pub fn verdict(saved: &SavedQuotient) -> Verdict {
    check(&game(&saved.game), saved, &Budget::default()).unwrap()
}

/// The checker refutes the claim for the `expected` reason or, if that starts with `?`, does not decide it.
#[track_caller]
pub fn assert_objection(saved: &SavedQuotient, expected: &str) {
    let said = check(&game(&saved.game), saved, &Budget::default())
        .map_or_else(|halt| halt.to_string(), |verdict| verdict.to_string());
    let start = if expected.starts_with('?') { "not decided" } else { "refuted" };
    assert!(said.starts_with(start) && said.contains(expected.trim_start_matches('?')), "{expected}: {said}");
}

/// As `assert_objection`, after a change to the claim.
#[track_caller]
pub fn assert_objection_after(saved: &SavedQuotient, change: impl Fn(&mut SavedQuotient), expected: &str) {
    let mut saved = saved.clone();
    change(&mut saved);
    assert_objection(&saved, expected);
}

pub fn assert_valid(quotient: &Quotient) {
    let verdict = check(quotient.game(), &quotient.save(), &Budget::default()).unwrap();
    assert!(verdict.valid, "{}: {}", quotient.game(), verdict.reason);
}

/// Whether the quotient calls the sum P, if it judges it at all.
pub fn calls_p(quotient: &Quotient, heaps: &[Heap]) -> Option<bool> {
    quotient.is_p_position(&heaps.iter().map(|&heap| (heap, 1)).collect::<Vec<_>>())
}

/// The quotient judges each of the sums, and as plain search does.
pub fn assert_judges_rightly(quotient: &Quotient, sums: impl IntoIterator<Item = Vec<Heap>>) {
    let mut search = PlainSearch::new(quotient.game());
    for sum in sums {
        let (game, is_p) = (quotient.game(), search.is_misere_p(&sum));
        assert_eq!(calls_p(quotient, &sum), Some(is_p), "{game}: {sum:?}");
        assert!(quotient.value(&sum).is_none_or(|value| quotient.is_p(value) == is_p), "{game}: {sum:?}");
    }
}

pub fn options(game: &Game, heap: Heap) -> Vec<Vec<Heap>> {
    let mut options = Vec::new();
    game.for_each_option(heap, &Budget::default(), |parts| options.push(parts.to_vec())).unwrap();
    options
}

pub fn position(text: &str) -> Position {
    Position::parse(text).unwrap_or_else(|error| panic!("{text}: {error}"))
}

pub fn solution(text: &str, play: Play) -> Solution {
    solution_by(&mut Solver::default(), text, play)
}

pub fn solution_by(solver: &mut Solver, text: &str, play: Play) -> Solution {
    solver.solve(&position(text), play, &Budget::default()).unwrap()
}

pub fn genus(position: &Position) -> Genus {
    Solver::default().genus(position, &Budget::default()).unwrap()
}

pub fn reached(solution: &Solution) -> Vec<String> {
    solution.winning_moves.iter().map(|step| step.to.to_string()).collect()
}

pub fn moves(from: &Position, play: Play) -> Vec<Move> {
    from.moves(play, usize::MAX, &Budget::default()).unwrap()
}

pub fn is_lost(solver: &mut Solver, position: &Position, play: Play) -> bool {
    solver.outcome(position, play, &Budget::default()).unwrap() == Outcome::P
}

/// So many rounds of a random test or, under `scripts/test quick`, the first quarter of them.
pub fn rounds(all: usize) -> usize {
    if std::env::var_os("MEXWELL_QUICK").is_some() { all.div_ceil(4) } else { all }
}

/// The rules that a function from a component to its options gives.
pub fn ruleset<C: Clone + Eq + Hash + Display, F: Fn(&C) -> Vec<Vec<C>>>(options: F) -> Rules<C, F> {
    Rules(options, PhantomData)
}

pub struct Rules<C, F>(F, PhantomData<C>);

impl<C: Clone + Eq + Hash + Display, F: Fn(&C) -> Vec<Vec<C>>> Ruleset for Rules<C, F> {
    type Component = C;

    fn moves(&self, from: &C, moves: &mut Moves<C>) -> Result<(), Halt> {
        self.0(from).iter().try_for_each(|parts| moves.add(parts))
    }

    fn notation(&self, component: &C) -> String {
        component.to_string()
    }
}

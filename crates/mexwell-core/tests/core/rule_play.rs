//! Play and comparison by leader, automaton and counter rules.

use std::collections::BTreeSet;

use fastrand::Rng;
use itertools::Itertools;
use mexwell_core::play::{Method, Outcome};
use mexwell_core::{Budget, Game, Heap, Play, Position, Solver};

use crate::plain_search::PlainSearch;
use crate::support::{
    calls_p, game, is_lost, options, position, reached, reference, solution, solution_by, solve,
};

/// A solver that has met a sum so large that only the game's rule could judge it.
fn solver_after(huge_sum: &str) -> Solver {
    let mut solver = Solver::default();
    solver.outcome(&position(huge_sum), Play::Misere, &Budget::default()).unwrap();
    solver
}

fn written(game: &Game, heaps: &[Heap]) -> Position {
    game.sum(heaps.iter().copied()).unwrap()
}

fn tokens_in(text: &str) -> Vec<u64> {
    let heaps = text.split_once('(').map_or("", |(_, heaps)| heaps.trim_end_matches(')'));
    heaps.split(',').filter_map(|heap| heap.parse().ok()).sorted().collect()
}

/// Returns the method that was used.
fn assert_winning_moves(
    solver: &mut Solver,
    game: &Game,
    heaps: &[Heap],
    is_p: &mut dyn FnMut(&[Heap]) -> bool,
) -> Method {
    let mut expected = BTreeSet::new();
    for (index, &mover) in heaps.iter().enumerate() {
        for parts in options(game, mover) {
            let option = [&heaps[..index], &parts, &heaps[index + 1..]].concat();
            if is_p(&option) {
                expected.insert(option.iter().map(|heap| heap.0).sorted().collect_vec());
            }
        }
    }
    let solution = solver.solve(&written(game, heaps), Play::Misere, &Budget::default()).unwrap();
    let found: BTreeSet<_> =
        solution.winning_moves.iter().map(|step| tokens_in(&step.to.to_string())).collect();
    assert_eq!(found, expected, "{game}: {heaps:?}");
    assert_eq!(solution.outcome == Some(Outcome::P), is_p(heaps));
    assert_eq!(solution.winning_move_count, Some(solution.winning_moves.len() as u128));
    solution.method.unwrap()
}

#[test]
fn winning_moves_are_those_of_plain_search() {
    let (game, mut solver) = (game("4.7"), solver_after("4.7(10^15)"));
    let mut search = PlainSearch::new(&game);
    for (large, small) in (14..=20).cartesian_product(1..=8) {
        let heaps = [Heap(small), Heap(large)];
        let method = assert_winning_moves(&mut solver, &game, &heaps, &mut |heaps| search.is_misere_p(heaps));
        assert_eq!(method, Method::Leader);
    }
}

#[test]
fn winning_moves_in_long_heaps_are_those_of_trying_every_split() {
    let mut random = Rng::with_seed(1);
    for (name, method) in [("0.26", Method::Leader), ("0.516", Method::Leader), ("0.54", Method::Automaton)] {
        let (quotient, mut solver) = (solve(name, None), solver_after(&format!("{name}(10^15)")));
        let mut is_p = |heaps: &[Heap]| calls_p(&quotient, heaps).unwrap();
        for _ in 0..300 {
            let mut heaps =
                (0..random.usize(..4)).map(|_| Heap(1 + (random.u64(..400) >> random.u8(..6)))).collect_vec();
            heaps.extend(vec![Heap(random.u64(100..500)); random.usize(1..=3) / 3 + 1]);
            assert_eq!(assert_winning_moves(&mut solver, quotient.game(), &heaps, &mut is_p), method);
        }
    }
}

#[test]
fn the_winning_moves_in_the_largest_heaps_are_counted() {
    let sum = solution("4.7(2^62, 2^62, 2)", Play::Misere);
    // Heap 2 can go to (1,1). An even heap must leave XOR 0, so it splits into two equal values, and the other
    // huge heap must not then lead by 4 or more; no split loses that much weight.
    assert_eq!(sum.winning_move_count, Some(1 + (1 << 61)));
    let lone = solution("0.54(7000000000000001)", Play::Misere);
    assert_eq!(reached(&lone), ["0.54(3500000000000000,3500000000000000)"]);
}

#[test]
fn a_small_component_of_another_game_joins_the_rule() {
    let mut solver = Solver::default();
    for heap in 1_000_000..1_000_004 {
        let [mixed, own] = [format!("4.7({heap}) + *1"), format!("4.7({heap}, 1)")]
            .map(|text| solution_by(&mut solver, &text, Play::Misere));
        assert_eq!((mixed.outcome, mixed.winning_move_count), (own.outcome, own.winning_move_count));
    }
}

fn assert_comparison(solver: &mut Solver, game: &Game, sides: [&Position; 2]) -> bool {
    let comparison = solver.compare_within(sides[0], sides[1], game, &Budget::default()).unwrap();
    if !comparison.equal.unwrap() {
        let summand = comparison.distinguisher.expect("it is within the limits");
        let [first, second] = sides.map(|side| is_lost(solver, &(side + &summand), Play::Misere));
        assert_ne!(first, second, "{} and {}, beside {summand}", sides[0], sides[1]);
    }
    comparison.equal.unwrap()
}

/// Heaps up to `largest` are told apart, if at all, by heaps up to `last_heap`.
fn assert_equality_is_that_of_the_quotient(name: &str, largest: u64, last_heap: u64) {
    let (exact, mut solver) = (solve(name, Some(last_heap)), solver_after(&format!("{name}(10^15)")));
    let (game, mut random, mut equal) = (exact.game(), Rng::with_seed(2), 0);
    let mut sums = (0..200)
        .map(|_| vec![Heap(random.u64(1..=largest)), Heap(1 + (random.u64(..largest) >> random.u8(..4)))])
        .collect_vec();
    // Neighbours in this order are often equal.
    sums.sort_by_key(|heaps| exact.value(heaps));
    for (first, second) in sums.iter().tuple_windows() {
        let is_equal = assert_comparison(&mut solver, game, [&written(game, first), &written(game, second)]);
        assert_eq!(is_equal, exact.value(first) == exact.value(second), "{name}: {first:?}, {second:?}");
        equal += usize::from(is_equal);
    }
    assert!((20..180).contains(&equal), "{name}: {equal}");
}

#[test]
fn equality_within_the_game_is_that_of_a_much_longer_quotient() {
    assert_equality_is_that_of_the_quotient("4.7", 18, 50);
    assert_equality_is_that_of_the_quotient("0.26", 30, 90);
    assert_equality_is_that_of_the_quotient("0.54", 60, 100);
}

#[test]
fn huge_heaps_are_compared() {
    let cases = [
        ("4.7", "10^15, 10^15", "10^15, 10^15, 1, 1", true),
        ("4.7", "10^15, 5", "10^15, 2, 2, 1", true),
        ("4.7", "10^15", "1000000000000002", false),
        ("4.7", "10^15, 20", "1000000000000002, 18", false),
        ("0.54", "7000000000000004", "5", true),
        ("0.54", "7000000000000000", "7000000000000007", false),
    ];
    for (name, group) in &cases.iter().chunk_by(|case| case.0) {
        let mut solver = Solver::default();
        for &(_, first, second, is_equal) in group {
            let sides = [first, second].map(|heaps| position(&format!("{name}({heaps})")));
            let found = assert_comparison(&mut solver, &game(name), sides.each_ref());
            assert_eq!(found, is_equal, "{name}: {first} and {second}");
        }
    }
}

#[test]
fn huge_sums_are_judged_by_counter_rules() {
    let mut solver = Solver::default();
    for row in reference("counter-outcomes.tsv") {
        let solution = solution_by(&mut solver, &row[0], Play::Misere);
        assert_eq!(
            (solution.outcome.unwrap().to_string(), solution.method),
            (row[1].clone(), Some(Method::Counter))
        );
        assert_eq!(solution.winning_moves.is_empty(), row[1] == "P");
        assert!(solution.winning_moves.iter().all(|step| is_lost(&mut solver, &step.to, Play::Misere)));
    }
}

#[test]
fn winning_moves_by_a_counter_rule_and_beyond_it_are_those_of_plain_search() {
    let mut random = Rng::with_seed(3);
    // The rule of 4.76 judges only so many heaps of 6.
    for (name, open, last) in [("0.354", 5, 7), ("4.76", 5, 7), ("0.3122", 7, 9)] {
        let (game, mut solver) = (game(name), solver_after(&format!("10^9 x {name}({open})")));
        let mut search = PlainSearch::new(&game);
        let methods = (0..80).map(|_| {
            let mut heaps = (0..random.usize(..5)).map(|_| Heap(random.u64(1..=last))).collect_vec();
            heaps.push(Heap(random.u64(open..=last)));
            assert_winning_moves(&mut solver, &game, &heaps, &mut |heaps| search.is_misere_p(heaps))
        });
        let methods = methods.collect_vec();
        assert!(methods.contains(&Method::Counter) && methods.contains(&Method::Search), "{name}");
    }
}

#[test]
fn brace_games_and_small_components_of_other_games_play_by_counter_rules() {
    let mut solver = Solver::default();
    let mut solve = |text: String| solution_by(&mut solver, &text, Play::Misere);
    for more in 0..12 {
        let sum = format!("{} x 0.354(3) + 4000000000 x 0.354(5) + 0.354(4)", 999_999_994 + more);
        let [mixed, own] = [" + *1", " + 0.354(1)"].map(|summand| solve(sum.clone() + summand));
        assert_eq!((mixed.method, mixed.outcome), (Some(Method::Counter), own.outcome));
    }
    assert_eq!(solve("10^12 x {{{2},0},0}".to_owned()).method, Some(Method::Counter));
}

#[test]
fn a_counter_rule_tells_sums_apart_and_calls_none_equal_beyond_its_domain() {
    let (octal, mut solver) = (game("0.354"), Solver::default());
    for copies in [3, 1_000_000] {
        let sides = [copies, copies + 6].map(|copies| position(&format!("{copies} x 0.354(5)")));
        assert!(!assert_comparison(&mut solver, &octal, [&sides[0], &sides[1]]));
    }
    let sides = ["0.354(5)", "0.354(5,1,1)"].map(position);
    assert_eq!(solver.compare_within(&sides[0], &sides[1], &octal, &Budget::default()).unwrap().equal, None);
}

//! The search engine on real games: with a table that overflows, with threads, stopped, and resumed.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU32, Ordering};

use mexwell_core::games::Stop;
use mexwell_core::play::{Outcome, SavedSearch};
use mexwell_core::sequence::Nimber;
use mexwell_core::{Budget, Play, Solver};

use crate::support::{position, reached, solution};

/// Positions that take tens of thousands of steps, with their published values.
const VALUES: [(&str, u64); 4] =
    [("cram(5x6)", 2), ("cram(3x12)", 1), ("node-kayles(queens(10))", 0), ("sprouts(9)", 1)];

/// A budget that ends at its poll number `polls`.
fn ending_at(polls: u32) -> Budget {
    let count = AtomicU32::new(0);
    Budget::default().with_interrupt(move || count.fetch_add(1, Ordering::Relaxed) >= polls)
}

#[test]
fn a_table_that_overflows_and_a_second_thread_change_no_value() {
    for ((text, value), (bytes, threads)) in
        itertools::iproduct!(VALUES, [(1 << 30, 2), (600 << 10, 1), (600 << 10, 2)])
    {
        let budget =
            Budget::default().with_memory_limit(bytes).with_threads(threads).with_interrupt(|| false);
        let found =
            Solver::default().with_most_moves(0).solve(&position(text), Play::default(), &budget).unwrap();
        assert_eq!(found.grundy, Some(Nimber(value)), "{text} in {bytes} bytes");
    }
}

#[test]
fn a_resumed_search_does_less_and_says_that_it_is_stated() {
    let misere = ["sprouts(8)", "0.07(70,55)"].map(|text| (text, Play::Misere));
    let normal =
        VALUES.map(|(text, _)| text).into_iter().chain(["notakto(4x4)"]).map(|text| (text, Play::default()));
    for (text, play) in normal.chain(misere) {
        let (start, budget) = (position(text), Budget::default());
        let mut first = Solver::default().with_most_moves(0);
        let fresh = first.solve(&start, play, &budget).unwrap();
        let saved: SavedSearch =
            serde_json::from_str(&serde_json::to_string(&first.saved_search(&budget)).unwrap()).unwrap();
        let mut second = Solver::default().with_most_moves(0).resuming(saved);
        let resumed = second.solve(&start, play, &budget).unwrap();
        assert_eq!((resumed.outcome, resumed.grundy), (fresh.outcome, fresh.grundy), "{text}");
        assert!(resumed.stated && !fresh.stated, "{text}");
        assert!(2 * second.positions_searched() < first.positions_searched(), "{text}");
    }
}

/// Each is stopped at once, and what it then says is compared with the whole answer.
#[test]
fn a_stopped_search_keeps_what_theorems_give() {
    let chomps = ["3x5", "4x4", "2x6", "5x2", "4,4,1,1", "3,1,1", "6,3", "4,3", "2,2,1", "2,1,1,1"];
    let others = [
        "cram(3x4)",
        "cram(4x5)",
        "node-kayles(queens(5))",
        "node-kayles(3x5)",
        "arc-kayles(3x4)",
        "wythoff(7,9)",
        "moore(2; 3,4,5,6)",
        "2 x cram(3x5)",
        "cram(3x4) + 2 x sprouts(2)",
    ];
    let normal = chomps.map(|bar| format!("chomp({bar})")).into_iter().chain(others.map(String::from));
    for (text, play) in
        normal.map(|text| (text, Play::default())).chain([("chomp(3x4)".to_owned(), Play::Misere)])
    {
        let (whole, stopped) =
            (solution(&text, play), Solver::default().solve(&position(&text), play, &ending_at(0)).unwrap());
        assert_eq!(stopped.outcome, whole.outcome, "{text}");
        assert!(reached(&stopped).iter().all(|to| reached(&whole).contains(to)), "{text}");
        let is_move_known =
            whole.outcome == Some(Outcome::N) && !["chomp(3x5)", "chomp(3x4)"].contains(&&*text);
        assert_eq!(!stopped.winning_moves.is_empty(), is_move_known, "{text}");
    }
    for text in ["chomp(5,3,2)", "cram(3x5)", "node-kayles(queens(6))", "cram(3x4) + *1"] {
        assert_eq!(
            Solver::default().solve(&position(text), Play::default(), &ending_at(0)).unwrap().outcome,
            None
        );
    }
}

#[test]
fn a_theorem_does_not_pass_for_the_value_that_a_limit_has_kept_back() {
    let (budget, [board, star]) =
        (Budget::default().with_memory_limit(1 << 20), ["chomp(30x40)", "*1"].map(position));
    assert_eq!(Solver::default().outcome(&board, Play::default(), &budget).unwrap(), Outcome::N);
    let compared = Solver::default().compare(&position("cram(5x8)"), &star, Play::default(), &ending_at(0));
    assert_eq!(compared.unwrap().stopped_by, Some(Stop::Interrupt));
}

/// The value of Node Kayles on some squares, in rows of `stride` bits after an empty one: the XOR of its pieces' mexes.
fn plain_node_kayles(mut squares: u128, stride: u32, known: &mut HashMap<u128, u32>) -> u32 {
    let around =
        |squares: u128| squares | squares << 1 | squares >> 1 | squares << stride | squares >> stride;
    let mut value = 0;
    while squares != 0 {
        let mut piece = 1 << squares.trailing_zeros();
        while around(piece) & squares != piece {
            piece = around(piece) & squares;
        }
        squares ^= piece;
        let key = piece >> piece.trailing_zeros();
        value ^= known.get(&key).copied().unwrap_or_else(|| {
            let moves = (0..128).map(|square| 1 << square).filter(|square| piece & square != 0);
            let values = moves.fold(0u64, |values, square| {
                values | 1 << plain_node_kayles(piece & !around(square), stride, known)
            });
            *known.entry(key).or_insert(values.trailing_ones())
        });
    }
    value
}

#[test]
fn the_grids_of_the_atlas_have_their_values_by_plain_search() {
    for (rows, columns, value) in [(8, 5, 0), (7, 6, 3)] {
        let squares = (1..=rows).map(|row| ((1 << columns) - 1) << (row * (columns + 1))).sum();
        assert_eq!(plain_node_kayles(squares, columns + 1, &mut HashMap::new()), value);
        let found = solution(&format!("node-kayles({rows}x{columns})"), Play::default());
        assert_eq!(found.grundy, Some(Nimber(value.into())));
    }
}

//! Tables and misère sequences, against plain search.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use fastrand::Rng;
use itertools::{Itertools, iproduct};
use mexwell_core::games::Stop;
use mexwell_core::play::{Cell, Outcome, Table, Variable};
use mexwell_core::sequence::Nimber;
use mexwell_core::{Budget, Halt, Heap, Moves, OwnGame, Play, Ruleset, Solver};

use crate::random_games::random_code;
use crate::random_sums::{plain_value, random_term};
use crate::support::{game, position};

fn table(text: &str, variables: &[&str], play: Play, budget: &Budget) -> Table {
    let variables = variables.iter().map(|text| text.parse().unwrap()).collect_vec();
    Solver::default().table(text, &variables, play, budget).unwrap()
}

#[test]
fn every_cell_is_what_plain_search_gives() {
    const SHAPES: [&str; 8] = [
        "wythoff(I,J)",
        "kayles(I) + *J",
        "I x 0.137(3) + J x {{2},0}",
        "chomp(4,I,J)",
        "{I,{J}}",
        "subtract{2,I}(J)",
        "0.IJ(5)",
        "cram(IxJ)",
    ];
    let mut random = Rng::with_seed(17);
    for (shape, play) in iproduct!(SHAPES, [Play::default(), Play::Misere]) {
        let beside = if shape.len() > 20 || shape.starts_with("cram") {
            "*1".to_owned()
        } else {
            random_term(&mut random)
        };
        let (text, mut known) = (format!("{shape} + {beside}"), HashMap::new());
        let table = table(&text, &["I=0..2", "J=3,0,1"], play, &Budget::default());
        assert_eq!((table.undetermined(), table.stopped_by), (0, None), "{text}");
        for ((i, j), &cell) in iproduct!(["0", "1", "2"], ["3", "0", "1"]).zip_eq(table.rows().flatten()) {
            let written = format!("{} + {beside}", shape.replace('I', i).replace('J', j));
            let value = written.parse().ok().map(|position| plain_value(&position, play, &mut known));
            let expected = match value {
                None => Cell::NoPosition,
                Some(value) if play != Play::Misere => Cell::Value(Nimber(value)),
                Some(value) => Cell::Outcome(if value == 0 { Outcome::P } else { Outcome::N }),
            };
            assert_eq!(cell, expected, "{written} in {play}");
        }
    }
}

#[test]
fn misere_values_of_heaps_are_those_of_plain_search() {
    let mut random = Rng::with_seed(18);
    let named = ["nim", "kayles", "0.123", "grundy", "subtract{squares}", "lasker"].map(str::to_owned);
    for name in named.into_iter().chain((0..10).map(|_| random_code(&mut random))) {
        let (game, mut known) = (game(&name), HashMap::new());
        let table = Solver::default().misere_sequence(&game, Heap(9), &Budget::default()).unwrap();
        let plain = |heap| plain_value(&position(&format!("{name}({heap})")), Play::Misere, &mut known);
        let expected = (0..=9).map(plain).map(Nimber).map(Cell::Value).collect_vec();
        assert_eq!(table.rows().next().unwrap(), expected, "{name}");
    }
}

#[test]
fn a_cell_that_does_not_fit_leaves_the_easy_ones_done() {
    let budget = Budget::default().with_memory_limit(1 << 20);
    let table = table("chomp(ixj)", &["i=1,2,40", "j=2,40"], Play::default(), &budget);
    let known = table.rows().map(|row| row.iter().map(|cell| cell.value().is_some()).collect_vec());
    assert_eq!(known.collect_vec(), [[true, true], [true, true], [true, false]]);
    assert_eq!((table.undetermined(), table.stopped_by), (1, Some(Stop::Memory)));
    assert!(table.to_string().contains("whose value is not determined (1 of 6)"));
    assert!(serde_json::to_value(&table).unwrap()["cells"][2][1].is_null());
}

#[test]
fn a_win_without_a_value_is_not_passed_off_as_one() {
    let table = table("wythoff(10^9,j)", &["j=1618033987..1618033989"], Play::default(), &Budget::default());
    assert_eq!(serde_json::to_value(&table).unwrap()["cells"], serde_json::json!([null, null, 0]));
    assert_eq!((table.rows().next().unwrap()[0], table.undetermined()), (Cell::Outcome(Outcome::N), 2));
}

/// Wythoff's game, with a count of the questions that it is asked.
struct Queen(Arc<AtomicUsize>);

impl Ruleset for Queen {
    type Component = (u64, u64);

    fn moves(&self, &(a, b): &(u64, u64), moves: &mut Moves<(u64, u64)>) -> Result<(), Halt> {
        self.0.fetch_add(1, Ordering::Relaxed);
        let straight = (0..a).map(|left| (left, b)).chain((0..b).map(|left| (a, left)));
        straight.chain((1..=a.min(b)).map(|taken| (a - taken, b - taken))).try_for_each(|to| moves.add(&[to]))
    }

    fn notation(&self, square: &(u64, u64)) -> String {
        format!("queen{square:?}")
    }
}

#[test]
fn one_solver_serves_all_the_cells_of_an_own_game() {
    for play in [Play::default(), Play::Misere] {
        let (asked, budget) = (Arc::new(AtomicUsize::new(0)), Budget::default());
        let (queen, variables) =
            (OwnGame::new("queen", Queen(asked.clone())), ["i", "j"].map(|name| Variable::new(name, 0..12)));
        let at = |values: &[u64]| Ok(Some(queen.position((values[0], values[1]))));
        let own = Solver::default().table_of("queen", at, &variables, play, &budget).unwrap();
        assert_eq!(
            own.csv().to_string(),
            table("wythoff(i,j)", &["i=0..11", "j=0..11"], play, &budget).csv().to_string()
        );
        assert!(asked.load(Ordering::Relaxed) <= 5 * 144, "{asked:?}");
    }
}

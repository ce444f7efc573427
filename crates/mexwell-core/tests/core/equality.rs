//! Genus, canonical forms and comparisons.

use std::collections::HashMap;

use fastrand::Rng;
use itertools::Itertools;
use mexwell_core::play::GenusKind;
use mexwell_core::{Budget, Heap, Play, Position, Solver};

use crate::random_games::random_braces;
use crate::random_sums::plain_value;
use crate::support::{game, genus, position};

fn misere_value(position: &Position) -> u64 {
    plain_value(position, Play::Misere, &mut HashMap::new())
}

#[test]
fn the_genus_is_written_as_in_winning_ways() {
    let table = Solver::default().genus_table(&game("kayles"), Heap(12), &Budget::default()).unwrap();
    let expected = "0^120 1^031 2^20 3^31 1^031 4^146 3^31 2^20 1^13 4^046 2^20 6^46 4^046";
    assert_eq!(table.heaps.iter().map(|heap| &heap.genus).join(" "), expected);
    for (text, written, kind) in [
        ("nim(10^6, 10^6)", "0^02", GenusKind::Tame),
        ("*9", "9^9(11)", GenusKind::Tame),
        ("{{2},3,2,0}", "1^431", GenusKind::Restive),
        ("{{2},1}", "2^1420", GenusKind::Restless),
        ("{{{2},1}}", "0^02", GenusKind::GenerallyTame),
        ("kayles(7)", "2^20", GenusKind::GenerallyTame),
    ] {
        let found = genus(&position(text));
        assert_eq!((&*found.genus, found.kind), (written, kind), "{text}");
    }
}

#[test]
fn the_kinds_are_those_of_cgsuite() {
    for (text, kind) in [
        ("*[2##]", "tame"),
        ("*[2#0]", "restive"),
        ("*[2#1]", "restless"),
        ("*[(2#1)2##]", "generally tame"),
        ("*[((2#0)10)2##]", "generally tame"),
        ("*[(2#20)2[#1]1]", "generally restive"),
        ("*[((2#0)2[#1]2#)(2#1)[1]]", "wild"),
    ] {
        assert_eq!(genus(&position(text)).kind.to_string(), kind, "{text}");
    }
}

#[test]
fn sums_of_generally_tame_games_have_the_values_of_nim() {
    let (mut random, mut solver) = (Rng::with_seed(5), Solver::default());
    let mut genus = |text: &str| solver.genus(&position(text), &Budget::default()).unwrap();
    let games = std::iter::repeat_with(|| random_braces(&mut random, 4)).take(2000);
    let games = games.filter(|game| genus(game).kind == GenusKind::GenerallyTame).take(12).collect_vec();
    assert_eq!(games.len(), 12);
    for (a, b) in games.iter().tuple_windows() {
        let is_fickle =
            [a, b].map(|game| genus(game)).iter().all(|genus| genus.grundy != genus.misere_grundy);
        let sum = genus(&format!("{a} + {b}"));
        assert_eq!(sum.misere_grundy.0, sum.grundy.0 ^ u64::from(is_fickle), "{a} + {b}");
    }
}

#[test]
fn genus_and_canonical_form_agree_with_plain_search() {
    let mut random = Rng::with_seed(31);
    for _ in 0..60 {
        let start = position(&random_braces(&mut random, 2));
        let found = genus(&start);
        let (_, digits) = found.genus.split_once('^').unwrap();
        let mut exponents = digits.chars().map(|c| u64::from(c.to_digit(10).unwrap())).collect_vec();
        for twos in 0..5 {
            exponents.push(exponents[exponents.len() - 2]);
            let summand = position(&format!("{twos} x *2"));
            assert_eq!(
                [&start, found.canonical.as_ref().unwrap()].map(|side| misere_value(&(side + &summand))),
                [exponents[twos]; 2],
                "{start}"
            );
        }
    }
}

#[test]
fn a_distinguisher_tells_unequal_positions_apart() {
    let (mut random, mut solver, budget) = (Rng::with_seed(32), Solver::default(), Budget::default());
    let hard =
        [("*2 + *2", "{2}"), ("{2}", "{3}"), ("*4 + *4", "*2 + *2"), ("{{2}}", "{{3}}"), ("{2,3}", "{2,4}")]
            .map(|(a, b)| (a.to_owned(), b.to_owned()));
    for (a, b) in (0..60).map(|_| (random_braces(&mut random, 1), random_braces(&mut random, 1))).chain(hard)
    {
        let (a, b) = (position(&a), position(&b));
        let comparison = solver.compare(&a, &b, Play::Misere, &budget).unwrap();
        assert_eq!(comparison.equal, Some(comparison.distinguisher.is_none()));
        let summand = comparison.distinguisher.unwrap_or(position("{{2},0} + *2"));
        assert_eq!(
            Some((misere_value(&(&a + &summand)) == 0) == (misere_value(&(&b + &summand)) == 0)),
            comparison.equal,
            "{a} and {b}"
        );
    }
    for (a, b) in [("*2 + *1", "*3"), ("*1 + *1", "*0"), ("*2 + *2", "{3,2}"), ("kayles(4)", "*1")] {
        let comparison = solver.compare(&position(a), &position(b), Play::Misere, &budget).unwrap();
        assert_eq!(comparison.equal, Some(true), "{a}");
    }
}

#[test]
fn equality_within_a_game_is_equality_in_its_quotient() {
    let (mut solver, budget, kayles) = (Solver::default(), Budget::default(), game("kayles"));
    let mut compare = |a, b| solver.compare_within(&position(a), &position(b), &kayles, &budget);
    assert_eq!(compare("kayles(100)", "kayles(112)").unwrap().equal, Some(true));
    let summand = compare("kayles(2)", "kayles(6)").unwrap().distinguisher.unwrap();
    assert_ne!(
        misere_value(&(&position("kayles(2)") + &summand)) == 0,
        misere_value(&(&position("kayles(6)") + &summand)) == 0
    );
    assert!(compare("kayles(2)", "guiles(2)").is_err());
}

#[test]
fn heap_games_are_equal_only_by_proof() {
    let compare = |a, b, play, last| {
        Solver::default().compare_games([&game(a), &game(b)], play, last, &Budget::default()).unwrap()
    };
    assert_eq!(compare("subtract{1}", "subtract{1,3}", Play::default(), None).equal, Some(true));
    assert_eq!(compare("0.161", "0.36", Play::default(), Some(Heap(518))).equal, None);
    assert_eq!(compare("nim", "subtract{1,2,3}", Play::default(), None).first_difference, Some(Heap(4)));
    assert_eq!(compare("nim", "kayles", Play::Misere, None).first_difference, Some(Heap(4)));
}

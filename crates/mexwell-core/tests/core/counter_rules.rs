//! Quotients that one heap makes infinite: the rules that the solver finds, and those that the checker refuses.

use std::collections::{HashSet, VecDeque};

use itertools::{Itertools, iproduct};
use mexwell_core::outcome_rule::{CounterRule, OutcomeRule};
use mexwell_core::quotient::{SavedStatus, Status};
use mexwell_core::{Budget, Heap, Quotient, SavedQuotient};
use proptest::prelude::*;

use crate::plain_search::{PlainSearch, sums};
use crate::random_games::{brace_games, seeded};
use crate::support::{
    assert_judges_rightly, assert_objection_after, assert_valid, calls_p, game, reference, solve,
    solve_in_memory, verdict,
};

fn rule_of(saved: &mut SavedQuotient) -> &mut CounterRule {
    let Some(OutcomeRule::Counter(rule)) = &mut saved.rule else {
        panic!("{} has no counter rule", saved.game)
    };
    rule
}

/// Returns how many of the sums the quotient judges.
fn assert_agrees_with_search(quotient: &Quotient, positions: impl IntoIterator<Item = Vec<Heap>>) -> usize {
    let judged = positions.into_iter().filter(|heaps| calls_p(quotient, heaps).is_some()).collect_vec();
    assert_judges_rightly(quotient, judged.clone());
    judged.len()
}

#[test]
fn the_reference_games_are_infinite_from_their_heaps() {
    // The benchmark has the few whose rules are larger.
    for row in reference("counter-rules.tsv").iter().filter(|row| row[6].parse::<usize>().unwrap() < 12_000) {
        let quotient = solve(&row[0], None);
        let first: u64 = row[1].parse().unwrap();
        assert_eq!(
            (quotient.infinite_from(), quotient.heaps()),
            (Some(Heap(first)), Heap(first - 1)),
            "{row:?}"
        );
        assert!(!quotient.is_whole_game(), "{row:?}");
    }
}

#[test]
fn the_rule_of_dawsons_kayles_reaches_only_as_far_as_was_asked() {
    assert!(solve("0.07", Some(34)).to_string().contains("every sum of heaps up to 34"));
}

#[test]
fn rules_agree_with_search_on_small_sums() {
    for (name, tokens) in
        [("0.354", 48), ("4.76", 30), ("0.3122", 42), ("0.76", 30), ("0.544", 26), ("0.036", 30)]
    {
        let quotient = solve(name, None);
        assert_valid(&quotient);
        let last_heap = rule_of(&mut quotient.save()).heaps;
        let with_new_heaps =
            sums(last_heap.0, tokens).into_iter().filter(|sum| sum.iter().any(|&h| h > quotient.heaps()));
        assert!(assert_agrees_with_search(&quotient, with_new_heaps) > 20, "{name}");
    }
}

#[test]
fn printed_families_agree_with_search() {
    type Family = (&'static str, &'static str, &'static [u64], [u64; 2], fn(i64, i64) -> Option<bool>);
    let families: [Family; 2] = [
        (
            "0.354",
            "For all k and m, H4 + k·H3 + m·H5 is P exactly when 4k ≤ m − 4 and 4k − m is 2 modulo 6.",
            &[4],
            [3, 5],
            |k, m| Some(4 * k <= m - 4 && (4 * k - m).rem_euclid(6) == 2),
        ),
        (
            "4.76",
            "For m ≥ 2, H3 + H6 + k·H2 + m·H5 is P exactly when k ≥ m and k − m is even.",
            &[3, 6],
            [2, 5],
            |k, m| (m >= 2).then_some(k >= m && (k - m) % 2 == 0),
        ),
    ];
    for (name, sentence, base, [up, down], is_p) in families {
        let (text, game) = (solve(name, None).to_string(), game(name));
        assert!(text.contains(sentence), "{text}");
        let mut search = PlainSearch::new(&game);
        for (k, m) in iproduct!(0..6, 0..11).filter(|(k, m)| k + m <= 10) {
            let heaps = [base, &vec![up; k], &vec![down; m]].concat().into_iter().map(Heap).collect_vec();
            assert!(
                is_p(k as i64, m as i64).is_none_or(|is_p| is_p == search.is_misere_p(&heaps)),
                "{heaps:?}"
            );
        }
    }
}

#[test]
fn a_brace_game_is_solved_whole_by_its_rule() {
    let quotient = solve("{{{2},0},0}", None);
    assert_eq!((quotient.infinite_from(), quotient.is_whole_game()), (Some(Heap(5)), true));
    assert_valid(&quotient);
    assert_eq!(
        assert_agrees_with_search(&quotient, (0..=5).map(Heap).combinations_with_replacement(12)),
        6188
    );
}

#[test]
fn a_probe_proves_infinity_where_the_first_wave_needs_two_counters() {
    let probed = |name, last_heap| solve_in_memory(name, last_heap, 24 << 20);
    let quotient = probed("4.026", None);
    assert_eq!(
        (quotient.status(), quotient.heaps(), quotient.infinite_from()),
        (&Status::Infinite, Heap(10), None)
    );
    assert_valid(&quotient);
    let last_heap = rule_of(&mut quotient.save()).heaps;
    let with_last_heap = sums(7, 14).into_iter().map(|sum| [sum, vec![last_heap]].concat());
    assert!(assert_agrees_with_search(&quotient, with_last_heap) > 100);
    // A heap that was not asked for proves nothing of those that were.
    assert!(matches!(probed("4.026", Some(11)).status(), Status::Stopped(_)));
    assert_eq!(probed("0.377", None).infinite_from(), Some(Heap(14)));
}

#[test]
fn long_lassos_that_close_are_not_called_infinite() {
    for (name, heaps) in [("4.7", 60), ("0.26", 90), ("0.54", 100), ("0.35", 19), ("0.355", 60)] {
        assert_eq!(*solve(name, Some(heaps)).status(), Status::Partial, "{name}");
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn no_rule_for_a_brace_game_contradicts_search(first in brace_games(), second in brace_games()) {
        let game = game(&format!("{{{{{first},0}},{second}}}"));
        let quotient = Quotient::solve(&game, None, &Budget::default().with_memory_limit(3 << 20)).unwrap();
        prop_assert_ne!(quotient.status(), &Status::Partial);
        assert_valid(&quotient);
        let heaps = (0..game.components().unwrap().len() as u64).map(Heap);
        assert_agrees_with_search(&quotient, heaps.combinations_with_replacement(3));
    }
}

/// The entries of the table that some sum reaches.
fn entries_that_occur(rule: &CounterRule) -> Vec<(usize, i64)> {
    let (mut seen, mut waiting) = (HashSet::from([(0, 0)]), VecDeque::from([(0usize, 0i64)]));
    while let Some((element, total)) = waiting.pop_front() {
        for (times, weight) in rule.action.iter().zip(&rule.weights) {
            let next = (times[element] as usize, total + weight);
            if next.1.abs() <= 40 && seen.insert(next) {
                waiting.push_back(next);
            }
        }
    }
    let clipped = seen.into_iter().map(|(element, total)| (element, total.clamp(-rule.clip, rule.clip)));
    clipped.filter(|&(element, _)| Some(element as u32) != rule.outside).sorted().dedup().collect()
}

fn flip(rule: &mut CounterRule, (element, total): (usize, i64)) {
    let listed = &mut rule.p_totals[element];
    match listed.iter().position(|&other| other == total) {
        Some(index) => drop(listed.remove(index)),
        None => listed.push(total),
    }
}

#[test]
fn a_flipped_entry_is_refused_exactly_when_some_sum_reaches_it() {
    for name in ["0.76", "4.76", "0.036"] {
        let mut saved = solve(name, None).save();
        let rule = rule_of(&mut saved).clone();
        let occurring = entries_that_occur(&rule);
        let inside = (0..rule.p_totals.len()).filter(|&element| Some(element as u32) != rule.outside);
        for entry in iproduct!(inside, -rule.clip..=rule.clip) {
            flip(rule_of(&mut saved), entry);
            let verdict = verdict(&saved);
            assert_eq!(verdict.valid, !occurring.contains(&entry), "{name} {entry:?}: {}", verdict.reason);
            flip(rule_of(&mut saved), entry);
        }
    }
}

#[track_caller]
fn assert_unproved(saved: &SavedQuotient, corrupt: impl Fn(&mut CounterRule), cause: &str) {
    assert_objection_after(saved, |saved| corrupt(rule_of(saved)), cause);
}

#[test]
fn wrong_weights_and_domains_are_refused() {
    let saved = solve("0.354", None).save();
    for (heap, change) in iproduct!(2..=5, [-1, 1]) {
        assert_unproved(&saved, |rule| rule.weights[heap] += change, "the rule calls 0.354(");
    }
    assert_unproved(&saved, |rule| rule.weights[0] = 1, "?heap 0 has no moves");

    // Heap 4 is an option of heap 6.
    let saved = solve("4.76", None).save();
    let drop_heap_four = |rule: &mut CounterRule| {
        rule.action[4] = vec![rule.outside.unwrap(); rule.p_totals.len()];
        keep_only_reached(rule);
    };
    assert_unproved(&saved, drop_heap_four, "?but not its option");
    assert_unproved(&saved, |rule| rule.outside = Some(0), "?must not be the identity");
    assert_unproved(&saved, |rule| rule.outside = None, "the rule calls 4.76(");
    let called_n =
        |rule: &CounterRule| (1..).find(|&x| rule.p_totals[x as usize].is_empty() && Some(x) != rule.outside);
    assert_unproved(&saved, |rule| rule.outside = called_n(rule), "?must leave it outside");
}

fn keep_only_reached(rule: &mut CounterRule) {
    let (mut reached, mut done) = (vec![0], 0);
    while let Some(&x) = reached.get(done) {
        reached.extend(rule.action.iter().map(|times| times[x as usize]));
        (reached, done) = (reached.into_iter().unique().collect(), done + 1);
    }
    let number = |x: u32| reached.iter().position(|&y| y == x).unwrap() as u32;
    rule.action = rule
        .action
        .iter()
        .map(|times| reached.iter().map(|&x| number(times[x as usize])).collect())
        .collect();
    rule.p_totals = reached.iter().map(|&x| rule.p_totals[x as usize].clone()).collect();
    rule.outside = rule.outside.map(number);
}

#[test]
fn a_right_rule_that_shows_no_infinity_is_refused() {
    // The finite quotient of Kayles to heap 12, with weights that change nothing.
    let finite = solve("0.77", Some(12));
    let (monoid, mut saved) = (finite.monoid(), solve("0.77", Some(11)).save());
    (saved.status, saved.infinite_from) = (SavedStatus::Infinite, Some(Heap(12)));
    saved.rule = solve("0.76", None).save().rule;
    let times = |value| monoid.elements().map(|x| monoid.product(x, value).index() as u32).collect();
    let write_kayles = |rule: &mut CounterRule| {
        rule.action = (0..=12).map(|heap| times(finite.phi(Heap(heap)).unwrap())).collect();
        let all_totals = (-rule.clip..=rule.clip).collect_vec();
        rule.p_totals =
            monoid.elements().map(|x| if finite.is_p(x) { all_totals.clone() } else { vec![] }).collect();
    };
    assert_unproved(&saved, write_kayles, "?the rule is right, but does not show");
}

#[test]
fn malformed_tables_are_refused() {
    let saved = solve("0.76", None).save();
    assert_unproved(&saved, |rule| rule.heaps = Heap(u64::MAX), "must each list");
    assert_unproved(&saved, |rule| rule.weights.truncate(3), "must each list");
    assert_unproved(&saved, |rule| rule.action[3].truncate(3), "one entry for each element");
    assert_unproved(&saved, |rule| rule.p_totals.clear(), "one entry for each element");
    assert_unproved(&saved, |rule| rule.action[3][1] = 9999, "does not exist");
    assert_unproved(&saved, |rule| rule.clip = 0, "`clip` must be 1 or more");
    assert_unproved(&saved, |rule| rule.p_totals[1].push(i64::MIN), "?within `clip`");
    assert_unproved(&saved, |rule| rule.action[7].swap(1, 2), "do not commute");
    assert_unproved(&saved, |rule| rule.p_totals[0].push(0), "the empty position");
    assert_unproved(&saved, |rule| rule.clip = i64::MAX, "?add up to at most");
    assert_unproved(&saved, |rule| rule.weights[7] = i64::MIN, "?add up to at most");
}

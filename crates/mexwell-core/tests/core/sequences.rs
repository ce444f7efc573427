//! Grundy sequences against the reference tables and plain search, and every proof far past its window.

mod stated_values;

use fastrand::Rng;
use itertools::Itertools;
use mexwell_core::sequence::{Conjecture, Nimber, Proof, SequenceJob};
use mexwell_core::{Budget, Game, Heap, Play, Sequence, Solver};
use sha2::{Digest, Sha256};

use crate::random_games::random_code;
use crate::support::{game, is_lost, options, reference, rounds, ruleset, solution_by};

fn sequence(text: &str, last_heap: Option<u64>) -> Sequence {
    Sequence::compute(&game(text), last_heap.map(Heap), &Budget::default()).unwrap()
}

fn every_value(game: &Game, last_heap: u64) -> Sequence {
    SequenceJob::new(game, Some(Heap(last_heap))).computing_all().run(&Budget::default(), |_| {}).unwrap()
}

fn hash(sequence: &Sequence) -> String {
    format!("{:x}", Sha256::digest(sequence.values().map(|value| format!("{value}\n")).join("")))
}

fn numbers(sequence: &Sequence) -> Vec<u64> {
    sequence.values().map(|value| value.0).collect()
}

fn plain_values(game: &Game, last_heap: u64) -> Vec<u64> {
    let mut values: Vec<u64> = Vec::new();
    for heap in 0..=last_heap {
        let xor = |parts: &Vec<Heap>| parts.iter().fold(0, |xor, part| xor ^ values[part.0 as usize]);
        let reached: std::collections::BTreeSet<u64> = options(game, Heap(heap)).iter().map(xor).collect();
        values.push((0..).find(|value| !reached.contains(value)).unwrap());
    }
    values
}

/// Returns whether there is a proof.
fn assert_proof_holds(proved: &Sequence, last_heap: u64) -> bool {
    if proved.proved().is_some() {
        let computed = every_value(proved.game(), last_heap);
        assert!(
            (0..).map(|heap| proved.value(Heap(heap)).unwrap()).zip(computed.values()).all(|(a, b)| a == b),
            "{}",
            proved.game()
        );
    }
    proved.proved().is_some()
}

#[test]
fn octal_sequences_have_their_hashes() {
    // The benchmark asserts all the rows.
    for row in reference("octal-sequences.tsv")
        .iter()
        .filter(|row| ["0.16", "0.56", "0.127", "0.354", "0.106", "0.06"].contains(&&*row[0]))
    {
        let sequence = every_value(&game(&row[0]), row[1].parse().unwrap());
        let (largest, heap) = sequence.largest();
        assert_eq!([hash(&sequence), largest.to_string(), heap.to_string()], row[2..], "{}", row[0]);
    }
}

#[test]
fn octal_periods_are_proved() {
    for row in reference("octal-periods.tsv").iter().filter(|row| row[1].len() < 7) {
        let sequence = sequence(&row[0], None);
        let (pattern, proof) = sequence.proved().unwrap();
        assert_eq!([pattern.preperiod.to_string(), pattern.period.to_string()], row[1..], "{}", row[0]);
        assert_eq!((pattern.saltus, proof), (0, Proof::GuySmith));
        assert_proof_holds(&sequence, 3 * sequence.heaps().0 + 2000);
    }
}

#[test]
fn hexadecimal_games_have_their_hashes_and_every_pattern_is_proved() {
    for row in reference("hexadecimal.tsv") {
        let last_heap = row[1].parse().unwrap();
        let (all, filled) = (every_value(&game(&row[0]), last_heap), sequence(&row[0], Some(last_heap)));
        assert_eq!([hash(&all), hash(&filled)], [&*row[2]; 2], "{}", row[0]);
        let proved = filled.proved().map(|(pattern, _)| {
            [pattern.period, pattern.saltus, pattern.preperiod.0].map(|number| number.to_string())
        });
        assert_eq!(proved.unwrap_or(["-"; 3].map(str::to_owned)), row[3..], "{}", row[0]);
        assert_eq!(filled.largest(), all.largest());
    }
}

#[test]
fn cut_games_have_their_values_and_verdicts() {
    for row in reference("cut.tsv") {
        let sequence = sequence(&row[0], Some(600));
        assert_eq!(numbers(&sequence)[1..=200].iter().join(","), row[4], "{}", row[0]);
        let proved = sequence
            .proved()
            .map(|(pattern, _)| [pattern.period, pattern.saltus].map(|number| number.to_string()));
        assert_eq!(proved.unwrap_or(["-"; 2].map(str::to_owned)), row[1..3], "{}", row[0]);
        assert_eq!(sequence.ap_test().is_some_and(|test| test.passes()), row[3] == "pass", "{}", row[0]);
        assert_proof_holds(&sequence, 900);
    }
    let test = sequence("cut{1,2}", Some(100)).ap_test().unwrap();
    assert_eq!((test.ap1, test.ap2, test.ap3), (true, true, false));
}

#[test]
fn closed_forms_give_the_values() {
    let sets = (1..=3)
        .flat_map(|size| (1..=10).combinations(size))
        .map(|cuts| format!("cut{{{}}}", cuts.iter().join(",")));
    let forms = sets.filter_map(|name| Some((sequence(&name, Some(1)).closed_form()?, name))).collect_vec();
    assert!(forms.len() > 140);
    for (form, name) in forms {
        let verdict = Conjecture::parse(&name, &form).unwrap().test(Heap(200), &Budget::default()).unwrap();
        assert_eq!((verdict.tested, verdict.counterexamples), (1, vec![]), "{name}");
    }
}

#[test]
fn the_conjecture_on_three_cuts_holds_just_for_k_below_2j() {
    let conjecture =
        Conjecture::parse("cut{1,2j,2k+1}", "(01)^j (+2)").unwrap().with_range('j', 2..=4).unwrap();
    let failing = conjecture.test(Heap(100), &Budget::default()).unwrap().counterexamples;
    assert_eq!((&*failing[0].game, failing[0].heap, failing[0].value), ("cut{1,4,9}", Heap(9), Nimber(1)));
    let expected = (2..=4).flat_map(|j| (2 * j..=8).map(move |k| vec![j, k])).collect_vec();
    assert_eq!(
        failing.iter().map(|failure| failure.parameters.values().copied().collect_vec()).collect_vec(),
        expected
    );
}

#[test]
fn random_codes_agree_with_plain_search() {
    let mut random = Rng::with_seed(11);
    for text in (0..400)
        .map(|_| random_code(&mut random))
        .chain(["0.*", "0.[{2+}]", "G0.0", "0.[8?]"].map(str::to_owned))
    {
        let (game, last_heap) = (game(&text), if text.contains(['+', '*']) { 22 } else { 45 });
        assert_eq!(numbers(&every_value(&game, last_heap)), plain_values(&game, last_heap), "{text}");
    }
}

#[test]
fn large_values_agree_with_plain_search() {
    for text in ["0.FFFF", "cut{1,2}", "0.[7]", "0.F?[3]", "4.[30]", "0.[F]"] {
        let last_heap = if text == "0.[F]" { 80 } else { 180 };
        assert_eq!(
            numbers(&every_value(&game(text), last_heap)),
            plain_values(&game(text), last_heap),
            "{text}"
        );
    }
    assert!(numbers(&every_value(&game("nim"), 70_000)).into_iter().eq(0..=70_000));
}

#[test]
fn proofs_for_random_codes_hold_far_past_their_windows() {
    let (mut random, mut proofs) = (Rng::with_seed(12), Vec::new());
    for _ in 0..rounds(500) {
        let digits = match random.u8(..4) {
            0 => ["0", "3", "3", "2", "1"].as_slice(),
            1 => &["0", "1", "3", "4", "5", "6", "7"],
            _ => &["0", "2", "3", "5", "7", "8", "9", "B", "C", "D", "F", "G", "N"],
        };
        let text = format!("0.{}", (0..random.usize(1..=4)).map(|_| random.choice(digits).unwrap()).join(""));
        let sequence = sequence(&text, Some(90));
        if assert_proof_holds(&sequence, 700) {
            proofs.push(sequence.proved().unwrap().1);
        }
    }
    for proof in [Proof::Subtraction, Proof::GuySmith, Proof::Hexadecimal, Proof::Automaton] {
        assert!(proofs.iter().filter(|&&found| found == proof).count() >= rounds(5), "{proof}");
    }
}

#[test]
fn proofs_for_random_tails_hold_far_past_their_windows() {
    let (mut random, mut proofs) = (Rng::with_seed(13), Vec::new());
    for round in 0..rounds(400) {
        let mut digits = |digits: &str, count| {
            (0..count).map(|_| random.choice(digits.chars().collect_vec()).unwrap()).join("")
        };
        let (head, tail) = (
            digits("0123345677", round % 4),
            digits(["01", "0123", "0123457B"][round % 3], 1 + round % 5 / 2),
        );
        let sequence = sequence(&format!("{}.{head}[{tail}]", if round % 7 == 0 { 4 } else { 0 }), Some(70));
        if assert_proof_holds(&sequence, 600) {
            proofs.extend(sequence.proved().map(|(pattern, proof)| (proof, pattern.saltus > 0)));
        }
    }
    for kind in [(Proof::Subtraction, false), (Proof::GuySmith, false), (Proof::Automaton, true)] {
        assert!(proofs.iter().filter(|&&found| found == kind).count() >= rounds(5), "{kind:?}");
    }
}

#[test]
fn laskers_nim_and_all_but_games_are_proved_and_played_at_any_size() {
    assert_eq!(sequence("4.[3]", None).proved().unwrap().0.to_string(), "period 4 and saltus 4 from heap 1");
    let mut solver = Solver::default();
    let solution = solution_by(&mut solver, "4.[3](2147483647)", Play::default());
    assert_eq!((solution.grundy, solution.winning_move_count), (Some(Nimber(1 << 31)), Some(1)));
    let solution = solution_by(&mut solver, "0.300[3](10^18, 77)", Play::default());
    assert!(!solution.winning_moves.is_empty());
    assert!(solution.winning_moves.iter().all(|step| is_lost(&mut solver, &step.to, Play::default())));
}

#[test]
fn patterns_that_break_late_are_never_proved() {
    let early = sequence("0.F6", Some(1900));
    assert!(early.seen().is_some_and(|pattern| pattern.saltus > 0) && early.proved().is_none());
    for last_heap in (0..40).chain([5000]) {
        assert_eq!(sequence("0.04", Some(last_heap)).proved(), None);
    }
    let (a, b) = (numbers(&sequence("0.161", Some(519))), numbers(&sequence("0.36", Some(519))));
    assert_eq!((&a[..519], a[519], b[519]), (&b[..519], 2, 4));
}

#[test]
fn a_proved_pattern_gives_any_heap() {
    assert_eq!(sequence("nim", None).value(Heap(1 << 62)), Some(Nimber(1 << 62)));
    assert_eq!(sequence("0.3F", None).value(Heap(6_000_000_000_001)), Some(Nimber(3_000_000_000_001)));
    assert_eq!(sequence("subtract{1,3,4}", None).proved().map(|(pattern, _)| pattern.period), Some(7));
    assert_eq!(sequence("grundy", Some(100)).value(Heap(101)), None);
}

#[test]
fn games_without_a_code_have_their_values() {
    let values = |parts: fn(u64, u64) -> Vec<Heap>, last_heap: u64| {
        let rules = ruleset(move |&Heap(size): &Heap| (1..=size / 2).map(|step| parts(size, step)).collect());
        numbers(&every_value(&Game::from_heap_rules("own", rules), last_heap))
    };
    assert_eq!(values(|a, b| vec![Heap(a - b)], 12)[1..], [0, 1, 0, 2, 1, 3, 0, 4, 2, 5, 1, 6]);
    assert_eq!(
        values(|a, b| vec![Heap(a - 2 * b), Heap(a - b)], 18),
        [0, 0, 1, 0, 0, 1, 2, 2, 1, 0, 0, 1, 0, 0, 1, 2, 2, 1, 4]
    );
}

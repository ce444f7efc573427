//! Seeded random games, against plain search and through the checker. A failure shrinks to a small game.

use fastrand::Rng;
use itertools::Itertools;
use mexwell_core::Heap;
use mexwell_core::quotient::SavedStatus;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::plain_search::sums;
use crate::support::{assert_judges_rightly, assert_valid, rounds, solve_in_memory, verdict};

/// Many random games have infinite quotients. A small memory limit ends those at a fixed point.
pub const SMALL_MEMORY: u64 = 400_000;

pub fn random_code(random: &mut Rng) -> String {
    let digit = |random: &mut Rng| match random.u8(..14) {
        0 => format!("{:X}{}", random.u8(4..16), random.choice(["!", "?", "="]).unwrap()),
        1 => random.choice(["G", "{1,4}", "{0,3+}", "*="]).unwrap().to_owned(),
        2 | 3 => format!("{:X}", random.u8(8..16)),
        _ => random.u8(..8).to_string(),
    };
    let whole = random.choice(["0", "0", "0", "0", "0", "0", "4", "4!", "8", "80"]).unwrap();
    let digits = (0..random.usize(1..=4)).map(|_| digit(random)).join("");
    let tail = if random.u8(..10) == 0 { format!("[{}0]", digit(random)) } else { String::new() };
    format!("{whole}.{digits}{tail}")
}

pub fn random_braces(random: &mut Rng, depth: u32) -> String {
    let option = |random: &mut Rng| match random.u8(..6) {
        0 | 1 if depth > 0 => random_braces(random, depth - 1),
        2 => format!("{}+{}", random.u8(..4), random.u8(..3)),
        _ => random.u8(..5).to_string(),
    };
    format!("{{{}}}", (0..random.usize(1..=3)).map(|_| option(random)).join(","))
}

/// The same cases on every run, and no files left behind.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases: rounds(cases as usize) as u32,
        rng_seed: RngSeed::Fixed(20),
        failure_persistence: None,
        ..Default::default()
    }
}

fn digits() -> impl Strategy<Value = String> {
    prop_oneof![
        10 => (0..8u8).prop_map(|digit| digit.to_string()),
        2 => (8..16u8).prop_map(|digit| format!("{digit:X}")),
        1 => (4..16u8, select(&["!", "?", "="])).prop_map(|(digit, sizes)| format!("{digit:X}{sizes}")),
        1 => select(&["G", "{1,4}", "{0,3+}", "*="]).prop_map(str::to_owned),
    ]
}

/// Shrinks towards a short octal code.
pub fn codes() -> impl Strategy<Value = String> {
    let whole = prop_oneof![6 => Just("0"), 4 => select(&["4", "4!", "8", "80"])];
    let tail = prop_oneof![9 => Just(String::new()), 1 => digits().prop_map(|digit| format!("[{digit}0]"))];
    (whole, vec(digits(), 1..=4), tail)
        .prop_map(|(whole, digits, tail)| format!("{whole}.{}{tail}", digits.concat()))
}

/// Shrinks towards few, shallow and small options.
pub fn brace_games() -> impl Strategy<Value = String> {
    let braces =
        |option: BoxedStrategy<String>| vec(option, 1..=3).prop_map(|all| format!("{{{}}}", all.join(",")));
    let nim = prop_oneof![
        3 => (0..5u8).prop_map(|heap| heap.to_string()),
        1 => (0..4u8, 0..3u8).prop_map(|(first, second)| format!("{first}+{second}")),
    ];
    braces(nim.prop_recursive(3, 8, 2, braces).boxed())
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_quotient_of_a_code_agrees_with_search(code in codes()) {
        let quotient = solve_in_memory(&code, Some(32), SMALL_MEMORY);
        assert_judges_rightly(&quotient, sums(quotient.heaps().0, 13));
        assert_valid(&quotient);
    }

    #[test]
    fn the_quotient_of_a_brace_game_agrees_with_search(braces in brace_games()) {
        let quotient = solve_in_memory(&braces, None, SMALL_MEMORY);
        let heaps = (0..=quotient.heaps().0).map(Heap);
        assert_judges_rightly(&quotient, heaps.combinations_with_replacement(3));
        assert_valid(&quotient);
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_proved_period_holds_far_past_its_window(first in 0..16u8, second in 0..16u8, third in 0..4u8) {
        let code = format!("0.{first:X}{second:X}{third:X}");
        prop_assume!(solve_in_memory(&code, Some(200), SMALL_MEMORY).periodicity().is_some());
        // Without the period, the checker takes nothing from the theorem.
        let mut saved = solve_in_memory(&code, Some(600), SMALL_MEMORY).save();
        (saved.period, saved.preperiod, saved.rule, saved.status) = (None, None, None, SavedStatus::Partial);
        saved.whole_game = None;
        prop_assert!(verdict(&saved).valid);
    }
}

//! Firm and tame rules, against plain search and against the solver's own partial quotients.

use fastrand::Rng;
use itertools::Itertools;
use mexwell_core::outcome_rule::{FirmRule, OutcomeRule};
use mexwell_core::play::{Method, Outcome};
use mexwell_core::present::Detail;
use mexwell_core::quotient::{SavedStatus, Status};
use mexwell_core::{Budget, Game, Heap, Play, Quotient, SavedQuotient, Solver};
use std::time::Duration;

use crate::plain_search::{PlainSearch, sums};
use crate::support::{
    assert_judges_rightly, assert_objection, assert_objection_after, assert_valid, calls_p, game, is_lost,
    options, position, reached, reference, rounds, ruleset, solution, solution_by, solve, solve_in_memory,
    verdict,
};

/// The search for a period is the slow part, and little memory cuts it short.
fn quickly(name: &str) -> Quotient {
    let budget = Budget::default().with_memory_limit(400_000).with_time_limit(Duration::from_secs(60));
    Quotient::solve(&game(name), None, &budget).unwrap()
}

fn assert_agrees_with_search_and_solver(mut quotient: Quotient, last_heap: u64) {
    let (name, rules, budget) = (quotient.game().to_string(), quotient.game().clone(), Budget::default());
    assert_valid(&quotient);
    quotient.reach(Heap(20), &budget).unwrap();
    assert_judges_rightly(&quotient, sums(14, 14));
    // The same moves without a code, so that only the solver can find the quotient.
    let disguised = Game::from_heap_rules(&name, ruleset(move |&heap: &Heap| options(&rules, heap)));
    let [unfolded, solved] =
        [solve(&name, Some(last_heap)), Quotient::solve(&disguised, Some(Heap(last_heap)), &budget).unwrap()];
    let tables = |SavedQuotient { action, p_portion, phi, growth, .. }| (action, p_portion, phi, growth);
    assert_eq!(tables(unfolded.save()), tables(solved.save()), "{name}");
}

#[test]
fn the_reference_games_have_their_loose_heaps() {
    for row in reference("firm-heaps.tsv") {
        let quotient = if row[0] == "0.744" { solve("0.744", Some(283)) } else { quickly(&row[0]) };
        let loose = row[2].split(',').map(|heap| heap.parse().unwrap()).collect();
        let rule = OutcomeRule::Firm(FirmRule { from: row[1].parse().unwrap(), loose });
        if quotient.rule().is_none() {
            let mut saved = quotient.save();
            (saved.status, saved.rule) = (SavedStatus::Relative, Some(rule));
            assert!(verdict(&saved).valid);
            continue;
        }
        assert_eq!(quotient.rule(), Some(&rule), "{}", row[0]);
        assert!(quotient.is_whole_game());
        let last_heap = 2 * row[1].parse::<u64>().unwrap() + 35;
        assert_agrees_with_search_and_solver(quotient, last_heap);
    }
}

#[test]
fn the_status_says_what_is_known_of_the_grundy_values() {
    let cases = [
        (Status::Infinite, "firm", "nim lasker 0.[7] 0.[03] 0.[4] 0.1[37] 0.EF"),
        (Status::Infinite, "tame", "subtract{1..n/2} subtract{1..n/5} subtract{divisors}"),
        (Status::Relative, "firm", "0.776 0.764"),
        (Status::Relative, "tame", "subtract{squares} subtract{primes} subtract{3..100000}"),
    ];
    for (status, kind, names) in cases {
        for quotient in names.split(' ').map(quickly) {
            assert_eq!(
                (quotient.status(), quotient.summary().rule_kind),
                (&status, Some(kind)),
                "{quotient}"
            );
            assert_agrees_with_search_and_solver(quotient, 40);
        }
    }
    let solved = [
        ("0.56", 326_640, 144, Some("firm")),
        ("0.644", 3256, 442, Some("firm")),
        ("subtract{2,5,7}", 1, 22, Some("tame")),
        ("subtract{powers of 4}", 1, 5, Some("tame")),
        ("subtract{700..1100}", 1, 1800, Some("tame")),
        ("0.[30]", 1, 2, Some("tame")),
    ];
    for (name, preperiod, period, kind) in solved {
        let quotient = solve(name, None);
        let repeat = quotient.periodicity().unwrap();
        assert_eq!(
            (repeat.preperiod.0, repeat.period, quotient.summary().rule_kind),
            (preperiod, period, kind),
            "{name}"
        );
        assert_valid(&quotient);
    }
    for quotient in ["0.[5]", "0.[70]"].map(|name| solve(name, None)) {
        assert!(quotient.is_solved() && quotient.order() == 2 && quotient.rule().is_none());
        assert_agrees_with_search_and_solver(quotient, 60);
    }
}

#[test]
fn random_codes_with_and_without_tails_agree_with_search() {
    let (mut random, mut kinds) = (Rng::with_seed(24), Vec::new());
    for round in 0..rounds(260) {
        let mut digits = |lengths| {
            (0..random.usize(lengths))
                .map(|_| random.digit(if round % 5 == 4 { 16 } else { 8 }))
                .collect::<String>()
        };
        let (head, tail) = (digits(0..4), digits(1..3));
        let mark = ["", "", "", "!", "="][round / 5 % 5];
        let name = format!(
            "{}.{head}{}",
            4 * (round % 3 / 2),
            if round % 2 == 0 { format!("[{tail}{mark}]") } else { tail + mark }
        );
        // Some are hard before heap 44.
        let early = solve_in_memory(&name, Some(44), 200_000);
        if !matches!(early.status(), Status::Partial | Status::Solved(_)) || early.order() >= 100 {
            continue;
        }
        // Some have no theorem, and would go on for ever.
        let budget = Budget::default().with_memory_limit(400_000).with_time_limit(Duration::from_secs(1));
        let quotient = Quotient::solve(&game(&name), None, &budget).unwrap();
        let (kind, has_tail) = (quotient.summary().rule_kind, round % 2 == 0);
        if matches!(kind, Some("firm" | "tame")) || (has_tail && quotient.is_solved()) {
            kinds.push((kind, has_tail));
            assert_agrees_with_search_and_solver(quotient, 44);
        }
    }
    let counts = kinds.into_iter().counts();
    assert!(
        [(Some("firm"), true), (Some("firm"), false), (None, true)]
            .iter()
            .all(|kind| counts[kind] >= rounds(5)),
        "{counts:?}"
    );
}

#[test]
fn a_changed_claim_is_refused() {
    let saved = quickly("0.776").save();
    let with = |from: u64, loose: &[u64]| {
        let mut saved = saved.clone();
        saved.rule = Some(OutcomeRule::Firm(FirmRule {
            from: Heap(from),
            loose: loose.iter().copied().map(Heap).collect(),
        }));
        saved
    };
    assert!(verdict(&with(11, &[10, 5, 4, 1, 0])).valid);
    let rules = game("0.776");
    for claim in [
        with(11, &[0, 1, 5, 10]),
        with(6, &[0, 1, 4, 5]),
        with(10, &[0, 1, 4, 5, 10]),
        with(11, &[1, 4, 5, 10]),
    ] {
        let verdict = verdict(&claim);
        let is_p = PlainSearch::new(&rules).is_misere_p(&verdict.counterexample_heaps.unwrap());
        assert!(verdict.reason.ends_with(if is_p { "is P" } else { "is N" }), "{}", verdict.reason);
    }
    assert_objection(&with(11, &[0, 1, 4, 5, 7, 10]), "calls heap 7 loose");
    assert_objection(&with(901, &[0, 1, 4, 5, 10, 900]), "calls heap 900 loose");
    assert_objection(&with(12, &[0, 1, 4, 5, 10]), "must be 11");

    let (nim, kayles) = (solve("nim", None).save(), solve("kayles", None).save());
    for (right, status, cause) in [
        (&saved, SavedStatus::Solved, "claims to solve"),
        (&saved, SavedStatus::Infinite, "?unbounded"),
        (&nim, SavedStatus::Solved, "claims to solve"),
        (&kayles, SavedStatus::Infinite, "also finite"),
        (&kayles, SavedStatus::Relative, "is relative"),
    ] {
        assert_objection_after(right, |saved| saved.status = status, cause);
    }

    let mut early = solve("0.776", Some(15)).save();
    (early.status, early.rule) = (saved.status, saved.rule.clone());
    assert_objection(&early, "?up to 23");
    let mut wild = saved.clone();
    wild.rule = solve("subtract{1,2}", None).save().rule;
    assert_objection(&wild, "wrong outcome");
}

#[test]
fn play_by_a_firm_rule_gives_the_moves_of_plain_search_at_any_size() {
    let budget = Budget::default();
    for name in ["0.776", "0.414", "0.[4]", "0.[6]", "4.007"] {
        // A large heap leaves the solver with the rule, which then judges the small sums too.
        let mut solver = Solver::default();
        let large = solution_by(&mut solver, &format!("{name}(1500, 18, 3)"), Play::Misere);
        assert!(matches!(large.method, Some(Method::Firm | Method::Tame)), "{name}");
        assert!(large.winning_moves.iter().take(20).all(|step| is_lost(&mut solver, &step.to, Play::Misere)));
        let rules = game(name);
        let mut search = PlainSearch::new(&rules);
        for (heap, other) in [(26, 1), (27, 2), (25, 4), (13, 5)] {
            let text = format!("{name}({heap},{other})");
            let found = solution_by(&mut solver, &text, Play::Misere);
            let beside = |mover, rest| {
                let with_rest =
                    move |parts: Vec<Heap>| parts.into_iter().chain([Heap(rest)]).sorted().collect_vec();
                options(&rules, Heap(mover)).into_iter().map(with_rest)
            };
            let sums = beside(heap, other).chain(beside(other, heap)).unique();
            let wins = sums.filter(|sum| search.is_misere_p(sum)).count();
            assert_eq!(
                (found.outcome == Some(Outcome::P), found.winning_moves.len()),
                (wins == 0, wins),
                "{text}"
            );
        }
    }
    // In the tail, a move from any height can leave nothing but loose heaps.
    for (name, other) in itertools::iproduct!(["0.[4]", "0.[6]", "0.1[37]", "0.[03]"], 0..5) {
        let text = format!("{name}(1500,{other})");
        let (found, mut quotient) = (solution(&text, Play::Misere), solve(name, None));
        quotient.reach(Heap(1500), &budget).unwrap();
        let is_p = |parts: &&Vec<Heap>| calls_p(&quotient, &[&parts[..], &[Heap(other)]].concat()).unwrap();
        let in_large = options(quotient.game(), Heap(1500)).iter().filter(is_p).count();
        assert_eq!(
            reached(&found).iter().filter(|to| !to.contains("(1500")).count(),
            in_large.min(1000),
            "{text}"
        );
    }
}

#[test]
fn sums_are_compared_by_the_rule() {
    let (within, budget) = (game("0.776"), Budget::default());
    let far = solve("0.776", Some(400));
    for (a, b) in [0, 1, 4, 5, 10, 11, 12, 30, 77, 300].into_iter().tuple_combinations() {
        let [first, second] = [a, b].map(|heap| position(&format!("0.776({heap},5)")));
        let comparison = Solver::default().compare_within(&first, &second, &within, &budget).unwrap();
        assert_eq!(
            comparison.equal,
            Some(far.value(&[Heap(a), Heap(5)]) == far.value(&[Heap(b), Heap(5)])),
            "{a}, {b}"
        );
    }
}

#[test]
fn the_answer_has_the_exceptions_and_the_pattern() {
    let nim = solve("nim", None).report(Detail::Summary).text;
    for part in [
        "unless every heap is one of these: 1.",
        "an odd number of heaps of 1",
        "<a,b,K2,K3,… | a^2=1, b^3=b, Ki^2=b^2, b^2Ki=Ki>",
    ] {
        assert!(nim.contains(part), "{nim}");
    }
}

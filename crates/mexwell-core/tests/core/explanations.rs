//! What an explanation says is true: each sentence is read back, and judged by plain search.

use std::collections::{BTreeSet, HashMap};

use fastrand::Rng;
use itertools::Itertools;
use mexwell_core::algebra::Presentation;
use mexwell_core::monoid::generator_name;
use mexwell_core::play::{Method, Outcome, Solution};
use mexwell_core::{Budget, Play, Position, Solver};

use crate::random_sums::{plain_value, random_term};
use crate::support::{is_lost, moves, position, solve};

pub fn explained(text: &str, play: Play, budget: &Budget) -> Solution {
    Solver::default().with_working().solve(&position(text), play, budget).unwrap()
}

/// What stands in `line` for each `{}` of `shape`.
pub fn fields<'a, const N: usize>(line: &'a str, shape: &str) -> Option<[&'a str; N]> {
    let mut pieces = shape.split("{}");
    let mut rest = line.strip_prefix(pieces.next()?)?;
    let field = |piece: &str| {
        let (field, after) = if piece.is_empty() { (rest, "") } else { rest.split_once(piece)? };
        rest = after;
        Some(field)
    };
    pieces.map(field).collect::<Option<Vec<_>>>()?.try_into().ok()
}

/// The indented items under line `at`.
fn items(lines: &[String], at: usize) -> Vec<String> {
    let list =
        lines[at + 1..].iter().take_while(|line| line.starts_with("  ")).map(|line| line.trim()).join(" ");
    list.split(", ").map(str::to_owned).collect()
}

/// The value of `1 ⊕ 3 = 2`, if that is true, or of a number.
fn xor(equation: &str) -> u64 {
    let (left, right) = equation.split_once(" = ").unwrap_or((equation, equation));
    let value = left.split(" ⊕ ").fold(0, |value, number| value ^ number.parse::<u64>().unwrap());
    assert_eq!(value.to_string(), right, "{equation}");
    value
}

#[derive(Default)]
struct Oracle([HashMap<String, u64>; 2]);

impl Oracle {
    fn value(&mut self, text: &str, play: Play) -> u64 {
        plain_value(&position(text), play, &mut self.0[usize::from(play == Play::Misere)])
    }

    fn both_values(&mut self, text: &str) -> [u64; 2] {
        [Play::default(), Play::Misere].map(|play| self.value(text, play))
    }
}

/// Each reason, with the position that its move leaves.
fn reasons(solution: &Solution) -> Vec<(usize, &str, String)> {
    let lines = solution.working.as_ref().unwrap().iter().enumerate();
    let reasons =
        lines.filter_map(|(at, line)| Some((at, fields::<3>(line, "Moving {} to {} wins: {}")?[2])));
    let reasons =
        reasons.zip(&solution.winning_moves).map(|((at, reason), step)| (at, reason, step.to.to_string()));
    let reasons = reasons.collect_vec();
    assert!(reasons.len() >= solution.winning_moves.len().min(3), "{solution}");
    reasons
}

#[test]
fn normal_play_is_explained_by_true_values() {
    let (mut random, mut oracle, play, mut opened) =
        (Rng::with_seed(5), Oracle::default(), Play::default(), 0);
    for _ in 0..60 {
        let text = (0..random.usize(1..=2)).map(|_| random_term(&mut random)).join(" + ");
        let solution = explained(&text, play, &Budget::default());
        let lines = solution.working.as_ref().unwrap();
        for (at, line) in lines.iter().enumerate() {
            if let Some([sum, _]) = fields(line, "The position has value {}, so {}") {
                assert_eq!(xor(sum), oracle.value(&text, play), "{solution}");
            } else if let Some([part, value]) =
                fields(line, "{} has value {}, the mex of its options' values:")
            {
                assert_eq!(xor(value), oracle.value(part, play), "{solution}");
                let said = items(lines, at).join(", ");
                for step in moves(&position(part), play) {
                    let option = format!("{} has {}", step.to, oracle.value(&step.to.to_string(), play));
                    assert!(said.contains(&option), "{option}: {solution}");
                }
                opened += 1;
            } else if let Some([part, value]) =
                fields(line, "{} has value {}:").filter(|_| line.ends_with(':'))
            {
                assert!(value.contains(',') || xor(value) == oracle.value(part, play), "{solution}");
            } else if let Some([from, to, before, after]) =
                fields(line, "Moving {} to {} wins: its value goes from {} to {},")
            {
                assert_eq!(
                    [before, after].map(xor),
                    [from, to].map(|part| oracle.value(part, play)),
                    "{solution}"
                );
                let rest = fields(line, "{}the rest has {},").map_or(0, |[_, rest]| xor(rest));
                assert_eq!(rest, oracle.value(&text, play) ^ xor(before), "{solution}");
            }
        }
        let is_known = |reason: &str| reason.starts_with("its value goes") || reason.contains("a P-position");
        assert!(reasons(&solution).iter().all(|(_, reason, _)| is_known(reason)), "{solution}");
    }
    assert!(opened > 25, "{opened}");
}

/// The Grundy value and misère Grundy value that Bouton's rule gives from these facts.
fn values_by_bouton(facts: &str) -> [u64; 2] {
    if let Some([_, ones, parity]) = fields(facts, "{}the number of heaps of one is {}, which is {}") {
        let ones = xor(ones) % 2;
        assert_eq!(parity.starts_with("odd"), ones == 1);
        return [ones, 1 - ones];
    }
    let [_, _, sum] = fields(facts, "{}some heap has two or more tokens, and the XOR{} is {}").unwrap();
    [xor(sum.split([',', '.']).next().unwrap()); 2]
}

fn check_tame(text: &str, solution: &Solution, oracle: &mut Oracle) {
    for line in solution.working.as_ref().unwrap() {
        if let Some([facts]) = fields(line, "Here {}, so") {
            assert_eq!(values_by_bouton(facts), oracle.both_values(text), "{solution}");
        } else if let Some([_, part, like]) = fields(line, "Moving {} to {} wins: that plays like {};") {
            assert_eq!(oracle.both_values(part), oracle.both_values(like), "{solution}");
        } else if let Some([part, like]) = fields(line, "{} plays like {}.") {
            assert_eq!(oracle.both_values(part), oracle.both_values(like), "{solution}");
        }
    }
    for (_, reason, after) in reasons(solution) {
        assert_eq!(values_by_bouton(reason), oracle.both_values(&after), "{solution}");
    }
}

/// The printed rules, set P and values of parts must be enough to judge the sum of any two parts.
fn check_quotient(text: &str, solution: &Solution, oracle: &mut Oracle) -> Option<()> {
    let (lines, budget) = (solution.working.as_ref().unwrap(), Budget::default());
    let list = |title: &str| Some(items(lines, lines.iter().position(|line| line.ends_with(title))?));
    let (rules, p) = (list("by these rules:")?.join(","), list("in the set P:")?.join(","));
    let letters = rules.chars().filter(char::is_ascii_lowercase).collect::<BTreeSet<_>>();
    let monoid =
        Presentation::parse(&format!("<{} | {rules}> P={{{p}}}", letters.iter().join(",")), &budget).unwrap();
    let reduced = |word: &str| {
        let factors = word.split(" · ").map(|factor| match fields(factor, "({})^{}") {
            Some([base, copies]) => vec![base; copies.parse().unwrap()].join(" "),
            None => factor.to_owned(),
        });
        let word = factors.collect_vec().join(" ").split(' ').filter(|&factor| factor != "1").join("");
        monoid.reduce(if word.is_empty() { "1" } else { &word }, &budget).unwrap()
    };
    let is_p = |word: &str| reduced(word).in_p.unwrap();
    let mut values = list("have these values:").unwrap_or_default();
    values.extend(lines.iter().filter(|line| line.starts_with("Φ(")).cloned());
    let values = values.iter().filter_map(|item| fields::<2>(item, "Φ({}) = {}")).collect_vec();
    for pair in values.iter().rev().take(6).combinations_with_replacement(2).take(8) {
        let sum = format!("{} + {}", pair[0][0], pair[1][0]);
        let expected = is_lost(&mut Solver::default(), &position(&sum), Play::Misere);
        assert_eq!(is_p(&format!("{} · {}", pair[0][1], pair[1][1])), expected, "{sum}: {solution}");
    }
    let [product, _] =
        lines.iter().find_map(|line| fields(line, "The position has value {}, which {}")).unwrap();
    let (factors, value) = product.split_once(" = ").unwrap_or((product, product));
    assert_eq!(
        (reduced(factors).normal_form, is_p(value)),
        (value.to_owned(), oracle.value(text, Play::Misere) == 0)
    );
    for (at, reason, after) in reasons(solution) {
        let (factors, value) = match fields(reason, "{}, and {} = {}, which is in P.") {
            Some([_, factors, value]) => (factors, value),
            None => fields(reason, "Φ({}) = {}, which is in P.").map(|[_, value]| (value, value)).unwrap(),
        };
        assert!(reduced(factors).normal_form == value && is_p(value), "{solution}");
        if let Some([_, value]) = lines.get(at + 1).and_then(|line| fields(line, "  It {}Grundy value {},")) {
            assert_eq!(xor(value), oracle.value(&after, Play::default()), "{solution}");
        }
    }
    Some(())
}

fn check_search(solution: &Solution, oracle: &mut Oracle) -> usize {
    let answers =
        solution.working.iter().flatten().filter_map(|line| fields(line, "  answer {} by moving to {}"));
    let check = |[tried, answer]: &[&str; 2]| {
        let replies = moves(&position(tried), Play::Misere);
        assert!(replies.iter().any(|reply| reply.to.to_string() == *answer), "{solution}");
        assert_eq!(oracle.value(answer, Play::Misere), 0, "{solution}");
    };
    answers.inspect(check).count()
}

#[test]
fn misere_play_is_explained_by_true_rules() {
    let (mut random, mut oracle, mut checked) = (Rng::with_seed(6), Oracle::default(), [0; 3]);
    for round in 0..90 {
        let text = match round % 3 {
            0 => (0..2).map(|_| random_term(&mut random)).join(" + "),
            1 => format!(
                "{}({},{})",
                random.choice(["kayles", "0.137", "0.123"]).unwrap(),
                random.u8(1..10),
                random.u8(5..10)
            ),
            _ => format!("{{{{{{2}},0}},0}} + kayles({}) + *{}", random.u8(1..6), random.u8(..5)),
        };
        let solution = explained(&text, Play::Misere, &Budget::default().with_memory_limit(1 << 18));
        match solution.method.filter(|_| solution.stopped_by.is_none()) {
            Some(Method::Tame) => {
                check_tame(&text, &solution, &mut oracle);
                checked[0] += 1;
            }
            Some(Method::Quotient) => {
                checked[1] += check_quotient(&text, &solution, &mut oracle).iter().count()
            }
            Some(Method::Search) => checked[2] += check_search(&solution, &mut oracle),
            _ => {}
        }
        assert!(reasons(&solution).iter().all(|(_, _, after)| oracle.value(after, Play::Misere) == 0));
    }
    assert!(checked.iter().all(|&count| count >= 10), "{checked:?}");
}

#[test]
fn every_method_says_why_its_first_move_wins() {
    for (text, method, reason) in [
        ("nim(1,1,2)", Method::Tame, "the number of heaps of one is 3, which is odd"),
        ("kayles(5,5)", Method::Quotient, "Φ(kayles(4)) = a, the rest has c, and a · c = ac, which is in P"),
        ("wythoff(4,5)", Method::Wythoff, "k = 2, so ⌊kφ⌋ is 3, and the smaller heap is 3"),
        ("moore(2; 3,5,7)", Method::Formula, "the counts are 3, 3"),
        ("fibonacci-nim(13)", Method::Formula, "11 = 8 + 3. The smallest is 3, and a move may take up to 2"),
        ("chomp(2x2)", Method::Table, "it leaves a P-position"),
        ("4.7(5,10^15,1)", Method::Leader, "That is an exception: it is P with XOR 3"),
    ] {
        let solution = explained(text, Play::Misere, &Budget::default());
        let lines = solution.working.as_ref().unwrap();
        assert_eq!(solution.method, Some(method), "{text}");
        assert!(lines[reasons(&solution)[0].0..].join(" ").contains(reason), "{solution}");
        let hint =
            Solver::default().hint(&solution.position, Play::Misere, &Budget::default()).unwrap().unwrap();
        assert_eq!(
            (hint.outcome, &hint.step.description),
            (Outcome::N, &solution.winning_moves[0].description)
        );
        assert!(hint.working.len() > reasons(&solution)[0].0 && lines.starts_with(&hint.working), "{text}");
    }
}

#[test]
fn unequal_games_are_told_apart_by_short_familiar_ones() {
    let compared = |a: &str, b: &str| {
        Solver::default().compare(&position(a), &position(b), Play::Misere, &Budget::default()).unwrap()
    };
    assert_eq!(compared("kayles(5,5)", "*0").distinguisher.unwrap().to_string(), "kayles(9)");
    let mut oracle = Oracle::default();
    for (a, b) in [("kayles(4)", "*1"), ("0.137(3,3)", "0.137(5)"), ("guiles(8)", "guiles(6)")] {
        let comparison = compared(a, b);
        let mut is_p =
            |side: &str, summand: &Position| oracle.value(&format!("{side} + {summand}"), Play::Misere) == 0;
        if let Some(summand) = &comparison.distinguisher {
            assert!(is_p(a, summand) != is_p(b, summand), "{a} {b}: {comparison}");
        }
        assert!(comparison.link.iter().all(|link| is_p(a, link) && is_p(b, link)), "{a} {b}: {comparison}");
    }
}

#[test]
fn a_game_gives_its_own_reason_at_ordinary_sizes() {
    for (text, reason) in [
        (
            "nim(13,22,27)",
            "  bit  16 8 4 2 1\n   13   0 1 1 0 1\n   22   1 0 1 1 0\n   27   1 1 0 1 1\n  XOR   0 0 0 0 0  = 0",
        ),
        ("silver-dollar(2,5,9)", "The gaps, from the right: 3, 1."),
        ("staircase(1,2,3)", "The tokens on steps 1, 3, 5 and so on: 1, 3."),
        ("mock-turtles(HTHHT)", "The values of the heads, from the left: 1, 4, 7."),
        ("welter(1,4,6)", "The squares XOR to 3, and the pairs to 3."),
        ("euclid(34,12)", "10 and 12 have quotient 1, and value 0."),
        (
            "hackenbush(0-1,1-2,2-0,2-3,3-4)",
            "Vertex 3 carries an edge worth 1: value 1.\n  Vertex 0, 1 and 2, fused, carries 3 loops and an edge worth 2: value 3.",
        ),
        ("fibonacci-nim(20)", "20 = 13 + 5 + 2"),
        ("wythoff(5,9)", "k = 4, so ⌊kφ⌋ is 6"),
    ] {
        let solution = explained(text, Play::default(), &Budget::default());
        let working = solution.working.as_ref().unwrap().join("\n");
        assert!(working.contains(reason) && !working.contains("its options' values"), "{solution}");
        assert!(solution.grundy.is_some() && solution.conclusion().is_some(), "{solution}");
    }
}

#[test]
fn a_heap_has_the_letter_that_the_whole_game_gives_it() {
    for (name, heap) in [("0.26", 11), ("0.26", 13), ("kayles", 12), ("0.07", 14)] {
        let whole = solve(name, None);
        let letter = generator_name(whole.generator_heaps().iter().position(|own| own.0 == heap).unwrap());
        let solution = explained(&format!("{name}({heap})"), Play::Misere, &Budget::default());
        assert!(
            solution.working.as_ref().unwrap().contains(&format!("Φ({name}({heap})) = {letter}")),
            "{solution}"
        );
    }
}

//! Outcomes and winning moves against the reference tables and published answers.

use std::collections::{BTreeSet, HashMap};

use itertools::Itertools;
use mexwell_core::play::{GroupRule, Method, Outcome};
use mexwell_core::sequence::Nimber;
use mexwell_core::{Budget, Heap, Play, Solver};

use crate::support::{game, options, position, reached, reference, solution, solution_by, solve};

const NORMAL: Play = Play::Normal(GroupRule::Lose);

fn outcome(solver: &mut Solver, text: &str, play: Play) -> String {
    format!("{:?}", solver.outcome(&position(text), play, &Budget::default()).unwrap())
}

fn grundy(text: &str, play: Play) -> String {
    solution(text, play).grundy.unwrap().to_string()
}

#[test]
fn outcomes_are_those_of_the_reference() {
    let mut solver = Solver::default();
    for row in reference("outcomes.tsv") {
        let play = if row[1] == "misere" { Play::Misere } else { NORMAL };
        assert_eq!(outcome(&mut solver, &row[0], play), row[2], "{row:?}");
    }
}

#[test]
fn sums_with_misere_groups_have_their_values() {
    for row in reference("mixed-sums.tsv") {
        let group = |members: &str| {
            format!("{{{}}}", members.split(',').map(|member| member.parse::<usize>().unwrap() + 1).join(","))
        };
        let text = if row[1] == "-" {
            row[0].clone()
        } else {
            format!("{}; misere{}", row[0], row[1].split(';').map(group).join(","))
        };
        assert_eq!(
            [GroupRule::Lose, GroupRule::ExtraMove].map(|rule| grundy(&text, Play::Normal(rule))),
            row[2..],
            "{text}"
        );
    }
    assert_eq!(grundy("misere(nim(1,2,3)) + 0.137(4)", NORMAL), "0");
    assert_eq!(solution("misere(nim(10^18, 5))", Play::Normal(GroupRule::Lose)).outcome, None);
}

#[test]
fn chomp_has_its_values_and_winning_bites() {
    let mut solver = Solver::default();
    for row in reference("chomp-rectangles.tsv").iter().rev() {
        let (rows, columns) =
            row[0].split('x').map(|side| side.parse::<u32>().unwrap()).collect_tuple().unwrap();
        // The benchmark has the largest boards.
        if rows + columns <= 22 || rows == 3 {
            let solution = solution_by(&mut solver, &format!("chomp({})", row[0]), NORMAL);
            assert_eq!(solution.grundy.unwrap().to_string(), row[1], "{row:?}");
            assert!(row[2] == "-" || solution.winning_moves.len().to_string() == row[2], "{row:?}");
        }
    }
    for row in reference("chomp-small.tsv") {
        let text = format!("chomp({})", row[0]);
        let bite = |words: &str| {
            words.split(|c: char| !c.is_ascii_digit()).filter(|word| !word.is_empty()).take(2).join(":")
        };
        let bites =
            solution(&text, NORMAL).winning_moves.iter().map(|step| bite(&step.description)).join(" ");
        assert_eq!(
            [grundy(&text, NORMAL), outcome(&mut solver, &text, Play::Misere), bites],
            [&row[1], &row[2], row[3].trim_matches('-')],
            "{text}"
        );
    }
}

#[test]
fn hackenbush_has_its_values() {
    for row in reference("hackenbush.tsv") {
        let text = format!("hackenbush({})", row[0]);
        assert_eq!(
            [grundy(&text, NORMAL), outcome(&mut Solver::default(), &text, Play::Misere)],
            row[1..],
            "{text}"
        );
    }
}

#[test]
fn huge_positions_are_answered_and_their_moves_win() {
    let ring = (0..100_000).map(|vertex| format!("{vertex}-{}", (vertex + 1) % 100_000)).join(",");
    let rows = (0..1000).map(|row| 1_000_000_000 + 7 * row).join(",");
    for (text, play, method) in [
        (format!("hackenbush({ring},5-a,a-b,77-c) + *6"), NORMAL, Method::Grundy),
        ("kayles(10^18) + 0.137(10^18) + *10^18".to_owned(), NORMAL, Method::Grundy),
        ("0.3F(10^18) + cut{1,4}(10^9)".to_owned(), NORMAL, Method::Grundy),
        ("cut{1,10}(10^12)".to_owned(), NORMAL, Method::Grundy),
        ("wythoff(10^18, 999999999999999999)".to_owned(), Play::Misere, Method::Wythoff),
        (format!("kayles({rows}) + 1001 x kayles(1e9) + kayles(9)"), Play::Misere, Method::Quotient),
        ("kayles(10^9) + *3".to_owned(), Play::Misere, Method::Quotient),
        ("nim(10^18, 7) + subtract{1,2}(10^17) + 10^9 x {2}".to_owned(), Play::Misere, Method::Tame),
    ] {
        let mut solver = Solver::default().with_most_moves(3);
        let solution = solution_by(&mut solver, &text, play);
        let end = (solution.outcome, solution.method, solution.stopped_by);
        assert_eq!(end, (Some(Outcome::N), Some(method), None), "{text:.80}");
        assert!(!solution.winning_moves.is_empty(), "{text:.80}");
        reached(&solution).iter().for_each(|to| assert_eq!(outcome(&mut solver, to, play), "P", "{to:.80}"));
    }
    let many = solution("kayles(10^18) + *3", NORMAL);
    assert!(many.truncated && many.winning_move_count.is_some_and(|count| count > 1 << 50));
}

#[test]
fn a_small_position_with_an_endless_quotient_is_decided() {
    assert_eq!(solution("{{{1,2},{3,0,1},{2}},{2,1}}", Play::Misere).method, Some(Method::Counter));
}

#[test]
fn deep_positions_do_not_overflow_the_stack() {
    let chain = (1..30_000).map(|depth| format!("let G{depth}={{G{}}};", depth - 1)).join("");
    let text = format!("let G0={{{{2}},0}}; {chain} G29999");
    assert_eq!(solution(&text, NORMAL).grundy, Some(Nimber(0)));
    assert!(solution(&text, Play::Misere).outcome.is_some());
    assert_eq!(grundy("misere(subtract{1}(100000))", NORMAL), "1");
}

#[test]
fn dawsons_claims_fail_where_they_are_known_to() {
    let moves = |text: &str| reached(&solution(text, Play::Misere));
    let rows = |to: &String| {
        to[6..to.len() - 1].split(',').map(|row| row.parse::<u32>().unwrap()).sorted().join("+")
    };
    assert_eq!(
        moves("0.137(4,10,16)").iter().map(rows).sorted().collect_vec(),
        ["1+4+10+12", "1+4+6+16", "4+5+8+10", "4+8+16"]
    );
    assert_eq!(moves("0.137(43)"), ["0.137(20,20)"]);
    let winning = moves("0.137(32)");
    let all = position("0.137(32)").moves(Play::Misere, 99, &Budget::default()).unwrap();
    assert_eq!(
        all.iter().map(|step| step.to.to_string()).filter(|to| !winning.contains(to)).collect_vec(),
        ["0.137(3,26)", "0.137(9,20)"]
    );
    assert_eq!(solution("0.137(9,20)", Play::Misere).outcome, Some(Outcome::N));
}

#[test]
fn notakto_has_its_outcome_and_a_coin_game_its_quotient() {
    assert_eq!(solution("notakto(2)", Play::Misere).outcome, Some(Outcome::P));
    assert_eq!(solve("coins(1>0, 2>0, 2>1, 3>2, 4>3, 4>0)", None).order(), 14);
}

#[test]
fn sprouts_starts_have_their_numbers_of_distinct_subgames() {
    type Trees = HashMap<BTreeSet<usize>, usize>;
    fn tree(
        sum: Vec<Heap>,
        moves: &[Vec<Vec<Heap>>],
        known: &mut HashMap<Vec<Heap>, usize>,
        trees: &mut Trees,
    ) -> usize {
        if let Some(&tree) = known.get(&sum) {
            return tree;
        }
        let next = |(at, heap): (usize, &Heap)| moves[heap.0 as usize].iter().map(move |parts| (at, parts));
        let after =
            sum.iter().enumerate().flat_map(next).map(|(at, parts)| {
                [&sum[..at], &sum[at + 1..], parts].concat().into_iter().sorted().collect()
            });
        let options = after.map(|sum| tree(sum, moves, known, trees)).collect();
        let count = trees.len();
        *known.entry(sum).or_insert(*trees.entry(options).or_insert(count))
    }
    for (spots, expected) in (1..).zip([3, 10, 55, 713, 10461]) {
        let game = game(&format!("sprouts({spots})"));
        let moves =
            (0..game.components().unwrap().len() as u64).map(|heap| options(&game, Heap(heap))).collect_vec();
        let mut trees = Trees::new();
        tree(vec![Heap(moves.len() as u64 - 1)], &moves, &mut HashMap::new(), &mut trees);
        assert_eq!(trees.len(), expected);
    }
}

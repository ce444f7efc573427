//! Tables of several variables and of misère values, and the conjectures that are made from tables.

use std::cell::Cell;
use std::collections::HashMap;

use fastrand::Rng;
use itertools::{Itertools, iproduct};
use mexwell_core::play::{Prediction, Subject, Table, Variable};
use mexwell_core::{Budget, OwnGame, Play, Solver};
use serde_json::json;

use crate::random_sums::plain_value;
use crate::support::{genus, position, rounds, ruleset};

fn table(text: &str, variables: &str, play: Play, subject: Subject) -> Table {
    let variables = Variable::parse_all(variables).unwrap();
    Solver::default().tabulating(subject).table(text, &variables, play, &Budget::default()).unwrap()
}

#[test]
fn three_variables_come_as_slices() {
    let nim = table("nim(a,b,c)", "a=1,2 b=0..1 c=2..3", Play::default(), Subject::Value);
    assert_eq!(json!(nim)["cells"], json!([[[3, 2], [2, 3]], [[0, 1], [1, 0]]]));
    assert_eq!(nim.p_list().to_string(), "a b c\n2 0 2\n2 1 3\n");
    assert!(
        nim.to_string().ends_with("\n  With a=2:\n  b\\c | 2 3\n  ----+----\n    0 | 0 1\n    1 | 1 0\n")
    );
    assert!(nim.csv().to_string().starts_with("a,b,c,value,outcome\n1,0,2,3,N\n"));
    assert!(
        nim.latex().contains("With $a=2$:") && nim.plot_svg().contains("a=2") && nim.p_plot_svg().is_none()
    );
}

#[test]
fn misere_values_and_genera_are_those_of_each_position() {
    for text in ["kayles(i,j)", "wythoff(i,j)", "chomp(i+1,1) + 0.07(j)", "take-away{k>=m}(i,j)"] {
        let [values, genera] = [Subject::Value, Subject::Genus]
            .map(|subject| table(text, "i=0..6 j=0..5", Play::Misere, subject));
        for (((i, j), cell), found) in iproduct!(0..7, 0..6).zip(values.rows().flatten()).zip(genera.genera())
        {
            let one = position(
                &text
                    .replace("(i+1", &format!("({}", i + 1))
                    .replace("(i", &format!("({i}"))
                    .replace('j', &j.to_string()),
            );
            assert_eq!(
                cell.value().unwrap().0,
                plain_value(&one, Play::Misere, &mut HashMap::new()),
                "{one}"
            );
            let expected = genus(&one);
            assert_eq!(found, Some((&*expected.genus, expected.tame)), "{one}");
        }
    }
}

#[test]
fn a_walk_asks_the_rules_once_and_agrees_with_the_solver() {
    let (mut random, budget) = (Rng::with_seed(1), Budget::default());
    let questions =
        [(Play::default(), Subject::Value), (Play::Misere, Subject::Outcome), (Play::Misere, Subject::Value)];
    for (round, (play, subject)) in iproduct!(0..rounds(12), questions) {
        let mut option =
            |from: u64| (0..random.usize(..2 + round % 2)).map(|_| random.u64(..from)).collect_vec();
        let lists = (0..12).map(|from| (0..from.min(3)).map(|_| option(from)).collect_vec()).collect_vec();
        let (calls, variables) = (Cell::new(0), [Variable::new("n", [11, 3, 7, 0, 9])]);
        let counted = ruleset(|&from: &u64| {
            calls.set(calls.get() + (1 << (4 * from)));
            lists[from as usize].clone()
        });
        let own = lists.clone();
        let game = OwnGame::new("own", ruleset(move |&from: &u64| own[from as usize].clone()));
        let cell = |values: &[u64]| Ok(Some(game.position(values[0])));
        let solver = || Solver::default().tabulating(subject);
        let walked = solver().table_of_rules(
            "own",
            (&counted, |values: &[u64]| Ok(values[0])),
            cell,
            &variables,
            play,
            &budget,
        );
        let solved = solver().table_of("own", cell, &variables, play, &budget);
        assert_eq!(json!(walked.unwrap()), json!(solved.unwrap()));
        assert_eq!(calls.get() & 0xEEEE_EEEE_EEEE_u64, 0);
    }
}

#[test]
fn the_lines_of_wythoffs_game_seem_to_have_their_known_periods() {
    let lines = table("wythoff(i,j)", "i=0..4 j=0..99", Play::default(), Subject::Value)
        .patterns(&Budget::default())
        .unwrap();
    let found = lines.iter().map(|line| (line.start["i"], line.period, line.saltus, line.from)).collect_vec();
    assert_eq!(found, [(0, 1, 1, 0), (1, 3, 3, 0), (2, 3, 3, 0), (3, 6, 6, 8), (4, 12, 12, 9)]);
    let even = table("nim(i,j)", "i=0..30 by 2, j=0..30 by 2", Play::Misere, Subject::Outcome)
        .patterns(&Budget::default())
        .unwrap();
    let diagonal = even.iter().find(|line| line.along.len() == 2).unwrap();
    assert_eq!((diagonal.period, diagonal.saltus, diagonal.from, diagonal.to), (2, 0, 2, 30));
}

#[test]
fn a_test_gives_the_least_counterexample() {
    let test = |play, subject, formula: &str| {
        let table = table("wythoff(i,j)", "i=0..60 j=0..60", play, subject);
        let verdict = table.test(Prediction::parse(formula, &table.variables).unwrap(), &Budget::default());
        verdict
            .map(|verdict| json!([verdict.tested, verdict.failed, verdict.counterexample]))
            .map_err(|error| error.to_string())
    };
    let rule = "min(i,j) = floor(|i-j| phi)";
    assert_eq!(test(Play::default(), Subject::Value, rule), Ok(json!([3721, 0, null])));
    assert_eq!(test(Play::Misere, Subject::Outcome, rule), Ok(json!([3721, 6, {"i": 0, "j": 0}])));
    assert_eq!(test(Play::default(), Subject::Value, "i+j").unwrap()[2], json!({"i": 1, "j": 2}));
    assert!(test(Play::Misere, Subject::Outcome, "i+j").unwrap_err().contains("only outcomes"));
    assert!(test(Play::default(), Subject::Value, "i/j").unwrap_err().contains("divides by zero"));
}

//! The boards of the page offer exactly the legal moves.

use std::collections::BTreeSet;

use itertools::Itertools;
use mexwell_core::play::{GroupRule, Outcome};
use mexwell_core::{Budget, GameInfo, Play, Position, Solver, present};
use serde_json::{Value, json};

use crate::support::{position, solve};

fn scene(position: &Position, play: Play) -> Value {
    serde_json::to_value(present::scene(position, play, false, &Budget::default()).unwrap()).unwrap()
}

fn may_begin(text: &str, play: Play) -> bool {
    present::scene(&position(text), play, true, &Budget::default()).is_ok()
}

fn unordered(position: &Position) -> Vec<String> {
    // The order of the parts under a pass does not count either.
    let text = |term: String| if term.starts_with("pass") { term.chars().sorted().collect() } else { term };
    position.summands().iter().map(ToString::to_string).map(text).sorted().collect()
}

/// Makes random moves to the end of the game.
pub fn play_on_the_boards(start: &str, play: Play, random: &mut fastrand::Rng) {
    let mut shown = scene(&position(start), play);
    loop {
        let boards = shown["boards"].as_array().unwrap();
        let on_boards = boards.iter().flat_map(|board| board["moves"].as_array().unwrap());
        let moves = on_boards.chain(shown["extra_moves"].as_array().unwrap()).collect_vec();
        let to = |step: &&Value| position(step["to"].as_str().unwrap());
        let legal =
            position(shown["position"].as_str().unwrap()).moves(play, 9999, &Budget::default()).unwrap();
        assert_eq!(
            moves.iter().map(|step| unordered(&to(step))).collect::<BTreeSet<_>>(),
            legal.iter().map(|step| unordered(&step.to)).collect(),
            "{}",
            shown["position"]
        );
        for board in boards {
            let pointed = board["moves"].as_array().unwrap().iter().filter(|step| step["spots"] != json!([]));
            let choices =
                pointed.map(|step| ["spots", "takes", "description"].map(|field| step[field].to_string()));
            assert!(choices.collect_vec().iter().all_unique(), "{board}");
        }
        // The page knows the opponent's move by the position that it leaves.
        let from = position(shown["position"].as_str().unwrap());
        let best = Solver::default().choose_move(&from, play, &Budget::default()).unwrap();
        assert!(best.is_none_or(|best| moves.iter().any(|step| step["to"] == best.to.to_string())), "{from}");
        let Some(step) = random.choice(&moves) else { break };
        let next = scene(&to(step), play);
        let expected =
            step["offsets"].as_array().map_or(boards.len(), |parts| boards.len() - 1 + parts.len());
        assert_eq!(next["boards"].as_array().unwrap().len(), expected, "{step}");
        shown = next;
    }
}

#[test]
fn each_turn_of_a_random_game_has_its_moves_on_the_boards() {
    let mut random = fastrand::Rng::with_seed(1);
    for (start, play) in [
        ("2 x kayles(5) + dawsons-chess(7) + *3 + nim(2) + subtract{2,3}(9)", Play::Misere),
        ("0.07(8) + 0.6(6) + grundy(7) + 0.3F(6) + G0.0(3)", Play::default()),
        ("chomp(3x4) + notakto(2) + wythoff(2,3) + sprouts(2) + {{2},0}", Play::default()),
        (r#"hackenbush(0-a,a-b,b-0,b-"c d",b-"c d",0-0) + coins(B>A,C>A,C>B; B,C,C)"#, Play::Misere),
        ("circle(0.3F, 6) + circle(cut{1,2}, 5) + circle(nim, 2) + cut{1,4}(14)", Play::default()),
        (
            "arc-kayles(a-b-c-d-a, d-e) + node-kayles(queens(3)) + notakto(2x4; 2) + subtract{squares}(9)",
            Play::default(),
        ),
        ("misere(*2 + *1) + *2", Play::default()),
        ("misere(*2 + *1) + *2", Play::Normal(GroupRule::ExtraMove)),
    ] {
        for _ in 0..5 {
            play_on_the_boards(start, play, &mut random);
        }
    }
}

#[test]
fn a_game_too_large_to_play_is_refused() {
    for text in ["*1000000000", "1000 x *1", "chomp(100x100)"] {
        assert!(!may_begin(text, Play::Misere), "{text}");
    }
}

#[test]
fn a_game_that_has_begun_may_outgrow_the_limits() {
    assert!(may_begin("99 x *1 + kayles(5)", Play::Misere));
    let boards = &scene(&position("99 x *1 + kayles(2,2)"), Play::Misere)["boards"];
    assert_eq!(boards.as_array().unwrap().len(), 101);
}

#[test]
fn a_game_that_the_opponent_would_refuse_does_not_begin() {
    assert!(!may_begin("misere(*2) + *1", Play::Misere));
    assert!(!may_begin("misere(*0) + *1", Play::default()));
}

#[test]
fn every_move_of_every_game_can_be_made_on_its_picture() {
    for GameInfo { example, .. } in GameInfo::all() {
        for board in scene(&position(example), Play::default())["boards"].as_array().unwrap() {
            assert_ne!(board["picture"]["kind"], "none", "{example}");
            assert!(
                board["moves"].as_array().unwrap().iter().all(|step| step["spots"] != json!([])),
                "{example}"
            );
        }
    }
}

#[test]
fn each_game_tells_its_own_rules() {
    let rules = |text: &str, play| {
        let lessons = serde_json::to_value(present::lessons(&position(text), play)).unwrap();
        lessons.as_array().unwrap().iter().map(|lesson| lesson["rules"].as_str().unwrap()).join(" | ")
    };
    for (text, expected) in [
        ("0.77(3) + 2 x 0.77(4)", "Take one pin, or two neighbouring pins, from anywhere in a row."),
        ("subtract{1,3,4}(9)", "In one heap, take 1, 3 or 4 tokens, without splitting it."),
        ("subtract{3..14}(9)", "In one heap, take 3 to 14 tokens, without splitting it."),
        ("subtract{all but 2}(9)", "In one heap, take 1 or 3 or more tokens, without splitting it."),
        (
            "0.16(9)",
            "In one heap, do one of these: take 1 token, if that is the whole heap; take 2 tokens, leaving 1 heap or 2 heaps.",
        ),
        ("0.02(9)", "In one heap, take 2 tokens, but not the whole heap, without splitting it."),
        ("cut{1,4}(9)", "In one heap, take nothing, and split it into 2 heaps or 5 heaps."),
        ("0.[04](9)", "In one heap, take 2 plus any multiple of 2 tokens, leaving 2 heaps."),
        ("subtract{squares}(9)", "Take tokens from one heap. Their number must be a square (1, 4, 9, …)."),
        ("moore(3; 1,2)", "Take any numbers of tokens from up to 3 heaps at once."),
    ] {
        assert_eq!(rules(text, Play::default()), expected);
    }
    assert!(rules("chomp(2x2)", Play::Misere).contains("you win by being left with only the poison"));
    assert!(rules("misere(chomp(2x2)) + *1", Play::default()).contains("the last safe bite loses"));
    assert!(rules("treblecross(4)", Play::Misere).contains("In normal play, a lone row"));
    assert!(rules("circle(kayles, 4)", Play::default()).contains("one row fewer"));
    assert!(!rules("circle(nim, 4)", Play::default()).contains("one row fewer"));
    assert!(rules("notakto(4x4; 4)", Play::Misere).contains("with 4 neighbouring crosses"));
    assert!(rules("misere(*2) + *1", Play::Normal(GroupRule::ExtraMove)).contains("one extra move"));
}

#[test]
fn the_wave_of_each_kind_of_rule_has_the_outcomes_of_its_positions() {
    let budget = Budget::default();
    for (code, formula) in [
        ("0.07", "H25 + k·H30 + m·H34"),
        ("4.7", "H1 + H(7 + 4i) + 4j·H2"),
        ("0.54", "H6 + H6 + H(7 + 14i) + H(7 + 14j)"),
    ] {
        let quotient = solve(code, None);
        let (wave, mut solver) = (serde_json::to_value(quotient.wave()).unwrap(), Solver::default());
        assert_eq!(wave["formula"], formula);
        let cells = [(2, 2), (4, 2), (2, 4), (2, 9), (9, 2)].map(|(i, j)| &wave["cells"][i][j]);
        assert!(!cells.iter().map(|cell| &cell["is_p"]).all_equal(), "{code}");
        for cell in cells {
            let outcome =
                solver.outcome(&position(cell["position"].as_str().unwrap()), Play::Misere, &budget);
            assert_eq!(cell["is_p"], outcome.unwrap() == Outcome::P, "{cell}");
        }
    }
}

//! Why a move loses: the replies in a lost position, and the review of a game, against plain search.

use std::collections::HashMap;

use fastrand::Rng;
use itertools::Itertools;
use mexwell_core::{Budget, Play, Position, Solver};

use crate::explanations::explained;
use crate::random_sums::{plain_value, random_term};
use crate::support::{moves, position};

#[test]
fn each_move_of_a_lost_position_has_a_reply_that_wins() {
    let (mut random, mut answered) = (Rng::with_seed(29), 0);
    for play in [Play::default(), Play::Misere] {
        let mut values = HashMap::new();
        for _ in 0..20 {
            let start = position(&format!("{} + *{}", random_term(&mut random), random.u8(1..4)));
            let options = moves(&start, play).into_iter().map(|step| step.to);
            let Some(lost) = options.into_iter().find(|option| plain_value(option, play, &mut values) == 0)
            else {
                continue;
            };
            let working = explained(&lost.to_string(), play, &Budget::default()).working.unwrap();
            let replies = working.iter().filter_map(|line| line.split_once(" → ")).collect_vec();
            let tries = moves(&position(&lost.to_string()), play);
            assert_eq!(replies.len(), tries.len().min(100), "{lost}");
            for (tried, (said, reply)) in tries.iter().zip(replies) {
                let options = moves(&tried.to, play);
                let is_meant = |step: &&mexwell_core::play::Move| reply == format!("{step}, to {}", step.to);
                assert_eq!(said.trim(), tried.description);
                match options.iter().find(is_meant) {
                    Some(step) => assert_eq!(plain_value(&step.to, play, &mut values), 0, "{lost}: {reply}"),
                    None => assert!(options.is_empty() && reply.starts_with("none"), "{lost}: {reply}"),
                }
                answered += 1;
            }
        }
    }
    assert!(answered > 50);
}

#[test]
fn a_review_names_just_the_moves_that_threw_a_win_away() {
    let (mut random, mut slips) = (Rng::with_seed(30), 0);
    for play in [Play::default(), Play::Misere] {
        let mut values = HashMap::new();
        let mut is_p = |position: &Position| plain_value(position, play, &mut values) == 0;
        for _ in 0..15 {
            let start = position(&format!("{} + kayles(4)", random_term(&mut random)));
            let course = std::iter::successors(Some(start), |from| {
                random.choice(moves(from, play)).map(|step| step.to)
            });
            let turns: Vec<(_, _)> = course.tuples().collect();
            let review = Solver::default().review(&turns, play, &Budget::default()).unwrap();
            let thrown =
                turns.iter().positions(|(before, after)| !is_p(before) && !is_p(after)).collect_vec();
            assert_eq!(review.slips.iter().map(|slip| slip.turn - 1).collect_vec(), thrown);
            assert!(review.slips.iter().all(|slip| is_p(&slip.better.to)));
            slips += thrown.len();
        }
    }
    assert!(slips > 10);
}

#[test]
fn a_draw_can_be_thrown_away() {
    let turn = ["c", "d"].map(|coin| position(&format!("coins(a>b,b>c,c>a,c>d,d>e; {coin})"))).into();
    let review = Solver::default().review(&[turn], Play::default(), &Budget::default()).unwrap();
    assert!(
        review.to_string().contains("threw away the draw")
            && review.slips[0].better.to.to_string().ends_with("; a)")
    );
}

//! Games with cycles, against a plain marking of whole positions from the end.

use std::collections::HashMap;

use fastrand::Rng;
use itertools::Itertools;
use mexwell_core::play::Outcome;
use mexwell_core::{Budget, Halt, Moves, OwnGame, Play, Position, Ruleset, Solver};

use crate::support::{moves, position, reached, rounds, solution};

/// All positions that play can reach, the first of them the start, each with its options' numbers.
fn graph(start: &Position, play: Play) -> (Vec<Position>, Vec<Vec<usize>>) {
    let (mut positions, mut numbers, mut options) =
        (vec![start.clone()], HashMap::from([(start.to_string(), 0)]), Vec::new());
    while let Some(from) = positions.get(options.len()).cloned() {
        let number = |to: Position| {
            *numbers.entry(to.to_string()).or_insert_with(|| {
                positions.push(to);
                positions.len() - 1
            })
        };
        options.push(moves(&from, play).into_iter().map(|step| step.to).map(number).collect());
    }
    (positions, options)
}

fn plain_outcomes(options: &[Vec<usize>], play: Play) -> Vec<Outcome> {
    let mut outcomes = vec![Outcome::D; options.len()];
    loop {
        let mark = |to: &Vec<usize>| match () {
            () if to.is_empty() && play == Play::Misere
                || to.iter().any(|&to| outcomes[to] == Outcome::P) =>
            {
                Outcome::N
            }
            () if to.iter().all(|&to| outcomes[to] == Outcome::N) => Outcome::P,
            () => Outcome::D,
        };
        let next = options.iter().map(mark).collect_vec();
        if next == std::mem::replace(&mut outcomes, next.clone()) {
            return outcomes;
        }
    }
}

/// Outcomes are right, and whoever makes only listed moves ends the game, whatever the other does. Gives the outcomes.
fn assert_wins_for_good(start: &Position, play: Play) -> Vec<Outcome> {
    let ((positions, options), mut solver, budget) =
        (graph(start, play), Solver::default(), Budget::default());
    let (outcomes, mut followed) = (plain_outcomes(&options, play), Vec::new());
    let number =
        |to: &Position| positions.iter().position(|other| other.to_string() == to.to_string()).unwrap();
    for (at, position) in positions.iter().enumerate() {
        let found = solver.solve(position, play, &budget).unwrap();
        assert_eq!(found.outcome, Some(outcomes[at]), "{position} in {play}");
        let winning = found.winning_moves.iter().map(|step| number(&step.to)).collect_vec();
        assert_eq!(winning.is_empty(), outcomes[at] != Outcome::N || options[at].is_empty(), "{position}");
        assert!(winning.iter().all(|&to| outcomes[to] == Outcome::P), "{position}");
        if outcomes[at] == Outcome::D {
            let kept = solver.choose_move(position, play, &budget).unwrap().unwrap();
            assert_eq!(outcomes[number(&kept.to)], Outcome::D, "{position}");
        }
        followed.push(if outcomes[at] == Outcome::P { options[at].clone() } else { winning });
    }
    let mut has_ended = vec![false; positions.len()];
    while let Some(at) =
        (0..positions.len()).find(|&at| !has_ended[at] && followed[at].iter().all(|&to| has_ended[to]))
    {
        has_ended[at] = true;
    }
    assert!(has_ended.iter().all(|&has_ended| has_ended), "{start} in {play} may go round");
    outcomes
}

#[test]
fn coins_on_any_board_are_judged_as_plain_marking_does() {
    let (mut random, mut outcomes) = (Rng::with_seed(1), Vec::new());
    for round in 0..rounds(160) {
        let mut arrow = |_| {
            let from = random.u8(1..7);
            let to = if random.u8(..4) == 0 { random.u8(..7) } else { random.u8(..from) };
            format!("{from}>{to}")
        };
        let board = format!("0,1,2,3,4,5,6,{}", (0..12).map(&mut arrow).join(","));
        let text = match round % 8 / 2 {
            0 => format!("coins({board}; 6,5)"),
            1 => format!("coins({board}; 6) + *3"),
            2 => format!("pass(coins({board}; 6) + *1)"),
            _ => format!("{{coins({board}; 5,6), 2}}"),
        };
        outcomes.extend(assert_wins_for_good(&position(&text), [Play::default(), Play::Misere][round % 2]));
    }
    assert!(
        outcomes
            .iter()
            .counts_by(|outcome| outcome.to_string())
            .values()
            .filter(|&&count| count > 50)
            .count()
            == 3
    );
}

#[test]
fn small_boards_have_the_outcomes_worked_by_hand() {
    let ring = |coin: char| format!("coins(a>b,b>c,c>a,c>d,d>e; {coin})");
    let outcome = |text: &str| solution(text, Play::default()).outcome.unwrap().to_string();
    assert_eq!("abcde".chars().map(|coin| outcome(&ring(coin))).join(""), "DDDNP");
    assert_eq!(["coins(a>a; a)", "coins(a>b,b>a,b>c; a)"].map(outcome), ["D", "P"]);
    let won = solution("coins(a>b,b>a,b>c; b)", Play::default());
    assert_eq!(reached(&won), ["coins(a>b,b>a,b>c; c)"]);
    assert!(won.notes[0].contains("go round"));
    let sum = solution(&format!("{} + *1", ring('c')), Play::default());
    assert_eq!(
        (sum.outcome, sum.grundy, sum.generalised_grundy.as_deref()),
        (Some(Outcome::N), None, Some("∞(0)"))
    );
    assert_eq!(outcome(&format!("10^18 x {}", ring('c'))), "D");
    assert_eq!(
        reached(&solution("coins(a>b,b>a,b>c; b) + *10^18", Play::default())),
        ["coins(a>b,b>a,b>c; b) + *1"]
    );
}

#[test]
fn what_needs_an_end_refuses_a_cycle() {
    let (mut solver, budget, ring) = (Solver::default(), Budget::default(), position("coins(a>a, a>b; a)"));
    let grouped = position("misere(*2) + coins(a>a; a)");
    let errors = [
        solver.genus(&ring, &budget).unwrap_err().to_string(),
        solver.compare(&ring, &ring, Play::default(), &budget).unwrap_err().to_string(),
        solver.solve(&grouped, Play::default(), &budget).unwrap_err().to_string(),
    ];
    assert!(errors.iter().all(|error| error.contains("need not end")), "{errors:?}");
    assert!(mexwell_core::Game::from_position(&ring, &budget).unwrap_err().to_string().contains("endless"));
}

/// Options by number, with declared cycles.
struct Looping(Vec<Vec<Vec<usize>>>);

impl Ruleset for Looping {
    type Component = usize;

    fn moves(&self, &from: &usize, moves: &mut Moves<usize>) -> Result<(), Halt> {
        self.0[from].iter().try_for_each(|parts| moves.add(parts))
    }

    fn notation(&self, state: &usize) -> String {
        format!("s{state}")
    }

    fn has_cycles(&self) -> bool {
        true
    }
}

#[test]
fn an_own_game_may_split_between_its_cycles_but_not_in_one() {
    let mut random = Rng::with_seed(2);
    for round in 0..rounds(60) {
        // States 0 to 2 only lead to one another, and 3 to 5 may also split into those.
        let mut option = |from: usize| match random.u8(..4) {
            0 if from > 2 => vec![random.usize(..3), random.usize(..3)],
            1 => vec![],
            _ => vec![random.usize(..from / 3 * 3 + 3)],
        };
        let options = (0..6).map(|from| (0..from % 3 + from / 3).map(|_| option(from)).collect()).collect();
        assert_wins_for_good(
            &OwnGame::new("own", Looping(options)).position(5),
            [Play::default(), Play::Misere][round % 2],
        );
    }
    let growing =
        OwnGame::new("own", Looping(vec![vec![vec![1]], vec![vec![0, 2]], vec![vec![]]])).position(0);
    for play in [Play::default(), Play::Misere] {
        let error = Solver::default().solve(&growing, play, &Budget::default()).unwrap_err().to_string();
        assert!(error.contains("s1 → s0 → s1 passes through a move that leaves several parts"), "{error}");
    }
}

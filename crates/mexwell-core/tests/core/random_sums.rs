//! Seeded random sums of all the games, against a plain search that knows positions only by their text.

use std::collections::HashMap;

use fastrand::Rng;
use itertools::Itertools;
use mexwell_core::play::{GroupRule, Method, Outcome};
use mexwell_core::sequence::Nimber;
use mexwell_core::{Budget, Game, GameInfo, Play, Position, Solver};

use crate::random_games::{random_braces, random_code};
use crate::support::{is_lost, moves, position, reached, solution_by};

/// The Grundy value or, in misère play, the misère Grundy value.
pub fn plain_value(from: &Position, play: Play, known: &mut HashMap<String, u64>) -> u64 {
    let text = from.to_string();
    if let Some(&value) = known.get(&text) {
        return value;
    }
    assert_eq!(position(&text).to_string(), text);
    let values = moves(from, play).iter().map(|step| plain_value(&step.to, play, known)).collect_vec();
    let value = if values.is_empty() && play == Play::Misere {
        1
    } else {
        (0..).find(|value| !values.contains(value)).unwrap()
    };
    *known.entry(text).or_insert(value)
}

fn random_edges(random: &mut Rng, most: usize, link: &str) -> String {
    (1..=random.usize(1..=most))
        .map(|edge| format!("{}{link}{}", random.usize(1..=edge.min(4)), random.usize(..edge.min(5))))
        .join(",")
}

fn random_bush(random: &mut Rng, edges: usize) -> String {
    let mut vertices = 1;
    let edge = |_| {
        let (from, to) = (
            random.usize(vertices / 2..vertices),
            if random.u8(..3) > 0 { vertices } else { random.usize(..vertices) },
        );
        vertices = vertices.max(to + 1);
        format!("{from}-{to}")
    };
    format!("hackenbush({})", (0..edges).map(edge).join(","))
}

pub fn random_term(random: &mut Rng) -> String {
    match random.u8(..13) {
        0 => format!("*{}", random.u8(..5)),
        1 => format!("{} x nim({})", random.u8(1..3), random.u8(1..4)),
        2 | 3 => format!(
            "{}({})",
            random.choice(["kayles", "0.137", "guiles", "0.4", "grundy", "cut{1,2}"]).unwrap(),
            random.u8(1..8)
        ),
        4 => format!("{}({})", random_code(random), random.u8(1..6)),
        5 => random_braces(random, 1),
        6 => format!("chomp({})", (0..3).map(|_| random.u8(1..4)).sorted().rev().join(",")),
        7 => random_bush(random, 4),
        8 => format!("coins(1>0, 2>0, 2>1, 3>2, 4>3, 4>0; {}, {})", random.u8(..5), random.u8(..5)),
        9 => random.choice(["sprouts(1)", "sprouts(2)", "sprouts[1.2.2]"]).unwrap().to_owned(),
        10 => random
            .choice(["notakto(XX./X../..X)", "notakto(.X./X.X/.X.)", "notakto(X.X/.X./...)"])
            .unwrap()
            .to_owned(),
        11 => format!("wythoff({},{})", random.u8(..4), random.u8(..5)),
        _ => format!("node-kayles({})", random_edges(random, 7, "-")),
    }
}

pub fn assert_agrees(solver: &mut Solver, text: &str, play: Play, budget: &Budget) -> Option<Method> {
    let (start, mut known) = (position(text), HashMap::new());
    let solution =
        solver.solve(&start, play, budget).ok().filter(|solution| solution.stopped_by.is_none())?;
    let value = plain_value(&start, play, &mut known);
    assert_eq!(solution.outcome == Some(Outcome::P), value == 0, "{text} in {play:?}");
    assert_eq!(solution.grundy, (play != Play::Misere).then_some(Nimber(value)), "{text}");
    let winning = moves(&start, play).into_iter().map(|step| step.to.to_string()).filter(|to| known[to] == 0);
    assert_eq!(
        reached(&solution).into_iter().sorted().collect_vec(),
        winning.sorted().collect_vec(),
        "{text} in {play:?}"
    );
    assert_eq!(solution.winning_move_count, Some(solution.winning_moves.len() as u128));
    solution.method
}

#[test]
fn mixed_sums_have_the_outcomes_and_winning_moves_of_plain_search() {
    let (mut random, mut solver, mut methods) = (Rng::with_seed(21), Solver::default(), Vec::new());
    // Little memory cuts quotients short, so that search gets its turn.
    let budgets =
        [Budget::default().with_memory_limit(1 << 20), Budget::default().with_memory_limit(100_000)];
    for round in 0..260 {
        // This game's quotient is infinite.
        let wild = if round % 4 == 0 { " + {{{2},0},0}" } else { "" };
        let text = (0..random.usize(1..=2)).map(|_| random_term(&mut random)).join(" + ") + wild;
        assert!(assert_agrees(&mut solver, &text, Play::default(), &Budget::default()).is_some());
        methods.extend(assert_agrees(&mut Solver::default(), &text, Play::Misere, &budgets[round % 2]));
    }
    let counts = methods.into_iter().map(|method| format!("{method:?}")).counts();
    assert!(counts.len() == 6 && counts.values().sum::<usize>() > 240, "{counts:?}");
}

#[test]
fn one_solver_serves_misere_positions_of_changing_games() {
    let (mut random, mut solver) = (Rng::with_seed(24), Solver::default());
    for _ in 0..60 {
        let game = random.choice(["0.07", "kayles", "0.35", "0.74"]).unwrap();
        let text = format!(
            "{game}({},{}) + {}",
            random.u8(..9),
            random.u8(..12),
            random.choice(["*0", "*1", "*4", "guiles(6)"]).unwrap()
        );
        assert!(assert_agrees(&mut solver, &text, Play::Misere, &Budget::default()).is_some());
    }
}

#[test]
fn sums_with_groups_agree_with_plain_search() {
    let (mut random, mut solver, mut answered) = (Rng::with_seed(22), Solver::default(), 0);
    for _ in 0..120 {
        let terms = (0..3)
            .map(|_| {
                random
                    .choice(["*1", "*2", "nim(3)", "2 x *1", "0.137(4)", "0.07(1)", "kayles(3)", "{2}"])
                    .unwrap()
            })
            .join(" + ");
        let groups = (0..random.usize(1..=3))
            .map(|_| random.choice(["{1}", "{2}", "{1,2}", "{2,3}", "{1,3}", "{1,2,3}"]).unwrap())
            .join(",");
        for rule in [GroupRule::Lose, GroupRule::ExtraMove] {
            answered += usize::from(
                assert_agrees(
                    &mut solver,
                    &format!("{terms}; misere{groups}"),
                    Play::Normal(rule),
                    &Budget::default(),
                )
                .is_some(),
            );
        }
    }
    assert!(answered > 200);
}

#[test]
fn winning_edges_are_those_that_cutting_each_edge_finds() {
    let (mut random, mut solver, budget) = (Rng::with_seed(23), Solver::default(), Budget::default());
    for _ in 0..60 {
        assert_agrees(
            &mut solver,
            &format!("{} + *{}", random_bush(&mut random, 8), random.u8(..3)),
            Play::default(),
            &budget,
        )
        .unwrap();
    }
    for _ in 0..300 {
        let start = position(&format!("{} + *{}", random_bush(&mut random, 40), random.u8(..8)));
        let mut winning = moves(&start, Play::default());
        winning.retain(|step| is_lost(&mut solver, &step.to, Play::default()));
        assert_eq!(
            reached(&solver.solve(&start, Play::default(), &budget).unwrap()),
            winning.iter().map(|step| step.to.to_string()).collect_vec()
        );
    }
}

#[test]
fn wythoffs_rule_agrees_with_search_and_with_the_table() {
    let (mut solver, budget) = (Solver::default(), Budget::default());
    for (a, b) in itertools::iproduct!(0..9, 0..9) {
        assert_eq!(
            assert_agrees(&mut solver, &format!("wythoff({a},{b})"), Play::Misere, &budget),
            Some(Method::Wythoff)
        );
    }
    let mut moves = |text: &str| {
        let winning = reached(&solution_by(&mut solver, text, Play::default()));
        winning.iter().map(|to| to.replace(" + 2 x *1", "")).sorted().collect_vec()
    };
    assert_eq!(moves("wythoff(40,9000)"), moves("wythoff(40,9000) + 2 x *1"));
}

#[test]
fn small_boards_of_every_game_agree_with_plain_search_beside_every_misere_method() {
    let boards = "arc-kayles(complete(4));arc-kayles(complete(5));arc-kayles(path(5));arc-kayles(0-1,1-2,2-0,2-3);\
        node-kayles(complete(3));node-kayles(path(5));node-kayles(cycle(5));hackenbush(0-1,1-2,0-3);\
        hackenbush(0-1,1-2,2-0);cram(1x5);cram(2x3);chomp(1x4);chomp(2x2);coins(1>0,2>0,2>1);circle(kayles,4);\
        circle(0.33,4);circle(nim,3);staircase(1,2);silver-dollar(2,4);welter(1,3);fibonacci-nim(5);euclid(5,2);\
        turning-turtles(HTH);mock-turtles(HH);turning-corners(HT/TH);ruler(THH);treblecross(....);wythoff(0,3);\
        wythoff(1,2);notakto(XX./X../..X);sprouts(1);subtract{squares}(5);{{2},0};pass(*2);\
        vector{(k,0),(1,1)}(2,2);take-away{k<=m}(4)";
    let boards =
        boards.split(';').chain(["moore(2; 1,2)", "moore(2; 1,1,2)", "turning(3; HTH)"]).collect_vec();
    for info in GameInfo::all() {
        let is_heap_game = Game::parse_heap_game(info.name).is_ok() || info.example.contains('{');
        assert!(is_heap_game || boards.iter().any(|board| board.starts_with(info.name)), "{}", info.name);
    }
    let (budget, mut methods) = (Budget::default(), Vec::new());
    for (board, companion) in
        boards.iter().cartesian_product(["*2", "kayles(5)", "0.07(6)", "0.3122(5)", "{{{2},0},0}"])
    {
        let text = format!("{board} + {companion}");
        methods.push(assert_agrees(&mut Solver::default(), &text, Play::Misere, &budget).unwrap());
    }
    // Too large for plain search, so each move is judged by itself.
    for text in boards.iter().flat_map(|board| {
        ["4.7(120)", "kayles(90)", "40 x 0.3122(5)"].map(|large| format!("{board} + {large}"))
    }) {
        let (start, mut solver) = (position(&text), Solver::default());
        let small = Budget::default().with_memory_limit(2 << 20);
        let solution = solver.solve(&start, Play::Misere, &small).unwrap();
        for step in solution.winning_moves.iter().take(3) {
            assert!(!matches!(solver.outcome(&step.to, Play::Misere, &small), Ok(Outcome::N)), "{text}");
        }
        methods.extend(solution.method);
    }
    for method in [Method::Tame, Method::Quotient, Method::Search, Method::Counter, Method::Leader] {
        assert!(methods.contains(&method), "{method}");
    }
}

//! Games by a formula, passes, and the forms that people bring, against plain search and known answers.

use fastrand::Rng;
use itertools::{Itertools, iproduct};
use mexwell_core::games::Family;
use mexwell_core::play::{Method, Subject, Variable};
use mexwell_core::{Budget, Heap, Play, Position, Sequence, Solver};

use crate::random_sums::{assert_agrees, random_term};
use crate::scenes::play_on_the_boards;
use crate::support::{game, moves, position, rounds, solution};

const PLAYS: [Play; 2] = [Play::Normal(mexwell_core::play::GroupRule::Lose), Play::Misere];

/// A move in the notation, and whether it may take these two amounts.
type Kind = (&'static str, fn(u64, u64) -> bool);

const KINDS: [Kind; 12] = [
    ("(k,0)", |_, b| b == 0),
    ("(0,k)", |a, _| a == 0),
    ("(k,k)", |a, b| a == b),
    ("(2k,0)", |a, b| b == 0 && a % 2 == 0),
    ("(k,k+1)", |a, b| a > 0 && b == a + 1),
    ("(k+2,1)", |a, b| a > 2 && b == 1),
    ("(1,2)", |a, b| (a, b) == (1, 2)),
    ("(0,k^2)", |a, b| a == 0 && b.isqrt().pow(2) == b),
    ("(k,2k)", |a, b| b == 2 * a),
    ("(k,k) if k mod 3 != 1 and k < 70", |a, b| a == b && a % 3 != 1 && a < 70),
    ("(k,l) if |k-l| < 3", |a, b| a.min(b) > 0 && a.abs_diff(b) < 3),
    ("(l,k) if l <= k < 2l and k < 9", |a, b| a <= b && b < 2 * a && b < 9),
];

fn values(text: &str, variables: &str, play: Play) -> Vec<u64> {
    let (variables, mut solver) =
        (Variable::parse_all(variables).unwrap(), Solver::default().tabulating(Subject::Value));
    let table = solver.table(text, &variables, play, &Budget::default()).unwrap();
    table.rows().flatten().map(|cell| cell.value().unwrap().0).collect()
}

fn plain_mex(options: &[u64], play: Play) -> u64 {
    let least = (0..).find(|value| !options.contains(value)).unwrap();
    least + u64::from(options.is_empty() && play == Play::Misere)
}

fn agrees(text: &str, play: Play) -> Method {
    assert_agrees(&mut Solver::default(), text, play, &Budget::default()).unwrap()
}

#[test]
fn a_vector_games_table_is_that_of_a_plain_loop() {
    let mut random = Rng::with_seed(1);
    for round in 0..rounds(24) {
        let count = random.usize(1..6);
        let kinds = random.choose_multiple(KINDS.iter(), count);
        let (rows, columns, play) = (random.u64(1..90), random.u64(30..90), PLAYS[round % 2]);
        let allowed = |&(a, b): &(u64, u64)| a + b > 0 && kinds.iter().any(|(_, allows)| allows(a, b));
        let (takes, mut plain) = (iproduct!(0..rows, 0..columns).filter(allowed).collect_vec(), Vec::new());
        for (i, j) in iproduct!(0..rows, 0..columns) {
            let fitting = takes.iter().filter(|&&(a, b)| a <= i && b <= j);
            let options =
                fitting.map(|(a, b)| plain[((i - a) * columns + j - b) as usize]).unique().collect_vec();
            plain.push(plain_mex(&options, play));
        }
        let rules = format!("vector{{{}}}", kinds.iter().map(|(text, _)| text).join(", "));
        let variables = format!("i=0..{} j=0..{}", rows - 1, columns - 1);
        assert_eq!(values(&format!("{rules}(i,j)"), &variables, play), plain, "{rules} in {play}");
        // With another term, each cell is solved as a position.
        assert_eq!(values(&format!("{rules}(i,j) + *0"), &variables, play), plain, "{rules} in {play}");
        for other in ["*0", "*2", "*11", "kayles(3)"] {
            agrees(&format!("{rules}({},{}) + {other}", random.u8(..5), random.u8(..6)), play);
        }
    }
}

#[test]
fn three_heaps_of_nim_are_a_vector_game() {
    let found = values("vector{(k,0,0),(0,k,0),(0,0,k)}(a,b,c)", "a=0..40 b=0..35 c=0..50", Play::default());
    assert!(found.into_iter().eq(iproduct!(0..=40, 0..=35, 0..=50).map(|(a, b, c)| a ^ b ^ c)));
}

#[test]
fn numbers_that_belong_to_another_term_are_not_taken_for_heaps() {
    assert_eq!(values("wythoff(1,1) + nim(i,j)", "i=0,1 j=0,1", Play::default()), [2, 3, 3, 2]);
    for text in [
        "wythoff(1,1) + 0 x vector{(1,1)}(i,j)",
        "wythoff(1,1) + 0 x nim(i,j)",
        "let A=nim(0); wythoff(1,1) + 0 x nim(i,j)",
    ] {
        assert_eq!(values(text, "i=0,1 j=0,1", Play::default()), [2; 4], "{text}");
    }
}

#[test]
fn take_away_games_agree_with_plain_search() {
    let mut random = Rng::with_seed(2);
    let conditions =
        ["k<=m", "k < 2m", "3m/2+1", "k<=m-1", "k <= n-m", "k>=m", "k>m", "k != m", "k<4 and k+m != n"];
    for (condition, play) in iproduct!(conditions, PLAYS) {
        for other in ["*0", "*1", "*3", "0.07(5)"] {
            let last = random.choice(["", ",0", ",1", ",3"]).unwrap();
            agrees(&format!("take-away{{{condition}}}({}{last}) + {other}", random.u8(1..14)), play);
        }
    }
    for play in PLAYS {
        let fibonacci = values("fibonacci-nim(i,2j)", "i=0..25 j=0..9", play);
        for spelling in ["k<=2m", "2m>=k"] {
            assert_eq!(values(&format!("take-away{{{spelling}}}(i,j)"), "i=0..25 j=0..9", play), fibonacci);
        }
    }
}

#[test]
fn a_set_by_a_formula_has_the_values_of_the_named_one() {
    let sequence = |text: &str| {
        let sequence = Sequence::compute(&game(text), Some(Heap(98)), &Budget::default()).unwrap();
        sequence.values().map(|value| value.0).collect_vec()
    };
    let triangular = sequence("subtract{triangular}");
    assert_eq!(
        (&triangular[..10], triangular[39], triangular[98]),
        (&[0, 1, 0, 1, 0, 1, 2, 3, 2, 0][..], 4, 7)
    );
    for (formula, named) in [
        ("K (k + 1) / 2", "triangular numbers"),
        ("1, 2^k", "powers of 2"),
        ("k^2, 5..7", "squares, 5..7"),
        ("k if k mod 40 < 2", "1,40,41,80,81"),
        ("floor(30k*phi)", "48,97"),
    ] {
        assert_eq!(
            sequence(&format!("subtract{{{formula}}}")),
            sequence(&format!("subtract{{{named}}}")),
            "{formula}"
        );
        PLAYS.into_iter().for_each(|play| _ = agrees(&format!("subtract{{{formula}}}(9,12)"), play));
    }
    assert!(solution("subtract{2k+1}(9)", Play::default()).notes[0].contains("gives 3, 5, 7, …"));
}

#[test]
fn a_faulty_formula_is_refused_at_its_place() {
    for (text, place, cause) in [
        ("*1 + subtract{k(k-1)/2}(9)", "k(k-1)/2", "with k=1, a move takes nothing"),
        ("subtract{1, k + 6/(k-1)}(9)", "6/(k-1)", "divides by zero"),
        ("subtract{k^k^k}(9)", "k^k^k", "with k=4, this overflows"),
        ("subtract{9-k}(9)", "9-k", "must grow"),
        ("subtract{min(k,3)}(9)", "min(k,3)", "must grow"),
        ("subtract{1,k}(9)", "k", "every amount"),
        ("vector{(1,0),(0,0)}(3,3)", "0", "takes nothing"),
        ("vector{(k,k-2)}(3,3)", "k-2", "negative"),
        ("vector{(k,2l)}(3,3)", "2l", "a letter alone"),
        ("vector{(k,0) if l<2}(3,3)", "l<2", "does not stand"),
        ("vector{(1,0),(1,1,1)}(3,3)", "(1,1,1)", "for 2 heaps"),
        ("vector{(1,0)}(3)", "(3)", "for 2 heaps"),
        ("take-away{k<=n/(m-2)}(9)", "n/(m-2)", "divides by zero"),
        ("take-away{2k}(9)", "2k", "a condition"),
    ] {
        let fault = Position::parse(text).unwrap_err();
        assert!(&text[fault.span()] == place && fault.cause().contains(cause), "{text}: {fault}");
    }
    let late = Solver::default().solve(
        &position("subtract{k + 0/(k-200)}(300)"),
        Play::default(),
        &Budget::default(),
    );
    assert!(late.unwrap_err().to_string().contains("with k=200, this divides by zero"));
}

#[test]
fn a_pass_may_be_used_once_and_not_at_the_end() {
    let reached = |text| {
        moves(&position(text), Play::default())
            .iter()
            .map(|step| format!("{step}: {}", step.to))
            .collect_vec()
    };
    assert_eq!(reached("pass(*1)"), ["take 1 from the heap of 1, leaving nothing: *0", "pass: *1"]);
    assert!(reached("pass(0.07(1))").is_empty());
    // One heap of Nim with a pass, as Morrison, Friedman and Landsberg give it.
    assert_eq!(values("pass(*n)", "n=0..6", Play::default()), [0, 2, 1, 4, 3, 6, 5]);
    let mut random = Rng::with_seed(3);
    for round in 0..rounds(60) {
        let (term, heap) = (random_term(&mut random), random.u8(..3));
        let text = [
            format!("pass({term} + *{heap})"),
            format!("*{heap} + pass(pass({term}))"),
            format!("{{pass({term}), 1}}"),
        ];
        agrees(&text[round % 3], PLAYS[round % 2]);
        // A drawing offers each of two parallel edges, and the list of moves only one.
        if !term.starts_with("hackenbush") {
            play_on_the_boards(&text[round % 2], Play::default(), &mut random);
        }
    }
    let deep = (0..30).map(|_| "let A=pass(A);").join("");
    assert!(Position::parse(&format!("let A=*1; {deep} A")).unwrap_err().cause().contains("nest"));
}

#[test]
fn the_forms_that_people_bring_are_read() {
    for (brought, own) in [
        ("*[4,2]", "{4,2}"),
        ("*[[2],2,1,0]", "{{2},2,1,0}"),
        ("*[ [4,2], 4, 3, 12 ] + *[[2]]", "{{4,2},4,3,12} + {{2}}"),
        ("*[12]", "{1,2}"),
        ("hackenbush(0-1; 0)", "hackenbush(0-1)"),
    ] {
        assert_eq!(position(brought).to_string(), position(own).to_string());
    }
    for (text, value) in [
        ("arc-kayles(1-1)", 1),
        ("arc-kayles(1-2-3,1-1,2-2,3-3)", 3),
        ("hackenbush(1-2,2-3,2-4,4-5; 1)", 4),
        ("hackenbush(1-2,2-3,1-4,4-5; 1)", 0),
        ("hackenbush(path(4); 1)", 3),
    ] {
        assert_eq!(solution(text, Play::default()).grundy.map(|value| value.0), Some(value), "{text}");
    }
    let mut random = Rng::with_seed(4);
    for round in 0..rounds(40) {
        let edges = (0..8).map(|_| format!("{}-{}", random.u8(..6), random.u8(..6))).join(",");
        agrees(&format!("arc-kayles({edges})"), PLAYS[round % 2]);
        agrees(
            &format!("hackenbush(0-1-2-3-4, {}-{}; {})", round % 5, round % 3, random.u8(..5)),
            PLAYS[round % 2],
        );
    }
}

#[test]
fn a_family_may_have_parameters() {
    let games = |text: &str| Family::parse(text).unwrap().games(None, &Budget::default()).unwrap();
    assert_eq!(
        games("subtract{a,b,a+b} for a=1..2, b=2,4"),
        ["subtract{1,2,3}", "subtract{1,4,5}", "subtract{2,4}", "subtract{2,4,6}"]
    );
    assert_eq!(games("subtract{a,b,a+b}").len(), 36);
    assert_eq!(games("subtract{a,3-a}"), ["subtract{1,2}"]);
    assert_eq!(games("0.0^k7 for k=1..2"), ["0.07", "0.007"]);
    assert_eq!(games("subtract{k^2}"), ["subtract{k^2}"]);
    assert!(Family::parse("subtract{a,b} for c=1..2").unwrap_err().cause().contains("no parameter `c`"));
}

#[test]
fn misere_cram_on_bits_agrees_with_plain_search() {
    let mut random = Rng::with_seed(5);
    for _ in 0..rounds(4) {
        let mut squares = [vec!['#'; 7], vec!['.'; 21]].concat();
        random.shuffle(&mut squares);
        let board = squares.chunks(7).map(String::from_iter).join("/");
        assert_eq!(agrees(&format!("cram({board}) + *{}", random.u8(..3)), Play::Misere), Method::Search);
    }
    // Lemoine and Viennot's misère Grundy values.
    assert_eq!(values("cram(4xn)", "n=6,7", Play::Misere), [0, 1]);
    assert_eq!(values("cram(5xn)", "n=5,6", Play::Misere), [2, 1]);
}

#[test]
fn a_forbidden_k_need_give_no_amount() {
    for (text, same) in [
        ("subtract{k^2-4 if k>2}(30)", "subtract{5,12,21}(30)"),
        ("subtract{k²}(30)", "subtract{squares}(30)"),
    ] {
        let [value, expected] =
            [text, same].map(|text| crate::support::solution(text, Play::default()).grundy);
        assert!(value == expected && value.is_some(), "{text}");
    }
}

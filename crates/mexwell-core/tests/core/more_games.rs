//! The games that have a theory or a search of their own, against plain search.

use std::collections::HashMap;

use fastrand::Rng;
use itertools::Itertools;
use mexwell_core::games::Family;
use mexwell_core::play::{Method, Outcome};
use mexwell_core::sequence::Nimber;
use mexwell_core::{Budget, Heap, Play, Position, Sequence, Solver};

use crate::random_sums::{assert_agrees, plain_value};
use crate::support::{
    assert_valid, game, is_lost, moves, options, position, reached, reference, solution, solve,
};

const PLAYS: [Play; 2] = [Play::Normal(mexwell_core::play::GroupRule::Lose), Play::Misere];

fn signs(random: &mut Rng, signs: &str, length: usize) -> String {
    (0..length).map(|_| random.choice(signs.as_bytes()).copied().map(char::from).unwrap()).collect()
}

fn board(random: &mut Rng, squares: &str, rows: usize, columns: usize) -> String {
    (0..rows).map(|_| signs(random, squares, columns)).join("/")
}

fn squares(random: &mut Rng, first: u8) -> String {
    (first..9).filter(|_| random.u8(..3) == 0).join(",")
}

/// Alone, and beside a firm and a fickle nim-heap.
fn assert_all_agree(rounds: usize, draw: impl Fn(&mut Rng) -> String) {
    let (mut random, budget) = (Rng::with_seed(16), Budget::default().with_memory_limit(1 << 20));
    for round in 0..rounds {
        let text = draw(&mut random) + ["", " + *1", "", " + *2", " + *3"][round % 5];
        for play in PLAYS {
            assert!(assert_agrees(&mut Solver::default(), &text, play, &budget).is_some(), "{text}");
        }
    }
}

/// For a position whose theory gives the outcome without a value, or whose moves are too slow for plain search.
fn assert_moves_agree(text: &str, play: Play, mut is_p: impl FnMut(&Position) -> bool) -> Option<Method> {
    let found = solution(text, play);
    let winning = moves(&position(text), play).into_iter().filter(|step| is_p(&step.to));
    let winning = winning.map(|step| step.to.to_string()).sorted().collect_vec();
    assert_eq!(reached(&found).into_iter().sorted().collect_vec(), winning, "{text}");
    assert_eq!(found.outcome == Some(Outcome::P), winning.is_empty(), "{text}");
    found.method
}

#[test]
fn the_reference_values_hold() {
    for row in reference("more-games.tsv") {
        let found = solution(&row[0], Play::default());
        let answers = [found.outcome.unwrap().to_string(), found.grundy.unwrap().to_string()];
        assert!(answers.contains(&row[1]), "{row:?}: {answers:?}");
    }
}

#[test]
fn subtraction_games_agree_with_plain_search() {
    let sets = "3..7;squares;cubes;primes;fibonacci;powers of 2;powers of 3;powers of 4;all but 2,3;1..n/2;1..n/3;divisors;\
        proper divisors;2..n/2;1..n-1;1,n/2;1..sqrt(n);all but primes;3,squares;1..2n/3+1;4..2000;1..n";
    let sets = sets.split(';').collect_vec();
    assert_all_agree(300, |random| {
        format!("subtract{{{}}}({})", random.choice(&sets).unwrap(), random.u8(..30))
    });
    for set in ["300..1001", "999..1002", "1..n/2", "1..n/7", "powers of 6", "divisors", "proper divisors"] {
        let name = format!("subtract{{{set}}}");
        let values = Sequence::compute(&game(&name), Some(Heap(3000)), &Budget::default()).unwrap();
        let value = |heap| values.value(heap).unwrap().0;
        for (heap, other) in (1..3000).step_by(97).zip((0..4).cycle()) {
            let found = solution(&format!("{name}({heap}) + *{other}"), Play::default());
            let in_heap = options(&game(&name), Heap(heap))
                .into_iter()
                .filter(|to| to.first().map_or(0, |&to| value(to)) == other);
            let count = in_heap.count() + usize::from(value(Heap(heap)) < other);
            assert_eq!(found.grundy, Some(Nimber(value(Heap(heap)) ^ other)), "{name}({heap})");
            assert_eq!(found.winning_move_count, Some(count as u128), "{name}({heap}) + *{other}");
        }
    }
}

#[test]
fn a_set_has_its_amounts_and_is_a_heap_game() {
    for (set, heap, amounts) in [
        ("3..5, 9", 20, "3 4 5 9"),
        ("Squares", 16, "1 4 9 16"),
        ("primes", 13, "2 3 5 7 11 13"),
        ("fibonacci", 13, "1 2 3 5 8 13"),
        ("powers of 2", 9, "1 2 4 8"),
        ("all but 2, 3", 6, "1 4 5 6"),
        ("1 .. n/2", 7, "1 2 3"),
        ("divisors", 36, "1 2 3 4 6 9 12 18 36"),
        ("proper divisors", 14, "1 2 7"),
        ("sqrt(n), n-1", 17, "4 16"),
    ] {
        let left = options(&game(&format!("subtract{{{set}}}")), Heap(heap));
        assert_eq!(left.iter().map(|to| heap - to.first().map_or(0, |to| to.0)).join(" "), amounts, "{set}");
    }
    assert_valid(&solve("subtract{squares}", Some(30)));
    assert_eq!(game("lasker").to_string(), "4.[3]");
    let members = |text: &str| text.parse::<Family>().unwrap().games(None, &Budget::default()).unwrap();
    assert_eq!(members("subtract{1..3}").len(), 7);
    for one in ["subtract{1..n/2}", "subtract{1,3..5}", "subtract{all but 2..4}"] {
        assert_eq!(members(one), [one]);
    }
}

#[test]
fn games_of_numbers_agree_with_plain_search() {
    let heaps = |random: &mut Rng, most| (0..random.u8(1..=most)).map(|_| random.u8(..4)).join(",");
    assert_all_agree(60, |random| format!("staircase({})", heaps(random, 4)));
    assert_all_agree(60, |random| format!("silver-dollar({})", squares(random, 1)));
    assert_all_agree(150, |random| format!("welter({})", squares(random, 0)));
    assert_all_agree(100, |random| format!("euclid({},{})", random.u8(..40), random.u8(..20)));
    assert_all_agree(100, |random| format!("fibonacci-nim({},{})", random.u8(..24), random.u8(..12)));
    assert_all_agree(100, |random| format!("moore({}; {})", random.u8(1..4), heaps(random, 4)));
    assert_all_agree(20, |random| format!("moore(2; {})", (0..3).map(|_| random.u8(3..7)).join(",")));
}

#[test]
fn coin_turning_agrees_with_plain_search() {
    let names = [
        "turning-turtles(",
        "mock-turtles(",
        "ruler(",
        "turning(1;",
        "turning(4;",
        "turning(5;",
        "turning(9;",
    ];
    assert_all_agree(70, |random| format!("{}{})", random.choice(names).unwrap(), signs(random, "HT", 5)));
    assert_all_agree(20, |random| format!("turning-corners({})", board(random, "HTT", 3, 3)));
    let (mut random, mut solver, budget) = (Rng::with_seed(3), Solver::default(), Budget::default());
    for (name, other) in names.iter().zip([0, 5, 2, 1, 7, 0, 3]) {
        let text = format!("{name}{}H) + *{other}", signs(&mut random, "HT", 7));
        assert!(assert_agrees(&mut solver, &text, Play::default(), &budget).is_some());
    }
    // Coin 18 of Moebius, and three nim-squares.
    let head_at = |place: usize| "T".repeat(place) + "H";
    let corner = |place: usize| {
        format!("turning-corners({}{})", ("T".repeat(place + 1) + "/").repeat(place), head_at(place))
    };
    for (text, value) in
        [(format!("turning(5; {})", head_at(17)), 494), (corner(8), 13), (corner(15), 9), (corner(16), 24)]
    {
        assert_eq!(solution(&text, Play::default()).grundy, Some(Nimber(value)), "{text}");
    }
    for text in [
        format!("turning-corners({})", board(&mut random, "HT", 6, 7)),
        format!("turning(5; {})", signs(&mut random, "HT", 14)),
    ] {
        assert_moves_agree(&text, Play::default(), |to| is_lost(&mut solver, to, Play::default()));
    }
}

#[test]
fn board_games_agree_with_plain_search() {
    assert_all_agree(40, |random| format!("cram({})", board(random, "#...", 3, 4)));
    assert_all_agree(20, |random| {
        format!("treblecross({})", signs(random, ".", 4) + &signs(random, "X..", 2) + "..")
    });
    assert_all_agree(5, |random| {
        format!("notakto(X..X/{}/X..X; {})", signs(random, "X.", 4), random.u8(3..5))
    });
    let graphs =
        ["path(6)", "cycle(7)", "3x3", "complete(5)", "petersen(4,1)", "queens(3x4)", "cycle(6), 0-3, 1-x"];
    for name in ["node-kayles", "arc-kayles"] {
        assert_all_agree(12, |random| format!("{name}({})", random.choice(graphs).unwrap()));
    }
    let games = ["kayles", "0.137", "0.07", "0.6", "nim", "subtract{1,3}", "lasker", "0.3F", "cut{2}"];
    assert_all_agree(60, |random| format!("circle({}, {})", random.choice(games).unwrap(), random.u8(..7)));
}

#[test]
fn the_searches_on_bits_agree_with_plain_search() {
    let (mut random, mut solver, budget) = (Rng::with_seed(4), Solver::default(), Budget::default());
    for round in 0..30 {
        let vertices = |random: &mut Rng, side: u8, count| {
            (0..count).map(|_| format!("r{}c{}", random.u8(1..=side), random.u8(1..=side))).join(",")
        };
        let text = match round % 5 {
            0 => format!("cram({})", board(&mut random, "#..", 4, 5)),
            1 => format!("cram({})", board(&mut random, "####...", 9, 3)),
            2 => format!("cram({}/{})", vec!["#".repeat(9); 7].join("/"), board(&mut random, "#..", 2, 9)),
            3 => format!(
                "node-kayles(queens({0}); {1})",
                5 + round / 3,
                vertices(&mut random, 5 + round / 3, 16)
            ),
            _ => format!("arc-kayles(queens(9); {})", vertices(&mut random, 9, 9)),
        };
        let text = format!("{text} + *{}", round % 3);
        assert!(assert_agrees(&mut solver, &text, Play::default(), &budget).is_some());
    }
    let mut value =
        |text: String| solver.solve(&position(&text), Play::default(), &budget).unwrap().grundy.unwrap().0;
    // OEIS A344227.
    assert_eq!(
        (1..=8).map(|side| value(format!("node-kayles(queens({side}))"))).collect_vec(),
        [1, 1, 2, 1, 3, 1, 2, 3]
    );
    for size in ["3x5", "3x6", "4x5", "2x9"] {
        assert_eq!(value(format!("cram({size})")), value(format!("arc-kayles({size})")));
    }
    for size in [3, 4, 11, 70, 520] {
        assert_eq!(value(format!("node-kayles(cycle({size}))")), value(format!("circle(0.137, {size})")));
        assert_eq!(value(format!("arc-kayles(cycle({size}))")), value(format!("circle(0.07, {size})")));
    }
}

#[test]
fn the_rules_for_lone_positions_agree_with_search() {
    let (mut random, mut solver) = (Rng::with_seed(5), Solver::default());
    // In a sum, no such rule is used.
    let mut is_p = |to: &Position| is_lost(&mut solver, &(to + &position("2 x *1")), Play::default());
    for text in [
        "fibonacci-nim(10001,300)",
        "fibonacci-nim(10003,7)",
        "treblecross(.................)",
        "treblecross(..X......X.........)",
        "treblecross(X.X................)",
    ] {
        assert_eq!(assert_moves_agree(text, Play::default(), &mut is_p), Some(Method::Formula));
    }
    for _ in 0..3 {
        let text = format!("moore(2; {})", (0..4).map(|_| random.u8(8..20)).join(","));
        let is_balanced = |to: &Position| {
            let heaps = to.to_string()[9..]
                .trim_end_matches(')')
                .split(',')
                .map(|heap| heap.parse::<u8>().unwrap())
                .collect_vec();
            (0..5).all(|digit| heaps.iter().filter(|&heap| heap >> digit & 1 == 1).count() % 3 == 0)
        };
        assert_eq!(assert_moves_agree(&text, Play::default(), is_balanced), Some(Method::Formula));
    }
    let mut known = HashMap::new();
    assert_moves_agree("moore(2; 1,1,1,2,3)", Play::Misere, |to| {
        plain_value(to, Play::Misere, &mut known) == 0
    });
    let centre = solution("cram(7x10)", Play::default());
    assert_eq!((centre.outcome, centre.winning_move_count), (Some(Outcome::N), None));
    assert_eq!(solution(&reached(&centre)[0], Play::default()).grundy, Some(Nimber(0)));
}

#[test]
fn theories_answer_at_any_size() {
    let (mut solver, budget) = (Solver::default().with_most_moves(3), Budget::default());
    for text in [
        "subtract{3..14}(1000000000000000009)".to_owned(),
        "subtract{7..10^12}(10^18) + subtract{1..n/2}(10^18) + subtract{divisors}(10^18)".to_owned(),
        "staircase(10^18,5,10^17,10^9) + silver-dollar(5,10^9,10^18)".to_owned(),
        "welter(1,10^9,10^12,10^18) + euclid(10^18,123456789)".to_owned(),
        "fibonacci-nim(10^18)".to_owned(),
        "moore(2; 10^18,10^17,10^16)".to_owned(),
        "circle(kayles, 10^9) + kayles(3)".to_owned(),
    ] {
        for play in PLAYS {
            let found = solver.solve(&position(&text), play, &budget).unwrap();
            assert_eq!((found.outcome, found.stopped_by), (Some(Outcome::N), None), "{text}");
            assert!(!found.winning_moves.is_empty(), "{text}");
            for to in reached(&found) {
                assert_eq!(solver.outcome(&position(&to), play, &budget).unwrap(), Outcome::P, "{to}");
            }
        }
    }
}

#[test]
fn boards_are_read_as_people_type_them() {
    for (typed, printed) in [
        ("Cram( 3 × 4 )", "cram(3x4)"),
        ("cram(#..\r\n...\r\n)", "cram(#../...)"),
        ("cram(x.. ...)", "cram(#../...)"),
        ("notakto(X . . / . X . / . . .)", "notakto(X../.X./...)"),
        ("notakto(x...x....)", "notakto(X../.X./...)"),
        ("notakto(3x3, 4x5)", "notakto(1) + notakto(4x5)"),
        ("notakto(XXX./..../..../....; 4)", "notakto(XXX./..../..../....; 4)"),
        ("notakto(..X/X../X../.X.)", "notakto(..X/X../X../.X.)"),
        ("notakto(..../...X/..X./.X..)", "*0"),
        ("Mock Turtles(h, t, h)", "mock-turtles(HTH)"),
        ("silver dollar(9 2 5)", "silver-dollar(2,5,9)"),
        ("treblecross(9,4) + treblecross(_x_)", "treblecross(9,4) + treblecross(.X.)"),
        ("node-kayles(2 x 3)", "node-kayles(grid(2x3))"),
        ("node-kayles(3x4-a)", "node-kayles(a-\"3x4\")"),
        ("hackenbush(cycle(3))", "hackenbush(1-0,2-1,2-0)"),
        ("coins(path(3); 2)", "coins(1>0,2>1; 2)"),
        ("circle(Dawson's Chess, 5)", "circle(dawsons-chess, 5)"),
    ] {
        assert_eq!(position(typed).to_string(), printed);
    }
}

#[test]
fn impossible_positions_are_refused_with_their_place() {
    for (text, at, cause) in [
        ("cram(.../../...)", 9, "row 2 is 2 long, but row 1 is 3 long"),
        ("cram(..o)", 7, "expected a square"),
        ("cram(2000x2)", 5, "from 1 to 1000"),
        ("ruler(HTQ)", 8, "expected a coin"),
        ("turning(HTH)", 8, "the most coins"),
        ("turning-corners(HT/T)", 19, "row 2"),
        ("welter(1,4,4)", 7, "two coins are on square 4"),
        ("silver-dollar(0,3)", 14, "from 1"),
        ("treblecross(.XXX.)", 12, "squares 2 to 4"),
        ("notakto(6x6)", 8, "from 1 to 5"),
        ("moore(2,5,8)", 7, "expected `;`"),
        ("euclid(3)", 7, "two numbers"),
        ("circle(grundy, 5)", 7, "no meaning on a ring"),
        ("node-kayles(wheel(5))", 12, "no graph is called `wheel`"),
        ("node-kayles(complete(5000))", 12, "1000000 edges"),
        ("node-kayles(path(3); 3)", 21, "no vertex 3"),
        ("subtract{9..3}(5)", 9, "write 3..9"),
        ("subtract{sqares}(5)", 9, "no set is called `sqares`"),
        ("subtract{squares}(10^8)", 18, "from 0 to 10000000"),
        ("subtract{1,2000000}(5)", 8, "from 1 to 1000000"),
        ("kales(3)", 0, "did you mean `kayles`"),
        ("fibonacci(13)", 0, "did you mean `fibonacci-nim`"),
        ("xyzzy(3)", 0, "there are codes"),
    ] {
        let fault = Position::parse(text).unwrap_err();
        assert!(fault.span().start == at && fault.cause().contains(cause), "{text}: {fault}");
    }
}

#[test]
fn moves_to_any_value_in_moores_nim_are_those_of_trying_each() {
    let (mut random, mut solver) = (Rng::with_seed(17), Solver::default());
    for _ in 0..400 {
        let reach = random.usize(1..4);
        let floor = [0, 0, 3, 8][random.usize(..4)] / reach.pow(2).div_ceil(4) as u8;
        let heaps = (0..random.usize(1..=reach + 1)).map(|_| floor + random.u8(..4)).join(",");
        let text = format!("moore({reach}; {heaps}) + *{}", random.u8(..14));
        assert_moves_agree(&text, Play::default(), |to| is_lost(&mut solver, to, Play::default()));
    }
    let huge = solution("moore(2; 10^6,10^6,1) + *3", Play::default());
    assert_eq!(reached(&huge), ["moore(2; 0,2,1) + *3", "moore(2; 2,0,1) + *3"]);
    assert_eq!(reached(&solution("circle(nim, 10^9) + *5", Play::default())), ["nim(5) + *5"]);
}

#[test]
fn the_sieve_for_primes_gives_the_values_of_listing_every_move() {
    for name in ["subtract{primes}", "subtract{1,primes}", "subtract{4..6,primes,squares}"] {
        let (game, mut plain) = (game(name), Vec::new());
        let sieved = Sequence::compute(&game, Some(Heap(2500)), &Budget::default()).unwrap();
        for heap in (0..=2500).map(Heap) {
            let values =
                options(&game, heap).into_iter().map(|to| to.first().map_or(0, |to| plain[to.0 as usize]));
            let values = values.collect_vec();
            plain.push((0..).find(|value| !values.contains(value)).unwrap());
            assert_eq!(sieved.value(heap), plain.last().copied().map(Nimber), "{name}({heap})");
        }
        assert_eq!(solution(&format!("{name}(2500)"), Play::default()).grundy, Some(Nimber(plain[2500])));
    }
}

#[test]
fn an_amount_that_no_heap_allows_is_refused() {
    let bounds =
        "1,3,40,n,2n,n+1,n-1,n-30,2n-9,3n-2,n/2,n/3+7,n/2-20,5n/4+1,3n/2-1,sqrt(n)".split(',').collect_vec();
    let amount = |bound: &str, n: i64| match bound {
        "sqrt(n)" => n.isqrt(),
        _ => match bound.split_once('n') {
            None => bound.parse().unwrap(),
            Some((times, rest)) => {
                let (over, plus) = rest.split_at(rest.find(['+', '-']).unwrap_or(rest.len()));
                times.parse().unwrap_or(1) * n / over.trim_start_matches('/').parse().unwrap_or(1)
                    + plus.parse().unwrap_or(0)
            }
        },
    };
    for (first, last) in itertools::iproduct!(&bounds, &bounds) {
        let is_taken = (1..3000).any(|n| amount(first, n).max(1) <= amount(last, n).min(n));
        assert_eq!(
            Position::parse(&format!("subtract{{2,{first}..{last}}}(5)")).is_ok(),
            is_taken,
            "{first}..{last}"
        );
    }
    let fault = Position::parse("subtract{2,4n,4n+2}(9)").unwrap_err().to_string();
    assert!(fault.contains("`4n` can never be taken: n is the size of the heap"), "{fault}");
}

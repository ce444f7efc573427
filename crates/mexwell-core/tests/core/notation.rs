//! Reading and printing games, and the moves that codes stand for.

use fastrand::Rng;
use itertools::Itertools;
use mexwell_core::games::GameError;
use mexwell_core::{Budget, Game, Heap, Position};

use crate::plain_search::sums;
use crate::random_games::{random_braces, random_code};
use crate::support::{game, options, solve};

#[test]
fn spellings_of_one_game_print_alike() {
    let spellings: &[&[&str]] = &[
        &[
            "0.77",
            ".77",
            "0.770",
            "00.77",
            " Kayles ",
            "KAYLES\r\n",
            "·77",
            "0.{0,1,2}7",
            "0.&7;7",
            "0.77[0]",
            "\u{feff}0.77",
        ],
        &["0.137", "Dawson's Chess", "dawsons-chess", "Dawson’s chess", "dawsons_chess"],
        &["0.3F", "0.3f"],
        &["4!.0", "grundy", "Grundy's Game", "4!.", "{2!}.0", "{2}!.00"],
        &["0.[3]", "nim", "0.3[33]", ".[3]"],
        &["0.[37]", "0.3[73]"],
        &["0.{0+}=", "0.*=", "0.{0,1,2+}="],
        &["0.{1,3+}", "0.{ 3+, 1 }"],
        &["0.{2!,3}", "0.{3,2!}"],
        &["subtract{1,3,4}", "Subtract {4, 3, 1, 1}", "subtract{1 3 4}", "subtract{1;3;4}"],
        &["cut{1,4}", "preg{1,4}"],
        &["{{2},0}", "*2#0", "*[2#0]", "*(2#0)", "*2₊0", "{ 0, {*2}, }", "let A={2}; {A,0}", "{{{1,0}},{}}"],
        &["{{{2},1},{{2},0},4,3,1,0}", "*(2#1)(2#0)4310"],
        &["*2 + *2", "*[2[2]]", "*2₂"],
        &["{{2}+2}", "*[2[#2#]]"],
        &["*10", "*[&10;]"],
        &["*2", "{0,1}", "*[10]", "* 2"],
        &["*0", "{}", "kayles(0)", "0 x *3"],
        &["kayles(4,5)", "Kayles( 4, 5 )", "kayles(4) + kayles(0,5)", "kayles(4 5)"],
        &["1000 x kayles(9)", "1000xkayles(9)", "10 × (100 x kayles(9))"],
        &["{0.77(3),3+2,0}", "{0, 2+3, .77(3)}"],
    ];
    for alike in spellings {
        for spelling in *alike {
            assert_eq!(game(spelling).to_string(), alike[0], "{spelling}");
        }
    }
}

#[test]
fn what_prints_parses_back_to_the_same_heaps() {
    let mut random = Rng::with_seed(50);
    for _ in 0..300 {
        for text in [random_code(&mut random), random_braces(&mut random, 4)] {
            let first = game(&text);
            let second = game(&first.to_string());
            assert_eq!(
                (first.to_string(), first.components()),
                (second.to_string(), second.components()),
                "{text}"
            );
            let last = first.components().map_or(9, |names| names.len() as u64 - 1);
            assert_eq!(options(&first, Heap(last)), options(&second, Heap(last)));
        }
    }
}

#[test]
fn shared_and_deep_subgames_print_at_the_size_of_their_graph() {
    let doubling = (1..=60).map(|n| format!("let A{n}={{A{0},A{0}+2}};", n - 1)).join("");
    let chain = (1..=3000).map(|n| format!("let A{n}={{A{}}};", n - 1)).join("");
    for (text, subgames) in
        [(format!("let A0={{2}};{doubling}A60"), 64), (format!("let A0={{2}};{chain}A3000"), 3004)]
    {
        let printed = game(&text).to_string();
        assert!(printed.len() <= 2 * text.len());
        assert_eq!(game(&printed).components().unwrap().len(), subgames);
    }
    assert_eq!(solve(&format!("{}2{}", "{".repeat(1000), "}".repeat(1000)), None).order(), 6);
}

#[test]
fn moves_are_the_partitions_that_the_digit_allows() {
    type Allows = fn(&[Heap]) -> bool;
    let digits: [(&str, Allows); 8] = [
        ("7", |parts| parts.len() <= 2),
        ("V", |parts| parts.len() <= 4),
        ("{1,3+}", |parts| parts.len() == 1 || parts.len() >= 3),
        ("*!", |parts| parts.iter().all_unique()),
        ("*=", |parts| parts.iter().all_equal()),
        ("F?", |parts| parts.len() < 2 || (parts.len() <= 3 && !parts.iter().all_equal())),
        ("{2=,4!}", |parts| {
            (parts.len() == 2 && parts[0] == parts[1]) || (parts.len() == 4 && parts.iter().all_unique())
        }),
        ("&96;", |parts| parts.len() == 5 || parts.len() == 6),
    ];
    for (digit, allows) in digits {
        for left in 0..=14 {
            let partitions = sums(left, left)
                .into_iter()
                .filter(|parts| parts.iter().map(|part| part.0).sum::<u64>() == left);
            let found =
                options(&game(&format!("0.0{digit}")), Heap(left + 2)).into_iter().sorted().collect_vec();
            assert_eq!(
                found,
                partitions.filter(|parts| allows(parts)).sorted().collect_vec(),
                "{digit} leaving {left}"
            );
        }
    }
    let sizes = |name: &str, heap| {
        options(&game(name), Heap(heap)).iter().map(|parts| parts.iter().join("+")).join(" ")
    };
    assert_eq!(sizes("cut{1,4}", 6), "1+5 2+4 3+3 1+1+1+1+2");
    assert_eq!(sizes("subtract{1,4}", 4), "3 ");
    assert_eq!(sizes("0.[02]", 7), "5 3 1");
    assert_eq!(sizes("80.0", 4), "1+1+3 1+2+2");
}

#[test]
fn faults_have_a_place_and_a_cause() {
    let deep = "{".repeat(100_000);
    for (text, at, cause) in [
        ("0.8z", 3, "not a code digit"),
        ("{{2},0", 0, "never closed"),
        ("{2)", 2, "expected `}`"),
        ("", 0, "no game"),
        ("77", 0, "bare number"),
        ("0,77", 0, "bare number"),
        (".", 1, "code digit"),
        ("0.7.7", 3, "found `.`"),
        ("0.[]", 3, "repeat"),
        ("2.0", 0, "2.0 allows endless play"),
        ("20.017", 0, "20.017 allows endless play"),
        ("*.0", 0, "endless play"),
        ("4=0.0", 0, "endless play"),
        ("cut{}", 3, "empty"),
        ("cut{0}", 4, "from 1"),
        ("kayles(-4)", 7, "negative"),
        ("kayles(99999999999999999999)", 7, "must be from"),
        ("kales", 0, "no game is called `kales`"),
        ("kayles + *2", 7, "heap sizes"),
        ("{A}", 1, "no game is called `A`"),
        ("*[4,2#]", 5, "`,` or `]`"),
        ("*[2[#-2]]", 5, "difference"),
        ("{4000000000 x 2}", 1, "components"),
        (&deep, 1000, "nest deeper than 1000"),
    ] {
        let Err(GameError::Notation(fault)) = Game::parse(text, &Budget::default()) else {
            panic!("{text} was taken")
        };
        assert!(fault.span().start == at && fault.cause().contains(cause), "{text:.20}: {fault}");
    }
}

#[test]
fn random_text_never_panics() {
    let mut random = Rng::with_seed(51);
    let pieces = [
        "0", "7", ".", "{", "}", "(", ")", "[", "]", "*", "#", "+", ",", ";", "&", "!", "=", " ", "x",
        "let ", "A", "nim", "₊", "é", "-",
    ];
    let mut accepted = 0;
    for _ in 0..50_000 {
        let text = (0..random.usize(..8)).map(|_| random.choice(pieces).unwrap()).join("");
        if let Ok(parsed) = Game::parse(&text, &Budget::default().with_memory_limit(10_000)) {
            assert_eq!(game(&parsed.to_string()).to_string(), parsed.to_string());
            accepted += 1;
        }
    }
    assert!(accepted > 100);
}

#[test]
fn a_number_in_groups_of_digits_is_not_read_as_several() {
    for text in [
        "kayles(1 000 000)",
        "kayles(1,000)",
        "kayles(5, 12 345)",
        "kayles(1 234 567)",
        "kayles(123\u{202f}456)",
        "wythoff(1 500)",
        "subtract{1 000}(5)",
        "{1,000}",
    ] {
        let fault = text.parse::<Position>().unwrap_err();
        assert!(fault.cause().contains("; write 1"), "{text}: {fault}");
    }
    for (text, meant) in [
        ("kayles(1 2 3)", "kayles(1,2,3)"),
        ("kayles(100 200)", "kayles(100,200)"),
        ("kayles(5 7 100)", "kayles(5,7,100)"),
        ("kayles(1, 500)", "kayles(1,500)"),
    ] {
        assert_eq!(text.parse::<Position>().unwrap().to_string(), meant);
    }
}

#[test]
fn letter_case_counts_in_the_names_that_a_user_gives() {
    let printed = |text: &str| text.parse::<Position>().map(|position| position.to_string());
    assert_eq!(printed("LET A={2}; let a=*3; A + a").unwrap(), "{2} + *3");
    assert_eq!(printed("Node-Kayles(a-A)").unwrap(), "node-kayles(A-a)");
    assert!(printed("let A={2}; a").unwrap_err().cause().contains("`a` is not defined, but `A` is"));
    assert_eq!(printed(r#"node-kayles("2x2")"#).unwrap(), r#"node-kayles("2x2")"#);
}

#[test]
fn a_likely_slip_gets_a_mend_that_reads() {
    for (typed, mend) in [
        ("nim 3 4 5", Some("nim(3,4,5)")),
        ("3,4,5", Some("nim(3,4,5)")),
        ("[3, 4, 5]", Some("nim(3,4,5)")),
        ("0.137 4, 10 + Chomp 3 by 4", Some("0.137(4,10) + Chomp(3x4)")),
        ("chomp(3 by 4)", Some("chomp(3x4)")),
        ("kayles(4.5)", Some("kayles(4,5)")),
        ("subtract{2^n}(9)", Some("subtract{2^k}(9)")),
        ("77", None),
        ("wythoff 1 2 3", None),
        ("é 1\u{a0}2", None),
    ] {
        assert_eq!(Position::parse(typed).unwrap_err().mend(), mend, "{typed}");
    }
}

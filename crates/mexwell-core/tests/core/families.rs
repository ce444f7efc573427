//! Families of games, and codes that are cousins.

use itertools::Itertools;
use mexwell_core::games::{Family, Sample};
use mexwell_core::quotient::Cousin;
use mexwell_core::{Budget, Heap, Sequence};

use crate::support::{assert_valid, game, solve, solve_in_memory};

fn games(family: &str, sample: Option<Sample>) -> Vec<String> {
    Family::parse(family).unwrap().games(sample, &Budget::default()).unwrap()
}

#[test]
fn a_family_lists_each_game_once() {
    for (family, count) in [
        ("0.xxx", 512),
        (" X.XX ", 128),
        ("Quaternary(0.3xx)", 16),
        ("hex x.x", 64),
        ("subtract{1..8}", 255),
        ("subtract{3 of 2..11}", 120),
        ("cut{1..4}", 15),
        ("braces(1,2)", 8),
        ("Kayles", 1),
    ] {
        assert_eq!(games(family, None).into_iter().unique().count(), count, "{family}");
    }
    assert_eq!(games("0.1x", None)[..2], ["0.1", "0.11"]);
    assert!(games("braces(2,2)", None).contains(&"{{2},0}".to_owned()));
}

#[test]
fn a_sample_repeats_with_its_seed() {
    for family in
        ["0.xx", "0.xxxxxxxxxxxxxxxxxxxxxxxxx", "braces(6,4)", "cut{1..90}", "subtract{4 of 1..1000}"]
    {
        let sample = games(family, Some(Sample::new(30, 1)));
        assert_eq!(sample.iter().unique().count(), 30);
        assert_eq!(sample, games(family, Some(Sample::new(30, 1))));
        assert_ne!(sample, games(family, Some(Sample::new(30, 2))));
    }
    assert_eq!(games("0.x", Some(Sample::new(30, 1))).len(), 8);
}

#[test]
fn a_wrong_or_huge_family_is_refused() {
    for (family, cause) in [
        ("0.x9", "a digit below 8"),
        ("2.xx", "a pattern such as"),
        ("octal(3)", "a pattern such as"),
        ("cut{4..2}", "must be from 4"),
        ("cut{5 of 1..3}", "at most 3"),
        ("braces(3,4) x", "the end of the family"),
    ] {
        let error = Family::parse(family).unwrap_err().to_string();
        assert!(error.contains(cause), "{family}: {error}");
    }
    let error = Family::parse("braces(9,9)").unwrap().games(None, &Budget::default()).unwrap_err();
    assert!(error.to_string().contains("take a sample"));
}

#[test]
fn standard_forms_are_the_known_ones() {
    for (code, standard_form, shift) in [
        ("0.07", "0.137", 1),
        ("0.403", "0.137", 2),
        ("4.4", "0.77", 1),
        ("0.6", "0.37", 1),
        ("0.007", "0.11337", 2),
        ("subtract{1,2}", "0.33", 0),
        ("grundy", "4!.0", 0),
        ("0.0", "0.0", 0),
    ] {
        let cousin = Cousin::new(&game(code));
        assert_eq!((cousin.standard_form(), cousin.shift()), (standard_form, shift), "{code}");
    }
}

#[test]
fn what_a_cousin_gives_is_what_solving_gives() {
    let codes =
        [games("x.xx", None), games("x.0xx", None), games("hex(x.xxx)", Some(Sample::new(40, 1)))].concat();
    let (budget, mut solved) = (Budget::default(), 0);
    for code in codes {
        let (own, cousin) = (game(&code), Cousin::new(&game(&code)));
        let standard = game(cousin.standard_form());
        let source = solve_in_memory(cousin.standard_form(), Some(200), 300_000);
        let derived = cousin.quotient_from(&source).unwrap();
        let direct = solve(&code, (!derived.is_solved()).then(|| derived.heaps().0));
        assert_eq!((derived.monoid(), derived.growth()), (direct.monoid(), direct.growth()), "{code}");
        assert_eq!(
            (derived.save().phi, derived.periodicity()),
            (direct.save().phi, direct.periodicity()),
            "{code}"
        );
        assert_valid(&derived);
        solved += usize::from(derived.is_solved());

        let [source, direct] =
            [&standard, &own].map(|game| Sequence::compute(game, Some(Heap(400)), &budget).unwrap());
        if let Some((derived, (direct, _))) = cousin.pattern_from(&source).zip(direct.proved()) {
            assert_eq!(derived, direct, "{code}");
        }
    }
    assert!(solved > 100);
    assert!(Cousin::new(&game("0.137")).quotient_from(&solve("0.07", Some(9))).is_none());
    assert!(Cousin::new(&game("0.77")).quotient_from(&solve("0.137", Some(9))).is_none());
}

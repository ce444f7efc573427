//! Birthdays, mates, links, parts and tameability, against their definitions and CGSuite's values.

use fastrand::Rng;
use itertools::Itertools;
use mexwell_core::play::{GenusKind, Method, Outcome};
use mexwell_core::{Budget, Play, Position, Solver};

use crate::random_games::random_braces;
use crate::random_sums::{assert_agrees, plain_value};
use crate::support::{genus, position, solution_by};

fn is_p(a: &Position, b: &Position) -> bool {
    plain_value(&(a + b), Play::Misere, &mut Default::default()) == 0
}

#[test]
fn forms_have_the_properties_that_cgsuite_gives() {
    for (text, birthday, mate, parts, is_prime, is_tameable) in [
        ("*0", 0, "*1", 0, false, true),
        ("*1", 1, "*0", 0, false, true),
        ("{0,1}", 2, "*2", 0, true, true),
        ("{2}", 3, "{2}", 2, false, true),
        ("{{2}}", 4, "{{2}}", 6, false, true),
        ("*2 + *2", 4, "{3,2}", 1, false, true),
        ("{2 + {2}}", 6, "{2 + {2}}", 7, false, true),
        ("{4 + 2}", 7, "{4 + 2}", 4, false, true),
        ("{{2},0}", 4, "{{2},1}", 0, true, false),
        ("{{2},1}", 4, "{{2},0}", 0, true, false),
        ("{{{2}},{{2},1}}", 5, "{{{2}},{{2},0}}", 0, true, true),
        ("{{{2},1}+1, {{2},{2}+1,{{2},0}}}", 6, "{{{2},0}+1, {{2},{2}+1,{{2},1}}}", 0, true, true),
        ("{{{2},2,0},{{2},3},1}", 5, "{{{2},2,1},{{2},3},0}", 0, true, false),
    ] {
        let found = genus(&position(text));
        assert_eq!(
            (found.birthday, found.parts.map(|parts| parts.len()), found.prime, found.tameable),
            (Some(birthday), Some(parts), Some(is_prime), is_tameable),
            "{text}"
        );
        assert_eq!(found.mate.unwrap().to_string(), genus(&position(mate)).canonical.unwrap().to_string());
    }
    assert_eq!(genus(&position("*10^18")).prime, Some(true));
}

#[test]
fn mates_links_and_parts_meet_their_definitions() {
    let (mut random, mut unlinked) = (Rng::with_seed(7), 0);
    for _ in 0..40 {
        let [g, h] = [(); 2].map(|()| position(&random_braces(&mut random, 1)));
        let found = genus(&g);
        assert!(is_p(&g, found.mate.as_ref().unwrap()), "{g}");
        assert!(found.tameable || !matches!(found.kind, GenusKind::Tame | GenusKind::GenerallyTame));

        let comparison = Solver::default().compare(&g, &h, Play::Misere, &Budget::default()).unwrap();
        assert_eq!(comparison.linked, Some(comparison.link.is_some()));
        let links = |summand: &Position| is_p(&g, summand) && is_p(&h, summand);
        assert_eq!(
            links(comparison.link.as_ref().or(found.mate.as_ref()).unwrap()),
            comparison.link.is_some()
        );
        unlinked += usize::from(comparison.link.is_none());

        if found.birthday > Some(1) && genus(&h).birthday > Some(1) {
            let parts = genus(&(&g + &h)).parts.unwrap().iter().map(ToString::to_string).collect_vec();
            let forms =
                ["*0", "*1"].map(|star| genus(&(&g + &position(star))).canonical.unwrap().to_string());
            assert!(forms.iter().any(|form| parts.contains(form)), "{g} + {h}");
        }
    }
    assert!((1..40).contains(&unlinked));
}

#[test]
fn a_search_with_canonical_forms_agrees_with_plain_search() {
    // Little memory leaves no room for a quotient.
    let budget = Budget::default().with_memory_limit(400_000);
    for text in ["sprouts(3) + *2", "cram(3x3) + cram(2x3) + {{2},0}", "node-kayles(3x3) + {{{2},0},0}"] {
        assert!(assert_agrees(&mut Solver::default(), text, Play::Misere, &budget).is_some(), "{text}");
    }
    for (text, outcome) in [("3 x sprouts(4)", Outcome::P), ("sprouts(6)", Outcome::N)] {
        let found = solution_by(&mut Solver::default().with_most_moves(0), text, Play::Misere);
        assert_eq!((found.outcome, found.method), (Some(outcome), Some(Method::Search)), "{text}");
    }
}

#[test]
fn reduced_sprouts_positions_keep_their_game_trees() {
    let (mut random, budget) = (Rng::with_seed(8), Budget::default());
    for round in 0..20 {
        let mut now = position("sprouts(5)");
        for _ in 0..6 + round % 3 {
            now = random.choice(now.moves(Play::Misere, 999, &budget).unwrap()).unwrap().to;
        }
        let found = genus(&now);
        for (play, value) in [(Play::default(), found.grundy), (Play::Misere, found.misere_grundy)] {
            assert_eq!(plain_value(&now, play, &mut Default::default()), value.0, "{now}");
        }
        assert!(assert_agrees(&mut Solver::default(), &now.to_string(), Play::default(), &budget).is_some());
    }
}

#[test]
fn sprouts_has_names_for_any_number_of_spots() {
    let names = (0..60u8)
        .map(|spot| format!("{}{}", char::from(b'A' + spot % 20), "'".repeat(usize::from(spot / 20))));
    let chain = position(&format!(
        "sprouts[{}]",
        names.tuple_windows().map(|(a, b)| format!("{a}2{b}")).join("/") + "/A1/T''1"
    ));
    assert!(
        chain.to_string().contains("H'") && position(&chain.to_string()).to_string() == chain.to_string()
    );
    assert_eq!(position("sprouts(60)").moves(Play::Misere, 99, &Budget::default()).unwrap().len(), 31);
}

//! Games that a library user defines.

use mexwell_core::games::RulesError;
use mexwell_core::{Budget, Game, Heap, Play, Quotient, Solver};

use crate::support::{assert_valid, position, ruleset, solution, solve};

#[test]
fn kayles_by_its_rules_is_kayles_by_its_code() {
    let pins = |&Heap(row): &Heap| {
        (1..=row.min(2))
            .flat_map(|taken| (0..=row - taken).map(move |left| vec![Heap(left), Heap(row - taken - left)]))
            .collect()
    };
    let game = Game::from_heap_rules("pins", ruleset(pins));
    let quotient = Quotient::solve(&game, Some(Heap(60)), &Budget::default()).unwrap();
    let by_code = solve("0.77", Some(60));
    assert_eq!((quotient.monoid(), quotient.save().phi), (by_code.monoid(), by_code.save().phi));
    assert_valid(&quotient);
}

#[test]
fn a_finite_game_has_components_of_any_type() {
    let arrows = |vertex: &char| match vertex {
        'b' => vec![vec!['a']],
        'c' => vec![vec!['a'], vec!['b']],
        'd' => vec![vec!['c']],
        'e' => vec![vec!['d'], vec!['a']],
        _ => vec![],
    };
    let game = Game::from_components("coins", &ruleset(arrows), &['e'], &Budget::default()).unwrap();
    assert_eq!(game.components().unwrap(), ["*0", "a", "b", "c", "d", "e"]);
    assert_eq!(Quotient::solve(&game, None, &Budget::default()).unwrap().order(), 14);
}

#[test]
fn faulty_rules_are_refused() {
    let cycle =
        Game::from_components("ring", &ruleset(|&n: &u32| vec![vec![n % 3 + 1]]), &[0], &Budget::default());
    assert_eq!(cycle.unwrap_err().to_string(), "the rules allow endless play: 1 → 2 → 3 → 1");

    let growing = Game::from_heap_rules("growing", ruleset(|&heap: &Heap| vec![vec![heap]]));
    assert!(matches!(
        Quotient::solve(&growing, None, &Budget::default()),
        Err(RulesError::NotSmaller(Heap(1), Heap(1)))
    ));

    let huge = Game::parse("*1000000000", &Budget::default());
    assert!(huge.unwrap_err().to_string().contains("too large"));
}

#[test]
fn a_position_of_a_finite_game_plays_as_its_code_does() {
    let pins = |&row: &u64| {
        let leaving = move |taken| (0..=(row - taken) / 2).map(move |left| vec![left, row - taken - left]);
        (1..=row.min(2)).flat_map(leaving).collect()
    };
    let game = Game::from_components("pins", &ruleset(pins), &[12], &Budget::default()).unwrap();
    for (heap, name) in game.components().unwrap().iter().enumerate().skip(1) {
        let own = game.position(Heap(heap as u64)).unwrap();
        assert_eq!(game.heap_of(&own.times(3).unwrap()), Some((Heap(heap as u64), 3)));
        for play in [Play::default(), Play::Misere] {
            let by_rules =
                Solver::default().solve(&(&own + &position("*2")), play, &Budget::default()).unwrap();
            let by_code = solution(&format!("kayles({name}) + *2"), play);
            assert_eq!((by_rules.outcome, by_rules.grundy), (by_code.outcome, by_code.grundy));
            assert_eq!(by_rules.winning_move_count, by_code.winning_move_count);
        }
    }
    assert!(game.position(Heap(14)).is_none() && game.heap_of(&position("*1")).is_none());
}

#[test]
fn summands_keep_groups_together() {
    let summands = |text| position(text).summands().iter().map(ToString::to_string).collect::<Vec<_>>();
    assert_eq!(
        summands("kayles(1,2) + misere(*1 + *2) + {{2}}"),
        ["kayles(1)", "kayles(2)", "misere(*1 + *2)", "{{2}}"]
    );
    assert_eq!(summands("*9 + *1 + *2 + *3; misere{2,3},{3,4}"), ["*9", "*1 + *2 + *3; misere{1,2},{2,3}"]);
}

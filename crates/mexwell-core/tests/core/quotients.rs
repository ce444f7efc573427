//! Published and independently computed quotients.

use itertools::Itertools;
use mexwell_core::monoid::Element;
use mexwell_core::quotient::Status;
use mexwell_core::{Budget, Heap, Quotient};

use crate::support::{assert_valid, game, reference, solve};

#[test]
fn reference_quotients() {
    for row in reference("quotients.tsv") {
        let [name, heaps, order, p_size, period, preperiod, growth] = &row[..] else { panic!("{row:?}") };
        let quotient = solve(name, (period == "-").then(|| heaps.parse().unwrap()));
        let found = [
            quotient.heaps().to_string(),
            quotient.order().to_string(),
            quotient.p_portion().count().to_string(),
            quotient.periodicity().map_or("-".to_owned(), |found| found.period.to_string()),
            quotient.periodicity().map_or("-".to_owned(), |found| found.preperiod.to_string()),
            quotient
                .growth()
                .iter()
                .map(|step| format!("{}:{}/{}", step.heap, step.order, step.p_size))
                .join(" "),
        ];
        assert_eq!(found.each_ref(), [heaps, order, p_size, period, preperiod, growth], "{name}");
        assert_valid(&quotient);
    }
}

fn evaluate(quotient: &Quotient, letters: &str, heaps: &[u64], word: &str) -> Element {
    let mut sum = Vec::new();
    let mut chars = word.chars().filter(|&c| c != '1');
    while let Some(c) = chars.next() {
        match letters.find(c) {
            Some(index) => sum.push(Heap(heaps[index])),
            None => {
                sum.extend(vec![sum[sum.len() - 1]; chars.next().unwrap().to_digit(10).unwrap() as usize - 1])
            }
        }
    }
    quotient.value(&sum).unwrap()
}

#[test]
fn published_pretending_functions() {
    let rows = reference("pretending-functions.tsv");
    let games: [(&str, Option<u64>, &str, &[u64]); 3] = [
        ("0.15", None, "abcdefghi", &[1, 6, 14, 18, 20, 23, 27, 29, 30]),
        ("0.77", None, "xzwvtfg", &[1, 2, 5, 9, 12, 25, 27]),
        ("0.137", Some(32), "abcdefghijklmn", &[1, 3, 11, 13, 20, 21, 23, 24, 26, 27, 29, 30, 31, 32]),
    ];
    let mut compared = 0;
    for (name, last_heap, letters, heaps) in games {
        let quotient = solve(name, last_heap);
        assert_eq!(quotient.generator_heaps().iter().map(|heap| heap.0).collect_vec(), heaps);
        for row in rows.iter().filter(|row| row[0] == name) {
            assert_eq!(
                quotient.phi(Heap(row[1].parse().unwrap())),
                Some(evaluate(&quotient, letters, heaps, &row[3])),
                "{row:?}"
            );
            compared += 1;
        }
    }
    assert_eq!(compared, rows.len());
}

#[test]
fn known_orders() {
    for (name, heaps, order, p_size) in [
        ("nim", Some(15), 18, 2),
        ("dawsons-chess", Some(32), 638, 109),
        ("0.74", Some(15), 23_410, 2_416),
        ("0.16", Some(18), 4_578, 558),
        ("*(2#1)(2#0)4310", None, 120, 19),
        ("*(2#30)(2#210)3#21", None, 200, 27),
        ("*(2#31)(2#2)2#3", None, 420, 71),
        ("*0", None, 1, 0),
        ("0.0", None, 1, 0),
    ] {
        let quotient = solve(name, heaps);
        assert_eq!((quotient.order(), quotient.p_portion().count()), (order, p_size), "{name}");
    }
}

#[test]
fn only_quotients_of_nim_heaps_are_tame() {
    let tame =
        ["*0", "*1", "*3", "*4", "*15", "{{2},3,2,0}", "0.77"].map(|name| solve(name, None).tame_index());
    assert_eq!(tame, [Some(0), Some(1), Some(2), Some(3), Some(4), None, None]);
}

#[test]
fn a_period_covers_every_heap_and_a_partial_quotient_does_not() {
    let kayles = solve("kayles", Some(1000));
    assert!(matches!(kayles.status(), Status::Solved(Some(_))));
    assert_eq!(kayles.heaps(), Heap(1000));
    assert_eq!(kayles.phi(Heap(12 * 10u64.pow(17) + 75)), kayles.phi(Heap(27)));
    assert_valid(&kayles);

    let short = solve("kayles", Some(166));
    assert_eq!((short.status(), short.phi(Heap(167))), (&Status::Partial, None));
}

#[test]
fn threads_do_not_change_the_result() {
    for (name, heaps) in [("0.74", 15), ("0.54", 130), ("0.35", 17), ("0.07", 33)] {
        let threaded =
            Quotient::solve(&game(name), Some(Heap(heaps)), &Budget::default().with_threads(3)).unwrap();
        assert!(threaded.save() == solve(name, Some(heaps)).save(), "{name}");
    }
}

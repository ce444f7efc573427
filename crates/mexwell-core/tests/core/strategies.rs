//! The strategy in heaps is read back from its words, and compared with the outcomes and Grundy values of all small sums.

use itertools::Itertools;
use mexwell_core::algebra::BipartiteMonoid;
use mexwell_core::{Budget, Heap, Sequence};

use crate::support::{game, solve};

/// Reads a family back from its words, and says whether `sum` belongs to it.
pub fn is_member(family: &str, sum: &[Heap]) -> bool {
    let numbers =
        |text: &str| text.split([',', ' ']).filter_map(|word| word.parse::<usize>().ok()).collect_vec();
    let mut counted = 0;
    let holds = |term: &str| {
        let (count, sizes) = term.rsplit_once(" of ").unwrap();
        let has_size = |heap: &&Heap| {
            sizes.split([',', ' ']).any(|size| {
                match size.strip_suffix('k').and_then(|size| size.split_once('+')) {
                    Some((first, step)) => {
                        (first.parse().unwrap()..=heap.0).step_by(step.parse().unwrap_or(1)).contains(&heap.0)
                    }
                    None => size == heap.to_string(),
                }
            })
        };
        let n = sum.iter().filter(has_size).count();
        counted += n;
        match count {
            "one heap" => n == 1,
            "at most one heap" => n <= 1,
            "any number of heaps" => true,
            "an even number of heaps" => n % 2 == 0,
            "an odd number of heaps" => n % 2 == 1,
            _ if count.contains("or more") => n >= numbers(count)[0],
            _ => numbers(count).contains(&n),
        }
    };
    family.split(" + ").filter(|&term| term != "nothing at all").all(holds) && counted == sum.len()
}

#[test]
fn the_listed_sums_are_exactly_those_that_differ_from_normal_play() {
    let (budget, mut listed) = (Budget::default(), 0);
    let games = [
        ("0.77", None),
        ("0.123", None),
        ("0.75", None),
        ("0.33", None),
        ("0.15", None),
        ("0.07", Some(16)),
        ("nim", Some(7)),
    ];
    for (name, last) in games {
        let quotient = solve(name, last);
        let strategy = BipartiteMonoid::from(quotient.clone()).structure(&budget).unwrap().strategy.unwrap();
        let Some((in_p, in_n)) = strategy.exceptional_p_sums.zip(strategy.exceptional_n_sums) else {
            continue;
        };
        let values = Sequence::compute(&game(name), Some(Heap(26)), &budget).unwrap().values().collect_vec();
        let heaps =
            [1, 2, 3, 4, 5, 8, 9, 12, 17, 20, 25].into_iter().filter(|&heap| heap <= last.unwrap_or(25));
        for sum in (0..=4).flat_map(|count| heaps.clone().map(Heap).combinations_with_replacement(count)) {
            let is_p = quotient.is_p(quotient.value(&sum).unwrap());
            let is_target =
                sum.iter().fold(0, |xor, heap| xor ^ values[heap.0 as usize].0) == strategy.target.0;
            let said = [&in_p, &in_n].map(|families| families.iter().any(|family| is_member(family, &sum)));
            assert_eq!(said, [is_p && !is_target, !is_p && is_target], "{name} {sum:?}: {in_p:#?} {in_n:#?}");
        }
        listed += 1;
    }
    assert!(listed >= 5);
}

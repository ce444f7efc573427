//! Presentations, structure, the misère mex, realisability and the census.

use fastrand::Rng;
use itertools::Itertools;
use mexwell_core::algebra::{AlgebraError, BipartiteMonoid, Census, Presentation, Structure};
use mexwell_core::monoid::Element;
use mexwell_core::{Budget, Heap, Quotient};

use crate::random_games::{SMALL_MEMORY, random_braces};
use crate::support::{assert_valid, options, reference, solve, solve_in_memory};

fn presented(text: &str) -> BipartiteMonoid {
    let monoid =
        text.parse::<Presentation>().and_then(|presentation| presentation.monoid(&Budget::default()));
    monoid.unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn are_isomorphic(a: &BipartiteMonoid, b: &BipartiteMonoid) -> bool {
    a.isomorphism(b, &Budget::default()).unwrap().isomorphic
}

fn structure(monoid: impl Into<BipartiteMonoid>) -> Structure {
    monoid.into().structure(&Budget::default()).unwrap()
}

fn is_realizable(monoid: &BipartiteMonoid) -> bool {
    monoid.realize(&Budget::default()).unwrap().realizable
}

fn published() -> Vec<Vec<String>> {
    let lines = include_str!("../../../../reference/presentations.txt").lines().skip(1);
    lines.map(|line| line.split('\t').map(str::to_owned).collect()).collect()
}

fn random_quotients(seed: u64, count: usize) -> impl Iterator<Item = Quotient> {
    let mut random = Rng::with_seed(seed);
    let quotients =
        std::iter::repeat_with(move || solve_in_memory(&random_braces(&mut random, 3), None, SMALL_MEMORY));
    quotients.filter(|quotient| quotient.is_solved() && quotient.order() > 6).take(count)
}

#[test]
fn structures_and_traits_are_those_of_the_reference() {
    for row in reference("algebra.tsv") {
        let quotient = solve(&row[0], row[1].parse().ok());
        let traits = quotient.traits(&Budget::default()).unwrap();
        let structure = structure(quotient);
        assert_eq!(
            [traits.regular, traits.normal, traits.faithful].map(Some),
            [structure.regular, structure.normal, structure.faithful]
        );
        assert_eq!(traits.periods.iter().join(","), row[9], "{}", row[0]);
        assert_eq!(structure.periods.iter().join(","), row[9], "{}", row[0]);
        let in_p = |word: &&String| structure.elements.iter().any(|x| x.word == **word && x.in_p);
        let counts = [
            structure.order,
            structure.p_size,
            structure.idempotents.len(),
            structure.kernel.len(),
            structure.kernel.iter().filter(in_p).count(),
        ];
        let answers = [in_p(&&structure.kernel_identity), structure.faithful.unwrap()]
            .map(|holds| if holds { "yes" } else { "no" });
        assert_eq!(counts.map(|count| count.to_string()), row[2..7], "{}", row[0]);
        assert_eq!(answers.join(" "), row[7..9].join(" "), "{}", row[0]);
        assert_eq!(
            (structure.regular, structure.normal),
            (Some(row[6] == "1"), Some(row[6] == "1" && row[7] == "yes"))
        );
        assert_eq!(structure.witnesses.contains_key("faithful"), row[8] == "no");
        let kernel = structure.lattice.iter().find(|idempotent| idempotent.covers.is_empty()).unwrap();
        assert_eq!(
            (&kernel.word, kernel.subgroup.iter().product()),
            (&structure.kernel_identity, structure.kernel.len())
        );
        assert_eq!(
            structure.lattice.iter().map(|idempotent| idempotent.archimedean_size).sum::<usize>(),
            structure.order
        );
    }
}

#[test]
fn groups_families_and_strategies_are_named() {
    assert_eq!(structure(presented("<a,b,c | a^4=1, b^6=1, c^3=1>")).lattice[0].subgroup, [6, 12]);
    for (text, heaps, family) in [
        ("nim", Some(15), Some("T4")),
        ("{{2},3,2,0}", None, Some("R8")),
        ("*1", None, Some("T1")),
        ("guiles", None, None),
    ] {
        assert_eq!(structure(solve(text, heaps)).family.as_deref(), family, "{text}");
    }
    let nim = structure(solve("nim", Some(15)));
    let strategy = nim.strategy.unwrap();
    assert_eq!(
        (nim.kernel.len(), strategy.exceptional_p, strategy.exceptional_n),
        (16, vec!["a".to_owned()], vec!["1".to_owned()])
    );
}

#[test]
fn published_presentations_are_their_games_quotients_and_are_realized() {
    for row in published() {
        let monoid = presented(&row[4]);
        assert_eq!([monoid.order(), monoid.p_portion().count()].map(|count| count.to_string()), row[1..3]);
        assert!(
            are_isomorphic(&monoid, &solve(&row[3], None).into()) && is_realizable(&monoid),
            "{}",
            row[0]
        );
    }
    assert!(!are_isomorphic(&presented("<a | a^4=1> P={a}"), &presented("<a | a^4=1> P={a^2}")));
}

#[test]
fn presentations_read_as_papers_print_them() {
    for text in [
        "⟨a, b ∣ a² = 1, b³ = b⟩, P = {a, b²}.",
        "<a,b|a2=1,b3=b>;p={a,b2,bb,b4}",
        "$\\mathcal{Q} \\cong \\left\\langle a, b \\;\\middle|\\; a^{2} = 1,\\\\ & b^{3} = b = b^{11} \\right\\rangle, \\quad \\mathcal{P} = \\{a, b^2\\}$",
        "<a, b,\r\n | (a*a) = 1, (ab)^3 = a b, >\r\nP={a, b·b}\r\n",
    ] {
        assert_eq!(presented(text).presentation().to_string(), "<a,b | a^2=1, b^3=b> P={a,b^2}", "{text}");
    }
    assert_eq!(presented("<x1, x_{2} | x1^2=1, x₂^3=x_2>").order(), 6);
    for (text, cause) in [
        ("<a | a^2=1, b=a>", "`b` is not a generator"),
        ("<a | a^2=1> P={c}", "not in the monoid"),
        ("<a | a^2=1", "never closed"),
        ("<a | (a=1>", "expected `)`"),
        ("<a | a^9999999=1>", "at most"),
    ] {
        assert!(text.parse::<Presentation>().unwrap_err().to_string().contains(cause), "{text}");
    }
    let infinite = Presentation::parse("<a,b | a^2=1, ab^2=b^2>", &Budget::default()).unwrap();
    assert!(matches!(infinite.monoid(&Budget::default()), Err(AlgebraError::Infinite(name)) if name == "b"));
    assert_eq!(infinite.reduce("b a^5 b", &Budget::default()).unwrap().normal_form, "b^2");
}

#[test]
fn completion_gives_the_classes_of_plain_search() {
    let mut random = Rng::with_seed(41);
    for _ in 0..200 {
        // The first relations leave 5 × 4 × 3 words, and the others merge some of them.
        let wrap = |word: [usize; 3]| {
            [(0, 2, 3), (1, 0, 4), (2, 1, 2)].map(|(at, index, period)| {
                if word[at] < index { word[at] } else { index + (word[at] - index) % period }
            })
        };
        let extra = (0..random.usize(..3))
            .map(|_| [(); 2].map(|()| [(); 3].map(|()| random.usize(..4))))
            .collect_vec();
        let words = itertools::iproduct!(0..5, 0..4, 0..3).map(<[usize; 3]>::from).collect_vec();
        let mut class = (0..words.len()).collect_vec();
        for (sides, context) in itertools::iproduct!(&extra, &words) {
            let [x, y] = sides.map(|side| {
                class[words
                    .iter()
                    .position(|word| *word == wrap(std::array::from_fn(|at| side[at] + context[at])))
                    .unwrap()]
            });
            class.iter_mut().filter(|class| **class == x).for_each(|class| *class = y);
        }
        let relations = extra
            .iter()
            .map(|sides| sides.map(|[a, b, c]| format!("a^{a}b^{b}c^{c}")).join("=") + ",")
            .join("");
        assert_eq!(
            presented(&format!("<a,b,c | {relations} a^5=a^2, b^4=1, c^3=c>")).order(),
            class.iter().unique().count(),
            "{relations}"
        );
    }
}

#[test]
fn an_unreduced_presentation_comes_with_its_reduction() {
    let structure = structure(presented("<a,b | a^2=1, b^5=b^3> P={a,b^2,b^4}"));
    assert_eq!(
        (structure.reduced, structure.reduction.as_deref()),
        (Some(false), Some("<a,b | a^2=1, b^3=b> P={a,b^2}"))
    );
}

#[test]
fn the_mex_gives_guiles_its_values_and_says_where_it_grows() {
    let (published, budget) = (reference("pretending-functions.tsv"), Budget::default());
    for heap in 14..=45 {
        let quotient = solve("guiles", Some(heap - 1));
        let values = options(quotient.game(), Heap(heap))
            .iter()
            .map(|parts| quotient.value(parts).unwrap())
            .collect_vec();
        let verdict = quotient.mex(&values, &budget).unwrap();
        assert_eq!(verdict.value.is_none(), [14, 18, 20, 23, 27, 29, 30].contains(&heap), "{heap}");
        assert_eq!(verdict.candidates.is_empty(), verdict.value.is_some());
        if heap > 30 {
            let (monoid, word) = (
                BipartiteMonoid::from(quotient),
                &published.iter().find(|row| row[0] == "0.15" && row[1] == heap.to_string()).unwrap()[3],
            );
            assert_eq!(
                monoid.parse_elements(word).unwrap(),
                monoid.parse_elements(&verdict.value.unwrap()).unwrap(),
                "{heap}"
            );
        }
    }
}

#[test]
fn the_mex_agrees_with_solving_afresh() {
    let (mut random, mut stayed) = (Rng::with_seed(42), 0);
    for quotient in random_quotients(43, 120) {
        let names = quotient.game().components().unwrap();
        let sums =
            (0..random.usize(1..5)).map(|_| [(); 2].map(|()| random.usize(..names.len()))).collect_vec();
        let values =
            sums.iter().map(|sum| quotient.value(&sum.map(|heap| Heap(heap as u64))).unwrap()).collect_vec();
        let new = format!("{{{}}}", sums.iter().map(|sum| sum.map(|heap| &*names[heap]).join("+")).join(","));
        let afresh = solve_in_memory(&format!("{} + {new}", quotient.game()), None, 2 << 20);
        let verdict = quotient.mex(&values, &Budget::default()).unwrap();
        assert_eq!(
            verdict.value.is_some(),
            afresh.is_solved() && afresh.order() == quotient.order(),
            "{} + {new}",
            quotient.game()
        );
        stayed += usize::from(verdict.value.is_some());
    }
    assert!((20..110).contains(&stayed), "{stayed}");
}

#[test]
fn computed_quotients_are_realized_and_their_presentations_read_back() {
    for monoid in random_quotients(44, 40)
        .chain(reference("algebra.tsv").iter().map(|row| solve(&row[0], row[1].parse().ok())))
        .map(BipartiteMonoid::from)
    {
        assert!(
            is_realizable(&monoid) && are_isomorphic(&monoid, &presented(&monoid.presentation().to_string()))
        );
    }
}

#[test]
fn no_monoid_of_order_four_or_of_small_odd_order_is_realized() {
    let (mut random, mut tried) = (Rng::with_seed(45), Vec::<BipartiteMonoid>::new());
    for _ in 0..6000 {
        let word =
            |random: &mut Rng| *random.choice(&["1", "a", "b", "c", "a", "b", "c", "a^2", "ab"]).unwrap();
        let relations = ["a^2", "b^2", "c^2", "ab", "ac", "bc"]
            .map(|left| format!("{left}={}", word(&mut random)))
            .join(",");
        let cyclic = format!("b=1, c=1, a^{}=a^{}", random.u8(3..8), random.u8(..4));
        let extra = if random.u8(..20) == 0 { cyclic } else { relations };
        let presentation: Presentation = format!("<a,b,c | {extra}>").parse().unwrap();
        let Ok(monoid) = presentation.monoid(&Budget::default()) else { continue };
        if (monoid.order() == 4 || monoid.order() % 2 == 1 && monoid.order() > 1)
            && !tried.iter().any(|known| are_isomorphic(known, &monoid))
        {
            for p in monoid.monoid().elements().map(|x| monoid.word(x)).powerset() {
                assert!(
                    !is_realizable(&presented(&format!("<a,b,c | {extra}> P={{{}}}", p.join(",")))),
                    "{extra} {p:?}"
                );
            }
            tried.push(monoid);
        }
    }
    // There are 19 commutative monoids of order 4.
    assert_eq!(tried.iter().filter(|monoid| monoid.order() == 4).count(), 19);
}

/// Siegel's counts agree up to order 12. He gives 9 for order 14, and the checks here show 12.
#[test]
fn the_census_lists_distinct_checked_quotients() {
    for (order, count) in [(1, 1), (2, 1), (4, 0), (6, 1), (7, 0), (8, 1), (10, 1), (12, 6), (14, 12)] {
        let census = Census::take(order, &Budget::default().with_threads(2)).unwrap();
        assert_eq!(census.count, Some(count), "{order}");
        let solved = census.quotients.iter().map(|entry| solve(&entry.game.to_string(), None));
        let quotients = solved.inspect(assert_valid).map(BipartiteMonoid::from).collect_vec();
        let family = |quotient: &BipartiteMonoid| quotient.structure(&Budget::default()).unwrap().family;
        let families = quotients.iter().filter_map(family).collect_vec();
        assert!(order != 12 || families == ["R12"]);
        assert!(
            quotients.iter().all(|quotient| quotient.order() == order)
                && !quotients.iter().tuple_combinations().any(|(a, b)| are_isomorphic(a, b))
        );
    }
}

#[test]
fn the_transition_algebra_holds_the_pair_of_every_sum() {
    let quotient = solve("{{2},0}", None);
    let (monoid, algebra) = (
        BipartiteMonoid::from(quotient.clone()),
        quotient.transition_algebra(10_000, &Budget::default()).unwrap(),
    );
    let pair = |sum: Vec<Heap>| {
        let after = |at: usize| {
            options(quotient.game(), sum[at])
                .into_iter()
                .map(|parts| quotient.value(&[&sum[..at], &sum[at + 1..], &parts].concat()).unwrap())
                .collect_vec()
        };
        (
            monoid.word(quotient.value(&sum).unwrap()),
            (0..sum.len()).flat_map(after).sorted().dedup().map(|x: Element| monoid.word(x)).collect_vec(),
        )
    };
    let sums = (0..9).flat_map(|size| (1..=quotient.heaps().0).map(Heap).combinations_with_replacement(size));
    let pairs = algebra.pairs.unwrap();
    assert_eq!(
        sums.map(pair).sorted().dedup().collect_vec(),
        pairs.iter().map(|pair| (pair.value.clone(), pair.options.clone())).sorted().collect_vec()
    );
    let is_minimal = |pair: &&mexwell_core::quotient::Transition| {
        !pairs.iter().any(|other| {
            other != *pair
                && other.value == pair.value
                && other.options.iter().all(|y| pair.options.contains(y))
        })
    };
    assert_eq!(
        pairs.iter().filter(is_minimal).map(ToString::to_string).sorted().collect_vec(),
        algebra.minimal.iter().map(ToString::to_string).sorted().collect_vec()
    );
}

#[test]
fn large_exponents_multiply_as_numbers_do() {
    let presented = presented("<a,b | a^700=a^100, b^90=1>");
    let (monoid, mut random) = (presented.monoid(), fastrand::Rng::with_seed(15));
    let exponents = |x| {
        let mut exponents = [0, 0];
        monoid.normal_form(x).powers().for_each(|(generator, exponent)| exponents[generator] = exponent);
        exponents
    };
    let times = |[a, b]: [usize; 2], [c, d]: [usize; 2]| {
        [if a + c < 700 { a + c } else { 100 + (a + c - 100) % 600 }, (b + d) % 90]
    };
    let structure = presented.structure(&Budget::default()).unwrap();
    assert_eq!((structure.order, &*structure.kernel_identity), (63_000, "a^600"));
    for _ in 0..200 {
        let [x, y] = [(); 2].map(|()| monoid.element(random.usize(..monoid.order())).unwrap());
        assert_eq!(exponents(monoid.product(x, y)), times(exponents(x), exponents(y)));

        let (mut seen, mut power) = (std::collections::HashMap::new(), exponents(x));
        while !seen.contains_key(&power) {
            seen.insert(power, seen.len() + 1);
            power = times(power, exponents(x));
        }
        let facts = &structure.elements[x.index()];
        assert_eq!((facts.index, facts.period), (seen[&power], seen.len() + 1 - seen[&power]));
    }
}

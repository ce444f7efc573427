//! The sums of heaps whose value is one of some elements, as a few families in words.
//!
//! Heaps of one value form a class, and the powers of that value come round. So a sum's value depends only on a count
//! for each class, which needs only finitely many cases. All cases are listed, and those that differ in one class are merged.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Quotient;
use crate::monoid::Element;
use crate::outcome_rule::alternatives;
use crate::rules::Heap;

const MOST_STEPS: usize = 200_000;
const MOST_CASES: usize = 5000;
const MOST_FAMILIES: usize = 300;
const MOST_LISTED: usize = 60;

const EVEN: &str = "an even number of heaps";
const ODD: &str = "an odd number of heaps";

struct Class {
    value: Element,
    heaps: Vec<Heap>,
    /// The different powers of its value, from the zeroth. The next is the one at `cycle_start`.
    powers: Vec<Element>,
    cycle_start: usize,
}

/// For each class, the indices into its powers that its number of heaps may have.
type Family = Vec<BTreeSet<usize>>;
/// Some classes, and how many heaps they have together, in words.
type Term = (Vec<usize>, String);

/// Each family as a sum such as "an odd number of heaps of 1 or 4 + one heap of 9". `None` if there are many.
/// The parts of a finite game have no sizes, and go by their kind, which is their value.
pub(super) fn in_words(quotient: &Quotient, elements: &[Element]) -> Option<Vec<String>> {
    let (classes, families) = families(quotient, elements)?;
    let mut sums = families.iter().map(|family| terms(family, &classes)).collect_vec();
    while join_parities(&mut sums) {}
    let term = |(members, count): &Term| {
        if quotient.game().components().is_some() {
            let kinds = members.iter().map(|&class| quotient.monoid().normal_form(classes[class].value));
            return format!("{} of kind {}", count.replace("heap", "part"), alternatives(kinds));
        }
        let heaps = members.iter().flat_map(|&class| &classes[class].heaps).sorted();
        format!("{count} of {}", heaps_in_words(quotient, heaps))
    };
    let sum = |terms: &Vec<Term>| {
        if terms.is_empty() { "nothing at all".to_owned() } else { terms.iter().map(term).join(" + ") }
    };
    (sums.len() <= MOST_LISTED).then(|| sums.iter().map(sum).collect())
}

fn terms(family: &Family, classes: &[Class]) -> Vec<Term> {
    let counts = classes.iter().zip(family).map(|(class, cases)| class.count_in_words(cases));
    counts.enumerate().filter_map(|(class, count)| Some((vec![class], count?))).collect()
}

/// Two families that differ only in that two terms both change parity are one, in which those terms are counted
/// together. Joins all such families for the two terms that serve most, and says whether there were any.
fn join_parities(sums: &mut Vec<Vec<Term>>) -> bool {
    let mut joins = BTreeMap::<_, BTreeMap<Vec<Term>, Vec<usize>>>::new();
    for (at, terms) in sums.iter().enumerate() {
        let parities = terms.iter().filter(|(_, count)| [EVEN, ODD].contains(&count.as_str()));
        for (first, second) in parities.tuple_combinations() {
            let both = (
                [&first.0[..], &second.0].concat().into_iter().sorted().collect(),
                if first.1 == second.1 { EVEN } else { ODD }.to_owned(),
            );
            let joined = terms.iter().filter(|&term| term != first && term != second).cloned().chain([both]);
            let by_result = joins.entry((first.0.clone(), second.0.clone())).or_default();
            by_result.entry(joined.sorted().collect()).or_default().push(at);
        }
    }
    joins.values_mut().for_each(|by_result| by_result.retain(|_, sources| sources.len() == 2));
    let best = joins.into_values().max_by_key(BTreeMap::len).unwrap_or_default();
    let spent: BTreeSet<usize> = best.values().map(|sources| sources[1]).collect();
    best.into_iter().for_each(|(joined, sources)| sums[sources[0]] = joined);
    spent.iter().rev().for_each(|&at| drop(sums.remove(at)));
    !spent.is_empty()
}

/// Lets each count be any number, or any of one parity, where that adds only `wanted` cases. A family that then lies
/// inside another is dropped.
fn widened(mut families: Vec<Family>, classes: &[Class], wanted: &FxHashSet<Vec<usize>>) -> Vec<Family> {
    for family in &mut families {
        for (at, class) in classes.iter().enumerate() {
            let all = 0..class.powers.len();
            let parities = (0..2)
                .filter(|_| class.period() % 2 == 0)
                .map(|parity| all.clone().skip(parity).step_by(2).collect());
            let wider = [all.clone().collect()].into_iter().chain(parities);
            let wider = wider
                .filter(|cases: &BTreeSet<usize>| family[at] != [0].into() && cases.is_superset(&family[at]));
            let mut wider = wider.map(|cases| [&family[..at], &[cases], &family[at + 1..]].concat());
            let is_wanted = |wide: &Family| {
                wide.iter()
                    .map(|cases| cases.iter().copied())
                    .multi_cartesian_product()
                    .all(|case| wanted.contains(&case))
            };
            if let Some(wide) = wider.find(is_wanted) {
                *family = wide;
            }
        }
    }
    let families = families.into_iter().unique().collect_vec();
    let is_inside = |family: &Family, other: &Family| {
        family != other && family.iter().zip(other).all(|(own, other)| own.is_subset(other))
    };
    families.iter().filter(|family| !families.iter().any(|other| is_inside(family, other))).cloned().collect()
}

fn families(quotient: &Quotient, elements: &[Element]) -> Option<(Vec<Class>, Vec<Family>)> {
    let (monoid, divides) = (quotient.monoid(), divisors(quotient, elements));
    let valued = (1..quotient.tabled_heaps()).map(Heap).filter_map(|heap| Some((quotient.phi(heap)?, heap)));
    let by_value = valued.filter(|(x, _)| divides[x.index()]).into_group_map();
    let mut steps_left = MOST_STEPS;
    let class = |(x, heaps): (Element, Vec<Heap>)| {
        let (mut seen, mut power) = (FxHashMap::default(), Element::IDENTITY);
        while !seen.contains_key(&power) {
            steps_left = steps_left.checked_sub(1)?;
            seen.insert(power, seen.len());
            power = monoid.product(power, x);
        }
        let powers = seen.iter().sorted_by_key(|&(_, at)| at).map(|(&power, _)| power).collect();
        Some(Class { value: x, heaps, powers, cycle_start: seen[&power] })
    };
    let classes: Vec<Class> =
        by_value.into_iter().sorted_by_key(|(_, heaps)| heaps[0]).map(class).collect::<Option<_>>()?;

    let mut cases = vec![(Vec::new(), Element::IDENTITY)];
    for class in &classes {
        steps_left =
            steps_left.checked_sub(cases.len().saturating_mul(class.powers.len() + classes.len()))?;
        let longer = cases.iter().cartesian_product(class.powers.iter().enumerate());
        let longer = longer.map(|((counts, x), (count, &power))| (counts, count, monoid.product(*x, power)));
        let longer = longer
            .filter(|(.., x)| divides[x.index()])
            .map(|(counts, count, x)| ([&counts[..], &[count]].concat(), x));
        cases = Some(longer.collect_vec()).filter(|cases| cases.len() <= MOST_CASES)?;
    }
    let wanted = cases.into_iter().filter(|(_, x)| elements.binary_search(x).is_ok());
    let wanted: FxHashSet<Vec<usize>> = wanted.map(|(counts, _)| counts).collect();
    let mut families: Vec<Family> =
        wanted.iter().map(|counts| counts.iter().map(|&count| [count].into()).collect()).collect();
    for class in 0..classes.len() {
        let apart = families.into_iter().map(|mut family| {
            let own = std::mem::take(&mut family[class]);
            (family, own)
        });
        let merged = apart.into_group_map().into_iter().map(|(mut family, own)| {
            family[class] = own.into_iter().flatten().collect();
            family
        });
        families = merged.collect();
    }
    families.sort_by(|a, b| a.iter().rev().cmp(b.iter().rev()));
    (families.len() <= MOST_FAMILIES)
        .then(|| widened(families, &classes, &wanted))
        .map(|families| (classes, families))
}

/// For each element, whether some multiple of it is among `elements`.
fn divisors(quotient: &Quotient, elements: &[Element]) -> Vec<bool> {
    let (mut factors, mut divides) = (vec![Vec::new(); quotient.order()], vec![false; quotient.order()]);
    for products in quotient.monoid().action() {
        products.iter().zip(0u32..).for_each(|(&product, x)| factors[product as usize].push(x));
    }
    let mut pending = elements.iter().map(|x| x.0).collect_vec();
    while let Some(x) = pending.pop() {
        if !std::mem::replace(&mut divides[x as usize], true) {
            pending.extend(&factors[x as usize]);
        }
    }
    divides
}

impl Class {
    fn period(&self) -> usize {
        self.powers.len() - self.cycle_start
    }

    /// The index of the power that so many heaps give.
    fn case(&self, count: usize) -> usize {
        count.checked_sub(self.cycle_start).map_or(count, |past| self.cycle_start + past % self.period())
    }

    /// `None` if there is no heap of this class.
    fn count_in_words(&self, cases: &BTreeSet<usize>) -> Option<String> {
        let has = |count: usize| cases.contains(&self.case(count));
        let cycle = self.cycle_start..self.powers.len();
        let period = (1..)
            .find(|step| cycle.clone().all(|count| has(count) == has(count + step)))
            .expect("it repeats");
        let start = (0..self.cycle_start)
            .rfind(|&count| has(count) != has(count + period))
            .map_or(0, |count| count + 1);
        let counts = |range: std::ops::Range<usize>| range.filter(|&count| has(count)).collect_vec();
        Some(match (&counts(0..start)[..], &counts(start..start + period)[..], period) {
            ([0], [], _) => return None,
            ([1], [], _) => "one heap".to_owned(),
            ([0, 1], [], _) => "at most one heap".to_owned(),
            (few, [], _) => format!("{} heaps", alternatives(few.iter())),
            ([], [0], 1) => "any number of heaps".to_owned(),
            ([], [least], 1) => format!("{least} or more heaps"),
            ([], [0], 2) => EVEN.to_owned(),
            ([], [1], 2) => ODD.to_owned(),
            _ => format!("{}, … heaps", counts(0..start + 3 * period).iter().join(", ")),
        })
    }
}

fn heaps_in_words<'a>(quotient: &Quotient, heaps: impl Iterator<Item = &'a Heap>) -> String {
    let heap = |heap: &Heap| match quotient.periodicity().filter(|repeat| *heap >= repeat.preperiod) {
        Some(repeat) if repeat.period == 1 => format!("{heap}+k"),
        Some(repeat) => format!("{heap}+{}k", repeat.period),
        None => heap.to_string(),
    };
    alternatives(heaps.map(heap))
}

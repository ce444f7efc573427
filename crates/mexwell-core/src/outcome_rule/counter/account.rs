//! A proved counter rule as a theorem.

use indexmap::IndexMap;
use itertools::Itertools;

use super::domain::Domain;
use crate::checker::Proof;
use crate::checker::counter::{ProvedCounter, Ray, Reading, Tail, WaveFamily};
use crate::claim::Periodicity;
use crate::outcome_rule::Term;
use crate::outcome_rule::account::{Account, Plane, Style, alternatives, multiple, once_each, summands};
use crate::rules::{Game, Heap, abridged};

pub(super) fn of(proved: &ProvedCounter, game: &Game, style: &Style) -> Account {
    let (from, heap_is) =
        (proved.infinite_from, if game.last_heap().is_some() { "subposition number" } else { "a heap of" });
    let definition =
        if style.is_heap_defined { String::new() } else { format!("Write H{from} for {heap_is} {from}. ") };
    let statements = vec![
        definition + &style.family(&proved.family),
        format!(
            "So the quotient of the heaps up to {from} is infinite: each {} gives another element.",
            style.math("k")
        ),
        format!("A counter rule of {} elements decides {}.", proved.rule.order(), coverage(proved, style)),
        format!("Its weights are {}.", weights(proved, style)),
    ];
    Account { statements, details: Vec::new() }
}

pub(super) fn working(proved: &ProvedCounter, terms: &[Term], name: &dyn Fn(usize) -> String) -> Vec<String> {
    let (read, mut weighed) = (|sum: &[_]| proved.reading(sum).expect("it decides the sum"), IndexMap::new());
    for (index, term) in terms.iter().enumerate() {
        let weight = read(&once_each(&term.heaps)).total;
        if weight != 0 {
            *weighed.entry((name(index), weight)).or_insert(0u128) += u128::from(term.copies);
        }
    }
    let mut weighed =
        weighed.into_iter().map(|((name, weight), copies)| format!("{copies} × {weight} for {name}"));
    let weighed = match abridged(weighed.join(", ")) {
        none if none.is_empty() => "Every part weighs 0.".to_owned(),
        weighed => format!("The weights are {weighed}; any other part weighs 0."),
    };
    let element = |(index, term): (usize, &Term)| {
        format!("{} for {}", read(&once_each(&term.heaps)).element, name(index))
    };
    let elements =
        format!("The elements are {}.", abridged(terms.iter().enumerate().map(element).unique().join(", ")));
    let elements = if terms.is_empty() { "There are no parts.".to_owned() } else { elements };
    vec![elements, weighed, table_line(proved, read(&Term::sum(terms)))]
}

pub(super) fn plane(proved: &ProvedCounter) -> Plane {
    let WaveFamily { base, up, down, .. } = proved.family.clone();
    let (ups, downs) = (multiple(up.copies, "k"), multiple(down.copies, "m"));
    Plane {
        formula: format!("{}{ups}·H{} + {downs}·H{}", summands(&base), up.heap, down.heap),
        variables: ["k", "m"],
        sum: Box::new(move |k, m| {
            [once_each(&base), vec![(up.heap, k * up.copies), (down.heap, m * down.copies)]].concat()
        }),
    }
}

/// The line of the table that judges a sum in the domain.
fn table_line(proved: &ProvedCounter, Reading { element, total }: Reading) -> String {
    let (clip, listed) = (proved.rule.clip, &proved.rule.p_totals[element as usize]);
    let runs = listed.iter().sorted().dedup().map(|&total| (total, total));
    let runs =
        runs.coalesce(|run, next| if run.1 + 1 == next.0 { Ok((run.0, next.1)) } else { Err((run, next)) });
    let in_words = |(least, most): (i64, i64)| match (least == -clip, most == clip) {
        (true, true) => "any number".to_owned(),
        (true, false) => format!("at most {most}"),
        (false, true) => format!("at least {least}"),
        _ if least == most => least.to_string(),
        _ => format!("from {least} to {most}"),
    };
    let when = match runs.map(in_words).join(" or ") {
        none if none.is_empty() => "never P".to_owned(),
        all if all == "any number" => "P whatever the total".to_owned(),
        totals => format!("P when the total is {totals}"),
    };
    format!("The total weight is {total}. The product is element {element}, which is {when}.")
}

fn coverage(proved: &ProvedCounter, style: &Style) -> String {
    let Domain { fixed, free } = Domain::new(&proved.rule);
    if proved.is_whole_game() {
        return "every sum of every heap".to_owned();
    } else if fixed.is_empty() {
        return format!("every sum of heaps up to {free}");
    }
    let fixed = fixed.iter().rev().map(|&(heap, copies)| style.copies(copies, "", heap)).join(" + ");
    format!("{} with any heaps up to {free}, and all that play can reach from there", style.math(fixed))
}

fn weights(proved: &ProvedCounter, style: &Style) -> String {
    let listed =
        proved.periodicity.map_or(usize::MAX, |repeat| (repeat.preperiod.0 + repeat.period) as usize);
    let weighted = proved.rule.weights.iter().zip(0..).take(listed).filter(|(weight, _)| **weight != 0);
    let weighted = weighted.map(|(&weight, heap)| {
        format!("{} for {}", style.math(style.number(weight)), style.math((style.heap)(Heap(heap))))
    });
    let repeat = proved.periodicity.map_or(String::new(), |Periodicity { period, preperiod }| {
        format!(" below {listed}; from heap {preperiod} on, elements and weights repeat every {period}")
    });
    format!("{}, and 0 for the other heaps{repeat}", weighted.format(", "))
}

impl Style {
    fn math(&self, formula: impl AsRef<str>) -> String {
        format!("{0}{1}{0}", self.formula, formula.as_ref())
    }

    fn number(&self, number: i64) -> String {
        number.to_string().replace('-', self.minus)
    }

    /// As in H7, 2·H7, k·H7 or 2k·H7.
    fn copies(&self, copies: u64, variable: &str, heap: Heap) -> String {
        match multiple(copies, variable) {
            count if count.is_empty() => (self.heap)(heap),
            count => format!("{count}{}{}", self.times, (self.heap)(heap)),
        }
    }

    fn family(&self, family: &WaveFamily) -> String {
        let WaveFamily { base, up, down, p_differences } = family;
        let rays = [("k", up), ("m", down)];
        let others = base.iter().filter(|&&heap| heap != up.heap && heap != down.heap);
        let fixed = others.dedup_with_count().map(|(copies, &heap)| self.copies(copies as u64, "", heap));
        let growing =
            rays.map(|(variable, ray)| match base.iter().filter(|&&heap| heap == ray.heap).count() {
                0 => self.copies(ray.copies, variable, ray.heap),
                more => self.copies(1, &format!("({} + {more})", multiple(ray.copies, variable)), ray.heap),
            });
        let sum = self.math(fixed.chain(growing).join(" + "));
        let bounds = rays.iter().filter(|(_, ray)| ray.least > 0).collect_vec();
        let bounds = bounds
            .iter()
            .map(|(variable, ray)| self.math(format!("{variable} {} {}", self.at_least, ray.least)));
        let range = match bounds.format(" and ").to_string() {
            none if none.is_empty() => format!("all {} and {}", self.math("k"), self.math("m")),
            bounds => bounds,
        };
        let tails = [(&p_differences.high, self.at_least), (&p_differences.low, self.at_most)];
        let tails =
            tails.iter().filter_map(|(tail, relation)| Some(self.tail(tail.as_ref()?, relation, up, down)));
        let others = (!p_differences.others.is_empty())
            .then(|| format!("{} is {}", self.difference(up, down), self.one_of(&p_differences.others)));
        format!("For {range}, {sum} is P exactly when {}.", tails.chain(others).format(", or when "))
    }

    fn difference(&self, up: &Ray, down: &Ray) -> String {
        self.math(format!(
            "{} {} {}",
            multiple(up.factor as u64, "k"),
            self.minus,
            multiple(down.factor as u64, "m")
        ))
    }

    fn tail(&self, tail: &Tail, relation: &str, up: &Ray, down: &Ray) -> String {
        let offset = match tail.end {
            0 => String::new(),
            end => format!(" {} {}", if end > 0 { "+" } else { self.minus }, end.abs()),
        };
        let bound = self.math(format!(
            "{} {relation} {}{offset}",
            multiple(up.factor as u64, "k"),
            multiple(down.factor as u64, "m")
        ));
        let class = match (tail.modulus, &tail.remainders[..]) {
            (1, _) => return bound,
            (2, [0]) => "even".to_owned(),
            (2, _) => "odd".to_owned(),
            (modulus, remainders) => format!("{} modulo {modulus}", self.one_of(remainders)),
        };
        format!("{bound} and {} is {class}", self.difference(up, down))
    }

    fn one_of(&self, numbers: &[i64]) -> String {
        alternatives(numbers.iter().map(|&number| self.math(self.number(number))))
    }
}

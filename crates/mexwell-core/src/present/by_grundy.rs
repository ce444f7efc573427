//! The parts of a rule by Grundy values that its partial quotient supplies: the exceptions, and the whole presentation.

use indexmap::IndexMap;
use itertools::Itertools;

use super::export::math;
use super::{Block, latex, layout};
use crate::monoid::Element;
use crate::quotient::Quotient;
use crate::rules::Heap;

const RULE: &str = "A sum is P exactly when its Grundy values XOR to 0";
const TOO_MANY: &str =
    "The exceptions are too many to list. The quotient below judges the sums of those heaps.";

/// The sums that are P though their Grundy value is not 0, and those that are N though it is. `None` if they are many.
pub(super) struct Exceptions(pub Option<[Vec<String>; 2]>);

impl Exceptions {
    pub fn of(quotient: &Quotient, loose: &[(Heap, u64)]) -> Self {
        let heaps = loose
            .iter()
            .filter_map(|&(heap, value)| Some((quotient.phi(heap)?, value)))
            .unique()
            .collect_vec();
        let (mut values, mut next) = (IndexMap::from([(Element::IDENTITY, 0)]), 0);
        while let Some((&x, &xor)) = values.get_index(next) {
            values.extend(heaps.iter().map(|&(y, value)| (quotient.monoid().product(x, y), xor ^ value)));
            next += 1;
        }
        let [in_p, in_n] = [true, false].map(|is_p| {
            let abnormal = values.iter().filter(|&(&x, &xor)| quotient.is_p(x) == is_p && (xor == 0) != is_p);
            quotient.sums_in_words(&abnormal.map(|(&x, _)| x).sorted().collect_vec())
        });
        Self(in_p.zip(in_n).map(Into::into))
    }

    fn lists(&self) -> impl Iterator<Item = (&'static str, &Vec<String>)> {
        let titles = ["These are P, although the XOR is not 0:", "These are N, although the XOR is 0:"];
        titles.into_iter().zip(self.0.iter().flatten()).filter(|(_, sums)| !sums.is_empty())
    }

    pub fn text(&self) -> String {
        let list = |(title, sums): (&str, &Vec<String>)| format!("  {title}\n    {}\n", sums.join("\n    "));
        let lists =
            if self.0.is_some() { self.lists().map(list).join("") } else { format!("  {TOO_MANY}\n") };
        format!("  {RULE}, with exceptions.\n{lists}")
    }

    pub fn blocks(&self) -> Vec<Block> {
        let lists = self.lists().flat_map(|(title, sums)| [title.into(), Block::List(sums.clone())]);
        let opening = format!("{RULE}, with exceptions.").into();
        [opening].into_iter().chain(lists).chain(self.0.is_none().then(|| TOO_MANY.into())).collect()
    }

    pub fn latex(&self) -> String {
        let list = |(title, sums): (&str, &Vec<String>)| latex::list(title, sums);
        let lists = if self.0.is_some() { self.lists().map(list).join("") } else { format!("{TOO_MANY}\n") };
        format!("{RULE}, with exceptions.\n{lists}")
    }
}

/// Each later power of two among the Grundy values adds a generator. This gives the first exponent and the kernel's
/// identity, unless the quotient is whole already or has no firm heap yet.
fn later_generators(quotient: &Quotient) -> Option<(u32, String)> {
    let (monoid, z) = (quotient.monoid(), quotient.monoid().kernel_identity());
    let kernel = || monoid.translation(z).into_iter().unique().count();
    (quotient.rests_on_rule() && z != Element::IDENTITY)
        .then(|| (kernel().ilog2(), monoid.normal_form(z).to_string()))
}

pub(super) fn pattern_text(quotient: &Quotient) -> String {
    const MOST_RELATIONS: usize = 120;
    let Some((first, z)) = later_generators(quotient) else { return String::new() };
    let (monoid, next) = (quotient.monoid(), first + 1);
    let mut relations = monoid.relations().iter().map(ToString::to_string).collect_vec();
    if relations.len() > MOST_RELATIONS {
        relations = vec!["the relations of the partial quotient".to_owned()];
    }
    relations[0].insert_str(0, &format!("<{},K{first},K{next},… | ", monoid.names().join(",")));
    relations.extend([format!("Ki^2={z}"), format!("{z}Ki=Ki>")]);
    format!(
        "\n  The whole quotient has the same P-portion as the partial one, and this presentation:\n{}  \
         Here Ki is the first heap of Grundy value 2^i, for each i from {first} on that has one.\n",
        layout::wrapped(relations, ", ")
    )
}

pub(super) fn pattern_latex(quotient: &Quotient) -> String {
    let Some((first, z)) = later_generators(quotient) else { return String::new() };
    format!(
        "The whole quotient is the partial one below with further generators $K_i$, the first heaps of Grundy value $2^i$,\n\
         for each $i \\ge {first}$ that has one. Their relations are $K_i^2 = {0}$ and ${0} K_i = K_i$, and the P-portion stays the same.\n",
        math(&z)
    )
}

//! The structure of a monoid: idempotents, subgroups, the kernel, and how P and the Grundy values sit in it.

use std::collections::BTreeMap;

use itertools::Itertools;
use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;
use serde::Serialize;

use super::{AlgebraError, BipartiteMonoid, Presentation};
use crate::budget::{Budget, Stop};
use crate::monoid::{Element, Powers};
use crate::quotient::{Embedding, Quotient, Strategy};
use crate::rules::Heap;
use crate::sequence::Nimber;

/// The structure of a [`BipartiteMonoid`]. Elements are given as words. It serialises as the JSON of `mexwell algebra`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Structure {
    /// The game, if this is its quotient.
    pub game: Option<String>,
    /// Whether that is a finite game, whose parts have no sizes.
    #[serde(skip)]
    pub(crate) is_of_parts: bool,
    /// The last heap of a partial quotient.
    pub heaps: Option<Heap>,
    /// That quotient's [`Quotient::caveat`].
    pub caveat: Option<String>,
    /// The number of elements.
    pub order: usize,
    /// The number in P.
    pub p_size: usize,
    /// The reduced confluent presentation.
    pub presentation: String,
    /// Whether some product tells each two elements apart. This and the other facts about P are `None` without a P-portion.
    pub reduced: Option<bool>,
    /// The presentation of its reduction, if it is not reduced.
    pub reduction: Option<String>,
    /// `T2`, `R8` and so on, if it is in one of those families.
    pub family: Option<String>,
    /// The x with x² = x.
    pub idempotents: Vec<String>,
    /// Their lattice, subgroups and archimedean components.
    pub lattice: Vec<Idempotent>,
    /// The classes of elements that divide each other. Each comes before those that it divides.
    pub divisibility_classes: Vec<Vec<String>>,
    /// z, the product of all idempotents.
    pub kernel_identity: String,
    /// The group zQ.
    pub kernel: Vec<String>,
    /// The distinct periods of the elements, ascending.
    pub periods: Vec<usize>,
    /// Whether the kernel has exactly one element of P.
    pub regular: Option<bool>,
    /// Whether that element is z.
    pub normal: Option<bool>,
    /// Whether equal elements have equal Grundy values. This and the next two need a game.
    pub faithful: Option<bool>,
    /// Whether x ↦ zx is the Grundy value, so that the kernel is the normal-play quotient.
    pub normal_embedding: Option<bool>,
    /// How to play, if the quotient is regular and the embedding holds.
    pub strategy: Option<Strategy>,
    /// For each property above that is false, by its name, what shows it.
    pub witnesses: BTreeMap<&'static str, String>,
    /// Each element, in order.
    pub elements: Vec<ElementFacts>,
}

/// An idempotent e, with the elements that belong to it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Idempotent {
    /// Its word.
    pub word: String,
    /// The idempotents just under it in the lattice, where f ≤ e means ef = f.
    pub covers: Vec<String>,
    /// The invariant factors of its maximal subgroup, each dividing the next.
    pub subgroup: Vec<usize>,
    /// The number of elements that have e as a power.
    pub archimedean_size: usize,
}

/// One element x.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ElementFacts {
    /// Its word.
    pub word: String,
    /// Whether it is in P.
    pub in_p: bool,
    /// The least k ≥ 1 for which xᵏ comes round again.
    pub index: usize,
    /// The length of the cycle that its powers enter.
    pub period: usize,
    /// The idempotent in that cycle, which names its archimedean component.
    pub idempotent: String,
    /// zx.
    pub kernel_image: String,
    /// The Grundy value of its positions, if the quotient is faithful.
    pub grundy: Option<Nimber>,
}

impl BipartiteMonoid {
    /// Works out the structure.
    ///
    /// # Errors
    /// The budget ends, or the game's rules fail.
    pub fn structure(&self, budget: &Budget) -> Result<Structure, AlgebraError> {
        let monoid = &self.monoid;
        // Each element has its facts, its word in six places, and its edges in the graph of divisibility.
        let mut bytes = self.order().saturating_mul(400 + 40 * monoid.generators().len());
        let spell = |x| {
            let word = self.word(x);
            bytes = bytes.saturating_add(6 * word.len());
            budget.admit(bytes).map(|()| word)
        };
        let words: Vec<String> = monoid.elements().map(spell).try_collect()?;
        let word = |x: Element| words[x.index()].clone();
        let (z, powers) = (monoid.kernel_identity(), monoid.powers(budget)?);
        let classes = self.divisibility_classes();
        budget.poll()?;
        let kernel = classes.last().expect("the identity has a class");
        let quotient = self.quotient.as_ref();
        let embedding = quotient.map(|quotient| Embedding::new(quotient, budget)).transpose()?;
        let embedding = embedding.as_ref();

        let mut witnesses = BTreeMap::new();
        let mut holds = |name, applies: bool, witness: Option<String>| {
            applies.then(|| witness.map(|witness| witnesses.insert(name, witness)).is_none())
        };
        let kernel_in_p = self.words(kernel.iter().copied().filter(|x| self.is_p[x.index()]));
        let irregular = (kernel_in_p.len() != 1)
            .then(|| format!("the kernel's elements in P are {{{}}}", kernel_in_p.join(", ")));
        let abnormal = irregular.clone().or((!self.is_p[z.index()])
            .then(|| format!("the kernel's element in P is {}, and z is {}", kernel_in_p.concat(), word(z))));
        let twins =
            self.twins(budget)?.map(|[x, y]| format!("no product tells {} from {}", word(x), word(y)));
        let reduced = holds("reduced", self.has_p_portion, twins);
        let faithful = holds(
            "faithful",
            embedding.is_some(),
            embedding.and_then(|embedding| embedding.unfaithful.clone()),
        );
        let facts = |(x, powers): (Element, &Powers)| ElementFacts {
            word: word(x),
            in_p: self.is_p[x.index()],
            index: powers.index,
            period: powers.period,
            idempotent: word(powers.idempotent),
            kernel_image: word(monoid.product(z, x)),
            grundy: embedding.filter(|_| faithful == Some(true)).map(|embedding| Nimber(embedding.grundy(x))),
        };
        let lattice = self.lattice(&powers, budget)?;
        Ok(Structure {
            game: quotient.map(|quotient| quotient.game().to_string()),
            is_of_parts: quotient.is_some_and(|quotient| quotient.game().components().is_some()),
            heaps: quotient.filter(|quotient| !quotient.is_solved()).map(|quotient| quotient.heaps()),
            caveat: quotient.and_then(Quotient::caveat),
            order: self.order(),
            p_size: self.p_portion().count(),
            presentation: self.presentation().to_string(),
            reduced,
            reduction: (reduced == Some(false))
                .then(|| self.reduced(budget))
                .transpose()?
                .map(|reduced| reduced.presentation().to_string()),
            family: self.family(budget)?,
            idempotents: lattice.iter().map(|idempotent| idempotent.word.clone()).collect(),
            lattice,
            divisibility_classes: classes
                .iter()
                .map(|class| class.iter().copied().map(word).collect())
                .collect(),
            kernel_identity: word(z),
            kernel: kernel.iter().copied().map(word).collect(),
            periods: powers.iter().map(|powers| powers.period).sorted().dedup().collect(),
            regular: holds("regular", self.has_p_portion, irregular),
            normal: holds("normal", self.has_p_portion, abnormal),
            faithful,
            normal_embedding: holds(
                "normal_embedding",
                embedding.is_some(),
                embedding.and_then(Embedding::fault),
            ),
            strategy: embedding.and_then(Embedding::strategy),
            elements: monoid
                .elements()
                .zip(&powers)
                .map(|x| budget.poll().map(|()| facts(x)))
                .try_collect()?,
            witnesses,
        })
    }

    fn lattice(&self, powers: &[Powers], budget: &Budget) -> Result<Vec<Idempotent>, Stop> {
        let components = powers.iter().into_group_map_by(|powers| powers.idempotent);
        let idempotents = components.keys().copied().sorted().collect_vec();
        let is_under = |f: Element, e: Element| f != e && self.monoid.product(e, f) == f;
        let describe = |&e: &Element| {
            let mut covers: Vec<Element> = Vec::new();
            for &f in idempotents.iter().filter(|&&f| is_under(f, e)) {
                if !covers.iter().any(|&cover| is_under(f, cover)) {
                    covers.retain(|&cover| !is_under(cover, f));
                    covers.push(f);
                }
            }
            let orders = components[&e]
                .iter()
                .filter(|powers| powers.index == 1)
                .map(|powers| powers.period)
                .collect();
            budget.poll().map(|()| Idempotent {
                word: self.word(e),
                covers: self.words(covers),
                subgroup: invariant_factors(orders),
                archimedean_size: components[&e].len(),
            })
        };
        idempotents.iter().map(describe).collect()
    }

    /// Each class comes before those that it divides, so the kernel is the last.
    pub(crate) fn divisibility_classes(&self) -> Vec<Vec<Element>> {
        let edges = self.monoid.action().iter().flat_map(|products| (0..).zip(products.iter().copied()));
        let graph = DiGraph::<(), ()>::from_edges(edges.chain([(0, 0)]));
        kosaraju_scc(&graph)
            .iter()
            .rev()
            .map(|class| class.iter().map(|x| Element(x.index() as u32)).sorted().collect())
            .collect()
    }

    /// Tₙ has order 2ⁿ + 2, and the R family 2ⁿ + 4. Both have a kernel of nim-heaps; R has one more generator, c.
    fn family(&self, budget: &Budget) -> Result<Option<String>, AlgebraError> {
        let member = |extra: usize| {
            let n =
                self.order().checked_sub(extra).filter(|size| size.is_power_of_two() && *size >= 4)?.ilog2();
            let heaps = (1..n).map(|i| format!("b_{i}"));
            let relations = heaps.clone().map(|b| {
                format!("{b}^3={b}, {b}^2=b_1^2")
                    + &if extra == 4 { format!(", {b}c=a{b}, c^2={b}^2") } else { String::new() }
            });
            let (name, c) =
                if extra == 2 { (format!("T{n}"), "") } else { (format!("R{}", self.order()), ",c") };
            Some((
                name,
                format!("<a,{}{c} | a^2=1, {}> P={{a,b_1^2}}", heaps.format(","), relations.format(", ")),
            ))
        };
        let small = [("T0", "<|> P={}"), ("T1", "<a | a^2=1> P={a}")]
            .map(|(name, text)| (name.to_owned(), text.to_owned()));
        for (name, text) in small
            .into_iter()
            .chain(member(2))
            .chain(member(4))
            .filter(|_| self.has_p_portion && self.p_portion().count() <= 2)
        {
            if Presentation::parse(&text, budget)?.monoid(budget)?.isomorphism(self, budget)?.isomorphic {
                return Ok(Some(name));
            }
        }
        Ok(None)
    }
}

/// For the abelian group whose elements have these orders.
fn invariant_factors(orders: Vec<usize>) -> Vec<usize> {
    let (mut factors, mut rest) = (Vec::new(), orders.len());
    while let Some(prime) = (2..=rest).find(|prime| rest.is_multiple_of(*prime)) {
        // Going from pᵏ⁻¹ to pᵏ multiplies the solutions of xⁿ = 1 by p for each factor that pᵏ divides.
        let solutions =
            |power: u32| orders.iter().filter(|&&order| prime.pow(power).is_multiple_of(order)).count();
        for divisible in (1..)
            .map(|power| (solutions(power) / solutions(power - 1)).ilog(prime) as usize)
            .take_while(|&count| count > 0)
        {
            factors.resize(factors.len().max(divisible), 1);
            factors[..divisible].iter_mut().for_each(|factor| *factor *= prime);
            rest /= prime.pow(divisible as u32);
        }
    }
    factors.reverse();
    factors
}

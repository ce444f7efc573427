//! A finite commutative monoid with a P-portion.

use std::fmt;

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use super::rewriting::Rule;
use super::{AlgebraError, Presentation};
use crate::budget::{Budget, Stop};
use crate::monoid::{Element, Monoid, UNREACHED, Word, generator_name, partition};
use crate::notation::presentation::{self as notation, Exponents};
use crate::quotient::Quotient;

/// A finite commutative monoid with named generators and a P-portion. If it is a game's quotient, it knows the game.
/// It prints as its presentation.
#[derive(Clone, Debug)]
pub struct BipartiteMonoid {
    pub(crate) monoid: Monoid,
    pub(crate) is_p: Vec<bool>,
    pub(crate) names: Vec<String>,
    pub(crate) has_p_portion: bool,
    pub(crate) quotient: Option<Quotient>,
}

impl From<Quotient> for BipartiteMonoid {
    fn from(quotient: Quotient) -> Self {
        let (monoid, names) = (quotient.monoid().clone(), quotient.monoid().names().collect());
        Self {
            is_p: monoid.elements().map(|x| quotient.is_p(x)).collect(),
            monoid,
            names,
            has_p_portion: true,
            quotient: Some(quotient),
        }
    }
}

impl fmt::Display for BipartiteMonoid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.presentation().fmt(f)
    }
}

impl BipartiteMonoid {
    /// The monoid that commuting maps on some points generate from point 0.
    pub(super) fn generate(names: Vec<String>, action: &[Vec<u32>], is_point_p: &[bool]) -> Self {
        let (mut monoid, element_of) = Monoid::generate(is_point_p.len(), 0, action);
        monoid.rename(&names);
        let mut is_p = vec![false; monoid.order()];
        element_of
            .iter()
            .zip(is_point_p)
            .filter(|(x, _)| **x != UNREACHED)
            .for_each(|(&x, &is_point_p)| is_p[x as usize] = is_point_p);
        Self { monoid, is_p, names, has_p_portion: true, quotient: None }
    }

    /// The monoid.
    pub fn monoid(&self) -> &Monoid {
        &self.monoid
    }

    /// The game's quotient that this is, if it is one.
    pub fn quotient(&self) -> Option<&Quotient> {
        self.quotient.as_ref()
    }

    /// The same monoid with other names for its first generators, such as `x,z,w`. A name is a letter, which may
    /// have a number: `z_1`. The other generators keep their names, or get the first that are free.
    ///
    /// # Errors
    /// Wrong notation, or there are more names than generators.
    pub fn renamed(mut self, names: &str) -> Result<Self, AlgebraError> {
        let mut names = notation::names(names)?;
        if names.len() > self.names.len() {
            let (given, count) = (names.len(), self.names.len());
            return Err(AlgebraError::Unfit(format!(
                "there are more names than generators: {given} for {count}"
            )));
        }
        let kept = self.names.split_off(names.len());
        for name in &kept {
            let is_free = |other: &String| !names.contains(other) && (other == name || !kept.contains(other));
            let free = [name.clone()].into_iter().chain((0..).map(generator_name)).find(is_free);
            names.push(free.expect("there are names without end"));
        }
        self.monoid.rename(&names);
        self.quotient.iter_mut().for_each(|quotient| quotient.rename(&names));
        Ok(Self { names, ..self })
    }

    /// The number of elements.
    pub fn order(&self) -> usize {
        self.monoid.order()
    }

    /// Whether an element is in P.
    ///
    /// # Panics
    /// If the monoid has no such element.
    pub fn is_p(&self, x: Element) -> bool {
        self.is_p[x.index()]
    }

    /// The elements in P.
    pub fn p_portion(&self) -> impl Iterator<Item = Element> {
        self.monoid.elements().filter(|x| self.is_p[x.index()])
    }

    /// Passes unless it comes from a presentation that left P out. Ask this before a question that depends on P.
    ///
    /// # Errors
    /// It has no P-portion.
    pub fn require_p_portion(&self) -> Result<(), AlgebraError> {
        let missing =
            || AlgebraError::Unfit("the presentation needs its P-portion, as in P={a,b^2}".to_owned());
        self.has_p_portion.then_some(()).ok_or_else(missing)
    }

    /// Passes if both have a P-portion or neither has, so that they can be compared.
    ///
    /// # Errors
    /// Only one has a P-portion.
    pub fn require_comparable(&self, other: &Self) -> Result<(), AlgebraError> {
        if self.has_p_portion == other.has_p_portion {
            return Ok(());
        }
        self.require_p_portion().and(other.require_p_portion())
    }

    /// The normal form of an element.
    ///
    /// # Panics
    /// If the monoid has no such element.
    pub fn word(&self, x: Element) -> String {
        self.monoid.normal_form(x).to_string()
    }

    pub(crate) fn words(&self, elements: impl IntoIterator<Item = Element>) -> Vec<String> {
        elements.into_iter().map(|x| self.word(x)).collect()
    }

    /// The elements of a list of words such as `1, a, b^2`.
    ///
    /// # Errors
    /// Wrong notation.
    pub fn parse_elements(&self, text: &str) -> Result<Vec<Element>, AlgebraError> {
        let element = |word: Exponents| {
            self.monoid.generators().zip(word).fold(Element::IDENTITY, |x, (generator, exponent)| {
                self.monoid.product(x, self.monoid.power(generator, exponent))
            })
        };
        Ok(notation::words(text, &self.names)?.into_iter().map(element).collect())
    }

    pub(crate) fn exponents(&self, word: &Word) -> Exponents {
        let mut exponents = vec![0; self.names.len()];
        word.powers().for_each(|(generator, exponent)| exponents[generator] = exponent as u64);
        exponents
    }

    /// Its reduced confluent presentation.
    pub fn presentation(&self) -> Presentation {
        Presentation {
            names: self.names.clone(),
            rules: self
                .monoid
                .relations()
                .iter()
                .map(|relation| Rule::new(self.exponents(&relation.left), self.exponents(&relation.right)))
                .collect(),
            p_portion: self
                .has_p_portion
                .then(|| self.p_portion().map(|x| self.exponents(&self.monoid.normal_form(x))).collect()),
        }
    }

    /// The monoid in which elements that no product tells apart are one. Without a P-portion, it merges none.
    ///
    /// # Errors
    /// The budget ends.
    pub fn reduced(&self, budget: &Budget) -> Result<Self, Stop> {
        let classes = self.classes(budget)?;
        let members = self.monoid.elements().unique_by(|x| classes[x.index()]).collect_vec();
        if members.len() == self.order() || !self.has_p_portion {
            return Ok(self.clone());
        }
        let row =
            |products: &Vec<u32>| members.iter().map(|x| classes[products[x.index()] as usize]).collect();
        Ok(Self::generate(
            self.names.clone(),
            &self.monoid.action().iter().map(row).collect_vec(),
            &members.iter().map(|x| self.is_p[x.index()]).collect_vec(),
        ))
    }

    /// Two elements that no product tells apart, unless the monoid is reduced.
    pub(super) fn twins(&self, budget: &Budget) -> Result<Option<[Element; 2]>, Stop> {
        let classes = self.classes(budget)?;
        // Classes are numbered as they are first met, so the first twin is the first element that is out of step.
        Ok(self
            .monoid
            .elements()
            .find(|x| classes[x.index()] != x.0)
            .map(|x| [Element(classes[x.index()]), x]))
    }

    /// Moore's refinement: split classes by where each generator takes them, until none splits.
    fn classes(&self, budget: &Budget) -> Result<Vec<u32>, Stop> {
        partition::refined(partition::by_keys(&self.is_p), self.monoid.action(), budget)
    }

    /// For each x, the y with xy in P.
    pub(super) fn residuals(&self, budget: &Budget) -> Result<Vec<FixedBitSet>, Stop> {
        budget.admit((self.order() / 8).saturating_mul(self.order()))?;
        let residual = |x| {
            let mut residual = FixedBitSet::with_capacity(self.order());
            residual
                .extend(self.monoid.translation(x).iter().positions(|&product| self.is_p[product as usize]));
            budget.poll().map(|()| residual)
        };
        self.monoid.elements().map(residual).collect()
    }

    /// For each x, its *meximal set*: the y for which no z has both xz and yz in P. Only these can be
    /// values of options of a position of value x.
    pub(super) fn meximal(&self, budget: &Budget) -> Result<Vec<FixedBitSet>, Stop> {
        budget.admit((self.order() / 4).saturating_mul(self.order()))?;
        let residuals = self.residuals(budget)?;
        let meximal = |residual: &FixedBitSet| {
            let mut linked = FixedBitSet::with_capacity(self.order());
            residual.ones().for_each(|z| linked.union_with(&residuals[z]));
            linked.toggle_range(..);
            budget.poll().map(|()| linked)
        };
        residuals.iter().map(meximal).collect()
    }

    /// The meximal set of each element, in order: the values that the options of a position of that value may have.
    ///
    /// # Errors
    /// The budget ends.
    pub fn meximal_sets(&self, budget: &Budget) -> Result<Vec<Vec<Element>>, Stop> {
        let sets = self.meximal(budget)?;
        budget.admit(sets.iter().map(|set| 64 * set.count_ones(..)).sum())?;
        Ok(sets.iter().map(|set| set.ones().map(|y| Element(y as u32)).collect()).collect())
    }
}

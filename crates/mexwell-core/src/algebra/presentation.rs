//! A completed presentation: generators, confluent relations and a P-portion.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;
use serde::Serialize;

use super::rewriting::{self, Rule};
use crate::budget::{Budget, Stop};
use crate::notation::NotationError;
use crate::notation::presentation::{self as notation, Exponents};
use crate::rules::Halt;

/// Generators that commute, with relations that lead every word to one normal form. It prints as it parses.
#[derive(Clone, Debug)]
pub struct Presentation {
    pub(super) names: Vec<String>,
    pub(crate) rules: Vec<Rule>,
    pub(crate) p_portion: Option<Vec<Exponents>>,
}

/// Why a question of algebra cannot be asked, or was not answered.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum AlgebraError {
    /// The text is not in the notation.
    #[error(transparent)]
    Notation(#[from] NotationError),
    /// The question needs a finite monoid, and the powers of this generator are all different.
    #[error("the monoid is infinite: the powers of {0} are all different")]
    Infinite(String),
    /// The question passes a stated limit, or lacks something that it needs.
    #[error("{0}")]
    Unfit(String),
    /// The rules failed, or the budget ended.
    #[error(transparent)]
    Halt(#[from] Halt),
}

impl From<Stop> for AlgebraError {
    fn from(stop: Stop) -> Self {
        Self::Halt(stop.into())
    }
}

/// A word on its way to its normal form.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Reduction {
    /// The word, with its letters in order.
    pub word: String,
    /// Each relation that was used, as often as it fits, with the word that it left.
    pub steps: Vec<(String, String)>,
    /// The normal form.
    pub normal_form: String,
    /// Whether that is in the P-portion, if there is one.
    pub in_p: Option<bool>,
}

impl Presentation {
    /// Reads and completes a presentation such as `<a,b | a^2=1, b^3=b> P={a,b^2}`. The P-portion may be left out.
    ///
    /// # Errors
    /// Wrong notation, or the budget ends.
    pub fn parse(text: &str, budget: &Budget) -> Result<Self, AlgebraError> {
        const FREE_BYTES: usize = 8 << 20;
        notation::bytes_to_read(text).checked_sub(FREE_BYTES).map_or(Ok(()), |bytes| budget.admit(bytes))?;
        let typed = notation::presentation(text)?;
        let (rules, mut p_portion) = (rewriting::complete(typed.relations, budget)?, typed.p_portion);
        p_portion
            .iter_mut()
            .flatten()
            .try_for_each(|word| rewriting::rewrite(&rules, word, budget, |_, _| {}))?;
        Ok(Self {
            names: typed.names,
            rules,
            p_portion: p_portion.map(|words| words.into_iter().unique().collect()),
        })
    }

    /// Whether `text` is meant as a presentation, and not as a game.
    pub fn is_meant(text: &str) -> bool {
        notation::is_presentation(text)
    }

    /// The normal form of a word, with the steps that lead to it.
    ///
    /// # Errors
    /// Wrong notation, or the budget ends.
    pub fn reduce(&self, word: &str, budget: &Budget) -> Result<Reduction, AlgebraError> {
        const MOST_STEPS: usize = 10_000;
        let (mut exponents, mut steps) = (notation::word(word, &self.names)?, Vec::new());
        let word = self.write(&exponents);
        rewriting::rewrite(&self.rules, &mut exponents, budget, |rule, next| {
            steps.extend((steps.len() < MOST_STEPS).then(|| (self.write_rule(rule), self.write(next))));
        })?;
        Ok(Reduction {
            word,
            steps,
            normal_form: self.write(&exponents),
            in_p: self.p_portion.as_ref().map(|words| words.contains(&exponents)),
        })
    }

    pub(super) fn write(&self, word: &[u64]) -> String {
        let power = |(name, &exponent): (&String, &u64)| {
            if exponent == 1 { name.clone() } else { format!("{name}^{exponent}") }
        };
        let text = self.names.iter().zip(word).filter(|&(_, &exponent)| exponent > 0).map(power).join("");
        if text.is_empty() { "1".to_owned() } else { text }
    }

    pub(crate) fn write_rule(&self, rule: &Rule) -> String {
        format!("{}={}", self.write(&rule.left), self.write(&rule.right))
    }
}

impl FromStr for Presentation {
    type Err = AlgebraError;

    /// As [`Presentation::parse`], with the default budget.
    fn from_str(text: &str) -> Result<Self, AlgebraError> {
        Self::parse(text, &Budget::default())
    }
}

impl fmt::Display for Presentation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "<{} | {}>",
            self.names.join(","),
            self.rules.iter().map(|rule| self.write_rule(rule)).format(", ")
        )?;
        self.p_portion.as_ref().map_or(Ok(()), |words| {
            write!(f, " P={{{}}}", words.iter().map(|word| self.write(word)).format(","))
        })
    }
}

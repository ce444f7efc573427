//! Play by a quotient in words: the value Φ of each part, their product, and the products that are P.

use std::time::Duration;

use itertools::Itertools;

use super::MonoidSum;
use crate::budget::{Budget, Stop};
use crate::monoid::{Element, Monoid, generator_name};
use crate::play::words::{MOST_PARTS, MOST_REASONS, Step, listed, verdict};
use crate::quotient::{Embedding, Quotient, Status};
use crate::rules::{Component, Halt, Heap, IS_PAGE, abridged};

/// Longer lists are left to `mexwell quotient`.
const MOST_LISTED: usize = 40;
const MOST_MULTIPLIED: usize = 200;
/// For the whole game's quotient, whose first letters are soon settled.
const NAMING_TIME: Duration = Duration::from_millis(400);
const NAMING_BYTES: u64 = 16 << 20;

impl MonoidSum<'_> {
    pub(super) fn working(&self, moves: &[Step], budget: &Budget) -> Result<Vec<String>, Halt> {
        let (position, quotient) = (self.position, &self.table.quotient);
        let named = self.named(budget)?;
        let (mut lines, word) = (self.rule(&named), |x: Element| named.normal_form(x).to_string());
        let value = |part: &Component| word(self.table.value(std::slice::from_ref(part)));
        let parts = position.terms.iter().map(|(part, _)| part).unique().take(MOST_PARTS);
        lines
            .extend(parts.map(|part| {
                format!("Φ({}) = {}", position.name_of(std::slice::from_ref(part)), value(part))
            }));
        let factors = position.terms.iter().map(|(part, copies)| match copies {
            1 => value(part),
            _ => format!("({})^{copies}", value(part)),
        });
        let product = if position.is_one_part() {
            String::new()
        } else {
            abridged(factors.format(" · ").to_string()) + " = "
        };
        let is_p = quotient.is_p(self.total);
        let side = if is_p { "is in" } else { "is not in" };
        lines.push(format!(
            "The position has value {product}{}, which {side} P, so {}.",
            word(self.total),
            verdict(is_p)
        ));
        if moves.is_empty() {
            return Ok(lines);
        }
        let embedding = match Embedding::new(quotient, budget) {
            Err(Halt::Stopped(Stop::Memory)) => None,
            embedding => Some(embedding?).filter(|embedding| embedding.target() == Some(0)),
        };
        if embedding.as_ref().is_some_and(|embedding| embedding.is_in_kernel(self.total)) {
            lines.push("Its value is inside the kernel: the values at which misère and normal play have the same P-positions.".to_owned());
        }
        for step @ (term, parts) in moves.iter().take(MOST_REASONS) {
            let (rest, left) = (self.others[*term], self.table.value(parts));
            let after = quotient.monoid().product(rest, left);
            let [rest, left, product] = [rest, left, after].map(word);
            let sum = if position.is_one_part() {
                String::new()
            } else {
                format!(", the rest has {rest}, and {left} · {rest} = {product}")
            };
            lines.push(format!(
                "{} Φ({}) = {left}{sum}, which is in P.",
                position.moving(step),
                position.name_of(parts)
            ));
            lines.extend(embedding.iter().map(|embedding| {
                match embedding.grundy(after) {
                    0 if embedding.is_in_kernel(self.total) && !embedding.is_in_kernel(after) => {
                        "  It leaves the kernel, but has Grundy value 0, so it wins in normal play too."
                            .to_owned()
                    }
                    0 => "  It leaves Grundy value 0, so it wins in normal play too.".to_owned(),
                    value => format!("  It leaves Grundy value {value}, so in normal play it would lose."),
                }
            }));
        }
        Ok(lines)
    }

    /// A partial quotient's monoid, in which a heap has the letter that it has in the whole game's, or else a new one.
    fn named(&self, budget: &Budget) -> Result<Monoid, Halt> {
        let (quotient, mut monoid) = (&self.table.quotient, self.table.quotient.monoid().clone());
        if self.table.game.is_some() && *quotient.status() == Status::Partial {
            let budget = budget.for_at_most(NAMING_TIME).with_memory_limit(NAMING_BYTES.min(budget.memory()));
            let whole = Quotient::solve(quotient.game(), None, &budget.with_progress(|_| {}))?;
            let (known, mut unused) = (whole.generator_heaps(), whole.generator_heaps().len()..);
            let letter =
                |heap| known.iter().position(|own| own == heap).or_else(|| unused.next()).map(generator_name);
            if whole.heaps() > quotient.heaps() {
                monoid.rename(&quotient.generator_heaps().iter().filter_map(letter).collect_vec());
            }
        }
        Ok(monoid)
    }

    /// Where the same quotient is listed in full.
    fn listing(&self, monoid: &Monoid) -> Option<String> {
        let (quotient, game) = (&self.table.quotient, self.table.game.as_ref()?);
        let is_renamed = monoid.names().ne(quotient.monoid().names());
        let last = (!quotient.is_solved()).then(|| quotient.heaps());
        if IS_PAGE {
            let last = last.map_or(String::new(), |last| format!(" to heap {last}"));
            return (!is_renamed).then(|| format!("the Quotient view of {game}{last}"));
        }
        let heaps = last.map_or(String::new(), |last| format!(" --heaps {last}"));
        let names = if is_renamed { format!(" --names {}", monoid.names().join(",")) } else { String::new() };
        Some(format!("`mexwell quotient '{game}'{heaps}{names} --full`"))
    }

    /// All that a reader needs to judge another position.
    fn rule(&self, monoid: &Monoid) -> Vec<String> {
        let (quotient, word) = (&self.table.quotient, |x: Element| monoid.normal_form(x).to_string());
        let whose = match &self.table.game {
            Some(game) if quotient.is_solved() => game.to_string(),
            Some(game) => format!("{game} up to heap {}", quotient.heaps()),
            None => "these parts and all that they lead to".to_owned(),
        };
        let mut lines = vec![
            "In misère play each part has a value Φ, written in letters, and a sum has the product of its parts' values.".to_owned(),
            format!("The {} values that occur in {whose} form its quotient.", quotient.order()),
        ];
        if monoid.names().ne(quotient.monoid().names()) {
            lines.push(
                "A heap keeps the letter that the whole game's quotient gives it, or else gets a new one."
                    .to_owned(),
            );
        }
        let relations = (quotient.order() <= MOST_MULTIPLIED).then(|| monoid.relations());
        if let Some(relations) = relations.filter(|relations| (1..=MOST_LISTED).contains(&relations.len())) {
            lines
                .push("Letters multiply in any order, and a product is shortened by these rules:".to_owned());
            lines.extend(listed(relations.iter().map(ToString::to_string)));
        }
        let rule = "A position is lost for the player to move exactly when its value is in the set P";
        match quotient.p_portion().count() {
            count @ MOST_LISTED.. => {
                let place =
                    self.listing(monoid).map_or(String::new(), |place| format!("; {place} lists them"));
                lines.push(format!("{rule}, which has {count} members{place}."))
            }
            _ => {
                lines.push(format!("{rule}:"));
                lines.extend(listed(quotient.p_portion().map(word)));
            }
        }
        let largest = self
            .position
            .terms
            .iter()
            .flat_map(|(part, _)| part.simplified())
            .filter_map(|part| self.table.heap(&part));
        let largest = largest.max().map_or(0, |heap| heap.0);
        let name = |heap: Heap| match &self.table.game {
            Some(game) => format!("{game}({heap})"),
            None => abridged(quotient.game().write_sum(&[heap])),
        };
        let (title, heaps) = if largest <= MOST_LISTED as u64 {
            ("The smaller parts have these values:", (1..largest).map(Heap).collect_vec())
        } else {
            ("The letters are the values of these parts:", quotient.generator_heaps().to_vec())
        };
        if (1..=MOST_LISTED).contains(&heaps.len()) {
            lines.push(title.to_owned());
            let valued = heaps
                .into_iter()
                .filter_map(|heap| Some(format!("Φ({}) = {}", name(heap), word(quotient.phi(heap)?))));
            lines.extend(listed(valued));
        }
        lines
    }
}

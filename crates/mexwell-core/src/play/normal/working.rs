//! Normal play in words: the mex of each part's options, the XOR of the parts, and what each winning move does to it.

use itertools::Itertools;

use super::{NormalSum, Place};
use crate::budget::Stop;
use crate::play::words::{MOST_PARTS, MOST_REASONS, Step, listed, own_reason, verdict};
use crate::rules::games::Reason;
use crate::rules::{Component, Halt, abridged, binary_columns};

/// A part with so many options has each of them named. With more, up to the second number, their values are given.
const MOST_NAMED: usize = 24;
const MOST_VALUED: usize = 1000;
/// So many parts have their options shown.
const MOST_OPENED: usize = 6;

/// An option, and its value.
type Valued = (Vec<Component>, u64);

impl NormalSum<'_> {
    pub(super) fn working(&mut self, moves: &[Step]) -> Result<Vec<String>, Halt> {
        let position = self.position;
        let mut lines = vec![
            "A position's Grundy value is the mex of its options: the least of 0, 1, 2, … that no move leaves.".to_owned(),
            "It is a P-position, lost for the player to move, exactly when that value is 0.".to_owned(),
        ];
        let free =
            position.terms.iter().zip(self.places.clone()).filter_map(
                |((part, copies), place)| match place {
                    Place::Free { value } => Some((part, *copies, value)),
                    Place::InCluster(_) => None,
                },
            );
        let free = free.collect_vec();
        for (number, &(part, _, value)) in free.iter().unique_by(|term| term.0).take(MOST_PARTS).enumerate() {
            let has_value = format!("{} has value {value}", position.name_of(std::slice::from_ref(part)));
            if let Some(Reason { rule, facts, .. }) = own_reason(part) {
                lines.extend(Some(rule).filter(|rule| !lines.contains(rule)));
                lines.push(format!("{has_value}{}", if facts.is_empty() { "." } else { ":" }));
                lines.extend(facts.iter().map(|fact| format!("  {fact}")));
                continue;
            } else if part.is_nim_heap() {
                lines.push(format!("{has_value}, its size: its options are all the smaller heaps."));
                continue;
            }
            match if number < MOST_OPENED { self.options(part)? } else { None } {
                Some(options) if options.is_empty() => lines.push(format!("{has_value}, as it has no move.")),
                Some(options) if options.len() <= MOST_NAMED => {
                    lines.push(format!("{has_value}, the mex of its options' values:"));
                    lines.extend(listed(
                        options.iter().map(|(to, value)| format!("{} has {value}", position.name_of(to))),
                    ));
                }
                Some(options) => {
                    let values = options.iter().map(|&(_, value)| value).sorted().dedup();
                    lines.push(format!(
                        "{has_value}, the mex of the values of its {} options:",
                        options.len()
                    ));
                    lines.extend(listed(runs(values)));
                }
                None => lines.push(format!("{has_value}{}.", self.nimbers.source(part))),
            }
        }
        let group = |group: crate::play::GroupValue| {
            format!(
                "{} has value {}, found by trying its moves as one game.",
                abridged(group.position),
                group.value
            )
        };
        lines.extend(self.group_values().into_iter().take(MOST_PARTS).map(group));

        let values = free.iter().map(|&(_, copies, value)| value * (copies % 2));
        let values = values.chain(self.clusters.iter().map(|&(_, value)| value)).collect_vec();
        let is_sum = values.len() > 1 || free.iter().any(|&(_, copies, _)| copies > 1);
        if is_sum {
            lines.push("The value of a sum is the XOR (⊕) of its parts' values: add them in binary, without carrying.".to_owned());
        }
        if free.iter().any(|&(_, copies, _)| copies > 1) {
            lines.push("Copies cancel in pairs, so an even number of them counts as 0, and an odd number as one copy.".to_owned());
        }
        lines.extend(binary_columns(&values));
        let sum =
            if values.len() > 1 { abridged(values.iter().join(" ⊕ ")) + " = " } else { String::new() };
        lines.push(format!("The position has value {sum}{}, so {}.", self.value, verdict(self.value == 0)));
        lines.push(match self.value {
            0 => "No move keeps a part's value, so every move leaves a value other than 0.".to_owned(),
            value if is_sum => format!("To win, leave 0: change one part's value from v to v ⊕ {value}."),
            _ => "To win, move to an option of value 0.".to_owned(),
        });
        lines.extend(moves.iter().take(MOST_REASONS).map(|step| self.reason(step, is_sum)));
        Ok(lines)
    }

    fn reason(&self, step: &Step, is_sum: bool) -> String {
        let (whose, before) = match self.places[step.0] {
            Place::Free { value } => ("its", value),
            Place::InCluster(index) => ("its group's", self.clusters[index].1),
        };
        let (moving, rest) = (self.position.moving(step), before ^ self.value);
        let sum =
            if is_sum { format!(", the rest has {rest}, and {rest} ⊕ {rest} = 0") } else { String::new() };
        format!("{moving} {whose} value goes from {before} to {rest}{sum}, which is P.")
    }

    /// The distinct options with their values, unless they are many or slow to find.
    fn options(&mut self, part: &Component) -> Result<Option<Vec<Valued>>, Halt> {
        let (forms, nimbers) = (&self.position.forms, &mut *self.nimbers);
        self.arena.aside(|arena| {
            let (mut options, mut bytes) = (Vec::new(), 0);
            forms.for_each_option(part, &arena.ledger.budget, |parts| {
                options.push(parts.to_vec());
                bytes += parts.iter().map(Component::bytes).sum::<usize>() as u64;
                if options.len() > MOST_VALUED || bytes > arena.ledger.room() {
                    Err(Stop::Memory.into())
                } else {
                    Ok(())
                }
            })?;
            let valued = |option: Vec<Component>| {
                let value = option
                    .iter()
                    .try_fold(0, |value, part| Ok::<_, Halt>(value ^ nimbers.of(part, arena)?))?;
                Ok((option, value))
            };
            options.into_iter().unique().map(valued).collect()
        })
    }
}

/// Ascending numbers, with `3 to 9` for a long run.
fn runs(numbers: impl Iterator<Item = u64>) -> impl Iterator<Item = String> {
    let runs = numbers.map(|number| (number, number));
    let runs =
        runs.coalesce(|run, next| if run.1 + 1 == next.0 { Ok((run.0, next.1)) } else { Err((run, next)) });
    runs.map(
        |(first, last)| {
            if last - first > 3 { format!("{first} to {last}") } else { (first..=last).join(", ") }
        },
    )
}

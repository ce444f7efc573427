//! A sum of tame games in words: each part as the Nim position that it plays like, and then Bouton's rule.

use itertools::Itertools;

use super::{Nimlike, TameSum};
use crate::play::words::{MOST_PARTS, MOST_REASONS, Step, own_reason, verdict};
use crate::rules::{Component, Halt, abridged, binary_columns};

impl Nimlike {
    /// The simplest Nim position of this kind.
    fn as_nim(self) -> String {
        match self.value {
            0 if !self.is_fickle => "nim(2,2)".to_owned(),
            1 if !self.is_fickle => "nim(2,3)".to_owned(),
            value => format!("nim({value})"),
        }
    }
}

fn unpaired_heaps(kinds: &[(Nimlike, u64)]) -> Vec<u64> {
    let heaps = kinds.iter().filter(|(_, copies)| copies % 2 == 1).flat_map(|(kind, _)| match kind.value {
        0 | 1 if !kind.is_fickle => vec![2, 2 + kind.value],
        0 => Vec::new(),
        value => vec![value],
    });
    heaps.collect()
}

/// What Bouton's rule looks at in parts of these kinds, each with its copies.
fn facts(all: &[(Nimlike, u64)]) -> String {
    let kinds = all.iter().filter(|&&(_, copies)| copies > 0);
    if kinds.clone().all(|(kind, _)| kind.is_fickle) {
        let ones: u128 = kinds.map(|&(kind, copies)| u128::from(kind.value * copies)).sum();
        let parity = if ones % 2 == 1 { "odd" } else { "even" };
        return format!(
            "no heap has two or more tokens, and the number of heaps of one is {ones}, which is {parity}"
        );
    }
    let heaps = unpaired_heaps(all);
    let sum = if heaps.len() > 1 { abridged(heaps.iter().join(" ⊕ ")) + " = " } else { String::new() };
    let cancelled =
        if kinds.clone().any(|&(_, copies)| copies > 1) { " (copies cancel in pairs)" } else { "" };
    let xor = heaps.iter().fold(0, |xor, heap| xor ^ heap);
    format!("some heap has two or more tokens, and the XOR{cancelled} is {sum}{xor}")
}

impl TameSum<'_> {
    pub(super) fn working(&mut self, moves: &[Step]) -> Result<Vec<String>, Halt> {
        let position = self.position;
        let mut lines = Vec::new();
        let others = position.terms.iter().zip(&self.kinds).filter(|((part, _), _)| !part.is_nim_heap());
        for ((part, _), kind) in others.unique_by(|((part, _), _)| part).take(MOST_PARTS) {
            if lines.is_empty() {
                lines.push("Every part here is tame: it can be swapped for some heaps of Nim without changing who wins.".to_owned());
            }
            let reason = own_reason(part);
            let rule = reason.as_ref().map(|reason| reason.rule.clone());
            lines.extend(rule.filter(|rule| !lines.contains(rule)));
            lines.push(format!(
                "{} plays like {}.",
                position.name_of(std::slice::from_ref(part)),
                kind.as_nim()
            ));
            lines.extend((kind.value < 2).then(|| {
                format!("  Its Grundy value is {}. With 1 for a position without moves, the mex gives it {} in misère play, as for that.", kind.value, kind.misere_value())
            }));
            lines.extend(reason.iter().flat_map(|reason| &reason.facts).map(|fact| format!("  {fact}")));
        }
        let kinds =
            self.kinds.iter().zip(&position.terms).map(|(&kind, &(_, copies))| (kind, copies)).collect_vec();
        let is_p = Nimlike { value: self.value, is_fickle: self.firm_copies == 0 }.misere_value() == 0;
        lines.extend([
            "Bouton's rule says which positions of misère Nim are P, lost for the player to move:".to_owned(),
            "  while some heap has two or more tokens, those whose sizes XOR (⊕) to 0, as in normal play;"
                .to_owned(),
            "  once no heap has, those with an odd number of heaps of one.".to_owned(),
        ]);
        if self.firm_copies > 0 {
            lines.extend(binary_columns(&unpaired_heaps(&kinds)));
        }
        lines.push(format!("Here {}, so {}.", facts(&kinds), verdict(is_p)));
        for step @ (term, parts) in moves.iter().take(MOST_REASONS) {
            let left = parts.iter().map(|part| Ok((self.tame.of(part, self.arena)?.expect("it is tame"), 1)));
            let left: Vec<_> = left.collect::<Result<_, Halt>>()?;
            let like = if parts.iter().all(Component::is_nim_heap) {
                String::new()
            } else {
                format!(
                    " that plays like {};",
                    abridged(left.iter().map(|(kind, _)| kind.as_nim()).join(" + "))
                )
            };
            let after = [&kinds[..*term], &[(kinds[*term].0, kinds[*term].1 - 1)], &left, &kinds[term + 1..]]
                .concat();
            lines.push(format!("{}{like} afterwards {}. That is P.", position.moving(step), facts(&after)));
        }
        Ok(lines)
    }
}

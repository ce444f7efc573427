//! Writing positions so that they parse back, at the size of their graph.

use std::fmt::{self, Write};

use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::{Serialize, Serializer};

use super::{Component, Forms, Position, abridged};

/// A form that is used twice gets a name if it is longer than this.
const LONGEST_REPEATED: usize = 32;
/// A form gets a name if its braces nest this deep.
const DEEPEST_INLINE: usize = 100;

/// The text of each form in use, and how deep its braces nest.
type Written = FxHashMap<usize, (String, usize)>;

fn write_component(component: &Component, written: &Written) -> String {
    match component {
        Component::Nim(size) => format!("*{size}"),
        Component::Heap(game, size) => format!("{game}({size})"),
        Component::Form(form) => written[form].0.clone(),
        Component::Board(board) => board.write_row(&[]),
        Component::Pass(parts) => {
            format!(
                "pass({})",
                write_terms(&parts.iter().map(|part| (part.clone(), 1)).collect_vec(), written)
            )
        }
    }
}

fn write_option(sum: &[Component], written: &Written) -> String {
    let part = |component: &Component| match component {
        Component::Nim(size) => size.to_string(),
        _ => write_component(component, written),
    };
    if sum.is_empty() { "0".to_owned() } else { sum.iter().map(part).join("+") }
}

impl Forms {
    pub fn write_sum(&self, terms: &[(Component, u64)]) -> String {
        let (definitions, written) = self.write_forms(terms);
        definitions + &write_terms(terms, &written)
    }

    /// The `let` lines that `terms` need, and the text of their forms.
    fn write_forms(&self, terms: &[(Component, u64)]) -> (String, Written) {
        let roots = || terms.iter().map(|(component, _)| component);
        let forms = self.reachable(roots());
        let uses = forms
            .iter()
            .flat_map(|&form| self.subforms(form))
            .chain(roots().flat_map(Component::forms))
            .counts();
        let (mut text, mut written, mut names) = (String::new(), Written::default(), 0);
        for form in forms {
            let braces =
                format!("{{{}}}", self.options(form).iter().map(|sum| write_option(sum, &written)).join(","));
            let depth = 1 + self.subforms(form).map(|subform| written[&subform].1).max().unwrap_or(0);
            if depth >= DEEPEST_INLINE || (uses[&form] > 1 && braces.len() > LONGEST_REPEATED) {
                names += 1;
                let _ = write!(text, "let G{names}={braces}; ");
                written.insert(form, (format!("G{names}"), 0));
            } else {
                written.insert(form, (braces, depth));
            }
        }
        (text, written)
    }
}

/// Heaps of one game share their brackets, and so may boards.
fn write_terms(terms: &[(Component, u64)], written: &Written) -> String {
    let same_row = |a: &(Component, u64), b: &(Component, u64)| match (a, b) {
        ((Component::Heap(a, _), 1), (Component::Heap(b, _), 1)) => a == b,
        ((Component::Board(a), 1), (b, 1)) => a.shares_brackets_with(b),
        _ => false,
    };
    let mut rows = terms.chunk_by(same_row).map(|row| match &row[0] {
        (Component::Heap(game, _), 1) => {
            format!("{game}({})", row.iter().map(|(heap, _)| heap.size()).join(","))
        }
        (Component::Board(board), 1) => {
            board.write_row(&row[1..].iter().map(|(other, _)| other).collect_vec())
        }
        (component, 1) => write_component(component, written),
        (component, copies) => format!("{copies} x {}", write_component(component, written)),
    });
    if terms.is_empty() { "*0".to_owned() } else { rows.join(" + ") }
}

impl Position {
    /// Each term in the notation, with a picture in characters where its game has one.
    pub fn draw(&self) -> String {
        let drawn = self.terms.iter().zip(self.memberships()).map(|(term, groups)| {
            let groups = groups.iter().map(|group| format!(" [misère group {}]", group + 1)).join("");
            let picture = term.0.draw().iter().map(|line| format!("  {line}\n")).join("");
            format!("  {}{groups}\n{picture}", abridged(self.forms.write_sum(std::slice::from_ref(term))))
        });
        if self.terms.is_empty() { "  *0\n".to_owned() } else { drawn.collect() }
    }

    /// The sum with `misere(…)`, unless its groups overlap or are not runs of terms.
    fn write_nested(&self, written: &Written) -> Option<String> {
        let (mut opening, mut open) = (vec![Vec::new(); self.terms.len() + 1], Vec::new());
        for group in self.groups.iter().filter(|group| !group.is_empty()) {
            let end = group[0] + group.len();
            (group[group.len() - 1] == end - 1).then(|| opening[group[0]].push(end))?;
        }
        let (mut summands, mut first) = (Vec::new(), 0);
        while first < self.terms.len() {
            for &end in opening[first].iter().sorted().rev() {
                open.last().is_none_or(|&outer| end <= outer).then(|| open.push(end))?;
            }
            let limit = open.last().copied().unwrap_or(self.terms.len());
            let end = (first + 1..limit).find(|&term| !opening[term].is_empty()).unwrap_or(limit);
            let closed = std::iter::from_fn(|| open.pop_if(|group_end| *group_end == end)).count();
            summands.push(
                "misere(".repeat(opening[first].len())
                    + &write_terms(&self.terms[first..end], written)
                    + &")".repeat(closed),
            );
            first = end;
        }
        summands.extend(self.groups.iter().filter(|group| group.is_empty()).map(|_| "misere(*0)".to_owned()));
        Some(summands.join(" + "))
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (definitions, written) = self.forms.write_forms(&self.terms);
        if !self.has_groups() {
            return write!(f, "{definitions}{}", write_terms(&self.terms, &written));
        } else if let Some(nested) = self.write_nested(&written) {
            return write!(f, "{definitions}{nested}");
        }
        let summands = self.terms.chunks(1).map(|term| write_terms(term, &written));
        let groups =
            self.groups.iter().map(|group| format!("{{{}}}", group.iter().map(|term| term + 1).join(",")));
        write!(f, "{definitions}{}; misere{}", summands.format(" + "), groups.format(","))
    }
}

impl Serialize for Position {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

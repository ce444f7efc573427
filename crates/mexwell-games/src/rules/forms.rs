//! Games given by their options.

use rustc_hash::FxHashMap;

use super::Component;

/// The options of a form, each a sum. Both levels are sorted downwards, as games are printed.
pub type Options = Vec<Vec<Component>>;

/// The games in braces that a position mentions, each stored once and after its options. A flat
/// table keeps shared subgames small and deep ones off the stack.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Forms {
    options: Vec<Options>,
    index: FxHashMap<Options, usize>,
}

pub(super) fn sorted(mut options: Options) -> Options {
    options.iter_mut().for_each(|sum| sum.sort_unstable_by(|a, b| b.cmp(a)));
    options.sort_unstable_by(|a, b| b.cmp(a));
    options.dedup();
    options
}

impl Forms {
    pub fn count(&self) -> usize {
        self.options.len()
    }

    pub fn options(&self, form: usize) -> &Options {
        &self.options[form]
    }

    /// The game with these options; `None` is the empty position.
    pub fn intern(&mut self, options: Options) -> Option<Component> {
        let options = sorted(options);
        let is_nim_heap = options.iter().rev().zip(0..).all(|(sum, size)| match sum[..] {
            [] => size == 0,
            [Component::Nim(n)] => n == size,
            _ => false,
        });
        if is_nim_heap {
            return (!options.is_empty()).then_some(Component::Nim(options.len() as u64));
        }
        let form = *self.index.entry(options).or_insert_with_key(|options| {
            self.options.push(options.clone());
            self.options.len() - 1
        });
        Some(Component::Form(form))
    }

    /// Adds the forms of `other`. The function gives each of its components as it is known here.
    pub fn import(&mut self, other: &Self) -> impl Fn(&Component) -> Component + use<> {
        let rename = |renamed: &[Component], part: &Component| part.renamed(&|form| renamed[form].clone());
        let mut renamed = Vec::new();
        for options in &other.options {
            let options = options.iter().map(|sum| sum.iter().map(|part| rename(&renamed, part)).collect());
            renamed.push(self.intern(options.collect()).expect("a form has options"));
        }
        move |part| rename(&renamed, part)
    }

    /// The forms that `roots` lead to, ascending, so that each comes after its options.
    pub fn reachable<'a>(&self, roots: impl IntoIterator<Item = &'a Component>) -> Vec<usize> {
        let mut pending: std::collections::BTreeSet<usize> =
            roots.into_iter().flat_map(Component::forms).collect();
        let mut found = Vec::new();
        while let Some(form) = pending.pop_last() {
            found.push(form);
            pending.extend(self.subforms(form));
        }
        found.reverse();
        found
    }

    pub fn subforms(&self, form: usize) -> impl Iterator<Item = usize> {
        self.options[form].iter().flatten().flat_map(Component::forms)
    }
}

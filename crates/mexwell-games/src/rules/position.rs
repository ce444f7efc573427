//! Positions: sums of components of any games, some of them in misère groups.

use std::sync::Arc;

use itertools::Itertools;

use super::forms::sorted;
use super::{Component, Forms, MAX_SIZE};

/// The most components that a text may spell out, once names and copies in braces are expanded.
pub const MAX_COMPONENTS: u64 = 4_000_000;

/// A sum of components of any games. It prints in the notation, and parses back. The default is the empty sum.
///
/// ```
/// use mexwell_core::{Game, Heap, Position};
///
/// let typed: Position = "kayles(4,5) + {{2},0}".parse()?;
///
/// let pins = "kayles".parse::<Game>()?.sum([Heap(4), Heap(5)]).unwrap();
/// let over_two = Position::from_options(&[Position::nim(2).unwrap()]).unwrap();
/// let braces = Position::from_options(&[over_two, Position::default()]).unwrap();
/// assert_eq!((pins + braces).to_string(), typed.to_string());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "string"))]
pub struct Position {
    pub forms: Arc<Forms>,
    /// Each component with its number of copies, which is 1 or more.
    pub terms: Vec<(Component, u64)>,
    /// The terms of each misère group, ascending.
    pub groups: Vec<Vec<usize>>,
}

impl Position {
    /// Renumbers the forms by depth and then by options, so that a game prints the same way and has
    /// the same heaps however it was typed.
    pub fn new(typed: &Forms, terms: Vec<(Component, u64)>) -> Self {
        let mut reachable = typed.reachable(terms.iter().map(|(component, _)| component));
        let mut depth = vec![0; typed.count()];
        for &form in &reachable {
            depth[form] = typed.subforms(form).map(|subform| depth[subform] + 1).max().unwrap_or(0);
        }
        reachable.sort_by_key(|&form| depth[form]);

        let mut forms = Forms::default();
        let mut renamed = vec![0; typed.count()];
        let rename = |renamed: &[usize], component: &Component| {
            component.renamed(&|form| Component::Form(renamed[form]))
        };
        for layer in reachable.chunk_by(|&a, &b| depth[a] == depth[b]) {
            let renamed_options = |form: usize| {
                let sums = typed.options(form).iter();
                sorted(sums.map(|sum| sum.iter().map(|part| rename(&renamed, part)).collect()).collect())
            };
            for (options, form) in layer.iter().map(|&form| (renamed_options(form), form)).sorted() {
                renamed[form] = forms.count();
                forms.intern(options);
            }
        }
        let terms = terms.iter().map(|(component, copies)| (rename(&renamed, component), *copies)).collect();
        Self { forms: Arc::new(forms), terms, groups: Vec::new() }
    }

    pub fn of_components(components: impl IntoIterator<Item = Component>) -> Self {
        Self { terms: components.into_iter().map(|component| (component, 1)).collect(), ..Self::default() }
    }

    /// A nim-heap; `None` if it has over 2⁶² tokens.
    pub fn nim(size: u64) -> Option<Self> {
        (size <= MAX_SIZE).then(|| Self::of_components((size > 0).then_some(Component::Nim(size))))
    }

    /// The game with a move to each of `options`, as braces write it. `None` if one has misère groups, or
    /// they have over 4,000,000 components in all.
    pub fn from_options(options: &[Self]) -> Option<Self> {
        let terms = options.iter().flat_map(|option| &option.terms);
        let components = terms.fold(0, |count, (_, copies)| copies.saturating_add(count));
        if components > MAX_COMPONENTS || options.iter().any(Self::has_groups) {
            return None;
        }
        let (mut forms, mut sums) = (Forms::default(), Vec::new());
        for option in options {
            let imported = forms.import(&option.forms);
            let each_copy = |(part, copies): &(Component, u64)| vec![imported(part); *copies as usize];
            sums.push(option.terms.iter().flat_map(each_copy).collect());
        }
        let terms = forms.intern(sums).map(|form| (form, 1));
        Some(Self::new(&forms, terms.into_iter().collect()))
    }

    /// Whether some of its components are in a misère group.
    pub fn has_groups(&self) -> bool {
        !self.groups.is_empty()
    }

    /// Its terms' components, and all that stand in their braces.
    pub fn components(&self) -> impl Iterator<Item = &Component> {
        let terms = || self.terms.iter().map(|(component, _)| component);
        terms().chain(
            self.forms
                .reachable(terms())
                .into_iter()
                .flat_map(|form| self.forms.options(form).iter().flatten()),
        )
    }

    /// Whether play from it may never end.
    pub fn may_loop(&self) -> bool {
        self.components().any(Component::may_loop)
    }

    /// The sum of so many copies of it; `None` if it has misère groups, or a term would pass 2⁶² copies.
    pub fn times(&self, copies: u64) -> Option<Self> {
        let term = |(component, own): &(Component, u64)| {
            Some((component.clone(), own.checked_mul(copies).filter(|&all| all <= MAX_SIZE)?))
        };
        let terms: Vec<_> = self.terms.iter().filter(|_| copies > 0).map(term).collect::<Option<_>>()?;
        (!self.has_groups()).then(|| Self::new(&self.forms, terms))
    }

    /// The positions that add up to it, in order: its terms, except that those of a misère group stay together.
    pub fn summands(&self) -> Vec<Self> {
        let mut reach = (1..=self.terms.len()).collect_vec();
        for group in self.groups.iter().filter(|group| !group.is_empty()) {
            reach[group[0]] = reach[group[0]].max(group[group.len() - 1] + 1);
        }
        let (mut summands, mut first, mut end) = (Vec::new(), 0, 0);
        for (term, reach) in reach.into_iter().enumerate() {
            end = end.max(reach);
            if end == term + 1 {
                let inside = self
                    .groups
                    .iter()
                    .filter(|group| group.first().is_some_and(|term| (first..end).contains(term)));
                let groups = inside.map(|group| group.iter().map(|term| term - first).collect()).collect();
                summands.push(Self { groups, ..Self::new(&self.forms, self.terms[first..end].to_vec()) });
                first = end;
            }
        }
        let spent = self.groups.iter().filter(|group| group.is_empty());
        summands
            .extend(spent.map(|_| Self { groups: vec![Vec::new()], ..Self::new(&self.forms, Vec::new()) }));
        summands
    }

    /// The sum of these components, which must be of this position's forms.
    pub fn with_terms(&self, terms: Vec<(Component, u64)>) -> Self {
        Self { forms: self.forms.clone(), terms, groups: Vec::new() }
    }

    /// The position after one copy of a term has become `parts`. They stay in its groups.
    pub fn after(&self, term: usize, parts: &[Component]) -> Self {
        let (component, copies) = &self.terms[term];
        let kept = (*copies > 1).then(|| (component.clone(), copies - 1));
        let new = kept.into_iter().chain(parts.iter().map(|part| (part.clone(), 1))).collect_vec();
        let moved = |&member: &usize| match member.cmp(&term) {
            std::cmp::Ordering::Less => member..member + 1,
            std::cmp::Ordering::Equal => member..member + new.len(),
            std::cmp::Ordering::Greater => member + new.len() - 1..member + new.len(),
        };
        Self {
            forms: self.forms.clone(),
            groups: self.groups.iter().map(|group| group.iter().flat_map(moved).collect()).collect(),
            terms: [&self.terms[..term], &new, &self.terms[term + 1..]].concat(),
        }
    }

    /// The first note of each game among the terms.
    pub fn notes(&self, is_misere: bool) -> Vec<String> {
        let game = |component: &Component| match component {
            Component::Board(board) => Some(std::mem::discriminant(board)),
            _ => None,
        };
        let notes = self.terms.iter().filter_map(|(part, _)| Some((game(part), part.note(is_misere)?)));
        notes.unique_by(|(game, _)| *game).map(|(_, note)| note).collect()
    }

    /// A rough figure for the memory that a copy of it takes, which shares its games and boards.
    pub fn copy_bytes(&self) -> usize {
        let groups = self.groups.iter().map(|group| size_of_val(group) + size_of_val(&group[..]));
        size_of::<Self>() + size_of_val(&self.terms[..]) + groups.sum::<usize>()
    }

    /// For each term, the groups that it is in.
    pub fn memberships(&self) -> Vec<Vec<usize>> {
        let mut memberships = vec![Vec::new(); self.terms.len()];
        for (group, members) in self.groups.iter().enumerate() {
            members.iter().for_each(|&term| memberships[term].push(group));
        }
        memberships
    }

    /// The terms that differ from all before them in their component or their groups.
    pub fn distinct_terms(&self) -> Vec<usize> {
        let memberships = self.memberships();
        (0..self.terms.len()).unique_by(|&term| (&self.terms[term].0, &memberships[term])).collect()
    }
}

impl std::ops::Add for &Position {
    type Output = Position;

    /// The sum, with the terms of the left side first.
    fn add(self, other: Self) -> Position {
        let mut forms = Forms::clone(&self.forms);
        let imported = forms.import(&other.forms);
        let others = other.terms.iter().map(|(part, copies)| (imported(part), *copies));
        let terms = self.terms.iter().cloned().chain(others);
        let shifted =
            other.groups.iter().map(|group| group.iter().map(|term| term + self.terms.len()).collect());
        Position {
            groups: self.groups.iter().cloned().chain(shifted).collect(),
            ..Position::new(&forms, terms.collect())
        }
    }
}

impl std::ops::Add for Position {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        &self + &other
    }
}

impl std::iter::Sum for Position {
    fn sum<I: Iterator<Item = Self>>(positions: I) -> Self {
        positions.tree_reduce(|left, right| left + right).unwrap_or_default()
    }
}

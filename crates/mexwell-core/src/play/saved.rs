//! What a solver's searches have found, in a form that another run can go on from.

use std::collections::BTreeMap;

use indexmap::IndexSet;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::Solver;
use super::arena::Id;
use super::misere::{FORM, Tree};
use crate::rules::Halt;
use crate::search::Finding;

/// Of each search.
const MOST_FINDINGS: usize = 1 << 19;

/// The findings that took the most work. From outside, they are a claim. `docs/files.md` has the fields.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedSearch {
    keyed: BTreeMap<String, Vec<Finding<Vec<u64>>>>,
    components: Vec<String>,
    forms: Vec<Vec<usize>>,
    normal: Vec<Finding<usize>>,
    misere: Vec<Finding<(Vec<usize>, Vec<usize>)>>,
}

impl SavedSearch {
    /// Whether it states nothing.
    pub fn is_empty(&self) -> bool {
        self.keyed.values().all(Vec::is_empty) && self.normal.is_empty() && self.misere.is_empty()
    }
}

impl Solver {
    /// The number of positions whose moves its searches have listed.
    pub fn positions_searched(&self) -> u64 {
        self.arena.tables.searches.steps() + self.nimbers.steps() + self.misere.steps()
    }

    /// Goes on from the findings of an earlier run. Its solutions are then [stated](super::Solution::stated).
    #[must_use]
    pub fn resuming(self, saved: SavedSearch) -> Self {
        Self { is_stated: !saved.is_empty(), unread: Some(saved), ..self }
    }

    /// For [`Solver::resuming`]. It leaves out games with rules of your own.
    pub fn saved_search(&self) -> SavedSearch {
        if let Some(unread) = &self.unread {
            return unread.clone();
        }
        let (mut components, trees) = (IndexSet::new(), &self.misere.trees);
        let mut number = |id: Id| Some(components.insert_full(self.arena.text_of(id)?).0);
        let normal = self.nimbers.findings().sorted_by_key(|finding| !finding.cost).take(MOST_FINDINGS);
        let normal = normal.filter_map(|finding| Some(finding.of(number(finding.part)?))).collect();

        let sums = self.misere.findings(MOST_FINDINGS).collect_vec();
        let tree = |id: &Id| id.checked_sub(FORM).map(|tree| tree as Tree);
        let used = trees.subforms(sums.iter().flat_map(|finding| &finding.part).filter_map(tree));
        let place = |tree: Tree| used.partition_point(|&other| other < tree);
        let written = |finding: &Finding<Vec<Id>>| {
            let own =
                finding.part.iter().filter(|&&id| id < FORM).map(|&id| number(id)).collect::<Option<_>>()?;
            Some(finding.of((own, finding.part.iter().filter_map(tree).map(place).collect())))
        };
        let misere = sums.iter().filter_map(written).collect();
        SavedSearch {
            keyed: self.arena.tables.searches.findings(MOST_FINDINGS),
            components: components.into_iter().collect(),
            forms: used
                .iter()
                .map(|&tree| trees.options(tree).iter().copied().map(place).collect())
                .collect(),
            normal,
            misere,
        }
    }

    /// Takes in what it is to resume from. A finding that names nothing is passed over.
    pub(super) fn read_saved(&mut self) -> Result<(), Halt> {
        let Some(saved) = &self.unread else { return Ok(()) };
        let ids: Vec<Option<Id>> = saved.components.iter().map(|text| self.arena.read(text)).try_collect()?;
        let id = |&number: &usize| ids.get(number).copied().flatten();
        let mut trees: Vec<Option<Tree>> = Vec::new();
        for options in &saved.forms {
            let options: Option<Vec<Tree>> = options.iter().map(|&option| *trees.get(option)?).collect();
            trees.push(
                options
                    .map(|options| self.misere.trees.with_options(options, &mut self.arena))
                    .transpose()?,
            );
        }
        let form = |&number: &usize| Id::try_from((*trees.get(number)?)?).ok()?.checked_add(FORM);
        let sums = saved.misere.iter().filter_map(|finding| {
            let (own, forms) = &finding.part;
            let sum: Vec<Id> =
                own.iter().map(id).chain(forms.iter().map(form)).sorted().collect::<Option<_>>()?;
            (!sum.is_empty()).then(|| finding.of(sum))
        });
        self.misere.learn(&sums.collect_vec(), &mut self.arena)?;
        for finding in &saved.normal {
            id(&finding.part).into_iter().for_each(|id| self.nimbers.learn(finding.of(id)));
        }
        self.arena.tables.searches.resume(self.unread.take().unwrap_or_default().keyed);
        Ok(())
    }
}

//! What a solver's searches have found, in a form that another run can go on from.

use std::collections::BTreeMap;

use indexmap::IndexSet;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::arena::{Arena, Id};
use super::misere::{FORM, Misere, Tree};
use super::normal::Nimbers;
use crate::budget::Budget;
use crate::rules::Halt;
use crate::rules::search::Finding;

/// Each search saves a finding for so many bytes of the memory limit, within these bounds.
const MEMORY_PER_FINDING: u64 = 1 << 12;
const FEWEST_FINDINGS: u64 = 1 << 12;
const MOST_FINDINGS: u64 = 1 << 19;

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

    pub(super) fn of(arena: &Arena, nimbers: &Nimbers, misere: &Misere, budget: &Budget) -> Self {
        let most = (budget.memory() / MEMORY_PER_FINDING).clamp(FEWEST_FINDINGS, MOST_FINDINGS) as usize;
        let (mut components, trees) = (IndexSet::new(), &misere.trees);
        let mut number = |id: Id| Some(components.insert_full(arena.text_of(id)?).0);
        let normal = nimbers.findings().sorted_by_key(|finding| !finding.cost).take(most);
        let normal = normal.filter_map(|finding| Some(finding.of(number(finding.part)?))).collect();

        let sums = misere.findings(most).collect_vec();
        let tree = |id: &Id| id.checked_sub(FORM).map(|tree| tree as Tree);
        let used = trees.subforms(sums.iter().flat_map(|finding| &finding.part).filter_map(tree));
        let place = |tree: Tree| used.partition_point(|&other| other < tree);
        let written = |finding: &Finding<Vec<Id>>| {
            let own =
                finding.part.iter().filter(|&&id| id < FORM).map(|&id| number(id)).collect::<Option<_>>()?;
            Some(finding.of((own, finding.part.iter().filter_map(tree).map(place).collect())))
        };
        let misere = sums.iter().filter_map(written).collect();
        Self {
            keyed: arena.tables.searches.findings(most),
            components: components.into_iter().collect(),
            forms: used
                .iter()
                .map(|&tree| trees.options(tree).iter().copied().map(place).collect())
                .collect(),
            normal,
            misere,
        }
    }

    /// Gives its findings to the searches. One that names nothing is passed over.
    pub(super) fn teach(
        &self,
        arena: &mut Arena,
        nimbers: &mut Nimbers,
        misere: &mut Misere,
    ) -> Result<(), Halt> {
        let ids: Vec<Option<Id>> = self.components.iter().map(|text| arena.read(text)).try_collect()?;
        let id = |&number: &usize| ids.get(number).copied().flatten();
        let mut trees: Vec<Option<Tree>> = Vec::new();
        for options in &self.forms {
            let options: Option<Vec<Tree>> = options.iter().map(|&option| *trees.get(option)?).collect();
            trees.push(options.map(|options| misere.trees.with_options(options, arena)).transpose()?);
        }
        let form = |&number: &usize| Id::try_from((*trees.get(number)?)?).ok()?.checked_add(FORM);
        let sums = self.misere.iter().filter_map(|finding| {
            let (own, forms) = &finding.part;
            let sum: Vec<Id> =
                own.iter().map(id).chain(forms.iter().map(form)).sorted().collect::<Option<_>>()?;
            (!sum.is_empty()).then(|| finding.of(sum))
        });
        misere.learn(&sums.collect_vec(), arena)?;
        for finding in &self.normal {
            id(&finding.part).into_iter().for_each(|id| nimbers.learn(finding.of(id)));
        }
        arena.tables.searches.resume(self.keyed.clone());
        Ok(())
    }
}

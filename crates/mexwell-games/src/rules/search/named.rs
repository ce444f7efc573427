//! The searches of the games that have keys of their own, by name, so that they can be saved and resumed.

use std::any::Any;
use std::collections::BTreeMap;

use super::knowledge::Finding;
use super::options::Options;
use super::splitting::Splitting;
use super::turns::Search;
use crate::budget::Ledger;
use crate::rules::Halt;

#[derive(Default)]
pub struct Searches {
    running: BTreeMap<String, Box<dyn Running>>,
    /// Findings for searches that have not begun.
    stated: BTreeMap<String, Vec<Finding<Vec<u64>>>>,
}

trait Running: Any + Send + Sync {
    fn findings(&self, most: usize) -> Vec<Finding<Vec<u64>>>;
    fn steps(&self) -> u64;
}

/// A game that threads can share, and whose keys mean the same in every run.
pub trait Named<const WORDS: usize>: Splitting<WORDS> + Clone + Send + Sync + 'static {
    /// Whether `key` is an exception to that.
    fn is_local(_key: &[u64; WORDS]) -> bool {
        false
    }
}

impl<G: Named<WORDS>, const WORDS: usize> Running for (G, Search<WORDS>) {
    fn findings(&self, most: usize) -> Vec<Finding<Vec<u64>>> {
        let findings = self.1.findings(most).into_iter().filter(|finding| !G::is_local(&finding.part));
        findings.map(|finding| finding.of(finding.part.to_vec())).collect()
    }

    fn steps(&self) -> u64 {
        self.1.steps()
    }
}

impl Searches {
    /// As [`Search::solve`], in the search called `name`, whose game is made by `game` the first time.
    pub fn solve<G: Named<WORDS>, const WORDS: usize>(
        &mut self,
        (name, game): (&str, impl FnOnce(&mut Ledger) -> Result<G, Halt>),
        split: impl Fn(&mut G, &mut Options<'_, G::Part, WORDS>) + Sync,
        asked: Option<u64>,
        ledger: &mut Ledger,
    ) -> Result<Option<u64>, Halt> {
        if !self.running.contains_key(name) {
            let (game, mut search) = (game(ledger)?, Search::<WORDS>::default());
            ledger.charge(name.len() + search.bytes())?;
            let stated = self.stated.get(name).into_iter().flatten();
            let stated = stated.filter_map(|finding| Some(finding.of(finding.part[..].try_into().ok()?)));
            search.learn(stated.filter(|finding| !G::is_local(&finding.part)), game.is_uneven(), ledger)?;
            self.stated.remove(name);
            self.running.insert(name.to_owned(), Box::new((game, search)));
        }
        let running: &mut dyn Any = &mut **self.running.get_mut(name).expect("it was just made");
        let (game, search) =
            running.downcast_mut::<(G, Search<WORDS>)>().expect("a name belongs to one game");
        search.solve(game, split, asked, ledger)
    }

    /// The number of parts that have been searched.
    pub fn steps(&self) -> u64 {
        self.running.values().map(|search| search.steps()).sum()
    }

    /// Up to `most` findings of each search.
    pub fn findings(&self, most: usize) -> BTreeMap<String, Vec<Finding<Vec<u64>>>> {
        let running = self.running.iter().map(|(name, search)| (name.clone(), search.findings(most)));
        running.chain(self.stated.clone()).collect()
    }

    /// Takes these findings for true, in each search that has not begun.
    pub fn resume(&mut self, findings: BTreeMap<String, Vec<Finding<Vec<u64>>>>) {
        self.stated = findings;
    }
}

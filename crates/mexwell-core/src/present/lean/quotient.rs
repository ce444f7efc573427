//! A quotient and its rule as theorems.

use itertools::Itertools;

use super::rules::{add_automaton_rule, add_counter_rule, add_infinity, add_leader_rule};
use super::spelling::Spelling;
use super::syntax::list;
use super::{File, Heaps, LeanError, admit, cost, covered_code};
use crate::budget::Budget;
use crate::claim::Status;
use crate::outcome_rule::OutcomeRule;
use crate::quotient::Quotient;
use crate::rules::Heap;

impl Quotient {
    /// A Lean file which proves this quotient, its rule if it has one, and that it is infinite if it is.
    ///
    /// # Errors
    /// Lean's library does not cover the game, the tables are too large, or the budget ends.
    pub fn lean(&self, budget: &Budget) -> Result<String, LeanError> {
        let (code, term) = covered_code(&self.game)?;
        let mut file = File::new(&self.game, term, "The misère quotient", cost::of_quotient(self, code)?);
        let quotient = self.add_tables(&mut file)?;
        let unbounded = match self.rule() {
            None => None,
            Some(OutcomeRule::Firm(rule)) => {
                file.prove(
                    "A sum with any other heap has the same outcome in misère play as in normal play.",
                    "loose_heaps",
                    &format!("AreLooseHeaps CODE {}", list(&rule.loose)),
                    &file.checked(&format!("checkLoose_sound {quotient}"), "findLoose"),
                );
                Some("checkUnbounded_sound_of_loose loose_heaps")
            }
            Some(OutcomeRule::Tame(_)) => {
                let comment = "Each heap plays as the nim-heap of its Grundy value.";
                file.prove(comment, "tame", "PlaysAsNim CODE", "ferguson (by decide +kernel)");
                Some("checkUnbounded_sound_of_tame tame")
            }
            Some(OutcomeRule::Counter(rule)) => {
                add_counter_rule(self, &mut file, rule, budget)?;
                None
            }
            Some(OutcomeRule::Leader(rule)) => {
                add_leader_rule(&mut file, rule)?;
                None
            }
            Some(OutcomeRule::Automaton(rule)) => {
                add_automaton_rule(&mut file, rule);
                None
            }
        };
        if let Some(soundness) = unbounded.filter(|_| *self.status() == Status::Infinite) {
            add_infinity(&mut file, Heaps(None), soundness, "findUnbounded");
        }
        Ok(file.finish())
    }

    /// Gives the theorem's name.
    fn add_tables(&self, file: &mut File) -> Result<String, LeanError> {
        let (style, action) = (file.style(), self.monoid().action());
        admit(self.tabled_heaps().max((action.len() * self.order()) as u64))?;
        let mut spelling = Spelling::new(self.order());
        action.iter().for_each(|row| spelling.add(row));
        let element = |heap| self.phi(Heap(heap)).expect("the heap is covered").0;
        let elements = (0..self.tabled_heaps()).map(element).collect_vec();
        let period = self.periodicity().map_or(0, |repeat| repeat.period);
        let mut fields = spelling.define(file, "phi", &elements, period);
        fields.push(("pPortion", style.numbers(&self.p_portion().map(|x| x.0).collect_vec())));
        file.define("tables", "Tables", &fields);

        let heaps = Heaps((period == 0).then_some(self.heaps().0));
        let name = heaps.name("quotient");
        file.prove(
            &format!("The tables are the misère quotient of the sums of {}.", heaps.words()),
            &name,
            &format!("IsQuotient CODE {} tables", heaps.term()),
            &file.checked("checkQuotient_sound", "findQuotient"),
        );
        Ok(name)
    }
}

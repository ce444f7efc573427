//! Grundy values as a theorem.

use super::syntax::by_heap;
use super::{File, Heaps, LeanError, admit, cost, covered_code, not_covered};
use crate::rules::Heap;
use crate::sequence::Sequence;

impl Sequence {
    /// A Lean file which proves these values, for all heaps if they are proved to repeat.
    ///
    /// # Errors
    /// Lean's library does not cover the game, there are too many values, or they have a saltus and no last heap was given.
    pub fn lean(&self) -> Result<String, LeanError> {
        let (code, code_term) = covered_code(&self.game)?;
        let pattern = self.proved().map(|(pattern, _)| pattern).filter(|pattern| pattern.saltus == 0);
        if pattern.is_none() && self.proved().is_some() && !self.has_last_heap {
            return Err(not_covered("a period with a saltus; give a last heap for the values up to it"));
        }
        let heaps = Heaps(pattern.is_none().then_some(self.heaps.0));
        let (listed, period) = pattern
            .map_or((self.heaps.0 + 1, 0), |repeat| (repeat.preperiod.0 + repeat.period, repeat.period));
        admit(listed)?;
        let values: Option<Vec<u64>> = (0..listed).map(|heap| Some(self.value(Heap(heap))?.0)).collect();
        let values = values.ok_or_else(|| not_covered("a sequence whose values were dropped"))?;

        let checked = heaps.0.unwrap_or_else(|| cost::window(code, listed, period));
        let work = cost::listing(code, checked)?.saturating_add(checked.saturating_mul(listed) / 4);
        let mut file = File::new(&self.game, code_term, "The Grundy values", work);
        let style = file.style();
        file.define("values", "ByHeap Nat", &by_heap(&values, period, |values| style.array(values)));
        let (name, term, words) = (heaps.name("grundy_values"), heaps.term(), heaps.words());
        file.prove(
            &format!("These are the Grundy values of the {words}."),
            &name,
            &format!("AreGrundyValues CODE {term} values.get"),
            &file.checked("checkGrundy_sound", "findGrundy"),
        );
        file.prove(
            "In normal play a sum of them is P exactly when its values XOR to 0.",
            &heaps.name("outcomes"),
            &format!("∀ X, Heaps.HasAll {term} X →\n    (IsP CODE .normal X ↔ nimSum values.get X = 0)"),
            &format!("sprague_grundy {name}"),
        );
        Ok(file.finish())
    }
}

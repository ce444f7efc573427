//! The values of a game in which a move takes from 1 up to a limit, which the move before has set.
//!
//! A higher limit only adds moves, and more moves never lower a mex. So a heap needs only the limits at which it rises.

use crate::budget::Ledger;
use crate::rules::Halt;

/// For each heap, the least limit at which its value passes 0, 1, 2, …
#[derive(Default)]
pub(in crate::rules::games) struct Rises(Vec<Vec<u64>>);

impl Rises {
    /// `limit_after` gives the limit from the tokens that a move leaves, and those that it takes.
    pub fn value(
        &mut self,
        (heap, limit): (u64, u64),
        is_misere: bool,
        mut limit_after: impl FnMut(u64, u64) -> Result<u64, Halt>,
        ledger: &mut Ledger,
    ) -> Result<u64, Halt> {
        for heap in self.0.len() as u64..=heap {
            let (mut is_met, mut rises) = (vec![false; self.0.len() + 2], Vec::new());
            for taken in 1..=heap {
                let left = heap - taken;
                is_met[self.known(left, if left == 0 { 0 } else { limit_after(left, taken)? }, is_misere)] =
                    true;
                while is_met[rises.len()] {
                    rises.push(taken);
                }
            }
            ledger.charge(32 + 8 * rises.capacity())?;
            self.0.push(rises);
        }
        Ok(self.known(heap, limit, is_misere) as u64)
    }

    fn known(&self, heap: u64, limit: u64, is_misere: bool) -> usize {
        if heap.min(limit) == 0 {
            is_misere.into()
        } else {
            self.0[heap as usize].partition_point(|&rise| rise <= limit)
        }
    }
}

//! The amounts that a formula in k gives. Every heap needs them, so they are worked out once.

use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use itertools::Itertools;

use crate::budget::Budget;
use crate::rules::games::takes::Takes;
use crate::rules::ruleset::compare_by;
use crate::rules::{Halt, MAX_SIZE};
use crate::syntax::{Cursor, Parse};

#[derive(Debug)]
pub(super) struct Listing {
    takes: Takes,
    /// A heap, and the amounts up to it.
    known: Mutex<(u64, Arc<[u64]>)>,
}

compare_by!(Listing, takes);

impl Listing {
    pub fn read(cursor: &mut Cursor) -> Parse<Self> {
        let start = cursor.at;
        let takes = Takes::read(cursor, false)?;
        let is_whole = cursor.rest().trim_start().starts_with([',', ';', '}']);
        if is_whole && takes.as_formula().is_some_and(|formula| formula.as_variable().is_some()) {
            let cause = "k runs through 1, 2, 3, …, so k alone would allow every amount; write a number here, or `nim`";
            return Err(cursor.error_from(start, cause));
        }
        Ok(Self { takes, known: Mutex::default() })
    }

    /// Ascending, and at least all up to `heap`.
    pub fn reaching(&self, heap: u64, budget: &Budget) -> Result<Arc<[u64]>, Halt> {
        let mut known = self.known.lock().unwrap_or_else(PoisonError::into_inner);
        if heap > known.0 {
            let last = [heap.max(2 * known.0)];
            *known = (last[0], self.takes.within(&last, budget).map_ok(|taken| taken[0]).try_collect()?);
        }
        Ok(known.1.clone())
    }

    /// As in "1, 3, 6, …".
    pub fn first_amounts(&self) -> String {
        let budget = Budget::default().with_time_limit(std::time::Duration::ZERO);
        let amounts = self.takes.within(&[MAX_SIZE], &budget).map_while(Result::ok).take(3);
        amounts.map(|taken| format!("{}, ", taken[0])).join("") + "…"
    }

    /// A sentence, if k = 0 would have given an amount too.
    pub fn note(&self) -> Option<String> {
        let zeroth = self.takes.as_formula()?.value(&[0]).ok().filter(|&amount| amount > 0)?;
        let first = self.first_amounts();
        Some(format!("k starts at 1, so {self} gives {first} To take {zeroth} as well, add it to the set."))
    }
}

impl fmt::Display for Listing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.takes.fmt(f)
    }
}

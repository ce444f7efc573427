//! A set of amounts as the rules of its game.

use itertools::Itertools;

use super::amounts::{Amounts, Bound, Item};
use crate::rules::words::{abridged, listed};

impl Amounts {
    pub(super) fn rules(&self) -> String {
        let amounts = abridged(listed(&self.items.iter().map(|item| item.in_words()).collect_vec(), "or"));
        let must = if self.is_all_but { "must not" } else { "must" };
        let heap = if self.depends_on_heap() {
            " Here n is the size of the heap, and fractions are rounded down."
        } else {
            ""
        };
        format!("Take tokens from one heap. Their number {must} be {amounts}.{heap}")
    }
}

impl Item {
    fn in_words(&self) -> String {
        let bound = |bound: Bound| if bound == Bound::Root { "√n".to_owned() } else { bound.to_string() };
        match *self {
            Self::Range(first, last) if first == last => bound(first),
            Self::Range(first, last) => format!("from {} to {}", bound(first), bound(last)),
            Self::Squares => "a square (1, 4, 9, …)".to_owned(),
            Self::Cubes => "a cube (1, 8, 27, …)".to_owned(),
            Self::Triangular => "a triangular number (1, 3, 6, …)".to_owned(),
            Self::Listed(ref listing) => format!("of the form {listing} ({})", listing.first_amounts()),
            Self::Primes => "a prime (2, 3, 5, …)".to_owned(),
            Self::Fibonacci => "a Fibonacci number (1, 2, 3, 5, …)".to_owned(),
            Self::Powers(base) => format!("a power of {base} (1, {base}, …)"),
            Self::Divisors => "a divisor of n".to_owned(),
            Self::ProperDivisors => "a divisor of n other than n".to_owned(),
        }
    }
}

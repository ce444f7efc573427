//! What the methods' explanations share: how they name parts and moves, and how much they spell out.

use itertools::Itertools;

use super::Outcome;
use crate::rules::Component;
pub(super) use crate::rules::Step;
use crate::rules::games::Reason;

/// So many winning moves get a reason, and so many if a reason takes several lines.
pub(super) const MOST_REASONS: usize = 20;
pub(super) const MOST_LONG_REASONS: usize = 3;
/// So many parts of a sum get a line each.
pub(super) const MOST_PARTS: usize = 40;

/// What follows for the position in hand.
pub(super) fn verdict(is_p: bool) -> &'static str {
    Outcome::from_is_p(is_p).verdict()
}

pub(super) fn own_reason(part: &Component) -> Option<Reason> {
    if let Component::Board(board) = part { board.reason() } else { None }
}

/// Indented lines that hold `items`, with commas between them.
pub(super) fn listed(items: impl IntoIterator<Item = String>) -> Vec<String> {
    crate::rules::wrapped(items, ", ").lines().map(str::to_owned).collect_vec()
}

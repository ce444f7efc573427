//! A run in progress, as those who print or save it see it.

use super::engine::{Trace, Window};
use super::stretches::Claim;
use super::values::{Nimber, Values};

/// What a checkpoint holds.
#[derive(Clone, Debug)]
pub enum Saved<'a> {
    /// All the values, for [`SequenceJob::resuming`](super::SequenceJob::resuming).
    Values(&'a Values),
    /// For [`SequenceJob::resuming_trace`](super::SequenceJob::resuming_trace), once values have been dropped.
    Trace(Trace),
}

/// How far a [`SequenceJob`](super::SequenceJob) has come.
pub struct Stage<'a> {
    list: &'a Values,
    window: Option<&'a Window>,
    claim: Option<&'a Claim>,
}

impl<'a> Stage<'a> {
    pub(super) fn of_values(list: &'a Values, claim: Option<&'a Claim>) -> Self {
        Self { list, window: None, claim }
    }

    pub(super) fn of_window(window: &'a Window, claim: Option<&'a Claim>) -> Self {
        Self { list: &window.list, window: Some(window), claim }
    }

    fn dropped(&self) -> u64 {
        self.window.map_or(0, |window| window.dropped)
    }

    /// The number of values so far.
    pub fn count(&self) -> u64 {
        self.list.len() as u64 + self.dropped()
    }

    /// Whether the new values will soon be dropped.
    pub fn is_dropping(&self) -> bool {
        self.window.is_some()
    }

    /// The values from heap `first` on. While values are being dropped, that must be new since the last stage.
    pub fn values_from(&self, first: u64) -> impl Iterator<Item = Nimber> {
        ((first - self.dropped()) as usize..self.list.len()).map(|place| Nimber(self.list.at(place) as u64))
    }

    /// What a later run needs to go on from here.
    pub fn saved(&self) -> Saved<'a> {
        match (self.claim.and_then(|claim| claim.ahead_of(self.count())), self.window) {
            (Some(trace), _) => Saved::Trace(trace.clone()),
            (None, Some(window)) => Saved::Trace(window.trace()),
            (None, None) => Saved::Values(self.list),
        }
    }
}

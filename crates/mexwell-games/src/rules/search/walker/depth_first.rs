//! Depth-first search: each option is searched to the end, the likeliest first.

use itertools::Itertools;

use super::{Frame, Result, Walker};
use crate::rules::mex;
use crate::rules::search::knowledge::Knowledge;
use crate::rules::search::options::Sum;
use crate::rules::search::splitting::Splitting;

/// By trial, on Cram: a sum that falls apart is a good guess, and one that needs a part of large value a poor one.
const SPLIT: f32 = 0.4;
const LARGE_VALUE: f32 = 4.0;
const HOPELESS: u32 = u32::MAX;

impl<G: Splitting<WORDS>, const WORDS: usize> Walker<'_, G, WORDS> {
    /// No option has a part's own value, and some option has each smaller one.
    pub(super) fn search_depth_first(&mut self, frame: &mut Frame, asked: Option<u64>) -> Result<()> {
        let (mut next, mut unreached) = (asked, None);
        while !frame.knowledge.answers(asked) {
            let least = frame.knowledge.least_left();
            let value = next.take().unwrap_or(least);
            if value >= G::FIRST_UNASKED_VALUE {
                frame.knowledge = Knowledge::of_value(self.mex_of_options(frame)?);
            } else if unreached != Some(value) && self.has_option(frame, value)? {
                frame.knowledge = frame.knowledge.without(value);
            } else if value == least {
                frame.knowledge = Knowledge::of_value(value);
            } else {
                unreached = Some(value);
            }
        }
        Ok(())
    }

    fn has_option(&mut self, frame: &Frame, value: u64) -> Result<bool> {
        let weight = |sum: &Sum| match (sum.parts.len(), value ^ sum.heap) {
            (1, wanted) if sum.knowledge.rules_out(wanted) => HOPELESS,
            (1, ..4) => sum.effort.to_bits(),
            (1, _) => (sum.effort * LARGE_VALUE).to_bits(),
            _ => (sum.effort * SPLIT).to_bits(),
        };
        let end = self.stack.sums.len();
        for at in frame.first_sum..end {
            // Most questions end at the first option or two, so the others are not sorted.
            let keys = self.stack.sums[at..end]
                .iter()
                .zip(0..)
                .map(|(sum, place)| u64::from(weight(sum)) << 32 | place);
            let is_hopeful = |key: &u64| (key >> 32) as u32 != HOPELESS;
            let Some(mut key) = keys.clone().min().filter(is_hopeful) else { break };
            // Once the likeliest has failed, all will probably have to be searched, so threads that have met here part.
            if let Some(thread) = self.thread.filter(|_| at > frame.first_sum && self.is_shared(frame.place))
            {
                let free = keys.filter(|key| is_hopeful(key) && !self.is_busy(at + *key as u32 as usize));
                key = free.k_smallest(thread + 1).next_back().unwrap_or(key);
            }
            let place = key as u32 as usize;
            self.stack.sums.swap(at, at + place);
            if self.sum_is(at, value)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn mex_of_options(&mut self, frame: &mut Frame) -> Result<u64> {
        let mut values = std::mem::take(&mut frame.large_values);
        values.extend((0..Knowledge::VALUES).filter(|&value| frame.knowledge.rules_out(value)));
        for at in frame.first_sum..self.stack.sums.len() {
            values.push(self.value_of_sum(self.stack.sums[at].clone())?);
        }
        Ok(mex(&values))
    }
}

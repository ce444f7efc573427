//! Depth-first proof-number search, for games whose trees are uneven.
//!
//! A *claim* is that a part has a certain value. It is true exactly if all its *rivals* are false: that an option has
//! that value, and that the part has a smaller one. The search works on the rival that looks easiest to prove, until
//! another looks much easier.

use itertools::Itertools;

use super::{Frame, Result, Walker};
use crate::rules::search::knowledge::Knowledge;
use crate::rules::search::numbers::Numbers;
use crate::rules::search::splitting::Splitting;

/// These are by trial, on Sprouts. A claim's first numbers are these powers of its effort.
const PROOF_POWER: f32 = 0.2;
const DISPROOF_POWER: f32 = 0.1;
/// A rival is left when another looks this many times easier.
const PATIENCE: f32 = 1.4;
/// One that another thread is at looks this many times harder.
const BUSY: f32 = 4.0;

struct Rival {
    /// The place of an option in the stack, or `None` for the part itself.
    sum: Option<usize>,
    value: u64,
    numbers: Numbers,
}

impl<G: Splitting<WORDS>, const WORDS: usize> Walker<'_, G, WORDS> {
    /// Works on the claim that the frame's part has `value`. Returns its numbers if one reaches `limit` first.
    pub(super) fn prove(&mut self, frame: &mut Frame, value: u64, limit: Numbers) -> Result<Option<Numbers>> {
        let mut rivals = self.rivals(frame, value);
        while !frame.knowledge.answers(Some(value)) {
            let look = |rival: &Rival| match rival.sum {
                Some(sum) if self.is_busy(sum) => rival.numbers.proof * BUSY,
                _ => rival.numbers.proof,
            };
            let (mut best, mut least, mut second) = (0, f32::INFINITY, f32::INFINITY);
            let mut own = Numbers { proof: 0.0, disproof: f32::INFINITY };
            for (at, (rival, look)) in rivals.iter().map(|rival| (rival, look(rival))).enumerate() {
                own.proof = (own.proof + rival.numbers.disproof).min(Numbers::MOST);
                own.disproof = own.disproof.min(rival.numbers.proof);
                (best, second, least) =
                    (if look < least { at } else { best }, second.min(look.max(least)), least.min(look));
            }
            let Some(rival) = rivals.get_mut(best) else {
                frame.knowledge = Knowledge::of_value(value);
                break;
            };
            if own.proof >= limit.proof || own.disproof >= limit.disproof {
                self.shared.numbers.set(self.stack.parts[frame.place].hash, value, own);
                return Ok(Some(own));
            }
            // A rival must be allowed more than it has, or it would come back at once for ever.
            let Numbers { proof, disproof } = rival.numbers;
            let beyond = |number: f32| if number < Numbers::MOST { number.next_up() } else { f32::INFINITY };
            let limit = Numbers {
                proof: limit.disproof.min(second * PATIENCE).max(beyond(proof)),
                disproof: (limit.proof - own.proof + disproof).max(beyond(disproof)),
            };
            let (place, wanted) = match rival.sum {
                Some(sum) => self.settle_small_parts(sum, value)?,
                None => (frame.place, rival.value),
            };
            match self.visit(place, Some(wanted), limit)? {
                Err(numbers) => rival.numbers = numbers,
                Ok(knowledge) => {
                    frame.knowledge = match rivals.swap_remove(best).sum {
                        None => frame.knowledge.and(knowledge),
                        Some(_) if knowledge.value() == Some(wanted) => frame.knowledge.without(value),
                        Some(_) => frame.knowledge,
                    }
                }
            }
        }
        Ok(None)
    }

    /// Equal options count once.
    fn rivals(&self, frame: &Frame, value: u64) -> Vec<Rival> {
        let (stack, own) = (&self.stack, &self.stack.parts[frame.place]);
        let estimate =
            |effort: f32| Numbers { proof: effort.powf(PROOF_POWER), disproof: effort.powf(DISPROOF_POWER) };
        let numbers =
            |hash, value, effort| self.shared.numbers.get(hash, value).unwrap_or_else(|| estimate(effort));
        let parts = |sum: usize| stack.parts_of(&stack.sums[sum]);
        let hashed = |sum: usize| {
            (parts(sum).iter().fold(stack.sums[sum].heap, |all, part| all.wrapping_add(part.hash)), sum)
        };
        let is_same = |a: &(u64, usize), b: &(u64, usize)| {
            a.0 == b.0 && parts(a.1).iter().map(|part| part.key).eq(parts(b.1).iter().map(|part| part.key))
        };
        let distinct = (frame.first_sum..stack.sums.len()).map(hashed).sorted_unstable().dedup_by(is_same);
        let options = distinct.filter_map(|(_, at)| {
            let sum = &stack.sums[at];
            let numbers = match parts(at) {
                [_] if sum.knowledge.rules_out(value ^ sum.heap) => return None,
                [only] => numbers(only.hash, value ^ sum.heap, sum.effort),
                _ => estimate(sum.effort),
            };
            Some(Rival { sum: Some(at), value, numbers })
        });
        let effort = self.game.effort(&own.part).min(Numbers::MOST);
        let smaller = (0..value).filter(|&smaller| !frame.knowledge.rules_out(smaller));
        options
            .chain(smaller.map(|value| Rival { sum: None, value, numbers: numbers(own.hash, value, effort) }))
            .collect()
    }
}

//! One thread's way down the tree: what depth-first and proof-number search have in common.

mod depth_first;
mod proof_numbers;

use super::knowledge::{Finding, Knowledge};
use super::numbers::Numbers;
use super::options::{Options, Stack, Sum};
use super::shared::{Break, Shared};
use super::splitting::Splitting;

const STEPS_PER_POLL: u64 = 64;
/// A generous figure for the call stack that one level takes.
const FRAME_BYTES: usize = 1024;
/// Below this effort a part is quicker to search than to steer.
const LEAST_UNEVEN_EFFORT: f32 = 1000.0;

pub(super) struct Walker<'a, G: Splitting<WORDS>, const WORDS: usize> {
    game: &'a mut G,
    shared: &'a Shared<'a, WORDS>,
    stack: Stack<G::Part, WORDS>,
    /// The parts under way, by their places in the stack, with what is asked of each.
    path: Vec<(usize, Option<u64>)>,
    /// Its number, unless it is alone; and the hashes of the parts that the others had under way of late.
    thread: Option<usize>,
    busy: Vec<u64>,
    /// The parts that it has searched, and the keys that were new since its last poll.
    steps: u64,
    most_steps: u64,
    new_keys: u64,
}

/// A part under way, whose options are on the stack from `first_sum` on.
struct Frame {
    place: usize,
    first_sum: usize,
    knowledge: Knowledge,
    large_values: Vec<u64>,
}

/// What answers the question, or else its proof numbers.
pub(super) type Result<T = std::result::Result<Knowledge, Numbers>> = std::result::Result<T, Break>;

impl<'a, G: Splitting<WORDS>, const WORDS: usize> Walker<'a, G, WORDS> {
    pub fn new(
        game: &'a mut G,
        shared: &'a Shared<'a, WORDS>,
        thread: Option<usize>,
        most_steps: u64,
    ) -> Self {
        let (stack, (path, busy, steps, new_keys)) =
            (Stack { parts: Vec::new(), sums: Vec::new() }, Default::default());
        Self { game, shared, stack, path, thread, busy, steps, most_steps, new_keys }
    }

    /// The value of the sum that `split` adds. If a value is `asked` about, `None` when it is another.
    pub fn answer(
        mut self,
        split: impl FnOnce(&mut G, &mut Options<'_, G::Part, WORDS>),
        asked: Option<u64>,
    ) -> Result<Option<u64>> {
        let mut options = Options::new(self.shared, &mut self.stack, None, usize::MAX);
        split(self.game, &mut options);
        let (heap, parts) = (options.heap, 0..self.stack.parts.len() as u32);
        self.stack.sums.push(Sum { heap, parts, ..Sum::default() });
        self.weigh(0);
        let answer = match asked {
            Some(value) => self.sum_is(0, value).map(|is_value| is_value.then_some(value)),
            None => self.value_of_sum(self.stack.sums[0].clone()).map(Some),
        };
        self.shared.count(self.steps % STEPS_PER_POLL, self.new_keys);
        self.shared.end_turn();
        answer
    }

    fn value_of_sum(&mut self, mut sum: Sum) -> Result<u64> {
        sum.parts.try_fold(sum.heap, |value, place| {
            Ok(value ^ self.examine(place as usize, None)?.value().expect("only the value answers"))
        })
    }

    /// Finds the values of all parts of a sum but the hardest. Returns that one, and the value that gives the sum `value`.
    fn settle_small_parts(&mut self, sum: usize, value: u64) -> Result<(usize, u64)> {
        let mut others = self.stack.sums[sum].clone();
        others.parts.end -= 1;
        Ok((others.parts.end as usize, value ^ self.value_of_sum(others)?))
    }

    fn sum_is(&mut self, sum: usize, value: u64) -> Result<bool> {
        if self.stack.sums[sum].parts.is_empty() {
            return Ok(self.stack.sums[sum].heap == value);
        }
        let (hardest, value) = self.settle_small_parts(sum, value)?;
        Ok(self.examine(hardest, Some(value))?.value() == Some(value))
    }

    /// Searches a part of the stack until its value is known, or the one `asked` about is ruled out.
    fn examine(&mut self, place: usize, asked: Option<u64>) -> Result<Knowledge> {
        Ok(self.visit(place, asked, Numbers::UNLIMITED)?.expect("no number reaches that limit"))
    }

    /// As [`Walker::examine`], but proof-number search gives up when a number reaches its `limit`.
    fn visit(&mut self, place: usize, asked: Option<u64>, limit: Numbers) -> Result {
        let part = &self.stack.parts[place];
        let (key, hash, first_step) = (part.key, part.hash, self.steps);
        let mut knowledge = self.shared.table.get(&key, hash);
        if knowledge.answers(asked) {
            return Ok(Ok(knowledge));
        }
        let asked = asked.filter(|&value| value < G::FIRST_UNASKED_VALUE);
        knowledge = knowledge.and(self.game.shortcut(&part.part, asked)?);
        let (first_part, first_sum) = (self.stack.parts.len(), self.stack.sums.len());
        let mut frame = Frame { place, first_sum, knowledge, large_values: Vec::new() };
        let mut result = Ok(None);
        if !knowledge.answers(asked) {
            self.game.enter()?;
            self.path.push((place, asked));
            result = with_stack(|| self.search(&mut frame, asked, limit));
            self.path.pop();
            self.game.leave();
            self.stack.parts.truncate(first_part);
            self.stack.sums.truncate(first_sum);
        }
        let (part, cost) = (&self.stack.parts[place].part, (self.steps - first_step).max(1).ilog2());
        let finding = Finding { part, knowledge: frame.knowledge, cost };
        if !self.game.keeps(finding) {
            self.new_keys += u64::from(self.shared.table.add(finding.of(key), hash));
        }
        match result {
            Err(Break::Overtaken(depth, knowledge)) if depth == self.path.len() => Ok(Ok(knowledge)),
            result => Ok(result?.map_or(Ok(frame.knowledge), Err)),
        }
    }

    /// Returns the proof numbers if it gives up.
    #[inline(always)]
    fn search(&mut self, frame: &mut Frame, asked: Option<u64>, limit: Numbers) -> Result<Option<Numbers>> {
        self.steps += 1;
        if self.steps.is_multiple_of(STEPS_PER_POLL) {
            self.poll()?;
        }
        let part = self.stack.parts[frame.place].part.clone();
        let mut options = Options::new(self.shared, &mut self.stack, asked, G::BATCH);
        if self.game.options(&part, &mut options)?.is_continue() {
            let _is_over = options.look_up();
        }
        (frame.knowledge, frame.large_values) =
            (frame.knowledge.and(options.knowledge), options.large_values);
        options.end.map_or(Ok(()), Err)?;
        if frame.knowledge.answers(asked) {
            return Ok(None);
        }
        (frame.first_sum..self.stack.sums.len()).for_each(|sum| self.weigh(sum));
        let is_steered = self.game.is_uneven() && self.game.effort(&part) >= LEAST_UNEVEN_EFFORT;
        while is_steered && !frame.knowledge.answers(asked) {
            let value = asked.unwrap_or(frame.knowledge.least_left());
            if value >= G::FIRST_UNASKED_VALUE {
                break;
            } else if let Some(numbers) = self.prove(frame, value, limit)? {
                return Ok(Some(numbers));
            }
        }
        self.search_depth_first(frame, asked).map(|()| None)
    }

    /// Whether another thread is at this part of the stack.
    fn is_shared(&self, place: usize) -> bool {
        self.busy.contains(&self.stack.parts[place].hash)
    }

    /// The same of the hardest part of a sum.
    fn is_busy(&self, sum: usize) -> bool {
        self.is_shared(self.stack.sums[sum].parts.end as usize - 1)
    }

    fn poll(&mut self) -> Result<()> {
        self.shared.count(STEPS_PER_POLL, std::mem::take(&mut self.new_keys));
        self.shared.poll(self.stack.bytes() + FRAME_BYTES * self.path.len() + self.game.bytes())?;
        if self.steps >= self.most_steps {
            return Err(Break::Pause);
        }
        let Some(thread) = self.thread else { return Ok(()) };
        let parts = self.path.iter().map(|&(place, asked)| (&self.stack.parts[place], asked));
        self.shared.exchange_paths(thread, parts.clone().map(|(part, _)| part.hash), &mut self.busy);
        for (depth, (part, asked)) in parts.enumerate() {
            let knowledge = self.shared.table.get(&part.key, part.hash);
            if knowledge.answers(asked) {
                return Err(Break::Overtaken(depth, knowledge));
            }
        }
        Ok(())
    }

    /// Guesses the effort of a sum, and puts its hardest part last. The factors are by trial, on Cram.
    #[inline(always)]
    fn weigh(&mut self, sum: usize) {
        /// A smaller part must be searched for its whole value.
        const SMALLER_PART: f32 = 3.0;
        /// A part with values ruled out has been partly searched, and is more likely to have each of the others.
        const RULED_OUT: f32 = 1.8;
        let sum = &mut self.stack.sums[sum];
        let parts = &mut self.stack.parts[sum.parts.start as usize..sum.parts.end as usize];
        let Some((last, others)) = parts.split_last_mut() else { return };
        let (mut hardest, mut smaller) = (self.game.effort(&last.part), 0.0);
        for other in others {
            let effort = self.game.effort(&other.part);
            smaller += effort.min(hardest);
            if effort > hardest {
                std::mem::swap(last, other);
                (hardest, sum.knowledge) = (effort, Knowledge::default());
            }
        }
        let effort =
            (hardest + SMALLER_PART * smaller) / (1.0 + RULED_OUT * sum.knowledge.count_ruled_out() as f32);
        sum.effort = effort.min(Numbers::MOST);
    }
}

/// Runs `job` with room on the call stack, which grows on the heap as needed. WebAssembly's belongs to the browser, which
/// ends a search that is too deep with an exception.
#[inline(always)]
pub fn with_stack<T>(job: impl FnOnce() -> T) -> T {
    #[cfg(not(target_family = "wasm"))]
    return stacker::maybe_grow(256 << 10, 4 << 20, job);
    #[cfg(target_family = "wasm")]
    job()
}

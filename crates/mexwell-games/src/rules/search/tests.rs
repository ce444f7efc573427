//! The engine against a table of all values, on random games that are too large for its smallest table.

use std::ops::ControlFlow;
use std::sync::Arc;

use fastrand::Rng;

use super::*;
use crate::budget::{Budget, Ledger};
use crate::rules::{Halt, mex};

const LAYERS: usize = 6;
const WIDTH: usize = 6000;

/// Parts of the layer below, and a nim-heap.
type Sum = (Vec<usize>, u64);

#[derive(Clone)]
struct Layered {
    options: Arc<Vec<Vec<Sum>>>,
    is_uneven: bool,
}

impl Layered {
    fn new(random: &mut Rng, is_uneven: bool) -> Self {
        let mut option = |part: usize, choice: usize| {
            let (layer, count) = (part / WIDTH, [1, 1, 1, 2, 0][random.usize(..5)]);
            let parts = (0..count * layer.min(1)).map(|_| (layer - 1) * WIDTH + random.usize(..WIDTH));
            (parts.collect(), [0, 0, 1, choice as u64][choice % 4])
        };
        // A few parts have values that are too large to be ruled out singly.
        let heaps =
            |part: usize| (0..if part.is_multiple_of(97) { 22 } else { 0 }).map(|heap| (Vec::new(), heap));
        let options = (0..LAYERS * WIDTH)
            .map(|part| (0..part % 9).map(|choice| option(part, choice)).chain(heaps(part)).collect());
        Self { options: Arc::new(options.collect()), is_uneven }
    }

    fn values(&self) -> Vec<u64> {
        let mut values: Vec<u64> = Vec::new();
        for options in self.options.iter() {
            let value = |(parts, heap): &Sum| parts.iter().fold(*heap, |value, &part| value ^ values[part]);
            values.push(mex(&options.iter().map(value).collect::<Vec<_>>()));
        }
        values
    }
}

/// Keys that differ only in their second word.
fn add(part: usize, options: &mut Options<'_, usize, 2>) {
    options.add_part(part, [7, part as u64]);
}

impl Splitting<2> for Layered {
    type Part = usize;

    const BATCH: usize = 3;

    fn effort(&self, &part: &usize) -> f32 {
        part as f32 / 8.0 + 1.0
    }

    fn is_uneven(&self) -> bool {
        self.is_uneven
    }

    fn options(
        &mut self,
        &part: &usize,
        options: &mut Options<'_, usize, 2>,
    ) -> Result<ControlFlow<()>, Halt> {
        Ok(self.options[part].iter().try_for_each(|(parts, heap)| {
            parts.iter().for_each(|&part| add(part, options));
            options.add_heap(*heap);
            options.finish_sum()
        }))
    }
}

#[test]
fn values_are_right_whatever_the_table_the_threads_and_the_steering() {
    let mut random = Rng::with_seed(1);
    for (is_uneven, threads, bytes) in itertools::iproduct!([false, true], [1, 2], [100 << 10, 1 << 30]) {
        let mut game = Layered::new(&mut random, is_uneven);
        let (values, mut search, mut ledger) = (game.values(), Search::default(), Ledger::default());
        ledger.budget =
            Budget::default().with_threads(threads).with_memory_limit(bytes).with_interrupt(|| false);
        for round in 0..6 {
            let parts: Vec<usize> = (0..100).map(|_| (LAYERS - 1) * WIDTH + random.usize(..WIDTH)).collect();
            let value = parts.iter().fold(0, |value, &part| value ^ values[part]);
            let asked = [None, Some(value), Some(value ^ 1)][round % 3];
            let split =
                |_: &mut Layered, sum: &mut Options<usize, 2>| parts.iter().for_each(|&part| add(part, sum));
            let answer = search.solve(&mut game, split, asked, &mut ledger).unwrap();
            assert_eq!(answer, Some(value).filter(|&value| asked.is_none_or(|asked| asked == value)));
        }
        assert!(search.bytes() as u64 <= bytes && search.steps() > 20_000);
        for Finding { part: [_, part], knowledge, .. } in search.findings(usize::MAX) {
            assert!(!knowledge.rules_out(values[part as usize]));
        }
    }
}

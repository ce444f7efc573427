//! A Grundy sequence, whose values go to the page as they come.

use std::time::Duration;

use mexwell_core::sequence::{Pattern, SequenceJob};
use mexwell_core::{Budget, Game, Heap};
use serde::Serialize;
use ts_rs::TS;
use web_time::Instant;

use crate::{Fault, values};

/// The page draws every value, and must stay quick.
const MOST_HEAPS: u64 = 5_000_000;
/// A proof may need hardly any, and the plot should still show the pattern.
const LEAST_HEAPS: u64 = 50;
const PAUSE: Duration = Duration::from_millis(100);

#[derive(Serialize, TS)]
pub struct Sequence {
    statements: Vec<String>,
    proved: bool,
    pattern: Option<Pattern>,
}

pub fn compute(game: &str, heaps: Option<u64>, budget: &Budget) -> Result<Sequence, Fault> {
    let game = Game::parse_heap_game(game)?;
    if heaps.is_some_and(|heaps| heaps > MOST_HEAPS) {
        return Err(Fault::new(format!(
            "the page takes at most {MOST_HEAPS} heaps; the command line takes more"
        )));
    }
    let (mut sent, mut computed, mut due) = (0, 1, Instant::now() + PAUSE);
    let job = SequenceJob::new(&game, Some(Heap(heaps.unwrap_or(MOST_HEAPS))));
    let mut sequence = job.run(budget, |stage| {
        computed = stage.count();
        if Instant::now() >= due {
            let new: Vec<u32> = stage.values_from(sent as u64).map(|value| value.0 as u32).collect();
            values(&new);
            (sent, due) = (sent + new.len(), Instant::now() + PAUSE);
        }
    })?;
    if heaps.is_none() && sequence.proved().is_some() {
        sequence = SequenceJob::continuing(sequence, Some(Heap(LEAST_HEAPS.max(computed - 1))))
            .run(budget, |_| {})?;
    }
    values(&sequence.values().skip(sent).map(|value| u32::try_from(value.0)).collect::<Result<Vec<_>, _>>()?);
    let proved = sequence.proved().is_some();
    Ok(Sequence { statements: sequence.statements(), proved, pattern: sequence.seen() })
}

//! Grundy sequences. Their values cross to Python as bytes.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use bytemuck::allocation::pod_collect_to_vec;
use mexwell_core::Heap;
use mexwell_core::games::RulesError;
use mexwell_core::sequence::{Conjecture, Saved, SequenceJob, Trace, Values};
use mexwell_store::checkpoint::{self, Content, Saver};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::errors::Result;
use crate::game::Game;
use crate::run::Run;
use crate::{Answer, answer, json, report};

#[pyclass(frozen, module = "mexwell._native")]
pub struct Sequence(mexwell_core::Sequence);

#[pymethods]
impl Sequence {
    /// `confirmed` has the bytes of a checkpoint whose stretches have all passed [`confirm_stretches`].
    #[staticmethod]
    fn compute(
        py: Python<'_>,
        run: &Run,
        game: &Game,
        heaps: Option<u64>,
        choices: (bool, bool, bool),
        checkpoint: Option<PathBuf>,
        confirmed: Option<&[u8]>,
    ) -> Result<Self> {
        let (computes_all, drops_values, confirms) = choices;
        run.go(py, |budget| {
            let mut job = SequenceJob::new(&game.0, heaps.map(Heap));
            if let Some(bytes) = confirmed {
                job = job.resuming_confirmed(trace_of(bytes, game)?);
            } else if let Some(path) = checkpoint.as_ref().filter(|path| path.exists()) {
                job = checkpoint::read(path, run.bytes)?.resume(job, &game.0, budget)?;
            }
            let mut saver = checkpoint.map(|path| Saver::new(&path, &game.0)).transpose()?;
            job = if computes_all { job.computing_all() } else { job };
            job = if drops_values { job.dropping_values() } else { job };
            job = if confirms { job.confirming() } else { job };
            let sequence =
                job.run(budget, |stage| saver.iter_mut().for_each(|saver| saver.save_if_due(stage)))?;
            // A failure to save must not cost the values.
            saver.iter().for_each(|saver| saver.save_or_say(&sequence.saved()));
            Ok(Self(sequence))
        })
    }

    /// From what [`Sequence::computed`] gave on a machine of the same byte order.
    #[staticmethod]
    fn restore(
        py: Python<'_>,
        run: &Run,
        game: &Game,
        heaps: u64,
        width: usize,
        bytes: &[u8],
    ) -> Result<Self> {
        let values = match width {
            1 => Values::U8(bytes.to_vec()),
            2 => Values::U16(pod_collect_to_vec(bytes)),
            _ => Values::U32(pod_collect_to_vec(bytes)),
        };
        run.go(py, |budget| {
            let mut job = SequenceJob::new(&game.0, Some(Heap(heaps))).resuming(values);
            // Rules of the user's own are not pickled with their values.
            if game.0.take_and_break_code().is_some() {
                job = job.spot_checked(budget)?;
            }
            Ok(Self(job.run(budget, |_| {})?))
        })
    }

    fn computed(&self) -> Result<(usize, &[u8])> {
        match self.0.computed() {
            Values::U8(list) => Ok((1, list)),
            Values::U16(list) => Ok((2, bytemuck::cast_slice(list))),
            Values::U32(list) => Ok((4, bytemuck::cast_slice(list))),
            _ => Err(anyhow::anyhow!("these values are too wide to pickle").into()),
        }
    }

    /// All values as little-endian numbers of 4 bytes or, if one needs it, of 8.
    fn values<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        fn fill<const WIDTH: usize>(sequence: &mexwell_core::Sequence, bytes: &mut [u8]) {
            for (cell, value) in bytes.as_chunks_mut::<WIDTH>().0.iter_mut().zip(sequence.values()) {
                cell.copy_from_slice(&value.0.to_le_bytes()[..WIDTH]);
            }
        }
        let is_narrow = i32::try_from(self.0.largest().0.0).is_ok();
        PyBytes::new_with(py, (self.heaps() as usize + 1) * if is_narrow { 4 } else { 8 }, |bytes| {
            py.detach(|| if is_narrow { fill::<4>(&self.0, bytes) } else { fill::<8>(&self.0, bytes) });
            Ok(())
        })
    }

    fn heaps(&self) -> u64 {
        self.0.heaps().0
    }

    fn value(&self, heap: u64) -> Option<u64> {
        self.0.value(Heap(heap)).map(|value| value.0)
    }

    fn stop_json(&self) -> String {
        json(&self.0.stopped_by())
    }

    fn summary(&self, py: Python<'_>) -> String {
        py.detach(|| json(&self.0.summary()))
    }

    fn checksum(&self, py: Python<'_>) -> Option<u32> {
        py.detach(|| self.0.checksum())
    }

    fn outline(&self, py: Python<'_>) -> String {
        py.detach(|| self.0.outline())
    }

    fn report(&self, py: Python<'_>, is_full: bool) -> String {
        py.detach(|| report(|detail| self.0.report(detail), is_full))
    }

    fn latex(&self) -> String {
        self.0.latex()
    }

    fn lean(&self, py: Python<'_>) -> Result<String> {
        py.detach(|| Ok(self.0.lean()?))
    }

    fn plot(&self, py: Python<'_>) -> String {
        py.detach(|| self.0.plot_svg())
    }
}

/// The bytes of the checkpoint at `path` and the number of its stretches, unless it has all the values instead.
#[pyfunction]
pub fn read_stretches(
    py: Python<'_>,
    run: &Run,
    game: &Game,
    path: PathBuf,
) -> Result<Option<(Vec<u8>, usize)>> {
    run.go(py, |_| {
        let Content::Trace(trace) = checkpoint::read(&path, run.bytes)?.content_for(&game.0)? else {
            return Ok(None);
        };
        let (mut bytes, stretches) = (Vec::new(), trace.stretches());
        checkpoint::encode(&mut bytes, &game.0.to_string(), &Saved::Trace(trace))
            .map_err(anyhow::Error::from)?;
        Ok(Some((bytes, stretches)))
    })
}

#[pyfunction]
pub fn confirm_stretches(
    py: Python<'_>,
    run: &Run,
    game: &Game,
    bytes: &[u8],
    start: usize,
    end: usize,
) -> Result<()> {
    run.go(py, |budget| Ok(trace_of(bytes, game)?.confirm(&game.0, start..end, budget)?))
}

fn trace_of(bytes: &[u8], game: &Game) -> anyhow::Result<Trace> {
    match checkpoint::decode(bytes, bytes.len() as u64, u64::MAX)?.content_for(&game.0)? {
        Content::Trace(trace) => Ok(trace),
        Content::Values(_) => anyhow::bail!("this checkpoint has no stretches"),
    }
}

#[pyfunction]
pub fn conjecture(
    py: Python<'_>,
    run: &Run,
    family: &Bound<'_, PyAny>,
    sequence: &str,
    ranges: Vec<(char, u64, u64)>,
    heaps: u64,
    starts_at_zero: bool,
) -> Result<Answer> {
    let narrow = |conjecture: Conjecture, (name, first, last)| conjecture.with_range(name, first..=last);
    let conjecture = match family.extract::<String>() {
        Ok(family) => Conjecture::parse(&family, sequence)?,
        Err(_) => {
            let (function, names) =
                (family.clone().unbind(), ranges.iter().map(|range| range.0).collect::<Vec<_>>());
            let game = move |parameters: &BTreeMap<char, u64>| {
                Python::attach(|py| {
                    Ok(function.call1(py, (parameters,))?.extract::<Py<Game>>(py)?.get().0.clone())
                })
                .map_err(|exception: PyErr| RulesError::Failed(Arc::new(exception)))
            };
            Conjecture::of_games(&names, game, sequence)?
        }
    };
    let conjecture = ranges.into_iter().try_fold(conjecture, narrow)?;
    let conjecture = if starts_at_zero { conjecture.starting_at_zero() } else { conjecture };
    run.go(py, |budget| Ok(answer(&conjecture.test(Heap(heaps), budget)?)))
}

//! Games in Python whose positions are any hashable values. The `States` of `mexwell/_states.py` numbers them.

use std::collections::HashMap;

use itertools::Itertools;
use mexwell_core::{Budget, Halt, Moves, Ruleset};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyInt, PyList, PyTuple};

use crate::errors::Result;
use crate::own_game::{Listing, in_python};
use crate::play::Position;

/// A `Numbered`: a state's number, and the memory that it holds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, FromPyObject)]
pub struct State(usize, usize);

/// A `States`, with the fields that each move needs.
pub struct States {
    object: Py<PyAny>,
    states: Py<PyList>,
    numbers: Py<PyDict>,
    options_of: Py<PyAny>,
}

impl States {
    pub fn new(object: &Bound<'_, PyAny>) -> PyResult<Self> {
        Ok(Self {
            states: object.getattr("states")?.extract()?,
            numbers: object.getattr("numbers")?.extract()?,
            options_of: object.getattr("definition")?.getattr("options_of")?.unbind(),
            object: object.clone().unbind(),
        })
    }

    fn number(&self, state: &Bound<'_, PyAny>) -> PyResult<State> {
        let py = state.py();
        match self.numbers.bind(py).get_item(state) {
            Ok(Some(known)) => known.extract(),
            _ => self.object.bind(py).call_method1(intern!(py, "number"), (state,))?.extract(),
        }
    }

    /// Lists the moves of `state`, with each part as `convert` gives it. Equal sums come in the order of the first.
    fn list<C: Copy + Ord + std::hash::Hash>(
        &self,
        state: &Bound<'_, PyAny>,
        convert: impl Fn(&Bound<'_, PyAny>) -> PyResult<C>,
        moves: &mut Moves<'_, C>,
    ) -> Listing {
        let (py, mut sums) = (state.py(), HashMap::new());
        let object = self.object.bind(py);
        let is_heap = !state.is_instance_of::<PyTuple>()
            && object.call_method1(intern!(py, "is_heap"), (state,))?.is_truthy()?;
        let part = |part: &Bound<'_, PyAny>| {
            let is_zero = part.is_exact_instance_of::<PyInt>() && !part.is_truthy()?;
            let is_empty = is_zero && object.getattr(intern!(py, "zero_is_empty"))?.is_truthy()?;
            (!is_empty).then(|| convert(part)).transpose()
        };
        let mut list = || -> Listing {
            for option in self.options_of.bind(py).call1((state,))?.try_iter()? {
                let option = option?;
                let is_number =
                    |item: Bound<'_, PyAny>| item.hasattr(intern!(py, "__index__")).unwrap_or(false);
                let is_split =
                    is_heap && option.cast::<PyTuple>().is_ok_and(|items| items.iter().all(is_number));
                let added = if is_split || option.is_instance_of::<PyList>() {
                    let parts: Vec<C> =
                        option.try_iter()?.map(|item| part(&item?)).flatten_ok().try_collect()?;
                    moves.add(sums.entry(parts.iter().copied().sorted().collect_vec()).or_insert(parts))
                } else {
                    moves.add(part(&option)?.as_slice())
                };
                if added.is_err() {
                    return Ok(added);
                }
            }
            Ok(Ok(()))
        };
        list().inspect_err(|error| _ = object.call_method1("advise", (error.value(py), state)))
    }
}

/// With the library's words for moves.
impl Ruleset for States {
    type Component = State;

    fn moves(&self, from: &State, moves: &mut Moves<'_, State>) -> std::result::Result<(), Halt> {
        in_python(|py| self.list(&self.states.bind(py).get_item(from.0)?, |part| self.number(part), moves))
    }

    fn notation(&self, state: &State) -> String {
        let name =
            |py: Python<'_>| self.object.bind(py).getattr(intern!(py, "names"))?.get_item(state.0)?.extract();
        Python::attach(name).expect("a state is named when it is numbered")
    }
}

/// The same, with the user's words if there are any, and whether the user has declared cycles.
struct Described(States, bool);

impl Ruleset for Described {
    type Component = State;

    fn moves(&self, from: &State, moves: &mut Moves<'_, State>) -> std::result::Result<(), Halt> {
        self.0.moves(from, moves)
    }

    fn notation(&self, state: &State) -> String {
        self.0.notation(state)
    }

    fn describe(&self, from: &State, to: &[State]) -> String {
        let (states, parts) = (&self.0.object, to.iter().map(|part| part.0).collect_vec());
        let words = Python::attach(|py| {
            let words = states.bind(py).call_method1(intern!(py, "describe"), (from.0, parts));
            // The exception is raised once the move reaches Python.
            words.and_then(|words| words.extract()).unwrap_or_else(|exception| {
                let _ = states.setattr(py, "fault", exception);
                None
            })
        });
        words.unwrap_or_else(|| self.0.describe(from, to))
    }

    fn extra_bytes(&self, state: &State) -> usize {
        state.1
    }

    fn has_cycles(&self) -> bool {
        self.1
    }
}

#[pyclass(frozen, module = "mexwell._native")]
pub struct OwnGame(mexwell_core::OwnGame<Described>, States);

#[pymethods]
impl OwnGame {
    #[new]
    fn new(name: &str, states: &Bound<'_, PyAny>, has_cycles: bool) -> PyResult<Self> {
        Ok(Self(
            mexwell_core::OwnGame::new(name, Described(States::new(states)?, has_cycles)),
            States::new(states)?,
        ))
    }

    fn position(&self, state: State) -> Position {
        Position(self.0.position(state))
    }

    /// The number and the copies of each state of this game in `position`.
    fn components(&self, position: &Position) -> Vec<(usize, u64)> {
        self.0.components(&position.0).into_iter().map(|(state, copies)| (state.0, copies)).collect()
    }

    /// The numbers of the parts that each move in the state with this number leaves.
    fn options(&self, number: usize) -> Result<Vec<Vec<usize>>> {
        let mut options = Vec::new();
        let mut add = |parts: &[State]| {
            options.push(parts.iter().map(|part| part.0).collect());
            Ok(())
        };
        self.1.moves(&State(number, 0), &mut Moves::new(&Budget::default(), &mut add))?;
        Ok(options)
    }
}

/// A state as a table's walk knows it. Most are a few small numbers, which then need no number and no name from Python.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Key {
    Number(u64),
    /// Under a leading 1, in fields of [`FIELD_BITS`].
    Numbers(u64),
    Other(State),
}

const FIELD_BITS: u32 = 15;

/// The same rules on keys.
pub struct Keyed(pub States);

impl Keyed {
    #[inline]
    pub fn key(&self, state: &Bound<'_, PyAny>) -> PyResult<Key> {
        let small = |item: &Bound<'_, PyAny>| {
            u64::try_from(item.cast_exact::<PyInt>().ok()?.extract::<i64>().ok()?).ok()
        };
        let key = match state.cast_exact::<PyTuple>() {
            Ok(items) => Self::packed(items.iter_borrowed().map(|item| small(&item))),
            Err(_) => small(state).map(Key::Number),
        };
        key.map_or_else(|| self.0.number(state).map(Key::Other), Ok)
    }

    #[inline]
    fn packed(mut numbers: impl Iterator<Item = Option<u64>>) -> Option<Key> {
        let add = |bits: u64, number: Option<u64>| {
            Some(bits.checked_mul(1 << FIELD_BITS)? | number.filter(|number| number >> FIELD_BITS == 0)?)
        };
        numbers.try_fold(1, add).map(Key::Numbers)
    }

    /// The state of a table's cell: its one value, or the tuple of several.
    pub fn key_of_cell(&self, values: &[u64]) -> std::result::Result<Key, Halt> {
        let key = if let [value] = values {
            Some(Key::Number(*value))
        } else {
            Self::packed(values.iter().copied().map(Some))
        };
        key.map_or_else(|| in_python(|py| self.key(&PyTuple::new(py, values)?.into_any()).map(Ok)), Ok)
    }

    fn state<'py>(&self, py: Python<'py>, key: Key) -> PyResult<Bound<'py, PyAny>> {
        match key {
            Key::Number(number) => Ok(number.into_pyobject(py)?.into_any()),
            Key::Numbers(bits) => {
                let field = |at: u32| bits >> (at * FIELD_BITS) & ((1 << FIELD_BITS) - 1);
                Ok(PyTuple::new(py, (0..bits.ilog2() / FIELD_BITS).rev().map(field))?.into_any())
            }
            Key::Other(state) => self.0.states.bind(py).get_item(state.0),
        }
    }
}

impl Ruleset for Keyed {
    type Component = Key;

    fn moves(&self, from: &Key, moves: &mut Moves<'_, Key>) -> std::result::Result<(), Halt> {
        in_python(|py| self.0.list(&self.state(py, *from)?, |part| self.key(part), moves))
    }

    fn notation(&self, _: &Key) -> String {
        unreachable!("a walk prints nothing")
    }

    fn extra_bytes(&self, key: &Key) -> usize {
        if let Key::Other(state) = key { 200 + state.1 } else { 0 }
    }
}

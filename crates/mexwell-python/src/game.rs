//! Games as the quotient solver and the sequence engines take them.

use mexwell_core::present::Sheet;
use mexwell_core::{Heap, SavedQuotient};
use mexwell_store::graph_files;
use pyo3::prelude::*;

use crate::errors::Result;
use crate::own_game::HeapRules;
use crate::play::{Convention, Position, Typeset};
use crate::run::Run;

#[pyclass(frozen, module = "mexwell._native")]
pub struct Game(pub mexwell_core::Game);

fn typeset(sheet: &Sheet) -> Typeset {
    (crate::answer(sheet), sheet.latex())
}

#[pymethods]
impl Game {
    #[staticmethod]
    fn parse(py: Python<'_>, run: &Run, text: &str) -> Result<Self> {
        let text = graph_files::expand(text, &[], &mut Vec::new(), &mexwell_core::Budget::default())?;
        // A heap game takes no time to read, and needs no thread.
        match mexwell_core::Game::parse_heap_game(&text) {
            Ok(game) => Ok(Self(game)),
            Err(_) => run.go(py, |budget| Ok(Self(mexwell_core::Game::parse(&text, budget)?))),
        }
    }

    #[staticmethod]
    fn parse_heap_game(text: &str) -> Result<Self> {
        Ok(Self(mexwell_core::Game::parse_heap_game(text)?))
    }

    /// The game of a quotient file, given as its text.
    #[staticmethod]
    fn of_file(py: Python<'_>, run: &Run, saved: &str) -> Result<Self> {
        run.go(py, |budget| Ok(Self(SavedQuotient::from_json(saved)?.read_game(budget)?)))
    }

    #[staticmethod]
    fn from_position(py: Python<'_>, run: &Run, position: &Position) -> Result<Self> {
        run.here(py, |budget| Ok(Self(mexwell_core::Game::from_position(&position.0, budget)?)))
    }

    #[staticmethod]
    fn from_heap_rules(name: &str, options: Py<PyAny>) -> Self {
        Self(mexwell_core::Game::from_heap_rules(name, HeapRules { name: name.to_owned(), options }))
    }

    fn declared(&self, py: Python<'_>, run: &Run, most_taken: u64) -> Result<Self> {
        run.here(py, |budget| Ok(Self(self.0.declared(most_taken, budget)?)))
    }

    fn strategy(&self, py: Python<'_>, run: &Run, play: Convention, heaps: Option<u64>) -> Result<Typeset> {
        run.go(py, |budget| Ok(typeset(&Sheet::of(&self.0, play.into(), heaps.map(Heap), budget)?)))
    }

    /// The text may also be the name of a board game.
    #[staticmethod]
    fn strategy_of(
        py: Python<'_>,
        run: &Run,
        text: &str,
        play: Convention,
        heaps: Option<u64>,
    ) -> Result<Typeset> {
        run.go(py, |budget| {
            let text = graph_files::expand(text, &[], &mut Vec::new(), budget)?;
            Ok(typeset(&Sheet::read(&text, play.into(), heaps.map(Heap), budget)?))
        })
    }

    fn heap_as_position(&self, heap: u64) -> Option<Position> {
        self.0.sum([Heap(heap)]).map(Position)
    }

    fn heaps_of(&self, position: &Position) -> Result<Vec<(u64, u64)>> {
        Ok(mexwell_core::play::heaps_of(&self.0, &position.0)?
            .into_iter()
            .map(|(heap, copies)| (heap.0, copies))
            .collect())
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    /// Empty for a heap game.
    fn components(&self) -> &[String] {
        self.0.components().unwrap_or_default()
    }

    fn options(&self, heap: u64) -> Result<Vec<Vec<u64>>> {
        let mut options = Vec::new();
        let list = |parts: &[Heap]| options.push(parts.iter().map(|part| part.0).collect());
        self.0.for_each_option(Heap(heap), &mexwell_core::Budget::default(), list)?;
        Ok(options)
    }
}

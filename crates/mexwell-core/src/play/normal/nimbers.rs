//! The Grundy value of any component: by its game's own method if it has one, and otherwise by search.

use std::ops::ControlFlow;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::budget::Stop;
use crate::play::arena::{Arena, Id};
use crate::rules::games::Searched;
use crate::rules::search::{Finding, Knowledge, Options, Search, Splitting};
use crate::rules::{Code, Component, Game, Halt, Heap, HeapGame};
use crate::sequence::{Sequence, SequenceJob};

/// Below this, starting threads takes longer than the sequence, and a sum may have thousands of games.
const FIRST_SHARED_HEAP: Heap = Heap(1000);

#[derive(Default)]
pub(in crate::play) struct Nimbers {
    sequences: FxHashMap<Code, Sequence>,
    /// By id, with its cost.
    found: Vec<(Knowledge, u32)>,
    engine: Option<Box<Search<1>>>,
}

impl Nimbers {
    pub fn of(&mut self, component: &Component, arena: &mut Arena) -> Result<u64, Halt> {
        let value = match self.direct(component, None, arena)? {
            Some(value) => value,
            None => self.search(std::slice::from_ref(component), None, arena)?,
        };
        Ok(value.expect("no value was asked about"))
    }

    /// Whether the sum of `parts` has the value `target`.
    pub fn add_up_to(
        &mut self,
        parts: &[Component],
        mut target: u64,
        arena: &mut Arena,
    ) -> Result<bool, Halt> {
        let mut others = Vec::new();
        for part in parts {
            match self.direct(part, (parts.len() == 1).then_some(target), arena)? {
                Some(Some(value)) => target ^= value,
                Some(None) => return Ok(false),
                None => others.push(part.clone()),
            }
        }
        Ok(if others.is_empty() { target == 0 } else { self.search(&others, Some(target), arena)?.is_some() })
    }

    pub fn sequence(&self, game: &Arc<HeapGame>) -> Option<&Sequence> {
        self.sequences.get(&game.code)
    }

    /// Where the value comes from, as the end of a sentence.
    pub fn source(&self, component: &Component) -> String {
        match component {
            Component::Heap(game, size) => match self.sequence(game).and_then(Sequence::proved) {
                Some((pattern, _)) if *size >= pattern.preperiod.0 + pattern.period => {
                    format!(", by the proved period {} from heap {}", pattern.period, pattern.preperiod)
                }
                _ => String::new(),
            },
            Component::Board(board) => {
                board.value_source().map_or(String::new(), |source| format!(", by {source}"))
            }
            _ => String::new(),
        }
    }

    fn direct(&mut self, component: &Component, asked: Option<u64>, arena: &mut Arena) -> Searched {
        let value = match component {
            Component::Nim(size) => *size,
            Component::Heap(game, size) => self.heap(game, Heap(*size), arena)?,
            Component::Form(_) | Component::Pass(_) => return Ok(None),
            Component::Board(board) => match board.value(&mut arena.tables, &mut arena.ledger)? {
                Some(value) => value,
                None => return board.search(asked, &mut arena.tables, &mut arena.ledger),
            },
        };
        Ok(Some(Some(value)))
    }

    fn heap(&mut self, game: &Arc<HeapGame>, heap: Heap, arena: &mut Arena) -> Result<u64, Halt> {
        if let Some(value) = self.sequence(game).and_then(|sequence| sequence.value(heap)) {
            return Ok(value.0);
        }
        let bytes = |sequence: &Sequence| {
            3 * size_of::<Sequence>() + game.bytes() + sequence.computed().len() * sequence.computed().width()
        };
        arena.ledger.charge(0)?;
        let known = self.sequences.remove(&game.code).inspect(|known| arena.ledger.refund(bytes(known)));
        let budget = arena.ledger.spare(u64::MAX);
        let budget = if heap < FIRST_SHARED_HEAP { budget.with_threads(1) } else { budget };
        // Only a period can give a heap that is too large to count up to.
        let last_heap = Some(heap).filter(|heap| heap.0 < budget.memory());
        let job = match known {
            Some(known) => SequenceJob::continuing(known, last_heap),
            None => SequenceJob::new(&Game::from_code(game.clone()), last_heap),
        };
        let sequence = job.run(&budget, |_| {})?;
        let value =
            sequence.value(heap).map(|value| value.0).ok_or(sequence.stopped_by().unwrap_or(Stop::Memory));
        arena.ledger.record(bytes(&sequence));
        self.sequences.insert(game.code.clone(), sequence);
        Ok(value?)
    }

    /// As [`Search::solve`], for components that the arena has numbered.
    fn search(
        &mut self,
        parts: &[Component],
        asked: Option<u64>,
        arena: &mut Arena,
    ) -> Result<Option<u64>, Halt> {
        let (sum, mut engine) = (arena.sum_of(parts)?, self.engine.take().unwrap_or_default());
        let split = |game: &mut General, options: &mut Options<Id, 1>| game.add(&sum, options);
        let game = &mut General { nimbers: self, arena };
        let answer = engine.solve_within(game, split, asked, |game| &mut game.arena.ledger);
        self.engine = Some(engine);
        answer
    }

    pub fn steps(&self) -> u64 {
        self.engine.as_ref().map_or(0, |engine| engine.steps())
    }

    /// What is worth saving.
    pub fn findings(&self) -> impl Iterator<Item = Finding<Id>> {
        let all =
            self.found.iter().zip(0..).map(|(&(knowledge, cost), part)| Finding { part, knowledge, cost });
        all.filter(|finding| finding.cost >= Finding::<Id>::LEAST_SAVED_COST)
    }

    pub fn learn(&mut self, Finding { part, knowledge, cost }: Finding<Id>) {
        self.found.resize(self.found.len().max(part as usize + 1), Default::default());
        let found = &mut self.found[part as usize];
        *found = (knowledge, cost.max(found.1));
    }

    fn knowledge(&self, id: Id) -> Knowledge {
        self.found.get(id as usize).map(|&(knowledge, _)| knowledge).unwrap_or_default()
    }
}

/// Any game, for the search engine. A part's key is its number.
struct General<'a> {
    nimbers: &'a mut Nimbers,
    arena: &'a mut Arena,
}

impl General<'_> {
    fn add(&self, sum: &[Id], options: &mut Options<'_, Id, 1>) {
        for &id in sum {
            match self.nimbers.knowledge(id).value() {
                Some(value) => options.add_heap(value),
                None => options.add_part(id, [id.into()]),
            }
        }
    }
}

impl Splitting<1> for General<'_> {
    type Part = Id;

    const BATCH: usize = 16;
    /// A caller's game does not say which options are quick, so each question may walk through all that is below.
    const FIRST_UNASKED_VALUE: u64 = 8;

    fn effort(&self, &id: &Id) -> f32 {
        self.arena.component(id).size() as f32 + 1.0
    }

    fn options(&mut self, &id: &Id, options: &mut Options<'_, Id, 1>) -> Result<ControlFlow<()>, Halt> {
        Ok(self.arena.options(id)?.iter().try_for_each(|sum| {
            self.add(sum, options);
            options.finish_sum()
        }))
    }

    fn shortcut(&mut self, &id: &Id, asked: Option<u64>) -> Result<Knowledge, Halt> {
        let known = self.nimbers.knowledge(id);
        if known.answers(asked) {
            return Ok(known);
        }
        Ok(match self.nimbers.direct(&self.arena.component(id).clone(), asked, self.arena)? {
            Some(Some(value)) => Knowledge::of_value(value),
            Some(None) => asked.map_or(known, |value| known.without(value)),
            None => known,
        })
    }

    fn keeps(&mut self, finding: Finding<&Id>) -> bool {
        self.nimbers.learn(finding.of(*finding.part));
        true
    }

    fn enter(&mut self) -> Result<(), Halt> {
        self.arena.enter(0)
    }

    fn leave(&mut self) {
        self.arena.leave(0);
    }
}

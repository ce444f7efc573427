//! Ways to fill a whole table without a position for each cell. They get half the time, and leave open what they cannot do.

use itertools::Itertools;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::result::{Cell, Table, for_each_cell};
use crate::budget::{Budget, Progress, Stop};
use crate::notation::template::Template;
use crate::play::{Outcome, Play, PlayError, Subject};
use crate::rules::games::Lattice;
use crate::rules::{Component, Halt, MAX_SIZE, MexSet, Moves, Position, Ruleset};
use crate::sequence::Nimber;

/// A pass may work out so many positions that are no cells. With more, a search that skips some is likely to be better.
const MOST_OTHERS: usize = 1 << 20;

fn attempt(
    table: &mut Table,
    budget: &Budget,
    pass: impl FnOnce(&mut Table, &Budget) -> Result<(), Halt>,
) -> Result<(), PlayError> {
    let half =
        budget.time_left().map_or(budget.clone(), |left| budget.for_at_most(left / 2)).without(table.bytes());
    match table.genera.is_empty().then(|| pass(table, &half)) {
        Some(Err(Halt::Stopped(Stop::Interrupt))) => table.stopped_by = Some(Stop::Interrupt),
        None | Some(Err(Halt::Stopped(_))) => {}
        Some(result) => result?,
    }
    Ok(())
}

fn cell(subject: Subject, value: u64) -> Cell {
    if subject == Subject::Outcome {
        Cell::Outcome(Outcome::from_is_p(value == 0))
    } else {
        Cell::Value(Nimber(value))
    }
}

/// For one vector subtraction game, where only the heaps vary.
pub(super) fn by_lattice(table: &mut Table, template: &Template, budget: &Budget) -> Result<(), PlayError> {
    let Some(numbers) = template.last_numbers() else { return Ok(()) };
    attempt(table, budget, |table, budget| {
        let sample = [table.cells.len() - 1, 0]
            .into_iter()
            .find_map(|at| Position::parse(&template.at(&table.values_at(at)).ok()?).ok());
        let rules = match sample.as_ref().map(|sample| &sample.terms[..]) {
            Some([(Component::Board(board), 1)]) => board.vector_rules(),
            _ => None,
        };
        // The numbers might belong to another term, which is empty in the sample.
        let is_alone = is_one_term(&table.position);
        let Some(rules) = rules.filter(|rules| is_alone && rules.heaps() == numbers.count()) else {
            return Ok(());
        };
        let (mut heaps, mut corner) = (vec![0; numbers.count()], vec![0; numbers.count()]);
        for_each_cell(&table.variables, budget, |_, values| {
            if numbers.at(values, &mut heaps).is_some() {
                corner.iter_mut().zip(&heaps).for_each(|(last, &heap)| *last = heap.max(*last));
            }
            Ok::<_, Halt>(())
        })?;
        let size = corner.iter().fold(1u64, |size, &last| size.saturating_mul(last.min(MAX_SIZE) + 1));
        if size > 16 * table.cells.len().max(MOST_OTHERS) as u64 {
            return Ok(());
        }
        let lattice = Lattice::new(&rules, &corner, table.play == Play::Misere, budget)?;
        for_each_cell(&table.variables, budget, |index, values| {
            let value = numbers.at(values, &mut heaps).and_then(|()| lattice.value(&heaps));
            table.cells[index] = value.map_or(Cell::Undetermined, |value| cell(table.subject, value));
            Ok(())
        })
    })
}

/// Whether the text starts with a name, and has no sign outside brackets that could join terms or end a definition.
fn is_one_term(text: &str) -> bool {
    let mut depth = 0;
    let is_inside = |c: char| {
        depth += i32::from("({[".contains(c)) - i32::from(")}]".contains(c));
        depth > 0 || !"+;".contains(c)
    };
    text.starts_with(char::is_alphabetic) && text.chars().all(is_inside)
}

/// For cells that are single components of some rules.
pub(super) fn by_walk<R: Ruleset>(
    table: &mut Table,
    rules: &R,
    mut component: impl FnMut(&[u64]) -> Result<R::Component, Halt>,
    budget: &Budget,
) -> Result<(), PlayError> {
    attempt(table, budget, |table, budget| {
        let (is_misere, total) = (table.play == Play::Misere, table.cells.len());
        let wants_outcome = is_misere && table.subject == Subject::Outcome;
        let mut walk = Walk {
            rules,
            is_misere,
            wants_outcome,
            budget,
            known: FxHashMap::default(),
            most: total + MOST_OTHERS,
            bytes: 0,
        };
        for_each_cell(&table.variables, budget, |done, values| {
            if done % 256 == 0 {
                budget.report(Progress::Table { done, total });
            }
            table.cells[done] = cell(table.subject, walk.value(component(values)?)?.into());
            Ok(())
        })
    })
}

/// It ends a pass as a lack of memory would, so that the solver takes over.
const BEYOND_A_WALK: Halt = Halt::Stopped(Stop::Memory);

/// Plain search that keeps every value. It gives up at a cycle, and in misère play at a sum.
struct Walk<'a, R: Ruleset> {
    rules: &'a R,
    is_misere: bool,
    /// Then every N-position has the value 1, and one option of value 0 settles that.
    wants_outcome: bool,
    budget: &'a Budget,
    /// `None` while it is under way.
    known: FxHashMap<R::Component, Option<u32>>,
    most: usize,
    bytes: usize,
}

struct Frame<C> {
    component: C,
    met: MexSet,
    has_moves: bool,
    is_settled: bool,
    waiting: Vec<SmallVec<[C; 1]>>,
}

impl<R: Ruleset> Walk<'_, R> {
    /// Gives the first part without a value, if there is one.
    #[inline]
    fn meet<'p>(
        &self,
        frame: &mut Frame<R::Component>,
        parts: &'p [R::Component],
    ) -> Option<&'p R::Component> {
        let mut value = u32::from(self.is_misere && parts.is_empty());
        for part in parts {
            let Some(&Some(own)) = self.known.get(part) else { return Some(part) };
            value ^= own;
        }
        frame.met.insert(value as usize);
        frame.is_settled = self.wants_outcome && value == 0;
        None
    }

    fn open(&mut self, component: R::Component) -> Result<Frame<R::Component>, Halt> {
        self.bytes += 3 * size_of::<(R::Component, u64)>() + self.rules.extra_bytes(&component);
        self.budget.admit(self.bytes)?;
        if self.known.insert(component.clone(), None).is_some() || self.known.len() > self.most {
            return Err(BEYOND_A_WALK);
        }
        let (from, (met, has_moves, is_settled, waiting)) = (component.clone(), Default::default());
        let mut frame = Frame { component, met, has_moves, is_settled, waiting };
        let mut visit = |parts: &[R::Component]| {
            frame.has_moves = true;
            if self.is_misere && parts.len() > 1 {
                return Err(BEYOND_A_WALK);
            } else if self.meet(&mut frame, parts).is_some() {
                frame.waiting.push(parts.into());
            }
            let is_over = frame.is_settled || frame.waiting.len() > self.most;
            if is_over { Err(BEYOND_A_WALK) } else { Ok(()) }
        };
        let listed = self.rules.moves(&from, &mut Moves::new(self.budget, &mut visit));
        if !frame.is_settled {
            listed?;
        }
        self.bytes += Self::bytes_of(&frame);
        frame.waiting.reverse();
        Ok(frame)
    }

    fn bytes_of(frame: &Frame<R::Component>) -> usize {
        size_of_val(frame) + frame.waiting.capacity() * size_of::<SmallVec<[R::Component; 1]>>()
    }

    fn value(&mut self, start: R::Component) -> Result<u32, Halt> {
        let mut path = (!self.known.contains_key(&start))
            .then(|| self.open(start.clone()))
            .into_iter()
            .try_collect::<_, Vec<_>, _>()?;
        while let Some(frame) = path.last_mut() {
            let Some(parts) = frame.waiting.pop().filter(|_| !frame.is_settled) else {
                let value = if frame.has_moves && !frame.is_settled {
                    frame.met.mex() as u32
                } else {
                    self.is_misere.into()
                };
                self.bytes -= Self::bytes_of(frame);
                self.known.insert(frame.component.clone(), Some(value));
                path.pop();
                continue;
            };
            if let Some(part) = self.meet(frame, &parts).cloned() {
                frame.waiting.push(parts);
                path.push(self.open(part)?);
            }
        }
        Ok(self.known[&start].expect("it is no longer under way"))
    }
}

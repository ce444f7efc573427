//! Play that may never end, which is a draw.
//!
//! In normal play each component that may loop gets a generalised value, and these add up. In misère play they do not,
//! so whole sums are labelled, as a normal game with one more move at its end.
//!
//! Not every move to a P-position wins: some only go round. Listed are those that can never be undone or, if there is
//! none, those that leave the least counter. So whoever always makes a listed move ends the game.

mod labels;

use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use self::labels::{Fault, Generalised, Label, Sum};
use super::arena::{self, Arena, Id, distinct};
use super::normal::{Nimbers, NormalSum};
use super::tally::Tally;
use super::tame::Tame;
use super::words::{MOST_PARTS, MOST_REASONS, Step};
use super::{GroupRule, Outcome, Play, Solution};
use crate::rules::{Component, Halt, Method, Position, RulesError, Ruleset};
use crate::sequence::Nimber;

/// For a position and for each of its moves, here and while they are labelled.
const VERTEX_BYTES: usize = 300;
const MOVE_BYTES: usize = 80;

/// Positions with their labels. The options of each are among them.
#[derive(Default)]
pub(super) struct Loopy {
    /// Single components in normal play, and whole sums in misère play.
    vertices: IndexSet<arena::Sum, FxBuildHasher>,
    labels: Vec<Label>,
}

struct Explorer<'a> {
    graph: &'a mut Loopy,
    arena: &'a mut Arena,
    /// `None` in misère play.
    nimbers: Option<&'a mut Nimbers>,
}

/// A game in braces is small, and may have a looping one inside.
fn is_vertex(component: &Component) -> bool {
    component.may_loop() || component.forms().next().is_some()
}

impl Explorer<'_> {
    fn sum(&mut self, ids: &[Id]) -> Result<Sum, Halt> {
        let mut vertex = |ids: &[Id]| self.graph.vertices.insert_full(ids.into()).0 as u32;
        let Some(nimbers) = &mut self.nimbers else {
            return Ok(Sum { vertices: [vertex(ids)].into_iter().collect(), others: None });
        };
        let mut sum = Sum { vertices: Default::default(), others: None };
        for &id in ids {
            match self.arena.component(id).clone() {
                component if is_vertex(&component) => sum.vertices.push(vertex(&[id])),
                other => sum.others = Some(sum.others.unwrap_or(0) ^ nimbers.of(&other, self.arena)?),
            }
        }
        Ok(sum)
    }

    fn options(&mut self, vertex: usize) -> Result<Vec<Sum>, Halt> {
        let (ids, mut sums) = (self.graph.vertices[vertex].clone(), Vec::new());
        for at in distinct(&ids) {
            for option in self.arena.options(ids[at])?.iter() {
                self.arena.ledger.charge(MOVE_BYTES + size_of_val(&ids[..]))?;
                let after: arena::Sum =
                    ids[..at].iter().chain(&ids[at + 1..]).merge(option).copied().collect();
                sums.push(self.sum(&after)?);
            }
        }
        if sums.is_empty() && self.nimbers.is_none() {
            sums.push(Sum { vertices: Default::default(), others: None });
        }
        Ok(sums)
    }

    /// The sum of `terms`, with all that it leads to labelled.
    fn labelled(&mut self, terms: &[(Component, u64)]) -> Result<Sum, Halt> {
        let (ids, known) = (self.arena.expand(terms)?, self.graph.labels.len());
        let sum = self.sum(&ids).and_then(|sum| self.label_from(known).map(|()| sum));
        if sum.is_err() {
            self.graph.vertices.truncate(known);
            self.graph.labels.truncate(known);
        }
        sum
    }

    fn label_from(&mut self, known: usize) -> Result<(), Halt> {
        let mut options = Vec::new();
        while known + options.len() < self.graph.vertices.len() {
            self.arena.ledger.charge(VERTEX_BYTES)?;
            options.push(self.options(known + options.len())?);
        }
        labels::extend(&mut self.graph.labels, &options, &self.arena.ledger.budget).map_err(|fault| {
            match fault {
                Fault::Stopped(stop) => stop.into(),
                Fault::Splits(cycle) => {
                    let name = |vertex| {
                        self.arena
                            .forms
                            .notation(self.arena.component(self.graph.vertices[vertex as usize][0]))
                    };
                    RulesError::SplittingCycle(cycle.into_iter().map(name).collect()).into()
                }
            }
        })
    }

    fn value(&self, sum: &Sum) -> Generalised {
        sum.value(&self.graph.labels)
    }

    /// If a move from `before` to `after` can be undone, what it adds to the counter.
    fn counter_change(&self, before: &Sum, after: &Sum) -> Option<i64> {
        let [before, after] =
            [before.lone_vertex()?, after.lone_vertex()?].map(|at| &self.graph.labels[at as usize]);
        (before.circuit == after.circuit).then(|| i64::from(after.counter) - i64::from(before.counter))
    }
}

fn once_each(parts: &[Component]) -> Vec<(Component, u64)> {
    parts.iter().map(|part| (part.clone(), 1)).collect()
}

/// Any number of copies of an infinite value, from two on, is ∞.
fn times(value: &Generalised, copies: u64) -> Generalised {
    (0..copies.min(2 + copies % 2)).fold(Generalised::Finite(0), |sum, _| sum.plus(value))
}

/// The moves to P-positions, each with its [`Explorer::counter_change`].
type Candidates = Vec<(Step, Option<i64>)>;

/// What judges a position that may loop.
pub(super) struct Referee<'a> {
    /// For normal play, and for misère play.
    pub graphs: &'a mut [Loopy; 2],
    pub arena: &'a mut Arena,
    pub nimbers: &'a mut Nimbers,
    pub tame: &'a mut Tame,
    pub explains: bool,
}

impl Referee<'_> {
    fn explorer(&mut self, is_misere: bool) -> Explorer<'_> {
        let graph = &mut self.graphs[usize::from(is_misere)];
        Explorer { graph, arena: self.arena, nimbers: (!is_misere).then_some(self.nimbers) }
    }

    pub fn work(&mut self, solution: &mut Solution, tally: Option<&mut Tally>) -> Result<(), Halt> {
        let (position, is_misere) = (&solution.position.clone(), solution.play == Play::Misere);
        // In misère play too, this finds a cycle through a split.
        let mut values = Vec::new();
        for (component, _) in &position.terms {
            let mut explorer = self.explorer(false);
            let sum = explorer.labelled(&[(component.clone(), 1)])?;
            values.push(explorer.value(&sum));
        }
        let total = match is_misere {
            true => self.explorer(true).labelled(&position.terms)?.value(&self.graphs[1].labels),
            false => sum_without(position, &values, None),
        };
        (solution.outcome, solution.method) = (Some(total.outcome()), Some(Method::Loopy));
        if !is_misere {
            solution.grundy = total.finite().map(Nimber);
            solution.generalised_grundy = Some(total.to_string());
        }
        let Some(tally) = tally else { return Ok(()) };
        if total.outcome() == Outcome::N {
            let candidates = match is_misere {
                true => self.misere_candidates(position)?,
                false => self.normal_candidates(position, &values, tally)?,
            };
            solution.notes.extend(list_progress(candidates, tally));
        }
        solution.working =
            self.explains.then(|| working(position, (!is_misere).then_some(&values), &total, &tally.moves));
        Ok(())
    }

    fn options_of(&self, component: &Component) -> Result<Vec<Vec<Component>>, Halt> {
        let mut options = Vec::new();
        self.arena.forms.for_each_option(component, &self.arena.ledger.budget, |parts| {
            options.push(parts.to_vec());
            Ok(())
        })?;
        Ok(options.into_iter().unique().collect())
    }

    fn misere_candidates(&mut self, position: &Position) -> Result<Candidates, Halt> {
        let (before, mut candidates) = (self.explorer(true).labelled(&position.terms)?, Vec::new());
        for term in position.distinct_terms() {
            for parts in self.options_of(&position.terms[term].0)? {
                let mut explorer = self.explorer(true);
                let after = explorer.labelled(&position.after(term, &parts).terms)?;
                if explorer.value(&after).outcome() == Outcome::P {
                    candidates.push(((term, parts), explorer.counter_change(&before, &after)));
                }
            }
        }
        Ok(candidates)
    }

    /// The winning moves in the terms that cannot loop go straight to the `tally`, since they may be many.
    fn normal_candidates(
        &mut self,
        position: &Position,
        values: &[Generalised],
        tally: &mut Tally,
    ) -> Result<Candidates, Halt> {
        let (looping, ending): (Vec<_>, Vec<_>) =
            position.distinct_terms().into_iter().partition(|&term| is_vertex(&position.terms[term].0));
        let mut candidates = Vec::new();
        for term in looping {
            let (component, rest) = (&position.terms[term].0, sum_without(position, values, Some(term)));
            let before = self.explorer(false).labelled(&[(component.clone(), 1)])?;
            for parts in self.options_of(component)? {
                let mut explorer = self.explorer(false);
                let after = explorer.labelled(&once_each(&parts))?;
                if explorer.value(&after).plus(&rest).outcome() == Outcome::P {
                    candidates.push(((term, parts), explorer.counter_change(&before, &after)));
                }
            }
        }
        let stand_in = |((component, copies), value): (&(Component, u64), &Generalised)| {
            Some((
                if is_vertex(component) { Component::Nim(value.finite()?) } else { component.clone() },
                *copies,
            ))
        };
        if let Some(terms) = position.terms.iter().zip(values).map(stand_in).collect() {
            let (stand_ins, budget) = (position.with_terms(terms), self.arena.ledger.budget.clone());
            let mut judge = NormalSum::new(&stand_ins, GroupRule::Lose, self.arena, self.nimbers, self.tame)?;
            tally.collect_in(position, ending, &mut judge, &budget)?;
        }
        Ok(candidates)
    }
}

/// The value of the position, or of all of it but one copy of a term.
fn sum_without(position: &Position, values: &[Generalised], left_out: Option<usize>) -> Generalised {
    let terms = position.terms.iter().zip(values).enumerate();
    terms.fold(Generalised::Finite(0), |sum, (term, ((_, copies), value))| {
        sum.plus(&times(value, copies - u64::from(left_out == Some(term))))
    })
}

/// Gives a note if it leaves some out.
fn list_progress(candidates: Candidates, tally: &mut Tally) -> Option<String> {
    let best = candidates.iter().map(|&(_, change)| change).min()?.filter(|_| tally.count == Some(0));
    let (listed, others): (Vec<_>, Vec<_>) = candidates.into_iter().partition(|&(_, change)| change == best);
    listed.into_iter().for_each(|((term, parts), _)| tally.add(term, || parts));
    match others.len() {
        0 => None,
        1 => Some(
            "One more move leaves a P-position, but is not listed, as it may only go round in a circle."
                .to_owned(),
        ),
        count => Some(format!(
            "{count} more moves leave a P-position, but are not listed, as they may only go round in circles."
        )),
    }
}

/// In misère play the parts have no `values`.
fn working(
    position: &Position,
    values: Option<&Vec<Generalised>>,
    total: &Generalised,
    moves: &[Step],
) -> Vec<String> {
    let verdict = total.outcome().verdict();
    let mut lines =
        vec!["Play can come back to where it was, and play that never ends is a draw.".to_owned()];
    if let Some(values) = values {
        lines.extend([
            "A part has the value v, as in Nim, if it has options of each value below v and none of value v,",
            "and each other option can be answered by a move back to v that brings the end nearer.",
            "Any other part has the value ∞, followed by the numbers that its options have.",
            "In a sum, numbers add by XOR (⊕), a number is XORed into those after ∞, and two ∞ give a bare ∞.",
            "A sum is P if its value is 0, and N if it is another number or lists a 0 after ∞. Otherwise it is a draw.",
        ].map(str::to_owned));
        let parts = position.terms.iter().zip(values).unique_by(|((part, _), _)| part).take(MOST_PARTS);
        lines.extend(parts.map(|((part, _), value)| {
            format!("{} has value {value}.", position.name_of(std::slice::from_ref(part)))
        }));
        lines.push(format!("The position has value {total}, so {verdict}."));
    } else {
        lines.extend([
            "All positions that play can reach were marked, from the end: N if there is no move, or a move to P,".to_owned(),
            "and P if every move leads to N. Those that never get a mark are draws.".to_owned(),
            format!("This one is {}, so {verdict}.", total.outcome()),
        ]);
    }
    let reason =
        |step| format!("{} it leaves a P-position that is nearer to the end.", position.moving(step));
    lines.into_iter().chain(moves.iter().take(MOST_REASONS).map(reason)).collect()
}

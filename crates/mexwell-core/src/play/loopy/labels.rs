//! The generalised Sprague–Grundy values of Smith and Fraenkel, on a graph with cycles.
//!
//! The values 0, 1, 2, … are given out in rounds. In round i a position gets i if no option has i, and each option that
//! has no number yet has an option with i. One that ends the round with neither i nor such an option never gets a number.
//! Each *circuit*, a set of positions that all lead to one another, is labelled after all that it leads to.

use std::collections::VecDeque;
use std::fmt;

use itertools::Itertools;
use petgraph::graph::{DiGraph, NodeIndex};
use smallvec::SmallVec;

use crate::budget::{Budget, Stop};
use crate::play::Outcome;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Generalised {
    Finite(u64),
    /// With the finite values of its options, ascending.
    Infinite(Vec<u64>),
}

impl Generalised {
    pub fn plus(&self, other: &Self) -> Self {
        match (self, other) {
            (Self::Finite(a), Self::Finite(b)) => Self::Finite(a ^ b),
            (Self::Finite(a), Self::Infinite(options)) | (Self::Infinite(options), Self::Finite(a)) => {
                Self::Infinite(options.iter().map(|option| option ^ a).sorted_unstable().collect())
            }
            _ => Self::Infinite(Vec::new()),
        }
    }

    pub fn finite(&self) -> Option<u64> {
        if let Self::Finite(value) = self { Some(*value) } else { None }
    }

    pub fn outcome(&self) -> Outcome {
        match self {
            Self::Finite(value) => Outcome::from_is_p(*value == 0),
            Self::Infinite(options) if options.first() == Some(&0) => Outcome::N,
            Self::Infinite(_) => Outcome::D,
        }
    }
}

impl fmt::Display for Generalised {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Finite(value) => value.fmt(f),
            Self::Infinite(options) if options.is_empty() => f.write_str("∞"),
            Self::Infinite(options) => write!(f, "∞({})", options.iter().format(",")),
        }
    }
}

/// What a move leaves: some positions of the graph, and the value of the other parts if there are any.
pub(super) struct Sum {
    pub vertices: SmallVec<[u32; 2]>,
    pub others: Option<u64>,
}

#[derive(Clone)]
pub(super) struct Label {
    pub value: Generalised,
    /// One vertex of its circuit.
    pub circuit: u32,
    /// When it got its number, within the circuit. A move that raises a value can be answered by one to a lower counter.
    pub counter: u32,
}

pub(super) enum Fault {
    Stopped(Stop),
    /// A cycle through a split, with its first vertex again at the end.
    Splits(Vec<u32>),
}

impl Sum {
    pub fn value(&self, labels: &[Label]) -> Generalised {
        let values = self.vertices.iter().map(|&vertex| &labels[vertex as usize].value);
        values.fold(Generalised::Finite(self.others.unwrap_or(0)), |sum, value| sum.plus(value))
    }

    pub fn lone_vertex(&self) -> Option<u32> {
        self.vertices.iter().copied().exactly_one().ok().filter(|_| self.others.is_none())
    }
}

/// Adds a label for each list of `options`. They are of the vertices after those that have one.
pub(super) fn extend(labels: &mut Vec<Label>, options: &[Vec<Sum>], budget: &Budget) -> Result<(), Fault> {
    let first = labels.len() as u32;
    let mut graph = DiGraph::<(), ()>::new();
    options.iter().for_each(|_| _ = graph.add_node(()));
    for (sums, from) in options.iter().zip(0..) {
        let targets = sums.iter().flat_map(|sum| &sum.vertices).filter_map(|to| to.checked_sub(first));
        graph.extend_with_edges(targets.map(|to| (from, to)));
    }
    let unlabelled = Label { value: Generalised::Infinite(Vec::new()), circuit: u32::MAX, counter: 0 };
    labels.resize(labels.len() + options.len(), unlabelled);
    for members in petgraph::algo::kosaraju_scc(&graph) {
        let members = members.iter().map(|member| first + member.index() as u32).collect_vec();
        for (&member, place) in members.iter().zip(0..) {
            // Until the circuit is labelled, the counters say where its members are.
            (labels[member as usize].circuit, labels[member as usize].counter) = (members[0], place);
        }
        let mut circuit = Circuit(members.iter().map(|_| Member::default()).collect());
        for (place, &member) in members.iter().enumerate() {
            for sum in &options[(member - first) as usize] {
                let inside = sum.vertices.iter().find(|&&part| labels[part as usize].circuit == members[0]);
                match (inside, sum.lone_vertex()) {
                    (None, _) => circuit.0[place].add_exit(sum.value(labels)),
                    (_, Some(to)) => circuit.add_move(place, labels[to as usize].counter as usize),
                    (Some(&part), None) => return Err(Fault::Splits(cycle(&graph, first, [member, part]))),
                }
            }
        }
        for (&member, (value, counter)) in members.iter().zip(circuit.label(budget).map_err(Fault::Stopped)?)
        {
            labels[member as usize] = Label { value, circuit: members[0], counter };
        }
    }
    Ok(())
}

fn cycle(graph: &DiGraph<(), ()>, first: u32, [from, to]: [u32; 2]) -> Vec<u32> {
    let node = |vertex: u32| NodeIndex::new((vertex - first) as usize);
    let (_, back) =
        petgraph::algo::astar(graph, node(to), |at| at == node(from), |_| 1, |_| 0).expect("it is a circuit");
    [from].into_iter().chain(back.iter().map(|at| first + at.index() as u32)).collect()
}

struct Circuit(Vec<Member>);

#[derive(Default)]
struct Member {
    targets: Vec<usize>,
    sources: Vec<usize>,
    /// The finite values of the options outside the circuit.
    exits: Vec<u64>,
    /// If some options outside are infinite, the values that each of them has a move to.
    answers: Option<Vec<u64>>,
    value: Option<u64>,
    counter: u32,
    is_infinite: bool,
    /// In the round at hand: whether an option has its value, and how many options without a number have no such option.
    is_answered: bool,
    unanswered: usize,
}

impl Member {
    fn add_exit(&mut self, value: Generalised) {
        match (value, &mut self.answers) {
            (Generalised::Finite(value), _) => self.exits.push(value),
            (Generalised::Infinite(options), Some(answers)) => {
                answers.retain(|value| options.binary_search(value).is_ok())
            }
            (Generalised::Infinite(options), answers) => *answers = Some(options),
        }
    }

    fn is_ready_for(&self, value: u64) -> bool {
        let may_get_it = self.value.is_none() && !self.is_infinite && !self.is_answered;
        may_get_it
            && self.unanswered == 0
            && self.answers.as_ref().is_none_or(|answers| answers.binary_search(&value).is_ok())
    }
}

impl Circuit {
    fn add_move(&mut self, from: usize, to: usize) {
        self.0[from].targets.push(to);
        self.0[to].sources.push(from);
    }

    /// The value and the counter of each member.
    fn label(mut self, budget: &Budget) -> Result<Vec<(Generalised, u32)>, Stop> {
        self.0.iter_mut().for_each(|member| member.exits.sort_unstable());
        let (mut open, mut counter) = ((0..self.0.len()).collect_vec(), 0);
        for value in 0.. {
            if open.iter().all(|&at| self.0[at].is_infinite) {
                break;
            } else if open.len() > 1 || value == 0 {
                budget.poll()?;
            }
            self.give(value, &open, &mut counter);
            open.retain(|&at| self.0[at].value.is_none());
            open.iter().for_each(|&at| self.0[at].is_infinite |= !self.0[at].is_answered);
        }
        let infinite = |member: &Member| {
            let inside = member.targets.iter().filter_map(|&to| self.0[to].value);
            Generalised::Infinite(
                inside.chain(member.exits.iter().copied()).sorted_unstable().dedup().collect(),
            )
        };
        let label = |member: &Member| {
            (member.value.map_or_else(|| infinite(member), Generalised::Finite), member.counter)
        };
        Ok(self.0.iter().map(label).collect())
    }

    /// One round, among the members that have no number yet.
    fn give(&mut self, value: u64, open: &[usize], counter: &mut u32) {
        let members = &mut self.0;
        open.iter().for_each(|&at| members[at].is_answered = members[at].exits.binary_search(&value).is_ok());
        for &at in open {
            let is_unanswered = |&&to: &&usize| members[to].value.is_none() && !members[to].is_answered;
            members[at].unanswered = members[at].targets.iter().filter(is_unanswered).count();
        }
        let mut ready =
            open.iter().copied().filter(|&at| members[at].is_ready_for(value)).collect::<VecDeque<_>>();
        while let Some(at) = ready.pop_front() {
            *counter += 1;
            (members[at].value, members[at].counter) = (Some(value), *counter);
            for source in members[at].sources.clone() {
                if members[source].value.is_some()
                    || std::mem::replace(&mut members[source].is_answered, true)
                {
                    continue;
                }
                for earlier in members[source].sources.clone() {
                    if members[earlier].value.is_none() {
                        members[earlier].unanswered -= 1;
                        ready.extend(members[earlier].is_ready_for(value).then_some(earlier));
                    }
                }
            }
        }
    }
}

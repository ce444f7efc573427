//! The graph of the positions that play can reach from a small one.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::diagram::{Diagram, Node};
use crate::budget::Budget;
use crate::play::{Outcome, Play, PlayError, Solver};
use crate::rules::{Halt, Position, RulesError, sinks_first};

const MOST_POSITIONS: usize = 200;

impl Solver {
    /// A diagram of every position that play can reach, each with P or N and, in normal play, its Grundy value.
    /// Positions that differ only in order, by a symmetry or by spent components are drawn once.
    ///
    /// # Errors
    /// As for [`Solver::outcome`], or there are over 200 positions.
    pub fn move_graph(
        &mut self,
        position: &Position,
        play: Play,
        budget: &Budget,
    ) -> Result<Diagram, PlayError> {
        let too_large = || {
            Halt::from(RulesError::TooLarge(format!("a move graph has at most {MOST_POSITIONS} positions")))
        };
        let (mut positions, mut numbers, mut edges) =
            (vec![position.clone()], FxHashMap::default(), Vec::new());
        self.enter(position, budget);
        for from in 0.. {
            let Some(position) = positions.get(from) else { break };
            let moves = position.moves(play, 20 * MOST_POSITIONS, budget)?;
            if moves.len() == 20 * MOST_POSITIONS
                || position.terms.iter().any(|(_, copies)| *copies > MOST_POSITIONS as u64)
            {
                return Err(too_large().into());
            }
            for to in moves.into_iter().map(|step| step.to) {
                let mut key = vec![(vec![to.groups.len()], 0)];
                for (term, groups) in to.terms.chunks(1).zip(to.memberships()) {
                    let sum = self.arena.expand(term)?;
                    key.extend(self.arena.moving(&sum)?.into_iter().map(|id| (groups.clone(), id)));
                }
                key[1..].sort_unstable();
                let number = *numbers.entry(key).or_insert_with(|| {
                    positions.push(to);
                    positions.len() - 1
                });
                edges.push((from, number));
            }
            if positions.len() > MOST_POSITIONS {
                return Err(too_large().into());
            }
        }
        let mut targets = vec![Vec::new(); positions.len()];
        edges.iter().for_each(|&(from, to)| targets[from].push(to as u32));
        if let Err(cycle) = sinks_first(&targets) {
            let names = cycle.iter().map(|&number| positions[number as usize].to_string());
            return Err(Halt::from(RulesError::Cycle(names.collect())).into());
        }
        let node = |position: &Position| {
            let (outcome, value) = self.evaluate(position, play, budget)?;
            let value = value.map_or(String::new(), |value| format!(", value {value}"));
            Ok(Node {
                lines: vec![position.to_string(), format!("{outcome}{value}")],
                first_formula: 2,
                is_filled: outcome == Outcome::P,
                is_framed: false,
            })
        };
        let nodes = positions.iter().map(node).collect::<Result<_, PlayError>>()?;
        Ok(Diagram {
            caption: format!("Moves in {play}. P-positions are shaded."),
            nodes,
            edges: edges.into_iter().unique().collect(),
        })
    }
}

//! The moves of any component, as one ruleset.

use itertools::Itertools;

use super::games::heaps;
use super::words::plain_move;
use super::{Component, Forms, Halt, Heap, Moves, Ruleset};
use crate::budget::{Budget, Stop};

impl Forms {
    /// Calls `visit` with the parts that each move in `from` leaves.
    pub fn for_each_option(
        &self,
        from: &Component,
        budget: &Budget,
        mut visit: impl FnMut(&[Component]) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        self.moves(from, &mut Moves::new(budget, &mut visit))
    }

    pub fn has_moves(&self, component: &Component, budget: &Budget) -> Result<bool, Halt> {
        if let Component::Heap(game, size) = component {
            return Ok(game.code.has_moves(*size));
        }
        let mut has_moves = false;
        let walk = self.for_each_option(component, budget, |_| {
            has_moves = true;
            Err(Stop::Interrupt.into())
        });
        if has_moves { Ok(true) } else { walk.map(|()| false) }
    }

    /// The move in one of `parts` that leaves the sum `left`.
    fn describe_under_pass(&self, parts: &[Component], left: &[Component]) -> String {
        let change =
            |at: usize| Some((&parts[at], left.strip_prefix(&parts[..at])?.strip_suffix(&parts[at + 1..])?));
        // Where play can loop, several parts may seem to have moved.
        let is_move = |&(part, to): &(&Component, &[Component])| {
            let mut is_option = !part.may_loop();
            let _ = self.for_each_option(part, &Budget::default(), |option| {
                is_option |= option == to;
                if is_option { Err(Stop::Interrupt.into()) } else { Ok(()) }
            });
            is_option
        };
        let (part, to) = (0..parts.len()).filter_map(change).find(is_move).expect("one part has moved");
        self.describe(part, to)
    }
}

impl Ruleset for Forms {
    type Component = Component;

    fn moves(&self, from: &Component, moves: &mut Moves<'_, Component>) -> Result<(), Halt> {
        match from {
            Component::Nim(size) => (0..*size)
                .try_for_each(|left| moves.add((left > 0).then_some(Component::Nim(left)).as_slice())),
            Component::Heap(game, size) => {
                let (budget, mut parts) = (moves.budget(), Vec::new());
                let mut forward = |heaps: &[Heap]| {
                    parts.clear();
                    parts.extend(heaps.iter().map(|heap| Component::Heap(game.clone(), heap.0)));
                    moves.add(&parts)
                };
                game.code.moves(&Heap(*size), &mut Moves::new(budget, &mut forward))
            }
            Component::Form(form) => self.options(*form).iter().rev().try_for_each(|sum| moves.add(sum)),
            Component::Board(board) => board.moves(moves),
            Component::Pass(parts) => {
                let mut has_moves = false;
                for at in (0..parts.len()).unique_by(|&at| &parts[at]) {
                    self.for_each_option(&parts[at], moves.budget(), |left| {
                        has_moves = true;
                        let sum = parts[..at].iter().chain(left).chain(&parts[at + 1..]);
                        moves.add(Component::with_pass(sum.cloned()).as_slice())
                    })?;
                }
                if has_moves { moves.add(parts) } else { Ok(()) }
            }
        }
    }

    fn notation(&self, component: &Component) -> String {
        self.write_sum(&[(component.clone(), 1)])
    }

    fn describe(&self, from: &Component, to: &[Component]) -> String {
        let sizes = || to.iter().map(Component::size).collect_vec();
        match from {
            Component::Nim(size) => heaps::describe(None, *size, &sizes()),
            Component::Heap(game, size) => heaps::describe(Some(game), *size, &sizes()),
            Component::Form(_) => {
                let terms = to.iter().map(|part| (part.clone(), 1)).collect_vec();
                plain_move(self.notation(from), [self.write_sum(&terms)])
            }
            Component::Board(board) => board.describe(to),
            Component::Pass(parts) if **parts == *to => "pass".to_owned(),
            Component::Pass(parts) => {
                self.describe_under_pass(parts, if let [Component::Pass(left)] = to { left } else { &[] })
            }
        }
    }
}

/// The same rules, with every option simplified.
pub struct Simplified<'a>(pub &'a Forms);

impl Ruleset for Simplified<'_> {
    type Component = Component;

    fn moves(&self, from: &Component, moves: &mut Moves<'_, Component>) -> Result<(), Halt> {
        self.0.for_each_option(from, moves.budget(), |parts| {
            moves.add(&parts.iter().flat_map(Component::simplified).collect_vec())
        })
    }

    fn notation(&self, component: &Component) -> String {
        self.0.notation(component)
    }

    /// A fixed allowance covers the notation's games.
    fn extra_bytes(&self, component: &Component) -> usize {
        component.own_game().map_or(0, |_| component.bytes())
    }
}

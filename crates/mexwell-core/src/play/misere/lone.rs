//! A board whose game finds misère Grundy values itself. With a nim-heap of n, or with none for 0, it is P exactly if
//! its value is n.

use crate::budget::Budget;
use crate::play::arena::Arena;
use crate::play::judge::{Candidates, Judge, Ruling};
use crate::play::words::{MOST_REASONS, Step, verdict};
use crate::rules::games::AnyBoard;
use crate::rules::{Component, Halt, Method, Position};

#[derive(Clone, Copy)]
pub(super) struct Lone<'a> {
    position: &'a Position,
    board: &'a AnyBoard,
    nim_heap: u64,
    method: Method,
}

impl<'a> Lone<'a> {
    pub fn of(position: &'a Position) -> Option<Self> {
        let nim_size = |heap: &Component| {
            if let [Component::Nim(size)] = heap.simplified()[..] { Some(size) } else { None }
        };
        let (board, nim_heap) = match &position.terms[..] {
            [(Component::Board(board), 1)] => (board, 0),
            [(Component::Board(board), 1), (heap @ (Component::Nim(_) | Component::Heap(..)), 1)]
            | [(heap @ (Component::Nim(_) | Component::Heap(..)), 1), (Component::Board(board), 1)] => {
                (board, nim_size(heap)?)
            }
            _ => return None,
        };
        Some(Self { position, board, nim_heap, method: board.misere_method()? })
    }

    pub fn ruling(self, arena: &'a mut Arena) -> Result<Ruling<'a>, Halt> {
        let is_p = has_value(self.board, self.nim_heap, arena)?;
        Ok(Ruling { is_p, method: self.method, judge: Box::new((self, arena)), working: Vec::new() })
    }

    fn is_board(&self, term: usize) -> bool {
        matches!(self.position.terms[term].0, Component::Board(_))
    }
}

fn has_value(board: &AnyBoard, value: u64, arena: &mut Arena) -> Result<bool, Halt> {
    Ok(board.misere_value(Some(value), &mut arena.tables, &mut arena.ledger)? == Some(value))
}

impl Judge for (Lone<'_>, &mut Arena) {
    fn searches(&self) -> bool {
        self.0.method == Method::Search
    }

    fn leaves_p(&mut self, term: usize, parts: &[Component]) -> Result<bool, Halt> {
        let (lone, arena) = self;
        match parts {
            _ if !lone.is_board(term) => {
                has_value(lone.board, parts.first().map_or(0, Component::size), arena)
            }
            [Component::Board(board)] => has_value(board, lone.nim_heap, arena),
            _ => Ok(lone.nim_heap == 1),
        }
    }

    fn candidates(&mut self, term: usize) -> Candidates {
        const MOST_TRIED: u64 = 8;
        let (lone, Arena { tables, ledger, .. }) = self;
        // If this fails, so will the first move that is tried.
        let value = (!lone.is_board(term) && lone.nim_heap > MOST_TRIED)
            .then(|| lone.board.misere_value(None, tables, ledger));
        match value {
            Some(Ok(Some(value))) => Candidates::nim_heap(&lone.position.terms[term].0, value),
            _ => Candidates::All,
        }
    }

    fn reasons(&mut self, moves: &[Step], _: &Budget) -> Result<Vec<String>, Halt> {
        let (Lone { position, board, nim_heap, method }, arena) = self;
        let (name, is_p) =
            (position.name_of(&[Component::Board((*board).clone())]), has_value(board, *nim_heap, arena)?);
        let rule = match nim_heap {
            0 => "A position is lost for the player to move exactly when that value is 0.",
            _ => {
                "Beside one nim-heap, a position is lost for the player to move exactly when that value is the heap's size."
            }
        };
        let is = if is_p { "is" } else { "is not" };
        let lines = [
            "A position without moves has the misère Grundy value 1. Any other has the mex of its options' values:".to_owned(),
            "the least of 0, 1, 2, … that no move leaves.".to_owned(),
            rule.to_owned(),
            format!("By {method}, the value of {name} {is} {nim_heap}, so {}.", verdict(is_p)),
        ];
        let reason = |step: &Step| {
            let is_board = matches!(position.terms[step.0].0, Component::Board(_));
            let value = if is_board { *nim_heap } else { step.1.first().map_or(0, Component::size) };
            format!("{} the board's value is then {value}, which makes it P.", position.moving(step))
        };
        Ok(lines.into_iter().chain(moves.iter().take(MOST_REASONS).map(reason)).collect())
    }
}

//! One indivisible part of a position, in any game. This is the one place that turns to a board's own module.

use std::any::Any;
use std::sync::Arc;

use itertools::Itertools;
use smallvec::{SmallVec, smallvec};

use super::games::{
    Alone, AnyBoard, Board, Drawing, GameInfo, Network, Options, Part, Question, Reason, Searched, Tables,
    Tameness, VectorRules, WinningMoves, heaps, with_board,
};
use super::{Halt, HeapGame, Method, Moves};
use crate::budget::{Budget, Ledger};

/// None is written for the empty position.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Component {
    Nim(u64),
    Heap(Arc<HeapGame>, u64),
    /// A game given by its options, as an index into the position's [`Forms`](super::Forms).
    Form(usize),
    Board(AnyBoard),
    /// A sum that is not empty, with a pass that may be used while the sum has a move.
    Pass(Arc<[Component]>),
}

impl Component {
    /// `None` for an empty heap.
    pub fn of_part(part: Part<impl Into<AnyBoard>>) -> Option<Self> {
        match part {
            Part::Nim(0) | Part::Heap(_, 0) => None,
            Part::Nim(size) => Some(Self::Nim(size)),
            Part::Heap(game, size) => Some(Self::Heap(game, size)),
            Part::Board(board) => Some(Self::Board(board.into())),
        }
    }

    /// `None` if there are no parts.
    pub fn with_pass(parts: impl IntoIterator<Item = Self>) -> Option<Self> {
        Some(parts.into_iter().collect::<Arc<[Self]>>()).filter(|parts| !parts.is_empty()).map(Self::Pass)
    }

    /// Itself, or what is inside its passes.
    pub fn leaves(&self) -> SmallVec<[&Self; 1]> {
        if let Self::Pass(parts) = self {
            parts.iter().flat_map(Self::leaves).collect()
        } else {
            smallvec![self]
        }
    }

    /// What it becomes when its leaf with this number becomes `parts`.
    pub fn with_leaf(&self, mut leaf: usize, parts: &[Self]) -> Vec<Self> {
        let Self::Pass(inner) = self else { return parts.to_vec() };
        let changed = inner.iter().flat_map(|part| {
            let count = part.leaves().len();
            let changed = if leaf < count { part.with_leaf(leaf, parts) } else { vec![part.clone()] };
            leaf = leaf.wrapping_sub(count);
            changed
        });
        Self::with_pass(changed).into_iter().collect()
    }

    /// The games in braces among its leaves.
    pub fn forms(&self) -> impl Iterator<Item = usize> {
        self.leaves()
            .into_iter()
            .filter_map(|leaf| if let Self::Form(form) = leaf { Some(*form) } else { None })
    }

    /// With each of those replaced.
    pub(super) fn renamed(&self, rename: &impl Fn(usize) -> Self) -> Self {
        match self {
            Self::Form(form) => rename(*form),
            Self::Pass(parts) => Self::Pass(parts.iter().map(|part| part.renamed(rename)).collect()),
            _ => self.clone(),
        }
    }

    /// Whether one of its leaves is a board from which play may never end.
    pub fn may_loop(&self) -> bool {
        self.leaves()
            .iter()
            .any(|leaf| matches!(leaf, Self::Board(any) if with_board!(any, |board| board.may_loop())))
    }

    pub(super) fn board<B: Board>(&self) -> Option<&B> {
        let Self::Board(any) = self else { return None };
        with_board!(any, |board| (board as &dyn Any).downcast_ref::<B>())
    }

    pub fn is_nim_heap(&self) -> bool {
        matches!(self, Self::Nim(_)) || matches!(self, Self::Heap(game, _) if game.code.is_nim())
    }

    pub fn is_heap_of(&self, game: &HeapGame) -> bool {
        matches!(self, Self::Heap(own, _) if own.has_rules_of(game))
    }

    /// The name of its game, if that has a caller's rules that were not listed in full.
    pub fn own_game(&self) -> Option<&str> {
        if let Self::Board(AnyBoard::Own(own)) = self { Some(own.game_name()) } else { None }
    }

    pub fn is_in_notation(&self) -> bool {
        !matches!(self, Self::Board(AnyBoard::Listed(_) | AnyBoard::Own(_)))
    }

    /// Whether the two are one position of one game, however each was typed. Forms must be of one table.
    pub(super) fn is_same_as(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Heap(game, size), Self::Heap(_, other_size)) => {
                size == other_size && other.is_heap_of(game)
            }
            // A board may keep more than it shows, such as the whole graph that it began as.
            (Self::Board(a), Self::Board(b)) if self.is_in_notation() => {
                std::mem::discriminant(a) == std::mem::discriminant(b) && a.write_row(&[]) == b.write_row(&[])
            }
            _ => self == other,
        }
    }

    /// A sum with the same game tree, free of the labels and symmetries that would keep equal games apart.
    pub fn simplified(&self) -> SmallVec<[Self; 2]> {
        match self {
            Self::Heap(game, size) if game.code.is_nim() => {
                (*size > 0).then_some(Self::Nim(*size)).into_iter().collect()
            }
            Self::Board(any) => with_board!(any, |board| components(board.simplified())),
            Self::Pass(parts) => Self::with_pass(parts.iter().flat_map(Self::simplified).sorted_unstable())
                .into_iter()
                .collect(),
            _ => smallvec![self.clone()],
        }
    }

    /// A rough measure of how long it takes to search, for ordering moves. For a heap, its tokens.
    pub fn size(&self) -> u64 {
        match self {
            Self::Nim(size) | Self::Heap(_, size) => *size,
            Self::Form(form) => *form as u64,
            Self::Pass(parts) => parts.iter().fold(1, |size, part| part.size().saturating_add(size)),
            Self::Board(any) => with_board!(any, |board| board.size()),
        }
    }

    /// A rough figure for the memory that it holds alone.
    pub fn bytes(&self) -> usize {
        size_of::<Self>()
            + match self {
                Self::Board(any) => with_board!(any, |board| board.extra_bytes()),
                Self::Pass(parts) => parts.iter().map(Self::bytes).sum(),
                _ => 0,
            }
    }

    pub fn shared_graph(&self) -> Option<&Network> {
        if let Self::Board(any) = self { with_board!(any, |board| board.shared_graph()) } else { None }
    }

    /// A sentence for a user who may well have meant another question.
    pub(super) fn note(&self, is_misere: bool) -> Option<String> {
        match self {
            Self::Heap(game, size) => heaps::note(game, *size),
            Self::Board(any) => with_board!(any, |board| board.note(is_misere)),
            Self::Pass(parts) => parts.iter().find_map(|part| part.note(is_misere)),
            Self::Nim(_) | Self::Form(_) => None,
        }
    }

    /// The lines of a picture in characters.
    pub fn draw(&self) -> Vec<String> {
        match self {
            Self::Nim(size) => heaps::draw(None, *size),
            Self::Heap(game, size) => heaps::draw(Some(game), *size),
            Self::Form(_) => Vec::new(),
            Self::Pass(parts) => {
                parts.iter().flat_map(Self::draw).chain(["  a pass is left".to_owned()]).collect()
            }
            Self::Board(any) => with_board!(any, |board| board.draw()),
        }
    }

    /// The name of its game, and what a move in it is. `None` for a game with a caller's rules.
    pub fn rules(&self, is_misere: bool) -> Option<(String, String)> {
        Some(match self {
            Self::Nim(_) => {
                ("*n".to_owned(), "A heap of n tokens, as in Nim. Take any number of them.".to_owned())
            }
            Self::Heap(game, _) => (game.to_string(), heaps::rules(game)),
            Self::Form(_) => (
                "{…}".to_owned(),
                "Replace a game in braces by one of the options that it lists. A number n there is *n."
                    .to_owned(),
            ),
            Self::Pass(_) => ("pass(…)".to_owned(), GameInfo::PASS.rules.to_owned()),
            Self::Board(AnyBoard::Subtraction(heap)) => (heap.amounts.to_string(), heap.rules(is_misere)?),
            Self::Board(any) => {
                let (info, own) = (any.info()?, with_board!(any, |board| board.rules(is_misere)));
                (info.name.to_owned(), own.unwrap_or_else(|| info.rules.to_owned()))
            }
        })
    }

    /// A picture for the page. `options` are its distinct options.
    pub fn drawing(&self, options: &[Vec<Self>]) -> Option<Drawing<Self>> {
        let sizes = || options.iter().map(|parts| parts.iter().map(Self::size).collect()).collect();
        Some(match self {
            Self::Nim(size) => heaps::drawing(None, *size, sizes())?.filter_map(|size| Some(Self::Nim(size))),
            Self::Heap(game, size) => heaps::drawing(Some(game), *size, sizes())?
                .filter_map(|size| Some(Self::Heap(game.clone(), size))),
            Self::Form(_) | Self::Pass(_) => return None,
            Self::Board(any) => with_board!(any, |board| {
                let options = options.iter().map(|parts| parts.iter().filter_map(part).collect()).collect();
                board.drawing(options)?.filter_map(Self::of_part)
            }),
        })
    }
}

/// Each method is that of [`Board`], with components for parts.
impl AnyBoard {
    pub(super) fn moves(&self, moves: &mut Moves<'_, Component>) -> Result<(), Halt> {
        // One option of a large board is itself a long job.
        with_board!(self, |board| board.moves(&mut Forward { moves, is_large: board.extra_bytes() > 1000 }))
    }

    pub fn reduced_moves(&self, moves: &mut Moves<'_, Component>) -> Option<Result<(), Halt>> {
        with_board!(self, |board| board.reduced_moves(&mut Forward { moves, is_large: false }))
    }

    pub(super) fn describe(&self, to: &[Component]) -> String {
        with_board!(self, |board| board.describe(&to.iter().filter_map(part).collect_vec()))
    }

    pub(super) fn shares_brackets_with(&self, next: &Component) -> bool {
        with_board!(self, |board| next.board().is_some_and(|next| board.shares_brackets_with(next)))
    }

    pub(super) fn write_row(&self, others: &[&Component]) -> String {
        with_board!(self, |board| board
            .write_row(&others.iter().filter_map(|other| other.board()).collect_vec()))
    }

    pub fn value(&self, tables: &mut Tables, ledger: &mut Ledger) -> Result<Option<u64>, Halt> {
        with_board!(self, |board| board.value(tables, ledger))
    }

    pub fn value_source(&self) -> Option<&'static str> {
        with_board!(self, |board| board.value_source())
    }

    pub fn legend(&self) -> Option<&'static str> {
        with_board!(self, |board| board.legend())
    }

    pub fn has_rule_for_all(&self) -> bool {
        with_board!(self, |board| board.has_rule_for_all())
    }

    pub fn reason(&self) -> Option<Reason> {
        with_board!(self, |board| board.reason())
    }

    pub fn search(&self, asked: Option<u64>, tables: &mut Tables, ledger: &mut Ledger) -> Searched {
        with_board!(self, |board| board.search(asked, tables, ledger))
    }

    pub fn misere_method(&self) -> Option<Method> {
        with_board!(self, |board| board.misere_method())
    }

    pub fn misere_value(
        &self,
        asked: Option<u64>,
        tables: &mut Tables,
        ledger: &mut Ledger,
    ) -> Result<Option<u64>, Halt> {
        with_board!(self, |board| board.misere_value(asked, tables, ledger))
    }

    pub fn vector_rules(&self) -> Option<Arc<VectorRules>> {
        with_board!(self, |board| board.vector_rules())
    }

    pub fn tameness(&self) -> Option<Tameness> {
        with_board!(self, |board| board.tameness())
    }

    pub fn leads_to_heaps(&self) -> Option<Component> {
        with_board!(self, |board| Component::of_part(board.leads_to_heaps()?))
    }

    pub fn moves_to_value(&self, value: u64) -> Option<WinningMoves<Component>> {
        with_board!(self, |board| board.moves_to_value(value).map(to_components))
    }

    pub fn uneven_effort(&self) -> Option<f32> {
        with_board!(self, |board| board.uneven_effort())
    }

    pub fn alone(
        &self,
        question: Question,
        tables: &mut Tables,
        ledger: &mut Ledger,
    ) -> Result<Option<Alone<Component>>, Halt> {
        Ok(with_board!(self, |board| {
            board.alone(question, tables, ledger)?.map(
                |Alone { is_p, method, reason, winning_moves, has_all_moves }| Alone {
                    is_p,
                    method,
                    reason,
                    winning_moves: to_components(winning_moves),
                    has_all_moves,
                },
            )
        }))
    }
}

fn components<C: FromIterator<Component>>(parts: impl IntoIterator<Item = Part<impl Into<AnyBoard>>>) -> C {
    parts.into_iter().filter_map(Component::of_part).collect()
}

fn to_components<B: Into<AnyBoard> + 'static>(moves: WinningMoves<Part<B>>) -> WinningMoves<Component> {
    Box::new(moves.map(components))
}

fn part<B: Board>(component: &Component) -> Option<Part<B>> {
    match component {
        Component::Nim(size) => Some(Part::Nim(*size)),
        Component::Heap(game, size) => Some(Part::Heap(game.clone(), *size)),
        _ => component.board().cloned().map(Part::Board),
    }
}

struct Forward<'a, 'b> {
    moves: &'a mut Moves<'b, Component>,
    is_large: bool,
}

impl<B: Into<AnyBoard>> Options<B> for Forward<'_, '_> {
    fn add(&mut self, parts: impl IntoIterator<Item = impl Into<Part<B>>>) -> Result<(), Halt> {
        if self.is_large {
            self.moves.budget().poll()?;
        }
        let parts: SmallVec<[Component; 4]> = components(parts.into_iter().map(Into::into));
        self.moves.add(&parts)
    }

    fn budget(&self) -> &Budget {
        self.moves.budget()
    }
}

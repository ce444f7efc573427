//! What a game's module gives: the traits [`Board`] and [`Notation`].

use std::any::{Any, TypeId};
use std::fmt;
use std::hash::Hash;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::Serialize;
use smallvec::{SmallVec, smallvec};

use super::drawing::Drawing;
use super::network::Network;
use super::reason::Reason;
use super::takes::VectorRules;
use crate::budget::{Budget, Ledger};
use crate::rules::search::Searches;
use crate::rules::{Halt, HeapGame, Method};
use crate::syntax::{Cursor, Parse};

pub(super) const MIRRORING: &str = "answering each move with its image in the centre";

/// An indivisible position of one game. It prints in the notation. Only `moves` and `describe` must be written.
pub trait Board: Clone + fmt::Debug + fmt::Display + Ord + Hash + 'static {
    /// Adds what each move leaves.
    fn moves(&self, options: &mut impl Options<Self>) -> Result<(), Halt>;

    /// The move that leaves `to`, in the game's own words.
    fn describe(&self, to: &[Part<Self>]) -> String;

    /// A sum with the same game tree, free of the labels and symmetries that would keep equal games apart.
    fn simplified(&self) -> Parts<Self> {
        smallvec![self.clone().into()]
    }

    /// A faster [`Board::moves`] for searches, which print nothing. Each option need only have the right game tree.
    /// Its parts must be simplified, and have moves.
    fn reduced_moves(&self, _options: &mut impl Options<Self>) -> Option<Result<(), Halt>> {
        None
    }

    /// A rough measure of how long it takes to search, for ordering moves.
    fn size(&self) -> u64 {
        1
    }

    /// A rough figure for the memory that it holds alone, beyond its own size.
    fn extra_bytes(&self) -> usize {
        0
    }

    /// The graph that it shares with other boards, so that its memory is counted once.
    fn shared_graph(&self) -> Option<&Network> {
        None
    }

    /// Whether it and the next term are written in one pair of brackets, by [`Board::write_row`].
    fn shares_brackets_with(&self, _next: &Self) -> bool {
        false
    }

    /// This board and those that share its brackets.
    fn write_row(&self, _others: &[&Self]) -> String {
        self.to_string()
    }

    /// A sentence for a user who may well have meant another question.
    fn note(&self, _is_misere: bool) -> Option<String> {
        None
    }

    /// The lines of a picture in characters.
    fn draw(&self) -> Vec<String> {
        Vec::new()
    }

    /// Without such a picture, how to read its notation, if that is not plain.
    fn legend(&self) -> Option<&'static str> {
        None
    }

    /// Its rules, where they are more than [`GameInfo::rules`] says of the game.
    fn rules(&self, _is_misere: bool) -> Option<String> {
        None
    }

    /// A picture for the page, with a gesture for each of its `options` at least.
    fn drawing(&self, _options: Vec<Vec<Part<Self>>>) -> Option<Drawing<Part<Self>>> {
        None
    }

    /// The Grundy value, by a faster way than search.
    fn value(&self, _tables: &mut Tables, _ledger: &mut Ledger) -> Result<Option<u64>, Halt> {
        Ok(None)
    }

    /// That way, step by step, if a player can follow it.
    fn reason(&self) -> Option<Reason> {
        None
    }

    /// Otherwise its name, as it follows "by" in the working.
    fn value_source(&self) -> Option<&'static str> {
        None
    }

    /// The Grundy value by the game's own search, which may be `asked` about one value only.
    fn search(&self, _asked: Option<u64>, _tables: &mut Tables, _ledger: &mut Ledger) -> Searched {
        Ok(None)
    }

    /// If [`Board::misere_value`] is the best way to judge it in misère play, alone or beside a nim-heap, how that works.
    /// No move in such a game may leave more than one part, which must be a board.
    fn misere_method(&self) -> Option<Method> {
        None
    }

    /// Its misère Grundy value. If one value is `asked` about, it may be `None` for any other.
    fn misere_value(&self, _asked: Option<u64>, _: &mut Tables, _: &mut Ledger) -> Result<Option<u64>, Halt> {
        unreachable!("it has no misère method")
    }

    /// If it is a vector subtraction game, written with its heaps in the last brackets, its moves.
    fn vector_rules(&self) -> Option<Arc<VectorRules>> {
        None
    }

    /// Whether play from it may come back to where it was. It must then have no [`Board::value`].
    fn may_loop(&self) -> bool {
        false
    }

    /// The moves that leave this Grundy value, by a faster way than trying each.
    fn moves_to_value(&self, _value: u64) -> Option<WinningMoves<Part<Self>>> {
        None
    }

    /// If theory says that it and all that it leads to are tame. They must have a [`Board::value`] too.
    fn tameness(&self) -> Option<Tameness> {
        None
    }

    /// If every move leaves heaps of one code, a heap of that game about as large. Its quotient then ends a search.
    fn leads_to_heaps(&self) -> Option<Part<Self>> {
        None
    }

    /// For a game that the general search takes, a [`Splitting::effort`](crate::rules::search::Splitting::effort) if its tree is uneven.
    fn uneven_effort(&self) -> Option<f32> {
        None
    }

    /// Whether [`Board::alone`], as a last resort, decides every board of the game by one rule.
    fn has_rule_for_all(&self) -> bool {
        false
    }

    /// Who wins when it is the whole position, by a theory that does not extend to sums. Where a search or a table would
    /// tell more, it should answer only as a last resort.
    fn alone(
        &self,
        _question: Question,
        _tables: &mut Tables,
        _ledger: &mut Ledger,
    ) -> Result<Option<Alone<Part<Self>>>, Halt> {
        Ok(None)
    }
}

/// How a game is written. Every board that play can reach must print as text that reads back.
pub(super) trait Notation: Board {
    const INFO: GameInfo;

    /// Reads what follows the name and `(`, up to and with the `)`.
    fn read(cursor: &mut Cursor) -> Parse<Terms<Self>>;

    /// Reads what follows the name, if it is another form than the one in round brackets.
    fn read_other_brackets(_cursor: &mut Cursor) -> Option<Parse<Terms<Self>>> {
        None
    }
}

/// A game of the notation, for a list of games or a line of help.
///
/// ```
/// use mexwell_core::{GameInfo, Position};
///
/// for game in GameInfo::all() {
///     let position: Position = game.example.parse()?;
///     println!("{}: {} Try {position}.", game.name, game.rules);
/// }
/// # Ok::<(), mexwell_core::games::NotationError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct GameInfo {
    /// As the notation writes it.
    pub name: &'static str,
    /// A small position.
    pub example: &'static str,
    /// What a move is, in a sentence or two.
    pub rules: &'static str,
}

/// A summand that a board can be, or become. An empty heap is dropped.
#[derive(Clone, Debug)]
pub enum Part<B> {
    Nim(u64),
    Heap(Arc<HeapGame>, u64),
    Board(B),
}

pub type Parts<B> = SmallVec<[Part<B>; 2]>;
/// Each part with its number of copies.
pub type Terms<B> = Vec<(Part<B>, u64)>;

impl<B> From<B> for Part<B> {
    fn from(board: B) -> Self {
        Self::Board(board)
    }
}

impl<B> Part<B> {
    /// The boards among `parts`.
    pub fn boards(parts: &[Self]) -> impl Iterator<Item = &B> {
        parts.iter().filter_map(|part| if let Self::Board(board) = part { Some(board) } else { None })
    }

    /// The board that a move leaves, in a game where one always stays.
    pub fn board(parts: &[Self]) -> &B {
        Self::boards(parts).next().expect("the board stays")
    }

    pub fn map<C>(self, change: impl FnOnce(B) -> C) -> Part<C> {
        match self {
            Self::Nim(size) => Part::Nim(size),
            Self::Heap(game, size) => Part::Heap(game, size),
            Self::Board(board) => Part::Board(change(board)),
        }
    }
}

pub(super) fn once_each<B>(boards: impl IntoIterator<Item = B>) -> Terms<B> {
    boards.into_iter().map(|board| (board.into(), 1)).collect()
}

/// Takes the moves of a board.
pub trait Options<B> {
    /// Adds the move that leaves the sum of `parts`: boards, or [`Part`]s.
    fn add(&mut self, parts: impl IntoIterator<Item = impl Into<Part<B>>>) -> Result<(), Halt>;

    /// `add` polls it now and then. A game whose moves are slow to find should poll it too.
    fn budget(&self) -> &Budget;
}

/// What each move leaves, without repeats. Where the length is known, the moves past those listed are not built.
pub type WinningMoves<P> = Box<dyn Iterator<Item = Vec<P>>>;

/// The Grundy value, or `None` to leave the board to the general search. Where one value was asked about, the answer
/// may be `Some(None)`: it has another.
pub type Searched = Result<Option<Option<u64>>, Halt>;

/// What [`Board::alone`] is asked.
#[derive(Clone, Copy)]
pub struct Question {
    pub is_misere: bool,
    /// The budget has ended other work, so the answer must take next to none.
    pub is_last_resort: bool,
}

/// What a game's theory says of a lone board.
pub struct Alone<P> {
    pub is_p: bool,
    /// [`Method::Formula`] suits most games.
    pub method: Method,
    /// For the working: the rule and, on a second line, what it says of this board.
    pub reason: String,
    pub winning_moves: WinningMoves<P>,
    /// Whether those are all.
    pub has_all_moves: bool,
}

impl<P> Alone<P> {
    pub fn by_formula(
        is_p: bool,
        reason: impl Into<String>,
        winning_moves: impl IntoIterator<Item = Vec<P>, IntoIter: 'static>,
    ) -> Self {
        let winning_moves = Box::new(winning_moves.into_iter());
        Self { is_p, method: Method::Formula, reason: reason.into(), winning_moves, has_all_moves: true }
    }
}

/// The kind of a tame board. A fickle one has the value 0 or 1, and the other of the two in misère play.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tameness {
    Fickle,
    Firm,
    /// Fickle exactly if its value is 0 or 1.
    FickleBelowTwo,
}

impl Tameness {
    pub fn fickle_if(is_fickle: bool) -> Self {
        if is_fickle { Self::Fickle } else { Self::Firm }
    }
}

/// What the games' fast methods keep from one question to the next: a table of each type.
#[derive(Default)]
pub struct Tables {
    by_type: FxHashMap<TypeId, Box<dyn Any + Send + Sync>>,
    pub searches: Searches,
}

impl Tables {
    pub fn get<T: Default + Send + Sync + 'static>(&mut self) -> &mut T {
        let table = self.by_type.entry(TypeId::of::<T>()).or_insert_with(|| Box::<T>::default());
        table.downcast_mut().expect("a table is stored under its type")
    }
}

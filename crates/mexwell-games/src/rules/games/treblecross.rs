//! Treblecross on a real board: both players put crosses in a strip, and three in a row end it.
//!
//! On a lone board in normal play, a cross within two squares of another loses at once. So the squares that
//! are further from every cross fall into runs, and a run of n plays as a heap of n + 2 in the game 0.007.

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;
use smallvec::smallvec;

use super::board::{
    Alone, Board, GameInfo, Notation, Options, Part, Parts, Question, Tables, Terms, once_each,
};
use super::drawing::{Drawing, Face, Gesture, Picture};
use super::grid::CROSSES;
use super::heaps::named_game;
use crate::budget::{Budget, Ledger, Stop};
use crate::rules::{Halt, MAX_SIZE, MexSet};
use crate::syntax::{Cursor, Parse};

const LONGEST: usize = 20_000;
/// A lone board with so few empty squares is searched, which gives its value too.
const MOST_SEARCHED: u64 = 16;

/// Whether each square has a cross. No three are in a row.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Treblecross(Arc<[bool]>);

/// The value of a run of safe squares, by its length.
#[derive(Default)]
struct RunValues(Vec<usize>);

impl RunValues {
    /// Once a cross is put `at` a square of a run of `length`.
    fn after(&self, length: usize, at: usize) -> usize {
        self.0[at.saturating_sub(2)] ^ self.0[(length - at).saturating_sub(3)]
    }

    fn extend_to(&mut self, longest: usize, budget: &Budget) -> Result<(), Stop> {
        for length in self.0.len()..=longest {
            budget.poll()?;
            let mut options = MexSet::default();
            (0..length.div_ceil(2)).for_each(|at| options.insert(self.after(length, at)));
            self.0.push(options.mex());
        }
        Ok(())
    }
}

impl Treblecross {
    fn empty_squares(&self) -> impl Iterator<Item = usize> {
        self.0.iter().positions(|has_cross| !has_cross)
    }

    fn completes_three(&self, square: usize) -> bool {
        let before = self.0[..square].iter().rev().take_while(|&&has_cross| has_cross).count();
        before + self.0[square + 1..].iter().take_while(|&&has_cross| has_cross).count() >= 2
    }

    /// `None` if that ends the board.
    fn with_cross(&self, square: usize) -> Option<Self> {
        let squares = self.0.iter().enumerate().map(|(at, &has_cross)| has_cross || at == square);
        (!self.completes_three(square)).then(|| Self(squares.collect()))
    }

    /// The first square and the length of each run of squares that are three or more from every cross.
    fn safe_runs(&self) -> Vec<(usize, usize)> {
        let is_safe = |&at: &usize| !self.0[at.saturating_sub(2)..self.0.len().min(at + 3)].contains(&true);
        let safe = (0..self.0.len()).filter(is_safe).collect_vec();
        safe.chunk_by(|a, b| a + 1 == *b).map(|run| (run[0], run.len())).collect()
    }
}

fn picture(crosses: &[bool]) -> Option<Picture> {
    let near = |square: usize| &crosses[square.saturating_sub(2)..crosses.len().min(square + 3)];
    Picture::grid(1, crosses.len(), |(_, square)| match crosses[square] {
        true if near(square).windows(3).any(|three| three == [true; 3]) => Face::Line,
        true => Face::Cross,
        false => Face::Empty,
    })
}

impl Board for Treblecross {
    fn moves(&self, options: &mut impl Options<Self>) -> Result<(), Halt> {
        self.empty_squares().try_for_each(|square| options.add(self.with_cross(square)))
    }

    fn describe(&self, to: &[Part<Self>]) -> String {
        match Part::boards(to).next() {
            Some(to) => {
                let square = self.empty_squares().find(|&square| to.0[square]).expect("a cross was put");
                format!("mark square {}", square + 1)
            }
            None => {
                let squares = self.empty_squares().filter(|&square| self.completes_three(square));
                format!("mark square {}, which makes three in a row", squares.map(|at| at + 1).join(" or "))
            }
        }
    }

    fn note(&self, is_misere: bool) -> Option<String> {
        let note = "Three in a row end only their own strip, so in a sum play goes on, and the value may differ from that of a heap of 0.007.";
        (!is_misere).then(|| note.to_owned())
    }

    fn simplified(&self) -> Parts<Self> {
        smallvec![Self(self.0.iter().rev().copied().collect()).min(self.clone()).into()]
    }

    fn size(&self) -> u64 {
        self.empty_squares().count() as u64
    }

    fn extra_bytes(&self) -> usize {
        16 + self.0.len()
    }

    fn draw(&self) -> Vec<String> {
        CROSSES.draw_row(&self.0)
    }

    fn drawing(&self, _: Vec<Vec<Part<Self>>>) -> Option<Drawing<Part<Self>>> {
        let mark = |square: usize| {
            let (to, mut crosses) = (self.with_cross(square), self.0.to_vec());
            crosses[square] = true;
            let remains = to.is_none().then(|| picture(&crosses)).flatten();
            let ending = if to.is_none() { ", which makes three in a row" } else { "" };
            let mut gesture = Gesture::on([square as u64], to);
            gesture.description = Some(format!("mark square {}{ending}", square + 1));
            gesture.marks.remains = remains;
            gesture
        };
        Some(Drawing::new(picture(&self.0)?, "Pick the square to mark.", self.empty_squares().map(mark)))
    }

    fn alone(
        &self,
        Question { is_misere, is_last_resort }: Question,
        tables: &mut Tables,
        ledger: &mut Ledger,
    ) -> Result<Option<Alone<Part<Self>>>, Halt> {
        if is_misere || self.size() == 0 || self.size() <= MOST_SEARCHED && !is_last_resort {
            return Ok(None);
        } else if self.empty_squares().any(|square| self.completes_three(square)) {
            let reason =
                "Three in a row can be made at once, and any other move leaves that to the opponent.";
            return Ok(Some(Alone::by_formula(false, reason, [Vec::new()])));
        }
        let (runs, values) = (self.safe_runs(), tables.get::<RunValues>());
        values.extend_to(runs.iter().map(|&(_, length)| length).max().unwrap_or(0), &ledger.budget)?;
        let total = runs.iter().fold(0, |total, &(_, length)| total ^ values.0[length]);
        let mut winning = Vec::new();
        for &(first, length) in &runs {
            let wins = |&at: &usize| values.after(length, at) == total ^ values.0[length];
            winning.extend((0..length).filter(wins).map(|at| first + at));
        }
        let reason = format!(
            "A cross within two squares of another lets the opponent make three. A run of n other squares plays as the heap 0.007(n+2), so the board is P exactly when those heaps' Grundy values XOR to 0.\nThe heaps are 0.007({}), and their values XOR to {total}.",
            runs.iter().map(|(_, length)| length + 2).join(",")
        );
        let board = self.clone();
        let option = move |square| board.with_cross(square).map(Part::Board).into_iter().collect();
        Ok(Some(Alone::by_formula(total == 0, reason, winning.into_iter().map(option))))
    }
}

impl Notation for Treblecross {
    const INFO: GameInfo = GameInfo {
        name: "treblecross",
        example: "treblecross(.X.....)",
        rules: "Put a cross on an empty square of the strip; both players use crosses. Three in a row end the board at once.",
    };

    /// A board, or the sizes of heaps of 0.007.
    fn read(cursor: &mut Cursor) -> Parse<Terms<Self>> {
        cursor.skip_space();
        if cursor.rest().trim_start_matches(['-', '−']).starts_with(|c: char| c.is_ascii_digit()) {
            let game = Arc::new(named_game(cursor, Self::INFO.name)?.expect("it is a heap game too"));
            let sizes = cursor.numbers(')', "a heap size", 0..=MAX_SIZE)?;
            return Ok(sizes.into_iter().map(|size| (Part::Heap(game.clone(), size), 1)).collect());
        }
        let start = cursor.at;
        let squares = CROSSES.read_row(cursor, LONGEST)?;
        if let Some(first) = squares.windows(3).position(|three| three == [true; 3]) {
            let cause =
                format!("squares {} to {} are three in a row, so this game is over", first + 1, first + 3);
            return Err(cursor.error_from(start, cause));
        }
        Ok(once_each((!squares.is_empty()).then(|| Self(squares.into()))))
    }
}

impl fmt::Display for Treblecross {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "treblecross({})", CROSSES.write_row(&self.0))
    }
}

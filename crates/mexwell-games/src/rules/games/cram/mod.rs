//! Cram: a move covers two neighbouring squares with a domino.

mod misere;
mod search;

use std::fmt;

use itertools::Itertools;

use super::board::{
    Alone, Board, GameInfo, MIRRORING, Notation, Options, Part, Parts, Question, Searched, Tables, Terms,
    once_each,
};
use super::drawing::{Drawing, Face, Gesture, spot};
use super::grid::{Grid, Signs, Square, read_size, square_name};
use super::heaps::DAWSONS_KAYLES;
use crate::budget::Ledger;
use crate::rules::{Halt, Method};
use crate::syntax::{Cursor, Parse};

const LONGEST_SIDE: usize = 1000;
const SQUARES: Signs = Signs { marked: "#Xx", clear: ".-_·", what: "a square, # or a point" };

/// The marked squares are covered.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cram(Grid);

impl Cram {
    fn is_free(&self, square: Square) -> bool {
        self.0.get(square) == Some(false)
    }

    fn dominoes(&self) -> impl Iterator<Item = [Square; 2]> {
        let from = |(row, column)| [[(row, column), (row, column + 1)], [(row, column), (row + 1, column)]];
        self.0.squares().flat_map(from).filter(|domino| domino.iter().all(|&square| self.is_free(square)))
    }

    fn neighbours(&self, (row, column): Square) -> impl Iterator<Item = Square> {
        let beside = [
            (row.wrapping_sub(1), column),
            (row, column.wrapping_sub(1)),
            (row, column + 1),
            (row + 1, column),
        ];
        beside.into_iter().filter(|&square| self.is_free(square))
    }

    /// The connected sets of free squares.
    fn regions(&self) -> Vec<Vec<Square>> {
        let (mut is_done, mut regions) = (self.0.marks().to_vec(), Vec::new());
        let mut is_new =
            |&(row, column): &Square| !std::mem::replace(&mut is_done[row * self.0.columns() + column], true);
        for start in self.0.squares() {
            let (mut region, mut next) = (Vec::from_iter(Some(start).filter(&mut is_new)), 0);
            while let Some(&square) = region.get(next) {
                region.extend(self.neighbours(square).filter(&mut is_new));
                next += 1;
            }
            regions.extend((region.len() > 1).then_some(region));
        }
        regions
    }

    /// The least of the turns and mirror images of `region`, on the smallest board. It is no taller than wide.
    fn canonical(region: &[Square]) -> Self {
        let span = |place: fn(&Square) -> usize| {
            region.iter().map(place).minmax().into_option().expect("it has squares")
        };
        let ((top, bottom), (left, right)) = (span(|square| square.0), span(|square| square.1));
        let (height, width) = (bottom - top + 1, right - left + 1);
        let image = |symmetry: u8| {
            let is_transposed = symmetry & 4 != 0;
            let (rows, columns) = if is_transposed { (width, height) } else { (height, width) };
            let moved = |&(row, column): &Square| {
                let row = if symmetry & 1 == 0 { row - top } else { bottom - row };
                let column = if symmetry & 2 == 0 { column - left } else { right - column };
                if is_transposed { (column, row) } else { (row, column) }
            };
            (rows <= columns).then(|| Grid::new(rows, columns, |_| true).flipped(region.iter().map(moved)))
        };
        Self((0..8).filter_map(image).min().expect("one way round fits"))
    }

    /// If a half turn leaves the board as it is, the free squares that meet at its centre without a corner between.
    fn centre_of_symmetry(&self) -> Option<Vec<Square>> {
        let (rows, columns) = (self.0.rows(), self.0.columns());
        let middle = [((rows - 1) / 2, (columns - 1) / 2), (rows / 2, columns / 2)].into_iter().dedup();
        let centre = middle.filter(|&square| (rows % 2, columns % 2) != (0, 0) && self.is_free(square));
        self.0.marks().iter().eq(self.0.marks().iter().rev()).then(|| centre.collect())
    }
}

impl Board for Cram {
    fn moves(&self, options: &mut impl Options<Self>) -> Result<(), Halt> {
        self.dominoes().try_for_each(|domino| options.add([Self(self.0.flipped(domino))]))
    }

    fn describe(&self, to: &[Part<Self>]) -> String {
        let domino = self.0.differences(&Part::board(to).0);
        let other = if domino[0].0 == domino[1].0 { "to its right" } else { "below it" };
        format!("cover {} and the square {other}", square_name(domino[0]))
    }

    /// A region without branches or cycles plays as a row of Dawson's Kayles.
    fn simplified(&self) -> Parts<Self> {
        let part = |region: &Vec<Square>| match region
            .iter()
            .map(|&square| self.neighbours(square).count())
            .minmax()
            .into_option()
        {
            Some((1, ..=2)) => Part::Heap(DAWSONS_KAYLES.clone(), region.len() as u64),
            _ => Self::canonical(region).into(),
        };
        self.regions().iter().map(part).collect()
    }

    fn size(&self) -> u64 {
        self.0.marks().iter().filter(|&&is_covered| !is_covered).count() as u64
    }

    fn extra_bytes(&self) -> usize {
        16 + self.0.marks().len()
    }

    fn draw(&self) -> Vec<String> {
        self.0.draw(&SQUARES)
    }

    fn drawing(&self, _: Vec<Vec<Part<Self>>>) -> Option<Drawing<Part<Self>>> {
        let cover = |domino: [Square; 2]| Gesture::on(domino.map(spot), [Self(self.0.flipped(domino))]);
        let picture = self.0.picture(Face::Covered, Face::Empty)?;
        Some(Drawing::new(picture, "Pick the two squares to cover.", self.dominoes().map(cover)))
    }

    fn value(&self, _: &mut Tables, _: &mut Ledger) -> Result<Option<u64>, Halt> {
        Ok(self.value_source().map(|_| 0))
    }

    fn value_source(&self) -> Option<&'static str> {
        self.centre_of_symmetry().filter(Vec::is_empty).map(|_| MIRRORING)
    }

    fn search(&self, asked: Option<u64>, tables: &mut Tables, ledger: &mut Ledger) -> Searched {
        search::value(&self.0, asked, tables, ledger)
    }

    /// A small board gets a quotient, which explains more, and a long thin one falls into rows that have theirs.
    fn misere_method(&self) -> Option<Method> {
        (self.size() > 20 && misere::fits(&self.0)).then_some(Method::Search)
    }

    fn misere_value(
        &self,
        asked: Option<u64>,
        tables: &mut Tables,
        ledger: &mut Ledger,
    ) -> Result<Option<u64>, Halt> {
        misere::value(&self.0, asked, tables, ledger)
    }

    fn alone(
        &self,
        Question { is_misere, is_last_resort }: Question,
        _: &mut Tables,
        _: &mut Ledger,
    ) -> Result<Option<Alone<Part<Self>>>, Halt> {
        let is_searched = match self.0.rows().min(self.0.columns()) {
            1 => true,
            2..=4 => self.size() <= 54,
            _ => self.size() <= 40,
        };
        let Some(domino) = self
            .centre_of_symmetry()
            .filter(|centre| centre.len() == 2 && !is_misere && (!is_searched || is_last_resort))
        else {
            return Ok(None);
        };
        let reason = format!("After the domino in the centre, you win by {MIRRORING}.");
        let winning = [vec![Self(self.0.flipped(domino)).into()]];
        Ok(Some(Alone { has_all_moves: false, ..Alone::by_formula(false, reason, winning) }))
    }
}

impl Notation for Cram {
    const INFO: GameInfo = GameInfo {
        name: "cram",
        example: "cram(3x4)",
        rules: "Cover two neighbouring free squares with a domino, across or down. A board under way is written in rows parted by /, with . for a free square and # for a covered one: cram(..#/...).",
    };

    fn read(cursor: &mut Cursor) -> Parse<Terms<Self>> {
        cursor.skip_space();
        let grid = if cursor.peek().is_some_and(|c| c.is_ascii_digit()) {
            let (rows, columns) = read_size(cursor, LONGEST_SIDE)?;
            Grid::new(rows, columns, |_| false)
        } else {
            Grid::read(cursor, &SQUARES, LONGEST_SIDE)?
        };
        cursor.expect(')')?;
        Ok(once_each([Self(grid)]))
    }
}

impl fmt::Display for Cram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.marks().contains(&true) {
            write!(f, "cram({})", self.0.write(&SQUARES))
        } else {
            write!(f, "cram({}x{})", self.0.rows(), self.0.columns())
        }
    }
}

//! Chomp: a bite takes a square with all below it and to its right. The top left square is never taken.

mod table;

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;
use smallvec::smallvec;

use self::table::{ChompTables, Convention};
use super::board::{
    Alone, Board, GameInfo, Notation, Options, Part, Parts, Question, Tables, Terms, once_each,
};
use super::drawing::{Drawing, Face, Gesture, Picture, spot};
use super::picture::{WIDEST_DRAWN, numbers, row_of};
use crate::budget::Ledger;
use crate::rules::{Halt, Method};
use crate::syntax::{Cursor, Parse};

/// The most rows, and the most columns.
const MAX_SIDE: u64 = 100_000;

/// The lengths of the rows, from the top. They are positive, and do not rise.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Chomp(Arc<[u32]>);

impl Chomp {
    /// Each with its row and column, row by row.
    fn squares(&self) -> impl Iterator<Item = (usize, u32)> {
        self.0.iter().enumerate().flat_map(|(row, &length)| (0..length).map(move |column| (row, column)))
    }

    fn options(&self) -> impl Iterator<Item = Self> {
        self.squares().skip(1).map(|(row, column)| {
            let bitten = self.0[row..].iter().map(|&length| length.min(column)).filter(|_| column > 0);
            Self(self.0[..row].iter().copied().chain(bitten).collect())
        })
    }

    fn transposed(&self) -> Self {
        Self((0..self.0[0]).map(|column| self.0.partition_point(|&length| length > column) as u32).collect())
    }

    /// One row, or one column, plays as a nim-heap.
    fn is_line(&self) -> bool {
        self.0.len() == 1 || self.0[0] == 1
    }

    /// Of a rectangle, of two rows or columns, and of a bar with equal arms.
    fn by_theorem(&self, is_misere: bool) -> Option<Alone<Part<Self>>> {
        let (rows, columns) = (self.0.len(), self.0[0]);
        let bar = |rows: &[u32]| Self(rows.iter().copied().filter(|&length| length > 0).collect());
        let (is_p, reason, to) = if self.is_line() {
            return None;
        } else if rows == columns as usize && !is_misere {
            let arms = Self([columns].into_iter().chain(std::iter::repeat_n(1, rows - 1)).collect());
            let reason =
                "With only two equal arms left, each bite is answered by the same bite in the other arm.";
            (*self == arms, reason, Some(arms))
        } else if (rows == 2 || columns == 2) && !is_misere {
            let flat = if rows == 2 { self.clone() } else { self.transposed() };
            let (long, short) = (flat.0[0], flat.0[1]);
            let to = if long == short { bar(&[long, short - 1]) } else { bar(&[short + 1, short]) };
            let reason =
                "A bar of two rows, or two columns, is P exactly when one is a square longer than the other.";
            (long == short + 1, reason, Some(if rows == 2 { to } else { to.transposed() }))
        } else if self.0[rows - 1] == columns {
            let reason = "If biting the far corner of a rectangle lost to some reply, that reply could have been the first bite. So some bite wins, though this does not tell which.";
            (false, reason, None)
        } else {
            return None;
        };
        let winning = to.filter(|_| !is_p).map(|to| vec![to.into()]);
        Some(Alone { has_all_moves: is_p, ..Alone::by_formula(is_p, reason, winning) })
    }
}

impl Board for Chomp {
    fn moves(&self, options: &mut impl Options<Self>) -> Result<(), Halt> {
        self.options().try_for_each(|bar| options.add([bar]))
    }

    fn describe(&self, to: &[Part<Self>]) -> String {
        let Self(to) = Part::board(to);
        let row = self.0.iter().zip(to.iter()).take_while(|(before, after)| before == after).count();
        format!(
            "bite row {}, column {}, leaving {}",
            row + 1,
            to.get(row).unwrap_or(&0) + 1,
            to.iter().join(",")
        )
    }

    fn simplified(&self) -> Parts<Self> {
        smallvec![if self.is_line() {
            Part::Nim(self.size() - 1)
        } else if self.0[0] as usize > self.0.len() {
            self.clone().into()
        } else {
            self.transposed().max(self.clone()).into()
        }]
    }

    fn size(&self) -> u64 {
        self.0.iter().map(|&length| u64::from(length)).sum()
    }

    fn extra_bytes(&self) -> usize {
        16 + size_of_val(&*self.0)
    }

    fn draw(&self) -> Vec<String> {
        if u64::from(self.0[0]).max(self.0.len() as u64) > WIDEST_DRAWN {
            return Vec::new();
        }
        let rows = self.0.iter().zip(1..).map(|(&length, number)| {
            let first = row_of(if number == 1 { "x" } else { "#" }, 1);
            format!("{number:>3}{first}{}", row_of("#", u64::from(length) - 1))
        });
        [format!("   {}", numbers(self.0[0].into()))].into_iter().chain(rows).collect()
    }

    fn rules(&self, is_misere: bool) -> Option<String> {
        let ending = if is_misere {
            "In misère play the last safe bite loses, so on a lone bar you win by being left with only the poison."
        } else {
            "On a lone bar, whoever is left with only the poison has no move, and loses: this is the usual Chomp."
        };
        Some(format!("{} {ending}", Self::INFO.rules))
    }

    fn drawing(&self, _: Vec<Vec<Part<Self>>>) -> Option<Drawing<Part<Self>>> {
        let face = |(row, column): (usize, usize)| match (row, column) {
            (0, 0) => Face::Poison,
            _ if column < self.0[row] as usize => Face::Chocolate,
            _ => Face::Gone,
        };
        let bite = |to: Self| {
            let taken =
                self.squares().filter(|&(row, column)| to.0.get(row).is_none_or(|&length| column >= length));
            let takes = taken.map(|(row, column)| spot((row, column as usize))).collect_vec();
            Gesture::new(vec![takes[0]], takes, [to])
        };
        let picture = Picture::grid(self.0.len(), self.0[0] as usize, face)?;
        Some(Drawing::new(picture, "Pick the square at the top left of your bite.", self.options().map(bite)))
    }

    fn value(&self, tables: &mut Tables, ledger: &mut Ledger) -> Result<Option<u64>, Halt> {
        if self.is_line() {
            return Ok(Some(self.size() - 1));
        }
        Ok(tables.get::<ChompTables>().covering(self, Convention::Normal, ledger)?.value(self))
    }

    fn alone(
        &self,
        Question { is_misere, is_last_resort }: Question,
        tables: &mut Tables,
        ledger: &mut Ledger,
    ) -> Result<Option<Alone<Part<Self>>>, Halt> {
        if is_last_resort {
            return Ok(self.by_theorem(is_misere));
        } else if !is_misere || self.is_line() {
            return Ok(None);
        }
        let table = tables.get::<ChompTables>().covering(self, Convention::Misere, ledger)?;
        let value = table.value(self).expect("the table covers it");
        let winning = self.options().filter(|bar| table.value(bar) == Some(0)).collect_vec();
        Ok(Some(Alone {
            is_p: value == 0,
            method: Method::Table,
            has_all_moves: true,
            reason: format!(
                "No short rule is known, so all smaller bars were solved, from the poisoned square alone, which is N, upwards. A bar is P when each bite leaves one that is N.\nOf the {} bites in {self}, {} a P-position.",
                self.size() - 1,
                match winning.len() {
                    0 => "none leaves".to_owned(),
                    1 => "1 leaves".to_owned(),
                    count => format!("{count} leave"),
                }
            ),
            winning_moves: Box::new(winning.into_iter().map(|bar| vec![bar.into()])),
        }))
    }
}

impl Notation for Chomp {
    const INFO: GameInfo = GameInfo {
        name: "chomp",
        example: "chomp(3x4)",
        rules: "Bite off a square with all below it and to its right. The top left square is poisoned, and is never taken.",
    };

    fn read(cursor: &mut Cursor) -> Parse<Terms<Self>> {
        let start = cursor.at;
        let mut rows = vec![cursor.number("a number of squares", 1..=MAX_SIDE)?];
        if "xX×*".chars().any(|times| cursor.eat(times)) {
            rows = vec![cursor.number("a number of columns", 1..=MAX_SIDE)?; rows[0] as usize];
            cursor.expect(')')?;
        } else {
            let _separated = cursor.eat(',') || cursor.eat(';');
            rows.extend(cursor.numbers(')', "a number of squares", 0..=MAX_SIDE)?);
        }
        if let Some((row, (above, below))) =
            (2..).zip(rows.iter().tuple_windows()).find(|(_, (above, below))| above < below)
        {
            let mut cause =
                format!("the rows of Chomp cannot rise, but row {row} has {below} squares under {above}");
            if rows.len() == 2 {
                cause += &format!("; for {above} rows of {below}, write chomp({above}x{below})");
            }
            return Err(cursor.error_from(start, cause));
        } else if rows.len() as u64 > MAX_SIDE {
            return Err(cursor.error_from(start, format!("Chomp has at most {MAX_SIDE} rows")));
        }
        Ok(once_each([Self(rows.iter().filter(|&&row| row > 0).map(|&row| row as u32).collect())]))
    }
}

impl fmt::Display for Chomp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.len() > 1 && self.0.iter().all_equal() {
            return write!(f, "chomp({}x{})", self.0.len(), self.0[0]);
        }
        write!(f, "chomp({})", self.0.iter().join(","))
    }
}

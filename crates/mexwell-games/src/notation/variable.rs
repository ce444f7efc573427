//! The variables of a table, and the parameters of a family.

use std::str::FromStr;

use serde::Serialize;

use crate::syntax::{Cursor, NotationError, Parse};

pub const MAX_VALUES: usize = 1 << 20;

/// A name, and the numbers that it stands for in turn. It is read from `i=0..35`, `i=0..30 by 2` or `i=1,2,4,8`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Variable {
    /// In a position's text, only letters.
    pub name: String,
    /// In the order of the table.
    pub values: Vec<u64>,
}

impl Variable {
    /// The variable with these values.
    pub fn new(name: &str, values: impl IntoIterator<Item = u64>) -> Self {
        // One more than a table takes is enough to have it refused.
        Self { name: name.to_owned(), values: values.into_iter().take(MAX_VALUES + 1).collect() }
    }

    /// Reads several, such as `i=0..5, j=0..5`. Each starts at the name before a `=`.
    ///
    /// # Errors
    /// Wrong notation.
    pub fn parse_all(text: &str) -> Result<Vec<Self>, NotationError> {
        let signs = text
            .match_indices('=')
            .map(|(at, _)| text[..at].trim_end())
            .filter(|before| !before.ends_with('.'));
        let starts = signs.skip(1).map(|before| before.trim_end_matches(char::is_alphabetic).len());
        let ends = starts.clone().chain([text.len()]);
        let pieces = [0].into_iter().chain(starts).zip(ends).map(|(start, end)| &text[start..end]);
        pieces.map(|piece| piece.trim_end_matches([' ', ',', ';']).parse()).collect()
    }
}

impl FromStr for Variable {
    type Err = NotationError;

    fn from_str(text: &str) -> Parse<Self> {
        Cursor::read_all(text, |cursor| {
            let (name, mut values) = (cursor.take_while(char::is_alphabetic), Vec::new());
            if name.is_empty() || !cursor.eat('=') {
                return Err(cursor.error("a variable is written with its values, as in i=0..35"));
            }
            loop {
                let (start, first) = (cursor.at, cursor.number("a value", 0..=u64::MAX)?);
                cursor.skip_space();
                let last = match cursor.take_while(|c| ".…-–=".contains(c)) {
                    "" => first,
                    ".." | "..." | "..=" | "…" | "-" | "–" => {
                        cursor.number("the last value", 0..=u64::MAX)?
                    }
                    _ => return Err(cursor.error_from(start, "a range is written 0..35")),
                };
                if last < first {
                    return Err(cursor
                        .error_from(start, format!("a range goes upwards; write {name}={last}..{first}")));
                }
                let step = match cursor.name().as_str() {
                    "" => 1,
                    "by" | "step" => cursor.number("a step", 1..=u64::MAX)?,
                    _ => return Err(cursor.error_from(start, "a range is written 0..35, or 0..30 by 2")),
                };
                if (last - first) / step >= (MAX_VALUES - values.len()) as u64 {
                    return Err(
                        cursor.error_from(start, format!("a variable has at most {MAX_VALUES} values"))
                    );
                }
                if last > first && (!values.is_empty() || cursor.rest().trim_start().starts_with(',')) {
                    let cause =
                        "give a list or one range, such as 0..30 by 2; a comma never groups thousands";
                    return Err(cursor.error_from(start, cause));
                }
                values.extend((0..=(last - first) / step).map(|steps| first + steps * step));
                if !cursor.eat(',') {
                    return Ok(Self::new(name, values));
                }
            }
        })
    }
}

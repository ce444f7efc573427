//! Families of games for a survey: `0.xxx`, `quaternary(0.xxxx)`, `subtract{3 of 1..20}`, `braces(3,4)`, `cut{1,k}`.

use std::ops::RangeInclusive;

use super::parameters::{Games, family};
use super::variable::Variable;
use crate::rules::games::MAX_AMOUNT;
use crate::rules::games::heaps::MAX_PARTS;
use crate::syntax::{Cursor, NotationError, Parse};

/// The most numbers in a member's set.
const MAX_SET: u64 = 1000;

#[derive(Clone, Debug)]
pub enum Members {
    One(String),
    /// A game for each choice of a value for each parameter, unless those give none.
    Parameters(Games, Vec<(char, Vec<u64>)>),
    /// The characters that each place of a code may have.
    Codes(Vec<Vec<char>>),
    /// The sets of `size` numbers, or all but the empty one.
    Sets {
        name: &'static str,
        numbers: RangeInclusive<u64>,
        size: Option<u64>,
    },
    /// Each of so many games has as options some nim-heaps and some of the games before it. The last is the member.
    Braces {
        games: u32,
        largest_heap: u32,
    },
}

/// `None` if the text is not meant as a family.
pub fn members(text: &str) -> Option<Parse<Members>> {
    let mut cursor = Cursor::new(text).ok()?;
    let is_pattern = |text: &str| {
        let is_digit = |c: char| c.is_ascii_hexdigit() || "xX".contains(c);
        text.split_once('.').is_some_and(|(whole, digits)| {
            whole.len() <= 1 && whole.chars().chain(digits.chars()).all(is_digit)
        })
    };
    // A set with more than a range of numbers, such as {1..n/2} or {1,3..5}, is one game.
    let is_one_range = text.contains("..")
        && text.split_once('{').is_none_or(|(_, set)| !set.contains([',', ';', '(', 'n', 'N', 'b', 'B']));
    cursor.skip_space();
    let members = if is_pattern(text.trim()) && text.contains(['x', 'X']) {
        codes(&mut cursor, 8)
    } else {
        match cursor.take_while(|c| c.is_ascii_alphabetic()).to_lowercase().as_str() {
            "quaternary" => codes(&mut cursor, 4),
            "octal" => codes(&mut cursor, 8),
            "hexadecimal" | "hex" => codes(&mut cursor, 16),
            "subtract" | "subtraction" if is_one_range => sets(&mut cursor, "subtract", MAX_AMOUNT),
            "cut" | "preg" if text.contains("..") => sets(&mut cursor, "cut", MAX_PARTS - 1),
            "braces" => braces(&mut cursor),
            _ => return None,
        }
    };
    Some(members.and_then(|members| cursor.expect_end("the end of the family").map(|()| members)))
}

/// A family such as `subtract{a,b,a+b}`, and the text after its `for`, which has other values for its parameters.
pub fn with_parameters(text: &str, values: Option<&str>) -> Parse<Members> {
    let games = family(text)?;
    let mut ranges: Vec<(char, Vec<u64>)> =
        games.ranges().into_iter().map(|(name, range)| (name, range.collect())).collect();
    let fault = |cause: String| NotationError::new(text, 0..text.len(), cause);
    for Variable { name, values } in values.map(Variable::parse_all).transpose()?.unwrap_or_default() {
        let range = ranges.iter_mut().find(|(known, _)| name.eq_ignore_ascii_case(&known.to_string()));
        range.ok_or_else(|| fault(format!("the family has no parameter `{name}`")))?.1 = values;
    }
    match ranges.iter().any(|&(name, _)| name == 'n') && text.trim_start().starts_with(['s', 'S']) {
        true => Err(fault(
            "among a subtraction game's amounts, n is the heap; give the parameter another name".into(),
        )),
        false if ranges.is_empty() => Err(fault("the family has no parameter".into())),
        false => Ok(Members::Parameters(games, ranges)),
    }
}

fn codes(cursor: &mut Cursor, base: u32) -> Parse<Members> {
    let is_bracketed = cursor.eat('(');
    cursor.skip_space();
    let (mut places, mut is_past_point) = (Vec::new(), false);
    while let Some(c) = cursor.peek().filter(|&c| c.is_ascii_alphanumeric() || c == '.') {
        // A move that takes nothing must split the heap, so that digit is a multiple of 4.
        let digits = (0..base)
            .step_by(if is_past_point { 1 } else { 4 })
            .filter_map(|digit| char::from_digit(digit, base));
        let choices: Vec<char> =
            digits.filter(|digit| "xX".contains(c) || digit.eq_ignore_ascii_case(&c)).collect();
        places.push(match c {
            '.' if !std::mem::replace(&mut is_past_point, true) => vec![c],
            _ if !is_past_point && !places.is_empty() => return Err(cursor.expected("a point")),
            _ if choices.is_empty() && is_past_point => {
                return Err(cursor.expected(&format!("x or a digit below {base}")));
            }
            _ if choices.is_empty() => return Err(cursor.expected("a pattern such as 0.xxx, 4.xx or x.xx")),
            _ => choices,
        });
        cursor.bump();
    }
    if !is_past_point || places.last().is_some_and(|last| last == &['.']) {
        return Err(cursor.expected("a pattern such as 0.xxx"));
    } else if is_bracketed {
        cursor.expect(')')?;
    }
    Ok(Members::Codes(places))
}

fn sets(cursor: &mut Cursor, name: &'static str, largest: u64) -> Parse<Members> {
    cursor.expect('{')?;
    let start = cursor.at;
    let (mut first, mut size) = (cursor.number("a number", 1..=largest)?, None);
    cursor.skip_space();
    if cursor.rest().get(..2).is_some_and(|word| word.eq_ignore_ascii_case("of")) {
        cursor.take_while(|c| c.is_ascii_alphabetic());
        (size, first) = (Some(first), cursor.number("the least number", 1..=largest)?);
    }
    if !(cursor.eat('.') && cursor.eat_adjacent('.')) {
        return Err(cursor.expected(&format!("a range, as in {name}{{1..8}} or {name}{{3 of 1..20}}")));
    }
    let last = cursor.number("the largest number", first..=largest)?;
    let all = last - first + 1;
    if size.unwrap_or(all) > all.min(MAX_SET) {
        return Err(cursor.error_from(start, format!("a set here has at most {} numbers", all.min(MAX_SET))));
    }
    cursor.expect('}')?;
    Ok(Members::Sets { name, numbers: first..=last, size })
}

fn braces(cursor: &mut Cursor) -> Parse<Members> {
    cursor.expect('(')?;
    let games = cursor.number("a number of brace games", 1..=20)? as u32;
    cursor.expect(',')?;
    let largest_heap = cursor.number("the largest nim-heap", 0..=64)? as u32;
    cursor.expect(')')?;
    Ok(Members::Braces { games, largest_heap })
}

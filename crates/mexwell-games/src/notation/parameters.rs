//! Families of games such as `cut{1,2j,2k+1}`, `subtract{1..k}` or `0.0^k7`, and sequences with parameters such as `(01)^j (+2)`.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::rc::Rc;

use itertools::Itertools;

use crate::syntax::{Cursor, NotationError, Parse};

const MAX_NUMBER: u64 = 1_000_000;
const FAMILIES: &str =
    "a family is written cut{1,2j,2k+1}, subtract{1,k,k+1}, or as a code such as 0.k7 or 0.0^k7";

/// A value for each parameter.
pub type Parameters = BTreeMap<char, u64>;

/// A sum of multiples of parameters; `None` stands for 1.
#[derive(Clone, Debug)]
pub struct Linear(Vec<(i64, Option<char>)>);

impl Linear {
    fn number(number: u32) -> Self {
        Self(vec![(number.into(), None)])
    }

    pub fn parameters(&self) -> impl Iterator<Item = char> {
        self.0.iter().filter_map(|&(_, name)| name)
    }

    /// `None` if it is negative.
    pub fn at(&self, parameters: &Parameters) -> Option<u64> {
        let term = |&(factor, name): &(i64, Option<char>)| {
            i128::from(factor) * name.map_or(1, |name| parameters[&name].into())
        };
        self.0.iter().map(term).sum::<i128>().try_into().ok()
    }
}

/// The numbers from the first to the second, or the first alone.
#[derive(Clone, Debug)]
pub struct Span(Linear, Option<Linear>);

impl Span {
    /// `None` if an end is negative.
    pub fn at(&self, parameters: &Parameters) -> Option<RangeInclusive<u64>> {
        Some(self.0.at(parameters)?..=self.1.as_ref().unwrap_or(&self.0).at(parameters)?)
    }
}

/// Some numbers, and how often they are repeated.
#[derive(Clone, Debug)]
pub struct Run(pub Vec<Span>, pub Linear);

impl Run {
    fn once(spans: Vec<Span>) -> Self {
        Self(spans, Linear::number(1))
    }
}

/// The values before the period, those of one period, and what each period adds.
#[derive(Clone, Debug)]
pub struct Formula {
    pub before: Vec<Run>,
    pub period: Vec<Run>,
    pub saltus: Linear,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Cut,
    Subtraction,
    Code,
}

/// A set's members, or a code's digits from the one before the point.
#[derive(Clone, Debug)]
pub struct Games(pub Kind, pub Vec<Run>);

impl Games {
    /// Each parameter, with its values unless others are given: 0 to 7 for a digit, and otherwise 1 to 8.
    pub fn ranges(&self) -> BTreeMap<char, RangeInclusive<u64>> {
        let listed = if self.0 == Kind::Code { 0..=7 } else { 1..=8 };
        let of_run = |Run(spans, repeats): &Run| {
            let ends = spans.iter().flat_map(|Span(first, last)| [first].into_iter().chain(last));
            let in_list = ends.flat_map(Linear::parameters).map(|name| (name, listed.clone()));
            in_list.chain(repeats.parameters().map(|name| (name, 1..=8))).collect_vec()
        };
        self.1.iter().flat_map(of_run).collect()
    }

    /// The game for these parameters in the notation, or why there is none.
    pub fn write(&self, parameters: &Parameters) -> Result<String, String> {
        const MOST_LISTED: usize = 10_000;
        let listed = numbers(&self.1, parameters).ok_or("a number in the family is negative")?;
        let listed = listed.take(MOST_LISTED + 1).collect_vec();
        Ok(match self.0 {
            _ if listed.len() > MOST_LISTED => {
                return Err(format!("a game lists over {MOST_LISTED} numbers"));
            }
            Kind::Cut => format!("cut{{{}}}", listed.iter().join(",")),
            Kind::Subtraction => format!("subtract{{{}}}", listed.iter().join(",")),
            Kind::Code => {
                let mut digits = listed.iter().map(|digit| format!("&{digit};"));
                format!("{}.{}", digits.next().expect("it has a point"), digits.format(""))
            }
        })
    }
}

/// All that `runs` spell out; `None` if a number in them is negative.
pub fn numbers(runs: &[Run], parameters: &Parameters) -> Option<impl Iterator<Item = u64> + Clone + use<>> {
    let run = |Run(spans, repeats): &Run| {
        let spans: Rc<[_]> = spans.iter().map(|span| span.at(parameters)).collect::<Option<_>>()?;
        let repeats = repeats.at(parameters)? * u64::from(spans.iter().any(|span| !span.is_empty()));
        Some((0..repeats).flat_map(move |_| each(spans.clone())).flatten())
    };
    Some(each(runs.iter().map(run).collect::<Option<_>>()?).flatten())
}

/// A period is cloned for each lap, and this iterator clones without allocating.
fn each<T: Clone>(items: Rc<[T]>) -> impl Iterator<Item = T> + Clone {
    (0..items.len()).map(move |index| items[index].clone())
}

pub fn family(text: &str) -> Parse<Games> {
    Cursor::read_all(text, |cursor| {
        if !text.contains('{') || cursor.peek().is_some_and(|c| c.is_ascii_digit() || c == '.') {
            return digits(cursor).map(|runs| Games(Kind::Code, runs));
        }
        let kind = match cursor.name().as_str() {
            "" | "cut" | "preg" => Kind::Cut,
            "subtract" | "subtraction" => Kind::Subtraction,
            _ => return Err(cursor.error_from(0, FAMILIES)),
        };
        cursor.expect('{')?;
        if let Some(at) = cursor.rest().find(['^', '/', '(']) {
            let cause = "a family's numbers are sums of multiples, such as a+2b; a table takes a formula with variables";
            return Err(cursor.error_at(cursor.at + at..cursor.at + at + 1, cause));
        }
        let spans = cursor.list('}', |cursor| span(cursor, None))?;
        if spans.is_empty() {
            return Err(cursor.error_from(0, "the set is empty"));
        }
        Ok(Games(kind, vec![Run::once(spans)]))
    })
}

/// A code whose digits may be letters from g on, and may be repeated: `0.k7`, `0.0^k7`, `0.(07)^k`.
fn digits(cursor: &mut Cursor) -> Parse<Vec<Run>> {
    let has_point = |cursor: &mut Cursor| cursor.eat('.') || cursor.eat('·');
    let mut has_x = false;
    let mut digit = |cursor: &mut Cursor| {
        cursor.skip_space();
        let digit = match cursor.peek().map(|c| c.to_ascii_lowercase()) {
            Some('x') if std::mem::replace(&mut has_x, true) => {
                return Err(cursor
                    .error("a letter stands for the same digit each time; for any two digits, write 0.jk"));
            }
            Some(name @ 'g'..='z') => Linear(vec![(1, Some(name))]),
            c => Linear::number(
                c.and_then(|c| c.to_digit(16))
                    .ok_or_else(|| cursor.expected("a code digit, or a letter from g on"))?,
            ),
        };
        cursor.bump();
        Ok(Span(digit, None))
    };
    let whole = if has_point(cursor) {
        Span(Linear::number(0), None)
    } else {
        digit(cursor).ok().filter(|_| has_point(cursor)).ok_or_else(|| cursor.error_from(0, FAMILIES))?
    };
    let mut runs = vec![Run::once(vec![whole])];
    while runs.len() == 1 || !cursor.rest().trim().is_empty() {
        let start = cursor.at;
        runs.push(run(cursor, None, &mut digit)?);
        if cursor.taken_since(start).split_once('^').is_some_and(|(_, power)| is_long_number(power)) {
            return Err(
                cursor.error_from(start, "it is unclear where the exponent ends; write 0^(2)7 or 0^(27)")
            );
        }
    }
    Ok(runs)
}

fn is_long_number(word: &str) -> bool {
    word.len() > 1 && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// One item or several in brackets, with any exponent.
fn run(
    cursor: &mut Cursor,
    known: Option<&[char]>,
    item: &mut impl FnMut(&mut Cursor) -> Parse<Span>,
) -> Parse<Run> {
    let is_bracketed = cursor.eat('(');
    let mut spans = vec![item(cursor)?];
    while is_bracketed && {
        cursor.eat(',');
        !cursor.eat(')')
    } {
        spans.push(item(cursor)?);
    }
    Ok(if cursor.eat('^') { Run(spans, exponent(cursor, known)?) } else { Run::once(spans) })
}

fn span(cursor: &mut Cursor, known: Option<&[char]>) -> Parse<Span> {
    let first = linear(cursor, known)?;
    let is_range = cursor.take_while(|c| ".…".contains(c));
    match is_range {
        "" => Ok(Span(first, None)),
        "." => Err(cursor.error("a range is written 1..k")),
        _ => Ok(Span(first, Some(linear(cursor, known)?))),
    }
}

/// Each digit is a value, unless the text has a comma or a range: then numbers are decimal.
pub fn formula(text: &str, parameters: &[char]) -> Parse<Formula> {
    let (cursor, known) = (&mut Cursor::new(text)?, Some(parameters));
    let is_decimal = text.contains([',', '.', '…']);
    let words = || text.split_whitespace().map(|word| word.trim_matches(['(', ')', ';']));
    let is_digit = |word: &str| matches!(word.as_bytes(), [b'0'..=b'9']);
    if !is_decimal
        && words().tuple_windows().any(|(first, second)| is_digit(first) && is_digit(second))
        && let Some(long) = words().find(|word| is_long_number(word) && !word.starts_with('0'))
    {
        let cause = format!("{long} may be one value or several; separate all the values by commas");
        return Err(NotationError::new(text, 0..text.len(), cause));
    }
    let mut value = |cursor: &mut Cursor| {
        cursor.skip_space();
        match cursor.peek().and_then(|c| c.to_digit(10)) {
            _ if is_decimal && matches!(cursor.rest().as_bytes(), [b'0', b'0'..=b'9', ..]) => Err(cursor
                .error(
                    "with a comma or a range, digits join into one value; separate all the values by commas",
                )),
            _ if is_decimal => span(cursor, known),
            Some(digit) => {
                cursor.bump();
                Ok(Span(Linear::number(digit), None))
            }
            None => Ok(Span(Linear(vec![term(cursor, known)?]), None)),
        }
    };
    let mut formula = Formula { before: Vec::new(), period: Vec::new(), saltus: Linear::number(0) };
    loop {
        formula.period.push(run(cursor, known, &mut value)?);
        cursor.eat(',');
        if formula.before.is_empty() && cursor.eat(';') {
            formula.before = std::mem::take(&mut formula.period);
            continue;
        }
        let start = cursor.at;
        if cursor.eat('(') && cursor.eat('+') {
            formula.saltus = linear(cursor, known)?;
            cursor.expect(')')?;
            return cursor.expect_end("the end after the saltus").map(|()| formula);
        }
        cursor.at = start;
        if cursor.rest().trim().is_empty() {
            return Ok(formula);
        }
    }
}

fn exponent(cursor: &mut Cursor, known: Option<&[char]>) -> Parse<Linear> {
    for (open, close) in [('(', ')'), ('{', '}')] {
        if cursor.eat(open) {
            let sum = linear(cursor, known)?;
            return cursor.expect(close).map(|()| sum);
        }
    }
    Ok(Linear(vec![term(cursor, known)?]))
}

/// `known` lists the parameters that may occur, if not all may.
fn linear(cursor: &mut Cursor, known: Option<&[char]>) -> Parse<Linear> {
    let (mut terms, mut sign) = (Vec::new(), 1);
    loop {
        let (factor, name) = term(cursor, known)?;
        terms.push((sign * factor, name));
        sign = match () {
            () if cursor.eat('+') => 1,
            () if cursor.eat('-') || cursor.eat('−') => -1,
            () => return Ok(Linear(terms)),
        };
    }
}

fn term(cursor: &mut Cursor, known: Option<&[char]>) -> Parse<(i64, Option<char>)> {
    cursor.skip_space();
    let letter =
        |cursor: &Cursor| cursor.peek().filter(char::is_ascii_alphabetic).map(|c| c.to_ascii_lowercase());
    let factor =
        if letter(cursor).is_some() { 1 } else { cursor.number("a number or a letter", 0..=MAX_NUMBER)? };
    if cursor.eat_adjacent('*') && letter(cursor).is_none() {
        return Err(cursor.expected("a parameter"));
    }
    let name = letter(cursor);
    if let Some(name) = name {
        if known.is_some_and(|known| !known.contains(&name)) {
            return Err(cursor.error(format!("the family has no parameter `{name}`")));
        }
        cursor.bump();
    }
    Ok((factor as i64, name))
}

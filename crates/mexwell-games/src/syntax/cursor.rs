//! A place in typed text, and the tokens that all the parsers share.

use std::ops::RangeInclusive;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::NotationError;

/// The longest text, in bytes.
const MAX_LENGTH: usize = 64 << 20;
/// The deepest nesting of brackets. It bounds the parsers' recursion; `let` goes deeper.
const MAX_NESTING: usize = 1000;

pub type Parse<T> = Result<T, NotationError>;

pub struct Cursor<'a> {
    text: &'a str,
    pub at: usize,
    /// For each opening bracket or quote, the place after the one that closes it.
    after_close: FxHashMap<usize, usize>,
}

/// Letter case, spaces, hyphens and apostrophes do not matter in a name.
pub fn letters(name: &str) -> String {
    name.chars().filter(|c| c.is_alphabetic()).flat_map(char::to_lowercase).collect()
}

pub fn check_length(text: &str, most: usize) -> Parse<()> {
    if text.len() > most {
        return Err(NotationError::new(text, 0..0, format!("the text is longer than {most} bytes")));
    }
    Ok(())
}

/// The numbers that `text` starts with, if they look like one in groups of three digits, as `12 345` does.
/// `100 200` is more likely two, unless its space is a typographer's. [`Cursor::number`] refuses `1 000`.
fn spaced_thousands(text: &str) -> Option<&str> {
    let end = text.find(|c: char| !c.is_ascii_digit() && !c.is_whitespace()).unwrap_or(text.len());
    let run = text[..end].trim_end();
    let (first, others) = run.split_once([' ', '\u{a0}', '\u{2009}', '\u{202f}'])?;
    let is_grouped =
        others.split(char::is_whitespace).all(|group| group.len() == 3 && !group.starts_with('0'));
    (is_grouped && first.len() <= if run.is_ascii() { 2 } else { 3 }).then_some(run)
}

impl<'a> Cursor<'a> {
    /// Reads all of `text` by `read`.
    pub fn read_all<T>(text: &'a str, read: impl FnOnce(&mut Self) -> Parse<T>) -> Parse<T> {
        let mut cursor = Self::new(text)?;
        cursor.skip_space();
        let value = read(&mut cursor)?;
        cursor.expect_end("the end").map(|()| value)
    }

    /// Refuses text that is too long, too deep, or whose brackets do not match.
    pub fn new(text: &'a str) -> Parse<Self> {
        let fault = |at: usize, cause: String| Err(NotationError::new(text, at..at + 1, cause));
        check_length(text, MAX_LENGTH)?;
        let mut after_close = FxHashMap::default();
        let mut open = Vec::new();
        let mut characters = text.char_indices();
        while let Some((at, c)) = characters.next() {
            if c == '"' {
                let mut is_escaped = false;
                let is_end = |&(_, c): &(usize, char)| {
                    !std::mem::replace(&mut is_escaped, false) && {
                        is_escaped = c == '\\';
                        c == '"'
                    }
                };
                let Some((end, _)) = characters.find(is_end) else {
                    return fault(at, "this `\"` is never closed".to_owned());
                };
                after_close.insert(at, end + 1);
            } else if let Some(kind) = "({[".find(c) {
                open.push((at, c, char::from(b")}]"[kind])));
                if open.len() > MAX_NESTING {
                    return fault(
                        at,
                        format!("brackets nest deeper than {MAX_NESTING}; name subgames with `let`"),
                    );
                }
            } else if ")}]".contains(c) {
                match open.pop() {
                    Some((start, _, closer)) if closer == c => after_close.insert(start, at + 1),
                    Some((_, _, closer)) => return fault(at, format!("expected `{closer}`, found `{c}`")),
                    None => return fault(at, format!("this `{c}` closes nothing")),
                };
            }
        }
        match open.pop() {
            Some((at, opener, closer)) => fault(at, format!("this `{opener}` is never closed by `{closer}`")),
            None => Ok(Self { text, at: 0, after_close }),
        }
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    pub fn taken_since(&self, start: usize) -> &'a str {
        &self.text[start..self.at]
    }

    pub fn peek(&self) -> Option<char> {
        self.rest().chars().next()
    }

    pub fn bump(&mut self) {
        self.at += self.peek().map_or(0, char::len_utf8);
    }

    /// Steps over one character, or over all that is in brackets or quotes.
    pub fn bump_group(&mut self) {
        match self.after_close.get(&self.at) {
            Some(&after) => self.at = after,
            None => self.bump(),
        }
    }

    pub fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let taken = &rest[..rest.find(|c| !wanted(c)).unwrap_or(rest.len())];
        self.at += taken.len();
        taken
    }

    pub fn skip_space(&mut self) {
        self.take_while(|c| c.is_whitespace() || c == '\u{feff}');
    }

    /// Takes `wanted` if it is the very next character.
    pub fn eat_adjacent(&mut self, wanted: char) -> bool {
        let found = self.peek() == Some(wanted);
        if found {
            self.bump();
        }
        found
    }

    /// Skips space, and takes `wanted` if it comes next.
    pub fn eat(&mut self, wanted: char) -> bool {
        self.skip_space();
        self.eat_adjacent(wanted)
    }

    /// Skips space, and takes the word `wanted`, in any letter case, if it comes next.
    pub fn eat_word(&mut self, wanted: &str) -> bool {
        self.skip_space();
        let start = self.at;
        let found = self.take_while(char::is_alphabetic).eq_ignore_ascii_case(wanted);
        self.at = if found { self.at } else { start };
        found
    }

    pub fn expect(&mut self, wanted: char) -> Parse<()> {
        if self.eat(wanted) { Ok(()) } else { Err(self.expected(&format!("`{wanted}`"))) }
    }

    /// Refuses any further text but space; `what` says what was expected in its place.
    pub fn expect_end(&mut self, what: &str) -> Parse<()> {
        self.skip_space();
        self.peek().map_or(Ok(()), |_| Err(self.expected(what)))
    }

    /// The [`letters`] of the name that comes next.
    pub fn name(&mut self) -> String {
        letters(self.take_while(|c| c.is_alphabetic() || " -_'’‘`".contains(c)))
    }

    /// A number in `range`, such as 40, 10^18 or 1e9; `what` names it in errors, as in "a heap size".
    pub fn number(&mut self, what: &str, range: RangeInclusive<u64>) -> Parse<u64> {
        self.skip_space();
        let start = self.at;
        let negative = self.eat_adjacent('-') || self.eat_adjacent('−');
        let digits = self.take_while(|c| c.is_ascii_digit());
        if digits.is_empty() {
            self.at = start;
            return Err(self.expected(what));
        }
        let before = self.text[..start].trim_end_matches(|c: char| c == ',' || c.is_whitespace());
        if digits.len() == 3
            && digits.starts_with('0')
            && before.len() < start
            && before.ends_with(|c: char| c.is_ascii_digit())
        {
            let cause = "a comma or a space parts two numbers here; write 1000000 or 1e6 for a large one";
            return Err(self.error_from(start, cause));
        }
        let exponent = self.exponent();
        let number = digits.parse::<u64>().ok().and_then(|number| match exponent {
            Some(('^', power)) => number.checked_pow(power),
            Some((_, power)) => number.checked_mul(10u64.checked_pow(power)?),
            None => Some(number),
        });
        match number.ok_or(()) {
            Ok(number) if !negative && range.contains(&number) => Ok(number),
            _ if negative => Err(self.error_from(start, format!("{what} cannot be negative"))),
            _ => {
                Err(self
                    .error_from(start, format!("{what} must be from {} to {}", range.start(), range.end())))
            }
        }
    }

    /// Takes the `^18` of `10^18` or the `e9` of `1e9`, if that comes next.
    fn exponent(&mut self) -> Option<(char, u32)> {
        let mark = self
            .peek()
            .filter(|c| "^eE".contains(*c) && self.rest()[1..].starts_with(|c: char| c.is_ascii_digit()))?;
        self.bump();
        Some((mark, self.take_while(|c| c.is_ascii_digit()).parse().unwrap_or(u32::MAX)))
    }

    /// Items up to `close`, which is taken. Commas separate them, and one may follow the last.
    pub fn list<T>(&mut self, close: char, mut item: impl FnMut(&mut Self) -> Parse<T>) -> Parse<Vec<T>> {
        let mut items = Vec::new();
        while !self.eat(close) {
            items.push(item(self)?);
            if !self.eat(',') && self.peek() != Some(close) {
                return Err(self.expected(&format!("`,` or `{close}`")));
            }
        }
        Ok(items)
    }

    /// Numbers up to `close`, separated by commas, semicolons or space.
    pub fn numbers(&mut self, close: char, what: &str, range: RangeInclusive<u64>) -> Parse<Vec<u64>> {
        let (mut numbers, mut starts_run) = (Vec::new(), true);
        while !self.eat(close) {
            if let Some(grouped) = spaced_thousands(self.rest()).filter(|_| starts_run) {
                let cause = format!(
                    "this may be one number or several; write {} or {}",
                    grouped.split_whitespace().join(""),
                    grouped.split_whitespace().join(", ")
                );
                return Err(NotationError::new(self.text, self.at..self.at + grouped.len(), cause));
            }
            numbers.push(self.number(what, range.clone())?);
            starts_run = self.eat(',') || self.eat(';');
        }
        Ok(numbers)
    }

    /// An error about the text from `start` to here.
    pub fn error_from(&self, start: usize, cause: impl Into<String>) -> NotationError {
        NotationError::new(self.text, start..self.at, cause)
    }

    pub fn error_at(&self, span: std::ops::Range<usize>, cause: impl Into<String>) -> NotationError {
        NotationError::new(self.text, span, cause)
    }

    /// The `fault` of a piece of the text that begins at `start`, at its place in all of it.
    pub fn placed(&self, start: usize, fault: &NotationError) -> NotationError {
        self.error_at(start + fault.span().start..start + fault.span().end, fault.cause())
    }

    /// An error about the next character.
    pub fn error(&self, cause: impl Into<String>) -> NotationError {
        NotationError::new(self.text, self.at..self.at + self.peek().map_or(0, char::len_utf8), cause)
    }

    pub fn expected(&self, what: &str) -> NotationError {
        match self.peek() {
            Some(found) if found.is_control() => self.error(format!("expected {what}, found {found:?}")),
            Some(found) => self.error(format!("expected {what}, found `{found}`")),
            None => self.error(format!("expected {what}, but the text ends")),
        }
    }
}

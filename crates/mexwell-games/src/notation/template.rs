//! A position with variables, such as `wythoff(i,i+j)` or `i x kayles(2j+1)`.
//!
//! The text is cut into fixed pieces and formulas once. A position is then read from the text with the formulas'
//! values written in, so a variable may stand wherever any game's reader takes a number.

use std::fmt::Write;

use itertools::Itertools;

use super::variable::Variable;
use crate::rules::games::heaps::is_point;
use crate::rules::games::{TAKE_AWAY_LETTERS, VECTOR_LETTERS};
use crate::syntax::{Cursor, Expression, NotationError, Parse};

/// In these games' brackets `-` is an edge.
const GRAPH_GAMES: [&str; 4] = ["hackenbush", "coins", "nodekayles", "arckayles"];

#[derive(Clone, Copy)]
enum Atom {
    Number(u64),
    Variable(usize),
}

/// factor · base ^ exponent
#[derive(Clone)]
struct Term {
    factor: i128,
    base: Atom,
    exponent: Atom,
}

enum Piece {
    Text(String),
    Number(Vec<Term>),
    /// A variable among the digits of a code.
    Digit(usize),
    /// A variable in a game's own formula, where a bare number would run into what stands beside it.
    Factor(usize),
}

pub struct Template(Vec<Piece>);

/// What a pair of brackets holds.
#[derive(Clone, Copy, PartialEq)]
enum Inside {
    /// `+` adds games.
    Games,
    Graph,
    /// `+` and `-` are arithmetic.
    Numbers,
    /// Numbers, where `n` is the heap.
    Amounts,
    Digits,
    CompactForm,
}

impl Template {
    pub fn parse(text: &str, variables: &[Variable]) -> Parse<Self> {
        let mut reader =
            Reader { cursor: Cursor::new(text)?, text, variables, pieces: Vec::new(), copied: 0 };
        reader.read()?;
        reader.pieces.push(Piece::Text(text[reader.copied..].to_owned()));
        let template = Self(reader.pieces);
        match (0..variables.len()).find(|&variable| !template.uses(variable)) {
            Some(unused) => {
                let cause = format!(
                    "the variable `{0}` does not occur in the position as a word of its own, as in {0}, 2{0}+1 or {0}^2",
                    variables[unused].name
                );
                Err(NotationError::new(text, 0..text.len(), cause))
            }
            None => Ok(template),
        }
    }

    fn uses(&self, variable: usize) -> bool {
        self.0.iter().any(|piece| match piece {
            Piece::Text(_) => false,
            Piece::Number(terms) => terms.iter().flat_map(Term::variables).any(|used| used == variable),
            Piece::Digit(used) | Piece::Factor(used) => *used == variable,
        })
    }

    /// The text with these values written in, or why a formula has no value.
    pub fn at(&self, values: &[u64]) -> Result<String, &'static str> {
        let mut text = String::new();
        for piece in &self.0 {
            let _ = match piece {
                Piece::Text(fixed) => text.write_str(fixed),
                Piece::Digit(variable) if values[*variable] < 10 => write!(text, "{}", values[*variable]),
                Piece::Digit(variable) => write!(text, "&{};", values[*variable]),
                Piece::Factor(variable) => write!(text, "({})", values[*variable]),
                Piece::Number(terms) => write!(text, "{}", sum(terms, values)?),
            };
        }
        Ok(text)
    }

    /// If the text ends in a list of numbers in round brackets, and has variables only there, that list.
    pub fn last_numbers(&self) -> Option<Numbers> {
        const MARK: &str = "\0";
        let outline =
            self.0.iter().map(|piece| if let Piece::Text(text) = piece { text } else { MARK }).join("");
        let (before, list) = outline.trim_end().strip_suffix(')')?.rsplit_once('(')?;
        let mut formulas = self.0.iter().filter(|piece| !matches!(piece, Piece::Text(_)));
        let number = |item: &str| match item.trim() {
            MARK => formulas
                .next()
                .and_then(|piece| if let Piece::Number(terms) = piece { Some(terms.clone()) } else { None }),
            digits => Some(vec![Term::of(Atom::Number(digits.parse().ok()?))]),
        };
        list.split(',').map(number).collect::<Option<_>>().filter(|_| !before.contains(MARK)).map(Numbers)
    }
}

/// Formulas that can be worked out without the text around them.
pub struct Numbers(Vec<Vec<Term>>);

impl Numbers {
    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// Sets `numbers` to their values. `None` if one is negative or too large.
    #[inline]
    pub fn at(&self, values: &[u64], numbers: &mut [u64]) -> Option<()> {
        self.0.iter().zip(numbers).try_for_each(|(terms, number)| {
            *number = match terms[..] {
                [Term { factor: 1, base: Atom::Variable(variable), exponent: Atom::Number(1) }] => {
                    values[variable]
                }
                _ => sum(terms, values).ok()?.try_into().ok()?,
            };
            Some(())
        })
    }
}

fn sum(terms: &[Term], values: &[u64]) -> Result<i128, &'static str> {
    match terms.iter().try_fold(0i128, |sum, term| sum.checked_add(term.at(values)?)) {
        None => Err("a number is too large"),
        Some(..0) => Err("a number is negative"),
        Some(sum) => Ok(sum),
    }
}

impl Term {
    fn of(base: Atom) -> Self {
        Self { factor: 1, base, exponent: Atom::Number(1) }
    }

    fn variables(&self) -> impl Iterator<Item = usize> {
        [self.base, self.exponent].into_iter().filter_map(|atom| match atom {
            Atom::Variable(variable) => Some(variable),
            Atom::Number(_) => None,
        })
    }

    fn at(&self, values: &[u64]) -> Option<i128> {
        let [base, exponent] = [self.base, self.exponent].map(|atom| match atom {
            Atom::Number(number) => number,
            Atom::Variable(variable) => values[variable],
        });
        i128::from(base).checked_pow(exponent.try_into().ok()?)?.checked_mul(self.factor)
    }
}

fn is_times(c: char) -> bool {
    matches!(c, 'x' | 'X' | '×')
}

struct Reader<'a> {
    cursor: Cursor<'a>,
    text: &'a str,
    variables: &'a [Variable],
    pieces: Vec<Piece>,
    /// The text up to here is in the pieces.
    copied: usize,
}

impl<'a> Reader<'a> {
    fn read(&mut self) -> Parse<()> {
        // What was open, and whether a code was under way, outside each pair of brackets.
        let mut outer = Vec::new();
        let (mut inside, mut is_in_code, mut follows_number) = (Inside::Games, false, false);
        while let Some(c) = self.cursor.peek() {
            let start = self.cursor.at;
            let is_after_number = follows_number;
            follows_number &= c.is_whitespace();
            is_in_code |= inside == Inside::Digits || inside != Inside::Graph && self.is_code_next();
            if let Some((end, letters)) = self.own_formulas(c, inside) {
                self.write_into_formulas(end, letters);
                continue;
            }
            match c {
                '"' => self.cursor.bump_group(),
                '(' if inside == Inside::Games && self.bracketed_formula() => follows_number = true,
                '(' | '{' | '[' => {
                    outer.push((inside, is_in_code && c != '('));
                    (inside, is_in_code) = (self.opening(c, inside, is_in_code), false);
                    self.cursor.bump();
                }
                ')' | '}' | ']' => {
                    (inside, is_in_code) = outer.pop().expect("the brackets match");
                    self.cursor.bump();
                }
                _ if is_in_code => {
                    is_in_code = !c.is_whitespace() && !"+,".contains(c);
                    self.cursor.bump();
                    self.digit(start)?;
                }
                _ if is_after_number && is_times(c) => self.cursor.bump(),
                _ if c.is_alphanumeric() => follows_number = self.number_or_word(inside)?,
                _ => {
                    // Coins stand on vertices, which may be numbered.
                    inside = if c == ';' && inside == Inside::Graph { Inside::Numbers } else { inside };
                    self.cursor.bump();
                }
            }
        }
        Ok(())
    }

    /// If formulas that a game reads itself come next, where they end, and the letters that are the game's.
    fn own_formulas(&mut self, next: char, inside: Inside) -> Option<(usize, &'static [&'static str])> {
        let start = self.cursor.at;
        if next == '{' {
            let games = [("vector", &VECTOR_LETTERS), ("takeaway", &TAKE_AWAY_LETTERS)];
            let (_, letters) = games.into_iter().find(|(game, _)| self.is_after(game))?;
            self.cursor.bump_group();
            return Some((std::mem::replace(&mut self.cursor.at, start), letters));
        }
        let names = || self.variables.iter().map(|variable| &variable.name);
        let starts_item = inside == Inside::Amounts && self.before().ends_with(['{', ',', ';']);
        let others =
            (starts_item && !names().any(|name| name.eq_ignore_ascii_case("k"))).then(|| names().join(""))?;
        Some((Expression::end_of_item_with(&mut self.cursor, 'k', &others)?, &["k"]))
    }

    fn write_into_formulas(&mut self, end: usize, letters: &[&str]) {
        while self.cursor.at < end {
            let (start, rest) = (self.cursor.at, self.cursor.rest());
            let word = rest.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
            if Expression::is_keyword(word) {
                self.cursor.at += word.len();
                continue;
            }
            match self.variable() {
                Some(Atom::Variable(variable)) if !letters.contains(&self.cursor.taken_since(start)) => {
                    let before = self.text[..start].trim_end();
                    self.replace(
                        start,
                        match before.ends_with(|c: char| c.is_alphanumeric() || c == ')') {
                            true => Piece::Factor(variable),
                            false => Piece::Number(vec![Term::of(Atom::Variable(variable))]),
                        },
                    );
                }
                Some(_) => {}
                None => self.cursor.bump(),
            }
        }
    }

    /// The words before the bracket that comes next.
    fn name(&self) -> &'a str {
        self.before()
            .trim_end()
            .rsplit(|c: char| !c.is_alphabetic() && !" -_".contains(c))
            .next()
            .unwrap_or_default()
    }

    fn is_after(&self, game: &str) -> bool {
        crate::syntax::letters(self.name()).ends_with(game)
    }

    fn before(&self) -> &'a str {
        &self.text[..self.cursor.at]
    }

    fn replace(&mut self, start: usize, piece: Piece) {
        self.pieces.extend([Piece::Text(self.text[self.copied..start].to_owned()), piece]);
        self.copied = self.cursor.at;
    }

    fn digit(&mut self, start: usize) -> Parse<()> {
        let digit = self.cursor.taken_since(start);
        if let Some(variable) = self.variables.iter().position(|variable| variable.name == digit) {
            self.replace(start, Piece::Digit(variable));
        } else if self.variables.iter().any(|variable| variable.name.eq_ignore_ascii_case(digit)) {
            let cause =
                "this may be a digit or a variable; write a variable in one letter case, and a digit as &18;";
            return Err(self.cursor.error_from(start, cause));
        }
        Ok(())
    }

    fn is_code_next(&self) -> bool {
        const LONGEST_WHOLE_PART: usize = 64;
        let is_digit = |&c: &char| c.is_ascii_alphanumeric() && !is_times(c) || "!?=".contains(c);
        let mut after = self.cursor.rest().chars().take(LONGEST_WHOLE_PART).skip_while(is_digit);
        after.next().is_some_and(is_point)
            && !after.next().is_some_and(is_point)
            && !self.before().ends_with(is_point)
    }

    fn opening(&self, bracket: char, outside: Inside, is_in_code: bool) -> Inside {
        let (before, name, is_named) =
            (self.before().trim_end(), self.name(), |game: &str| self.is_after(game));
        // An x that stands alone, or after a number, is the sign for copies.
        let follows_name = name.rsplit(' ').next().is_some_and(|word| word.chars().count() > 2);
        match bracket {
            '[' if is_in_code => Inside::Digits,
            _ if is_in_code => Inside::Numbers,
            _ if outside == Inside::CompactForm || before.ends_with(['*', '∗']) => Inside::CompactForm,
            '{' if is_named("subtract") || is_named("subtraction") => Inside::Amounts,
            _ if GRAPH_GAMES.into_iter().any(is_named) => Inside::Graph,
            _ if is_named("misere") || is_named("misère") || is_named("pass") => Inside::Games,
            _ if outside == Inside::Amounts => Inside::Amounts,
            _ if follows_name || before.ends_with('}') || outside != Inside::Games => Inside::Numbers,
            _ => Inside::Games,
        }
    }

    /// Takes the `(i+1)` of `(i+1) x kayles(3)` or of `*(i+1)`, if that comes next.
    fn bracketed_formula(&mut self) -> bool {
        let (start, is_nim_heap) = (self.cursor.at, self.before().ends_with(['*', '∗']));
        self.cursor.bump();
        let terms = self.formula(true).filter(|terms| has_variable(terms) && self.cursor.eat(')'));
        let is_copies = self.cursor.rest().trim_start().starts_with(is_times);
        match terms.filter(|terms| is_copies || is_nim_heap && terms.len() > 1) {
            Some(terms) => self.replace(start, Piece::Number(terms)),
            None => self.cursor.at = start,
        }
        self.cursor.at > start
    }

    /// Takes a formula, a number or a word, and says whether it was not a word.
    fn number_or_word(&mut self, inside: Inside) -> Parse<bool> {
        let (start, before) = (self.cursor.at, self.before());
        // In `n/2+i` and `i+2n` the sum is the subtraction game's own.
        let may_add = matches!(inside, Inside::Numbers | Inside::Amounts)
            && !before.trim_end().ends_with(['/', '+', '-', '−']);
        let is_in_name = before.ends_with(['\'', '’', '_']);
        let Some(terms) = self.formula(may_add).filter(|_| !is_in_name) else {
            self.cursor.at = start;
            self.cursor.take_while(char::is_alphanumeric);
            return Ok(false);
        };
        if has_variable(&terms) {
            if let Some(cause) = self.misreading(&terms, start, inside) {
                return Err(self.cursor.error_from(start, cause));
            }
            self.replace(start, Piece::Number(terms));
        }
        Ok(true)
    }

    /// Why the value of the formula just read could not stand in its place, if so.
    fn misreading(&self, terms: &[Term], start: usize, inside: Inside) -> Option<&'static str> {
        let (before, after) = (self.text[..start].trim_end(), self.cursor.rest().trim_start());
        let is_beside = |sign: char| before.ends_with(sign) || after.starts_with(sign);
        let is_heap = |variable: usize| self.variables[variable].name.eq_ignore_ascii_case("n");
        Some(match inside {
            Inside::Amounts if terms.iter().flat_map(Term::variables).any(is_heap) => {
                "among a subtraction game's amounts, n is the heap; give the variable another name"
            }
            Inside::CompactForm => {
                "in a compact form each digit is an option; write a variable in braces, as in {i,0}"
            }
            _ if is_beside('^') => "a power has one number or variable on each side, as in 2^i or i^2",
            Inside::Numbers if is_beside('*') => {
                "a multiple is written 2i, and variables cannot be multiplied"
            }
            _ if matches!(self.text.as_bytes()[start..], [b'0', b'0'..=b'9', ..]) => {
                "a number starts with 0; write 1000000 or 1e6 for a large one, without commas or spaces"
            }
            _ => return None,
        })
    }

    fn formula(&mut self, may_add: bool) -> Option<Vec<Term>> {
        let mut terms = vec![self.term()?];
        loop {
            let end = self.cursor.at;
            let is_plus = self.cursor.eat('+');
            let has_sign = may_add && (is_plus || self.cursor.eat('-') || self.cursor.eat('−'));
            let Some(term) = has_sign.then(|| self.term()).flatten() else {
                self.cursor.at = end;
                return Some(terms);
            };
            terms.push(Term { factor: if is_plus { term.factor } else { -term.factor }, ..term });
        }
    }

    /// Such as `3`, `i`, `2i`, `i^2` or `10^i`, if it is a whole word.
    fn term(&mut self) -> Option<Term> {
        self.cursor.skip_space();
        let (mut factor, mut base) = (1, self.atom()?);
        if let Atom::Number(number) = base
            && !self.is_times_next()
            && let Some(variable) = self.variable()
        {
            (factor, base) = (number.into(), variable);
        }
        let exponent = if self.cursor.eat_adjacent('^') { self.atom()? } else { Atom::Number(1) };
        let goes_on = self.cursor.peek().is_some_and(|c| c.is_alphanumeric() || "_(".contains(c));
        (!goes_on || self.is_times_next()).then_some(Term { factor, base, exponent })
    }

    /// An x after a number is the sign, as in `2x3`, unless nothing follows that it could multiply.
    fn is_times_next(&self) -> bool {
        let after = self.cursor.rest().strip_prefix(is_times).map(str::trim_start);
        after.is_some_and(|after| after.starts_with(|c: char| c.is_alphanumeric() || "*∗({.".contains(c)))
    }

    fn atom(&mut self) -> Option<Atom> {
        let Ok(digits) = self.cursor.take_while(|c| c.is_ascii_digit()).parse::<u64>() else {
            return self.variable();
        };
        let rest = self.cursor.rest().strip_prefix(['e', 'E']);
        if !rest.is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit())) {
            return Some(Atom::Number(digits));
        }
        self.cursor.bump();
        let zeros = self.cursor.take_while(|c| c.is_ascii_digit()).parse().ok()?;
        digits.checked_mul(10u64.checked_pow(zeros)?).map(Atom::Number)
    }

    fn variable(&mut self) -> Option<Atom> {
        let next =
            (0..self.variables.len()).filter(|&at| self.cursor.rest().starts_with(&self.variables[at].name));
        let longest = next.max_by_key(|&at| self.variables[at].name.len())?;
        self.cursor.at += self.variables[longest].name.len();
        Some(Atom::Variable(longest))
    }
}

fn has_variable(terms: &[Term]) -> bool {
    terms.iter().flat_map(Term::variables).next().is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn written(text: &str, names: [&str; 2]) -> Result<String, String> {
        let template = Template::parse(text, &names.map(|name| Variable::new(name, [0])));
        Ok(template.map_err(|fault| fault.cause().to_owned())?.at(&[3, 12])?)
    }

    #[test]
    fn a_variable_stands_for_any_number() {
        for (text, expected) in [
            ("wythoff(i,j)", "wythoff(3,12)"),
            ("nim(i j)", "nim(3 12)"),
            ("chomp(ixj) + cram(2xi+1) + chomp(i X j)", "chomp(3x12) + cram(2x4) + chomp(3 X 12)"),
            ("0.07(25) + i x 0.07(30) + jx0.07(34)", "0.07(25) + 3 x 0.07(30) + 12x0.07(34)"),
            ("(2i+1) x *j + *(j-i) + 2ix*2i", "7 x *12 + *9 + 6x*6"),
            ("kayles(2i+1, j - i, 2^i+1, 2i^2, 1e3+j, 4)", "kayles(7, 9, 9, 18, 1012, 4)"),
            ("{i+1, {j}, 2 x (i+j)} + misere(*i+*j)", "{3+1, {12}, 2 x (3+12)} + misere(*3+*12)"),
            ("subtract{1..i+1, n/2+i, i+2n, n-i}(j+1)", "subtract{1..4, n/2+3, 3+2n, n-3}(13)"),
            ("0.ij(j) + 0.7[j](i) + 0.{1,j}j(i+1)", "0.3&12;(12) + 0.7[&12;](3) + 0.{1,12}&12;(4)"),
            ("hackenbush(0-i, i-j, j-\"i\", i-i2, 0-a_i)", "hackenbush(0-3, 3-12, 12-\"i\", 3-i2, 0-a_i)"),
            ("node-kayles(petersen(j-1,i)) + coins(3>2; i-1)", "node-kayles(petersen(11,3)) + coins(3>2; 2)"),
            ("subtract{i+1, k^i, 2ik+j, k if k>i}(j)", "subtract{4, k^3, 2(3)k+12, k if k>3}(12)"),
            ("vector{(ik,0),(k,l) if min(k,l)<i}(j,i+1)", "vector{(3k,0),(k,l) if min(k,l)<3}(12,4)"),
            ("take-away{k<=im}(j) + pass(*i + *j)", "take-away{k<=3m}(12) + pass(*3 + *12)"),
            ("circle(0.77, i+j) + fibonacci-nim(i)", "circle(0.77, 15) + fibonacci-nim(3)"),
        ] {
            assert_eq!(written(text, ["i", "j"]).as_deref(), Ok(expected));
        }
        assert_eq!(written("x x chomp(xxy) + nim(2x+1)", ["x", "y"]).unwrap(), "3 x chomp(3x12) + nim(7)");
        assert_eq!(written("dawson's-chess(s) + nim(n)", ["s", "n"]).unwrap(), "dawson's-chess(3) + nim(12)");
        assert_eq!(written("chomp(rows x r)", ["r", "rows"]).unwrap(), "chomp(12 x 3)");
    }

    #[test]
    fn what_could_be_misread_is_refused() {
        for (text, cause) in [
            ("subtract{1,n}(i)", "n is the heap"),
            ("*(i0) + *n", "does not occur"),
            ("*(i#) + *n", "compact form"),
            ("kayles(i-n)", "negative"),
            ("kayles(10,000+i, n)", "starts with 0"),
            ("kayles(1 000+i, n)", "starts with 0"),
            ("nim(2^2i-1, n)", "a power has"),
            ("*2^i^2 + *n", "a power has"),
            ("nim(i*n)", "is written 2i"),
            ("0.I7(i, n)", "digit or a variable"),
            ("kayles(i, 99999^n)", "too large"),
        ] {
            assert!(written(text, ["i", "n"]).unwrap_err().contains(cause), "{text}");
        }
    }
}

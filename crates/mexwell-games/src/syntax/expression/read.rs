//! Reads a formula, from the loosest operation to the tightest.

use super::number::Number;
use super::{Expression, Kind, Node};
use crate::syntax::{Cursor, NotationError, Parse};

/// In bytes. It bounds the recursion, here and in evaluating.
const LONGEST: usize = 500;

const FUNCTIONS: [(&str, Kind); 8] = [
    ("abs", Kind::Abs),
    ("floor", Kind::Floor),
    ("ceil", Kind::Ceil),
    ("sqrt", Kind::Sqrt),
    ("min", Kind::Min),
    ("max", Kind::Max),
    ("gcd", Kind::Gcd),
    ("xor", Kind::Xor),
];
const JOINING_WORDS: [&str; 6] = ["and", "or", "xor", "mod", "if", "for"];
/// A sign comes before those that it starts with.
const COMPARISONS: [(&[&str], [bool; 3]); 6] = [
    (&["<=", "≤"], [true, true, false]),
    (&[">=", "≥"], [false, true, true]),
    (&["!=", "≠", "<>"], [true, false, true]),
    (&["==", "="], [false, true, false]),
    (&["<"], [true, false, false]),
    (&[">"], [false, false, true]),
];

impl Expression {
    /// Reads as much as makes a formula in the variables with these `names`.
    pub fn read(cursor: &mut Cursor, names: &[&str]) -> Parse<Self> {
        cursor.skip_space();
        let start = cursor.at;
        let root = Reader { cursor, names, start }.either()?;
        cursor.at = start + root.place.end;
        Ok(Self {
            start,
            typed: cursor.taken_since(start).into(),
            names: names.iter().map(|&name| name.into()).collect(),
            root,
        })
    }

    /// If the item of a list that comes next has the `letter` as a word, or beside these `others`, where it ends.
    pub fn end_of_item_with(cursor: &mut Cursor, letter: char, others: &str) -> Option<usize> {
        let start = cursor.at;
        while cursor.peek().is_some_and(|c| !",;}".contains(c)) && cursor.at <= start + LONGEST {
            cursor.bump_group();
        }
        let (item, end) = (cursor.taken_since(start), std::mem::replace(&mut cursor.at, start));
        let is_letter = |c: char| c.eq_ignore_ascii_case(&letter);
        let mut words = item.split(|c: char| !c.is_alphabetic());
        words
            .any(|word| word.contains(is_letter) && word.chars().all(|c| is_letter(c) || others.contains(c)))
            .then_some(end)
    }

    /// Whether `word` has a meaning of its own in a formula.
    pub fn is_keyword(word: &str) -> bool {
        let mut words = FUNCTIONS.iter().map(|(name, _)| name).chain(&JOINING_WORDS).chain(&["not", "phi"]);
        words.any(|known| known.eq_ignore_ascii_case(word))
    }
}

struct Reader<'a, 'b> {
    cursor: &'a mut Cursor<'b>,
    names: &'a [&'a str],
    start: usize,
}

impl<'b> Reader<'_, 'b> {
    fn eat(&mut self, signs: &[&str]) -> bool {
        self.cursor.skip_space();
        let is_next = |sign: &&&str| match sign.starts_with(char::is_alphabetic) {
            true => self.word().eq_ignore_ascii_case(sign),
            false => self.cursor.rest().starts_with(**sign),
        };
        let length = signs.iter().find(is_next).map(|sign| sign.len());
        self.cursor.at += length.unwrap_or(0);
        length.is_some()
    }

    fn word(&self) -> &'b str {
        self.cursor.rest().split(|c: char| !c.is_alphabetic()).next().unwrap_or_default()
    }

    fn here(&mut self) -> usize {
        self.cursor.skip_space();
        self.cursor.at - self.start
    }

    fn fault(&self, place: std::ops::Range<usize>, cause: &str) -> NotationError {
        self.cursor.error_at(self.start + place.start..self.start + place.end, cause)
    }

    /// An operation that starts at `first`, and ends with its last operand.
    fn node(&self, kind: Kind, first: usize, operands: Vec<Node>) -> Parse<Node> {
        let takes_conditions = matches!(kind, Kind::And | Kind::Or | Kind::Not);
        if let Some(wrong) = operands.iter().find(|operand| operand.is_condition() != takes_conditions) {
            let wanted = if takes_conditions { "a condition, such as k < 5" } else { "a number" };
            return Err(self.fault(wrong.place.clone(), &format!("this must be {wanted}")));
        }
        let end = operands.last().map_or(self.cursor.at - self.start, |last| last.place.end);
        Ok(Node { kind, place: first..end, operands })
    }

    fn joined(&self, kind: Kind, left: Node, right: Node) -> Parse<Node> {
        self.node(kind, left.place.start, vec![left, right])
    }

    fn chain(&mut self, signs: &[&str], kind: Kind, operand: fn(&mut Self) -> Parse<Node>) -> Parse<Node> {
        let mut left = operand(self)?;
        while self.eat(signs) {
            let right = operand(self)?;
            left = self.joined(kind, left, right)?;
        }
        Ok(left)
    }

    fn either(&mut self) -> Parse<Node> {
        self.chain(&["or"], Kind::Or, |reader| reader.chain(&["and"], Kind::And, Self::comparison))
    }

    /// `a < b < c` says both.
    fn comparison(&mut self) -> Parse<Node> {
        let first = self.within_limit()?;
        if self.eat(&["not"]) {
            let operand = self.comparison()?;
            return self.node(Kind::Not, first, vec![operand]);
        }
        let side = |reader: &mut Self| reader.chain(&["xor", "⊕"], Kind::Xor, Self::sum);
        let (mut left, mut all) = (side(self)?, None);
        while let Some(&(_, holds)) = COMPARISONS.iter().find(|(signs, _)| self.eat(signs)) {
            let right = side(self)?;
            let pair = self.joined(Kind::Compare(holds), left, right.clone())?;
            all = Some(match all {
                Some(earlier) => self.joined(Kind::And, earlier, pair)?,
                None => pair,
            });
            left = right;
        }
        Ok(all.unwrap_or(left))
    }

    fn sum(&mut self) -> Parse<Node> {
        let (mut left, _) = self.product()?;
        loop {
            let kind = match () {
                () if self.eat(&["+"]) => Kind::Add,
                () if self.eat(&["-", "−"]) => Kind::Subtract,
                () => return Ok(left),
            };
            let (right, has_mod) = self.product()?;
            left = self.joined(kind, left, right)?;
            if has_mod {
                return Err(self.fault(left.place, "it is unclear what `mod` applies to; add brackets"));
            }
        }
    }

    /// With whether it has the word `mod`.
    fn product(&mut self) -> Parse<(Node, bool)> {
        let (mut left, mut has_mod, mut has_divided) = (self.power()?, false, false);
        loop {
            let (kind, is_implied) = match () {
                () if self.eat(&["*", "·", "×"]) => (Kind::Multiply, false),
                () if self.eat(&["/"]) => (Kind::Divide, false),
                () if self.eat(&["%"]) => (Kind::Remainder, false),
                () if self.eat(&["mod"]) => {
                    has_mod = true;
                    (Kind::Remainder, false)
                }
                () if self.is_factor_next() => (Kind::Multiply, true),
                () => return Ok((left, has_mod)),
            };
            let right = self.power()?;
            left = self.joined(kind, left, right)?;
            if std::mem::replace(&mut has_divided, kind != Kind::Multiply) && is_implied {
                return Err(self.fault(left.place, "it is unclear where the divisor ends; add brackets"));
            }
        }
    }

    fn is_factor_next(&self) -> bool {
        let word = self.word();
        self.cursor.rest().starts_with(['(', '√'])
            || !word.is_empty() && !JOINING_WORDS.iter().any(|joining| joining.eq_ignore_ascii_case(word))
    }

    fn within_limit(&mut self) -> Parse<usize> {
        let too_long =
            |reader: &Self| reader.cursor.error(format!("a formula has at most {LONGEST} characters"));
        Some(self.here()).filter(|&length| length <= LONGEST).ok_or_else(|| too_long(self))
    }

    fn power(&mut self) -> Parse<Node> {
        let first = self.within_limit()?;
        for (signs, kind) in [(&["-", "−"][..], Kind::Negate), (&["√"], Kind::Sqrt)] {
            if self.eat(signs) {
                let operand = self.power()?;
                return self.node(kind, first, vec![operand]);
            }
        }
        let base = self.atom()?;
        let place = self.here();
        if let Some((_, power)) = [("²", 2), ("³", 3)].into_iter().find(|(sign, _)| self.eat(&[sign])) {
            let exponent = self.node(Kind::Constant(Number::from(power)), place, Vec::new())?;
            return self.joined(Kind::Power, base, exponent);
        } else if !self.eat(&["^", "**"]) {
            return Ok(base);
        }
        let exponent = self.power()?;
        self.joined(Kind::Power, base, exponent)
    }

    /// `inner`, with the brackets around it, from `first` to here.
    fn closed(&mut self, first: usize, close: char, inner: Node) -> Parse<Node> {
        self.cursor.expect(close)?;
        Ok(Node { place: first..self.cursor.at - self.start, ..inner })
    }

    fn atom(&mut self) -> Parse<Node> {
        let (first, word) = (self.here(), self.word());
        if self.eat(&["("]) {
            let inner = self.either()?;
            return self.closed(first, ')', inner);
        } else if self.eat(&["|"]) {
            let operand = self.sum()?;
            let inner = self.node(Kind::Abs, first, vec![operand])?;
            return self.closed(first, '|', inner);
        } else if word.is_empty() {
            return self.number(first);
        }
        let named = |word: &str| {
            let exact = self.names.iter().position(|name| *name == word);
            exact.or_else(|| self.names.iter().position(|name| name.eq_ignore_ascii_case(word)))
        };
        // Letters side by side are a product.
        let letters: Option<Vec<usize>> = word.split_inclusive(|_| true).map(named).collect();
        let variable = named(word).or(letters.filter(|_| !Expression::is_keyword(word)).map(|all| all[0]));
        if let Some(variable) = variable {
            self.cursor.at += self.names[variable].len();
            return self.node(Kind::Variable(variable), first, Vec::new());
        } else if self.eat(&["phi", "φ"]) {
            return self.node(Kind::Constant(Number::PHI), first, Vec::new());
        } else if let Some(&(name, kind)) = FUNCTIONS.iter().find(|(name, _)| self.eat(&[name])) {
            self.cursor.expect('(')?;
            let mut operands = vec![self.either()?];
            while matches!(name, "min" | "max" | "gcd" | "xor") && self.eat(&[","]) {
                operands.push(self.either()?);
            }
            let call = self.node(kind, first, operands)?;
            return self.closed(first, ')', call);
        }
        let letters = match self.names {
            [only] => format!("the letter here is {only}"),
            [others @ .., last] => format!("the letters here are {} and {last}", others.join(", ")),
            [] => "no letter can stand here".to_owned(),
        };
        Err(self.fault(first..first + word.len(), &format!("`{word}` has no value: {letters}")))
    }

    fn number(&mut self, first: usize) -> Parse<Node> {
        let digits = self.cursor.take_while(|c| c.is_ascii_digit());
        let after = self.cursor.rest().as_bytes();
        let number: i128 = match after {
            _ if digits.is_empty() => return Err(self.cursor.expected("a number or a letter")),
            [b'.', b'0'..=b'9', ..] => {
                self.cursor.take_while(|c| c.is_ascii_digit() || c == '.');
                return Err(self.cursor.error_from(self.start + first, "write a fraction, such as 3/2"));
            }
            [b'e' | b'E', b'0'..=b'9', ..] => {
                self.cursor.at = self.start + first;
                self.cursor.number("a number", 0..=u64::MAX)?.into()
            }
            _ => digits
                .parse()
                .map_err(|_| self.cursor.error_from(self.start + first, "this overflows, past 2^127"))?,
        };
        self.node(Kind::Constant(Number::from(number)), first, Vec::new())
    }
}

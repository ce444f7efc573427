//! Formulas such as `k(k+1)/2`, and conditions such as `i+1 < j and j mod 3 = 0`. Their arithmetic is exact.

mod number;
mod read;

use std::cmp::Ordering;
use std::fmt;
use std::ops::Range;

use itertools::Itertools;
use num_integer::Integer;

use self::number::{Exact, Number};
use super::NotationError;

/// A formula or a condition in some variables. It prints as it was typed, without needless space.
#[derive(Clone, Debug)]
pub struct Expression {
    /// Where it stood in the text that it was read from.
    pub start: usize,
    typed: Box<str>,
    names: Box<[Box<str>]>,
    root: Node,
}

#[derive(Clone, Debug)]
struct Node {
    kind: Kind,
    /// In the typed text.
    place: Range<usize>,
    operands: Vec<Node>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Constant(Number),
    Variable(usize),
    Add,
    Subtract,
    Negate,
    Multiply,
    Divide,
    Remainder,
    Power,
    Xor,
    Abs,
    Floor,
    Ceil,
    Sqrt,
    Min,
    Max,
    Gcd,
    /// Whether it holds if the left side is less, equal, and greater.
    Compare([bool; 3]),
    And,
    Or,
    Not,
}

type Failure = (Range<usize>, &'static str);

impl Node {
    fn is_condition(&self) -> bool {
        matches!(self.kind, Kind::Compare(_) | Kind::And | Kind::Or | Kind::Not)
    }

    fn uses(&self, variable: usize) -> bool {
        self.kind == Kind::Variable(variable) || self.operands.iter().any(|operand| operand.uses(variable))
    }

    /// A condition has the value 1 or 0.
    fn value(&self, values: &[u64]) -> Result<Number, Failure> {
        let (first, others) = match (self.kind, self.operands.split_first()) {
            (Kind::Constant(number), _) => return Ok(number),
            (Kind::Variable(variable), _) => return Ok(i128::from(values[variable]).into()),
            (_, operands) => operands.expect("an operation has operands"),
        };
        let at_fault = |cause| (self.place.clone(), cause);
        let mut value = first.value(values)?;
        for other in others {
            // So `j > 0 and i mod j = 0` never divides by zero.
            if matches!((self.kind, value.as_whole()), (Kind::And, Some(0)) | (Kind::Or, Some(1))) {
                break;
            }
            value = self.kind.of_two(value, other.value(values)?).map_err(at_fault)?;
        }
        self.kind.of_one(value).map_err(at_fault)
    }
}

impl Kind {
    fn of_one(self, x: Number) -> Exact {
        Ok(match self {
            Self::Negate => x.negated(),
            Self::Abs if x.floor()? < 0 => x.negated(),
            Self::Floor => x.floor()?.into(),
            Self::Ceil => (-x.negated().floor()?).into(),
            Self::Sqrt => x.square_root()?,
            Self::Not => i128::from(x == 0.into()).into(),
            _ => x,
        })
    }

    fn of_two(self, x: Number, y: Number) -> Exact {
        let whole = || {
            let both = x.as_whole().zip(y.as_whole()).filter(|&(x, y)| self == Self::Gcd || x.min(y) >= 0);
            both.ok_or("xor and gcd take whole numbers, and xor no negative one")
        };
        match self {
            Self::Add => x.plus(y),
            Self::Subtract => x.plus(y.negated()),
            Self::Multiply => x.times(y),
            Self::Divide => x.times(y.reciprocal()?),
            Self::Remainder => x.remainder(y),
            Self::Power => x.power(y),
            Self::Xor => whole().map(|(x, y)| (x ^ y).into()),
            Self::Gcd => whole().map(|(x, y)| x.gcd(&y).into()),
            Self::Min => Ok(if x.compare(y)? == Ordering::Greater { y } else { x }),
            Self::Max => Ok(if x.compare(y)? == Ordering::Less { y } else { x }),
            Self::Compare(holds) => Ok(i128::from(holds[(x.compare(y)? as i8 + 1) as usize]).into()),
            _ => Ok(y),
        }
    }
}

impl Expression {
    pub fn is_condition(&self) -> bool {
        self.root.is_condition()
    }

    pub fn uses(&self, variable: usize) -> bool {
        self.root.uses(variable)
    }

    /// Its number, if it is just a variable.
    pub fn as_variable(&self) -> Option<usize> {
        if let Kind::Variable(variable) = self.root.kind { Some(variable) } else { None }
    }

    /// If it says that `variable` is at most, or below, some formula without it, the most that the variable may be.
    pub fn as_bound_on(&self, variable: usize) -> Option<Self> {
        let (Kind::Compare([true, may_equal, false]), [left, right]) =
            (self.root.kind, &self.root.operands[..])
        else {
            return None;
        };
        let node = |kind, operands| Node { kind, place: right.place.clone(), operands };
        let below = [node(Kind::Ceil, vec![right.clone()]), node(Kind::Constant(1.into()), Vec::new())];
        let root = if may_equal { right.clone() } else { node(Kind::Subtract, below.into()) };
        (left.kind == Kind::Variable(variable) && !right.uses(variable))
            .then(|| Self { root, ..self.clone() })
    }

    /// Its value, rounded down; 1 or 0 for a condition.
    pub fn value(&self, values: &[u64]) -> Result<i128, NotationError> {
        let value = self.root.value(values);
        let floor = value.and_then(|value| value.floor().map_err(|cause| (self.root.place.clone(), cause)));
        floor.map_err(|(place, cause)| self.fault_at(place, values, cause))
    }

    pub fn holds(&self, values: &[u64]) -> Result<bool, NotationError> {
        Ok(self.value(values)? != 0)
    }

    /// An error about all of it, for these values.
    pub fn fault(&self, values: &[u64], cause: &str) -> NotationError {
        self.fault_at(self.root.place.clone(), values, cause)
    }

    fn fault_at(&self, place: Range<usize>, values: &[u64], cause: &str) -> NotationError {
        let used = self.names.iter().zip(values).enumerate().filter(|&(variable, _)| self.uses(variable));
        let given = used.map(|(_, (name, value))| format!("{name}={value}")).join(", ");
        let formula = self.typed.split_whitespace().join(" ");
        let with = if given.is_empty() { given } else { format!(" with {given}") };
        NotationError::new(&self.typed, place, format!("in {formula}{with}, {cause}"))
    }
}

impl fmt::Display for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_word = |text: &str| text.len() > 1 && text.chars().all(char::is_alphabetic);
        let mut before = "";
        for piece in self.typed.split_whitespace() {
            let joins = before.ends_with(char::is_alphanumeric) && piece.starts_with(char::is_alphanumeric);
            let has_gap = !before.is_empty() && (joins || is_word(before) || is_word(piece));
            write!(f, "{}{}", if has_gap { " " } else { "" }, piece.to_lowercase())?;
            before = piece;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::Cursor;

    fn value(text: &str, values: [u64; 2]) -> Result<i128, NotationError> {
        Cursor::read_all(text, |cursor| Expression::read(cursor, &["i", "j"]))?.value(&values)
    }

    #[test]
    fn arithmetic_is_exact_and_is_rounded_down_at_the_end() {
        for (text, expected) in [
            ("i(i+1)/2", 28),
            ("i/2*(i+1)", 28),
            ("-i/2", -4),
            ("2ij - J", 39),
            ("2^j^2 + 2**j - -1", 521),
            ("-j^2 + i*2^-1", -6),
            ("(i+j) mod 4 + 10 * (-i % 4)", 12),
            ("i xor j + 1", 3),
            ("|j-i| + abs(i-j) + min(i,j,2) + max(i,j) + gcd(6,j)", 20),
            ("ceil(i/2) + floor(sqrt(i)) + sqrt(9/4)*2", 9),
            ("phi^2 = phi + 1 and 1/phi = phi - 1 and sqrt(2)sqrt(2) == 2", 1),
            ("j < 5 <= i and not i = 2j or 1/0 = 1", 1),
            ("i = 15/2 or j != 3 or j ≥ 4", 0),
        ] {
            assert_eq!(value(text, [7, 3]), Ok(expected), "{text}");
        }
    }

    #[test]
    fn a_multiple_of_the_golden_ratio_is_right_where_floating_point_is_not() {
        let (mut low, mut high) = (1u64, 2u64);
        for index in 0..80 {
            // The ratios of Fibonacci numbers lie above and below φ in turn.
            assert_eq!(value("floor(i*phi)", [low, 0]), Ok(i128::from(high) - i128::from(index % 2 == 0)));
            assert_eq!(value("ceil(-i*phi) + floor(i*phi)", [low, 0]), Ok(0));
            (low, high) = (high, low + high);
        }
    }

    #[test]
    fn a_fault_is_named_at_its_place() {
        for (text, place, cause) in [
            ("1 + i/(j-3)", "i/(j-3)", "with i=7, j=3, this divides by zero"),
            ("i + 9^(9i)", "9^(9i)", "overflows"),
            ("sqrt(2) + sqrt(j)", "sqrt(2) + sqrt(j)", "two square roots"),
            ("i + k", "k", "the letters here are i and j"),
            ("1/2i", "1/2i", "brackets"),
            ("i+j mod 2", "i+j mod 2", "brackets"),
            ("i and j < 2", "i", "a condition"),
            ("(i<j) + 1", "(i<j)", "a number"),
            ("1.5i", "1.5", "fraction"),
            ("i 2", "2", "expected"),
        ] {
            let fault = value(text, [7, 3]).unwrap_err();
            assert!(&text[fault.span()] == place && fault.cause().contains(cause), "{text}: {fault}");
        }
    }
}

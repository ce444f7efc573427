//! Exact numbers (a + b√d) / c, so that `floor(k*phi)` is right for every k.

use std::cmp::Ordering;

use num_integer::Integer;

pub(super) type Exact<T = Number> = Result<T, &'static str>;

const OVERFLOW: &str = "this overflows, past 2^127";
const TWO_ROOTS: &str = "this mixes two square roots; put floor(…) around each";

/// In lowest terms, with `over` positive. The `radicand` is no square, and is 0 exactly if `roots` is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Number {
    whole: i128,
    roots: i128,
    radicand: i128,
    over: i128,
}

impl From<i128> for Number {
    fn from(whole: i128) -> Self {
        Self { whole, roots: 0, radicand: 0, over: 1 }
    }
}

/// The sum of the products. Every result can be negated.
fn dot<const N: usize>(pairs: [(i128, i128); N]) -> Exact<i128> {
    let sum = pairs.into_iter().try_fold(0i128, |sum, (a, b)| sum.checked_add(a.checked_mul(b)?));
    sum.filter(|&sum| sum != i128::MIN).ok_or(OVERFLOW)
}

impl Number {
    pub const PHI: Self = Self { whole: 1, roots: 1, radicand: 5, over: 2 };

    fn new(whole: i128, roots: i128, radicand: i128, over: i128) -> Self {
        let divisor = whole.gcd(&roots).gcd(&over) * over.signum();
        let radicand = if roots == 0 { 0 } else { radicand };
        Self { whole: whole / divisor, roots: roots / divisor, radicand, over: over / divisor }
    }

    pub fn as_whole(self) -> Option<i128> {
        (self.over == 1 && self.roots == 0).then_some(self.whole)
    }

    fn radicand_with(self, other: Self) -> Exact<i128> {
        let is_shared = self.radicand == other.radicand || self.roots == 0 || other.roots == 0;
        is_shared.then_some(self.radicand.max(other.radicand)).ok_or(TWO_ROOTS)
    }

    pub fn negated(self) -> Self {
        Self { whole: -self.whole, roots: -self.roots, ..self }
    }

    pub fn plus(self, other: Self) -> Exact {
        if let Some((a, b)) = self.as_whole().zip(other.as_whole()) {
            return dot([(a, 1), (b, 1)]).map(Self::from);
        }
        Ok(Self::new(
            dot([(self.whole, other.over), (other.whole, self.over)])?,
            dot([(self.roots, other.over), (other.roots, self.over)])?,
            self.radicand_with(other)?,
            dot([(self.over, other.over)])?,
        ))
    }

    pub fn times(self, other: Self) -> Exact {
        if let Some((a, b)) = self.as_whole().zip(other.as_whole()) {
            return dot([(a, b)]).map(Self::from);
        }
        let radicand = self.radicand_with(other)?;
        Ok(Self::new(
            dot([(self.whole, other.whole), (dot([(self.roots, other.roots)])?, radicand)])?,
            dot([(self.whole, other.roots), (self.roots, other.whole)])?,
            radicand,
            dot([(self.over, other.over)])?,
        ))
    }

    pub fn reciprocal(self) -> Exact {
        let Self { whole, roots, radicand, over } = self;
        match dot([(whole, whole), (dot([(roots, -roots)])?, radicand)]) {
            _ if whole == 0 && roots == 0 => Err("this divides by zero"),
            _ if roots == 0 => Ok(Self::new(over, 0, 0, whole)),
            norm => Ok(Self::new(dot([(over, whole)])?, dot([(over, -roots)])?, radicand, norm?)),
        }
    }

    /// It has the sign of `divisor`.
    pub fn remainder(self, divisor: Self) -> Exact {
        let quotient = self.times(divisor.reciprocal()?)?.floor()?;
        self.plus(divisor.times(quotient.into())?.negated())
    }

    pub fn power(self, exponent: Self) -> Exact {
        let exponent = exponent.as_whole().ok_or("an exponent must be a whole number")?;
        let base = if exponent < 0 { self.reciprocal()? } else { self };
        let bits = (0..128 - exponent.abs().leading_zeros()).rev().map(|bit| exponent.abs() >> bit & 1);
        bits.into_iter().try_fold(Self::from(1), |power, bit| {
            power.times(power).and_then(|square| if bit == 1 { square.times(base) } else { Ok(square) })
        })
    }

    pub fn square_root(self) -> Exact {
        if self.roots != 0 || self.whole < 0 {
            return Err("a square root is taken only of a whole number or a fraction, 0 or more");
        }
        let radicand = dot([(self.whole, self.over)])?;
        Ok(match radicand.isqrt() {
            root if root * root == radicand => Self::new(root, 0, 0, self.over),
            _ => Self::new(0, 1, radicand, self.over),
        })
    }

    pub fn floor(self) -> Exact<i128> {
        if let Some(whole) = self.as_whole() {
            return Ok(whole);
        }
        let root = dot([(dot([(self.roots, self.roots)])?, self.radicand)])?.isqrt();
        let below = if self.roots < 0 { -root - 1 } else { root };
        Ok(dot([(self.whole, 1), (below, 1)])?.div_euclid(self.over))
    }

    pub fn compare(self, other: Self) -> Exact<Ordering> {
        let difference = self.plus(other.negated())?;
        Ok(match difference.floor()? {
            0 if difference != Self::from(0) => Ordering::Greater,
            floor => floor.cmp(&0),
        })
    }
}

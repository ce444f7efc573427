//! What a subtraction game may take: numbers, ranges, named sets, formulas in k, and amounts that depend on the heap n.

use std::fmt;
use std::sync::{Arc, LazyLock};

use itertools::Itertools;

use super::listing::Listing;
use crate::budget::Budget;
use crate::rules::{Halt, MAX_SIZE, RulesError};
use crate::syntax::{Cursor, Expression, Parse};

/// The last heap of a game whose values have no formula, and the last number whose primality is known.
pub(super) const LAST_TABLED_HEAP: u64 = 10_000_000;
const LARGEST_FACTOR: u64 = 1000;

static PRIMES: LazyLock<Vec<u32>> = LazyLock::new(|| {
    let (mut is_composite, mut primes) = (vec![false; LAST_TABLED_HEAP as usize + 1], Vec::new());
    for number in 2..is_composite.len() {
        if !is_composite[number] {
            primes.push(number as u32);
            is_composite
                .iter_mut()
                .skip(number.saturating_mul(number))
                .step_by(number)
                .for_each(|is| *is = true);
        }
    }
    primes
});

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Amounts {
    /// Whether every amount may be taken but those listed.
    pub(super) is_all_but: bool,
    /// Ascending, without repeats.
    pub(super) items: Vec<Item>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Item {
    /// With both ends. One amount is a range too.
    Range(Bound, Bound),
    Squares,
    Cubes,
    Primes,
    Fibonacci,
    /// From the zeroth, 1.
    Powers(u64),
    Divisors,
    ProperDivisors,
    Triangular,
    Listed(Arc<Listing>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Bound {
    Fixed(u64),
    /// ⌊times · n / over⌋ + plus.
    Share {
        times: u64,
        over: u64,
        plus: i64,
    },
    /// ⌊√n⌋.
    Root,
}

static SETS: [(&str, Item); 7] = [
    ("squares", Item::Squares),
    ("cubes", Item::Cubes),
    ("triangular", Item::Triangular),
    ("primes", Item::Primes),
    ("fibonacci", Item::Fibonacci),
    ("divisors", Item::Divisors),
    ("proper divisors", Item::ProperDivisors),
];

/// Takes `words` in any case, if they come next.
fn eat_words(cursor: &mut Cursor, words: &str) -> bool {
    let start = cursor.at;
    let found = words.split(' ').all(|word| {
        cursor.take_while(|c| c.is_whitespace() || c == '_' || c == '-' && !words.starts_with(word));
        cursor.take_while(char::is_alphabetic).eq_ignore_ascii_case(word)
    });
    cursor.at = if found { cursor.at } else { start };
    found
}

impl Bound {
    fn at(self, heap: u64) -> u64 {
        match self {
            Self::Fixed(amount) => amount,
            Self::Share { times, over, plus } => {
                let amount = i128::from(times) * i128::from(heap) / i128::from(over) + i128::from(plus);
                amount.clamp(0, u64::MAX.into()) as u64
            }
            Self::Root => heap.isqrt(),
        }
    }

    fn read(cursor: &mut Cursor) -> Parse<Self> {
        if eat_words(cursor, "sqrt") || cursor.eat('√') {
            let is_bracketed = cursor.eat('(');
            if !eat_words(cursor, "n") || is_bracketed && !cursor.eat(')') {
                return Err(cursor.expected("the heap n, as in sqrt(n)"));
            }
            return Ok(Self::Root);
        }
        let start = cursor.at;
        let times = if eat_words(cursor, "n") {
            1
        } else {
            let number = cursor.number("an amount to take", 1..=MAX_SIZE)?;
            if !eat_words(cursor, "n") {
                return Ok(Self::Fixed(number));
            } else if number > LARGEST_FACTOR {
                return Err(cursor.error_from(start, format!("a factor of n is at most {LARGEST_FACTOR}")));
            }
            number
        };
        let over = if cursor.eat('/') { cursor.number("a divisor of n", 1..=LARGEST_FACTOR)? } else { 1 };
        let sign = if cursor.eat('+') { 1 } else { -i64::from(cursor.eat('-') || cursor.eat('−')) };
        let plus = if sign == 0 { 0 } else { sign * cursor.number("a number", 0..=MAX_SIZE)? as i64 };
        Ok(Self::Share { times, over, plus })
    }
}

impl Item {
    fn read(cursor: &mut Cursor) -> Parse<Self> {
        cursor.skip_space();
        let start = cursor.at;
        if Expression::end_of_item_with(cursor, 'k', "").is_some() {
            return Ok(Self::Listed(Listing::read(cursor)?.into()));
        } else if cursor.peek() == Some('(') {
            return Err(cursor.error("a game on several heaps is written as in vector{(1,0),(k,k)}(3,5)"));
        } else if let Some((_, set)) = SETS.iter().find(|(name, _)| eat_words(cursor, name)) {
            let _is_spelt_out = eat_words(cursor, "numbers");
            return Ok(set.clone());
        } else if eat_words(cursor, "powers of") {
            return Ok(Self::Powers(cursor.number("the base of the powers", 2..=MAX_SIZE)?));
        } else if !["", "n", "sqrt"].contains(&cursor.take_while(char::is_alphabetic).to_lowercase().as_str())
        {
            let (name, sets) = (cursor.taken_since(start), SETS.iter().map(|(name, _)| name).join(", "));
            let cause = format!(
                "no set is called `{name}`; there are {sets}, powers of 2, and formulas such as k(k+1)/2"
            );
            return Err(cursor.error_from(start, cause));
        }
        cursor.at = start;
        let first = Bound::read(cursor)?;
        cursor.skip_space();
        if !cursor.rest().starts_with("..") && !cursor.rest().starts_with('…') {
            return Ok(Self::Range(first, first));
        }
        cursor.take_while(|c| ".…".contains(c));
        match (first, Bound::read(cursor)?) {
            (Bound::Fixed(first), Bound::Fixed(last)) if first > last => {
                Err(cursor.error_from(start, format!("this range is empty; write {last}..{first}")))
            }
            (first, last) => Ok(Self::Range(first, last)),
        }
    }

    /// The amounts from 1 to `heap`, ascending.
    fn within(&self, heap: u64, budget: &Budget) -> Result<Box<dyn Iterator<Item = u64>>, Halt> {
        let amounts: Box<dyn Iterator<Item = u64>> = match *self {
            Self::Listed(ref listing) => {
                let amounts = listing.reaching(heap, budget)?;
                Box::new((0..amounts.len()).map(move |index| amounts[index]))
            }
            Self::Triangular => Box::new((1..).map(|side| side * (side + 1) / 2)),
            Self::Range(first, last) => Box::new(first.at(heap).max(1)..=last.at(heap)),
            Self::Squares => Box::new((1..).map(|root| root * root)),
            Self::Cubes => Box::new((1..).map(|root| root * root * root)),
            Self::Primes if heap > LAST_TABLED_HEAP => {
                return Err(RulesError::TooLarge(format!(
                    "primes are taken from heaps up to {LAST_TABLED_HEAP}"
                ))
                .into());
            }
            Self::Primes => Box::new(PRIMES.iter().map(|&prime| prime.into())),
            Self::Fibonacci => {
                let next = |&(low, high): &(u64, u64)| Some((high, low.checked_add(high)?));
                Box::new(std::iter::successors(Some((1, 2)), next).map(|(low, _)| low))
            }
            Self::Powers(base) => {
                Box::new(std::iter::successors(Some(1), move |power| base.checked_mul(*power)))
            }
            Self::Divisors => Box::new(divisors(heap, budget)?.into_iter()),
            Self::ProperDivisors => Box::new(divisors(heap, budget)?.into_iter().dropping_back(1)),
        };
        Ok(Box::new(amounts.take_while(move |&amount| amount <= heap)))
    }

    /// Whether some heap has one of its amounts.
    fn is_ever_taken(&self) -> bool {
        let Self::Range(first, last) = *self else { return true };
        let is_taken = |heap: u64| first.at(heap).max(1) <= last.at(heap).min(heap);
        // Shares are straight lines but for rounding. So if a stretch of heaps has an amount, that shows near one
        // of its ends: at a small heap, a large one, or where a bound passes 1, the heap or a fixed bound.
        let fixed = [first, last].map(|bound| bound.at(0).max(1));
        let turns = [first, last].into_iter().flat_map(|bound| match bound {
            Bound::Share { times, over, plus } => {
                let reaching = |amount: u64| (i128::from(amount) - i128::from(plus)) * i128::from(over);
                let passes = fixed.into_iter().chain([1]).map(|amount| reaching(amount) / i128::from(times));
                let meets_heap = reaching(0).checked_div(i128::from(times) - i128::from(over));
                passes.chain(meets_heap).map(|heap| heap.clamp(0, MAX_SIZE.into()) as u64).collect()
            }
            Bound::Fixed(amount) => vec![amount],
            Bound::Root => Vec::new(),
        });
        let near = |turn: u64| turn.saturating_sub(LARGEST_FACTOR)..=turn + LARGEST_FACTOR;
        is_taken(MAX_SIZE) || turns.chain((0..62).map(|bits| 1 << bits)).flat_map(near).any(is_taken)
    }

    /// The ends, if it is a range of plain numbers.
    pub fn fixed_range(&self) -> Option<(u64, u64)> {
        if let Self::Range(Bound::Fixed(first), Bound::Fixed(last)) = *self {
            Some((first, last))
        } else {
            None
        }
    }

    pub fn depends_on_heap(&self) -> bool {
        matches!(self, Self::Range(..) | Self::Divisors | Self::ProperDivisors)
            && self.fixed_range().is_none()
    }
}

/// Ascending. `number` is positive.
fn divisors(mut number: u64, budget: &Budget) -> Result<Vec<u64>, Halt> {
    let (mut divisors, mut trial) = (vec![1], 2);
    while number > 1 {
        let (factor, coprime) = (if trial * trial > number { number } else { trial }, divisors.len());
        while number.is_multiple_of(factor) {
            number /= factor;
            divisors.extend(
                divisors[divisors.len() - coprime..].iter().map(|divisor| divisor * factor).collect_vec(),
            );
        }
        trial += 1 + trial % 2;
        if trial % (1 << 16) == 1 {
            budget.poll()?;
        }
    }
    divisors.sort_unstable();
    Ok(divisors)
}

impl Amounts {
    /// Reads a set in braces.
    pub fn read(cursor: &mut Cursor) -> Parse<Self> {
        cursor.expect('{')?;
        let start = cursor.at - 1;
        let (is_all_but, mut items) =
            (eat_words(cursor, "all but") || eat_words(cursor, "all except"), Vec::new());
        // A list of plain numbers has its own checks, for large ones written in groups of digits.
        let first = cursor.at;
        let is_plain = !cursor
            .take_while(|c| c != '}')
            .contains(|c: char| ".…√(".contains(c) || c.is_alphabetic() && !"eE".contains(c));
        cursor.at = first;
        if is_plain {
            let amounts = cursor.numbers('}', "an amount to take", 1..=MAX_SIZE)?;
            items.extend(
                amounts.into_iter().map(|amount| Item::Range(Bound::Fixed(amount), Bound::Fixed(amount))),
            );
        }
        while !is_plain && !cursor.eat('}') {
            cursor.skip_space();
            let (start, item) = (cursor.at, Item::read(cursor)?);
            if !item.is_ever_taken() {
                let cause = format!(
                    "`{item}` can never be taken: n is the size of the heap, and does not run through 1, 2, 3, …"
                );
                return Err(cursor.error_from(start, cause));
            }
            items.push(item);
            let _separated = cursor.eat(',') || cursor.eat(';');
        }
        if items.is_empty() {
            return Err(cursor.error_from(start, "the set is empty; it needs an amount to take"));
        }
        Ok(Self { is_all_but, items: items.into_iter().sorted_unstable().dedup().collect() })
    }

    pub fn depends_on_heap(&self) -> bool {
        self.items.iter().any(|item| item.depends_on_heap())
    }

    /// What may be taken from `heap`, ascending.
    pub fn within(&self, heap: u64, budget: &Budget) -> Result<Box<dyn Iterator<Item = u64>>, Halt> {
        let lists: Vec<_> = self.items.iter().map(|item| item.within(heap, budget)).try_collect()?;
        let listed: Box<dyn Iterator<Item = u64>> = match lists.into_iter().exactly_one() {
            Ok(only) => only,
            Err(lists) => Box::new(lists.kmerge().dedup()),
        };
        if !self.is_all_but {
            return Ok(listed);
        }
        let mut listed = listed.peekable();
        Ok(Box::new((1..=heap).filter(move |amount| listed.next_if_eq(amount).is_none())))
    }
}

impl fmt::Display for Bound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let unless = |is_plain: bool, text: String| if is_plain { String::new() } else { text };
        match *self {
            Self::Fixed(amount) => amount.fmt(f),
            Self::Share { times, over, plus } => write!(
                f,
                "{}n{}{}",
                unless(times == 1, times.to_string()),
                unless(over == 1, format!("/{over}")),
                unless(plus == 0, format!("{plus:+}"))
            ),
            Self::Root => f.write_str("sqrt(n)"),
        }
    }
}

impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Range(first, last) if first == last => first.fmt(f),
            Self::Range(first, last) => write!(f, "{first}..{last}"),
            Self::Powers(base) => write!(f, "powers of {base}"),
            Self::Listed(listing) => listing.fmt(f),
            _ => f.write_str(SETS.iter().find(|(_, set)| set == self).expect("the other sets have names").0),
        }
    }
}

impl fmt::Display for Amounts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "subtract{{{}{}}}",
            if self.is_all_but { "all but " } else { "" },
            self.items.iter().format(",")
        )
    }
}

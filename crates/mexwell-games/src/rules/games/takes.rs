//! What a move takes from each heap, by formulas: `(1,2)`, `k(k+1)/2`, `(k,k) if k mod 3 = 0` or `(k,l) if |k-l| < 3`.
//!
//! With the one letter k, the amounts must grow as it runs through 1, 2, 3, …, so the first that does not fit ends them.
//! With several, each amount is a letter alone or a number, so the heaps bound the letters.

use std::fmt;

use itertools::Itertools;
use smallvec::{SmallVec, smallvec};

use crate::budget::Budget;
use crate::rules::ruleset::compare_by;
use crate::rules::{Halt, MAX_SIZE};
use crate::syntax::{Cursor, Expression, NotationError, Parse};

pub const LETTERS: [&str; 3] = ["k", "l", "m"];
/// So many moves are tried when they are read, so that a fault shows at once. Later ones are checked as they are used.
const TRIED: u64 = 100;
/// So many first values of k need give no amount, if the condition forbids them, as in `k-2 if k>2`.
const MOST_SKIPPED: u64 = 1_000_000;

pub(super) type Vector = SmallVec<[u64; 4]>;
/// With where its formula starts in the whole text.
type Fault = (usize, NotationError);

#[derive(Debug)]
pub(super) struct Takes {
    amounts: Vec<Expression>,
    condition: Option<Expression>,
    has_free_letters: bool,
    spelling: String,
}

compare_by!(Takes, spelling);

impl Takes {
    /// Reads one amount, or else a list in round brackets, and any condition.
    pub fn read(cursor: &mut Cursor, is_list: bool) -> Parse<Self> {
        let letters = &LETTERS[..if is_list { 3 } else { 1 }];
        let amount = |cursor: &mut Cursor| match Expression::read(cursor, letters)? {
            wrong if wrong.is_condition() => {
                Err(cursor.error_from(wrong.start, "a condition comes after `if`"))
            }
            amount => Ok(amount),
        };
        let amounts = match is_list {
            true if cursor.eat('(') && !cursor.eat(')') => cursor.list(')', amount)?,
            true => return Err(cursor.expected("what a move takes from each heap, as in (1,2) or (k,k)")),
            false => vec![amount(cursor)?],
        };
        let condition = cursor.eat_word("if").then(|| Expression::read(cursor, letters)).transpose()?;
        let spelling = match (amounts.iter().join(","), &condition) {
            (list, None) if is_list => format!("({list})"),
            (list, Some(condition)) if is_list => format!("({list}) if {condition}"),
            (amount, None) => amount,
            (amount, Some(condition)) => format!("{amount} if {condition}"),
        };
        let has_free_letters = amounts.iter().any(|amount| amount.uses(1) || amount.uses(2));
        let takes = Self { amounts, condition, has_free_letters, spelling };
        takes.confirm().map_err(|(start, fault)| cursor.placed(start, &fault))?;
        Ok(takes)
    }

    fn confirm(&self) -> Result<(), Fault> {
        let fault = |formula: &Expression, cause: &str| Err((formula.start, formula.fault(&[], cause)));
        let has_letter = |amount: &&Expression| (0..LETTERS.len()).any(|letter| amount.uses(letter));
        if let Some(condition) = &self.condition {
            if !condition.is_condition() {
                return fault(condition, "a condition is wanted, such as k mod 3 = 0");
            } else if (0..LETTERS.len()).any(|letter| condition.uses(letter) && !self.uses(letter)) {
                return fault(condition, "a letter does not stand in the move");
            }
        }
        match self.amounts.iter().filter(has_letter).find(|amount| amount.as_variable().is_none()) {
            Some(amount) if self.has_free_letters => fault(
                amount,
                "an amount must be a letter alone where a move has several, as in (k,l) if l < 2k",
            ),
            _ => self
                .tries(&vec![MAX_SIZE; self.heaps()])
                .take(TRIED as usize)
                .try_for_each(|tried| tried.map(drop)),
        }
    }

    pub fn heaps(&self) -> usize {
        self.amounts.len()
    }

    fn uses(&self, letter: usize) -> bool {
        self.amounts.iter().any(|amount| amount.uses(letter))
    }

    pub fn has_letters(&self) -> bool {
        self.uses(0) || self.has_free_letters
    }

    /// If it is one amount with no condition, its formula.
    pub fn as_formula(&self) -> Option<&Expression> {
        self.amounts.iter().exactly_one().ok().filter(|_| self.condition.is_none())
    }

    fn vector(&self, letters: &[u64], before: &[u64]) -> Result<Vector, Fault> {
        let mut vector = Vector::new();
        for (heap, amount) in self.amounts.iter().enumerate() {
            let fault = |cause| Err((amount.start, amount.fault(letters, cause)));
            vector.push(match amount.value(letters).map_err(|fault| (amount.start, fault))? {
                ..0 => return fault("a move takes a negative amount"),
                taken if before.get(heap).is_some_and(|&earlier| taken < earlier.into()) => {
                    return fault("the amount falls, but it must grow with k");
                }
                taken => u64::try_from(taken).unwrap_or(u64::MAX),
            });
        }
        Ok(vector)
    }

    /// For each value of the letters that fits `heaps`, the move, unless the condition forbids it.
    fn tries<'a>(&'a self, heaps: &'a [u64]) -> impl Iterator<Item = Result<Option<Vector>, Fault>> + 'a {
        let last = |letter: usize| {
            let bounds = self.amounts.iter().zip(heaps).filter(|(amount, _)| amount.uses(letter));
            bounds.map(|(_, &heap)| if self.has_free_letters { heap } else { u64::MAX }).min().unwrap_or(1)
        };
        let mut before: Vector = smallvec![];
        itertools::iproduct!(1..=last(0), 1..=last(1), 1..=last(2)).map_while(move |(k, l, m)| {
            let letters = [k, l, m];
            let vector = match self.vector(&letters, &before) {
                Ok(vector) if vector.iter().zip(heaps).any(|(taken, heap)| taken > heap) => return None,
                Ok(vector) => vector,
                Err(_) if before.is_empty() && k <= MOST_SKIPPED && self.forbids(&letters) => {
                    return Some(Ok(None));
                }
                Err(fault) => return Some(Err(fault)),
            };
            let is_repeat =
                !self.has_free_letters && std::mem::replace(&mut before, vector.clone()) == vector;
            Some(self.allowed(vector, is_repeat, &letters))
        })
    }

    fn forbids(&self, letters: &[u64]) -> bool {
        self.condition.as_ref().is_some_and(|condition| condition.holds(letters) == Ok(false))
    }

    fn allowed(&self, vector: Vector, is_repeat: bool, letters: &[u64]) -> Result<Option<Vector>, Fault> {
        let holds =
            |condition: &Expression| condition.holds(letters).map_err(|fault| (condition.start, fault));
        let is_allowed = self.condition.as_ref().map_or(Ok(true), holds)?;
        let blamed = self.amounts.iter().find(|amount| amount.uses(0)).unwrap_or(&self.amounts[0]);
        let cause = match vector.iter().all(|&taken| taken == 0) {
            true if is_allowed => "a move takes nothing",
            _ if is_repeat => "the move is the same as before, but it must grow with k",
            _ => return Ok(is_allowed.then_some(vector)),
        };
        Err((blamed.start, blamed.fault(letters, cause)))
    }

    /// The moves that fit `heaps`. With one letter, each takes more than the last.
    pub fn within<'a>(
        &'a self,
        heaps: &'a [u64],
        budget: &'a Budget,
    ) -> impl Iterator<Item = Result<Vector, Halt>> + 'a {
        const TRIES_PER_POLL: usize = 1 << 12;
        self.tries(heaps).enumerate().filter_map(|(count, tried)| {
            let polled = if (count + 1) % TRIES_PER_POLL == 0 { budget.poll() } else { Ok(()) };
            polled.map_err(Halt::from).and(tried.map_err(|(_, fault)| Halt::failed(fault))).transpose()
        })
    }
}

/// The moves of a vector subtraction game.
#[derive(Debug)]
pub struct VectorRules {
    pub(super) moves: Vec<Takes>,
    pub(super) spelling: String,
}

compare_by!(VectorRules, spelling);

impl VectorRules {
    /// Reads what follows `{`, with the `}`.
    pub(super) fn read(cursor: &mut Cursor) -> Parse<Self> {
        const MOST_HEAPS: usize = 32;
        let mut moves: Vec<Takes> = Vec::new();
        while moves.is_empty() || !cursor.eat('}') {
            cursor.skip_space();
            let (start, takes) = (cursor.at, Takes::read(cursor, true)?);
            let heaps = moves.first().unwrap_or(&takes).heaps();
            if takes.heaps() != heaps {
                return Err(
                    cursor.error_from(start, format!("the first move is for {heaps} heaps, and this is not"))
                );
            } else if heaps > MOST_HEAPS {
                return Err(cursor.error_from(start, format!("a game has at most {MOST_HEAPS} heaps")));
            }
            moves.push(takes);
            let _separated = cursor.eat(',') || cursor.eat(';');
        }
        Ok(Self { spelling: moves.iter().join(","), moves })
    }

    pub fn heaps(&self) -> usize {
        self.moves[0].heaps()
    }
}

impl fmt::Display for Takes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spelling)
    }
}

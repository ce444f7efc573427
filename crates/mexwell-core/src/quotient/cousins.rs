//! Codes that are one game but for a shift of the heaps, such as 0.4, 0.07 and 0.137.
//!
//! If heap 1 has no move it is as good as empty, so call heap n + 1 heap n of a new game. A move that took k
//! tokens and left j heaps now takes k + j − 1 and leaves any number up to j. The game trees are the same, in
//! normal and in misère play. Repeating this until heap 1 has a move gives the *standard form*.

use std::collections::BTreeMap;

use super::{Quotient, Status};
use crate::budget::Budget;
use crate::checker::Given;
use crate::outcome_rule::TameRule;
use crate::rules::{Code, Digit, Game, Heap, Sizes};
use crate::sequence::{Pattern, Sequence};

/// Longer codes, and moves to more heaps, are left as they are.
const MOST_PLACES: u64 = 24;

/// A game, with the standard form of its code.
#[derive(Clone, Debug)]
pub struct Cousin {
    game: Game,
    standard_form: String,
    shift: u64,
}

impl Cousin {
    /// A game without a code, or with conditions, a tail or very many digits, is its own standard form.
    pub fn new(game: &Game) -> Self {
        let (standard_form, shift) = match game.code() {
            Some(code) => standard_form(code)
                .map_or_else(|| (code.to_string(), 0), |(code, shift)| (code.to_string(), shift)),
            None => (game.to_string(), 0),
        };
        Self { game: game.clone(), standard_form, shift }
    }

    /// What it shares with its cousins: `0.137` for `0.07`.
    pub fn standard_form(&self) -> &str {
        &self.standard_form
    }

    /// Heap n of the standard form is heap n + shift of this game.
    pub fn shift(&self) -> u64 {
        self.shift
    }

    /// Whether Ferguson's condition is proved for it, which it need not be for its cousins.
    pub fn has_tame_rule(&self) -> bool {
        TameRule::is_proved_for(&self.game)
    }

    /// Its quotient, from that of a cousin with no larger shift; `None` for any other.
    /// Of a quotient with a rule this gives the finite part alone.
    pub fn quotient_from(&self, quotient: &Quotient) -> Option<Quotient> {
        Some(quotient.shifted(&self.game, self.shift_from(quotient.game())?))
    }

    /// Its quotient with a rule, from that of a cousin with no larger shift. The shifted rule is proved again;
    /// `None` if there is none, or the checker does not accept it within the budget.
    pub fn ruled_quotient_from(&self, quotient: &Quotient, budget: &Budget) -> Option<Quotient> {
        let shift = self.shift_from(quotient.game())?;
        let (rule, finite) = (quotient.proved_rule()?.shifted(shift), quotient.shifted(&self.game, shift));
        let infinite_from = quotient.infinite_from().map(|heap| Heap(heap.0 + shift));
        let proved =
            rule.prove(&self.game, Given { finite: Some(&finite.save()), infinite_from }, budget).ok()?;
        let status = match proved.proof().shows_infinity() {
            _ if finite.is_solved() => finite.status().clone(),
            true => Status::Infinite,
            false => Status::Relative,
        };
        Some(Quotient { status, ..finite }.with_rule(Some(proved)))
    }

    /// Its Grundy period, if that of a cousin with no larger shift is proved.
    pub fn pattern_from(&self, sequence: &Sequence) -> Option<Pattern> {
        sequence.proved_after(self.shift_from(sequence.game())?)
    }

    fn shift_from(&self, game: &Game) -> Option<u64> {
        let other = Self::new(game);
        self.shift
            .checked_sub(other.shift)
            .filter(|_| game.code().is_some() && other.standard_form == self.standard_form)
    }
}

fn standard_form(code: &Code) -> Option<(Code, u64)> {
    code.reach().filter(|reach| reach.last_place.max(reach.parts) <= MOST_PLACES)?;
    let bits = |digit: &Digit| digit.listed().iter().map(|(count, _)| 1 << count).sum::<u64>();
    let place_and_bits = |(place, digit): &(i64, Digit)| Some((u64::try_from(*place).ok()?, bits(digit)));
    let mut digits: BTreeMap<u64, u64> = code.head().iter().map(place_and_bits).collect::<Option<_>>()?;
    let mut shift = 0;
    while !digits.is_empty() && digits.get(&1).is_none_or(|bits| bits & 1 == 0) {
        for (place, bits) in std::mem::take(&mut digits) {
            for count in (0..=MOST_PLACES).filter(|count| bits >> count & 1 == 1) {
                *digits.entry(place + count - 1).or_default() |= (2 << count) - 1;
            }
        }
        shift += 1;
    }
    let digits = digits.into_iter().map(|(place, bits)| (place as i64, Digit::from_bits(bits, Sizes::Any)));
    Some((Code::new(digits.collect(), Vec::new()).ok()?, shift))
}

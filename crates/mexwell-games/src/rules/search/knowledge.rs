//! What is known of a part's Grundy value.

use serde::{Deserialize, Serialize};

/// Either the value, or a bit for each small value that the part does not have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "u32", into = "u32")]
pub struct Knowledge(u64);

impl Knowledge {
    /// The values from this one on are never ruled out singly.
    pub const VALUES: u64 = 18;
    /// The bits that [`Knowledge::packed`] takes.
    pub(super) const BITS: u32 = Self::VALUES as u32 + 1;
    const IS_VALUE: u64 = 1 << 63;

    /// Of a value below 2⁶³.
    pub fn of_value(value: u64) -> Self {
        Self(Self::IS_VALUE | value)
    }

    #[inline]
    pub fn value(self) -> Option<u64> {
        self.0.checked_sub(Self::IS_VALUE)
    }

    #[inline]
    pub fn rules_out(self, value: u64) -> bool {
        self.value().map_or(value < Self::VALUES && self.0 >> value & 1 == 1, |own| own != value)
    }

    /// This, and that the part does not have `value`.
    #[inline]
    #[must_use]
    pub fn without(self, value: u64) -> Self {
        if value < Self::VALUES && self.value().is_none() { Self(self.0 | 1 << value) } else { self }
    }

    /// Whether it tells the value, or else that it is not the one `asked` about.
    #[inline]
    pub fn answers(self, asked: Option<u64>) -> bool {
        self.value().is_some() || asked.is_some_and(|value| self.rules_out(value))
    }

    #[inline]
    #[must_use]
    pub(super) fn and(self, other: Self) -> Self {
        if self.0.max(other.0) >= Self::IS_VALUE { Self(self.0.max(other.0)) } else { Self(self.0 | other.0) }
    }

    /// The least value that is not ruled out, for a part whose value is not known.
    #[inline]
    pub(super) fn least_left(self) -> u64 {
        self.0.trailing_ones().into()
    }

    #[inline]
    pub(super) fn count_ruled_out(self) -> u32 {
        self.0.count_ones()
    }

    /// It is 0 if nothing is known, or the value is too large to keep.
    #[inline]
    pub(super) fn packed(self) -> u32 {
        match self.value() {
            None => self.0 as u32,
            Some(value) if value >> Self::VALUES == 0 => (1 << Self::VALUES | value) as u32,
            Some(_) => 0,
        }
    }

    #[inline]
    pub(super) fn unpacked(bits: u32) -> Self {
        let bits = u64::from(bits & ((1 << Self::BITS) - 1));
        Self(bits & ((1 << Self::VALUES) - 1) | bits >> Self::VALUES << 63)
    }
}

impl From<u32> for Knowledge {
    fn from(bits: u32) -> Self {
        Self::unpacked(bits)
    }
}

impl From<Knowledge> for u32 {
    fn from(knowledge: Knowledge) -> Self {
        knowledge.packed()
    }
}

/// What a search has found of one part.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Finding<P> {
    pub part: P,
    pub knowledge: Knowledge,
    /// The binary logarithm of the number of parts that were searched for it.
    pub cost: u32,
}

impl<P> Finding<P> {
    /// Those that cost less are quickly found again.
    pub const LEAST_SAVED_COST: u32 = 6;

    /// The same of a part that is written in another way.
    pub fn of<Q>(&self, part: Q) -> Finding<Q> {
        Finding { part, knowledge: self.knowledge, cost: self.cost }
    }
}

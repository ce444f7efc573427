//! Grundy values, stored in the narrowest type that holds them all.

use std::fmt;
use std::num::ParseIntError;
use std::ops::BitXor;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// A Grundy value: the size of the nim-heap that a position equals in normal play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Nimber(pub u64);

impl fmt::Display for Nimber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Reads `3` or `*3`.
impl FromStr for Nimber {
    type Err = ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim();
        text.strip_prefix('*').unwrap_or(text).parse().map(Self)
    }
}

/// The values of heaps 0, 1, 2, …
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Values {
    /// All are below 2⁸.
    U8(Vec<u8>),
    /// All are below 2¹⁶.
    U16(Vec<u16>),
    /// All are below 2³².
    U32(Vec<u32>),
}

/// A type in which [`Values`] are stored.
pub(crate) trait Value:
    bytemuck::Pod + Default + Ord + BitXor<Output = Self> + Into<u32> + TryFrom<usize> + Send + Sync
{
    const MAX: Self;

    #[inline(always)]
    fn index(self) -> usize {
        self.into() as usize
    }

    /// For a number that is known to fit, such as an XOR of values.
    #[inline(always)]
    fn from_index(index: usize) -> Self {
        index.try_into().ok().expect("it fits")
    }
}

impl Value for u8 {
    const MAX: Self = Self::MAX;
}

impl Value for u16 {
    const MAX: Self = Self::MAX;
}

impl Value for u32 {
    const MAX: Self = Self::MAX;
}

/// Evaluates `$body` with `$list` bound to the vector inside, whatever its type.
macro_rules! with_list {
    ($values:expr, $list:ident => $body:expr) => {
        match $values {
            $crate::sequence::Values::U8($list) => $body,
            $crate::sequence::Values::U16($list) => $body,
            $crate::sequence::Values::U32($list) => $body,
        }
    };
}
pub(crate) use with_list;

impl Values {
    pub(crate) fn len(&self) -> usize {
        with_list!(self, list => list.len())
    }

    #[inline]
    pub(crate) fn at(&self, heap: usize) -> usize {
        with_list!(self, list => list[heap].index())
    }

    /// The bytes for each value.
    pub(crate) fn width(&self) -> usize {
        with_list!(self, list => width_of(list))
    }

    /// Appends `value`, which is below 2³², and widens the type if need be.
    #[inline]
    pub(crate) fn push(&mut self, value: usize) {
        while with_list!(self, list => value.try_into().map(|value| list.push(value)).is_err()) {
            self.widen_for(value);
        }
    }

    /// Takes a type that holds `value`.
    pub(crate) fn widen_for(&mut self, value: usize) {
        while (value as u64) >> (8 * self.width()) > 0 {
            *self = match self {
                Self::U8(list) => Self::U16(list.iter().map(|&value| value.into()).collect()),
                Self::U16(list) => Self::U32(list.iter().map(|&value| value.into()).collect()),
                Self::U32(_) => unreachable!("a mex is at most the number of options that fit in memory"),
            };
        }
    }
}

fn width_of<T>(_: &[T]) -> usize {
    size_of::<T>()
}

/// Appends values that the type is known to hold.
pub(crate) fn extend<T: Value>(list: &mut Vec<T>, values: &[u16]) {
    list.extend(values.iter().map(|&value| T::try_from(value.into()).unwrap_or(T::MAX)));
}

/// What the values from heap 0 on come to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    /// Their number.
    pub heaps: u64,
    /// The largest of them.
    pub largest: Nimber,
    /// The first heap that has it.
    pub first_heap_of_largest: u64,
    /// Of each value as four bytes, least significant first.
    pub crc32: u32,
}

impl Tally {
    pub(crate) fn add<T: Value>(&mut self, values: &[T]) {
        let largest = values.iter().copied().fold(T::default(), T::max);
        if largest.index() as u64 > self.largest.0 {
            let place = values.iter().position(|&value| value == largest).expect("it is one of them");
            (self.largest, self.first_heap_of_largest) =
                (Nimber(largest.index() as u64), self.heaps + place as u64);
        }
        let (mut hasher, mut words) = (crc32fast::Hasher::new_with_initial(self.crc32), [0u32; 1024]);
        for chunk in values.chunks(words.len()) {
            words.iter_mut().zip(chunk).for_each(|(word, &value)| *word = Into::<u32>::into(value).to_le());
            hasher.update(bytemuck::cast_slice(&words[..chunk.len()]));
        }
        (self.heaps, self.crc32) = (self.heaps + values.len() as u64, hasher.finalize());
    }
}

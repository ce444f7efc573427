//! The keys of misère sums. Each run of equal ids is written as its distance from the one before, and its length.

use smallvec::SmallVec;

use crate::play::arena::Id;
use crate::rules::search::Packer;

pub(super) const WORDS: usize = 2;
/// Marks the id of a canonical form, as against that of a component in the arena.
pub(in crate::play) const FORM: Id = 1 << 31;

/// Of a sum that is ascending and not empty.
#[inline]
pub(super) fn key(sum: &[Id], packer: &Packer) -> [u64; WORDS] {
    let (mut short, mut length) = (0u128, 0);
    spell(sum, |byte| (short, length) = (short | u128::from(byte).unbounded_shl(8 * length), length + 1));
    if length as usize <= size_of_val(&short) {
        return [short as u64, (short >> 64) as u64];
    }
    let mut bytes = SmallVec::<[u8; 64]>::new();
    spell(sum, |byte| bytes.push(byte));
    packer.key(&bytes)
}

#[inline(always)]
fn spell(sum: &[Id], mut push: impl FnMut(u8)) {
    let mut write = |mut number: u64| {
        while number >= 0x80 {
            push(number as u8 | 0x80);
            number >>= 7;
        }
        push(number as u8);
    };
    let mut before = 0;
    for run in sum.chunk_by(|a, b| a == b) {
        let (is_first_form, is_repeated) = (before < FORM && run[0] >= FORM, run.len() > 1);
        let distance = u64::from(run[0] - if is_first_form { FORM } else { before });
        write((distance << 2 | u64::from(is_first_form) << 1 | u64::from(is_repeated)) + 1);
        if is_repeated {
            write(run.len() as u64);
        }
        before = run[0];
    }
}

/// `None` for a sum that was too long to be its own key.
pub(super) fn sum(key: [u64; WORDS]) -> Option<Vec<Id>> {
    let bytes = Packer::string(key)?;
    let read = |bytes: &[u8]| bytes.iter().rfold(0, |number, &byte| number << 7 | u64::from(byte & 0x7F));
    let (mut numbers, mut sum) = (bytes.split_inclusive(|&byte| byte < 0x80).map(read), Vec::new());
    while let Some(number) = numbers.next().map(|number| number - 1) {
        let before = if number & 2 != 0 { FORM } else { sum.last().copied().unwrap_or(0) };
        let copies = if number & 1 != 0 { numbers.next()? } else { 1 };
        sum.extend(std::iter::repeat_n(before + (number >> 2) as Id, copies as usize));
    }
    Some(sum)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_gives_its_sum_back_unless_that_is_long() {
        let (mut random, packer, mut short) = (fastrand::Rng::with_seed(1), Packer::default(), 0);
        for _ in 0..2000 {
            let bits = random.u32(1..31);
            let mut ids: Vec<Id> =
                (0..random.usize(1..12)).map(|_| random.u32(..1 << bits) | random.u32(..2) << 31).collect();
            ids.sort_unstable();
            let back = sum(key(&ids, &packer));
            short += usize::from(back.is_some());
            assert!(back.is_none_or(|back| back == ids));
        }
        assert!((500..1900).contains(&short));
    }
}

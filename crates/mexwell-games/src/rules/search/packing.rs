//! Keys for parts that are strings of any length. A short one is its own key, and a long one gets a number.

use std::sync::{Arc, Mutex};

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

/// Clones share their numbers.
#[derive(Clone, Default)]
pub struct Packer(Arc<Mutex<Long>>);

#[derive(Default)]
struct Long {
    strings: IndexSet<Box<[u8]>, FxBuildHasher>,
    bytes: usize,
}

impl Packer {
    /// The key of some bytes, of which the first and the last are not 0. A long string's has 0 in its first word.
    #[inline]
    pub fn key<const WORDS: usize>(&self, string: &[u8]) -> [u64; WORDS] {
        let mut words = [[0; 8]; WORDS];
        match words.as_flattened_mut().get_mut(..string.len()) {
            Some(start) => start.copy_from_slice(string),
            None => words[1] = self.number(string).to_le_bytes(),
        }
        words.map(u64::from_le_bytes)
    }

    #[cold]
    fn number(&self, string: &[u8]) -> u64 {
        let mut long = self.0.lock().expect("no thread panics with it");
        long.strings.get_index_of(string).unwrap_or_else(|| {
            long.bytes += string.len() + 96;
            long.strings.insert_full(string.into()).0
        }) as u64
    }

    /// The string of a short key. A long one's number means nothing to another run.
    pub fn string<const WORDS: usize>(key: [u64; WORDS]) -> Option<Vec<u8>> {
        let bytes = key.map(u64::to_le_bytes);
        let length = bytes.as_flattened().iter().rposition(|&byte| byte != 0)? + 1;
        (key[0] != 0).then(|| bytes.as_flattened()[..length].to_vec())
    }

    pub fn bytes(&self) -> usize {
        self.0.lock().expect("no thread panics with it").bytes
    }
}

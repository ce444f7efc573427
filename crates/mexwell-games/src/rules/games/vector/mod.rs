//! Vector subtraction games: a move takes one of a set of vectors from a row of heaps.

mod lattice;

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;

pub use self::lattice::Lattice;
pub(super) use self::lattice::Lattices;
use super::board::{Board, GameInfo, Notation, Options, Part, Tables, Terms, once_each};
use super::drawing::Drawing;
use super::picture::rows_of_tokens;
use super::takes::VectorRules;
use crate::budget::Ledger;
use crate::rules::words::{abridged, listed};
use crate::rules::{Halt, MAX_SIZE, Method};
use crate::syntax::{Cursor, Parse};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct VectorHeaps {
    rules: Arc<VectorRules>,
    heaps: Arc<[u64]>,
}

impl Board for VectorHeaps {
    fn moves(&self, options: &mut impl Options<Self>) -> Result<(), Halt> {
        let budget = options.budget().clone();
        self.rules.moves.iter().flat_map(|takes| takes.within(&self.heaps, &budget)).try_for_each(|taken| {
            let heaps = self.heaps.iter().zip(taken?).map(|(heap, taken)| heap - taken).collect();
            options.add([Self { rules: self.rules.clone(), heaps }])
        })
    }

    fn describe(&self, to: &[Part<Self>]) -> String {
        let left = &Part::board(to).heaps;
        let changes = self.heaps.iter().zip(left.iter()).zip(1..).filter(|((heap, left), _)| heap != left);
        let taken = changes.map(|((heap, left), place)| format!("{} from heap {place}", heap - left));
        format!("take {}, leaving {}", listed(&taken.collect_vec(), "and"), listed(left, "and"))
    }

    fn size(&self) -> u64 {
        self.heaps.iter().fold(0, |tokens, &heap| heap.saturating_add(tokens))
    }

    fn extra_bytes(&self) -> usize {
        16 + size_of_val(&*self.heaps)
    }

    fn draw(&self) -> Vec<String> {
        rows_of_tokens(&self.heaps)
    }

    fn rules(&self, _: bool) -> Option<String> {
        let letters = match self.rules.moves.iter().any(|takes| takes.has_letters()) {
            true => " A letter stands for any of 1, 2, 3, …",
            false => "",
        };
        let moves = abridged(listed(&self.rules.moves, "or"));
        Some(format!("Take from the heaps, in their order, one of these: {moves}.{letters}"))
    }

    fn drawing(&self, options: Vec<Vec<Part<Self>>>) -> Option<Drawing<Part<Self>>> {
        let how = "In each heap that you take from, pick a token, to take it and all after it.";
        Drawing::of_heaps("heap", &self.heaps, how, options, |to| Part::board(to).heaps.to_vec())
    }

    fn value(&self, tables: &mut Tables, ledger: &mut Ledger) -> Result<Option<u64>, Halt> {
        tables.get::<Lattices>().value(&self.rules, &self.heaps, false, ledger).map(Some)
    }

    fn value_source(&self) -> Option<&'static str> {
        Some("a table of all smaller positions")
    }

    fn misere_method(&self) -> Option<Method> {
        Some(Method::Table)
    }

    fn misere_value(
        &self,
        _: Option<u64>,
        tables: &mut Tables,
        ledger: &mut Ledger,
    ) -> Result<Option<u64>, Halt> {
        tables.get::<Lattices>().value(&self.rules, &self.heaps, true, ledger).map(Some)
    }

    fn vector_rules(&self) -> Option<Arc<VectorRules>> {
        Some(self.rules.clone())
    }
}

impl Notation for VectorHeaps {
    const INFO: GameInfo = GameInfo {
        name: "vector",
        example: "vector{(k,0),(0,k),(1,2),(2,1)}(3,4)",
        rules: "Take from the heaps the amounts in one of the round brackets. A letter stands for any of 1, 2, 3, and so on.",
    };

    fn read(cursor: &mut Cursor) -> Parse<Terms<Self>> {
        Err(cursor.error(format!("the moves come first, in braces, as in {}", Self::INFO.example)))
    }

    fn read_other_brackets(cursor: &mut Cursor) -> Option<Parse<Terms<Self>>> {
        cursor.eat('{').then(|| {
            let rules = VectorRules::read(cursor)?;
            let (start, count) = (cursor.at, rules.heaps());
            let heaps =
                if cursor.eat('(') { cursor.numbers(')', "a heap size", 0..=MAX_SIZE)? } else { Vec::new() };
            if heaps.len() != count {
                let example = (3..).take(count).join(",");
                let cause = format!("the moves are for {count} heaps; give their sizes, as in ({example})");
                return Err(cursor.error_from(start, cause));
            }
            Ok(once_each([Self { rules: rules.into(), heaps: heaps.into() }]))
        })
    }
}

impl fmt::Display for VectorHeaps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "vector{{{}}}({})", self.rules.spelling, self.heaps.iter().format(","))
    }
}

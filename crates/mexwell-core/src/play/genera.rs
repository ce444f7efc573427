//! The values that make up a genus, from those of a game's options.

use itertools::Itertools;

use super::genus_kind::Kinds;
use super::misere::{Tree, Trees};
use super::tame::Nimlike;
use crate::budget::{Ledger, Stop};
use crate::rules::mex;

#[derive(Clone)]
pub(super) struct GrundyPair {
    pub grundy: u64,
    /// The last two alternate for ever.
    pub exponents: Vec<u64>,
    pub tame: Option<Nimlike>,
}

impl GrundyPair {
    pub fn of_tame(kind: Nimlike) -> Self {
        let exponents = kind.is_fickle.then(|| kind.misere_value()).into_iter();
        let settled =
            if kind.is_fickle { [kind.value ^ 2, kind.value] } else { [kind.value, kind.value ^ 2] };
        Self { grundy: kind.value, exponents: exponents.chain(settled).collect(), tame: Some(kind) }
    }

    fn from_options(options: &[&Self]) -> Self {
        let tame_options: Option<Vec<Nimlike>> = options.iter().map(|option| option.tame).collect();
        if let Some(kind) = tame_options.and_then(|options| Nimlike::from_options(&options)) {
            return Self::of_tame(kind);
        }
        let (settled, mut exponents) =
            (options.iter().map(|option| option.exponents.len()).max().unwrap_or(0), Vec::<u64>::new());
        while exponents.len() <= settled.max(2)
            || exponents[exponents.len() - 1] != exponents[exponents.len() - 3]
        {
            // A move in one of the *2 leaves one fewer, with or without a *1.
            let in_twos = exponents.last().into_iter().flat_map(|&last| [last, last ^ 1]);
            exponents.push(mex(&options
                .iter()
                .map(|option| option.exponent(exponents.len()))
                .chain(in_twos)
                .collect_vec()));
        }
        while exponents.len() > 2 && exponents[exponents.len() - 1] == exponents[exponents.len() - 3] {
            exponents.pop();
        }
        Self { grundy: mex(&options.iter().map(|option| option.grundy).collect_vec()), exponents, tame: None }
    }

    fn exponent(&self, twos: usize) -> u64 {
        let last = self.exponents.len() - 1;
        self.exponents[if twos <= last { twos } else { last - (twos - last) % 2 }]
    }

    /// As Winning Ways writes it.
    pub fn symbol(&self) -> String {
        let exponent =
            |&exponent: &u64| if exponent > 9 { format!("({exponent})") } else { exponent.to_string() };
        format!("{}^{}", self.grundy, self.exponents.iter().map(exponent).format(""))
    }
}

/// The values and kinds of the first canonical forms.
#[derive(Default)]
pub(super) struct Genera {
    values: Vec<GrundyPair>,
    pub kinds: Kinds,
}

impl Genera {
    pub fn of(&mut self, tree: Tree, trees: &Trees, ledger: &mut Ledger) -> Result<&GrundyPair, Stop> {
        for next in self.values.len()..=tree {
            ledger.charge(200)?;
            let values = GrundyPair::from_options(
                &trees.options(next).iter().map(|&option| &self.values[option]).collect_vec(),
            );
            self.kinds.add(next, [values.grundy, values.exponents[0]], trees);
            self.values.push(values);
        }
        Ok(&self.values[tree])
    }
}

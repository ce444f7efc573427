//! The misère mex as a question: does a new game with these option values leave the quotient as it is?

use std::fmt;

use itertools::Itertools;
use serde::Serialize;

use super::Quotient;
use crate::budget::Budget;
use crate::monoid::Element;
use crate::rules::Halt;
use crate::solver::{Mex, MexFault};

const NEAREST: usize = 3;

/// The value of a new game in a quotient. It serialises as the JSON of `mexwell mex`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct MexVerdict {
    /// Its value as a word; `None` if the quotient must grow.
    pub value: Option<String>,
    /// If it must grow, the elements that come nearest to being the value.
    pub candidates: Vec<MexCandidate>,
    /// The quotient's [`Quotient::caveat`].
    pub caveat: Option<String>,
}

/// An element that is not the value of a new game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct MexCandidate {
    /// Its word.
    pub value: String,
    /// Why not.
    pub reason: String,
}

pub(super) fn mex(quotient: &Quotient, options: &[Element], budget: &Budget) -> Result<MexVerdict, Halt> {
    let (monoid, options) = (quotient.monoid(), options.iter().map(|x| x.0).unique().collect_vec());
    let word = |x: u32| monoid.normal_form(Element(x)).to_string();
    let mut mex = Mex::new(monoid, &monoid.elements().map(|x| quotient.is_p(x)).collect_vec(), budget)?;
    quotient.for_each_heap(budget, |value, options| {
        let is_right = mex.add_heap(value, options)?;
        is_right.then_some(()).ok_or_else(|| Halt::failed("the stated quotient is wrong for its own heaps"))
    })?;
    if let Some(value) = mex.place(&options)? {
        return Ok(MexVerdict {
            value: Some(word(value)),
            candidates: Vec::new(),
            caveat: quotient.caveat(),
        });
    }
    let explain = |(value, fault)| {
        let times = |x, y| word(monoid.product(Element(x), Element(y)).0);
        let reason = match fault {
            MexFault::MovesToP { option, context } => format!(
                "beside a position of value {}, it would be {}, in P, and so is its option {}, which gives {}",
                word(context),
                times(value, context),
                word(option),
                times(option, context)
            ),
            MexFault::NoWinningMove { copies, context } => format!(
                "{copies} of it beside some position of value {} would be {}, not in P, with no move to P",
                word(context),
                times(monoid.power(Element(value), copies).0, context)
            ),
        };
        MexCandidate { value: word(value), reason }
    };
    Ok(MexVerdict {
        value: None,
        candidates: mex.nearest(&options, NEAREST).into_iter().map(explain).collect(),
        caveat: quotient.caveat(),
    })
}

impl fmt::Display for MexVerdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.caveat.iter().try_for_each(|caveat| writeln!(f, "{caveat}"))?;
        match &self.value {
            Some(value) => writeln!(f, "value {value}: the quotient stays the same"),
            None => writeln!(f, "no value: the quotient must grow\nThe nearest candidates:"),
        }?;
        self.candidates
            .iter()
            .try_for_each(|candidate| writeln!(f, "  not {}: {}", candidate.value, candidate.reason))
    }
}

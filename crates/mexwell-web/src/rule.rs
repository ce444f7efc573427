//! A quotient's rule at work on a sum that is typed beside it.

use mexwell_core::{Budget, Position, Quotient};
use serde::Serialize;
use ts_rs::TS;

use crate::{Fault, quotient};

#[derive(Serialize, TS)]
pub struct Judgement {
    #[ts(type = "string")]
    position: Position,
    is_p: bool,
    steps: Vec<String>,
}

/// The last quotient that was asked about, with its text. Its rule is proved anew, which may take seconds.
#[derive(Default)]
pub struct Judge(Option<(String, Quotient)>);

impl Judge {
    /// `sum` is a position, or only the sizes of its heaps. `None` if the rule does not decide it.
    pub fn judge(&mut self, text: String, sum: &str, budget: &Budget) -> Result<Option<Judgement>, Fault> {
        let kept = match self.0.take().filter(|(kept, _)| *kept == text) {
            Some(kept) => kept,
            None => {
                let (game, saved) = quotient::read(&text, budget)?;
                (text, Quotient::verify(&game, &saved, budget)?)
            }
        };
        let quotient = &mut self.0.insert(kept).1;
        let has_only_sizes =
            sum.chars().all(|c| c.is_ascii_digit() || c.is_whitespace() || ",;+^e".contains(c));
        let position = match has_only_sizes && quotient.game().last_heap().is_none() {
            true => Position::parse(&format!("{}({})", quotient.game(), sum.replace('+', ",")))
                .map_err(|fault| Fault::new(fault.cause()))?,
            false => Position::parse(sum)?,
        };
        Ok(quotient.judge(&position, budget)?.map(|(is_p, steps)| Judgement { position, is_p, steps }))
    }
}

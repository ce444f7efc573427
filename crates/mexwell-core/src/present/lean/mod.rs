//! Results as theorems for the library in `lean/`. Nothing here is trusted: Lean refuses a false one.

mod cost;
mod quotient;
mod rules;
mod sequence;
mod spelling;
mod syntax;

use itertools::Itertools;

use crate::rules::{Code, Digit, Game, Halt};

/// Lean reads a longer code too slowly.
const MOST_PLACES: u64 = 1000;
const MOST_PARTS: u64 = 127;
/// The most numbers in one table.
const MOST_ENTRIES: u64 = 1 << 24;

/// Why a result cannot be a Lean theorem.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LeanError {
    /// The library has no checker for it.
    #[error("Mexwell's Lean library does not cover {0}")]
    NotCovered(String),
    /// The budget ended, or a stated rule is not right.
    #[error(transparent)]
    Halt(#[from] Halt),
}

fn not_covered(what: impl Into<String>) -> LeanError {
    LeanError::NotCovered(what.into())
}

fn admit(entries: u64) -> Result<(), LeanError> {
    match entries {
        0..=MOST_ENTRIES => Ok(()),
        _ => Err(not_covered(format!("a table of {entries} numbers; the limit is {MOST_ENTRIES}"))),
    }
}

/// The code of `game`, as a term of Lean.
///
/// # Errors
/// It has no code that Lean's `Code` can hold. None of its results can then be exported.
pub fn lean_code(game: &Game) -> Result<String, LeanError> {
    covered_code(game).map(|(_, term)| term)
}

/// The code, and its term.
fn covered_code(game: &Game) -> Result<(&Code, String), LeanError> {
    let code = game
        .code()
        .ok_or_else(|| not_covered("a game without a code (0.77 and subtract{1,4,9} have one)"))?;
    if code.head().first().is_some_and(|(place, _)| *place < 0) {
        return Err(not_covered("a code that adds tokens"));
    }
    let tail = code.tail().map_or(&[][..], |(_, digits)| digits);
    if code.last_place() + tail.len() as u64 > MOST_PLACES {
        return Err(not_covered(format!("a code of over {MOST_PLACES} digits")));
    }
    let bits = |digit: &Digit| match digit.most_plain_parts() {
        Some(0..=MOST_PARTS) => Ok(digit.listed().iter().map(|&(parts, _)| 1u128 << parts).sum()),
        Some(_) => Err(not_covered(format!("a move that leaves over {MOST_PARTS} heaps"))),
        None => Err(not_covered("a code with `!`, `?` or `=`, or with any number of heaps")),
    };
    let mut digits = vec![0; code.last_place() as usize + 1];
    for (place, digit) in code.head() {
        digits[*place as usize] = bits(digit)?;
    }
    let tail: Vec<u128> = tail.iter().map(bits).try_collect()?;
    let tail = if tail.is_empty() { String::new() } else { format!(", tail := #{}", syntax::list(&tail)) };
    Ok((code, format!("{{ digits := #{}{tail} }}", syntax::list(&digits))))
}

/// A Lean file as it is written.
struct File {
    code: String,
    is_small: bool,
    text: String,
    theorems: Vec<String>,
}

impl File {
    fn new(game: &Game, code: String, subject: &str, work: u64) -> Self {
        let is_small = work <= cost::KERNEL_WORK;
        let trust = match is_small {
            true => "Lean's kernel alone checks it.",
            false => "Its checks run as machine code (`native_decide`), so it also trusts Lean's compiler.",
        };
        // A line comment has no end that a name could hold, other than a control character.
        let name = game.to_string().replace(char::is_control, " ");
        let text = format!(
            "-- {subject} of {name}, from Mexwell {}.\n\
             -- Mexwell/Game.lean and Mexwell/Claims.lean define its terms. Run `scripts/lean` on this file.\n\
             -- {trust}\n\
             import Mexwell\nopen Mexwell\n",
            env!("CARGO_PKG_VERSION")
        );
        // Lean compares the codes of two theorems digit by digit.
        let text = if code.len() > 300 { text + "set_option maxRecDepth 20000\n" } else { text };
        Self { code, is_small, text, theorems: Vec::new() }
    }

    fn style(&self) -> syntax::Style {
        syntax::Style { is_for_kernel: self.is_small }
    }

    fn define(&mut self, name: &str, kind: &str, fields: &[(&str, String)]) {
        let fields = fields.iter().map(|(field, value)| format!("  {field} := {value}\n")).join("");
        self.text += &format!("\ndef {name} : {kind} where\n{fields}");
    }

    /// In `claim`, `CODE` stands for the code.
    fn prove(&mut self, comment: &str, name: &str, claim: &str, proof: &str) {
        let claim = claim.replace("CODE", &self.code);
        self.text += &format!("\n/-- {comment} -/\ntheorem {name} : {claim} :=\n  {proof}\n");
        self.theorems.push(name.to_owned());
    }

    /// A proof by a soundness theorem, with the search that gives its certificate.
    fn checked(&self, soundness: &str, search: &str) -> String {
        format!("{soundness} (by {} {search})", if self.is_small { "in_kernel" } else { "compiled" })
    }

    fn finish(self) -> String {
        self.text + "\n" + &self.theorems.iter().map(|name| format!("#print axioms {name}\n")).join("")
    }
}

/// The heaps that a theorem speaks of: those up to one, or all.
#[derive(Clone, Copy)]
struct Heaps(Option<u64>);

impl Heaps {
    fn term(self) -> String {
        self.0.map_or(".all".to_owned(), |last| format!("(.upTo {last})"))
    }

    /// A theorem about fewer heaps never has the name of one about all.
    fn name(self, theorem: &str) -> String {
        self.0.map_or(theorem.to_owned(), |last| format!("{theorem}_to_heap_{last}"))
    }

    fn words(self) -> String {
        self.0.map_or("heaps of any size".to_owned(), |last| format!("heaps up to {last}"))
    }
}

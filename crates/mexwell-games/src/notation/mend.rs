//! What a text that is not in the notation may have meant. Only a guess that reads is offered.

use itertools::Itertools;

use crate::syntax::NotationError;

const LONGEST: usize = 500;

/// Each has one more kind of slip put right than the one before.
pub(super) fn guesses(text: &str, fault: &NotationError) -> Vec<String> {
    if text.len() > LONGEST {
        return Vec::new();
    }
    let (before, after) = text.split_at(fault.span().start);
    let mut guess = match after.strip_prefix('.') {
        Some(after) if before.ends_with(|c: char| c.is_ascii_digit()) => format!("{before},{after}"),
        _ => text.to_owned(),
    };
    let mut all = vec![guess.clone()];
    for mend in [sides, brackets, running_letter] {
        guess = mend(&guess);
        all.push(guess.clone());
    }
    all.into_iter().filter(|guess| guess != text).dedup().collect()
}

/// From `subtract{2^n}`, where n would be the heap, to `subtract{2^k}`.
fn running_letter(text: &str) -> String {
    text.replace("^n", "^k").replace("n^", "k^")
}

/// From `3 by 4` to `3x4`.
fn sides(text: &str) -> String {
    let pieces =
        text.split_whitespace().map(|word| if word.eq_ignore_ascii_case("by") { "\0" } else { word });
    pieces.format(" ").to_string().replace(" \0 ", "x")
}

/// From `kayles 3 4` to `kayles(3,4)`, and from `3,4,5` to `nim(3,4,5)`, in each term.
fn brackets(text: &str) -> String {
    let is_gap = |c: char| c.is_whitespace() || ",;".contains(c);
    let is_size = |word: &&str| {
        word.starts_with(|c: char| c.is_ascii_digit())
            && word.chars().all(|c| c.is_ascii_digit() || "x^e".contains(c))
    };
    let term = |term: &str| {
        let term = term.trim();
        let bare =
            term.strip_prefix(['(', '[']).and_then(|inner| inner.strip_suffix([')', ']'])).unwrap_or(term);
        let sizes = bare.rsplit(is_gap).filter(|word| !word.is_empty()).take_while(is_size).collect_vec();
        let name = sizes.iter().fold(bare, |rest, size| {
            let rest = rest.trim_end_matches(is_gap);
            &rest[..rest.len() - size.len()]
        });
        match name.trim_end_matches(is_gap) {
            _ if sizes.is_empty() => term.to_owned(),
            "" => format!("nim({})", sizes.iter().rev().format(",")),
            name => format!("{name}({})", sizes.iter().rev().format(",")),
        }
    };
    text.split('+').map(term).join(" + ")
}

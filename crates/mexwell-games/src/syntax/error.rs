//! A fault in typed text, with its place.

use std::ops::Range;

/// What is wrong with a text, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause} (at character {})", characters.start + 1)]
pub struct NotationError {
    cause: String,
    span: Range<usize>,
    characters: Range<usize>,
    pointer: String,
    mend: Option<Box<str>>,
}

impl NotationError {
    pub fn new(text: &str, span: Range<usize>, cause: impl Into<String>) -> Self {
        const CONTEXT: usize = 36;
        let before = text[..span.start].chars().count();
        let skipped = before.saturating_sub(CONTEXT);
        let lead = if skipped > 0 { "…" } else { "" };
        let shown =
            text.chars().skip(skipped).take(2 * CONTEXT).map(|c| if c.is_control() { ' ' } else { c });
        let indent = " ".repeat(before - skipped + lead.chars().count());
        let length = text[span.clone()].chars().count();
        let carets = "^".repeat(length.clamp(1, CONTEXT));
        let pointer = format!("{lead}{}\n{indent}{carets}", shown.collect::<String>());
        Self { cause: cause.into(), span, characters: before..before + length, pointer, mend: None }
    }

    pub(crate) fn with_mend(self, mend: String) -> Self {
        Self { cause: format!("{}; did you mean `{mend}`?", self.cause), mend: Some(mend.into()), ..self }
    }

    /// A text like the one at fault that is in the notation, if one was found.
    pub fn mend(&self) -> Option<&str> {
        self.mend.as_deref()
    }

    /// What is wrong, without the place.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// The bytes of the text that are at fault; empty where something is missing.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    /// The same place, counted in characters.
    pub fn characters(&self) -> Range<usize> {
        self.characters.clone()
    }

    /// Two lines: the text around the fault, and carets under it.
    pub fn pointer(&self) -> &str {
        &self.pointer
    }
}

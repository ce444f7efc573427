//! Phrases that all games share.

use std::fmt::Display;

use itertools::Itertools;

/// The page has no command line to send its reader to.
pub const IS_PAGE: bool = cfg!(target_family = "wasm");

/// The text, or its start if it is long.
pub fn abridged(text: String) -> String {
    const LONGEST: usize = 160;
    text.char_indices().nth(LONGEST).map(|(end, _)| format!("{}…", &text[..end])).unwrap_or(text)
}

/// As in "1, 2 or 5".
pub fn listed(items: &[impl Display], conjunction: &str) -> String {
    match items {
        [] => "nothing".to_owned(),
        [only] => only.to_string(),
        [first @ .., last] => format!("{} {conjunction} {last}", first.iter().join(", ")),
    }
}

/// For a game that has no words of its own. `to` has the notation of each part that is left.
pub(super) fn plain_move(from: String, to: impl IntoIterator<Item = String>) -> String {
    let to = to.into_iter().join(" + ");
    format!("move from {} to {}", abridged(from), if to.is_empty() { "*0".to_owned() } else { abridged(to) })
}

/// Indented lines that XOR `values` digit by digit. None unless there are a few values.
pub fn binary_columns(values: &[u64]) -> Vec<String> {
    const MOST_ROWS: usize = 16;
    const MOST_HEADED: u32 = 10;
    let Some(&largest) = values.iter().max().filter(|_| (2..=MOST_ROWS).contains(&values.len())) else {
        return Vec::new();
    };
    let (digits, side) = (largest.max(1).ilog2() + 1, largest.to_string().len().max(3));
    let row = |title: &str, cell: &dyn Fn(u32) -> u64| {
        let cells = (0..digits).rev().map(|digit| match digits <= MOST_HEADED {
            true => format!("{:>1$} ", cell(digit), (1u64 << digit).to_string().len()),
            false => cell(digit).to_string(),
        });
        format!("  {title:>side$}  {}", cells.format("")).trim_end().to_owned()
    };
    let xor = values.iter().fold(0, |xor, value| xor ^ value);
    let header = (digits <= MOST_HEADED).then(|| row("bit", &|digit| 1 << digit));
    let rows = values.iter().map(|value| row(&value.to_string(), &|digit| value >> digit & 1));
    header
        .into_iter()
        .chain(rows)
        .chain([row("XOR", &|digit| xor >> digit & 1) + &format!("  = {xor}")])
        .collect()
}

pub const WIDTH: usize = 100;

/// `items` with `separator` after all but the last, in indented lines that break only between items.
pub fn wrapped(items: impl IntoIterator<Item = String>, separator: &str) -> String {
    let (mut text, mut line_width) = (String::from("  "), 2);
    for (index, item) in items.into_iter().enumerate() {
        let width = item.chars().count() + separator.len();
        if index > 0 && line_width + width > WIDTH {
            text = text + separator.trim_end() + "\n  ";
            line_width = 2;
        } else if index > 0 {
            text += separator;
        }
        text += &item;
        line_width += width;
    }
    text + "\n"
}

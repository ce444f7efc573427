//! A strategy sheet as data, as text and as LaTeX. `strategy/` writes one.

use std::fmt;

use itertools::Itertools;
use serde::Serialize;

use super::{latex, layout};
use crate::budget::Stop;
use crate::rules::{Heap, Play};

/// All that a player needs to play one game perfectly. It serialises as the JSON of `mexwell strategy`.
///
/// ```
/// use mexwell_core::present::Sheet;
/// use mexwell_core::{Budget, Play};
///
/// let sheet = Sheet::read("kayles", Play::Misere, None, &Budget::default())?;
/// assert!(sheet.short && sheet.last_heap.is_none());
/// assert!(sheet.to_string().contains("an even number of heaps of 1 or 4 + one heap of 12"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Sheet {
    /// The game.
    pub game: String,
    /// Normal or misère.
    #[cfg_attr(feature = "typescript", ts(type = "string"))]
    pub play: Play,
    /// Whether a person can play by it at the table. If not, it has long tables.
    pub short: bool,
    /// The last heap that it covers; `None` if it covers all.
    pub last_heap: Option<Heap>,
    /// In the order in which to read them.
    pub sections: Vec<Section>,
    /// The limit that ended the search for a strategy for more heaps.
    pub stopped_by: Option<Stop>,
}

/// A titled part of a [`Sheet`].
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Section {
    /// Its heading.
    pub title: String,
    /// What stands under it.
    pub blocks: Vec<Block>,
}

/// A piece of a [`Section`], in plain text.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "kind", content = "content", rename_all = "lowercase")]
pub enum Block {
    /// A paragraph.
    Text(String),
    /// Items, one under the other.
    List(Vec<String>),
    /// Short items, one after the other.
    Run(Vec<String>),
    /// Rows of cells. The first row and the first column are headings.
    Table(Vec<Vec<String>>),
    /// Pictures side by side, each as lines in characters of one width.
    Pictures(Vec<Vec<String>>),
}

impl Section {
    pub(super) fn new(title: impl Into<String>, blocks: impl IntoIterator<Item = Block>) -> Self {
        Self { title: title.into(), blocks: blocks.into_iter().collect() }
    }
}

impl<T: Into<String>> From<T> for Block {
    fn from(text: T) -> Self {
        Self::Text(text.into())
    }
}

/// The lines of as many pictures beside each other as fit in `room`, with an empty line between such bands.
fn bands(pictures: &[Vec<String>], room: usize) -> Vec<String> {
    let width = pictures.iter().flatten().map(|line| line.chars().count() + 3).max().unwrap_or(1);
    let band = |pictures: &[Vec<String>]| {
        let line = |at: usize| {
            let padded =
                pictures.iter().map(|lines| format!("{:width$}", lines.get(at).map_or("", String::as_str)));
            padded.collect::<String>().trim_end().to_owned()
        };
        (0..pictures.iter().map(Vec::len).max().unwrap_or(0)).map(line).collect_vec()
    };
    pictures.chunks((room / width).max(1)).map(band).collect_vec().join(&String::new())
}

impl Block {
    fn text(&self) -> String {
        let words = |text: &str| layout::wrapped(text.split(' ').map(str::to_owned), " ");
        match self {
            Self::Text(text) => words(text),
            Self::List(items) => items.iter().map(|item| format!("    {item}\n")).collect(),
            Self::Run(items) => layout::wrapped(items.clone(), ", "),
            Self::Table(rows) => layout::table(rows),
            Self::Pictures(all) => bands(all, layout::WIDTH - 2)
                .iter()
                .map(|line| format!("  {line}").trim_end().to_owned() + "\n")
                .collect(),
        }
    }

    fn latex(&self) -> String {
        const LINE: usize = 72;
        let cells =
            |row: &Vec<String>| row.iter().map(|cell| format!("{{{}}}", latex::text(cell))).collect_vec();
        match self {
            Self::Text(text) => latex::text(text) + "\n",
            Self::List(items) => latex::list("", items),
            Self::Run(items) => {
                format!(
                    "\\begin{{flushleft}}\n{}\n\\end{{flushleft}}\n",
                    items.iter().map(|item| format!("${}$", latex::notation(item))).join(",\n")
                )
            }
            Self::Table(rows) => latex::table(
                &format!("r|{}", "l".repeat(rows[0].len() - 1)),
                cells(&rows[0]),
                rows[1..].iter().map(cells),
            ),
            Self::Pictures(all) => latex::aligned(&bands(all, LINE)),
        }
    }
}

impl Sheet {
    /// A LaTeX document that compiles alone.
    pub fn latex(&self) -> String {
        let section = |Section { title, blocks }: &Section| {
            format!("\\subsection*{{{}}}\n{}", latex::text(title), blocks.iter().map(Block::latex).join("\n"))
        };
        latex::document(&format!(
            "\\section*{{{}}}\n\\begingroup\\raggedright\n{}\\par\\endgroup\n",
            latex::text(&self.title()),
            self.sections.iter().map(section).join("\n")
        ))
    }

    fn title(&self) -> String {
        format!("How to win {} in {}", self.game, self.play)
    }
}

impl fmt::Display for Sheet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.title())?;
        self.sections.iter().try_for_each(|Section { title, blocks }| {
            write!(f, "\n{title}\n{}", blocks.iter().map(Block::text).format(""))
        })
    }
}

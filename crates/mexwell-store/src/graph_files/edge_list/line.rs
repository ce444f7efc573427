//! One line of an edge list, cut into fields.

use std::borrow::Cow;
use std::fmt;

use anyhow::{bail, ensure};
use itertools::Itertools;
use smallvec::SmallVec;

/// The first that a line has is its separator. Lines with none are split at spaces.
const SEPARATORS: [&str; 10] = ["->", "→", "--", ">", ";", "\t", ",", "|", "–", "—"];
const DASHES: [&str; 4] = ["--", "-", "–", "—"];
const CELL_ERRORS: [&str; 7] = ["#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!"];
const MAX_FIELDS: usize = 10_000;

pub struct Line<'a> {
    pub number: u32,
    /// As they are written, in their quotes.
    pub fields: SmallVec<[&'a str; 3]>,
    pub separator: &'static str,
    pub is_directed: bool,
    /// Whether it ends in NetworkX's `{…}`.
    pub has_data: bool,
}

pub fn unquoted(field: &str) -> &str {
    field.strip_prefix('"').and_then(|name| name.strip_suffix('"')).unwrap_or(field).trim()
}

pub fn is_number(field: &str) -> bool {
    let field = unquoted(field);
    field.contains(|c: char| c.is_ascii_digit()) && field.replace(',', ".").parse::<f64>().is_ok()
}

pub fn whole_number(text: &str) -> Option<i64> {
    text.parse()
        .ok()
        .filter(|number: &f64| number.fract() == 0.0 && number.abs() < 1e15)
        .map(|number| number as i64)
}

/// The line up to any comment or data, with `_` for each byte in quotes or round brackets; and whether it has data.
fn masked(line: &str, number: u32) -> anyhow::Result<(String, bool)> {
    let (mut masked, mut is_quoted, mut depth) = (String::new(), false, 0);
    for (at, c) in line.char_indices() {
        let follows_space = !masked.ends_with(|c: char| c.is_alphanumeric());
        match c {
            '"' => is_quoted = !is_quoted,
            _ if is_quoted => {}
            '#' if CELL_ERRORS.iter().any(|error| line[at..].starts_with(error)) => {
                bail!("line {number} has a spreadsheet's error in place of a value")
            }
            '#' | '%' => break,
            '/' if line[at..].starts_with("//") => break,
            '{' if follows_space && !masked.trim().is_empty() && line[at..].contains('}') => {
                return Ok((masked, true));
            }
            '(' => depth += 1,
            ')' => depth -= 1,
            _ => {}
        }
        if is_quoted || depth > 0 {
            masked.extend(std::iter::repeat_n('_', c.len_utf8()));
        } else {
            masked.push(c);
        }
    }
    ensure!(!is_quoted && depth == 0, "line {number} has a quote or a bracket that is not matched");
    Ok((masked, false))
}

impl<'a> Line<'a> {
    /// `None` if it holds nothing.
    pub fn split(line: &'a str, number: u32) -> anyhow::Result<Option<Self>> {
        let (masked, has_data) = masked(line, number)?;
        let masked = masked.trim_end_matches(|c: char| c.is_whitespace() || ",;|".contains(c));
        if masked.is_empty() || ["sep=", "```"].iter().any(|mark| line.trim_matches('"').starts_with(mark)) {
            return Ok(None);
        }
        let is_dashed = masked.contains(" - ")
            || masked.split_whitespace().count() == 1
                && masked.trim().get(1..).is_some_and(|rest| rest.contains('-'));
        let separator = SEPARATORS
            .into_iter()
            .find(|separator| masked.trim().contains(separator))
            .unwrap_or(if is_dashed { "-" } else { " " });
        let (mut fields, mut start) = (SmallVec::new(), 0);
        let spaced = masked.replace('\u{a0}', "  ");
        for field in spaced.split(separator) {
            fields.extend(
                Some(line[start..start + field.len()].trim())
                    .filter(|field| !field.is_empty() || separator != " "),
            );
            ensure!(fields.len() <= MAX_FIELDS, "line {number} has over {MAX_FIELDS} fields");
            start += field.len() + separator.len();
        }
        let is_blank = fields.iter().all(|field: &&str| unquoted(field).is_empty());
        Ok((!is_blank).then(|| Self {
            number,
            fields,
            separator,
            is_directed: !DASHES.contains(&separator),
            has_data,
        }))
    }

    /// Whether each field is joined to the next, as in `a -> b -> c`.
    pub fn is_chain(&self) -> bool {
        ["->", "→", ">"].contains(&self.separator) || DASHES.contains(&self.separator)
    }

    pub fn texts(&self) -> impl Iterator<Item = &'a str> + Clone {
        self.fields.iter().map(|field| unquoted(field))
    }

    /// Its fields as vertices.
    pub fn names(&self) -> impl Iterator<Item = anyhow::Result<Cow<'a, str>>> {
        self.fields.iter().map(|&field| {
            let (name, number) = (unquoted(field), self.number);
            ensure!(!name.is_empty(), "line {number} has an edge without one of its ends");
            if field.starts_with('"') && name.len() < field.len() {
                return Ok(name.replace("\"\"", "\"").into());
            }
            let is_tuple = name.starts_with('(') && name.ends_with(')') && self.fields.len() > 1;
            ensure!(
                is_tuple || !is_list(name),
                "line {number} is not one edge; give one to a line, and put a name like {:?} in double quotes",
                name.chars().take(40).collect::<String>()
            );
            Ok(name.into())
        })
    }
}

/// Its number and the start of its text, for a message.
impl fmt::Display for Line<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = self.texts().join(self.separator.replace('\t', " ").as_str());
        write!(f, "line {}, {:?}", self.number, text.chars().take(40).collect::<String>())
    }
}

/// Whether a field looks like more than a name: `a,b`, `0:`, `0-1` or `a b`.
fn is_list(name: &str) -> bool {
    let parts =
        name.split(|c: char| !c.is_alphanumeric() && !"._'".contains(c)).filter(|part| !part.is_empty());
    let is_short = |part: &str| part.chars().count() == 1 || is_number(part);
    name.contains([',', ';', '<', '>', '=', '[', ']', '{', '}'])
        || name.ends_with(':')
        || !is_number(name) && parts.clone().count() > 1 && parts.into_iter().all(is_short)
}

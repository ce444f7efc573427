//! A table as a heat map. Equal neighbours in a row are drawn as one bar, and all bars of a colour as one path.

use std::collections::BTreeMap;
use std::fmt::Write;

use itertools::Itertools;

use crate::play::{Cell, Outcome, Subject, Table, Variable};

/// The longer side of the map, unless its cells would then be larger than `LARGEST_CELL`.
const SIDE: f64 = 640.0;
const LARGEST_CELL: f64 = 28.0;
pub(super) const CHARACTER_WIDTH: f64 = 8.0;
const TOP: f64 = 52.0;
const KEY_LINE: f64 = 20.0;

pub(super) const P: &str = "#b91c1c";
const N: &str = "#dbe7f3";
const UNDETERMINED: &str = "#fde68a";
const DRAW: &str = "#86c58b";
const NO_VALUE: &str = "#bfbfbf";
/// For rising values.
const SHADES: [&str; 10] = [
    "#eaf2fa", "#d3e3f3", "#b9d3eb", "#9cc2e2", "#7badd7", "#5b97ca", "#3f80bb", "#2968a6", "#175089",
    "#0a3768",
];

impl Table {
    /// A heat map, as an SVG document. It is laid out as the grid is, and P-positions are red.
    pub fn plot_svg(&self) -> String {
        let (rows, columns) = (self.cells.len() / self.columns(), self.columns());
        let cell = (SIDE / rows.max(columns) as f64).min(LARGEST_CELL);
        // A long, thin table gets cells that are not square, so that it can be seen.
        let [wide, tall] =
            [columns, rows].map(|count| cell.max((LARGEST_CELL * 4.0 / count as f64).min(LARGEST_CELL)));
        let (down, labels) = self.row_labels(tall);
        let left = 40.0
            + CHARACTER_WIDTH
                * labels.iter().map(|(_, label)| label.chars().count()).max().unwrap_or(0) as f64;
        let (right, bottom) = (left + wide * columns as f64, TOP + tall * rows as f64);

        let largest = self.cells.iter().filter_map(|cell| cell.value()).max().map_or(0, |value| value.0);
        let per_shade = largest.div_ceil(SHADES.len() as u64).max(1);
        // The rank orders the key.
        let has_values = self.subject == Subject::Value;
        let colour = |index: usize| match (self.cells[index], self.genera.get(index)) {
            (_, Some(Some((_, is_tame)))) => Some(if *is_tame { (23, N) } else { (24, P) }),
            (Cell::NoPosition, _) => None,
            (cell, _) if cell.outcome() == Some(Outcome::P) => Some((0, P)),
            (cell, _) if cell.outcome() == Some(Outcome::D) => Some((22, DRAW)),
            (Cell::Value(value), _) => {
                let shade = ((value.0 - 1) / per_shade) as usize;
                Some((
                    1 + shade,
                    SHADES[shade * (SHADES.len() - 1) / ((largest - 1) / per_shade).max(1) as usize],
                ))
            }
            (Cell::Outcome(_) | Cell::Infinite(_), _) => Some((20, if has_values { NO_VALUE } else { N })),
            (Cell::Undetermined, _) => Some((21, UNDETERMINED)),
        };
        let mut bars = BTreeMap::<_, String>::new();
        for row in 0..rows {
            let mut column = 0;
            for (run, colour) in (row * columns..(row + 1) * columns).map(colour).dedup_with_count() {
                if let Some(colour) = colour {
                    let _ = write!(bars.entry(colour).or_default(), "M{column} {row}h{run}v1h-{run}z");
                }
                column += run;
            }
        }
        let meaning = |rank: usize| match rank as u64 {
            0 if has_values => "0 (P)".to_owned(),
            0 => "P".to_owned(),
            20 if has_values => "N, without a value".to_owned(),
            20 => "N".to_owned(),
            21 => "not determined".to_owned(),
            22 => "draw".to_owned(),
            23 => "tame".to_owned(),
            24 => "not tame".to_owned(),
            rank => [(rank - 1) * per_shade + 1, largest.min(rank * per_shade)].iter().dedup().join("–"),
        };

        let mut body = String::new();
        for (line, (&(rank, colour), path)) in bars.iter().enumerate() {
            let (x, y) = (right + 20.0, TOP + KEY_LINE * line as f64);
            let _ = writeln!(
                body,
                r##"<path transform="matrix({wide} 0 0 {tall} {left} {TOP})" fill="{colour}" shape-rendering="crispEdges" d="{path}"/>
<rect x="{x:.1}" y="{y}" width="14" height="14" fill="{colour}" stroke="#222" stroke-width="0.5"/><text x="{:.1}" y="{}" text-anchor="start">{}</text>"##,
                x + 20.0,
                y + 12.0,
                meaning(rank)
            );
        }
        let across = &self.variables[self.variables.len() - 1];
        let label =
            across.values.iter().max().map_or(0, |most| most.to_string().len()) as f64 * CHARACTER_WIDTH;
        for (offset, number) in ticks(&across.values, wide, label + 8.0) {
            let _ = writeln!(body, r#"<text x="{:.1}" y="{}">{number}</text>"#, left + offset, TOP - 8.0);
        }
        for slice in (0..rows).step_by(self.slice_rows()).skip(1) {
            let _ = writeln!(
                body,
                r##"<path d="M{left} {:.1}H{right:.1}" stroke="#222"/>"##,
                TOP + tall * slice as f64
            );
        }
        for (offset, number) in labels {
            let (x, y) = (left - 8.0, TOP + offset + 4.5);
            let _ = writeln!(
                body,
                r#"<text x="{x}" y="{y:.1}" text-anchor="end">{}</text>"#,
                html_escape::encode_text(&number)
            );
        }
        let names = [(Some(across), (left + right) / 2.0, 20.0), (down, 14.0, (TOP + bottom) / 2.0)];
        for (variable, x, y) in names.into_iter().filter_map(|(variable, x, y)| Some((variable?, x, y))) {
            let turn = if x < left && variable.name.chars().count() > 1 { -90 } else { 0 };
            let name = html_escape::encode_text(&variable.name);
            let _ =
                writeln!(body, r#"<text transform="translate({x:.1} {y:.1}) rotate({turn})">{name}</text>"#);
        }
        let key = bars.keys().map(|&(rank, _)| meaning(rank).chars().count()).max().unwrap_or(0) as f64;
        let width = right + 52.0 + key * CHARACTER_WIDTH;
        let height = bottom.max(TOP + KEY_LINE * bars.len() as f64) + 12.0;
        let _ = writeln!(
            body,
            r##"<path d="M{left} {TOP}H{right:.1}V{bottom:.1}H{left}z" fill="none" stroke="#222"/>"##
        );
        captioned(&body, (width, height), &format!("The {} of {}", self.subjects(), self.title()))
    }

    fn slice_rows(&self) -> usize {
        self.variables.iter().rev().nth(1).map_or(1, |rows| rows.values.len())
    }

    /// The variable that runs down, if just one does, and some labels with their places.
    fn row_labels(&self, tall: f64) -> (Option<&Variable>, Vec<(f64, String)>) {
        match &self.variables[..] {
            [_] => (None, Vec::new()),
            [down, _] => (
                Some(down),
                ticks(&down.values, tall, KEY_LINE).map(|(at, number)| (at, number.to_string())).collect(),
            ),
            all => {
                let (height, rows) = (tall * self.slice_rows() as f64, &all[all.len() - 2].name);
                let slices = self.slices().enumerate().step_by((KEY_LINE / height).ceil() as usize);
                (
                    None,
                    slices
                        .map(|(at, (slice, _))| ((at as f64 + 0.5) * height, format!("{slice}; {rows} down")))
                        .collect(),
                )
            }
        }
    }
}

/// An SVG document of `body`, which has this width and height, with a caption below.
pub(super) fn captioned(body: &str, (width, bottom): (f64, f64), caption: &str) -> String {
    const LEAST_WIDTH: f64 = 420.0;
    let (caption, width) = (caption.replace(char::is_control, " "), width.max(LEAST_WIDTH));
    let most = ((width - 24.0) / CHARACTER_WIDTH) as usize;
    let pieces = caption.split_inclusive([' ', ',']).map(str::to_owned);
    let lines = pieces.coalesce(|line, next| {
        if line.chars().count() + next.chars().count() <= most { Ok(line + &next) } else { Err((line, next)) }
    });
    let text = |(line, text): (usize, String)| {
        let y = bottom + KEY_LINE * (line as f64 + 0.5);
        format!(
            "<text x=\"12\" y=\"{y:.1}\" text-anchor=\"start\">{}</text>\n",
            html_escape::encode_text(text.trim())
        )
    };
    let lines = lines.enumerate().map(text).collect_vec();
    let height = bottom + KEY_LINE * lines.len() as f64 + 4.0;
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0}" height="{height:.0}" viewBox="0 0 {width:.0} {height:.0}" font-family="DejaVu Sans, sans-serif" font-size="13" fill="#222" text-anchor="middle">
<title>{}</title>
<rect width="100%" height="100%" fill="white"/>
{body}{}</svg>
"##,
        html_escape::encode_text(&caption),
        lines.concat()
    )
}

/// The middles of some cells of this size, at least `gap` apart, with their numbers.
fn ticks(values: &[u64], size: f64, gap: f64) -> impl Iterator<Item = (f64, u64)> {
    let mut steps = (0..8).flat_map(|power| [1, 2, 5].map(|lead| lead * 10usize.pow(power)));
    let step = steps.find(|&step| step as f64 * size >= gap).unwrap_or(usize::MAX);
    let first = values.iter().take(step).position(|value| value.is_multiple_of(step as u64)).unwrap_or(0);
    values
        .iter()
        .enumerate()
        .skip(first)
        .step_by(step)
        .map(move |(at, &value)| ((at as f64 + 0.5) * size, value))
}

//! The P-positions of a table as points, with the origin at the bottom left.

use std::fmt::Write;

use super::heat_map::{CHARACTER_WIDTH, P, captioned};
use crate::play::{Cell, Table};

const SIDE: f64 = 560.0;
const TOP: f64 = 16.0;
const MOST_TICKS: u64 = 8;

impl Table {
    /// An SVG document, in which the first variable runs right and the second up. `None` unless there are two.
    pub fn p_plot_svg(&self) -> Option<String> {
        let [across, up] = &self.variables[..] else { return None };
        // An axis starts at 0, unless its values would then huddle at its end.
        let [xs, ys] = [across, up].map(|variable| {
            let (least, most) = variable
                .values
                .iter()
                .fold((u64::MAX, 0), |(least, most), &value| (value.min(least), value.max(most)));
            (if least > most / 2 { least } else { 0 }, most)
        });
        let place = |(least, most): (u64, u64), value: u64| {
            ((value - least) as f64 + 0.5) / ((most - least) as f64 + 1.0) * SIDE
        };
        let digits = |(_, most): (u64, u64)| most.to_string().len() as f64 * CHARACTER_WIDTH;
        let (left, bottom) = (44.0 + digits(ys), TOP + SIDE);
        let radius = (0.4 * SIDE / ((xs.1 - xs.0).max(ys.1 - ys.0) as f64 + 1.0)).clamp(1.0, 5.0);
        let points =
            self.p_positions().map(|values| (left + place(xs, values[0]), bottom - place(ys, values[1])));
        let mut body = format!(r#"<path fill="{P}" d=""#);
        let mut drawn = rustc_hash::FxHashSet::default();
        for (x, y) in points.filter(|&(x, y)| drawn.insert((x as u32, y as u32))) {
            let _ = write!(
                body,
                "M{:.1} {:.1}h{side:.1}v{side:.1}h-{side:.1}z",
                x - radius,
                y - radius,
                side = 2.0 * radius
            );
        }
        let _ = writeln!(
            body,
            r##""/><path d="M{left} {TOP}h{SIDE}v{SIDE}h-{SIDE}z" fill="none" stroke="#222"/>"##
        );
        for number in ticks(xs, MOST_TICKS.min((SIDE / (digits(xs) + 16.0)) as u64)) {
            let _ = writeln!(
                body,
                r#"<text x="{:.1}" y="{}">{number}</text>"#,
                left + place(xs, number),
                bottom + 18.0
            );
        }
        for number in ticks(ys, MOST_TICKS) {
            let y = bottom - place(ys, number) + 4.5;
            let _ =
                writeln!(body, r#"<text x="{}" y="{y:.1}" text-anchor="end">{number}</text>"#, left - 8.0);
        }
        let turn = if up.name.chars().count() > 1 { -90 } else { 0 };
        for (variable, x, y, turn) in
            [(across, left + SIDE / 2.0, bottom + 38.0, 0), (up, 16.0, TOP + SIDE / 2.0, turn)]
        {
            let name = html_escape::encode_text(&variable.name);
            let _ =
                writeln!(body, r#"<text transform="translate({x:.1} {y:.1}) rotate({turn})">{name}</text>"#);
        }
        let gaps = match self.cells.iter().filter(|&&cell| cell == Cell::Undetermined).count() {
            0 => String::new(),
            count => format!(". Some may be missing: {count} cells are not determined"),
        };
        let size = (left + SIDE + 12.0 + digits(xs) / 2.0, bottom + 54.0);
        Some(captioned(&body, size, &format!("The P-positions of {}{gaps}", self.title())))
    }
}

fn ticks((least, most): (u64, u64), most_ticks: u64) -> impl Iterator<Item = u64> {
    let mut steps = (0..19).flat_map(|power| [1, 2, 5].map(|lead| lead * 10u64.pow(power)));
    let step = steps.find(|&step| (most - least) / step <= most_ticks).unwrap_or(u64::MAX);
    (least.div_ceil(step)..=most / step).map(move |count| count * step)
}

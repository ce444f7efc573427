//! Sprouts: a move joins two spots, or a spot to itself, by a line that crosses none, and puts a new spot on it.

mod drawing;
mod land;
mod order;
mod quick;
mod reduction;
mod search;

use std::ops::ControlFlow;

use itertools::Itertools;

pub(super) use self::land::Land;
use self::land::Map;
use self::quick::{Lands, Mover};
use self::reduction::Spelling;
use super::board::{Board, GameInfo, Notation, Options, Part, Searched, Tables, Terms, once_each};
use super::drawing::Drawing;
use crate::budget::Ledger;
use crate::rules::Halt;
use crate::syntax::{Cursor, Parse};

impl Board for Land {
    fn moves(&self, options: &mut impl Options<Self>) -> Result<(), Halt> {
        self.try_for_each_option(|lands| {
            options.budget().poll()?;
            options.add(lands)
        })
    }

    fn describe(&self, to: &[Part<Self>]) -> String {
        self.describe_line(&Part::boards(to).cloned().collect_vec())
    }

    fn size(&self) -> u64 {
        search::weight(&self.0)
    }

    fn uneven_effort(&self) -> Option<f32> {
        Some(search::effort(&self.0))
    }

    fn extra_bytes(&self) -> usize {
        16 + self.0.len()
    }

    fn legend(&self) -> Option<&'static str> {
        Some(
            "In sprouts[…], a / parts the regions of the paper, and a point the boundaries of one region. A boundary lists the spots that a walk along it meets, but not those that have three lines. A spot is written as its number of lines, or as a letter if it has two and is met twice.",
        )
    }

    fn drawing(&self, _: Vec<Vec<Part<Self>>>) -> Option<Drawing<Part<Self>>> {
        let how = "Pick two spots in one box, or one to join to itself. A box is a region of the paper, and a ring holds spots that lines already link, in the order of a walk along them. A spot has a dot for each line end that it can still take, and is shown once for each side that it has.";
        Some(Drawing::new(self.picture(), how, self.gestures()))
    }

    fn search(&self, asked: Option<u64>, tables: &mut Tables, ledger: &mut Ledger) -> Searched {
        search::value(&self.0, asked, tables, ledger).map(Some)
    }

    fn reduced_moves(&self, options: &mut impl Options<Self>) -> Option<Result<(), Halt>> {
        let mut reduced = Reduced { options, lands: Vec::new(), result: Ok(()) };
        // It breaks off only on a fault, which is in the result.
        let _ = Mover::default().for_each_option(&self.0, &mut reduced);
        Some(reduced.result)
    }
}

/// Hands the quick moves on to a general search.
struct Reduced<'a, O> {
    options: &'a mut O,
    lands: Vec<Land>,
    result: Result<(), Halt>,
}

impl<O: Options<Land>> Lands for Reduced<'_, O> {
    fn add(&mut self, land: Spelling) {
        self.lands.push(Land(land[..].into()));
    }

    fn finish_option(&mut self) -> ControlFlow<()> {
        self.result = self.options.add(self.lands.drain(..));
        if self.result.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }
}

impl Notation for Land {
    const INFO: GameInfo = GameInfo {
        name: "sprouts",
        example: "sprouts(3)",
        rules: "Join two spots, or a spot to itself, by a line that crosses none, and put a new spot on it. At most three line ends may meet at a spot.",
    };

    fn read(cursor: &mut Cursor) -> Parse<Terms<Self>> {
        let starts = cursor.numbers(')', "a number of spots", 0..=Map::MOST_LIVES as u64 / 3)?;
        let start = |&spots: &u64| Map {
            regions: vec![(0..spots as u8).map(|spot| [spot][..].into()).collect()],
            lives: vec![3; spots as usize].into(),
        };
        Ok(once_each(starts.iter().map(start).flat_map(Map::lands)))
    }

    fn read_other_brackets(cursor: &mut Cursor) -> Option<Parse<Terms<Self>>> {
        cursor.eat('[').then(|| under_way(cursor))
    }
}

/// The names of the spots along a boundary. A letter may be followed by primes.
fn spots(mut boundary: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let rest = boundary.get(1..)?.trim_start_matches('\'');
        let spot = &boundary[..boundary.len() - rest.len()];
        boundary = rest;
        Some(spot)
    })
}

/// Regions split by `/`, and boundaries by `.`.
fn under_way(cursor: &mut Cursor) -> Parse<Terms<Land>> {
    let start = cursor.at;
    let text = cursor.take_while(|c| c.is_ascii_alphabetic() || "012./' ".contains(c)).replace(' ', "");
    if !cursor.eat(']') {
        return Err(cursor.expected("a spot (0, 1, 2 or a letter), `.`, `/` or `]`"));
    }
    let fault = |cause: &str| Err(cursor.error_from(start, cause));
    let (mut map, mut names) = (Map::default(), Vec::new());
    for region in text.split('/') {
        let mut boundaries = Vec::new();
        for boundary in region.split('.').filter(|boundary| !boundary.is_empty()) {
            if boundary.len() > 1 && boundary.contains('0') {
                return fault("a spot without lines, 0, is a boundary of its own");
            }
            let mut numbers = Vec::new();
            for spot in spots(boundary) {
                let is_letter = spot.starts_with(char::is_alphabetic);
                let known = names.iter().position(|&name| name == spot && is_letter);
                let times_in = |text| spots(text).filter(|&other| other == spot).count();
                if !is_letter && spot.contains('\'') {
                    return fault("`'` may follow only a letter");
                } else if is_letter && times_in(&text) != 2
                    || known.is_some() && times_in(region) > times_in(boundary)
                {
                    return fault(&format!(
                        "spot {spot} must occur twice: in one boundary, or in two regions"
                    ));
                } else if known.is_none() {
                    names.push(spot);
                    map.lives.push(spot.parse().map_or(1, |lost: u8| 3 - lost));
                }
                if map.lives.iter().map(|&lives| usize::from(lives)).sum::<usize>() > Map::MOST_LIVES {
                    return fault(&format!("a Sprouts position has at most {} lives", Map::MOST_LIVES));
                }
                numbers.push(known.unwrap_or(names.len() - 1) as u8);
            }
            boundaries.push(numbers.into());
        }
        if boundaries.len() > Map::MOST_BOUNDARIES {
            return fault(&format!("a region has at most {} boundaries", Map::MOST_BOUNDARIES));
        }
        map.regions.push(boundaries);
    }
    Ok(once_each(map.lands()))
}

//! A land as the page draws it.

use std::convert::Infallible;

use itertools::Itertools;

use super::land::{Land, Line, Map, letter};
use crate::rules::games::board::Part;
use crate::rules::games::drawing::{Gesture, Picture, Sprout, SproutsLine};

impl Land {
    pub(super) fn picture(&self) -> Picture {
        let sprout = |&token: &u8| match letter(token) {
            None => Sprout { lives: 3 - token, letter: None },
            letter => Sprout { lives: 1, letter },
        };
        let regions = self
            .spelling()
            .map(|region| region.map(|boundary| boundary.iter().map(sprout).collect()).collect());
        Picture::Sprouts { regions: regions.collect() }
    }

    /// Lines between the same spots may enclose different boundaries.
    pub(super) fn gestures(&self) -> Vec<Gesture<Part<Self>>> {
        let (map, mut lines) = (self.map(), Vec::new());
        let Ok(()) = self.try_for_each_line::<Infallible>(false, &mut |line, map| {
            lines.push((line, map.lands_with_spots().into_iter().unzip::<_, _, Vec<_>, Vec<_>>()));
            Ok(())
        });
        let origin = |spot: &u8| map.regions.iter().flatten().flatten().position(|own| own == spot);
        let distinct = lines.into_iter().unique_by(|(line, (lands, _))| (line.ends, lands.clone()));
        let gestures = distinct.map(|(line, (lands, spots))| {
            let mut gesture = Gesture::new(
                line.ends.into_iter().dedup().map(|end| end as u64).collect(),
                Vec::new(),
                lands,
            );
            let origins = spots.iter().map(|spots| spots.iter().map(origin).collect()).collect();
            gesture.marks.line = Some(SproutsLine { cuts_off: cut_off(&map, line), origins });
            Gesture { description: Some(self.line_in_words(line)), ..gesture }
        });
        gestures.collect()
    }
}

/// The spots on one side of a line, counted along the spelling.
fn cut_off(map: &Map, Line { ends: [first, second], region, enclosed }: Line) -> Vec<usize> {
    let Some(enclosed) = enclosed else { return Vec::new() };
    let boundaries = map.regions.iter().enumerate().flat_map(|(at, boundaries)| {
        let is_enclosed = move |boundary: usize| at == region && enclosed >> boundary & 1 == 1;
        boundaries
            .iter()
            .enumerate()
            .flat_map(move |(boundary, spots)| vec![is_enclosed(boundary); spots.len()])
    });
    (first + 1..second).chain(boundaries.positions(|is_enclosed| is_enclosed)).collect()
}

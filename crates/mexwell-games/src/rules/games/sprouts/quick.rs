//! The moves of Sprouts for a search: on flat lists of tokens, without their words, and with reduced options.

use std::ops::{ControlFlow, Range};

use smallvec::SmallVec;

use super::order::{BOUNDARY_END, FIRST_LETTER, REGION_END};
use super::reduction::{Reducer, Spelling};

/// Takes the options of a land.
pub(super) trait Lands {
    fn add(&mut self, land: Spelling);
    fn finish_option(&mut self) -> ControlFlow<()>;
}

/// Room to work in.
#[derive(Clone, Default)]
pub(super) struct Mover {
    /// The land in hand, with a number for each spot. The last of the lives is that of the spot that a move adds.
    map: Vec<u8>,
    lives: Vec<u8>,
    option: Vec<u8>,
    reducer: Reducer,
}

/// A boundary, and the number of those right before it that are spelt alike.
type Boundaries = SmallVec<[(Range<usize>, usize); 16]>;

impl Mover {
    fn number_spots(&mut self, land: &[u8]) {
        let letters = land.iter().filter(|token| (FIRST_LETTER..BOUNDARY_END).contains(token)).count() / 2;
        self.lives.clear();
        self.lives.resize(letters, 1);
        self.map.clear();
        self.map.extend(land.iter().map(|&token| match token {
            BOUNDARY_END.. => token,
            FIRST_LETTER.. => token - FIRST_LETTER,
            _ => {
                self.lives.push(3 - token);
                self.lives.len() as u8 - 1
            }
        }));
        self.lives.push(1);
    }

    /// Adds the lands that `land` reduces to.
    pub fn reduce(&mut self, land: &[u8], lands: &mut impl Lands) {
        self.number_spots(land);
        self.reducer.reduce(&self.map, &self.lives, |land| lands.add(land));
    }

    /// Some options come more than once.
    pub fn for_each_option(&mut self, land: &[u8], lands: &mut impl Lands) -> ControlFlow<()> {
        self.number_spots(land);
        let (mut boundaries, mut start) = (Boundaries::new(), 0);
        for end in (0..land.len()).filter(|&end| land[end] >= BOUNDARY_END) {
            let alike = boundaries.last().filter(|(before, _)| land[before.clone()] == land[start..end]);
            boundaries.push((start..end, alike.map_or(0, |(_, repeats)| repeats + 1)));
            start = end + 1;
            if land[end] == REGION_END {
                self.play_in_region(&std::mem::take(&mut boundaries), lands)?;
            }
        }
        ControlFlow::Continue(())
    }

    fn play_in_region(&mut self, boundaries: &Boundaries, lands: &mut impl Lands) -> ControlFlow<()> {
        let region = boundaries[0].0.start..boundaries[boundaries.len() - 1].0.end + 1;
        for (a, (one, _)) in boundaries.iter().enumerate().filter(|(_, (_, repeats))| *repeats == 0) {
            for first in one.clone() {
                for (b, (other, repeats)) in boundaries.iter().enumerate().skip(a + 1) {
                    for second in other.clone().filter(|_| *repeats == 0 || b == a + 1) {
                        self.begin_option(&region);
                        self.copy_boundaries(boundaries, |at| at != a && at != b);
                        self.walk(one, first, one.len());
                        self.walk(other, second, other.len());
                        self.finish_option([first, second], lands)?;
                    }
                }
                for second in first..one.end {
                    if self.map[first] != self.map[second] || self.lives[usize::from(self.map[first])] > 1 {
                        self.divide(&region, boundaries, a, [first, second], lands)?;
                    }
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// A line from boundary `a` to itself, with each choice of the other boundaries to its one side.
    fn divide(
        &mut self,
        region: &Range<usize>,
        boundaries: &Boundaries,
        a: usize,
        [first, second]: [usize; 2],
        lands: &mut impl Lands,
    ) -> ControlFlow<()> {
        let (boundary, mut inside) = (&boundaries[a].0, 0u128);
        loop {
            self.begin_option(region);
            self.copy_boundaries(boundaries, |at| inside >> at & 1 == 1);
            self.walk(boundary, first, second - first);
            self.option.push(REGION_END);
            self.copy_boundaries(boundaries, |at| at != a && inside >> at & 1 == 0);
            self.walk(boundary, second, boundary.len() - (second - first));
            self.finish_option([first, second], lands)?;
            // Of boundaries that are alike, the first ones go inside. A full run starts again, as in counting.
            let Some(next) = (0..boundaries.len()).find(|&at| at != a && inside >> at & 1 == 0) else {
                return ControlFlow::Continue(());
            };
            let run = next - boundaries[next].1;
            inside = inside >> run << run | 1 << next;
        }
    }

    fn begin_option(&mut self, region: &Range<usize>) {
        self.option.clear();
        self.option.extend_from_slice(&self.map[..region.start]);
        self.option.extend_from_slice(&self.map[region.end..]);
    }

    fn copy_boundaries(&mut self, boundaries: &Boundaries, is_wanted: impl Fn(usize) -> bool) {
        for (_, (boundary, _)) in boundaries.iter().enumerate().filter(|&(at, _)| is_wanted(at)) {
            self.option.extend_from_slice(&self.map[boundary.clone()]);
            self.option.push(BOUNDARY_END);
        }
    }

    /// So many steps along a boundary, and on to the new spot.
    fn walk(&mut self, boundary: &Range<usize>, from: usize, steps: usize) {
        let end = from + steps + 1;
        self.option.extend_from_slice(&self.map[from..end.min(boundary.end)]);
        self.option.extend_from_slice(&self.map[boundary.start..][..end.saturating_sub(boundary.end)]);
        self.option.push(self.lives.len() as u8 - 1);
    }

    fn finish_option(&mut self, ends: [usize; 2], lands: &mut impl Lands) -> ControlFlow<()> {
        let ends = ends.map(|end| usize::from(self.map[end]));
        self.option.push(REGION_END);
        ends.iter().for_each(|&spot| self.lives[spot] -= 1);
        self.reducer.reduce(&self.option, &self.lives, |land| lands.add(land));
        ends.iter().for_each(|&spot| self.lives[spot] += 1);
        lands.finish_option()
    }
}

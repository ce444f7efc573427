//! Brings a Sprouts position to a short spelling with the same game tree, fast enough for a search.
//!
//! Unlike the least spelling it is not always the same for one land, and it need not be drawable: in a region
//! with three lives or fewer, each is within reach of the others whatever the boundaries (Lemoine and Viennot).

use std::ops::Range;

use smallvec::SmallVec;

use super::order::{BOUNDARY_END, FIRST_LETTER, REGION_END};

/// The tokens of a land.
pub(super) type Spelling = SmallVec<[u8; 32]>;

/// For each number of a spot.
pub(super) type BySpot<T> = [T; 256];

#[derive(Clone)]
struct Boundary {
    spots: Range<usize>,
    /// Read forwards and backwards: where its least turn starts, and a digest of that.
    starts: [usize; 2],
    digests: [u32; 2],
}

#[derive(Clone)]
struct Region {
    boundaries: Range<usize>,
    spots: Range<usize>,
    /// Its lives and the lengths of its boundaries; later, all that is known of it.
    digest: u32,
    /// The first region of its land.
    land: usize,
    is_mirrored: bool,
}

/// Room to work in, which is kept from one position to the next.
#[derive(Clone)]
pub(super) struct Reducer {
    spots: Vec<u8>,
    colours: Vec<u32>,
    boundaries: Vec<Boundary>,
    regions: Vec<Region>,
    /// The times that a spot is met, and the XOR of its regions and of its places.
    meetings: BySpot<(u8, u8, u16)>,
    letters: BySpot<u8>,
}

impl Default for Reducer {
    fn default() -> Self {
        let (spots, colours, boundaries, regions) = Default::default();
        Self { spots, colours, boundaries, regions, meetings: [(0, 0, 0); 256], letters: [0; 256] }
    }
}

fn mixed(digest: u32, more: u32) -> u32 {
    (digest.rotate_left(13) ^ more).wrapping_add(1).wrapping_mul(0x9E37_79B1)
}

impl Reducer {
    /// Calls `visit` with each land of `map`, which has numbered spots and the ends of boundaries and regions.
    pub fn reduce(&mut self, map: &[u8], lives: &[u8], mut visit: impl FnMut(Spelling)) {
        self.drop_the_dead(map, lives);
        self.link_regions(lives.len());
        self.colour(lives);
        for region in 0..self.regions.len() {
            self.orient(region);
        }
        self.regions.sort_unstable_by_key(|region| (region.land, region.digest));
        self.letters[..lives.len()].fill(0);
        for land in self.regions.chunk_by(|a, b| a.land == b.land) {
            let (mut spelling, mut next_letter) = (Spelling::new(), FIRST_LETTER);
            for region in land {
                for boundary in &self.boundaries[region.boundaries.clone()] {
                    let spots = &self.spots[boundary.spots.clone()];
                    let mut at = boundary.starts[usize::from(region.is_mirrored)];
                    for _ in spots {
                        let spot = usize::from(spots[at]);
                        if self.meetings[spot].0 == 2 && self.letters[spot] == 0 {
                            self.letters[spot] = next_letter;
                            next_letter += 1;
                        }
                        spelling.push(if self.meetings[spot].0 == 2 {
                            self.letters[spot]
                        } else {
                            3 - lives[spot]
                        });
                        at = step(at, spots.len(), region.is_mirrored);
                    }
                    spelling.push(BOUNDARY_END);
                }
                *spelling.last_mut().expect("a region has spots") = REGION_END;
            }
            visit(spelling);
        }
    }

    fn drop_the_dead(&mut self, map: &[u8], lives: &[u8]) {
        let Self { spots, boundaries, regions, letters: last_region, .. } = self;
        spots.clear();
        boundaries.clear();
        regions.clear();
        last_region[..lives.len()].fill(0);
        let (mut start, mut first_spot, mut first_boundary, mut count, mut total) = (0, 0, 0, 1, 0);
        for &token in map {
            if token < BOUNDARY_END {
                let spot = usize::from(token);
                if lives[spot] > 0 && (spots.len() == start || spots[spots.len() - 1] != token) {
                    spots.push(token);
                    total += if last_region[spot] == count { 0 } else { u32::from(lives[spot]) };
                    last_region[spot] = count;
                }
                continue;
            }
            if spots.len() > start + 1 && spots[start] == spots[spots.len() - 1] {
                spots.pop();
            }
            if spots.len() > start {
                boundaries.push(Boundary { spots: start..spots.len(), starts: [0; 2], digests: [0; 2] });
            }
            if token == REGION_END {
                if total <= 3 {
                    let mut distinct = SmallVec::<[u8; 8]>::new();
                    for spot in spots.drain(first_spot..).filter(|_| total > 1) {
                        distinct.extend((!distinct.contains(&spot)).then_some(spot));
                    }
                    spots.extend_from_slice(&distinct);
                    boundaries.truncate(first_boundary);
                    boundaries.extend((total > 1).then_some(Boundary {
                        spots: first_spot..spots.len(),
                        starts: [0; 2],
                        digests: [0; 2],
                    }));
                }
                regions.extend((total > 1).then_some(Region {
                    boundaries: first_boundary..boundaries.len(),
                    spots: first_spot..spots.len(),
                    digest: 0,
                    land: 0,
                    is_mirrored: false,
                }));
                (first_spot, first_boundary, count, total) = (spots.len(), boundaries.len(), count + 1, 0);
            }
            start = spots.len();
        }
    }

    fn link_regions(&mut self, spots: usize) {
        self.meetings[..spots].fill((0, 0, 0));
        for number in 0..self.regions.len() {
            self.regions[number].land = number;
            for at in self.regions[number].spots.clone() {
                let (times, regions, places) = &mut self.meetings[usize::from(self.spots[at])];
                let (own, other) = (self.regions[number].land, self.regions[usize::from(*regions)].land);
                if *times == 1 && own != other {
                    let later =
                        self.regions[..=number].iter_mut().filter(|region| region.land == own.max(other));
                    later.for_each(|region| region.land = own.min(other));
                }
                (*times, *regions, *places) = (*times + 1, *regions ^ number as u8, *places ^ at as u16);
            }
        }
    }

    /// Gives each place a number that does not depend on the spelling, and tells apart most places that differ.
    fn colour(&mut self, lives: &[u8]) {
        self.colours.clear();
        for region in &mut self.regions {
            for boundary in &self.boundaries[region.boundaries.clone()] {
                let (length, mut digest) = (boundary.spots.len(), 0u32);
                for at in boundary.spots.clone() {
                    let spot = usize::from(self.spots[at]);
                    let colour = match self.meetings[spot] {
                        (1, ..) => 3 - u32::from(lives[spot]),
                        (_, 0, places) => {
                            let distance = at.abs_diff(at ^ usize::from(places));
                            4 + distance.min(length.abs_diff(distance)) as u32
                        }
                        _ => 3,
                    };
                    self.colours.push(colour);
                    digest = digest.wrapping_add(mixed(colour, colour).rotate_left(16));
                }
                region.digest = region.digest.wrapping_add(mixed(digest, digest));
            }
        }
        for (number, region) in self.regions.iter().enumerate() {
            for at in region.spots.clone() {
                if self.colours[at] == 3 {
                    let other = number ^ usize::from(self.meetings[usize::from(self.spots[at])].1);
                    self.colours[at] = self.regions[other].digest | 1 << 31;
                }
            }
        }
    }

    /// Chooses the start of each boundary, their order, and whether to mirror the region.
    fn orient(&mut self, region: usize) {
        let region = &mut self.regions[region];
        let (boundaries, mut totals) = (&mut self.boundaries[region.boundaries.clone()], [0u32; 2]);
        for boundary in boundaries.iter_mut() {
            let colours = &self.colours[boundary.spots.clone()];
            let least = colours.iter().copied().min().unwrap_or(0);
            boundary.digests = [u32::MAX; 2];
            for start in (0..colours.len()).filter(|&start| colours[start] == least) {
                let (mut at, mut digests) = ([start; 2], [0; 2]);
                for _ in colours {
                    digests = [mixed(digests[0], colours[at[0]]), mixed(digests[1], colours[at[1]])];
                    at = [step(at[0], colours.len(), false), step(at[1], colours.len(), true)];
                }
                for (way, digest) in digests.into_iter().enumerate() {
                    if digest < boundary.digests[way] {
                        (boundary.digests[way], boundary.starts[way]) = (digest, start);
                    }
                }
            }
            totals = [0, 1].map(|way| totals[way].wrapping_add(mixed(boundary.digests[way], 0)));
        }
        region.is_mirrored = totals[1] < totals[0];
        region.digest = totals[0].min(totals[1]);
        boundaries.sort_unstable_by_key(|boundary| boundary.digests[usize::from(region.is_mirrored)]);
    }
}

fn step(at: usize, length: usize, is_backwards: bool) -> usize {
    match is_backwards {
        true => at.checked_sub(1).unwrap_or(length - 1),
        false if at + 1 == length => 0,
        false => at + 1,
    }
}

//! The least spelling of a Sprouts land, over all the ways to write it down.
//!
//! Regions come in any order and may each be mirrored; so do a region's boundaries, each from any
//! spot; and letters are given out as they are first met. The spelling grows a boundary at a time, and
//! every way that is still least is kept.

use smallvec::SmallVec;

pub(super) type Boundary = SmallVec<[u8; 16]>;
pub(super) type Region = Vec<Boundary>;

/// Symmetries make ties without number. Any way spells the same game, so dropping some costs only a
/// rare second name for one land.
const MOST_WAYS: usize = 96;

pub(super) const FIRST_LETTER: u8 = 3;
pub(super) const BOUNDARY_END: u8 = 254;
pub(super) const REGION_END: u8 = 255;

#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Way {
    /// The spots that have letters, in order.
    lettered: SmallVec<[u8; 32]>,
    /// A bit for each region that is begun.
    regions: [u64; 3],
    /// The region in hand, whether it is mirrored, and a bit for each boundary still to write.
    region: usize,
    is_mirrored: bool,
    pending: u128,
}

/// How one boundary was written.
#[derive(Clone, Copy)]
pub(super) struct Walk {
    region: u8,
    boundary: u8,
    start: u16,
    is_mirrored: bool,
}

pub(super) type Walks = SmallVec<[Walk; 16]>;

impl Walk {
    pub fn along(self, regions: &[Region]) -> impl Iterator<Item = u8> {
        let boundary = &regions[usize::from(self.region)][usize::from(self.boundary)];
        let offset = move |step| if self.is_mirrored { boundary.len() - step } else { step };
        (0..boundary.len())
            .map(move |step| boundary[(usize::from(self.start) + offset(step)) % boundary.len()])
    }
}

/// Tokens from `FIRST_LETTER` on stand for spots that are met twice.
pub(super) fn least_spelling(regions: &[Region]) -> (Vec<u8>, Walks) {
    let (mut spelling, mut ways) = (Vec::new(), vec![(Way::default(), Walks::new())]);
    for _ in 0..regions.iter().map(Vec::len).sum() {
        let (mut least, mut next) = (Boundary::new(), Vec::new());
        for (way, walks) in &ways {
            if way.pending != 0 {
                extend(way, walks, regions, &mut least, &mut next);
                continue;
            }
            for (region, boundaries) in regions
                .iter()
                .enumerate()
                .filter(|(region, _)| way.regions[region / 64] >> (region % 64) & 1 == 0)
            {
                for &is_mirrored in
                    &[false, true][..=usize::from(boundaries.iter().any(|boundary| boundary.len() > 2))]
                {
                    let (pending, lettered) = ((1 << boundaries.len()) - 1, way.lettered.clone());
                    let mut begun = way.regions;
                    begun[region / 64] |= 1 << (region % 64);
                    extend(
                        &Way { lettered, regions: begun, region, is_mirrored, pending },
                        walks,
                        regions,
                        &mut least,
                        &mut next,
                    );
                }
            }
        }
        next.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        next.dedup_by(|a, b| a.0 == b.0);
        next.truncate(MOST_WAYS);
        spelling.extend(least);
        ways = next;
    }
    (spelling, ways.swap_remove(0).1)
}

/// Tries each next boundary of `way`, and keeps in `next` the ways whose word is `least`.
fn extend(way: &Way, walks: &Walks, regions: &[Region], least: &mut Boundary, next: &mut Vec<(Way, Walks)>) {
    let boundaries = &regions[way.region];
    let pending = || boundaries.iter().enumerate().filter(|(at, _)| way.pending >> at & 1 == 1);
    for (at, boundary) in pending()
        .filter(|&(at, boundary)| !pending().any(|(earlier, other)| earlier < at && other == boundary))
    {
        let pending = way.pending & !(1 << at);
        for start in 0..boundary.len() {
            let (mut word, mut new) = (Boundary::new(), Boundary::new());
            let walk = Walk {
                region: way.region as u8,
                boundary: at as u8,
                start: start as u16,
                is_mirrored: way.is_mirrored,
            };
            let is_hopeless = walk.along(regions).enumerate().any(|(step, token)| {
                word.push(if token < FIRST_LETTER {
                    token
                } else {
                    let letter =
                        way.lettered.iter().chain(&new).position(|&spot| spot == token).unwrap_or_else(
                            || {
                                new.push(token);
                                way.lettered.len() + new.len() - 1
                            },
                        );
                    FIRST_LETTER + letter as u8
                });
                step == 0 && least.first().is_some_and(|&first| word[0] > first)
            });
            word.push(if pending == 0 { REGION_END } else { BOUNDARY_END });
            if is_hopeless || !least.is_empty() && word > *least {
                continue;
            } else if word != *least {
                next.clear();
                *least = word;
            }
            let lettered = way.lettered.iter().chain(&new).copied().collect();
            let (region, is_mirrored) = if pending == 0 { (0, false) } else { (way.region, way.is_mirrored) };
            let walks = walks.iter().copied().chain([walk]).collect();
            next.push((Way { lettered, regions: way.regions, region, is_mirrored, pending }, walks));
        }
    }
}

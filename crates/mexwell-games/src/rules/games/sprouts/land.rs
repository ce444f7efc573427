//! The positions of Sprouts, and their moves.
//!
//! A spot has three lives, and each end of a line takes one. Only the topology matters: a position is
//! its regions, a region its boundaries, and a boundary the spots met on a walk along it.

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;
use petgraph::unionfind::UnionFind;
use smallvec::SmallVec;

use super::order::{BOUNDARY_END, Boundary, FIRST_LETTER, REGION_END, Region, least_spelling};

/// A position with numbered spots.
#[derive(Clone, Default)]
pub(super) struct Map {
    pub regions: Vec<Region>,
    pub lives: SmallVec<[u8; 64]>,
}

/// Regions that spots link, in their least spelling unless a search has reduced them. A spot that is met once is spelt as the number of
/// lives that it has lost, and one that is met twice as a letter.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Land(pub(super) Arc<[u8]>);

#[derive(Clone, Copy)]
pub(super) struct Line {
    /// Counted along the spelling.
    pub ends: [usize; 2],
    pub region: usize,
    /// If it splits the region, a bit for each other boundary on the side of the spots between its ends.
    pub enclosed: Option<u128>,
}

/// Further spots have these again, with one `'` more each time.
const LETTERS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

/// The name of a spot that is met twice.
pub(super) fn letter(token: u8) -> Option<String> {
    let letter = usize::from(token.checked_sub(FIRST_LETTER)?);
    Some(format!("{}{}", char::from(LETTERS[letter % LETTERS.len()]), "'".repeat(letter / LETTERS.len())))
}

impl Map {
    /// Play adds neither lives nor boundaries to a region, so spots then fit a byte and boundaries a mask.
    pub const MOST_LIVES: usize = 180;
    pub const MOST_BOUNDARIES: usize = 120;

    /// The independent lands, without what can no longer be played.
    pub fn lands(self) -> Vec<Land> {
        self.lands_with_spots().into_iter().map(|(land, _)| land).collect()
    }

    /// With each, the spots of this map along its spelling.
    pub(super) fn lands_with_spots(mut self) -> Vec<(Land, Boundary)> {
        let lives = &self.lives;
        for region in &mut self.regions {
            for boundary in region.iter_mut() {
                boundary.retain(|spot| lives[usize::from(*spot)] > 0);
                boundary.dedup();
                if boundary.len() > 1 && boundary.first() == boundary.last() {
                    boundary.pop();
                }
            }
            region.retain(|boundary| !boundary.is_empty());
        }
        self.regions.retain(|region| match region.iter().flatten().all_equal_value() {
            Ok(&spot) => lives[usize::from(spot)] > 1,
            Err(others) => others.is_some(),
        });
        let (mut linked, mut first_region, mut is_met_twice) =
            (UnionFind::new(self.regions.len()), [None; 256], [false; 256]);
        for (index, region) in self.regions.iter().enumerate() {
            for spot in region.iter().flatten().map(|&spot| usize::from(spot)) {
                if let Some(first) = first_region[spot].replace(index) {
                    is_met_twice[spot] = true;
                    linked.union(first, index);
                }
            }
        }
        let (labels, regions): (Vec<usize>, Vec<Region>) =
            linked.into_labeling().into_iter().zip(self.regions).sorted_by_key(|pair| pair.0).unzip();
        let mut rest = &regions[..];
        let land = |(count, _)| {
            let regions = rest.split_off(..count).expect("a run of labels");
            let mut spelt = regions.to_vec();
            for spot in spelt.iter_mut().flatten().flatten() {
                let at = usize::from(*spot);
                *spot = if is_met_twice[at] { FIRST_LETTER + *spot } else { 3 - lives[at] };
            }
            let (spelling, walks) = least_spelling(&spelt);
            (Land(spelling.into()), walks.into_iter().flat_map(|walk| walk.along(regions)).collect())
        };
        labels.into_iter().dedup_with_count().map(land).sorted_unstable().collect()
    }

    /// The map with `region` replaced by `parts`, after a line between the spots `ends`. The new spot is the next.
    fn after(&self, region: usize, parts: impl IntoIterator<Item = Region>, ends: [u8; 2]) -> Self {
        let mut lives = self.lives.clone();
        ends.iter().for_each(|&spot| lives[usize::from(spot)] -= 1);
        lives.push(1);
        let others = self.regions.iter().enumerate().filter(|&(index, _)| index != region);
        Self { regions: others.map(|(_, other)| other.clone()).chain(parts).collect(), lives }
    }
}

impl Land {
    pub(super) fn spelling(&self) -> impl Iterator<Item = impl Iterator<Item = &[u8]>> {
        let regions = self.0.split(|&token| token == REGION_END).filter(|region| !region.is_empty());
        regions.map(|region| {
            region.split(|&token| token == BOUNDARY_END).filter(|boundary| !boundary.is_empty())
        })
    }

    pub(super) fn map(&self) -> Map {
        let letters =
            self.0.iter().filter(|&&token| (FIRST_LETTER..BOUNDARY_END).contains(&token)).count() / 2;
        let mut lives = SmallVec::from_elem(1, letters);
        let mut spot = |&token: &u8| {
            token.checked_sub(FIRST_LETTER).unwrap_or_else(|| {
                lives.push(3 - token);
                lives.len() as u8 - 1
            })
        };
        let regions = self
            .spelling()
            .map(|region| region.map(|boundary| boundary.iter().map(&mut spot).collect()).collect())
            .collect();
        Map { regions, lives }
    }

    /// Calls `visit` with the lands that each move leaves. Some come more than once.
    pub fn try_for_each_option<E>(&self, mut visit: impl FnMut(Vec<Self>) -> Result<(), E>) -> Result<(), E> {
        self.try_for_each_line(true, &mut |_, map| visit(map.lands()))
    }

    pub(super) fn try_for_each_line<E>(
        &self,
        skips_repeats: bool,
        visit: &mut impl FnMut(Line, Map) -> Result<(), E>,
    ) -> Result<(), E> {
        let (map, mut counted) = (self.map(), 0);
        let new = map.lives.len() as u8;
        // The walk from a spot all the way round and back to it. A repeat that this makes is merged later.
        let walk = |boundary: &Boundary, from: usize, steps: usize| -> Boundary {
            boundary.iter().copied().cycle().skip(from).take(steps + 1).chain([new]).collect()
        };
        for (index, (region, spelt)) in map.regions.iter().zip(self.spelling()).enumerate() {
            let spelt = spelt.collect_vec();
            let corners = region
                .iter()
                .enumerate()
                .flat_map(|(at, boundary)| (0..boundary.len()).map(move |step| (at, step)));
            let corners = corners.zip(counted..).collect_vec();
            counted += corners.len();
            // Boundaries that are spelt alike are alike, so only the first of them is played on.
            let is_repeat = |at: usize, beside: usize| {
                skips_repeats && (0..at).any(|earlier| earlier != beside && spelt[earlier] == spelt[at])
            };
            for (skipped, &((a, i), first)) in
                corners.iter().enumerate().filter(|(_, ((a, _), _))| !is_repeat(*a, *a))
            {
                for &((b, j), second) in corners[skipped..].iter().filter(|((b, _), _)| !is_repeat(*b, a)) {
                    let ends = [region[a][i], region[b][j]];
                    if ends[0] == ends[1] && map.lives[usize::from(ends[0])] < 2 {
                        continue;
                    }
                    let others = (0..region.len()).filter(|&at| at != a && at != b);
                    if a != b {
                        let joined = walk(&region[a], i, region[a].len()).into_iter().chain(walk(
                            &region[b],
                            j,
                            region[b].len(),
                        ));
                        let merged = others.map(|at| region[at].clone()).chain([joined.collect()]).collect();
                        visit(
                            Line { ends: [first, second], region: index, enclosed: None },
                            map.after(index, [merged], ends),
                        )?;
                        continue;
                    }
                    let others = others.sorted_by_key(|&at| spelt[at]).collect_vec();
                    let kinds = others.chunk_by(|&x, &y| spelt[x] == spelt[y]).collect_vec();
                    for counts in kinds.iter().map(|kind| 0..=kind.len()).multi_cartesian_product() {
                        let mut sides = [
                            vec![walk(&region[a], i, j - i)],
                            vec![walk(&region[a], j, region[a].len() - (j - i))],
                        ];
                        let mut enclosed = 0;
                        for (kind, &count) in kinds.iter().zip(&counts) {
                            for (rank, &at) in kind.iter().enumerate() {
                                sides[usize::from(rank >= count)].push(region[at].clone());
                                enclosed |= u128::from(rank < count) << at;
                            }
                        }
                        visit(
                            Line { ends: [first, second], region: index, enclosed: Some(enclosed) },
                            map.after(index, sides, ends),
                        )?;
                    }
                }
            }
        }
        Ok(())
    }

    pub fn describe_line(&self, to: &[Self]) -> String {
        let found =
            self.try_for_each_line(true, &mut |line, map| if map.lands() == to { Err(line) } else { Ok(()) });
        self.line_in_words(found.expect_err("a line was drawn"))
    }

    pub(super) fn line_in_words(&self, Line { ends: [first, second], enclosed, .. }: Line) -> String {
        let other = if first == second { "itself".to_owned() } else { format!("spot {}", second + 1) };
        let around = match enclosed.map(u128::count_ones) {
            None | Some(0) => String::new(),
            Some(1) => ", around one other boundary".to_owned(),
            Some(count) => format!(", around {count} other boundaries"),
        };
        format!("join spot {} of {self} to {other}{around}", first + 1)
    }
}

impl fmt::Display for Land {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.iter().all(|&token| token == 0 || token >= BOUNDARY_END) {
            return write!(f, "sprouts({})", self.0.iter().filter(|&&token| token == 0).count());
        }
        let spot = |&token: &u8| letter(token).unwrap_or_else(|| token.to_string());
        let mut regions = self
            .spelling()
            .map(|region| region.map(|boundary| boundary.iter().map(spot).collect::<String>()).join("."));
        write!(f, "sprouts[{}]", regions.join("/"))
    }
}

//! Sprouts for the [search engine](crate::rules::search).

use std::ops::ControlFlow;

use smallvec::SmallVec;

use super::land::Map;
use super::order::{BOUNDARY_END, FIRST_LETTER, REGION_END};
use super::quick::{Lands, Mover};
use super::reduction::Spelling;
use crate::budget::Ledger;
use crate::rules::Halt;
use crate::rules::games::board::Tables;
use crate::rules::search::{Named, Options, Packer, Splitting};

const WORDS: usize = 4;

#[derive(Clone, Default)]
struct Sprouts {
    mover: Mover,
    packer: Packer,
}

/// As [`Board::search`](crate::rules::games::Board::search).
pub(super) fn value(
    land: &[u8],
    asked: Option<u64>,
    tables: &mut Tables,
    ledger: &mut Ledger,
) -> Result<Option<u64>, Halt> {
    let split =
        |game: &mut Sprouts, sum: &mut Options<_, WORDS>| game.mover.reduce(land, &mut (&game.packer, sum));
    tables.searches.solve(("sprouts", |_: &mut _| Ok(Sprouts::default())), split, asked, ledger)
}

/// The squares of the regions' lives, summed: a large region has far more moves than two small ones.
pub(super) fn weight(land: &[u8]) -> u64 {
    let region = |region: &[u8]| region.iter().map(|&token| lives_seen(token)).sum::<u64>().pow(2);
    land.split(|&token| token == REGION_END).map(region).sum()
}

fn lives_seen(token: u8) -> u64 {
    match token {
        BOUNDARY_END.. => 0,
        FIRST_LETTER.. => 1,
        _ => u64::from(3 - token),
    }
}

pub(super) fn effort(land: &[u8]) -> f32 {
    /// By trial, on the starts of 8 to 14 spots.
    const DOUBLINGS_PER_LIFE: f32 = 0.72;
    // A letter is met twice.
    let twice_lives: u64 =
        land.iter().map(|&token| lives_seen(token) << u8::from(token < FIRST_LETTER)).sum();
    weight(land) as f32 * (DOUBLINGS_PER_LIFE * twice_lives as f32 / 2.0).exp2()
}

/// Half a byte for each token, and none of them 0. Letters are given out in order, so one is told by how long ago that was.
fn packed(land: &[u8]) -> SmallVec<[u8; 8 * WORDS]> {
    const NEW_LETTER: u8 = 6;
    const FAR_LETTER: u8 = 15;
    const _: () = assert!((FIRST_LETTER as usize + Map::MOST_LIVES) / 15 < 15);
    let (mut halves, mut next_letter) = (SmallVec::<[u8; 16 * WORDS]>::new(), FIRST_LETTER);
    for &token in land {
        match token {
            ..FIRST_LETTER => halves.push(token + 1),
            BOUNDARY_END.. => halves.push(token - BOUNDARY_END + 4),
            _ if next_letter - token < FAR_LETTER - NEW_LETTER => {
                halves.push(NEW_LETTER + (next_letter - token))
            }
            _ => halves.extend([FAR_LETTER, token / 15 + 1, token % 15 + 1]),
        }
        next_letter += u8::from(token == next_letter);
    }
    halves.chunks(2).map(|pair| pair[0] | pair.get(1).unwrap_or(&0) << 4).collect()
}

impl Lands for (&Packer, &mut Options<'_, Spelling, WORDS>) {
    fn add(&mut self, land: Spelling) {
        let key = self.0.key(&packed(&land));
        self.1.add_part(land, key);
    }

    fn finish_option(&mut self) -> ControlFlow<()> {
        self.1.finish_sum()
    }
}

impl Splitting<WORDS> for Sprouts {
    type Part = Spelling;

    const BATCH: usize = 4;

    fn effort(&self, land: &Spelling) -> f32 {
        effort(land)
    }

    fn is_uneven(&self) -> bool {
        true
    }

    fn options(
        &mut self,
        land: &Spelling,
        options: &mut Options<'_, Spelling, WORDS>,
    ) -> Result<ControlFlow<()>, Halt> {
        Ok(self.mover.for_each_option(land, &mut (&self.packer, options)))
    }

    fn bytes(&self) -> usize {
        self.packer.bytes()
    }
}

impl Named<WORDS> for Sprouts {
    fn is_local(key: &[u64; WORDS]) -> bool {
        Packer::string(*key).is_none()
    }
}

//! Families of games, for surveys.

use std::fmt;
use std::str::FromStr;

use fastrand::Rng;
use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::budget::Budget;
use crate::notation::members::{Members, members, with_parameters};
use crate::notation::{self, NotationError, Parsed};
use crate::rules::{Halt, RulesError};

/// A set of games, such as `0.xxx`, `subtract{1..8}`, `subtract{a,b,a+b} for a=1..3` or `braces(3,4)`. One game is a family too.
/// It prints as it was typed.
///
/// ```
/// use mexwell_core::games::Family;
/// use mexwell_core::Budget;
///
/// let family: Family = "subtract{2 of 1..3}".parse()?;
/// assert_eq!(family.games(None, &Budget::default())?, ["subtract{1,2}", "subtract{1,3}", "subtract{2,3}"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Family {
    text: String,
    members: Members,
}

/// A random choice of a family's games, which its seed repeats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sample {
    games: u64,
    seed: u64,
}

impl Sample {
    /// So many different games, or all if there are fewer.
    pub fn new(games: u64, seed: u64) -> Self {
        Self { games, seed }
    }
}

impl Family {
    /// The most games that [`Family::games`] lists.
    pub const MAX_GAMES: u64 = 5_000_000;

    /// Reads a family.
    ///
    /// # Errors
    /// Wrong notation.
    pub fn parse(text: &str) -> Result<Self, NotationError> {
        let members = match text.to_ascii_lowercase().rfind(" for ") {
            Some(end) => with_parameters(&text[..end], Some(&text[end + " for ".len()..]))?,
            None => match members(text).unwrap_or_else(|| printed(text).map(Members::One)) {
                Err(fault) if text.contains(['{', '^']) => with_parameters(text, None).map_err(|_| fault)?,
                members => members?,
            },
        };
        Ok(Self { text: text.trim().to_owned(), members })
    }

    /// Its games, or a sample of them, each once and as it prints.
    ///
    /// # Errors
    /// There are too many, or the budget ends.
    pub fn games(&self, sample: Option<Sample>, budget: &Budget) -> Result<Vec<String>, Halt> {
        // Many spellings of a brace game print alike, so a sample of a small family is cut from all of it.
        let wanted = sample.map_or(u64::MAX, |sample| sample.games);
        let is_drawn = self.members.spellings() / 8 > wanted
            || (sample.is_some() && self.members.spellings() > Self::MAX_GAMES);
        if self.members.spellings().min(wanted) > Self::MAX_GAMES {
            let limit = format!("a survey takes at most {} games; take a sample", Self::MAX_GAMES);
            return Err(RulesError::TooLarge(limit).into());
        }
        let (mut random, mut seen, mut games) =
            (Rng::with_seed(sample.map_or(0, |sample| sample.seed)), FxHashSet::default(), Vec::new());
        let mut spellings: Box<dyn Iterator<Item = String>> = match is_drawn {
            true => Box::new((0..100 * wanted + 1000).map(|_| self.members.draw(&mut random))),
            false => self.members.all(),
        };
        while let Some(text) = spellings.next().filter(|_| !is_drawn || (games.len() as u64) < wanted) {
            budget.poll()?;
            match printed(&text) {
                Ok(game) => games.extend(seen.insert(game.clone()).then_some(game)),
                Err(_) if matches!(self.members, Members::Parameters(..)) => {}
                Err(fault) => return Err(Halt::failed(fault)),
            }
        }
        if games.is_empty() && wanted > 0 {
            return Err(Halt::failed(format!("no values of its parameters make {self} a game")));
        }
        drop(spellings);
        if games.len() as u64 > wanted {
            for place in 0..wanted {
                let chosen = random.u64(place..games.len() as u64);
                games.swap(place as usize, chosen as usize);
            }
            games.truncate(wanted as usize);
        }
        Ok(games)
    }
}

impl FromStr for Family {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        Self::parse(text)
    }
}

impl fmt::Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

fn printed(text: &str) -> Result<String, NotationError> {
    Ok(match notation::parse(text)? {
        Parsed::HeapGame(game) => game.to_string(),
        Parsed::Position(position) => position.to_string(),
    })
}

impl Members {
    /// Their number, or `u64::MAX` if that is less.
    fn spellings(&self) -> u64 {
        match self {
            Self::One(_) => 1,
            Self::Parameters(_, ranges) => {
                ranges.iter().fold(1, |count, (_, values)| count.saturating_mul(values.len() as u64))
            }
            Self::Codes(places) => {
                places.iter().fold(1, |count, choices| count.saturating_mul(choices.len() as u64))
            }
            Self::Sets { numbers, size, .. } => {
                let all = numbers.end() - numbers.start() + 1;
                let choose = |size: u64| {
                    (0..size.min(all - size)).fold(1.0, |ways, k| ways * (all - k) as f64 / (k + 1) as f64)
                };
                size.map_or(2u64.saturating_pow(all as u32) - 1, |size| choose(size).round() as u64)
            }
            Self::Braces { games, largest_heap } => {
                2u64.saturating_pow((0..*games).map(|game| largest_heap + 1 + game).sum())
            }
        }
    }

    fn all(&self) -> Box<dyn Iterator<Item = String> + '_> {
        match self {
            Self::One(game) => Box::new([game.clone()].into_iter()),
            Self::Parameters(games, ranges) => {
                let choices = ranges.iter().map(|(name, values)| values.iter().map(|&value| (*name, value)));
                let write = |chosen: Vec<_>| games.write(&chosen.into_iter().collect()).unwrap_or_default();
                Box::new(choices.multi_cartesian_product().map(write))
            }
            Self::Codes(places) => Box::new(places.iter().multi_cartesian_product().map(String::from_iter)),
            Self::Sets { name, numbers, size: None } => {
                Box::new(numbers.clone().powerset().skip(1).map(|set| write_set(name, set)))
            }
            Self::Sets { name, numbers, size: Some(size) } => {
                Box::new(numbers.clone().combinations(*size as usize).map(|set| write_set(name, set)))
            }
            &Self::Braces { games, largest_heap } => Box::new((0..self.spellings()).map(move |number| {
                let mut bits = (0..).map(|bit| number >> bit & 1 == 1);
                write_braces(games, largest_heap, || bits.next() == Some(true))
            })),
        }
    }

    /// Draws only 64-bit numbers, so that a seed means the same on every machine.
    fn draw(&self, random: &mut Rng) -> String {
        match self {
            Self::One(game) => game.clone(),
            Self::Parameters(games, ranges) => {
                let chosen = ranges
                    .iter()
                    .map(|(name, values)| (*name, values[random.u64(..values.len() as u64) as usize]));
                games.write(&chosen.collect()).unwrap_or_default()
            }
            Self::Codes(places) => {
                places.iter().map(|choices| choices[random.u64(..choices.len() as u64) as usize]).collect()
            }
            Self::Sets { name, numbers, size: Some(size) } => write_set(
                name,
                std::iter::repeat_with(|| random.u64(numbers.clone()))
                    .unique()
                    .take(*size as usize)
                    .collect(),
            ),
            Self::Sets { name, numbers, size: None } => {
                let mut sets =
                    std::iter::repeat_with(|| numbers.clone().filter(|_| random.bool()).collect_vec());
                write_set(name, sets.find(|set| !set.is_empty()).expect("the draws go on for ever"))
            }
            Self::Braces { games, largest_heap } => write_braces(*games, *largest_heap, || random.bool()),
        }
    }
}

fn write_set(name: &str, set: Vec<u64>) -> String {
    format!("{name}{{{}}}", set.iter().format(","))
}

fn write_braces(games: u32, largest_heap: u32, mut is_option: impl FnMut() -> bool) -> String {
    let mut define = |game: u32| {
        let choices = (0..=largest_heap)
            .map(|heap| heap.to_string())
            .chain((0..game).map(|earlier| format!("G{earlier}")));
        format!("let G{game}={{{}}}; ", choices.filter(|_| is_option()).format(","))
    };
    (0..games).map(&mut define).collect::<String>() + &format!("G{}", games - 1)
}

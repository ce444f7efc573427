//! Tests a conjectured sequence on each game of a family.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use itertools::Itertools;
use serde::Serialize;

use crate::budget::{Budget, Stop};
use crate::notation::parameters::{self, Formula, Games, Kind, Parameters, numbers};
use crate::notation::{GameError, NotationError};
use crate::rules::{Game, Heap, RulesError};
use crate::sequence::{Nimber, Sequence};

const MOST_SETS: u64 = 1_000_000;
const HEAPS_PER_POLL: u64 = 1 << 20;
/// With its parameters, its place in a growing list, and its JSON.
const COUNTEREXAMPLE_BYTES: usize = 600;

/// The claim that every game of a family has a given sequence, from heap 1 unless it is said to start at heap 0.
#[derive(Clone, Debug)]
pub struct Conjecture {
    games: Source,
    first_heap: u64,
    formula: Formula,
    ranges: BTreeMap<char, RangeInclusive<u64>>,
}

#[derive(Clone)]
enum Source {
    Family(Games),
    Function(Arc<GameOf>),
}

type GameOf = dyn Fn(&Parameters) -> Result<Game, RulesError> + Send + Sync;

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Self::Family(games) = self { games.fmt(f) } else { f.write_str("a function") }
    }
}

/// Why a [`Conjecture`] cannot be tested.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ConjectureError {
    /// The family or the sequence is not in the notation.
    #[error(transparent)]
    Notation(#[from] NotationError),
    /// The parameters or their ranges are at fault.
    #[error("{0}")]
    Parameters(String),
    /// The rules fail, or the heaps asked for cannot fit in memory.
    #[error(transparent)]
    Rules(#[from] RulesError),
}

/// What the test of a [`Conjecture`] found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ConjectureVerdict {
    /// The last heap compared.
    pub heaps: Heap,
    /// The number of games compared.
    pub tested: usize,
    /// The games that disagree, in the order of their parameters.
    pub counterexamples: Vec<Counterexample>,
    /// The limit that ended the test early.
    pub stopped_by: Option<Stop>,
    /// Whether the first counterexample would agree if the sequence started at heap 0.
    pub fits_from_zero: bool,
}

/// The first heap at which a game disagrees with a [`Conjecture`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Counterexample {
    /// The game, in the notation.
    pub game: String,
    /// The parameters that give it.
    pub parameters: BTreeMap<char, u64>,
    /// The heap.
    pub heap: Heap,
    /// Its Grundy value.
    pub value: Nimber,
    /// The value that the conjecture gives.
    pub conjectured: Nimber,
}

impl Conjecture {
    /// Reads a heap game or a family, such as `cut{1,2j,2k+1}` or `0.0^k7`, and a sequence such as `(01)^j (+2)`.
    /// Values before a `;` come before the period. Each parameter runs from 1 to 8, or from 0 to 7 if it is a digit.
    ///
    /// # Errors
    /// Wrong notation.
    pub fn parse(family: &str, sequence: &str) -> Result<Self, ConjectureError> {
        let games = match (parameters::family(family), Game::parse_heap_game(family)) {
            (Err(_), Ok(game)) => return Self::of_games(&[], move |_| Ok(game.clone()), sequence),
            (games, _) => games?,
        };
        let ranges = games.ranges();
        let formula = parameters::formula(sequence, &ranges.keys().copied().collect_vec())?;
        Ok(Self { games: Source::Family(games), first_heap: 1, formula, ranges })
    }

    /// As [`Conjecture::parse`], where a function gives the heap game for the values of the `parameters`, if there are any.
    ///
    /// # Errors
    /// Wrong notation.
    pub fn of_games(
        parameters: &[char],
        game: impl Fn(&BTreeMap<char, u64>) -> Result<Game, RulesError> + Send + Sync + 'static,
        sequence: &str,
    ) -> Result<Self, ConjectureError> {
        let ranges = parameters.iter().map(|&name| (name, 1..=8)).collect();
        let formula = parameters::formula(sequence, parameters)?;
        Ok(Self { games: Source::Function(Arc::new(game)), first_heap: 1, formula, ranges })
    }

    /// Takes the sequence to start at heap 0.
    #[must_use]
    pub fn starting_at_zero(self) -> Self {
        Self { first_heap: 0, ..self }
    }

    /// Lets the parameter `name` run over `range`.
    ///
    /// # Errors
    /// The family has no such parameter, or the range is empty.
    pub fn with_range(mut self, name: char, range: RangeInclusive<u64>) -> Result<Self, ConjectureError> {
        let fault = match self.ranges.get_mut(&name.to_ascii_lowercase()) {
            None => format!("the family has no parameter `{name}`"),
            Some(_) if range.is_empty() => format!("the range of `{name}` is empty"),
            Some(_) if *range.end() > MOST_SETS => format!("a parameter is at most {MOST_SETS}"),
            Some(known) => {
                *known = range;
                return Ok(self);
            }
        };
        Err(ConjectureError::Parameters(fault))
    }

    /// Compares the heaps up to `last_heap` of each game. The first parameter in the alphabet changes slowest.
    ///
    /// # Errors
    /// There are too many games, or some parameters give no game or no sequence.
    pub fn test(&self, last_heap: Heap, budget: &Budget) -> Result<ConjectureVerdict, ConjectureError> {
        let sets = self
            .ranges
            .values()
            .fold(1u64, |sets, range| sets.saturating_mul(range.end() - range.start() + 1));
        if sets > MOST_SETS {
            return Err(ConjectureError::Parameters(format!("the ranges give over {MOST_SETS} games")));
        }
        // The numbers are linear in the parameters, so most faults show at the ends of the ranges.
        self.choices(|range| [*range.start(), *range.end()].into_iter().dedup())
            .take_while(|_| budget.poll().is_ok())
            .try_for_each(|parameters| self.instance(&parameters).map(drop))?;

        let mut verdict = ConjectureVerdict {
            heaps: last_heap,
            tested: 0,
            counterexamples: Vec::new(),
            stopped_by: None,
            fits_from_zero: false,
        };
        // Heaps that could never fit are an error, which the first sequence gives.
        let (mut bytes, sequence_bytes) = (0, last_heap.0.saturating_add(1).min(budget.memory()) as usize);
        for parameters in self.choices(RangeInclusive::clone) {
            verdict.stopped_by = budget.admit(sequence_bytes.saturating_add(bytes)).err();
            if verdict.stopped_by.is_some() {
                break;
            }
            let (game, conjectured) = self.instance(&parameters)?;
            let sequence = Sequence::compute(&game, Some(last_heap), &budget.without(bytes))?;
            let difference =
                |first_heap| first_difference(&sequence, first_heap, conjectured.clone(), budget);
            match difference(self.first_heap) {
                Ok(Some((heap, value, conjectured))) => {
                    verdict.fits_from_zero |= verdict.counterexamples.is_empty() && difference(0) == Ok(None);
                    let game = game.to_string();
                    bytes += COUNTEREXAMPLE_BYTES + game.len();
                    verdict.counterexamples.push(Counterexample {
                        game,
                        parameters,
                        heap,
                        value,
                        conjectured,
                    });
                }
                Ok(None) if sequence.stopped_by().is_none() => {}
                unfinished => {
                    verdict.stopped_by = unfinished.err().or(sequence.stopped_by());
                    break;
                }
            }
            verdict.tested += 1;
        }
        Ok(verdict)
    }

    /// Every way to give each parameter one of the `values` of its range.
    fn choices<I: Iterator<Item = u64> + Clone>(
        &self,
        values: impl Fn(&RangeInclusive<u64>) -> I,
    ) -> impl Iterator<Item = Parameters> {
        let choices = self.ranges.iter().map(|(&name, range)| values(range).map(move |value| (name, value)));
        choices.multi_cartesian_product().map(Parameters::from_iter)
    }

    /// The game for these parameters, and its conjectured values.
    fn instance(
        &self,
        parameters: &Parameters,
    ) -> Result<(Game, impl Iterator<Item = Nimber> + Clone + use<>), ConjectureError> {
        let fault = |cause: &str| ConjectureError::Parameters(format!("{cause}{}", with(parameters)));
        let game = match &self.games {
            Source::Function(game) => game(parameters)?,
            Source::Family(games) => {
                let text = games.write(parameters).map_err(|cause| fault(&cause))?;
                Game::parse_heap_game(&text).map_err(|error| match (games.0, error) {
                    (Kind::Cut, _) => fault("a number of cuts is not from 1 to 999"),
                    (_, GameError::Notation(error)) => fault(error.cause()),
                    (_, error) => fault(&error.to_string()),
                })?
            }
        };
        let [before, period] =
            [&self.formula.before, &self.formula.period].map(|runs| numbers(runs, parameters));
        let (before, period) =
            before.zip(period).ok_or_else(|| fault("a value or an exponent is negative"))?;
        let saltus = self.formula.saltus.at(parameters).ok_or_else(|| fault("the saltus is negative"))?;
        if period.clone().next().is_none() {
            return Err(fault("the sequence is empty"));
        }
        let laps = (0u64..).flat_map(move |lap| {
            period.clone().map(move |value| lap.saturating_mul(saltus).saturating_add(value))
        });
        Ok((game, before.chain(laps).map(Nimber)))
    }
}

/// The first heap whose value is not as `conjectured`, with both values.
fn first_difference(
    sequence: &Sequence,
    first_heap: u64,
    conjectured: impl Iterator<Item = Nimber>,
    budget: &Budget,
) -> Result<Option<(Heap, Nimber, Nimber)>, Stop> {
    let values = sequence.values().skip(first_heap as usize);
    for (heap, (value, conjectured)) in (first_heap..).zip(values.zip(conjectured)) {
        if value != conjectured {
            return Ok(Some((Heap(heap), value, conjectured)));
        } else if (heap + 1) % HEAPS_PER_POLL == 0 {
            budget.poll()?;
        }
    }
    Ok(None)
}

fn with(parameters: &Parameters) -> String {
    let values = parameters.iter().map(|(name, value)| format!("{name}={value}")).join(", ");
    if values.is_empty() { values } else { format!(" ({values})") }
}

impl fmt::Display for Counterexample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { game, heap, value, conjectured, parameters } = self;
        write!(f, "{game}{}: G({heap}) = {value}, not {conjectured}", with(parameters))
    }
}

impl fmt::Display for ConjectureVerdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MOST_LISTED: usize = 20;
        let Self { heaps, tested, counterexamples, stopped_by, fits_from_zero } = self;
        let stop =
            stopped_by.map_or(String::new(), |stop| format!(", before the test was stopped by {stop}"));
        let games = if *tested == 1 { "game" } else { "games" };
        let Some(first) = counterexamples.first() else {
            return writeln!(
                f,
                "no counterexample among {tested} {games}, up to heap {heaps}{stop}; that is no proof"
            );
        };
        writeln!(
            f,
            "refuted by {first}\n{} of {tested} {games} fail by heap {heaps}{stop}",
            counterexamples.len()
        )?;
        if *fits_from_zero {
            writeln!(
                f,
                "The sequence was read from heap 1. That game agrees with it from heap 0: see --first-heap, or first_heap=0."
            )?;
        }
        counterexamples
            .iter()
            .take(MOST_LISTED)
            .try_for_each(|counterexample| writeln!(f, "  {counterexample}"))?;
        if counterexamples.len() > MOST_LISTED {
            writeln!(f, "  and {} more", counterexamples.len() - MOST_LISTED)
        } else {
            Ok(())
        }
    }
}

//! Whether two positions, or two heap games, are equal, and what tells them apart.

use std::fmt;

use serde::Serialize;

use super::form::written;
use super::genus::lone_heap;
use super::solution::confirm_ending;
use super::{Outcome, Play, PlayError, Solver, familiar};
use crate::budget::{Budget, Stop};
use crate::outcome_rule::{Equality, Rule};
use crate::quotient::{Quotient, Status};
use crate::rules::{Component, Game, Halt, Heap, Position, abridged};
use crate::sequence::{Sequence, SequenceJob};

const SMALL_SEARCH_BYTES: u64 = 32 << 20;

/// The result of a comparison. It serialises as the JSON of `mexwell compare`.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// `None` if it is not determined.
    pub equal: Option<bool>,
    /// For two heap games, the first heap at which they differ.
    pub first_difference: Option<Heap>,
    /// For two positions, a summand that gives them different outcomes.
    pub distinguisher: Option<Position>,
    /// For two positions in misère play, whether some summand makes both P; `None` if their forms are too large.
    pub linked: Option<bool>,
    /// Such a summand, unless it is too large to write.
    pub link: Option<Position>,
    /// The answer in words.
    pub reason: String,
    /// The limit that ended the work early.
    pub stopped_by: Option<Stop>,
}

impl Comparison {
    fn new(equal: Option<bool>, reason: impl Into<String>) -> Self {
        Self { equal, reason: reason.into(), ..Self::default() }
    }

    fn told_apart(summand: Position, is_first_p: bool, context: &str) -> Self {
        let (first, second) = (Outcome::from_is_p(is_first_p), Outcome::from_is_p(!is_first_p));
        let reason = format!("{context}adding {summand} makes the first {first} and the second {second}");
        Self { distinguisher: Some(summand), ..Self::new(Some(false), reason) }
    }

    /// Of two sums of heaps of `game`; `None` if its rule cannot tell.
    fn by_rule(rule: &dyn Rule, sums: &[Vec<(Heap, u64)>; 2], game: &Game, budget: &Budget) -> Option<Self> {
        let by = format!("by the {} rule of {game}", rule.claim().kind());
        let summand = match rule.equality(sums, budget) {
            Ok(Equality::Equal) => {
                return Some(Self::new(Some(true), format!("no sum of heaps tells them apart, {by}")));
            }
            Ok(Equality::Different(summand)) => summand,
            Ok(Equality::Unknown) => return None,
            Err(stop) => return Some(Self::stopped(stop, "")),
        };
        let told_apart = |summand: Vec<(Heap, u64)>| {
            let add =
                |sum: Position, &(heap, copies): &(Heap, u64)| Some(sum + game.sum([heap])?.times(copies)?);
            let position = summand.iter().try_fold(game.sum([])?, add)?;
            Some(Self::told_apart(position, rule.is_p(&[&sums[0][..], &summand].concat())?, ""))
        };
        let unshown = || {
            Self::new(
                Some(false),
                format!("they differ {by}; no summand that shows it was found within the limits of size"),
            )
        };
        Some(summand.and_then(told_apart).unwrap_or_else(unshown))
    }

    fn stopped(stop: Stop, context: &str) -> Self {
        Self { stopped_by: Some(stop), ..Self::new(None, format!("{context}stopped by {stop}")) }
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "{}: {}",
            self.equal.map_or("not determined", |equal| if equal { "equal" } else { "not equal" }),
            self.reason
        )?;
        match (self.linked, &self.link) {
            (Some(true), Some(link)) => match link.to_string() {
                link if abridged(link.clone()) == link => writeln!(f, "linked: adding {link} makes both P"),
                _ => writeln!(f, "linked: a long summand makes both P; it is `link` in the JSON"),
            },
            (Some(true), None) => writeln!(f, "linked: some summand makes both P"),
            (Some(false), _) => writeln!(f, "not linked: no summand makes both P"),
            (None, _) => Ok(()),
        }
    }
}

impl Solver {
    /// Whether every summand gives `a` and `b` the same outcome.
    ///
    /// # Errors
    /// As for [`Solver::solve`].
    pub fn compare(
        &mut self,
        a: &Position,
        b: &Position,
        play: Play,
        budget: &Budget,
    ) -> Result<Comparison, PlayError> {
        [a, b].into_iter().try_for_each(|position| confirm_ending(position, "a comparison is"))?;
        let comparison = if play == Play::Misere {
            self.compare_misere(a, b, budget).map(|comparison| self.with_link(comparison, a, b, budget))
        } else {
            self.compare_normal(a, b, play, budget)
        };
        match comparison {
            Err(PlayError::Halt(Halt::Stopped(stop))) => Ok(Comparison::stopped(stop, "")),
            comparison => comparison,
        }
    }

    /// A limit leaves the link undetermined, and the comparison as it is.
    fn with_link(
        &mut self,
        mut comparison: Comparison,
        a: &Position,
        b: &Position,
        budget: &Budget,
    ) -> Comparison {
        let both = a + b;
        self.enter(&both, budget);
        let ((first, second), trees) = (both.terms.split_at(a.terms.len()), &mut self.misere.trees);
        let link = self.arena.attempt(SMALL_SEARCH_BYTES, |arena| {
            let (g, h) = (trees.of_terms(first, arena)?, trees.of_terms(second, arena)?);
            comparison.linked = Some(trees.are_linked(g, h));
            trees.link(g, h, arena)
        });
        let link = link.ok().flatten().flatten().and_then(|link| written(link, trees));
        let shorter = || {
            let summands = familiar::nearest(&both).chain(familiar::others(&both, budget));
            familiar::find([a, b], summands, |first, second| [first, second] == [Outcome::P; 2], budget)
        };
        let is_long = comparison.linked == Some(true) && !link.as_ref().is_some_and(familiar::is_short);
        Comparison { link: is_long.then(shorter).flatten().map(|(link, _)| link).or(link), ..comparison }
    }

    fn compare_normal(
        &mut self,
        a: &Position,
        b: &Position,
        play: Play,
        budget: &Budget,
    ) -> Result<Comparison, PlayError> {
        let mut value = |position| {
            Ok::<_, PlayError>(self.evaluate(position, play, budget)?.1.ok_or(Halt::Stopped(Stop::Memory))?.0)
        };
        let (first, second) = (value(a)?, value(b)?);
        if first == second {
            return Ok(Comparison::new(Some(true), format!("both have Grundy value {first}")));
        }
        let heap = a.with_terms((first > 0).then_some((Component::Nim(first), 1)).into_iter().collect());
        Ok(Comparison::told_apart(heap, true, &format!("their Grundy values are {first} and {second}; ")))
    }

    fn compare_misere(
        &mut self,
        a: &Position,
        b: &Position,
        budget: &Budget,
    ) -> Result<Comparison, PlayError> {
        let both = a + b;
        if both.has_groups() {
            return Err(PlayError::GroupsInMiserePlay);
        }
        let (first, second) = both.terms.split_at(a.terms.len());
        let forms = |solver: &mut Self, bytes| {
            solver.enter(&both, budget);
            let trees = &mut solver.misere.trees;
            solver
                .arena
                .attempt(bytes, |arena| Ok((trees.of_terms(first, arena)?, trees.of_terms(second, arena)?)))
        };
        let same_form = || Comparison::new(Some(true), "they have the same misère canonical form");
        if first == second || forms(self, SMALL_SEARCH_BYTES)?.is_some_and(|(g, h)| g == h) {
            return Ok(same_form());
        }
        let told_apart = |(summand, first)| Comparison::told_apart(summand, first == Outcome::P, "");
        let differ = |first, second| first != second;
        if let Some(found) = familiar::find([a, b], familiar::nearest(&both), differ, budget) {
            return Ok(told_apart(found));
        }
        let (g, h) = forms(self, budget.memory())?.ok_or(Halt::Stopped(Stop::Memory))?;
        if g == h {
            return Ok(same_form());
        }
        let summand = self.misere.trees.separator(g, h, &mut self.arena)?;
        let built = self.misere.trees.position(summand);
        let shorter = || familiar::find([a, b], familiar::others(&both, budget), differ, budget);
        Ok(told_apart((!familiar::is_short(&built)).then(shorter).flatten().unwrap_or((built, Outcome::P))))
    }

    /// Whether `a` and `b` have the same misère outcome beside every sum of heaps of `game`.
    ///
    /// # Errors
    /// One of them is no sum of such heaps, or has misère groups.
    pub fn compare_within(
        &mut self,
        a: &Position,
        b: &Position,
        game: &Game,
        budget: &Budget,
    ) -> Result<Comparison, PlayError> {
        let sums = [heaps_of(game, a)?, heaps_of(game, b)?];
        let by_rule = |rule: &dyn Rule| Comparison::by_rule(rule, &sums, game, budget);
        if let Some(comparison) = self.misere.known_rule(game).and_then(by_rule) {
            return Ok(comparison);
        }
        // Most pairs differ already in the quotient of their own heaps, and the whole game's may be out of reach.
        let largest = sums.iter().flatten().map(|&(heap, _)| heap).max();
        let own = largest.filter(|&heap| heap <= Quotient::MAX_HEAP);
        let mut last = Comparison::new(None, "the game is not solved");
        for last_heap in own.map(Some).into_iter().chain([None]) {
            let mut quotient = Quotient::solve_or_find_rule(game, last_heap, budget).map_err(Halt::from)?;
            if let Err(halt) = quotient.reach(largest.unwrap_or(Heap(0)), budget) {
                return Ok(Comparison::stopped(halt.into_stop().map_err(Halt::from)?, ""));
            }
            let monoid = quotient.monoid();
            let values = quotient.value_of_copies(&sums[0]).zip(quotient.value_of_copies(&sums[1]));
            let is_p = |x, z| quotient.is_p(monoid.product(x, z));
            if let Some((x, z)) =
                values.and_then(|(x, y)| Some((x, monoid.elements().find(|&z| is_p(x, z) != is_p(y, z))?)))
            {
                let word = monoid.normal_form(z);
                let heaps: Vec<Heap> = word
                    .powers()
                    .flat_map(|(generator, exponent)| vec![quotient.generator_heaps()[generator]; exponent])
                    .collect();
                // A named game is written by its code here, as it is in its quotient.
                let by_code = game.code().and_then(|_| Position::parse(&game.write_sum(&heaps)).ok());
                let summand = by_code.or_else(|| game.sum(heaps)).expect("they are heaps of the game");
                return Ok(Comparison::told_apart(summand, is_p(x, z), ""));
            }
            if let Some(comparison) = quotient.proved_rule().and_then(by_rule) {
                return Ok(comparison);
            }
            last = match (quotient.status(), values) {
                (Status::Solved(_), Some((x, _))) => {
                    return Ok(Comparison::new(
                        Some(true),
                        format!("both are {} in the quotient of {game}", monoid.normal_form(x)),
                    ));
                }
                (Status::Stopped(stopped), Some(_)) => {
                    return Ok(Comparison::stopped(
                        stopped.by,
                        &format!("no sum of heaps up to {} tells them apart; ", quotient.heaps()),
                    ));
                }
                (Status::Stopped(stopped), None) => return Ok(Comparison::stopped(stopped.by, "")),
                (Status::Infinite, _) => Comparison::new(
                    None,
                    format!(
                        "the quotient of {game} is infinite, and its rule shows no difference between them"
                    ),
                ),
                _ => last,
            };
        }
        Ok(last)
    }

    /// The first heap, up to `last_heap` if one is given, at which two heap games differ: in its Grundy
    /// value, or in misère play in its canonical form.
    ///
    /// # Errors
    /// The rules fail, or misère play is asked for a finite game.
    pub fn compare_games(
        &mut self,
        games: [&Game; 2],
        play: Play,
        last_heap: Option<Heap>,
        budget: &Budget,
    ) -> Result<Comparison, PlayError> {
        if games[0].code().is_some() && games[0].is_same_as(games[1]) {
            return Ok(Comparison::new(Some(true), "they have the same rules"));
        }
        let last_heap = last_heap.unwrap_or(Heap(u64::MAX - 1));
        if play != Play::Misere {
            return Ok(compare_sequences(games, last_heap, budget)?);
        }
        for heap in (1..=last_heap.0).map(Heap) {
            let comparison =
                self.compare(&lone_heap(games[0], heap)?, &lone_heap(games[1], heap)?, play, budget)?;
            if let Some(stop) = comparison.stopped_by {
                return Ok(Comparison::stopped(stop, &format!("they agree up to heap {}; ", heap.0 - 1)));
            } else if comparison.equal == Some(false) {
                let reason = format!("they first differ at heap {heap}, where {}", comparison.reason);
                return Ok(Comparison { first_difference: Some(heap), reason, ..comparison });
            }
        }
        Ok(Comparison::new(None, format!("they agree up to heap {last_heap}")))
    }
}

fn compare_sequences(games: [&Game; 2], last_heap: Heap, budget: &Budget) -> Result<Comparison, Halt> {
    let half = budget.clone().with_memory_limit(budget.memory() / 2);
    let (mut jobs, mut agreed) = (games.map(|game| SequenceJob::new(game, Some(last_heap.min(Heap(64))))), 0);
    loop {
        let [a, b] = jobs.map(|job| job.run(&half, |_| {}));
        let sequences: [Sequence; 2] = [a?, b?];
        let mut reach = sequences[0].heaps().min(sequences[1].heaps()).0;
        // Two proved patterns that agree for two common periods have the same saltus in each, and agree for ever.
        let enough = sequences[0].proved().zip(sequences[1].proved()).map(|((a, _), (b, _))| {
            a.preperiod.max(b.preperiod).0.saturating_add(
                num_integer::lcm(u128::from(a.period), u128::from(b.period)).min(1 << 62) as u64 * 2,
            )
        });
        reach = enough.unwrap_or(reach);
        for heap in (agreed..=reach).map(Heap) {
            if heap.0.is_multiple_of(1 << 20) && heap.0 > agreed {
                budget.poll()?;
            }
            if let [Some(a), Some(b)] = sequences.each_ref().map(|sequence| sequence.value(heap))
                && a != b
            {
                let reason = format!("they first differ at heap {heap}, with Grundy values {a} and {b}");
                return Ok(Comparison {
                    first_difference: Some(heap),
                    ..Comparison::new(Some(false), reason)
                });
            }
        }
        agreed = reach;
        let next = last_heap.min(Heap(2 * reach));
        let stop = sequences
            .iter()
            .find_map(Sequence::stopped_by)
            .or((next.0 >= half.memory()).then_some(Stop::Memory));
        match stop {
            _ if enough.is_some() => {
                return Ok(Comparison::new(
                    Some(true),
                    "they have the same Grundy values, by their proved periods",
                ));
            }
            _ if reach >= last_heap.0 => {
                return Ok(Comparison::new(None, format!("they agree up to heap {reach}")));
            }
            Some(stop) => return Ok(Comparison::stopped(stop, &format!("they agree up to heap {reach}; "))),
            None => jobs = sequences.map(|sequence| SequenceJob::continuing(sequence, Some(next))),
        }
    }
}

/// The heaps of this game that make up `position`, with their copies, as [`Quotient::is_p_position`] takes them.
///
/// # Errors
/// It is no sum of such heaps.
pub fn heaps_of(game: &Game, position: &Position) -> Result<Vec<(Heap, u64)>, PlayError> {
    if position.has_groups() {
        return Err(PlayError::GroupsInMiserePlay);
    }
    let heap = |part: &Component| {
        game.find(part, &position.forms).ok_or_else(|| {
            let name = abridged(Position::new(&position.forms, vec![(part.clone(), 1)]).to_string());
            let whose = part.own_game().map_or(String::new(), |own| format!(", of your own game `{own}`,"));
            PlayError::NotInGame(name + &whose, abridged(game.to_string()))
        })
    };
    let parts = position
        .terms
        .iter()
        .flat_map(|(component, copies)| component.simplified().into_iter().map(|part| (part, *copies)));
    parts.map(|(part, copies)| Ok((heap(&part)?, copies))).collect()
}

//! One step for one game and its cousins. A task touches no file, and whatever goes wrong in it is a finding.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use anyhow::Context;
use mexwell_core::games::Stop;
use mexwell_core::quotient::{Cousin, Status, Traits};
use mexwell_core::sequence::SequenceJob;
use mexwell_core::{Budget, Game, Heap, Quotient, SavedQuotient, check};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Step;
use crate::errors;

/// What each step may spend on each game.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Allowance {
    /// `None` for no limit.
    pub seconds: Option<f64>,
    pub bytes: u64,
    /// The last heap of a quotient.
    pub heaps: Option<u64>,
}

impl Allowance {
    fn start(self, shared: &Budget) -> Budget {
        let time = self.seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        let budget =
            shared.clone().with_time_limit(time.unwrap_or(Duration::MAX)).with_memory_limit(self.bytes);
        budget.with_threads(1).with_progress(|_| {})
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Task {
    pub(super) step: Step,
    /// The first is solved, and the others are its cousins.
    pub(super) games: Vec<String>,
    pub(super) allowance: Allowance,
    /// For a check, the stored quotient.
    pub(super) saved: Option<String>,
}

/// What a step found for one game.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Finding {
    pub(super) step: Step,
    pub(super) game: String,
    /// An object, by the names of [`Step::fields`].
    pub(super) fields: Value,
    pub(super) saved: Option<String>,
}

type Answer = (Value, Option<String>);

impl Task {
    /// A finding for each game; `None` if `shared` interrupts.
    pub fn perform(&self, shared: &Budget) -> Option<Vec<Finding>> {
        let start = Instant::now();
        let answers = catch_unwind(AssertUnwindSafe(|| match self.step {
            Step::Quotient => self.quotients(shared),
            Step::Check => self.check(shared),
            Step::Sequence => self.sequences(shared),
        }));
        let mut findings = match answers {
            Ok(Ok(answers)) => self.findings(answers),
            Ok(Err(error)) => match errors::stop(&error) {
                Some(stop) => self.alike(json!({ "status": "stopped", "stopped_by": stop })),
                None => self.failed(&format!("{error:#}")),
            },
            Err(panic) => {
                let message =
                    panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
                self.failed(&format!("a fault in Mexwell: {}", message.unwrap_or("no message")))
            }
        };
        findings[0].fields["seconds"] = json!(start.elapsed().as_micros() as f64 / 1e6);
        let is_interrupted =
            findings.iter().any(|finding| finding.fields["stopped_by"] == json!(Stop::Interrupt));
        (!is_interrupted).then_some(findings)
    }

    /// The findings of a task that could not be done.
    pub fn failed(&self, error: &str) -> Vec<Finding> {
        self.alike(json!({ "status": "failed", "error": error }))
    }

    fn alike(&self, fields: Value) -> Vec<Finding> {
        self.findings(vec![(fields, None); self.games.len()])
    }

    fn findings(&self, answers: Vec<Answer>) -> Vec<Finding> {
        let finding = |(game, (mut fields, saved)): (&String, Answer)| {
            fields["time_limit"] = json!(self.allowance.seconds);
            fields["memory_limit"] = json!(self.allowance.bytes);
            fields["heap_limit"] = json!(self.allowance.heaps);
            fields["version"] = json!(env!("CARGO_PKG_VERSION"));
            if fields.get("same_as").is_none() {
                fields["same_as"] = json!(Some(&self.games[0]).filter(|first| *first != game));
            }
            Finding { step: self.step, game: game.clone(), fields, saved }
        };
        self.games.iter().zip(answers).map(finding).collect()
    }

    fn cousins(&self) -> impl Iterator<Item = anyhow::Result<Cousin>> {
        self.games[1..].iter().map(|game| Ok(Cousin::new(&Game::parse_heap_game(game)?)))
    }

    fn quotients(&self, shared: &Budget) -> anyhow::Result<Vec<Answer>> {
        let first = self.solve(&self.games[0], shared)?;
        let mut answers = vec![first.answer()];
        for (game, cousin) in self.games[1..].iter().zip(self.cousins()) {
            let cousin = cousin?;
            let shifted = match first.quotient.rule() {
                Some(_) => cousin.ruled_quotient_from(&first.quotient, &self.allowance.start(shared)),
                None if cousin.has_tame_rule() => None,
                None => Some(cousin.quotient_from(&first.quotient).context("the games are no cousins")?),
            };
            answers.push(match shifted {
                Some(quotient) => {
                    Solved { quotient, stopped_by: first.stopped_by, traits: first.traits.clone() }.answer()
                }
                None => {
                    let (mut fields, saved) = self.solve(game, shared)?.answer();
                    fields["same_as"] = Value::Null;
                    (fields, saved)
                }
            });
        }
        Ok(answers)
    }

    fn solve(&self, game: &str, shared: &Budget) -> anyhow::Result<Solved> {
        let budget = self.allowance.start(shared);
        let game = Game::parse(game, &budget)?;
        let quotient = Quotient::solve(&game, self.allowance.heaps.map(Heap), &budget)?;
        // With more time, the search for a period might have ended otherwise.
        let cut_short = budget.poll().err().filter(|_| *quotient.status() == Status::Relative);
        let stopped_by = quotient.stopped_by().or(cut_short);
        // The limits start again, so that a stopped quotient gets its traits too.
        let traits = match quotient.traits(&self.allowance.start(shared)).map_err(anyhow::Error::from) {
            Ok(traits) => Ok(traits),
            Err(error) => Err(errors::stop(&error).ok_or(error)?),
        };
        Ok(Solved { quotient, stopped_by, traits })
    }

    fn check(&self, shared: &Budget) -> anyhow::Result<Vec<Answer>> {
        let (saved, budget) = (
            SavedQuotient::from_json(self.saved.as_deref().unwrap_or_default())?,
            self.allowance.start(shared),
        );
        let verdict = check(&Game::parse(&self.games[0], &budget)?, &saved, &budget)?;
        let fields = match verdict.valid {
            true => json!({ "status": "valid" }),
            false => json!({ "status": "refuted", "error": verdict.reason }),
        };
        Ok(vec![(fields, None)])
    }

    fn sequences(&self, shared: &Budget) -> anyhow::Result<Vec<Answer>> {
        let game = Game::parse_heap_game(&self.games[0])?;
        let job = SequenceJob::new(&game, None).dropping_values();
        let (sequence, first) = (job.run(&self.allowance.start(shared), |_| {})?, Cousin::new(&game));
        let describe = |cousin: anyhow::Result<Cousin>| {
            let cousin = cousin?;
            let (pattern, heaps) =
                (cousin.pattern_from(&sequence), sequence.heaps().0 + cousin.shift() - first.shift());
            let fields = json!({
                "status": if pattern.is_some() { "proved" } else { "stopped" },
                "heaps": heaps,
                "period": pattern.map(|pattern| pattern.period),
                "preperiod": pattern.map(|pattern| pattern.preperiod),
                "saltus": pattern.map(|pattern| pattern.saltus),
                "stopped_by": sequence.stopped_by().filter(|_| pattern.is_none()),
            });
            Ok((fields, None))
        };
        [Ok(first.clone())].into_iter().chain(self.cousins()).map(describe).collect()
    }
}

struct Solved {
    quotient: Quotient,
    stopped_by: Option<Stop>,
    traits: Result<Traits, Stop>,
}

impl Solved {
    /// The summary's fields that have no column are not stored.
    fn answer(&self) -> Answer {
        let traits = self.traits.as_ref().ok();
        let mut fields = json!(self.quotient.summary());
        fields["regular"] = json!(traits.map(|traits| traits.regular));
        fields["normal"] = json!(traits.map(|traits| traits.normal));
        fields["faithful"] = json!(traits.map(|traits| traits.faithful));
        fields["element_periods"] = json!(traits.map(|traits| &traits.periods));
        fields["stopped_by"] = json!(match self.traits {
            Err(Stop::Interrupt) => Some(Stop::Interrupt),
            Err(stop) => self.stopped_by.or(Some(stop)),
            Ok(_) => self.stopped_by,
        });
        (fields, Some(self.quotient.save().to_json()))
    }
}

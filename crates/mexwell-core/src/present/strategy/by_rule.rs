//! A rule for all heaps on a sheet or on the page, and at work on one sum.

use itertools::Itertools;

use super::worked::{self, Reading, letter};
use super::{Block, Body, Section, XOR};
use crate::budget::Budget;
use crate::outcome_rule::{self, AutomatonRule, OutcomeRule, Term};
use crate::play::{PlayError, heaps_of};
use crate::present::by_grundy;
use crate::present::rule::{TEXT, broken};
use crate::quotient::Quotient;
use crate::rules::{Halt, Heap, Play, Position, abridged};

const HEAPS_ACROSS: usize = 16;
const STATES_ACROSS: usize = 4;
const LAST_WORKED_HEAP: Heap = Heap(20);

/// `None` unless it has a rule that is not by Grundy values, and fits on paper.
pub(super) fn body(quotient: &Quotient, budget: &Budget) -> Result<Option<Body>, Halt> {
    let Some(rule) = quotient.proved_rule() else { return Ok(None) };
    let (short, blocks) = match quotient.rule() {
        Some(OutcomeRule::Leader(_)) => (true, [quotient.blocks(false), vec![XOR.into()]].concat()),
        Some(OutcomeRule::Automaton(machine)) => (false, machine_blocks(machine)),
        _ => return Ok(None),
    };
    let worked = worked::section(quotient.game(), LAST_WORKED_HEAP, Play::Misere, budget, |heaps| {
        let terms = [Term { heaps: heaps.to_vec(), copies: 1 }];
        let is_p = rule.is_p(&Term::sum(&terms)).expect("it decides every sum");
        let steps = vec![
            Block::List(rule.working(&terms, &|_| String::new())),
            format!("So it is {}.", letter(is_p)).into(),
        ];
        Reading { is_p, is_special: true, steps }
    })?;
    let sections = [Section::new("Who wins", blocks)].into_iter().chain(worked).collect();
    Ok(Some(Body { short, last_heap: None, sections }))
}

fn machine_blocks(AutomatonRule { next_size, add_heap, p_states, .. }: &AutomatonRule) -> Vec<Block> {
    let how = "No short strategy was found for this game, so here is the table of a machine that judges every position. \
        Start in state 0, at size 1. For each heap of the present size, go to the state under \"heap\". Then go to the state \
        under \"up\", which is the next size, and so on until no heap is left. The position is P exactly when the last state is marked P.";
    let cells = |state: usize| {
        let mark = if p_states.contains(&(state as u32)) { "P" } else { "" };
        [format!("{state}{mark}"), add_heap[state].to_string(), next_size[state].to_string()]
    };
    let header = ["state", "heap", "up"].repeat(STATES_ACROSS).into_iter().map(str::to_owned).collect();
    let rows = (0..next_size.len()).chunks(STATES_ACROSS);
    let rows = rows.into_iter().map(|states| states.flat_map(cells).collect());
    vec![how.into(), Block::Table([header].into_iter().chain(rows).collect())]
}

impl Quotient {
    /// Its rule in full, if that is proved and of a kind that a reader can follow.
    pub fn rule_blocks(&self) -> Vec<Block> {
        self.blocks(true)
    }

    fn blocks(&self, has_remarks: bool) -> Vec<Block> {
        use outcome_rule::Block as Given;
        let details = self.proved_rule().map_or(Vec::new(), |rule| rule.account(self.game(), &TEXT).details);
        let lines =
            |text: String| {
                Vec::from_iter((!text.is_empty()).then(|| {
                    Block::Pictures(vec![text.trim_matches('\n').lines().map(str::to_owned).collect()])
                }))
            };
        let blocks = details.into_iter().flat_map(|block| match block {
            Given::Remarks(_) if !has_remarks => Vec::new(),
            Given::Paragraphs(all) | Given::Remarks(all) => all.into_iter().map(Block::Text).collect(),
            Given::Rows(rows) => broken(&rows, HEAPS_ACROSS).into_iter().map(Block::Table).collect(),
            Given::Table(rows) => vec![Block::Table(rows)],
            Given::Exceptions(loose) => by_grundy::Exceptions::of(self, &loose).blocks(),
            Given::LaterGenerators => lines(by_grundy::pattern_text(self)),
        });
        blocks.collect()
    }

    /// Whether `position` is P by its [rule](Quotient::rule), and the steps that say so. `None` unless that decides it.
    ///
    /// # Errors
    /// It is no sum of the game's heaps, or the budget ends before their Grundy values are known.
    pub fn judge(
        &mut self,
        position: &Position,
        budget: &Budget,
    ) -> Result<Option<(bool, Vec<String>)>, PlayError> {
        let sum = heaps_of(self.game(), position)?;
        self.reach(sum.iter().map(|&(heap, _)| heap).max().unwrap_or(Heap(0)), budget)?;
        let terms = sum.iter().map(|&(heap, copies)| Term { heaps: vec![heap], copies }).collect_vec();
        let name = |term: usize| abridged(self.game().write_sum(&terms[term].heaps));
        Ok(self.proved_rule().and_then(|rule| Some((rule.is_p(&sum)?, rule.working(&terms, &name)))))
    }
}

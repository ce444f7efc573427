//! A proved leader rule as a player reads it.

use itertools::Itertools;

use super::exceptions::{self, Exception, HEADER};
use crate::checker::leader::ProvedLeader;
use crate::outcome_rule::account::{Account, Block, Plane, multiple, once_each, summands};
use crate::rules::Heap;

/// Its sentences hold no formula.
pub(super) fn of(proved: &ProvedLeader) -> Account {
    let rule = &proved.rule;
    let statements = vec![
        "Proved for every sum of heaps of any size, by a leader rule and the cut-off theorem.".to_owned(),
        format!(
            "Play as in normal play, unless one heap outweighs the rest or the total weight is below {}.",
            rule.total_clip
        ),
    ];
    // One period more than is listed shows the climb.
    let row =
        |cell: &dyn Fn(Heap) -> String| (1..rule.preperiod + 2 * rule.period).map(Heap).map(cell).collect();
    let heaps = vec![
        ("heap", row(&|heap| heap.to_string())),
        ("Grundy value", row(&|heap| rule.grundy_of(heap).to_string())),
        ("weight", row(&|heap| rule.weight_of(heap).to_string())),
    ];
    let repetition = format!(
        "From heap {} on, {} more {} the same Grundy value and {} more weight.",
        rule.preperiod,
        rule.period,
        if rule.period == 1 { "token gives" } else { "tokens give" },
        rule.saltus
    );
    let how_to_judge = "A heap leads if it weighs more than all the others together, and its lead is the difference. \
        As in normal play, a position is P exactly when the XOR of its Grundy values is 0, with these \
        exceptions (k stands for 0, 1, 2 and so on):";
    let line = |exception: Exception| {
        let example =
            if exception.example.is_empty() { "no heaps".to_owned() } else { sum(&exception.example) };
        [exception.cells(rule), vec![example]].concat()
    };
    let lines = exceptions::table(rule, &proved.exceptions).into_iter().map(line);
    let how_proved = format!("The proof searched up to the cut-off, heaps of weight {}.", proved.cut_off);
    let details = vec![
        Block::Rows(heaps),
        Block::Paragraphs(vec![repetition, how_to_judge.to_owned()]),
        Block::Table([HEADER.map(str::to_owned).into()].into_iter().chain(lines).collect()),
        Block::Remarks(vec![why_infinite(proved), how_proved]),
    ];
    Account { statements, details }
}

pub(super) fn working(proved: &ProvedLeader, sum: &[(Heap, u64)]) -> Vec<String> {
    let (rule, weighing) = (&proved.rule, proved.rule.weigh(sum));
    let weighed = |heap: Heap| {
        format!("Heap {heap} has Grundy value {} and weight {}.", rule.grundy_of(heap), rule.weight_of(heap))
    };
    let mut lines = sum.iter().map(|&(heap, _)| heap).unique().map(weighed).collect_vec();
    let at_least = if weighing.total == u128::MAX { "at least " } else { "" };
    lines.push(format!(
        "The values XOR to {}, and the total weight is {at_least}{}.",
        weighing.grundy, weighing.total
    ));
    lines.push(match weighing.leader() {
        Some(leader) => format!("Heap {} outweighs the rest: it leads by {}.", leader.heap, leader.lead),
        None => "No heap outweighs the rest, so there is no leader.".to_owned(),
    });
    let key = rule.key(&weighing);
    lines.push(
        match exceptions::table(rule, &proved.exceptions).iter().find(|exception| exception.covers(key)) {
            Some(exception) => {
                let [xor, total, leader, lead, outcome] = &exception.cells(rule)[..] else { unreachable!() };
                let led = if key.has_leader() {
                    format!("leader {leader} and lead {lead}")
                } else {
                    "no leader".to_owned()
                };
                format!("That is an exception: it is {outcome} with XOR {xor}, total weight {total}, {led}")
            }
            None => {
                "No exception applies, so it is P exactly when the XOR is 0, as in normal play.".to_owned()
            }
        },
    );
    lines
}

fn why_infinite(proved: &ProvedLeader) -> String {
    let rule = &proved.rule;
    let witness = proved.witness.iter().map(|&heap| (heap, 1)).collect_vec();
    let (leader, ballast, growth, copies) = balance(proved);
    let (outcome, normal) = if rule.is_p(&witness) { ("P", "N") } else { ("N", "P") };
    format!(
        "Why the quotient is infinite: take the position {}, add {growth}i tokens to its heap {leader}, and add \
         {copies}j copies of heap {ballast}. The result is {outcome} when j = i, and {normal} when j is much larger than i.",
        sum(&proved.witness)
    )
}

/// The witness's leader, the lightest heap that has a weight, and the tokens for the first that weigh as
/// much as so many copies of the second.
fn balance(proved: &ProvedLeader) -> (Heap, Heap, u64, u64) {
    let rule = &proved.rule;
    let leader = rule.weigh(&once_each(&proved.witness)).leader().expect("the witness has a leader").heap;
    let ballast = (1..).map(Heap).find(|&heap| rule.weight_of(heap) > 0).expect("weights climb");
    (leader, ballast, 2 * rule.period * rule.weight_of(ballast) as u64, 2 * rule.saltus)
}

pub(super) fn plane(proved: &ProvedLeader) -> Plane {
    let (leader, ballast, tokens, copies) = balance(proved);
    let others: Vec<Heap> = proved.witness.iter().copied().filter(|&heap| heap != leader).collect();
    let (more, ballasts) = (multiple(tokens, "i"), multiple(copies, "j"));
    Plane {
        formula: format!("{}H({leader} + {more}) + {ballasts}·H{ballast}", summands(&others)),
        variables: ["i", "j"],
        sum: Box::new(move |i, j| {
            [once_each(&others), vec![(Heap(leader.0 + i * tokens), 1), (ballast, j * copies)]].concat()
        }),
    }
}

fn sum(heaps: &[Heap]) -> String {
    format!("({})", heaps.iter().join(","))
}

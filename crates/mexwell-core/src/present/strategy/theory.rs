//! The sheet of a board game that its own theory decides at any size.

use super::{Block, Section, Sheet, XOR, lessons, rules};
use crate::budget::Budget;
use crate::play::{PlayError, Solver};
use crate::rules::games::Question;
use crate::rules::{Component, Halt, Play, Position};

/// The worked move is sought in the example, and then in so many of its options.
const MOST_TRIED: usize = 100;

/// `None` unless `example` is a board whose game has a theory for this play.
pub(super) fn sheet(example: &Position, play: Play, budget: &Budget) -> Result<Option<Sheet>, Halt> {
    let (mut solver, is_misere) = (Solver::default().with_working().with_most_moves(1), play == Play::Misere);
    let ([(Component::Board(board), 1)], false) = (&example.terms[..], example.has_groups()) else {
        return Ok(None);
    };
    let question = Question { is_misere, is_last_resort: true };
    let theorem = if board.has_rule_for_all() { solver.alone(example, question)? } else { None };
    let sum = "For several boards, XOR their values. A position is P exactly when that gives 0";
    let how = match (board.reason(), theorem) {
        (Some(reason), _) if !is_misere => vec![reason.rule, format!("{sum}. {XOR}")],
        (Some(reason), _) => {
            let Some(fickle) = reason.fickle else { return Ok(None) };
            let exception = format!(
                "But call a board small if {fickle}. If all boards are small, the position is P exactly when the XOR is 1."
            );
            vec![reason.rule, format!("{sum}. {exception}"), XOR.to_owned()]
        }
        (None, Some(alone)) => {
            let rule = alone.reason.lines().next().unwrap_or_default().to_owned();
            vec![rule, "This holds for a game on its own, and not for a sum of several.".to_owned()]
        }
        _ => return Ok(None),
    };
    let mut sections = vec![
        rules(&lessons(example, play), play),
        Section::new("Who wins", how.iter().cloned().map(Block::Text)),
    ];
    let starts = [example.clone()]
        .into_iter()
        .chain(example.moves(play, MOST_TRIED, budget)?.into_iter().rev().map(|step| step.to));
    for position in starts {
        let solution = match solver.solve(&position, play, budget) {
            Err(PlayError::Halt(halt)) => return Err(halt),
            solution => solution.expect("an example has no groups"),
        };
        let Some((step, working)) = solution.winning_moves.first().zip(solution.working.as_ref()) else {
            continue;
        };
        let steps = working.iter().filter(|line| !how.contains(line));
        let steps = steps.cloned().collect::<Vec<_>>();
        let steps =
            steps.chunk_by(|a, b| a.starts_with(' ') && b.starts_with(' ')).map(|lines| match lines {
                [line] if !line.starts_with(' ') => Block::Text(line.clone()),
                _ => Block::Pictures(vec![lines.to_vec()]),
            });
        let (opening, end) =
            (format!("Take the position {position}."), format!("So {}. That wins.", step.description));
        sections.push(Section::new(
            "A worked move",
            [opening.into()].into_iter().chain(steps).chain([end.into()]),
        ));
        break;
    }
    let game = board.info().map_or(example.to_string(), |info| info.name.to_owned());
    Ok(Some(Sheet { game, play, short: true, last_heap: None, sections, stopped_by: None }))
}

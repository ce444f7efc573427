//! The sheet of a board game that its own theory decides at any size.

use super::{Block, Section, Sheet, XOR, lessons, rules};
use crate::budget::Budget;
use crate::play::{PlayError, Solver};
use crate::rules::games::Question;
use crate::rules::{Component, Halt, Method, Play, Position};

/// `None` if the game of `example` has no theory for this play.
pub(super) fn sheet(
    name: &str,
    example: &Position,
    play: Play,
    budget: &Budget,
) -> Result<Option<Sheet>, Halt> {
    let (mut solver, is_misere) = (Solver::default().with_working().with_most_moves(1), play == Play::Misere);
    let reason = match &example.terms[..] {
        [(Component::Board(board), 1)] => board.reason(),
        _ => None,
    };
    let sum = "For several boards, XOR their values. A position is P exactly when that gives 0";
    let how = match (reason, solver.alone(example, Question { is_misere, is_last_resort: true })?) {
        (Some(reason), _) if !is_misere => vec![reason.rule, format!("{sum}. {XOR}")],
        (Some(reason), _) => {
            let Some(fickle) = reason.fickle else { return Ok(None) };
            let exception = format!(
                "But call a board small if {fickle}. If all boards are small, the position is P exactly when the XOR is 1."
            );
            vec![reason.rule, format!("{sum}. {exception}"), XOR.to_owned()]
        }
        // Other theorems, such as a mirror image, decide only some boards.
        (None, Some(alone))
            if alone.has_all_moves
                && alone.method != Method::Table
                && is_general(example, &mut solver, is_misere, budget)? =>
        {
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
        .chain(example.moves(play, usize::MAX, budget)?.into_iter().rev().map(|step| step.to));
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
    Ok(Some(Sheet { game: name.to_owned(), play, short: true, last_heap: None, sections, stopped_by: None }))
}

/// Whether the theorem that decides `example` also decides each of its options that has a move.
fn is_general(
    example: &Position,
    solver: &mut Solver,
    is_misere: bool,
    budget: &Budget,
) -> Result<bool, Halt> {
    for step in example.moves(Play::default(), usize::MAX, budget)? {
        let alone = solver.alone(&step.to, Question { is_misere, is_last_resort: true })?;
        if !alone.is_some_and(|alone| alone.has_all_moves)
            && !step.to.moves(Play::default(), 1, budget)?.is_empty()
        {
            return Ok(false);
        }
    }
    Ok(true)
}

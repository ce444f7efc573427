//! A search in words. There is no rule to quote, so a P-position is shown by an answer to each of its moves.

use crate::budget::Stop;
use crate::play::Play;
use crate::play::arena::Arena;
use crate::play::words::{MOST_LONG_REASONS, Step};
use crate::rules::{Halt, Position, abridged};

const MOST_ANSWERED: usize = 16;
const MOST_TRIED: usize = 1000;

pub(super) fn working(
    position: &Position,
    moves: &[Step],
    arena: &mut Arena,
    mut is_p: impl FnMut(&mut Arena, &Position) -> Result<bool, Halt>,
) -> Result<Vec<String>, Halt> {
    let mut lines = vec![
        "No short rule was found for this position, so its moves were tried, and the replies to them, and so on.".to_owned(),
        "A player who has no move has won. Any other position is P, lost for the player to move, exactly when".to_owned(),
        "each of its moves is the last of the game, or has an answer that leaves a P-position again.".to_owned(),
    ];
    for step in moves.iter().take(MOST_LONG_REASONS) {
        let after = position.after(step.0, &step.1);
        let opening = format!(
            "{} it leaves {}, where each move has an answer",
            position.moving(step),
            abridged(after.to_string())
        );
        match arena.aside(|arena| answers(&after, arena, &mut is_p))? {
            Some(answers) => lines.extend([format!("{opening}:")].into_iter().chain(answers)),
            None => lines.push(format!("{opening}, though they are too many to show.")),
        }
    }
    Ok(lines)
}

/// A line for each move. It gives up, as if for memory, unless there are few and all have an answer.
fn answers(
    lost: &Position,
    arena: &mut Arena,
    is_p: &mut impl FnMut(&mut Arena, &Position) -> Result<bool, Halt>,
) -> Result<Vec<String>, Halt> {
    let (budget, mut lines) = (arena.ledger.spare(u64::MAX), Vec::new());
    let tries = lost.moves(Play::Misere, MOST_ANSWERED + 1, &budget)?;
    if tries.len() > MOST_ANSWERED {
        return Err(Stop::Memory.into());
    }
    'tries: for tried in tries {
        let (name, replies) =
            (abridged(tried.to.to_string()), tried.to.moves(Play::Misere, MOST_TRIED, &budget)?);
        if replies.is_empty() {
            lines.push(format!("  the move to {name} is the last, and loses"));
            continue;
        }
        for reply in replies {
            if is_p(arena, &reply.to)? {
                lines.push(format!("  answer {name} by moving to {}", abridged(reply.to.to_string())));
                continue 'tries;
            }
        }
        return Err(Stop::Memory.into());
    }
    Ok(lines)
}

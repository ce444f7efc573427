//! `mexwell play`.

use std::io::BufRead;

use itertools::Itertools;
use mexwell_core::play::{Hint, Move, Outcome};
use mexwell_core::{Play, Position, Solver};
use serde_json::json;

use super::{Input, PlayArgs};
use crate::limits::Limits;
use crate::output::{self, Exit};

/// Play a position against a perfect opponent
///
/// Type the number of a move, words that pick one out, or the position to move to. Also: hint, why, undo, more, quit.
#[derive(clap::Args)]
pub struct Args {
    /// A sum such as 'dawsons-chess(8) + chomp(3x4)'
    #[arg(required = true)]
    position: Vec<String>,

    #[command(flatten)]
    play: PlayArgs,

    /// Let Mexwell move first
    #[arg(long)]
    second: bool,

    /// At the end, say where you threw away a win, and what would have kept it; `why` does so during the game
    #[arg(long)]
    review: bool,

    /// Print each event as a line of JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    limits: Limits,
}

const MOVES_PER_PAGE: usize = 30;
/// The moves among which typed words are sought.
const MOST_MOVES: usize = 5000;
/// Each move holds a whole position, so fewer are listed when its text is long.
const MOVES_BYTES: usize = 16 << 20;
const HELP: &str =
    "Type a move's number, words from it, or the position to move to; or hint, why, undo, more, quit.";

struct Match<'a> {
    args: &'a Args,
    play: Play,
    solver: Solver,
    position: Position,
    /// The position before and after each of the player's moves.
    history: Vec<(Position, Position)>,
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let mut input = Input::new(&args.limits.start(Some(Limits::OPEN_ENDED)).0);
    let mut table = Match {
        args,
        play: args.play.play(),
        solver: Solver::default(),
        position: input.position(&args.position.join(" "))?,
        history: Vec::new(),
    };
    // A position that cannot be solved is refused before the game starts.
    table.think(|table, budget| table.solver.outcome(&table.position, table.play, budget))?;
    let goal = if table.play == Play::Misere { "loses" } else { "wins" };
    table.say("start", format!("{}In {} the last move {goal}. {HELP}", input.lines(), table.play))?;
    let (mut lines, mut is_our_turn) = (std::io::stdin().lock().lines(), args.second);
    loop {
        if is_our_turn {
            let Some(step) =
                table.think(|table, budget| table.solver.choose_move(&table.position, table.play, budget))?
            else {
                return table.end(false);
            };
            table.position = step.to;
            table.say("reply", format!("\nMexwell: {}", step.description))?;
        }
        let most = (MOVES_BYTES / table.position.to_string().len()).clamp(1, MOST_MOVES);
        let moves = table.think(|table, budget| table.position.moves(table.play, most, budget))?;
        if moves.is_empty() {
            return table.end(true);
        }
        match table.ask(&moves, &mut lines)? {
            Some(has_moved) => is_our_turn = has_moved,
            None => return Ok(Exit::Answered),
        }
    }
}

impl Match<'_> {
    /// Each piece of thought has the whole time limit. Between them, Ctrl-C ends the game.
    fn think<T, E: Into<anyhow::Error>>(
        &mut self,
        job: impl FnOnce(&mut Self, &mexwell_core::Budget) -> Result<T, E>,
    ) -> anyhow::Result<T> {
        let (budget, _progress) = self.args.limits.start(Some(Limits::OPEN_ENDED));
        let result = job(self, &budget);
        self.args.limits.pause();
        result.map_err(Into::into)
    }

    fn say(&self, event: &str, text: String) -> anyhow::Result<()> {
        if self.args.json {
            output::print_json(&json!({ "event": event, "position": self.position, "text": text.trim() }))
        } else {
            output::print(text + "\n")
        }
    }

    /// Returns whether the player moved, as against undoing; `None` if they quit.
    fn ask(
        &mut self,
        moves: &[Move],
        lines: &mut impl Iterator<Item = std::io::Result<String>>,
    ) -> anyhow::Result<Option<bool>> {
        let numbered = |chosen: &mut dyn Iterator<Item = usize>| {
            chosen.map(|at| format!("\n{:>4}  {}", at + 1, moves[at].description)).collect::<String>()
        };
        let page = |first: usize| {
            numbered(&mut (first..moves.len()).take(MOVES_PER_PAGE))
                + if first + MOVES_PER_PAGE < moves.len() { "\n      … type `more` for others" } else { "" }
        };
        self.say("turn", format!("\n{}\nYour move:{}", self.position.draw(), page(0)))?;
        let mut shown = 0;
        while let Some(line) = lines.next().transpose()? {
            let typed = line.trim().to_lowercase();
            match typed.as_str() {
                "quit" | "q" | "exit" => break,
                "" | "help" | "?" => self.say("help", HELP.to_owned())?,
                "more" | "m" => {
                    shown = Some(shown + MOVES_PER_PAGE).filter(|&first| first < moves.len()).unwrap_or(0);
                    self.say("moves", page(shown))?;
                }
                "hint" | "h" => {
                    let (text, working) = self.think(|table, budget| table.hint(moves, budget))?;
                    match self.args.json {
                        true => output::print_json(
                            &json!({ "event": "hint", "position": self.position, "text": text, "working": working }),
                        )?,
                        false => self.say("hint", format!("{text}\n  {}", working.join("\n  ")))?,
                    }
                }
                "why" | "review" => self.review()?,
                "undo" | "u" => match self.history.pop() {
                    Some((position, _)) => {
                        self.position = position;
                        return Ok(Some(false));
                    }
                    None => self.say("error", "There is nothing to undo.".to_owned())?,
                },
                _ => match matching(moves, line.trim())[..] {
                    [] => self.say("error", format!("That is none of the moves. {HELP}"))?,
                    [chosen] => {
                        let before = std::mem::replace(&mut self.position, moves[chosen].to.clone());
                        self.history.push((before, self.position.clone()));
                        return self
                            .say("move", format!("You: {}", moves[chosen].description))
                            .map(|()| Some(true));
                    }
                    ref several => self.say(
                        "moves",
                        format!("Which one?{}", numbered(&mut several.iter().copied().take(MOVES_PER_PAGE))),
                    )?,
                },
            }
        }
        Ok(None)
    }

    /// The advice, and its reasons.
    fn hint(
        &mut self,
        moves: &[Move],
        budget: &mexwell_core::Budget,
    ) -> anyhow::Result<(String, Vec<String>)> {
        let Hint { outcome, step, working, .. } =
            self.solver.hint(&self.position, self.play, budget)?.expect("there are moves");
        let number = matching(moves, &step.to.to_string())
            .first()
            .map_or(String::new(), |at| format!(" (move {})", at + 1));
        let opening = match outcome {
            Outcome::N => "You can win",
            Outcome::D => "You cannot force a win, but you can keep the game going for ever",
            Outcome::P => "Every move loses against best play. The hardest to answer",
        };
        Ok((format!("{opening}: {}{number}.", step.description), working))
    }

    fn review(&mut self) -> anyhow::Result<()> {
        let review = self.think(|table, budget| table.solver.review(&table.history, table.play, budget))?;
        let text = review.to_string().trim_end().to_owned();
        match self.args.json {
            true => output::print_json(
                &json!({ "event": "review", "position": self.position, "text": text, "slips": review.slips }),
            ),
            false => self.say("review", text),
        }
    }

    fn end(&mut self, is_player_stuck: bool) -> anyhow::Result<Exit> {
        let stuck = if is_player_stuck { "You have" } else { "Mexwell has" };
        let winner = if is_player_stuck == (self.play == Play::Misere) { "You win" } else { "Mexwell wins" };
        self.say("end", format!("\n{stuck} no move. {winner}."))?;
        if self.args.review {
            self.review()?;
        }
        Ok(Exit::Answered)
    }
}

/// The moves that `typed` may mean: by number, by the position reached, or by some of their words in order.
fn matching(moves: &[Move], typed: &str) -> Vec<usize> {
    let words = |text: &str| {
        text.to_lowercase()
            .split(|c: char| !c.is_alphanumeric())
            .filter(|word| !word.is_empty())
            .map(str::to_owned)
            .collect_vec()
    };
    let (number, position, typed) =
        (typed.parse::<usize>(), Position::parse(typed).map(|position| position.to_string()), words(typed));
    let is_meant = |at: usize, allows_gaps: bool| match (&number, &position) {
        (Ok(number), _) => *number == at + 1,
        (_, Ok(position)) => *position == moves[at].to.to_string(),
        _ if allows_gaps => {
            let mut said = words(&moves[at].description).into_iter();
            typed.iter().all(|word| said.contains(word))
        }
        _ => words(&moves[at].description).windows(typed.len().max(1)).contains(&&typed[..]),
    };
    let [exact, loose] = [false, true]
        .map(|allows_gaps| (0..moves.len()).filter(|&at| is_meant(at, allows_gaps)).collect_vec());
    if exact.is_empty() { loose } else { exact }
}

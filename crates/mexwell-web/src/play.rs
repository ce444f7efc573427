//! Requests about a position.

use mexwell_core::play::{GroupRule, Method, Move, Outcome, Review};
use mexwell_core::present::{self, Scene};
use mexwell_core::{Budget, GameInfo, Play, Position, Solver};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Answer, Fault};

const MOST_MOVES: usize = 100;
/// The page must stay quick however long a position is.
const MOVES_BYTES: usize = 200_000;

#[derive(Deserialize, TS)]
pub struct Question {
    pub position: String,
    play: Convention,
}

#[derive(Clone, Copy, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
#[ts(rename = "Play")]
pub enum Convention {
    Normal,
    ExtraMove,
    Misere,
}

impl From<Convention> for Play {
    fn from(convention: Convention) -> Self {
        match convention {
            Convention::Normal => Self::Normal(GroupRule::Lose),
            Convention::ExtraMove => Self::Normal(GroupRule::ExtraMove),
            Convention::Misere => Self::Misere,
        }
    }
}

#[derive(Serialize, TS)]
pub struct ListedGame {
    #[serde(flatten)]
    info: GameInfo,
    is_usually_misere: bool,
}

pub fn games() -> Vec<ListedGame> {
    GameInfo::all()
        .into_iter()
        .map(|info| ListedGame { info, is_usually_misere: info.is_usually_misere() })
        .collect()
}

#[derive(Deserialize, TS)]
pub struct Game {
    /// A line for the position before each of one player's moves, and one for that after it.
    turns: String,
    play: Convention,
}

impl Game {
    pub fn review(&self, solver: &mut Solver, budget: &Budget) -> Result<Review, Fault> {
        let positions = self.turns.lines().map(Position::parse).collect::<Result<Vec<_>, _>>()?;
        let turns: Vec<_> =
            positions.chunks_exact(2).map(|pair| (pair[0].clone(), pair[1].clone())).collect();
        Ok(solver.review(&turns, self.play.into(), budget)?)
    }
}

/// JavaScript would round the two numbers, so they go as text.
#[derive(Serialize, TS)]
pub struct Solution {
    outcome: Option<Outcome>,
    grundy: Option<String>,
    winning_move_count: Option<String>,
    winning_moves: Vec<Move>,
    truncated: bool,
    method: Option<String>,
    is_by_rule: bool,
    conclusion: Option<String>,
    working: Option<Vec<String>>,
    notes: Vec<String>,
}

impl Question {
    pub fn play(&self) -> Play {
        self.play.into()
    }

    pub fn parse(&self) -> Result<(Position, Play), Fault> {
        Ok((Position::parse(&self.position)?, self.play()))
    }

    pub fn solve(&self, budget: &Budget) -> Result<Solution, Fault> {
        let (position, play) = self.parse()?;
        let most = (MOVES_BYTES / position.to_string().len()).clamp(1, MOST_MOVES);
        let found = Solver::default().with_working().with_most_moves(most).solve(&position, play, budget)?;
        Ok(Solution {
            conclusion: found.conclusion(),
            outcome: found.outcome,
            grundy: found.grundy.map(|value| value.to_string()).or(found.generalised_grundy),
            winning_move_count: found.winning_move_count.map(|count| count.to_string()),
            winning_moves: found.winning_moves,
            truncated: found.truncated,
            method: found.method.map(|method| method.to_string()),
            is_by_rule: matches!(
                found.method,
                Some(Method::Leader | Method::Automaton | Method::Counter | Method::Firm)
            ),
            working: found.working,
            notes: found.notes,
        })
    }

    pub fn scene(&self, is_start: bool, budget: &Budget) -> Result<Scene, Fault> {
        let (position, play) = self.parse()?;
        Ok(present::scene(&position, play, is_start, budget)?)
    }

    pub(crate) fn choose(&self, solver: &mut Solver, budget: &Budget) -> Result<Answer, Fault> {
        let (position, play) = self.parse()?;
        let outcome = solver.outcome(&position, play, budget)?;
        Ok(Answer::Choose { outcome, r#move: solver.choose_move(&position, play, budget)? })
    }
}

//! The games. Each is one module, which implements [`board::Board`] and [`board::Notation`], and one line
//! of the registry below. `docs/adding-a-game.md` has the steps.

mod board;
mod chomp;
mod circle;
mod coins;
mod cram;
mod drawing;
mod euclid;
mod fibonacci_nim;
mod graph_notation;
mod graphs;
mod grid;
mod hackenbush;
pub mod heaps;
mod listed;
mod moore;
mod named_graph;
mod network;
mod notakto;
mod own;
mod picture;
mod reason;
mod registry;
mod silver_dollar;
mod sprouts;
mod staircase;
mod strip;
mod subtraction;
mod take_away;
mod takes;
mod treblecross;
mod turning;
mod turning_corners;
mod vector;
mod welter;
mod wythoff;

pub use self::board::{
    Alone, Board, GameInfo, Options, Part, Question, Searched, Tables, Tameness, WinningMoves,
};
pub(super) use self::coins::Coin;
pub use self::drawing::{Drawing, Gesture, Marks, Picture};
pub(super) use self::listed::Listed;
pub use self::network::{Network, vertex_notation};
pub(super) use self::own::{Own, OwnRules};
pub use self::reason::Reason;
pub use self::registry::Entry;
pub use self::subtraction::{Amounts, MAX_AMOUNT, Sieve, Subtraction};
pub use self::take_away::LETTERS as TAKE_AWAY_LETTERS;
pub use self::takes::{LETTERS as VECTOR_LETTERS, VectorRules};
pub use self::vector::Lattice;
use crate::syntax::letters;

// Add a game at the end. The options of a game in braces are sorted in this order, which saved files depend on.
registry::registry! {
    chomp::Chomp,
    hackenbush::Hackenbush,
    coins::Coin,
    sprouts::Land,
    notakto::Notakto,
    wythoff::Wythoff,
    graphs::NodeKayles,
    graphs::ArcKayles,
    cram::Cram,
    circle::Circle,
    treblecross::Treblecross,
    staircase::Staircase,
    silver_dollar::SilverDollar,
    welter::Welter,
    fibonacci_nim::FibonacciNim,
    moore::Moore,
    euclid::Euclid,
    turning::TurningTurtles,
    turning::MockTurtles,
    turning::Ruler,
    turning::Turning,
    turning_corners::TurningCorners,
    vector::VectorHeaps,
    take_away::TakeAway,
}

impl GameInfo {
    pub(super) const PASS: Self = Self {
        name: "pass",
        example: "pass(nim(1,2,3))",
        rules: "Play the position in the brackets. Once in the game, either player may pass in place of a move, but not when no move is left there.",
    };

    /// Every game that the notation knows by name, the heap games first.
    pub fn all() -> Vec<Self> {
        heaps::infos().chain(REGISTRY.iter().map(|entry| entry.info)).chain([Self::PASS]).collect()
    }

    /// Whether people play it as a misère game, unless they say otherwise.
    pub fn is_usually_misere(&self) -> bool {
        *self == <notakto::Notakto as board::Notation>::INFO
    }

    /// The name that is nearest to the [`letters`] that were `typed`, if one is near.
    pub fn nearest(typed: &str) -> Option<Self> {
        /// Longer than any name.
        const MOST_COMPARED: usize = 40;
        let typed: String = typed.chars().take(MOST_COMPARED).collect();
        let distance = |info: &Self| {
            let name = letters(info.name);
            let (slips, shorter) = (strsim::osa_distance(&typed, &name), typed.len().min(name.len()));
            let is_inside = shorter >= 3 && (name.contains(&typed) || typed.contains(&name));
            let is_near = 3 * slips <= typed.len().max(name.len());
            (is_near || is_inside).then_some(slips)
        };
        let near = Self::all().into_iter().filter_map(|info| Some((distance(&info)?, info)));
        near.min_by_key(|&(slips, _)| slips).map(|(_, info)| info)
    }
}

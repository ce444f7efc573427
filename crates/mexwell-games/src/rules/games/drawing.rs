//! Boards as the page draws them, with each move tied to the spots that a player points at.
//! `web/src/play/pictures/` has a view for each kind of picture.

use itertools::Itertools;
use serde::Serialize;

/// A board with more spots has no picture, and only lists its moves.
pub(super) const MOST_SPOTS: usize = 400;
/// And so has one with a longer row.
pub(super) const LONGEST_ROW: u64 = 100;

pub(super) const TAKE_FROM_THE_END: &str = "Pick a token, to take it and all after it.";

/// In a picture of several rows a spot keeps its number, however the rows shrink.
pub(super) fn spot((row, column): (usize, usize)) -> u64 {
    (1000 * row + column) as u64
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Picture {
    /// Piece i is spot 2i, and the gap after it is the next.
    Row {
        pieces: Pieces,
        size: u64,
        is_ring: bool,
        has_cuts: bool,
    },
    /// Tokens whose order plays no part, a row for each heap.
    Heaps {
        name: &'static str,
        sizes: Vec<u64>,
    },
    /// `beyond` fills the squares that it has lost since the start, and its columns are numbered from `first`.
    Grid {
        rows: Vec<Vec<Face>>,
        beyond: Face,
        first: u64,
    },
    /// The spots are the vertices.
    Graph {
        names: Vec<String>,
        edges: Vec<(u64, u64)>,
        shape: Shape,
    },
    /// The spots are the edges.
    Hackenbush {
        edges: Vec<[String; 2]>,
        ground: String,
    },
    /// The spots are the vertices.
    Coin {
        names: Vec<String>,
        targets: Vec<Vec<u32>>,
        at: u32,
    },
    /// The boundaries of each region. Spots are counted along them.
    Sprouts {
        regions: Vec<Vec<Vec<Sprout>>>,
    },
    None,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Pieces {
    Pins,
    Pawns,
    Tokens,
}

/// What a square shows.
#[derive(Clone, Copy, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Face {
    Empty,
    Gone,
    Chocolate,
    Poison,
    Cross,
    /// A cross of the line that ended the board.
    Line,
    Covered,
    Coin,
    Heads,
    Tails,
}

/// How the vertices of a graph are laid out, in their order.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Shape {
    Columns(usize),
    Rings(usize),
}

/// A spot of Sprouts, as a walk along a boundary meets it.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Sprout {
    pub lives: u8,
    /// Its name, if it is met twice.
    pub letter: Option<String>,
}

pub struct Drawing<P> {
    pub picture: Picture,
    /// How to make a move on it, by mouse, touch or keys alike.
    pub how: &'static str,
    /// Whether the spots of a move are a start and an end. Otherwise they may come in any order.
    pub slides: bool,
    pub gestures: Vec<Gesture<P>>,
}

/// A move as a player makes it on a picture.
pub struct Gesture<P> {
    pub marks: Marks,
    pub parts: Vec<P>,
    /// Its words, if the place where it is made changes them.
    pub description: Option<String>,
}

#[derive(Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Marks {
    /// The spots to point at; none if the move can only be named.
    pub spots: Vec<u64>,
    /// The spots that it clears or changes.
    pub takes: Vec<u64>,
    /// For each board that it leaves, the spot of this one at which that starts.
    pub offsets: Vec<u64>,
    /// What stays on the table, if the move puts the board out of play.
    pub remains: Option<Picture>,
    pub line: Option<SproutsLine>,
}

/// What the page needs to keep the names of the spots of Sprouts, whose order each move changes.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct SproutsLine {
    /// If it splits a region, all the spots on one side.
    pub cuts_off: Vec<usize>,
    /// For each spot of each board that it leaves, which spot of this one that is; `None` for the new spot.
    pub origins: Vec<Vec<Option<usize>>>,
}

impl<P> Gesture<P> {
    pub fn new(spots: Vec<u64>, takes: Vec<u64>, parts: impl IntoIterator<Item = impl Into<P>>) -> Self {
        let parts = parts.into_iter().map(Into::into).collect();
        Self { marks: Marks { spots, takes, ..Marks::default() }, parts, description: None }
    }

    /// A move that points at all that it changes.
    pub fn on(spots: impl IntoIterator<Item = u64>, parts: impl IntoIterator<Item = impl Into<P>>) -> Self {
        let spots = spots.into_iter().collect_vec();
        Self::new(spots.clone(), spots, parts)
    }
}

impl<P> Drawing<P> {
    pub fn new(picture: Picture, how: &'static str, gestures: impl IntoIterator<Item = Gesture<P>>) -> Self {
        Self { picture, how, slides: false, gestures: gestures.into_iter().collect() }
    }

    /// `None` if the heaps are too large. `left` gives the `sizes` after each of the `options`.
    pub(super) fn of_heaps(
        name: &'static str,
        sizes: &[u64],
        how: &'static str,
        options: Vec<Vec<P>>,
        left: impl Fn(&[P]) -> Vec<u64>,
    ) -> Option<Self> {
        let lower = |parts: Vec<P>| {
            let taken = left(&parts)
                .into_iter()
                .zip(sizes)
                .enumerate()
                .map(|(heap, (left, &size))| (left..size).map(move |token| spot((heap, token as usize))));
            let taken = taken.collect_vec();
            let firsts = taken.iter().filter_map(|tokens| tokens.clone().next()).collect();
            Gesture::new(firsts, taken.into_iter().flatten().collect(), parts)
        };
        let fits = sizes.iter().all(|&size| size <= LONGEST_ROW)
            && sizes.iter().map(|&size| size.max(1) as usize).sum::<usize>() <= MOST_SPOTS;
        fits.then(|| {
            Self::new(Picture::Heaps { name, sizes: sizes.to_vec() }, how, options.into_iter().map(lower))
        })
    }

    pub fn filter_map<Q>(self, change: impl Fn(P) -> Option<Q>) -> Drawing<Q> {
        let changed = |Gesture { marks, parts, description }: Gesture<P>| Gesture {
            marks,
            parts: parts.into_iter().filter_map(&change).collect(),
            description,
        };
        let Self { picture, how, slides, gestures } = self;
        Drawing { picture, how, slides, gestures: gestures.into_iter().map(changed).collect() }
    }
}

impl Picture {
    /// `None` if there are too many squares.
    pub(super) fn grid(rows: usize, columns: usize, face: impl Fn((usize, usize)) -> Face) -> Option<Self> {
        (rows.saturating_mul(columns) <= MOST_SPOTS).then(|| Self::Grid {
            rows: (0..rows).map(|row| (0..columns).map(|column| face((row, column))).collect()).collect(),
            beyond: Face::Gone,
            first: 1,
        })
    }
}

//! Coin turning in a row. The rightmost coin that a move turns goes from heads to tails.
//!
//! A row's value is the XOR of those of its heads. Where up to k coins may be turned, a head is worth the
//! least number that is no XOR of fewer than k earlier values. In the Ruler game it is worth the largest
//! power of 2 that divides its place.

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;
use smallvec::smallvec;

use super::board::{Board, GameInfo, Notation, Options, Part, Parts, Tables, Terms, WinningMoves, once_each};
use super::drawing::{Drawing, Face, Gesture, Picture};
use super::grid::COINS;
use super::reason::Reason;
use crate::budget::Ledger;
use crate::rules::Halt;
use crate::rules::ruleset::compare_by;
use crate::rules::words::listed;
use crate::syntax::{Cursor, Parse};

const MOST_COINS: usize = 10_000;
/// The most entries that finding the values of the heads may hold at a time, and visit in all.
const MOST_SUMS: usize = 1 << 24;
const MOST_VISITS: usize = 1 << 29;

/// `NAME` is the game's place in [`GAMES`], so that the registry has a type for each name.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Row<const NAME: usize> {
    rule: Arc<Rule>,
    heads: Arc<[bool]>,
}

pub(super) type TurningTurtles = Row<0>;
pub(super) type MockTurtles = Row<1>;
pub(super) type Ruler = Row<2>;
pub(super) type Turning = Row<3>;

const GAMES: [GameInfo; 4] = [
    GameInfo {
        name: "turning-turtles",
        example: "turning-turtles(HTTHH)",
        rules: "Turn one coin or two. The rightmost of them must go from heads to tails.",
    },
    GameInfo {
        name: "mock-turtles",
        example: "mock-turtles(HTHHT)",
        rules: "Turn up to three coins. The rightmost of them must go from heads to tails.",
    },
    GameInfo {
        name: "ruler",
        example: "ruler(TTHHTH)",
        rules: "Turn any run of neighbouring coins. The rightmost of them must go from heads to tails.",
    },
    GameInfo {
        name: "turning",
        example: "turning(4; THTTHH)",
        rules: "Turn up to k coins, where k is the number before the semicolon. The rightmost of them must go from heads to tails.",
    },
];

#[derive(Debug)]
struct Rule {
    /// The most coins that a move turns; `None` for any run.
    most: Option<usize>,
    /// Of a lone head at each place. They ascend if `most` is 2 or more.
    values: Vec<u64>,
}

// The values follow from `most`, however many of them a row has needed.
compare_by!(Rule, most);

impl Rule {
    /// If there are too many coins, the number that there may be.
    fn new(most: Option<usize>, coins: usize) -> Result<Self, usize> {
        let places = 0..coins as u64;
        let values = match most {
            None => places.map(|place| 1 << (place + 1).trailing_zeros()).collect(),
            Some(1) => vec![1; coins],
            Some(2) => places.map(|place| place + 1).collect(),
            Some(3) => {
                places.map(|place| 2 * place + u64::from(place.count_ones().is_multiple_of(2))).collect()
            }
            Some(most) if coins <= (most + 1).min(62) => {
                places.map(|place| if place < most as u64 { 1 << place } else { (1 << place) - 1 }).collect()
            }
            Some(most) => {
                Self::least_unreached(most, coins).map_err(|found| found.max((most + 1).min(62)))?
            }
        };
        Ok(Self { most, values })
    }

    /// Keeps for each number the fewest earlier values whose XOR it is.
    fn least_unreached(most: usize, coins: usize) -> Result<Vec<u64>, usize> {
        let (mut fewest, mut values, mut visits) = (vec![0u8], Vec::new(), 0);
        while values.len() < coins {
            let value = fewest.iter().position(|&count| usize::from(count) >= most).unwrap_or(fewest.len());
            if value == fewest.len() {
                fewest.resize(2 * value, u8::MAX);
            }
            visits += fewest.len();
            if fewest.len() > MOST_SUMS || visits > MOST_VISITS {
                return Err(values.len());
            }
            for sum in 0..fewest.len() {
                fewest[sum] = fewest[sum].min(fewest[sum ^ value].saturating_add(1));
            }
            values.push(value as u64);
        }
        Ok(values)
    }

    /// The sets of at most `count` places before `end` whose values XOR to `sum`.
    fn sets(self: Arc<Self>, sum: u64, count: usize, end: usize) -> Box<dyn Iterator<Item = Vec<usize>>> {
        let (values, empty) = (&self.values[..end], (sum == 0).then(Vec::new).into_iter());
        let lasts = match count {
            0 => 0..0,
            1 => values.binary_search(&sum).map_or(0..0, |place| place..place + 1),
            // The largest value of a set has as many binary digits as the sum, or more.
            _ => values.partition_point(|value| value.leading_zeros() > sum.leading_zeros())..end,
        };
        Box::new(empty.chain(lasts.flat_map(move |last| {
            let rest = self.clone().sets(sum ^ self.values[last], count - 1, last);
            rest.update(move |places| places.push(last))
        })))
    }
}

impl<const NAME: usize> Row<NAME> {
    fn head_places(&self) -> impl Iterator<Item = usize> {
        self.heads.iter().positions(|&is_head| is_head)
    }

    fn nim_sum(&self) -> u64 {
        self.head_places().fold(0, |sum, place| sum ^ self.rule.values[place])
    }

    fn turned(&self, places: impl IntoIterator<Item = usize>) -> Self {
        let mut heads = self.heads.to_vec();
        places.into_iter().for_each(|place| heads[place] ^= true);
        Self { rule: self.rule.clone(), heads: heads.into() }
    }
}

impl<const NAME: usize> Board for Row<NAME> {
    fn moves(&self, options: &mut impl Options<Self>) -> Result<(), Halt> {
        self.head_places().try_for_each(|head| match self.rule.most {
            None => (0..=head).rev().try_for_each(|first| options.add([self.turned(first..=head)])),
            Some(most) => (0..most.min(head + 1))
                .flat_map(|others| (0..head).combinations(others))
                .try_for_each(|others| options.add([self.turned(others.into_iter().chain([head]))])),
        })
    }

    fn describe(&self, to: &[Part<Self>]) -> String {
        let to = Part::board(to);
        let turned = (1..=self.heads.len()).filter(|coin| self.heads[coin - 1] != to.heads[coin - 1]);
        match &turned.collect_vec()[..] {
            [only] => format!("turn coin {only}"),
            [first, _, .., last] if self.rule.most.is_none() => format!("turn coins {first} to {last}"),
            coins => format!("turn coins {}", listed(coins, "and")),
        }
    }

    /// No move turns a coin beyond the last head.
    fn simplified(&self) -> Parts<Self> {
        self.head_places().last().map_or(Parts::new(), |last| {
            smallvec![Self { rule: self.rule.clone(), heads: self.heads[..=last].into() }.into()]
        })
    }

    fn size(&self) -> u64 {
        self.head_places().last().map_or(0, |last| last as u64 + 1)
    }

    fn extra_bytes(&self) -> usize {
        16 + self.heads.len()
    }

    fn draw(&self) -> Vec<String> {
        COINS.draw_row(&self.heads)
    }

    fn rules(&self, _: bool) -> Option<String> {
        let most = self.rule.most.filter(|_| NAME == 3)?;
        let coins = if most == 1 { "one coin".to_owned() } else { format!("up to {most} coins") };
        Some(format!("Turn {coins}. The rightmost coin that is turned must go from heads to tails."))
    }

    fn drawing(&self, options: Vec<Vec<Part<Self>>>) -> Option<Drawing<Part<Self>>> {
        let is_run = self.rule.most.is_none();
        let turn = |to: Vec<Part<Self>>| {
            let pairs = self.heads.iter().zip(Part::board(&to).heads.iter());
            let turned =
                pairs.positions(|(before, after)| before != after).map(|coin| coin as u64).collect_vec();
            let mut spots = turned.clone();
            if is_run && spots.len() > 2 {
                spots.drain(1..spots.len() - 1);
            }
            Gesture::new(spots, turned, to)
        };
        let picture =
            Picture::grid(
                1,
                self.heads.len(),
                |(_, coin)| if self.heads[coin] { Face::Heads } else { Face::Tails },
            )?;
        let how =
            if is_run { "Pick the first and the last coin to turn." } else { "Pick the coins to turn." };
        Some(Drawing::new(picture, how, options.into_iter().map(turn)))
    }

    fn value(&self, _: &mut Tables, _: &mut Ledger) -> Result<Option<u64>, Halt> {
        Ok(Some(self.nim_sum()))
    }

    fn reason(&self) -> Option<Reason> {
        let worth = match self.rule.most {
            None => "the largest power of 2 that divides n".to_owned(),
            Some(1) => "1".to_owned(),
            Some(2) => "n".to_owned(),
            Some(3) => "2n − 2 or 2n − 1, whichever has an odd number of ones in binary".to_owned(),
            Some(most) => format!(
                "the least number above 0 that is no XOR of up to {} of the earlier places' values",
                most - 1
            ),
        };
        let rule = format!(
            "Each head plays as a heap of Nim, and the value is their XOR. A head at place n, counted from 1 at the left, is worth {worth}."
        );
        let heaps = self.head_places().map(|place| self.rule.values[place]);
        Some(Reason::of_heaps(rule, "The values of the heads, from the left", heaps))
    }

    fn moves_to_value(&self, value: u64) -> Option<WinningMoves<Part<Self>>> {
        let (row, change, heads) = (self.clone(), self.nim_sum() ^ value, self.head_places().collect_vec());
        let Some(most) = self.rule.most else {
            // The values of the first n coins XOR to the Gray code of n, which is linear in n's digits.
            let length = (0..64).fold(0, |length, shift| length ^ change >> shift);
            let run = move |head: usize| {
                let first = Some((head as u64 + 1) ^ length).filter(|&first| first <= head as u64)?;
                Some(vec![row.turned(first as usize..=head).into()])
            };
            return Some(Box::new(heads.into_iter().filter_map(run)));
        };
        // If k is odd, every value has an odd number of binary ones, so a sum fixes the parity of its terms.
        let count =
            most - 1 - usize::from(most % 2 == 1 && most > 1 && change.count_ones().is_multiple_of(2));
        Some(Box::new(heads.into_iter().flat_map(move |head| {
            let (row, sets) =
                (row.clone(), row.rule.clone().sets(change ^ row.rule.values[head], count, head));
            sets.map(move |others| vec![row.turned(others.into_iter().chain([head])).into()])
        })))
    }
}

impl<const NAME: usize> Notation for Row<NAME> {
    const INFO: GameInfo = GAMES[NAME];

    fn read(cursor: &mut Cursor) -> Parse<Terms<Self>> {
        let most = match NAME {
            0 => Some(2),
            1 => Some(3),
            2 => None,
            _ => {
                let most = cursor.number("the most coins to turn", 1..=MOST_COINS as u64)?;
                if !";:,".chars().any(|mark| cursor.eat(mark)) {
                    return Err(cursor.expected("`;` and then the coins, as in turning(5; HTTH)"));
                }
                Some(most as usize)
            }
        };
        let start = cursor.at;
        let heads = COINS.read_row(cursor, MOST_COINS)?;
        let rule = Rule::new(most, heads.len()).map_err(|longest| {
            cursor.error_from(start, format!("with so many coins to turn, a row has at most {longest} coins"))
        })?;
        Ok(once_each((!heads.is_empty()).then(|| Self { rule: rule.into(), heads: heads.into() })))
    }
}

impl<const NAME: usize> fmt::Display for Row<NAME> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let most = self.rule.most.filter(|_| NAME == 3).map_or(String::new(), |most| format!("{most}; "));
        write!(f, "{}({most}{})", GAMES[NAME].name, COINS.write_row(&self.heads))
    }
}

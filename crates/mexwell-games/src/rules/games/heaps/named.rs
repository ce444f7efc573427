//! Heap games written by name: `kayles`, `subtract{1,3,4}`, `cut{1,4}`.

use std::collections::BTreeSet;

use super::code::{MAX_PARTS, code};
use crate::rules::HeapGame;
use crate::rules::games::board::GameInfo;
use crate::rules::games::subtraction::Amounts;
use crate::syntax::{Cursor, Parse, letters};

struct Named {
    code: &'static str,
    info: GameInfo,
}

const NAMED: &[Named] = &[
    Named {
        code: "0.[3]",
        info: GameInfo {
            name: "nim",
            example: "nim(3,4,5)",
            rules: "Take any number of tokens from one heap.",
        },
    },
    Named {
        code: "0.77",
        info: GameInfo {
            name: "kayles",
            example: "kayles(4,5)",
            rules: "Take one pin, or two neighbouring pins, from anywhere in a row.",
        },
    },
    Named {
        code: "0.137",
        info: GameInfo {
            name: "dawsons-chess",
            example: "dawsons-chess(8)",
            rules: "Advance a pawn. The captures that must follow take its file, and the files beside it, out of play.",
        },
    },
    Named {
        code: "0.07",
        info: GameInfo {
            name: "dawsons-kayles",
            example: "dawsons-kayles(8)",
            rules: "Take two neighbouring pins from anywhere in a row.",
        },
    },
    Named {
        code: "0.15",
        info: GameInfo {
            name: "guiles",
            example: "guiles(9)",
            rules: "Take a whole heap of one or two tokens, or take two from a heap and split the rest into two heaps.",
        },
    },
    Named {
        code: "0.6",
        info: GameInfo {
            name: "officers",
            example: "officers(7)",
            rules: "Take one token from a heap, but not its last, and leave the rest in one heap or two.",
        },
    },
    Named {
        code: "0.007",
        info: GameInfo {
            name: "treblecross",
            example: "treblecross(9)",
            rules: "Take three neighbouring tokens from anywhere in a row. In normal play, a lone row of n + 2 has the same winner as the game with crosses on an empty board of n squares, for n of 3 or more.",
        },
    },
    Named {
        code: "4!.0",
        info: GameInfo {
            name: "grundy",
            example: "grundy(8)",
            rules: "Split a heap into two of different sizes.",
        },
    },
    Named {
        code: "4.[3]",
        info: GameInfo {
            name: "lasker",
            example: "lasker(3,5)",
            rules: "Take any number of tokens from one heap, or split a heap into two.",
        },
    },
];

const SUBTRACT: GameInfo = GameInfo {
    name: "subtract",
    example: "subtract{1,3,4}(9)",
    rules: "Take one of the listed amounts from a heap. The set may also be {3..14}, {squares}, {cubes}, {primes}, {fibonacci}, {powers of 2}, {all but 2,3} or, for a heap of n, {1..n/2} or {divisors}.",
};
const CUT: GameInfo = GameInfo {
    name: "cut",
    example: "cut{1,4}(7)",
    rules: "Cut a heap one of the listed numbers of times, taking nothing and leaving no part empty.",
};

pub(in crate::rules::games) fn infos() -> impl Iterator<Item = GameInfo> {
    NAMED.iter().map(|named| named.info).chain([SUBTRACT, CUT])
}

/// The named game that has this code, however it was written.
pub(super) fn info_of(game: &HeapGame) -> Option<GameInfo> {
    let has_code = |named: &&Named| Cursor::read_all(named.code, code).is_ok_and(|code| code == game.code);
    NAMED.iter().find(has_code).map(|named| named.info)
}

/// Says so where the name of a game suggests another meaning of a heap's size.
pub fn note(game: &HeapGame, size: u64) -> Option<String> {
    (game.name()? == "treblecross").then(|| {
        format!(
            "treblecross({size}) is a heap of the code 0.007, in which heap n plays as an empty board of n − 2 squares, \
             but only alone and in normal play. A board of {size} is treblecross({}) in that sense. \
             The board itself is written out with a dot for each square, as in treblecross(..X...).",
            size + 2
        )
    })
}

/// The game whose [`letters`] are `name`, if there is one and it has a code. Its set, if it has one, comes next.
pub fn named_game(cursor: &mut Cursor, name: &str) -> Parse<Option<HeapGame>> {
    let name = match name {
        "subtract" | "subtraction" => {
            cursor.skip_space();
            let start = cursor.at;
            return Amounts::read(cursor)?.as_code().map_err(|cause| cursor.error_from(start, cause));
        }
        "cut" | "preg" => return Ok(Some(HeapGame::cut(&set(cursor, "a number of cuts", MAX_PARTS - 1)?))),
        "grundysgame" => "grundy",
        "laskers" | "laskersnim" | "laskernim" => "lasker",
        name => name,
    };
    let Some(named) = NAMED.iter().find(|named| letters(named.info.name) == name) else { return Ok(None) };
    Ok(Some(HeapGame::named(named.info.name, Cursor::read_all(named.code, code)?)))
}

fn set(cursor: &mut Cursor, what: &str, largest: u64) -> Parse<BTreeSet<u64>> {
    cursor.expect('{')?;
    let start = cursor.at - 1;
    let numbers = cursor.numbers('}', what, 1..=largest)?;
    if numbers.is_empty() {
        return Err(cursor.error_from(start, format!("the set is empty; it needs {what}")));
    }
    Ok(numbers.into_iter().collect())
}

//! Each pair engine, at each instruction set, against the plain one.

use fastrand::Rng;
use itertools::Itertools;

use super::sift::{BOOK, GROUP, Sieve, Tape, Wanted};
use super::*;

fn levels() -> Vec<Level> {
    let mut levels = vec![Level::baseline(), Level::new()];
    #[cfg(target_arch = "x86_64")]
    levels.extend(Level::new().as_avx2().map(Level::Avx2));
    levels
}

fn run(mut engine: Engine, mut values: Values, end: usize, threads: usize) -> Values {
    Workers::run(threads, |workers| {
        while values.len() < end {
            engine.advance(&mut values, end, workers, &Budget::default()).unwrap();
        }
        values
    })
}

fn forced(game: &Game, level: Level, kind: Kind) -> Option<Engine<'_>> {
    let code = game.code()?;
    let mut chooser = Chooser::new(PairRules::of(code)?, level);
    chooser.wanted = Some(kind);
    Some(Engine::Pairs(Box::new(chooser), code))
}

fn game(text: &str) -> Game {
    Game::parse(text, &Budget::default()).unwrap()
}

#[test]
fn pair_engines_agree_with_the_plain_one_on_random_codes() {
    let mut random = Rng::with_seed(3);
    for _ in 0..40 {
        let digit =
            |random: &mut Rng| format!("{}{}", random.u8(..8), if random.u8(..8) == 0 { "!" } else { "" });
        let digits: String = (0..random.usize(1..=5)).map(|_| digit(&mut random)).collect();
        let game = game(&format!("{}.{digits}", random.choice(["0", "0", "0", "4", "4!"]).unwrap()));
        let (start, end) = (Values::U8(vec![0]), random.usize(1600..1900));
        let expected = run(Engine::Plain(&game), start.clone(), end, 1);
        for (level, kind) in itertools::iproduct!(levels(), [Kind::Dense, Kind::Sparse, Kind::Hybrid]) {
            if let Some(engine) = forced(&game, level, kind) {
                assert!(run(engine, start.clone(), end, 1) == expected, "{game} {level:?} {kind:?}");
            }
        }
    }
}

#[test]
fn pair_engines_agree_on_long_runs_with_threads() {
    for game in ["0.6", "0.106", "0.376", "grundy", "0.161", "0.564", "4.007"].map(game) {
        let start = Values::U8(vec![0]);
        let expected = run(forced(&game, Level::baseline(), Kind::Dense).unwrap(), start.clone(), 30_000, 1);
        let dense = forced(&game, Level::new(), Kind::Dense).unwrap();
        assert!(run(dense, start, 30_000, 2) == expected, "{game}");
        let mut start = expected.clone();
        crate::sequence::values::with_list!(&mut start, list => list.truncate(19_000));
        for (level, kind) in itertools::iproduct!(levels(), [Kind::Sparse, Kind::Hybrid]) {
            assert!(
                run(forced(&game, level, kind).unwrap(), start.clone(), 30_000, 2) == expected,
                "{game} {level:?} {kind:?}"
            );
        }
    }
}

/// The engines do not ask where the earlier values came from, so made-up ones can reach their far corners.
#[test]
fn pair_engines_go_on_from_any_values() {
    let (mut random, game) = (Rng::with_seed(4), game("0.6"));
    let wide = (0..60_000).map(|_| random.u16(..3000)).collect();
    // Odd values are common, and rare heaps lie far apart.
    let distant: Vec<u8> =
        (0..140_000).map(|_| random.u8(..60) & !1 | u8::from(random.u16(..3000) > 0)).collect();
    let distant = Values::U8(distant);
    for (start, kind) in
        [(Values::U16(wide), Kind::Dense), (distant.clone(), Kind::Sparse), (distant, Kind::Hybrid)]
    {
        let end = start.len() + 140;
        let expected = run(Engine::Plain(&game), start.clone(), end, 1);
        for level in levels() {
            assert!(run(forced(&game, level, kind).unwrap(), start.clone(), end, 1) == expected, "{level:?}");
        }
    }
}

#[test]
fn every_instruction_set_sifts_out_the_wanted_pairs() {
    let mut random = Rng::with_seed(5);
    for (book, bytes) in [(0, 1), (0, 100), (0, 128), (0, 129), (1, 200), (0, 256), (31, 256)] {
        let side = |random: &mut Rng, book: usize| -> Vec<usize> {
            (0..40 * GROUP).map(|_| random.usize(..2 * BOOK) ^ (book * BOOK)).collect()
        };
        let (left, right) = (side(&mut random, book), side(&mut random, 0));
        let values: Vec<u16> = left.iter().chain(right.iter().rev()).map(|&value| value as u16).collect();
        let tape = Tape::new(&values, values.len());
        let pairs = tape.pairs(values.len() - 1, 0, left.len());
        let bitmap: [u8; BOOK / 8] =
            std::array::from_fn(|byte| if byte < bytes { random.u8(1..) } else { 0 });
        let is_wanted =
            |value: usize| value / BOOK == book && bitmap[value % BOOK / 8] >> (value % 8) & 1 == 1;
        let xors = left.iter().zip(&right).map(|(left, right)| left ^ right);
        let expected =
            xors.filter(|&value| is_wanted(value)).map(|value| value as u16).sorted().collect_vec();
        let wanted =
            Wanted::new(book, &bytemuck::cast::<_, [u64; BOOK / 64]>(bitmap).map(u64::from_le)).unwrap();
        for level in levels() {
            let found = Sieve::new(level).sift(pairs, &wanted).iter().copied().sorted().collect_vec();
            assert_eq!(found, expected, "{level:?}");
        }
    }
}

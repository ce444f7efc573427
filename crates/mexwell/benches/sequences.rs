//! Times Grundy sequences beside ogsolve. `docs/benchmarks.md` has the method and the figures.

#[expect(dead_code, reason = "each benchmark uses a part")]
mod support;

use clap::Parser;
use itertools::Itertools;
use mexwell_core::quotient::Cousin;
use mexwell_core::sequence::SequenceJob;
use mexwell_core::{Budget, Game, Heap, Sequence};
use sha2::{Digest, Sha256};

use self::support::atlas::atlas;
use self::support::{Options, against, median, mexwell, one_and_two_threads, print_geometric_mean, timed};

const SEQUENCES: &str = include_str!("../../../reference/octal-sequences.tsv");
const PERIODS: &str = include_str!("../../../reference/octal-periods.tsv");
const RACED: [&str; 9] = ["0.6", "0.16", "0.56", "0.127", "0.376", "0.354", "0.161", "0.007", "0.06"];
/// The peer's methods. The naive one would take hours on 2²⁰ heaps.
const METHODS: [&str; 5] = ["rc", "rcs", "rc2", "rc2s", "naive"];
/// The unsolved games of each kind that are drawn from the atlas, and the seed of the draw.
const DRAWN: usize = 8;
const SEED: u64 = 1;

fn main() {
    let options = Options::parse();
    // These two go first, since a child's peak memory starts from its parent's.
    let columns = ["engine", "game", "heaps", "s", "peak MiB", "a 64th: s", "peak MiB"];
    if options.table("growth", &columns) {
        let cases = [
            ("sparse", "0.161", 1 << 30),
            ("dense", "0.007", 1 << 17),
            ("reachability", "cut{1,2}", 20_000),
            ("reachability", "0.F6", 10_000),
            ("reachability", "4.[3]", 100_000),
            ("plain", "0.F!", 2000),
        ];
        for (engine, game, heaps) in cases {
            let cells = [heaps, heaps / 64].map(|heaps| {
                let run =
                    mexwell(&["sequence", game, &format!("--heaps={heaps}"), "--compute-all", "--threads=1"]);
                assert!(run.output.contains(&format!("heaps 0 to {heaps}\n")), "{game}");
                run.cells()
            });
            println!("| {engine} | `{game}` | {heaps} | {} |", cells.join(" | "));
        }
    }
    if options.table("window", &["game", "period", "from heap", "s", "peak MiB"]) {
        // A run that keeps all the values proves the same periods, by the theorem of Guy and Smith.
        for (game, period, from) in [("0.104", 11_770_282, 197_769_598), ("0.454", 60_620_715, 160_949_019)] {
            let run = mexwell(&["sequence", game, "--summary", "--time-limit=none", "--threads=1"]);
            assert!(run.output.contains(&format!("proved: period {period} from heap {from}\n")), "{game}");
            println!("| {game} | {period} | {from} | {} |", run.cells());
        }
    }
    let columns = ["game", "heaps", "Mexwell, ms", "ogsolve, s", "ratio", "its method"];
    if options.table("values", &columns) {
        print_geometric_mean(&RACED.iter().filter_map(|game| race(&options, game)).collect_vec());
    }
    if options.table("sparse", &columns) {
        let games = drawn_games(true).chain(["0.6".to_owned()]);
        print_geometric_mean(&games.filter_map(|game| race_drawn(&options, &game, 1 << 22)).collect_vec());
    }
    if options.table("dense", &columns) {
        let games = drawn_games(false);
        print_geometric_mean(&games.filter_map(|game| race_drawn(&options, &game, 1 << 16)).collect_vec());
    }
    if options.table("proofs", &["game", "heaps to the proof", "Mexwell, s", "ogsolve, s", "ratio"]) {
        prove(&options, "0.376");
        prove(&options, "0.354");
    }
    if options.table("threads", &["game", "heaps", "one thread, s", "two threads, s", "gain"]) {
        for (game, heaps) in [
            ("0.6", 1 << 22),
            ("grundy", 1 << 22),
            ("0.161", 1 << 24),
            ("4.404", 1 << 24),
            ("0.354", 1 << 24),
            ("0.007", 1 << 18),
        ] {
            let expected = compute(game, heaps - 1, 1).0;
            let (one, two) = one_and_two_threads(5, |threads| {
                let (sequence, seconds) = compute(game, heaps - 1, threads);
                assert!(sequence.computed() == expected.computed(), "{game}");
                seconds
            });
            println!("| {game} | {heaps} | {one:.2} | {two:.2} | {:.2}× |", one / two);
        }
    }
}

fn row<'a>(table: &'a str, game: &str) -> Vec<&'a str> {
    table.lines().map(|line| line.split('\t').collect_vec()).find(|row| row[0] == game).expect("a row")
}

fn last_heap(game: &str) -> u64 {
    row(SEQUENCES, game)[1].parse().unwrap()
}

fn run(job: SequenceJob, threads: usize) -> (Sequence, f64) {
    let mut sequence = None;
    let seconds = timed(|| sequence = job.run(&Budget::default().with_threads(threads), |_| {}).ok());
    (sequence.unwrap(), seconds)
}

fn compute(game: &str, last_heap: u64, threads: usize) -> (Sequence, f64) {
    run(
        SequenceJob::new(&Game::parse_heap_game(game).unwrap(), Some(Heap(last_heap))).computing_all(),
        threads,
    )
}

/// The median seconds for a row of the reference, and the value of its last heap.
fn checked_median(game: &str) -> (f64, u64) {
    let (row, last_heap, mut last_value) = (row(SEQUENCES, game), last_heap(game), 0);
    let seconds = median((0..5).map(|_| {
        let (sequence, seconds) = compute(game, last_heap, 1);
        let hash = Sha256::digest(sequence.values().map(|value| format!("{value}\n")).join(""));
        let (largest, heap) = sequence.largest();
        assert_eq!([format!("{hash:x}"), largest.to_string(), heap.to_string()], row[2..], "{game}");
        last_value = sequence.value(Heap(last_heap)).unwrap().0;
        seconds
    }));
    (seconds, last_value)
}

/// The peer's fastest method, with its time. Each is tried on the first heaps, and the best on all.
fn best_of_peer(
    options: &Options,
    game: &str,
    last_heap: u64,
    expected: &str,
) -> Option<(f64, &'static str)> {
    let time = |method, last_heap: u64| options.run_peer(&[game, "-n", &last_heap.to_string(), "-m", method]);
    let methods = &METHODS[..if last_heap < 1 << 18 { 5 } else { 4 }];
    let trials: Vec<_> = methods
        .iter()
        .map(|&method| Some((time(method, (last_heap / 4).min(1 << 16))?.seconds, method)))
        .collect::<Option<_>>()?;
    let (_, method) = trials.into_iter().min_by(|a, b| a.0.total_cmp(&b.0))?;
    let run = time(method, last_heap)?;
    assert!(run.output.contains(expected), "{game}: {}", run.output);
    Some((run.seconds, method))
}

fn race(options: &Options, game: &str) -> Option<f64> {
    let (last_heap, (ours, last_value)) = (last_heap(game), checked_median(game));
    let peer = best_of_peer(options, game, last_heap, &format!("nimber of {last_heap}: {last_value} "));
    print_race(game, last_heap, ours, peer)
}

/// Returns the ratio to the peer.
fn print_race(game: &str, last_heap: u64, ours: f64, peer: Option<(f64, &str)>) -> Option<f64> {
    let (seconds, method) = (peer.map(|peer| peer.0), peer.map_or("-", |peer| peer.1));
    println!("| {game} | {} | {:.1} | {} | {method} |", last_heap + 1, 1e3 * ours, against(seconds, ours));
    seconds.map(|seconds| seconds / ours)
}

/// Games without a known period, no two of them cousins, in the order of a hash of the seed and the code. A sparse one
/// has under one rare heap in 50, among the first 2¹⁷.
fn drawn_games(is_sparse: bool) -> impl Iterator<Item = String> {
    let class = |game: &str| Cousin::new(&Game::parse_heap_game(game).unwrap()).standard_form().to_owned();
    let unsolved = atlas().into_iter().filter(|row| row.sequence_period.is_none()).map(|row| row.game);
    let games = RACED.map(str::to_owned).into_iter().chain(unsolved).unique_by(|game| class(game));
    let games = games.filter(|game| !RACED.contains(&&**game));
    let has_few_rare = |game: &str| {
        compute(game, 1 << 17, 1).0.rare_heaps().is_some_and(|rare| 50 * rare.heaps.len() < 1 << 17)
    };
    let drawn = games.sorted_by_key(|game| Sha256::digest(format!("{SEED}:{game}")));
    // Games that are not cousins can still have the same values.
    let distinct = drawn.unique_by(|game| compute(game, 2000, 1).0.checksum());
    distinct.filter(move |game| has_few_rare(game) == is_sparse).take(DRAWN)
}

fn race_drawn(options: &Options, game: &str, heaps: u64) -> Option<f64> {
    let (last_heap, mut last_value) = (heaps - 1, None);
    let ours = median((0..3).map(|_| {
        let (sequence, seconds) = compute(game, last_heap, 1);
        last_value = sequence.value(Heap(last_heap));
        seconds
    }));
    let peer = best_of_peer(options, game, last_heap, &format!("nimber of {last_heap}: {} ", last_value?));
    print_race(game, last_heap, ours, peer)
}

fn prove(options: &Options, game: &str) {
    let (row, (sequence, ours)) =
        (row(PERIODS, game), run(SequenceJob::new(&Game::parse_heap_game(game).unwrap(), None), 1));
    let (pattern, _) = sequence.proved().unwrap();
    assert_eq!([pattern.preperiod.to_string(), pattern.period.to_string()], row[1..]);
    // The peer is told where the proof ends, which Mexwell has to find out.
    let last_heap = 2 * (pattern.preperiod.0 + pattern.period) + 8;
    let peer = best_of_peer(
        options,
        game,
        last_heap,
        &format!("period of length {} and pre-period {}", row[2], row[1]),
    );
    println!("| {game} | {} | {ours:.2} | {} |", sequence.heaps(), against(peer.map(|peer| peer.0), ours));
}

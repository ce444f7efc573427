//! Times `solve`, with Chomp and Cram beside igsolve, and Sprouts beside SPOTS. `docs/benchmarks.md` has the method and the figures.

#[expect(dead_code, reason = "each benchmark uses a part")]
mod support;

use std::time::Instant;

use clap::Parser;
use mexwell_core::play::Outcome;
use mexwell_core::{Budget, Play, Position, Solver};
use serde_json::Value;

use self::support::{Options, Run, against, mexwell, one_and_two_threads, print_geometric_mean};

const CHOMP: &str = include_str!("../../../reference/chomp-rectangles.tsv");
/// Those past 101 are from the atlas.
const P_HEAPS_OF_0_07: [u64; 41] = [
    2, 3, 7, 8, 12, 16, 17, 21, 22, 26, 30, 31, 35, 36, 40, 45, 49, 50, 54, 55, 59, 63, 64, 68, 69, 73, 77,
    83, 93, 97, 102, 103, 107, 111, 127, 131, 141, 145, 161, 165, 175,
];
/// The starts of 1 to 13 spots, in normal and in misère play (OEIS A164950).
const SPROUTS: [&str; 2] = ["PPNNNPPPNNNPP", "NPPPNNPPPNNNP"];
/// Rows, columns and the Grundy value.
const CRAM: [(u8, u8, u8); 6] = [(5, 7, 1), (5, 8, 1), (4, 11, 1), (3, 15, 1), (6, 7, 5), (5, 9, 1)];

fn main() {
    let options = Options::parse();
    if options.table("chomp", &["board", "Mexwell, s", "peak MiB", "igsolve, s", "ratio"]) {
        for (rows, columns, is_raced) in [(12, 12, true), (13, 13, true), (6, 30, true), (14, 14, false)] {
            let (board, (run, answer)) =
                (format!("{rows}x{columns}"), solve(&format!("chomp({rows}x{columns})"), &[]));
            assert!(CHOMP.contains(&format!("\n{board}\t{}\t", answer["grundy"])), "{board}");
            let peer = is_raced
                .then(|| options.run_peer(&["chomp-sl", "-r", &rows.to_string(), "-c", &columns.to_string()]))
                .flatten();
            assert!(
                peer.as_ref().is_none_or(|peer| peer
                    .output
                    .contains(&format!("initial position: {}\n", answer["grundy"]))),
                "{board}"
            );
            println!(
                "| {board} | {:.2} | {} | {} |",
                run.seconds,
                run.peak_mib,
                against(peer.map(|peer| peer.seconds), run.seconds)
            );
        }
    }
    if options.table("cram", &["board", "Mexwell, s", "peak MiB", "igsolve, s", "ratio"]) {
        cram(&options);
    }
    if options.table("queens", &["board", "s", "peak MiB"]) {
        for (side, value) in [(12, 0), (13, 1), (14, 0)] {
            let (run, answer) =
                solve(&format!("node-kayles(queens({side}))"), &["--max-moves=0", "--memory-limit=12GiB"]);
            assert_eq!(answer["grundy"], value, "{side}");
            println!("| {side}x{side} | {:.2} | {} |", run.seconds, run.peak_mib);
        }
    }
    for (table, outcomes, spots, flags) in [
        ("sprouts", SPROUTS[0], 11..=13, &["--max-moves=0"][..]),
        ("misere-sprouts", SPROUTS[1], 10..=12, &["--max-moves=0", "--misere", "--memory-limit=8GiB"]),
    ] {
        if !options.table(table, &["spots", "s", "peak MiB", "SPOTS, s", "ratio"]) {
            continue;
        }
        for spots in spots {
            let (run, answer) = solve(&format!("sprouts({spots})"), flags);
            assert_eq!(answer["outcome"], outcomes[spots - 1..spots], "{spots}");
            let peer = (table == "sprouts")
                .then(|| options.run_peer(&[&format!("0*{spots}"), "--algorithm", "dfpn"]))
                .flatten();
            let verdict = if answer["outcome"] == "P" { "Loss" } else { "Win" };
            assert!(peer.as_ref().is_none_or(|peer| peer.output.contains(verdict)), "{spots}");
            println!(
                "| {spots} | {} | {} |",
                run.cells(),
                against(peer.map(|peer| peer.seconds), run.seconds)
            );
        }
    }
    if options.table("threads", &["position", "one thread, s", "two threads, s", "gain"]) {
        for (position, value) in [("cram(4x11)", 1), ("node-kayles(queens(13))", 1), ("sprouts(13)", 0)] {
            let (one, two) = one_and_two_threads(3, |threads| {
                let run = mexwell(&["solve", position, "--max-moves=0", &format!("--threads={threads}")]);
                assert!(run.output.contains(&format!("Grundy value {value}\n")), "{position}");
                run.seconds
            });
            println!("| `{position}` | {one:.2} | {two:.2} | {:.2}× |", one / two);
        }
    }
    if options.table("dawson", &["single heaps of 0.07 in misère play", "s"]) {
        dawsons_kayles();
    }
}

/// The peer's time is the one that it prints, which leaves out making its table. The two *1 cancel, and keep a large
/// board from being answered by its centre domino alone.
fn cram(options: &Options) {
    let mut ratios = Vec::new();
    for (rows, columns, value) in CRAM {
        let (run, answer) =
            solve(&format!("cram({rows}x{columns}) + 2 x *1"), &["--max-moves=0", "--memory-limit=8GiB"]);
        assert_eq!(answer["grundy"], value, "{rows}x{columns}");
        let peer =
            options.run_peer(&["cram", "-r", &rows.to_string(), "-c", &columns.to_string()]).map(|peer| {
                assert!(peer.output.contains(&format!("initial position: {value}\n")), "{rows}x{columns}");
                let time =
                    peer.output.lines().find_map(|line| line.strip_prefix("Calculation time: ")).unwrap();
                let (number, scale) = time
                    .strip_suffix("ms")
                    .map_or((time.trim_end_matches('s'), 1.0), |number| (number, 1e-3));
                number.parse::<f64>().unwrap() * scale
            });
        ratios.extend(peer.map(|peer| peer / run.seconds));
        println!(
            "| {rows}x{columns} | {:.2} | {} | {} |",
            run.seconds,
            run.peak_mib,
            against(peer, run.seconds)
        );
    }
    print_geometric_mean(&ratios);
}

fn solve(position: &str, flags: &[&str]) -> (Run, Value) {
    let run = mexwell(&[&["solve", position, "--threads=1", "--time-limit=none", "--json"], flags].concat());
    let answer = serde_json::from_str(&run.output).unwrap();
    (run, answer)
}

/// In one solver, with 4 GiB.
fn dawsons_kayles() {
    let (start, mut solver) = (Instant::now(), Solver::default());
    let budget = Budget::default().with_memory_limit(4 << 30);
    for heap in 1..=178 {
        let position = Position::parse(&format!("0.07({heap})")).unwrap();
        let outcome = solver.outcome(&position, Play::Misere, &budget).unwrap();
        assert_eq!(outcome == Outcome::P, P_HEAPS_OF_0_07.contains(&heap), "{heap}");
        if [101, 150, 165, 178].contains(&heap) {
            println!("| to {heap} | {:.1} |", start.elapsed().as_secs_f64());
        }
    }
}

//! Times misère quotients beside MisereSolver. `docs/benchmarks.md` has the method and the figures.

#[expect(dead_code, reason = "each benchmark uses a part")]
mod support;

use clap::Parser;
use itertools::Itertools;
use mexwell_core::quotient::Cousin;
use mexwell_core::{Budget, Game, Heap, Quotient, SavedQuotient};

use self::support::atlas::{Row, atlas};
use self::support::{
    Options, against, check, median, mexwell, one_and_two_threads, print_geometric_mean, timed,
};

/// A game, its last heap (`None`: to the proof), the order and the size of P.
type Case = (&'static str, Option<u64>, usize, usize);

const HARD: [Case; 7] = [
    ("0.07", Some(33), 638, 109),
    ("0.04", Some(44), 864, 102),
    ("0.362", Some(17), 3886, 473),
    ("0.371", Some(13), 1760, 215),
    ("0.54", Some(100), 510, 119),
    ("4.7", Some(40), 622, 155),
    ("0.35", Some(19), 2194, 459),
];
const LONG: [Case; 3] =
    [("0.644", None, 172, 7), ("0.764", Some(1500), 520, 3), ("0.776", Some(2800), 272, 5)];
const LARGE: [Case; 5] = [
    ("0.74", Some(15), 23_410, 2416),
    ("0.35", Some(60), 4334, 953),
    ("0.54", Some(300), 4042, 988),
    ("0.516", Some(320), 5212, 1278),
    ("0.56", None, 130, 2),
];
/// The seconds that a check may take, beyond twice those of solving.
const CHECK_ALLOWANCE: f64 = 0.02;

fn main() {
    let options = Options::parse();
    let columns = ["game, last heap", "order", "Mexwell, ms", "MisereSolver, s", "ratio", "peak MiB"];
    if options.table("hard", &columns) {
        let ratios: Vec<f64> = HARD.iter().filter_map(|case| race(&options, case)).collect();
        print_geometric_mean(&ratios);
    }
    if options.table("long", &columns) {
        for case in &LONG {
            race(&options, case);
        }
    }
    if options.table("large", &["game, last heap", "order", "solve, s", "peak MiB", "check, s", "peak MiB"]) {
        LARGE.iter().for_each(solve_and_check);
    }
    if options.table("checks", &["games", "solving, s", "checking, s", "worst ratio, after 20 ms", "over 2×"])
    {
        check_atlas();
    }
    if options.table("threads", &["game, last heap", "one thread, ms", "two threads, ms", "gain"]) {
        for case in &LARGE[1..4] {
            let (one, two) = one_and_two_threads(7, |threads| solve(case, threads));
            println!("| {} | {:.1} | {:.1} | {:.2}× |", label(case), 1e3 * one, 1e3 * two, one / two);
        }
    }
}

fn label((game, heaps, ..): &Case) -> String {
    heaps.map_or(format!("{game}, to its proof"), |heaps| format!("{game}, {heaps}"))
}

/// The seconds from the text of the game to its quotient.
fn solve(&(game, heaps, order, p_size): &Case, threads: usize) -> f64 {
    let budget = Budget::default().with_threads(threads);
    timed(|| {
        let quotient =
            Quotient::solve(&Game::parse(game, &budget).unwrap(), heaps.map(Heap), &budget).unwrap();
        assert_eq!((quotient.order(), quotient.p_portion().count()), (order, p_size), "{game}");
        assert!(heaps.map_or(quotient.periodicity().is_some(), |heaps| quotient.heaps() == Heap(heaps)));
    })
}

fn solve_in_process_of_its_own(&(game, heaps, order, p_size): &Case) -> support::Run {
    let heaps = heaps.map_or("--time-limit=none".to_owned(), |heaps| format!("--heaps={heaps}"));
    let run = mexwell(&["quotient", game, &heaps, "--threads=1", "--json"]);
    let saved = SavedQuotient::from_json(&run.output).unwrap();
    assert_eq!((saved.order, saved.p_size), (order, p_size), "{game}");
    run
}

/// Prints a row, and returns the ratio to the peer.
fn race(options: &Options, case @ &(game, heaps, order, p_size): &Case) -> Option<f64> {
    let last_heap = heaps.unwrap_or(i32::MAX as u64).to_string();
    let peer = options.run_peer(&[game, "--maxheap", &last_heap]).map(|run| {
        let last_size = run.output.lines().rfind(|line| line.contains("|Q| = ")).expect("the peer's answer");
        assert_eq!(last_size.trim(), format!("|Q| = {order}; |P| = {p_size}"), "{game}");
        let seconds = run.output.lines().find_map(|line| line.strip_suffix(" sec"));
        seconds.expect("the peer's own time").trim().parse::<f64>().unwrap()
    });
    let ours = median((0..9).map(|_| solve(case, 1)));
    let peak = solve_in_process_of_its_own(case).peak_mib;
    println!("| {} | {order} | {:.1} | {} | {peak} |", label(case), 1e3 * ours, against(peer, ours));
    peer.map(|peer| peer / ours)
}

fn solve_and_check(case: &Case) {
    let solved = solve_in_process_of_its_own(case);
    let checked = check(&solved.output, &["--threads=1"]);
    println!("| {} | {} | {} | {} |", label(case), case.2, solved.cells(), checked.cells());
}

/// Solves and checks one game of each class of cousins, to where the atlas ends.
fn check_atlas() {
    let time = |row: Row| {
        let extent = if row.status == "stopped" {
            format!("--heaps={}", row.heaps)
        } else {
            "--memory-limit=512MiB".to_owned()
        };
        let solved = mexwell(&["quotient", &row.game, &extent, "--time-limit=none", "--threads=1", "--json"]);
        assert_eq!(SavedQuotient::from_json(&solved.output).unwrap().order, row.order, "{}", row.game);
        (solved.seconds, check(&solved.output, &["--threads=1"]).seconds, row.game)
    };
    let classes = atlas()
        .into_iter()
        .unique_by(|row| Cousin::new(&Game::parse_heap_game(&row.game).unwrap()).standard_form().to_owned());
    let runs = classes.map(time).collect_vec();
    let ratio = |(solve, check, _): &(f64, f64, String)| (check - CHECK_ALLOWANCE) / solve;
    let worst = runs.iter().max_by(|a, b| ratio(a).total_cmp(&ratio(b))).unwrap();
    let (solving, checking) = runs.iter().fold((0.0, 0.0), |sums, run| (sums.0 + run.0, sums.1 + run.1));
    let over = runs.iter().filter(|run| ratio(run) > 2.0).count();
    println!(
        "| {} | {solving:.0} | {checking:.0} | {:.2}× ({}) | {over} |",
        runs.len(),
        ratio(worst),
        worst.2
    );
}

//! What a survey costs beyond solving its games, and what a second core gains.

#[expect(dead_code, reason = "each benchmark uses a part")]
mod support;

use clap::Parser;
use mexwell_core::games::Family;
use mexwell_core::{Budget, Game, Quotient};

use self::support::{Options, median, mexwell, one_and_two_threads, timed};

const MEMORY: u64 = 4 << 20;

/// The seconds of a whole command on a new database.
fn survey(family: &str, threads: usize, summary: &str) -> f64 {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let (path, memory, threads) = (folder.path().join("a.db"), MEMORY.to_string(), threads.to_string());
    let limits = ["--memory-limit", &memory, "--time-limit", "none", "--threads", &threads];
    let run = mexwell(&[&["survey", family, "--db", path.to_str().unwrap()][..], &limits].concat());
    assert!(run.output.contains(summary), "{}", run.output);
    run.seconds
}

/// The seconds that the library takes to solve the games, and what a survey of them must say.
fn solve(games: &[String]) -> (f64, String) {
    let (budget, mut solved) = (Budget::default().with_memory_limit(MEMORY), 0);
    let is_solved = |game: &&String| {
        Quotient::solve(&Game::parse(game, &budget).unwrap(), None, &budget).unwrap().is_solved()
    };
    let seconds = timed(|| solved = games.iter().filter(is_solved).count());
    (seconds, format!(" {solved} solved"))
}

fn games(family: &str) -> Vec<String> {
    Family::parse(family).unwrap().games(None, &Budget::default()).unwrap()
}

fn main() {
    let options = Options::parse();
    if options
        .table("overhead", &["family", "games", "solving alone, s", "survey, s", "added to each game, ms"])
    {
        for family in ["braces(3,3)", "subtract{1..10}"] {
            let games = games(family);
            let pair = |_| {
                let (seconds, summary) = solve(&games);
                (seconds, survey(family, 1, &summary))
            };
            let (alone, whole): (Vec<f64>, Vec<f64>) = (0..7).map(pair).unzip();
            let (alone, whole, count) = (median(alone), median(whole), games.len());
            println!(
                "| `{family}` | {count} | {alone:.2} | {whole:.2} | {:.3} |",
                (whole - alone) / count as f64 * 1e3
            );
        }
    }
    if options.table("threads", &["family", "games", "one thread, s", "two threads, s", "gain"]) {
        for family in ["0.1xx", "quaternary(0.xxxxx)", "braces(3,4)"] {
            let games = games(family);
            let summary = solve(&games).1;
            let (one, two) = one_and_two_threads(5, |threads| survey(family, threads, &summary));
            println!("| `{family}` | {} | {one:.2} | {two:.2} | {:.2}× |", games.len(), one / two);
        }
    }
}

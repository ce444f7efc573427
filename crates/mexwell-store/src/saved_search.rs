//! Saved searches, and the solving that keeps one up to date. `docs/files.md` has the format.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use mexwell_core::games::Stop;
use mexwell_core::play::{SavedSearch, Solution};
use mexwell_core::{Budget, Play, Position, Solver};
use serde::{Deserialize, Serialize};

use crate::files::Destination;

const KIND: &str = "mexwell-search";
const FORMAT: u64 = 1;
const FIRST_INTERVAL: Duration = Duration::from_secs(4);
const USUAL_INTERVAL: Duration = Duration::from_secs(60);
/// Reading a file takes up to so many times its size.
const BYTES_PER_BYTE: u64 = 4;
const FREE_BYTES: u64 = 8 << 20;

#[derive(Serialize, Deserialize)]
struct Header {
    kind: String,
    format: u64,
    position: String,
    is_misere: bool,
    crc32: u32,
}

/// Solves `position`, going on from the file at `path` if there is one, and saving to it now and then and at the end.
pub fn solve(
    solver: &mut Solver,
    (position, play): (&Position, Play),
    path: &Path,
    budget: &Budget,
) -> anyhow::Result<Solution> {
    let (text, is_misere) = (position.to_string(), play == Play::Misere);
    if path.exists() {
        let saved = read(path, &text, is_misere, budget)
            .with_context(|| format!("cannot resume from {}", path.display()))?;
        *solver = std::mem::take(solver).resuming(saved);
    }
    let (destination, mut interval) = (Destination::new(path)?, FIRST_INTERVAL);
    loop {
        let searched = solver.positions_searched();
        let solution = solver.solve(position, play, &budget.for_at_most(interval))?;
        let start = Instant::now();
        // A failure to save must not cost the answer, and a later save may work.
        let saved = write(&destination, &text, is_misere, &solver.saved_search(budget));
        saved.unwrap_or_else(|error| crate::note(format_args!("mexwell: {error:#}")));
        if solution.stopped_by != Some(Stop::Time) || budget.poll() == Err(Stop::Time) {
            return Ok(solution);
        }
        // Other methods start again in each turn, so they need ever longer ones.
        let longest = if solver.positions_searched() > searched { USUAL_INTERVAL } else { Duration::MAX };
        interval = interval.saturating_mul(2).min(longest).max(10 * start.elapsed());
    }
}

fn write(
    destination: &Destination,
    position: &str,
    is_misere: bool,
    saved: &SavedSearch,
) -> anyhow::Result<()> {
    let body = serde_json::to_string(saved)? + "\n";
    let (kind, position, crc32) = (KIND.to_owned(), position.to_owned(), crc32fast::hash(body.as_bytes()));
    let header = serde_json::to_string(&Header { kind, format: FORMAT, position, is_misere, crc32 })?;
    destination.write_with(|file| write!(file, "{header}\n{body}"))
}

fn read(path: &Path, position: &str, is_misere: bool, budget: &Budget) -> anyhow::Result<SavedSearch> {
    ensure!(
        path.metadata()?.len() <= (budget.memory() / BYTES_PER_BYTE).max(FREE_BYTES),
        "it is too large for the memory limit"
    );
    let bytes = std::fs::read(path)?;
    let (line, body) = bytes.split_at(bytes.iter().position(|&byte| byte == b'\n').map_or(0, |end| end + 1));
    let fields = serde_json::from_slice::<serde_json::Value>(line).unwrap_or_default();
    ensure!(fields["kind"] == KIND, "it is not a search that Mexwell saved, or its first line is damaged");
    ensure!(
        fields["format"] == FORMAT,
        "it has format {}, and this version of Mexwell reads format {FORMAT}",
        fields["format"]
    );
    let header: Header = serde_json::from_value(fields).context("its first line is damaged")?;
    let play = if header.is_misere { "misère" } else { "normal" };
    ensure!(
        (&*header.position, header.is_misere) == (position, is_misere),
        "it belongs to another search, of {} in {play} play",
        header.position
    );
    ensure!(crc32fast::hash(body) == header.crc32, "it is damaged: its checksum is wrong");
    serde_json::from_slice(body).context("it is damaged")
}

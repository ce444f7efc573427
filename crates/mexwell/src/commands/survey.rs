//! `mexwell survey`.

use std::collections::BTreeMap;
use std::io::{self, BufWriter, Seek};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Context;
use itertools::Itertools;
use mexwell_core::games::{Sample, Stop};

use crate::errors;
use crate::limits::{self, Limits};
use crate::output::{self, Exit};
use crate::survey::{self, Allowance, Database, Format, Query, Step, Survey};

/// Solve a whole family of games into a database, or list what one holds
///
/// The limits are for each game, and the time limit is 1 second unless it is given; threads share out the games.
/// The same command goes on after a kill, and with larger limits it tries the stopped games again.
#[derive(clap::Args)]
pub struct Args {
    /// 0.xxx, 'quaternary(0.xxxx)', 'hexadecimal(0.xx)', 'subtract{1..8}', 'cut{2 of 1..9}', 'subtract{a,b,a+b}', 'braces(3,4)', a game, or a file of games
    #[arg(value_name = "FAMILY")]
    families: Vec<String>,

    /// The values of a family's parameters, such as a=1..4 [default: 1..8, or 0..7 for a digit]
    #[arg(long = "for", value_name = "RANGE", requires = "families")]
    ranges: Vec<String>,

    /// The SQLite database, which is made if need be. Keep it on a local disk: its log does not work on a network file system
    #[arg(long, value_name = "FILE")]
    db: PathBuf,

    /// What to find for each game
    #[arg(
        long,
        value_delimiter = ',',
        ignore_case = true,
        default_value = "quotient",
        requires = "families"
    )]
    steps: Vec<Step>,

    /// The last heap of each quotient
    #[arg(long, value_name = "N", value_parser = limits::count, allow_negative_numbers = true, requires = "families")]
    heaps: Option<u64>,

    /// Take only this many games of the family, at random
    #[arg(long, value_name = "N", value_parser = limits::count, requires = "families")]
    sample: Option<u64>,

    /// The seed of the sample
    #[arg(long, value_name = "N", default_value = "0", requires = "sample")]
    seed: u64,

    /// Try the games that failed again
    #[arg(long, requires = "families")]
    retry_failed: bool,

    #[command(flatten)]
    listing: Listing,

    /// Print the stored quotient of this game, as a file for `mexwell check`
    #[arg(long, value_name = "GAME", conflicts_with_all = ["families", "Listing"])]
    quotient: Option<String>,

    /// Print the rows as JSON
    #[arg(long, conflicts_with = "format")]
    json: bool,

    #[command(flatten)]
    limits: Limits,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Listing")]
struct Listing {
    /// Keep the rows for which this holds, such as 'order>100', status=solved or 'element_periods has 3'
    #[arg(long = "where", value_name = "CONDITION")]
    conditions: Vec<String>,

    /// The columns to print, `main` or `all` [default: main in Markdown, and otherwise all]
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    columns: Vec<String>,

    /// Sort by these columns; -order sorts downwards [default: game]
    #[arg(long, value_name = "NAMES", value_delimiter = ',', allow_hyphen_values = true)]
    sort: Vec<String>,

    /// Print at most this many rows
    #[arg(long, value_name = "N", value_parser = limits::count)]
    limit: Option<u64>,

    /// Print the rows in this form [default: markdown]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    if let Some(game) = &args.quotient {
        let saved = Database::for_reading(&args.db)?.quotient(&survey::printed(game))?;
        output::print(
            saved.with_context(|| format!("{} has no quotient of {game}", args.db.display()))? + "\n",
        )?;
        return Ok(Exit::Answered);
    }
    let Listing { conditions, columns, sort, limit, format } = &args.listing;
    let is_listed = args.json
        || format.is_some()
        || limit.is_some()
        || [conditions, columns, sort].iter().any(|list| !list.is_empty());
    let format = if args.json { Format::Json } else { format.unwrap_or(Format::Markdown) };
    let main = ["main".to_owned()];
    let columns = if columns.is_empty() && format == Format::Markdown { &main[..] } else { columns };
    let query = Query::new(columns, conditions, sort, *limit)?;
    if args.families.is_empty() {
        return list(args, query, format).map(|()| Exit::Answered);
    }
    let (games, exit) = work(args)?;
    if is_listed { list(args, query.among(games), format) } else { summarise(args, games) }.map(|()| exit)
}

fn work(args: &Args) -> anyhow::Result<(Vec<String>, Exit)> {
    let (budget, progress) = args.limits.start_untimed();
    let ranges =
        if args.ranges.is_empty() { String::new() } else { format!(" for {}", args.ranges.join(", ")) };
    let families = args.families.iter().map(|family| format!("{family}{ranges}")).collect_vec();
    let games =
        survey::list_games(&families, args.sample.map(|games| Sample::new(games, args.seed)), &budget)?;
    let time = args.limits.time_limit.unwrap_or(Duration::from_secs(1));
    let seconds = (time < Duration::MAX).then_some(time.as_secs_f64());
    let mut survey = Survey::new(
        &args.db,
        games.clone(),
        Allowance { seconds, bytes: args.limits.memory_limit, heaps: args.heaps },
    )?;
    let result = args.steps.iter().sorted().dedup().try_for_each(|&step| {
        let total = survey.begin(step, args.retry_failed)?;
        survey.work(args.limits.threads(), &budget, |done| {
            progress.show(|| format!("{}: {done} of {total} games", step.name()))
        })
    });
    drop(progress);
    if result.as_ref().is_err_and(|error| errors::stop(error) == Some(Stop::Interrupt)) {
        output::note(
            "Stopped by an interrupt. The finished games are stored, and the same command goes on from here.",
        );
        return Ok((games, Exit::Stopped));
    }
    result.map(|()| (games, Exit::Answered))
}

/// The rows are gathered first, so that a reader who pauses holds no lock on the database.
fn list(args: &Args, query: Query, format: Format) -> anyhow::Result<()> {
    const MOST_BYTES_IN_MEMORY: usize = 16 << 20;
    let (database, mut rows) =
        (Database::for_reading(&args.db)?, BufWriter::new(tempfile::spooled_tempfile(MOST_BYTES_IN_MEMORY)));
    survey::export(&database, query, format, &mut rows).map_err(|error| match error.is::<io::Error>() {
        true => error.context("cannot hold the rows in a temporary file"),
        false => error.context(format!("cannot read {}", args.db.display())),
    })?;
    drop(database);
    let mut rows = rows.into_inner().map_err(io::Error::from)?;
    rows.rewind()?;
    output::stream_lines(|out| io::copy(&mut rows, out).map(drop))
}

/// The number of games of each status, and the first failures.
fn summarise(args: &Args, games: Vec<String>) -> anyhow::Result<()> {
    const MOST_FAULTS: usize = 5;
    let (database, total) = (Database::for_reading(&args.db)?, games.len());
    let mut text =
        format!("Survey of {total} game{} in {}\n", if total == 1 { "" } else { "s" }, args.db.display());
    for step in args.steps.iter().sorted().dedup() {
        let (mut counts, mut faults) = (BTreeMap::new(), Vec::new());
        let columns =
            ["game".to_owned(), format!("{}status", step.prefix()), format!("{}error", step.prefix())];
        database.select(&Query::new(&columns, &[], &[], None)?.among(games.clone()), |row| {
            row[1].as_str().into_iter().for_each(|status| *counts.entry(status.to_owned()).or_insert(0) += 1);
            let fault = row[0].as_str().zip(row[2].as_str()).filter(|_| faults.len() < MOST_FAULTS);
            faults.extend(fault.map(|(game, error)| {
                format!("    {:.80}: {error:.200}\n", game.replace(char::is_control, " "))
            }));
            Ok(())
        })?;
        let missing = Some(total - counts.values().sum::<usize>()).filter(|&missing| missing > 0);
        let counts = counts
            .iter()
            .map(|(status, count)| format!("{count} {status}"))
            .chain(missing.map(|missing| format!("{missing} not done")));
        text += &format!("  {}: {}\n{}", step.name(), counts.format(", "), faults.concat());
    }
    output::print(text + "Without a family, `mexwell survey --db FILE` lists the rows.\n")
}

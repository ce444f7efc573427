//! The `mexwell` command line, as a library. The mathematics is in `mexwell-core`.

mod commands;
mod drawing;
mod exit;
mod limits;
mod memory;
mod output;
mod progress;
mod signals;
mod value_list;
mod watchdog;

use std::ffi::OsString;

use clap::Parser;
use mexwell_store::{checkpoint, errors, files, graph_files, picture, survey};

use self::commands::Command;
use self::output::Exit;
#[doc(hidden)]
pub use self::watchdog::replace_by as replace_watchdog;

/// A workbench for impartial combinatorial games
#[derive(Parser)]
#[command(name = "mexwell", version, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const AFTER_HELP: &str = "\
Examples:
  mexwell quotient 0.77
  mexwell quotient 0.07 --heaps 33
  mexwell quotient 0.644 --out q.json && mexwell check q.json
  mexwell sequence 0.137
  mexwell solve 'kayles(4,9)' --misere
  mexwell strategy kayles --misere
  mexwell table 'wythoff(i,j)' i=0..12 j=0..12
  mexwell survey 0.xx --db octal.db

Exit status: 0 answered, 1 claim refuted, 2 bad input, 3 not decided, or stopped by a limit or Ctrl-C.";

/// Runs the command line `args`, whose first item is the program's name, and returns the exit status.
///
/// It handles Ctrl-C, as the program does. A command that outstays that or its time limit by a second ends the process.
pub fn run(args: impl IntoIterator<Item = impl Into<OsString> + Clone>) -> u8 {
    let exit = match Cli::try_parse_from(args) {
        Ok(cli) => watchdog::over(|| cli.command.run().unwrap_or_else(|error| output::fail(&error))),
        Err(usage) => {
            let _ = usage.print();
            if usage.use_stderr() { Exit::BadInput } else { Exit::Answered }
        }
    };
    exit as u8
}

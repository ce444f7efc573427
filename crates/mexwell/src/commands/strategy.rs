//! `mexwell strategy`.

use mexwell_core::present::Sheet;
use mexwell_core::{Heap, Play};

use super::{FormatArgs, Input};
use crate::limits::{self, Limits};
use crate::output::Exit;

/// Print all that a player needs to win a game without a computer
///
/// Without --heaps, it looks for 10 seconds for a strategy for all heaps, and otherwise gives one for those that it has solved.
#[derive(clap::Args)]
pub struct Args {
    /// A game such as kayles, 0.137 or wythoff; or a position such as 'notakto(1)', for all sums of what can arise from it
    game: String,

    /// The last player to move loses
    #[arg(long, alias = "misère")]
    misere: bool,

    /// The last heap to cover, up to 3000
    #[arg(long, value_name = "N", value_parser = limits::count, allow_negative_numbers = true)]
    heaps: Option<u64>,

    #[command(flatten)]
    form: FormatArgs,

    #[command(flatten)]
    limits: Limits,
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let (budget, progress) = args.limits.start(args.heaps.is_none().then_some(Sheet::SEARCH_TIME));
    let (mut input, play) = (Input::new(&budget), if args.misere { Play::Misere } else { Play::default() });
    let sheet = Sheet::read(&input.text(&args.game)?, play, args.heaps.map(Heap), &budget)?;
    drop(progress);
    match args.form.format {
        Some(_) => input.print_bare(sheet.latex())?,
        None => input.print(&sheet, args.form.json)?,
    }
    Ok(sheet.stopped_by.map_or(Exit::Answered, |stop| args.limits.advise(stop)))
}

//! `mexwell genus`.

use mexwell_core::play::PlayError;
use mexwell_core::{Game, Halt, Heap, Solver};
use serde_json::json;

use super::{FormatArgs, Input};
use crate::limits::{self, Limits};
use crate::output::{self, Exit};
use crate::watchdog;

/// Give the genus and the misère canonical form of a position, or of the heaps of a game
#[derive(clap::Args)]
pub struct Args {
    /// A position such as 'kayles(5)', or a heap game such as kayles
    position: String,

    /// For a heap game, the last heap [default: 20]
    #[arg(long, value_name = "N", value_parser = limits::count, allow_negative_numbers = true)]
    heaps: Option<u64>,

    #[command(flatten)]
    form: FormatArgs,

    #[command(flatten)]
    limits: Limits,
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let (budget, progress) = args.limits.start(Some(Limits::OPEN_ENDED));
    let mut solver = Solver::default();
    let game = Game::parse_heap_game(&args.position);
    let stop = if game.is_ok() || args.heaps.is_some() {
        let table = solver.genus_table(&game?, Heap(args.heaps.unwrap_or(20)), &budget)?;
        drop(progress);
        match args.form.format {
            Some(_) => output::print(table.latex(args.position.trim()))?,
            None => output::print_either(&table, args.form.json)?,
        }
        table.stopped_by
    } else {
        let mut input = Input::new(&budget);
        let genus = solver.genus(&input.position(&args.position)?, &budget);
        drop(progress);
        match genus {
            Err(PlayError::Halt(Halt::Stopped(stop))) if args.form.json => {
                input.print_json(&json!({ "genus": null, "misere_grundy": null, "canonical": null, "tame": null, "stopped_by": stop })).map(|()| Some(stop))
            }
            genus if args.form.format.is_some() => input.print_bare(genus?.latex()).map(|()| None),
            genus => input.print(&genus?, args.form.json).map(|()| None),
        }?
    };
    watchdog::discard(solver);
    Ok(stop.map_or(Exit::Answered, |stop| args.limits.advise(stop)))
}

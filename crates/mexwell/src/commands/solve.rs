//! `mexwell solve`.

use std::path::PathBuf;

use mexwell_core::Solver;
use mexwell_core::play::Solution;
use mexwell_store::saved_search;
use serde_json::json;

use super::{Format, FormatArgs, Input, PlayArgs};
use crate::limits::{self, Limits};
use crate::output::{self, Exit};
use crate::picture::DiagramFile;
use crate::{errors, watchdog};

/// Say who wins a position, and list every winning move
///
/// It stops after 30 seconds unless --time-limit is given; what is not determined by then is left so.
#[derive(clap::Args)]
pub struct Args {
    /// A sum such as 'kayles(4,9) + chomp(3x4) + *2'. Inside it, @FILE stands for a graph; alone, for the position in FILE
    #[arg(required = true)]
    position: Vec<String>,

    #[command(flatten)]
    play: PlayArgs,

    /// Say why: the values of the parts, the rule that decides, and what each winning move leaves
    #[arg(long)]
    explain: bool,

    /// List at most this many winning moves [default: 1000, or fewer for a very long position]
    #[arg(long, value_name = "N", value_parser = limits::count)]
    max_moves: Option<u64>,

    /// Draw all the positions that play can reach, up to 200, to a .dot, .svg, .png, .pdf or .tex (TikZ) file
    #[arg(long, value_name = "FILE")]
    graph: Option<PathBuf>,

    /// Save the search here as it goes; if the file is there already, go on from it
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,

    #[command(flatten)]
    form: FormatArgs,

    #[command(flatten)]
    limits: Limits,
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    const MOST_MOVES: u64 = 1_000_000;
    let (budget, progress) = args.limits.start(Some(Limits::OPEN_ENDED));
    let mut input = Input::new(&budget);
    let position = input.position(&args.position.join(" ")).inspect_err(|error| {
        if let Some(stop) = errors::stop(error).filter(|_| args.form.json) {
            let fields = json!({ "outcome": null, "grundy": null, "winning_moves": [], "winning_move_count": null,
                "truncated": true, "method": null, "groups_rule": null, "stated": false, "stopped_by": stop });
            let _ = input.print_json(&fields);
        }
    })?;
    let graph = args.graph.as_deref().map(DiagramFile::new).transpose()?;
    let mut solver = if args.explain { Solver::default().with_working() } else { Solver::default() };
    if let Some(most) = args.max_moves {
        anyhow::ensure!(most <= MOST_MOVES, "--max-moves is at most {MOST_MOVES}");
        solver = solver.with_most_moves(most as usize);
    }
    let mut solution = match &args.checkpoint {
        Some(path) => {
            let _unsaved = watchdog::hold();
            saved_search::solve(&mut solver, (&position, args.play.play()), path, &budget)?
        }
        None => solver.solve(&position, args.play.play(), &budget)?,
    };
    if solution.stated && graph.is_some() {
        // A picture has no mark for what is only stated.
        watchdog::discard(std::mem::take(&mut solver));
    }
    let drawing = graph.map(|file| (file, solver.move_graph(&position, args.play.play(), &budget)));
    drop(progress);
    watchdog::discard(solver);
    // A failure of one must not cost the other.
    let printed = match args.form.format {
        Some(Format::Latex) => input.print_bare(solution.latex()),
        None if args.form.json => print_json(&mut solution, &input),
        None => input.print_text(&solution),
    };
    drawing.map_or(Ok(()), |(file, diagram)| crate::drawing::save_diagram(&file, &diagram?, &args.limits))?;
    printed?;
    Ok(solution.stopped_by.map_or(Exit::Answered, |stop| args.limits.advise(stop)))
}

/// Many moves come first, so that the other fields can say if a limit has cut them short.
fn print_json(solution: &mut Solution, input: &Input) -> anyhow::Result<()> {
    const FEW_MOVES: usize = 100;
    if solution.winning_moves.len() <= FEW_MOVES {
        return input.print_json(solution);
    }
    let moves = std::mem::take(&mut solution.winning_moves);
    let printed = output::print_json_list("winning_moves", 0, moves.iter(), |cut| {
        if let Some((_, stop)) = cut {
            (solution.truncated, solution.stopped_by) = (true, Some(stop));
        }
        Ok(serde_json::to_string(&input.with_graphs(solution))?.replacen(r#""winning_moves":[],"#, "", 1))
    });
    watchdog::discard(moves);
    printed
}

//! `mexwell sequence`.

use std::cell::RefCell;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, ensure};
use mexwell_core::games::Stop;
use mexwell_core::play::Outcome;
use mexwell_core::present::lean_code;
use mexwell_core::sequence::{Nimber, SequenceJob};
use mexwell_core::{Budget, Game, Heap, Play, Sequence, Solver};

use crate::checkpoint::{self, Saver};
use crate::errors::{self, Unfinished};
use crate::limits::{self, Limits};
use crate::output::{self, Exit};
use crate::picture::Picture;
use crate::value_list::{Layout, ValueList};
use crate::watchdog;

/// The last output of a run this long is not cut short after a stop, unless a checkpoint has its values.
const LONG_RUN: Duration = Duration::from_secs(10);

/// Compute the Grundy values of a heap game, and prove their period
///
/// Without --heaps it runs until a period is proved, or for 30 seconds unless --time-limit is given.
/// On a limit or Ctrl-C it gives the values so far, and exits with status 3.
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("saved").args(["checkpoint", "resume"]).multiple(true))]
pub struct Args {
    /// A code (0.137), a name (grundy), subtract{1,3,4} or cut{1,4}
    #[arg(required_unless_present = "resume")]
    game: Option<String>,

    /// The last heap to list
    #[arg(long, value_name = "N", value_parser = limits::count, allow_negative_numbers = true)]
    heaps: Option<u64>,

    /// Give the misère outcome and misère Grundy value of each single heap, to heap 30 unless --heaps is given
    #[arg(long, alias = "misère", conflicts_with_all = ["checkpoint", "resume", "compute_all"])]
    misere: bool,

    /// Print the values for another program
    #[arg(long, ignore_case = true, conflicts_with_all = ["json", "full"])]
    format: Option<Format>,

    /// Draw the values to an .svg, .png, .pdf or .tex (TikZ) file
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,

    /// Save the run here as it goes; if the file is there already, go on from it
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,

    /// Go on from a checkpoint, and keep saving to it unless --checkpoint names a new file
    #[arg(long, value_name = "FILE")]
    resume: Option<PathBuf>,

    /// Compute all that the checkpoint states again, on all threads, before going on
    #[arg(long, requires = "saved")]
    confirm: bool,

    /// Compute every value, even those that a proved period gives
    #[arg(long, requires = "heaps")]
    compute_all: bool,

    /// Print no values, but their CRC-32: with --json, all the other fields
    #[arg(long, conflicts_with_all = ["format", "full", "misere"])]
    summary: bool,

    /// Print all of a large answer
    #[arg(long, conflicts_with = "json")]
    full: bool,

    /// Print the sequence as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    limits: Limits,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// One value a line, from heap 0
    Values,
    /// An OEIS b-file: the heap, a space, and its value
    #[value(alias = "b-file")]
    Bfile,
    /// Columns `heap` and `value`
    Csv,
    /// A document whose body can go into a paper
    Latex,
    /// A theorem, for all heaps if the period is proved, which `scripts/lean` has Lean prove
    Lean,
}

impl Args {
    /// `job`, told which values it must keep or show.
    fn keeping_enough(&self, job: SequenceJob) -> SequenceJob {
        let is_saved = self.checkpoint.is_some() || self.resume.is_some();
        match self.layout() {
            _ if self.full
                || self.plot.is_some()
                || matches!(self.format, Some(Format::Lean | Format::Latex)) =>
            {
                job
            }
            Some(_) if is_saved => job,
            Some(_) => job.streaming_values(),
            None => job.dropping_values(),
        }
    }

    /// How the values are listed, if they are.
    fn layout(&self) -> Option<Layout> {
        match self.format {
            Some(Format::Values) => Some(Layout::Values),
            Some(Format::Bfile) => Some(Layout::Bfile),
            Some(Format::Csv) => Some(Layout::Csv),
            Some(Format::Lean | Format::Latex) | None => (self.json && !self.summary).then_some(Layout::Json),
        }
    }
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    if args.misere {
        return run_misere(args);
    }
    let (budget, progress) = args.limits.start(args.heaps.is_none().then_some(Limits::OPEN_ENDED));
    let (game, job) = job(args, &budget)?;
    if args.format == Some(Format::Lean) {
        lean_code(&game)?;
    }
    let picture = args.plot.as_deref().map(Picture::new).transpose()?;
    let mut saver =
        args.checkpoint.as_ref().or(args.resume.as_ref()).map(|path| Saver::new(path, &game)).transpose()?;
    let unsaved = watchdog::hold();
    let mut list = args.layout().map(ValueList::new);
    let mut sequence = job.run(&budget, |stage| match &mut saver {
        // Resumed values may yet be found wrong, and may go past the last heap to list.
        Some(saver) => saver.save_if_due(stage),
        None => list.iter_mut().for_each(|list| list.keep_up(stage)),
    })?;
    drop(progress);

    // A failure of one must not cost the others.
    let saved = saver.map(|saver| saver.save(&sequence.saved()));
    let is_only_copy = sequence.proved().is_none() && !matches!(saved, Some(Ok(())));
    let _unsaved = (is_only_copy && args.limits.elapsed() >= LONG_RUN).then_some(unsaved);
    let drawn =
        crate::drawing::save_plot(picture, sequence.stopped_by(), || sequence.plot_svg(), &args.limits);
    let printed = print(&mut sequence, list, args, &budget);
    if let Some(caveat) = sequence.caveat().filter(|_| args.format.is_some()) {
        output::note(format_args!("{caveat}"));
    }
    saved.unwrap_or(Ok(())).and(drawn).and(printed)?;
    let Some(stop) = sequence.stopped_by() else { return Ok(Exit::Answered) };
    if args.format.is_some() {
        output::note(format_args!("Stopped by {stop} after heap {}.", sequence.heaps()));
    }
    Ok(args.limits.advise(stop))
}

fn run_misere(args: &Args) -> anyhow::Result<Exit> {
    const DEFAULT_HEAPS: u64 = 30;
    ensure!(args.format != Some(Format::Lean), "for a theorem about misère play, use `mexwell quotient`");
    let (budget, progress) = args.limits.start(Some(Limits::OPEN_ENDED));
    let game = Game::parse_heap_game(args.game.as_ref().context("no game was given")?)?;
    let picture = args.plot.as_deref().map(Picture::new).transpose()?;
    let (mut solver, last_heap) = (Solver::default(), Heap(args.heaps.unwrap_or(DEFAULT_HEAPS)));
    let table = solver.misere_sequence(&game, last_heap, &budget).map_err(errors::of_table)?;
    drop(progress);
    watchdog::discard(solver);

    let cells = || table.rows().flatten();
    let printed = match args.layout().filter(|_| !args.json) {
        Some(Layout::Csv) => output::print(table.csv()),
        // These forms have no sign for a gap, so they end at the first.
        Some(layout) => ValueList::new(layout).finish(cells().map_while(|cell| cell.value())),
        None if args.json => output::print_json(&MisereHeaps {
            game: game.to_string(),
            play: table.play,
            heaps: last_heap,
            outcomes: cells().map(|cell| cell.outcome()).collect(),
            values: cells().map(|cell| cell.value()).collect(),
            stopped_by: table.stopped_by,
        }),
        None if args.format == Some(Format::Latex) => output::print(table.latex()),
        None => output::print(&table),
    };
    super::table::finish(&table, printed, picture, args.format.is_some(), &args.limits)
}

#[derive(serde::Serialize)]
struct MisereHeaps {
    game: String,
    play: Play,
    heaps: Heap,
    outcomes: Vec<Option<Outcome>>,
    values: Vec<Option<Nimber>>,
    stopped_by: Option<Stop>,
}

#[derive(serde::Serialize)]
struct Summary<F> {
    #[serde(flatten)]
    fields: F,
    crc32: Option<u32>,
}

fn print(
    sequence: &mut Sequence,
    mut list: Option<ValueList>,
    args: &Args,
    budget: &Budget,
) -> anyhow::Result<()> {
    const FEW_HEAPS: Heap = Heap(100_000);
    const TABLE_BYTES_PER_HEAP: usize = 64;
    let printed = list.as_mut().map_or(Ok(0), ValueList::printed)?;
    let heaps = printed..=sequence.heaps().0;
    if args.format == Some(Format::Lean) {
        return output::print(sequence.lean()?);
    } else if args.format == Some(Format::Latex) {
        return output::print(sequence.latex());
    } else if args.summary && args.json {
        return output::print_json(&Summary { fields: sequence.summary(), crc32: sequence.checksum() });
    } else if args.summary {
        return output::print(sequence.outline());
    } else if let Some(list) = list.filter(|_| !args.json) {
        return list.finish(heaps.map_while(|heap| sequence.value(Heap(heap))));
    } else if args.json && sequence.heaps() <= FEW_HEAPS {
        return output::print_json(sequence);
    } else if args.json {
        // The values come first, so that the other fields can say if a limit has cut them short.
        let sequence = RefCell::new(sequence);
        let values = heaps.map_while(|heap| sequence.borrow().value(Heap(heap)));
        return output::print_json_list("values", printed as usize, values, |cut| {
            if let Some((count, stop)) = cut {
                sequence.borrow_mut().cut_short(Heap(count as u64 - 1), stop);
            }
            serde_json::to_string(&sequence.borrow().summary())
        });
    }
    let rows = sequence.seen().map_or(sequence.heaps().0, |pattern| pattern.preperiod.0 + pattern.period);
    let bytes = usize::try_from(rows).unwrap_or(usize::MAX).saturating_mul(TABLE_BYTES_PER_HEAP);
    let is_too_large = args.full && rows > FEW_HEAPS.0 && budget.admit(bytes) == Err(Stop::Memory);
    let other = "--format values for the values alone";
    output::print_report(|detail| sequence.report(detail), args.full && !is_too_large, other)?;
    ensure!(!is_too_large, Unfinished("the full table is not printed", Stop::Memory));
    Ok(())
}

fn job(args: &Args, budget: &Budget) -> anyhow::Result<(Game, SequenceJob)> {
    let existing = args.checkpoint.as_ref().filter(|path| path.exists());
    if let (Some(resume), Some(existing)) = (&args.resume, existing) {
        let is_same = resume.canonicalize().ok() == existing.canonicalize().ok();
        ensure!(is_same, "{} is there already, and saving to it would lose it", existing.display());
    }
    let source = args.resume.as_ref().or(existing);
    let saved = source.map(|path| checkpoint::read(path, args.limits.memory_limit)).transpose()?;
    let text = args.game.as_ref().or(saved.as_ref().map(|saved| &saved.game)).context("no game was given")?;
    let game = Game::parse_heap_game(text)?;
    let mut job = args.keeping_enough(SequenceJob::new(&game, args.heaps.map(Heap)));
    if let Some(saved) = saved {
        job = saved.resume(job, &game, budget)?;
    }
    job = if args.confirm { job.confirming() } else { job };
    Ok((game, if args.compute_all { job.computing_all() } else { job }))
}

//! `mexwell table`.

use std::path::PathBuf;

use anyhow::ensure;
use mexwell_core::play::{Prediction, Subject, Table, Variable};
use mexwell_core::present::Patterns;
use mexwell_core::{Budget, Solver};

use super::{Input, PlayArgs};
use crate::drawing::save_plot;
use crate::limits::Limits;
use crate::output::{self, Exit};
use crate::picture::Picture;
use crate::{errors, watchdog};

const MOST_LATEX_CELLS: usize = 100_000;

/// Tabulate a position over some variables
///
/// Each cell is the Grundy value or, with --misere, the outcome. A table has at most 2^24 cells.
/// It stops after 30 seconds unless --time-limit is given; the cells that are not determined by then are marked ?.
#[derive(clap::Args)]
pub struct Args {
    /// A position in which variables stand for numbers, such as 'wythoff(i,j)' or 'i x kayles(2j+1)'
    position: String,

    /// The last two are those of the rows and the columns. Each is written as i=0..35, 'i=0..30 by 2' or i=1,2,4,8. Both ends are included
    #[arg(required = true, value_name = "VARIABLE")]
    variables: Vec<String>,

    #[command(flatten)]
    play: PlayArgs,

    /// What the cells give [default: value, or with --misere outcome]
    #[arg(long, ignore_case = true, value_name = "WHAT")]
    show: Option<Show>,

    /// In place of the table, print the period and saltus that each row, column and diagonal seems to have
    #[arg(long, conflicts_with_all = ["format", "test"])]
    patterns: bool,

    /// In place of the table, test a formula for the value, such as 'i xor j', or a condition for P, such as 'i = j'.
    /// The exit status is 1 if there is a counterexample
    #[arg(long, value_name = "FORMULA", conflicts_with = "format", allow_hyphen_values = true)]
    test: Option<String>,

    /// How to print the table
    #[arg(long, ignore_case = true, default_value = "grid", conflicts_with = "json")]
    format: Format,

    /// Draw a heat map to an .svg, .png, .pdf or .tex (TikZ) file
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,

    /// Draw only the P-positions of two variables, with the origin at the bottom left, to such a file
    #[arg(long, value_name = "FILE")]
    plot_p: Option<PathBuf>,

    /// Print the answer as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    limits: Limits,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// Rows and columns
    Grid,
    /// The values of the variables at each P-position
    #[value(alias = "p-positions")]
    List,
    /// For a spreadsheet
    Csv,
    /// A document whose body can go into a paper
    Latex,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Show {
    /// P or N
    #[value(alias = "outcomes")]
    Outcome,
    /// The Grundy value or, with --misere, the misère Grundy value
    #[value(alias = "values")]
    Value,
    /// The genus, with a star where the position is not tame
    Genus,
    /// Whether the position is tame
    Tame,
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let (budget, progress) = args.limits.start(Some(Limits::OPEN_ENDED));
    // The shell may have cut `i = 0..5` apart, or kept `i=0..5, j=0..5` together.
    let variables = Variable::parse_all(&args.variables.join(" "))?;
    let prediction = args.test.as_ref().map(|text| Prediction::parse(text, &variables)).transpose()?;
    ensure!(
        args.plot_p.is_none() || variables.len() == 2,
        "--plot-p takes two variables; for more, use --format list"
    );
    let cells = variables.iter().map(|variable| variable.values.len()).fold(1, usize::saturating_mul);
    ensure!(
        args.format != Format::Latex || cells <= MOST_LATEX_CELLS,
        "a table in LaTeX has at most {MOST_LATEX_CELLS} cells; use --format csv, or --plot"
    );
    let mut input = Input::new(&budget);
    let position = input.text_with(&variables, &args.position)?;
    let picture = args.plot.as_deref().map(Picture::new).transpose()?;
    let p_picture = args.plot_p.as_deref().map(Picture::new).transpose()?;
    let subjects = [Subject::Outcome, Subject::Value, Subject::Genus, Subject::Tame];
    let mut solver =
        args.show.map_or_else(Solver::default, |show| Solver::default().tabulating(subjects[show as usize]));
    let table = solver.table(&position, &variables, args.play.play(), &budget).map_err(errors::of_table)?;
    drop(progress);
    watchdog::discard(solver);

    if table.play != args.play.play() {
        output::note(
            "A table of genera is of misère play: so are its outcomes, and the values that a test or a pattern reads.",
        );
    }
    let is_bare = args.format != Format::Grid;
    if is_bare {
        input.note();
    }
    // A stopped table is still worth a look, which takes a time like that of printing it.
    let closing = Budget::default()
        .with_memory_limit(args.limits.memory_limit)
        .with_interrupt(|| watchdog::poll_closing().is_err());
    let verdict =
        prediction.map(|predict| table.test(predict, &closing)).transpose().map_err(errors::of_table)?;
    let printed = match (args.format, &verdict) {
        (_, Some(verdict)) => input.print(verdict, args.json),
        _ if args.patterns => input.print(&Patterns::of(&table, &closing)?, args.json),
        (Format::Grid, _) => input.print(&table, args.json),
        (Format::List, _) => output::print(table.p_list()),
        (Format::Csv, _) => output::print(table.csv()),
        (Format::Latex, _) => output::print(table.latex()),
    };
    let drawn =
        save_plot(p_picture, table.stopped_by, || table.p_plot_svg().unwrap_or_default(), &args.limits);
    let exit = finish(&table, drawn.and(printed), picture, is_bare, &args.limits)?;
    Ok(match verdict {
        Some(verdict) if verdict.failed > 0 => Exit::Refuted,
        Some(verdict) if verdict.stopped_by.is_some() => Exit::Stopped,
        _ => exit,
    })
}

/// Draws a table that has been printed. Where the output `is_bare` of words, its gaps are told on standard error.
pub(super) fn finish(
    table: &Table,
    printed: anyhow::Result<()>,
    picture: Option<Picture>,
    is_bare: bool,
    limits: &Limits,
) -> anyhow::Result<Exit> {
    table.caveats().into_iter().filter(|_| is_bare).for_each(output::note);
    save_plot(picture, table.stopped_by, || table.plot_svg(), limits).and(printed)?;
    Ok(table.stopped_by.map_or(Exit::Answered, |stop| limits.advise(stop)))
}

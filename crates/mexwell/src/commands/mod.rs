//! One module for each command: its arguments, and the calls that answer it.

mod algebra;
mod check;
mod compare;
mod completions;
mod conjecture;
mod enumerate;
mod games;
mod genus;
mod input;
mod licenses;
mod man;
mod mex;
mod play;
mod quotient;
mod realize;
mod sequence;
mod solve;
mod source;
mod strategy;
mod survey;
mod table;

use mexwell_core::Play;
use mexwell_core::play::GroupRule;

use self::input::Input;
use crate::output::Exit;

#[derive(clap::Subcommand)]
pub enum Command {
    Quotient(quotient::Args),
    Check(check::Args),
    Sequence(sequence::Args),
    Conjecture(conjecture::Args),
    Solve(solve::Args),
    Strategy(strategy::Args),
    Table(table::Args),
    Play(play::Args),
    Games(games::Args),
    Compare(compare::Args),
    Genus(genus::Args),
    Algebra(algebra::Args),
    Mex(mex::Args),
    Realize(realize::Args),
    Enumerate(enumerate::Args),
    Survey(survey::Args),
    Completions(completions::Args),
    Man(man::Args),
    /// Print the licences of the libraries in this program
    Licenses,
}

impl Command {
    pub fn run(self) -> anyhow::Result<Exit> {
        match self {
            Self::Quotient(args) => quotient::run(&args),
            Self::Check(args) => check::run(&args),
            Self::Sequence(args) => sequence::run(&args),
            Self::Conjecture(args) => conjecture::run(&args),
            Self::Solve(args) => solve::run(&args),
            Self::Strategy(args) => strategy::run(&args),
            Self::Table(args) => table::run(&args),
            Self::Play(args) => play::run(&args),
            Self::Games(args) => games::run(&args),
            Self::Compare(args) => compare::run(&args),
            Self::Genus(args) => genus::run(&args),
            Self::Algebra(args) => algebra::run(&args),
            Self::Mex(args) => mex::run(&args),
            Self::Realize(args) => realize::run(&args),
            Self::Enumerate(args) => enumerate::run(&args),
            Self::Survey(args) => survey::run(&args),
            Self::Completions(args) => completions::run(&args),
            Self::Man(args) => man::run(&args),
            Self::Licenses => licenses::run(),
        }
    }
}

#[derive(clap::Args)]
struct FormatArgs {
    /// Print the answer in another form
    #[arg(long, ignore_case = true, conflicts_with = "json")]
    format: Option<Format>,

    /// Print the answer as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// A document whose body can go into a paper
    Latex,
}

#[derive(clap::Args)]
struct PlayArgs {
    /// The last player to move loses
    #[arg(long, alias = "misère")]
    misere: bool,

    /// What happens when a misère group in a normal-play sum runs out of moves
    #[arg(long, value_name = "RULE", ignore_case = true, default_value = "lose", conflicts_with = "misere")]
    groups: Groups,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Groups {
    /// Whoever leaves it so loses at once
    Lose,
    /// It offers one last move
    ExtraMove,
}

impl PlayArgs {
    fn play(&self) -> Play {
        match self.groups {
            _ if self.misere => Play::Misere,
            Groups::Lose => Play::Normal(GroupRule::Lose),
            Groups::ExtraMove => Play::Normal(GroupRule::ExtraMove),
        }
    }
}

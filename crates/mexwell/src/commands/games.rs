//! `mexwell games`.

use mexwell_core::GameInfo;

use crate::output::{self, Exit};

const OTHERS: &str = "\
Any take-and-break code, such as 0.137(4,10), is a game too; *3 is a nim-heap, and {{2},0} lists its options.
A graph is a list of edges, or path(n), cycle(n), grid(3x4), complete(n), petersen(n,k) or queens(n).
A large number may be written 10^15 or 1e15.
Join positions with +, and try: mexwell solve 'cram(3x4) + kayles(5)'
";

/// List every game that has a name, with its rules and an example
#[derive(clap::Args)]
pub struct Args {
    /// Print the list as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let games = GameInfo::all();
    if args.json {
        output::print_json(&serde_json::json!({ "games": games }))?;
    } else {
        let entry =
            |GameInfo { name, example, rules, .. }: &GameInfo| format!("{name:<17}{example}\n  {rules}\n\n");
        output::print(games.iter().map(entry).collect::<String>() + OTHERS)?;
    }
    Ok(Exit::Answered)
}

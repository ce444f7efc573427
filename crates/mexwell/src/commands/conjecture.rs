//! `mexwell conjecture`.

use std::ops::RangeInclusive;

use anyhow::bail;
use itertools::Itertools;
use mexwell_core::Heap;
use mexwell_core::sequence::Conjecture;

use crate::limits::{self, Limits};
use crate::output::{self, Exit};

/// Test a conjectured Grundy sequence on a family of CUT, subtraction or octal games
///
/// Exits with status 1 if there is a counterexample. For example:
/// mexwell conjecture 'cut{1,2j,2k+1}' '(01)^j (+2)' --for j=2..6
#[derive(clap::Args)]
pub struct Args {
    /// A heap game, or games with parameters, such as cut{1,2j,2k+1}, subtract{1..k}, or a code such as 0.k7 or 0.0^k7
    family: String,

    /// One period of values from heap 1, then the saltus, such as (01)^j (+2). Each digit is a value, unless commas separate them.
    /// Values before a ; come before the period, and 0..k is a range
    sequence: String,

    /// The range of a parameter, ends included, such as j=2..6 [default: 1..8, or 0..7 for a digit]
    #[arg(long = "for", value_name = "RANGE", value_parser = range, value_delimiter = ',')]
    ranges: Vec<(char, RangeInclusive<u64>)>,

    /// The heap of the sequence's first value
    #[arg(long, value_name = "0|1", default_value = "1", value_parser = clap::value_parser!(u8).range(0..=1))]
    first_heap: u8,

    /// The last heap to compare
    #[arg(long, value_name = "N", default_value = "300", value_parser = limits::count, allow_negative_numbers = true)]
    heaps: u64,

    /// Print the verdict as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    limits: Limits,
}

fn range(text: &str) -> Result<(char, RangeInclusive<u64>), &'static str> {
    let parse = || {
        let (name, ends) = text.split_once('=')?;
        let (first, last) = ends.split_once("..").or(ends.split_once('-')).unwrap_or((ends, ends));
        Some((name.trim().parse().ok()?, first.trim().parse().ok()?..=last.trim().parse().ok()?))
    };
    parse().ok_or("give a letter and its range, such as j=2..6 or k=3")
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let mut conjecture = Conjecture::parse(&args.family, &args.sequence)?;
    if args.first_heap == 0 {
        conjecture = conjecture.starting_at_zero();
    }
    if let Some(name) = args.ranges.iter().map(|(name, _)| name.to_ascii_lowercase()).duplicates().next() {
        bail!("`{name}` is given two ranges");
    }
    for (name, range) in &args.ranges {
        conjecture = conjecture.with_range(*name, range.clone())?;
    }
    let (budget, progress) = args.limits.start(None);
    let verdict = conjecture.test(Heap(args.heaps), &budget)?;
    drop(progress);
    output::print_either(&verdict, args.json)?;
    Ok(match verdict.stopped_by {
        _ if !verdict.counterexamples.is_empty() => Exit::Refuted,
        Some(stop) => args.limits.advise(stop),
        None => Exit::Answered,
    })
}

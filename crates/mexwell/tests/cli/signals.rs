//! Signals and time limits, where a command cannot poll or must wait. Each case would otherwise never end.

use std::io::Read;
use std::process::{Child, Command};

use crate::support::{Ran, Shell, send, start};

fn finish(child: Child) -> Ran {
    child.wait_with_output().unwrap().into()
}

#[test]
fn the_time_limit_ends_a_read_that_never_returns() {
    let shell = Shell::new();
    assert!(Command::new("mkfifo").arg(shell.path("pipe")).status().unwrap().success());
    let ran = shell.run("solve node-kayles(@pipe) --time-limit 0.1");
    assert_eq!((ran.status, &*ran.err), (3, "mexwell: not finished: stopped by the time limit\n"));
}

#[test]
fn a_listing_that_is_cut_short_is_still_well_formed() {
    let shell = Shell::new();
    let listing = "sequence 0.77 --heaps 1e9 --time-limit 0.05";
    let ran = shell.run(&format!("{listing} --format bfile"));
    let last = ran.out.lines().count() - 1;
    assert!(ran.status == 3 && ran.out.ends_with('\n'), "{}", ran.err);
    assert!(ran.out.lines().next_back().unwrap().starts_with(&format!("{last} ")));

    #[derive(serde::Deserialize)]
    struct Listing {
        values: Vec<u8>,
        heaps: usize,
        stopped_by: String,
    }
    let ran = shell.run(&format!("{listing} --json"));
    let Listing { values, heaps, stopped_by } = serde_json::from_str(&ran.out).unwrap();
    assert_eq!((ran.status, values.len(), &*stopped_by), (3, heaps + 1, "time"));
}

#[test]
fn a_signal_ends_a_command_whose_reader_has_paused() {
    let shell = Shell::new();
    let mut child = start(&mut shell.command("sequence 0.77 --heaps 1e9 --format bfile"));
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    send("TERM", &child);
    assert_eq!(child.wait().unwrap().code(), Some(3));
}

#[test]
fn a_run_under_nohup_outlives_its_terminal() {
    let arguments = "sequence 0.6 --time-limit 2".split(' ');
    let mut child = start(Command::new("nohup").arg(env!("CARGO_BIN_EXE_mexwell")).args(arguments));
    child.stderr.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    send("HUP", &child);
    assert!(finish(child).out.contains("stopped by the time limit"));
}

#[test]
fn a_paused_listing_holds_no_lock_and_a_survey_that_waits_for_one_can_be_ended() {
    let shell = Shell::new();
    shell.answer("survey 0.xxx --db s.db --heaps 3");
    let mut listing = start(&mut shell.command("survey --db s.db --json"));
    listing.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    assert_eq!(shell.run("survey 4.7 --db s.db --heaps 3").err, "");
    assert!(finish(listing).out.len() > 1 << 17);

    let other = rusqlite::Connection::open(shell.path("s.db")).unwrap();
    other.execute_batch("BEGIN EXCLUSIVE").unwrap();
    let ran = shell.signalled("survey 4.6 --db s.db --heaps 3", "TERM");
    assert!(ran.status == 3 && ran.err.contains("to let go of"), "{}", ran.err);
}

#[test]
fn a_survey_that_was_killed_as_it_began_is_empty() {
    let shell = Shell::new();
    shell.write("s.db", "");
    assert_eq!(shell.answer("survey --db s.db --json"), "[]\n");
    assert_eq!(shell.read("s.db"), "");
    assert!(shell.answer("survey 0.33 --db s.db").contains("1 solved"));
}

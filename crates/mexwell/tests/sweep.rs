//! Gives every command far more work than it may do, and sees that it honours Ctrl-C and its memory limit.
//!
//! No clock decides. Each case runs in a process of its own, without the watchdog, and is interrupted at a stated
//! poll. Its work is the bytes that it allocates and prints; a loop that does neither, and never polls, never ends.

use std::alloc::System;
use std::io::Read;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::Mutex;
use std::time::Duration;

use cap::Cap;
use itertools::Itertools;
use mexwell_core::SavedQuotient;
use serde::{Deserialize, Serialize};

#[global_allocator]
static ALLOCATOR: Cap<System> = Cap::new(System, usize::MAX);

const MEMORY_LIMIT: usize = 20 << 20;
/// The constant that the manual states.
const MOST_BYTES_OUTSIDE: usize = 64 << 20;
/// In the smallest pieces, it takes about a fifth of a second to allocate this much.
const MOST_BYTES_BETWEEN_POLLS: usize = 128 << 20;
const MOST_POLLS_AFTER_INTERRUPT: usize = 100;
const MOST_BYTES_PRINTED: u64 = 64 << 20;

#[derive(Clone, Copy)]
enum End {
    Interrupt { poll: usize },
    Memory,
    Answer,
}
use End::{Answer, Interrupt, Memory};

const CASES: &[(&str, End)] = &[
    ("quotient 0.35", Interrupt { poll: 1000 }),
    ("quotient 0.35 --out q.json", Memory),
    ("quotient *2000000", Memory),
    ("quotient --resume large.json", Memory),
    ("quotient 0.1 --heaps 1e7 --out q.json", Answer),
    ("quotient 0.33 --heaps 1e6 --with-options --out q.json", Memory),
    ("check large.json", Memory),
    ("check kayles.json", Interrupt { poll: 10 }),
    ("check generators.json", Answer),
    ("sequence 0.354 --heaps 1e7 --json", Interrupt { poll: 200 }),
    ("sequence 0.6 --checkpoint c.mex --plot p.svg", Interrupt { poll: 100 }),
    ("sequence 0.77 --heaps 2e7 --plot p.png", Answer),
    ("sequence 0.77 --heaps 2e7 --format bfile", Interrupt { poll: 300 }),
    ("sequence 0.77 --heaps 2e7 --json", Interrupt { poll: 300 }),
    ("conjecture cut{1,2j,2k+1} (01)^j(+2) --for j=2..30 --heaps 1e5", Interrupt { poll: 30 }),
    ("conjecture subtract{k} 0^k1^k --first-heap 0 --heaps 2e7", Interrupt { poll: 60 }),
    ("solve kayles(10^18) --max-moves 1000000", Memory),
    ("solve @rows.txt --max-moves 1000000 --json", Memory),
    ("solve @rows.txt --max-moves 1000000", Interrupt { poll: 100 }),
    ("solve *2^62+kayles(5) --misere", Memory),
    ("solve @games.txt", Interrupt { poll: 2000 }),
    ("solve @games.txt --misere", Interrupt { poll: 2000 }),
    ("solve @bars.txt", Memory),
    ("solve @copies.txt", Memory),
    ("solve @graphs.txt", Memory),
    ("solve hackenbush(complete(1414))", Memory),
    ("quotient notakto(4x4)", Memory),
    ("solve node-kayles(@edges.txt)", Memory),
    ("solve *199 --graph g.png", Memory),
    ("solve *199 --graph g.svg", Interrupt { poll: 100 }),
    ("solve 0.07(400) --misere", Interrupt { poll: 20_000 }),
    ("solve chomp(30x30)", Memory),
    ("table chomp(ixj) i=28..30 j=28..30", Memory),
    ("table wythoff(i,j) i=0..1023 j=0..1023 --json --misere", Interrupt { poll: 10_000 }),
    ("table 0.07(i) i=400..500 --misere --plot t.svg", Interrupt { poll: 3000 }),
    ("table subtract{1,i}(1000000) i=1..200", Answer),
    ("table node-kayles(complete(i)) i=430..512", Answer),
    ("table node-kayles(complete(i)) i=1000..1020", Answer),
    ("table nim(i) i=2^61..2305843009214500000 --format csv", Answer),
    ("sequence 0.6 --misere --heaps 1e6", Memory),
    ("sequence 0.07 --misere --heaps 400", Interrupt { poll: 3000 }),
    ("play @bars.txt", Memory),
    ("play 0.6(10^18)", Interrupt { poll: 100 }),
    ("compare 0.6 0.6[0001]", Interrupt { poll: 3 }),
    ("compare 0.07(400) 0.07(401) --misere", Interrupt { poll: 3000 }),
    ("strategy 0.35 --misere", Memory),
    ("strategy chomp(12x12)", Memory),
    ("genus 0.07(400)", Memory),
    ("genus *2^62+kayles(5)", Memory),
    ("genus nim --heaps 1e9", Memory),
    ("algebra <a|a^30000=1>", Answer),
    ("algebra relations.txt", Memory),
    ("algebra <a|a^1000000=1>", Memory),
    ("algebra <a|a^30000=1>P={a}", Interrupt { poll: 60_100 }),
    ("algebra <a|a^3000=1>P={a} --meximal", Memory),
    ("algebra 0.35 --isomorphic 4.364", Interrupt { poll: 1000 }),
    ("mex 0.35 --options 1,a", Interrupt { poll: 1000 }),
    ("realize <a|a^30000=1>P={a}", Interrupt { poll: 30_100 }),
    ("enumerate 24", Interrupt { poll: 10_000 }),
    ("survey 0.xxx --db s.db", Interrupt { poll: 10_000 }),
];

fn write_inputs(folder: &Path) {
    let write = |name: &str, text: String| std::fs::write(folder.join(name), text).unwrap();
    write("rows.txt", format!("kayles({}) + *1", (0..1500).map(|row| 10u64.pow(18) + row).join(",")));
    write("games.txt", (2..9000).map(|amount| format!("subtract{{1,{amount}}}(3)")).join("+"));
    write("bars.txt", ["chomp(100000x1)"; 2000].join("+"));
    let generators = (0..200).map(|number| format!("x{number}")).join(",");
    write("relations.txt", format!("<{generators} | {}>", "x1=1,".repeat(100_000)));
    let many = SavedQuotient::from_tables("0.3", vec![vec![1, 0]; 60_000], vec![1], vec![0, 1, 0, 1]);
    write("generators.json", many.unwrap().to_string());
    write("graphs.txt", (1100..1400).map(|order| format!("node-kayles(complete({order}))")).join("+"));
    write("copies.txt", "{3999999 x 2}".to_owned());
    write("edges.txt", (0..200_000).map(|vertex| format!("{vertex} {}\n", vertex + 1)).collect());
    write("large.json", format!("{{\"phi\":[{}0]}}", "0,".repeat(5_000_000)));
    assert!(
        program()
            .current_dir(folder)
            .args(["quotient", "0.77", "--out", "kayles.json"])
            .output()
            .unwrap()
            .status
            .success()
    );
}

fn program() -> Command {
    Command::new(env!("CARGO_BIN_EXE_mexwell"))
}

#[derive(Debug, Serialize, Deserialize)]
struct Counts {
    status: u8,
    polls: usize,
    interrupt_at: usize,
    allocated: usize,
    most_between_polls: usize,
    peak: usize,
}

static COUNTS: Mutex<Counts> = Mutex::new(Counts {
    status: 0,
    polls: 0,
    interrupt_at: usize::MAX,
    allocated: 0,
    most_between_polls: 0,
    peak: 0,
});

fn probe() -> bool {
    let (mut counts, allocated) = (COUNTS.lock().unwrap(), ALLOCATOR.total_allocated());
    counts.most_between_polls = counts.most_between_polls.max(allocated - counts.allocated);
    (counts.allocated, counts.polls) = (allocated, counts.polls + 1);
    counts.polls > counts.interrupt_at
}

fn run_case((line, end): (&str, End)) {
    // Only so that a fault fails the test, and neither hangs it nor fills the machine.
    ALLOCATOR.set_limit(1 << 30).unwrap();
    std::thread::spawn(|| {
        std::thread::sleep(Duration::from_secs(300));
        std::process::abort();
    });
    if let Interrupt { poll } = end {
        COUNTS.lock().unwrap().interrupt_at = poll;
    }
    mexwell::replace_watchdog(probe);
    let line = format!("mexwell {line} --threads 1 --time-limit none --memory-limit {MEMORY_LIMIT}");
    let status = mexwell::run(line.split(' '));
    probe();
    let counts = Counts { status, peak: ALLOCATOR.max_allocated(), ..*COUNTS.lock().unwrap() };
    std::fs::write("counts.json", serde_json::to_string(&counts).unwrap()).unwrap();
}

/// What is wrong with the case that has this number.
fn fault(number: usize, folder: &Path) -> Option<String> {
    let (line, end) = CASES[number];
    let mut child = Command::new(std::env::current_exe().unwrap())
        .args(["--exact", "every_command_honours_its_limits"])
        .env("MEXWELL_SWEEP_CASE", number.to_string())
        .current_dir(folder)
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(std::fs::File::create(folder.join("messages")).unwrap())
        .spawn()
        .unwrap();
    let mut printed = Vec::new();
    child.stdout.take().unwrap().take(MOST_BYTES_PRINTED).read_to_end(&mut printed).unwrap();
    if !child.wait().unwrap().success() {
        return Some(format!("{line}: it did not end, or printed or allocated without end"));
    }
    let read = |name| std::fs::read_to_string(folder.join(name)).unwrap();
    let (counts, said): (Counts, _) = (
        serde_json::from_str(&read("counts.json")).unwrap(),
        read("messages") + &String::from_utf8_lossy(&printed),
    );
    let ends_rightly = match end {
        Interrupt { poll } => {
            counts.status == 3
                && said.contains("interrupt")
                && counts.polls <= poll + MOST_POLLS_AFTER_INTERRUPT
        }
        Memory => counts.status == 3 && said.contains("memory"),
        Answer => counts.status == 0,
    };
    let is_within = counts.peak <= MEMORY_LIMIT + MOST_BYTES_OUTSIDE
        && counts.most_between_polls <= MOST_BYTES_BETWEEN_POLLS;
    println!("{line}: {counts:?}");
    (!ends_rightly || !is_within).then(|| format!("{line}: {counts:?}\n{said:.200}"))
}

#[test]
fn every_command_honours_its_limits() {
    if let Ok(number) = std::env::var("MEXWELL_SWEEP_CASE") {
        return run_case(CASES[number.parse::<usize>().unwrap()]);
    }
    let folder = tempfile::tempdir().unwrap();
    write_inputs(folder.path());
    let faults = (0..CASES.len()).filter_map(|number| fault(number, folder.path())).collect_vec();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_sweep_has_every_command_that_takes_limits() {
    let help = |arguments: &[&str]| {
        String::from_utf8(program().args(arguments).arg("-h").output().unwrap().stdout).unwrap()
    };
    let overview = help(&[]);
    let listed = overview.lines().skip_while(|line| *line != "Commands:").take_while(|line| !line.is_empty());
    let names =
        listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next()).filter(|name| !name.is_empty());
    let limited = names.filter(|name| help(&[name]).contains("--memory-limit")).sorted().collect_vec();
    assert_eq!(
        limited,
        CASES.iter().filter_map(|(line, _)| line.split(' ').next()).sorted().dedup().collect_vec()
    );
}

use std::io::Read;
use std::process::Stdio;

use mexwell_store::checkpoint::{self, Content};
use serde_json::json;

use crate::support::{Shell, fixture, start};

/// Of its values up to heap 13,000,000.
const CRC_OF_0_454: u32 = 3_280_228_453;

#[test]
fn the_report_says_what_is_proved_and_stars_the_exceptions() {
    let shell = Shell::new();
    let report = shell.answer("sequence kayles");
    assert!(report.contains("proved: period 12 from heap 71") && report.contains("Guy-Smith"), "{report}");
    assert_eq!(report.matches('*').count(), 14, "{report}");
    let report = shell.answer("sequence kayles --heaps 160");
    assert!(report.contains("seen up to heap 160: period 12 from heap 71"), "{report}");
}

#[test]
fn values_come_in_each_format() {
    let shell = Shell::new();
    assert_eq!(shell.answer("sequence 0.04 --heaps 4 --format values"), "0\n0\n0\n0\n1\n");
    assert_eq!(shell.answer("sequence nim --heaps 2 --format bfile"), "0 0\n1 1\n2 2\n");
    assert_eq!(shell.answer("sequence nim --heaps 1 --format CSV"), "heap,value\n0,0\n1,1\n");
    let answer = shell.json("sequence 0.3f --heaps 0");
    assert_eq!(
        (&answer["values"], &answer["proved"], &answer["period"]),
        (&json!([0]), &json!(false), &json!(null))
    );
    let answer = shell.json("sequence 0.3f");
    assert_eq!(
        ["period", "preperiod", "saltus", "proved"].map(|field| answer[field].to_string()),
        ["6", "0", "3", "true"]
    );
}

#[test]
fn values_that_are_printed_as_they_come_are_those_printed_at_the_end() {
    let shell = Shell::new();
    for form in ["--format values", "--format bfile", "--format csv", "--json"] {
        let line = format!("sequence 0.354 --heaps 300000 {form}");
        std::fs::remove_file(shell.path("c.mex")).ok();
        assert!(shell.answer(&line) == shell.answer(&format!("{line} --checkpoint c.mex")), "{form}");
    }
}

#[test]
fn a_plot_has_labelled_axes() {
    let shell = Shell::new();
    shell.answer("sequence grundy --heaps 5000 --plot g.svg");
    for label in ["heap", "Grundy value", "5,000"] {
        assert!(shell.shows("g.svg", label), "{label}");
    }
    shell.answer("sequence 0.0 --heaps 0 --plot g.PNG");
    assert!(std::fs::read(shell.path("g.PNG")).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn a_resumed_run_gives_the_answer_of_one_run() {
    let shell = Shell::new();
    for (game, first, last) in [("0.007", 30_000, 32_000), ("cut{1,2}", 100, 300), ("0.1[37]", 50, 90)] {
        shell.answer(&format!("sequence {game} --heaps {first} --checkpoint {game}.mex"));
        let whole = shell.json(&format!("sequence {game} --heaps {last}"));
        let mut resumed = shell.json(&format!("sequence --resume {game}.mex --heaps {last}"));
        resumed["stated_up_to"].take();
        assert_eq!(resumed, whole);
        let kept = std::fs::read(shell.path(&format!("{game}.mex"))).unwrap();
        assert_eq!(shell.json(&format!("sequence --resume {game}.mex --heaps 5"))["heaps"], 5);
        assert_eq!(std::fs::read(shell.path(&format!("{game}.mex"))).unwrap(), kept);
    }
}

#[test]
fn false_values_with_a_right_checksum_are_refused_and_kept() {
    let shell = Shell::new();
    let header = json!({"kind": "mexwell-checkpoint", "format": 1, "game": "0.6", "heaps": 999, "width": 1});
    let mut file = [format!("{header}\n").as_bytes(), &[0; 1000]].concat();
    file.extend(crc32fast::hash(&file).to_le_bytes());
    shell.write("forged", &file);
    let cause = "cannot resume from forged: the saved values are wrong: heap 2 is given 0";
    shell.refuses("sequence --resume forged", cause);
    shell.refuses("sequence 0.6 --heaps 2000 --checkpoint forged", cause);
    assert_eq!(std::fs::read(shell.path("forged")).unwrap(), file);
}

#[test]
fn every_form_says_which_values_are_only_stated() {
    let shell = Shell::new();
    assert_eq!(shell.json("sequence 0.004 --heaps 40000 --checkpoint run")["stated_up_to"], json!(null));
    let (resume, caveat) =
        ("sequence --resume run --heaps 40000", "heap 40000 are stated in the file, not checked");
    assert_eq!(shell.json(resume)["stated_up_to"], 40000);
    assert!(shell.answer(&format!("{resume} --plot p.svg")).contains(caveat));
    assert!(shell.read("p.svg").contains(caveat));
    assert!(shell.run(&format!("{resume} --format bfile")).err.contains(caveat));
}

#[test]
fn checkpoints_of_every_format_version_resume() {
    let shell = Shell::new();
    let line = format!("sequence --resume '{}' --checkpoint copy", fixture("checkpoint-format-1.mex"));
    assert_eq!(
        shell.json(&line)["values"].as_array().unwrap()[..160],
        shell.json("sequence kayles")["values"].as_array().unwrap()[..160]
    );
    shell.write("window", std::fs::read(fixture("checkpoint-format-2.mex")).unwrap());
    for (flag, stated_up_to) in [("", json!(12_000_000)), ("--confirm", json!(null))] {
        let resumed = shell.json(&format!("sequence --resume window --heaps 13e6 --summary {flag}"));
        assert_eq!((&resumed["crc32"], &resumed["stated_up_to"]), (&json!(CRC_OF_0_454), &stated_up_to));
    }
}

/// Kills the command once it has written a file `run` that is far enough.
fn kill_once_saved(shell: &Shell, line: &str, is_far_enough: fn(&[u8]) -> bool) {
    let mut child = shell.command(line).stderr(Stdio::null()).spawn().unwrap();
    let is_saved = || std::fs::read(shell.path("run")).is_ok_and(|file| is_far_enough(&file));
    while !is_saved() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    child.kill().unwrap();
    child.wait().unwrap();
}

#[test]
fn a_run_in_constant_memory_survives_a_kill() {
    let (shell, line) = (Shell::new(), "sequence 0.106 --summary --checkpoint run --heaps");
    kill_once_saved(&shell, &format!("{line} 1e15"), |file| {
        file.windows(9).take(200).any(|word| word == b"snapshots")
    });
    let Content::Trace(trace) = checkpoint::read(&shell.path("run"), u64::MAX).unwrap().content else {
        panic!()
    };
    let heaps = trace.snapshots.last().unwrap().tally.heaps + 5_000_000;
    let resumed = shell.json(&format!("{line} {heaps}"));
    assert!(resumed["stated_up_to"].is_u64());
    assert_eq!(resumed["crc32"], shell.json(&format!("sequence 0.106 --summary --heaps {heaps}"))["crc32"]);
}

#[test]
fn a_list_has_the_values_that_are_dropped() {
    let list = Shell::new().answer("sequence 0.454 --heaps 13e6 --format values");
    let bytes: Vec<u8> = list.lines().flat_map(|value| value.parse::<u32>().unwrap().to_le_bytes()).collect();
    assert_eq!(crc32fast::hash(&bytes), CRC_OF_0_454);
}

#[test]
fn a_checkpoint_survives_a_kill() {
    let shell = Shell::new();
    kill_once_saved(&shell, "sequence 0.6 --heaps 1e9 --checkpoint run", |_| true);
    let values = "--heaps 3000 --format values";
    assert_eq!(
        shell.answer(&format!("sequence --resume run {values}")),
        shell.answer(&format!("sequence 0.6 {values}"))
    );
}

#[test]
fn limits_give_the_values_so_far() {
    for (limit, name) in [("--time-limit 0.1", "time"), ("--memory-limit 50KB", "memory")] {
        let ran = Shell::new().run(&format!("sequence 0.007 {limit} --json"));
        let answer = ran.json();
        assert_eq!((ran.status, &answer["stopped_by"], &answer["proved"]), (3, &json!(name), &json!(false)));
        assert_eq!(answer["heaps"], answer["values"].as_array().unwrap().len() - 1);
    }
}

#[test]
fn bad_input_is_refused_and_loses_no_file() {
    let shell = Shell::new();
    shell.answer("sequence kayles --heaps 100 --checkpoint whole");
    let whole = std::fs::read(shell.path("whole")).unwrap();
    let mut flipped = whole.clone();
    flipped[whole.len() - 20] ^= 1;
    shell.write("flipped", &flipped);
    shell.write("short", &whole[..whole.len() - 1]);
    shell.write("newer", r#"{"kind":"mexwell-checkpoint","format":3}"#);
    shell.write("notes", "earlier work");
    for (arguments, cause) in [
        ("cut{}", "the set is empty"),
        ("cut{0}", "must be from 1"),
        ("kayles(4)", "a heap game"),
        ("0.6 --heaps 1e15 --plot p.svg", "the memory limit"),
        ("0.6 --heaps 18446744073709551615 --json", "the memory limit"),
        ("0.6 --plot p.gif", ".svg or .png"),
        ("0.6 --resume whole", "belongs to another game, 0.77"),
        ("0.6 --checkpoint whole", "belongs to another game, 0.77"),
        ("0.6 --confirm", "--checkpoint"),
        ("--resume flipped", "its checksum is wrong"),
        ("--resume short", "it is damaged"),
        ("--resume newer", "it has format 3"),
        ("0.6 --checkpoint notes", "not a Mexwell checkpoint"),
        ("--resume whole --checkpoint notes", "would lose it"),
    ] {
        shell.refuses(&format!("sequence {arguments}"), cause);
    }
    assert_eq!(
        (std::fs::read(shell.path("whole")).unwrap(), shell.read("notes")),
        (whole, "earlier work".to_owned())
    );
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let shell = Shell::new();
    let mut child = start(&mut shell.command("sequence kayles --heaps 1e8 --format values"));
    child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
}

#[test]
fn a_conjecture_gets_its_first_counterexample() {
    let shell = Shell::new();
    let ran = shell.run("conjecture cut{1,2j,2k+1} '(01)^j (+2)' --for j=2..4");
    assert_eq!(ran.status, 1);
    assert!(ran.out.starts_with("refuted by cut{1,4,9} (j=2, k=4): G(9) = 1, not 4\n"), "{}", ran.out);
    assert_eq!(shell.json("conjecture ' {1, 3, 2K} ' '(0,1)^{k}, (+2)' --for k=2..5")["tested"], 4);
    for (claim, tested) in [
        ("subtract{1..k} 0..k --first-heap 0", 8),
        ("subtract{k} '0^k 1^k' --first-heap 0", 8),
        ("subtract{1,2k} '(10)^(k-1) 1 2 0'", 8),
        ("0.0^k3 '0^k 1^(k+1) 0'", 8),
        ("0.3^k 1..k,0", 8),
        ("0.(00)^k1 '0^2k 1; 0'", 8),
        ("0.3k 10 --for k=0..0", 1),
    ] {
        assert_eq!(shell.json(&format!("conjecture {claim}"))["tested"], tested, "{claim}");
    }
    let digits = shell.run("conjecture 0.3k 10 --json").json();
    assert_eq!((&digits["tested"], &digits["counterexamples"][0]["game"]), (&json!(8), &json!("0.31")));
    assert!(shell.run("conjecture subtract{1..k} 0..k").out.contains("agrees with it from heap 0"));
    shell.refuses("conjecture subtract{1..10} '1 2 3 4 5 6 7 8 9 10 0'", "10 may be one value or several");
    shell.refuses("conjecture subtract{1..k} 01..k", "digits join into one value");
    shell.refuses("conjecture 0.0^27 0", "where the exponent ends");
    shell.refuses("conjecture 0.3k 10 --for k=0 --for K=1", "two ranges");
    shell.refuses("conjecture subtract{1..k} 0..k --for k=1..20000", "over 10000 numbers");
    let ran = shell.run("conjecture subtract{j,k} 01 --for j=1..1000,k=1..1000 --memory-limit 1MB --json");
    assert_eq!((ran.status, &ran.json()["stopped_by"]), (1, &json!("memory")));
    shell.refuses("conjecture 0.xx 10", "write 0.jk");
    shell.refuses("conjecture kayls 10", "a family is written");
    shell.refuses("conjecture subtract{k^a} 10", "sums of multiples");
    shell.refuses("conjecture subtract{k-1} 10", "(k=1)");
    shell.refuses("conjecture cut{1,2j} '(01)^k'", "no parameter `k`");
    shell.refuses("conjecture cut{j-1} 0", "not from 1 to 999 (j=1)");
}

#[test]
fn a_summary_has_the_other_fields_and_the_checksum_of_the_values() {
    let shell = Shell::new();
    let mut whole = shell.json("sequence 0.6 --heaps 3000");
    let values = whole.as_object_mut().unwrap().remove("values").unwrap();
    let bytes =
        values.as_array().unwrap().iter().flat_map(|value| (value.as_u64().unwrap() as u32).to_le_bytes());
    whole["crc32"] = json!(crc32fast::hash(&bytes.collect::<Vec<u8>>()));
    assert_eq!(shell.json("sequence 0.6 --heaps 3000 --summary"), whole);
    assert_eq!(shell.json("sequence kayles --heaps 1e12 --summary")["crc32"], json!(null));
}

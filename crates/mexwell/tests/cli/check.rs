use serde_json::json;

use crate::support::{Shell, fixture};

#[test]
fn files_of_every_format_version_are_proved() {
    for file in [
        "quotient-format-1-solved.json",
        "quotient-format-1-stopped.json",
        "quotient-format-2-heaps.json",
        "quotient-format-2-finite.json",
        "miseresolver-guiles-20.msv",
    ] {
        assert_eq!(Shell::new().json(&format!("check '{}'", fixture(file)))["valid"], true, "{file}");
    }
}

#[test]
fn a_wrong_outcome_is_refuted_by_a_position() {
    let shell = Shell::new();
    let mut claim = shell.json("quotient kayles --heaps 6");
    claim["phi"][5] = claim["phi"][4].clone();
    shell.write("q.json", claim.to_string());
    let verdict = shell.exits(1, "check q.json --json").json();
    assert_eq!(verdict["valid"], false);
    assert_eq!(verdict["counterexample"], "0.77(5)");
}

#[test]
fn options_are_listed_on_request_and_must_be_those_of_the_named_game() {
    let shell = Shell::new();
    let plain = shell.json("quotient kayles --heaps 3");
    assert_eq!((&plain["format"], plain.get("options")), (&json!(1), None));
    let listed = shell.json("quotient kayles --heaps 3 --with-options --out q.json");
    assert_eq!(listed["format"], 2);
    assert_eq!(listed["options"], json!([[], [[]], [[1], []], [[2], [1, 1], [1]]]));
    assert_eq!(shell.json("check q.json")["valid"], true);

    for (options, status, cause) in [
        (json!([[], [[], []], [[], [1]], [[1], [1, 1], [2]]]), 0, "valid"),
        (json!([[], [[]], [[1], []], [[2], [1]]]), 1, "options of heap 3 are not those of 0.77"),
        (json!([[], [[]], [[1], [], [1, 1]], [[2], [1, 1], [1]]]), 1, "options of heap 2 are not"),
        (json!([[], [[]], [[1], []]]), 3, "must list the heaps up to 3"),
        (json!([[], [[1]]]), 2, "an option of heap 1 names heap 1"),
        (json!([[], [[0]]]), 2, "an option of heap 1 names heap 0"),
        (json!([[[]]]), 2, "must start with []"),
        (json!(null), 2, "exactly when its format is 2"),
    ] {
        let mut claim = listed.clone();
        claim["options"] = options;
        shell.write("q.json", claim.to_string());
        let ran = shell.run("check q.json");
        assert!(ran.status == status && (ran.out + &ran.err).contains(cause), "{claim}");
        shell.exits(if status == 1 { 2 } else { status }, "quotient --resume q.json --heaps 4");
    }
}

#[test]
fn a_game_that_only_its_file_defines_is_used_as_far_as_it_is_listed() {
    let (shell, file) = (Shell::new(), fixture("quotient-format-2-heaps.json"));
    assert!(shell.answer(&format!("check '{file}'")).contains("the one whose options the file lists"));
    assert_eq!(shell.json(&format!("algebra '{file}'"))["order"], 14);
    shell.answer(&format!("quotient --resume '{file}' --heaps 6 --out q.json"));
    assert_eq!(shell.json("check q.json")["valid"], true);
    shell.refuses(&format!("quotient --resume '{file}' --heaps 9"), "lists the options only up to heap 8");
}

#[test]
fn options_that_cannot_be_listed_do_not_cost_the_quotient() {
    let shell = Shell::new();
    shell.refuses("quotient kayles --with-options", "needs --out FILE or --json");
    shell.refuses("quotient kayles --with-options --out q.msv", "cannot list options");
    let ran = shell.run("quotient kayles --heaps 3000 --with-options --out q.json");
    assert!(ran.status == 2 && ran.err.contains("over 4000000 moves"), "{}", ran.err);
    assert_eq!(shell.json("check q.json")["valid"], true);
}

#[test]
fn a_file_that_an_editor_has_saved_is_read() {
    let shell = Shell::new();
    let pretty = serde_json::to_string_pretty(&shell.json("quotient guiles")).unwrap();
    shell.write("q.json", format!("\u{feff}{}\r\n\r\n", pretty.replace('\n', "\r\n")));
    assert_eq!(shell.json("check q.json")["valid"], true);
}

#[test]
fn truncated_and_foreign_files_are_bad_input() {
    let shell = Shell::new();
    let whole = shell.answer("quotient kayles --json");
    shell.answer("quotient kayles --out whole.msv");
    let archive = std::fs::read(shell.path("whole.msv")).unwrap();
    let with_bad_note = [b"{\"note\":\"\xff\",", &whole.as_bytes()[1..]].concat();
    for (name, contents, cause) in [
        ("q.json", &whole.as_bytes()[..whole.len() / 2], "line 1 column"),
        ("q.json", b"", "not a whole Mexwell quotient file"),
        ("q.json", br#"{"name": "something else"}"#, "missing field `format`"),
        ("q.json", br#"{"format": 3}"#, "the file has format 3"),
        ("q.json", &archive, "not UTF-8"),
        ("q.json", &with_bad_note, "not UTF-8"),
        ("q.msv", &archive[..archive.len() / 2], "not a whole MisereSolver file"),
    ] {
        shell.write(name, contents);
        shell.refuses(&format!("check {name}"), cause);
    }
    shell.refuses("check absent.json", "cannot read absent.json");
}

#[test]
fn a_limit_leaves_the_claim_undetermined() {
    let shell = Shell::new();
    shell.answer("quotient 0.07 --heaps 33 --out q.json");
    assert_eq!(shell.exits(3, "check q.json --memory-limit 1KB --json").json()["valid"], json!(null));
}

#[test]
fn a_true_claim_is_never_refuted() {
    let shell = Shell::new();
    let status = |file: &serde_json::Value| {
        shell.write("q.json", file.to_string());
        let ran = shell.run("check q.json --json");
        assert_eq!(ran.json()["valid"].is_null(), ran.status == 3);
        ran.status
    };
    let push = |list: &mut serde_json::Value, item| list.as_array_mut().unwrap().push(item);

    let mut leader = shell.json("quotient 4.7");
    push(&mut leader["rule"]["p_keys"], json!([900, 99, 7, 0, 1]));
    assert_eq!(status(&leader), 0);

    let mut automaton = shell.json("quotient 0.54");
    for length in [17, 19] {
        let first = automaton["rule"]["next_size"].as_array().unwrap().len();
        for (field, step) in itertools::iproduct!(["next_size", "add_heap"], 1..=length) {
            push(&mut automaton["rule"][field], json!(first + step % length));
        }
    }
    assert_eq!(status(&automaton), 0);

    // The finite quotient as a counter rule: right, but no sign of infinity.
    let mut counter = shell.json("quotient 0.3122");
    let finite = shell.json("quotient 0.3122 --heaps 1");
    assert_eq!(finite["order"], 2);
    counter["rule"] = json!({ "kind": "counter", "heaps": 1, "action": [[0, 1], [1, 0]], "weights": [0, 0], "clip": 1,
        "p_totals": [[], [0]], "outside": null });
    counter["whole_game"] = json!(false);
    assert_eq!(status(&counter), 3);

    let mut early = shell.json("quotient 0.77 --heaps 120");
    (early["period"], early["preperiod"], early["whole_game"]) = (json!(12), json!(71), json!(null));
    assert_eq!(status(&early), 3);
    early["period"] = json!(11);
    assert_eq!(status(&early), 1);
}

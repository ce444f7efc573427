//! What users stored with an earlier release opens whole.

use serde_json::json;

use crate::support::{Shell, fixture};

#[test]
fn every_stored_file_of_the_first_release_opens() {
    let cases = [
        ("check solved.json", "/valid", json!(true)),
        ("check partial.json", "/valid", json!(true)),
        ("check stopped.json", "/valid", json!(true)),
        ("check finite.json", "/valid", json!(true)),
        ("check coins.json", "/valid", json!(true)),
        ("check partial.msv", "/valid", json!(true)),
        ("check wrong.json", "/valid", json!(false)),
        ("quotient --resume partial.json --heaps 14", "/heaps", json!(14)),
        ("sequence --resume narrow.mex", "/proved", json!(true)),
        ("sequence --resume wide.mex --heaps 12", "/values/12", json!(12)),
        ("survey --db survey.db --quotient 0.123", "/order", json!(20)),
        ("survey games.txt --db survey.db --heaps 4", "/2/order", json!(14)),
        (
            "check subtract{1,2} --presentation @presentation.txt --phi @phi.txt --first-heap 0",
            "/valid",
            json!(true),
        ),
        ("solve @position.txt", "/outcome", json!("N")),
        ("solve 'coins(@arrows.txt; B,C)'", "/outcome", json!("N")),
        ("solve coins(@arrows.dot)", "/outcome", json!("N")),
        ("solve node-kayles(@path.g6)", "/outcome", json!("P")),
        ("solve hackenbush(@edges.csv)", "/outcome", json!("N")),
    ];
    let shell = Shell::new();
    for file in std::fs::read_dir(fixture("release-0.1.0")).unwrap().map(Result::unwrap) {
        let name = file.file_name().into_string().unwrap();
        assert!(cases.iter().any(|(line, ..)| line.contains(&name)), "no case opens {name}");
        shell.write(&name, std::fs::read(file.path()).unwrap());
    }
    for (line, field, value) in cases {
        assert_eq!(shell.run(&format!("{line} --json")).json().pointer(field), Some(&value), "{line}");
    }
}

#[test]
fn stored_rules_by_grundy_values_open() {
    let shell = Shell::new();
    for (name, status) in [("firm", "infinite"), ("relative", "relative"), ("tame", "solved")] {
        shell.write("q.json", std::fs::read(fixture(&format!("quotient-format-1-{name}.json"))).unwrap());
        assert_eq!(shell.json("check q.json")["valid"], true, "{name}");
        let resumed = shell.json("quotient --resume q.json --memory-limit 1MB");
        assert!(resumed["status"] == status && resumed["rule"].is_object(), "{name}: {resumed}");
    }
}

#[test]
fn a_saved_search_of_each_format_version_resumes() {
    let shell = Shell::new();
    for (name, question, outcome) in
        [("normal", "'cram(3x8) + sprouts(5) + notakto(3x4)'", "N"), ("misere", "sprouts(8) --misere", "P")]
    {
        shell.write("run", std::fs::read(fixture(&format!("search-format-1-{name}.mex"))).unwrap());
        let resumed = shell.json(&format!("solve {question} --max-moves 0 --checkpoint run"));
        assert_eq!((&resumed["outcome"], &resumed["stated"]), (&json!(outcome), &json!(true)), "{name}");
    }
}

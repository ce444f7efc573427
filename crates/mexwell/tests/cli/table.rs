use serde_json::json;

use crate::support::Shell;

#[test]
fn a_table_comes_in_every_form() {
    let (shell, line) = (Shell::new(), "table 'wythoff(i,j)' i=0..2 j=1..3");
    assert_eq!(shell.json(line)["cells"], json!([[1, 2, 3], [2, 0, 4], [0, 1, 5]]));
    assert_eq!(shell.json(&format!("{line} --misere"))["cells"][2], json!(["N", "P", "N"]));
    assert_eq!(shell.answer(&format!("{line} --format list")), "i j\n1 2\n2 1\n");
    assert_eq!(shell.answer(&format!("{line} --format csv")), "i\\j,1,2,3\n0,1,2,3\n1,2,0,4\n2,0,1,5\n");
    assert!(shell.answer(&format!("{line} --plot map.svg")).contains("\n    1 | 2 0 4\n"));
    assert!(shell.read("map.svg").contains(r#"d="M1 1h1v1h-1zM0 2h1v1h-1z""#));
    assert_eq!(shell.json("table 'kayles(2n+1)' n=0..3")["cells"], json!([1, 3, 4, 2]));
}

#[test]
fn variables_may_be_typed_in_many_ways() {
    let shell = Shell::new();
    for typed in ["i=0..2 j=1..3", "'i = 0..2, j = 1..3'", "i = 0-2 j=1,2,3", "i=0..=2 'j=1...3 by 1'"] {
        let variables = &shell.json(&format!("table 'nim(i,j)' {typed}"))["variables"];
        assert_eq!(
            variables,
            &json!([{"name": "i", "values": [0, 1, 2]}, {"name": "j", "values": [1, 2, 3]}])
        );
    }
}

#[test]
fn a_vertex_in_a_file_is_not_taken_for_a_variable() {
    let shell = Shell::new();
    shell.write("path.txt", "i 1\n1 2\n2 3\n");
    let table = shell.json("table 'node-kayles(@path.txt) + *i' i=0..3");
    assert_eq!((&table["cells"], &table["graphs"][0]["vertices"]), (&json!([0, 1, 2, 3]), &json!(4)));
}

#[test]
fn gaps_are_told_apart_from_answers() {
    let shell = Shell::new();
    let table = shell.json("table 'chomp(i,j)' i=1..2 j=1..2");
    assert_eq!((&table["cells"], &table["not_positions"]), (&json!([[1, null], [0, 2]]), &json!([[1, 2]])));
    let ran = shell.run("table 'chomp(ixi)' i=2,50 --format csv --memory-limit 5MB");
    assert_eq!((ran.status, ran.out.as_str()), (3, "i,value,outcome\n2,2,N\n50,?,N\n"));
    assert!(ran.err.contains("not determined (1 of 2)"), "{}", ran.err);
}

#[test]
fn bad_tables_are_refused() {
    let shell = Shell::new();
    for (arguments, cause) in [
        ("'nim(i,j)' i=0..4096 j=0..4096", "at most 16777216 cells"),
        ("'nim(i)' i=0..1e18", "at most 1048576 values"),
        ("'nim(i)' i=0..1e5 --format latex", "at most 100000 cells"),
        ("'nim(i)' i=5..3", "write i=3..5"),
        ("'nim(i)' i=0..12,345", "a list or one range"),
        ("'nim(i)' i=0,2..10", "a list or one range"),
        ("'nim(i)' 0..3", "as in i=0..35"),
        ("'nim(i)' i=0..3 j=0..3", "`j` does not occur"),
        ("'nim(i,j)' i=0..3", "as in j=0..20"),
        ("'nim(i)' i=0..3 i=0..3", "two variables are called `i`"),
        ("'kales(i)' i=0..3", "did you mean `kayles`"),
        ("'misere(*i)' i=1..3 --misere", "do not combine"),
    ] {
        shell.refuses(&format!("table {arguments}"), cause);
    }
}

#[test]
fn a_misere_sequence_has_outcomes_and_values() {
    let shell = Shell::new();
    let kayles = shell.json("sequence kayles --misere --heaps 12");
    let genus = shell.json("genus kayles --heaps 12");
    let values = genus["heaps"].as_array().unwrap().iter().map(|heap| heap["misere_grundy"].clone());
    assert_eq!(kayles["values"], values.collect::<serde_json::Value>());
    let outcomes = kayles["outcomes"].as_array().unwrap().iter().map(|outcome| outcome.as_str().unwrap());
    assert_eq!(outcomes.collect::<String>(), "NPNNPNNNNPNNP");
    assert_eq!(shell.answer("sequence nim --misere --heaps 2 --format bfile"), "0 1\n1 0\n2 2\n");
}

#[test]
fn a_table_is_tested_and_searched_for_patterns() {
    let (shell, line) = (Shell::new(), "table 'nim(i,j)' i=0..7 j=0..31");
    assert!(
        shell
            .answer(&format!("{line} --test 'i xor j' --plot-p p.svg"))
            .starts_with("no counterexample among 256")
    );
    assert!(shell.read("p.svg").contains("<title>The P-positions of nim(i,j) in normal play</title>"));
    assert_eq!(
        shell.exits(1, &format!("{line} --test i+j --json")).json()["counterexample"],
        json!({"i": 1, "j": 1})
    );
    shell.refuses(&format!("{line} --test 'i + k'"), "the letters here are i and j");
    let patterns = shell.json(&format!("{line} --patterns"));
    assert_eq!((&patterns["proved"], &patterns["lines"][5]["period"]), (&json!(false), &json!(8)));
    let genera = shell.json("table 'kayles(n)' n=4..5 --show genus");
    assert_eq!((&genera["cells"], &genera["tame"]), (&json!(["1^031", "4^146"]), &json!([true, false])));
    assert_eq!(shell.json("table 'coins(1>1,1>0,2>2; n)' n=0..2")["cells"], json!([0, "N", "D"]));
}

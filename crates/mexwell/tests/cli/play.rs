//! `solve`, `genus`, `compare` and `play`.

use std::io::Write;
use std::process::Stdio;

use serde_json::json;

use crate::support::{Ran, Shell};

fn played(shell: &Shell, line: &str, typed: &str) -> String {
    let mut child = shell.command(line).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(typed.as_bytes()).unwrap();
    let ran = Ran::from(child.wait_with_output().unwrap());
    assert_eq!(ran.status, 0);
    ran.out
}

#[test]
fn winning_moves_come_in_the_games_own_words() {
    let shell = Shell::new();
    for (position, words) in [
        ("'kayles(9) + *2'", "take pins 4 and 5 of the row of 9, leaving 3 and 4\n      → kayles(3,4) + *2"),
        ("chomp(3x4)", "1 winning move\n  bite row 2, column 3, leaving 4,2,2\n      → chomp(4,2,2)"),
        ("notakto(1) --misere", "1 winning move\n  mark the centre square of an empty board"),
        ("hackenbush(0-1,1-2)", "cut the edge 0-1, so that 1 more falls"),
        ("'coins(B>A, C>A, C>B; B,C,C)'", "slide a coin from B to A\n      → coins(B>A,C>A,C>B; A,C,C)"),
        ("wythoff(4,5)", "take 3 from both heaps, leaving 1 and 2"),
        ("node-kayles(a-b-c)", "take vertex b, and with it a, c"),
        ("sprouts(1) --misere", "join spot 1 of sprouts(1) to itself"),
    ] {
        let answer = shell.answer(&format!("solve {position}"));
        assert!(answer.contains(words), "{answer}");
    }
}

#[test]
fn the_answer_has_its_fields_and_its_working() {
    let shell = Shell::new();
    let answer = shell.json("solve '*1 + misere(*2)' --groups extra-move");
    let fields = ["outcome", "grundy", "winning_move_count", "truncated", "method", "groups_rule"]
        .map(|field| answer[field].clone());
    assert_eq!(json!(fields), json!(["N", 3, 1, false, "grundy", "extra-move"]));
    assert_eq!(answer["winning_moves"][0]["to"], "*1 + misere(*0)");
    assert!(shell.answer("solve 0.137(4,10,16) --explain").contains("0 ⊕ 3 ⊕ 2 = 1"));
}

#[test]
fn a_limit_gives_no_guess() {
    let shell = Shell::new();
    for line in [
        "solve 0.07(400) --misere --time-limit 0.2",
        "solve 0.6(10^18) --time-limit 0.2",
        "solve chomp(30x30)+*1",
    ] {
        let answer = shell.exits(3, &format!("{line} --json")).json();
        assert!(answer["outcome"].is_null() && answer["winning_move_count"].is_null(), "{line}");
    }
    assert_eq!(shell.run("genus 0.07(400) --time-limit 0.1 --json").json()["genus"], json!(null));
}

#[test]
fn an_answer_says_where_a_position_is_easily_taken_for_another() {
    let shell = Shell::new();
    for (position, note) in [
        ("treblecross(6)", "A board of 6 is treblecross(8)"),
        ("notakto(1)", "--misere"),
        ("node-kayles(K5)", "a single vertex"),
    ] {
        assert!(shell.answer(&format!("solve {position}")).contains(note), "{position}");
    }
    assert_eq!(shell.json("solve treblecross(6,7)")["notes"].as_array().unwrap().len(), 1);
    assert_eq!(shell.json("solve 'notakto(1) + 0.007(6)' --misere")["notes"], json!([]));
}

#[test]
fn vertex_names_stay_text_in_diagrams() {
    let shell = Shell::new();
    shell.write("board.txt", r#""<b>&amp;\""(" -> x"#);
    let position =
        shell.json("solve coins(@board.txt) --graph g.svg")["position"].as_str().unwrap().to_owned();
    assert!(shell.shows("g.svg", &position));
    shell.answer("solve coins(@board.txt) --graph g.dot");
    assert!(shell.read("g.dot").contains(r#"\"<b>&amp;amp;\\\\\\\"(\">x"#), "{}", shell.read("g.dot"));
    assert!(shell.read("g.dot").contains(r"\nN, value 1") && shell.read("g.dot").contains("0 -> 1"));
}

#[test]
fn bad_positions_name_their_place_and_cause() {
    let shell = Shell::new();
    for (arguments, cause) in [
        ("'coins(A>B; Q)'", "no vertex Q"),
        ("'coins(A-B; A)'", "write an arrow"),
        ("chomp(2,3)", "row 2 has 3 squares under 2"),
        ("nim(3,-1)", "cannot be negative (at character 7)"),
        ("hackenbush(0-1,2-3)", "not connected to the ground"),
        ("kayles", "a position needs heaps"),
        ("misere(*2) --misere", "do not combine"),
        ("misere(0.07(1))", "has no moves at the start"),
        ("{misere(*2)}", "cannot stand inside"),
        ("sprouts[AB]", "must occur twice"),
        ("hackenbush(5)", "not connected to the ground"),
        ("kayles(1,000,000)", "write 1000000"),
        ("notakto", "as in notakto(1)"),
        ("coins(@absent)", "cannot read absent"),
    ] {
        shell.refuses(&format!("solve {arguments}"), cause);
    }
}

#[test]
fn every_game_is_listed_with_an_example_that_plays() {
    let shell = Shell::new();
    let (text, list) = (shell.run("games").out, shell.json("games"));
    let games = list["games"].as_array().unwrap();
    assert!(games.len() > 30);
    for game in games {
        let [example, rules] = ["example", "rules"].map(|field| game[field].as_str().unwrap());
        assert!(text.contains(example) && text.contains(rules), "{example}");
        assert!(shell.run(&format!("play '{example}'")).out.contains("Your move:"), "{example}");
    }
}

#[test]
fn genus_and_compare_answer() {
    let shell = Shell::new();
    let genus = shell.json("genus kayles(5)");
    assert_eq!(json!([genus["genus"], genus["misere_grundy"], genus["tame"]]), json!(["4^146", 1, false]));
    assert_eq!(shell.json("genus kayles --heaps 7")["heaps"][7]["genus"], "2^20");
    assert_eq!(shell.json("compare 0.161 0.36")["first_difference"], 519);
    assert_eq!(shell.json("compare '*2 + *2' '*0'")["equal"], true);
    assert_eq!(shell.json("compare '*2 + *2' '*0' --misere")["distinguisher"], "*0");
    assert_eq!(shell.json("compare nim(2,2) nim(3,3) --within nim(3)")["equal"], true);
}

#[test]
fn a_game_is_played_to_its_end_with_hints_and_undo() {
    let shell = Shell::new();
    let game =
        played(&shell, "play kayles(5)", "undo\nnonsense\n1\nundo\nhint\npin 3 of 5\nkayles(1,1)\n1\n1\n");
    for line in [
        "nothing to undo",
        "none of the moves",
        "You can win: take pin 3 of the row of 5",
        "Moving kayles(5) to kayles(2,2) wins: its value goes from 4 to 0",
        "  I  I  I",
        "Mexwell has no move. You win.",
    ] {
        assert!(game.contains(line), "{line}: {game}");
    }
    let game = played(&shell, "play dawsons-chess(9) --misere --second", &"1\n".repeat(9));
    assert!(game.contains('♟') && game.ends_with("Mexwell wins.\n"), "{game}");
    let game = played(&shell, "play nim(1,2,4) --review", &format!("1\nwhy\n{}", "1\n".repeat(9)));
    assert_eq!(game.matches("Your move 1, from nim(1,2,4) to nim(2,4), threw away the win.").count(), 2);
}

#[test]
fn a_saved_search_is_a_claim_and_a_damaged_or_foreign_one_is_refused() {
    let (shell, line) = (Shell::new(), "solve cram(5x6) --max-moves 0 --checkpoint");
    assert_eq!(shell.json(&format!("{line} run"))["stated"], false);
    assert!(
        shell
            .answer(&format!("{line} run"))
            .contains("Grundy value 2\nFound by Grundy values.\nThis rests on a search that is stated")
    );
    let whole = shell.read("run");
    shell.write("changed", whole.replacen(r#""cost":6"#, r#""cost":7"#, 1));
    shell.write("newer", r#"{"kind":"mexwell-search","format":2}"#.to_owned() + "\n");
    shell.write("notes", "earlier work");
    for (line, cause) in [
        (format!("{line} changed"), "its checksum is wrong"),
        (format!("{line} newer"), "it has format 2"),
        (format!("{line} notes"), "not a search that Mexwell saved"),
        (format!("{line} run --misere"), "another search, of cram(5x6) in normal play"),
        ("solve cram(5x5) --checkpoint run".to_owned(), "another search"),
    ] {
        shell.refuses(&line, cause);
    }
    assert_eq!((shell.read("run"), shell.read("notes")), (whole, "earlier work".to_owned()));
}

#[test]
fn a_sheet_comes_as_text_and_json_and_says_how_far_it_holds() {
    let shell = Shell::new();
    assert!(shell.answer("strategy kayles --misere").contains("one heap of 25"));
    let sheet = shell.json("strategy 0.07 --misere --heaps 20");
    assert_eq!((&sheet["last_heap"], &sheet["play"]), (&20.into(), &"misere".into()));
    assert_eq!(
        shell.exits(3, "strategy 0.35 --misere --memory-limit 32MiB --threads 1 --json").json()["stopped_by"],
        "memory"
    );
    shell.refuses("strategy kayles --heaps 1e6", "at most 3000 heaps");
}

#[test]
fn a_mistake_gets_its_mend() {
    let shell = Shell::new();
    shell.refuses("solve nim 3 4 5", "did you mean `nim(3,4,5)`?");
    shell.refuses("table subtract{k^i}(j) i=0 j=0..3", "must grow with k");
}

//! What goes into a paper. Most of it needs `pdflatex` with TikZ, which `scripts/test` installs.

use std::process::Command;

use itertools::Itertools;

use crate::support::{Shell, fixture};

const BOARD: &str = r#"'coins(B>A, C>A, C>B, D>C, "50% & $x_1^éŁą"> D)'"#;

/// Compiles a document, which must neither fail, lose a character nor run into the margin.
fn compile(shell: &Shell, document: &str) {
    shell.write("paper.tex", document);
    let ran = Command::new("pdflatex")
        .args(["-halt-on-error", "-interaction=nonstopmode", "-no-shell-escape", "paper.tex"])
        .current_dir(shell.path(""))
        .output()
        .expect("pdflatex is installed");
    let log = String::from_utf8_lossy(&std::fs::read(shell.path("paper.log")).unwrap()).into_owned();
    assert!(
        ran.status.success() && !log.contains("Missing character") && !log.contains("Overfull \\hbox"),
        "{log}"
    );
}

#[test]
fn every_kind_of_section_compiles() {
    let shell = Shell::new();
    let saved = ["leader", "automaton", "counter", "stopped"];
    let saved = saved.map(|kind| format!("algebra {}", fixture(&format!("quotient-format-1-{kind}.json"))));
    let lines = [
        "quotient kayles --names x,z,w",
        "quotient 0.0",
        "quotient nim --heaps 0",
        "quotient 0.07 --heaps 24",
        "quotient 'subtract{2,5,27}'",
        "quotient '{{2},0} + chomp(2x3)'",
        &format!("quotient {BOARD}"),
        "algebra '<x_1,y | x_1^12=1, y^2=y>'",
        "table 'wythoff(i,j)' i=0..59 j=0..35",
        "table '*(2^i+1) + chomp(ix2)' i=0..4 --misere",
        "table 'kayles(i,j,k)' i=0..1 j=0..3 k=0..20 --show genus",
        "sequence kayles",
        "sequence 0.6 --heaps 3000",
        "sequence 'subtract{k^2 if k!=3}' --misere",
        "strategy kayles --misere",
        "strategy notakto --misere",
        "strategy 0.26 --misere",
        "strategy 0.07 --misere --heaps 27",
        "strategy turning-corners",
        "strategy dawsons-chess(4)",
        "genus kayles",
        "genus '*[[4,2],4,3,1]'",
        "solve 'kayles(4) + nim(13,22)' --explain",
        "solve 'kayles(5,9)' --misere --explain",
        "solve 'wythoff(10^9,5) ' --explain",
        "solve 'coins(a>b,b>a,b>c,c>c,c>d; a) + *1' --explain",
    ];
    let documents = lines.into_iter().chain(saved.iter().map(String::as_str));
    let documents = documents.map(|line| shell.answer(&format!("{line} --format latex"))).collect_vec();
    compile(&shell, &documents[0]);
    // The others share the first one's preamble, as they would in a paper.
    let parts = documents.iter().map(|document| document.split("% Copy").collect_vec()).collect_vec();
    let bodies = parts.iter().map(|parts| format!("%{}", parts[1])).join("");
    assert!(!bodies.contains("\\symbol"));
    compile(&shell, &format!("{}{bodies}%{}", parts[0][0], parts[0][2]));
}

#[test]
fn a_section_has_the_theorem_the_table_and_the_strategy() {
    let kayles = Shell::new().answer("quotient kayles --names x,z,w --format latex");
    for part in [
        r"$x = \Phi(H_{1})$",
        r"\langle x,\allowbreak",
        r"$\Phi(H_{n+12}) = \Phi(H_n)$ for all $n \ge 71$",
        r"$n$ & 1 & 2 & 3 & 4 & 5 & 6 & 7 & 8 & 9 & 10 & 11 & 12 \\",
        r"$0+$ & $\underline{x}$",
        r"\item an odd number of heaps of 1, 4 or 20 + an even number of heaps of 9, 12 or 17",
    ] {
        assert!(kayles.contains(part), "{part}: {kayles}");
    }
    let last_row = kayles.lines().find(|line| line.starts_with("$72+$")).unwrap();
    assert!(!last_row.contains("underline") && !kayles.contains("$84+$"));
}

#[test]
fn figures_compile_as_tikz_and_as_pdf() {
    let (shell, mut body) = (Shell::new(), String::new());
    let board = format!("quotient {BOARD} --board");
    let lines = [
        "algebra 0.75 --graph",
        &board,
        "solve '{{2},0} + *1' --graph",
        "sequence 0.77 --plot",
        "table 'wythoff(i,j)' i=0..9 j=0..9 --plot",
    ];
    for (number, line) in lines.iter().enumerate() {
        ["tex", "pdf"].iter().for_each(|kind| drop(shell.answer(&format!("{line} f{number}.{kind}"))));
        body += &format!("\\input{{f{number}.tex}}\n\n\\includegraphics[width=8cm]{{f{number}.pdf}}\n\n");
    }
    let (order, board) = (shell.read("f0.tex"), shell.read("f1.tex"));
    assert!(order.contains("{$b, ab, b^{2}, ab^{2}$}") && !order.contains("Divisibility"), "{order}");
    assert!(
        board.contains("{C};") && board.contains("{$b$};") && board.contains(r"50\% \& \$x\_1"),
        "{board}"
    );
    compile(
        &shell,
        &format!(
            "\\documentclass{{article}}\\usepackage{{tikz}}\\begin{{document}}\\centering\n{body}\\end{{document}}"
        ),
    );
    shell.refuses("table 'wythoff(i,j)' i=0..1 j=0..1 --plot map.jpg", ".pdf or .tex");
    assert!(shell.run("quotient 0.75 --board b.svg").err.contains("only a coin game"));
}

#[test]
fn generators_are_renamed_everywhere() {
    let shell = Shell::new();
    assert!(
        shell.answer("quotient 0.75 --names 'c, z_1'").contains("<c,z_1,a | c^2=1, z_1^3=z_1, z_1a=cz_1")
    );
    let structure = shell.json("algebra 0.75 --names 'x z w'");
    assert_eq!(structure["strategy"]["exceptional_p"][0], "x");
    assert_eq!(shell.json("algebra 0.75 --names x,z,w --word zw")["normal_form"], "xz");
    // The search for 0.776 has no end in sight.
    shell.refuses("quotient 0.776 --time-limit none --names x,x", "twice");
    shell.refuses("quotient 0.776 --time-limit none --names alpha", "one letter");
    shell.refuses("quotient 0.776 --time-limit none --board b.svg", "only a coin game");
    let ran = shell.run("quotient 0.75 --names x,y,z,w");
    assert!(ran.status == 2 && ran.err.contains("4 for 3") && ran.out.contains("<a,b,c |"), "{}", ran.err);
}

#[test]
fn gap_gets_phi() {
    let gap = Shell::new().answer("quotient 0.33 --format gap");
    let phi = "phiValues := [\n  One(Q), Q.1^1, Q.2^1, One(Q)\n];;\nphi := heap -> phiValues[1 + Minimum(heap, 1 + (heap - 1) mod 3)];;\n";
    assert!(gap.ends_with(phi), "{gap}");
    assert!(Shell::new().answer("quotient *2 --format gap").contains("# heap 2: *2\n"));
}

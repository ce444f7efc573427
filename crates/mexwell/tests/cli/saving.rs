//! What is written must harm nothing, and must be readable.

use crate::support::Shell;

#[cfg(unix)]
#[test]
fn a_link_is_followed_even_if_its_target_is_not_there_yet() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let shell = Shell::new();
    std::fs::create_dir(shell.path("folder")).unwrap();
    for (link, target) in
        [("first.json", "folder/second.json"), ("folder/second.json", "q.json"), ("loop", "loop")]
    {
        symlink(target, shell.path(link)).unwrap();
    }
    shell.answer("quotient 0.77 --out first.json");
    shell.answer("check folder/q.json");
    shell.write("plain", "");
    let mode = |name| shell.path(name).metadata().unwrap().permissions().mode();
    assert_eq!(mode("folder/q.json"), mode("plain"));
    assert!(shell.path("first.json").is_symlink() && shell.path("folder/second.json").is_symlink());
    shell.refuses("quotient 0.77 --out loop", "circle");
}

#[test]
fn an_msv_file_is_written_only_if_it_can_be_read() {
    let shell = Shell::new();
    shell.refuses("quotient subtract{1,20000} --heaps 4 --out x.msv", "at most 10000 digits");
    shell.refuses("quotient cut{63} --heaps 4 --out x.msv", "at most 63 heaps");
    assert!(!shell.path("x.msv").exists());
    for game in ["subtract{1,9000}", "cut{62}"] {
        shell.answer(&format!("quotient {game} --heaps 4 --out x.msv"));
        shell.answer("check x.msv");
    }
}

#[test]
fn gap_input_says_which_heaps_it_covers() {
    let shell = Shell::new();
    let infinite = shell.answer("quotient 0.3122 --format gap");
    assert!(
        infinite.starts_with(
            "# Q, P and phi hold only for sums of the heaps up to 6.\n# The quotient is infinite"
        )
    );
    assert!(shell.answer("quotient 0.77 --format gap").starts_with("F := "));
}

#[cfg(unix)]
#[test]
fn ctrl_c_leaves_an_earlier_picture_whole() {
    let shell = Shell::new();
    for line in ["table 0.07(i) i=400..500 --misere", "sequence 0.6"] {
        shell.write("m.svg", "whole");
        let ran = shell.signalled(&format!("{line} --plot m.svg"), "INT");
        assert!(ran.status == 3 && ran.err.contains("the picture is not drawn"), "{}", ran.err);
        assert_eq!(shell.read("m.svg"), "whole");
    }
}

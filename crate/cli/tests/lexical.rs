use std::fs;
use std::process::Command;

/// The exit status, standard output and standard error, run among a few sample files.
fn tarn(arguments: &[&str]) -> (i32, String, String) {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        ("rules.l", "%%\r\n[a-z]+  return ID;\r\n[ \\n]  ;\r\n"),
        ("input.txt", "\u{feff}one two\n3"),
        ("table.csv", "State,a\n->p,q\n*q,q\n"),
    ];
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    let output =
        Command::new(env!("CARGO_BIN_EXE_tarn")).args(arguments).current_dir(&folder).output().unwrap();
    let [out, error] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), out, error)
}

#[test]
fn a_regex_gives_its_reading_sizes_and_table() {
    let (status, out, _) = tarn(&["regex", "-?(a|b)*abb"]);
    assert!(
        status == 0
            && out.starts_with("Read as (-?)((a|b)*)abb\nStates: NFA 14, DFA 6, Minimal DFA 5\n\n| State |"),
        "{out}"
    );
    let (status, _, error) = tarn(&["regex", "(a"]);
    assert!(status == 1 && error.contains("not closed"));
}

#[test]
fn verdicts_set_the_exit_status() {
    assert_eq!(
        tarn(&["regex", "a+", "--test", "aa", "--test", ""]),
        (1, "accepted\taa\nrejected\t\n".into(), String::new())
    );
    assert_eq!(tarn(&["regex", "--file", "table.csv", "--compare", "a+"]).0, 0);
    let (status, out, _) = tarn(&["regex", "a+", "--compare", "a*"]);
    assert!(status == 1 && out.contains("only the right accepts ε"));
}

#[test]
fn steps_are_listed_and_exported() {
    let (_, out, _) = tarn(&["regex", "ab", "--steps", "subset"]);
    assert!(out.lines().count() == 8 && out.contains("2. move(A, a) = {1}"), "{out}");
    let (_, out, _) =
        tarn(&["regex", "ab", "--steps", "thompson", "--at", "1", "--export", "tikz", "--machine", "nfa"]);
    assert_eq!(out.matches("\\node").count(), 2);
}

#[test]
fn a_scan_lists_tokens_and_shows_where_it_is_stuck() {
    let (status, out, error) = tarn(&["scan", "rules.l", "input.txt"]);
    assert_eq!((status, out.as_str()), (1, "ID\tone\nID\ttwo\n"));
    assert!(error.contains("No rule matches here") && error.contains("input.txt:2:1"), "{error}");
    assert!(tarn(&["scan", "rules.l", "--generate", "python"]).1.contains("(\"ID\", STAY, 0)"));
}

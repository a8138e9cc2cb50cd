//! `tarn grade`, as a shell runs it.

use std::process::{Command, Output};

/// Asks for a regex for the language of `a+`.
const LINK: &str = "https://example.org/#v1.eJwVyssJwCAQBcBW5F0jFmATqWGJDxHjh9WDIPYeMufZ6BLpuKhPGoTf6NpKn_C4K01TU5rSiIPFlJH_kVMN8FBGLliUFvjCQy6ccz5_8xr-";

fn grade(link: &str, class: &str) -> Output {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, class).unwrap();
    Command::new(env!("CARGO_BIN_EXE_tarn")).args(["grade", link]).arg(file.path()).output().unwrap()
}

#[test]
fn prints_a_verdict_and_a_reason_for_each_row() {
    let output = grade(LINK, "Name;Answer\r\nS 1;aa*\r\nS 2;a*\r\n");
    assert!(output.status.success());
    assert_eq!(
        String::from_utf8(output.stdout).unwrap(),
        "\u{feff}name,verdict,reason,answer\n\
         S 1,right,The regex accepts exactly the strings of the language.,aa*\n\
         S 2,wrong,\"The regex accepts the empty string, which is not in the language.\",a*\n"
    );
}

#[test]
fn a_damaged_link_grades_nobody() {
    let output = grade(&LINK[..LINK.len() - 9], "name,answer\nS 1,a+\n");
    assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0));
    assert!(String::from_utf8(output.stderr).unwrap().contains("damaged"));
}

//! `tarn grade`.

use crate::{Folder, tarn};

/// Asks for a regex for the language of `a+`.
const LINK: &str = "https://example.org/#v1.eJwVyssJwCAQBcBW5F0jFmATqWGJDxHjh9WDIPYeMufZ6BLpuKhPGoTf6NpKn_C4K01TU5rSiIPFlJH_kVMN8FBGLliUFvjCQy6ccz5_8xr-";

#[test]
fn prints_a_verdict_and_a_reason_for_each_row() {
    let folder = Folder::with(&[("class.csv", "Name;Answer\r\nS 1;aa*\r\nS 2;a*\r\n")]);
    let ran = folder.tarn(&format!("grade {LINK} class.csv"), "");
    assert_eq!(ran.status, 0);
    assert_eq!(ran.err, "The names are under “Name”, and the answers under “Answer”.\n1 of 2 are right.\n");
    assert_eq!(
        ran.out,
        "\u{feff}name,verdict,reason,answer\n\
         S 1,right,The regex accepts exactly the strings of the language.,aa*\n\
         S 2,wrong,\"The regex accepts the empty string, which is not in the language.\",a*\n"
    );
}

#[test]
fn a_damaged_link_grades_nobody() {
    let ran = tarn(&format!("grade {}", &LINK[..LINK.len() - 9]), "name,answer\nS 1,a+\n");
    assert!(ran.status == 2 && ran.out.is_empty() && ran.err.contains("damaged"), "{ran:?}");
}

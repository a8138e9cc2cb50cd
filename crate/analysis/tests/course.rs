//! Making exercises, checking answers and grading a class.

use tarn_analysis::course::{
    Recipe, RecipeKind, Submission, Task, Verdict, check_answer, make_task, read_class, write_grades,
};

fn task(kind: RecipeKind, model: &str, adjust: impl FnOnce(&mut Recipe)) -> Task {
    let mut recipe = Recipe { kind, model: model.into(), ..Recipe::default() };
    adjust(&mut recipe);
    let made = make_task(&recipe);
    assert_eq!(made.diagnostics, []);
    made.task.unwrap()
}

#[track_caller]
fn right(task: &Task, answer: &str) {
    let verdict = check_answer(task, answer);
    assert!(verdict.correct, "{}", verdict.reason);
}

#[track_caller]
fn wrong(task: &Task, answer: &str, reason: &str) {
    let verdict = check_answer(task, answer);
    assert!(!verdict.correct && verdict.reason.contains(reason), "{verdict:?}");
}

#[test]
fn a_regex_is_checked_by_its_language() {
    let task = task(RecipeKind::Regex, "(a|b)*abb", |_| {});
    right(&task, "(a*b*)*abb");
    wrong(&task, "(a|b)*bb", "accepts `bb`, which is not in the language");
    wrong(&task, "a*abb", "rejects `babb`, which is in the language");
    wrong(&task, "((a|b)*abb)?", "accepts the empty string");
    wrong(&task, "(a|b)*a(a|b){30}", "limit");
    wrong(&task, "  a b\n-> p p p", "asks for a regex");
    wrong(&task, " ", "no answer");
}

#[test]
fn a_table_is_checked_whatever_its_states_are_called() {
    let task = task(RecipeKind::Table, "ab*", |recipe| recipe.minimal = true);
    right(&task, "   a  b\n*end - end\n-> 시작 end -");
    right(&task, "   a b\n-> p q x\n*q x q\nx x x");
    wrong(&task, "   a b\n-> p q -\n*q - r\n*r - q", "3 states where 2 are enough");
    wrong(&task, "   a b\n-> p {p,q} -\n*q - q", "not a DFA");
    wrong(&task, "   a b\n-> p q -\n*q q q", "accepts `aa`");
    wrong(&task, "   a b\n-> p z -", "`z` has no row");
    wrong(&task, "ab*", "not a table");
}

#[test]
fn a_derivation_is_checked_blank_by_blank_up_to_renaming() {
    // The conclusion's type and rule, and the premise's type.
    let task = task(RecipeKind::Derivation, "fn (x: int) -> [ ]", |recipe| recipe.blanks = vec![1, 2, 3]);
    right(&task, "int -> 'a list\nFn\n'a list");
    right(&task, "(int → β list); T-FN; β list");
    wrong(&task, "int -> 'a list; Fn; 'b list", "variables do not agree");
    assert_eq!(check_answer(&task, "int; Fn").blanks, [0, 2]);
}

#[test]
fn a_variable_that_is_shown_keeps_its_name() {
    let task = task(RecipeKind::Derivation, "fn x -> x", |recipe| recipe.blanks = vec![3]);
    right(&task, "'a");
    wrong(&task, "'z", "variables do not agree");
}

#[test]
fn a_subtyping_derivation_wants_its_premises_the_right_way_round() {
    let task = task(RecipeKind::Subtyping, "top -> int <: int -> int", |recipe| recipe.blanks = vec![4, 5]);
    right(&task, "int; top");
    wrong(&task, "top; int", "2 of 2 blanks are wrong");
}

#[test]
fn a_program_is_checked_by_its_most_general_type() {
    let task = task(RecipeKind::Program, "fn a -> fn b -> a", |recipe| recipe.r#type = true);
    right(&task, "\\x y -> x");
    wrong(&task, "\\x y -> y", "The program's type is");
    wrong(&task, "fail \"anything\"", "The program's type is");
    wrong(&task, "let x = 1;\nx + true", "Line 2:");
}

#[test]
fn the_ending_tests_what_a_program_declares() {
    let model = "let double = fn n -> n * 2;\n{ print_int (double 4); double 21 }";
    let task = task(RecipeKind::Program, model, |recipe| (recipe.output, recipe.ending) = (true, true));
    right(&task, "let double = fn n -> n + n; // mine\r\ndouble 1");
    wrong(&task, "let double = fn n -> n + 4;", "Line 2 of the output is `25`, not `42`");
    wrong(&task, "{ print_int 8; 42 }", "double");
    wrong(&task, "let rec double = fn n -> double n;", "steps");
}

#[test]
fn an_answer_may_be_a_link() {
    let task = task(RecipeKind::Regex, "a+", |_| {});
    let link = "https://example.org/tarn/#v1.eJyrVipKTU-t0CvOLy1KTlWyUkpM1FKqBQBb0geB";
    right(&task, link);
    wrong(&task, &link[..link.len() - 6], "damaged");
}

fn rows(csv: &str) -> Vec<(String, String)> {
    let class = read_class(csv);
    assert_eq!(class.diagnostics, []);
    class.submissions.into_iter().map(|Submission { name, answer }| (name, answer)).collect()
}

#[test]
fn a_class_file_is_read_as_spreadsheets_save_it() {
    let clean = rows("name,answer\nS 1,\"a{1,2};\"\n학생 2,\"x\ny\"\n");
    assert_eq!(clean, [("S 1".into(), "a{1,2};".into()), ("학생 2".into(), "x\ny".into())]);
    for saved in [
        "\u{feff}Name;Answer\r\nS 1;\"a{1,2};\"\r\n학생 2;\"x\ny\"",
        "Week 3: names and answers,,\n,,\nTimestamp,Your answer,Student name\n1,\"a{1,2};\",S 1\n,,\n2,\"x\ny\",학생 2\n",
        "sep=;\nFirst name;Last name;Response\nS;1;\"a{1,2};\"\n학생;2;\"x\ny\"\n",
        "```csv\nname,answer\nS 1,\"a{1,2};\"\n학생 2,\"x\ny\"\n```\n",
        "name\tanswer\nS 1\ta{1,2};\n학생 2\t\"x\ny\"\n",
    ] {
        assert_eq!(rows(saved), clean, "{saved}");
    }
}

#[test]
fn an_ambiguous_class_file_is_refused_with_the_cause() {
    for (csv, cause) in [
        ("S 1,a*\nS 2,b*", "No row has the headings"),
        ("name,Answer 1,Answer 2\nS 1,a,b", "Both “Answer 1” and “Answer 2”"),
        ("name,answer\nS 1,a{1,2}", "“S 1” has more cells"),
        ("name,answer\nS 1,\"a\nS 2,b\n", "quote"),
    ] {
        let message = &read_class(csv).diagnostics[0].message;
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn no_grade_cell_is_a_formula() {
    let grade = |name: &str, answer: &str| {
        (Submission { name: name.into(), answer: answer.into() }, Verdict::default())
    };
    let written = write_grades(&[grade("=1+1", "-x"), grade("@S", " +2"), grade("S", "a,\"b\"")]);
    let expected =
        "\u{feff}name,verdict,reason,answer\n'=1+1,wrong,,'-x\n'@S,wrong,,' +2\nS,wrong,,\"a,\"\"b\"\"\"\n";
    assert_eq!(written, expected);
}

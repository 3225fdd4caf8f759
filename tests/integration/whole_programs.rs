//! `check` on whole programs, which it plays on a terminal. How their text is read and judged is
//! tested in `src/bots/whole`. A test that needs a compiler passes without it, and says so.
#![cfg(target_os = "linux")]

use std::fs;
use std::process::Output;

use serde_json::{Value, json};

use crate::common::Home;

const PATH: &str = "/usr/bin:/bin";
const CLASS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/bots/class");
const PROGRAMS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/programs");

fn lacks(tool: &str) -> bool {
    let is_absent = which::which_in(tool, Some(PATH), ".").is_err();
    if is_absent {
        eprintln!("skipped: it needs {tool}");
    }
    is_absent
}

fn run(home: &Home, options: &str, program: &str, path: &str) -> Output {
    let mut command = home.command(&format!("check {options} --trust --seed 1"));
    command.arg(program).env("PATH", path).current_dir(home.path()).output().unwrap()
}

fn report(home: &Home, options: &str, program: &str) -> Value {
    let output = run(home, &format!("{options} --json"), program, PATH);
    serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"))
}

/// The verdict, and then the five parts of the game.
fn marks(report: &Value) -> String {
    let parts = ["starts", "shows_board", "asks_again", "stops", "announces"];
    let parts = parts.map(|part| report["parts"][part].as_str().unwrap());
    format!("{}: {}", report["verdict"].as_str().unwrap(), parts.join(" "))
}

fn assert_example(tool: &str, file: &str, expected: &str) {
    if !lacks(tool) {
        let report = report(&Home::new(), "tictactoe", &format!("{CLASS}/{file}"));
        assert_eq!(marks(&report), expected, "{report}");
    }
}

#[test]
fn c_is_built_and_played() {
    assert_example("cc", "overwrites_a_cell.c", "two players: yes yes no yes yes");
}

#[test]
fn cpp_from_windows_is_built_and_played() {
    assert_example("c++", "made_on_windows.cpp", "legal: yes yes yes yes yes");
}

#[test]
fn java_is_built_and_played() {
    assert_example("javac", "ties_too_soon/Game.java", "legal: yes yes yes yes no");
}

#[test]
fn javascript_is_played() {
    assert_example("node", "for_two_people.js", "two players: yes yes yes yes yes");
}

#[test]
fn any_command_is_played_and_its_pauses_are_skipped() {
    let command = format!("sh {}", shell_words::quote(&format!("{PROGRAMS}/pauses.sh")));
    let report = report(&Home::new(), "treblecross --play", &command);
    assert_eq!(marks(&report), "two players: yes yes yes yes yes", "{report}");
    assert_eq!([&report["winner"], &report["score"]], [&json!("maker"), &json!(5)]);
}

#[test]
fn a_function_that_needs_its_game_is_judged_by_playing_in_its_own_numbering() {
    if lacks("python3") {
        return;
    }
    let (home, file) = (Home::new(), format!("{PROGRAMS}/keeps_its_own_list.py"));
    let report = report(&home, "tictactoe --feedback out", &file);
    assert_eq!(marks(&report), "legal: yes yes yes yes yes", "{report}");
    let feedback = fs::read_to_string(home.path().join("out/keeps_its_own_list.txt")).unwrap();
    let better = report["examples"][0]["better"].as_u64().unwrap() + 1;
    let parts =
        ["is complete", "not asked for", "7 | 8 | 9", &format!("but {better} wins at once")];
    assert!(parts.iter().all(|part| feedback.contains(part)), "{feedback}");
}

#[test]
fn only_what_is_expected_is_a_fault() {
    let (home, first_free) = (Home::new(), "sh -c 'read b; p=${b%%.*}; echo ${#p}'");
    let row = |options: &str| {
        let output = run(&home, &format!("treblecross --size 6 --csv{options}"), first_free, PATH);
        String::from_utf8(output.stdout).unwrap()
    };
    assert!(row("").starts_with("name,id,verdict,score,starts,"), "{}", row(""));
    assert!(row("").contains(",legal,1,none,none,none,none,none,yes,none,no,no,,"), "{}", row(""));
    assert!(row(" --expect Wins,blocks").contains(",no,none,no,no,\"Its computer misses a win"));
}

#[test]
fn what_this_machine_lacks_costs_nothing_and_is_named() {
    let home = Home::new();
    for (file, source, path, said) in [
        ("game.c", "int main(void) {}", "", "a C compiler"),
        ("game.py", "import no_such_package\ninput()", PATH, "pip install no_such_package"),
        ("window.py", "import tkinter\ntkinter.Tk().mainloop()", PATH, "opens a window"),
    ] {
        if path.is_empty() || !lacks("python3") {
            fs::write(home.path().join(file), source).unwrap();
            let output = run(&home, "tictactoe --json", file, path);
            let report: Value = serde_json::from_slice(&output.stdout).unwrap();
            assert_eq!(marks(&report), format!("unjudged:{}", " unknown".repeat(5)), "{report}");
            assert!(
                report["score"].is_null() && report["problem"].as_str().unwrap().contains(said)
            );
        }
    }
}

#[test]
fn a_source_that_does_not_build_is_shown_its_error() {
    if lacks("cc") {
        return;
    }
    let home = Home::new();
    fs::write(home.path().join("game.c"), "int main(void) {\n return 0\n}\n").unwrap();
    let report = report(&home, "tictactoe", "game.c");
    assert_eq!(marks(&report), "broken: no none none none none");
    assert!(
        report["problem"].as_str().unwrap().starts_with("It does not build: game.c:2:"),
        "{report}"
    );
}

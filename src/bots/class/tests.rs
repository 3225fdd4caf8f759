//! Classes as they come, written to a temporary folder and read again.

use std::fs;

use tempfile::TempDir;

use super::*;
use crate::bots::program::archive::tests::packed;
use crate::game::Game;

const GAME: &[u8] = b"def computer_move(board):\n    return board.index(' ')\n";
const STARTER: &[u8] = b"def computer_move(board):\n    '''Tic-Tac-Toe.'''\n    pass  # To do\n";
const NOTEBOOK: &[u8] = br#"{"cells": [{"cell_type": "code", "source": ["input()"]}]}"#;

type Files<'a> = &'a [(&'a str, &'a [u8])];

/// A folder that holds `files` twice: in `class`, and in `class.zip`.
fn written(files: Files<'_>) -> TempDir {
    let root = tempfile::tempdir().unwrap();
    for (name, data) in files {
        let path = root.path().join("class").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, data).unwrap();
    }
    fs::write(root.path().join("class.zip"), packed(files)).unwrap();
    root
}

/// For each entry of `arguments`: its label and id, and then its sources or why it has none.
fn rows_of(root: &TempDir, arguments: &[&str]) -> Vec<String> {
    let arguments: Vec<_> =
        arguments.iter().map(|it| root.path().join(it).display().to_string()).collect();
    let assignment = Assignment { game: Game::TicTacToe, function: None };
    let row = |entry: &Entry| {
        let found = match &entry.program {
            Ok(Program::HandIn(handin)) => {
                let names = handin.sources.iter().map(|it| it.strip_prefix(&handin.folder));
                let names = names.map(|name| name.unwrap().to_string_lossy().replace('\\', "/"));
                names.collect::<Vec<_>>().join(" ")
            }
            Ok(Program::Command(..)) => "a command".into(),
            Err(unusable) => format!("{:?}", unusable.kind),
        };
        format!("{} {}: {found}", entry.label, entry.id.as_deref().unwrap_or("-"))
    };
    let class = Class::find(&arguments, None, assignment).unwrap();
    let mut rows: Vec<_> = class.entries.iter().map(row).collect();
    rows.sort();
    rows
}

/// The rows of a class, which are the same whether it is zipped or not.
fn rows(files: Files<'_>) -> Vec<String> {
    let root = written(files);
    assert_eq!(rows_of(&root, &["class.zip"]), rows_of(&root, &["class"]));
    rows_of(&root, &["class"])
}

#[test]
fn a_canvas_export_has_one_row_for_each_student() {
    let found = rows(&[
        ("byronada_11_501_main-2.py", b"import rules_2_3\ninput()"),
        ("byronada_11_502_rules_2_3-1.py", GAME),
        ("byronada_11_503_answers.txt", b""),
        ("de_morgan_LATE_12_504_lab.ipynb", NOTEBOOK),
        ("leekim_13_505_lab.zip", &packed(&[("in.zip", &packed(&[("lab/game.py", GAME)]))])),
        ("leekim_14_506_lab.pdf", b""),
        ("noethere_15_text.html", b""),
        ("LATE_anon_Xy3ab_507_lab.rar", b""),
    ]);
    let expected = [
        "anon Xy3ab: Unjudged",
        "byronada 11: main.py rules_2_3.py",
        "de_morgan 12: lab.py",
        "leekim (13) 13: lab/in/lab/game.py",
        "leekim (14) 14: Missing",
        "noethere 15: Missing",
    ];
    assert_eq!(found, expected);
}

#[test]
fn numbers_in_the_names_of_a_plain_class_join_no_students() {
    let found = rows(&[("lab_5_1_ada.py", GAME), ("lab_5_1_bob.py", GAME), ("notes.txt", b"")]);
    assert_eq!(found, ["lab_5_1_ada -: lab_5_1_ada.py", "lab_5_1_bob -: lab_5_1_bob.py"]);
}

#[test]
fn a_moodle_export_has_one_row_for_each_student_with_or_without_folders() {
    let found = rows(&[
        ("Ada Byron_21_assignsubmission_file_/game.py.txt", GAME),
        ("Ada Byron_21_assignsubmission_onlinetext_/onlinetext.html", b""),
        ("Zoë Li_22_assignsubmission_file_my_main.py", b"import rules\ninput()"),
        ("Zoë Li_22_assignsubmission_file_rules.py", GAME),
        ("Kim Lee_23_assignsubmission_onlinetext/onlinetext.html", b""),
    ]);
    assert_eq!(
        found,
        ["Ada Byron 21: game.py", "Kim Lee 23: Missing", "Zoë Li 22: my_main.py rules.py"]
    );
}

#[test]
fn a_gradescope_export_has_one_row_for_each_member_of_a_group() {
    let list = "---\nsubmission_9:\n  :submitters:\n  - :name: Ada Byron\n    :sid: '007'\n  \
        - :name: Kim Lee\n    :sid:\n    :email: kim@example.org\n  :score: 0.0\n\
        submission_10:\n  :submitters:\n  - :name: Zoë Li\n    :sid: 33\n";
    let found = rows(&[
        ("assignment_5_export/submission_metadata.yml", list.as_bytes()),
        ("assignment_5_export/submission_9/game.py", GAME),
        ("assignment_5_export/submission_11/game.py", GAME),
    ]);
    let expected = [
        "Ada Byron 007: game.py",
        "Kim Lee kim@example.org: game.py",
        "Zoë Li 33: Missing",
        "submission_11 -: game.py",
    ];
    assert_eq!(found, expected);
}

#[test]
fn a_zipped_folder_is_the_class_and_a_bad_zip_spoils_only_its_student() {
    let root = written(&[("lab5/ada.c", b""), ("lab5/bob.zip", b"no"), ("__MACOSX/._lab5", b"")]);
    assert_eq!(rows_of(&root, &["class.zip"]), ["ada -: ada.c", "bob -: Unjudged"]);
}

#[test]
fn the_finished_program_is_chosen_whatever_its_name() {
    let whole = b"board = [' '] * 9\nwhile True:\n    board[int(input())] = 'X'\n";
    let longer = [GAME, b"print(1)\n"].concat();
    let notes = b"title = 'Tic-Tac-Toe'\n".repeat(50);
    for (chosen, others) in [
        (("arnold_tictactoe.py", GAME), vec![("tictactoe.py", STARTER)]),
        (("game_latest.py", whole), vec![("tictactoe.py", STARTER), ("main.py", b"")]),
        (("game_old.py", GAME), vec![("tictactoe.py", STARTER)]),
        (("contest.py", GAME), vec![("gameOld.py", &longer[..]), ("backup/a.py", &longer)]),
        (("game.py", GAME), vec![("check.py", b"import unittest, game\n")]),
        (("game.py", whole), vec![("notes.py", &notes[..])]),
        (("5/game.py", STARTER), vec![("4/sum.py", b"print(int(input()) + 1)")]),
        (("5/tictactoe.py", GAME), vec![("6/treblecross.py", &longer)]),
        (
            ("mine.c", b"int main() { getchar(); /* board */ }"),
            vec![("tictactoe.c", b"int main() {}")],
        ),
    ] {
        let files = others.into_iter().chain([chosen]).map(|it| (format!("a/{}", it.0), it.1));
        let files: Vec<_> = files.collect();
        let root = written(&files.iter().map(|it| (&*it.0, it.1)).collect::<Vec<_>>());
        assert_eq!(rows_of(&root, &["class"]), [format!("a -: {}", chosen.0)]);
    }
}

#[test]
fn a_program_has_the_sources_that_go_with_it() {
    let found = rows(&[
        ("c/src/main.cpp", b"#include \"board.h\"\n#include \"whole.cpp\"\nint main () {}"),
        ("c/src/whole.cpp", b""),
        ("c/src/other.cpp", b"int main(){}"),
        ("c/include/board.h", b""),
        ("c/lib/grid.cpp", b"#include \"board.h\"\n// main()"),
        ("java/Main.java", b"class Main { Board b; void main() { new Scanner(\"Unused\"); } }"),
        ("java/Parts.java", b"class Board { Cell c; } enum Cell {}"),
        ("java/old/Board.java", b"class Board {}"),
        ("java/Unused.java", b"class Unused {"),
        ("js/index.js", b"const rules = require('./lib/rules');"),
        ("js/lib/rules.js", b"exports.size = 3;"),
    ]);
    let expected = [
        "c -: src/main.cpp lib/grid.cpp",
        "java -: Main.java Parts.java",
        "js -: index.js lib/rules.js",
    ];
    assert_eq!(found, expected);
}

#[test]
fn a_file_that_is_named_gets_what_it_imports_and_nobody_elses_work() {
    let root = written(&[
        ("main.py", b"import random, bob\nfrom lib import rules\n# import marks"),
        ("lib/rules.py", b"from graphics import *"),
        ("graphics.py", b""),
        ("random.py", b"import random"),
        ("marks.py", b""),
        ("bob.py", b""),
    ]);
    let expected = ["bob -: bob.py", "main -: main.py lib/rules.py graphics.py"];
    assert_eq!(rows_of(&root, &["class/main.py", "class/bob.py"]), expected);
    assert!(rows_of(&root, &["class"]).contains(&"main -: main.py".into()));
}

#[cfg(unix)]
#[test]
fn a_link_brings_nothing_into_a_students_files() {
    let root = written(&[("ada/lab.ipynb", NOTEBOOK), ("solution.txt", GAME)]);
    let at = |path: &str| root.path().join("class").join(path);
    std::os::unix::fs::symlink(at("solution.txt"), at("ada/tictactoe.py")).unwrap();
    assert_eq!(rows_of(&root, &["class"]), ["ada -: lab.py"]);
}

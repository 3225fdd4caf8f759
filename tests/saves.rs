//! Nothing played is lost, with the real binary.

mod common;

use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::{fs, thread};

use common::{DOWN, Home, Terminal};
use rustix::process::Signal;
use serde_json::json;

const STRIP: &str = "treblecross --size 9";

/// Every file under `folder`, with its contents.
fn files(folder: &Path) -> Vec<(PathBuf, Vec<u8>)> {
    let mut found = Vec::new();
    for path in fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()) {
        match fs::read(&path) {
            Ok(bytes) => found.push((path, bytes)),
            Err(_) => found.extend(files(&path)),
        }
    }
    found.sort();
    found
}

fn resume(home: &Home) -> Terminal {
    let mut game = home.start("");
    game.expect("▸ Continue").send("\r").expect("Cursor on");
    game
}

#[test]
fn a_killed_game_continues_with_its_redo_line() {
    let home = Home::new();
    let mut game = home.start(STRIP);
    game.expect("Cursor on").send("0\r4\r8\ru");
    let stored = |(path, bytes): &(PathBuf, Vec<u8>)| {
        path.extension().is_some()
            && String::from_utf8_lossy(bytes).contains(r#"[0,4,8],"played":2"#)
    };
    game.until("saved", |_| files(&home.data()).iter().any(stored)).signal(Signal::KILL).wait();
    resume(&home).send("r8\r").expect("Cell 8 is taken");
}

#[test]
fn a_game_passes_between_the_two_front_ends() {
    let home = Home::new();
    home.pipe(STRIP, "0\n");
    assert!(resume(&home).send("4\rq").wait().success());
    assert!(home.pipe("", "continue\n").out.contains("x - - - x - - - -"));
}

#[test]
fn the_computer_moves_if_it_was_about_to() {
    let home = Home::new();
    home.start("tictactoe --first you").expect("Cursor on").send("4\rq").wait();
    resume(&home).expect("Computer plays");
}

#[test]
fn many_copies_with_one_seed_lose_no_game() {
    let home = Home::new();
    thread::scope(|scope| {
        for _ in 0..16 {
            scope.spawn(|| {
                home.pipe("treblecross --size 9 --seed 1", "0\n1\n2\ny\n0\n1\n2\ny\n4\n")
            });
        }
    });
    let stats = home.stats();
    assert_eq!([&stats["games"], &stats["unfinished"], &stats["unreadable"]], [32, 16, 0]);
}

#[test]
fn a_full_disk_is_reported_and_harms_nothing() {
    let home = Home::new();
    home.pipe(STRIP, "0\n1\n2\ny\n4\n");
    let before = files(&home.data());
    let mut game = home.script("ulimit -f 0; exec $0");
    game.expect("Continue").send("\r5\r").expect("not saved: file too large");
    assert!(
        game.send("6\r").expect("Player 1 wins").expect("not saved").send("q").wait().success()
    );
    assert_eq!(files(&home.data()), before);
}

#[test]
fn settings_are_remembered_and_flags_are_not() {
    let home = Home::new();
    let mut game = home.start("--theme paper");
    game.expect("Quit").send(format!("\x1b[Fkk\r{DOWN}\r")).expect("< on").send("q").wait();
    let mut game = home.start("");
    game.expect("Quit").send("\x1b[Fkk\r").expect("< default").send("q").wait();
    assert!(game.output.is_ascii());
}

#[test]
fn the_data_folder_is_made_private() {
    let home = Home::new();
    fs::create_dir_all(home.data()).unwrap();
    fs::set_permissions(home.data(), fs::Permissions::from_mode(0o755)).unwrap();
    home.pipe(STRIP, "4\n");
    assert_eq!(fs::metadata(home.data()).unwrap().permissions().mode() & 0o777, 0o700);
}

#[test]
fn no_save_writes_nothing() {
    let home = Home::new();
    let said = home.pipe("--no-save", "2\n5\n0\n1\n2\nmenu\npuzzles\n1\nt\n").out;
    assert!(said.contains("Player 1 wins") && !said.contains("not saved"));
    assert_eq!(fs::read_dir(home.path()).unwrap().count(), 0);
}

/// `tests/data/v1` was written by the first release. It is never edited, and must always open whole.
#[test]
fn a_version_1_folder_opens_whole() {
    let (home, fixture) =
        (Home::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/v1"));
    for (path, bytes) in files(&fixture) {
        let copy = home.data().join(path.strip_prefix(&fixture).unwrap());
        fs::create_dir_all(copy.parent().unwrap()).unwrap();
        fs::write(copy, bytes).unwrap();
    }
    let stats = home.stats();
    assert_eq!(
        [&stats["games"], &stats["aided"], &stats["unfinished"], &stats["unreadable"]],
        [4, 2, 3, 0]
    );
    assert_eq!([&stats["lessons_done"], &stats["puzzles"]["best_streak"]], [&json!(1), &json!(1)]);
    let said = home.pipe("", "history\n\nsettings\nttt\n\n\nstats\ncontinue\nr\n").out;
    insta::assert_snapshot!(said);
}

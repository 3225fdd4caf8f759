//! Nothing played is lost, with the real binary.

use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::{fs, thread};

use crate::common::{DOWN, Home, Terminal};
use rustix::process::Signal;
use serde_json::{Value, json};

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
    game.send("6\r").expect("Player 1 wins").expect("not saved");
    assert_eq!(game.send("q").wait().exit_code(), 1);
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
fn a_new_data_folder_is_private_and_an_existing_one_keeps_its_mode() {
    let home = Home::new();
    let mode_after_a_save = || {
        home.pipe(STRIP, "4\n");
        fs::metadata(home.data()).unwrap().permissions().mode() & 0o777
    };
    assert_eq!(mode_after_a_save(), 0o700);
    fs::set_permissions(home.data(), fs::Permissions::from_mode(0o750)).unwrap();
    assert_eq!(mode_after_a_save(), 0o750);
}

#[test]
fn no_save_writes_nothing() {
    let home = Home::new();
    let said = home.pipe("--no-save", "2\n5\n0\n1\n2\n3\n4\nmenu\npuzzles\n1\nt\n").out;
    assert!(said.contains("Play again?") && !said.contains("not saved"));
    assert_eq!(fs::read_dir(home.path()).unwrap().count(), 0);
}

#[test]
fn a_damaged_profile_is_reported_by_a_full_screen_puzzle_and_kept() {
    let home = Home::new();
    fs::create_dir_all(home.data()).unwrap();
    fs::write(home.data().join("profile.json"), "{torn").unwrap();
    home.start("puzzle treblecross").expect("a damaged record").send("q").wait();
    assert!(files(&home.data()).iter().any(|(_, bytes)| bytes == b"{torn"));
    assert_eq!(home.stats()["unreadable"], 0);
}

#[test]
fn an_append_that_the_disk_cuts_short_leaves_no_warning() {
    let home = Home::new();
    home.pipe(STRIP, "0\n1\n2\n");
    let (log, line) = files(&home.data().join("history")).remove(0);
    // `ulimit -f` counts blocks of 512 bytes. A save fits in one, but the next line will not.
    fs::write(&log, [line.clone(), vec![b'\n'; 400 - line.len()]].concat()).unwrap();
    let mut game = home.script("ulimit -f 1; exec $0 treblecross --size 9");
    game.expect("Cursor on").send("3\r4\r5\r").expect("Player 1 wins").signal(Signal::TERM).wait();
    assert_eq!(fs::metadata(&log).unwrap().len(), 512);

    home.pipe(STRIP, "6\n7\n8\n");
    let stats = home.stats();
    assert_eq!([&stats["games"], &stats["unfinished"], &stats["unreadable"]], [3, 0, 0]);
}

#[test]
fn the_site_chooses_only_what_the_player_and_the_flags_leave_open() {
    let home = Home::new();
    let saves = |arguments: &str| {
        let before = home.stats()["unfinished"].clone();
        let mut game = home.command(&format!("{STRIP} {arguments}"));
        let mut game = game.env("TREBLES_NO_SAVE", "1").spawn().unwrap();
        game.stdin.take().unwrap().write_all(b"4\n").unwrap();
        assert!(game.wait_with_output().unwrap().status.success());
        home.stats()["unfinished"] != before
    };
    assert_eq!([saves(""), saves("--save")], [false, true]);
    home.pipe("--no-save", "settings\nsaving\non\n");
    assert_eq!([saves(""), saves("--no-save")], [true, false]);
}

/// A home with a copy of a folder that a release wrote. Those folders are never edited.
fn home_of(version: &str) -> Home {
    let home = Home::new();
    let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(version);
    for (path, bytes) in files(&fixture) {
        let copy = home.data().join(path.strip_prefix(&fixture).unwrap());
        fs::create_dir_all(copy.parent().unwrap()).unwrap();
        fs::write(copy, bytes).unwrap();
    }
    home
}

/// Checks that `found` has every field of `wanted`. It may have more.
#[track_caller]
fn assert_has(found: &Value, wanted: &Value) {
    match wanted {
        Value::Object(fields) => fields.iter().for_each(|(name, it)| assert_has(&found[name], it)),
        _ => assert_eq!(found, wanted),
    }
}

/// Checks that line mode says all of `phrases` when it is given `input`.
#[track_caller]
fn assert_says(home: &Home, input: &str, phrases: &[&str]) {
    let said = home.pipe("", input).out;
    assert!(phrases.iter().all(|phrase| said.contains(phrase)), "{phrases:?} in {said}");
}

#[test]
fn a_version_1_folder_opens_whole() {
    let home = home_of("v1");
    let row = |aided, game, level: Option<&str>, [wins, ties, losses]: [u8; 3]| {
        let opponent = if level.is_some() { "computer" } else { "human" };
        json!({
            "aided": aided, "game": game, "opponent": opponent, "level": level,
            "wins": wins, "ties": ties, "losses": losses,
        })
    };
    // What the first release printed for this folder, with its equal grades as one.
    let released = json!({
        "games": 4, "aided": 2, "unfinished": 3, "unreadable": 0, "lessons_done": 1,
        "moves": {"judged": 6, "kept_verdict": 4},
        "puzzles": {"streak": 0, "best_streak": 1, "grade": 1},
        "winning_streak": {"current": 0, "best": 0},
        "unbeaten_streak": {"current": 0, "best": 0},
        "results": [
            row(false, "tictactoe", None, [1, 0, 0]),
            row(false, "treblecross", Some("hard"), [0, 0, 1]),
            row(true, "tictactoe", Some("perfect"), [0, 1, 0]),
            row(true, "treblecross", None, [1, 0, 0]),
        ],
    });
    assert_has(&home.stats(), &released);
    insta::assert_snapshot!(home.pipe("history --json", "").out);
    assert_says(&home, "settings\n", &["computer, hard", "Theme: ember", "Mouse: on"]);
    assert_says(&home, "continue\nr\n", &["misere", "- - x - - - - - - x - - - - - x - - - -"]);

    // The third game was finished once already, so it is not counted again.
    assert_says(&home, "history\n3\n96\n", &["Player 1 wins"]);
    assert_has(&home.stats(), &json!({"games": 4, "unfinished": 2}));
}

#[test]
fn a_version_2_folder_opens_whole() {
    let home = home_of("v2");
    let totals = json!({
        "games": 14, "aided": 1, "unfinished": 6, "unreadable": 0,
        "lessons_done": 2, "rungs_climbed": 2,
        "moves": {"judged": 38, "kept_verdict": 31},
        "puzzles": {"streak": 11, "best_streak": 11, "grade": 2},
        "winning_streak": {"current": 1, "best": 1},
        "unbeaten_streak": {"current": 2, "best": 2},
        "daily_streak": {"best": 1},
    });
    assert_has(&home.stats(), &totals);
    insta::assert_snapshot!(home.pipe("history --json", "").out);
    assert_says(&home, "settings\n", &["computer, hard", "Theme: midnight", "Bell: off"]);
    assert_says(&home, "settings\n1\n", &["6x5"]);
    assert!(home.pipe("puzzle --date 2026-12-25", "").out.contains("[?++++] 4 of 5"));
    assert_says(&home, "continue\nr\n", &["x - - - x - - - x - - - x - - - - - - -"]);
}

#[test]
fn a_version_3_folder_opens_whole() {
    let home = home_of("v3");
    let totals = json!({
        "games": 6, "aided": 0, "unfinished": 2, "unreadable": 0, "rating": 1070,
        "moves": {"judged": 14, "kept_verdict": 11},
        "puzzles": {"mistakes": 2},
    });
    assert_has(&home.stats(), &totals);
    insta::assert_snapshot!(home.pipe("history --json", "").out);
    assert_says(&home, "settings\n", &["Theme: ember"]);
    assert_says(&home, "continue\nr\n", &["Connect Four", "after 3 moves", "O X X"]);
    assert!(home.pipe("puzzle tictactoe --mistakes", "").out.contains("   | X | O"));
}

#[test]
fn clearing_the_history_empties_the_mistakes_and_keeps_the_rating() {
    let home = home_of("v3");
    home.pipe("history --clear", "");
    assert_has(&home.stats(), &json!({"games": 0, "rating": 1070, "puzzles": {"mistakes": 0}}));
}

#[test]
fn clearing_the_history_leaves_only_the_profile() {
    let home = home_of("v2");
    let profile = files(&home.data()).pop().unwrap();
    assert!(home.pipe("history --clear --before 2026-12-25", "").out.contains("Deleted 0 games"));
    home.start("history --clear").expect("yes or no").send("no\r").expect("Nothing").wait();
    assert_eq!(home.stats()["games"], 14);
    assert!(home.pipe("history --clear --before 2026-12-26", "").out.contains("Deleted 20 games"));
    assert_eq!(files(&home.data()), [profile]);
}

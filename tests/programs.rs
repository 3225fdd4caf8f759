//! `check` and `arena` through the real binary, with programs written in `sh`.

#![cfg(unix)]

mod common;

use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Output};
use std::time::{Duration, Instant};
use std::{fs, thread};

use common::{BINARY, Home};
use rustix::process::{Pid, Signal, kill_process, test_kill_process};
use serde_json::{Value, json};

const FIRST_EMPTY: &str = "sh -c 'read board; before=${board%%.*}; echo ${#before}'";

/// `trebles` with these options and commands, run in the home folder.
fn command(home: &Home, options: &str, commands: &[&str]) -> Command {
    let mut command = home.command(options);
    command.args(commands).env("PATH", "/usr/bin:/bin").current_dir(home.path());
    command
}

fn run(options: &str, commands: &[&str]) -> Output {
    command(&Home::new(), options, commands).output().unwrap()
}

fn read(output: &Output) -> Value {
    serde_json::from_slice(&output.stdout).unwrap()
}

/// The processes whose numbers were written to the file `pids`.
fn pids(home: &Home) -> Vec<Pid> {
    let text = fs::read_to_string(home.path().join("pids")).unwrap_or_default();
    text.lines().map(|pid| Pid::from_raw(pid.parse().unwrap()).unwrap()).collect()
}

fn until(what: &str, done: impl Fn() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(30);
    while !done() {
        assert!(Instant::now() < deadline, "never {what}");
        thread::sleep(Duration::from_millis(1));
    }
}

#[test]
fn a_report_shows_each_kind_of_mistake_and_a_defeat() {
    let output = run("check tictactoe --time 30", &[FIRST_EMPTY]);
    let text = String::from_utf8(output.stdout).unwrap();
    assert_eq!(output.status.code(), Some(0));
    for part in [
        "Verdict: legal.",
        "232  boards",
        "A missed win, given \"oxxox....\"",
        "A missed block, given \"xo.x.....\"",
        "A slip, given \"x........\"",
        "Better is 4",
        "trebles review tictactoe",
        " 0 1 3 2 6\n",
    ] {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
}

#[test]
fn a_forfeit_is_reported_in_json_and_in_the_status() {
    let output = run("check tictactoe --time 30 --seed 1 --json", &["sh -c 'echo Oh >&2; exit 3'"]);
    let forfeit = json!({"cause": "failed", "board": ".........", "hint": null,
        "message": "It ended with exit status 3.", "stdout": [], "stderr": ["Oh"]});
    let expected = json!({"verdict": "forfeits", "exhaustive": true, "positions": 10,
        "illegal": 10, "missed_wins": 0, "missed_blocks": 0, "slips": 0, "beaten_by": null,
        "examples": [], "forfeits": [forfeit], "seed": 1});
    assert_eq!((output.status.code(), read(&output)), (Some(1), expected));

    let missing = run("check tictactoe", &["No-Such-Player"]);
    assert_eq!(missing.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&missing.stderr).contains("No-Such-Player"));
}

#[test]
fn a_program_that_is_late_beside_others_is_asked_again_alone() {
    let once = "sh -c 'mkdir late && sleep 60; read b; p=${b%%.*}; echo ${#p}'";
    let found = read(&run("check treblecross --size 3 --time 1 --jobs 4 --json", &[once]));
    assert_eq!((&found["illegal"], &found["verdict"]), (&json!(0), &json!("perfect")));
}

#[test]
#[cfg(target_os = "linux")]
fn nothing_outlives_its_move() {
    let home = Home::new();
    let script = r#"
        sleep 60 & echo $! >> pids
        setsid -f sh -c 'sleep 60 & echo $! >> pids; echo $$ >> pids; echo; wait' | read ready
        read b; p=${b%%.*}; echo ${#p}"#;
    fs::write(home.path().join("bot"), script).unwrap();
    let options = "check treblecross --size 3 --time 30 --jobs 1 --json";
    let found = read(&command(&home, options, &["sh bot"]).output().unwrap());
    assert_eq!(found["illegal"], 0);
    assert!(pids(&home).len() >= found["positions"].as_u64().unwrap() as usize);
    assert!(pids(&home).into_iter().all(|pid| test_kill_process(pid).is_err()));
}

#[test]
fn a_signal_ends_the_programs_too() {
    let home = Home::new();
    let slow = "sh -c 'trap \"\" INT TERM; echo $$ >> pids; exec sleep 600'";
    let arena = command(&home, "arena tictactoe --time 600 --jobs 2", &["easy", slow]).spawn();
    let arena = arena.unwrap();
    until("two programs", || pids(&home).len() == 2);
    kill_process(Pid::from_child(&arena), Signal::INT).unwrap();
    let output = arena.wait_with_output().unwrap();
    assert_eq!((output.status.signal(), output.stdout), (Some(Signal::INT.as_raw()), vec![]));
    assert!(pids(&home).into_iter().all(|pid| test_kill_process(pid).is_err()));
}

#[test]
fn a_program_cannot_reach_the_terminal() {
    let home = Home::new();
    let loud = "sh -c 'printf \"BO%s\" O > /dev/tty; read b; p=${b%%.*}; echo ${#p}'";
    let argv = [BINARY, "check", "treblecross", "--size", "3", "--time", "30", loud];
    let mut terminal = home.spawn(&argv, &[("PATH", "/usr/bin:/bin")], (80, 24));
    assert!(terminal.expect("Verdict: perfect").wait().success());
    assert!(!terminal.wrote("BOO"));
}

#[test]
fn a_tournament_survives_broken_players_and_repeats() {
    let players = ["Easy", "no-such-player", FIRST_EMPTY, "PERFECT", "Easy"];
    let play = |options: &str| {
        read(&run(&format!("arena tictactoe --games 4 --time 30 --json {options}"), &players))
    };
    let table = play("--seed 3 --jobs 1");
    assert_eq!(table, play("--seed 3 --jobs 5"));
    assert_ne!(table["standings"], play("--seed 4")["standings"]);

    let rows = table["standings"].as_array().unwrap();
    let count = |row: &Value, field: &str| row[field].as_u64().unwrap();
    let games = |row| count(row, "wins") + count(row, "ties") + count(row, "losses");
    assert_eq!(rows.iter().map(games).collect::<Vec<_>>(), [16; 5]);
    assert_eq!(rows.iter().map(|row| count(row, "forfeits")).collect::<Vec<_>>(), [0, 0, 0, 0, 16]);
    assert_eq!((rows[0]["player"].as_str(), count(&rows[0], "slips")), (Some("PERFECT"), 0));
    assert_eq!(rows[4]["first_forfeit"]["cause"], "unstarted");
}

#[test]
fn a_tournament_needs_two_players() {
    assert_eq!(run("arena tictactoe", &["easy"]).status.code(), Some(2));
}

#[test]
fn the_examples_play_legally_on_every_kind_of_board() {
    let python = Command::new("python3").arg("-V").env("PATH", "/usr/bin:/bin").output();
    if !python.is_ok_and(|output| output.status.success()) {
        return eprintln!("skipped: there is no python3");
    }
    let bots = ["random_mover", "win_and_block"]
        .map(|name| format!("python3 -S '{}/assets/bots/{name}.py'", env!("CARGO_MANIFEST_DIR")));
    for board in ["ttt --misere", "ttt --size 6x5", "treblecross", "notakto --boards 2"] {
        let options = format!("arena {board} --games 1 --time 30 --json");
        let table = read(&run(&options, &[&bots[0], &bots[1]]));
        let forfeits = [0, 1].map(|place| &table["standings"][place]["forfeits"]);
        assert_eq!(forfeits, [0, 0], "{table}");
    }
}

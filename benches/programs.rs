//! What it costs to check and rank programs. It needs `sh`, `python3` and `/proc`, so Linux only.

#[path = "../tests/common/mod.rs"]
mod common;

use std::io::Write;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use common::Home;
use serde_json::Value;

const FIRST_EMPTY: &str = "read board; before=${board%%.*}; echo ${#before}";
/// The system's own folders, since a version manager's `python3` may be a slow wrapper.
const PATH: &str = "/usr/bin:/bin";

/// The time of a check, and the number of boards in it.
fn check(home: &Home, options: &str, program: &str) -> (Duration, u32) {
    let mut command = home.command(&format!("check {options} --seed 1 --json"));
    let start = Instant::now();
    let output = command.arg(program).env("PATH", PATH).output().unwrap();
    let time = start.elapsed();
    let found: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(found["illegal"], 0);
    (time, found["positions"].as_u64().unwrap() as u32)
}

/// The time to start the program, give it a board and read its answer, with no referee.
fn bare_move() -> Duration {
    let start = Instant::now();
    for _ in 0..200 {
        let mut command = Command::new("/bin/sh");
        command.args(["-c", FIRST_EMPTY]).env_clear().stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().unwrap();
        child.stdin.take().unwrap().write_all(b"x........\n").unwrap();
        assert_eq!(child.wait_with_output().unwrap().stdout, b"1\n");
    }
    start.elapsed() / 200
}

fn own_cost(home: &Home, program: &str) {
    let sample = |_| {
        let (time, boards) = check(home, "tictactoe --jobs 1", program);
        (time / boards, bare_move())
    };
    let (ours, bare): (Vec<_>, Vec<_>) = (0..9).map(sample).unzip();
    let [ours, bare] = [ours, bare].map(|times| times.into_iter().min().unwrap());
    let own = ours.saturating_sub(bare);
    println!("One move, best of 9: {ours:.2?} checked, {bare:.2?} bare, so {own:.2?} is ours");
}

fn examples(home: &Home) {
    for (name, board) in [
        ("win_and_block", "tictactoe"),
        ("random_mover", "tictactoe"),
        ("win_and_block", "tictactoe --size 6x5"),
    ] {
        let program = format!("python3 '{}/assets/bots/{name}.py'", env!("CARGO_MANIFEST_DIR"));
        let (time, boards) = check(home, &format!("{board} --jobs 2"), &program);
        println!("check {board} of {name}.py, 2 jobs: {boards} boards in {time:.1?}");
    }
}

fn round_robin(home: &Home, program: &str) {
    let mut command = home.command("arena tictactoe --jobs 2 --seed 1");
    let start = Instant::now();
    let mut arena = command.args([program; 30]).stdout(Stdio::null()).spawn().unwrap();
    let mut peak = 0.0;
    while arena.try_wait().unwrap().is_none() {
        let status = fs::read_to_string(format!("/proc/{}/status", arena.id())).unwrap();
        let field =
            status.split_once("VmHWM:").and_then(|(_, rest)| rest.split_whitespace().next());
        peak = field.map_or(peak, |kib| kib.parse::<f64>().unwrap() * 1024.0 / 1e6);
        thread::sleep(Duration::from_millis(20));
    }
    assert!(arena.wait().unwrap().success());
    println!("arena of 30 programs, 4350 games: {:.1?}, peak {peak:.1} MB", start.elapsed());
}

fn main() {
    let (home, program) = (Home::new(), format!("/bin/sh -c '{FIRST_EMPTY}'"));
    own_cost(&home, &program);
    examples(&home);
    round_robin(&home, &program);
}

//! What it costs to check and rank programs. It needs `sh`, `python3`, `javac` and Landlock.

#[path = "../tests/integration/common.rs"]
mod common;

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use common::Home;
use serde_json::Value;

const FIRST_EMPTY: &str = "read board; before=${board%%.*}; echo ${#before}";
/// The system's own folders, since a version manager's `python3` may be a slow wrapper.
const PATH: &str = "/usr/bin:/bin";
/// Whole games, each with a function that is called too. Three in four use chance, and so meet
/// every board.
const PYTHON: [&str; 4] =
    ["forgets_a_diagonal.py", "only_blocks.py", "wins_and_blocks.py", "searches/tictactoe.py"];
/// A whole game with a random computer and pauses.
const JAVA: [&str; 1] = ["ties_too_soon/Game.java"];

/// The time of a command with two jobs, and the objects that it printed.
fn timed(home: &Home, options: &str, programs: &[&str]) -> (Duration, Vec<Value>) {
    let mut command = home.command(&format!("{options} --seed 1 --json"));
    command.args(programs).env("PATH", PATH).current_dir(home.path());
    let start = Instant::now();
    let output = command.output().unwrap();
    let time = start.elapsed();
    let lines = String::from_utf8(output.stdout).unwrap();
    (time, lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect())
}

/// Marks a class of thirty in `folder`, who hand in these `examples` in turn.
fn class(home: &Home, folder: &str, examples: &[&str]) {
    for (student, example) in examples.iter().cycle().take(30).enumerate() {
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/bots/class").join(example);
        let own = home.path().join(format!("{folder}/{student:02}"));
        fs::create_dir_all(&own).unwrap();
        fs::copy(&source, own.join(source.file_name().unwrap())).unwrap();
    }
    let (time, reports) = timed(home, "check tictactoe --feedback out --jobs 2", &[folder]);
    assert_eq!(reports.iter().filter(|report| report["score"].is_number()).count(), 30);
    let sum = |field: &str| reports.iter().filter_map(|it| it[field].as_u64()).sum::<u64>();
    let (games, boards) = (sum("games"), sum("positions"));
    println!(
        "check of 30 whole programs in {folder}, 2 jobs: {games} games and {boards} boards in {time:.1?}"
    );
}

fn tournament(home: &Home, folder: &str) {
    let (time, tables) = timed(home, "arena tictactoe --jobs 2", &[folder]);
    let games = tables[0]["played"].as_array().unwrap().len();
    println!("arena of the same 30, 2 jobs: {games} games in {time:.1?}");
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

/// What supervising and confining add to each start of a command.
fn own_cost(home: &Home) {
    let program = format!("/bin/sh -c '{FIRST_EMPTY}'");
    let sample = |_| {
        let (time, tables) =
            timed(home, "arena tictactoe --games 40 --jobs 1", &[&program, &program]);
        let standings = tables[0]["standings"].as_array().unwrap();
        let moves: u64 = standings.iter().filter_map(|row| row["moves"].as_u64()).sum();
        (time / moves as u32, bare_move())
    };
    let (ours, bare): (Vec<_>, Vec<_>) = (0..9).map(sample).unzip();
    let [ours, bare] = [ours, bare].map(|times| times.into_iter().min().unwrap());
    let own = ours.saturating_sub(bare);
    println!(
        "One move of a command, best of 9: {ours:.2?} confined, {bare:.2?} bare, so {own:.2?} is ours"
    );
}

fn examples(home: &Home) {
    for (name, board) in [
        ("win_and_block", "tictactoe"),
        ("random_mover", "tictactoe"),
        ("win_and_block", "tictactoe --size 6x5"),
        ("win_and_block", "connect4"),
    ] {
        let file = format!("{}/assets/bots/{name}.py", env!("CARGO_MANIFEST_DIR"));
        let (time, reports) = timed(home, &format!("check {board} --jobs 2"), &[&file]);
        assert_eq!(reports[0]["illegal"], 0);
        println!(
            "check {board} of {name}.py, 2 jobs: {} boards in {time:.1?}",
            reports[0]["positions"]
        );
    }
}

fn main() {
    let home = Home::new();
    class(&home, "Python", &PYTHON);
    tournament(&home, "Python");
    class(&home, "Java", &JAVA);
    own_cost(&home);
    examples(&home);
}

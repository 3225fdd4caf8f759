//! What the real binary costs on the wire and on the host, at 80x24. It reads `/proc`, so Linux only.

#[path = "../tests/common/mod.rs"]
mod common;

use std::fs;
use std::time::{Duration, Instant};

use common::{BINARY, DOWN, Home, LEFT, RIGHT, Terminal, UP};

/// A figure from a file in `/proc`, summed over its lines.
fn figure(path: &str, field: &str) -> u64 {
    let text = fs::read_to_string(path).unwrap();
    let values =
        text.lines().filter_map(|line| line.split_once(field)?.1.split_whitespace().next());
    values.map(|value| value.parse::<u64>().unwrap()).sum()
}

fn wake_ups(game: &Terminal) -> u64 {
    let threads = fs::read_dir(format!("/proc/{}/task", game.pid())).unwrap().flatten();
    threads
        .map(|thread| figure(&format!("{}/status", thread.path().display()), "ctxt_switches:"))
        .sum()
}

fn listen(game: &mut Terminal, time: Duration) {
    let end = Instant::now() + time;
    while Instant::now() < end {
        game.read(Duration::from_millis(10));
    }
}

fn idle(home: &Home) {
    let mut game = home.start("tictactoe");
    listen(game.expect("Cursor on").send("c"), Duration::from_secs(1));
    let (bytes, woken) = (game.output.len(), wake_ups(&game));
    listen(&mut game, Duration::from_secs(3));
    println!(
        "Idle for 3 s: {} bytes, {} wake-ups",
        game.output.len() - bytes,
        wake_ups(&game) - woken
    );
}

fn arrows(home: &Home) {
    let grid =
        [(RIGHT, 1), (DOWN, 4), (RIGHT, 5), (DOWN, 8), (LEFT, 7), (UP, 4), (UP, 1), (LEFT, 0)];
    let strip = [1, 2, 3, 4, 5, 6, 7, 8].map(|cell| (RIGHT, cell));
    for look in ["", "--ascii --color never"] {
        for (board, keys) in [
            ("tictactoe --vs human", grid),
            ("treblecross", strip),
            ("treblecross --size 99", strip),
        ] {
            let mut game = home.start(&format!("{board} {look}"));
            game.expect("q quit").cost("\x1b[H", 0);
            let io = format!("/proc/{}/io", game.pid());
            listen(&mut game, Duration::from_millis(50));
            let before = figure(&io, "syscw:");
            let most = keys.map(|(key, cell)| game.cost(key, cell)).into_iter().max().unwrap();
            listen(&mut game, Duration::from_millis(50));
            let writes = (figure(&io, "syscw:") - before) as f64 / keys.len() as f64;
            println!("One arrow, {board} {look}: at most {most} bytes, {writes} write");
        }
    }
}

fn first_frame(home: &Home) {
    let median = |argv: &[&str]| {
        let sample = |_| home.spawn(argv, &[], (80, 24)).expect("q quit").started.elapsed();
        let mut times: Vec<_> = (0..51).map(sample).collect();
        times.sort();
        times[25]
    };
    let (echo, menu, game) =
        (median(&["/bin/echo", "q quit"]), median(&[BINARY]), median(&[BINARY, "tictactoe"]));
    println!("First frame, median of 51: menu {menu:.1?}, game {game:.1?}, /bin/echo {echo:.1?}");
}

fn memory(home: &Home) {
    for board in [
        "tictactoe",
        "treblecross --size 64",
        "treblecross --size 99",
        "treblecross --size 20 --misere",
    ] {
        let mut game = home.start(&format!("{board} --first you --level perfect --seed 1"));
        game.expect("Cursor on").send("vtt".to_owned() + &"c".repeat(30)).expect("Play again");
        let peak = figure(&format!("/proc/{}/status", game.pid()), "VmHWM:");
        println!(
            "Peak memory, {board}, with values and tips: {:.1} MB",
            peak as f64 * 1024.0 / 1e6
        );
    }
}

fn longest_strip(home: &Home) {
    let sample = |_| {
        let start = Instant::now();
        assert_eq!(home.pipe("solve treblecross --size 100000 --json", "").status, Some(0));
        start.elapsed()
    };
    println!(
        "solve treblecross --size 100000 --json, best of 3: {:.2?}",
        (0..3).map(sample).min().unwrap()
    );
}

fn main() {
    let home = Home::new();
    idle(&home);
    arrows(&home);
    first_frame(&home);
    memory(&home);
    longest_strip(&home);
    println!("The binary: {} bytes", fs::metadata(BINARY).unwrap().len());
}

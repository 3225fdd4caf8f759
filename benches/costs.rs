//! What the real binary costs on the wire and on the host, at 80x24. It reads `/proc`, so Linux only.

#[path = "../tests/integration/common.rs"]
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
    let along = |count| (1..=count).map(|cell| (RIGHT, cell)).collect::<Vec<_>>();
    let wide = [(RIGHT, 1), (DOWN, 7), (RIGHT, 8), (DOWN, 14), (RIGHT, 15), (UP, 9)];
    let boards = [
        ("tictactoe", grid.to_vec()),
        ("tictactoe --size 6x5", wide.to_vec()),
        ("notakto", vec![(RIGHT, 1), (RIGHT, 2), (RIGHT, 9), (DOWN, 12)]),
        ("connect4", (2..=7).map(|column| (RIGHT, column)).collect()),
        ("connect4 --moves 4", (2..=7).map(|column| (RIGHT, column)).collect()),
        ("treblecross", along(8)),
        ("treblecross --size 36", along(35)),
        ("treblecross --size 99", along(98)),
    ];
    for look in ["", "--ascii --color never"] {
        for (what, setup, size) in
            [("", "", (80, 24)), (", values on", "v", (80, 24)), (", 40x12", "", (40, 12))]
        {
            for (board, keys) in &boards {
                let arguments = format!("{board} --vs human {look}");
                let argv: Vec<_> =
                    [BINARY].into_iter().chain(arguments.split_whitespace()).collect();
                let mut game = home.spawn(&argv, &[], size);
                game.expect("Cursor on").send(setup);
                listen(&mut game, Duration::from_millis(200));
                game.until("the values", |game| !game.text().contains("Working out"));
                game.cost("\x1b[H", keys[0].1 - 1);
                let io = format!("/proc/{}/io", game.pid());
                listen(&mut game, Duration::from_millis(50));
                let before = figure(&io, "syscw:");
                let most = keys.iter().map(|&(key, cell)| game.cost(key, cell)).max().unwrap();
                listen(&mut game, Duration::from_millis(50));
                let writes = (figure(&io, "syscw:") - before) as f64 / keys.len() as f64;
                println!("One arrow, {board} {look}{what}: at most {most} bytes, {writes} write");
            }
        }
    }
}

fn first_frame(home: &Home) {
    let median = |argv: &[&str]| {
        let sample = |_| home.spawn(argv, &[], (80, 24)).expect("? help").started.elapsed();
        let mut times: Vec<_> = (0..51).map(sample).collect();
        times.sort();
        times[25]
    };
    let (echo, menu, game) =
        (median(&["/bin/echo", "? help"]), median(&[BINARY]), median(&[BINARY, "tictactoe"]));
    println!("First frame, median of 51: menu {menu:.1?}, game {game:.1?}, /bin/echo {echo:.1?}");
}

fn memory(home: &Home) {
    for board in [
        "tictactoe",
        "treblecross --size 64",
        "treblecross --size 99",
        "treblecross --size 20 --misere",
        "notakto --boards 6",
        "tictactoe --size 4x4 --misere",
        "tictactoe --size 5x5",
        "tictactoe --size 6x5",
        "connect4",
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

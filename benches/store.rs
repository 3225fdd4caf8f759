//! The store under load and under fire, through the real binary. It reads `/proc`, so Linux only.

#[path = "../tests/common/mod.rs"]
mod common;

use std::time::{Duration, Instant};
use std::{fs, thread};

use common::Home;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rustix::process::Signal;
use serde_json::Value;

/// History lines from real games on a mix of boards.
fn records() -> Vec<Value> {
    let home = Home::new();
    let boards = [
        "ttt",
        "ttt --misere",
        "treblecross --size 9",
        "treblecross --size 99",
        "treblecross --size 20 --misere",
    ];
    for (seed, board) in boards.into_iter().cycle().take(100).enumerate() {
        home.pipe(&format!("{board} --first you --seed {seed}"), "c\n".repeat(40));
    }
    let log = fs::read_dir(home.data().join("history")).unwrap().next().unwrap().unwrap().path();
    fs::read_to_string(log)
        .unwrap()
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

/// A home with `count` games, of which one in `share` is unfinished.
fn filled(records: &[Value], count: usize, share: usize) -> Home {
    let home = Home::new();
    let [games, history] = ["games", "history"].map(|name| home.data().join(name));
    [&games, &history].into_iter().for_each(|folder| fs::create_dir_all(folder).unwrap());
    let mut log = String::new();
    for (number, mut record) in records.iter().cloned().cycle().take(count).enumerate() {
        let id = format!("{}-{number:016x}", 1_700_000_000_000 + 60_000 * number);
        // Unaided, so that every move is judged for the statistics.
        (record["id"], record["aided"]) = (id.as_str().into(), false.into());
        if number % share == 0 {
            record["played"] = 2.into();
            fs::write(games.join(id + ".json"), record.to_string()).unwrap();
        } else {
            log += &format!("{record}\n");
        }
    }
    fs::write(history.join("lab1.jsonl"), log).unwrap();
    home
}

fn growth() {
    let records = records();
    // An unfinished game is a file of its own, so a store of nothing else is the worst case.
    for (count, share) in [(10_000, 100), (100_000, 100), (100_000, 1)] {
        let home = filled(&records, count, share);
        let start = Instant::now();
        assert_eq!(home.stats()["games"], count - count / share);
        let stats = start.elapsed();

        let mut game = home.start("");
        let first_frame = game.expect("Continue").started.elapsed();
        let start = Instant::now();
        game.send("jjjjj\r").expect(&format!("game 1 of {count}"));
        let history = start.elapsed();
        let status = fs::read_to_string(format!("/proc/{}/status", game.pid())).unwrap();
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap().trim();
        println!(
            "{count} games, 1 in {share} unfinished: first frame {first_frame:.1?}, stats {stats:.2?}, History {history:.2?}, peak {peak}"
        );
    }
}

/// Kills a game at a random moment while moves and undos pour in, and then looks at what is left.
fn kills() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let home = Home::new();
    let (mut lost, mut unreadable, mut doubled, mut finished, mut stored) = (0, 0, 0, 0, 0);
    for _ in 0..200 {
        let mut game = home.start("treblecross --size 20");
        let saves = || {
            fs::read_dir(home.data().join("games"))
                .into_iter()
                .flatten()
                .flatten()
                .map(|e| e.path())
        };
        let newest = || saves().filter(|path| path.extension().is_some()).max();
        let before = newest();
        game.expect("Cursor on").send("0\r").until("the first save", |_| newest() > before);
        let keys = ["4\r", "8\r", "u", "r", "12\r", "u", "16\r", "17\r", "18\r"];
        for key in &keys[..rng.random_range(1..=keys.len() + 3).min(keys.len())] {
            game.send(key);
            thread::sleep(Duration::from_micros(rng.random_range(0..4000)));
        }
        game.signal(Signal::KILL).wait();

        let stats = home.stats();
        let count = |field: &str| stats[field].as_u64().unwrap();
        let now = count("games") + count("unfinished");
        lost += u64::from(now <= stored);
        doubled += u64::from(now > stored + 1);
        (unreadable, finished, stored) = (count("unreadable"), count("games"), now);
    }
    println!(
        "200 kills: {lost} lost, {unreadable} unreadable, {doubled} doubled ({finished} had finished)"
    );
}

fn main() {
    growth();
    kills();
}

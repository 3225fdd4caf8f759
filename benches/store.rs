//! The store under load and under fire, through the real binary. It reads `/proc`, so Linux only.

#[path = "../tests/integration/common.rs"]
mod common;

use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::time::{Duration, Instant};
use std::{fs, thread};

use common::{Home, UP};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rustix::process::Signal;
use serde_json::Value;

const CLASSIC: &[&str] = &[
    "ttt",
    "ttt --misere",
    "treblecross --size 9",
    "treblecross --size 99",
    "treblecross --size 20 --misere",
];
/// A year of play is this many games, of which one in ten is abandoned, and this many puzzles.
const YEAR: (usize, u64) = (10 * 365, 5 * 365);

/// The history lines of the games that were finished in `home`.
fn finished(home: &Home) -> Vec<Value> {
    let log = fs::read_dir(home.data().join("history")).unwrap().next().unwrap().unwrap().path();
    let lines = fs::read_to_string(log).unwrap();
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Records of `count` real games at the medium level, on each of `boards` in turn.
fn records(boards: &[&str], count: usize) -> Vec<Value> {
    let home = Home::new();
    for (seed, board) in boards.iter().cycle().take(count).enumerate() {
        home.pipe(&format!("{board} --first you --seed {seed}"), "c\n".repeat(40));
    }
    finished(&home)
}

/// The same games, played again without help so that they are judged and count.
fn unaided(boards: &[&str], count: usize) -> Vec<Value> {
    let home = Home::new();
    for (record, board) in records(boards, count).iter().zip(boards.iter().cycle()) {
        let moves = record["moves"].as_array().unwrap().iter().map(|cell| format!("{cell}\n"));
        home.pipe(&format!("{board} --vs human"), moves.collect::<String>());
    }
    finished(&home)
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

/// Times the binary on `count` copies of `records`. A quick run is the best of three.
fn growth(what: &str, records: &[Value], count: usize, share: usize) {
    let home = filled(records, count, share);
    let (mut best, mut peak) = ([Duration::MAX; 3], String::new());
    for _ in 0..if count > 10_000 { 1 } else { 3 } {
        let start = Instant::now();
        assert_eq!(home.stats()["games"], count - count / share);
        let stats = start.elapsed();

        let mut game = home.start("");
        let first_frame = game.expect("Continue").started.elapsed();
        game.send("\x1b[F");
        game.send(UP.repeat(4)).expect("▸ History");
        let start = Instant::now();
        game.send("\r").expect(&format!("1 of {count}"));
        let times = [first_frame, stats, start.elapsed()];
        best = [0, 1, 2].map(|index| best[index].min(times[index]));
        let status = fs::read_to_string(format!("/proc/{}/status", game.pid())).unwrap();
        peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap().trim().into();
    }
    let [first_frame, stats, history] = best;
    println!(
        "{count} {what} games, 1 in {share} unfinished: first frame {first_frame:.1?}, stats {stats:.1?}, History {history:.1?}, peak {peak}"
    );
}

/// The bytes in the files at or under `path`, and the bytes in the disk blocks that it all takes.
fn size(path: &Path) -> (u64, u64) {
    let own = fs::metadata(path).unwrap();
    let own = (if own.is_file() { own.len() } else { 0 }, own.blocks() * 512);
    let inner = fs::read_dir(path).into_iter().flatten().map(|entry| size(&entry.unwrap().path()));
    inner.fold(own, |sum, part| (sum.0 + part.0, sum.1 + part.1))
}

/// What play costs of a quota.
fn space(kinds: &[(&str, Vec<Value>)]) {
    for (what, records) in kinds {
        let bytes: usize = records.iter().map(|record| record.to_string().len() + 1).sum();
        println!("a finished {what} game: {} bytes", bytes / records.len());
    }
    let home = Home::new();
    home.pipe("ttt --first you --seed 1", "4\nc\n");
    let save = fs::read_dir(home.data().join("games")).unwrap().next().unwrap().unwrap().path();
    let (bytes, blocks) = size(&save);
    println!("an abandoned game: {bytes} bytes, {blocks} in disk blocks");

    let mixed: Vec<_> = kinds.iter().flat_map(|kind| kind.1.iter().take(10).cloned()).collect();
    let (home, (games, puzzles)) = (filled(&mixed, YEAR.0, 10), YEAR);
    let (bytes, blocks) = size(&home.data());
    println!(
        "a year of {games} games, of those kinds in equal parts and 1 in 10 abandoned: {bytes} bytes, {blocks} in disk blocks"
    );
    let profile_after = |skipped: usize| {
        home.pipe("puzzle treblecross --grade 3 --seed 1", "n\n".repeat(skipped));
        size(&home.data().join("profile.json")).0
    };
    let (first, later) = (profile_after(0), profile_after(49));
    let each = (later - first) / 50;
    println!(
        "a puzzle: {each} bytes of the profile, so {} for {puzzles} in a year",
        each * puzzles
    );
    home.pipe("history --clear", "");
    let (bytes, blocks) = size(&home.data());
    println!("after history --clear: {bytes} bytes, {blocks} in disk blocks");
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
    let kinds = [
        ("classic", unaided(CLASSIC, 100)),
        ("6x5", unaided(&["ttt --size 6x5"], 10)),
        ("Notakto", unaided(&["notakto", "notakto --boards 6"], 100)),
    ];
    // As in formats 1 and 2, these have no accuracy, so every position is solved again.
    growth("unjudged classic", &records(CLASSIC, 100), 10_000, 100);
    kinds.iter().for_each(|(what, records)| growth(what, records, 10_000, 100));
    // An unfinished game is a file of its own, so a store of nothing else is the worst case.
    for share in [100, 1] {
        growth(kinds[0].0, &kinds[0].1, 100_000, share);
    }
    space(&kinds);
    kills();
}

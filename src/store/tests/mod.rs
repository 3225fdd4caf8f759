//! The store against disks that fail, files that are damaged and versions that differ.

mod clearing;
pub(super) mod disk;
mod formats;
mod profiles;
mod reading;
mod writing;

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::json;
use tempfile::tempdir;

use super::*;
use crate::game::{Board, Game, Seat};
use crate::play::{Choices, Controller, Ending, GameId, GameRecord, Setup, Timeline};
use crate::testing::cells;

/// The time of every test, in milliseconds. It is later than any file's own.
const NOW: u64 = 1 << 50;
const LOG: &str = "history/lab1.jsonl";

fn id(millis: u64) -> SaveId {
    SaveId { millis, nonce: 7 }
}

/// A save of a game that starts as `setup` says.
fn saved_from(setup: Setup, millis: u64, moves: &[usize]) -> Saved {
    let timeline = Timeline::of(setup.start, cells(moves)).unwrap();
    let record = GameRecord { timeline, ..GameRecord::new(setup) };
    let (first_result, replaces) = (FirstResult::Open, Vec::new());
    Saved { id: id(millis), record, accuracy: None, link: None, first_result, replaces }
}

/// A save of the game with this id against ada, on the strip of 9.
fn saved_with_friend(game: u64, millis: u64, moves: &[usize]) -> Saved {
    let key = format!("{game:016x}");
    let link =
        json!({"game": key, "uid": 7, "login": "ada", "referee": true, "coach": true, "key": key});
    let start = Board::usual(Game::Treblecross).empty();
    let setup = Setup::new(start, Seat::First, Controller::Friend("ada".into()));
    let mut saved = saved_from(setup, millis, moves);
    (saved.record.id, saved.link) = (GameId(game), Some(serde_json::from_value(link).unwrap()));
    saved
}

/// A save of two players on the strip of 9.
fn saved(millis: u64, moves: &[usize], replaces: &[u64]) -> Saved {
    let replaces = replaces.iter().copied().map(id).collect();
    Saved { replaces, ..saved_from(Choices::new(Game::Treblecross).setup(), millis, moves) }
}

fn save(millis: u64, moves: &[usize], replaces: &[u64]) -> Job {
    Job::Save(Box::new(saved(millis, moves, replaces)))
}

fn text(saved: &Saved) -> String {
    String::from_utf8(saved.encode().unwrap()).unwrap()
}

fn store(root: &Path) -> Store {
    Store::new(Some(root.into()), "lab1")
}

/// Does `jobs` as one batch, and gives the reason if something is left unsaved.
fn run(store: &mut Store, jobs: impl IntoIterator<Item = Job>) -> Option<String> {
    let (Report::SaveError(save_error), _) = store.write(jobs) else {
        panic!("no word on the writes")
    };
    save_error
}

/// The times of the games that `store` lists.
fn times(store: &Store) -> Vec<u64> {
    store.history().games.iter().map(|saved| saved.id.millis).collect()
}

fn latest(root: &Path) -> Option<u64> {
    store(root).latest(NOW, &mut Problems::default()).map(|saved| saved.id.millis)
}

fn problems(root: &Path) -> Option<String> {
    store(root).history().problems.line()
}

fn path_of(millis: u64) -> String {
    format!("games/{}.json", id(millis))
}

/// Writes a file behind the store's back.
fn put(root: &Path, name: impl AsRef<Path>, bytes: impl AsRef<[u8]>) {
    let path = root.join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, bytes).unwrap();
}

/// Every file under `root`, by its path from there.
fn contents(root: &Path) -> Vec<(PathBuf, Vec<u8>)> {
    let mut found = Vec::new();
    for entry in fs::read_dir(root).into_iter().flatten().flatten() {
        let name = PathBuf::from(entry.file_name());
        match fs::read(entry.path()) {
            Ok(bytes) => found.push((name, bytes)),
            Err(_) => {
                let inner = contents(&entry.path()).into_iter();
                found.extend(inner.map(|(path, bytes)| (name.join(path), bytes)));
            }
        }
    }
    found.sort();
    found
}

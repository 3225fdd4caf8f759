//! Reading games back: the newest unfinished one, or all of them.

use std::fmt::Display;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::thread;

use rustc_hash::FxHashSet;

use super::record::{MAX_RECORD, decode_deletion};
use super::wire::Flaw;
use super::{SaveId, Saved, Stats, files};
use crate::text::{Line, Lines, printable};

/// The folder of saves, one file each.
pub(super) const GAMES: &str = "games";
/// The folder of finished games, one file for each host.
pub(super) const HISTORY: &str = "history";
/// The most threads that read saves at once, and the fewest files that are worth a thread.
const READERS: usize = 4;
pub(super) const BATCH: usize = 64;

/// What could not be read, as one line however much it was.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Problems {
    count: usize,
    first: String,
}

impl Problems {
    pub(super) fn add(&mut self, place: impl Display, flaw: &Flaw) {
        if self.count == 0 {
            let (place, flaw) = (place.to_string(), flaw.to_string());
            self.first = format!("{}: {}", printable(&flaw, 100), printable(&place, 100));
        }
        self.count += 1;
    }

    fn merge(&mut self, other: Self) {
        if self.count == 0 {
            self.first = other.first;
        }
        self.count += other.count;
    }

    pub(crate) fn count(&self) -> usize {
        self.count
    }

    /// What to tell the player, if anything was passed over.
    pub(crate) fn line(&self) -> Option<String> {
        match self.count {
            0 => None,
            1 => Some(format!("Passed over {}.", self.first)),
            count => Some(format!("Passed over {count} records, such as {}.", self.first)),
        }
    }
}

/// Every game that could be read.
#[derive(Clone, Debug, Default)]
pub(crate) struct History {
    /// Newest first.
    pub(crate) games: Vec<Saved>,
    pub(crate) stats: Stats,
    pub(crate) problems: Problems,
}

/// What this copy knows that the disk may not: saves not yet written, and saves that are gone.
#[derive(Default)]
pub(super) struct Pending {
    pub(super) games: Vec<Saved>,
    pub(super) gone: FxHashSet<SaveId>,
}

/// The unfinished game played last. Names sort by time, so this nearly always reads one file.
pub(super) fn latest(
    root: Option<&Path>,
    mut pending: Pending,
    problems: &mut Problems,
) -> Option<Saved> {
    let unwritten = pending.games.drain(..).filter(|saved| saved.outcome().is_none());
    let unwritten = unwritten.max_by_key(|saved| saved.id);
    let mut tried = FxHashSet::default();
    // A copy that is playing may replace a file between the listing and the reading.
    for _ in 0..3 {
        let mut vanished = false;
        for (id, path) in root.map(|root| saves(root, problems)).unwrap_or_default() {
            if unwritten.as_ref().is_some_and(|saved| saved.id >= id) {
                break;
            }
            if pending.gone.contains(&id) || !tried.insert(id) {
                continue;
            }
            match read_save(id, &path, problems) {
                Some(saved) if saved.outcome().is_none() => return Some(saved),
                Some(finished) => pending.gone.extend(finished.replaces),
                None => vanished |= !path.exists(),
            }
        }
        if !vanished {
            break;
        }
    }
    unwritten
}

/// Every game, finished or not, each once.
pub(super) fn all(root: Option<&Path>, pending: Pending) -> History {
    let Pending { mut games, mut gone } = pending;
    let mut problems = Problems::default();
    if let Some(root) = root {
        // Saves first: a game that finishes meanwhile moves from there to the history.
        read_saves(&saves(root, &mut problems), &mut games, &mut problems);
        for path in list(root, HISTORY, "jsonl", &mut problems) {
            if let Err(flaw) = read_log(&path, &mut games, &mut gone, &mut problems) {
                problems.add(short(&path), &flaw);
            }
        }
    }
    gone.extend(games.iter().flat_map(|saved| &saved.replaces));
    games.retain(|saved| !gone.contains(&saved.id));
    games.sort_unstable_by_key(|saved| std::cmp::Reverse(saved.id));
    games.dedup_by_key(|saved| saved.id);
    History { stats: Stats::of(&games), games, problems }
}

/// The files of saves, newest first.
fn saves(root: &Path, problems: &mut Problems) -> Vec<(SaveId, PathBuf)> {
    let mut saves = Vec::new();
    for path in list(root, GAMES, "json", problems) {
        match path.file_stem().unwrap_or_default().to_string_lossy().parse() {
            Ok(id) => saves.push((id, path)),
            Err(_) => problems.add(short(&path), &Flaw::Damaged("its name is no id".into())),
        }
    }
    saves.sort_unstable_by_key(|&(id, _)| std::cmp::Reverse(id));
    saves
}

fn list(root: &Path, folder: &str, extension: &str, problems: &mut Problems) -> Vec<PathBuf> {
    let mut paths = files::list(&root.join(folder)).unwrap_or_else(|error| {
        problems.add(folder, &error.into());
        Vec::new()
    });
    paths.retain(|path| path.extension().is_some_and(|found| found == extension));
    paths
}

/// Opening a file is mostly waiting, above all on NFS, so many are shared among threads.
fn read_saves(saves: &[(SaveId, PathBuf)], games: &mut Vec<Saved>, problems: &mut Problems) {
    let read = |batch: &[(SaveId, PathBuf)]| {
        let mut problems = Problems::default();
        let games = batch.iter().filter_map(|(id, path)| read_save(*id, path, &mut problems));
        (games.collect::<Vec<_>>(), problems)
    };
    thread::scope(|scope| {
        let mut readers = Vec::new();
        for batch in saves.chunks(saves.len().div_ceil(READERS).max(BATCH)) {
            let start = || thread::Builder::new().spawn_scoped(scope, move || read(batch)).ok();
            readers.push((batch, if batch.len() < BATCH { None } else { start() }));
        }
        for (batch, reader) in readers {
            // A small batch is read here, as is one that a shared host refused a thread for.
            let done = reader.and_then(|reader| reader.join().ok());
            let (found, flaws) = done.unwrap_or_else(|| read(batch));
            games.extend(found);
            problems.merge(flaws);
        }
    });
}

fn read_save(id: SaveId, path: &Path, problems: &mut Problems) -> Option<Saved> {
    match files::read(path, MAX_RECORD).and_then(|bytes| Saved::decode(&bytes)) {
        Ok(saved) if saved.id == id => return Some(saved),
        Ok(_) => problems.add(short(path), &Flaw::Damaged("its name is not its id".into())),
        Err(Flaw::Io(error)) if files::is_absent(&error) => {}
        Err(flaw) => problems.add(short(path), &flaw),
    }
    None
}

fn read_log(
    path: &Path,
    games: &mut Vec<Saved>,
    gone: &mut FxHashSet<SaveId>,
    problems: &mut Problems,
) -> Result<(), Flaw> {
    let mut lines = Lines::new(BufReader::with_capacity(1 << 16, files::open(path)?.0), MAX_RECORD);
    while let Some((number, line)) = lines.read()? {
        let flaw = match line {
            Line::TooLong => Flaw::Oversized,
            Line::NotUtf8 => Flaw::Damaged("not text".into()),
            Line::Text(text) if text.trim().is_empty() => continue,
            Line::Text(text) => match Saved::decode(text.as_bytes()) {
                Ok(saved) if saved.outcome().is_some() => {
                    games.push(saved);
                    continue;
                }
                Ok(_) => Flaw::Damaged("the game is not finished".into()),
                Err(flaw) => match decode_deletion(text.as_bytes()) {
                    Some(id) => {
                        gone.insert(id);
                        continue;
                    }
                    None => flaw,
                },
            },
        };
        problems.add(format_args!("line {number} of {}", short(path)), &flaw);
    }
    Ok(())
}

/// The last two parts of `path`, which are enough to find it in the data folder.
fn short(path: &Path) -> String {
    let parts = path.components().count();
    path.components().skip(parts.saturating_sub(2)).collect::<PathBuf>().display().to_string()
}

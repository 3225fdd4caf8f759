//! Reading games back: the newest unfinished one, or all of them.

use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::UNIX_EPOCH;
use std::{fs, thread};

use rustc_hash::{FxHashMap, FxHashSet};

use super::errors::RecordError;
use super::files::Listed;
use super::record::{MAX_RECORD, decode_deletion, is_torn_from};
use super::{Problems, SaveId, Saved, Stats, files};
use crate::text::{Line, Lines};

/// The folder of saves, one file each.
pub(super) const GAMES: &str = "games";
/// The folder of finished games, one file for each host.
pub(super) const HISTORY: &str = "history";
/// The most threads that read saves at once, and how many files each takes at a time.
const READERS: usize = 4;
pub(super) const BATCH: usize = 64;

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
    now: u64,
    problems: &mut Problems,
) -> Option<Saved> {
    let unwritten = pending.games.drain(..).filter(|saved| saved.outcome().is_none());
    let unwritten = unwritten.max_by_key(|saved| saved.id);
    let mut tried = FxHashSet::default();
    // A copy that is playing may replace a file between the listing and the reading.
    for _ in 0..3 {
        let mut vanished = false;
        let saves = root.map(|root| saves(root, problems)).unwrap_or_default().into_iter();
        let mut saves: Vec<_> =
            saves.map(|(id, file)| (saved_at(id, &file.path, now), id, file)).collect();
        saves.sort_by_key(|&(saved_at, ..)| std::cmp::Reverse(saved_at));
        for (saved_at, id, file) in saves {
            if unwritten.as_ref().is_some_and(|saved| saved.id >= SaveId { millis: saved_at, ..id })
            {
                break;
            }
            if pending.gone.contains(&id) || !tried.insert(id) {
                continue;
            }
            match read_save(id, &file, problems) {
                Some(saved) if saved.outcome().is_none() => return Some(saved),
                Some(finished) => pending.gone.extend(finished.replaces),
                None => vanished |= !file.path.exists(),
            }
        }
        if !vanished {
            break;
        }
    }
    unwritten
}

/// When a save was made. An id from a clock that ran far ahead is not believed: the file's own
/// time stands in for it or, if that is ahead too, it counts as the oldest.
fn saved_at(id: SaveId, path: &Path, now: u64) -> u64 {
    if id.millis < now.saturating_add(SaveId::SKEW) {
        return id.millis;
    }
    let modified = || fs::metadata(path).ok()?.modified().ok()?.duration_since(UNIX_EPOCH).ok();
    modified().map(|time| time.as_millis() as u64).filter(|&time| time <= now).unwrap_or(0)
}

/// Every game, finished or not, each once, with its statistics.
pub(super) fn all(root: Option<&Path>, pending: Pending) -> History {
    let mut problems = Problems::default();
    let (games, _) = games(root, pending, &mut problems);
    History { stats: Stats::of(&games), games, problems }
}

/// Every game, newest first, and the ids of the saves that were deleted or replaced.
pub(super) fn games(
    root: Option<&Path>,
    pending: Pending,
    problems: &mut Problems,
) -> (Vec<Saved>, FxHashSet<SaveId>) {
    let mut found = Found { games: Vec::new(), gone: pending.gone, broken: Vec::new() };
    if let Some(root) = root {
        // Saves first: a game that finishes meanwhile moves from there to the history.
        found.games = read_saves(&saves(root, problems), problems);
        for path in logs(root, problems) {
            if let Err(error) = found.read_log(&path, problems) {
                problems.add(short(&path), &error);
            }
        }
    }
    let Found { mut games, mut gone, broken } = found;
    games.extend(pending.games);
    gone.extend(games.iter().flat_map(|saved| &saved.replaces));
    for (place, text, error) in broken {
        // An append that was cut short left the game in a file of its own.
        if !games.iter().map(|saved| &saved.id).chain(&gone).any(is_torn_from(&text)) {
            problems.add(place, &error);
        }
    }
    games.retain(|saved| !gone.contains(&saved.id));
    games.sort_by_cached_key(|saved| std::cmp::Reverse(saved.id));
    games.dedup_by_key(|saved| saved.id);
    keep_one_of_each_friend_game(&mut games, &mut gone);
    (games, gone)
}

/// Two terminals may both have saved one game with a friend. Its newest result stands or, with no
/// result, its newest save. That one replaces the others, so that they are deleted with it.
fn keep_one_of_each_friend_game(games: &mut Vec<Saved>, gone: &mut FxHashSet<SaveId>) {
    let (mut standing, mut replaced) = (FxHashMap::default(), Vec::new());
    for is_finished in [true, false] {
        for (index, saved) in games.iter().enumerate() {
            let Some(key) = saved.friend_game() else { continue };
            if saved.outcome().is_some() == is_finished {
                let first = *standing.entry(key).or_insert(index);
                replaced.extend((first != index).then_some((first, saved.id)));
            }
        }
    }
    for (index, id) in replaced {
        games[index].replaces.push(id);
        gone.insert(id);
    }
    games.retain(|saved| !gone.contains(&saved.id));
}

/// The files of finished games.
pub(super) fn logs(root: &Path, problems: &mut Problems) -> Vec<PathBuf> {
    list(root, HISTORY, ".jsonl", problems).map(|file| file.path).collect()
}

/// The files of saves, newest first.
pub(super) fn saves(root: &Path, problems: &mut Problems) -> Vec<(SaveId, Listed)> {
    let mut saves = Vec::new();
    for file in list(root, GAMES, ".json", problems) {
        let stem = file.path.file_stem().unwrap_or_default().to_string_lossy();
        match stem.parse() {
            Ok(id) => saves.push((id, file)),
            Err(_) => {
                problems.add(short(&file.path), &RecordError::Damaged("its name is no id".into()))
            }
        }
    }
    saves.sort_unstable_by_key(|&(id, _)| std::cmp::Reverse(id));
    saves
}

fn list(
    root: &Path,
    folder: &str,
    ending: &'static str,
    problems: &mut Problems,
) -> impl Iterator<Item = Listed> + use<> {
    let listed =
        files::list(&root.join(folder)).map_err(|error| problems.add(folder, &error.into()));
    listed.into_iter().flatten().filter(|file| file.name().ends_with(ending.as_bytes()))
}

/// Opening a file is mostly waiting, above all on NFS, so many are shared among threads. Each game
/// is read straight into its place, so that none is held twice.
fn read_saves(saves: &[(SaveId, Listed)], problems: &mut Problems) -> Vec<Saved> {
    let mut games = vec![None; saves.len()];
    let batches = Mutex::new(saves.chunks(BATCH).zip(games.chunks_mut(BATCH)).enumerate());
    let next_batch = || batches.lock().ok()?.next();
    let read = || {
        let mut errors = Vec::new();
        while let Some((number, (batch, places))) = next_batch() {
            let mut problems = Problems::default();
            for ((id, file), place) in batch.iter().zip(places) {
                *place = read_save(*id, file, &mut problems);
            }
            errors.push((number, problems));
        }
        errors
    };
    let mut errors = thread::scope(|scope| {
        // A shared host may refuse threads, and this one then reads everything.
        let start = |_| thread::Builder::new().spawn_scoped(scope, read).ok();
        let others: Vec<_> = (1..READERS.min(saves.len() / BATCH)).filter_map(start).collect();
        let mut errors = read();
        errors.extend(others.into_iter().flat_map(|other| other.join().unwrap_or_default()));
        errors
    });
    errors.sort_unstable_by_key(|&(number, _)| number);
    errors.into_iter().for_each(|(_, found)| problems.merge(found));
    // Unlike `flatten`, this collects into the same allocation.
    #[expect(clippy::filter_map_identity)]
    games.into_iter().filter_map(|game| game).collect()
}

fn read_save(id: SaveId, file: &Listed, problems: &mut Problems) -> Option<Saved> {
    let path = &file.path;
    match file.read(MAX_RECORD).and_then(|bytes| Saved::decode(&bytes)) {
        Ok(saved) if saved.id == id => return Some(saved),
        Ok(_) => problems.add(short(path), &RecordError::Damaged("its name is not its id".into())),
        Err(RecordError::Io(error)) if files::is_absent(&error) => {}
        Err(error) => problems.add(short(path), &error),
    }
    None
}

/// What has been read so far.
struct Found {
    games: Vec<Saved>,
    gone: FxHashSet<SaveId>,
    /// The place and text of lines that may only have been cut short.
    broken: Vec<(String, String, RecordError)>,
}

impl Found {
    fn read_log(&mut self, path: &Path, problems: &mut Problems) -> Result<(), RecordError> {
        /// Each costs a look at every game, and a file with more is damaged in any case.
        const MOST_BROKEN: usize = 1000;
        let file = BufReader::with_capacity(1 << 16, files::open(path)?.0);
        let mut lines = Lines::new(file, MAX_RECORD);
        while let Some((number, line)) = lines.read()? {
            let place = || format!("line {number} of {}", short(path));
            match line {
                Line::TooLong => problems.add(place(), &RecordError::Oversized),
                Line::NotUtf8 => problems.add(place(), &RecordError::Damaged("not text".into())),
                Line::Text(text) if text.trim_start_matches('\u{feff}').trim().is_empty() => {}
                Line::Text(text) => match Saved::decode(text.as_bytes()) {
                    Ok(saved) if saved.outcome().is_some() => self.games.push(saved),
                    Ok(_) => {
                        problems.add(place(), &RecordError::Damaged("it is not finished".into()))
                    }
                    Err(error) => match decode_deletion(text.as_bytes()) {
                        Some(id) => drop(self.gone.insert(id)),
                        None if self.broken.len() < MOST_BROKEN => {
                            self.broken.push((place(), text.into(), error));
                        }
                        None => problems.add(place(), &error),
                    },
                },
            }
        }
        Ok(())
    }
}

/// The last two parts of `path`, which are enough to find it in the data folder.
fn short(path: &Path) -> String {
    let parts = path.components().count();
    path.components().skip(parts.saturating_sub(2)).collect::<PathBuf>().display().to_string()
}

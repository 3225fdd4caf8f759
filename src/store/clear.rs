//! Removing old games for good, to give their space back.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::errors::RecordError;
use super::files::Listed;
use super::folder::{edit_profile, read_profile};
use super::history::{self, GAMES, HISTORY, Pending};
use super::record::{MAX_RECORD, decode_deletion, is_torn_from};
use super::{Change, Problems, SaveId, Saved, Store, files};
use crate::os;

impl Store {
    /// Removes the games saved before `limit`, in milliseconds, and all that is left of deleted
    /// ones, with their mistakes. With no limit, damaged records go too. Records of newer versions
    /// stay. Returns how many games went and how many bytes.
    pub(crate) fn clear(&self, limit: Option<u64>) -> io::Result<(usize, u64)> {
        let root = self.own_root()?;
        let _lock = os::lock_folder(root);
        // The lock does not reach other hosts. Stopping at any step loses nothing.
        clear(root, limit).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => io::Error::other("another trebles is clearing it just now"),
            _ => error,
        })
    }
}

fn clear(root: &Path, limit: Option<u64>) -> io::Result<(usize, u64)> {
    let ignored = &mut Problems::default();
    let before = size(root);
    // Under new names the logs are still read, but no copy appends to them any more.
    let logs = history::logs(root, ignored).into_iter().filter(|log| log.is_file());
    let logs = logs.map(|log| set_aside(&log)).collect::<io::Result<Vec<_>>>()?;
    let (games, mut gone) = history::games(Some(root), Pending::default(), ignored);
    let is_old = |id: &SaveId| is_before(id.millis, limit);
    let old: Vec<SaveId> = games.iter().map(|saved| saved.id).filter(is_old).collect();
    gone.extend(&old);

    // The files first, since a user at the quota needs their room to write what is kept.
    for (id, Listed { path, .. }) in history::saves(root, ignored) {
        if gone.contains(&id) || (limit.is_none() && is_damaged(&path)) {
            files::remove(&path)?;
        }
    }
    let texts = logs.iter().map(fs::read).collect::<io::Result<Vec<_>>>()?;
    let lines = || texts.iter().flat_map(|text| text.split(|byte| b"\r\n".contains(byte)));
    let is_newer = |line: &[u8]| matches!(Saved::decode(line), Err(RecordError::Newer(_)));
    let any_newer = lines().any(is_newer);
    let is_kept = |line: &&[u8]| match Saved::decode(line) {
        Ok(saved) => !gone.contains(&saved.id),
        Err(RecordError::Newer(_)) => true,
        // What it deletes may be a record that this version cannot read.
        Err(_) if decode_deletion(line).is_some() => any_newer,
        Err(_) => {
            let (text, ids) = (String::from_utf8_lossy(line), games.iter().map(|game| &game.id));
            limit.is_some() && !line.is_empty() && !ids.chain(&gone).any(is_torn_from(&text))
        }
    };
    write_log(root, lines().filter(is_kept))?;
    // A deletion must outlast its record, which may be in another log. There may be no room.
    let deletions = write_log(root, lines().filter(|line| decode_deletion(line).is_some()));
    for (log, text) in logs.iter().zip(&texts) {
        // A copy that had it open may have added a game after all.
        if fs::metadata(log)?.len() == text.len() as u64 {
            files::remove(log)?;
        }
    }
    deletions.ok().flatten().map_or(Ok(()), |log| files::remove(&log))?;
    // Last, since it needs room as well.
    remove_mistakes(root, limit, games.iter().filter(|saved| !is_old(&saved.id)))?;
    Ok((old.len(), before.saturating_sub(size(root))))
}

fn is_before(millis: u64, limit: Option<u64>) -> bool {
    limit.is_none_or(|limit| millis < limit)
}

/// Takes the mistakes from before `limit` out of the profile, but for those of the `kept` games.
fn remove_mistakes<'a>(
    root: &Path,
    limit: Option<u64>,
    kept: impl Iterator<Item = &'a Saved>,
) -> io::Result<()> {
    // No mistakes are set from a profile that cannot be read.
    let profile = read_profile(root).unwrap_or_default();
    let old = profile.mistakes().games().filter(|&(_, millis)| is_before(millis, limit));
    let mut games: BTreeSet<_> = old.map(|(game, _)| game).collect();
    kept.for_each(|saved| _ = games.remove(&saved.record.id));
    if games.is_empty() {
        return Ok(());
    }
    edit_profile(root, &[Change::GamesDeleted(games)]).map(drop)
}

/// Writes a new log, unless there are no `lines`.
fn write_log<'a>(
    root: &Path,
    lines: impl Iterator<Item = &'a [u8]>,
) -> io::Result<Option<PathBuf>> {
    let bytes: Vec<u8> = lines.flat_map(|line| [line, b"\n"].concat()).collect();
    if bytes.is_empty() {
        return Ok(None);
    }
    let name = fresh_name(&root.join(HISTORY))?;
    files::write(&name, &bytes).map(|()| Some(name))
}

fn is_damaged(save: &Path) -> bool {
    let decoded = files::read(save, MAX_RECORD).map(|bytes| Saved::decode(&bytes));
    matches!(decoded, Ok(Err(RecordError::Damaged(_) | RecordError::Illegal(_))))
}

fn set_aside(log: &Path) -> io::Result<PathBuf> {
    let name = fresh_name(log.parent().unwrap_or(log))?;
    files::rename(log, &name)?;
    Ok(name)
}

/// A name for a log that no host has, since a host's name never holds a dot. No file is made,
/// for which there may be no room.
fn fresh_name(folder: &Path) -> io::Result<PathBuf> {
    let unused = |path: &Path| match path.exists() {
        true => Err(io::ErrorKind::AlreadyExists.into()),
        false => Ok(path.to_path_buf()),
    };
    Ok(tempfile::Builder::new()
        .prefix("kept.")
        .suffix(".jsonl")
        .make_in(folder, unused)?
        .into_file())
}

/// The bytes in all files of games.
fn size(root: &Path) -> u64 {
    let folders = [GAMES, HISTORY].map(|folder| files::list(&root.join(folder)));
    let listed = folders.into_iter().flatten().flatten();
    listed.filter_map(|file| fs::metadata(file.path).ok()).map(|file| file.len()).sum()
}

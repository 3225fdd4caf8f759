//! File operations that need no lock, and that a crash or a full disk cannot make harmful.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::NamedTempFile;

use super::errors::{RecordError, cause};
use crate::os;

/// How the name of a file begins until it is whole.
const DRAFT: &str = ".draft-";

/// One kind of change to the disk. A crash can come before any of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum DiskStep {
    Create,
    Write,
    Sync,
    Rename,
    Remove,
}

/// Every change to the disk goes through here, where the tests can watch, stall or fail it.
fn step<T>(kind: DiskStep, path: &Path, change: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
    #[cfg(test)]
    let change = || super::tests::disk::before(kind, path).and_then(|()| change());
    #[cfg(not(test))]
    let _ = kind;
    change().map_err(at(path))
}

/// Whether `error` only says that there is nothing at a path.
pub(super) fn is_absent(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
}

/// The paths in a folder, leaving out hidden ones. A missing folder is an empty one.
pub(super) fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let entries = match fs::read_dir(folder) {
        Err(error) if is_absent(&error) => return Ok(Vec::new()),
        other => other.map_err(at(folder))?,
    };
    let shown = entries.flatten().filter(|e| !e.file_name().as_encoded_bytes().starts_with(b"."));
    Ok(shown.map(|entry| entry.path()).collect())
}

/// Opens an ordinary file, and gives its length. Opening a pipe would wait for ever.
pub(super) fn open(path: &Path) -> Result<(File, u64), RecordError> {
    let metadata = fs::metadata(path).map_err(at(path))?;
    if !metadata.is_file() {
        return Err(RecordError::Damaged("not a file".into()));
    }
    Ok((File::open(path).map_err(at(path))?, metadata.len()))
}

/// The contents of a file of at most `limit` bytes.
pub(super) fn read(path: &Path, limit: usize) -> Result<Vec<u8>, RecordError> {
    let (file, length) = open(path)?;
    if length > limit as u64 {
        return Err(RecordError::Oversized);
    }
    let mut bytes = Vec::with_capacity(length as usize + 1);
    file.take(limit as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Puts `bytes` at `path`, whole or not at all.
pub(super) fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    make_folder(folder)?;
    let draft = step(DiskStep::Create, folder, || NamedTempFile::with_prefix_in(DRAFT, folder))?;
    step(DiskStep::Write, draft.path(), || draft.as_file().write_all(bytes))?;
    // NFS reports a full quota only here.
    step(DiskStep::Sync, draft.path(), || os::sync(draft.as_file()))?;
    if let Err(error) = step(DiskStep::Rename, path, || Ok(draft.persist(path)?)) {
        // On NFS a rename can succeed and still report failure.
        if read(path, bytes.len()).ok().as_deref() != Some(bytes) {
            return Err(error);
        }
    }
    sync_names(folder);
    Ok(())
}

/// Removes drafts that a killed copy left in `folder` more than a day ago.
pub(super) fn remove_old_drafts(folder: &Path) {
    const DAY: Duration = Duration::from_secs(24 * 60 * 60);
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        if entry.file_name().as_encoded_bytes().starts_with(DRAFT.as_bytes())
            && age().is_some_and(|age| age > DAY)
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Adds `line` to the end of the file at `path`, in one write.
pub(super) fn append(path: &Path, line: &[u8]) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    make_folder(folder)?;
    let mut file = step(DiskStep::Create, path, || os::open_private_log(path))?;
    let metadata = file.metadata()?;
    if !metadata.is_file() {
        return Err(io::Error::other("the history is not a file"));
    }
    let mut last = [b'\n'];
    if metadata.len() > 0 {
        file.seek(SeekFrom::End(-1))?;
        file.read_exact(&mut last)?;
    }
    // A torn line must not swallow this one.
    let fresh: &[u8] = if last == [b'\n'] { b"" } else { b"\n" };
    step(DiskStep::Write, path, || file.write_all(&[fresh, line].concat()))?;
    step(DiskStep::Sync, path, || os::sync(&file))?;
    // Even if the file is not new: whoever made it may never have got as far as this.
    sync_names(folder);
    Ok(())
}

/// Gives a file another name.
pub(super) fn rename(path: &Path, name: &Path) -> io::Result<()> {
    step(DiskStep::Rename, path, || fs::rename(path, name))
}

/// Removes a file that another copy may have removed already.
pub(super) fn remove(path: &Path) -> io::Result<()> {
    step(DiskStep::Remove, path, || fs::remove_file(path))
        .or_else(|error| if is_absent(&error) { Ok(()) } else { Err(error) })
}

/// Makes `folder` if it is missing. One that exists keeps its mode.
pub(super) fn make_folder(folder: &Path) -> io::Result<()> {
    let missing = folder.ancestors().take_while(|folder| !folder.is_dir()).count();
    if missing > 0 {
        step(DiskStep::Create, folder, || os::create_private_dir(folder))?;
        folder.ancestors().skip(1).take(missing).for_each(sync_names);
    }
    Ok(())
}

/// A new name must outlast a power cut before an older copy goes. Not every system can do this.
fn sync_names(folder: &Path) {
    let _ = step(DiskStep::Sync, folder, || os::sync(&File::open(folder)?));
}

/// Adds `path` to a refusal of permission, which the player can mend only by knowing where it is.
pub(super) fn at(path: &Path) -> impl Fn(io::Error) -> io::Error {
    move |error| match error.kind() {
        ErrorKind::PermissionDenied => {
            io::Error::new(error.kind(), format!("{}: {}", cause(&error), path.display()))
        }
        _ => error,
    }
}

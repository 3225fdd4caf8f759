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

/// A name in a folder.
pub(super) struct Listed {
    pub(super) path: PathBuf,
    /// Whether the listing showed it to be an ordinary file, which saves asking the disk again.
    is_ordinary: bool,
}

impl Listed {
    /// The last part of its path.
    pub(super) fn name(&self) -> &[u8] {
        self.path.file_name().unwrap_or_default().as_encoded_bytes()
    }

    /// Its contents, as [`read`] gives them.
    pub(super) fn read(&self, limit: usize) -> Result<Vec<u8>, RecordError> {
        /// Enough for nearly every save.
        const USUAL: usize = 1000;
        if !self.is_ordinary {
            return read(&self.path, limit);
        }
        let (file, mut bytes) = (File::open(&self.path), Vec::with_capacity(USUAL));
        file.map_err(at(&self.path))?.take(limit as u64 + 1).read_to_end(&mut bytes)?;
        if bytes.len() > limit { Err(RecordError::Oversized) } else { Ok(bytes) }
    }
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

/// What is in a folder, leaving out hidden names. A missing folder is an empty one.
pub(super) fn list(folder: &Path) -> io::Result<impl Iterator<Item = Listed> + use<>> {
    let entries = match fs::read_dir(folder) {
        Err(error) if is_absent(&error) => None,
        other => Some(other.map_err(at(folder))?),
    };
    let listed = entries.into_iter().flatten().flatten().map(|entry| Listed {
        path: entry.path(),
        is_ordinary: entry.file_type().is_ok_and(|kind| kind.is_file()),
    });
    Ok(listed.filter(|listed| !listed.name().starts_with(b".")))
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

//! File operations that need no lock, and that a crash or a full disk cannot make harmful.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::wire::Flaw;
use crate::os;

/// How the name of a file begins until it is whole.
const DRAFT: &str = ".draft-";

/// The cause of `error` in a few lower-case words, with no path or error number.
pub(super) fn cause(error: &io::Error) -> String {
    let text = error.to_string().to_lowercase();
    text.split(" (os error").next().unwrap_or_default().into()
}

/// Whether `error` only says that there is nothing at a path.
pub(super) fn is_absent(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
}

/// The paths in a folder, leaving out hidden ones. A missing folder is an empty one.
pub(super) fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let entries = match fs::read_dir(folder) {
        Err(error) if is_absent(&error) => return Ok(Vec::new()),
        other => other?,
    };
    let shown = entries.flatten().filter(|e| !e.file_name().as_encoded_bytes().starts_with(b"."));
    Ok(shown.map(|entry| entry.path()).collect())
}

/// Opens an ordinary file, and gives its length. Opening a pipe would wait for ever.
pub(super) fn open(path: &Path) -> Result<(File, u64), Flaw> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(Flaw::Damaged("not a file".into()));
    }
    Ok((File::open(path)?, metadata.len()))
}

/// The contents of a file of at most `limit` bytes.
pub(super) fn read(path: &Path, limit: usize) -> Result<Vec<u8>, Flaw> {
    let (file, length) = open(path)?;
    if length > limit as u64 {
        return Err(Flaw::Oversized);
    }
    let mut bytes = Vec::with_capacity(length as usize + 1);
    file.take(limit as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Puts `bytes` under `name` in `folder`, whole or not at all.
pub(super) fn write(folder: &Path, name: &str, bytes: &[u8]) -> io::Result<()> {
    os::create_private_dir(folder)?;
    let path = folder.join(name);
    let mut draft = tempfile::NamedTempFile::with_prefix_in(DRAFT, folder).map_err(without_path)?;
    draft.as_file_mut().write_all(bytes)?;
    // NFS reports a full quota only here.
    draft.as_file().sync_data()?;
    if let Err(failure) = draft.persist(&path) {
        // On NFS a rename can succeed and still report failure.
        if read(&path, bytes.len()).ok().as_deref() != Some(bytes) {
            return Err(failure.error);
        }
    }
    // The new name must outlast a power cut before an older save goes. Not every system can.
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}

/// Removes drafts that a killed copy left in `folder` more than a day ago.
pub(super) fn sweep(folder: &Path) {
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

/// Adds `line` to the end of `name` in `folder`, in one write.
pub(super) fn append(folder: &Path, name: &str, line: &[u8]) -> io::Result<()> {
    os::create_private_dir(folder)?;
    let mut file = os::open_private_log(&folder.join(name))?;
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
    file.write_all(&[fresh, line].concat())?;
    file.sync_data()
}

/// Removes a file that another copy may have removed already.
pub(super) fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(path).or_else(|error| if is_absent(&error) { Ok(()) } else { Err(error) })
}

/// tempfile adds the path of its draft, which would crowd the cause out of a one-line message.
fn without_path(error: io::Error) -> io::Error {
    let text = error.to_string();
    io::Error::new(error.kind(), text.split(" at path ").next().unwrap_or_default())
}

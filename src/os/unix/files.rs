//! Files: their owners, modes, locks and syncing.

use std::fs::{self, DirBuilder, File, OpenOptions};
use std::io;
use std::os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt};
use std::path::{Path, PathBuf};

/// Whether this process has root's rights.
pub(crate) fn is_root() -> bool {
    rustix::process::geteuid().is_root()
}

/// The files and folders at or under `path` that not every user may read. Links are not followed.
pub(crate) fn secrets(path: &Path) -> Vec<PathBuf> {
    let Ok(found) = fs::symlink_metadata(path) else { return Vec::new() };
    let needed = if found.is_dir() { 0o005 } else { 0o004 };
    if found.is_symlink() {
        Vec::new()
    } else if found.mode() & needed != needed {
        vec![path.into()]
    } else {
        let entries = fs::read_dir(path).into_iter().flatten().flatten();
        entries.flat_map(|entry| secrets(&entry.path())).collect()
    }
}

/// False when root would be writing in another user's folder, as under `sudo` with their `HOME`.
/// That user could not change what root left there.
pub(crate) fn is_ours(path: &Path) -> bool {
    let nearest = || path.ancestors().find_map(|ancestor| fs::metadata(ancestor).ok());
    !is_root() || nearest().is_none_or(|found| found.uid() == 0)
}

/// Makes a folder and any missing parents, for the user's eyes only.
pub(crate) fn create_private_dir(path: &Path) -> io::Result<()> {
    DirBuilder::new().recursive(true).mode(0o700).create(path)
}

/// Opens a file to read and append, making it private if it is new.
pub(crate) fn open_private_log(path: &Path) -> io::Result<File> {
    OpenOptions::new().read(true).append(true).create(true).mode(0o600).open(path)
}

/// Waits until the file is on the disk. `File::sync_data` would ask macOS for a full sync, which
/// it refuses on an SMB share.
pub(crate) fn sync(file: &File) -> io::Result<()> {
    Ok(rustix::fs::fsync(file)?)
}

/// Waits until no other process on this host has locked `folder`, and locks it until the result is
/// dropped. Not every file system has locks.
pub(crate) fn lock_folder(folder: &Path) -> Option<File> {
    let folder = File::open(folder).ok()?;
    rustix::fs::flock(&folder, rustix::fs::FlockOperation::LockExclusive).ok().map(|()| folder)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn root_leaves_the_folder_of_another_user_alone() {
        let home = tempfile::tempdir().unwrap();
        let data = home.path().join("not/yet/made");
        assert!(is_ours(&data));
        // Only root can give a folder away.
        let given_away = std::os::unix::fs::chown(home.path(), Some(54321), None).is_ok();
        assert_eq!(is_ours(&data), !given_away);
    }
}

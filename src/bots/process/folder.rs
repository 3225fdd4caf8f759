//! Temporary folders that no other login can read, and that are removed whatever is left in them.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};
use std::{fs, thread};

use super::{lock, stopped};
use crate::bots::program::{HandIn, Language, absolute};

/// The most bytes of data files that are copied into a scratch folder, and the most files.
const MOST_DATA: u64 = 16 << 20;
const MOST_DATA_FILES: usize = 100;
/// A program that has written this many bytes when the disk is full is the one that filled it.
pub(super) const MUCH_DATA: u64 = 4 << 20;
/// How long a full disk is waited for.
const FULL_DISK_WAIT: Duration = Duration::from_secs(5);

type Existing = Option<Vec<PathBuf>>;

/// The folders that exist, or `None` once we are on the way out.
static EXISTING: Mutex<Existing> = Mutex::new(Some(Vec::new()));

/// A temporary folder of our own. Dropping it removes it.
#[derive(Debug)]
pub(in crate::bots) struct PrivateFolder(PathBuf);

impl PrivateFolder {
    pub(in crate::bots) fn new() -> io::Result<Self> {
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let mut existing = lock(&EXISTING);
        let existing = existing.as_mut().ok_or_else(stopped)?;
        let path = absolute(&builder.prefix("trebles-run-").tempdir()?.keep());
        existing.push(path.clone());
        Ok(Self(path))
    }

    pub(in crate::bots) fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for PrivateFolder {
    fn drop(&mut self) {
        remove(&self.0);
        lock(&EXISTING).iter_mut().for_each(|existing| existing.retain(|path| *path != self.0));
    }
}

/// A folder for one run: the program's scratch folder, and beside it our own files.
#[derive(Debug)]
pub(in crate::bots) struct RunFolder {
    folder: PrivateFolder,
    /// The bytes that we copied into the scratch folder, which do not count against the program.
    pub(super) given: u64,
}

impl RunFolder {
    pub(in crate::bots) fn new() -> io::Result<Self> {
        let folder = Self { folder: PrivateFolder::new()?, given: 0 };
        fs::create_dir(folder.scratch())?;
        Ok(folder)
    }

    /// One with copies of the data files beside the main source, where its code expects them.
    pub(in crate::bots) fn for_handin(handin: &HandIn) -> io::Result<Self> {
        let mut folder = Self::new()?;
        let beside = handin.main.parent().and_then(|folder| fs::read_dir(folder).ok());
        // The metadata of an entry is that of a link itself, so nothing is copied through one.
        let mut files: Vec<_> = (beside.into_iter().flatten().flatten())
            .filter_map(|entry| Some((entry.metadata().ok().filter(|it| it.is_file())?, entry)))
            .filter(|(_, entry)| Language::of(&entry.path()).is_none())
            .map(|(metadata, entry)| (metadata.len(), entry.file_name(), entry.path()))
            .collect();
        files.sort_unstable();
        for (size, name, path) in files.into_iter().take(MOST_DATA_FILES) {
            if folder.given + size <= MOST_DATA
                && let Ok(data) = fs::read(path)
            {
                fs::write(folder.scratch().join(name), data)?;
                folder.given += size;
            }
        }
        Ok(folder)
    }

    pub(in crate::bots) fn path(&self) -> &Path {
        self.folder.path()
    }

    /// The program's working folder, and the only one that it may write in.
    pub(in crate::bots) fn scratch(&self) -> PathBuf {
        self.path().join("scratch")
    }

    /// Fails if the program has `printed` that the disk is full, and did not fill it itself.
    pub(in crate::bots) fn check_room(&self, printed: &[u8]) -> io::Result<()> {
        let is_full = memchr::memmem::find(printed, b"No space left on device").is_some();
        if is_full && size(&self.scratch()) < self.given + MUCH_DATA {
            let why = "the disk that holds temporary files is full";
            return Err(io::Error::new(ErrorKind::StorageFull, why));
        }
        Ok(())
    }

    /// Lets the files at the top of the scratch folder be run.
    pub(super) fn make_executable(&self) {
        let entries = fs::read_dir(self.scratch()).into_iter().flatten().flatten();
        for file in entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_file())) {
            give_rights(&file.path());
        }
    }
}

/// Does `work` again for a while if the disk is full, since whoever filled it is soon removed.
pub(in crate::bots) fn retry_if_full<T>(mut work: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    let mut first_failure = None;
    loop {
        match work() {
            Err(error)
                if matches!(error.kind(), ErrorKind::StorageFull | ErrorKind::QuotaExceeded)
                    && first_failure.get_or_insert_with(Instant::now).elapsed()
                        < FULL_DISK_WAIT =>
            {
                thread::sleep(Duration::from_millis(50));
            }
            done => return done,
        }
    }
}

/// Removes every folder. No other is made or dropped while the result is held.
pub(super) fn remove_all() -> MutexGuard<'static, Existing> {
    let mut existing = lock(&EXISTING);
    existing.take().iter().flatten().for_each(|folder| remove(folder));
    existing
}

/// Removes `root`, whatever the modes and the depth of the folders in it. Each is moved up to
/// `root` before it is emptied, so no path grows long and only one is open at a time.
pub(super) fn remove(root: &Path) {
    let (mut waiting, mut moved) = (vec![root.to_owned()], 0_u64);
    while let Some(folder) = waiting.pop() {
        for entry in fs::read_dir(&folder).into_iter().flatten().flatten() {
            let mut path = entry.path();
            if !entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                let _ = fs::remove_file(path);
            } else if fs::remove_dir(&path).is_err() {
                give_rights(&path);
                moved += 1;
                let above = root.join(format!("removed-{moved}"));
                if folder != root && fs::rename(&path, &above).is_ok() {
                    path = above;
                }
                waiting.push(path);
            }
        }
        let _ = fs::remove_dir(folder);
    }
    // On a full disk a folder may have had to stay where it was.
    let _ = fs::remove_dir_all(root);
}

/// Lets us read, write and run `path`.
fn give_rights(path: &Path) {
    #[cfg(unix)]
    let _ = fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o700));
    #[cfg(not(unix))]
    let _ = path;
}

/// The room that the files in `root` take, in bytes. An empty file takes some too.
#[cfg(target_os = "linux")]
pub(super) fn size(root: &Path) -> u64 {
    use std::os::fd::{AsRawFd, OwnedFd};
    use std::os::unix::fs::MetadataExt;
    use std::rc::Rc;

    use rustix::fs::{CWD, Mode, OFlags, openat};

    // The program is running, so a folder is reached from its parent, and never through a link.
    let flags = OFlags::PATH | OFlags::DIRECTORY | OFlags::NOFOLLOW | OFlags::CLOEXEC;
    let mut waiting: Vec<(Option<Rc<OwnedFd>>, PathBuf)> = vec![(None, root.into())];
    let mut size = 0;
    while let Some((parent, name)) = waiting.pop() {
        let parent = parent.as_deref().map_or(CWD, std::os::fd::AsFd::as_fd);
        let Ok(folder) = openat(parent, name, flags, Mode::empty()).map(Rc::new) else { continue };
        let path = PathBuf::from(format!("/proc/self/fd/{}", folder.as_raw_fd()));
        if fs::metadata(&path).is_ok_and(|it| it.mode() & 0o500 != 0o500) {
            give_rights(&path);
        }
        for entry in fs::read_dir(path).into_iter().flatten().flatten() {
            let Ok(metadata) = entry.metadata() else { continue };
            size += (512 * metadata.blocks()).max(4096);
            if metadata.is_dir() {
                waiting.push((Some(folder.clone()), entry.file_name().into()));
            }
        }
    }
    size
}

/// Only Linux confines programs, so only there is their room limited.
#[cfg(not(target_os = "linux"))]
pub(super) fn size(_: &Path) -> u64 {
    0
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::os::unix::fs::{MetadataExt, symlink};

    use rustix::fs::{Mode, OFlags, mkdirat, open, openat};

    use super::*;

    #[test]
    fn a_folder_is_private_and_is_measured_and_removed_whatever_it_holds() {
        let (folder, outside) = (RunFolder::new().unwrap(), tempfile::tempdir().unwrap());
        let (path, flags) = (folder.path().to_owned(), OFlags::DIRECTORY | OFlags::CLOEXEC);
        assert_eq!(fs::metadata(&path).unwrap().mode() & 0o777, 0o700);
        fs::write(outside.path().join("kept"), vec![1; 1 << 20]).unwrap();
        symlink(outside.path(), folder.scratch().join("link")).unwrap();

        let mut inner = open(folder.scratch(), flags, Mode::empty()).unwrap();
        mkdirat(&inner, "closed", Mode::WUSR | Mode::XUSR).unwrap();
        fs::write(folder.scratch().join("closed/file"), "").unwrap();
        for _ in 0..2300 {
            mkdirat(&inner, "a", Mode::RWXU).unwrap();
            inner = openat(&inner, "a", flags, Mode::empty()).unwrap();
        }
        assert_eq!(size(&folder.scratch()) / 4096, 2303);
        drop(folder);
        assert!(!path.exists() && outside.path().join("kept").exists());
    }

    #[test]
    fn a_full_disk_is_waited_for_and_charged_only_to_a_writer() {
        let (folder, said) = (RunFolder::new().unwrap(), b"OSError: No space left on device");
        let mut tries = 0;
        let printed = |tries| if tries < 2 { &said[..] } else { b"4" };
        retry_if_full(|| {
            tries += 1;
            folder.check_room(printed(tries))
        })
        .unwrap();
        assert_eq!(tries, 2);
        fs::write(folder.scratch().join("log"), vec![1; 5 << 20]).unwrap();
        assert!(folder.check_room(said).is_ok());
    }
}

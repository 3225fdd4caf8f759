//! Lets a test come between the store and the disk.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use tempfile::{TempDir, tempdir};

use super::{contents, put};
use crate::store::files::DiskStep;

type Hook = Arc<dyn Fn(DiskStep, &Path) -> io::Result<()> + Send + Sync>;

/// By folder, since tests run side by side and the store has threads of its own.
static HOOKS: Mutex<Vec<(PathBuf, Hook)>> = Mutex::new(Vec::new());

/// Called by the store before each change. An error takes the place of the change.
pub(in crate::store) fn before(step: DiskStep, path: &Path) -> io::Result<()> {
    let found = HOOKS.lock().unwrap().iter().rfind(|(root, _)| path.starts_with(root)).cloned();
    found.map_or(Ok(()), |(root, hook)| hook(step, path.strip_prefix(root).unwrap()))
}

/// From now on `hook` sees every change under `root`, with the path from there.
pub(super) fn watch(
    root: &Path,
    hook: impl Fn(DiskStep, &Path) -> io::Result<()> + Send + Sync + 'static,
) {
    HOOKS.lock().unwrap().push((root.into(), Arc::new(hook)));
}

/// Lets every change under `root` through again.
pub(super) fn mend(root: &Path) {
    watch(root, |_, _| Ok(()));
}

/// Runs `work`, and gives the folder as a crash before each of its steps would have left it, and
/// then as it is at the end.
pub(super) fn crashes(root: &Path, work: impl FnOnce()) -> Vec<TempDir> {
    let states = Arc::new(Mutex::new(Vec::new()));
    let (seen, folder) = (states.clone(), root.to_path_buf());
    watch(root, move |_, _| {
        seen.lock().unwrap().push(contents(&folder));
        Ok(())
    });
    work();
    mend(root);
    let mut states = states.lock().unwrap().clone();
    states.push(contents(root));
    states.dedup();
    let lay_out = |files: Vec<(PathBuf, Vec<u8>)>| {
        let copy = tempdir().unwrap();
        files.into_iter().for_each(|(name, bytes)| put(copy.path(), name, bytes));
        copy
    };
    states.into_iter().map(lay_out).collect()
}

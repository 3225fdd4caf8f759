//! Running somebody else's program for a short while, and leaving nothing of it behind.

#[cfg(unix)]
mod strays;
#[cfg(unix)]
mod unix;
#[cfg(unix)]
pub(crate) use unix::{is_executable, run, stop_all, stop_on_signals};

#[cfg(windows)]
mod windows;
#[cfg(windows)]
pub(crate) use windows::{is_executable, run, stop_all, stop_on_signals};

use std::env;
use std::path::{self, Path, PathBuf};
use std::process::ExitStatus;
use std::time::Duration;

/// The most that a program may print to standard output.
const MOST_OUTPUT: usize = 1 << 20;
/// How much of the end of standard error is kept.
const KEPT_ERRORS: usize = 1 << 12;

/// What to run, and for how long.
pub(crate) struct Launch<'a> {
    pub(crate) file: &'a Path,
    /// The command as typed: its name, then its arguments.
    pub(crate) words: &'a [String],
    /// Added to the environment.
    pub(crate) variables: &'a [(&'a str, &'a str)],
    /// All of standard input. It must fit in a pipe.
    pub(crate) input: &'a str,
    pub(crate) time: Duration,
}

/// How a run ended.
#[derive(Clone, Copy, Debug)]
pub(crate) enum End {
    Exited(ExitStatus),
    Late,
    Flooded,
    /// We no longer wanted it.
    Stopped,
}

/// What a program printed.
#[derive(Debug, Default)]
pub(crate) struct Printed {
    pub(crate) output: Vec<u8>,
    /// The end of standard error.
    pub(crate) errors: Vec<u8>,
}

/// The file that a shell would take `name` to mean, even if it may not be run.
pub(crate) fn find(name: &str) -> Option<PathBuf> {
    let folders = match env::var_os("PATH") {
        _ if name.contains(path::is_separator) => vec![PathBuf::new()],
        Some(path) => env::split_paths(&path).collect(),
        None => vec!["/usr/bin".into(), "/bin".into()],
    };
    let names = [format!("{name}{}", env::consts::EXE_SUFFIX), name.to_owned()];
    let files = folders.iter().flat_map(|folder| names.iter().map(|name| folder.join(name)));
    let mut files = files.filter(|file| file.is_file());
    files.clone().find(|file| is_executable(file)).or_else(|| files.next())
}

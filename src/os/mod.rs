//! Every call that depends on the operating system: private files, signals, job control and the
//! terminal's settings.
//!
//! `unix` and `windows` supply the same items, so that their callers need no `cfg`. Sockets are in
//! `net`, and confinement is in `bots`.

use std::env;
use std::path::PathBuf;

#[cfg(unix)]
mod unix;
#[cfg(unix)]
pub(crate) use unix::*;

#[cfg(windows)]
mod windows;
#[cfg(windows)]
pub(crate) use windows::*;

/// What the system, or another process, asks of this one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(windows, expect(dead_code, reason = "a console sends events, not signals"))]
pub(crate) enum Signal {
    /// End, with the status that belongs to this signal number.
    End(i32),
    /// The player typed Ctrl-C. It may have overtaken keys that were typed before it.
    CtrlC,
    Suspend,
    Continue,
    Resize,
}

/// An environment variable that is set and not empty.
pub(crate) fn variable(name: &str) -> Option<String> {
    env::var_os(name)
        .map(|value| value.to_string_lossy().into_owned())
        .filter(|value| !value.is_empty())
}

/// The folder for everything that is stored, if the environment names a home for it.
pub(crate) fn data_folder() -> Option<PathBuf> {
    // No look-up in the user database, which a static binary cannot do safely.
    let folder = |name| env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
    let (home, within) = DATA_HOME;
    let data = folder("XDG_DATA_HOME").or_else(|| Some(folder(home)?.join(within)))?;
    Some(data.join("trebles"))
}

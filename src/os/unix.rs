//! Linux, macOS and other Unix systems.

mod files;
mod jobs;
mod signals;
mod terminal;

pub(crate) use files::*;
pub(crate) use jobs::{has_job_control, is_foreground, stop, wait_for_foreground};
pub(crate) use signals::*;
pub(crate) use terminal::*;

/// The variable that names the user's own folder, and where data goes within it.
pub(super) const DATA_HOME: (&str, &str) = ("HOME", ".local/share");

/// The name of this host.
pub(crate) fn host_name() -> String {
    rustix::system::uname().nodename().to_string_lossy().into_owned()
}

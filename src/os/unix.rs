//! Signals, job control, hang-up and file modes on Unix.

use std::fs::{self, DirBuilder, File, OpenOptions, Permissions};
use std::io;
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt, PermissionsExt};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;
use std::{process, thread};

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::Errno;
use rustix::process::{getpgrp, getsid, kill_current_process_group};
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH, SIGXFSZ};
use signal_hook::iterator::Signals;

use super::Signal;

/// Calls `deliver` from threads of its own, which sleep until something happens.
pub(crate) fn watch(deliver: impl Fn(Signal) + Clone + Send + 'static) -> io::Result<()> {
    let mut signals = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGCONT, SIGWINCH])?;
    let on_signal = deliver.clone();
    thread::Builder::new().spawn(move || {
        loop {
            let mut numbers: Vec<i32> = signals.wait().collect();
            // `kill %1` continues a stopped job only to end it. Taking the terminal first would
            // stop it again, so let the other signal catch up.
            if numbers.contains(&SIGCONT) && !is_foreground() {
                thread::sleep(Duration::from_millis(50));
                numbers.extend(signals.pending());
                numbers.sort_unstable_by_key(|&number| number == SIGCONT);
            }
            numbers.into_iter().for_each(|number| {
                on_signal(match number {
                    SIGTSTP => Signal::Suspend,
                    SIGCONT => Signal::Continue,
                    SIGWINCH => Signal::Resize,
                    _ => Signal::End(number),
                })
            });
        }
    })?;
    thread::Builder::new().spawn(move || {
        // With no events asked for, this returns only at hang-up, which may send no signal.
        let stdin = io::stdin();
        while poll(&mut [PollFd::new(&stdin, PollFlags::empty())], None) == Err(Errno::INTR) {}
        deliver(Signal::End(HANG_UP));
    })?;
    Ok(())
}

/// The signal that says the terminal has gone away.
pub(crate) const HANG_UP: i32 = SIGHUP;

/// Whether `error` is how a terminal that has gone away fails.
pub(crate) fn is_hang_up(error: &io::Error) -> bool {
    matches!(Errno::from_io_error(error), Some(Errno::IO | Errno::NXIO))
}

/// Ends the process as the signal `number` would have.
pub(crate) fn die_of(number: i32) -> ! {
    let _ = signal_hook::low_level::emulate_default_handler(number);
    process::exit(128 + number)
}

/// Whether a shell could continue this process. Under `ssh -t host trebles` none could.
pub(crate) fn has_job_control() -> bool {
    getsid(None).is_ok_and(|leader| leader != getpgrp())
}

/// Whether the terminal is ours to change.
pub(crate) fn is_foreground() -> bool {
    rustix::termios::tcgetpgrp(io::stdin()).map_or(true, |group| group == getpgrp())
}

/// Stops until the terminal is ours, if the program was started in the background. Called before
/// any signal is handled, it leaves `kill` able to end the wait.
pub(crate) fn wait_for_foreground() {
    if !is_foreground() {
        let _ = rustix::termios::tcdrain(io::stdin());
    }
}

/// Stops this process and any script that started it.
pub(crate) fn stop() -> io::Result<()> {
    Ok(kill_current_process_group(rustix::process::Signal::STOP)?)
}

/// Makes a limit on file size an error from `write`, rather than the end of the process.
pub(crate) fn survive_file_size_limit() {
    let _ = signal_hook::flag::register(SIGXFSZ, Arc::default());
}

/// The name of this host.
pub(crate) fn host_name() -> String {
    rustix::system::uname().nodename().to_string_lossy().into_owned()
}

/// Makes a folder and any missing parents, for the user's eyes only.
pub(crate) fn create_private_dir(path: &Path) -> io::Result<()> {
    DirBuilder::new().recursive(true).mode(0o700).create(path)
}

/// Takes away whatever rights other users have to `path`.
pub(crate) fn make_private(path: &Path) -> io::Result<()> {
    match fs::metadata(path)?.permissions().mode() {
        mode if mode & 0o077 == 0 => Ok(()),
        mode => fs::set_permissions(path, Permissions::from_mode(mode & !0o077)),
    }
}

/// Opens a file to read and append, making it private if it is new.
pub(crate) fn open_private_log(path: &Path) -> io::Result<File> {
    OpenOptions::new().read(true).append(true).create(true).mode(0o600).open(path)
}

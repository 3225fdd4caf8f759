//! Windows. It has no signals, job control or file modes, so much here has nothing to do.
//! `unix` says what each item is for.

use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::process;
use std::time::Duration;

use crossterm::event::{self, DisableMouseCapture, EnableMouseCapture};
use crossterm::execute;
use crossterm::tty::IsTty;

use super::{Signal, variable};

/// The variable that names the user's own folder, and where data goes within it.
pub(super) const DATA_HOME: (&str, &str) = ("LOCALAPPDATA", "");

/// Stands for the loss of the console.
pub(crate) const HANG_UP: i32 = 1;

/// The name of this computer.
pub(crate) fn host_name() -> String {
    variable("COMPUTERNAME").unwrap_or_else(|| "windows".into())
}

pub(crate) fn is_root() -> bool {
    false
}

pub(crate) fn secrets(_path: &Path) -> Vec<PathBuf> {
    Vec::new()
}

/// Always: a new file takes the rights of its folder, whoever makes it.
pub(crate) fn is_ours(_path: &Path) -> bool {
    true
}

/// Makes a folder and any missing parents. Those in a user's profile are private already.
pub(crate) fn create_private_dir(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path)
}

/// Opens a file to read and append.
pub(crate) fn open_private_log(path: &Path) -> io::Result<File> {
    OpenOptions::new().read(true).append(true).create(true).open(path)
}

/// Waits until the file is on the disk.
pub(crate) fn sync(file: &File) -> io::Result<()> {
    file.sync_data()
}

/// A folder cannot be locked.
pub(crate) fn lock_folder(_folder: &Path) -> Option<File> {
    None
}

/// Delivers nothing: Ctrl-C and a new window size arrive among the keys.
pub(crate) fn watch(_deliver: impl Fn(Signal) + Send + 'static) -> io::Result<()> {
    Ok(())
}

/// Delivers nothing: there is no Ctrl-Z.
pub(crate) fn on_suspend(_deliver: impl Fn() + Send + 'static) -> io::Result<()> {
    Ok(())
}

/// Ends the process with the status that a Unix shell would report.
pub(crate) fn exit_by_signal(number: i32) -> ! {
    process::exit(128 + number)
}

/// There is no such limit.
pub(crate) fn survive_file_size_limit() {}

/// Never, so Ctrl-Z does nothing.
pub(crate) fn has_job_control() -> bool {
    false
}

/// Always.
pub(crate) fn is_foreground() -> bool {
    true
}

/// There is no background to wait in.
pub(crate) fn wait_for_foreground() {}

/// A process cannot be stopped.
pub(crate) fn stop() -> io::Result<()> {
    Err(ErrorKind::Unsupported.into())
}

/// Turns on the console's escape sequences, which it has had since Windows 10. Keys come only from
/// a real console, and not from the pipe that Git Bash passes off as a terminal.
pub(crate) fn enable_full_screen() -> bool {
    io::stdin().is_tty() && crossterm::ansi_support::supports_ansi()
}

/// Lets clicks through, which a console does by a mode of its own.
pub(crate) fn enable_clicks(on: bool) -> io::Result<()> {
    match on {
        true => execute!(io::stdout(), EnableMouseCapture),
        false => execute!(io::stdout(), DisableMouseCapture),
    }
}

/// Text reaches a console as Unicode, whatever its code page.
pub(crate) fn locale_encoding() -> Option<String> {
    Some("UTF-8".into())
}

/// Raw mode is all that is needed.
pub(crate) fn take_keyboard() -> io::Result<()> {
    Ok(())
}

/// Leaving raw mode is all that is needed.
pub(crate) fn release_keyboard() {}

/// Sleeps until there is an event. A console sends whole events, so there are no bytes to count.
pub(crate) fn wait_for_input() -> io::Result<Option<u64>> {
    while !event::poll(Duration::from_secs(24 * 60 * 60))? {}
    Ok(None)
}

/// Whether something typed has yet to be read.
pub(crate) fn has_input() -> bool {
    event::poll(Duration::ZERO).unwrap_or(false)
}

/// Whether `error` is how a console that has gone away fails.
pub(crate) fn is_hang_up(error: &io::Error) -> bool {
    error.kind() == ErrorKind::BrokenPipe
}

/// A standard stream. Here they always wait their turn.
pub(crate) struct BlockingStream<S>(pub(crate) S);

impl<S: io::Read> io::Read for BlockingStream<S> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}

impl<S: io::Write> io::Write for BlockingStream<S> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

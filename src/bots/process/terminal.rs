//! A program on a pseudo-terminal of its own, where we type and read as a person would.

use std::ffi::OsString;
use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::ffi::OsStringExt;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::thread;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, OFlags};
use rustix::io::Errno;
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{Winsize, tcsetwinsize};

use super::child::{Child, IS_SUPERVISED};
use super::{Clock, End, Launch, RunFolder, tree};

/// The most bytes that one read takes, so that a program that prints for ever holds nobody.
const MOST_AT_ONCE: usize = 1 << 16;

/// A running program and its terminal. Dropping it ends all that the program started.
pub(in crate::bots) struct Terminal {
    child: Child,
    master: OwnedFd,
    device: PathBuf,
    /// The end of what it has printed.
    last_printed: Vec<u8>,
    /// It comes after `child`, so that it is removed once nothing writes to it.
    folder: RunFolder,
}

impl Terminal {
    /// Starts a program on a terminal of this size, with `folder` for its own.
    pub(in crate::bots) fn start(
        launch: &Launch,
        folder: RunFolder,
        rows: u16,
        columns: u16,
    ) -> io::Result<Self> {
        let master = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC)?;
        rustix::io::ioctl_fionbio(&master, true)?;
        pty::grantpt(&master)?;
        pty::unlockpt(&master)?;
        let device = PathBuf::from(OsString::from_vec(pty::ptsname(&master, [])?.into_bytes()));
        let slave = open(&device)?;
        // Otherwise other logins could `write` to it.
        let _ = rustix::fs::fchmod(&slave, Mode::RUSR | Mode::WUSR);
        tcsetwinsize(
            &slave,
            Winsize { ws_row: rows, ws_col: columns, ws_xpixel: 0, ws_ypixel: 0 },
        )?;
        let streams = [slave.try_clone()?, slave.try_clone()?, slave].map(Stdio::from);
        let child = Child::start(launch, &folder, streams, true)?;
        Ok(Self { child, master, device, last_printed: Vec::new(), folder })
    }

    /// Types `text`. What a program leaves unread for too long is lost, as on any terminal.
    pub(in crate::bots) fn type_text(&mut self, text: &str) {
        let _ = rustix::io::retry_on_intr(|| rustix::io::write(&self.master, text.as_bytes()));
    }

    /// Adds what it has printed to `printed`, after waiting up to `wait` for the first byte.
    /// Returns the number of bytes.
    pub(in crate::bots) fn read(
        &mut self,
        printed: &mut Vec<u8>,
        wait: Duration,
    ) -> io::Result<usize> {
        let (before, mut buffer) = (printed.len(), [0; 1 << 12]);
        is_readable(self.master.as_fd(), wait);
        while printed.len() - before < MOST_AT_ONCE {
            match rustix::io::read(&self.master, &mut buffer) {
                Ok(count @ 1..) => printed.extend(&buffer[..count]),
                Err(Errno::AGAIN | Errno::INTR) => break,
                // Nobody has the terminal open any more, so its end is a moment away.
                Ok(0) | Err(Errno::IO) => {
                    thread::sleep(wait.min(Duration::from_micros(100)));
                    break;
                }
                Err(error) => return Err(error.into()),
            }
        }
        self.last_printed.extend(&printed[before..]);
        self.last_printed.drain(..self.last_printed.len().saturating_sub(buffer.len()));
        Ok(printed.len() - before)
    }

    /// Whether something was typed that the program could read, and has not.
    pub(in crate::bots) fn has_unread_input(&self) -> bool {
        open(&self.device).is_ok_and(|slave| is_readable(slave.as_fd(), Duration::ZERO))
    }

    /// The ids of the program's processes, parents first. There are none while it is starting.
    pub(in crate::bots) fn processes(&self) -> Vec<u32> {
        let root = self.child.id();
        (!IS_SUPERVISED).then_some(root).into_iter().chain(tree::descendants(root)).collect()
    }

    /// The terminal as the program knows it, such as `/dev/pts/3`.
    pub(in crate::bots) fn device(&self) -> &Path {
        &self.device
    }

    /// Our side of the terminal.
    pub(in crate::bots) fn master(&self) -> BorrowedFd<'_> {
        self.master.as_fd()
    }

    /// How the program ended, if it has. What it printed last may still be there to read.
    pub(in crate::bots) fn ended(&mut self) -> io::Result<Option<End>> {
        let end = self.child.ended(&self.folder)?;
        if end.as_ref().is_some_and(|end| *end != End::WroteTooMuch) {
            self.folder.check_room(&self.last_printed)?;
        }
        Ok(end)
    }

    /// Whether the program has used up the time on `clock`. Call it often, since it keeps the clock.
    pub(in crate::bots) fn is_late(&self, clock: &mut Clock) -> bool {
        clock.check(self.child.id()).is_some()
    }
}

fn open(device: &Path) -> io::Result<OwnedFd> {
    Ok(rustix::fs::open(device, OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC, Mode::empty())?)
}

/// Waits up to `wait` for something to read. The kernel first passes on what is on its way.
fn is_readable(terminal: BorrowedFd<'_>, wait: Duration) -> bool {
    let mut polled = [PollFd::new(&terminal, PollFlags::IN)];
    let _ = poll(&mut polled, Timespec::try_from(wait).ok().as_ref());
    polled[0].revents().contains(PollFlags::IN)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bots::sandbox::Sandbox;

    #[test]
    fn a_program_has_a_terminal_of_the_size_given_and_reads_what_is_typed() {
        let script = r#"stty size; read name; echo "$GREETING $name"; exit 3"#;
        let shell = Launch::tool("sh", Sandbox::trusted()).unwrap();
        let launch = shell.arguments(["-c", script]).variable("GREETING", "Hello");
        let mut terminal = Terminal::start(&launch, RunFolder::new().unwrap(), 30, 99).unwrap();
        let mut printed = Vec::new();
        while !printed.ends_with(b"\n") {
            terminal.read(&mut printed, Duration::from_secs(1)).unwrap();
        }
        assert!(!terminal.processes().is_empty() && !terminal.has_unread_input());
        terminal.type_text("Ada\n");
        while terminal.ended().unwrap().is_none() {
            terminal.read(&mut printed, Duration::from_secs(1)).unwrap();
        }
        terminal.read(&mut printed, Duration::ZERO).unwrap();
        assert_eq!(String::from_utf8_lossy(&printed), "30 99\r\nAda\r\nHello Ada\r\n");
        assert_eq!(terminal.ended().unwrap(), Some(End::Exited(3)));
    }
}

//! The terminal as a device: its modes, waiting for it, and its going away.

use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::AsRawFd;
use std::process::Command;
use std::time::Duration;

// Unlike the system's `poll`, this one works on terminals under macOS.
use filedescriptor::{POLLIN, POLLOUT, poll, pollfd};
use rustix::io::{Errno, ioctl_fionread};
use rustix::termios::{LocalModes, OptionalActions, SpecialCodeIndex, tcgetattr, tcsetattr};

use super::jobs;

/// Whether the terminal can give keys and take escape sequences, if `TERM` says that it knows them.
pub(crate) fn enable_full_screen() -> bool {
    true
}

/// Lets clicks through. Here the escape sequence that asks for them is enough.
pub(crate) fn enable_clicks(_on: bool) -> io::Result<()> {
    Ok(())
}

/// The encoding of the current locale, in the words of the system's `locale` program.
pub(crate) fn locale_encoding() -> Option<String> {
    let answer = Command::new("locale").arg("charmap").output().ok()?;
    String::from_utf8(answer.stdout).ok()
}

/// Adjusts raw mode. Reads never wait, and Ctrl-C comes as [`Signal::CtrlC`] where it can, because
/// as a byte it would be lost inside an unfinished sequence.
///
/// [`Signal::CtrlC`]: crate::os::Signal::CtrlC
pub(crate) fn take_keyboard() -> io::Result<()> {
    let mut modes = tcgetattr(io::stdin())?;
    modes.special_codes[SpecialCodeIndex::VMIN] = 0;
    if jobs::leave_process_group() {
        // NOFLSH keeps the keys that were typed before it.
        modes.local_modes |= LocalModes::ISIG | LocalModes::NOFLSH;
        modes.special_codes[SpecialCodeIndex::VINTR] = 3;
        modes.special_codes[SpecialCodeIndex::VQUIT] = 0;
        modes.special_codes[SpecialCodeIndex::VSUSP] = 0;
    }
    Ok(tcsetattr(io::stdin(), OptionalActions::Now, &modes)?)
}

/// Undoes the part of [`take_keyboard`] that leaving raw mode does not.
pub(crate) fn release_keyboard() {
    jobs::rejoin_process_group();
}

/// Sleeps until something is typed, and returns the number of bytes waiting, if that is known.
/// It fails at hang-up, which may send no signal.
pub(crate) fn wait_for_input() -> io::Result<Option<u64>> {
    // A terminal that has gone is for ever ready and empty. Once could be another reader's doing.
    for _ in 0..3 {
        wait_until(&io::stdin(), POLLIN)?;
        if let waiting @ 1.. = ioctl_fionread(io::stdin()).map_err(|_| Errno::IO)? {
            return Ok(Some(waiting));
        }
    }
    Err(Errno::IO.into())
}

/// Whether something typed has yet to be read.
pub(crate) fn has_input() -> bool {
    let mut input = [pollfd { fd: io::stdin().as_raw_fd(), events: POLLIN, revents: 0 }];
    poll(&mut input, Some(Duration::ZERO)).is_ok_and(|ready| ready > 0)
}

/// Whether `error` is how a terminal that has gone away fails.
pub(crate) fn is_hang_up(error: &io::Error) -> bool {
    matches!(Errno::from_io_error(error), Some(Errno::IO | Errno::NXIO))
}

/// A standard stream that waits its turn, even if another program has left it non-blocking.
pub(crate) struct BlockingStream<S>(pub(crate) S);

impl<S: AsRawFd> BlockingStream<S> {
    fn retry<T>(
        &mut self,
        ready: i16,
        mut attempt: impl FnMut(&mut S) -> io::Result<T>,
    ) -> io::Result<T> {
        loop {
            match attempt(&mut self.0) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => wait_until(&self.0, ready)?,
                result => return result,
            }
        }
    }
}

impl<S: Read + AsRawFd> Read for BlockingStream<S> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.retry(POLLIN, |stream| stream.read(buffer))
    }
}

impl<S: Write + AsRawFd> Write for BlockingStream<S> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.retry(POLLOUT, |stream| stream.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.retry(POLLOUT, S::flush)
    }
}

fn wait_until(stream: &impl AsRawFd, events: i16) -> io::Result<()> {
    use filedescriptor::Error::{Io, Poll};
    loop {
        match poll(&mut [pollfd { fd: stream.as_raw_fd(), events, revents: 0 }], None) {
            Ok(_) => return Ok(()),
            Err(Io(error) | Poll(error)) if error.kind() == ErrorKind::Interrupted => {}
            Err(_) => return Err(Errno::IO.into()),
        }
    }
}

//! Takes the terminal, and gives it back however the program ends.
//!
//! Giving back ignores every error: the terminal may be gone, and complaining to it would abort.

use std::io::{self, Write};
use std::panic::{self, PanicHookInfo};
use std::process;
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::terminal::{disable_raw_mode, enable_raw_mode};

use crate::os::{self, BlockingStream};

/// The alternate screen, bracketed paste, the keypad as digits, no wrapping at the margin, and
/// xterm's modifyOtherKeys off, under which Ctrl-C is a sequence that crossterm drops.
const ENTER: &str = "\x1b[?1049h\x1b[?2004h\x1b>\x1b[?7l\x1b[>4;0m";
/// Clears first, for terminals that have no alternate screen.
const LEAVE: &str = "\x1b[>4m\x1b[0m\x1b[2J\x1b[H\x1b[?7h\x1b[?2004l\x1b[?25h\x1b[?1049l";
/// Buttons only. crossterm's own command also reports every movement.
const MOUSE_ON: &str = "\x1b[?1000h\x1b[?1006h";
const MOUSE_OFF: &str = "\x1b[?1006l\x1b[?1000l";

// Static, because the panic hook has no guard to look at.
static TAKEN: AtomicBool = AtomicBool::new(false);
static MOUSE: AtomicBool = AtomicBool::new(false);

/// Restores the terminal when dropped.
pub(in crate::tui) struct Guard(());

impl Guard {
    pub(in crate::tui) fn take() -> io::Result<Self> {
        let mut guard = Self(());
        guard.retake()?;
        Ok(guard)
    }

    /// Takes the terminal again after a stop, when a shell may have reset it behind our back.
    pub(in crate::tui) fn retake(&mut self) -> io::Result<()> {
        disable_raw_mode()?;
        enable_raw_mode()?;
        TAKEN.store(true, Ordering::SeqCst);
        os::take_keyboard()?;
        write(&[ENTER, if MOUSE.load(Ordering::SeqCst) { MOUSE_ON } else { "" }].concat())
    }

    /// Gives the terminal back for now.
    pub(in crate::tui) fn release(&mut self) {
        restore();
    }

    pub(in crate::tui) fn is_taken(&self) -> bool {
        TAKEN.load(Ordering::SeqCst)
    }

    pub(in crate::tui) fn set_mouse(&mut self, on: bool) -> io::Result<()> {
        match MOUSE.swap(on, Ordering::SeqCst) {
            was if was == on => Ok(()),
            _ => os::enable_clicks(on).and_then(|()| write(if on { MOUSE_ON } else { MOUSE_OFF })),
        }
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        restore();
    }
}

/// Makes a panic on any thread restore the terminal, print its `report` and end the program.
pub(crate) fn restore_before_panics(
    report: impl Fn(&PanicHookInfo<'_>) -> String + Send + Sync + 'static,
) {
    panic::set_hook(Box::new(move |info| {
        restore();
        let _ = writeln!(io::stderr(), "{}", report(info));
        process::exit(101);
    }));
}

/// Leaves raw mode without writing, for when output is stuck.
pub(in crate::tui) fn restore_modes() {
    // From the background this would stop the program, and the modes are the shell's by then.
    if os::is_foreground() {
        let _ = disable_raw_mode();
    }
    os::release_keyboard();
}

fn restore() {
    if TAKEN.swap(false, Ordering::SeqCst) {
        let mouse = MOUSE.load(Ordering::SeqCst);
        let _ = write(&[if mouse { MOUSE_OFF } else { "" }, LEAVE].concat());
        if mouse {
            let _ = os::enable_clicks(false);
        }
        restore_modes();
    }
}

fn write(sequence: &str) -> io::Result<()> {
    let mut out = BlockingStream(io::stdout().lock());
    out.write_all(sequence.as_bytes())?;
    out.flush()
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Read;

    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    use super::*;

    const CHILD: &str = "TREBLES_TEST_FAILURE";

    /// No input makes the real program fail, so this test runs itself on a terminal and fails there.
    #[test]
    fn a_panic_or_an_error_is_reported_on_a_restored_terminal() {
        if let Ok(failure) = std::env::var(CHILD) {
            restore_before_panics(|_| "REPORT".into());
            let play = || -> io::Result<()> {
                let _guard = Guard::take()?;
                assert_eq!(failure, "error");
                Err(io::Error::other("REPORT"))
            };
            eprintln!("{}", play().unwrap_err());
            process::exit(1);
        }
        for (failure, status) in [("panic", 101), ("error", 1)] {
            let pty = native_pty_system().openpty(PtySize::default()).unwrap();
            let modes = pty.master.get_termios();
            let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
            command.args(["--nocapture", "a_panic_or_an_error_is_reported"]);
            command.env(CHILD, failure);
            let mut child = pty.slave.spawn_command(command).unwrap();
            drop(pty.slave);
            let mut output = String::new();
            pty.master.try_clone_reader().unwrap().read_to_string(&mut output).unwrap();
            assert_eq!(child.wait().unwrap().exit_code(), status);
            assert!(output.contains(&format!("{ENTER}{LEAVE}REPORT\r\n")), "{output:?}");
            assert_eq!(pty.master.get_termios(), modes);
        }
    }
}

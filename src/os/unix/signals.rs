//! Signals, and ending by them.

use std::io;
use std::sync::Arc;
use std::time::Duration;
use std::{process, thread};

use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH, SIGXFSZ};
use signal_hook::iterator::SignalsInfo;
use signal_hook::iterator::exfiltrator::WithRawSiginfo;

use super::jobs;
use crate::os::Signal;

/// The signal that says the terminal has gone away.
pub(crate) const HANG_UP: i32 = SIGHUP;
/// Linux's `SI_KERNEL`: the signal came from the terminal, not from `kill`.
const TYPED: i32 = 0x80;

/// Calls `deliver` from a thread of its own, which sleeps until a signal comes.
pub(crate) fn watch(deliver: impl Fn(Signal) + Send + 'static) -> io::Result<()> {
    let numbers = [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGCONT, SIGWINCH];
    let mut signals = SignalsInfo::<WithRawSiginfo>::new(numbers)?;
    let listen = move || {
        loop {
            let mut caught: Vec<_> = signals.wait().collect();
            // `kill %1` continues a stopped job only to end it. Taking the terminal first would
            // stop it again, so let the other signal catch up.
            if caught.iter().any(|info| info.si_signo == SIGCONT) && !jobs::is_foreground() {
                thread::sleep(Duration::from_millis(50));
                caught.extend(signals.pending());
            }
            let (last, first): (Vec<_>, _) =
                caught.into_iter().partition(|info| info.si_signo == SIGCONT);
            for info in first.into_iter().chain(last) {
                deliver(match info.si_signo {
                    SIGINT if info.si_code == TYPED && jobs::is_alone() => Signal::CtrlC,
                    SIGTSTP => Signal::Suspend,
                    SIGCONT => Signal::Continue,
                    SIGWINCH => Signal::Resize,
                    number => Signal::End(number),
                });
            }
        }
    };
    thread::Builder::new().spawn(listen).map(drop)
}

/// Ends the process as the signal `number` would have, but leaves no socket behind.
pub(crate) fn die_of(number: i32) -> ! {
    crate::net::meeting::remove_sockets();
    let _ = signal_hook::low_level::emulate_default_handler(number);
    process::exit(128 + number)
}

/// Makes a limit on file size an error from `write`, rather than the end of the process.
pub(crate) fn survive_file_size_limit() {
    let _ = signal_hook::flag::register(SIGXFSZ, Arc::default());
}

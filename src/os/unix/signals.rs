//! Signals, and ending by them.

use std::sync::{Arc, LazyLock, Mutex, PoisonError};
use std::time::Duration;
use std::{fs, io, process, thread};

use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH, SIGXFSZ};
use signal_hook::iterator::SignalsInfo;
use signal_hook::iterator::exfiltrator::WithRawSiginfo;

use super::jobs;
use crate::os::Signal;

/// The signal that says the terminal has gone away.
pub(crate) const HANG_UP: i32 = SIGHUP;
/// Linux's `SI_KERNEL`: the signal came from the terminal, not from `kill`.
const TYPED: i32 = 0x80;

/// What [`exit_by_signal`] does first.
static CLEAN_UPS: Mutex<Vec<fn()>> = Mutex::new(Vec::new());

/// Whether the parent process had the signal `number` ignored, as `nohup` and a script's `&` do.
/// It must be asked before a handler is set. Only Linux tells without `unsafe`.
pub(crate) fn is_ignored(number: i32) -> bool {
    // Read once, since five signals are asked about before the first frame.
    static IGNORED: LazyLock<Option<u128>> = LazyLock::new(|| {
        let status = fs::read_to_string("/proc/self/status").ok()?;
        let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
        u128::from_str_radix(mask.trim(), 16).ok()
    });
    IGNORED.is_some_and(|mask| mask >> (number - 1) & 1 == 1)
}

/// Calls `deliver` from a thread of its own, which sleeps until a signal comes. An ignored signal
/// stays ignored.
pub(crate) fn watch(deliver: impl Fn(Signal) + Send + 'static) -> io::Result<()> {
    // The Ctrl-C key comes as SIGINT, so that one is caught even if it is ignored.
    let ignores_interrupt = is_ignored(SIGINT);
    let heeded = [SIGHUP, SIGQUIT, SIGTERM, SIGTSTP].into_iter().filter(|&it| !is_ignored(it));
    let mut signals =
        SignalsInfo::<WithRawSiginfo>::new(heeded.chain([SIGINT, SIGCONT, SIGWINCH]))?;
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
                    SIGINT if info.si_code == TYPED && jobs::has_own_group() => Signal::CtrlC,
                    SIGINT if ignores_interrupt => continue,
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

/// Calls `deliver` from a thread of its own at each Ctrl-Z, which then stops nothing by itself.
pub(crate) fn on_suspend(deliver: impl Fn() + Send + 'static) -> io::Result<()> {
    if is_ignored(SIGTSTP) {
        return Ok(());
    }
    let mut signals = signal_hook::iterator::Signals::new([SIGTSTP])?;
    thread::Builder::new().spawn(move || signals.forever().for_each(|_| deliver())).map(drop)
}

/// Has [`exit_by_signal`] call `clean_up`, since no destructor runs then.
pub(crate) fn on_fatal_signal(clean_up: fn()) {
    CLEAN_UPS.lock().unwrap_or_else(PoisonError::into_inner).push(clean_up);
}

/// Cleans up, and ends the process as the signal `number` would have.
pub(crate) fn exit_by_signal(number: i32) -> ! {
    CLEAN_UPS.lock().unwrap_or_else(PoisonError::into_inner).iter().for_each(|clean_up| clean_up());
    let _ = signal_hook::low_level::emulate_default_handler(number);
    process::exit(128 + number)
}

/// Makes a limit on file size an error from `write`, rather than the end of the process.
pub(crate) fn survive_file_size_limit() {
    let _ = signal_hook::flag::register(SIGXFSZ, Arc::default());
}

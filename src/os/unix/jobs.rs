//! Job control: whose the terminal is, and stopping for Ctrl-Z.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicI32, Ordering};

use rustix::process::{Pid, Signal, getpgrp, getpid, getsid, kill_current_process_group, setpgid};
use rustix::termios::{tcdrain, tcgetpgrp, tcsetpgrp};

/// Continues the job `$1` if no shell has taken the terminal from it after a second.
const RESCUE: &str = r#"sleep 1; read -r _ _ _ _ _ _ _ front _ </proc/$$/stat &&
    [ "$front" = "$1" ] && kill -s CONT -- "-$1""#;

/// The process group that [`leave_process_group`] left, or 0.
static JOB: AtomicI32 = AtomicI32::new(0);

/// Keeps the terminal's signals from a script that started us, by moving to a process group of
/// our own. Returns whether that was done.
pub(super) fn leave_process_group() -> bool {
    // Only Linux tells a typed signal from a sent one, or gives the terminal to a group that is
    // yet to be made. Making the group first would put us in the background.
    if !cfg!(target_os = "linux") || has_own_group() {
        return has_own_group();
    }
    let Some(job) = tcgetpgrp(io::stdin()).ok().filter(|&front| front == getpgrp()) else {
        return false;
    };
    if job == getpid()
        || tcsetpgrp(io::stdin(), getpid()).and_then(|()| setpgid(None, None)).is_ok()
    {
        JOB.store(job.as_raw_pid(), Ordering::SeqCst);
    }
    has_own_group()
}

/// Whether [`leave_process_group`] is in force.
pub(super) fn has_own_group() -> bool {
    JOB.load(Ordering::SeqCst) != 0
}

/// Undoes [`leave_process_group`].
pub(super) fn rejoin_process_group() {
    let job = Pid::from_raw(JOB.swap(0, Ordering::SeqCst));
    if let Some(job) = job.filter(|&job| job != getpid()) {
        if is_foreground() {
            let _ = tcsetpgrp(io::stdin(), job);
        }
        let _ = setpgid(None, Some(job));
    }
}

/// Whether there may be a shell to continue this process. Under `ssh -t host trebles` there is none.
pub(crate) fn has_job_control() -> bool {
    let job = || Pid::from_raw(JOB.load(Ordering::SeqCst)).unwrap_or_else(getpgrp);
    tcgetpgrp(io::stdin()).is_ok() && getsid(None).is_ok_and(|leader| leader != job())
}

/// Whether the terminal is ours to change.
pub(crate) fn is_foreground() -> bool {
    tcgetpgrp(io::stdin()).map_or(true, |front| front == getpgrp())
}

/// Stops until the terminal is ours, if the program was started in the background. Called before
/// any signal is handled, it leaves `kill` able to end the wait.
pub(crate) fn wait_for_foreground() {
    if !is_foreground() {
        let _ = tcdrain(io::stdin());
    }
}

/// Stops this process and any script that started it, until it is continued.
pub(crate) fn stop() -> io::Result<()> {
    rejoin_process_group();
    // A parent such as a container's init makes a job as a shell does, but never continues it.
    // That cannot be known beforehand, and a stopped process cannot help itself.
    let rescue = Command::new("/bin/sh")
        .args(["-c", RESCUE, "sh", &getpgrp().as_raw_pid().to_string()])
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .process_group(0)
        .spawn();
    let stopped = kill_current_process_group(Signal::STOP);
    if let Ok(mut rescue) = rescue {
        let _ = rescue.kill().and_then(|()| rescue.wait());
    }
    Ok(stopped?)
}

//! Processes that a program started and that left its group, as a daemon does.
//!
//! Linux can hand such orphans to us instead of to `init`, and lists them in `/proc`. On other
//! systems none is ever found.

use std::fs;

use nix::unistd;
use rustix::io::retry_on_intr;
use rustix::process::{self, Pid, Signal, WaitOptions};

/// The most generations that are killed at once, so that a process which forks for ever cannot
/// hold us.
const GENERATIONS: usize = 100;

/// Finds the strays among our children.
pub(super) struct Strays {
    /// The children that we had before any program ran.
    elders: Vec<Pid>,
}

impl Strays {
    pub(super) const fn new() -> Self {
        Self { elders: Vec::new() }
    }

    /// Takes in orphans, until [`Strays::kill`] is told that no program is running.
    pub(super) fn adopt(&mut self) {
        self.elders = children();
        take_orphans(true);
    }

    /// Kills the orphans, except those in the session of a program that is still `running`.
    pub(super) fn kill(&self, running: &[Pid]) {
        // No program can rejoin our session, so a child in it is one that we started ourselves.
        let ours = session(process::getpid());
        let is_stray = |child: &Pid| {
            let session = session(*child);
            let wanted = session == ours || session.is_some_and(|leader| running.contains(&leader));
            !wanted && !self.elders.contains(child)
        };
        for _ in 0..GENERATIONS {
            let mut strays = children();
            strays.retain(|child| {
                is_stray(child) && process::kill_process(*child, Signal::KILL).is_ok()
            });
            if strays.is_empty() {
                break;
            }
            // Once they are dead, their own children are ours.
            for stray in strays {
                let _ = retry_on_intr(|| process::waitpid(Some(stray), WaitOptions::empty()));
            }
        }
        take_orphans(!running.is_empty());
    }
}

/// The leader of the session of `pid`. In a container it may be out of sight, which `rustix`
/// does not allow for.
fn session(pid: Pid) -> Option<Pid> {
    let leader = unistd::getsid(Some(unistd::Pid::from_raw(pid.as_raw_pid()))).ok()?;
    Pid::from_raw(leader.as_raw())
}

/// The children of the main thread, which is the one that is given orphans.
fn children() -> Vec<Pid> {
    let list = fs::read_to_string(format!("/proc/self/task/{}/children", std::process::id()));
    let list = list.unwrap_or_default();
    list.split_whitespace().filter_map(|pid| Pid::from_raw(pid.parse().ok()?)).collect()
}

#[cfg(target_os = "linux")]
fn take_orphans(take: bool) {
    // Orphans that could not be listed would never be reaped.
    let take = take && fs::exists("/proc/thread-self/children").unwrap_or(false);
    let _ = process::set_child_subreaper(take.then(process::getpid));
}

#[cfg(not(target_os = "linux"))]
fn take_orphans(_: bool) {}

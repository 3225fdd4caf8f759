//! A process and all those below it, as Linux lists them in `/proc`. Elsewhere none is found.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The unit of processor time in `/proc`.
const JIFFY: Duration = Duration::from_millis(10);

/// What a thread is doing, the least busy first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Activity {
    Asleep,
    OnDisk,
    /// On a processor, or waiting for one.
    Running,
}

/// What some processes use, together.
pub(super) struct Usage {
    /// Of the busiest thread.
    pub(super) activity: Activity,
    /// With that of the children that have ended.
    pub(super) processor_time: Duration,
    /// In bytes, without the files that they have mapped.
    pub(super) memory: u64,
    pub(super) processes: usize,
}

/// What `root` and the processes below it use.
pub(super) fn usage(root: u32) -> Option<Usage> {
    // Without this file, a busy program would look like a supervisor that sleeps.
    fs::metadata("/proc/thread-self/children").ok()?;
    let below = descendants(root);
    let (activity, processes) = (Activity::Asleep, below.len());
    let mut usage = Usage { activity, processor_time: Duration::ZERO, memory: 0, processes };
    for process in below.into_iter().chain([root]) {
        for thread in threads(process) {
            usage.activity = usage.activity.max(match stat(&thread).first().map(String::as_str) {
                Some("R") => Activity::Running,
                Some("D") => Activity::OnDisk,
                _ => Activity::Asleep,
            });
        }
        let times = stat(&folder(process)).into_iter().skip(11).take(4);
        usage.processor_time += JIFFY * times.filter_map(|n| n.parse::<u32>().ok()).sum::<u32>();
        let status = fs::read_to_string(folder(process).join("status")).unwrap_or_default();
        let resident = status.lines().filter_map(|line| {
            let kib = line.strip_prefix("RssAnon:").or(line.strip_prefix("RssShmem:"))?;
            kib.trim_end_matches("kB").trim().parse::<u64>().ok()
        });
        usage.memory += 1024 * resident.sum::<u64>();
    }
    Some(usage)
}

/// The processes below `root`, parents first.
pub(super) fn descendants(root: u32) -> Vec<u32> {
    let (mut found, mut next) = (children(root), 0);
    while let Some(&process) = found.get(next) {
        found.extend(children(process));
        next += 1;
    }
    found
}

/// The children of every thread of `process`.
pub(super) fn children(process: u32) -> Vec<u32> {
    let lists =
        threads(process).filter_map(|thread| fs::read_to_string(thread.join("children")).ok());
    lists.collect::<String>().split_whitespace().filter_map(|id| id.parse().ok()).collect()
}

/// Whether `process` has been stopped, as by Ctrl-Z.
#[cfg(unix)]
pub(super) fn is_stopped(process: u32) -> bool {
    stat(&folder(process)).first().is_some_and(|state| state == "T")
}

fn folder(process: u32) -> PathBuf {
    format!("/proc/{process}").into()
}

fn threads(process: u32) -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir(folder(process).join("task")).into_iter().flatten();
    entries.flatten().map(|entry| entry.path())
}

/// The first fields of `stat` after the name, which may hold anything. The state is the first.
fn stat(folder: &Path) -> Vec<String> {
    let bytes = fs::read(folder.join("stat")).unwrap_or_default();
    let text = String::from_utf8_lossy(&bytes);
    let fields = text.rsplit(')').next().unwrap_or_default().split_whitespace();
    fields.take(15).map(String::from).collect()
}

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
}

/// Whether this kernel lists the children of a process.
pub(super) fn is_listed() -> bool {
    Path::new("/proc/thread-self/children").exists()
}

/// What `root` and the processes below it use.
pub(super) fn usage(root: u32) -> Option<Usage> {
    // Otherwise a busy program would look like a supervisor that sleeps.
    is_listed().then_some(())?;
    let mut usage = Usage { activity: Activity::Asleep, processor_time: Duration::ZERO };
    for process in descendants(root).into_iter().chain([root]) {
        for thread in threads(process) {
            usage.activity = usage.activity.max(match stat(&thread).first().map(String::as_str) {
                Some("R") => Activity::Running,
                Some("D") => Activity::OnDisk,
                _ => Activity::Asleep,
            });
        }
        let times = stat(&folder(process)).into_iter().skip(11).take(4);
        usage.processor_time += JIFFY * times.filter_map(|n| n.parse::<u32>().ok()).sum::<u32>();
    }
    Some(usage)
}

/// The bytes of memory that `processes` use, without the files that they have mapped.
#[cfg(unix)]
pub(super) fn memory(processes: &[u32]) -> u64 {
    let kib = |line: &str| {
        let (name, amount) = line.split_once(':')?;
        let amount = amount.trim_end_matches("kB").trim().parse::<u64>().ok();
        amount.filter(|_| matches!(name, "RssAnon" | "RssShmem" | "VmSwap"))
    };
    let of_one = |&process: &u32| {
        let status = fs::read(folder(process).join("status")).unwrap_or_default();
        String::from_utf8_lossy(&status).lines().filter_map(kib).sum::<u64>()
    };
    1024 * processes.iter().map(of_one).sum::<u64>()
}

/// The bytes in the files that `processes` keep open, though no folder lists them.
#[cfg(unix)]
pub(super) fn deleted_files(processes: &[u32]) -> u64 {
    use std::collections::HashMap;
    use std::os::unix::fs::MetadataExt;

    let lists = processes.iter().filter_map(|&it| fs::read_dir(folder(it).join("fd")).ok());
    let files = lists.flatten().flatten().filter_map(|entry| fs::metadata(entry.path()).ok());
    let deleted = files.filter(|file| file.is_file() && file.nlink() == 0);
    let sizes: HashMap<_, _> = deleted.map(|it| ((it.dev(), it.ino()), it.blocks())).collect();
    512 * sizes.values().sum::<u64>()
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

//! Programs on Windows, as far as the standard library reaches. It cannot wait for a pipe with a
//! time limit, so output goes to files. A child that outlives its program is not found.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::os::windows::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use tempfile::tempfile;

use super::{End, KEPT_ERRORS, Launch, MOST_OUTPUT, Printed};

const GLANCE: Duration = Duration::from_millis(1);
/// Standard error takes up disk here, so it too has a limit.
const MOST_ERRORS: u64 = 1 << 26;
const CREATE_NO_WINDOW: u32 = 0x0800_0000;

/// The programs that are running, or `None` once we are on the way out.
static RUNNING: Mutex<Option<Vec<u32>>> = Mutex::new(Some(Vec::new()));
/// Whether programs share our console, so that its Ctrl-C ends them too.
static SHARED_CONSOLE: AtomicBool = AtomicBool::new(false);

fn running() -> MutexGuard<'static, Option<Vec<u32>>> {
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `task` until it exits, breaks a limit or `stop` is set.
pub(crate) fn run(task: &Launch, stop: &AtomicBool) -> io::Result<(End, Printed)> {
    let (input, mut feed) = io::pipe()?;
    feed.write_all(task.input.as_bytes())?;
    drop(feed);
    let (output, errors) = (tempfile()?, tempfile()?);
    let mut command = Command::new(task.file);
    command.args(task.words.iter().skip(1)).envs(task.variables.iter().copied());
    command.stdin(input).stdout(output.try_clone()?).stderr(errors.try_clone()?);
    if !SHARED_CONSOLE.load(Ordering::Relaxed) {
        command.creation_flags(CREATE_NO_WINDOW);
    }
    let mut child = match running().as_mut() {
        Some(programs) => command.spawn().inspect(|child| programs.push(child.id()))?,
        None => return Ok((End::Stopped, Printed::default())),
    };
    let end = watch(&mut child, [&output, &errors], task, stop);
    if !matches!(child.try_wait(), Ok(Some(_))) {
        kill_tree(child.id());
        let _ = child.kill();
    }
    let wanted = running().as_mut().map(|programs| programs.retain(|&id| id != child.id()));
    let printed =
        Printed { output: tail(output, MOST_OUTPUT)?, errors: tail(errors, KEPT_ERRORS)? };
    Ok((wanted.map_or(Ok(End::Stopped), |()| end)?, printed))
}

fn watch(
    child: &mut Child,
    files: [&File; 2],
    task: &Launch,
    stop: &AtomicBool,
) -> io::Result<End> {
    let began = Instant::now();
    loop {
        let status = child.try_wait()?;
        let (output, errors) = (files[0].metadata()?.len(), files[1].metadata()?.len());
        match status {
            _ if stop.load(Ordering::Relaxed) => return Ok(End::Stopped),
            _ if output > MOST_OUTPUT as u64 || errors > MOST_ERRORS => return Ok(End::Flooded),
            Some(status) => return Ok(End::Exited(status)),
            None if began.elapsed() >= task.time => return Ok(End::Late),
            None => thread::sleep(GLANCE),
        }
    }
}

fn tail(mut file: File, most: usize) -> io::Result<Vec<u8>> {
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(most as u64)))?;
    let mut bytes = Vec::new();
    file.take(most as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn kill_tree(id: u32) {
    let _ = Command::new("taskkill").args(["/T", "/F", "/PID", &id.to_string()]).output();
}

/// Whether we may run `file`. Windows goes by the name.
pub(crate) fn is_executable(file: &Path) -> bool {
    let kind = file.extension().unwrap_or_default();
    ["exe", "com", "bat", "cmd"].iter().any(|runnable| kind.eq_ignore_ascii_case(runnable))
}

/// Kills every program, and starts no more. It is for the way out of this process.
pub(crate) fn stop_all() {
    running().take().into_iter().flatten().for_each(kill_tree);
}

/// Makes Ctrl-C end every program along with this process.
pub(crate) fn stop_on_signals() {
    SHARED_CONSOLE.store(true, Ordering::Relaxed);
}

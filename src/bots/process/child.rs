//! Starting a program, and making sure that it ends: when it is dropped, or when we do.

use std::io;
use std::process::{ChildStderr, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::{Arc, Mutex};

use process_wrap::std::{ChildWrapper, CommandWrap};

#[cfg(unix)]
use super::supervisor;
use super::{End, Launch, RunFolder, folder, lock, stopped};

/// A unit test's own executable cannot be a supervisor.
pub(super) const IS_SUPERVISED: bool = cfg!(all(unix, not(test)));

type Shared = Arc<Mutex<Box<dyn ChildWrapper>>>;

/// The programs that are running, or `None` once we are on the way out. They start under this
/// lock, so none is ever missed.
static RUNNING: Mutex<Option<Vec<Shared>>> = Mutex::new(Some(Vec::new()));

/// A program, or its supervisor. Dropping it ends the program and all that it started.
pub(super) struct Child(Shared);

impl Child {
    /// Starts `launch` with these standard streams. If they are a terminal, it becomes its own.
    pub(super) fn start(
        launch: &Launch,
        folder: &RunFolder,
        [input, output, errors]: [Stdio; 3],
        on_terminal: bool,
    ) -> io::Result<Self> {
        let mut sandbox = launch.sandbox.clone();
        let mut command = match IS_SUPERVISED {
            #[cfg(unix)]
            true => supervisor::command(folder.path())?,
            _ => Command::new(&launch.file),
        };
        sandbox.prepare(&mut command, folder.path(), &folder.scratch(), &launch.variables)?;
        match IS_SUPERVISED {
            #[cfg(unix)]
            true => supervisor::write_order(launch, &sandbox, folder, on_terminal)?,
            _ => _ = command.args(&launch.arguments),
        }
        #[cfg(windows)]
        let _ = on_terminal;
        command.stdin(input).stdout(output).stderr(errors);
        let mut command = CommandWrap::from(command);
        // In a session of its own it cannot disturb our terminal.
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessSession);
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);

        let mut running = lock(&RUNNING);
        let running = running.as_mut().ok_or_else(stopped)?;
        let child = Arc::new(Mutex::new(command.spawn()?));
        running.push(child.clone());
        Ok(Self(child))
    }

    pub(super) fn id(&self) -> u32 {
        lock(&self.0).id()
    }

    pub(super) fn take_pipes(
        &self,
    ) -> (Option<ChildStdin>, Option<ChildStdout>, Option<ChildStderr>) {
        let mut child = lock(&self.0);
        (child.stdin().take(), child.stdout().take(), child.stderr().take())
    }

    /// With no supervisor, what a program left in the background could keep its streams open.
    pub(super) fn end_leftovers(&self) -> io::Result<()> {
        let mut child = lock(&self.0);
        if !IS_SUPERVISED && child.try_wait()?.is_some() {
            let _ = child.start_kill();
        }
        Ok(())
    }

    /// How the program in `folder` ended, if it has.
    pub(super) fn ended(&self, folder: &RunFolder) -> io::Result<Option<End>> {
        let Some(status) = lock(&self.0).try_wait()? else { return Ok(None) };
        lock(&RUNNING).as_ref().ok_or_else(stopped)?;
        #[cfg(unix)]
        if let Some(end) = supervisor::report(folder.path()) {
            return end.map(Some);
        }
        #[cfg(windows)]
        let _ = folder;
        Ok(Some(status.into()))
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        end(&self.0);
        if let Some(running) = lock(&RUNNING).as_mut() {
            running.retain(|child| !Arc::ptr_eq(child, &self.0));
        }
    }
}

/// Ends a program and all that it started, and waits until they are gone.
fn end(child: &Shared) {
    let mut child = lock(child);
    if matches!(child.try_wait(), Ok(None)) {
        let _ = match IS_SUPERVISED {
            #[cfg(unix)]
            true => supervisor::dismiss(child.as_ref()),
            _ => child.start_kill(),
        };
        let _ = child.wait();
    }
}

/// Makes sure that we can learn how a child ended, which we cannot if we were started with
/// `SIGCHLD` ignored.
pub(in crate::bots) fn keep_exit_statuses() {
    #[cfg(unix)]
    if crate::os::is_ignored(signal_hook::consts::SIGCHLD) {
        let _ = signal_hook::flag::register(signal_hook::consts::SIGCHLD, Arc::default());
    }
}

/// Ends every program, removes their folders, and starts no more. It is for the way out.
pub(crate) fn stop_all() {
    lock(&RUNNING).take().iter().flatten().for_each(end);
    drop(folder::remove_all());
}

/// Makes a signal that ends this process end every program first. An ignored one stays ignored.
#[cfg(unix)]
pub(crate) fn stop_on_signals() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    let numbers = [SIGHUP, SIGINT, SIGQUIT, SIGTERM].into_iter();
    let (ready, wait) = std::sync::mpsc::sync_channel::<()>(0);
    // The thread sets the handlers itself, so that without it the signals act as usual.
    let _ = std::thread::Builder::new().spawn(move || {
        let heeded = numbers.filter(|&number| !crate::os::is_ignored(number));
        let signals = signal_hook::iterator::Signals::new(heeded);
        drop(ready);
        if let Some(number) = signals.ok().and_then(|mut signals| signals.forever().next()) {
            // The locks are kept, so that nobody can report the end of a program or a lost folder.
            let mut running = lock(&RUNNING);
            running.take().iter().flatten().for_each(end);
            let _folders = folder::remove_all();
            crate::os::exit_by_signal(number);
        }
    });
    let _ = wait.recv();
}

/// Programs share our console, so its Ctrl-C ends them too.
#[cfg(windows)]
pub(crate) fn stop_on_signals() {}

//! The event loop, for the game and the tournament alike. Keys, signals, hang-up and other threads
//! feed one channel. The loop sleeps on it, takes everything that is waiting, and then draws once.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use crossterm::event::Event;
use ratatui::layout::Size;

use super::canvas::Canvas;
use super::keys::{self, Action, Key};
use super::terminal::{self, Capabilities, Decoder, Guard, Input, Painter, Quirks, window};
use crate::os::{self, Signal};
use crate::session::Wake;

/// The longest that a flood of input may put off a frame.
const LONGEST_BATCH: Duration = Duration::from_millis(40);
/// How long the main thread gets to end the program after a signal. It may be stuck in a write.
const GRACE: Duration = Duration::from_millis(1500);
/// Beyond this many unhandled events, input waits in the terminal rather than in memory.
const QUEUE: usize = 256;

/// Whether the terminal has been given back, so that only the disk is still being waited for.
static LEAVING: AtomicBool = AtomicBool::new(false);

/// What the loop shows and sends keys to. It does no input or output of its own.
pub(super) trait Program {
    /// Takes a key that was pressed at `now`. Returns whether the program is to end.
    fn press(&mut self, key: Key, now: Instant) -> bool;

    /// Takes in whatever has arrived or fallen due.
    fn tick(&mut self, now: Instant);

    /// When [`Program::tick`] has something to do.
    fn due(&self) -> Option<Instant>;

    fn resize(&mut self, size: Size);

    /// The next frame.
    fn draw(&mut self) -> Canvas;

    /// Whether it has ended by itself.
    fn has_ended(&self) -> bool {
        false
    }

    /// Whether a quiet wake-up has changed the screen, once.
    fn take_changed(&mut self) -> bool {
        false
    }

    /// Called once the terminal has been given back, just before the process stops.
    fn suspend(&mut self) {}
}

enum Wakeup {
    Input(Input, Instant),
    InputFailed(io::Error),
    Signal(Signal),
    /// Another thread has something for the program. A quiet one seldom changes the screen.
    Wake {
        is_quiet: bool,
    },
}

/// How the loop ended.
pub(super) enum Exit {
    Quit,
    Signal(i32),
}

/// The channel that the loop sleeps on.
pub(super) struct Events {
    sender: SyncSender<Wakeup>,
    inbox: Receiver<Wakeup>,
}

impl Events {
    /// Starts to catch signals. This comes first, so that none leaves a socket or a program behind.
    pub(super) fn new() -> io::Result<Self> {
        let (sender, inbox) = sync_channel(QUEUE);
        os::wait_for_foreground();
        watch_signals(sender.clone())?;
        Ok(Self { sender, inbox })
    }

    /// What another thread calls to wake the loop. After a wake-up that `is_quiet`, a frame is drawn
    /// only if [`Program::take_changed`] says so.
    pub(super) fn waker(&self, is_quiet: bool) -> Wake {
        let sender = self.sender.clone();
        // A full queue wakes the loop anyway.
        Arc::new(move || drop(sender.try_send(Wakeup::Wake { is_quiet })))
    }

    /// Takes the terminal, runs `program` until it ends, and gives the terminal back.
    pub(super) fn run(
        &self,
        program: &mut dyn Program,
        capabilities: Capabilities,
    ) -> io::Result<Exit> {
        let guard = Guard::take()?;
        read_input(self.sender.clone())?;
        let (painter, decoder) =
            (Painter::new(capabilities.depth), Decoder::new(Quirks::detect(os::variable)));
        match (Loop { program, guard, painter, decoder }).run(&self.inbox) {
            Err(error) if os::is_hang_up(&error) => Ok(Exit::Signal(os::HANG_UP)),
            ending => ending,
        }
    }
}

impl Exit {
    /// Ends the process, if a signal has asked for that.
    pub(super) fn obey_signal(self) {
        if let Self::Signal(number) = self {
            os::exit_by_signal(number)
        }
    }
}

/// Stops the students' programs and then calls `finish`, which a signal gives time to.
pub(super) fn leave<T>(finish: impl FnOnce() -> T) -> T {
    LEAVING.store(true, Ordering::Relaxed);
    crate::bots::process::stop_all();
    let result = finish();
    LEAVING.store(false, Ordering::Relaxed);
    result
}

fn watch_signals(sender: SyncSender<Wakeup>) -> io::Result<()> {
    os::watch(move |signal| {
        match signal {
            Signal::End(number) => end_soon(number),
            Signal::CtrlC => terminal::catch_up(),
            _ => {}
        }
        let _ = sender.send(Wakeup::Signal(signal));
    })
}

fn read_input(sender: SyncSender<Wakeup>) -> io::Result<()> {
    terminal::read_input(move |input| {
        if input.as_ref().is_err_and(os::is_hang_up) {
            end_soon(os::HANG_UP);
        }
        let message =
            input.map_or_else(Wakeup::InputFailed, |it| Wakeup::Input(it, Instant::now()));
        let _ = sender.send(message);
    })
}

/// Ends the program by the signal `number`, unless the main thread does so in good time.
fn end_soon(number: i32) {
    // A second signal, or one that comes while leaving, is from somebody who will not wait.
    let limit =
        Instant::now() + if LEAVING.load(Ordering::Relaxed) { Duration::ZERO } else { 20 * GRACE };
    let _ = thread::Builder::new().spawn(move || {
        thread::sleep(GRACE);
        while LEAVING.load(Ordering::Relaxed) && Instant::now() < limit {
            thread::sleep(GRACE);
        }
        terminal::restore_modes();
        crate::bots::process::stop_all();
        os::exit_by_signal(number)
    });
}

struct Loop<'a> {
    program: &'a mut dyn Program,
    guard: Guard,
    painter: Painter,
    decoder: Decoder,
}

impl Loop<'_> {
    fn run(mut self, inbox: &Receiver<Wakeup>) -> io::Result<Exit> {
        let mut is_stale = true;
        while !self.program.has_ended() {
            if (self.program.take_changed() || is_stale) && self.guard.is_taken() {
                let canvas = self.program.draw();
                let (has_mouse, rings) = (canvas.has_mouse, canvas.rings);
                let (frame, caret) = canvas.finish();
                self.guard.set_mouse(has_mouse)?;
                self.painter.paint(frame, caret, rings)?;
            }
            let due = self.program.due().into_iter().chain(self.decoder.due()).min();
            let first = match due {
                Some(due) => inbox.recv_timeout(due.saturating_duration_since(Instant::now())),
                None => inbox.recv().map_err(RecvTimeoutError::from),
            };
            self.program.resize(window());
            let started = Instant::now();
            is_stale = false;
            for message in first.into_iter().chain(inbox.try_iter()) {
                is_stale |= !matches!(message, Wakeup::Wake { is_quiet: true });
                if let Some(ending) = self.handle(message)? {
                    return Ok(ending);
                }
                if started.elapsed() > LONGEST_BATCH {
                    break;
                }
            }
            let now = Instant::now();
            // Had the batch been cut short, the rest of a sequence could still be in the queue.
            if now - started <= LONGEST_BATCH
                && let Some(escape) = self.decoder.expire(now)
            {
                self.press(escape, now)?;
            }
            self.program.tick(now);
            is_stale |= due.is_some_and(|due| due <= Instant::now());
        }
        Ok(Exit::Quit)
    }

    fn handle(&mut self, message: Wakeup) -> io::Result<Option<Exit>> {
        match message {
            // Even at the same size: a window that shrank and grew again has lost its text.
            Wakeup::Signal(Signal::Resize) | Wakeup::Input(Input::Event(Event::Resize(..)), _) => {
                self.program.resize(window());
                self.painter.forget();
            }
            Wakeup::Input(input, at) => {
                for key in self.decoder.feed(&input, at) {
                    if let Some(ending) = self.press(key, at)? {
                        return Ok(Some(ending));
                    }
                }
            }
            Wakeup::InputFailed(error) => return Err(error),
            Wakeup::Signal(Signal::End(number)) => return Ok(Some(Exit::Signal(number))),
            Wakeup::Signal(Signal::CtrlC) => return self.press(Key::Ctrl('c'), Instant::now()),
            Wakeup::Signal(Signal::Suspend) => self.suspend()?,
            // After `bg` there is no terminal to draw on, so wait for `fg`.
            Wakeup::Signal(Signal::Continue) if !os::is_foreground() => os::stop()?,
            Wakeup::Signal(Signal::Continue) => {
                self.guard.retake()?;
                self.program.resize(window());
                self.painter.forget();
            }
            Wakeup::Wake { .. } => {}
        }
        Ok(None)
    }

    fn press(&mut self, key: Key, at: Instant) -> io::Result<Option<Exit>> {
        if self.program.press(key, at) {
            return Ok(Some(Exit::Quit));
        }
        match keys::action(key) {
            Some(Action::Suspend) => self.suspend()?,
            Some(Action::Repaint) => self.painter.forget(),
            _ => {}
        }
        Ok(None)
    }

    fn suspend(&mut self) -> io::Result<()> {
        if !self.guard.is_taken() || !os::has_job_control() {
            return Ok(());
        }
        self.guard.release();
        self.program.suspend();
        os::stop()
    }
}

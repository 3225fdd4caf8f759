//! The event loop. Keys, signals, hang-up and the session feed one channel. The loop sleeps on it,
//! takes everything that is waiting, and then draws once.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use crossterm::event::Event;

use super::app::{App, Control};
use super::keys::Key;
use super::terminal::{self, Capabilities, Decoder, Guard, Input, Painter, Quirks, window};
use crate::net::Failure;
use crate::os::{self, BlockingStream, Signal};
use crate::session::{Environment, Pacing, Session, Startup};
use crate::store::{Store, Switch};

/// The longest that a flood of input may put off a frame.
const LONGEST_BATCH: Duration = Duration::from_millis(40);
/// How long the main thread gets to end the program after a signal. It may be stuck in a write.
const GRACE: Duration = Duration::from_millis(1500);
/// Beyond this many unhandled events, input waits in the terminal rather than in memory.
const QUEUE: usize = 256;

/// Whether the terminal has been given back, so that only the disk is still being waited for.
static LEAVING: AtomicBool = AtomicBool::new(false);

enum Wakeup {
    Input(Input, Instant),
    InputFailed(io::Error),
    Signal(Signal),
    /// The store or the worker has something for the session.
    Wake,
    /// Another player has said something, which seldom changes this screen.
    Friends,
}

enum Exit {
    Quit,
    Signal(i32),
}

/// Plays on the full screen until the player quits, and restores the terminal. Returns what is
/// left unsaved. The outer error is of a meeting place, and the inner of the terminal.
pub(crate) fn run(
    store: Store,
    environment: Environment,
    startup: Startup,
    capabilities: Capabilities,
) -> Result<io::Result<Option<String>>, Failure> {
    let (sender, inbox) = sync_channel(QUEUE);
    let waker = sender.clone();
    // A full queue wakes the loop anyway.
    let wake = Arc::new(move || drop(waker.try_send(Wakeup::Wake)));
    // Signals first, so that none can leave a socket or a program behind.
    os::wait_for_foreground();
    let mut session = match watch_signals(sender.clone())
        .and_then(|()| Session::open(store, environment, Pacing::SCREEN, wake))
    {
        Ok(session) => session,
        Err(error) => return Ok(Err(error)),
    };
    let waker = sender.clone();
    session.friends.wake_with(Arc::new(move || drop(waker.try_send(Wakeup::Friends))));
    let first = session.begin(startup)?;
    let mut app = App::new(session, first, capabilities, window(), Instant::now());
    let ending = Guard::take().and_then(|guard| {
        read_input(sender)?;
        let (painter, decoder) =
            (Painter::new(capabilities.depth), Decoder::new(Quirks::detect(os::variable)));
        Loop { app: &mut app, guard, painter, decoder }.run(&inbox)
    });

    LEAVING.store(true, Ordering::Relaxed);
    crate::bots::process::stop_all();
    finish_saving(&mut app.session);
    LEAVING.store(false, Ordering::Relaxed);
    if let Some(text_to_share) = app.text_to_share() {
        let _ = writeln!(BlockingStream(io::stdout()), "{text_to_share}");
    }
    let save_error = app.session.storage.save_error();
    drop(app);
    if let Some(save_error) = save_error.as_ref().filter(|_| !matches!(ending, Ok(Exit::Quit))) {
        let _ = writeln!(BlockingStream(io::stderr()), "trebles: {save_error}");
    }
    Ok(match ending {
        Ok(Exit::Quit) => Ok(save_error),
        Ok(Exit::Signal(number)) => os::exit_by_signal(number),
        Err(error) if os::is_hang_up(&error) => os::exit_by_signal(os::HANG_UP),
        Err(error) => Err(error),
    })
}

fn finish_saving(session: &mut Session) {
    session.storage.flush(|| {
        drop(writeln!(
            BlockingStream(io::stderr()),
            "trebles: saving, and waiting for a slow disk..."
        ))
    });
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
    app: &'a mut App,
    guard: Guard,
    painter: Painter,
    decoder: Decoder,
}

impl Loop<'_> {
    fn run(mut self, inbox: &Receiver<Wakeup>) -> io::Result<Exit> {
        let mut is_stale = true;
        loop {
            if (self.app.session.friends.take_changed() || is_stale) && self.guard.is_taken() {
                self.guard.set_mouse(self.app.session.storage.settings().is_on(Switch::Mouse))?;
                let (frame, caret) = self.app.draw();
                self.painter.paint(
                    frame,
                    caret,
                    self.app.session.friends.take_bell(&self.app.session.storage),
                )?;
            }
            let due = self.app.due().into_iter().chain(self.decoder.due()).min();
            let first = match due {
                Some(due) => inbox.recv_timeout(due.saturating_duration_since(Instant::now())),
                None => inbox.recv().map_err(RecvTimeoutError::from),
            };
            self.app.resize(window());
            let started = Instant::now();
            is_stale = false;
            for message in first.into_iter().chain(inbox.try_iter()) {
                is_stale |= !matches!(message, Wakeup::Friends);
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
            self.app.tick(now);
            is_stale |= due.is_some_and(|due| due <= Instant::now());
        }
    }

    fn handle(&mut self, message: Wakeup) -> io::Result<Option<Exit>> {
        match message {
            // Even at the same size: a window that shrank and grew again has lost its text.
            Wakeup::Signal(Signal::Resize) | Wakeup::Input(Input::Event(Event::Resize(..)), _) => {
                self.app.resize(window());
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
                self.app.resize(window());
                self.painter.forget();
            }
            Wakeup::Wake | Wakeup::Friends => {}
        }
        Ok(None)
    }

    fn press(&mut self, key: Key, at: Instant) -> io::Result<Option<Exit>> {
        match self.app.press(key, at) {
            Some(Control::Quit) => return Ok(Some(Exit::Quit)),
            Some(Control::Suspend) => self.suspend()?,
            Some(Control::Repaint) => self.painter.forget(),
            None => {}
        }
        Ok(None)
    }

    fn suspend(&mut self) -> io::Result<()> {
        if !self.guard.is_taken() || !os::has_job_control() {
            return Ok(());
        }
        self.guard.release();
        self.app.session.friends.pause();
        finish_saving(&mut self.app.session);
        os::stop()
    }
}

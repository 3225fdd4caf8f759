//! The event loop. Keys, signals, hang-up and the store feed one channel. The loop sleeps on it,
//! takes everything that is waiting, and then draws once.

use std::io::{self, Write};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use crossterm::event::{self, Event};

use super::app::{App, Request};
use super::keys::Key;
use super::terminal::{Capabilities, Decoder, Guard, Painter, restore_modes, window};
use crate::os::{self, Signal};
use crate::store::{Keeper, Store};
use crate::suite::{Opening, Suite, Surroundings};

/// The longest that a flood of input may put off a frame.
const LONGEST_BATCH: Duration = Duration::from_millis(40);
/// How long the main thread gets to end the program after a signal. It may be stuck in a write.
const GRACE: Duration = Duration::from_millis(1500);
/// Beyond this many unhandled events, input waits in the terminal rather than in memory.
const QUEUE: usize = 256;

enum Message {
    Input(Event, Instant),
    InputFailed(io::Error),
    Signal(Signal),
    /// The store has a report.
    Stored,
}

enum Ending {
    Quit,
    Signal(i32),
}

/// Plays on the full screen until the player quits, and restores the terminal.
pub(crate) fn run(
    store: Store,
    outside: Surroundings,
    opening: Opening,
    capabilities: Capabilities,
) -> io::Result<()> {
    let (sender, inbox) = sync_channel(QUEUE);
    let stored = sender.clone();
    // A full queue wakes the loop anyway.
    let wake = move || drop(stored.try_send(Message::Stored));
    let suite = Suite::open(store, outside, |store| Keeper::background(store, wake))?;
    let mut app = App::new(suite, opening, capabilities, window(), Instant::now());

    os::wait_for_foreground();
    watch_signals(sender.clone())?;
    let guard = Guard::take()?;
    read_input(sender)?;
    let painter = Painter::new(capabilities.depth);
    let ending = Loop { app: &mut app, guard, painter, decoder: Decoder::default() }.run(&inbox);

    app.suite.settle();
    if let Some(share) = app.suite.share() {
        let _ = writeln!(io::stdout(), "{share}");
    }
    if let Some(trouble) = app.suite.trouble() {
        let _ = writeln!(io::stderr(), "trebles: {trouble}");
    }
    match ending {
        Ok(Ending::Quit) => Ok(()),
        Ok(Ending::Signal(number)) => os::die_of(number),
        Err(error) if os::is_hang_up(&error) => os::die_of(os::HANG_UP),
        Err(error) => Err(error),
    }
}

fn watch_signals(sender: SyncSender<Message>) -> io::Result<()> {
    os::watch(move |signal| {
        if let Signal::End(number) = signal {
            let _ = thread::Builder::new().spawn(move || {
                thread::sleep(GRACE);
                restore_modes();
                os::die_of(number)
            });
        }
        let _ = sender.send(Message::Signal(signal));
    })
}

/// The thread is never joined, because after a hang-up `read` spins for ever.
fn read_input(sender: SyncSender<Message>) -> io::Result<()> {
    let read = move || {
        loop {
            match event::read() {
                Ok(event) => drop(sender.send(Message::Input(event, Instant::now()))),
                Err(error) => return drop(sender.send(Message::InputFailed(error))),
            }
        }
    };
    thread::Builder::new().spawn(read).map(drop)
}

struct Loop<'a> {
    app: &'a mut App,
    guard: Guard,
    painter: Painter,
    decoder: Decoder,
}

impl Loop<'_> {
    fn run(mut self, inbox: &Receiver<Message>) -> io::Result<Ending> {
        loop {
            if self.guard.is_taken() {
                self.guard.set_mouse(self.app.suite.settings().mouse)?;
                let (frame, cursor) = self.app.draw();
                self.painter.paint(frame, cursor)?;
            }
            let first = match self.app.due().into_iter().chain(self.decoder.due()).min() {
                Some(due) => inbox.recv_timeout(due.saturating_duration_since(Instant::now())),
                None => inbox.recv().map_err(RecvTimeoutError::from),
            };
            self.app.resize(window());
            let started = Instant::now();
            for message in first.into_iter().chain(inbox.try_iter()) {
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
        }
    }

    fn handle(&mut self, message: Message) -> io::Result<Option<Ending>> {
        match message {
            Message::Input(event, at) => {
                for key in self.decoder.feed(&event, at) {
                    if let Some(ending) = self.press(key, at)? {
                        return Ok(Some(ending));
                    }
                }
            }
            Message::InputFailed(error) => return Err(error),
            Message::Signal(Signal::End(number)) => return Ok(Some(Ending::Signal(number))),
            Message::Signal(Signal::Suspend) => self.suspend()?,
            // After `bg` there is no terminal to draw on, so wait for `fg`.
            Message::Signal(Signal::Continue) if !os::is_foreground() => os::stop()?,
            Message::Signal(Signal::Continue) => {
                self.guard.retake()?;
                self.app.resize(window());
                self.painter.forget();
            }
            // Even at the same size: a window that shrank and grew again has lost its text.
            Message::Signal(Signal::Resize) => {
                self.app.resize(window());
                self.painter.forget();
            }
            Message::Stored => {}
        }
        Ok(None)
    }

    fn press(&mut self, key: Key, at: Instant) -> io::Result<Option<Ending>> {
        match self.app.press(key, at) {
            Some(Request::Quit) => return Ok(Some(Ending::Quit)),
            Some(Request::Suspend) => self.suspend()?,
            Some(Request::Repaint) => self.painter.forget(),
            None => {}
        }
        Ok(None)
    }

    fn suspend(&mut self) -> io::Result<()> {
        if !self.guard.is_taken() || !os::has_job_control() {
            return Ok(());
        }
        self.guard.release();
        self.app.suite.settle();
        os::stop()
    }
}

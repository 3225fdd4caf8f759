//! Reads crossterm's events, and notices the bytes that it drops without a word.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{io, thread};

use crossterm::event::{self, Event, KeyCode, KeyModifiers};

use crate::os;

/// Long enough for crossterm to look at its input. Given no time at all, it does not.
const GLANCE: Duration = Duration::from_micros(50);

/// Whether bytes that have left the terminal may still be undelivered.
static BUSY: AtomicBool = AtomicBool::new(false);

/// What the terminal sent.
#[derive(Clone, Debug)]
pub(in crate::tui) enum Input {
    Event(Event),
    /// Bytes that made no event: invalid text, or a sequence that is unknown or unfinished.
    Unreadable,
}

/// Calls `deliver` from a thread of its own, up to the first error. Hang-up is one.
pub(in crate::tui) fn read_input(
    deliver: impl Fn(io::Result<Input>) + Send + 'static,
) -> io::Result<()> {
    let read = move || {
        loop {
            if let Err(error) = read_burst(&|input| deliver(Ok(input))) {
                // crossterm has errors of its own for a terminal that has gone.
                let gone = os::has_input().then(os::wait_for_input).and_then(Result::err);
                return deliver(Err(gone.unwrap_or(error)));
            }
        }
    };
    thread::Builder::new().spawn(read).map(drop)
}

/// Returns once all that has been typed is delivered, or after two seconds of a flood.
pub(in crate::tui) fn catch_up() {
    for _ in 0..2000 {
        if !os::has_input() && !BUSY.load(Ordering::SeqCst) {
            return;
        }
        thread::sleep(Duration::from_millis(1));
    }
}

fn read_burst(deliver: &impl Fn(Input)) -> io::Result<()> {
    // The bytes that were waiting, until an event accounts for them.
    let mut unexplained = os::wait_for_input()?;
    BUSY.store(true, Ordering::SeqCst);
    // A thread that loses the processor can miss a glance, but hardly three running.
    while event::poll(GLANCE)? || event::poll(GLANCE)? || event::poll(GLANCE)? {
        let mut event = event::read()?;
        let bytes = if event.is_resize() { None } else { unexplained.take() };
        // crossterm makes one Esc of two. Any other key that follows Esc, it gives with Alt.
        if let Event::Key(key) = &mut event
            && key.code == KeyCode::Esc
            && bytes > Some(1)
        {
            key.modifiers |= KeyModifiers::ALT;
        }
        // On Unix the signal has told of a new size already.
        if cfg!(windows) || !event.is_resize() {
            deliver(Input::Event(event));
        }
    }
    if unexplained.is_some() {
        deliver(Input::Unreadable);
    }
    BUSY.store(false, Ordering::SeqCst);
    Ok(())
}

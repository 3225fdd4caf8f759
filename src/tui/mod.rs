//! The full-screen front end, built on ratatui and crossterm.
//!
//! `event_loop` sleeps until something happens, passes it to a program, and paints that program's
//! next frame. There are two programs: `app`, the game's state machine, and `tournament`. A key
//! goes through `terminal`'s decoder and the table in `keys` to one of the `screens`, which draws
//! `widgets` on a `canvas` in the styles of a `theme`. Only the loop and `terminal` do input or
//! output, so the tests press keys and read frames with no terminal.

mod app;
mod art;
mod board_input;
mod canvas;
mod debounce;
mod event_loop;
mod fall;
mod keys;
mod screens;
mod terminal;
#[cfg(test)]
mod tests;
mod theme;
pub(crate) mod tournament;
mod widgets;

pub(crate) use keys::key_help;
pub(crate) use terminal::{Capabilities, has_full_screen, restore_before_panics};

use std::io::{self, Write};
use std::time::Instant;

use crate::net::Failure;
use crate::os::BlockingStream;
use crate::session::{Environment, Pacing, Session, Startup};
use crate::store::Store;
use app::App;
use event_loop::{Events, Exit};

/// Plays on the full screen until the player quits, and restores the terminal. Returns what is
/// left unsaved. The outer error is of a meeting place, and the inner of the terminal.
pub(crate) fn run(
    store: Store,
    environment: Environment,
    startup: Startup,
    capabilities: Capabilities,
) -> Result<io::Result<Option<String>>, Failure> {
    let opened = Events::new().and_then(|events| {
        Ok((Session::open(store, environment, Pacing::SCREEN, events.waker(false))?, events))
    });
    let (mut session, events) = match opened {
        Ok(opened) => opened,
        Err(error) => return Ok(Err(error)),
    };
    session.wake_for_friends_with(events.waker(true));
    let first = session.begin(startup)?;
    let mut app = App::new(session, first, capabilities, terminal::window(), Instant::now());
    let ending = events.run(&mut app, capabilities);

    let save_error = event_loop::leave(|| app.session.finish(say_disk_is_slow));
    if let Some(text_to_share) = app.text_to_share() {
        let _ = writeln!(BlockingStream(io::stdout()), "{text_to_share}");
    }
    drop(app);
    if let Some(save_error) = save_error.as_ref().filter(|_| !matches!(ending, Ok(Exit::Quit))) {
        let _ = writeln!(BlockingStream(io::stderr()), "trebles: {save_error}");
    }
    Ok(ending.map(Exit::obey_signal).map(|()| save_error))
}

fn say_disk_is_slow() {
    let _ =
        writeln!(BlockingStream(io::stderr()), "trebles: saving, and waiting for a slow disk...");
}

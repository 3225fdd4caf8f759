//! A tournament on the full screen: live standings, and a replay of any game.
//!
//! It has no session. The games are played on other threads.

mod screens;
mod standings;

use std::sync::atomic::Ordering;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};
use std::{io, thread};

use ratatui::layout::Size;

use super::canvas::Canvas;
use super::event_loop::{self, Events, Program};
use super::keys::{self, Action, Key};
use super::terminal::{Capabilities, window};
use super::theme::Look;
use crate::bots::Pool;
use crate::bots::arena::{Played, Tournament};
use crate::store::Settings;
use screens::Screens;

/// How often the standings are drawn while games are being played.
const FRAME: Duration = Duration::from_millis(200);

/// Plays `tournament` until the viewer quits, and returns the games that were finished, in order.
/// The outer error is of the terminal, and the inner of the tournament.
pub(crate) fn run(
    tournament: &Tournament,
    pool: &Pool,
    capabilities: Capabilities,
    settings: Settings,
) -> io::Result<io::Result<Vec<Played>>> {
    let (events, (report, reports)) = (Events::new()?, channel());
    let mut viewer = Viewer {
        screens: Screens::new(tournament),
        reports,
        failure: None,
        look: Look::new(settings, capabilities),
        size: window(),
        now: Instant::now(),
    };
    let wake = events.waker(false);
    let exit = thread::scope(|scope| {
        thread::Builder::new().spawn_scoped(scope, move || {
            if let Err(error) = tournament.play(pool, |game| drop(report.send(Ok(game.clone())))) {
                let _ = report.send(Err(error));
            }
            wake();
        })?;
        let exit = events.run(&mut viewer, capabilities);
        pool.stop.store(true, Ordering::Relaxed);
        event_loop::leave(|| exit)
    });
    exit?.obey_signal();
    Ok(viewer.failure.map_or_else(|| Ok(viewer.screens.into_games()), Err))
}

/// The screens, and the games as they come in.
struct Viewer<'a> {
    screens: Screens<'a>,
    /// Each game that ends, and the error if no more can be played.
    reports: Receiver<io::Result<Played>>,
    failure: Option<io::Error>,
    look: Look,
    size: Size,
    /// When the games were last taken in.
    now: Instant,
}

impl Program for Viewer<'_> {
    fn press(&mut self, key: Key, now: Instant) -> bool {
        match keys::action(key) {
            Some(Action::Quit) => return true,
            None | Some(Action::Suspend | Action::Repaint) => {}
            Some(action) => self.screens.act(action, now),
        }
        false
    }

    fn tick(&mut self, now: Instant) {
        for report in self.reports.try_iter() {
            match report {
                Ok(game) => self.screens.add(game),
                Err(error) => self.failure = Some(error),
            }
        }
        self.screens.tick(now);
        self.now = now;
    }

    fn due(&self) -> Option<Instant> {
        let frame = (!self.screens.is_finished()).then(|| self.now + FRAME);
        frame.into_iter().chain(self.screens.due()).min()
    }

    fn resize(&mut self, size: Size) {
        self.size = size;
    }

    fn draw(&mut self) -> Canvas {
        let mut canvas = Canvas::new(self.size, self.look);
        self.screens.draw(&mut canvas);
        canvas
    }

    fn has_ended(&self) -> bool {
        self.failure.is_some()
    }
}

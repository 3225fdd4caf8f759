//! A tournament on the full screen: live standings, and a replay of any game.
//!
//! It has no session, so it has an event loop of its own. The games are played on other threads.

mod screens;
mod standings;

use std::sync::atomic::Ordering;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};
use std::{io, thread};

use super::canvas::Canvas;
use super::keys::{self, Action, Key};
use super::terminal::{self, Capabilities, Caret, Decoder, Guard, Input, Painter, Quirks, window};
use super::theme::Look;
use crate::bots::arena::{Played, Tournament};
use crate::bots::{Pool, process};
use crate::os::{self, Signal};
use crate::store::Settings;
use screens::Screens;

/// How often the standings are drawn while games are being played.
const FRAME: Duration = Duration::from_millis(200);

enum Wakeup {
    Input(io::Result<Input>),
    Signal(Signal),
    /// No more games will be played, because all have been or because of this error.
    Finished(io::Result<()>),
}

enum Exit {
    Quit,
    Signal(i32),
    Failed(io::Error),
}

/// Plays `tournament` until the viewer quits, and returns the games that were finished, in order.
/// The outer error is of the terminal, and the inner of the tournament.
pub(crate) fn run(
    tournament: &Tournament,
    pool: &Pool,
    capabilities: Capabilities,
    settings: Settings,
) -> io::Result<io::Result<Vec<Played>>> {
    let (sender, inbox) = channel();
    let (report, games) = channel();
    os::wait_for_foreground();
    let guard = listen(&sender)?;
    let mut viewer = Viewer {
        screens: Screens::new(tournament),
        look: Look::new(settings, capabilities),
        guard,
        painter: Painter::new(capabilities.depth),
        decoder: Decoder::new(Quirks::detect(os::variable)),
    };
    let exit = thread::scope(|scope| {
        thread::Builder::new().spawn_scoped(scope, move || {
            let played = tournament.play(pool, |game| drop(report.send(game.clone())));
            let _ = sender.send(Wakeup::Finished(played.map(drop)));
        })?;
        let exit = viewer.run(&inbox, &games);
        viewer.guard.release();
        pool.stop.store(true, Ordering::Relaxed);
        process::stop_all();
        exit
    });
    match exit {
        Ok(Exit::Quit) => Ok(Ok(viewer.screens.into_games())),
        Ok(Exit::Failed(error)) => Ok(Err(error)),
        Ok(Exit::Signal(number)) => os::exit_by_signal(number),
        Err(error) if os::is_hang_up(&error) => os::exit_by_signal(os::HANG_UP),
        Err(error) => Err(error),
    }
}

/// Takes the terminal, and has its keys and signals sent to `sender`.
fn listen(sender: &Sender<Wakeup>) -> io::Result<Guard> {
    let (signals, keys) = (sender.clone(), sender.clone());
    os::watch(move |signal| drop(signals.send(Wakeup::Signal(signal))))?;
    let guard = Guard::take()?;
    terminal::read_input(move |input| drop(keys.send(Wakeup::Input(input))))?;
    Ok(guard)
}

/// The screens, and the terminal that shows them.
struct Viewer<'a> {
    screens: Screens<'a>,
    look: Look,
    guard: Guard,
    painter: Painter,
    decoder: Decoder,
}

impl Viewer<'_> {
    fn run(&mut self, inbox: &Receiver<Wakeup>, games: &Receiver<Played>) -> io::Result<Exit> {
        loop {
            let now = Instant::now();
            games.try_iter().for_each(|game| self.screens.add(game));
            self.screens.tick(now);
            self.draw()?;
            let frame = (!self.screens.is_finished()).then(|| now + FRAME);
            let first = match [frame, self.screens.due(), self.decoder.due()].iter().flatten().min()
            {
                Some(due) => inbox.recv_timeout(due.saturating_duration_since(now)).ok(),
                None => inbox.recv().ok(),
            };
            for wakeup in first.into_iter().chain(inbox.try_iter()) {
                if let Some(exit) = self.handle(wakeup)? {
                    return Ok(exit);
                }
            }
            if let Some(escape) = self.decoder.expire(Instant::now()) {
                self.press(escape)?;
            }
        }
    }

    fn draw(&mut self) -> io::Result<()> {
        if !self.guard.is_taken() {
            return Ok(());
        }
        let mut canvas = Canvas::new(window(), self.look);
        self.screens.draw(&mut canvas);
        self.look.adapt(&mut canvas.buffer);
        let caret = canvas.cursor.map(|position| Caret { position, visible: !self.look.is_rich() });
        self.painter.paint(canvas.buffer, caret, false)
    }

    fn handle(&mut self, wakeup: Wakeup) -> io::Result<Option<Exit>> {
        match wakeup {
            Wakeup::Input(input) => {
                for key in self.decoder.feed(&input?, Instant::now()) {
                    if let Some(exit) = self.press(key)? {
                        return Ok(Some(exit));
                    }
                }
            }
            Wakeup::Finished(result) => return Ok(result.err().map(Exit::Failed)),
            Wakeup::Signal(Signal::End(number)) => return Ok(Some(Exit::Signal(number))),
            Wakeup::Signal(Signal::CtrlC) => return Ok(Some(Exit::Quit)),
            Wakeup::Signal(Signal::Suspend) => return self.press(Key::Ctrl('z')),
            // After `bg` there is no terminal to draw on, so wait for `fg`.
            Wakeup::Signal(Signal::Continue) if !os::is_foreground() => os::stop()?,
            Wakeup::Signal(Signal::Continue) => {
                self.guard.retake()?;
                self.painter.forget();
            }
            Wakeup::Signal(Signal::Resize) => self.painter.forget(),
        }
        Ok(None)
    }

    fn press(&mut self, key: Key) -> io::Result<Option<Exit>> {
        match keys::action(key) {
            Some(Action::Quit) => return Ok(Some(Exit::Quit)),
            Some(Action::Suspend) if self.guard.is_taken() && os::has_job_control() => {
                self.guard.release();
                os::stop()?;
            }
            Some(Action::Repaint) => self.painter.forget(),
            Some(action) => self.screens.act(action, Instant::now()),
            None => {}
        }
        Ok(None)
    }
}

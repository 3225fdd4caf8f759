//! The screens. Each owns its state, and asks to go elsewhere by returning a [`Go`].

mod board;
mod choices;
mod exercising;
mod game_over;
mod help;
mod history;
mod learn;
mod menu;
mod puzzles;
mod reviewing;
mod settings;
mod statistics;

pub(super) use board::Board;
pub(super) use choices::Choices;
pub(super) use exercising::Exercising;
pub(super) use game_over::GameOver;
pub(super) use help::{Help, Topic};
pub(super) use history::History;
pub(super) use learn::Learn;
pub(super) use menu::Menu;
pub(super) use puzzles::Puzzles;
pub(super) use reviewing::Reviewing;
pub(super) use settings::Settings;
pub(super) use statistics::Statistics;

use std::time::{Duration, Instant};

use ratatui::layout::Size;

use super::canvas::Canvas;
use super::keys::{Action, Hint};
use super::widgets::chrome;
use crate::play::Review;
use crate::store;
use crate::suite::{Entry, Exercise, Suite, Table};
use crate::words::Note;

/// How long a result ignores Enter, so that a doubled key does not skip it.
const BOUNCE: Duration = Duration::from_millis(500);

/// The keys that close the key bar of every screen but the menu.
const WAYS_OUT: [Hint; 3] =
    [(Action::Back, "back"), (Action::Help, "help"), (Action::Quit, "quit")];

/// Where a screen asks to go.
pub(super) enum Go {
    Open(Entry),
    Play(Table, Vec<Note>),
    Over(Table, Vec<Note>),
    Review(Review),
    Exercise(Exercise),
    Help(Option<Topic>),
    Back,
}

/// What a screen may use while it handles a key.
pub(super) struct Context<'a> {
    pub(super) suite: &'a mut Suite,
    pub(super) now: Instant,
    pub(super) size: Size,
}

/// What every screen does.
pub(super) trait View {
    fn handle(&mut self, action: Action, context: &mut Context<'_>) -> Option<Go>;

    fn draw(&self, suite: &Suite, canvas: &mut Canvas);

    /// The left of the heading.
    fn title(&self) -> String;

    /// The right of the heading.
    fn aside(&self, _suite: &Suite) -> Vec<String> {
        Vec::new()
    }

    /// The keys that work now.
    fn hints(&self, suite: &Suite) -> Vec<Hint>;

    /// Called each time that this screen comes to the top.
    fn arrive(&mut self, _context: &mut Context<'_>) {}

    /// When [`View::wake`] is to be called.
    fn due(&self) -> Option<Instant> {
        None
    }

    fn wake(&mut self, _context: &mut Context<'_>) -> Option<Go> {
        None
    }
}

/// What Esc and `?` do on a screen that has no game of its own.
fn way_out(action: Action) -> Option<Go> {
    match action {
        Action::Back => Some(Go::Back),
        Action::Help => Some(Go::Help(None)),
        _ => None,
    }
}

/// `hints`, and then the ways out.
fn with_ways_out(hints: &[Hint]) -> Vec<Hint> {
    [hints, &WAYS_OUT].concat()
}

/// Whether `action` is the echo of the key or click that brought up a result at `shown`.
fn is_bounce(action: Action, shown: Instant, now: Instant) -> bool {
    matches!(action, Action::Confirm | Action::Item(_)) && now < shown + BOUNCE
}

/// The history, with a footnote for whatever was passed over. Until it is read, says so instead.
fn history_to_draw<'a>(suite: &'a Suite, canvas: &mut Canvas) -> Option<&'a store::History> {
    let Some(history) = suite.history() else {
        chrome::notice(canvas, "Reading…");
        return None;
    };
    if let Some(problems) = history.problems.line() {
        chrome::footnote(canvas, &problems);
    }
    Some(history)
}

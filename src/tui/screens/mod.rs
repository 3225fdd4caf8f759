//! The screens. Each owns only what is its own to show, and asks to go elsewhere by returning a
//! [`Go`]. Games, reviews and exercises belong to the session.
//!
//! Every list is a [`PageScreen`]. The others have a board or a chart, and draw it themselves.

mod best_play;
mod exercise;
mod game_over;
mod help;
mod page;
mod playing;
mod question;
mod review;
mod statistics;

pub(super) use best_play::BestPlayScreen;
pub(super) use exercise::ExerciseScreen;
pub(super) use game_over::GameOver;
pub(super) use help::{Help, Topic};
pub(super) use page::PageScreen;
pub(super) use playing::Playing;
pub(super) use question::QuestionBox;
pub(super) use review::ReviewScreen;
pub(super) use statistics::Statistics;

use ratatui::layout::Size;

use super::canvas::Canvas;
use super::keys::{Action, Hint};
use super::theme::Look;
use crate::messages::Note;
use crate::session::{ClockFace, Destination, Focus, GameHandle, Session};
use crate::store::Switch;

/// The keys that close the key bar of every screen but the menu.
const COMMON_HINTS: [Hint; 3] =
    [(Action::Back, "back"), (Action::Help, "help"), (Action::Quit, "quit")];

/// Where a screen asks to go.
pub(super) enum Go {
    To(Destination),
    /// With the messages that are still to be read.
    Over(GameHandle, Vec<Note>),
    Help(Option<Topic>),
    Back,
}

/// What a screen may use while it handles a key.
pub(super) struct Context<'a> {
    pub(super) session: &'a mut Session,
    pub(super) size: Size,
    pub(super) look: Look,
}

/// What every screen does.
pub(super) trait View {
    /// Takes a key or a click.
    fn handle(&mut self, action: Action, context: &mut Context<'_>) -> Option<Go>;

    /// Draws everything between the heading and the key bar.
    fn draw(&self, session: &Session, canvas: &mut Canvas);

    /// The title, and the details beside it, each of which is shown whole or not at all.
    fn heading(&self, session: &Session) -> (String, Vec<String>);

    /// The clocks to go in the heading of a window of this size.
    fn clocks(&self, session: &Session, _window: Size, _look: &Look) -> Vec<ClockFace> {
        session.status().clocks
    }

    /// The keys that work now.
    fn hints(&self, session: &Session) -> Vec<Hint>;

    /// What the session is to think about, and to pass on the notes of.
    fn focus(&self) -> Option<Focus> {
        None
    }

    /// Takes those notes.
    fn add_notes(&mut self, _notes: Vec<Note>) {}

    /// Called whenever the session may have changed.
    fn update(&mut self, _context: &mut Context<'_>) -> Option<Go> {
        None
    }

    /// Whether it shows a result that a held Enter must not skip.
    fn shows_result(&self, _session: &Session) -> bool {
        false
    }
}

/// What Esc and `?` do on a screen that has no game of its own.
fn back_or_help(action: Action) -> Option<Go> {
    match action {
        Action::Back => Some(Go::Back),
        Action::Help => Some(Go::Help(None)),
        _ => None,
    }
}

/// `hints`, and then the common ones.
fn with_common_hints(hints: &[Hint]) -> Vec<Hint> {
    [hints, &COMMON_HINTS].concat()
}

/// The key that switches the mouse, and what it would do.
fn mouse_hint(session: &Session) -> Hint {
    let is_on = session.settings().is_on(Switch::Mouse);
    (Action::Mouse, if is_on { "turn mouse off" } else { "turn mouse on" })
}

//! The screens. Each owns only what is its own to show, and asks to go elsewhere by returning a
//! [`Go`]. Games, reviews and exercises belong to the session.

mod choices;
mod exercise;
mod game_over;
mod help;
mod history;
mod lobby;
mod menu;
mod playing;
mod question;
mod review;
mod settings;
mod statistics;
mod training;

pub(super) use choices::ChoicesScreen;
pub(super) use exercise::ExerciseScreen;
pub(super) use game_over::GameOver;
pub(super) use help::{Help, Topic};
pub(super) use history::HistoryScreen;
pub(super) use lobby::LobbyScreen;
pub(super) use menu::Menu;
pub(super) use playing::Playing;
pub(super) use question::QuestionBox;
pub(super) use review::ReviewScreen;
pub(super) use settings::SettingsScreen;
pub(super) use statistics::Statistics;
pub(super) use training::TrainingScreen;

use ratatui::layout::Size;

use super::canvas::Canvas;
use super::keys::{Action, Hint};
use super::theme::Look;
use super::widgets::window;
use crate::messages::Note;
use crate::session::{Destination, Focus, Form, GameHandle, Session, Setting};
use crate::store::{self, Switch};

/// The keys that close the key bar of every screen but the menu.
const COMMON_HINTS: [Hint; 3] =
    [(Action::Back, "back"), (Action::Help, "help"), (Action::Quit, "quit")];

/// Where a screen asks to go.
pub(super) enum Go {
    To(Destination),
    Choose(Form),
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

    /// The left of the heading.
    fn title(&self, session: &Session) -> String;

    /// The right of the heading, in parts that are each shown whole or not at all.
    fn details(&self, _session: &Session) -> Vec<String> {
        Vec::new()
    }

    /// Draws the heading. A game adds its clocks.
    fn draw_heading(&self, session: &Session, canvas: &mut Canvas) {
        window::heading(canvas, &self.title(session), &self.details(session));
    }

    /// The keys that work now.
    fn hints(&self, session: &Session) -> Vec<Hint>;

    /// What the session is to think about, and to pass on the notes of.
    fn focus(&self) -> Option<Focus> {
        None
    }

    /// Takes those notes.
    fn add_notes(&mut self, _notes: Vec<Note>) {}

    /// Called each time that this screen comes to the top.
    fn on_enter(&mut self, _session: &Session) {}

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
    let is_on = session.storage.settings().is_on(Switch::Mouse);
    (Action::Mouse, if is_on { "turn mouse off" } else { "turn mouse on" })
}

fn switch_mouse(session: &mut Session) {
    let mouse = Setting::Switch(Switch::Mouse);
    mouse.set(mouse.selector(&session.storage).turned(true), &mut session.storage);
}

/// The history, with a footnote for whatever was passed over. Until it is read, says so instead.
fn history_to_draw<'a>(session: &'a Session, canvas: &mut Canvas) -> Option<&'a store::History> {
    let Some(history) = session.storage.history() else {
        window::notice(canvas, "Reading…");
        return None;
    };
    if let Some(problems) = history.problems.line() {
        window::footnote(canvas, &problems);
    }
    Some(history)
}

//! The settings. Each takes effect at once, so the screen is its own preview.

use super::{Context, Go, View, back_or_help, with_common_hints};
use crate::game::{Game, Rule};
use crate::session::{Session, Setting};
use crate::tui::canvas::Canvas;
use crate::tui::keys::{Action, Hint};
use crate::tui::widgets::preview::{self, Preview};
use crate::tui::widgets::{BoardView, list};

/// The list of settings, beside a sample board.
#[derive(Default)]
pub(in crate::tui) struct SettingsScreen {
    selected: usize,
}

impl View for SettingsScreen {
    fn handle(&mut self, action: Action, context: &mut Context<'_>) -> Option<Go> {
        let chosen = list::navigate(&mut self.selected, Setting::ALL.len(), action);
        if chosen || matches!(action, Action::Left | Action::Right) {
            let setting = Setting::ALL[self.selected];
            let option = setting.selector(&context.session.storage).turned(action != Action::Left);
            setting.set(option, &mut context.session.storage);
        }
        back_or_help(action)
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas) {
        let selectors = Setting::ALL.map(|setting| setting.selector(&session.storage));
        let rows: Vec<_> = selectors
            .iter()
            .enumerate()
            .map(|(row, selector)| list::selector(selector, row == self.selected))
            .collect();
        let sample = BoardView::plain(Game::ALL[0].sample(Rule::Normal));
        let (cursor, last) = (sample.position.moves().last(), sample.position.marked().first());
        let view = BoardView { cursor, last, ..sample };
        let preview = Preview::new("Preview", view, selectors[self.selected].about.clone());
        preview::draw(canvas, canvas.body, &rows, self.selected, &preview);
    }

    fn title(&self, _: &Session) -> String {
        "Settings".into()
    }

    fn hints(&self, _: &Session) -> Vec<Hint> {
        with_common_hints(&[(Action::Up, "choose"), (Action::Confirm, "change")])
    }
}

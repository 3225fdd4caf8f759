//! The settings. Each takes effect at once, so the screen is its own preview.

use super::{Context, Go, View, way_out, with_ways_out};
use crate::game::{Cell, Game};
use crate::play::Setup;
use crate::suite::{Setting, Suite};
use crate::tui::canvas::Canvas;
use crate::tui::keys::{Action, Hint};
use crate::tui::widgets::showcase::{self, Preview};
use crate::tui::widgets::{Scene, list};

#[derive(Default)]
pub(in crate::tui) struct Settings {
    selected: usize,
}

impl View for Settings {
    fn handle(&mut self, action: Action, context: &mut Context<'_>) -> Option<Go> {
        let chosen = list::steer(&mut self.selected, Setting::ALL.len(), action);
        if chosen || matches!(action, Action::Left | Action::Right) {
            let setting = Setting::ALL[self.selected];
            let option = context.suite.dial(setting).turned(action != Action::Left);
            context.suite.set(setting, option);
        }
        way_out(action)
    }

    fn draw(&self, suite: &Suite, canvas: &mut Canvas) {
        let dials = Setting::ALL.map(|setting| suite.dial(setting));
        let rows: Vec<_> = dials
            .iter()
            .enumerate()
            .map(|(row, dial)| showcase::dial(dial, row == self.selected))
            .collect();
        let sample = Scene::sample(&Setup::new(Game::TicTacToe), &[0, 4, 8, 1]);
        let scene = Scene { cursor: Some(Cell::new(7)), ..sample };
        let preview =
            Preview { title: "Preview".into(), scene, text: dials[self.selected].about.into() };
        showcase::draw(canvas, canvas.body, &rows, self.selected, &preview);
    }

    fn title(&self) -> String {
        "Settings".into()
    }

    fn hints(&self, _: &Suite) -> Vec<Hint> {
        with_ways_out(&[(Action::Up, "choose"), (Action::Confirm, "change")])
    }
}

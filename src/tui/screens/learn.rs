//! The list of lessons.

use ratatui::text::{Line, Span};

use super::{Context, Go, View, way_out, with_ways_out};
use crate::game::Game;
use crate::play::{Lesson, Setup, lessons};
use crate::suite::Suite;
use crate::tui::canvas::Canvas;
use crate::tui::keys::{Action, Hint};
use crate::tui::widgets::showcase::{self, Preview};
use crate::tui::widgets::{Scene, list};
use crate::words;

#[derive(Default)]
pub(in crate::tui) struct Learn {
    selected: usize,
}

impl View for Learn {
    fn handle(&mut self, action: Action, context: &mut Context<'_>) -> Option<Go> {
        if list::steer(&mut self.selected, lessons().len(), action) {
            return context.suite.lesson(self.selected).map(Go::Exercise);
        }
        way_out(action)
    }

    fn draw(&self, suite: &Suite, canvas: &mut Canvas) {
        let look = canvas.look;
        let row = |lesson: &'static Lesson| {
            let tick = Span::styled(
                if suite.profile().has_done(&lesson.id) { "✓ " } else { "  " },
                look.good,
            );
            let board = if lesson.game() == Game::TicTacToe { "grid  " } else { "strip " };
            Line::from(vec![tick, Span::styled(board, look.quiet), Span::raw(&lesson.title)])
        };
        let rows: Vec<_> = lessons().iter().map(row).collect();
        let Some(lesson) = lessons().get(self.selected) else { return };
        let Some(step) = lesson.steps.first() else { return };
        let preview = Preview {
            title: words::game(lesson.game()).into(),
            scene: Scene::sample(&Setup::challenge(step.board), &[]),
            text: format!(
                "Lesson {}: {} to play.",
                self.selected + 1,
                words::count(lesson.steps.len(), "position")
            ),
        };
        showcase::draw(canvas, canvas.body, &rows, self.selected, &preview);
    }

    fn title(&self) -> String {
        "Learn".into()
    }

    fn aside(&self, suite: &Suite) -> Vec<String> {
        vec![format!("{} done", suite.lessons_done())]
    }

    fn hints(&self, _: &Suite) -> Vec<Hint> {
        with_ways_out(&[(Action::Up, "move"), (Action::Confirm, "choose")])
    }

    fn arrive(&mut self, context: &mut Context<'_>) {
        self.selected = context.suite.next_lesson(self.selected);
    }
}

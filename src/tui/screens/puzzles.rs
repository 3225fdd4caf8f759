//! The choice of puzzles.

use ratatui::text::{Line, Span};

use super::{Context, Go, View, way_out, with_ways_out};
use crate::game::Game;
use crate::play::Setup;
use crate::suite::Suite;
use crate::tui::canvas::Canvas;
use crate::tui::keys::{Action, Hint};
use crate::tui::widgets::showcase::{self, Preview};
use crate::tui::widgets::{Scene, list};
use crate::words;

/// A row for each game, and then the daily puzzle.
#[derive(Default)]
pub(in crate::tui) struct Puzzles {
    selected: usize,
}

impl View for Puzzles {
    fn handle(&mut self, action: Action, context: &mut Context<'_>) -> Option<Go> {
        if !list::steer(&mut self.selected, Game::ALL.len() + 1, action) {
            return way_out(action);
        }
        match Game::ALL.get(self.selected) {
            Some(&game) => context.suite.puzzle(Some(game)),
            None => context.suite.daily(None),
        }
        .map(Go::Exercise)
    }

    fn draw(&self, suite: &Suite, canvas: &mut Canvas) {
        let graded = Game::ALL.map(|game| {
            let grade = Span::styled(words::grade(suite.profile().grade(game)), canvas.look.quiet);
            Line::from(vec![Span::raw(format!("{:<13}", words::game(game))), grade])
        });
        let rows = [&graded[..], &[Line::from("Daily puzzle")]].concat();
        let (game, moves, text): (_, &[usize], _) = match Game::ALL.get(self.selected) {
            Some(Game::TicTacToe) => (
                Game::TicTacToe,
                &[0, 4, 8],
                "Force a win, or find the one move that saves the tie.",
            ),
            Some(&game) => (game, &[1], "Find the winning move, then play it out."),
            None => (
                Game::TicTacToe,
                &[],
                "The same puzzle for everybody today, with a result to share.",
            ),
        };
        let title =
            Game::ALL.get(self.selected).map_or("Daily puzzle", |&game| words::game(game)).into();
        let preview =
            Preview { title, scene: Scene::sample(&Setup::new(game), moves), text: text.into() };
        showcase::draw(canvas, canvas.body, &rows, self.selected, &preview);
    }

    fn title(&self) -> String {
        "Puzzles".into()
    }

    fn aside(&self, suite: &Suite) -> Vec<String> {
        suite.streaks()
    }

    fn hints(&self, _: &Suite) -> Vec<Hint> {
        with_ways_out(&[(Action::Up, "move"), (Action::Confirm, "choose")])
    }
}

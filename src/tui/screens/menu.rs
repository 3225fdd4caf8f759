//! The menu.

use ratatui::layout::{Rect, Size};
use ratatui::text::{Line, Span};

use super::{Context, Go, View};
use crate::game::{Cell, Game, Mark};
use crate::play::{Player, Setup};
use crate::suite::{Entry, Suite};
use crate::tui::art;
use crate::tui::canvas::{Canvas, below, centred, put, row};
use crate::tui::keys::{Action, Hint};
use crate::tui::widgets::showcase::{self, Preview};
use crate::tui::widgets::{Scene, chrome, list};

#[derive(Default)]
pub(in crate::tui) struct Menu {
    /// An entry rather than a row, since Continue comes and goes. At first, the top one.
    selected: Option<Entry>,
}

impl Menu {
    fn index(&self, entries: &[Entry]) -> usize {
        entries.iter().position(|&entry| Some(entry) == self.selected).unwrap_or(0)
    }
}

impl View for Menu {
    fn handle(&mut self, action: Action, context: &mut Context<'_>) -> Option<Go> {
        let entries = context.suite.entries();
        let mut index = self.index(&entries);
        let chosen = list::steer(&mut index, entries.len(), action);
        self.selected = entries.get(index).copied();
        match action {
            Action::Help => Some(Go::Help(None)),
            _ => self.selected.filter(|_| chosen).map(Go::Open),
        }
    }

    fn draw(&self, suite: &Suite, canvas: &mut Canvas) {
        if let Some(problems) = suite.problems() {
            chrome::footnote(canvas, &problems);
        }
        let (look, entries) = (canvas.look, suite.entries());
        let index = self.index(&entries);
        let line = |&entry: &Entry| match entry {
            Entry::Learn if suite.is_newcomer() => Line::from(vec![
                Span::raw(entry.name()),
                Span::styled("  ‹ new here?", look.good.not_bold()),
            ]),
            _ => Line::from(entry.name()),
        };
        let rows: Vec<Line<'_>> = entries.iter().map(line).collect();
        let Some(&entry) = entries.get(index) else { return };
        let preview = Preview {
            title: entry.name().into(),
            scene: picture(entry, suite),
            text: suite.describe(entry),
        };

        // The menu has no heading, so the logo may use its row.
        let area = Rect { y: 0, height: canvas.body.bottom(), ..canvas.body };
        let large = area.height >= 38;
        let room =
            Size::new(area.width, if large { 8 } else { area.height.saturating_sub(13).min(4) });
        let Some(logo) = art::logo(room, &look) else {
            canvas.line(area, Line::styled("t r e b l e s", look.accent).centered());
            return showcase::draw(canvas, canvas.body, &rows, index, &preview);
        };
        let (size, head) = (logo.size(), logo.size().height + 1 + 2 * u16::from(large));
        let lower = showcase::size(below(area, head).as_size());
        let area = centred(area, area.width, head + lower.height + 3 * u16::from(large));
        for (y, text) in (area.y..).zip(logo.0) {
            put(&mut canvas.buffer, centred(area, size.width, 1).x, y, text, look.mark(Mark::X));
        }
        let motto = Line::styled("three in a row, solved", look.mark(Mark::O).not_bold());
        canvas.line(row(area, size.height + u16::from(large)), motto.centered());
        showcase::draw(canvas, below(area, head), &rows, index, &preview);
    }

    fn title(&self) -> String {
        String::new()
    }

    fn hints(&self, _: &Suite) -> Vec<Hint> {
        vec![
            (Action::Up, "move"),
            (Action::Confirm, "choose"),
            (Action::Help, "help"),
            (Action::Quit, "quit"),
        ]
    }
}

fn picture(entry: Entry, suite: &Suite) -> Scene<'static> {
    let grid = Setup { opponent: Player::Human, ..Setup::new(Game::TicTacToe) };
    let mut strip = Setup::new(Game::Treblecross);
    strip.reshape(7, strip.board.rule());
    match (entry, suite.latest()) {
        (Entry::Continue, Some(table)) => Scene::of(table.game().setup(), table.game().timeline()),
        (Entry::Play(Game::Treblecross), _) => Scene::sample(&strip, &[0, 4, 2, 3]),
        (Entry::Puzzles, _) => {
            Scene { cursor: Some(Cell::new(6)), ..Scene::sample(&grid, &[0, 1, 4, 8]) }
        }
        (Entry::Learn, _) => {
            Scene { runs: Some(vec![(3..7, "4 cells".into())]), ..Scene::sample(&strip, &[0]) }
        }
        (Entry::History | Entry::Statistics, _) => {
            Scene::sample(&grid, &[4, 0, 2, 6, 3, 5, 1, 7, 8])
        }
        (Entry::Quit, _) => Scene::sample(&grid, &[]),
        _ => Scene::sample(&grid, &[4, 1, 2, 8, 6]),
    }
}

//! The menu.

use ratatui::layout::{Rect, Size};
use ratatui::text::{Line, Span};

use super::{Context, Go, View};
use crate::game::{Game, Mark, Rule};
use crate::session::{Entry, Session};
use crate::tui::art;
use crate::tui::canvas::{Canvas, below, centred, put, row};
use crate::tui::keys::{Action, Hint};
use crate::tui::widgets::preview::{self, Preview};
use crate::tui::widgets::{BoardView, list, window};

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
        let entries = Entry::all(context.session);
        let mut index = self.index(&entries);
        let chosen = list::navigate(&mut index, entries.len(), action);
        self.selected = entries.get(index).copied();
        match action {
            Action::Help => Some(Go::Help(None)),
            _ => self.selected.filter(|_| chosen).map(|entry| Go::To(entry.open(context.session))),
        }
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas) {
        if let Some(problems) = session.storage.problems() {
            window::footnote(canvas, &problems);
        }
        let (look, entries) = (canvas.look, Entry::all(session));
        let index = self.index(&entries);
        let line = |entry: &Entry| {
            let flag = entry.status(session).map(|flag| {
                Span::styled(
                    format!("{:1$}‹ {flag}", "", 9usize.saturating_sub(entry.name().len())),
                    look.good.not_bold(),
                )
            });
            [Span::raw(entry.name())].into_iter().chain(flag).collect()
        };
        let rows: Vec<Line<'_>> = entries.iter().map(line).collect();
        let Some(&entry) = entries.get(index) else { return };
        let preview = Preview {
            title: entry.name().into(),
            scene: picture(entry, session),
            text: entry.describe(session),
        };

        // The menu has no heading, so the logo may use its row.
        let area = Rect { y: 0, height: canvas.body.bottom(), ..canvas.body };
        let large = area.height >= 38;
        let room =
            Size::new(area.width, if large { 8 } else { area.height.saturating_sub(15).min(4) });
        let Some(logo) = art::logo(room, &look) else {
            canvas.line(area, Line::styled("t r e b l e s", look.accent).centered());
            return preview::draw(canvas, canvas.body, &rows, index, &preview);
        };
        let (size, head) = (logo.size(), logo.size().height + 1 + 2 * u16::from(large));
        let lower = preview::size(below(area, head).as_size());
        let area = centred(area, area.width, head + lower.height + 3 * u16::from(large));
        for (y, text) in (area.y..).zip(logo.0) {
            put(&mut canvas.buffer, centred(area, size.width, 1).x, y, text, look.mark(Mark::X));
        }
        let motto = Line::styled("three in a row, solved", look.mark(Mark::O).not_bold());
        canvas.line(row(area, size.height + u16::from(large)), motto.centered());
        preview::draw(canvas, below(area, head), &rows, index, &preview);
    }

    fn title(&self, _: &Session) -> String {
        String::new()
    }

    fn hints(&self, _: &Session) -> Vec<Hint> {
        vec![
            (Action::Up, "move"),
            (Action::Confirm, "choose"),
            (Action::Help, "help"),
            (Action::Quit, "quit"),
        ]
    }
}

/// The game itself where an entry leads to one, and else a sample of one of the games.
fn picture(entry: Entry, session: &Session) -> BoardView<'static> {
    let sample = BoardView::plain(Game::ALL[0].sample(Rule::Normal));
    entry.picture(session).map_or(sample, |record| BoardView::of(&record.setup, &record.timeline))
}

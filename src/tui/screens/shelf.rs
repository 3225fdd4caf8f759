//! The list of puzzles, of lessons or of the ladder's rungs.

use ratatui::text::{Line, Span};

use super::{Context, Go, View, way_out, with_ways_out};
use crate::messages;
use crate::session::{Item, Session, TrainingList};
use crate::tui::canvas::Canvas;
use crate::tui::keys::{Action, Hint};
use crate::tui::widgets::showcase::{self, Preview};
use crate::tui::widgets::{Scene, list};

pub(in crate::tui) struct Browsing {
    shelf: TrainingList,
    selected: usize,
}

impl Browsing {
    pub(in crate::tui) fn new(shelf: TrainingList) -> Self {
        Self { shelf, selected: 0 }
    }
}

impl View for Browsing {
    fn handle(&mut self, action: Action, context: &mut Context<'_>) -> Option<Go> {
        if list::steer(&mut self.selected, context.session.items(self.shelf).len(), action) {
            return context.session.take_up(self.shelf, self.selected).map(Go::To);
        }
        way_out(action)
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas) {
        let (items, look) = (session.items(self.shelf), canvas.look);
        let row = |item: &Item| {
            let tick = Span::styled(if item.done { "✓ " } else { "  " }, look.good);
            Line::from(match &item.detail {
                Some(detail) => vec![
                    tick,
                    format!("{:<14}", item.name).into(),
                    Span::styled(detail.clone(), look.quiet),
                ],
                None => vec![
                    tick,
                    Span::styled(format!("{:>2} ", item.number), look.quiet),
                    item.name.clone().into(),
                ],
            })
        };
        let rows: Vec<_> = items.iter().map(row).collect();
        let Some(item) = items.get(self.selected) else { return };
        // The picture beside a kind of puzzle is only a sample.
        let title = if self.shelf == TrainingList::Puzzles {
            item.name.clone()
        } else {
            messages::board(item.position.board())
        };
        let preview =
            Preview { title, scene: Scene::plain(item.position), text: item.about.clone() };
        showcase::draw(canvas, canvas.body, &rows, self.selected, &preview);
    }

    fn title(&self, _: &Session) -> String {
        self.shelf.name().into()
    }

    fn aside(&self, session: &Session) -> Vec<String> {
        session.progress(self.shelf)
    }

    fn hints(&self, _: &Session) -> Vec<Hint> {
        with_ways_out(&[(Action::Up, "move"), (Action::Confirm, "choose")])
    }

    /// Moves on to the next lesson or rung that is still to do. A finished daily stays, with its result.
    fn arrive(&mut self, session: &Session) {
        let ahead =
            session.items(self.shelf).iter().skip(self.selected).position(|item| !item.done);
        self.selected += ahead.filter(|_| self.shelf != TrainingList::Puzzles).unwrap_or(0);
    }
}

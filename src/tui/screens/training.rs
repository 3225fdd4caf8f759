//! The list of puzzles, of lessons or of the ladder's rungs.

use ratatui::text::{Line, Span};

use super::{Context, Go, View, way_out, with_ways_out};
use crate::messages;
use crate::session::{Item, Session, TrainingList};
use crate::tui::canvas::Canvas;
use crate::tui::keys::{Action, Hint};
use crate::tui::widgets::showcase::{self, Preview};
use crate::tui::widgets::{Scene, list};

pub(in crate::tui) struct TrainingScreen {
    list: TrainingList,
    selected: usize,
}

impl TrainingScreen {
    pub(in crate::tui) fn new(list: TrainingList) -> Self {
        Self { list, selected: 0 }
    }
}

impl View for TrainingScreen {
    fn handle(&mut self, action: Action, context: &mut Context<'_>) -> Option<Go> {
        if list::steer(&mut self.selected, self.list.items(&context.session.storage).len(), action)
        {
            return self.list.open(self.selected, context.session).map(Go::To);
        }
        way_out(action)
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas) {
        let (items, look) = (self.list.items(&session.storage), canvas.look);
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
        let title = if self.list == TrainingList::Puzzles {
            item.name.clone()
        } else {
            messages::board(item.position.board())
        };
        let preview =
            Preview { title, scene: Scene::plain(item.position), text: item.about.clone() };
        showcase::draw(canvas, canvas.body, &rows, self.selected, &preview);
    }

    fn title(&self, _: &Session) -> String {
        self.list.name().into()
    }

    fn aside(&self, session: &Session) -> Vec<String> {
        self.list.progress(&session.storage)
    }

    fn hints(&self, _: &Session) -> Vec<Hint> {
        with_ways_out(&[(Action::Up, "move"), (Action::Confirm, "choose")])
    }

    /// Moves on to the next lesson or rung that is still to do. A finished daily stays, with its result.
    fn arrive(&mut self, session: &Session) {
        let ahead = self
            .list
            .items(&session.storage)
            .iter()
            .skip(self.selected)
            .position(|item| !item.done);
        self.selected += ahead.filter(|_| self.list != TrainingList::Puzzles).unwrap_or(0);
    }
}

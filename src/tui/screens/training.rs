//! The list of puzzles, or the path of lessons and rungs.

use ratatui::text::{Line, Span};

use super::{Context, Go, View, back_or_help, with_common_hints};
use crate::messages;
use crate::session::{Item, Session, TrainingList};
use crate::tui::canvas::Canvas;
use crate::tui::keys::{Action, Hint};
use crate::tui::widgets::preview::{self, Preview};
use crate::tui::widgets::{BoardView, list};

/// A list of things to try, with a picture of the selected one.
pub(in crate::tui) struct TrainingScreen {
    list: TrainingList,
    /// The place of an item, which headings do not count towards.
    selected: usize,
}

impl TrainingScreen {
    /// The screen of `list`.
    pub(in crate::tui) fn new(list: TrainingList) -> Self {
        Self { list, selected: 0 }
    }
}

/// For each row, the place of its item, and the chapter if the row is the heading above that item.
fn rows(items: &[Item]) -> Vec<(usize, Option<&'static str>)> {
    let mut chapter = None;
    let rows = items.iter().enumerate().flat_map(|(index, item)| {
        let is_first = std::mem::replace(&mut chapter, item.chapter) != item.chapter;
        is_first.then_some((index, item.chapter)).into_iter().chain([(index, None)])
    });
    rows.collect()
}

/// The first item of each chapter, and which chapter holds `item`, in a list that has chapters.
fn chapters(items: &[Item], item: usize) -> Option<(Vec<usize>, usize)> {
    let starts: Vec<_> = rows(items).into_iter().filter_map(|row| row.1.and(Some(row.0))).collect();
    let chapter = starts.iter().rposition(|&start| start <= item)?;
    Some((starts, chapter))
}

impl View for TrainingScreen {
    fn handle(&mut self, action: Action, context: &mut Context<'_>) -> Option<Go> {
        let items = self.list.items(&context.session.storage);
        let action = match action {
            Action::Item(row) => Action::Item(rows(&items).get(row)?.0),
            Action::Left | Action::Right => {
                let (starts, mut chapter) = chapters(&items, self.selected)?;
                list::navigate_buttons(&mut chapter, starts.len(), action);
                self.selected = starts[chapter];
                return None;
            }
            other => other,
        };
        if list::navigate(&mut self.selected, items.len(), action) {
            return self.list.open(self.selected, context.session).map(Go::To);
        }
        back_or_help(action)
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas) {
        let (items, look) = (self.list.items(&session.storage), canvas.look);
        let Some(item) = items.get(self.selected) else { return };
        let width = items.iter().map(|item| item.name.len()).max().unwrap_or(0);
        let place = chapters(&items, self.selected).map(|(starts, chapter)| {
            Span::styled(format!("  ‹ {} of {} ›", chapter + 1, starts.len()), look.quiet)
        });
        let line = |&(index, heading): &(usize, Option<&'static str>)| {
            let Item { name, detail, done, chapter, .. } = &items[index];
            let tick = chapter.map(|_| Span::styled(if *done { "✓ " } else { "  " }, look.good));
            let text =
                [format!("{name:<width$} ").into(), Span::styled(format!("{detail} "), look.quiet)];
            match heading {
                Some(title) => {
                    let place = place.clone().filter(|_| *chapter == item.chapter);
                    Line::from_iter([Span::styled(title, look.strong)].into_iter().chain(place))
                }
                None => Line::from_iter(tick.into_iter().chain(text)),
            }
        };
        let rows = rows(&items);
        let selected = rows.iter().position(|&row| row == (self.selected, None)).unwrap_or(0);
        // The picture beside a kind of puzzle is only a sample.
        let title =
            item.chapter.map_or(item.name.clone(), |_| messages::board(item.position.board()));
        let preview = Preview::new(title, BoardView::plain(item.position), item.about.clone());
        let lines: Vec<_> = rows.iter().map(line).collect();
        preview::draw(canvas, canvas.body, &lines, selected, &preview);
    }

    fn title(&self, _: &Session) -> String {
        self.list.name().into()
    }

    fn details(&self, session: &Session) -> Vec<String> {
        self.list.progress(&session.storage)
    }

    fn hints(&self, _: &Session) -> Vec<Hint> {
        with_common_hints(&[(Action::Up, "move"), (Action::Confirm, "choose")])
    }

    fn on_enter(&mut self, session: &Session) {
        self.selected = self.list.suggested(session);
    }
}

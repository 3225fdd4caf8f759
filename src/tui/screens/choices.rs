//! The choices for a game or a challenge, with Start selected so that Enter, Enter plays.

use ratatui::text::Line;

use super::{Context, Go, View, back_or_help, with_common_hints};
use crate::messages::{self, Note};
use crate::session::{Field, Form, Session};
use crate::tui::canvas::Canvas;
use crate::tui::keys::{Action, Hint};
use crate::tui::widgets::preview::{self, Preview};
use crate::tui::widgets::{BoardView, list};

/// The screen of a [`Form`].
pub(in crate::tui) struct ChoicesScreen {
    form: Form,
    /// Row 0 is Start, and the fields follow it.
    selected: usize,
    /// A size, as far as it has been typed.
    typed: Option<usize>,
    note: Option<Note>,
}

impl ChoicesScreen {
    /// With Start selected.
    pub(in crate::tui) fn new(form: Form) -> Self {
        Self { form, selected: 0, typed: None, note: None }
    }

    fn field(&self) -> Option<Field> {
        self.form.fields().get(self.selected.checked_sub(1)?).copied()
    }

    fn verb(&self) -> &'static str {
        if self.form.friend.is_some() { "Challenge" } else { "Start" }
    }
}

impl View for ChoicesScreen {
    fn handle(&mut self, action: Action, context: &mut Context<'_>) -> Option<Go> {
        let (typed, note) = (self.typed.take(), self.note.take());
        let chosen = list::navigate(&mut self.selected, 1 + self.form.fields().len(), action);
        match (action, self.field()) {
            // Digits set the size from any row. Two make a number, and a third starts another.
            (Action::Digit(digit), _) if self.form.takes_number() => {
                let number = typed.map_or(0, |tens| 10 * tens) + usize::from(digit);
                (self.selected, self.typed) = (0, typed.is_none().then_some(number));
                self.note = self.form.set_number(number);
            }
            (_, None) if chosen => {
                return Some(Go::To(self.form.submit(context.session, Vec::from_iter(note))));
            }
            (_, Some(field)) if chosen || matches!(action, Action::Left | Action::Right) => {
                let option = self.form.selector(field).turned(action != Action::Left);
                self.note = self.form.set(field, option);
            }
            _ => {}
        }
        back_or_help(action)
    }

    fn draw(&self, _: &Session, canvas: &mut Canvas) {
        let board = self.form.choices.board;
        let mut rows = vec![Line::styled(self.verb(), canvas.look.strong)];
        for (row, field) in (1..).zip(self.form.fields()) {
            rows.push(list::selector(&self.form.selector(field), row == self.selected));
        }
        let text = match (&self.note, self.field()) {
            (Some(note), _) => note.text.clone(),
            (None, Some(field)) => self.form.selector(field).about,
            (None, None) if board.info().shared_marks => {
                format!("Both sides place x. {}", messages::aim(board))
            }
            (None, None) => messages::aim(board),
        };
        let preview = Preview::new(messages::board(board), BoardView::plain(board.empty()), text);
        preview::draw(canvas, canvas.body, &rows, self.selected, &preview);
    }

    fn title(&self, _: &Session) -> String {
        self.form.title()
    }

    fn hints(&self, _: &Session) -> Vec<Hint> {
        let go = if self.form.friend.is_some() { "send" } else { "start" };
        let enter = if self.field().is_some() { "change" } else { go };
        let size = self.form.takes_number().then_some((Action::Erase, "set size"));
        let hints = [(Action::Up, "choose"), (Action::Confirm, enter)].into_iter().chain(size);
        with_common_hints(&hints.collect::<Vec<_>>())
    }
}

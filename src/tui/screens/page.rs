//! The one screen that shows any [`Page`]: the menu, the choices before a game, Settings, the
//! training lists, History and the lobby. This file has its keys, and `draw` its layouts.

mod draw;

use super::{Context, Go, View, back_or_help, mouse_hint, with_common_hints};
use crate::messages::Note;
use crate::session::{Choice, Focus, Layout, OpenPage, Page, Session, Value};
use crate::tui::canvas::Canvas;
use crate::tui::keys::{Action, Hint};
use crate::tui::widgets::list;

/// A page, and what the player has typed or been told there.
pub(in crate::tui) struct PageScreen {
    open: OpenPage,
    /// The first digit of a number, if that was the last key.
    tens: Option<usize>,
    notes: Vec<Note>,
}

impl PageScreen {
    pub(in crate::tui) fn new(open: OpenPage) -> Self {
        Self { open, tens: None, notes: Vec::new() }
    }

    /// The row that `action` selects on `page`, and what it does there.
    fn read(&self, action: Action, page: &Page<'_>) -> (usize, Option<Choice>) {
        let (mut row, count) = (self.open.selected(), page.rows.count());
        let offers = |choice| page.actions.iter().any(|action| action.0 == choice);
        let turn = |row, forwards| match page.rows.get(row)?.value {
            Value::Selector(selector) => Some(Choice::Set(selector.turned(forwards))),
            _ => None,
        };
        let choice = match action {
            // Digits set the number from any row. Two make a number, and a third starts another.
            Action::Digit(digit) if offers(Choice::Number(0)) => {
                return (0, Some(Choice::Number(10 * self.tens.unwrap_or(0) + usize::from(digit))));
            }
            Action::Delete => Some(Choice::Delete).filter(|&choice| offers(choice)),
            Action::Ignore => Some(Choice::Ignore).filter(|&choice| offers(choice)),
            Action::Back => Some(Choice::Cancel).filter(|&choice| offers(choice)),
            Action::Yes | Action::New => {
                page.question.map(|_| Choice::Answer(action == Action::Yes))
            }
            Action::Left | Action::Right if page.layout == Layout::Menu => {
                list::navigate_buttons(&mut row, count, action).then_some(Choice::Open)
            }
            Action::Left | Action::Right => {
                if let Some(mut at) = page.groups.iter().position(|it| it.rows.contains(&row)) {
                    list::navigate_buttons(&mut at, page.groups.len(), action);
                    row = page.groups[at].rows.start;
                }
                turn(row, action == Action::Right)
            }
            Action::Item(line) => {
                let (clicked, heading) = draw::line_at(page, row, line);
                row = clicked;
                heading.is_none().then(|| turn(row, true).unwrap_or(Choice::Open))
            }
            _ => list::navigate(&mut row, count, action).then_some(Choice::Open),
        };
        (row, choice)
    }
}

impl View for PageScreen {
    fn handle(&mut self, action: Action, context: &mut Context<'_>) -> Option<Go> {
        let session = &mut *context.session;
        let page = self.open.page(session);
        let ((row, choice), is_menu) = (self.read(action, &page), page.layout == Layout::Menu);
        drop(page);
        self.notes.clear();
        self.open.select(row);
        self.tens = match (choice, self.tens) {
            (Some(Choice::Number(digit)), None) => Some(digit),
            _ => None,
        };
        if is_menu && action == Action::Mouse {
            session.switch_mouse();
        }
        match choice {
            Some(choice) => self.open.choose(row, choice, session).map(Go::To),
            None => back_or_help(action),
        }
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas) {
        // A question takes the place of the messages.
        let notes = session.prompt().is_none().then_some(&self.notes[..]);
        draw::page(canvas, &self.open.page(session), self.open.selected(), notes);
    }

    fn heading(&self, session: &Session) -> (String, Vec<String>) {
        let Page { title, details, .. } = self.open.page(session);
        (title, details)
    }

    fn hints(&self, session: &Session) -> Vec<Hint> {
        let (page, mut hints) = (self.open.page(session), Vec::new());
        if let Some(row) = page.rows.get(self.open.selected()) {
            let is_form = matches!(row.value, Value::Selector(_) | Value::Button);
            hints.extend([
                (Action::Up, if is_form { "choose" } else { "move" }),
                (Action::Confirm, row.verb),
            ]);
        }
        let mut back = "back";
        for (choice, label) in page.actions {
            match choice {
                Choice::Number(_) => hints.push((Action::Erase, label)),
                Choice::Delete => hints.push((Action::Delete, label)),
                Choice::Ignore => hints.push((Action::Ignore, label)),
                Choice::Cancel => back = label,
                Choice::Open | Choice::Set(_) | Choice::Answer(_) => {}
            }
        }
        let relabel = |hint: Hint| match hint.0 {
            Action::Back if page.layout == Layout::Menu => mouse_hint(session),
            Action::Back => (Action::Back, back),
            _ => hint,
        };
        with_common_hints(&hints).into_iter().map(relabel).collect()
    }

    fn focus(&self) -> Option<Focus> {
        self.open.focus()
    }

    fn add_notes(&mut self, notes: Vec<Note>) {
        if !notes.is_empty() {
            self.notes = notes;
        }
    }

    fn update(&mut self, context: &mut Context<'_>) -> Option<Go> {
        self.open.follow(context.session);
        None
    }
}

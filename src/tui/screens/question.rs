//! A question that lies over a screen and takes its keys.

use std::time::Instant;

use crate::game::Position;
use crate::session::{Prompt, Session};
use crate::tui::canvas::Canvas;
use crate::tui::debounce::Debounce;
use crate::tui::keys::{Action, Hint};
use crate::tui::widgets::{BoardView, GameLayout, Panel, question};

pub(in crate::tui) struct QuestionBox {
    prompt: Prompt,
    selected: Option<bool>,
    debounce: Option<Debounce>,
}

impl QuestionBox {
    /// `shown` if that is still the question, and else a new one.
    pub(in crate::tui) fn of(prompt: Prompt, shown: Option<Self>, now: Instant) -> Self {
        let debounce = prompt.unexpected.then(|| Debounce::for_question(now));
        shown.filter(|shown| shown.prompt == prompt).unwrap_or(Self {
            selected: prompt.suggested,
            prompt,
            debounce,
        })
    }

    /// Takes a key. Returns the answer once there is one, which is `None` for backing out.
    pub(in crate::tui) fn handle(&mut self, action: Action, now: Instant) -> Option<Option<bool>> {
        if self.debounce.as_mut().is_some_and(|debounce| !debounce.admits(action, now)) {
            return None;
        }
        match action {
            Action::Yes | Action::Item(0) => return Some(Some(true)),
            Action::New | Action::Item(_) => return Some(Some(false)),
            Action::Back => return Some(None),
            Action::Confirm => return self.selected.map(Some),
            Action::Left | Action::Up => self.selected = Some(self.selected.is_none_or(|yes| !yes)),
            Action::Right | Action::Down => {
                self.selected = Some(self.selected.is_some_and(|yes| !yes))
            }
            // Whoever types anything else has not seen the question, so their Enter is no answer.
            _ if self.prompt.unexpected => self.selected = None,
            _ => {}
        }
        None
    }

    /// The position that the question is about, which takes the place of the screen.
    pub(in crate::tui) fn position(&self) -> Option<Position> {
        self.prompt.position
    }

    pub(in crate::tui) fn hints(&self) -> Vec<Hint> {
        let aid = self.position().map(|_| (Action::Aid, "aid"));
        let answers = [
            (Action::Yes, "yes"),
            (Action::New, "no"),
            (Action::Up, "move"),
            (Action::Confirm, "choose"),
        ];
        answers
            .into_iter()
            .chain(aid)
            .chain([(Action::Back, "back"), (Action::Quit, "quit")])
            .collect()
    }

    pub(in crate::tui) fn draw(&self, session: &Session, canvas: &mut Canvas) {
        if let Some(position) = self.position() {
            let view = BoardView { aid: session.storage.aid(), ..BoardView::plain(position) };
            let layout =
                GameLayout::new(canvas.buffer.area.as_size(), &view, &canvas.look, Panel::None, 4);
            layout.draw(canvas, &view);
            canvas.messages = Some(layout.status);
        }
        question::draw(canvas, &self.prompt.text, self.selected.map(|yes| usize::from(!yes)));
    }
}

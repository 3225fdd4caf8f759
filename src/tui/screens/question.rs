//! A question that lies over a screen and takes its keys, or a challenge that waits above it.

use std::time::Instant;

use crate::game::Position;
use crate::session::{Destination, Prompt, Session};
use crate::tui::canvas::Canvas;
use crate::tui::debounce::Debounce;
use crate::tui::keys::{Action, Hint};
use crate::tui::widgets::{BoardView, GameLayout, Panel, question};

/// The session's question, and which answer is selected.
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

    /// Whether `action` is for the question. One that waits aside takes only an answer, and not
    /// one that was on its way before it could be seen.
    pub(in crate::tui) fn takes(&mut self, action: Action, now: Instant) -> bool {
        !self.prompt.is_aside
            || (self.admits(action, now)
                && matches!(action, Action::Yes | Action::New | Action::Ignore))
    }

    /// Takes a key, and passes on the answer once there is one. Returns where that leads.
    pub(in crate::tui) fn handle(
        &mut self,
        action: Action,
        now: Instant,
        session: &mut Session,
    ) -> Option<Destination> {
        if !self.admits(action, now) {
            return None;
        }
        match action {
            Action::Yes | Action::Item(0) => return session.answer(Some(true)),
            Action::New | Action::Item(_) => return session.answer(Some(false)),
            Action::Back => return session.answer(None),
            Action::Confirm => return session.answer(Some(self.selected?)),
            Action::Ignore if self.prompt.is_challenge => session.ignore_challenger(),
            Action::Aid if self.prompt.position.is_some() => {
                session.switch_aid(self.position()?.board());
            }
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

    /// The keys that answer it.
    pub(in crate::tui) fn hints(&self) -> Vec<Hint> {
        let Prompt { is_aside, is_challenge, position, .. } = self.prompt;
        let hints = [
            (true, Action::Yes, if is_challenge { "play" } else { "yes" }),
            (true, Action::New, if is_challenge { "decline" } else { "no" }),
            (is_challenge, Action::Ignore, "ignore for good"),
            (!is_aside, Action::Up, "move"),
            (!is_aside, Action::Confirm, "choose"),
            (position.is_some(), Action::Aid, "aid"),
            (!is_aside, Action::Back, "back"),
            (!is_aside, Action::Quit, "quit"),
        ];
        hints.into_iter().filter_map(|(works, key, label)| works.then_some((key, label))).collect()
    }

    fn admits(&mut self, action: Action, now: Instant) -> bool {
        self.debounce.as_mut().is_none_or(|debounce| debounce.admits(action, now))
    }

    /// Draws it over the screen.
    pub(in crate::tui) fn draw(&self, session: &Session, canvas: &mut Canvas) {
        if self.prompt.is_aside {
            return question::banner(canvas, &self.prompt.text);
        }
        if let Some(position) = self.position() {
            let view = BoardView { aid: session.aid(None), ..BoardView::plain(position) };
            let layout =
                GameLayout::new(canvas.buffer.area.as_size(), &view, &canvas.look, Panel::None, 4);
            layout.draw(canvas, &view);
            canvas.messages = Some(layout.status);
        }
        question::draw(canvas, &self.prompt.text, self.selected.map(|yes| usize::from(!yes)));
    }
}

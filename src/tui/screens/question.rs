//! A question that lies over a screen and takes its keys.

use std::time::Instant;

use crate::game::Position;
use crate::session::{Prompt, Session};
use crate::tui::canvas::Canvas;
use crate::tui::keys::{Action, Hint};
use crate::tui::latch::Latch;
use crate::tui::widgets::{Panel, Scene, Stage, question};

pub(in crate::tui) struct QuestionBox {
    prompt: Prompt,
    selected: Option<bool>,
    latch: Option<Latch>,
}

impl QuestionBox {
    /// `shown` if that is still the question, and else a new one.
    pub(in crate::tui) fn of(prompt: Prompt, shown: Option<Self>, now: Instant) -> Self {
        let latch = prompt.unexpected.then(|| Latch::for_question(now));
        shown.filter(|shown| shown.prompt == prompt).unwrap_or(Self {
            selected: prompt.suggested,
            prompt,
            latch,
        })
    }

    /// Takes a key. Returns the answer once there is one, which is `None` for backing out.
    pub(in crate::tui) fn handle(&mut self, action: Action, now: Instant) -> Option<Option<bool>> {
        if self.latch.as_mut().is_some_and(|latch| !latch.admits(action, now)) {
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
            let scene = Scene { aid: session.storage.aid(), ..Scene::plain(position) };
            let stage =
                Stage::new(canvas.buffer.area.as_size(), &scene, &canvas.look, Panel::None, 4);
            stage.draw(canvas, &scene);
            canvas.messages = Some(stage.status);
        }
        question::draw(canvas, &self.prompt.text, self.selected.map(|yes| usize::from(!yes)));
    }
}

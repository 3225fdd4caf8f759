//! The final board, the result, and what to do next.

use ratatui::layout::{Rect, Size};
use ratatui::text::{Line, Span};

use super::{Context, Go, Topic, View, playing};
use crate::messages::{Note, Tone};
use crate::session::{self, ClockFace, Destination, Focus, GameHandle, GameOverChoice, Session};
use crate::tui::canvas::{Canvas, below, centred, row};
use crate::tui::keys::{Action, Hint};
use crate::tui::theme::Look;
use crate::tui::widgets::{list, notes};

/// The screen of a finished game.
pub(in crate::tui) struct GameOver {
    id: GameHandle,
    /// What was said of the last move.
    notes: Vec<Note>,
    /// What has come since. It is `None` until the rest of the last move's notes are in.
    news: Option<Vec<Note>>,
    selected: usize,
}

impl GameOver {
    /// For the game `id`, with the `notes` that are still to be read.
    pub(in crate::tui) fn new(id: GameHandle, notes: Vec<Note>) -> Self {
        Self { id, notes, news: None, selected: 0 }
    }
}

impl View for GameOver {
    fn handle(&mut self, action: Action, context: &mut Context<'_>) -> Option<Go> {
        let session = &mut *context.session;
        let over = session::GameOver::of(session, self.id)?;
        let choice = match action {
            _ if list::navigate_buttons(&mut self.selected, over.choices.len(), action) => {
                over.choices[self.selected]
            }
            Action::New => over.again,
            Action::Undo => GameOverChoice::Undo,
            Action::Back => return Some(Go::Back),
            Action::Help => {
                return Some(Go::Help(Some(Topic::game(
                    session.match_of(Focus::Game(self.id))?.setup(),
                ))));
            }
            _ => return None,
        };
        choice.take(session, self.id).map(Go::To)
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas) {
        let Some((game, over)) =
            session.match_of(Focus::Game(self.id)).zip(session::GameOver::of(session, self.id))
        else {
            return;
        };
        let (look, beat_perfect) = (canvas.look, over.beat_perfect);
        let style = match over.tone {
            Tone::Bad => look.bad,
            Tone::Good => look.good,
            _ => look.strong,
        };
        let stars = if beat_perfect { "★ ★ ★" } else { "" };
        let result =
            Span::styled(format!("{stars} {}! {stars}", over.result).trim().to_owned(), style);
        let names: Vec<_> = over.choices.iter().map(|choice| choice.name()).collect();
        let mut shown = self.notes.clone();
        // Messages are read downwards, so a line that ended the game follows the move that made it.
        let ending = match (game.position().outcome(), shown.last_mut()) {
            (Some(_), Some(last_move)) => {
                last_move.text += &format!(" {}", over.ending);
                None
            }
            _ => {
                shown.retain(|note| note.tone != Tone::Reply);
                Some(over.ending)
            }
        };
        shown.extend(self.news.iter().flatten().cloned().chain(over.notes));

        let view = playing::view(self.id, game, session);
        let layout = playing::layout(canvas.buffer.area.as_size(), &view, &look);
        layout.draw(canvas, &view);
        let Some(panel) = layout.panel else {
            let mut status = Line::from(result);
            match ending {
                Some(ending) if status.width() + ending.len() < layout.status.width.into() => {
                    status.push_span(format!(" {ending}"))
                }
                ending => drop(shown.splice(..0, ending.map(Note::plain))),
            }
            canvas.line(layout.status, status);
            list::buttons(canvas, layout.notes, &names, Some(self.selected));
            return notes::draw(canvas, below(layout.notes, 1), &shown);
        };
        let rows = names.len() as u16;
        let inner = canvas.panel(
            centred(panel, panel.width, rows + 6),
            if beat_perfect { "Perfect play" } else { "Game over" },
        );
        let tall = inner.height >= rows + 4;
        canvas.line(row(inner, tall.into()), Line::from(result).centered());
        if tall {
            let area = centred(Rect { height: rows, ..below(inner, 3) }, 14, rows);
            list::draw(canvas, area, names.len(), self.selected, |index| names[index].into());
        } else {
            let width = names.iter().map(|name| name.len() as u16 + 3).sum();
            list::buttons(canvas, centred(row(inner, 1), width, 1), &names, Some(self.selected));
        }
        let area = if ending.is_some() { layout.notes } else { layout.notes.union(layout.status) };
        canvas.line(layout.status, Span::styled(ending.unwrap_or_default(), look.strong));
        notes::draw(canvas, area, &shown);
    }

    fn heading(&self, session: &Session) -> (String, Vec<String>) {
        playing::heading(self.id, session)
    }

    fn clocks(&self, session: &Session, _: Size, _: &Look) -> Vec<ClockFace> {
        session.game_view(self.id).map_or_else(Vec::new, |game| game.clocks)
    }

    fn hints(&self, session: &Session) -> Vec<Hint> {
        let undoes = session::GameOver::of(session, self.id).is_some_and(|over| over.can_undo);
        let mut hints = vec![(Action::Up, "move"), (Action::Confirm, "choose")];
        hints.extend(undoes.then_some((Action::Undo, "undo")));
        let game = session.match_of(Focus::Game(self.id)).filter(|_| !session.can_go_back());
        let back = game.map_or("back", |game| playing::back_label(game.setup()));
        hints.extend([(Action::Back, back), (Action::Help, "help"), (Action::Quit, "quit")]);
        hints
    }

    fn focus(&self) -> Option<Focus> {
        Some(Focus::Game(self.id))
    }

    fn add_notes(&mut self, notes: Vec<Note>) {
        match &mut self.news {
            Some(_) if notes.is_empty() => {}
            Some(news) => *news = notes,
            None => {
                // What comes with the last move replaces whatever was said before it.
                if !notes.is_empty() {
                    self.notes = notes;
                }
                self.news = Some(Vec::new());
            }
        }
    }

    fn update(&mut self, context: &mut Context<'_>) -> Option<Go> {
        let goes_on = context
            .session
            .match_of(Focus::Game(self.id))
            .is_none_or(|game| game.ending().is_none());
        goes_on.then_some(Go::To(Destination::Game(self.id)))
    }

    fn shows_result(&self, _: &Session) -> bool {
        true
    }
}

//! The final board, the result, and what to do next.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::{Context, Go, Topic, View, playing};
use crate::game::Outcome;
use crate::messages::{self, Note, Tone};
use crate::play::Command;
use crate::session::{Destination, Focus, GameId, GameOverChoice, Session, is_feat};
use crate::tui::canvas::{Canvas, below, centred, row};
use crate::tui::keys::{Action, Hint};
use crate::tui::widgets::{list, notes};

pub(in crate::tui) struct GameOver {
    id: GameId,
    notes: Vec<Note>,
    selected: usize,
}

impl GameOver {
    pub(in crate::tui) fn new(id: GameId, notes: Vec<Note>) -> Self {
        Self { id, notes, selected: 0 }
    }
}

impl View for GameOver {
    fn handle(&mut self, action: Action, context: &mut Context<'_>) -> Option<Go> {
        let session = &mut *context.session;
        let (game_over_choices, board) =
            (session.game_over_choices(self.id), session.game(self.id)?.setup().board());
        if list::steer_buttons(&mut self.selected, game_over_choices.len(), action) {
            return session.follow(self.id, game_over_choices[self.selected]).map(Go::To);
        }
        match action {
            Action::New => {
                let again = game_over_choices
                    .iter()
                    .find(|&&choice| choice == GameOverChoice::Again)
                    .or(game_over_choices.first());
                session.follow(self.id, *again?).map(Go::To)
            }
            Action::Back => Some(Go::Back),
            Action::Help => Some(Go::Help(Some(Topic { board, brief: None }))),
            Action::Undo => {
                session.act(self.id, Command::Undo);
                None
            }
            _ => None,
        }
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas) {
        let Some((game, outcome)) =
            session.game(self.id).and_then(|game| Some((game, game.outcome()?)))
        else {
            return;
        };
        let (setup, look, feat) = (game.setup(), canvas.look, is_feat(game));
        let style = match outcome {
            Outcome::Won(seat) if setup.is_local(seat.other()) && !setup.is_local(seat) => look.bad,
            Outcome::Won(_) => look.good,
            Outcome::Tie => look.strong,
        };
        let stars = if feat { "★ ★ ★" } else { "" };
        let result = Span::styled(
            format!("{stars} {}! {stars}", messages::result(setup, outcome)).trim().to_owned(),
            style,
        );
        let names: Vec<_> =
            session.game_over_choices(self.id).into_iter().map(GameOverChoice::name).collect();
        let shown = [self.notes.clone(), session.epilogue(self.id)].concat();

        let scene = playing::scene(game, session);
        let stage = playing::stage(canvas.buffer.area.as_size(), &scene, &look);
        stage.draw(canvas, &scene);
        let Some(panel) = stage.panel else {
            canvas.line(
                stage.status,
                vec![result, Span::raw(format!(" {}", messages::ending(game)))],
            );
            list::buttons(canvas, stage.notes, &names, Some(self.selected));
            return notes::draw(canvas, below(stage.notes, 1), &shown);
        };
        let rows = names.len() as u16;
        let inner = canvas.panel(
            centred(panel, panel.width, rows + 6),
            if feat { "Perfect play" } else { "Game over" },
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
        canvas.line(stage.status, Span::styled(messages::ending(game), look.strong));
        notes::draw(canvas, stage.notes, &shown);
    }

    fn title(&self, session: &Session) -> String {
        playing::title(self.id, session)
    }

    fn aside(&self, session: &Session) -> Vec<String> {
        playing::aside(self.id, session)
    }

    fn hints(&self, session: &Session) -> Vec<Hint> {
        let undoes = session.game(self.id).is_some_and(|game| game.setup().allows_undo());
        let mut hints = vec![(Action::Up, "move"), (Action::Confirm, "choose")];
        hints.extend(undoes.then_some((Action::Undo, "undo")));
        hints.extend([(Action::Back, "menu"), (Action::Help, "help"), (Action::Quit, "quit")]);
        hints
    }

    fn focus(&self) -> Option<Focus> {
        Some(Focus::Game(self.id))
    }

    fn hear(&mut self, notes: Vec<Note>) {
        if !notes.is_empty() {
            // What comes with the last move replaces the reply before it, and later news the rest.
            let replied = notes.iter().any(|note| note.tone == Tone::Reply);
            self.notes.retain(|note| note.tone == Tone::Reply && !replied);
            self.notes.extend(notes);
        }
    }

    fn update(&mut self, context: &mut Context<'_>) -> Option<Go> {
        let goes_on = context.session.game(self.id).is_none_or(|game| game.ending().is_none());
        goes_on.then_some(Go::To(Destination::Game(self.id)))
    }

    fn shows_result(&self, _: &Session) -> bool {
        true
    }
}

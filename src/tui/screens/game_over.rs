//! The final board, the result, and what to do next.

use std::time::Instant;

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::{Context, Go, Topic, View, is_bounce};
use crate::game::Outcome;
use crate::play::{Command, Match, Player, Review};
use crate::suite::{Suite, Table};
use crate::tui::canvas::{Canvas, below, centred, row};
use crate::tui::keys::{Action, Hint};
use crate::tui::widgets::{Scene, Stage, list, notes};
use crate::words::{self, Note};

const OPTIONS: [&str; 3] = ["Play again", "Review", "Menu"];

pub(in crate::tui) struct GameOver {
    table: Table,
    notes: Vec<Note>,
    selected: usize,
    shown: Instant,
}

impl GameOver {
    pub(in crate::tui) fn new(table: Table, notes: Vec<Note>, now: Instant) -> Self {
        Self { table, notes, selected: 0, shown: now }
    }
}

impl View for GameOver {
    fn handle(&mut self, action: Action, context: &mut Context<'_>) -> Option<Go> {
        if is_bounce(action, self.shown, context.now) {
            return None;
        }
        let (suite, game) = (&mut *context.suite, self.table.game());
        let chosen = list::steer_buttons(&mut self.selected, OPTIONS.len(), action);
        match (action, chosen.then_some(self.selected)) {
            (Action::New, _) | (_, Some(0)) => {
                Some(Go::Play(suite.start(Match::new(*game.setup())), Vec::new()))
            }
            (_, Some(1)) => Some(Go::Review(Review::new(game, &mut suite.engine))),
            (Action::Back, _) | (_, Some(_)) => Some(Go::Back),
            (Action::Help, _) => Some(Go::Help(Some(Topic::of(game)))),
            (Action::Undo, _) => {
                self.notes = suite.act(&mut self.table, Command::Undo);
                let undone = self.table.game().outcome().is_none();
                undone.then(|| Go::Play(self.table.clone(), self.notes.clone()))
            }
            _ => None,
        }
    }

    fn draw(&self, _: &Suite, canvas: &mut Canvas) {
        let (game, look) = (self.table.game(), canvas.look);
        let (setup, position) = (game.setup(), game.position());
        let Some(outcome) = game.outcome() else { return };
        let style = match outcome {
            Outcome::Won(seat) if setup.player(seat) == Player::Human => look.good,
            Outcome::Won(_) => look.bad,
            Outcome::Tie => look.strong,
        };
        let result = Span::styled(words::result(setup, outcome) + "!", style);
        let ending = words::ending(setup, &position);

        let stage = Stage::new(canvas.buffer.area.as_size(), &position, 4);
        Scene::of(setup, game.timeline()).picture(canvas, stage.board);
        let Some(panel) = stage.panel else {
            canvas.line(stage.status, vec![result, Span::raw(format!(" {ending}"))]);
            list::buttons(canvas, stage.notes, &OPTIONS, self.selected);
            return notes::draw(canvas, below(stage.notes, 1), &self.notes);
        };
        let inner = canvas.panel(centred(panel, panel.width, 9), "Game over");
        let tall = inner.height >= 7;
        canvas.line(row(inner, tall.into()), Line::from(result).centered());
        if tall {
            let area = centred(Rect { height: 3, ..below(inner, 3) }, 14, 3);
            list::draw(canvas, area, OPTIONS.len(), self.selected, |index| OPTIONS[index].into());
        } else {
            list::buttons(canvas, centred(row(inner, 1), 30, 1), &OPTIONS, self.selected);
        }
        canvas.line(stage.status, Span::styled(ending, look.strong));
        notes::draw(canvas, stage.notes, &self.notes);
    }

    fn title(&self) -> String {
        words::board(&self.table.game().position())
    }

    fn aside(&self, suite: &Suite) -> Vec<String> {
        suite.score(self.table.game().setup())
    }

    fn hints(&self, _: &Suite) -> Vec<Hint> {
        vec![
            (Action::Up, "move"),
            (Action::Confirm, "choose"),
            (Action::Undo, "undo"),
            (Action::New, "new"),
            (Action::Back, "menu"),
            (Action::Help, "help"),
            (Action::Quit, "quit"),
        ]
    }
}

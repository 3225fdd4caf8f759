//! A game under way, on the grid or the strip.

use std::time::Instant;

use super::{Context, Go, Topic, View};
use crate::play::{Command, Match};
use crate::suite::{Suite, Table};
use crate::tui::canvas::Canvas;
use crate::tui::hand::Hand;
use crate::tui::keys::{Action, Hint};
use crate::tui::widgets::{Scene, Stage, notes, sidebar};
use crate::words::{self, Note, Tone};

pub(in crate::tui) struct Board {
    table: Table,
    hand: Hand,
    /// Whether "start a new game?" is waiting for its answer.
    asking: bool,
}

impl Board {
    pub(in crate::tui) fn new(mut table: Table, mut notes: Vec<Note>, suite: &mut Suite) -> Self {
        let mut hand = Hand::new(table.game());
        // There is no mark of the player's to look at first, so an opening needs no pause.
        if table.game().timeline().played().is_empty() {
            notes.extend(suite.act(&mut table, Command::Reply));
        }
        hand.hear(notes);
        Self { table, hand, asking: false }
    }

    fn act(&mut self, command: Command, context: &mut Context<'_>) -> Option<Go> {
        let before = self.table.game().position();
        self.hand.hear(context.suite.act(&mut self.table, command));
        let game = self.table.game();
        if game.outcome().is_some() {
            return Some(Go::Over(self.table.clone(), std::mem::take(&mut self.hand.notes)));
        }
        self.hand.pace(game.awaits_reply(), game.position() != before, context.now);
        None
    }

    fn new_game(&self, suite: &mut Suite) -> Option<Go> {
        Some(Go::Play(suite.start(Match::new(*self.table.game().setup())), Vec::new()))
    }
}

impl View for Board {
    fn handle(&mut self, action: Action, context: &mut Context<'_>) -> Option<Go> {
        if std::mem::take(&mut self.asking) {
            if matches!(action, Action::Yes | Action::Confirm) {
                return self.new_game(context.suite);
            }
            self.arrive(context);
            return None;
        }
        let command = self.hand.handle(action, self.table.game());
        match action {
            Action::Back => Some(Go::Back),
            Action::Help => Some(Go::Help(Some(Topic::of(self.table.game())))),
            Action::New if self.table.game().is_under_way() => {
                self.asking = true;
                self.hand.due = None;
                None
            }
            Action::New => self.new_game(context.suite),
            _ => self.act(command?, context),
        }
    }

    fn draw(&self, _: &Suite, canvas: &mut Canvas) {
        let game = self.table.game();
        let (setup, position, values) = (game.setup(), game.position(), game.values());
        let mut shown = self.hand.notes.clone();
        let mut picked = self.hand.picked();
        if self.asking {
            shown = vec![Note::new(Tone::Refusal, words::NEW_GAME)];
        } else if let Some(option) = values.and_then(|values| values.of(self.hand.cursor))
            // A tip has already given this cell's reason.
            && shown.iter().all(|note| note.focus.is_none())
        {
            let note = words::explain(option);
            // The brackets already pick out the runs.
            if values.is_some_and(|values| values.runs().is_none()) {
                picked = note.cells.iter().copied().collect();
            }
            shown.push(note);
        }
        let runs = values.and_then(|values| values.runs());
        let runs = runs.map(|runs| {
            runs.iter().map(|run| (run.cells.clone(), format!("worth {}", run.worth))).collect()
        });
        let cursor = Some(self.hand.cursor);
        let scene = Scene { cursor, picked, values, runs, ..Scene::of(setup, game.timeline()) };

        let stage = Stage::new(canvas.buffer.area.as_size(), &position, 4);
        scene.draw(canvas, stage.board);
        if let Some(panel) = stage.panel {
            sidebar::draw(canvas, panel, game);
        }
        let turn = if stage.panel.is_some() { words::turn } else { words::turn_with_mark };
        let turn = turn(setup, position.turn());
        canvas.line(stage.status, self.hand.status(turn, stage.status.width, &canvas.look));
        notes::draw(canvas, stage.notes, &shown);
    }

    fn title(&self) -> String {
        words::board(&self.table.game().position())
    }

    fn aside(&self, suite: &Suite) -> Vec<String> {
        suite.score(self.table.game().setup())
    }

    fn hints(&self, _: &Suite) -> Vec<Hint> {
        if self.asking {
            return vec![(Action::Confirm, "new game"), (Action::Back, "keep playing")];
        }
        vec![
            (Action::Up, "move"),
            (Action::Confirm, "place"),
            (Action::Auto, "computer"),
            (Action::Undo, "undo"),
            (Action::Redo, "redo"),
            (Action::Tip, "tip"),
            (Action::Values, "values"),
            (Action::New, "new"),
            (Action::Back, "menu"),
            (Action::Help, "help"),
            (Action::Quit, "quit"),
        ]
    }

    fn arrive(&mut self, context: &mut Context<'_>) {
        self.hand.pace(self.table.game().awaits_reply(), true, context.now);
    }

    fn due(&self) -> Option<Instant> {
        self.hand.due
    }

    fn wake(&mut self, context: &mut Context<'_>) -> Option<Go> {
        self.act(Command::Reply, context)
    }
}

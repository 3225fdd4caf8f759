//! A game under way, on any board.

use ratatui::layout::Size;

use super::{Context, Go, Topic, View};
use crate::play::Match;
use crate::suite::{Destination, Focus, GameId, Suite};
use crate::tui::board_input::BoardInput;
use crate::tui::canvas::Canvas;
use crate::tui::keys::{Action, Hint};
use crate::tui::theme::Look;
use crate::tui::widgets::{Panel, Scene, Stage, notes, sidebar};
use crate::words::{self, Note, Tone};

pub(in crate::tui) struct Playing {
    id: GameId,
    input: BoardInput,
}

/// The board of `game`, with whatever aids are on. Its result is drawn the same, so nothing jumps.
pub(super) fn scene<'a>(game: &'a Match, suite: &Suite) -> Scene<'a> {
    Scene {
        values: game.values(),
        worths: game.shows_values(),
        aid: suite.aid(),
        ..Scene::of(game.setup(), game.timeline())
    }
}

pub(super) fn stage(window: Size, scene: &Scene<'_>, look: &Look) -> Stage {
    Stage::new(window, scene, look, Panel::Spare(4), 3)
}

pub(super) fn title(id: GameId, suite: &Suite) -> String {
    suite.game(id).map_or_else(String::new, |game| words::board(game.setup().board()))
}

/// The rung, the score or who is being watched, and how many are watching.
pub(super) fn aside(id: GameId, suite: &Suite) -> Vec<String> {
    let Some(setup) = suite.game(id).map(Match::setup) else { return Vec::new() };
    let first = match Suite::rung_of(setup) {
        Some(index) => vec![format!("rung {}", index + 1)],
        None if !setup.is_watched() => suite.score(setup),
        None => vec![words::list(setup.seats.iter().map(words::rival))],
    };
    first.into_iter().chain(suite.audience(id)).collect()
}

impl Playing {
    pub(in crate::tui) fn new(id: GameId, game: &Match) -> Self {
        Self { id, input: BoardInput::new(game) }
    }
}

impl View for Playing {
    fn handle(&mut self, action: Action, context: &mut Context<'_>) -> Option<Go> {
        let suite = &mut *context.suite;
        let game = suite.game(self.id)?;
        let (board, watching) = (game.setup().board(), game.setup().is_watched());
        let plan = stage(context.size, &scene(game, suite), &context.look).plan;
        if action == Action::New && !watching {
            // It still ends a typed number, but is no stray key here.
            self.input.handle(Action::Other(None), game, &plan);
            return suite.new_game(self.id).map(Go::To);
        }
        let command = self.input.handle(action, game, &plan);
        match action {
            Action::Back if watching => return Some(Go::To(suite.enter_lobby())),
            Action::Back => return Some(Go::Back),
            Action::Help => return Some(Go::Help(Some(Topic { board, brief: None }))),
            Action::Aid => self.input.notes.push(suite.switch_aid(board)),
            _ => suite.act(self.id, command?),
        }
        None
    }

    fn draw(&self, suite: &Suite, canvas: &mut Canvas) {
        let Some(game) = suite.game(self.id) else { return };
        let mut scene = Scene {
            cursor: Some(self.input.cursor),
            picked: self.input.picked(),
            ..scene(game, suite)
        };
        let absence = suite.absence(self.id);
        // News that the friend is back would contradict it.
        let current =
            self.input.notes.iter().filter(|note| absence.is_none() || note.tone != Tone::Good);
        let mut shown: Vec<Note> = absence.iter().chain(current).cloned().collect();
        shown.extend(suite.busy().map(Note::plain));
        // A tip has already given this cell's reason.
        let is_told = shown.iter().any(|note| note.focus.is_some());
        if let Some(option) =
            game.values().and_then(|values| values.of(self.input.cursor)).filter(|_| !is_told)
        {
            let note = words::explain(option);
            // The brackets already pick out the runs.
            if game.values().is_some_and(|values| values.runs().is_none()) {
                scene.picked = note.cells.iter().copied().collect();
            }
            shown.push(note);
        }

        let stage = stage(canvas.buffer.area.as_size(), &scene, &canvas.look);
        stage.draw(canvas, &scene);
        if let Some(panel) = stage.panel {
            sidebar::draw(canvas, panel, game);
        }
        let turn = if stage.panel.is_some() { words::turn } else { words::turn_with_mark };
        let turn = turn(game.setup(), scene.position.turn());
        canvas.line(stage.status, self.input.status(turn, stage.status.width, &canvas.look));
        notes::draw(canvas, stage.notes, &shown);
    }

    fn title(&self, suite: &Suite) -> String {
        title(self.id, suite)
    }

    fn aside(&self, suite: &Suite) -> Vec<String> {
        aside(self.id, suite)
    }

    fn hints(&self, suite: &Suite) -> Vec<Hint> {
        let Some(setup) = suite.game(self.id).map(Match::setup) else { return Vec::new() };
        let (plays, friend) = (!setup.is_watched(), setup.has_friend());
        let hints = [
            (true, Action::Up, "move"),
            (plays, Action::Confirm, "place"),
            (plays && setup.coach, Action::Auto, "computer"),
            (plays && friend, Action::Undo, "take back"),
            (setup.allows_undo(), Action::Undo, "undo"),
            (setup.allows_undo(), Action::Redo, "redo"),
            (plays && setup.coach, Action::Tip, "tip"),
            (setup.board().has_aid(), Action::Aid, "aid"),
            (setup.coach, Action::Values, "values"),
            (plays, Action::New, if friend { "resign" } else { "new" }),
            (true, Action::Back, if plays { "menu" } else { "lobby" }),
            (true, Action::Help, "help"),
            // With a friend, the room is better spent on the way to resign.
            (!(plays && friend), Action::Quit, "quit"),
        ];
        hints
            .into_iter()
            .filter_map(|(works, action, label)| works.then_some((action, label)))
            .collect()
    }

    fn focus(&self) -> Option<Focus> {
        Some(Focus::Game(self.id))
    }

    fn hear(&mut self, notes: Vec<Note>) {
        self.input.hear(notes);
    }

    fn update(&mut self, context: &mut Context<'_>) -> Option<Go> {
        let Some(game) = context.suite.game(self.id) else {
            return Some(Go::To(Destination::Menu));
        };
        game.ending().map(|_| Go::Over(self.id, std::mem::take(&mut self.input.notes)))
    }
}

//! The choices for a game, with Start selected so that Enter, Enter plays.

use ratatui::text::Line;

use super::{Context, Go, View, way_out, with_ways_out};
use crate::game::Game;
use crate::play::{Match, Setup};
use crate::suite::{Field, Suite};
use crate::tui::canvas::Canvas;
use crate::tui::keys::{Action, Hint};
use crate::tui::widgets::showcase::{self, Preview};
use crate::tui::widgets::{Scene, list};
use crate::words::{self, Note};

pub(in crate::tui) struct Choices {
    setup: Setup,
    /// Row 0 is Start, and the fields follow it.
    selected: usize,
    /// A size, as far as it has been typed.
    typed: Option<usize>,
    note: Option<Note>,
}

impl Choices {
    pub(in crate::tui) fn new(game: Game, suite: &Suite) -> Self {
        Self { setup: suite.profile().choices(game), selected: 0, typed: None, note: None }
    }

    fn field(&self) -> Option<Field> {
        Field::of(&self.setup).get(self.selected.checked_sub(1)?).copied()
    }

    /// Digits set the size from any row. Two make a number, and a third starts another.
    fn type_size(&mut self, earlier: Option<usize>, digit: u8) {
        let size = earlier.map_or(0, |tens| 10 * tens) + usize::from(digit);
        self.typed = earlier.is_none().then_some(size);
        if self.setup.reshape(size, self.setup.board.rule()) {
            self.note = Some(words::using(&self.setup));
        }
    }
}

impl View for Choices {
    fn handle(&mut self, action: Action, context: &mut Context<'_>) -> Option<Go> {
        let (typed, note) = (self.typed.take(), self.note.take());
        let chosen = list::steer(&mut self.selected, 1 + Field::of(&self.setup).len(), action);
        match (action, self.field()) {
            (Action::Digit(digit), _) if self.setup.board.strip().is_some() => {
                self.selected = 0;
                self.type_size(typed, digit);
            }
            (_, None) if chosen => {
                context.suite.remember(self.setup);
                return Some(Go::Play(
                    context.suite.start(Match::new(self.setup)),
                    Vec::from_iter(note),
                ));
            }
            (_, Some(field)) if chosen || matches!(action, Action::Left | Action::Right) => {
                let option = field.dial(&self.setup).turned(action != Action::Left);
                self.note = field.set(&mut self.setup, option);
            }
            _ => {}
        }
        way_out(action)
    }

    fn draw(&self, _: &Suite, canvas: &mut Canvas) {
        let mut rows = vec![Line::styled("Start", canvas.look.strong)];
        for (row, field) in (1..).zip(Field::of(&self.setup)) {
            rows.push(showcase::dial(&field.dial(&self.setup), row == self.selected));
        }
        let text = match (&self.note, self.field()) {
            (Some(note), _) => note.text.clone(),
            (None, Some(field)) => field.dial(&self.setup).about.into(),
            (None, None) => format!("{} Enter starts.", words::aim(self.setup.board.rule())),
        };
        let preview = Preview {
            title: words::board(&self.setup.board),
            scene: Scene::sample(&self.setup, &[]),
            text,
        };
        showcase::draw(canvas, canvas.body, &rows, self.selected, &preview);
    }

    fn title(&self) -> String {
        words::game(self.setup.board.game()).into()
    }

    fn hints(&self, _: &Suite) -> Vec<Hint> {
        let enter = if self.field().is_some() { "change" } else { "start" };
        let size = self.setup.board.strip().map(|_| (Action::Erase, "set size"));
        let hints = [(Action::Up, "choose"), (Action::Confirm, enter)].into_iter().chain(size);
        with_ways_out(&hints.collect::<Vec<_>>())
    }
}

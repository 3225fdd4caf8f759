//! A lesson or a puzzle.

use std::time::Instant;

use ratatui::layout::{Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::{Context, Go, Topic, View, is_bounce, with_ways_out};
use crate::play::{Aid, Command, Format, Phase};
use crate::suite::{Exercise, Offer, Suite};
use crate::tui::canvas::{Canvas, below, centred, wrap};
use crate::tui::hand::Hand;
use crate::tui::keys::{Action, Hint};
use crate::tui::widgets::{Scene, Stage, list, notes};
use crate::words::{self, Note, Tone};

pub(in crate::tui) struct Exercising {
    exercise: Exercise,
    hand: Hand,
    /// Which offer is selected, and since when they have been shown.
    selected: usize,
    offered: Option<Instant>,
    /// Whether the text is still to be read, in a window too small to show it beside the board.
    unread: bool,
}

impl Exercising {
    pub(in crate::tui) fn new(exercise: Exercise, window: Size) -> Self {
        let hand = Hand::new(exercise.drill().game());
        let mut screen = Self { exercise, hand, selected: 0, offered: None, unread: false };
        screen.unread = screen.exercise.is_lesson() && screen.stage(window).panel.is_none();
        screen
    }

    fn stage(&self, window: Size) -> Stage {
        let text_rows = if self.exercise.is_lesson() { 4 } else { 2 };
        let table_rows = if self.exercise.aid() == Aid::Table { 2 } else { 0 };
        Stage::new(window, &self.exercise.drill().game().position(), 2 + text_rows + table_rows)
    }

    fn attempt(&mut self, command: Command, context: &mut Context<'_>) {
        let before = self.exercise.drill().game().position();
        let notes = context.suite.attempt(&mut self.exercise, command);
        let drill = self.exercise.drill();
        self.hand.hear(notes);
        self.hand.pace(drill.awaits_reply(), drill.game().position() != before, context.now);
        (self.selected, self.offered) = (0, Some(context.now));
    }

    fn accept(&mut self, offer: Offer, context: &mut Context<'_>) -> Option<Go> {
        let Some(notes) = context.suite.accept(&mut self.exercise, offer) else {
            return Some(Go::Back);
        };
        if offer == Offer::Next {
            *self = Self::new(self.exercise.clone(), context.size);
        }
        self.hand.notes.clear();
        self.hand.hear(notes);
        None
    }

    fn panel(&self, canvas: &mut Canvas, area: Rect) {
        let (exercise, look) = (&self.exercise, canvas.look);
        let inner = canvas.panel(area, words::game(exercise.drill().game().position().game()));
        let lines = if exercise.is_lesson() {
            wrap(&exercise.brief(), inner.width, Style::new())
        } else {
            let tall = inner.height > 4;
            let task = exercise.brief().replace(". ", if tall { ".\n" } else { ". " });
            let advice = "Play it out against best defence. A tip ends your streak.";
            let mut lines = wrap(&task, inner.width, look.strong);
            lines.extend(tall.then(Line::default));
            lines.extend(wrap(advice, inner.width, Style::new()));
            lines
        };
        canvas.lines(inner, lines);
        if !exercise.worths().is_empty() {
            let row = |label: &'static str, numbers: String, style| {
                Line::from(vec![Span::styled(label, look.quiet), Span::styled(numbers, style)])
            };
            let lengths =
                (1..=exercise.worths().len()).map(|length| format!("{length:>3}")).collect();
            let worths = exercise.worths().iter().map(|worth| format!("{worth:>3}")).collect();
            let table =
                [row("A run of", lengths, Style::new()), row("is worth", worths, look.good)];
            canvas.lines(below(inner, inner.height.saturating_sub(2)), table);
        }
    }

    /// What the panel would have said, for a window that has none.
    fn reminder(&self) -> Note {
        let exercise = &self.exercise;
        let text = match exercise.worths() {
            _ if !exercise.is_lesson() || exercise.drill().phase() == Phase::Solved => {
                exercise.brief()
            }
            [] => "Press ? to read the lesson again.".into(),
            worths => words::worth_stretches(worths)
                .fold("Run=worth".into(), |text, (lengths, worth)| {
                    format!("{text} {lengths}={worth}")
                }),
        };
        Note::new(Tone::Plain, text)
    }
}

impl View for Exercising {
    fn handle(&mut self, action: Action, context: &mut Context<'_>) -> Option<Go> {
        let was_reading = std::mem::take(&mut self.unread);
        let (offers, game) = (self.exercise.offers(), self.exercise.drill().game());
        match action {
            Action::Back => Some(Go::Back),
            Action::Help => Some(Go::Help(Some(Topic {
                brief: Some(self.exercise.brief()),
                ..Topic::of(game)
            }))),
            _ if was_reading => None,
            Action::New if self.exercise.can_skip() => self.accept(Offer::Next, context),
            _ if offers.is_empty() => {
                let command = self.hand.handle(action, game)?;
                self.attempt(command, context);
                None
            }
            _ if self.offered.is_some_and(|offered| is_bounce(action, offered, context.now)) => {
                None
            }
            _ if list::steer_buttons(&mut self.selected, offers.len(), action) => {
                self.accept(offers[self.selected], context)
            }
            _ => None,
        }
    }

    fn draw(&self, _: &Suite, canvas: &mut Canvas) {
        let (exercise, look, window) = (&self.exercise, canvas.look, canvas.buffer.area.as_size());
        if self.unread {
            let width = canvas.body.width.min(60);
            let mut lines = wrap(&exercise.brief(), width, Style::new());
            lines
                .extend([Line::default(), Line::styled("Press Enter for the board.", look.accent)]);
            return canvas.lines(centred(canvas.body, width, lines.len() as u16), lines);
        }
        let (game, offers) = (exercise.drill().game(), exercise.offers());
        let position = game.position();
        let quiet = position.outcome().is_none() && position.completing(position.turn()).is_empty();
        let runs = position.runs().map(|run| (run.clone(), words::count(run.len(), "cell")));
        let scene = Scene {
            cursor: offers.is_empty().then_some(self.hand.cursor),
            picked: self.hand.picked(),
            runs: (quiet && exercise.aid() >= Aid::Runs).then(|| runs.collect()),
            ..Scene::of(game.setup(), game.timeline())
        };
        let stage = self.stage(window);
        scene.draw(canvas, stage.board);

        let mut shown = self.hand.notes.clone();
        match stage.panel {
            Some(panel) => self.panel(canvas, panel),
            None if exercise.is_lesson() && exercise.drill().phase() == Phase::Solved => {
                shown = vec![self.reminder()]
            }
            None if shown.iter().all(|note| note.tone == Tone::Reply) => {
                shown.push(self.reminder())
            }
            None => {}
        }
        notes::draw(canvas, stage.notes, &shown);
        let verdict = exercise.verdict();
        if offers.is_empty() {
            return canvas.line(stage.status, self.hand.status(verdict, stage.status.width, &look));
        }
        let used = verdict.len() as u16 + 2;
        let style = if exercise.drill().phase() == Phase::Solved { look.good } else { look.bad };
        canvas.line(stage.status, Span::styled(verdict, style));
        let rest = Rect {
            x: stage.status.x + used,
            width: stage.status.width.saturating_sub(used),
            ..stage.status
        };
        list::buttons(
            canvas,
            rest,
            &offers.iter().map(|offer| offer.name()).collect::<Vec<_>>(),
            self.selected,
        );
    }

    fn title(&self) -> String {
        self.exercise.title()
    }

    fn aside(&self, suite: &Suite) -> Vec<String> {
        suite.standing(&self.exercise)
    }

    fn hints(&self, _: &Suite) -> Vec<Hint> {
        if self.unread {
            return with_ways_out(&[(Action::Confirm, "go on")]);
        }
        let asking = self.exercise.offers().is_empty();
        let mut hints =
            vec![(Action::Up, "move"), (Action::Confirm, if asking { "place" } else { "choose" })];
        hints.extend(
            (asking && self.exercise.drill().format() != Format::Exam)
                .then_some((Action::Tip, "tip")),
        );
        hints.extend(self.exercise.can_skip().then_some((Action::New, "next")));
        with_ways_out(&hints)
    }

    fn arrive(&mut self, context: &mut Context<'_>) {
        self.hand.pace(self.exercise.drill().awaits_reply(), true, context.now);
    }

    fn due(&self) -> Option<Instant> {
        self.hand.due
    }

    fn wake(&mut self, context: &mut Context<'_>) -> Option<Go> {
        self.attempt(Command::Reply, context);
        None
    }
}

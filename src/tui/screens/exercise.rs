//! A lesson or a puzzle.

use ratatui::layout::{Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::{Context, Go, Topic, View, with_ways_out};
use crate::messages::{self, Note, Tone};
use crate::play::Phase;
use crate::session::{Exercise, Focus, Offer, Session};
use crate::solver;
use crate::tui::board_input::BoardInput;
use crate::tui::canvas::{Canvas, centred, wrap};
use crate::tui::keys::{Action, Hint};
use crate::tui::theme::Look;
use crate::tui::widgets::{Panel, Scene, Stage, chrome, list, notes};

#[derive(Default)]
pub(in crate::tui) struct ExerciseScreen {
    /// The serial of the exercise that is shown, and the input at its board.
    shown: Option<(usize, BoardInput)>,
    /// What was said before there was a board to say it at.
    early: Vec<Note>,
    /// Which offer is selected.
    selected: usize,
    /// The digits of an answer to a quiz, so far.
    typed: String,
    /// Whether the text is still to be read, in a window too small to show it beside the board.
    unread: bool,
}

fn scene<'a>(exercise: &Exercise, session: &Session) -> Scene<'a> {
    let game = exercise.game();
    Scene {
        aid: exercise.aid(session.storage.shows_aid()),
        ..Scene::of(game.setup(), game.timeline())
    }
}

fn stage(exercise: &Exercise, session: &Session, window: Size, look: &Look) -> Stage {
    let stage = |panel| Stage::new(window, &scene(exercise, session), look, panel, 3);
    let holds_text = |stage: &Stage| {
        let rows = |panel: Rect| {
            wrap(&exercise.brief(), panel.width.saturating_sub(4), Style::new()).len() + 2
        };
        stage.panel.is_some_and(|panel| rows(panel) <= panel.height.into())
    };
    if !exercise.is_lesson() {
        return stage(Panel::Spare(3));
    }
    [6, 7]
        .into_iter()
        .map(|rows| stage(Panel::Needed(rows)))
        .find(holds_text)
        .unwrap_or_else(|| stage(Panel::None))
}

fn panel(canvas: &mut Canvas, area: Rect, exercise: &Exercise) {
    let inner = canvas.panel(area, exercise.game().setup().board().info().name);
    let mut lines = wrap(
        &exercise.brief(),
        inner.width,
        if exercise.is_lesson() { Style::new() } else { canvas.look.strong },
    );
    if !exercise.is_lesson() {
        lines.push(Line::default());
        lines.extend(wrap(messages::PLAY_IT_OUT, inner.width, Style::new()));
    }
    canvas.lines(inner, lines);
}

impl ExerciseScreen {
    /// Draws where the exercise stands, and the ways on from there.
    fn offer(&self, canvas: &mut Canvas, area: Rect, exercise: &Exercise) {
        let (status, look) = (exercise.status(), canvas.look);
        let style = match exercise.phase() {
            Phase::Asking => look.strong,
            Phase::Missed => look.bad,
            Phase::Solved => look.good,
        };
        let used = status.len() as u16 + 2;
        canvas.line(area, Span::styled(status, style));
        let rest = Rect { x: area.x + used, width: area.width.saturating_sub(used), ..area };
        let names: Vec<_> = exercise.offers().iter().map(|offer| offer.name()).collect();
        list::buttons(canvas, rest, &names, Some(self.selected));
    }
}

impl View for ExerciseScreen {
    fn handle(&mut self, action: Action, context: &mut Context<'_>) -> Option<Go> {
        let session = &mut *context.session;
        let (Some(exercise), Some((_, input))) = (session.training.exercise(), &mut self.shown)
        else {
            return (action == Action::Back).then_some(Go::Back);
        };
        let (offers, board) = (exercise.offers(), exercise.game().setup().board());
        let plan = stage(exercise, session, context.size, &context.look).plan;
        let typed = std::mem::take(&mut self.typed);
        let place = |typed: &str| offers.iter().position(|offer| offer.name() == typed);
        let offer = match action {
            Action::Back => return Some(Go::Back),
            Action::Help => {
                return Some(Go::Help(Some(Topic { board, brief: Some(exercise.brief()) })));
            }
            _ if std::mem::take(&mut self.unread) => return None,
            Action::New if exercise.can_skip() => Offer::Next,
            Action::Aid => {
                input.handle(action, exercise.game(), &plan);
                input.notes.push(crate::session::switch_aid(&mut session.storage, board));
                return None;
            }
            _ if offers.is_empty() => {
                let command = input.handle(action, exercise.game(), &plan)?;
                session.training.attempt(command, &mut session.storage);
                return None;
            }
            Action::Digit(digit) => {
                self.typed =
                    format!("{}{digit}", if typed.len() < 2 { typed.as_str() } else { "" });
                self.selected = place(&self.typed).unwrap_or(self.selected);
                return None;
            }
            Action::Confirm
                if !typed.is_empty()
                    && place(&typed).is_none()
                    && exercise.phase() == Phase::Asking =>
            {
                input.notes = vec![Note::refusal(format!("{typed} is not one of the answers."))];
                return None;
            }
            _ if list::steer_buttons(&mut self.selected, offers.len(), action) => {
                offers[self.selected]
            }
            _ => return None,
        };
        input.notes.clear();
        let stays = session.training.accept(offer, &mut session.storage);
        if session.training.exercise().is_none_or(|exercise| exercise.offers() != offers) {
            self.selected = 0;
        }
        (!stays).then_some(Go::Back)
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas) {
        let (Some(exercise), Some((_, input))) = (session.training.exercise(), &self.shown) else {
            return chrome::notice(canvas, session.worker.busy().unwrap_or(messages::NO_PUZZLE));
        };
        let look = canvas.look;
        if self.unread {
            let width = canvas.body.width.min(60);
            let mut lines = wrap(&exercise.brief(), width, Style::new());
            lines
                .extend([Line::default(), Line::styled("Press Enter for the board.", look.accent)]);
            return canvas.lines(centred(canvas.body, width, lines.len() as u16), lines);
        }
        let offers = exercise.offers();
        let scene = Scene {
            cursor: offers.is_empty().then_some(input.cursor),
            picked: input.picked(),
            ..scene(exercise, session)
        };
        let stage = stage(exercise, session, canvas.buffer.area.as_size(), &look);
        let moral = wrap(&exercise.brief(), stage.notes.width, Style::new());
        let is_done = exercise.is_lesson() && exercise.phase() == Phase::Solved;
        if is_done && stage.panel.is_none() && moral.len() > stage.notes.height.into() {
            // The moral matters more than the board that led to it.
            let room =
                Rect { y: canvas.body.y, height: stage.status.y - canvas.body.y, ..stage.notes };
            canvas.lines(centred(room, room.width, moral.len() as u16), moral);
            return self.offer(canvas, stage.status, exercise);
        }
        stage.draw(canvas, &scene);

        let mut shown: Vec<Note> =
            input.notes.iter().cloned().chain(session.worker.busy().map(Note::plain)).collect();
        // With no panel, the messages say what it would have.
        match (stage.panel, exercise.is_lesson()) {
            (Some(area), _) => panel(canvas, area, exercise),
            (None, true) if is_done => shown = vec![Note::plain(exercise.brief())],
            (None, true) if shown.iter().any(|note| note.tone != Tone::Reply) => {}
            (None, true) => shown.push(Note::plain("Press ? to read the lesson again.")),
            (None, false) => shown.extend(offers.is_empty().then(|| Note::plain(exercise.brief()))),
        }
        notes::draw(canvas, stage.notes, &shown);
        if !offers.is_empty() {
            return self.offer(canvas, stage.status, exercise);
        }
        canvas.line(stage.status, input.status(exercise.status(), stage.status.width, &look));
    }

    fn title(&self, session: &Session) -> String {
        session.training.exercise().map_or("Puzzle".into(), Exercise::title)
    }

    fn aside(&self, session: &Session) -> Vec<String> {
        session.training.standing(&session.storage)
    }

    fn hints(&self, session: &Session) -> Vec<Hint> {
        let Some(exercise) = session.training.exercise() else { return with_ways_out(&[]) };
        if self.unread {
            return with_ways_out(&[(Action::Confirm, "go on")]);
        }
        let asking = exercise.offers().is_empty();
        let mut hints =
            vec![(Action::Up, "move"), (Action::Confirm, if asking { "place" } else { "choose" })];
        hints.extend((asking && exercise.allows_tips()).then_some((Action::Tip, "tip")));
        hints.extend(
            (asking && solver::has_aid(exercise.game().setup().board()))
                .then_some((Action::Aid, "aid")),
        );
        hints.extend(exercise.can_skip().then_some((Action::New, "next")));
        with_ways_out(&hints)
    }

    fn focus(&self) -> Option<Focus> {
        Some(Focus::Exercise)
    }

    fn hear(&mut self, notes: Vec<Note>) {
        self.early.extend(notes);
        if let Some((_, input)) = &mut self.shown {
            input.hear(std::mem::take(&mut self.early));
        }
    }

    fn update(&mut self, context: &mut Context<'_>) -> Option<Go> {
        let exercise = context.session.training.exercise();
        if exercise.map(|exercise| exercise.serial) != self.shown.as_ref().map(|shown| shown.0) {
            self.shown =
                exercise.map(|exercise| (exercise.serial, BoardInput::new(exercise.game())));
            let has_panel = |exercise| {
                stage(exercise, context.session, context.size, &context.look).panel.is_some()
            };
            (self.selected, self.unread) =
                (0, exercise.is_some_and(|exercise| exercise.is_lesson() && !has_panel(exercise)));
        }
        None
    }

    fn shows_result(&self, session: &Session) -> bool {
        session.training.exercise().is_some_and(|exercise| exercise.phase() != Phase::Asking)
    }
}

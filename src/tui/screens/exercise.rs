//! A lesson or a puzzle.

mod summary;

use ratatui::layout::{Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::{Context, Go, Topic, View, with_common_hints};
use crate::messages::{Note, Tone};
use crate::play::{Command, Phase};
use crate::session::{Destination, Exercise, Focus, Offer, Session, Summary};
use crate::solver::Aid;
use crate::tui::board_input::BoardInput;
use crate::tui::canvas::{Canvas, centred, wrap};
use crate::tui::keys::{Action, Hint};
use crate::tui::theme::Look;
use crate::tui::widgets::{BoardView, GameLayout, Panel, list, notes, window};

/// The exercise in hand, or what follows the last of a series.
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

impl ExerciseScreen {
    fn view<'a>(&self, exercise: &Exercise, session: &Session) -> BoardView<'a> {
        let (game, own) = (exercise.game(), exercise.aid(false));
        let asked = session.aid(Some(Focus::Exercise));
        BoardView {
            aid: self
                .shown
                .as_ref()
                .map_or(asked.min(Aid::OnBoard), |(_, input)| input.aid(asked))
                .max(own),
            worths: asked == Aid::Table,
            ..BoardView::of(game.setup(), game.timeline())
        }
    }

    /// A lesson's text must be seen whole, while a puzzle's task can go among the messages.
    fn layout(
        &self,
        exercise: &Exercise,
        session: &Session,
        window: Size,
        look: &Look,
    ) -> GameLayout {
        let layout = |panel| GameLayout::new(window, &self.view(exercise, session), look, panel, 3);
        let holds_text = |layout: &GameLayout| {
            let rows = |panel: Rect| brief(exercise, panel.width.saturating_sub(4)).len() + 2;
            layout.panel.is_some_and(|panel| rows(panel) <= panel.height.into())
        };
        let panels: &[Panel] = match exercise.is_lesson() {
            true => &[Panel::Needed(6), Panel::Needed(7)],
            false => &[Panel::Spare(3), Panel::Spare(4)],
        };
        panels
            .iter()
            .map(|&panel| layout(panel))
            .find(holds_text)
            .unwrap_or_else(|| layout(Panel::None))
    }

    /// Takes a key while there is a board. Returns the offer that it chooses.
    fn choose(&mut self, action: Action, context: &mut Context<'_>) -> Option<Offer> {
        let session = &mut *context.session;
        let exercise = session.training_view().exercise?;
        let (offers, board) = (exercise.offers(), exercise.game().setup().board());
        let layout = self.layout(exercise, session, context.size, &context.look).board;
        let (typed, (_, input)) = (std::mem::take(&mut self.typed), self.shown.as_mut()?);
        let place = |typed: &str| offers.iter().position(|offer| offer.name() == typed);
        let is_quiz = exercise.phase() == Phase::Asking;
        match action {
            _ if std::mem::take(&mut self.unread) => {}
            Action::New if exercise.can_skip() => return Some(Offer::Next),
            Action::Table if input.offers_table(session.aid(Some(Focus::Exercise))) => {
                input.switch_table()
            }
            Action::Aid => {
                input.handle(action, exercise.game(), &layout);
                input.notes.push(session.switch_aid(board));
            }
            Action::Show => session.attempt(Command::Show),
            _ if offers.is_empty() => {
                let command = input.handle(action, exercise.game(), &layout)?;
                session.attempt(command);
            }
            Action::Digit(digit) => {
                self.typed =
                    format!("{}{digit}", if typed.len() < 2 { typed.as_str() } else { "" });
                self.selected = place(&self.typed).unwrap_or(self.selected);
            }
            Action::Confirm if is_quiz && !typed.is_empty() && place(&typed).is_none() => {
                input.notes = vec![Note::refusal(format!("{typed} is not one of the answers."))];
            }
            _ if list::navigate_buttons(&mut self.selected, offers.len(), action) => {
                input.notes.clear();
                return Some(offers[self.selected]);
            }
            _ => {}
        }
        None
    }

    /// Draws where the exercise stands, and what can be chosen next.
    fn draw_offers(&self, canvas: &mut Canvas, area: Rect, exercise: &Exercise) {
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
        let offer = match (action, Summary::of(context.session)) {
            (Action::Back, _) => Offer::Leave,
            (Action::Help, _) => {
                let topic = |exercise: &Exercise| {
                    Topic::exercise(exercise.game().setup().board(), exercise.brief())
                };
                return Some(Go::Help(context.session.training_view().exercise.map(topic)));
            }
            (_, Some(Summary { offers, .. })) => {
                let is_chosen = list::navigate_buttons(&mut self.selected, offers.len(), action);
                *offers.get(self.selected).filter(|_| is_chosen)?
            }
            (_, None) => self.choose(action, context)?,
        };
        let destination = offer.take(context.session);
        // After a wrong number the same ones are offered again.
        let exercise = context.session.training_view().exercise;
        if exercise.is_none_or(|exercise| !exercise.offers().contains(&offer)) {
            self.selected = 0;
        }
        // Going back leaves the menu's selection where it was.
        destination.map(|to| if to == Destination::Menu { Go::Back } else { Go::To(to) })
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas) {
        let (Some(exercise), Some((_, input))) = (session.training_view().exercise, &self.shown)
        else {
            return match Summary::of(session) {
                Some(summary) => summary::draw(canvas, &summary, self.selected),
                None => window::notice(canvas, session.training_view().notice),
            };
        };
        let look = canvas.look;
        if self.unread {
            let width = canvas.body.width.min(60);
            let mut lines = brief(exercise, width);
            lines
                .extend([Line::default(), Line::styled("Press Enter for the board.", look.accent)]);
            return canvas.lines(centred(canvas.body, width, lines.len() as u16), lines);
        }
        let offers = exercise.offers();
        let view = BoardView {
            cursor: offers.is_empty().then_some(input.cursor),
            picked: input.picked(),
            ..self.view(exercise, session)
        };
        let layout = self.layout(exercise, session, canvas.buffer.area.as_size(), &look);
        let moral = brief(exercise, layout.notes.width);
        let is_done = exercise.is_lesson() && exercise.phase() == Phase::Solved;
        if is_done && layout.panel.is_none() && moral.len() > layout.notes.height.into() {
            // The moral matters more than the board that led to it.
            let room =
                Rect { y: canvas.body.y, height: layout.status.y - canvas.body.y, ..layout.notes };
            canvas.lines(centred(room, room.width, moral.len() as u16), moral);
            return self.draw_offers(canvas, layout.status, exercise);
        }
        layout.draw(canvas, &view);

        let mut shown: Vec<Note> =
            input.notes.iter().cloned().chain(session.status().busy.map(Note::plain)).collect();
        // With no panel, the messages say what it would have.
        match (layout.panel, exercise.is_lesson()) {
            (Some(area), _) => draw_panel(canvas, area, exercise),
            (None, true) if is_done => shown = vec![Note::plain(exercise.brief())],
            (None, true) if shown.iter().any(|note| note.tone != Tone::Reply) => {}
            (None, true) => shown.push(Note::plain("Press ? to read the lesson again.")),
            (None, false) if offers.is_empty() => {
                let game = view.position.board().info().name;
                shown.push(Note::plain(format!("{game} - {}", exercise.brief())));
            }
            (None, false) => {}
        }
        notes::draw(canvas, layout.notes, &shown);
        if !offers.is_empty() {
            return self.draw_offers(canvas, layout.status, exercise);
        }
        let turn = view.turn(exercise.game().setup(), &look);
        canvas.line(layout.status, input.status(turn, layout.status.width, &look));
    }

    fn heading(&self, session: &Session) -> (String, Vec<String>) {
        let training = session.training_view();
        (training.title, training.standing)
    }

    fn hints(&self, session: &Session) -> Vec<Hint> {
        let Some(exercise) = session.training_view().exercise else {
            let choosing = [(Action::Up, "move"), (Action::Confirm, "choose")];
            return with_common_hints(if Summary::of(session).is_some() { &choosing } else { &[] });
        };
        if self.unread {
            return with_common_hints(&[(Action::Confirm, "go on")]);
        }
        let (asking, board) = (exercise.offers().is_empty(), exercise.game().setup().board());
        let aid = session.aid(Some(Focus::Exercise));
        let offers_table = exercise.aid(false) != Aid::Table
            && self.shown.as_ref().is_some_and(|(_, input)| input.offers_table(aid));
        let hints = [
            (true, Action::Up, "move"),
            (true, Action::Confirm, if asking { "place" } else { "choose" }),
            (asking && exercise.allows_tips(), Action::Tip, "tip"),
            (asking && Aid::most(board) > Aid::None, Action::Aid, "aid"),
            (asking && offers_table, Action::Table, "all worths"),
            (exercise.phase() != Phase::Asking, Action::Show, "show"),
            (exercise.can_skip(), Action::New, "next"),
        ];
        let working = hints.into_iter().filter(|hint| hint.0).map(|hint| (hint.1, hint.2));
        with_common_hints(&working.collect::<Vec<_>>())
    }

    fn focus(&self) -> Option<Focus> {
        Some(Focus::Exercise)
    }

    fn add_notes(&mut self, notes: Vec<Note>) {
        self.early.extend(notes);
        if let Some((_, input)) = &mut self.shown {
            input.add_notes(std::mem::take(&mut self.early));
        }
    }

    fn update(&mut self, context: &mut Context<'_>) -> Option<Go> {
        let exercise = context.session.training_view().exercise;
        if exercise.map(|exercise| exercise.serial) != self.shown.as_ref().map(|shown| shown.0) {
            let has_panel = |exercise| {
                self.layout(exercise, context.session, context.size, &context.look).panel.is_some()
            };
            self.unread =
                exercise.is_some_and(|exercise| exercise.is_lesson() && !has_panel(exercise));
            self.shown =
                exercise.map(|exercise| (exercise.serial, BoardInput::new(exercise.game())));
            self.selected = 0;
        }
        if let Some(((_, input), exercise)) = self.shown.as_mut().zip(exercise) {
            input.follow(exercise.game());
        }
        if Summary::of(context.session).is_some() {
            // They were about the last board, and must not greet the first of another series.
            self.early.clear();
        }
        None
    }

    fn shows_result(&self, session: &Session) -> bool {
        match session.training_view().exercise {
            Some(exercise) => exercise.phase() != Phase::Asking,
            None => Summary::of(session).is_some(),
        }
    }
}

fn brief(exercise: &Exercise, width: u16) -> Vec<Line<'static>> {
    wrap(&exercise.brief(), width, Style::new())
}

/// Draws the lesson's text or the puzzle's task, in a box that is no higher than it needs.
fn draw_panel(canvas: &mut Canvas, area: Rect, exercise: &Exercise) {
    let lines = brief(exercise, area.width.saturating_sub(4));
    let area = centred(area, area.width, lines.len() as u16 + 2);
    let style = if exercise.is_lesson() { Style::new() } else { canvas.look.strong };
    let inner = canvas.panel(area, exercise.game().setup().board().info().name);
    canvas.lines(inner, lines.into_iter().map(|line| line.patch_style(style)));
}

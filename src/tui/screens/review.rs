//! Stepping through a finished game.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::{Context, Go, Topic, View, with_common_hints};
use crate::game::{Outcome, Seat};
use crate::messages::{self, Note};
use crate::play::Review;
use crate::session::{Focus, ReviewAction, Session, review_notes};
use crate::solver::{Aid, Reason};
use crate::tui::canvas::{Canvas, below, wrap};
use crate::tui::keys::{Action, Hint};
use crate::tui::theme::Look;
use crate::tui::widgets::{BoardView, GameLayout, Panel, notes};

/// The legend, the bar and the marks under it.
const CHART_ROWS: u16 = 4;

/// The session has the review and the place in it.
pub(in crate::tui) struct ReviewScreen;

/// The piece of the bar for `step`: high while you or Player 1 is winning, low while the other is.
fn piece(review: &Review, step: usize, look: &Look) -> (&'static str, Style) {
    match review.forecast(step) {
        Some(Outcome::Won(seat)) => {
            (if seat == review.setup().home { "▀" } else { "▄" }, symbol(review, seat, look).style)
        }
        Some(Outcome::Tie) => ("─", Style::new()),
        None => ("·", look.quiet),
    }
}

fn symbol(review: &Review, seat: Seat, look: &Look) -> Span<'static> {
    BoardView::of(review.setup(), review.timeline()).symbol(seat, look)
}

fn is_slip(review: &Review, step: usize) -> bool {
    review.judged(step).is_some_and(|judged| judged.better.is_some())
}

/// The steps that `columns` have room for, which include the one shown.
fn steps(review: &Review, columns: usize) -> std::ops::Range<usize> {
    let first = review.step() / columns.max(1) * columns;
    first..(review.moves().len() + 1).min(first + columns)
}

fn chart(canvas: &mut Canvas, area: Rect, review: &Review) {
    let look = canvas.look;
    let pitch = (usize::from(area.width) / (review.moves().len() + 1)).clamp(1, 6);
    let steps = steps(review, usize::from(area.width) / pitch);
    let bar = steps.clone().map(|step| {
        let (piece, style) = piece(review, step, &look);
        Span::styled(piece.repeat(pitch), style)
    });
    let marks = steps.clone().map(|step| {
        let (mark, style) = match (is_slip(review, step), step == review.step()) {
            (true, true) => ("▲!", look.accent),
            (false, true) => ("▲", look.accent),
            (true, false) => ("!", look.bad),
            (false, false) => ("", look.quiet),
        };
        Span::styled(format!("{mark:^pitch$.pitch$}"), style)
    });
    let legend = |place, seat| {
        let name =
            Span::styled(messages::side(review.setup(), seat), symbol(review, seat, &look).style);
        Line::from(vec![Span::styled(place, look.quiet), name])
    };
    let [upper, lower] = review.setup().listed();
    let (upper, lower) = (legend("high: ", upper), legend("low: ", lower));
    canvas.lines(area, [upper, bar.collect(), marks.collect(), lower]);
    for (slot, step) in steps.enumerate() {
        let column = Rect::new(area.x + (slot * pitch) as u16, area.y + 1, pitch as u16, 2);
        canvas.targets.push((column.intersection(area), Action::Item(step)));
    }
}

/// The moves by name, as many as there is room for.
fn listing(canvas: &mut Canvas, area: Rect, review: &Review) {
    let (timeline, look) = (review.timeline(), canvas.look);
    let line = |(index, &cell)| {
        let cell = review.setup().board().name_of(cell);
        let (pointer, style) =
            if index + 1 == review.step() { ("▸", look.accent) } else { (" ", Style::new()) };
        let mark = symbol(review, timeline.seat_of(index), &look);
        let slip = Span::styled(if is_slip(review, index + 1) { "  ! slip" } else { "" }, look.bad);
        Line::from(vec![
            Span::styled(format!("{pointer}{:>2}.  ", index + 1), style),
            mark,
            Span::styled(format!("{cell:>3}"), style),
            slip,
        ])
    };
    let first = review.step().saturating_sub(area.height.into());
    canvas.lines(area, timeline.line().iter().enumerate().skip(first).map(line));
}

/// The bar in one row, for a window with no panel.
fn compact(review: &Review, width: u16, look: &Look) -> Line<'static> {
    let mut spans = vec![Span::styled(format!("Move {:<2} ", review.step()), look.strong)];
    for step in steps(review, usize::from(width).saturating_sub(10)) {
        let (piece, style) =
            if is_slip(review, step) { ("!", look.bad) } else { piece(review, step, look) };
        let [open, close] = if step == review.step() { ["[", "]"] } else { ["", ""] };
        spans.extend([
            Span::styled(open, look.accent),
            Span::styled(piece, style),
            Span::styled(close, look.accent),
        ]);
    }
    spans.into()
}

/// The rows that `notes` take under a board in a window of the usual width.
fn rows_needed(notes: &[Note]) -> usize {
    notes.iter().map(|note| wrap(&note.text, 62, Style::new()).len()).sum()
}

impl View for ReviewScreen {
    fn handle(&mut self, action: Action, context: &mut Context<'_>) -> Option<Go> {
        let review = context.session.review()?;
        let step = review.step();
        let action = match action {
            Action::Left | Action::Up | Action::Scroll { up: true } => {
                ReviewAction::Seek(step.saturating_sub(1))
            }
            Action::Right | Action::Down | Action::Scroll { up: false } => {
                ReviewAction::Seek(step + 1)
            }
            Action::PageUp => ReviewAction::Seek(step.saturating_sub(10)),
            Action::PageDown => ReviewAction::Seek(step + 10),
            Action::Home => ReviewAction::Seek(0),
            Action::End => ReviewAction::Seek(usize::MAX),
            Action::Item(step) => ReviewAction::Seek(step),
            Action::Values => ReviewAction::Values,
            Action::Show => ReviewAction::Show,
            Action::Aid => ReviewAction::Aid,
            Action::Auto => ReviewAction::Command,
            Action::Confirm => ReviewAction::Retry,
            Action::Help => return Some(Go::Help(Some(Topic::game(review.setup())))),
            Action::Back => return Some(Go::Back),
            _ => return None,
        };
        action.take(context.session).map(Go::To)
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas) {
        let (Some(review), look) = (session.review(), canvas.look) else { return };
        let mut said = review_notes(review);
        let judged = review.judged(review.step());
        // The earlier moves are judged in the background, which need not be said of this one.
        let is_waiting = judged.is_none() || said.len() < 2;
        said.extend(session.status().busy.filter(|_| is_waiting).map(Note::plain));
        // The cells of a run would mislead: the move has already cut it.
        let is_of_runs = judged.is_some_and(|it| matches!(it.played.reason, Reason::Leaves(_)));
        let cells = said.iter().filter(|_| !is_of_runs).flat_map(|note| note.cells.iter().copied());
        let view = BoardView {
            cursor: said.iter().find_map(|note| note.focus),
            next: judged.map(|judged| review.setup().mark(judged.seat)),
            picked: cells.collect(),
            values: review.values(),
            aid: session.aid(self.focus()).min(Aid::OnBoard),
            // The reasons speak of runs by their worths.
            worths: true,
            ..BoardView::of(review.setup(), review.timeline())
        };
        let window = canvas.buffer.area.as_size();
        let note_rows = match window.height {
            ..20 => 3,
            // Long reasons matter more than large cells.
            20..26 if rows_needed(&said) <= 4 => 4,
            _ => 6,
        };
        let layout = GameLayout::new(window, &view, &look, Panel::Spare(CHART_ROWS + 2), note_rows);
        layout.draw(canvas, &view);
        let mut status = match layout.panel {
            Some(panel) => {
                let inner = canvas.panel(panel, "Who was winning");
                chart(canvas, inner, review);
                listing(canvas, below(inner, CHART_ROWS + 1), review);
                let place = format!("Move {} of {}", review.step(), review.moves().len());
                Span::styled(place, look.strong).into()
            }
            None => compact(review, layout.status.width, &look),
        };
        let outlook = format!("now {}", messages::outlook(review, review.step()));
        if status.width() + 3 + outlook.len() <= layout.status.width.into() {
            status.extend([Span::styled(look.separator(), look.quiet), outlook.into()]);
        }
        canvas.line(layout.status, status);
        notes::draw(canvas, layout.notes, &said);
    }

    fn heading(&self, session: &Session) -> (String, Vec<String>) {
        let board = session.review().map(|review| messages::board(review.setup().board()));
        (format!("Review, {}", board.unwrap_or_default()), Vec::new())
    }

    fn hints(&self, session: &Session) -> Vec<Hint> {
        let counts =
            session.review().is_some_and(|review| Aid::most(review.setup().board()) > Aid::None);
        let hints = [
            (Action::Up, "step"),
            (Action::Confirm, "retry here"),
            (Action::Show, "show"),
            (Action::Values, "values"),
            (Action::Auto, "command"),
            (Action::Aid, "aid"),
        ];
        with_common_hints(&hints[..5 + usize::from(counts)])
    }

    fn focus(&self) -> Option<Focus> {
        Some(Focus::Review)
    }
}

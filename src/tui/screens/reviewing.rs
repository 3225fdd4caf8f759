//! Stepping through a finished game.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::{Context, Go, View, way_out, with_ways_out};
use crate::game::{Mark, Outcome};
use crate::play::{Review, ReviewedMove};
use crate::suite::Suite;
use crate::tui::canvas::{Canvas, below};
use crate::tui::keys::{Action, Hint};
use crate::tui::theme::Look;
use crate::tui::widgets::{Scene, Stage, notes};
use crate::words;

/// The legend, the bar and the marks under it.
const CHART_ROWS: u16 = 4;

pub(in crate::tui) struct Reviewing {
    review: Review,
}

impl Reviewing {
    pub(in crate::tui) fn new(review: Review) -> Self {
        Self { review }
    }

    /// The piece of the bar for `step`: high while you or Player 1 is winning, low while the other is.
    fn piece(&self, step: usize, look: &Look) -> (&'static str, Style) {
        match self.review.forecast(step) {
            Outcome::Won(seat) if seat == self.review.setup().seats()[0] => {
                ("▀", look.mark(Mark::X))
            }
            Outcome::Won(_) => ("▄", look.mark(Mark::O)),
            Outcome::Tie => ("─", Style::new()),
        }
    }

    fn is_slip(&self, step: usize) -> bool {
        step.checked_sub(1).is_some_and(|index| self.review.moves()[index].better.is_some())
    }

    fn chart(&self, canvas: &mut Canvas, area: Rect) {
        let (review, look) = (&self.review, canvas.look);
        let steps = 0..=review.moves().len();
        let pitch = (usize::from(area.width) / (review.moves().len() + 1)).clamp(1, 6);
        let bar = steps.clone().map(|step| {
            let (piece, style) = self.piece(step, &look);
            Span::styled(piece.repeat(pitch), style)
        });
        let marks = steps.clone().map(|step| {
            let (mark, style) = match (self.is_slip(step), step == review.step()) {
                (true, true) => ("▲!", look.accent),
                (false, true) => ("▲", look.accent),
                (true, false) => ("!", look.bad),
                (false, false) => ("", look.quiet),
            };
            Span::styled(format!("{mark:^pitch$.pitch$}"), style)
        });
        let [upper, lower] = review.setup().seats().map(|seat| words::side(review.setup(), seat));
        let legend = |place, mark, name| {
            Line::from(vec![Span::styled(place, look.quiet), Span::styled(name, look.mark(mark))])
        };
        let (upper, lower) = (legend("high: ", Mark::X, upper), legend("low: ", Mark::O, lower));
        canvas.lines(area, [upper, bar.collect(), marks.collect(), lower]);
        for step in steps {
            let column = Rect::new(area.x + (step * pitch) as u16, area.y + 1, pitch as u16, 2);
            canvas.targets.push((column.intersection(area), Action::Item(step)));
        }
    }

    /// The moves by name, where the panel is tall enough for them all.
    fn listing(&self, canvas: &mut Canvas, area: Rect) {
        let (review, look) = (&self.review, canvas.look);
        let line = |(step, judged): (usize, &ReviewedMove)| {
            let (pointer, style) =
                if step == review.step() { ("▸", look.accent) } else { (" ", Style::new()) };
            let mark = words::mark(review.setup(), judged.seat);
            let slip = Span::styled(if self.is_slip(step) { "  ! slip" } else { "" }, look.bad);
            Line::from(vec![
                Span::styled(format!("{pointer} {step}.  {mark} on {}", judged.played.cell), style),
                slip,
            ])
        };
        if usize::from(area.height) >= review.moves().len() {
            canvas.lines(area, (1..).zip(review.moves()).map(line));
        }
    }

    /// The bar in one row, for a window with no panel.
    fn compact(&self, width: u16, look: &Look) -> Line<'static> {
        let (step, last) = (self.review.step(), self.review.moves().len());
        let mut spans = vec![Span::styled(format!("Move {step:<2} "), look.strong)];
        let first = (step + 10).saturating_sub(width.into());
        for at in first..=last {
            let (piece, style) =
                if self.is_slip(at) { ("!", look.bad) } else { self.piece(at, look) };
            let [open, close] = if at == step { ["[", "]"] } else { ["", ""] };
            spans.extend([
                Span::styled(open, look.accent),
                Span::styled(piece, style),
                Span::styled(close, look.accent),
            ]);
        }
        spans.into()
    }
}

impl View for Reviewing {
    fn handle(&mut self, action: Action, context: &mut Context<'_>) -> Option<Go> {
        let step = self.review.step();
        self.review.seek(match action {
            Action::Left | Action::Up => step.saturating_sub(1),
            Action::Right | Action::Down => step + 1,
            Action::Home => 0,
            Action::End => usize::MAX,
            Action::Item(step) => step,
            Action::Confirm => {
                return Some(Go::Play(context.suite.start(self.review.retry()), Vec::new()));
            }
            _ => return way_out(action),
        });
        None
    }

    fn draw(&self, _: &Suite, canvas: &mut Canvas) {
        let (review, look) = (&self.review, canvas.look);
        let notes = words::judgement(review);
        let cursor = notes.iter().find_map(|note| note.focus);
        let scene = Scene { cursor, ..Scene::of(review.setup(), review.timeline()) };
        let stage = Stage::new(canvas.buffer.area.as_size(), &scene.position, CHART_ROWS + 2);
        scene.draw(canvas, stage.board);
        match stage.panel {
            Some(panel) => {
                let inner = canvas.panel(panel, "Who was winning");
                self.chart(canvas, inner);
                self.listing(canvas, below(inner, CHART_ROWS + 1));
                let place = format!("Move {} of {}", review.step(), review.moves().len());
                let outlook = format!("now {}", words::outlook(review, review.step()));
                canvas.line(
                    stage.status,
                    vec![
                        Span::styled(place, look.strong),
                        Span::styled(look.separator(), look.quiet),
                        outlook.into(),
                    ],
                );
            }
            None => canvas.line(stage.status, self.compact(stage.status.width, &look)),
        }
        notes::draw(canvas, stage.notes, &notes);
    }

    fn title(&self) -> String {
        format!("Review, {}", words::board(&self.review.setup().board))
    }

    fn hints(&self, _: &Suite) -> Vec<Hint> {
        with_ways_out(&[(Action::Up, "step"), (Action::Confirm, "Retry from here")])
    }
}

//! Text that scrolls when the window is too short for it.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::list;
use crate::tui::canvas::{Canvas, below, centred};
use crate::tui::keys::Action;

const WIDEST: u16 = 76;

/// How far a text has been scrolled.
#[derive(Debug, Default)]
pub(in crate::tui) struct Pager {
    first: usize,
}

impl Pager {
    /// The width to wrap text to in `body`, which leaves a column for the arrows.
    pub(in crate::tui) fn width(body: Rect) -> u16 {
        body.width.saturating_sub(2).min(WIDEST)
    }

    /// Moves through so many `lines` as `action` says.
    pub(in crate::tui) fn scroll(&mut self, action: Action, lines: usize, body: Rect) {
        // One row may have gone to a footnote.
        let height = usize::from(page(body).height.saturating_sub(1));
        let last = lines.saturating_sub(height);
        let first = self.first.min(last);
        self.first = match action {
            Action::Up => first.saturating_sub(1),
            Action::Down => first + 1,
            Action::Scroll { up: true } => first.saturating_sub(3),
            Action::Scroll { up: false } => first + 3,
            Action::PageUp | Action::Left => first.saturating_sub(height),
            Action::PageDown | Action::Right => first + height,
            Action::Home => 0,
            Action::End => last,
            _ => first,
        }
        .min(last);
    }

    /// Draws the `lines` that are in view, with arrows where there are more.
    pub(in crate::tui) fn draw(&self, canvas: &mut Canvas, lines: Vec<Line<'_>>) {
        let body = canvas.body;
        let tall = lines.len().max(24).try_into().unwrap_or(u16::MAX);
        let area = centred(page(body), Self::width(body) + 2, tall);
        let hidden = lines.len().saturating_sub(area.height.into());
        let first = self.first.min(hidden);
        canvas.lines(area, lines.into_iter().skip(first));
        list::arrows(canvas, area, first > 0, first < hidden, canvas.look.accent);
    }
}

fn page(body: Rect) -> Rect {
    below(body, u16::from(body.height > 14))
}

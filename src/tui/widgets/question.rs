//! A question with Yes and No, over the messages so that the board stays in view.

use ratatui::layout::{Margin, Rect};

use super::list;
use crate::tui::canvas::{Canvas, centred, row, shorten, wrap};

/// The buttons, by their place.
pub(in crate::tui) const ANSWERS: [&str; 2] = ["Yes", "No"];

/// Draws the question `text`. Nothing under it can be clicked.
pub(in crate::tui) fn draw(canvas: &mut Canvas, text: &str, selected: Option<usize>) {
    let (body, look) = (canvas.body, canvas.look);
    let boxed = body.height > 14;
    let home = canvas
        .messages
        .map_or(centred(body, 60, 0), |area| Rect { width: area.width.min(78), ..area });
    let lines = wrap(text, home.width.saturating_sub(if boxed { 4 } else { 0 }), look.strong);
    let height = (lines.len() as u16 + 1 + u16::from(boxed)).min(body.height);
    let y = if canvas.messages.is_some() { home.y } else { home.y.saturating_sub(height / 2) };
    let area = Rect { y: y.min(body.bottom() - height), height, ..home };
    canvas.targets.retain(|(target, _)| !target.intersects(body));
    canvas.clear(canvas.messages.unwrap_or(home));
    canvas.clear(area);
    let inner = if boxed { canvas.panel(area, "Question") } else { area };
    canvas.lines(Rect { height: inner.height.min(height.saturating_sub(1)), ..inner }, lines);
    // The buttons stand in the lower border, which keeps the box clear of the status line.
    let margin = u16::from(boxed);
    let foot = Rect {
        x: inner.x,
        width: inner.width.min(12 + 2 * margin),
        ..row(area, height.saturating_sub(1))
    };
    canvas.clear(foot);
    canvas.cursor = None;
    list::buttons(canvas, foot.inner(Margin::new(margin, 0)), &ANSWERS, selected);
}

/// Draws `text` across the heading, which leaves the rest of the screen as it is.
pub(in crate::tui) fn banner(canvas: &mut Canvas, text: &str) {
    announce(canvas, &shorten(text, canvas.buffer.area.width.saturating_sub(3)));
}

/// Draws `text` over the top of the screen, in as many rows as it needs.
pub(in crate::tui) fn announce(canvas: &mut Canvas, text: &str) {
    let (window, style) = (canvas.buffer.area, canvas.look.accent.reversed());
    let lines = wrap(text, window.width.saturating_sub(2), style);
    let area = Rect { height: window.height.min(lines.len() as u16), ..window };
    canvas.clear(area);
    canvas.lines(area.inner(Margin::new(1, 0)), lines);
    canvas.buffer.set_style(area, style);
}

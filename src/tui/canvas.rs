//! One frame being drawn, with where the cursor rests and what can be clicked.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::{Color, Style};
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType, Clear, Padding, Widget};

use super::keys::Action;
use super::terminal::Caret;
use super::theme::Look;
use crate::text::wrapping;

/// The output of drawing. Everything is clipped to the window, so no size can make it fail.
pub(super) struct Canvas {
    pub(super) buffer: Buffer,
    pub(super) look: Look,
    /// Between the heading and the key bar, less the `not saved` line if there is one.
    pub(super) body: Rect,
    pub(super) cursor: Option<Position>,
    pub(super) targets: Vec<(Rect, Action)>,
    /// Where the messages went, which is where a question goes.
    pub(super) messages: Option<Rect>,
    /// The row that the last disc has fallen to, while it is on its way.
    pub(super) falling: Option<usize>,
    /// Whether the terminal is to report clicks.
    pub(super) has_mouse: bool,
    /// Whether the bell rings with this frame.
    pub(super) rings: bool,
}

impl Canvas {
    /// A blank frame.
    pub(super) fn new(size: Size, look: Look) -> Self {
        let mut blank = Cell::EMPTY;
        blank.set_style(look.base);
        let buffer = Buffer::filled(Rect::from((Position::ORIGIN, size)), blank);
        let (body, targets) = (body(size), Vec::new());
        Self {
            buffer,
            look,
            body,
            cursor: None,
            targets,
            messages: None,
            falling: None,
            has_mouse: false,
            rings: false,
        }
    }

    /// The frame as the terminal can show it, and where the terminal's cursor rests in it.
    pub(super) fn finish(mut self) -> (Buffer, Option<Caret>) {
        self.look.adapt(&mut self.buffer);
        // Where the drawn cursor is plain to see, the terminal's own would only cover a mark.
        let visible = !self.look.is_rich();
        (self.buffer, self.cursor.map(|position| Caret { position, visible }))
    }

    /// Draws `line` on the first row of `area`.
    pub(super) fn line<'a>(&mut self, area: Rect, line: impl Into<Line<'a>>) {
        if area.height > 0 {
            line.into().render(row(area, 0).intersection(self.buffer.area), &mut self.buffer);
        }
    }

    /// Draws as many of `lines` as fit `area`.
    pub(super) fn lines<'a>(&mut self, area: Rect, lines: impl IntoIterator<Item = Line<'a>>) {
        for (row, line) in area.rows().zip(lines) {
            self.line(row, line);
        }
    }

    /// Blanks `area`.
    pub(super) fn clear(&mut self, area: Rect) {
        let area = area.intersection(self.buffer.area);
        Clear.render(area, &mut self.buffer);
        self.buffer.set_style(area, self.look.base);
    }

    /// Draws a box with `title`, and returns the room inside it.
    pub(super) fn panel(&mut self, area: Rect, title: &str) -> Rect {
        let title = Line::styled(format!(" {title} "), self.look.text);
        let block =
            Block::bordered().border_type(BorderType::Rounded).border_style(self.look.quiet);
        let block = block.title(title).padding(Padding::horizontal(1));
        let inner = block.inner(area);
        block.render(area.intersection(self.buffer.area), &mut self.buffer);
        inner
    }
}

/// The rows of a window that lie between its heading and its key bar, inside a margin.
pub(super) fn body(size: Size) -> Rect {
    Rect::new(1, 1, size.width.saturating_sub(2), size.height.saturating_sub(2))
}

/// One row of `area`; empty if there is no such row.
pub(super) fn row(area: Rect, index: u16) -> Rect {
    Rect { height: 1, ..below(area, index) }.intersection(area)
}

/// `area` without its first `rows`.
pub(super) fn below(area: Rect, rows: u16) -> Rect {
    let rows = rows.min(area.height);
    Rect { y: area.y + rows, height: area.height - rows, ..area }
}

/// A rectangle of at most this size in the middle of `area`.
pub(super) fn centred(area: Rect, width: u16, height: u16) -> Rect {
    let (width, height) = (width.min(area.width), height.min(area.height));
    Rect::new(area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height)
}

/// Writes `text` from a column and row, if those are in the buffer.
pub(super) fn put(buffer: &mut Buffer, x: u16, y: u16, text: &str, style: Style) {
    if buffer.area.contains(Position::new(x, y)) {
        // What is written over a shape must not inherit its reverse video.
        buffer.set_string(x, y, text, Style::new().not_reversed().patch(style));
    }
}

/// Writes `text` in the middle of the row `y` of `area`.
pub(super) fn put_centred(buffer: &mut Buffer, area: Rect, y: u16, text: &str, style: Style) {
    let spare = area.width.saturating_sub(text.chars().count() as u16);
    put(buffer, area.x + spare / 2, y, text, style);
}

/// `text` in lines of at most `width`.
pub(super) fn wrap(text: &str, width: u16, style: Style) -> Vec<Line<'static>> {
    textwrap::wrap(text, wrapping(usize::from(width).max(1)))
        .into_iter()
        .map(|line| Line::styled(line.into_owned(), style))
        .collect()
}

/// `text`, ending in an ellipsis if it is longer than `width`.
pub(super) fn shorten(text: &str, width: u16) -> String {
    let width = usize::from(width);
    if text.chars().count() <= width {
        return text.into();
    }
    text.chars().take(width.saturating_sub(1)).chain(['…']).collect()
}

/// Gives `area` a background.
pub(super) fn fill(buffer: &mut Buffer, area: Rect, colour: Color) {
    buffer.set_style(area.intersection(buffer.area), Style::new().bg(colour));
}

//! The place for a list, and the box beside it that shows the selected entry.

use ratatui::layout::{Rect, Size};
use ratatui::style::Style;
use ratatui::text::Line;

use crate::tui::canvas::{Canvas, below, centred, wrap};

/// The columns between the list and the panel.
const GAP: u16 = 1;
/// The sizes of a list and its panel together.
const USUAL: Size = Size::new(78, 19);
const LARGE: Size = Size::new(116, 29);
/// The smallest panel that is worth drawing.
const SMALLEST_PANEL: Size = Size::new(34, 11);

/// Draws a box that fills `area`, with `text` at its foot. Returns the place for a picture.
pub(in crate::tui) fn panel(canvas: &mut Canvas, area: Rect, title: &str, text: &str) -> Rect {
    let inner = canvas.panel(area, title);
    let text = wrap(text, inner.width, Style::new());
    // Most texts fit in three rows, so the picture seldom moves.
    let picture = Rect { height: inner.height.saturating_sub(text.len().max(3) as u16), ..inner };
    let words = below(inner, inner.height.saturating_sub(text.len().max(2) as u16));
    canvas.lines(words, text.into_iter().map(Line::centered));
    picture
}

/// Whether `room` holds the larger size of a list and its panel.
pub(in crate::tui) fn is_large(room: Size) -> bool {
    room.width >= LARGE.width && room.height >= LARGE.height
}

/// The size that a list and its panel take in `room`.
pub(in crate::tui) fn size(room: Size) -> Size {
    if is_large(room) {
        LARGE
    } else {
        Size::new(room.width.min(USUAL.width), room.height.min(USUAL.height))
    }
}

/// The middle of `room` as a list of this `width` and a panel, unless it is too small for both.
pub(in crate::tui) fn split(room: Rect, width: u16) -> Option<[Rect; 2]> {
    let size = size(room.as_size());
    let area = centred(room, size.width, size.height);
    let panel =
        Rect { x: area.x + width + GAP, width: area.width.checked_sub(width + GAP)?, ..area };
    let is_useful = panel.width >= SMALLEST_PANEL.width && panel.height >= SMALLEST_PANEL.height;
    is_useful.then_some([Rect { width, ..area }, panel])
}

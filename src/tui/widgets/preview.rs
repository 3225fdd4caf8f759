//! A list, and beside it a picture and a few words about the selected entry.

use ratatui::layout::{Rect, Size};
use ratatui::style::Style;
use ratatui::text::Line;

use super::{BoardView, board, list};
use crate::tui::canvas::{Canvas, below, centred, wrap};

/// The columns between the list and the panel.
const GAP: u16 = 1;
/// The sizes of a list and its panel together.
const USUAL: Size = Size::new(78, 19);
const LARGE: Size = Size::new(116, 29);
/// The smallest panel that is worth drawing.
const SMALLEST_PANEL: Size = Size::new(34, 11);

/// What is shown about the selected entry.
pub(in crate::tui) struct Preview<'a> {
    title: String,
    view: Option<BoardView<'a>>,
    text: String,
}

impl<'a> Preview<'a> {
    /// A `view` of a board, if any, under a `title` and above some `text`.
    pub(in crate::tui) fn new(
        title: impl Into<String>,
        view: impl Into<Option<BoardView<'a>>>,
        text: String,
    ) -> Self {
        Self { title: title.into(), view: view.into(), text }
    }

    /// Draws it as a panel that fills `area`. Returns the place of the picture.
    pub(in crate::tui) fn draw(&self, canvas: &mut Canvas, area: Rect) -> Rect {
        let inner = canvas.panel(area, &self.title);
        let text = wrap(&self.text, inner.width, Style::new());
        // Most texts fit in three rows, so the picture seldom moves.
        let rows = text.len().max(3) as u16;
        let picture = Rect { height: inner.height.saturating_sub(rows), ..inner };
        self.view.iter().for_each(|view| board::picture(canvas, view, picture));
        let words = below(inner, inner.height.saturating_sub(text.len().max(2) as u16));
        canvas.lines(words, text.into_iter().map(Line::centered));
        picture
    }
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

/// Draws `rows` and the preview. In a narrow window only the preview's words are kept.
pub(in crate::tui) fn draw(
    canvas: &mut Canvas,
    area: Rect,
    rows: &[Line<'_>],
    selected: usize,
    preview: &Preview<'_>,
) {
    let size = size(area.as_size());
    let area = centred(area, size.width, size.height);
    let width =
        (rows.iter().map(Line::width).max().unwrap_or(0) as u16 + 3).max(area.width * 3 / 10);
    let height = rows.len() as u16;
    let entry = |index: usize| rows[index].clone();
    if let Some([left, panel]) = split(area, width) {
        list::draw(canvas, centred(left, width, height), rows.len(), selected, entry);
        preview.draw(canvas, panel);
        return;
    }
    let text = wrap(&preview.text, area.width, Style::new());
    let needed = height + 1 + text.len() as u16;
    // The list stays put however long the words are.
    let area = below(area, area.height.saturating_sub(height + 4) / 2);
    let list = if needed <= area.height { height } else { area.height.saturating_sub(3) };
    let rows_area = Rect { height: list, ..centred(area, width, area.height) };
    list::draw(canvas, rows_area, rows.len(), selected, entry);
    let words = below(area, list + u16::from(needed <= area.height || text.len() < 3));
    canvas.lines(words, text.into_iter().map(Line::centered));
}

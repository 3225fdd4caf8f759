//! A list, and beside it a picture and a few words about the selected entry.

use ratatui::layout::{Rect, Size};
use ratatui::style::Style;
use ratatui::text::Line;

use super::{BoardView, list};
use crate::tui::canvas::{Canvas, below, centred, wrap};

const GAP: u16 = 2;

/// What is shown about the selected entry.
pub(in crate::tui) struct Preview<'a> {
    pub(in crate::tui) title: String,
    pub(in crate::tui) scene: BoardView<'a>,
    pub(in crate::tui) text: String,
}

/// The size that a preview takes in `room`.
pub(in crate::tui) fn size(room: Size) -> Size {
    let large = room.width >= 110 && room.height >= 26;
    if large { Size::new(104, 23) } else { Size::new(room.width.min(76), room.height.min(17)) }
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
        (rows.iter().map(Line::width).max().unwrap_or(0) as u16 + 4).max(area.width * 3 / 10);
    let height = rows.len() as u16;
    let entry = |index: usize| rows[index].clone();
    if area.width < width + GAP + 40 || area.height < 11 {
        let text = wrap(&preview.text, area.width, Style::new());
        let needed = height + 1 + text.len() as u16;
        // The list stays put however long the words are.
        let area = below(area, area.height.saturating_sub(height + 4) / 2);
        let list = if needed <= area.height { height } else { area.height.saturating_sub(3) };
        let rows_area = Rect { height: list, ..centred(area, width, area.height) };
        list::draw(canvas, rows_area, rows.len(), selected, entry);
        let words = below(area, list + u16::from(needed <= area.height || text.len() < 3));
        canvas.lines(words, text.into_iter().map(Line::centered));
        return;
    }
    list::draw(canvas, centred(Rect { width, ..area }, width, height), rows.len(), selected, entry);
    let frame = Rect { x: area.x + width + GAP, width: area.width - width - GAP, ..area };
    let inner = canvas.panel(frame, &preview.title);
    let text = wrap(&preview.text, inner.width, Style::new());
    let rows = text.len().max(2) as u16;
    let picture = below(Rect { height: inner.height.saturating_sub(rows.max(3)), ..inner }, 1);
    preview.scene.picture(canvas, picture);
    let words = below(inner, inner.height.saturating_sub(rows));
    canvas.lines(words, text.into_iter().map(Line::centered));
}

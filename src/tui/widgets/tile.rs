//! What a cell of the grid and a cell of the strip have in common: the mark and the cursor.

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::Style;

use crate::game::Mark;
use crate::tui::art;
use crate::tui::canvas::{centred, put, put_centred};
use crate::tui::theme::Look;

pub(super) fn middle(tile: Rect) -> u16 {
    tile.y + tile.height.saturating_sub(1) / 2
}

/// Whether a mark in `tile` leaves its first and last rows free.
pub(super) fn has_margin(tile: Rect) -> bool {
    tile.height >= 5
}

/// Draws `mark` as large as `tile` allows, or else as `letter`.
pub(super) fn mark(
    buffer: &mut Buffer,
    tile: Rect,
    mark: Mark,
    letter: char,
    style: Style,
    look: &Look,
) {
    let sides = if tile.width > 9 { 4 } else { 2 };
    let room =
        Size::new(tile.width.saturating_sub(sides), tile.height - 2 * u16::from(has_margin(tile)));
    match art::mark(mark, room, look) {
        Some(art) => {
            let area = centred(tile, art.size().width, art.size().height);
            for (y, row) in (area.y..).zip(art.0) {
                put(buffer, area.x, y, row, style);
            }
        }
        None => put_centred(buffer, tile, middle(tile), letter.encode_utf8(&mut [0; 4]), style),
    }
}

/// Draws the cursor: four corners where it can, and else a pair of brackets.
pub(super) fn cursor(buffer: &mut Buffer, tile: Rect, look: &Look) {
    let (left, right) = (tile.x, tile.right() - 1);
    if look.is_rich() && tile.height >= 2 && tile.width >= 5 {
        let (top, bottom) = (tile.y, tile.bottom() - 1);
        let corners = if has_margin(tile) && tile.width > 9 {
            ["┏━", "━┓", "┗━", "━┛"]
        } else {
            ["┏", "┓", "┗", "┛"]
        };
        let right = right + 1 - corners[0].chars().count() as u16;
        for ((x, y), corner) in
            [(left, top), (right, top), (left, bottom), (right, bottom)].into_iter().zip(corners)
        {
            put(buffer, x, y, corner, look.accent);
        }
    } else {
        // A narrow cell has no room inside, so the brackets take the place of its walls.
        let outside = u16::from(tile.width < 3);
        put(buffer, left.saturating_sub(outside), middle(tile), "[", look.accent);
        put(buffer, right + outside, middle(tile), "]", look.accent);
    }
}

/// Gives the blanks of `tile` the cursor's style. It cannot be seen, but a move of the cursor
/// then changes style once rather than at every corner, which saves a third of its bytes.
pub(super) fn prime(buffer: &mut Buffer, tile: Rect, look: &Look) {
    for point in tile.positions() {
        if let Some(cell) = buffer.cell_mut(point).filter(|cell| cell.symbol() == " ") {
            cell.set_style(look.accent);
        }
    }
}

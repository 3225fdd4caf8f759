//! What a cell of a grid and a cell of the strip have in common: the fill, the mark and the cursor.

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::{Color, Style};

use super::BoardView;
use crate::game::{Cell, Mark};
use crate::messages;
use crate::solver::Value;
use crate::tui::art;
use crate::tui::canvas::{centred, fill, put, put_centred};
use crate::tui::theme::Look;

/// The colours of a cell.
pub(super) struct TileStyle {
    /// Without one, the cell is outlined.
    pub(super) face: Option<Color>,
    pub(super) edge: Option<Color>,
    pub(super) mark: Style,
}

/// The colours of `cell`. The line that `decided` the game is filled with the colour of its marks.
pub(super) fn style(view: &BoardView<'_>, cell: Cell, decided: bool, look: &Look) -> TileStyle {
    let mark = view.number(cell).map(|(_, side)| side).or(view.mark(cell));
    let mark = look.in_cell().mark(mark.unwrap_or(Mark::X));
    match look.cells() {
        None => TileStyle { face: None, edge: None, mark },
        Some(cells) if decided => {
            TileStyle { face: mark.fg, edge: mark.fg, mark: mark.fg(cells.shade) }
        }
        Some(cells) if view.last == Some(cell) => {
            TileStyle { face: Some(cells.last), edge: Some(cells.last), mark }
        }
        Some(cells) => TileStyle { face: Some(cells.face), edge: Some(cells.shade), mark },
    }
}

/// Fills `tile`, and gives its blanks the cursor's style. That cannot be seen, but a move of the
/// cursor then changes style once rather than at every corner, which saves a third of its bytes.
pub(super) fn background(buffer: &mut Buffer, tile: Rect, colour: Option<Color>, look: &Look) {
    colour.into_iter().for_each(|colour| fill(buffer, tile, colour));
    for point in tile.positions() {
        if let Some(cell) = buffer.cell_mut(point).filter(|cell| cell.symbol() == " ") {
            cell.set_style(look.in_cell().accent);
        }
    }
}

/// Where there are no colours, puts `tile` in reverse video.
pub(super) fn reverse(buffer: &mut Buffer, tile: Rect, look: &Look) {
    if !look.has_colour() {
        buffer.set_style(tile.intersection(buffer.area), Style::new().reversed());
    }
}

/// Adds half of the row `y` to the top or bottom of `tile`, where the terminal can.
pub(super) fn edge(buffer: &mut Buffer, tile: Rect, y: u16, colour: Color, look: &Look) {
    let half_block = if y < tile.y { "▄" } else { "▀" };
    if look.has_blocks() {
        put(buffer, tile.x, y, &half_block.repeat(tile.width.into()), colour.into());
    }
}

/// The row of `tile` that a letter goes in.
pub(super) fn middle(tile: Rect) -> u16 {
    tile.y + tile.height.saturating_sub(1) / 2
}

/// Whether a mark in `tile` leaves its first and last rows free.
pub(super) fn has_margin(tile: Rect) -> bool {
    tile.height >= 5
}

/// Draws `mark` as large as `tile` allows, or else as a letter. One with a `number` is a letter
/// and that number.
pub(super) fn mark(
    buffer: &mut Buffer,
    tile: Rect,
    (mark, number): (Mark, Option<usize>),
    style: Style,
    look: &Look,
) {
    if let Some(number) = number {
        let text = format!("{}{number}", mark.capital());
        let text = &text[usize::from(text.len() > tile.width.into())..];
        return put_centred(buffer, tile, middle(tile), text, style);
    }
    let sides = match tile.width {
        ..5 => 0,
        5..9 => 2,
        _ => 4,
    };
    let room = Size::new(tile.width - sides, tile.height - 2 * u16::from(has_margin(tile)));
    if let Some(art) = art::mark(mark, room, look) {
        let area = centred(tile, art.size().width, art.size().height);
        (area.y..).zip(art.0).for_each(|(y, row)| put(buffer, area.x, y, row, style));
    } else {
        put_centred(buffer, tile, middle(tile), &mark.capital().to_string(), style);
    }
}

/// The value of a move, in as many words as `tile` has room for.
pub(super) fn value(value: Value, tile: Rect) -> String {
    let texts = [messages::prospect(value), messages::badge(value)]
        .into_iter()
        .skip(usize::from(!has_margin(tile)));
    texts
        .into_iter()
        .find(|text| text.len() <= tile.width.into())
        .unwrap_or(messages::letter(value.verdict).into())
}

/// Draws the cursor: four corners where it can, and else a pair of brackets. They go `outside`
/// the cell, in place of its borders, if it has no room for them.
pub(super) fn cursor(buffer: &mut Buffer, tile: Rect, outside: bool, look: &Look) {
    let (left, right) = (tile.x.saturating_sub(outside.into()), tile.right() - u16::from(!outside));
    let style = if outside { look.accent } else { look.in_cell().accent };
    if look.is_rich() && tile.height >= 2 {
        let (top, bottom) = (tile.y, tile.bottom() - 1);
        let corners = if has_margin(tile) {
            ["┏━", "━┓", "┗━", "━┛"]
        } else {
            ["┏", "┓", "┗", "┛"]
        };
        let right = right + 1 - corners[0].chars().count() as u16;
        for ((x, y), corner) in
            [(left, top), (right, top), (left, bottom), (right, bottom)].into_iter().zip(corners)
        {
            put(buffer, x, y, corner, style);
        }
    } else {
        put(buffer, left, middle(tile), "[", style);
        put(buffer, right, middle(tile), "]", style);
    }
}

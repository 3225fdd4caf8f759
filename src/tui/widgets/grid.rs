//! The Tic-Tac-Toe grid.

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::widgets::{Block, BorderType, Widget};

use super::{Scene, tile};
use crate::game::Cell;
use crate::tui::canvas::{centred, put, put_centred};
use crate::tui::theme::Look;
use crate::words;

/// The sizes of a cell, largest first. Each looks about square.
const TILES: [(u16, u16); 6] = [(25, 11), (21, 9), (15, 7), (11, 5), (9, 3), (7, 1)];

pub(super) struct GridView<'a> {
    pub(super) scene: &'a Scene<'a>,
    pub(super) look: &'a Look,
}

impl GridView<'_> {
    /// The largest grid that fits `room`, or the smallest.
    pub(super) fn size(room: Size) -> Size {
        let sizes = TILES.map(|(width, height)| Size::new(3 * width + 2, 3 * height + 2));
        let fits = |size: &Size| size.width <= room.width && size.height <= room.height;
        sizes.into_iter().find(fits).unwrap_or(sizes[TILES.len() - 1])
    }

    pub(super) fn tiles(area: Rect) -> Vec<(Cell, Rect)> {
        let size = Self::size(area.as_size());
        let corner = centred(area, size.width, size.height);
        let (width, height) = (size.width / 3, size.height / 3);
        let tile = |cell: u16| {
            Rect::new(
                corner.x + cell % 3 * (width + 1),
                corner.y + cell / 3 * (height + 1),
                width,
                height,
            )
        };
        (0..9).map(|cell| (Cell::new(cell.into()), tile(cell))).collect()
    }

    fn lines(&self, buffer: &mut Buffer, cell: Cell, tile: Rect) {
        let (wall, floor) = (cell.index() % 3 < 2, cell.index() < 6);
        for y in (tile.y..tile.bottom()).filter(|_| wall) {
            put(buffer, tile.right(), y, "│", self.look.quiet);
        }
        if floor {
            let line = "─".repeat(tile.width.into()) + if wall { "┼" } else { "" };
            put(buffer, tile.x, tile.bottom(), &line, self.look.quiet);
        }
    }

    /// The number of an empty cell, and its value if values are on.
    fn label(&self, buffer: &mut Buffer, cell: Cell, tile: Rect) {
        let (y, number) = (tile::middle(tile), cell.to_string());
        let Some(option) = self.scene.values.and_then(|values| values.of(cell)) else {
            return put_centred(buffer, tile, y, &number, self.look.quiet);
        };
        let style = self.look.verdict(option.verdict());
        if tile.height == 1 {
            put(buffer, tile.x + 1, y, &number, self.look.quiet);
            return put(buffer, tile.x + 3, y, &words::badge(option.value), style);
        }
        let forecast = words::forecast(option.value).replacen("a ", "", 1);
        let roomy = tile::has_margin(tile) && forecast.len() <= tile.width.into();
        put_centred(buffer, tile, y, &number, self.look.quiet);
        put_centred(
            buffer,
            tile,
            y + 1,
            &if roomy { forecast } else { words::badge(option.value) },
            style,
        );
    }

    fn emphasis(&self, buffer: &mut Buffer, cell: Cell, tile: Rect) {
        let (scene, look, y) = (self.scene, self.look, tile::middle(tile));
        let mut flank = |left, right, inset, style| {
            put(buffer, tile.x + inset, y, left, style);
            put(buffer, tile.right() - 1 - inset, y, right, style);
        };
        if scene.is_in_three(cell) && tile::has_margin(tile) {
            let frame = Block::bordered().border_type(BorderType::Double).border_style(look.good);
            frame.render(tile.intersection(buffer.area), buffer);
        } else if scene.is_in_three(cell) {
            flank("═", "═", u16::from(tile.height == 1), look.good);
        } else if scene.picked.contains(cell) {
            // Inside the brackets of the cursor, wherever the mark leaves room.
            let inset = tile::has_margin(tile) || (tile.height == 1 && scene.values.is_none());
            flank("»", "«", inset.into(), look.good);
        }
        if scene.last == Some(cell) {
            match (tile::has_margin(tile), tile.height) {
                (true, _) => put_centred(buffer, tile, tile.y, "•", look.strong),
                (false, 1) => put(buffer, tile.x + 4, y, "•", look.strong),
                (false, _) => put(buffer, tile.right() - 2, tile.y, "•", look.strong),
            }
        }
    }
}

impl Widget for GridView<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        for (cell, tile) in Self::tiles(area) {
            self.lines(buffer, cell, tile);
            match self.scene.mark(cell) {
                Some(mark) => {
                    // At three rows the wider art would leave no room for the signs beside it.
                    let room = if tile.height == 3 { centred(tile, 7, 3) } else { tile };
                    let letter = mark.letter().to_ascii_uppercase();
                    tile::mark(buffer, room, mark, letter, self.look.mark(mark), self.look);
                }
                None => self.label(buffer, cell, tile),
            }
            self.emphasis(buffer, cell, tile);
            if self.scene.cursor == Some(cell) {
                tile::cursor(buffer, tile, self.look);
            }
            tile::prime(buffer, tile, self.look);
        }
    }
}

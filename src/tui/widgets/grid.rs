//! A grid, or several side by side.

mod layout;

pub(super) use layout::GridLayout;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::{Block, BorderType, Widget};

use super::BoardView;
use super::tile::{self, TileStyle};
use crate::game::{Cell, Cells};
use crate::tui::canvas::{put, put_centred};
use crate::tui::theme::Look;

/// Draws a position on its grids.
pub(super) struct GridWidget<'a> {
    pub(super) view: &'a BoardView<'a>,
    pub(super) layout: GridLayout,
    pub(super) look: &'a Look,
}

impl GridWidget<'_> {
    fn lines(&self, buffer: &mut Buffer, cell: Cell, tile: Rect) {
        let (shape, (column, row)) = (self.layout.shape, self.layout.place(cell));
        let (has_right, has_below) =
            ((column + 1) % shape.columns() != 0, (row + 1) % shape.rows() != 0);
        for y in (tile.y..tile.bottom()).filter(|_| has_right) {
            // A line that stops short leaves space around the grid at no cost in rows.
            let piece = match tile.height > 1 {
                true if y == tile.y && row % shape.rows() == 0 => "╷",
                true if y + 1 == tile.bottom() && !has_below => "╵",
                _ => "│",
            };
            put(buffer, tile.right(), y, piece, self.look.quiet);
        }
        if has_below && self.layout.has_row_gaps {
            let line = "─".repeat(tile.width.into()) + if has_right { "┼" } else { "" };
            put(buffer, tile.x, tile.bottom(), &line, self.look.quiet);
        }
    }

    /// The number of an empty cell, with its value or a dot if it is unsafe.
    fn label(&self, buffer: &mut Buffer, cell: Cell, tile: Rect, is_unsafe: bool) {
        let (y, number, look) = (tile::middle(tile), cell.to_string(), self.look.in_cell());
        let sign = match self.view.values.and_then(|values| values.of(cell)) {
            Some(option) => Some((tile::value(option.value, tile), look.verdict(option.verdict()))),
            None => is_unsafe.then(|| ("·".into(), look.bad)),
        };
        match (sign, tile.height, tile.width) {
            (None, ..) => put_centred(buffer, tile, y, &number, look.quiet),
            (Some((sign, style)), 1, ..7) => put_centred(buffer, tile, y, &sign, style),
            (Some((sign, style)), 1, _) => {
                put(buffer, tile.x + 1, y, &number, look.quiet);
                put(buffer, tile.x + 2 + number.len() as u16, y, &sign, style);
            }
            (Some((sign, style)), ..) => {
                put_centred(buffer, tile, y, &number, look.quiet);
                put_centred(buffer, tile, y + 1, &sign, style);
            }
        }
    }

    /// The line that ended the game, the cells spoken of and the last move.
    fn emphasis(&self, buffer: &mut Buffer, cell: Cell, tile: Rect, decided: bool) {
        let (view, look, y) = (self.view, self.look.in_cell(), tile::middle(tile));
        if decided && look.cells().is_some() {
            return;
        } else if decided && tile::has_margin(tile) {
            let frame = Block::bordered().border_type(BorderType::Double).border_style(look.good);
            frame.render(tile.intersection(buffer.area), buffer);
        } else if decided {
            for (x, y) in tile.rows().flat_map(|row| [(row.x, row.y), (row.right() - 1, row.y)]) {
                put(buffer, x, y, "║", look.good);
            }
            return;
        } else if view.picked.contains(cell) {
            // Inside the brackets of the cursor, wherever the mark leaves room.
            let inset = u16::from(
                tile::has_margin(tile)
                    || (tile.height == 1 && tile.width > 5 && view.values.is_none()),
            );
            let y = y + u16::from(
                tile.height == 2 && view.values.is_none() && view.position.is_marked(cell),
            );
            put(buffer, tile.x + inset, y, "»", look.good);
            if tile.width > 3 {
                put(buffer, tile.right() - 1 - inset, y, "«", look.good);
            }
        }
        if view.last == Some(cell) {
            match (tile::has_margin(tile), tile.height) {
                (true, _) => put_centred(buffer, tile, tile.y, "•", look.strong),
                (false, 1) => put(buffer, tile.x + tile.width / 2 + 1, y, "•", look.strong),
                (false, rows) => {
                    put(buffer, tile.x + tile.width / 2 + rows, tile.y, "•", look.strong)
                }
            }
        }
    }
}

impl Widget for GridWidget<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let (view, look, tiles) = (self.view, self.look, self.layout.tiles(area));
        let (deciding, unsafe_cells) = (view.deciding(), view.unsafe_cells());
        let shape = self.layout.shape;
        let last_panel =
            deciding.first().map_or(Cells::default(), |cell| shape.panel(shape.panel_of(cell)));
        let out_of_play = view.position.finished().minus(last_panel);
        for &(cell, tile) in &tiles {
            let is_out = out_of_play.contains(cell);
            let TileStyle { mut face, edge, mark } =
                tile::style(view, cell, deciding.contains(cell), look);
            let style = if is_out { look.in_cell().quiet } else { mark };
            match view.mark(cell) {
                Some(mark) => {
                    tile::mark(buffer, tile, (mark, view.number(cell).map(|it| it.0)), style, look)
                }
                None if !is_out => self.label(buffer, cell, tile, unsafe_cells.contains(cell)),
                None => tile.rows().for_each(|row| {
                    let style = look.cells().map_or(look.quiet, |cells| cells.face.into());
                    put(buffer, row.x, row.y, &"░".repeat(row.width.into()), style)
                }),
            }
            match look.cells() {
                None => self.lines(buffer, cell, tile),
                Some(cells) if is_out => face = Some(cells.shade),
                Some(cells) if self.layout.has_edge => {
                    tile::edge(buffer, tile, tile.bottom(), edge.unwrap_or(cells.shade), look)
                }
                // Rows that touch are told apart as on a chessboard.
                Some(cells) if !self.layout.has_row_gaps && face == Some(cells.face) => {
                    let (column, row) = self.layout.place(cell);
                    face = Some(if (column + row) % 2 == 0 { cells.face } else { cells.shade });
                }
                Some(_) => {}
            }
            tile::background(buffer, tile, face, look);
        }
        // Afterwards, since a neighbour's border would cover a bracket.
        for &(cell, tile) in &tiles {
            self.emphasis(buffer, cell, tile, deciding.contains(cell));
            if view.cursor == Some(cell) {
                tile::cursor(buffer, tile, tile.width < 5, look);
            }
            if deciding.contains(cell) || view.last == Some(cell) {
                tile::reverse(buffer, tile, look);
            }
        }
        let captions = if self.layout.captions { view.captions() } else { Vec::new() };
        for (panel, caption) in tiles.chunks(shape.area()).zip(captions) {
            let whole = panel[0].1.union(panel[panel.len() - 1].1);
            let y = whole.bottom() + u16::from(self.layout.has_edge);
            put_centred(buffer, whole, y, &caption, look.good);
        }
    }
}

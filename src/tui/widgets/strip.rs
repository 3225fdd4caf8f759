//! The strip. Each row has, from the top: cell numbers, the cells in their box, and the safe runs.

mod layout;

pub(super) use layout::StripLayout;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use ratatui::widgets::Widget;

use super::BoardView;
use super::tile::{self, TileStyle};
use crate::game::{Cell, Mark};
use crate::messages;
use crate::solver::{Aid, worth};
use crate::tui::canvas::{put, put_centred};
use crate::tui::theme::Look;

/// Draws a position on the strip.
pub(super) struct StripWidget<'a> {
    pub(super) view: &'a BoardView<'a>,
    pub(super) layout: StripLayout,
    pub(super) look: &'a Look,
}

impl StripWidget<'_> {
    /// The cells of the cursor's page; with no cursor, of the last move's.
    pub(super) fn tiles(&self, area: Rect) -> Vec<(Cell, Rect)> {
        let layout = self.layout;
        let tile = |slot: usize| {
            let x = area.x + 1 + (slot % layout.per_row) as u16 * (layout.tile.width + 1);
            let y = area.y
                + 1
                + u16::from(layout.number_row)
                + (slot / layout.per_row) as u16 * layout.pitch();
            Rect::new(x, y, layout.tile.width, layout.tile.height)
        };
        let page = layout.page(self.view.cursor.or(self.view.last).map_or(0, Cell::index));
        page.enumerate().map(|(slot, cell)| (Cell::new(cell), tile(slot))).collect()
    }

    /// The box of a cell, which is left open where the strip goes on in another row.
    fn borders(&self, buffer: &mut Buffer, cell: Cell, tile: Rect) {
        let ends = |boundary: usize, corners| match boundary {
            _ if boundary == 0 || boundary == self.view.position.size() => corners,
            _ if boundary.is_multiple_of(self.layout.per_row) => ["┄", " ", "┄"],
            _ => ["┬", "│", "┴"],
        };
        let (left, right) =
            (ends(cell.index(), ["╭", "│", "╰"]), ends(cell.index() + 1, ["╮", "│", "╯"]));
        for y in tile.y - 1..=tile.bottom() {
            let part = usize::from(y >= tile.y) + usize::from(y == tile.bottom());
            let between = if part == 1 { " " } else { "─" }.repeat(tile.width.into());
            let style = self.look.quiet;
            put(buffer, tile.x - 1, y, left[part], style);
            put(buffer, tile.right(), y, right[part], style);
            if part != 1 {
                put(buffer, tile.x, y, &between, style);
            }
        }
    }

    /// A filled cell has half of each border's row, unless its number stands there.
    fn edges(&self, buffer: &mut Buffer, tile: Rect, colour: Color) {
        if self.layout.number_row {
            tile::edge(buffer, tile, tile.y - 1, colour, self.look);
        }
        tile::edge(buffer, tile, tile.bottom(), colour, self.look);
    }

    fn contents(&self, buffer: &mut Buffer, cell: Cell, tile: Rect, mark: Style, is_unsafe: bool) {
        let (view, look, y) = (self.view, &self.look.in_cell(), tile::middle(tile));
        let numbers = tile.y - 1 - u16::from(self.layout.number_row);
        put_centred(buffer, tile, numbers, &cell.to_string(), self.look.quiet);
        match view.values.and_then(|values| values.of(cell)) {
            _ if view.position.is_marked(cell) => {
                tile::mark(buffer, tile, (Mark::X, view.number(cell).map(|it| it.0)), mark, look)
            }
            // The dots stay, so that the runs stand out from the cells that lose at once.
            Some(option) if !is_unsafe || tile.height > 1 => {
                let style = if is_unsafe { look.quiet } else { look.verdict(option.verdict()) };
                put_centred(buffer, tile, y, &tile::value(option.value, tile), style);
            }
            _ if is_unsafe => put_centred(buffer, tile, y, "·", look.quiet),
            _ => {}
        }
    }

    /// The line that ended the game, the picked cells, the cursor and the last move, on the borders.
    fn emphasis(&self, buffer: &mut Buffer, cell: Cell, tile: Rect, decided: bool) {
        let (view, look) = (self.view, self.look);
        let [top, bottom] = [tile.y - 1, tile.bottom()];
        // A number that stands in the top border keeps its place.
        let upper = if self.layout.number_row { top } else { bottom };
        if view.cursor == Some(cell) {
            let is_full = tile.width < 5 && (view.values.is_some() || tile.height > 1);
            let touches_mark = tile.width < 9 && tile.height > 1 && view.position.is_marked(cell);
            tile::cursor(buffer, tile, tile.width < 3 || is_full || touches_mark, look);
        }
        if decided || view.last == Some(cell) {
            tile::reverse(buffer, tile, look);
        }
        if look.cells().is_some() {
            return;
        }
        for y in [upper, bottom] {
            if decided {
                put(buffer, tile.x, y, &"═".repeat(tile.width.into()), look.good);
            } else if view.picked.contains(cell) {
                put_centred(buffer, tile, y, "◆", look.good);
            }
        }
        if view.last == Some(cell) {
            put_centred(buffer, tile, upper, "•", look.strong);
        }
    }

    /// The signs of a picked cell and of the last move, in a filled cell's lower edge, which grows
    /// to a whole row to hold them.
    fn signs(&self, buffer: &mut Buffer, cell: Cell, tile: Rect, face: Color) {
        let (sign, style) = match self.view {
            view if view.picked.contains(cell) => ("◆", self.look.in_cell().good),
            view if view.last == Some(cell) => ("•", self.look.in_cell().strong),
            _ => return,
        };
        let row = format!("{sign:^0$}", usize::from(tile.width));
        put(buffer, tile.x, tile.bottom(), &row, style.bg(face));
    }

    /// A bracket under each run, left open where it goes on in another row. The widest piece has
    /// the label.
    fn runs(&self, buffer: &mut Buffer, tiles: &[(Cell, Rect)]) {
        for run in self.view.position.runs() {
            let inside: Vec<_> =
                tiles.iter().filter(|(cell, _)| run.contains(&cell.index())).collect();
            let mut widest = Rect::ZERO;
            for piece in inside.chunk_by(|a, b| a.1.y == b.1.y) {
                let (first, last) = (piece[0], piece[piece.len() - 1]);
                let span = Rect::new(
                    first.1.x - 1,
                    first.1.bottom() + 1,
                    last.1.right() + 2 - first.1.x,
                    1,
                );
                let left = if first.0.index() == run.start { "╰" } else { "┄" };
                let right = if last.0.index() + 1 == run.end { "╯" } else { "┄" };
                let bracket = [left, &"─".repeat((span.width - 2).into()), right].concat();
                put(buffer, span.x, span.y, &bracket, self.look.quiet);
                widest = if span.width > widest.width { span } else { widest };
            }
            if !widest.is_empty() {
                self.label(buffer, widest, run.len());
            }
        }
    }

    /// "5 cells" or "worth *2", or both, in as many words as `span` has room for.
    fn label(&self, buffer: &mut Buffer, span: Rect, length: usize) {
        let (cells, star) = (messages::count(length, "cell"), format!("*{}", worth(length)));
        let worth = format!("worth {star}");
        let (texts, least) = match (self.view.aid >= Aid::OnBoard, self.view.worths) {
            (true, true) => {
                (vec![format!("{cells}, {worth}"), format!("{cells}, {star}"), worth], star)
            }
            (true, false) => (vec![cells], length.to_string()),
            (false, _) => (vec![worth], star),
        };
        let mut padded = texts.iter().chain([&least]).map(|text| format!(" {text} "));
        let text = padded.find(|text| text.len() + 2 <= span.width.into()).unwrap_or(least.clone());
        let style = if self.view.worths { self.look.good } else { self.look.strong };
        put_centred(buffer, span, span.y, &text, style);
    }
}

impl Widget for &StripWidget<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let (view, tiles) = (self.view, self.tiles(area));
        let (deciding, unsafe_cells) = (view.deciding(), view.unsafe_cells());
        for &(cell, tile) in &tiles {
            let TileStyle { mut face, mark, .. } =
                tile::style(view, cell, deciding.contains(cell), self.look);
            if unsafe_cells.contains(cell) {
                face = self.look.cells().map(|cells| cells.shade);
            }
            match face {
                Some(colour) => self.edges(buffer, tile, colour),
                None => self.borders(buffer, cell, tile),
            }
            self.contents(buffer, cell, tile, mark, unsafe_cells.contains(cell));
            tile::background(buffer, tile, face, self.look);
            if let Some(face) = face.filter(|_| !deciding.contains(cell)) {
                self.signs(buffer, cell, tile, face);
            }
        }
        // Afterwards, since a neighbour's border would cover the cursor.
        for &(cell, tile) in &tiles {
            self.emphasis(buffer, cell, tile, deciding.contains(cell));
        }
        if view.shows_runs() && view.position.outcome().is_none() {
            self.runs(buffer, &tiles);
        }
    }
}

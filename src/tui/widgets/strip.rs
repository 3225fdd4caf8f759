//! The Treblecross strip: always one row, which turns by pages above a map when it is too long.
//!
//! From the top: cell numbers, the cells in their box, values, safe runs, and the map.

use std::ops::Range;

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::widgets::Widget;

use super::{Scene, tile};
use crate::game::{Cell, Mark};
use crate::tui::canvas::{centred, put, put_centred};
use crate::tui::theme::Look;
use crate::words;

/// The sizes of a cell, largest first.
const TILES: [(u16, u16); 9] =
    [(19, 9), (15, 7), (9, 5), (7, 5), (7, 3), (5, 2), (3, 1), (2, 1), (1, 1)];
/// The rows besides the cells: numbers, two walls, values and runs.
const TRIM: u16 = 5;

pub(super) struct StripView<'a> {
    pub(super) scene: &'a Scene<'a>,
    pub(super) look: &'a Look,
}

/// How a strip fits a room.
struct Fit {
    tile: Size,
    shown: usize,
    size: Size,
}

impl Fit {
    fn new(cells: usize, room: Size) -> Self {
        let width = |shown: usize, tile: u16| shown as u16 * (tile + 1) + 1;
        let whole = TILES.into_iter().find(|&(wide, tall)| {
            width(cells, wide) <= room.width && (tall + TRIM <= room.height || tall == 1)
        });
        let (wide, tall) = whole.unwrap_or((3, 1));
        // Flat cells look lost in a tall window.
        let tall = if (wide, tall) == (3, 1) && room.height >= 20 { 3 } else { tall };
        let (shown, margins, map) = match whole {
            Some(_) => (cells, 0, 0),
            None => (usize::from(room.width.saturating_sub(5) / 4).clamp(1, cells), 4, 1),
        };
        let size = Size::new(width(shown, wide) + margins, (tall + TRIM + map).min(room.height));
        Self { tile: Size::new(wide, tall), shown, size }
    }
}

impl StripView<'_> {
    pub(super) fn size(cells: usize, room: Size) -> Size {
        Fit::new(cells, room).size
    }

    pub(super) fn tiles(&self, area: Rect) -> Vec<(Cell, Rect)> {
        let fit = Fit::new(self.scene.position.size(), area.as_size());
        let pitch = fit.tile.width + 1;
        let corner = centred(area, fit.shown as u16 * pitch + 1, fit.size.height);
        let tile = |slot: u16| {
            Rect::new(corner.x + 1 + slot * pitch, corner.y + 2, fit.tile.width, fit.tile.height)
        };
        self.page(fit.shown).zip(0..).map(|(cell, slot)| (Cell::new(cell), tile(slot))).collect()
    }

    /// The cursor's page; with no cursor, the cells around the three or the last move.
    fn page(&self, shown: usize) -> Range<usize> {
        let scene = self.scene;
        let centre = scene.position.three().map(|line| line[1]).or(scene.last);
        let first = match scene.cursor {
            Some(cursor) => cursor.index() / shown * shown,
            None => centre.map_or(0, |centre| centre.index().saturating_sub(shown / 2)),
        };
        let first = first.min(scene.position.size() - shown);
        first..first + shown
    }

    fn walls(&self, buffer: &mut Buffer, cell: Cell, tile: Rect) {
        let [top, bottom] = [tile.y - 1, tile.bottom()];
        let left = if cell.index() == 0 { ["╭", "╰"] } else { ["┬", "┴"] };
        let right = if cell.index() + 1 == self.scene.position.size() {
            ["╮", "╯"]
        } else {
            ["┬", "┴"]
        };
        let edge = "─".repeat(tile.width.into());
        for (side, y) in [top, bottom].into_iter().enumerate() {
            put(buffer, tile.x - 1, y, &[left[side], &edge, right[side]].concat(), self.look.quiet);
        }
        for (x, y) in (tile.y..bottom).flat_map(|y| [(tile.x - 1, y), (tile.right(), y)]) {
            put(buffer, x, y, "│", self.look.quiet);
        }
    }

    fn contents(&self, buffer: &mut Buffer, cell: Cell, tile: Rect) {
        let (scene, look) = (self.scene, self.look);
        // Where numbers would touch, only every other one is written.
        if tile.width > 1 || scene.position.size() <= 10 || cell.index().is_multiple_of(2) {
            put_centred(buffer, tile, tile.y - 2, &cell.to_string(), look.quiet);
        }
        let is_unsafe = |runs: &Vec<(Range<usize>, String)>| {
            !runs.iter().any(|run| run.0.contains(&cell.index()))
        };
        if scene.position.is_marked(cell) {
            tile::mark(buffer, tile, Mark::X, 'x', look.mark(Mark::X), look);
        } else if scene.runs.as_ref().is_some_and(is_unsafe) {
            put_centred(buffer, tile, tile::middle(tile), "·", look.quiet);
        }
        if let Some(option) = scene.values.and_then(|values| values.of(cell)) {
            let mut badge = words::badge(option.value);
            if badge.len() > tile.width.into() {
                badge.truncate(1);
            }
            put_centred(buffer, tile, tile.bottom() + 1, &badge, look.verdict(option.verdict()));
        }
    }

    /// The three, the picked cells, the last move and the cursor, which are told on the walls.
    fn emphasis(&self, buffer: &mut Buffer, cell: Cell, tile: Rect) {
        let (scene, look) = (self.scene, self.look);
        let [top, bottom] = [tile.y - 1, tile.bottom()];
        for y in [top, bottom] {
            if scene.is_in_three(cell) {
                put(buffer, tile.x, y, &"═".repeat(tile.width.into()), look.good);
            } else if scene.picked.contains(cell) {
                put_centred(buffer, tile, y, "◆", look.good);
            }
        }
        if scene.last == Some(cell) {
            put_centred(buffer, tile, top, "•", look.strong);
        }
        if scene.cursor == Some(cell) {
            tile::cursor(buffer, tile, look);
            if look.is_rich() && tile.width < 5 {
                put_centred(buffer, tile, bottom, "▲", look.accent);
            }
        }
    }

    /// A bracket under each visible run, left open where the run goes off the page.
    fn runs(&self, buffer: &mut Buffer, tiles: &[(Cell, Rect)], y: u16) {
        for (run, label) in self.scene.runs.iter().flatten() {
            let mut inside = tiles.iter().filter(|(cell, _)| run.contains(&cell.index()));
            let Some(first) = inside.next() else { continue };
            let last = inside.next_back().unwrap_or(first);
            let span = Rect::new(first.1.x - 1, y, last.1.right() + 2 - first.1.x, 1);
            let left = if first.0.index() == run.start { "╰" } else { "─" };
            let right = if last.0.index() + 1 == run.end { "╯" } else { "─" };
            put(
                buffer,
                span.x,
                y,
                &[left, &"─".repeat((span.width - 2).into()), right].concat(),
                self.look.quiet,
            );
            // "4 cells" and "worth 4" give way to "4".
            let roomy = usize::from(span.width) >= label.len() + 4;
            let label =
                if roomy { label } else { label.trim_matches(|c: char| !c.is_ascii_digit()) };
            let pad = if usize::from(span.width) >= label.len() + 4 { " " } else { "" };
            put_centred(buffer, span, y, &[pad, label, pad].concat(), self.look.strong);
        }
    }

    /// The whole strip in little: a line for the page, dots for the rest, and every x.
    fn map(&self, buffer: &mut Buffer, area: Rect, y: u16, page: Range<usize>) {
        let (scene, look, size) = (self.scene, self.look, self.scene.position.size());
        let scale = size.div_ceil(usize::from(area.width.saturating_sub(5)).max(1));
        let length = size.div_ceil(scale) as u16;
        let x = centred(area, length + 5, 1).x + 2;
        put(buffer, x - 2, y, "0", look.quiet);
        put(buffer, x + length + 1, y, &(size - 1).to_string(), look.quiet);
        for (x, first) in (x..).zip((0..size).step_by(scale)) {
            let any = |test: &dyn Fn(Cell) -> bool| (first..first + scale).map(Cell::new).any(test);
            let (symbol, style) = if any(&|cell| scene.last == Some(cell)) {
                ("X", look.mark(Mark::X))
            } else if any(&|cell| scene.position.is_marked(cell)) {
                ("x", look.mark(Mark::X))
            } else if any(&|cell| page.contains(&cell.index())) {
                ("━", look.accent)
            } else {
                ("·", look.quiet)
            };
            put(buffer, x, y, symbol, style);
        }
    }
}

impl Widget for &StripView<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let tiles = self.tiles(area);
        let (Some(&(first, left)), Some(&(last, right))) = (tiles.first(), tiles.last()) else {
            return;
        };
        for &(cell, tile) in &tiles {
            self.walls(buffer, cell, tile);
            self.contents(buffer, cell, tile);
        }
        // Afterwards, since a neighbour's wall would cover a bracket.
        for &(cell, tile) in &tiles {
            self.emphasis(buffer, cell, tile);
            tile::prime(buffer, tile, self.look);
        }
        let runs_row = left.bottom() + 1 + u16::from(self.scene.values.is_some());
        self.runs(buffer, &tiles, runs_row);

        let size = self.scene.position.size();
        if first.index() > 0 {
            put(buffer, left.x.saturating_sub(3), tile::middle(left), "‹", self.look.accent);
        }
        if last.index() + 1 < size {
            put(buffer, right.right() + 2, tile::middle(right), "›", self.look.accent);
        }
        // In the shortest windows the runs have the map's row.
        let map_row = (left.bottom() + 3).min(area.bottom().saturating_sub(1));
        if tiles.len() < size && (self.scene.runs.is_none() || map_row > runs_row) {
            self.map(buffer, area, map_row, first.index()..last.index() + 1);
        }
    }
}

//! The strip. Each row has, from the top: cell numbers, the cells in their box, and the safe runs.

mod plan;

pub(super) use plan::StripPlan;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use ratatui::widgets::Widget;

use super::{Scene, tile};
use crate::game::{Cell, Mark};
use crate::messages;
use crate::play::Aid;
use crate::solver::worth;
use crate::tui::canvas::{put, put_centred};
use crate::tui::theme::Look;

/// Draws a scene on the strip.
pub(super) struct StripView<'a> {
    pub(super) scene: &'a Scene<'a>,
    pub(super) plan: StripPlan,
    pub(super) look: &'a Look,
}

impl StripView<'_> {
    /// The cells of the cursor's page; with no cursor, of the last move's.
    pub(super) fn tiles(&self, area: Rect) -> Vec<(Cell, Rect)> {
        let plan = self.plan;
        let tile = |slot: usize| {
            let x = area.x + 1 + (slot % plan.per_row) as u16 * (plan.tile.width + 1);
            let y = area.y
                + 1
                + u16::from(plan.number_row)
                + (slot / plan.per_row) as u16 * plan.pitch();
            Rect::new(x, y, plan.tile.width, plan.tile.height)
        };
        let page = plan.page(self.scene.cursor.or(self.scene.last).map_or(0, Cell::index));
        page.enumerate().map(|(slot, cell)| (Cell::new(cell), tile(slot))).collect()
    }

    /// The box of a cell, which is left open where the strip goes on in another row.
    fn walls(&self, buffer: &mut Buffer, cell: Cell, tile: Rect) {
        let ends = |boundary: usize, corners| match boundary {
            _ if boundary == 0 || boundary == self.scene.position.size() => corners,
            _ if boundary.is_multiple_of(self.plan.per_row) => ["┄", " ", "┄"],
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

    /// A filled cell has half of each wall's row, unless its number stands there.
    fn edges(&self, buffer: &mut Buffer, tile: Rect, colour: Color) {
        if self.plan.number_row {
            tile::edge(buffer, tile, tile.y - 1, colour, self.look);
        }
        tile::edge(buffer, tile, tile.bottom(), colour, self.look);
    }

    fn contents(&self, buffer: &mut Buffer, cell: Cell, tile: Rect, mark: Style, is_unsafe: bool) {
        let (scene, look, y) = (self.scene, &self.look.in_cell(), tile::middle(tile));
        let numbers = tile.y - 1 - u16::from(self.plan.number_row);
        put_centred(buffer, tile, numbers, &cell.to_string(), self.look.quiet);
        match scene.values.and_then(|values| values.of(cell)) {
            _ if scene.position.is_marked(cell) => tile::mark(buffer, tile, Mark::X, mark, look),
            // The dots stay, so that the runs stand out from the cells that lose at once.
            Some(option) if !is_unsafe || tile.height > 1 => {
                let style = if is_unsafe { look.quiet } else { look.verdict(option.verdict()) };
                put_centred(buffer, tile, y, &tile::value(option.value, tile), style);
            }
            _ if is_unsafe => put_centred(buffer, tile, y, "·", look.quiet),
            _ => {}
        }
    }

    /// The line that ended the game, the picked cells, the cursor and the last move, on the walls.
    fn emphasis(&self, buffer: &mut Buffer, cell: Cell, tile: Rect, decided: bool) {
        let (scene, look) = (self.scene, self.look);
        let [top, bottom] = [tile.y - 1, tile.bottom()];
        // A number that stands in the top wall keeps its place.
        let upper = if self.plan.number_row { top } else { bottom };
        // The mark leaves no room inside, so the cursor is drawn on the walls.
        if scene.cursor == Some(cell)
            && look.is_rich()
            && look.cells().is_none()
            && !tile::has_margin(tile)
            && self.plan.number_row
        {
            for (y, left, right) in [(top, "┏━", "━┓"), (bottom, "┗━", "━┛")] {
                put(buffer, tile.x - 1, y, left, look.accent);
                put(buffer, tile.right() - 1, y, right, look.accent);
            }
        } else if scene.cursor == Some(cell) {
            tile::cursor(
                buffer,
                tile,
                tile.width < 3 || (tile.width < 5 && (scene.values.is_some() || tile.height > 1)),
                look,
            );
        }
        if look.cells().is_some() {
            return self.signs(buffer, cell, tile, decided);
        }
        for y in [upper, bottom] {
            if decided {
                put(buffer, tile.x, y, &"═".repeat(tile.width.into()), look.good);
            } else if scene.picked.contains(cell) {
                put_centred(buffer, tile, y, "◆", look.good);
            }
        }
        if scene.last == Some(cell) {
            put_centred(buffer, tile, upper, "•", look.strong);
        }
    }

    /// The signs of a picked cell and of the last move, in place of a filled cell's lower edge.
    fn signs(&self, buffer: &mut Buffer, cell: Cell, tile: Rect, decided: bool) {
        let (sign, style) = match self.scene {
            _ if decided => return,
            scene if scene.picked.contains(cell) => ("◆", self.look.good),
            scene if scene.last == Some(cell) => ("•", self.look.strong),
            _ => return,
        };
        put_centred(buffer, tile, tile.bottom(), sign, style);
    }

    /// A bracket under each run, left open where it goes on in another row. The widest piece has
    /// the label.
    fn runs(&self, buffer: &mut Buffer, tiles: &[(Cell, Rect)]) {
        for run in self.scene.position.runs() {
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
        let texts = match (self.scene.aid >= Aid::Runs, self.scene.worths) {
            (true, true) => {
                [format!(" {cells}, worth {star} "), format!(" {length} {star} "), star]
            }
            (true, false) => [format!(" {cells} "), format!(" {length} "), length.to_string()],
            (false, _) => [format!(" worth {star} "), format!(" {star} "), star],
        };
        let text =
            texts.iter().find(|text| text.len() + 2 <= span.width.into()).unwrap_or(&texts[2]);
        let style = if self.scene.worths { self.look.good } else { self.look.strong };
        put_centred(buffer, span, span.y, text, style);
    }
}

impl Widget for &StripView<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let (scene, tiles) = (self.scene, self.tiles(area));
        let (deciding, unsafe_cells) = (scene.deciding(), scene.unsafe_cells());
        for &(cell, tile) in &tiles {
            let (face, mark) = tile::colours(scene, cell, deciding.contains(cell), self.look);
            match face {
                Some(colour) => self.edges(buffer, tile, colour),
                None => self.walls(buffer, cell, tile),
            }
            self.contents(buffer, cell, tile, mark, unsafe_cells.contains(cell));
            tile::background(buffer, tile, face, self.look);
        }
        // Afterwards, since a neighbour's wall would cover the cursor.
        for &(cell, tile) in &tiles {
            self.emphasis(buffer, cell, tile, deciding.contains(cell));
        }
        if scene.shows_runs() && scene.position.outcome().is_none() {
            self.runs(buffer, &tiles);
        }
    }
}

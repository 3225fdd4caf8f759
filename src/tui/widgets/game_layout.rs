//! Where a board, the table of worths, a panel, the status line and the messages go in a window.

use ratatui::layout::{Rect, Size};
use ratatui::text::Line;

use super::{BoardLayout, BoardView, worths};
use crate::game::Geometry;
use crate::solver::Aid;
use crate::tui::canvas::{Canvas, below, body, centred};
use crate::tui::theme::Look;

/// The columns between the board and a panel beside it.
const GAP: u16 = 4;
/// The widest that text gets.
const TEXT_WIDTH: u16 = 76;
/// The narrowest window that holds a panel under the board.
const PANEL_WIDTH: u16 = 66;

/// What a screen would like beside the board or under it, with the rows that it takes under it.
#[derive(Clone, Copy)]
pub(in crate::tui) enum Panel {
    None,
    /// Only if the board loses nothing by it.
    Spare(u16),
    /// Even if the board must shrink, so long as it stays whole.
    Needed(u16),
}

/// Where the panel goes.
#[derive(Clone, Copy, PartialEq)]
enum Placement {
    Nowhere,
    Beside { width: u16 },
    Under { rows: u16 },
}

/// The parts of a screen with a board on it.
pub(in crate::tui) struct GameLayout {
    pub(in crate::tui) board: BoardLayout,
    board_area: Rect,
    table: Vec<Line<'static>>,
    table_area: Rect,
    pub(in crate::tui) panel: Option<Rect>,
    pub(in crate::tui) status: Rect,
    pub(in crate::tui) notes: Rect,
}

/// A board, and the part of the window that it shares with the rest.
struct Room<'a> {
    view: &'a BoardView<'a>,
    look: &'a Look,
    body: Rect,
}

impl Room<'_> {
    /// The layout of the board when so many `columns` and `rows` go to other things.
    fn layout(&self, columns: u16, rows: u16) -> BoardLayout {
        BoardLayout::new(self.view, self.less(columns, rows), self.look)
    }

    /// The same, if all of the board is then seen.
    fn whole(&self, columns: u16, rows: u16) -> Option<BoardLayout> {
        Some(self.layout(columns, rows)).filter(|layout| layout.is_whole(self.less(columns, rows)))
    }

    fn less(&self, columns: u16, rows: u16) -> Size {
        Size::new(self.body.width.saturating_sub(columns), self.body.height.saturating_sub(rows))
    }

    /// The table of worths, and the rows for the status line and the messages. The whole board
    /// comes first: the table and then the messages give up rows for it.
    fn table_and_foot(&self, note_rows: u16) -> (Vec<Line<'static>>, u16) {
        let position = self.view.position;
        let has_table = self.view.aid.min(Aid::most(position.board())) == Aid::Table;
        let table = |pairs| match has_table {
            true => {
                worths::table(position.size(), self.body.width.min(TEXT_WIDTH), pairs, self.look)
            }
            false => Vec::new(),
        };
        let offers = [(4, note_rows), (3, note_rows), (2, note_rows), (1, note_rows), (1, 2)];
        let mut offers = offers.into_iter().map(|(pairs, notes)| (table(pairs), 1 + notes));
        offers
            .find(|(table, foot)| self.whole(0, foot + table.len() as u16).is_some())
            .unwrap_or_else(|| (table(1), 1 + note_rows.min(if has_table { 2 } else { 3 })))
    }

    /// The place for `panel` that leaves the board easiest to read, and the board's layout then.
    fn place(&self, panel: Panel, table_rows: u16, foot: u16) -> (Placement, BoardLayout) {
        let alone = (Placement::Nowhere, self.layout(0, foot + table_rows));
        let (rows, is_needed) = match panel {
            Panel::None => return alone,
            Panel::Spare(rows) => (rows, false),
            Panel::Needed(rows) => (rows, true),
        };
        let width = if self.body.width >= 110 { 34 } else { 26 };
        let is_tall = match self.view.geometry() {
            Geometry::Strip => false,
            Geometry::Grid | Geometry::Grids | Geometry::Frame => self.body.height >= foot + 11,
        };
        let beside = self.whole(width + GAP, foot).filter(|_| is_tall);
        let under = |blank| self.whole(0, foot + table_rows + rows + blank);
        let under =
            under(1).or(under(0).filter(|_| is_needed)).filter(|_| self.body.width >= PANEL_WIDTH);
        [(Placement::Under { rows }, under), (Placement::Beside { width }, beside)]
            .into_iter()
            .filter_map(|(placement, layout)| Some((placement, layout?)))
            .filter(|(_, layout)| is_needed || layout.legibility() == alone.1.legibility())
            .max_by_key(|(_, layout)| layout.legibility())
            .unwrap_or(alone)
    }
}

impl GameLayout {
    /// Gives the board all the room it can use, and the messages `note_rows` if it can spare them.
    pub(in crate::tui) fn new(
        window: Size,
        view: &BoardView<'_>,
        look: &Look,
        panel: Panel,
        note_rows: u16,
    ) -> Self {
        let mut room = Room { view, look, body: body(window) };
        // A blank row under the heading, unless the board would shrink for it.
        let legibility = |blank: u16| room.layout(0, blank + 1 + note_rows).legibility();
        room.body =
            below(room.body, u16::from(room.body.height >= 13 && legibility(1) == legibility(0)));
        let (table, foot) = room.table_and_foot(note_rows);
        let (placement, board) = room.place(panel, table.len() as u16, foot);
        Self::arrange(room.body, board, table, placement, foot)
    }

    /// Stacks the parts in the middle of `body`.
    fn arrange(
        body: Rect,
        board: BoardLayout,
        table: Vec<Line<'static>>,
        placement: Placement,
        foot: u16,
    ) -> Self {
        let (size, table_rows, text_width) =
            (board.size(), table.len() as u16, body.width.min(TEXT_WIDTH));
        let (width, top_rows, panel_rows) = match placement {
            Placement::Beside { width } => {
                (size.width + GAP + width, size.height.max(14).min(body.height - foot), 0)
            }
            Placement::Under { rows } => (size.width.max(text_width), size.height, rows),
            Placement::Nowhere => {
                (size.width.max(if table.is_empty() { 56 } else { text_width }), size.height, 0)
            }
        };
        // Spare rows go between the parts, and one more to the messages.
        let mut spare = body.height.saturating_sub(top_rows + table_rows + panel_rows + foot);
        let [over_panel, over_foot, over_table, extra] =
            [panel_rows > 0, true, table_rows > 0, true].map(|is_wanted| {
                let blank = spare.min(is_wanted.into());
                spare -= blank;
                blank
            });
        let mut rest = centred(body, width, body.height - spare);
        let mut take = |blank: u16, rows: u16| {
            let area = Rect { height: rows, ..below(rest, blank) }.intersection(body);
            rest = below(rest, blank + rows);
            area
        };
        let (top, table_area) = (take(0, top_rows), take(over_table, table_rows));
        let (under, text) = (take(over_panel, panel_rows), take(over_foot, foot + extra));

        let (board_room, panel, x) = match placement {
            Placement::Beside { width } => {
                let side = Rect { x: top.right() - width, width, ..top };
                (Rect { width: size.width, ..top }, Some(centred(side, width, 19)), text.x)
            }
            Placement::Under { rows } => {
                let panel = centred(under, text_width, rows);
                (top, Some(panel), panel.x)
            }
            Placement::Nowhere => (top, None, text.x),
        };
        // Text starts under whatever is above it, unless that would leave it too little width.
        let x = x.min(body.right() - body.width.min(64));
        let text = Rect { x, width: (body.right() - x).min(width.max(TEXT_WIDTH)), ..text };
        let table_width = table.iter().map(Line::width).max().unwrap_or(0) as u16;
        Self {
            board,
            board_area: centred(board_room, size.width, size.height),
            table_area: centred(table_area, table_width, table_rows),
            table,
            panel,
            status: Rect { height: text.height.min(1), ..text },
            notes: below(text, 1),
        }
    }

    /// Draws the board, and the table of worths if the view asks for it.
    pub(in crate::tui) fn draw(&self, canvas: &mut Canvas, view: &BoardView<'_>) {
        self.board.draw(canvas, view, self.board_area);
        canvas.lines(self.table_area, self.table.clone());
    }
}

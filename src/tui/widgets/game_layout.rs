//! Where a board, the table of worths, a panel, the status line and the messages go in a window.

use ratatui::layout::{Rect, Size};
use ratatui::text::Line;

use super::{BoardLayout, BoardView, worths};
use crate::play::Aid;
use crate::solver;
use crate::tui::canvas::{Canvas, below, body, centred};
use crate::tui::theme::Look;

const GAP: u16 = 4;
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

/// The parts of a screen with a board on it.
pub(in crate::tui) struct GameLayout {
    pub(in crate::tui) board: BoardLayout,
    pub(in crate::tui) plan: BoardLayout,
    board_area: Rect,
    table: (Rect, Vec<Line<'static>>),
    pub(in crate::tui) panel: Option<Rect>,
    pub(in crate::tui) status: Rect,
    pub(in crate::tui) notes: Rect,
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
        let body = body(window);
        // A blank row under the heading, unless the board would shrink for it.
        let legibility = |blank: u16| {
            let height = body.height.saturating_sub(blank + 1 + note_rows);
            view.layout(Size::new(body.width, height), look).legibility()
        };
        let body = below(body, u16::from(body.height >= 13 && legibility(1) == legibility(0)));
        let fit = |width: u16, taken: u16| {
            let room = Size::new(width, body.height.saturating_sub(taken));
            let layout = view.layout(room, look);
            (layout, layout.is_whole(room))
        };

        // The whole board comes first: the table and then the messages give up rows for it.
        let counts = view.aid == Aid::Table && solver::has_runs(view.position.board());
        let text_width = body.width.min(TEXT_WIDTH);
        let table = |pairs| {
            if counts {
                worths::table(view.position.size(), text_width, pairs, look)
            } else {
                Vec::new()
            }
        };
        let mut offers =
            [(4, note_rows), (3, note_rows), (2, note_rows), (1, note_rows), (1, 2)].into_iter();
        let is_enough = |&(pairs, notes): &(usize, u16)| {
            fit(body.width, 1 + notes + table(pairs).len() as u16).1
        };
        let (pairs, note_rows) =
            offers.find(is_enough).unwrap_or((1, if counts { 2 } else { note_rows.min(3) }));
        let table = table(pairs);
        let (foot, table_rows) = (1 + note_rows, table.len() as u16);
        let alone = fit(body.width, foot + table_rows).0;

        let side = if body.width >= 110 { 34 } else { 26 };
        let rows = if let Panel::Spare(rows) | Panel::Needed(rows) = panel { rows } else { 0 };
        let beside = fit(body.width.saturating_sub(side + GAP), foot);
        let beside = (
            beside.0,
            beside.1 && !view.position.board().shape().is_strip() && body.height >= foot + 11,
        );
        let under = |air| fit(body.width, foot + table_rows + rows + air);
        let under =
            if under(1).1 || matches!(panel, Panel::Spare(_)) { under(1) } else { under(0) };
        let is_good = |(layout, whole): &(BoardLayout, bool)| {
            *whole
                && rows > 0
                && (matches!(panel, Panel::Needed(_)) || layout.legibility() == alone.legibility())
        };
        let under = Some(under).filter(|under| is_good(under) && body.width >= PANEL_WIDTH);
        let beside = Some(beside).filter(|beside| {
            is_good(beside)
                && under.is_none_or(|under| under.0.legibility() <= beside.0.legibility())
        });
        let layout = beside.or(under).map_or(alone, |(layout, _)| layout);

        let size = layout.size();
        let (width, upper, under_rows) = match (beside, under) {
            (Some(_), _) => {
                (size.width + GAP + side, size.height.max(14).min(body.height - foot), 0)
            }
            (None, Some(_)) => (size.width.max(text_width), size.height, rows),
            (None, None) => (size.width.max(if counts { text_width } else { 56 }), size.height, 0),
        };
        // Spare rows go between the parts, from the bottom up, and one more to the messages.
        let mut spare = body.height.saturating_sub(upper + table_rows + under_rows + foot);
        let mut air = |wanted: bool| {
            u16::from(wanted && spare.checked_sub(1).inspect(|left| spare = *left).is_some())
        };
        let [over_panel, over_foot, over_table, extra] =
            [under_rows > 0, true, table_rows > 0, true].map(&mut air);
        let whole = centred(body, width, body.height - spare);
        let top = Rect { height: upper, ..whole }.intersection(body);
        let rest = below(whole, upper + over_table);
        let table_area = centred(
            Rect { height: table_rows, ..rest },
            table.iter().map(Line::width).max().unwrap_or(0) as u16,
            table_rows,
        );
        let rest = below(rest, table_rows + over_panel);
        let panel_area = match beside {
            Some(_) => Some(centred(Rect { x: top.right() - side, width: side, ..top }, side, 19)),
            None => under.map(|_| centred(Rect { height: rows, ..rest }, text_width, rows)),
        };
        let board_area = centred(
            if beside.is_some() { Rect { width: size.width, ..top } } else { top },
            size.width,
            size.height,
        );
        let rest = below(rest, under_rows + over_foot);
        // Text starts under whatever is above it, unless that would leave it too little width.
        let x = panel_area
            .filter(|_| beside.is_none())
            .map_or(rest.x, |panel| panel.x)
            .min(body.right() - body.width.min(64));
        let text = Rect {
            x,
            width: (body.right() - x).min(width.max(TEXT_WIDTH)),
            height: rest.height.min(foot + extra),
            ..rest
        };
        let (status, notes) = (Rect { height: text.height.min(1), ..text }, below(text, 1));
        Self {
            board: layout,
            plan: layout,
            board_area,
            table: (table_area, table),
            panel: panel_area,
            status,
            notes,
        }
    }

    /// Draws the board, and the table of worths if the view asks for it.
    pub(in crate::tui) fn draw(&self, canvas: &mut Canvas, view: &BoardView<'_>) {
        view.draw(canvas, &self.board, self.board_area);
        canvas.lines(self.table.0, self.table.1.clone());
    }
}

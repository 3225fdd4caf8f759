//! Where a board, its panel, the status line and the messages go in a window.

use ratatui::layout::{Rect, Size};

use super::Scene;
use crate::game::Position;
use crate::tui::canvas::{below, body, centred};

const GAP: u16 = 4;
/// The status line and three rows of messages.
const FOOT: u16 = 4;
const TEXT_WIDTH: u16 = 76;

/// The parts of a screen with a board on it.
pub(in crate::tui) struct Stage {
    pub(in crate::tui) board: Rect,
    /// Beside the grid or under the strip, if the window has room.
    pub(in crate::tui) panel: Option<Rect>,
    pub(in crate::tui) status: Rect,
    pub(in crate::tui) notes: Rect,
}

impl Stage {
    /// Gives the board all the room it can use. A panel under a strip takes `panel_rows`.
    pub(in crate::tui) fn new(window: Size, position: &Position, panel_rows: u16) -> Self {
        let body = body(window);
        let air = u16::from(body.height >= 13);
        let room = Size::new(body.width, body.height.saturating_sub(FOOT + air));
        let strip = position.strip().is_some();

        let side = Size::new(if room.width >= 110 { 34 } else { 28 }, 0);
        let beside = Scene::size(
            position,
            Size::new(room.width.saturating_sub(side.width + GAP), room.height),
        );
        let (board, panel) = if strip && room.width >= 66 && room.height >= panel_rows + 7 {
            let board = Scene::size(position, Size::new(room.width, room.height - panel_rows - 1));
            (board, Some(Size::new(room.width.min(TEXT_WIDTH), panel_rows)))
        } else if !strip && beside.height >= 11 {
            (beside, Some(Size::new(side.width, beside.height.min(19))))
        } else {
            (Scene::size(position, room), None)
        };

        let upper = match panel {
            Some(panel) if strip => {
                let between = room.height.saturating_sub(board.height + panel.height + 2).min(1);
                Size::new(panel.width, board.height + between + panel.height)
            }
            Some(panel) => Size::new(board.width + GAP + panel.width, board.height),
            None => Size::new(room.width.min(board.width.max(56)), board.height),
        };
        let height = upper.height + air + FOOT;
        let whole =
            centred(below(body, u16::from(air == 1 && height < body.height)), upper.width, height);
        // A spare row goes to the messages.
        let whole = Rect { height: (whole.height + 1).min(body.bottom() - whole.y), ..whole };
        let foot = below(whole, upper.height + air);
        let foot = Rect { width: (body.right() - foot.x).min(upper.width.max(TEXT_WIDTH)), ..foot };
        let top = Rect { height: board.height, ..whole };
        let (board, panel) = match panel {
            Some(panel) if !strip => {
                let area = Rect { x: top.right() - panel.width, width: panel.width, ..top };
                // Clear of the score in the heading.
                let area = below(area, u16::from(area.y == body.y));
                (Rect { width: board.width, ..top }, Some(centred(area, panel.width, panel.height)))
            }
            panel => {
                let under = |panel: Size| Rect {
                    y: top.y + upper.height - panel.height,
                    height: panel.height,
                    ..top
                };
                (Rect { x: body.x, width: body.width, ..top }, panel.map(under))
            }
        };
        Self { board, panel, status: Rect { height: 1, ..foot }, notes: below(foot, 1) }
    }
}

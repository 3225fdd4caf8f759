//! How the frame of Connect Four fits a room. Heights are in pixels, which are half a row each
//! and so about square.

use ratatui::layout::{Rect, Size};

use crate::game::{Cell, Shape};
use crate::tui::keys::Action;
use crate::tui::theme::Look;

/// The width of a disc and the pixels from one row of discs to the next, largest first.
const ROUND: [(u16, u16); 10] =
    [(16, 18), (14, 16), (12, 14), (10, 11), (9, 10), (8, 9), (6, 7), (5, 6), (4, 5), (4, 4)];
/// The same for discs that are drawn in letters.
const LETTERED: [(u16, u16); 3] = [(10, 10), (6, 6), (4, 4)];

/// The layout of the frame.
#[derive(Clone, Copy)]
pub(in crate::tui) struct FrameLayout {
    pub(super) shape: &'static Shape,
    /// The width of a disc. At 1, a disc is one character.
    pub(super) disc: u16,
    /// The columns and pixels from one disc to the next.
    pub(in crate::tui::widgets) pitch: Size,
    /// The rows above the frame, for the values and the next disc.
    pub(super) head: u16,
    /// The rows of the frame above its first discs.
    pub(super) lid: u16,
    /// Whether the numbers of the columns have a row at the bottom.
    pub(in crate::tui::widgets) has_foot: bool,
}

impl FrameLayout {
    /// The largest layout that fits `room`, or else the smallest. Only a frame that is `played` in
    /// has a place for the next disc.
    pub(in crate::tui::widgets) fn new(
        shape: &'static Shape,
        played: bool,
        room: Size,
        look: &Look,
    ) -> Self {
        let large = |&(disc, rise): &(u16, u16)| Self {
            shape,
            disc,
            pitch: Size::new(disc + 2, rise),
            // Values are written over the smallest discs, and have a row above the others.
            head: if played { disc.div_ceil(2) + u16::from(disc > 4) } else { 0 },
            lid: u16::from(rise == disc),
            has_foot: true,
        };
        let small = |(width, has_foot)| Self {
            shape,
            disc: 1,
            pitch: Size::new(width, 2),
            head: played.into(),
            lid: 0,
            has_foot,
        };
        let sizes = if look.has_half_blocks() { &ROUND[..] } else { &LETTERED };
        // Narrow columns look better, but the smallest head has a number and a value in each.
        let narrowest = if played { 5 } else { 3 };
        let mut layouts = sizes.iter().map(large).chain([(3, true), (narrowest, false)].map(small));
        layouts
            .find(|layout| layout.size().width <= room.width && layout.size().height <= room.height)
            .unwrap_or(small((narrowest, false)))
    }

    /// The room that it takes.
    pub(in crate::tui::widgets) fn size(&self) -> Size {
        let discs = (self.shape.rows() as u16 * self.pitch.height).div_ceil(2);
        let height = self.head + self.lid + discs + u16::from(self.has_foot);
        Size::new(self.shape.columns() as u16 * self.pitch.width + 2, height)
    }

    /// The top cell of each column, and all of `area` that belongs to that column.
    pub(in crate::tui::widgets) fn columns(
        &self,
        area: Rect,
    ) -> impl Iterator<Item = (Cell, Rect)> + use<> {
        let width = self.pitch.width;
        (0..self.shape.columns()).map(move |column| {
            (Cell::new(column), Rect { x: area.x + 1 + column as u16 * width, width, ..area })
        })
    }

    /// The square of pixels that the disc in `cell` fills, when the frame is drawn in `area`.
    pub(super) fn square(&self, area: Rect, cell: Cell) -> Rect {
        let columns = self.shape.columns();
        let (column, row) = ((cell.index() % columns) as u16, (cell.index() / columns) as u16);
        let x = area.x + 1 + column * self.pitch.width + (self.pitch.width - self.disc) / 2;
        let bottom = 2 * (area.y + self.head + self.lid) + (row + 1) * self.pitch.height;
        Rect::new(x, bottom - self.disc, self.disc, self.disc)
    }

    /// Left and Right choose the column, and go round at the ends.
    pub(in crate::tui::widgets) fn step(&self, cell: Cell, action: Action) -> Cell {
        let columns = self.shape.columns();
        match action {
            Action::Left => Cell::new((cell.index() + columns - 1) % columns),
            Action::Right => Cell::new((cell.index() + 1) % columns),
            _ => cell,
        }
    }
}

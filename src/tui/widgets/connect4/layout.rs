//! How the frame of Connect Four fits a room.

use ratatui::layout::{Position, Rect, Size};

use crate::game::{Cell, Shape};
use crate::tui::keys::Action;
use crate::tui::theme::Look;
use crate::tui::widgets::pixels::PIXELS;

/// For round discs, largest first: the half rows from one row of discs to the next.
const ROUND: [u16; 10] = [18, 16, 14, 12, 11, 10, 8, 7, 6, 5];
/// The columns and half rows from one disc to the next, for discs that are drawn in letters.
const LETTERED: [(u16, u16); 3] = [(12, 10), (8, 6), (6, 4)];

/// How a disc is drawn.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum DiscStyle {
    Round,
    Lettered,
    Character,
}

/// The layout of the frame.
#[derive(Clone, Copy)]
pub(in crate::tui) struct FrameLayout {
    pub(super) shape: &'static Shape,
    pub(super) style: DiscStyle,
    /// The columns and half rows from one disc to the next.
    pub(in crate::tui::widgets) pitch: Size,
    /// The pixels from the middle of a disc to its top.
    pub(super) radius: u16,
    /// The rows above the frame, for the values and the next disc.
    pub(super) above: u16,
    /// The rows of the frame above its first discs.
    pub(super) rim: u16,
    /// Whether the numbers of the columns have a row at the bottom.
    pub(super) has_numbers: bool,
}

impl FrameLayout {
    /// The largest layout that fits `room`, or else the smallest. Only a frame that `is_played` in
    /// has a place for the next disc.
    pub(in crate::tui::widgets) fn new(
        shape: &'static Shape,
        is_played: bool,
        room: Size,
        look: &Look,
    ) -> Self {
        let large = |style, pitch: Size, radius: u16| {
            // Values share the rows of the smallest discs, and have one above the others.
            let above = (2 * radius).div_ceil(PIXELS) + u16::from(radius > PIXELS);
            let above = if is_played { above } else { 0 };
            let rim = u16::from(pitch.height != 5);
            Self { shape, style, pitch, radius, above, rim, has_numbers: true }
        };
        let round = |rise, radius| large(DiscStyle::Round, Size::new(rise + 1, rise), radius);
        let lettered = |(width, rise)| large(DiscStyle::Lettered, Size::new(width, rise), 2 * rise);
        let small = |width, has_numbers| Self {
            shape,
            style: DiscStyle::Character,
            pitch: Size::new(width, 2),
            radius: PIXELS / 2,
            above: is_played.into(),
            rim: 0,
            has_numbers,
        };
        // One row above the frame holds the next disc as a character.
        let low = |layout: Self| Self { above: is_played.into(), rim: 0, ..layout };
        let mut layouts: Vec<Self> = match look.has_blocks() {
            true => {
                let smallest = [low(round(5, 8)), round(4, 7), low(round(4, 7))];
                ROUND.map(|rise| round(rise, 2 * rise - 2)).into_iter().chain(smallest).collect()
            }
            false => LETTERED.map(lettered).into_iter().chain([low(lettered((6, 4)))]).collect(),
        };
        // Narrow columns look better, but a value in brackets needs five characters.
        let width = if is_played { 5 } else { 3 };
        layouts.push(small(width, true));
        let fits = |it: &Self| it.size().width <= room.width && it.size().height <= room.height;
        layouts.into_iter().find(fits).unwrap_or(small(width, false))
    }

    /// The room that it takes.
    pub(in crate::tui::widgets) fn size(&self) -> Size {
        let discs = (self.shape.rows() as u16 * self.pitch.height).div_ceil(2);
        let height = self.above + self.rim + discs + u16::from(self.has_numbers);
        Size::new(
            (self.shape.columns() as u16 - 1) * self.pitch.width + 2 * self.margin() + 1,
            height,
        )
    }

    /// Whether it has all the rows that discs of its size can use.
    pub(in crate::tui::widgets) fn is_spacious(&self) -> bool {
        self.has_numbers && (self.above != 1 || self.style == DiscStyle::Character)
    }

    /// For each column: its top cell, all of `area` that belongs to it, and the place for the
    /// terminal's cursor, where that covers no disc.
    pub(in crate::tui::widgets) fn columns(&self, area: Rect) -> Vec<(Cell, Rect, Position)> {
        let column = |top| {
            let (middle, width) = (self.centre(area, top).x / PIXELS, self.pitch.width);
            let caret = match self.has_numbers {
                true => Position::new(middle, area.bottom().saturating_sub(1)),
                false => Position::new(middle - width / 2, area.y),
            };
            (top, Rect { x: middle - width / 2, width, ..area }, caret)
        };
        (0..self.shape.columns()).map(Cell::new).map(column).collect()
    }

    /// The pixel at the middle of the disc in `cell`, when the frame is drawn in `area`.
    pub(super) fn centre(&self, area: Rect, cell: Cell) -> Position {
        let (columns, rise) = (self.shape.columns(), self.pitch.height * PIXELS / 2);
        let (column, row) = ((cell.index() % columns) as u16, (cell.index() / columns) as u16);
        let x = (area.x + self.margin() + column * self.pitch.width) * PIXELS + PIXELS / 2;
        // Where rows of discs share a row of characters, only one of them reaches into it.
        let middle = if self.pitch.height % 2 == 1 { rise - self.radius } else { rise / 2 };
        Position::new(x, (area.y + self.above + self.rim) * PIXELS + row * rise + middle)
    }

    /// The characters of the disc around `centre`, and one more on each side.
    pub(super) fn characters(&self, centre: Position) -> Rect {
        let reach = if self.style == DiscStyle::Character { 1 } else { self.pitch.width / 2 };
        let top = centre.y.saturating_sub(self.radius) / PIXELS;
        let bottom = (centre.y + self.radius).div_ceil(PIXELS);
        Rect::new(centre.x / PIXELS - reach, top, 2 * reach + 1, bottom - top)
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

    /// The columns from the edge of the frame to the middle of its first disc.
    fn margin(&self) -> u16 {
        self.pitch.width / 2 + 1
    }
}

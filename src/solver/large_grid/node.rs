//! A position as the search sees it: how far each side has got along each line.

use super::grid::{Bits, Grid, LineSet};
use crate::solver::bits::indices;

/// One side's marks, and the lines that it can still make.
#[derive(Clone, Copy)]
pub(super) struct Side {
    /// The cells that it holds.
    pub(super) marks: Bits,
    /// The lines that the other side has not blocked.
    pub(super) live: LineSet,
    /// The live lines with at least one mark.
    pub(super) one: LineSet,
    /// The live lines with at least two marks.
    pub(super) two: LineSet,
    /// The live lines with three marks.
    pub(super) three: LineSet,
}

impl Side {
    fn new(grid: &Grid, marks: Bits, against: Bits) -> Self {
        let lines = |cells| indices(cells).fold(0, |lines, cell| lines | grid.through[cell]);
        let live = lines(grid.all) & !lines(against);
        let start = Self { marks: 0, live, one: 0, two: 0, three: 0 };
        indices(marks).fold(start, |side, cell| side.taking(grid, cell))
    }

    /// The cells where this side would make four.
    #[inline]
    pub(super) fn threats(&self, grid: &Grid) -> Bits {
        if self.three == 0 { 0 } else { grid.union(self.three) & !self.marks }
    }

    #[inline]
    fn taking(&self, grid: &Grid, cell: usize) -> Self {
        let lines = grid.through[cell];
        Self {
            marks: self.marks | 1 << cell,
            live: self.live,
            one: self.one | self.live & lines,
            two: self.two | self.one & lines,
            three: self.three | self.two & lines,
        }
    }

    #[inline]
    fn losing(&self, grid: &Grid, cell: usize) -> Self {
        let rest = !grid.through[cell];
        Self {
            marks: self.marks,
            live: self.live & rest,
            one: self.one & rest,
            two: self.two & rest,
            three: self.three & rest,
        }
    }
}

/// Both sides, of which `own` is to move.
#[derive(Clone, Copy)]
pub(super) struct Node {
    /// The side to move.
    pub(super) own: Side,
    /// The side that has just moved.
    pub(super) other: Side,
}

impl Node {
    /// The position with these marks.
    pub(super) fn new(grid: &Grid, own: Bits, other: Bits) -> Self {
        Self { own: Side::new(grid, own, other), other: Side::new(grid, other, own) }
    }

    /// The cells without a mark.
    pub(super) fn empty(&self, grid: &Grid) -> Bits {
        grid.all & !self.own.marks & !self.other.marks
    }

    /// The position after a move at `cell`.
    #[inline]
    pub(super) fn play(&self, grid: &Grid, cell: usize) -> Self {
        Self { own: self.other.losing(grid, cell), other: self.own.taking(grid, cell) }
    }

    /// The same marks with the other side to move.
    pub(super) fn pass(&self) -> Self {
        Self { own: self.other, other: self.own }
    }
}

//! Cells, sets of cells and lines.

use std::fmt;

/// A cell, counted from 0: left to right, then row by row, then board by board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(usize);

impl Cell {
    /// The cell with this number. Whether a board has it is checked when it is played.
    pub const fn new(index: usize) -> Self {
        Self(index)
    }

    /// The number of this cell.
    pub const fn index(self) -> usize {
        self.0
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The number that players call a move by: its cell or, in Connect Four, its column from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MoveName(usize);

impl MoveName {
    /// The name with this number. Whether a board has such a move is checked when it is played.
    pub const fn new(number: usize) -> Self {
        Self(number)
    }

    /// The number.
    pub const fn number(self) -> usize {
        self.0
    }
}

impl fmt::Display for MoveName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// As many cells in a row as the board asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Line {
    first: u32,
    step: u8,
    len: u8,
}

impl Line {
    /// The `len` cells from `first` on, `step` apart.
    pub(crate) fn new(first: usize, step: usize, len: usize) -> Self {
        Self { first: first as u32, step: step as u8, len: len as u8 }
    }

    /// The cells, ascending.
    pub(crate) fn iter(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.len).map(move |i| Cell(self.first as usize + usize::from(i * self.step)))
    }

    pub(crate) fn contains(self, cell: Cell) -> bool {
        self.iter().any(|own| own == cell)
    }

    /// The line as a set. It must lie on a playable board.
    pub(crate) fn cells(self) -> Cells {
        self.iter().collect()
    }
}

/// "2-5-8".
impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.first)?;
        self.iter().skip(1).try_for_each(|cell| write!(f, "-{cell}"))
    }
}

/// A set of cells of a playable board: bit k is cell k.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Cells(pub(crate) u128);

impl Cells {
    /// Every cell of a board of `size` cells.
    pub(crate) fn all(size: usize) -> Self {
        Self((1 << size) - 1)
    }

    pub(crate) fn contains(self, cell: Cell) -> bool {
        cell.0 < 128 && (self.0 >> cell.0) & 1 == 1
    }

    pub(crate) fn with(self, cell: Cell) -> Self {
        Self(self.0 | (1 << cell.0))
    }

    pub(crate) fn minus(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub(crate) fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub(crate) fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(crate) fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The lowest cell.
    pub(crate) fn first(self) -> Option<Cell> {
        (self.0 != 0).then(|| Cell(self.0.trailing_zeros() as usize))
    }

    /// The cells, ascending.
    pub(crate) fn iter(mut self) -> impl Iterator<Item = Cell> + Clone {
        std::iter::from_fn(move || {
            let cell = self.first()?;
            self.0 &= self.0 - 1;
            Some(cell)
        })
    }
}

impl FromIterator<Cell> for Cells {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        cells.into_iter().fold(Self::default(), Self::with)
    }
}

//! Between the game's cells, which count row by row from the top, and the bits of a [`Bitboard`].

use super::bitboard::{self, Bitboard, Bits, COLUMNS, ROWS, column_of, row_of};
use crate::game::{Cell, Cells, Position};
use crate::solver::bits::each;

/// The bit of a cell.
pub fn bit(cell: Cell) -> Bits {
    bitboard::cell(cell.index() % COLUMNS, ROWS - 1 - cell.index() / COLUMNS)
}

/// The cell of the first of `bits`, which must not be empty.
pub fn cell(bits: Bits) -> Cell {
    Cell::new((ROWS - 1 - row_of(bits)) * COLUMNS + column_of(bits))
}

/// The cells of all of `bits`.
pub fn cells(bits: Bits) -> Cells {
    each(bits).map(cell).collect()
}

/// A position of Connect Four as the search sees it.
pub fn bitboard(position: &Position) -> Bitboard {
    let discs = |seat| position.marks(seat).iter().map(bit).sum();
    Bitboard { own: discs(position.turn()), other: discs(position.turn().other()) }
}

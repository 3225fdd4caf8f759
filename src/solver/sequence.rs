//! Forcing sequences, as reasons name them.

use super::value::Value;
use crate::game::Cell;

/// Moves of one side, in order. Each makes a threat with one answer, and the last has none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Sequence {
    cells: [u8; Self::MOST],
    len: usize,
}

impl Sequence {
    /// More would be too many to follow in a sentence.
    pub(super) const MOST: usize = 5;

    /// The sequence with one more move. It must be shorter than [`Sequence::MOST`].
    pub(super) fn then(mut self, cell: Cell) -> Self {
        self.cells[self.len] = cell.index() as u8;
        Self { len: self.len + 1, ..self }
    }

    /// The moves, in order.
    pub(crate) fn iter(self) -> impl Iterator<Item = Cell> {
        self.cells.into_iter().take(self.len).map(|cell| Cell::new(cell.into()))
    }

    /// The one move, if there are no more.
    pub(crate) fn only(self) -> Option<Cell> {
        self.iter().next().filter(|_| self.len == 1)
    }

    /// Whether these moves and `more` are as many as the winner's in `value`, if that says.
    pub(super) fn agrees_with(self, value: Value, more: usize) -> bool {
        value.winners_moves().is_none_or(|moves| usize::from(moves) == self.len + more)
    }
}

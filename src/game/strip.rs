//! The Treblecross strip, held as one integer.

use super::{Cell, Cells, Line};

/// A playable strip. Bit k is cell k from the left, so `x x - - x` is `0b10011`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Strip {
    marks: u128,
    size: u8,
}

impl Strip {
    pub(super) fn empty(size: u8) -> Self {
        Self { marks: 0, size }
    }

    pub(crate) fn size(self) -> usize {
        self.size.into()
    }

    pub(crate) fn marked(self) -> Cells {
        Cells(self.marks)
    }

    pub(crate) fn with(self, cell: Cell) -> Self {
        Self { marks: self.marked().with(cell).0, ..self }
    }

    /// The leftmost three in a row.
    pub(super) fn three(self) -> Option<Line> {
        let marks = self.marks;
        let first = Cells(marks & (marks >> 1) & (marks >> 2)).first()?.index();
        Some([first, first + 1, first + 2].map(Cell::new))
    }

    /// The empty cells that would make three.
    pub(crate) fn completing(self) -> Cells {
        let marks = self.marks;
        let (left, right) = (marks << 1, marks >> 1);
        let cells = (left & (marks << 2)) | (left & right) | (right & (marks >> 2));
        Cells(cells & Cells::all(self.size()).0 & !marks)
    }

    /// The lesser of this strip and its mirror image.
    pub(super) fn canonical(self) -> Self {
        let mirrored = self.marks.reverse_bits() >> (128 - self.size);
        Self { marks: self.marks.min(mirrored), ..self }
    }
}

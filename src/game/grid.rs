//! The Tic-Tac-Toe grid.

use super::{Cell, Cells, Line, Seat};

/// The eight lines as sets of cells. Each octal digit is a row, the top one last.
const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

/// The cells held by each seat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Grid([u16; 2]);

impl Grid {
    pub(super) fn marks(self, seat: Seat) -> Cells {
        Cells(self.0[seat.index()].into())
    }

    pub(super) fn marked(self) -> Cells {
        Cells((self.0[0] | self.0[1]).into())
    }

    pub(super) fn with(mut self, seat: Seat, cell: Cell) -> Self {
        self.0[seat.index()] |= 1 << cell.index();
        self
    }

    /// A line that `seat` holds whole.
    pub(super) fn three(self, seat: Seat) -> Option<Line> {
        let own = self.0[seat.index()];
        let line = LINES.into_iter().find(|line| line & !own == 0)?;
        let mut cells = Cells(line.into()).iter();
        Some([cells.next()?, cells.next()?, cells.next()?])
    }

    /// The empty cells that would give `seat` three.
    pub(super) fn completing(self, seat: Seat) -> Cells {
        let own = self.0[seat.index()];
        let gaps = LINES.into_iter().map(|line| line & !own);
        let cells = gaps.filter(|gap| gap.is_power_of_two()).fold(0, |all, gap| all | gap);
        Cells(cells.into()).minus(self.marked())
    }

    /// The least of this grid's eight rotations and reflections.
    pub(super) fn canonical(self) -> Self {
        let mut least = self;
        let mut turned = self;
        for _ in 0..4 {
            turned = turned.moved(|row, column| (column, 2 - row));
            least = least.min(turned).min(turned.moved(|row, column| (row, 2 - column)));
        }
        least
    }

    fn moved(self, to: impl Fn(usize, usize) -> (usize, usize)) -> Self {
        Self(self.0.map(|marks| {
            Cells(marks.into()).iter().fold(0, |moved, cell| {
                let (row, column) = to(cell.index() / 3, cell.index() % 3);
                moved | (1 << (3 * row + column))
            })
        }))
    }
}

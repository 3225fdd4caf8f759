//! A Connect Four position as two sets of cells, one bit a cell.
//!
//! Each column has a byte, with the bottom row in its lowest bit. The two spare bits keep a line
//! from running on into the next column, and reversing the bytes gives the mirror image.

/// A set of cells.
pub type Cells = u64;

/// The number of columns.
pub const COLUMNS: usize = 7;
/// The number of rows.
pub const ROWS: usize = 6;
/// The bottom row.
const BOTTOM: Cells = 0x01_01_01_01_01_01_01;
/// Every cell.
pub const ALL: Cells = BOTTOM * 0b11_1111;
/// Rows 1, 3 and 5, counted from the bottom.
pub const ODD_ROWS: Cells = BOTTOM * 0b01_0101;
/// Rows 2, 4 and 6.
pub const EVEN_ROWS: Cells = ODD_ROWS << 1;
/// The distance in bits between neighbours in a row and in the two diagonals.
const ACROSS: [u32; 3] = [8, 7, 9];
/// The same, and in a column.
pub const DIRECTIONS: [u32; 4] = [8, 7, 9, 1];

/// The cell in a column and a row, both counted from 0 at the bottom left.
pub const fn cell(column: usize, row: usize) -> Cells {
    1 << (8 * column + row)
}

/// The cells of a column.
pub const fn column(column: usize) -> Cells {
    0b11_1111 << (8 * column)
}

/// The column of the first cell in a set that is not empty.
pub const fn column_of(cells: Cells) -> usize {
    cells.trailing_zeros() as usize / 8
}

/// The row of the first cell in a set that is not empty.
pub const fn row_of(cells: Cells) -> usize {
    cells.trailing_zeros() as usize % 8
}

/// Each cell of a set on its own, from the left and from the bottom.
pub fn each(mut cells: Cells) -> impl Iterator<Item = Cells> {
    std::iter::from_fn(move || {
        let first = cells & cells.wrapping_neg();
        cells ^= first;
        (first != 0).then_some(first)
    })
}

/// Whether a set has two cells or more.
pub const fn several(cells: Cells) -> bool {
    cells & cells.wrapping_sub(1) != 0
}

/// A set with left and right exchanged.
pub const fn mirror(cells: Cells) -> Cells {
    cells.swap_bytes() >> 8
}

/// The cells lower than the lowest of `cells` in each column, and all of a column that has none.
pub const fn below(cells: Cells) -> Cells {
    let stops = cells | BOTTOM << ROWS;
    (stops - BOTTOM) & !stops
}

/// The first cell of each four in a line that `cells` has in one direction.
pub const fn fours(cells: Cells, step: u32) -> Cells {
    let pairs = cells & cells >> step;
    pairs & pairs >> (2 * step)
}

/// Whether `cells` has four in a line.
pub fn has_four(cells: Cells) -> bool {
    DIRECTIONS.iter().fold(0, |found, &step| found | fours(cells, step)) != 0
}

/// The cells that are part of a four within `cells`.
pub fn in_fours(cells: Cells) -> Cells {
    DIRECTIONS.iter().fold(0, |found, &step| {
        let starts = fours(cells, step);
        let pairs = starts | starts << step;
        found | pairs | pairs << (2 * step)
    })
}

/// The cells among `free` that would give `discs` a four.
fn threats(discs: Cells, free: Cells) -> Cells {
    let upright = discs << 1 & discs << 2 & discs << 3;
    let found = ACROSS.iter().fold(upright, |found, &step| {
        let (before, after) = (discs << step, discs >> step);
        let two_before = before & discs << (2 * step);
        let two_after = after & discs >> (2 * step);
        found
            | two_before & (after | discs << (3 * step))
            | two_after & (before | discs >> (3 * step))
    });
    found & free
}

/// A position, seen by the side to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Bitboard {
    /// The discs of the side to move.
    pub own: Cells,
    /// The discs of the side that has just moved.
    pub other: Cells,
}

impl Bitboard {
    /// The cells that hold a disc.
    pub const fn taken(self) -> Cells {
        self.own | self.other
    }

    /// The cells that hold none.
    pub const fn free(self) -> Cells {
        ALL ^ self.taken()
    }

    /// The number of discs played.
    pub const fn discs(self) -> usize {
        self.taken().count_ones() as usize
    }

    /// The lowest free cell of each column.
    pub const fn playable(self) -> Cells {
        (self.taken() + BOTTOM) & ALL
    }

    /// The position after a disc lands on a playable cell.
    pub const fn play(self, cell: Cells) -> Self {
        Self { own: self.other, other: self.own | cell }
    }

    /// The position with left and right exchanged.
    pub const fn mirrored(self) -> Self {
        Self { own: mirror(self.own), other: mirror(self.other) }
    }

    /// The free cells that would give the side to move a four.
    pub fn own_threats(self) -> Cells {
        threats(self.own, self.free())
    }

    /// The free cells that would give the other side a four.
    pub fn other_threats(self) -> Cells {
        threats(self.other, self.free())
    }

    /// The moves that win at once.
    pub fn winning_moves(self) -> Cells {
        self.own_threats() & self.playable()
    }

    /// The rows that the side to move gets when the board fills up: odd ones for the starter.
    pub const fn own_rows(self) -> Cells {
        if self.discs().is_multiple_of(2) { ODD_ROWS } else { EVEN_ROWS }
    }
}

/// A position with both sides' threats, which a search would otherwise work out again and again.
#[derive(Clone, Copy)]
pub struct Node {
    /// The discs.
    pub board: Bitboard,
    /// See [`Bitboard::own_threats`].
    pub own_threats: Cells,
    /// See [`Bitboard::other_threats`].
    pub other_threats: Cells,
}

impl Node {
    /// Finds the threats on `board`.
    pub fn new(board: Bitboard) -> Self {
        Self { board, own_threats: board.own_threats(), other_threats: board.other_threats() }
    }

    /// The position after a disc lands on a playable cell.
    pub fn play(self, cell: Cells) -> Self {
        let board = self.board.play(cell);
        Self {
            board,
            own_threats: self.other_threats & !cell,
            other_threats: board.other_threats(),
        }
    }

    /// The other side's threats that can be played now.
    pub const fn to_block(self) -> Cells {
        self.board.playable() & self.other_threats
    }

    /// The moves after which the other side cannot win at once.
    pub const fn safe_moves(self) -> Cells {
        let moves = match self.to_block() {
            0 => self.board.playable(),
            blocks if several(blocks) => 0,
            block => block,
        };
        moves & !(self.other_threats >> 1)
    }

    /// Plays on while there is exactly one safe move, and counts those moves.
    pub fn after_forced_moves(mut self) -> (Self, usize) {
        let mut forced = 0;
        loop {
            let moves = self.safe_moves();
            if moves == 0 || several(moves) {
                return (self, forced);
            }
            (self, forced) = (self.play(moves), forced + 1);
        }
    }
}

//! A Connect Four position as two sets of cells, one bit a cell.
//!
//! Each column has a byte, with the bottom row in its lowest bit. The two spare bits keep a line
//! from running on into the next column, and reversing the bytes gives the mirror image.

use crate::solver::bits::several;

/// A set of cells.
pub type Bits = u64;

/// The number of columns.
pub const COLUMNS: usize = 7;
/// The number of rows.
pub const ROWS: usize = 6;
/// The bottom row.
const BOTTOM: Bits = 0x01_01_01_01_01_01_01;
/// Every cell.
pub const ALL: Bits = BOTTOM * 0b11_1111;
/// Rows 1, 3 and 5, counted from the bottom.
pub const ODD_ROWS: Bits = BOTTOM * 0b01_0101;
/// Rows 2, 4 and 6.
pub const EVEN_ROWS: Bits = ODD_ROWS << 1;
/// The distance in bits between neighbours in a row and in the two diagonals.
const ACROSS: [u32; 3] = [8, 7, 9];
/// The same, and in a column.
pub const DIRECTIONS: [u32; 4] = [8, 7, 9, 1];

/// The cell in a column and a row, both counted from 0 at the bottom left.
pub const fn cell(column: usize, row: usize) -> Bits {
    1 << (8 * column + row)
}

/// The cells of a column.
pub const fn column(column: usize) -> Bits {
    0b11_1111 << (8 * column)
}

/// The column of the first cell in a set that is not empty.
pub const fn column_of(cells: Bits) -> usize {
    cells.trailing_zeros() as usize / 8
}

/// The row of the first cell in a set that is not empty.
pub const fn row_of(cells: Bits) -> usize {
    cells.trailing_zeros() as usize % 8
}

/// A set with left and right exchanged.
pub const fn mirror(cells: Bits) -> Bits {
    cells.swap_bytes() >> 8
}

/// The cells lower than the lowest of `cells` in each column, and all of a column that has none.
pub const fn below(cells: Bits) -> Bits {
    let stops = cells | BOTTOM << ROWS;
    (stops - BOTTOM) & !stops
}

/// The first cell of each four in a line that `cells` has in one direction.
pub const fn fours(cells: Bits, step: u32) -> Bits {
    let pairs = cells & cells >> step;
    pairs & pairs >> (2 * step)
}

/// Whether `cells` has four in a line.
#[inline]
pub fn has_four(cells: Bits) -> bool {
    DIRECTIONS.iter().fold(0, |found, &step| found | fours(cells, step)) != 0
}

/// The cells that are part of a four within `cells`.
#[inline]
pub fn in_fours(cells: Bits) -> Bits {
    DIRECTIONS.iter().fold(0, |found, &step| {
        let starts = fours(cells, step);
        let pairs = starts | starts << step;
        found | pairs | pairs << (2 * step)
    })
}

/// The cells among `free` that would give `discs` a four.
#[inline]
pub fn threats(discs: Bits, free: Bits) -> Bits {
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
    pub own: Bits,
    /// The discs of the side that has just moved.
    pub other: Bits,
}

impl Bitboard {
    /// The cells that hold a disc.
    pub const fn taken(self) -> Bits {
        self.own | self.other
    }

    /// The cells that hold none.
    pub const fn free(self) -> Bits {
        ALL ^ self.taken()
    }

    /// The number of discs played.
    pub const fn discs(self) -> usize {
        self.taken().count_ones() as usize
    }

    /// The lowest free cell of each column.
    pub const fn playable(self) -> Bits {
        (self.taken() + BOTTOM) & ALL
    }

    /// The position after a disc lands on a playable cell.
    pub const fn play(self, cell: Bits) -> Self {
        Self { own: self.other, other: self.own | cell }
    }

    /// The position with left and right exchanged.
    pub const fn mirrored(self) -> Self {
        Self { own: mirror(self.own), other: mirror(self.other) }
    }

    /// The free cells that would give the side to move a four.
    #[inline]
    pub fn own_threats(self) -> Bits {
        threats(self.own, self.free())
    }

    /// The free cells that would give the other side a four.
    #[inline]
    pub fn other_threats(self) -> Bits {
        threats(self.other, self.free())
    }

    /// The moves that win at once.
    pub fn winning_moves(self) -> Bits {
        self.own_threats() & self.playable()
    }

    /// The rows that the side to move gets when the board fills up: odd ones for the starter.
    pub const fn own_rows(self) -> Bits {
        if self.discs().is_multiple_of(2) { ODD_ROWS } else { EVEN_ROWS }
    }
}

/// A position with both sides' threats, which a search would otherwise work out again and again.
#[derive(Clone, Copy)]
pub struct Node {
    /// The discs.
    pub board: Bitboard,
    /// See [`Bitboard::own_threats`].
    pub own_threats: Bits,
    /// See [`Bitboard::other_threats`].
    pub other_threats: Bits,
}

impl Node {
    /// Finds the threats on `board`.
    #[inline]
    pub fn new(board: Bitboard) -> Self {
        Self { board, own_threats: board.own_threats(), other_threats: board.other_threats() }
    }

    /// The position after a disc lands on a playable cell.
    #[inline]
    pub fn play(self, cell: Bits) -> Self {
        let board = self.board.play(cell);
        Self {
            board,
            own_threats: self.other_threats & !cell,
            other_threats: board.other_threats(),
        }
    }

    /// The other side's threats that can be played now.
    pub const fn to_block(self) -> Bits {
        self.board.playable() & self.other_threats
    }

    /// The moves after which the other side cannot win at once.
    #[inline]
    pub fn safe_moves(self) -> Bits {
        let moves = match self.to_block() {
            0 => self.board.playable(),
            blocks if several(blocks) => 0,
            block => block,
        };
        moves & !(self.other_threats >> 1)
    }

    /// Plays on while there is exactly one safe move, and counts those moves.
    #[inline]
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

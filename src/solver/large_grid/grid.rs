//! The lines of four on a grid, with tables that answer for many lines at once.

use crate::solver::bits::indices;

/// A set of cells: bit k is cell k.
pub(super) type Bits = u32;
/// A set of lines: bit k is line k of the [`Grid`].
pub(super) type LineSet = u64;
/// A small number for each cell: a byte each, eight to a word, so that they add up together.
pub(super) type Counts = [u64; 4];

/// The bytes in a set of lines. 6x5 has 39 lines.
const BYTES: usize = 5;

/// The geometry of a grid no larger than 6x5.
pub(super) struct Grid {
    /// Every cell.
    pub(super) all: Bits,
    /// The cells of each line. Lines that overlap along a row, column or diagonal are neighbours.
    pub(super) cells: [Bits; 64],
    /// The lines through each cell.
    pub(super) through: [LineSet; 64],
    /// Where each reflection and rotation takes each cell.
    symmetries: Vec<Vec<usize>>,
    /// For each value of each byte of a set of lines, the cells on one of them, and on two.
    covers: [[[Bits; 2]; 256]; BYTES],
    /// Likewise, how many of them pass through each cell.
    tallies: [[Counts; 256]; BYTES],
}

impl Grid {
    /// The grid whose cells are numbered row by row.
    pub(super) fn new(columns: usize, rows: usize) -> Box<Self> {
        let mut grid = Box::new(Self {
            all: (1 << (columns * rows)) - 1,
            cells: [0; 64],
            through: [0; 64],
            symmetries: symmetries(columns, rows),
            covers: [[[0; 2]; 256]; BYTES],
            tallies: [[[0; 4]; 256]; BYTES],
        });
        for (line, cells) in lines(columns, rows).into_iter().enumerate() {
            grid.cells[line] = cells;
            let mut tally = [0; 4];
            for cell in indices(cells) {
                grid.through[cell] |= 1 << line;
                tally[cell / 8] |= 1 << (cell % 8 * 8);
            }
            // Add this line to every set of the earlier lines in its byte.
            let (byte, bit) = (line / 8, 1 << (line % 8));
            for earlier in 0..bit {
                let [once, twice] = grid.covers[byte][earlier];
                grid.covers[byte][bit | earlier] = [once | cells, twice | once & cells];
                grid.tallies[byte][bit | earlier] = add(grid.tallies[byte][earlier], tally);
            }
        }
        grid
    }

    /// The cells on at least one of `lines`, and those on at least two.
    #[inline]
    pub(super) fn cover(&self, lines: LineSet) -> [Bits; 2] {
        let (mut once, mut twice) = (0, 0);
        for byte in 0..BYTES {
            let [cells, crossings] = self.covers[byte][usize::from((lines >> (8 * byte)) as u8)];
            twice |= crossings | once & cells;
            once |= cells;
        }
        [once, twice]
    }

    /// The cells on any of `lines`.
    #[inline]
    pub(super) fn union(&self, lines: LineSet) -> Bits {
        self.cover(lines)[0]
    }

    /// For each cell, the sum over the sets of their weight for every line through that cell.
    pub(super) fn weigh(&self, sets: [LineSet; 6], weights: [u64; 6]) -> [u8; 32] {
        let mut sum = [0; 4];
        for (set, weight) in sets.iter().zip(weights) {
            let tallies = self.tallies.iter().zip(set.to_le_bytes());
            let tally = tallies.fold([0; 4], |sum, (of, lines)| add(sum, of[usize::from(lines)]));
            sum.iter_mut().zip(tally).for_each(|(sum, word)| *sum += word * weight);
        }
        let mut bytes = [0; 32];
        for (bytes, word) in bytes.as_chunks_mut().0.iter_mut().zip(sum) {
            *bytes = word.to_le_bytes();
        }
        bytes
    }

    /// The least of the reflections and rotations of a position.
    pub(super) fn least_image(&self, position: [Bits; 2]) -> [Bits; 2] {
        let image = |to: &Vec<usize>| {
            position.map(|marks| indices(marks).fold(0, |image, cell| image | 1 << to[cell]))
        };
        self.symmetries.iter().map(image).fold(position, Ord::min)
    }
}

fn add(one: Counts, other: Counts) -> Counts {
    [one[0] + other[0], one[1] + other[1], one[2] + other[2], one[3] + other[3]]
}

/// Every line of four. The diagonals have the fewest cells to spare, so pairing starts with them.
fn lines(columns: usize, rows: usize) -> Vec<Bits> {
    let (columns, rows) = (columns as i32, rows as i32);
    let inside = |x, y| (0..columns).contains(&x) && (0..rows).contains(&y);
    let mut lines = Vec::new();
    for (dx, dy) in [(1, 1), (-1, 1), (0, 1), (1, 0)] {
        for cell in 0..columns * rows {
            let (mut x, mut y) = (cell % columns, cell / columns);
            let starts_at_edge = !inside(x - dx, y - dy);
            while starts_at_edge && inside(x + 3 * dx, y + 3 * dy) {
                lines.push((0..4).map(|k| 1 << ((y + k * dy) * columns + x + k * dx)).sum());
                (x, y) = (x + dx, y + dy);
            }
        }
    }
    lines
}

fn symmetries(columns: usize, rows: usize) -> Vec<Vec<usize>> {
    let image = |flips: u8, cell: usize| {
        let x = if flips & 1 == 0 { cell % columns } else { columns - 1 - cell % columns };
        let y = if flips & 2 == 0 { cell / columns } else { rows - 1 - cell / columns };
        if flips & 4 == 0 { y * columns + x } else { x * columns + y }
    };
    let count = if columns == rows { 8 } else { 4 };
    (1..count).map(|flips| (0..columns * rows).map(|cell| image(flips, cell)).collect()).collect()
}

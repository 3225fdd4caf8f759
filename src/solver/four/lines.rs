//! The lines of four on a grid, and how far a side has got along each.

/// A set of cells: bit k is cell k.
pub(super) type Cells = u32;
/// A set of lines: bit k is line k of the [`Grid`].
pub(super) type Lines = u64;

/// The members of a set of cells or lines, in ascending order.
#[inline(always)]
pub(super) fn each(set: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut set = set.into();
    std::iter::from_fn(move || {
        let member = (set != 0).then(|| set.trailing_zeros() as usize % 64);
        set &= set.wrapping_sub(1);
        member
    })
}

/// Whether there are two cells or more, which is quicker to tell than how many.
#[inline(always)]
pub(super) fn several(cells: Cells) -> bool {
    cells & cells.wrapping_sub(1) != 0
}

/// The geometry of a grid of at most 30 cells.
pub(super) struct Grid {
    pub(super) all: Cells,
    /// The cells of each line. Lines that overlap along a row, column or diagonal are neighbours.
    pub(super) cells: [Cells; 64],
    /// The lines through each cell.
    pub(super) through: [Lines; 64],
}

impl Grid {
    pub(super) fn new(columns: usize, rows: usize) -> Self {
        let mut grid = Self { all: (1 << (columns * rows)) - 1, cells: [0; 64], through: [0; 64] };
        let (columns, rows) = (columns as isize, rows as isize);
        let inside = |&(x, y): &(isize, isize)| (0..columns).contains(&x) && (0..rows).contains(&y);
        let mut line = 0;
        for (dx, dy) in [(1, 1), (-1, 1), (0, 1), (1, 0)] {
            let starts = (0..columns * rows).map(|cell| (cell % columns, cell / columns));
            for (x, y) in starts.filter(|(x, y)| !inside(&(x - dx, y - dy))) {
                let ray = (0..).map(|step| (x + step * dx, y + step * dy)).take_while(inside);
                let ray: Vec<usize> = ray.map(|(x, y)| (y * columns + x) as usize).collect();
                for four in ray.windows(4) {
                    for &cell in four {
                        grid.cells[line] |= 1 << cell;
                        grid.through[cell] |= 1 << line;
                    }
                    line += 1;
                }
            }
        }
        grid
    }

    /// The cells of any of `lines`.
    #[inline(always)]
    pub(super) fn union(&self, lines: Lines) -> Cells {
        each(lines).fold(0, |cells, line| cells | self.cells[line])
    }

    /// The side that has `own` against `other`.
    pub(super) fn side(&self, own: Cells, other: Cells) -> Side {
        let live = each(self.all & !other).fold(0, |lines, cell| lines | self.through[cell]);
        let side = Side { marks: 0, live, one: 0, two: 0, three: 0 };
        let side = each(own).fold(side, |side, cell| side.with(self, cell));
        each(other).fold(side, |side, cell| side.without(self, cell))
    }
}

/// One side's marks, and the lines that it can still make.
#[derive(Clone, Copy)]
pub(super) struct Side {
    pub(super) marks: Cells,
    /// The lines that the other side has not blocked.
    pub(super) live: Lines,
    /// The live lines with at least one, two and three marks.
    pub(super) one: Lines,
    pub(super) two: Lines,
    pub(super) three: Lines,
}

impl Side {
    /// After this side takes `cell`.
    #[inline(always)]
    pub(super) fn with(&self, grid: &Grid, cell: usize) -> Self {
        let lines = grid.through[cell];
        Self {
            marks: self.marks | 1 << cell,
            live: self.live,
            one: self.one | self.live & lines,
            two: self.two | self.one & lines,
            three: self.three | self.two & lines,
        }
    }

    /// After the other side takes `cell`.
    #[inline(always)]
    pub(super) fn without(&self, grid: &Grid, cell: usize) -> Self {
        let rest = !grid.through[cell];
        Self {
            marks: self.marks,
            live: self.live & rest,
            one: self.one & rest,
            two: self.two & rest,
            three: self.three & rest,
        }
    }

    /// The cells where this side would make four.
    #[inline(always)]
    pub(super) fn threats(&self, grid: &Grid) -> Cells {
        grid.union(self.three) & !self.marks
    }
}

//! The geometry of a board, and the lines that lie on it.

use super::{Cell, Cells, Line, Rule, Theory};

/// One or more equal rectangles of cells, called panels. No line crosses from one to another.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shape {
    columns: u8,
    rows: u8,
    panels: u8,
    need: u8,
    /// How it is solved under each rule; `None` if it is not played by that rule.
    theories: [Option<Theory>; 2],
    /// For each of [`Shape::directions`], the cells where a line begins.
    starts: [u128; 4],
    /// Every cell.
    all: u128,
}

impl Shape {
    pub(super) const fn new(
        [columns, rows, panels]: [u8; 3],
        need: u8,
        normal: Theory,
        misere: Option<Theory>,
    ) -> Self {
        assert!(rows == 1 || columns * rows * panels <= 64, "grids must fit a machine word");
        let mut starts = [0; 4];
        let mut cell = 0;
        while cell < columns * rows * panels {
            let (column, row) = (cell % columns, cell / columns % rows);
            let (right, down) = (column + need <= columns, row + need <= rows);
            starts[0] |= (right as u128) << cell;
            starts[1] |= (down as u128) << cell;
            starts[2] |= ((right && down) as u128) << cell;
            starts[3] |= ((column + 1 >= need && down) as u128) << cell;
            cell += 1;
        }
        Self {
            columns,
            rows,
            panels,
            need,
            theories: [Some(normal), misere],
            starts,
            all: (1 << cell) - 1,
        }
    }

    /// The columns of one panel.
    #[inline(always)]
    pub(crate) fn columns(&self) -> usize {
        self.columns.into()
    }

    /// The rows of one panel. A strip has one.
    #[inline(always)]
    pub(crate) fn rows(&self) -> usize {
        self.rows.into()
    }

    #[inline(always)]
    pub(crate) fn panels(&self) -> usize {
        self.panels.into()
    }

    /// How many in a row make a line.
    #[inline(always)]
    pub(crate) fn need(&self) -> usize {
        self.need.into()
    }

    /// The cells of one panel.
    #[inline(always)]
    pub(crate) fn area(&self) -> usize {
        self.columns() * self.rows()
    }

    /// The cells of all panels.
    #[inline(always)]
    pub(crate) fn size(&self) -> usize {
        self.area() * self.panels()
    }

    /// Every cell.
    #[inline(always)]
    pub(super) fn cells(&self) -> Cells {
        Cells(self.all)
    }

    /// Whether it is a single row.
    #[inline(always)]
    pub(crate) fn is_strip(&self) -> bool {
        self.rows == 1
    }

    pub(crate) fn panel_of(&self, cell: Cell) -> usize {
        cell.index() / self.area()
    }

    /// The cells of the panel numbered `index`.
    pub(crate) fn panel(&self, index: usize) -> Cells {
        Cells(Cells::all(self.area()).0 << (index * self.area()))
    }

    pub(super) fn theory(&self, rule: Rule) -> Option<Theory> {
        self.theories[rule as usize]
    }

    /// Every line of the board.
    #[cfg(test)]
    pub(crate) fn lines(&self) -> impl Iterator<Item = Line> + Clone {
        self.lines_in(Cells::all(self.size()))
    }

    /// The lines that lie wholly in `cells`: rows first, then columns, then diagonals.
    pub(crate) fn lines_in(&self, cells: Cells) -> impl Iterator<Item = Line> + Clone {
        self.directions().into_iter().flat_map(move |direction| {
            let firsts = Cells(self.whole(cells, direction)).iter();
            firsts.map(move |first| Line::new(first.index(), direction.0, self.need()))
        })
    }

    /// Whether any line lies wholly in `cells`. Every stored move comes through here, so it avoids
    /// shifting 128 bits by a varying amount, which is slow.
    pub(super) fn has_line(&self, Cells(cells): Cells) -> bool {
        let (reach, mut lines) = (self.need() - 2, 0);
        if self.is_strip() {
            let pairs = cells & cells >> 1;
            return pairs & (if reach == 1 { pairs >> 1 } else { pairs >> 2 }) != 0;
        }
        for &(step, starts) in &self.directions() {
            let pairs = cells as u64 & cells as u64 >> step;
            lines |= starts as u64 & pairs & pairs >> (step * reach);
        }
        lines != 0
    }

    /// The cells that are all that some line lacks, beside `own`.
    pub(crate) fn completing(&self, own: Cells) -> Cells {
        let mut cells = 0;
        for (step, starts) in self.directions() {
            if starts != 0 {
                // Each is a place in the line, moved to where the line begins.
                let (a, b, c) = (own.0, own.0 >> step, own.0 >> (2 * step));
                let (d, last) = if self.need == 4 {
                    (own.0 >> (3 * step), starts & a & b & c)
                } else {
                    (!0, 0)
                };
                let (front, back) = (starts & a & b, starts & c & d);
                cells |= back & b | (back & a | (front & d | last << step) << step) << step;
            }
        }
        Cells(cells).minus(own)
    }

    /// How many ways a panel can be turned and flipped onto itself.
    pub(crate) fn views(&self) -> usize {
        match (self.is_strip(), self.columns == self.rows) {
            (true, _) => 2,
            (_, false) => 4,
            (_, true) => 8,
        }
    }

    /// `cells` with every panel seen from `view`, which is below [`Shape::views`].
    pub(crate) fn viewed(&self, cells: Cells, view: usize) -> Cells {
        let (columns, rows) = (self.columns(), self.rows());
        let moved = |cell: Cell| {
            let (column, row) = (cell.index() % columns, cell.index() / columns % rows);
            let column = if view & 1 == 0 { column } else { columns - 1 - column };
            let row = if view & 2 == 0 { row } else { rows - 1 - row };
            let (column, row) = if view & 4 == 0 { (column, row) } else { (row, column) };
            Cell::new(self.panel_of(cell) * self.area() + row * columns + column)
        };
        cells.iter().map(moved).collect()
    }

    /// For each direction: how far apart the cells of a line are, and where lines begin. Both are
    /// 0 for a direction that has no lines.
    #[inline(always)]
    pub(crate) fn directions(&self) -> [(usize, u128); 4] {
        let ([across, down, falling, rising], columns) =
            (self.starts, if self.is_strip() { 0 } else { self.columns() });
        let slant = usize::from(columns > 0);
        [(1, across), (columns, down), (columns + slant, falling), (columns - slant, rising)]
    }

    /// The cells where those lines of one direction begin that lie wholly in `cells`.
    #[inline(always)]
    fn whole(&self, cells: Cells, (step, starts): (usize, u128)) -> u128 {
        if starts == 0 {
            return 0;
        }
        let pairs = cells.0 & cells.0 >> step;
        starts & pairs & pairs >> (step * (self.need() - 2))
    }
}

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
    /// For each of [`Shape::steps`], the cells where a line begins.
    starts: [u128; 4],
}

impl Shape {
    pub(super) const fn new(
        [columns, rows, panels]: [u8; 3],
        need: u8,
        normal: Theory,
        misere: Option<Theory>,
    ) -> Self {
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
        Self { columns, rows, panels, need, theories: [Some(normal), misere], starts }
    }

    /// The columns of one panel.
    pub(crate) fn columns(&self) -> usize {
        self.columns.into()
    }

    /// The rows of one panel. A strip has one.
    pub(crate) fn rows(&self) -> usize {
        self.rows.into()
    }

    pub(crate) fn panels(&self) -> usize {
        self.panels.into()
    }

    /// How many in a row make a line.
    pub(crate) fn need(&self) -> usize {
        self.need.into()
    }

    /// The cells of one panel.
    pub(crate) fn area(&self) -> usize {
        self.columns() * self.rows()
    }

    /// The cells of all panels.
    pub(crate) fn size(&self) -> usize {
        self.area() * self.panels()
    }

    /// Whether it is a single row.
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
    pub(crate) fn lines(&self) -> impl Iterator<Item = Line> + Clone {
        self.lines_in(Cells::all(self.size()))
    }

    /// The lines that lie wholly in `cells`: rows first, then columns, then diagonals.
    pub(crate) fn lines_in(&self, cells: Cells) -> impl Iterator<Item = Line> + Clone {
        self.steps().flat_map(move |(step, starts)| {
            let whole = (0..self.need()).fold(starts, |all, i| all & (cells.0 >> (i * step)));
            Cells(whole).iter().map(move |first| Line::new(first.index(), step, self.need()))
        })
    }

    /// Whether any line lies wholly in `cells`.
    pub(super) fn has_line(&self, cells: Cells) -> bool {
        cells.len() >= self.need() && self.lines_in(cells).next().is_some()
    }

    /// The cells that are all that some line lacks, beside `own`.
    pub(crate) fn completing(&self, own: Cells) -> Cells {
        let mut cells = 0;
        for (step, starts) in self.steps() {
            for gap in 0..self.need() {
                let others = (0..self.need()).filter(|&i| i != gap);
                cells |= others.fold(starts, |all, i| all & (own.0 >> (i * step))) << (gap * step);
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

    /// For each direction that has lines: how far apart their cells are, and where they begin.
    fn steps(&self) -> impl Iterator<Item = (usize, u128)> + Clone {
        let steps = [1, self.columns(), self.columns() + 1, self.columns() - 1];
        steps.into_iter().zip(self.starts).filter(|&(_, starts)| starts != 0)
    }
}

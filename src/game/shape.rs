//! The geometry of a board, and the lines that lie on it.

use super::{Cell, Cells, Line};

/// The kind of board. Code that differs by it matches on this, so the compiler lists the places
/// that a new kind must reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Geometry {
    /// One row of cells, on which both sides place x.
    Strip,
    /// One rectangle, on which each side has its own mark.
    Grid,
    /// One or more small grids, on which both sides place x.
    Grids,
    /// An upright rectangle, where a disc falls to the lowest free cell of its column.
    Frame,
}

impl Geometry {
    /// Whether both sides place x. Such a game cannot be tied.
    pub(crate) fn shares_marks(self) -> bool {
        match self {
            Self::Strip | Self::Grids => true,
            Self::Grid | Self::Frame => false,
        }
    }
}

/// One or more equal rectangles of cells, called panels. No line crosses from one to another.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shape {
    columns: u8,
    rows: u8,
    panels: u8,
    line_length: u8,
    geometry: Geometry,
    /// See [`Shape::directions`].
    directions: [(usize, u128); 4],
    /// Every cell.
    all: u128,
}

impl Shape {
    pub(super) const fn new(
        geometry: Geometry,
        [columns, rows, panels]: [u8; 3],
        line_length: u8,
    ) -> Self {
        let mut starts = [0; 4];
        let mut cell = 0;
        while cell < columns * rows * panels {
            let (column, row) = (cell % columns, cell / columns % rows);
            let (right, down) = (column + line_length <= columns, row + line_length <= rows);
            starts[0] |= (right as u128) << cell;
            starts[1] |= (down as u128) << cell;
            starts[2] |= ((right && down) as u128) << cell;
            starts[3] |= ((column + 1 >= line_length && down) as u128) << cell;
            cell += 1;
        }
        let (down, slant) = if rows == 1 { (0, 0) } else { (columns as usize, 1) };
        let directions = [
            (1, starts[0]),
            (down, starts[1]),
            (down + slant, starts[2]),
            (down - slant, starts[3]),
        ];
        Self { columns, rows, panels, line_length, geometry, directions, all: (1 << cell) - 1 }
    }

    /// The kind of board that this is.
    pub(crate) fn geometry(&self) -> Geometry {
        self.geometry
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
    pub(crate) fn line_length(&self) -> usize {
        self.line_length.into()
    }

    /// The cells of one panel.
    pub(crate) fn area(&self) -> usize {
        self.columns() * self.rows()
    }

    /// The cells of all panels.
    pub(crate) fn size(&self) -> usize {
        self.area() * self.panels()
    }

    /// Every cell.
    pub(super) fn cells(&self) -> Cells {
        Cells(self.all)
    }

    pub(crate) fn panel_of(&self, cell: Cell) -> usize {
        cell.index() / self.area()
    }

    /// The cells of the panel numbered `index`.
    pub(crate) fn panel(&self, index: usize) -> Cells {
        Cells(Cells::all(self.area()).0 << (index * self.area()))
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
            firsts.map(move |first| Line::new(first.index(), direction.0, self.line_length()))
        })
    }

    /// Whether any line lies wholly in `cells`.
    pub(super) fn has_line(&self, cells: Cells) -> bool {
        self.directions_with_lines().iter().any(|&direction| self.whole(cells, direction) != 0)
    }

    /// The cells that are all that some line lacks, beside `own`.
    pub(crate) fn completing(&self, own: Cells) -> Cells {
        let mut cells = 0;
        for &(step, starts) in self.directions_with_lines() {
            // The starts of the lines that lack no cell so far, and of those that lack at most one.
            let (mut whole, mut nearly) = (starts, starts);
            for at in 0..self.line_length() {
                let marked = own.0 >> (at * step);
                (whole, nearly) = (whole & marked, nearly & marked | whole);
            }
            if nearly != 0 {
                (0..self.line_length()).for_each(|at| cells |= nearly << (at * step));
            }
        }
        Cells(cells).minus(own)
    }

    /// How many ways a panel can be turned and flipped onto itself.
    pub(crate) fn symmetries(&self) -> usize {
        match self.geometry {
            Geometry::Strip | Geometry::Frame => 2,
            Geometry::Grid | Geometry::Grids if self.columns == self.rows => 8,
            Geometry::Grid | Geometry::Grids => 4,
        }
    }

    /// `cells` with every panel turned and flipped by `symmetry`, which is below [`Shape::symmetries`].
    pub(crate) fn transformed(&self, cells: Cells, symmetry: usize) -> Cells {
        let (columns, rows) = (self.columns(), self.rows());
        let moved = |cell: Cell| {
            let (column, row) = (cell.index() % columns, cell.index() / columns % rows);
            let column = if symmetry & 1 == 0 { column } else { columns - 1 - column };
            let row = if symmetry & 2 == 0 { row } else { rows - 1 - row };
            let (column, row) = if symmetry & 4 == 0 { (column, row) } else { (row, column) };
            Cell::new(self.panel_of(cell) * self.area() + row * columns + column)
        };
        cells.iter().map(moved).collect()
    }

    /// For each direction: how far apart the cells of a line are, and where lines begin. Both are
    /// 0 for a direction that has no lines.
    pub(crate) fn directions(&self) -> [(usize, u128); 4] {
        self.directions
    }

    fn directions_with_lines(&self) -> &[(usize, u128)] {
        match self.geometry {
            Geometry::Strip => &self.directions[..1],
            Geometry::Grid | Geometry::Grids | Geometry::Frame => &self.directions,
        }
    }

    /// The cells where those lines of one direction begin that lie wholly in `cells`.
    fn whole(&self, cells: Cells, (step, starts): (usize, u128)) -> u128 {
        let mut lines = starts & cells.0;
        for at in 1..self.line_length() {
            if lines == 0 {
                break;
            }
            lines &= cells.0 >> (at * step);
        }
        lines
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_of_any_length_needs_every_one_of_its_cells() {
        for line_length in 3..=6 {
            let shape = Shape::new(Geometry::Grid, [7, 6, 1], line_length);
            for line in shape.lines() {
                assert!(shape.has_line(line.cells()), "{line}");
                for gap in line.iter() {
                    let rest = line.cells().minus(Cells::default().with(gap));
                    assert!(!shape.has_line(rest), "{line} without {gap}");
                    assert!(shape.completing(rest).contains(gap), "{line} without {gap}");
                    let fewer = rest.iter().skip(1).collect();
                    assert!(shape.completing(fewer).is_empty(), "{line} without {gap} and another");
                }
            }
        }
    }
}

//! Boards on several lines: the rows of a grid, panels below panels, and a long strip in parts.

use std::mem;

use super::cells::{self, Cells, Wanted};
use super::found::{Found, Place, Result, Unreadable, ambiguous};
use super::layout::Layout;
use crate::game::{Geometry, Mark};

/// The most rows or parts that are kept at once. Grids of every height fill them exactly.
const MAX_ROWS: usize = 6000;
/// The cells of a strip that line mode draws on one line, and of panels that it draws abreast.
pub(super) const STRIP_PART: usize = 40;
const PANELS_PART: usize = 27;

/// A line that is no board by itself.
pub(super) struct Row {
    pub(super) place: Place,
    /// The cells that it may mean as a row of some grid.
    pub(super) readings: Vec<String>,
    /// What is wrong with it as a board.
    pub(super) fault: Unreadable,
    pub(super) is_blank: bool,
}

impl Row {
    fn cells(&self, width: usize) -> Result<&str> {
        let cells = self.readings.iter().find(|cells| cells.len() == width);
        cells.map(String::as_str).ok_or(Unreadable::BadRow(self.place.0, width))
    }
}

/// Gathers lines until it is known which boards they make.
pub(super) struct Drawing {
    wanted: Wanted,
    /// Whether it is known which parts belong together.
    joins_parts: bool,
    rows: Vec<Row>,
    /// The parts of a board so far. A bad one is all `?`, so that it keeps its room.
    parts: Vec<(Place, String)>,
    pub(super) found: Vec<Found<Option<Mark>>>,
}

impl Drawing {
    pub(super) fn new(wanted: Wanted, is_one_board: bool) -> Self {
        let joins_parts =
            is_one_board || wanted.size.is_some() || wanted.geometry() == Geometry::Strip;
        Self { wanted, joins_parts, rows: vec![], parts: vec![], found: vec![] }
    }

    /// Takes a row, or a bad line in the place of one. A grid is kept until the drawing ends, since
    /// a row that is missing would put the next grid's rows into it, unless it `is_typed`.
    pub(super) fn take(&mut self, row: Row, is_typed: bool) {
        self.rows.push(row);
        let width = self.rows.iter().take(6).find_map(|row| row.readings.first()).map(String::len);
        let height = width.and_then(|width| self.wanted.height(width)).unwrap_or(1);
        let is_due = is_typed || self.wanted.geometry() == Geometry::Strip;
        if is_due && self.rows.len().is_multiple_of(height) || self.rows.len() == MAX_ROWS {
            self.end_rows();
        }
    }

    /// Cuts the rows into grids. If they do not come out even, nobody can say where one ends.
    pub(super) fn end_rows(&mut self) {
        let (rows, wanted) = (mem::take(&mut self.rows), self.wanted);
        let widths = rows.iter().take(6).flat_map(|row| &row.readings).map(String::len);
        let misfits = |width| rows.iter().filter(|row| row.cells(width).is_err()).count();
        let sizes = widths.filter_map(|width| Some((width, wanted.height(width)?)));
        let size = sizes.min_by_key(|&(width, height)| (misfits(width), rows.len() % height));
        let is_grid = |size: &(usize, usize)| rows.len() > (2 * misfits(size.0)).max(1);
        let Some((width, height)) = size.filter(is_grid) else {
            return self.found.extend(rows.into_iter().map(|row| row.place.found(Err(row.fault))));
        };
        // A spreadsheet has an empty row between grids. Other empty rows may be only for room.
        let is_spaced = rows.len() % (height + 1) == height
            && rows.iter().skip(height).step_by(height + 1).all(|row| row.is_blank);
        let is_even = rows.len().is_multiple_of(height) && !rows.iter().any(|row| row.is_blank);
        if !is_spaced && !is_even {
            let fault = Unreadable::Rows { width, height, found: rows.len() };
            return self.found.push(rows[0].place.found(Err(fault)));
        }
        let columns = match wanted.geometry() {
            Geometry::Grids => wanted.shape().columns(),
            Geometry::Strip | Geometry::Grid | Geometry::Frame => width,
        };
        for grid in rows.chunks(height + usize::from(is_spaced)) {
            let lines: Result<Vec<_>> = grid[..height].iter().map(|row| row.cells(width)).collect();
            let cells = lines.map(|lines| {
                let panel = |from| lines.iter().map(move |line| &line[from..from + columns]);
                (0..width).step_by(columns).flat_map(panel).collect()
            });
            self.take_part(grid[0].place.clone(), cells, width * height);
        }
    }

    /// Takes a grid, or the cells under the numbers of a strip, which should be `size`.
    pub(super) fn take_part(&mut self, place: Place, cells: Result<String>, size: usize) {
        let cells = cells.map_err(|fault| self.found.push(place.found(Err(fault))));
        let cells = cells.unwrap_or("?".repeat(size));
        let goes_on = self.wanted.geometry() == Geometry::Grids || cells.len() == STRIP_PART;
        self.parts.push((place, cells));
        let drawn: usize = self.parts.iter().map(|part| part.1.len()).sum();
        if !goes_on || drawn >= self.wanted.size.unwrap_or(MAX_ROWS) {
            self.end();
        }
    }

    /// Nothing more is drawn of this board.
    pub(super) fn end(&mut self) {
        self.end_rows();
        let (parts, wanted) = (mem::take(&mut self.parts), self.wanted);
        let all: String = parts.iter().map(|part| part.1.as_str()).collect();
        let Some((place, first)) = parts.first().filter(|_| !all.contains('?')) else { return };
        let is_wrapped = first.len() == PANELS_PART && all.len() < 2 * PANELS_PART;
        let is_one = parts.len() == 1 || is_wrapped || self.joins_parts;
        let doubt = ambiguous(first, &all, "say with --boards how many drawings make one position");
        self.found.push(place.found(if is_one { wanted.board(&all, None) } else { Err(doubt) }));
    }
}

/// What `line`, which was read as `cells`, may mean as a row of a drawing.
pub(super) fn as_rows(line: &str, cells: Result<Cells>, wanted: Wanted) -> Vec<String> {
    let read = |line: String| cells::read(&line, wanted, &mut Layout::default());
    let wide = side_by_side(line, wanted).map(read);
    let most = if wide.is_some() { usize::MAX } else { wanted.shape().area() };
    let Cells { mut readings, label, .. } = wide.unwrap_or(cells).unwrap_or_default();
    // A row may have a number or a letter, but a name belongs to a whole board.
    readings.retain(|_| label.as_ref().is_none_or(|label| label.len() < 2));
    readings.retain(|cells| cells.len() < most && wanted.height(cells.len()).is_some());
    readings
}

/// `line` with one field to a cell, if it is a row of panels that stand side by side.
fn side_by_side(line: &str, wanted: Wanted) -> Option<String> {
    let groups = line.split("  ").map(|group| group.replace(' ', "")).filter(|it| !it.is_empty());
    let is_bare = groups.clone().count() > 1 && groups.clone().all(|group| group.len() == 3);
    // Line mode draws ` x |   | x ` and four spaces for each panel, with no bar between them.
    let has_bars = line.char_indices().all(|(at, c)| [3, 7].contains(&(at % 15)) == (c == '|'));
    let is_drawn = has_bars && line.len() > 15;
    let comma = |(at, c)| if is_drawn && (c == '|' || at % 15 == 14) { ',' } else { c };
    let is_wide =
        wanted.geometry() == Geometry::Grids && (is_drawn || is_bare && !line.contains('|'));
    is_wide.then(|| line.char_indices().map(comma).collect())
}

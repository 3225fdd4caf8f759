//! Grids on several lines: their rows, and where one ends and the next begins.

use super::line::Spelling;
use super::{Place, Unreadable, Wanted};

/// A line that is no board by itself.
pub(super) struct RowText {
    pub(super) place: Place,
    /// The cells that it may mean as a row of some grid.
    pub(super) readings: Vec<String>,
    /// What is wrong with it as a board.
    pub(super) fault: Unreadable,
    /// Its cells, if they could be counted.
    pub(super) count: Option<usize>,
    /// Whether a rule lies above it.
    pub(super) ruled: bool,
}

impl RowText {
    fn reading(&self, width: usize) -> Option<&str> {
        self.readings.iter().map(String::as_str).find(|cells| cells.len() == width)
    }

    fn is_empty(&self) -> bool {
        self.readings.iter().all(|cells| !cells.contains(['x', 'o']))
    }
}

/// The number of rows in a drawing `width` cells wide. Panels stand side by side.
pub(super) fn height(width: usize, wanted: Wanted) -> Option<usize> {
    let mut shapes = wanted.shapes().iter().filter(|shape| !shape.is_strip());
    shapes.find(|shape| shape.columns() * shape.panels() == width).map(|shape| shape.rows())
}

/// What `spelling` may mean as a row. Only a `wide` one can have as many cells as a board.
pub(super) fn readings(spelling: &Spelling, wide: bool, wanted: Wanted) -> Vec<String> {
    // A row may have a number or a letter, but a name belongs to a whole board.
    let named = spelling.label.as_ref().is_some_and(|label| label.len() > 1);
    let fits = |cells: &&String| {
        height(cells.len(), wanted).is_some() && (wide || cells.len() < wanted.shape().area())
    };
    spelling.readings.iter().filter(|_| !named).filter(fits).cloned().collect()
}

/// `line` with one field to a cell, if it is a row of panels that stand side by side.
pub(super) fn side_by_side(line: &str, wanted: Wanted) -> Option<String> {
    let shape = wanted.has_panels().then(|| wanted.shape())?;
    if !line.contains('|') {
        let counts = line.split("  ").map(|group| group.split_whitespace().map(str::len).sum());
        let counts: Vec<usize> = counts.filter(|&count| count > 0).collect();
        let rows = counts.len() > 1 && counts.iter().all(|&count| count == shape.columns());
        return (rows && wanted.size != Some(shape.area())).then(|| line.to_owned());
    }
    // Where two panels meet there is no bar, so one wide field holds a cell of each.
    let fields: Vec<&str> = line.split('|').collect();
    let (bars, last) = (shape.columns() - 1, fields.len() - 1);
    let mut cells = Vec::new();
    for (at, field) in fields.iter().enumerate() {
        if at % bars != 0 || at == 0 || at == last {
            cells.push(*field);
        } else if field.len() > 2 * fields[1].len().max(1) {
            let (left, right) = field.split_at_checked(field.len() / 2)?;
            cells.extend([left, right]);
        } else {
            return None;
        }
    }
    (last > bars && last % bars == 0).then(|| format!(" {}", cells.join(",")))
}

/// The first rows of some, as far as they have one width.
#[derive(Clone, Copy)]
struct Stretch {
    width: usize,
    height: usize,
    len: usize,
}

impl Stretch {
    /// One for each width that the first of `rows` may have.
    fn all(rows: &[RowText], wanted: Wanted) -> impl Iterator<Item = Self> {
        rows.iter().take(1).flat_map(|row| &row.readings).filter_map(move |cells| {
            let width = cells.len();
            let len = rows.iter().take_while(|row| row.reading(width).is_some()).count();
            Some(Self { width, height: height(width, wanted)?, len })
        })
    }

    /// The longest, and of those the first that leaves no row over.
    fn best(rows: &[RowText], wanted: Wanted) -> Option<Self> {
        Self::all(rows, wanted)
            .min_by_key(|stretch| (rows.len() - stretch.len, stretch.spare() > 0))
    }

    fn spare(self) -> usize {
        self.len % self.height
    }

    fn miscounted(self, found: usize) -> Unreadable {
        Unreadable::Rows { width: self.width, height: self.height, found }
    }

    /// The cells of one grid, panel by panel.
    fn cells<'a>(self, rows: impl Iterator<Item = &'a RowText> + Clone, wanted: Wanted) -> String {
        let columns = if wanted.has_panels() { wanted.shape().columns() } else { self.width };
        let panel = |from| {
            rows.clone().filter_map(move |row| row.reading(self.width)?.get(from..from + columns))
        };
        (0..self.width).step_by(columns).flat_map(panel).collect()
    }
}

/// Whether `rows` are whole grids, and no taller ones could be under way.
pub(super) fn are_whole(rows: &[RowText], wanted: Wanted) -> bool {
    let all = Stretch::all(rows, wanted).filter(|stretch| stretch.len == rows.len());
    all.max_by_key(|stretch| stretch.height).is_some_and(|stretch| stretch.spare() == 0)
}

/// Cuts lines that follow one another into grids. Each comes with its rows, as does each fault.
pub(super) fn cut(
    mut rows: &[RowText],
    wanted: Wanted,
) -> Vec<(&[RowText], Result<String, Unreadable>)> {
    let mut pieces = Vec::new();
    while !rows.is_empty() {
        let mut good = 0;
        let stretch = Stretch::best(rows, wanted);
        if let Some(mut stretch) = stretch {
            let height = stretch.height;
            let last = stretch.len == rows.len();
            if last && let Some(grid) = too_tall(rows, stretch, wanted) {
                pieces.push((rows, grid));
                break;
            }
            while stretch.len >= height {
                // A grid that lacks a row shows by its rules.
                let uneven = rows[2..height].iter().any(|row| row.ruled != rows[1].ruled);
                let short = last && uneven && stretch.spare() > 0;
                let (grid, rest) = rows.split_at(if short { stretch.spare() } else { height });
                pieces.push(match short {
                    true => (grid, Err(stretch.miscounted(grid.len()))),
                    false => (grid, Ok(stretch.cells(grid.iter(), wanted))),
                });
                (rows, stretch.len) = (rest, stretch.len - grid.len());
            }
            good = stretch.len;
            if good == 0 {
                continue;
            }
        }
        let (len, fault) =
            spoilt(rows, stretch.filter(|_| good > 0).map(|s| Stretch { len: good, ..s }), wanted);
        pieces.push((&rows[..len], Err(fault)));
        rows = &rows[len..];
    }
    pieces
}

/// `rows` as one grid, if they have more lines than it has rows but are not several grids.
fn too_tall(rows: &[RowText], all: Stretch, wanted: Wanted) -> Option<Result<String, Unreadable>> {
    let bands = || rows.chunk_by(|_, below| !below.ruled);
    let padded =
        |band: &[RowText]| band.len() > 1 && band.iter().filter(|r| !r.is_empty()).count() < 2;
    if bands().count() == all.height && bands().all(padded) {
        // Each cell is drawn several lines tall.
        let marked = bands().filter_map(|band| band.iter().min_by_key(|row| row.is_empty()));
        return Some(Ok(all.cells(marked.collect::<Vec<_>>().into_iter(), wanted)));
    }
    match rows {
        _ if rows.len() != all.height + 1 => None,
        // A table in Markdown must have a heading, though it be blank.
        [heading, first, second, ..] if heading.is_empty() && first.ruled && !second.ruled => {
            Some(Ok(all.cells(rows[1..].iter(), wanted)))
        }
        _ => Some(Err(all.miscounted(rows.len()))),
    }
}

/// How many of `rows` belong to the bad grid or line that they begin with, and what is wrong.
/// `good` is those before the fault.
fn spoilt(rows: &[RowText], good: Option<Stretch>, wanted: Wanted) -> (usize, Unreadable) {
    let next = |from: usize| Stretch::best(rows.get(from..)?, wanted);
    let at = match (good, good.and_then(|good| next(good.len))) {
        (Some(good), None) if good.len == rows.len() => {
            return (good.len, good.miscounted(good.len));
        }
        // Whole grids of another width follow.
        (Some(good), Some(next)) if next.spare() == 0 => {
            return (good.len, good.miscounted(good.len));
        }
        // The first row is the odd one out.
        (Some(good), Some(next)) if good.len == 1 && next.len > 1 => 0,
        (good, _) => good.map_or(0, |good| good.len),
    };
    let good = good.filter(|_| at > 0);
    let after = next(at + 1).filter(|after| good.is_none_or(|good| good.width == after.width));
    let rest = after.map_or(0, |after| {
        // Counting back from the end tells a stray line from a bad row.
        let stray = at == 0 && after.spare() == 0;
        if stray || at + 1 + after.len == rows.len() {
            after.spare()
        } else {
            after.len.min(after.height - at - 1)
        }
    });
    let bad = &rows[at];
    let Some(Stretch { width, .. }) = good.or(after.filter(|_| rest > 0)) else {
        return (1, bad.fault.clone());
    };
    let fault = bad.count.map_or(bad.fault.clone(), |found| Unreadable::Width { found, width });
    (at + 1 + rest, Unreadable::InRow(bad.place.line, Box::new(fault)))
}

//! Sets aside the lines around boards that could be taken for boards: rules, the numbers of
//! columns and cells, empty rows and a count. Each is known by the lines next to it.

use std::{iter, mem};

use super::cells::{self, Cells, Wanted};
use super::drawing::as_rows;
use super::fields;
use super::found::Place;
use super::input::{Input, Line};
use super::layout::Layout;
use super::table::{Entry, Role, Row, Subject, Table};
use crate::game::{Board, Geometry};

/// How many blank lines and rules may lie between a line and the row that explains it.
const REACH: usize = 4;

/// The entries of `input`, without its borders. Columns that are played count from `first_column`.
pub(super) fn entries(
    input: Input,
    wanted: Wanted,
    first_column: usize,
) -> impl Iterator<Item = Entry<Row>> {
    let mut table = Table::new(input, Subject::Boards(Board::usual(wanted.game)));
    let mut borders = Borders { wanted, first_column, above: Above::Nothing, last: String::new() };
    iter::from_fn(move || table.next(|table, line| borders.take(table, line)))
}

/// What stands straight above a line, apart from borders.
enum Above {
    Nothing,
    /// A title or a heading, so many characters long.
    Title(usize),
    Row,
    /// The cell numbers of a part of a strip, and whether that is its first.
    Numbers(Place, bool),
}

struct Borders {
    wanted: Wanted,
    first_column: usize,
    above: Above,
    /// The last row, even if blank lines have followed it.
    last: String,
}

impl Borders {
    fn take(&mut self, table: &mut Table, line: Line) {
        let (text, above) = (&line.text, mem::replace(&mut self.above, Above::Nothing));
        let row_above = if matches!(above, Above::Row) { self.last.as_str() } else { "" };
        let is_empty = line.whole.is_ok() && fields::is_empty_row(text);
        let is_blank = is_empty && !(self.is_row(text) && self.is_row(row_above));
        if is_blank && !self.may_be_cells(table, text) {
            table.entries.push_back(Entry::Gap);
        } else if let Some(is_first) = self.strip_numbers(text, &above) {
            self.above = match above {
                Above::Numbers(..) => above,
                _ => Above::Numbers(line.place, is_first),
            };
        } else if self.is_column_names(table, text) || self.is_rule(table, text, row_above) {
            self.above = if matches!(above, Above::Title(_)) { Above::Nothing } else { above };
        } else if self.is_count(table, text) {
            table.titles.push(line.place);
        } else if table.take_title(&line) {
            self.above = Above::Title(text.trim().chars().count());
        } else {
            let is_dashes =
                || fields::each_word(text).all(|it| it.chars().all(|c| "-_".contains(c)));
            let (place, role) = match above {
                Above::Numbers(place, is_first) => (place, Role::StripPart { is_first }),
                Above::Title(len) if fields::is_rule(text) && len == text.trim().len() => {
                    return table.titles.push(line.place);
                }
                Above::Title(_) if !is_empty && is_dashes() => (line.place, Role::Dashes),
                _ => (line.place, if is_blank { Role::Blank } else { Role::Plain }),
            };
            self.above = Above::Row;
            self.last.clone_from(&line.text);
            table.take_row(Line { place, ..line }, role);
        }
    }

    /// `line` as it reads with no layout.
    fn cells(&self, line: &str) -> Option<Cells> {
        cells::read(line, self.wanted, &mut Layout::default()).ok()
    }

    /// Whether `line` is a row of a drawing. Digits with no 0 among them are more likely moves.
    fn is_row(&self, line: &str) -> bool {
        let cells = cells::read(line, self.wanted, &mut Layout::default());
        let is_full = |cells: &Cells| cells.is_numeric && !cells.readings[0].contains('.');
        let is_moves =
            self.wanted.geometry() == Geometry::Frame && cells.as_ref().is_ok_and(is_full);
        !is_moves && !as_rows(line, cells, self.wanted).is_empty()
    }

    /// Whether the blank fields in `line` could be the cells of a board, or of a row of one.
    fn may_be_cells(&self, table: &Table, line: &str) -> bool {
        let fits = |cells: Cells| cells.readings.iter().any(|cells| self.wanted.fits(cells));
        table.titles.is_empty()
            && self.cells(line).is_some_and(fits)
            && !(table.has_heading() && self.is_row(line))
    }

    /// If `line` is the tens or the units of the cell numbers above a strip, whether it starts one.
    fn strip_numbers(&self, line: &str, above: &Above) -> Option<bool> {
        let is_digits = line.split(' ').all(|word| word.len() < 2 && "0123456789".contains(word));
        let is_first = line.starts_with("0 1 2") || line.starts_with(&" ".repeat(20));
        let is_later = line.starts_with(['4', '8']) && self.last.split(' ').count() >= 40;
        let is_numbers = is_first || is_later || matches!(above, Above::Numbers(..));
        (self.wanted.geometry() == Geometry::Strip && is_digits && is_numbers).then_some(is_first)
    }

    /// Whether `line` numbers or letters the columns of a drawing, above it or below.
    fn is_column_names(&self, table: &mut Table, line: &str) -> bool {
        let names = fields::words(line).concat().to_lowercase();
        let counts = ["0123456", "1234567", "abcdefg"].iter().any(|all| all.starts_with(&names));
        if !counts || self.wanted.height(names.len()).is_none() {
            return false;
        }
        let is_content =
            |line: &str| !line.is_empty() && !fields::is_rule(line) || self.is_row(line);
        self.is_row(&self.last) || {
            let below = table.input.find_ahead(REACH, is_content);
            below.and_then(|at| table.input.line_ahead(at)).is_some_and(|line| self.is_row(line))
        }
    }

    /// Whether `line` is a rule beside a drawing or under a title, rather than empty cells.
    fn is_rule(&self, table: &mut Table, line: &str, row_above: &str) -> bool {
        if !fields::is_rule(line) {
            return false;
        }
        let borders = |other: &str| {
            let difference = other.trim().len().abs_diff(line.trim().len());
            // Three dashes are a row under `x--`, but a rule under `x..` or `x|-|-`.
            let is_alike = other.chars().all(|c| "xXoO".contains(c) || line.contains(c));
            self.is_row(other) && !(is_alike && difference == 0 && self.is_row(line))
                || other.starts_with("| ") && difference <= 2
        };
        let words = fields::words(line);
        let is_no_board =
            line.contains('|') || words.len() > 1 || !self.wanted.fits(&words.concat());
        let underlines = !table.titles.is_empty() && is_no_board;
        // Whoever types an empty strip is not starting a drawing.
        let may_wait = !(table.input.is_typed && self.wanted.geometry() == Geometry::Strip);
        line.contains(['+', '=', ':'])
            || underlines
            || borders(row_above)
            || may_wait && table.input.line_ahead(0).is_some_and(borders)
    }

    /// Whether `line` is the number of boards to come, rather than a board in digits.
    fn is_count(&self, table: &mut Table, line: &str) -> bool {
        let digits = line.trim_matches([' ', ',', ';', '\t']);
        let is_first = table.rows == 0 && !table.has_heading() && !table.input.is_typed;
        let Some(count) = digits.parse::<u16>().ok().filter(|&count| is_first && count > 0) else {
            return false;
        };
        let columns = self.first_column..self.first_column + self.wanted.shape().columns();
        let is_column = |c: char| c.to_digit(10).is_some_and(|it| columns.contains(&(it as usize)));
        let (has_digits, is_board) = match self.wanted.geometry() {
            Geometry::Frame => (true, digits.chars().all(is_column)),
            Geometry::Strip => (true, self.cells(digits).is_some()),
            Geometry::Grid | Geometry::Grids => (false, false),
        };
        if is_board && digits.len() > 2 && !digits.ends_with("00") {
            return false;
        }
        let next = table.input.find_ahead(REACH, |line| !fields::is_empty_row(line));
        let Some(next) = next.and_then(|at| table.input.line_ahead(at)) else { return false };
        let words = fields::words(next);
        let starts_with_number = words.first().copied().and_then(fields::number).is_some();
        if !(has_digits && starts_with_number && words.len() < self.wanted.shape().size()) {
            return true;
        }
        // Above boards in digits it is one of them, unless it is their number.
        let mut rows = 0;
        let is_too_many = |line: &str| {
            rows += usize::from(!fields::is_empty_row(line));
            rows > count.into()
        };
        table.input.find_ahead(4 * usize::from(count) + REACH, is_too_many).is_none()
            && rows == usize::from(count)
            && (count > 1 || !is_board)
    }
}

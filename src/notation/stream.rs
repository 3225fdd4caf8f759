//! Decides what each line is from the lines around it.

use std::collections::VecDeque;
use std::mem;

use super::grid::{self, RowText};
use super::line::{self, Spelling, Style};
use super::parts::Parts;
use super::rules::{self, Neighbour};
use super::{MAX_LINE, Place, Unreadable, Wanted, Written, fields};

/// Rows that are kept before looking for a place to stop. Grids of every height fill them exactly.
const MANY_ROWS: usize = 6000;
/// Lines in doubt that are kept before they are taken for boards.
const MANY_DOUBTS: usize = 8;

/// A board, or why there is none.
pub(super) type Decided = (Place, Result<Written, Unreadable>);

/// Takes lines and gives boards.
pub(super) struct Stream {
    wanted: Wanted,
    ready: VecDeque<Decided>,
    /// Whether the place for a heading is past.
    begun: bool,
    above: Neighbour,
    /// Whether the last line was a rule.
    ruled: bool,
    /// Whether there have been drawings, so that it is worth waiting to see what follows a line.
    drawings: bool,
    /// A line that is a rule if a drawing follows.
    rule: Option<(Place, String)>,
    /// A list that is still open, and its depth.
    list: Option<(Place, String, isize)>,
    /// How the last board showed its empty cells.
    style: Option<Style>,
    /// First lines that are boards only if the next has this style: `,,,` may be an empty row of a
    /// spreadsheet, and `10` a count.
    doubts: Vec<(Place, Written, Option<Style>)>,
    rows: Vec<RowText>,
    parts: Parts,
}

impl Stream {
    /// With `one_board`, all drawings are parts of the same board.
    pub(super) fn new(wanted: Wanted, one_board: bool) -> Self {
        Self {
            wanted,
            ready: VecDeque::new(),
            begun: false,
            above: Neighbour::Other,
            ruled: false,
            drawings: false,
            rule: None,
            list: None,
            style: None,
            doubts: Vec::new(),
            rows: Vec::new(),
            parts: Parts::new(wanted, one_board),
        }
    }

    /// The next thing that has been decided.
    pub(super) fn next(&mut self) -> Option<Decided> {
        self.ready.pop_front()
    }

    /// Takes a line. If input is `drained` its writer may be waiting, so what can stand alone does.
    pub(super) fn take(&mut self, number: usize, text: Result<&str, Unreadable>, drained: bool) {
        match text {
            Ok(text) => self.take_text(Place::new(number, text), fields::tidy(text)),
            Err(fault) => {
                self.end_list();
                self.end_rule();
                self.take_line(Place::new(number, ""), "", Err(fault));
            }
        }
        if drained && !self.drawings {
            // A line that is no board either may as well wait to be a rule.
            if self.rule.as_ref().is_some_and(|(_, text)| line::is_board(text, self.wanted)) {
                self.end_rule();
            }
            self.end_doubts(None);
        }
        if drained || self.rows.len().is_multiple_of(MANY_ROWS) {
            let patient = drained && self.drawings;
            let hopeless = !patient && self.rows.iter().all(|row| row.readings.is_empty());
            if hopeless || grid::are_whole(&self.rows, self.wanted) {
                self.end_rows();
            }
        }
    }

    /// Decides all that was waiting for another line.
    pub(super) fn finish(&mut self) {
        self.end_list();
        self.end_rule();
        self.end_doubts(None);
        self.end_drawing();
    }

    fn take_text(&mut self, place: Place, text: String) {
        let start = text.trim_start_matches([' ', '\t']);
        if let Some((_, list, depth)) = &mut self.list {
            let after_comma = list.ends_with([',', '[']) && !start.starts_with("[[");
            let nested = list.starts_with("[[") || *list == "[" || !start.starts_with('[');
            let item = after_comma && nested && start.starts_with(['[', '"', '\'']);
            if (item || start.len() < text.len() || start.starts_with(']')) && list.len() < MAX_LINE
            {
                *list += start.trim_end();
                *depth += fields::depth(start);
                if *depth <= 0 {
                    self.end_list();
                }
                return;
            }
            self.end_list();
        }
        let in_grid = self.rule.is_some() || !self.rows.is_empty();
        if start.starts_with('[') && fields::depth(start) > 0 {
            self.end_rule();
            self.list = Some((place, start.trim_end().to_owned(), fields::depth(start)));
        } else if fields::is_filler(&text) || self.is_idle_tabs(&text) {
            self.end_rule();
            self.end_rows();
            // After a title and a gap, the columns may still be named.
            self.begun &= !matches!(self.above, Neighbour::Heading);
            (self.above, self.ruled) = (Neighbour::Other, false);
        } else if self.parts.take_numbers(&place, &text, &mut self.ready) {
            self.end_rule();
            self.begun = true;
        } else if self.is_rule(&text) {
            self.ruled = true;
            // What stands above the rule of a table is its heading.
            self.doubts.iter_mut().for_each(|(.., style)| *style = None);
        } else if rules::may_be_rule(&text) && !(in_grid && rules::may_be_row(&text, self.wanted)) {
            self.end_rule();
            self.rule = Some((place, text));
        } else {
            let wide = grid::side_by_side(&text, self.wanted);
            let read = line::read(wide.as_ref().unwrap_or(&text), self.wanted);
            let below = Neighbour::new(&text, read.as_ref().ok(), wide.is_some(), self.wanted);
            if self.rule.as_ref().is_some_and(|(_, rule)| below.has_rule(rule, self.wanted)) {
                (self.rule, self.ruled) = (None, true);
            }
            self.end_rule();
            match read {
                Ok(spelling) if wide.is_some() => self.take_row(place, Ok(spelling), true),
                read => self.take_line(place, &text, read),
            }
            if !matches!(self.above, Neighbour::Heading) {
                self.above = below;
            }
        }
    }

    /// Whether `text` is a rule, to judge by what lies above it.
    fn is_rule(&self, text: &str) -> bool {
        // The row above may be too bad to tell.
        let in_grid = self.rows.iter().rev().take(2).any(|row| !row.readings.is_empty());
        self.above.has_rule(text, self.wanted)
            || in_grid
                && rules::may_be_rule(text)
                && !rules::may_be_row(text, self.wanted)
                && !line::is_board(text, self.wanted)
    }

    /// Whether `text` is tabs that make a blank line, rather than the fields of an empty board.
    fn is_idle_tabs(&self, text: &str) -> bool {
        let fields = text.matches('\t').count() + 1;
        let row = grid::height(fields, self.wanted).is_some()
            && (self.rows.is_empty() && self.style != Some(Style::Spelt)
                || self.rows.last().is_some_and(|row| row.count == Some(fields)));
        let expected = !self.wanted.takes_any_size() || self.style == Some(Style::Blanks);
        text.trim().is_empty() && !row && !(expected && line::is_board(text, self.wanted))
    }

    /// Takes a line that is a board, a heading, a row or a mistake.
    fn take_line(&mut self, place: Place, text: &str, read: Result<Spelling, Unreadable>) {
        let first = !mem::replace(&mut self.begun, true);
        let board = read.clone().and_then(|spelling| spelling.board(self.wanted));
        let titled = matches!(mem::replace(&mut self.above, Neighbour::Other), Neighbour::Heading);
        match (read, board) {
            (read, _) if self.parts.is_numbered() => {
                self.parts.take_strip(place, read, &mut self.ready)
            }
            (Ok(spelling), Ok(board)) => self.take_board(place, text, spelling.style, board, first),
            (_, Err(_)) if first && (fields::is_count(text) || fields::is_heading(text)) => {
                self.above = Neighbour::Heading;
                self.end_doubts(Some(Style::Spelt));
                self.ready.push_back((place, Err(Unreadable::Heading)));
            }
            // The empty rows of a spreadsheet.
            (Ok(spelling), _)
                if text.chars().all(|c| ",;/\" ".contains(c))
                    && (grid::readings(&spelling, false, self.wanted).is_empty()
                        || self.rows.is_empty() && self.style == Some(Style::Spelt)) =>
            {
                self.end_rows();
                self.begun = !first && !titled;
            }
            (read, _) => self.take_row(place, read, false),
        }
        self.ruled = false;
    }

    fn take_board(&mut self, place: Place, text: &str, style: Style, board: Written, first: bool) {
        self.end_drawing();
        let blank = style == Style::Blanks && board.cells.iter().all(Option::is_none);
        if blank && self.style.is_some_and(|last| last != style) && !text.contains("| ") {
            self.ready.push_back((place, Err(Unreadable::Blank)));
        } else if blank && self.style.is_none()
            || first && style == Style::Integer && fields::is_count(text)
        {
            // A heading may still follow a title that is padded with blank fields.
            self.begun = !first || !blank;
            self.doubts.push((place, board, Some(style)));
            if self.doubts.len() == MANY_DOUBTS {
                self.end_doubts(None);
            }
        } else {
            self.end_doubts(Some(style));
            self.style = Some(style);
            self.ready.push_back((place, Ok(board)));
        }
    }

    fn take_row(&mut self, place: Place, read: Result<Spelling, Unreadable>, wide: bool) {
        self.end_doubts(None);
        let readings =
            read.as_ref().map_or(Vec::new(), |read| grid::readings(read, wide, self.wanted));
        let count = read.as_ref().ok().map(|spelling| spelling.readings[0].len());
        let fault = read.and_then(|spelling| spelling.board(self.wanted)).err();
        let (width, height) = (count.unwrap_or(0), self.wanted.shape().rows());
        let fault = fault.unwrap_or(Unreadable::Rows { width, height, found: 1 });
        self.drawings |= !readings.is_empty();
        self.rows.push(RowText {
            place,
            readings,
            fault,
            count,
            ruled: mem::take(&mut self.ruled),
        });
        (self.begun, self.above) = (true, Neighbour::Other);
        if self.wanted.is_strip() {
            self.end_drawing();
        }
    }

    fn end_list(&mut self) {
        if let Some((place, list, _)) = self.list.take() {
            self.take_line(place, &list, line::read(&list, self.wanted));
        }
    }

    /// No drawing followed, so the line was no rule.
    fn end_rule(&mut self) {
        if let Some((place, text)) = self.rule.take() {
            self.take_line(place, &text, line::read(&text, self.wanted));
        }
    }

    /// Decides the lines in doubt by the style of the `next` board, if one has come.
    fn end_doubts(&mut self, next: Option<Style>) {
        for (place, board, style) in self.doubts.drain(..) {
            let why =
                if style == Some(Style::Integer) { Unreadable::Heading } else { Unreadable::Blank };
            self.ready.push_back((
                place,
                if next.is_none() || next == style { Ok(board) } else { Err(why) },
            ));
        }
    }

    fn end_rows(&mut self) {
        for (rows, cells) in grid::cut(&mem::take(&mut self.rows), self.wanted) {
            self.parts.take_grid(rows, cells, &mut self.ready);
        }
    }

    fn end_drawing(&mut self) {
        self.end_rows();
        self.parts.end(&mut self.ready);
    }
}

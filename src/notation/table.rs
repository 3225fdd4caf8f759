//! Tells the rows of the input from the titles and the heading above them.

use std::collections::VecDeque;
use std::io;

use serde_json::Value;

use super::cells::EMPTY;
use super::fields::{self, number};
use super::found::{Place, Result, Unreadable};
use super::heading::{self, Heading, LABELS, TURNS};
use super::input::{Input, Line, MAX_LINE};
use super::moves;
use crate::game::{Board, Geometry, Mark};

/// The most lines above the first row.
const MAX_TITLES: usize = 500;
/// How many rows are searched for the numbers that pandas writes as 4.0.
const SAMPLE: usize = 8;

/// What the rows hold, and on which board.
#[derive(Clone, Copy)]
pub(super) enum Subject {
    Boards(Board),
    Games(Board),
}

impl Subject {
    /// Headings of a column that holds a whole board or game.
    pub(super) fn names(self) -> &'static [&'static str] {
        match self {
            Self::Boards(_) => {
                &["board", "boards", "position", "state", "cells", "grid", "strip", "moves"]
            }
            Self::Games(_) => &["moves", "movelist", "sequence", "history", "cells", "columns"],
        }
    }

    /// Stems of the headings of columns that hold one cell or move each.
    pub(super) fn stems(self) -> &'static [&'static str] {
        match self {
            Self::Boards(_) => &["c", "cell", "square", "pos"],
            Self::Games(_) => &["move", "m", "mv", "ply", "turn", "step"],
        }
    }

    /// How many numbers must count up in a line for it to be no row, but a heading.
    pub(super) fn counting_heading(self) -> usize {
        match self {
            Self::Boards(_) if !self.has_columns() => 0,
            Self::Boards(board) | Self::Games(board) => board.size().max(10),
        }
    }

    /// Whether a row may be the columns that were played.
    fn has_columns(self) -> bool {
        let (Self::Boards(board) | Self::Games(board)) = self;
        board.geometry() == Geometry::Frame
    }

    fn has_moves(self) -> bool {
        matches!(self, Self::Games(_)) || self.has_columns()
    }

    /// Whether a word that is no number looks like cells or a move.
    fn is_part(self, word: &str) -> bool {
        match self {
            Self::Boards(_) => {
                fields::is_mostly_cells(word) || EMPTY.contains(&&*word.to_lowercase())
            }
            Self::Games(_) => moves::is_square(word),
        }
    }

    /// Whether `field` holds several cells or moves.
    pub(super) fn holds_several(self, field: &str) -> bool {
        let digits = match self {
            _ if self.has_columns() => "01234567",
            Self::Boards(_) => "01",
            Self::Games(_) => "",
        };
        let is_data =
            |word: &&str| word.parse::<f64>().is_ok_and(f64::is_finite) || self.is_part(word);
        let is_run = |word| self.is_part(word) || word.chars().all(|c| digits.contains(c));
        let words = fields::words(field);
        words.iter().any(|word| word.len() > 2 && is_run(word))
            || words.windows(2).any(|pair| pair.iter().all(is_data))
            || self.has_columns() && moves::count_letters(&words) > 1
    }

    /// Whether `line` is words, as `Week 3` and `3 games` are, and not data, as `3 win` is.
    pub(super) fn is_prose(self, line: &str) -> bool {
        let is_data = |field: &str| match fields::words(field)[..] {
            [word] if number(word).is_some() || self.is_part(word) => true,
            [word, label] if number(word).is_some() && !label.ends_with('s') => true,
            _ => field.contains(char::is_control) || self.holds_several(field),
        };
        line.contains(char::is_alphabetic)
            && !line.split([',', ';', '|', '\t', ':']).any(is_data)
            && !self.is_lettered_game(line)
    }

    /// Whether `line` is moves such as `d,c,e` or `d1,d2`, which also look like a heading.
    fn is_lettered_game(self, line: &str) -> bool {
        let (Self::Boards(board) | Self::Games(board)) = self;
        let words = fields::words(line).into_iter().filter_map(|word| word.rsplit('.').next());
        let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
        let is_label = |word: &&str| LABELS.contains(&&*word.to_lowercase());
        let count = if self.has_columns() { moves::count_letters(&words) } else { 0 };
        2 * count > words.len() && count < board.size() && !words.iter().any(is_label)
    }
}

/// One thing in the input, in order. `R` is a [`Row`], or what that was read as.
pub(super) enum Entry<R> {
    Row(R),
    Title(Place),
    /// A blank line or an empty row, which ends a drawing.
    Gap,
    Refused(Place, Unreadable),
    Failed(io::Error),
}

impl Entry<Row> {
    pub(super) fn row(&self) -> Option<&Row> {
        if let Self::Row(row) = self { Some(row) } else { None }
    }

    /// The same entry with `read` in place of its row, if it has one.
    pub(super) fn with_row<T>(self, read: Option<T>) -> Option<Entry<T>> {
        Some(match self {
            Self::Row(_) => Entry::Row(read?),
            Self::Title(place) => Entry::Title(place),
            Self::Gap => Entry::Gap,
            Self::Refused(place, why) => Entry::Refused(place, why),
            Self::Failed(error) => Entry::Failed(error),
        })
    }

    /// About how many bytes it takes.
    pub(super) fn size(&self) -> usize {
        let size = |row: &Row| match &row.data {
            Data::Series(fields, _) => row.text.len() + 2 * size_of_val(&fields[..]),
            _ => row.text.len(),
        };
        size_of::<Self>() + self.row().map_or(0, size)
    }
}

/// A line that should be a board, a part of one, or a game.
pub(super) struct Row {
    pub(super) place: Place,
    pub(super) text: String,
    /// An error if `text` is not all that was written, or does not match the heading.
    pub(super) whole: Result<()>,
    pub(super) data: Data,
    /// What other columns say: whose row it is, and which side is to move.
    pub(super) label: Option<String>,
    pub(super) turn: Option<Mark>,
    /// How many rows came before it.
    pub(super) index: usize,
    pub(super) role: Role,
}

/// The part of a row that holds its board or game.
pub(super) enum Data {
    /// The whole line, since no heading says otherwise.
    Line,
    /// The one column that the heading shows.
    Column(String),
    /// One cell or move to a field, in order, and the width of a row of them.
    Series(Vec<String>, Option<usize>),
    /// The heading does not show which part that is.
    Unknown,
}

/// What the lines around a row say of it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Plain,
    /// Its fields are all blank: they are empty cells, or a spreadsheet's empty row.
    Blank,
    /// Dashes straight under a title or heading: an empty board, or an underline.
    Dashes,
    /// The cells under the numbers of a strip, as line mode draws them.
    StripPart {
        is_first: bool,
    },
}

/// Sorts lines into entries.
pub(super) struct Table<'a> {
    pub(super) input: Input<'a>,
    pub(super) entries: VecDeque<Entry<Row>>,
    subject: Subject,
    /// Lines that are passed over if a row follows, and refused if none does.
    pub(super) titles: Vec<Place>,
    heading: Option<Heading>,
    /// The columns that an ARFF file has declared, once it is known to be one.
    attributes: Option<Vec<String>>,
    /// How many rows there have been.
    pub(super) rows: usize,
}

impl<'a> Table<'a> {
    pub(super) fn new(input: Input<'a>, subject: Subject) -> Self {
        let (entries, titles) = (VecDeque::new(), Vec::new());
        Self { input, entries, subject, titles, heading: None, attributes: None, rows: 0 }
    }

    /// The next entry. `take` is given each line, to drop it or to pass it on to this table.
    pub(super) fn next(&mut self, mut take: impl FnMut(&mut Self, Line)) -> Option<Entry<Row>> {
        while self.entries.is_empty() {
            let Some(line) = self.input.next_line() else {
                let refuse = |place| Entry::Refused(place, Unreadable::Nothing);
                self.entries.extend(self.titles.drain(..).map(refuse));
                self.entries.extend(self.input.end.replace(Ok(()))?.err().map(Entry::Failed));
                break;
            };
            if fields::is_document(&line.text) {
                self.take_document(line);
            } else if !self.take_arff(&line) {
                take(self, line);
            }
        }
        self.entries.pop_front()
    }

    /// Whether a heading names the columns of data.
    pub(super) fn has_heading(&self) -> bool {
        self.heading.as_ref().is_some_and(|heading| heading.is_known)
    }

    /// Takes `line` if it is a title or a heading. Where files were joined, each has its own.
    pub(super) fn take_title(&mut self, line: &Line) -> bool {
        let (text, is_at_top) = (&line.text, self.rows == 0);
        let is_open = is_at_top && !self.has_heading() && !self.input.is_typed;
        // pandas heads columns 0, 1, 2, and writes the numbers of one with gaps as 4.0.
        let counts = is_open
            && text.replace([';', '\t'], ",").starts_with("0,1")
            && !text.contains('.')
            && self.input.find_ahead(SAMPLE, |row| row.contains(".0")).is_some();
        let is_prose = self.subject.is_prose(text);
        let may_be_heading = is_prose || is_at_top && !self.subject.is_lettered_game(text);
        let read = || Heading::read(text, self.subject, is_at_top, counts);
        let heading = may_be_heading.then(read).flatten();
        let is_known = heading.as_ref().is_some_and(|heading| heading.is_known);
        let is_remark = is_prose || text.starts_with("% ") || text.trim_end() == "%";
        let is_title = self.titles.len() < MAX_TITLES && (is_known || is_open && is_remark);
        if is_title {
            self.heading = heading;
            self.titles.push(line.place.clone());
        }
        is_title
    }

    /// Takes `line` as a row, with any lines that go on with its numbered moves.
    pub(super) fn take_row(&mut self, mut line: Line, role: Role) {
        let goes_on = |text: &&str| text.is_empty() || moves::move_number(text) > Some(1);
        let is_numbered = self.subject.has_moves() && moves::is_numbered(&line.text);
        while is_numbered && line.text.len() < MAX_LINE {
            let Some(text) = self.input.line_ahead(0).filter(goes_on) else { break };
            line.text.extend([" ", text]);
            line.whole = line.whole.and(self.input.next_line().map_or(Ok(()), |next| next.whole));
        }
        let mut row = self.new_row(line, role);
        if let Some(heading) = self.heading.as_mut().filter(|_| row.whole.is_ok()) {
            row.whole = heading.fill(&mut row, self.subject);
        }
        self.entries.push_back(Entry::Row(row));
    }

    /// A row of which nothing is known yet. It shows that the lines above it were titles.
    fn new_row(&mut self, Line { place, text, whole }: Line, role: Role) -> Row {
        self.entries.extend(self.titles.drain(..).map(Entry::Title));
        let index = self.rows;
        self.rows += 1;
        Row { place, text, whole, data: Data::Line, label: None, turn: None, index, role }
    }

    /// Takes `line` if it is a comment or a declaration in an ARFF file, whose attributes are its
    /// heading.
    fn take_arff(&mut self, line: &Line) -> bool {
        let text = line.text.trim();
        let (keyword, rest) = text.split_once([' ', '\t']).unwrap_or((text, ""));
        match (keyword.to_lowercase().as_str(), &mut self.attributes) {
            ("@relation", _) => {
                (self.attributes, self.titles) = (Some(Vec::new()), vec![line.place.clone()]);
            }
            ("@attribute", Some(names)) => {
                let rest = rest.trim_start();
                let name = match rest.strip_prefix(['\'', '"']) {
                    Some(quoted) => quoted.split(['\'', '"']).next(),
                    None => rest.split([' ', '\t', '{']).next(),
                };
                names.extend(name.map(|name| name.replace(fields::SEPARATORS, " ")));
            }
            ("@data", Some(names)) => {
                self.heading = Heading::read(&names.join(","), self.subject, true, true);
            }
            (_, names) => return names.is_some() && text.starts_with(['%', '@']),
        }
        true
    }

    /// Takes a JSON object, or a list of them. Each is a row if it has a `board`.
    fn take_document(&mut self, line: Line) {
        let parse = |text: &str| serde_json::from_str::<Value>(text).ok();
        let objects = match parse(&line.text).or_else(|| parse(&line.text.replace('\'', "\""))) {
            Some(Value::Array(objects)) => objects,
            Some(object) => vec![object],
            None => return self.entries.push_back(Entry::Refused(line.place, Unreadable::BadJson)),
        };
        let plain = |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
        let field = |object: &Value, names: &[&str]| {
            let is_called = |key: &str, name| key.replace('_', "").eq_ignore_ascii_case(name);
            let entries = object.as_object()?.iter().filter(|(_, value)| !value.is_null());
            let find = |name| entries.clone().find(|(key, _)| is_called(key, name));
            names.iter().copied().find_map(find).map(|(_, value)| plain(value))
        };
        let boards: Option<Vec<_>> = objects.iter().map(|it| field(it, &["board"])).collect();
        let boards =
            boards.filter(|it| !it.is_empty() && matches!(self.subject, Subject::Boards(_)));
        let Some(boards) = boards else {
            return self.entries.push_back(Entry::Refused(line.place, Unreadable::Document));
        };
        for (object, board) in objects.iter().zip(boards) {
            let text = fields::tidy(&board.trim_matches('\n').replace('\n', "/"));
            let line = Line { place: line.place.clone(), text: text.clone(), whole: Ok(()) };
            // Programs that hold the sides as 1 and 2 call the side to move `mark`.
            let mark = (field(object, &["mark"]).as_deref() == Some("2")).then_some(Mark::O);
            let turn = field(object, &TURNS).and_then(|turn| heading::side(&turn)).or(mark);
            let (data, label) = (Data::Column(text), field(object, &LABELS));
            let row = Row { data, label, turn, ..self.new_row(line, Role::Plain) };
            self.entries.push_back(Entry::Row(row));
        }
    }
}

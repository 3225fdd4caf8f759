//! The layout of the whole input: its titles, its heading, and what its first rows have in common.

use std::collections::VecDeque;

use super::error::{Result, Unreadable::Nothing, ensure};
use super::fields::{self, is_name, number};
use super::input::{Found, Input, Line, Place};
use super::series::{Series, series};
use crate::game::Mark;

/// The most lines above the first row.
const MAX_TITLES: usize = 50;
/// Headings of columns that say whose row it is, the most telling first.
const LABELS: [&str; 8] = ["label", "name", "student", "login", "player", "id", "game", "index"];
/// Headings of a column that says which side is to move.
const TURNS: [&str; 6] = ["turn", "tomove", "sidetomove", "toplay", "next", "nextplayer"];

/// What the rows hold: boards or games.
pub(super) struct Subject {
    /// Headings of a column that holds a whole one.
    pub(super) names: &'static [&'static str],
    /// Stems of the headings of columns that hold one cell or move each.
    pub(super) stems: &'static [&'static str],
    /// Whether a word that is no number looks like cells or a move.
    pub(super) is_part: fn(&str) -> bool,
    /// The digits that may be run together.
    pub(super) digits: &'static str,
    /// How many numbers must count up in a line for it to be no row, but a heading.
    pub(super) counting_heading: usize,
}

impl Subject {
    /// Whether `field` holds several cells or moves.
    fn holds_several(&self, field: &str) -> bool {
        let is_data = |word: &&str| number(word).is_some() || (self.is_part)(word);
        let is_run = |word| (self.is_part)(word) || word.chars().all(|c| self.digits.contains(c));
        let words = fields::words(field);
        words.iter().any(|word| word.len() > 2 && is_run(word))
            || words.windows(2).any(|pair| pair.iter().all(is_data))
    }

    /// Whether `line` is words, as `Week 3` and `3 games` are, and not data, as `3 win` is.
    pub(super) fn is_prose(&self, line: &str) -> bool {
        let is_data = |field: &str| match fields::words(field)[..] {
            [word] if number(word).is_some() || (self.is_part)(word) => true,
            [word, label] if number(word).is_some() && !label.ends_with('s') => true,
            _ => field.contains(char::is_control) || self.holds_several(field),
        };
        line.contains(char::is_alphabetic) && !line.split([',', ';', '|', '\t', ':']).any(is_data)
    }
}

/// What most of the first rows have in common.
#[derive(Clone, Copy, Default)]
pub(super) struct Layout {
    /// The first field is a name, so a blank there is a missing name and no cell or move.
    pub(super) starts_with_name: bool,
    /// Moves are run together and followed by a number, so `7 2` is one move and its label.
    pub(super) ends_with_score: bool,
}

/// The part of a row that holds its board or game.
pub(super) enum Data {
    /// The column that the heading shows or, with no heading, the whole line.
    Text(String),
    /// One cell or move to a field, in order, and the width of a row of them.
    Series(Vec<String>, Option<usize>),
    /// The heading does not show which part that is.
    Unknown,
}

struct Heading {
    separator: char,
    /// In lower case, with letters and digits only.
    names: Vec<String>,
    series: Option<Series>,
    /// The columns whose names say that they hold a whole board or game.
    named: Vec<usize>,
    /// The one that does, once a row has shown it.
    column: Option<usize>,
    /// Whether the rows have a first column that it does not name, as R and pandas print.
    lacks_index: bool,
    /// Whether it names any column of data. If not, it may be a title with a comma in it.
    is_known: bool,
}

/// Reads the lines above the rows, picks the data out of each row, and queues what is found.
pub(super) struct Table<'a, T> {
    pub(super) input: Input<'a>,
    pub(super) subject: Subject,
    pub(super) found: VecDeque<Found<T>>,
    /// Lines that are passed over if a row follows, and refused if none does.
    pub(super) titles: Vec<Place>,
    /// Settled when the first row comes.
    pub(super) layout: Option<Layout>,
    heading: Option<Heading>,
}

impl<'a, T> Table<'a, T> {
    pub(super) fn new(input: Input<'a>, subject: Subject) -> Self {
        Self { input, subject, found: [].into(), titles: Vec::new(), layout: None, heading: None }
    }

    /// The next line. At the end, titles with nothing under them are refused.
    pub(super) fn next_line(&mut self) -> Option<Line> {
        self.input.next_line().or_else(|| {
            self.found.extend(self.titles.drain(..).map(|at| Found::Refused(at, Nothing)));
            self.found.extend(self.input.end.replace(Ok(()))?.err().map(Found::Failed));
            None
        })
    }

    /// Whether a heading names the columns of data.
    pub(super) fn has_heading(&self) -> bool {
        self.heading.as_ref().is_some_and(|heading| heading.is_known)
    }

    /// Takes `line` if it is a title or a heading. Where files were joined, each has its own.
    pub(super) fn take_title(&mut self, line: &Line) -> bool {
        let is_open = self.layout.is_none() && !self.has_heading() && !self.input.is_typed;
        // pandas heads columns 0, 1, 2, and writes the numbers of one with gaps as 4.0.
        if is_open && !line.text.contains('.') && self.input.peek().any(|row| row.contains(".0")) {
            self.subject.counting_heading = 0;
        }
        let (is_at_top, is_prose) = (self.layout.is_none(), self.subject.is_prose(&line.text));
        let read = || Heading::read(&line.text, &self.subject, is_at_top);
        let heading = (is_at_top || is_prose).then(read).flatten();
        let is_known = heading.as_ref().is_some_and(|heading| heading.is_known);
        let is_title = self.titles.len() < MAX_TITLES && (is_known || is_open && is_prose);
        if is_title {
            self.heading = heading;
            self.titles.push(line.place.clone());
        }
        is_title
    }

    /// Says that `line` is a row, so that the lines above it were titles.
    pub(super) fn start_row(&mut self, line: &str) -> Layout {
        self.found.extend(self.titles.drain(..).map(Found::PassedOver));
        *self.layout.get_or_insert_with(|| {
            let rows = self.input.peek().filter(|row| !fields::is_empty_row(row));
            let rows: Vec<_> = rows.chain([line]).collect();
            let name = |row: &&&str| row.split([',', ';', '\t']).next().is_some_and(is_name);
            let is_scored = |run: &str, score: &str| number(run) > Some(9) && !is_name(score);
            let score = |row: &&&str| matches!(fields::words(row)[..], [a, b] if is_scored(a, b));
            let starts_with_name = 2 * rows.iter().filter(name).count() >= rows.len();
            let ends_with_score = 2 * rows.iter().filter(score).count() >= rows.len();
            Layout { starts_with_name, ends_with_score }
        })
    }

    /// The side to move in the row `line`, if a column says.
    pub(super) fn turn(&self, line: &str) -> Option<Mark> {
        let heading = self.heading.as_ref()?;
        let column = heading.names.iter().position(|name| TURNS.contains(&name.as_str()))?;
        let row = fields::split(line, heading.separator);
        let field = row.get(column + usize::from(heading.lacks_index && !line.starts_with(' ')))?;
        [Mark::X, Mark::O]
            .into_iter()
            .find(|mark| field.to_lowercase() == mark.letter().to_string())
    }

    /// The data of the row `line`, and the label that other columns give it.
    pub(super) fn row(&mut self, line: &str) -> Result<(Data, Option<String>)> {
        let whole_line = Ok((Data::Text(line.into()), None));
        let Some(heading) = &mut self.heading else { return whole_line };
        let (mut row, width) = (fields::split(line, heading.separator), heading.names.len());
        heading.lacks_index |= row.len() == width + 1 && line.starts_with("\"1\"");
        // In an indented table, the spaces before the heading stand for no column.
        let has_index = heading.lacks_index && !line.starts_with(' ');
        ensure(!has_index || row.len() > width, "this row does not match the heading")?;
        row.drain(..usize::from(has_index));
        let is_long = row.iter().skip(width).any(|field| !field.is_empty() && !is_name(field));
        if !heading.is_known && (row.len() < 2 || is_long && is_name(&row[0])) {
            return whole_line;
        }
        heading.column = heading.column.or_else(|| heading.whole_column(&row, &self.subject));
        let (data, mut columns) = match (heading.column, &heading.series) {
            (Some(column), _) if column >= row.len() => return Ok((Data::Unknown, None)),
            // A last column that is not in quotes runs on into the next ones.
            (Some(column), _) if heading.names[column + 1..].concat().is_empty() => {
                let rest = row[column..].join(if heading.separator == ' ' { " " } else { "," });
                let rest = if row[column].len() > 1 { rest.trim_end_matches(',') } else { &rest };
                (Data::Text(rest.into()), (column..row.len()).collect())
            }
            (Some(column), _) if !is_long => (Data::Text(row[column].clone()), vec![column]),
            (None, Some(Series { columns, width, order, .. })) => {
                order.clone().and(ensure(!is_long, "this row does not match the heading"))?;
                let fields = columns.iter().filter_map(|&column| row.get(column).cloned());
                (Data::Series(fields.collect(), *width), columns.clone())
            }
            _ => return Ok((Data::Unknown, None)),
        };
        // A first column with no name is an index, which is no label.
        columns.extend(heading.names[0].is_empty().then_some(0));
        row.resize(row.len().max(width), String::new());
        columns.iter().for_each(|&column| row[column].clear());
        let telling = LABELS.iter().find_map(|label| heading.names.iter().position(|n| n == label));
        let (before, after) = telling.map_or(row.split_at(columns[0]), |at| (&row[at..=at], &[]));
        Ok((data, fields::label(before, after)))
    }
}

impl Heading {
    fn read(line: &str, subject: &Subject, is_at_top: bool) -> Option<Self> {
        let separator = fields::separator(line);
        let mut written = fields::split(&line.to_lowercase(), separator);
        // This is what pandas calls a column with no name.
        written.iter_mut().filter(|name| name.starts_with("unnamed")).for_each(String::clear);
        let plain = |name: &String| name.matches(char::is_alphanumeric).collect();
        let names: Vec<String> = written.iter().map(plain).collect();
        let starts_with_label = names.get(1).map(|_| LABELS.contains(&&*names[0]))?;
        let series = series(&written, subject.stems).filter(|it| {
            let is_long = it.columns.len() >= subject.counting_heading;
            let is_no_row = starts_with_label || names[0].is_empty() || is_long;
            let counts_up = it.order.is_ok() && number(&names[it.columns[0]]) <= Some(1);
            !it.stem.is_empty() || is_no_row && counts_up && is_at_top
        });
        let others = (0..names.len()).filter(|at| series.iter().all(|it| !it.columns.contains(at)));
        let is_data = |name: &str| number(name).is_some() || subject.holds_several(name);
        let is_named = |&at: &usize| subject.names.contains(&&*names[at]);
        let named: Vec<_> = others.clone().filter(is_named).collect();
        // With only spaces to go by, `id moves` is a heading but `Game moves` is a title.
        let is_terse = starts_with_label && line.starts_with(char::is_lowercase);
        let is_clear = is_terse || names[0] == "id" || series.is_some() || line.ends_with('"');
        let is_known = series.is_some() || !named.is_empty();
        let count = names.iter().filter(|name| !name.is_empty()).count();
        let has_names = is_known || count > 1 + usize::from(line.contains(", "));
        let has_data = others.clone().any(|at| is_data(&written[at]));
        let lacks_index = separator == ' ' && line.starts_with(' ');
        let heading = Self { separator, names, series, named, column: None, lacks_index, is_known };
        (has_names && !has_data && (separator != ' ' || is_clear)).then_some(heading)
    }

    /// The column that holds a whole board or game, to judge by its name and by one row.
    fn whole_column(&self, row: &[String], subject: &Subject) -> Option<usize> {
        // Beside `move1` and `move2`, a column of `moves` may be how many there are.
        let is_rival = |it: &Series| subject.stems.contains(&&*it.stem) || it.columns.len() >= 9;
        if self.named.len() == 1 && !self.series.as_ref().is_some_and(is_rival) {
            return Some(self.named[0]);
        }
        let may_hold = |at: &usize| !self.is_known || self.named.contains(at);
        let candidates = (0..row.len().min(self.names.len())).filter(may_hold);
        let mut full = candidates.filter(|&at| subject.holds_several(&row[at]));
        full.next().filter(|_| full.next().is_none())
    }
}

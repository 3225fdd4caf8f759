//! The lines of the input, and what is found in them.

use std::collections::VecDeque;
use std::io::{self, BufRead};

use super::error::{Result, Unreadable, ensure};
use super::fields;
use crate::game::Mark;
use crate::text::{self, Lines};

/// The most bytes in a line, or in several that are joined.
pub(super) const MAX_LINE: usize = 1 << 20;
/// The most lines that a list or a quoted field may run on for.
const MAX_JOINED: usize = 200;
/// How many lines are looked at ahead of the one being read.
const LOOKAHEAD: usize = 8;

/// What some lines came to.
pub(crate) enum Found<T> {
    /// A board or a game, and the line where it began.
    Item(usize, Written<T>),
    /// A title, a heading or a count.
    PassedOver(Place),
    Refused(Place, Unreadable),
    /// No more could be read.
    Failed(io::Error),
}

/// What each cell of a board holds, or the cells that were played in a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Written<T> {
    pub(crate) cells: Vec<T>,
    /// The name beside it. This is outside text: see [`text::shown`].
    pub(crate) label: Option<String>,
    /// The side to move, if a column says.
    pub(crate) turn: Option<Mark>,
}

impl<T> Written<T> {
    /// With nothing said of whose turn it is.
    pub(crate) fn new(cells: Vec<T>, label: Option<String>) -> Self {
        Self { cells, label, turn: None }
    }
}

/// Where something began: the line from 1, and the start of its text, quoted and safe to show.
#[derive(Clone)]
pub(crate) struct Place(pub(crate) usize, pub(crate) String);

impl Place {
    pub(super) fn found<T>(&self, read: Result<Written<T>>) -> Found<T> {
        read.map_or_else(|why| Found::Refused(self.clone(), why), |item| Found::Item(self.0, item))
    }
}

/// One line, after [`fields::tidy`].
pub(super) struct Line {
    pub(super) place: Place,
    pub(super) text: String,
    /// An error if `text` is not all that was written.
    pub(super) whole: Result<()>,
}

/// A source of lines.
pub(crate) struct Input<'a> {
    lines: Lines<Box<dyn BufRead + 'a>>,
    ahead: VecDeque<Line>,
    /// Whether a person is typing, and wants each answer at once.
    pub(super) is_typed: bool,
    /// Whether the writer may be waiting for an answer, so that reading on could block for good.
    is_paused: bool,
    /// How the input ended, once it has.
    pub(super) end: Option<io::Result<()>>,
}

impl<'a> Input<'a> {
    /// A file, a pipe or an argument.
    pub(crate) fn new(reader: impl BufRead + 'a) -> Self {
        Self { is_typed: false, ..Self::typed(text::decoded(reader)) }
    }

    /// What a person types at a terminal.
    pub(crate) fn typed(reader: impl BufRead + 'a) -> Self {
        let lines = Lines::new(Box::new(reader) as Box<dyn BufRead>, MAX_LINE);
        Self { lines, ahead: VecDeque::new(), is_typed: true, is_paused: false, end: None }
    }

    /// The next line, joined to those that close a list or a quoted field that it opens.
    pub(super) fn next_line(&mut self) -> Option<Line> {
        let mut text = self.line_ahead(0)?.to_owned();
        let mut count = 1;
        while fields::is_unclosed(&text) && count < MAX_JOINED && text.len() < MAX_LINE {
            let Some(next) = self.line_ahead(count).filter(|next| !next.is_empty()) else { break };
            text.extend([" ", next.trim()]);
            count += 1;
        }
        if fields::is_unclosed(&text) {
            return self.ahead.pop_front();
        }
        self.ahead.drain(..count).next().map(|first| Line { text, ..first })
    }

    /// The next few lines, as far as they have arrived.
    pub(super) fn peek(&mut self) -> impl Iterator<Item = &str> {
        while !self.is_paused && self.ahead.len() < LOOKAHEAD && self.read_line() {}
        self.ahead.iter().take(LOOKAHEAD).map(|line| line.text.as_str())
    }

    /// The line after `index` others, which may have to be waited for.
    pub(super) fn line_ahead(&mut self, index: usize) -> Option<&str> {
        while self.ahead.len() <= index && self.read_line() {}
        Some(&self.ahead.get(index)?.text)
    }

    fn read_line(&mut self) -> bool {
        let read = if self.end.is_none() { self.lines.read() } else { return false };
        let Ok(Some((number, line))) = read else {
            self.end = Some(read.map(drop));
            return false;
        };
        let whole = ensure(line != text::Line::TooLong, "the line is too long: the limit is 1 MiB")
            .and(ensure(line != text::Line::NotUtf8, "this is not UTF-8; save the file as UTF-8"));
        let text = fields::tidy(&self.lines.last_lossy());
        // The decoder hands over the first three bytes by themselves, which is no pause.
        let is_early = !self.is_typed && number == 1 && text.len() < 3;
        self.is_paused = self.lines.is_drained() && !is_early;
        self.ahead.push_back(Line { place: Place(number, text::quote(text.trim())), text, whole });
        true
    }
}

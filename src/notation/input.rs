//! The lines of the input. A list, a quoted field or a JSON document on several lines becomes one.

use std::collections::VecDeque;
use std::io::{self, BufRead};

use super::fields::{self, SEPARATORS};
use super::found::{Place, Result, Unreadable, ensure};
use crate::game::LongStrip;
use crate::text::{self, Lines};

/// The most bytes in a line, or in several that are joined.
pub(super) const MAX_LINE: usize = 1 << 20;
/// The most fields in a line: the cells of the longest strip, and some labels. A field takes far
/// more memory than the comma that makes it.
const MAX_FIELDS: usize = LongStrip::MAX_SIZE + 100;
/// The most lines that a list or a quoted field may run on for.
const MAX_JOINED: usize = 200;

/// One line, after [`fields::tidy`].
pub(super) struct Line {
    pub(super) place: Place,
    pub(super) text: String,
    /// An error if `text` is not all that was written.
    pub(super) whole: Result<()>,
}

impl Line {
    /// This line or, if it has too many fields, a refusal in its place.
    fn limited(self) -> Self {
        let is_short = |count: usize| count <= MAX_FIELDS;
        let fits = is_short(self.text.len())
            || is_short(self.text.matches(SEPARATORS).count())
                && is_short(fields::each_word(&self.text).count());
        let whole = ensure(fits, "this has more fields than any board or game");
        if fits { self } else { Self { text: String::new(), whole, ..self } }
    }
}

/// A source of lines. Looking ahead waits for the line, however long it takes to come.
pub(crate) struct Input<'a> {
    lines: Lines<Box<dyn BufRead + 'a>>,
    ahead: VecDeque<Line>,
    /// Whether a person is typing, and wants each answer at once.
    pub(super) is_typed: bool,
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
        Self { lines, ahead: VecDeque::new(), is_typed: true, end: None }
    }

    /// The next line, joined to those that close what it opens.
    pub(super) fn next_line(&mut self) -> Option<Line> {
        let mut text = self.line_ahead(0)?.to_owned();
        let is_start = |next: &str| text.trim() == "[" && next.trim_start().starts_with('{');
        if fields::is_document(&text)
            || text.trim() == "[" && self.line_ahead(1).is_some_and(is_start)
        {
            return self.document();
        }
        let mut count = 1;
        while fields::is_unclosed(&text) && count < MAX_JOINED && text.len() < MAX_LINE {
            let goes_on = |next: &&str| !next.is_empty() && !fields::opens_quote(next);
            let Some(next) = self.line_ahead(count).filter(goes_on) else { break };
            text.extend([" ", next.trim()]);
            count += 1;
        }
        if !fields::is_unclosed(&text) {
            return self.ahead.drain(..count).next().map(|first| Line { text, ..first }.limited());
        }
        let line = self.ahead.pop_front()?;
        let is_closed = !fields::has_open_quote(&line.text);
        let closed = ensure(is_closed, "a quote opens on this line and is never closed");
        Some(Line { whole: line.whole.and(closed), ..line })
    }

    /// The line after `index` others.
    pub(super) fn line_ahead(&mut self, index: usize) -> Option<&str> {
        while self.ahead.len() <= index && self.read_line() {}
        Some(&self.ahead.get(index)?.text)
    }

    /// The index for [`Self::line_ahead`] of the next line that `is_wanted`, among `most` lines.
    pub(super) fn find_ahead(
        &mut self,
        most: usize,
        mut is_wanted: impl FnMut(&str) -> bool,
    ) -> Option<usize> {
        let mut bytes = 0;
        for index in 0..most {
            let line = self.line_ahead(index).filter(|_| bytes < 4 * MAX_LINE)?;
            bytes += line.len();
            if is_wanted(line) {
                return Some(index);
            }
        }
        None
    }

    /// All the lines of the JSON document that starts at the next one. None of them is a row.
    fn document(&mut self) -> Option<Line> {
        let mut first = self.ahead.pop_front()?;
        let (is_object, mut depth) = (first.text.starts_with('{'), depth_change(&first.text));
        // In a file with one object a line, a broken one ends where the next begins.
        let goes_on = |next: &str| !(is_object && next.starts_with('{'));
        while depth > 0 && self.line_ahead(0).is_some_and(goes_on) {
            let next = self.ahead.pop_front()?;
            depth += depth_change(&next.text);
            if first.text.len() < MAX_LINE {
                first.text += next.text.trim();
            }
        }
        Some(first)
    }

    fn read_line(&mut self) -> bool {
        let read = if self.end.is_none() { self.lines.read() } else { return false };
        let Ok(Some((number, line))) = read else {
            self.end = Some(read.map(drop));
            return false;
        };
        let whole = match line {
            text::Line::Text(_) => Ok(()),
            text::Line::TooLong => {
                Err(Unreadable::Because("the line is too long: the limit is 1 MiB"))
            }
            text::Line::NotUtf8 => Err(Unreadable::NotUtf8),
        };
        let text = fields::tidy(&self.lines.last_lossy());
        let place = Place(number, text::quote(text.trim()));
        self.ahead.push_back(Line { place, text, whole }.limited());
        true
    }
}

/// How many more brackets and braces a line of JSON opens than it closes, outside its strings.
fn depth_change(line: &str) -> isize {
    let line = line.replace("\\\\", "").replace("\\\"", "");
    let outside = line.split('"').step_by(2).flat_map(str::chars);
    outside.map(|c| isize::from("[{".contains(c)) - isize::from("]}".contains(c))).sum()
}

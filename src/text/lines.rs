//! Reads lines without ever holding more than a limit.

use std::borrow::Cow;
use std::io::{self, BufRead, ErrorKind};

/// One line, without its ending.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Line<'a> {
    Text(&'a str),
    TooLong,
    NotUtf8,
}

/// Lines ended by LF, CRLF or CR.
pub(crate) struct Lines<R> {
    reader: R,
    limit: usize,
    line: Vec<u8>,
    number: usize,
    /// The rest of an over-long line is still to be thrown away.
    skipping: bool,
    /// An LF that comes next belongs to the last ending. Looking for it sooner could block.
    after_cr: bool,
}

impl<R: BufRead> Lines<R> {
    /// Refuses lines of more than `limit` bytes.
    pub(crate) fn new(reader: R, limit: usize) -> Self {
        let line = Vec::new();
        Self { reader, limit, line, number: 0, skipping: false, after_cr: false }
    }

    /// As much of the last line as can be read, even if it was not UTF-8.
    pub(crate) fn last_lossy(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.line)
    }

    /// The next line and its number from 1. An over-long one is reported as soon as it is known.
    pub(crate) fn read(&mut self) -> io::Result<Option<(usize, Line<'_>)>> {
        self.line.clear();
        loop {
            let chunk = match self.reader.fill_buf() {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                other => other?,
            };
            if chunk.is_empty() {
                if self.line.is_empty() {
                    return Ok(None);
                }
                break;
            }
            if std::mem::take(&mut self.after_cr) && chunk[0] == b'\n' {
                self.reader.consume(1);
                continue;
            }
            let end = memchr::memchr2(b'\n', b'\r', chunk);
            let text = &chunk[..end.unwrap_or(chunk.len())];
            let skipped = self.skipping;
            let too_long = !skipped && self.line.len() + text.len() > self.limit;
            if !skipped && !too_long {
                self.line.extend_from_slice(text);
            }
            self.after_cr = end.is_some_and(|end| chunk[end] == b'\r');
            self.skipping = (skipped || too_long) && end.is_none();
            let used = text.len() + usize::from(end.is_some());
            self.reader.consume(used);
            if too_long {
                self.line.clear();
                self.number += 1;
                return Ok(Some((self.number, Line::TooLong)));
            }
            if end.is_some() && !skipped {
                break;
            }
        }
        self.number += 1;
        Ok(Some((self.number, str::from_utf8(&self.line).map_or(Line::NotUtf8, Line::Text))))
    }
}

#[cfg(test)]
mod tests {
    use std::io::BufReader;

    use super::*;

    #[test]
    fn endings_and_limits_do_not_depend_on_how_input_arrives() {
        let input = b"one\r\n\ntwo\rfar too long\r\n\xff\n12345\nlast";
        for capacity in 1..20 {
            let mut lines = Lines::new(BufReader::with_capacity(capacity, &input[..]), 5);
            let text = Line::Text;
            let expected = [
                text("one"),
                text(""),
                text("two"),
                Line::TooLong,
                Line::NotUtf8,
                text("12345"),
                text("last"),
            ];
            for numbered in (1..).zip(expected) {
                assert_eq!(lines.read().unwrap(), Some(numbered));
            }
            assert_eq!(lines.read().unwrap(), None);
        }
    }

    #[test]
    fn an_endless_line_is_refused() {
        let mut lines = Lines::new(BufReader::new(io::repeat(b'x')), 100_000);
        assert_eq!(lines.read().unwrap(), Some((1, Line::TooLong)));
    }
}

//! Boards drawn in several parts: a long strip under its cell numbers, or panels below panels.

use std::collections::VecDeque;

use super::grid::RowText;
use super::line::Spelling;
use super::stream::Decided;
use super::{Place, Unreadable, Wanted};

/// The cells of a strip that line mode draws on one line.
const STRIP_PART: usize = 40;
/// The panels that line mode draws side by side.
const PANELS_ABREAST: usize = 3;
/// Stands for the cells of a part that has been refused.
const SPOILT: &str = "?";

/// The parts of a board so far.
pub(super) struct Parts {
    wanted: Wanted,
    /// Whether all parts are known to belong together.
    one_board: bool,
    /// Where the first part began.
    place: Option<Place>,
    parts: Vec<String>,
    numbered: bool,
}

impl Parts {
    pub(super) fn new(wanted: Wanted, one_board: bool) -> Self {
        Self { wanted, one_board, place: None, parts: Vec::new(), numbered: false }
    }

    /// Whether the last line held the numbers of a strip's cells.
    pub(super) fn is_numbered(&self) -> bool {
        self.numbered
    }

    /// Takes `text` if it is the tens or the units of the cell numbers above a strip.
    pub(super) fn take_numbers(
        &mut self,
        place: &Place,
        text: &str,
        out: &mut VecDeque<Decided>,
    ) -> bool {
        let counts = |from: usize, digit: fn(usize) -> usize| {
            let mut words = (from..).zip(text.split_whitespace());
            words.all(|(cell, word)| word.len() == 1 && word.parse() == Ok(digit(cell)))
        };
        if !self.wanted.is_strip() || text.contains('\t') {
            return false;
        }
        let drawn = self.parts.len() * STRIP_PART;
        let first_tens = text.starts_with(&" ".repeat(20)) && counts(10, |cell| cell / 10);
        let units = counts(0, |cell| cell % 10) && (self.numbered || text.trim().len() > 3);
        if units && self.numbered || drawn > 0 && counts(drawn, |cell| cell / 10) {
            self.numbered = true;
        } else if first_tens || units {
            self.end(out);
            (self.place, self.numbered) = (Some(place.clone()), true);
        } else {
            return false;
        }
        true
    }

    /// Takes the line under the cell numbers.
    pub(super) fn take_strip(
        &mut self,
        place: Place,
        read: Result<Spelling, Unreadable>,
        out: &mut VecDeque<Decided>,
    ) {
        self.numbered = false;
        let cells = read.map_or_else(
            |fault| {
                out.push_back((place, Err(fault)));
                SPOILT.repeat(STRIP_PART)
            },
            |mut spelling| spelling.readings.swap_remove(0),
        );
        let more = cells.len() == STRIP_PART && self.wanted.size != Some(STRIP_PART);
        self.parts.push(cells);
        if !more {
            self.end(out);
        }
    }

    /// Takes what `rows` came to.
    pub(super) fn take_grid(
        &mut self,
        rows: &[RowText],
        cells: Result<String, Unreadable>,
        out: &mut VecDeque<Decided>,
    ) {
        let place = rows[0].place.clone();
        if !self.wanted.has_panels() || rows.len() == 1 {
            if self.wanted.size.is_none() || !self.wanted.has_panels() {
                self.end(out);
            }
            return out
                .push_back((place, cells.and_then(|cells| self.wanted.written(&cells, None))));
        }
        self.place.get_or_insert(place.clone());
        self.parts.push(cells.unwrap_or_else(|fault| {
            out.push_back((place, Err(fault)));
            // It keeps its room, or the parts after it would join the wrong board.
            let width = rows.iter().find_map(|row| row.readings.first()).map_or(0, String::len);
            SPOILT.repeat(width * self.wanted.shape().rows())
        }));
        let drawn = || self.parts.iter().map(String::len).sum::<usize>();
        if self.wanted.size.is_some_and(|size| drawn() >= size) {
            self.end(out);
        } else {
            // These are already too many for one board.
            self.parts.truncate(self.wanted.shapes().len() + 1);
        }
    }

    /// No more parts follow.
    pub(super) fn end(&mut self, out: &mut VecDeque<Decided>) {
        let parts = std::mem::take(&mut self.parts);
        self.numbered = false;
        let (Some(place), Some(one)) = (self.place.take(), parts.first()) else { return };
        let all = parts.concat();
        let full = PANELS_ABREAST * self.wanted.shape().area();
        let wrapped = parts.len() == 2 && one.len() == full && parts[1].len() < full;
        let known = self.one_board || self.wanted.size.is_some() || self.wanted.is_strip();
        if all.contains(SPOILT) {
            return;
        }
        if parts.len() == 1 || wrapped || known {
            out.push_back((place, self.wanted.written(&all, None)));
        } else {
            let advice = "say with --boards how many drawings make one position";
            out.push_back((
                place,
                Err(Unreadable::Ambiguous { one: one.clone(), other: all, advice }),
            ));
        }
    }
}

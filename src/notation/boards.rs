//! Finds every board in the input.

use std::{iter, mem};

use super::cells::{self, Cells, EMPTY, Wanted};
use super::drawing::{self, Drawing};
use super::error::{Result, Unreadable, ambiguous, ensure};
use super::input::{Found, Input, Line, Written};
use super::table::{Data, Layout, Subject, Table};
use super::{fields, moves};
use crate::game::{Board, Mark, arrange};

/// Every board in `input`. One that is complete is given before more input is awaited.
pub(crate) fn boards(input: Input, wanted: Wanted) -> impl Iterator<Item = Found<Option<Mark>>> {
    let mut reader = Reader::new(input, Drawing::new(wanted, false), wanted);
    iter::from_fn(move || reader.next())
}

/// The one board in `text`, which may hold several lines.
pub(crate) fn board(text: &str, wanted: Wanted) -> Result<Written<Option<Mark>>> {
    let mut reader = Reader::new(Input::new(text.as_bytes()), Drawing::new(wanted, true), wanted);
    let mut all = iter::from_fn(|| reader.next()).filter(|it| !matches!(it, Found::PassedOver(_)));
    match (all.next(), all.next()) {
        (Some(Found::Item(_, board)), None) => Ok(board),
        (Some(Found::Refused(_, why)), _) | (_, Some(Found::Refused(_, why))) => Err(why),
        _ => Err(Unreadable::Because("give one board, on one line")),
    }
}

struct Reader<'a> {
    table: Table<'a, Option<Mark>>,
    wanted: Wanted,
    drawing: Drawing,
    /// The last line that was not a border.
    above: String,
    /// Whether any board so far has had blank fields for its empty cells.
    has_blanks: Option<bool>,
    /// Whether discs are listed column by column from the bottom, once a board has shown it.
    is_by_column: Option<bool>,
}

impl<'a> Reader<'a> {
    fn new(input: Input<'a>, drawing: Drawing, wanted: Wanted) -> Self {
        let has_moves = wanted.shape().has_gravity();
        let subject = Subject {
            names: &["board", "boards", "position", "state", "cells", "grid", "strip", "moves"],
            stems: &["c", "cell", "square", "pos"],
            is_part: |word| fields::is_mostly_cells(word) || EMPTY.contains(&&*word.to_lowercase()),
            digits: if has_moves { "1234567" } else { "01" },
            counting_heading: if has_moves { wanted.shape().size() } else { 0 },
        };
        let table = Table::new(input, subject);
        Self { table, wanted, drawing, above: String::new(), has_blanks: None, is_by_column: None }
    }

    fn next(&mut self) -> Option<Found<Option<Mark>>> {
        let mut has_ended = false;
        while self.table.found.is_empty() && !has_ended {
            has_ended = self.table.next_line().map(|line| self.take(line)).is_none();
            if has_ended {
                self.drawing.end();
            }
            self.table.found.extend(self.drawing.found.drain(..));
        }
        self.table.found.pop_front()
    }

    fn take(&mut self, line: Line) {
        let (above, text) = (mem::take(&mut self.above), &line.text);
        if line.whole.is_ok() && self.is_padding(text, &above) {
            self.drawing.end_rows();
        } else if self.drawing.take_numbers(&line) || self.is_border(text, &above) {
            self.above = above;
        } else if self.is_count(text) {
            self.table.titles.push(line.place);
        } else if !self.table.take_title(&line) {
            self.take_row(&line);
            self.above = line.text;
        }
    }

    /// Takes a line that is a board, a part of one, or a mistake.
    fn take_row(&mut self, line: &Line) {
        let (wanted, layout) = (self.wanted, self.table.start_row(&line.text));
        let cells = line.whole.clone().and_then(|()| self.read(&line.text, layout));
        if let Some(place) = self.drawing.numbers.take() {
            let cells = cells.map(|mut cells| cells.readings.remove(0));
            return self.drawing.take_part(place, cells, drawing::STRIP_PART);
        }
        let rows = as_rows(&line.text, cells.clone(), wanted);
        let is_prose = || self.table.subject.is_prose(&line.text);
        let board = match cells.and_then(|cells| Ok((cells.board(wanted)?.to_owned(), cells))) {
            Err(Unreadable::Character(..)) if is_prose() => Err(Unreadable::Nothing),
            Ok((spelt, cells)) if rows.is_empty() => {
                let turn = self.table.turn(&line.text);
                self.board(&spelt, cells).map(|board| Written { turn, ..board })
            }
            read => {
                let fault = read.err().unwrap_or(Unreadable::Because("this is only one row"));
                let pause = self.table.input.peek().next().is_none();
                return self.drawing.take(line, rows, fault, pause);
            }
        };
        self.drawing.end();
        self.drawing.found.push(line.place.found(board));
    }

    fn read(&mut self, line: &str, layout: Layout) -> Result<Cells> {
        let (wanted, shape) = (self.wanted, self.wanted.shape());
        let (data, label) = self.table.row(line)?;
        let (cells, text) = match data {
            Data::Series(row, width) => (cells::from_columns(&row, width, wanted), row.join(",")),
            Data::Text(text) if text.is_empty() => return Err(Unreadable::Nothing),
            Data::Text(text) if text != line => (cells::read(&text, false, wanted), text),
            _ => (cells::read(line, layout.starts_with_name, wanted), line.into()),
        };
        // Where discs fall, a position may be given by the columns that were played.
        let is_cells = cells.as_ref().is_ok_and(|cells| cells.readings[0].len() >= shape.columns());
        let is_moves = text.contains(char::is_numeric) && text.matches(['b', '.']).count() < 20;
        if !shape.has_gravity() || is_cells || !is_moves {
            return cells.map(|cells| Cells { label: label.or(cells.label), ..cells });
        }
        let moves = moves::read(&text, layout, Board::usual(wanted.game))?;
        let (_, end) = moves.play(Board::usual(wanted.game).empty(), None)?;
        let (readings, width) = (vec![arrange::spell_position(&end, Mark::X)], shape.columns());
        Ok(Cells { readings, label: label.or(moves.label), has_blanks: false, width: Some(width) })
    }

    fn board(&mut self, spelt: &str, cells: Cells) -> Result<Written<Option<Mark>>> {
        let is_blank = cells.has_blanks && !spelt.contains(['x', 'o']);
        ensure(!is_blank || self.has_blanks != Some(false), "the cells of this row are missing")?;
        self.has_blanks = Some(cells.has_blanks || self.has_blanks == Some(true));
        self.wanted.board(&self.top_row_first(spelt, cells.width)?, cells.label)
    }

    /// Discs may be listed row by row from the top, or column by column from the bottom. The
    /// `width` of their groups says which, or else the first board that floats in one order.
    fn top_row_first(&mut self, cells: &str, width: Option<usize>) -> Result<String> {
        let (columns, rows) = (self.wanted.shape().columns(), self.wanted.shape().rows());
        if !self.wanted.shape().has_gravity() || width == Some(columns) {
            return Ok(cells.into());
        }
        let source = |cell: usize| cell % columns * rows + rows - 1 - cell / columns;
        let turned: String = (0..cells.len()).map(source).map(|at| &cells[at..=at]).collect();
        let is_floating = |(cell, below)| cell != '.' && below == '.';
        let floats = |cells: &str| cells.chars().zip(cells[columns..].chars()).any(is_floating);
        if floats(cells) != floats(&turned) {
            self.is_by_column.get_or_insert(floats(cells));
        }
        let advice = "put a / after each row, or give the columns played";
        match if width == Some(rows) { Some(true) } else { self.is_by_column } {
            Some(true) => Ok(turned),
            None if cells != turned && !floats(cells) => Err(ambiguous(cells, &turned, advice)),
            _ => Ok(cells.into()),
        }
    }

    fn is_row(&self, line: &str) -> bool {
        !as_rows(line, cells::read(line, false, self.wanted), self.wanted).is_empty()
    }

    /// Whether `line` is a rule or the names of columns, beside a drawing or under a title.
    fn is_border(&mut self, line: &str, above: &str) -> bool {
        let names = line.to_lowercase().replace([' ', '|'], "");
        let counts = ["0123456", "1234567", "abcdefg"].iter().any(|all| all.starts_with(&names));
        let is_names = counts && names.len() > 2 && line.contains(' ');
        if !is_names && !fields::is_rule(line) {
            return false;
        }
        let below = self.table.input.peek().next().unwrap_or("").to_owned();
        let borders = |other: &str| {
            let difference = other.trim().len().abs_diff(line.trim().len());
            // Three dashes are a row under `x--`, but a rule under `x..` or `x|-|-`.
            let is_alike = other.chars().all(|c| "xXoO".contains(c) || line.contains(c));
            self.is_row(other) && !(is_alike && difference == 0 && self.is_row(line))
                || other.starts_with("| ") && difference <= 2 && !is_names
        };
        let is_no_board = line.contains('|') || !self.wanted.fits(line);
        let underlines = !self.table.titles.is_empty() && is_no_board;
        let is_sure = !is_names && (line.contains(['+', '=', ':']) || underlines);
        is_sure || borders(above) || borders(&below)
    }

    /// Whether `line` is blank, or a spreadsheet's empty row, rather than cells that are all empty.
    fn is_padding(&mut self, line: &str, above: &str) -> bool {
        if !fields::is_empty_row(line) || self.is_row(line) && self.is_row(above) {
            return false;
        }
        let read = |line: &str| cells::read(line, false, self.wanted).unwrap_or_default();
        let fits = read(line).readings.iter().any(|cells| self.wanted.fits(cells));
        if !fits || !self.table.titles.is_empty() || self.table.has_heading() && self.is_row(line) {
            return true;
        }
        let next = self.table.input.peek().find(|line| !fields::is_empty_row(line)).map(read);
        !self.has_blanks.unwrap_or(next.is_none_or(|next| next.has_blanks && next.label.is_none()))
    }

    /// Whether `line` is the number of boards to come, rather than a board in digits.
    fn is_count(&mut self, line: &str) -> bool {
        let digits = line.trim_matches([' ', ',', ';', '\t']);
        let is_first = self.table.layout.is_none() && !self.table.has_heading();
        if !is_first || digits.parse::<u16>().is_err() || self.table.titles.len() > 2 {
            return false;
        }
        let Some(next) = self.table.input.peek().find(|it| !it.is_empty()) else { return false };
        let is_digits = next.split(' ').next().and_then(fields::number).is_some();
        // Above lists of moves, one with a bad column is more likely than a count.
        match self.read(digits, Layout::default()) {
            Err(Unreadable::Move(..)) if is_digits => digits.ends_with('0'),
            Err(Unreadable::Character(..) | Unreadable::Move(..)) => true,
            _ => !is_digits && (digits.len() < 3 || digits.ends_with("00")),
        }
    }
}

/// What `line`, which was read as `cells`, may mean as a row of a drawing.
fn as_rows(line: &str, cells: Result<Cells>, wanted: Wanted) -> Vec<String> {
    let wide = drawing::side_by_side(line, wanted).map(|line| cells::read(&line, false, wanted));
    let most = if wide.is_some() { usize::MAX } else { wanted.shape().area() };
    let Cells { mut readings, label, .. } = wide.unwrap_or(cells).unwrap_or_default();
    // A row may have a number or a letter, but a name belongs to a whole board.
    readings.retain(|_| label.as_ref().is_none_or(|label| label.len() < 2));
    readings.retain(|cells| cells.len() < most && wanted.height(cells.len()).is_some());
    readings
}

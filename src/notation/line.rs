//! What one line may spell, whether that is a board or a row of one.

use super::fields::{self, Field, List};
use super::{Unreadable, Wanted, Written};
use crate::game::arrange;

/// How a line shows its empty cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Style {
    Spelt,
    Blanks,
    Integer,
}

/// The cells that a line may mean.
#[derive(Clone, Debug)]
pub(super) struct Spelling {
    /// At least one, and the likeliest first.
    pub(super) readings: Vec<String>,
    /// Whether the readings are so alike in merit that only their sizes can choose.
    doubtful: bool,
    pub(super) label: Option<String>,
    pub(super) style: Style,
    /// Whether no field holds several cells.
    pub(super) single: bool,
}

impl Spelling {
    fn of(cells: String, style: Style) -> Self {
        Self { readings: vec![cells], doubtful: false, label: None, style, single: false }
    }

    /// The one reading that is a whole board.
    pub(super) fn board(&self, wanted: Wanted) -> Result<Written, Unreadable> {
        let mut fitting = self.readings.iter().filter(|cells| wanted.check(cells.len()).is_ok());
        let one = fitting.next().unwrap_or(&self.readings[0]);
        match fitting.find(|&other| self.doubtful && other != one) {
            Some(other) => Err(Unreadable::Ambiguous {
                one: one.clone(),
                other: other.clone(),
                advice: "write the one you mean",
            }),
            None => wanted.written(one, self.label.clone()),
        }
    }
}

/// Reads a line that has been through [`fields::tidy`].
pub(super) fn read(line: &str, wanted: Wanted) -> Result<Spelling, Unreadable> {
    let (title, line) = fields::titled(line);
    let mut spelling = match fields::list(line) {
        Some(list) => read_list(list?, wanted)?,
        None => read_row(line, wanted)?,
    };
    spelling.label = title.or(spelling.label);
    Ok(spelling)
}

/// Whether `line` is a board by itself.
pub(super) fn is_board(line: &str, wanted: Wanted) -> bool {
    read(line, wanted).is_ok_and(|spelling| spelling.board(wanted).is_ok())
}

fn read_list(List { mut rows, label }: List, wanted: Wanted) -> Result<Spelling, Unreadable> {
    for row in &mut rows {
        // Among quoted items, a blank at the end follows a closing comma.
        if row.iter().any(|item| item.quoted) {
            row.pop_if(|last| last.is_blank() && !last.quoted);
        }
        for item in row {
            let nothing = !item.quoted && ["None", "null", "nil"].contains(&item.text.trim());
            if nothing || item.quoted && item.is_blank() {
                item.text = ".";
            }
        }
    }
    let mut spelling = read_fields(&rows.concat(), wanted, true)?;
    let width = rows[0].len();
    if rows.len() > 1 && spelling.single && rows.iter().any(|row| row.len() > 1) {
        let fits = wanted.shapes().iter().any(|shape| {
            shape.size() == width * rows.len() && [shape.columns(), shape.area()].contains(&width)
        });
        let ragged = rows.iter().any(|row| row.len() != width);
        if wanted.takes_any_size() || !wanted.is_strip() && (ragged || !fits) {
            return Err(Unreadable::Nesting);
        }
    }
    Ok(Spelling { label: label.or(spelling.label.take()), style: Style::Spelt, ..spelling })
}

fn read_row(line: &str, wanted: Wanted) -> Result<Spelling, Unreadable> {
    let unpack = |field| match field {
        // A whole board in one quoted field.
        Field { quoted: true, text, .. } if !fields::is_name(text) => fields::split(text),
        _ => vec![field],
    };
    let mut fields = fields::split(line);
    if fields.iter().any(|field| field.quoted && field.text.len() > 1) {
        fields = fields.into_iter().flat_map(unpack).collect();
    }
    let [only] = fields[..] else { return read_fields(&fields, wanted, false) };
    let mut spelling = match cells(only.text, wanted) {
        Some(cells) => Spelling::of(cells, Style::Spelt),
        None => {
            let words: Vec<_> = only.text.split_whitespace().map(Field::bare).collect();
            return read_fields(&words, wanted, false);
        }
    };
    let text = only.text.trim();
    if wanted.is_strip() && text.contains("  ") && !spelling.readings[0].contains('.') {
        // With no other sign of an empty cell, the gaps may be meant for them.
        spelling.readings.extend(cells(&text.replace(' ', "."), wanted));
        spelling.doubtful = true;
    }
    Ok(spelling)
}

/// Sets the names at either end aside, and reads the fields between them.
fn read_fields(all: &[Field], wanted: Wanted, listed: bool) -> Result<Spelling, Unreadable> {
    let mut spelt: Vec<_> = all.iter().map(|field| cells(field.text, wanted)).collect();
    let single = spelt.iter().flatten().all(|cells| cells.len() < 2);
    for (field, spelt) in all.iter().zip(&mut spelt) {
        if single && field.text.trim().eq_ignore_ascii_case("b") {
            *spelt = Some(".".into());
        }
    }
    let filled = |cells: &Option<String>| cells.as_ref().is_some_and(|cells| !cells.is_empty());
    let (first, last) = (spelt.iter().position(filled), spelt.iter().rposition(filled));
    if let (None, Some(integer)) = (first, integer(all, wanted)) {
        return integer;
    }
    let blank = || spelt.iter().skip(1).position(Option::is_some).map(|at| at + 1);
    let middle = first.or_else(blank).unwrap_or(0);
    let start = spelt[..middle].iter().rposition(Option::is_none).map_or(0, |at| at + 1);
    let after = last.unwrap_or(middle);
    let end = (after..all.len()).find(|&at| spelt[at].is_none()).unwrap_or(all.len());

    let is_label = |at: usize| {
        let text = all[at].text.trim();
        // Nothing that could be one more cell is taken for a name, or for the end of one.
        let mut words = text.split(' ');
        let nearest = if at < start { words.next_back() } else { words.next() }.unwrap_or("");
        let joined =
            cells(nearest, wanted).is_some() && (first != last || single || nearest.len() > 1);
        let letter = single && wanted.takes_any_size() && text.chars().count() == 1;
        start < end && !(start..end).contains(&at) && fields::is_name(text) && !joined && !letter
    };
    let bad = |&at: &usize| spelt[at].is_none() && !is_label(at);
    // Where no field has cells, the one at fault is the least like a name.
    let garbled = (0..all.len()).filter(bad).find(|&at| !fields::is_name(all[at].text));
    if let Some(at) = garbled.filter(|_| first.is_none()).or((0..all.len()).find(bad)) {
        let before = spelt[start.min(at)..at].iter().flatten().map(|cells| cells.len().max(1));
        return Err(bad_character(all[at].text, before.sum(), wanted));
    }

    let label = fields::label(&all[..start]).or(fields::label(&all[end..]));
    let values: Vec<&str> = spelt[start..end].iter().flatten().map(String::as_str).collect();
    let (framed, padded) = match all {
        [open, between @ .., close] if open.is_blank() && close.is_blank() => (
            open.end == '|' && between.last().is_some_and(|field| field.end == '|'),
            between.iter().any(|field| field.text.contains(' ')),
        ),
        _ => (false, false),
    };
    let mut spelling = if framed && (label.is_some() || all[0].text.is_empty() && padded) {
        let (from, to) = (start.max(1), end.min(all.len() - 1).max(start.max(1)));
        let inside = values.get(from - start..to - start).unwrap_or_default();
        read_blanks(inside, &all[from..to], false)
    } else {
        read_blanks(&values, &all[start..end], framed)
    };
    let mut parts = values.iter().filter(|cells| !cells.is_empty());
    if let (Some(one), Some(_)) = (parts.next(), parts.next())
        && wanted.is_strip()
        && !single
        && (listed || label.is_some())
    {
        // These may be several strips, or a strip and another column.
        spelling
            .readings
            .push(parts.fold(one, |a, b| if b.len() > a.len() { b } else { a }).to_string());
        spelling.doubtful = true;
    }
    Ok(Spelling { label, single, ..spelling })
}

/// Decides which blank fields are cells. `values` are the cells in each of `fields`.
fn read_blanks(values: &[&str], fields: &[Field], may_be_framed: bool) -> Spelling {
    let fill = |cells: &&str| if cells.is_empty() { "." } else { cells }.to_owned();
    let full: String = values.iter().map(fill).collect();
    let bare = values.concat();
    let lead = values.iter().take_while(|cells| cells.is_empty()).count();
    let trail = values[lead..].iter().rev().take_while(|cells| cells.is_empty()).count();
    let gaps = full.len() - bare.len() > lead + trail;
    let grouped = values.iter().any(|cells| cells.len() > 1);
    let spelt = grouped || bare.contains('.');
    let inner = || full[1..full.len() - 1].to_owned();
    let padded = fields.iter().any(|field| field.text.contains(' '));
    let odd = |pair: &[Field]| {
        let (before, after) = (pair[0].end, pair[1].end);
        pair[1].is_blank() && (before == '/' || before != after && after != ' ')
    };
    let (readings, doubtful) = match fields {
        // Doubled bars or slashes between groups, as in `x.. || ..x`.
        _ if grouped && bare.contains('.') && fields.iter().all(|f| "|/ ".contains(f.end)) => {
            (vec![bare], false)
        }
        _ if spelt && gaps && may_be_framed => (vec![inner(), bare], true),
        _ if spelt && gaps => (vec![full, bare], true),
        // Where empty cells are spelt out, blanks around them are padding.
        _ if grouped || spelt && may_be_framed => (vec![bare], false),
        [Field { text: "", end: '|' | '/' | '\t', .. }, ..] if spelt => (vec![bare, full], false),
        _ if spelt => (vec![bare, full], lead > 0),
        [first, between @ .., last] if may_be_framed => {
            // Outer fields as wide as the blank ones between them are cells.
            let width = first.text.len();
            let alike = |field: &Field| !field.is_blank() || field.text.len() <= width + 1;
            let cells = width > 0 && width == last.text.len() && between.iter().all(alike);
            (vec![full.clone(), inner()], !cells)
        }
        [Field { text: "", end: '|', .. }, ..] if padded => {
            (vec![full[1..].to_owned(), full], true)
        }
        _ if fields.windows(2).any(odd) => (vec![full, bare], true),
        // A full grid, and then a separator too many.
        _ if lead == 0 && !gaps && bare.len() >= 9 => (vec![full, bare], false),
        _ => (vec![full], false),
    };
    let style = if spelt { Style::Spelt } else { Style::Blanks };
    Spelling { readings, doubtful, label: None, style, single: !grouped }
}

/// The strip that the one field of binary digits gives, if there is such a field.
fn integer(fields: &[Field], wanted: Wanted) -> Option<Result<Spelling, Unreadable>> {
    let digits = |at: usize| {
        let text = fields[at].text.trim();
        let digits = text.strip_prefix("0b").unwrap_or(text);
        (!digits.is_empty() && digits.bytes().all(|byte| b"01".contains(&byte)))
            .then_some((at, digits))
    };
    let mut all = (0..fields.len()).filter_map(digits);
    let (at, digits) = all.next().filter(|_| all.next().is_none() && wanted.is_strip())?;
    let names = [&fields[..at], &fields[at + 1..]].concat();
    // A lone digit among blank fields is more likely a mark.
    if !names.iter().all(|f| fields::is_name(f.text) || f.is_blank() && digits.len() > 1) {
        return None;
    }
    let Some(size) = wanted.size else { return Some(Err(Unreadable::Integer)) };
    let cell = |digit| if digit == '1' { 'x' } else { '.' };
    let cells: String = digits.trim_start_matches('0').chars().rev().map(cell).collect();
    let checked = arrange::check_size(wanted.game, wanted.rule, size).map_err(Unreadable::from);
    Some(checked.map(|()| {
        let rest = ".".repeat(size.saturating_sub(cells.len()));
        Spelling { label: fields::label(&names), ..Spelling::of(cells + &rest, Style::Integer) }
    }))
}

fn cell(c: char, wanted: Wanted) -> Option<char> {
    match c.to_ascii_lowercase() {
        mark @ ('x' | 'o') => Some(mark),
        '.' | '-' | '_' => Some('.'),
        '#' if wanted.has_panels() => Some('#'),
        _ => None,
    }
}

/// The cells in `text`, if it holds nothing else but spaces.
fn cells(text: &str, wanted: Wanted) -> Option<String> {
    text.chars().filter(|&c| c != ' ').map(|c| cell(c, wanted)).collect()
}

/// Names the first character of `text` that is no cell. There are `before` cells to its left.
fn bad_character(text: &str, before: usize, wanted: Wanted) -> Unreadable {
    let allowed = match wanted.game.info().shared_marks {
        true => "x, or one of . - _ for empty",
        false => "x, o, or one of . - _ for empty",
    };
    let mut chars = (before..).zip(text.chars().filter(|&c| c != ' '));
    let (cell, found) = chars.find(|&(_, c)| cell(c, wanted).is_none()).unwrap_or((before, ' '));
    Unreadable::Character { cell, found, allowed }
}

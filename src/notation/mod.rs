//! Boards and lists of moves as people write them.
//!
//! Text is read as the one board that it can mean, or refused. A line is split into `fields`, and
//! `line` lists what they may spell. `stream` decides from the lines around it whether that is a
//! board, a rule or a row. `grid` puts rows together, and `parts` whole drawings. Until the end,
//! cells are strings of `x`, `o` and `.`. Whether a board could arise in play is for
//! [`arrange::arrange`] to say.

mod fields;
mod grid;
mod line;
mod moves;
mod parts;
mod rules;
mod stream;
#[cfg(test)]
mod tests;

use std::io::{self, BufRead};
use std::iter;

pub(crate) use moves::{MoveList, games, moves};

use crate::game::arrange::{self, Impossible};
use crate::game::{Board, Game, Mark, Rule, Shape};
use crate::text::{self, Line, Lines};
use stream::Stream;

const MAX_LINE: usize = 1 << 20;

/// The kind of board that is expected.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wanted {
    pub(crate) game: Game,
    pub(crate) rule: Rule,
    /// The number of cells, if an option gave it.
    pub(crate) size: Option<usize>,
}

/// A board that was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Written {
    pub(crate) cells: Vec<Option<Mark>>,
    /// The name beside it. This is outside text: see [`text::shown`].
    pub(crate) label: Option<String>,
}

/// Something found in a stream, with the line (from 1) where it began.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Found<T> {
    Item(usize, T),
    /// No error, but worth this note on standard error.
    PassedOver(usize, String),
    /// The cause, after the start of the text.
    Refused(usize, String),
}

/// Why some text is not a board or a list of moves.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Unreadable {
    #[error("cell {cell} is '{}', but a cell is {allowed}", found.escape_default())]
    Character { cell: usize, found: char, allowed: &'static str },
    #[error(transparent)]
    Size(#[from] Impossible),
    #[error("this has {found} cells, but {option} asks for {wanted}")]
    OtherSize { found: usize, wanted: usize, option: &'static str },
    #[error("this could mean {} or {}; {advice}", named(one), named(other))]
    Ambiguous { one: String, other: String, advice: &'static str },
    #[error("a strip written as an integer needs --size, to say how long it is")]
    Integer,
    #[error("a grid {width} cells wide has {height} rows, and this has {found}")]
    Rows { width: usize, height: usize, found: usize },
    #[error("in the row on line {0}, {1}")]
    InRow(usize, Box<Unreadable>),
    #[error("there are {found} cells, but the other rows have {width}")]
    Width { found: usize, width: usize },
    #[error("the inner lists are not the rows of a board")]
    Nesting,
    #[error("the brackets of this list do not match")]
    Brackets,
    #[error("# is an empty cell only on a finished board")]
    Unfinished,
    #[error("{} is not a cell number", text::quote(.0))]
    Number(String),
    #[error("a move is missing, since a field between two others is blank")]
    Gap,
    #[error("there are no moves here")]
    NoMoves,
    #[error("this is a heading or a count")]
    Heading,
    #[error("every field is blank; write . in each for an empty board")]
    Blank,
    #[error("the line is too long: the limit is 1 MiB")]
    TooLong,
    #[error("the line is not UTF-8; save the file as UTF-8 text")]
    NotUtf8,
}

/// A reading, with its length too if it has to be cut short.
fn named(reading: &str) -> String {
    let shown = text::printable(&reading.replace('#', "."), 54);
    let length = if reading.len() > 54 { format!(" ({} long)", reading.len()) } else { "".into() };
    format!("\"{shown}\"{length}")
}

/// The one board in `text`, which may hold several lines. Leading spaces and tabs can be cells.
pub(crate) fn board(text: &str, wanted: Wanted) -> Result<Written, Unreadable> {
    let lines: Vec<_> = text.split(['\n', '\r']).filter(|line| !line.is_empty()).collect();
    if lines.len() < 2 {
        return line::read(&fields::tidy(&lines.concat()), wanted)?.board(wanted);
    }
    let mut stream = Stream::new(wanted, true);
    (1..).zip(&lines).for_each(|(number, line)| stream.take(number, Ok(line), false));
    stream.finish();
    let read = iter::from_fn(|| stream.next()).map(|(_, read)| read);
    let mut boards: Vec<Written> = read
        .filter(|read| !matches!(read, Err(Unreadable::Heading | Unreadable::Blank)))
        .collect::<Result<_, _>>()?;
    if boards.len() == 1 {
        return Ok(boards.remove(0));
    }
    let all: String = boards.iter().map(|board| arrange::spell(&board.cells)).collect();
    let unbroken = lines.iter().all(|line| !line.trim().contains([' ', '\t', '|']));
    match boards.first().map(|first| arrange::spell(&first.cells)) {
        // A line with gaps may be a row of boards that stand side by side.
        Some(one) if !(wanted.has_panels() && unbroken) => {
            Err(Unreadable::Ambiguous { one, other: all, advice: "give one board, on one line" })
        }
        _ => wanted.written(&all, None),
    }
}

/// Every board in `input`. One that is complete on its line is given before more input is awaited.
pub(crate) fn boards<'a>(
    input: impl BufRead + 'a,
    wanted: Wanted,
) -> impl Iterator<Item = io::Result<Found<Written>>> + 'a {
    let mut lines = lines(input);
    let mut stream = Stream::new(wanted, false);
    iter::from_fn(move || {
        loop {
            if let Some((place, read)) = stream.next() {
                return Some(Ok(place.found(read)));
            }
            match lines.next() {
                Some(Ok(StreamLine { number, text, drained })) => {
                    stream.take(number, text.as_deref().map_err(Clone::clone), drained);
                }
                Some(Err(error)) => return Some(Err(error)),
                None => {
                    stream.finish();
                    return stream.next().map(|(place, read)| Ok(place.found(read)));
                }
            }
        }
    })
}

/// One line of a stream.
struct StreamLine {
    number: usize,
    text: Result<String, Unreadable>,
    /// See [`Lines::is_drained`].
    drained: bool,
}

/// The lines of `input`, up to its end or its first error.
fn lines<'a>(input: impl BufRead + 'a) -> impl Iterator<Item = io::Result<StreamLine>> + 'a {
    let mut state = Some(text::as_utf8(input).map(|input| Lines::new(input, MAX_LINE)));
    let mut read = move || {
        let Some(mut lines) = state.take().transpose()? else { return Ok(None) };
        let Some((number, line)) = lines.read()? else { return Ok(None) };
        let text = match line {
            Line::Text(text) => Ok(text.to_owned()),
            Line::TooLong => Err(Unreadable::TooLong),
            Line::NotUtf8 => Err(Unreadable::NotUtf8),
        };
        let drained = lines.is_drained();
        state = Some(Ok(lines));
        Ok(Some(StreamLine { number, text, drained }))
    };
    iter::from_fn(move || read().transpose())
}

/// Where something began.
#[derive(Clone, Debug)]
struct Place {
    line: usize,
    /// The start of its text, ready to go before a message.
    start: String,
}

impl Place {
    fn new(line: usize, text: &str) -> Self {
        let text = text.trim_start_matches('\u{feff}').trim();
        Self { line, start: if text.is_empty() { "".into() } else { text::quote(text) + ": " } }
    }

    fn found<T>(self, read: Result<T, Unreadable>) -> Found<T> {
        match read {
            Ok(item) => Found::Item(self.line, item),
            Err(why @ (Unreadable::Heading | Unreadable::Blank)) => {
                Found::PassedOver(self.line, format!("{}passed over, as {why}", self.start))
            }
            Err(cause) => Found::Refused(self.line, format!("{}{cause}", self.start)),
        }
    }
}

impl Wanted {
    fn shapes(self) -> &'static [Shape] {
        self.game.info().shapes
    }

    /// The shape of the usual board.
    fn shape(self) -> &'static Shape {
        Board::usual(self.game).shape()
    }

    fn is_strip(self) -> bool {
        self.shapes().iter().all(Shape::is_strip)
    }

    fn has_panels(self) -> bool {
        self.shapes().iter().any(|shape| shape.panels() > 1)
    }

    /// Whether a cell too many or too few would go unnoticed.
    fn takes_any_size(self) -> bool {
        self.is_strip() && self.size.is_none()
    }

    fn check(self, found: usize) -> Result<(), Unreadable> {
        let option = self.game.info().size_option.map_or("", |option| option.flag);
        match self.size {
            Some(wanted) if wanted != found => Err(Unreadable::OtherSize { found, wanted, option }),
            _ => Ok(arrange::check_size(self.game, self.rule, found)?),
        }
    }

    /// The board with these `cells`, of which the empty ones on a finished panel may be `#`.
    fn written(self, cells: &str, label: Option<String>) -> Result<Written, Unreadable> {
        self.check(cells.len())?;
        let plain = cells.replace('#', ".");
        for (cell, _) in cells.match_indices('#') {
            let area = self.shape().area();
            let panel = plain.get(cell / area * area..(cell / area + 1) * area).unwrap_or("");
            let alone = arrange::position(self.game, self.rule, panel, Mark::X);
            if alone.is_some_and(|(position, _)| position.outcome().is_none()) {
                return Err(Unreadable::Unfinished);
            }
        }
        Ok(Written { cells: arrange::cells(&plain).unwrap_or_default(), label })
    }
}

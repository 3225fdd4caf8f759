//! Finds every board in the input.

use std::mem;

use super::cells::{self, Cells, Wanted};
use super::drawing::{self, Drawing};
use super::found::{self, Found, Place, Result, Unreadable, Written, ambiguous, ensure};
use super::input::Input;
use super::layout::{self, Layout, Question};
use super::moves::{self, Start};
use super::table::{Data, Entry, Role, Row, Subject};
use super::{borders, fields, games};
use crate::game::{Board, Geometry, Mark, Shape, arrange};

/// What each cell of a board holds.
type Marks = Written<Option<Mark>>;

/// Every board in `input`. Columns that were played count `from` 0 or 1, if that is known.
pub(crate) fn boards(
    input: Input,
    wanted: Wanted,
    from: Option<usize>,
) -> impl Iterator<Item = Found<Option<Mark>>> {
    let is_typed = input.is_typed;
    found::refused_once(read_all(input, wanted, from, false), is_typed)
}

/// The one board in `text`, which may hold several lines. Columns count as the game's do.
pub(crate) fn board(text: &str, wanted: Wanted) -> Result<Marks> {
    only_board(text, wanted, Some(first_move(wanted)))
}

/// The one board in each of `texts`, by its index. Their columns all count alike, so if those may
/// count from 0, there is only the refusal of the text that suggests it.
pub(crate) fn each_board(
    texts: &[String],
    wanted: Wanted,
    from: Option<usize>,
) -> Vec<(usize, Result<Marks>)> {
    let read = |from| texts.iter().map(move |text| only_board(text, wanted, from)).enumerate();
    let boards: Vec<_> = read(from).collect();
    let Some(stray) = boards.iter().find(|it| matches!(it.1, Err(Unreadable::CountFrom(..))))
    else {
        return boards;
    };
    let is_settled =
        boards.iter().zip(read(Some(0))).any(|(one, zero)| one.1.is_ok() && zero.1.is_err());
    if is_settled { read(Some(first_move(wanted))).collect() } else { vec![stray.clone()] }
}

fn first_move(wanted: Wanted) -> usize {
    *Board::usual(wanted.game).move_names().start()
}

fn only_board(text: &str, wanted: Wanted, from: Option<usize>) -> Result<Marks> {
    let all = read_all(Input::new(text.as_bytes()), wanted, from, true);
    let mut all = all.filter(|found| !matches!(found, Found::PassedOver(_)));
    match (all.next(), all.next()) {
        (Some(Found::Item(_, board)), None) => Ok(board),
        (Some(Found::Refused(_, why)), _) | (_, Some(Found::Refused(_, why))) => Err(why),
        _ => Err(Unreadable::Because("give one board, on one line")),
    }
}

/// What a row turns out to be.
enum Piece {
    /// A board on one line, or the reason why that line is none.
    Whole(Found<Option<Mark>>),
    /// A row of a drawing, or a bad line that may stand in the place of one.
    Row(drawing::Row),
    StripPart {
        place: Place,
        cells: Result<String>,
        is_first: bool,
    },
    /// A spreadsheet's empty row.
    Gap,
}

fn read_all(
    input: Input,
    wanted: Wanted,
    from: Option<usize>,
    is_one_board: bool,
) -> impl Iterator<Item = Found<Option<Mark>>> {
    let (is_typed, mut drawing) = (input.is_typed, Drawing::new(wanted, is_one_board));
    let start = Start { at: Board::usual(wanted.game).empty(), from };
    let entries = borders::entries(input, wanted, start.first());
    let pieces = layout::settled(entries, is_typed, move |row, it| piece(row, wanted, start, it));
    pieces.map(Some).chain([None]).flat_map(move |entry| {
        let mut end_with = |found| {
            drawing.end();
            drawing.found.push(found);
        };
        match entry {
            Some(Entry::Row(Piece::Whole(found))) => end_with(found),
            Some(Entry::Title(place)) => end_with(Found::PassedOver(place)),
            Some(Entry::Refused(place, why)) => end_with(Found::Refused(place, why)),
            Some(Entry::Failed(error)) => end_with(Found::Failed(error)),
            Some(Entry::Gap | Entry::Row(Piece::Gap)) => drawing.end_rows(),
            Some(Entry::Row(Piece::Row(row))) => drawing.take(row, is_typed),
            Some(Entry::Row(Piece::StripPart { place, cells, is_first })) => {
                if is_first {
                    drawing.end();
                }
                drawing.take_part(place, cells, drawing::STRIP_PART);
            }
            None => drawing.end(),
        }
        mem::take(&mut drawing.found)
    })
}

fn piece(row: &Row, wanted: Wanted, start: Start, layout: &mut Layout) -> Piece {
    let place = row.place.clone();
    if row.role == Role::Blank
        && (layout.is(Question::SpellsEmptyCells) || layout.is(Question::HasLabels))
    {
        return Piece::Gap;
    }
    let cells = row.whole.clone().and_then(|()| read(row, wanted, start, layout));
    if let Role::StripPart { is_first } = row.role {
        let cells = cells.map(|mut cells| cells.readings.remove(0));
        return Piece::StripPart { place, cells, is_first };
    }
    let readings = drawing::as_rows(&row.text, cells.clone(), wanted);
    if row.role == Role::Dashes && readings.is_empty() {
        match layout.ask(Question::DashesAreCells) {
            Some(true) => {}
            Some(false) => return Piece::Whole(Found::PassedOver(place)),
            None => {
                let why =
                    ambiguous("an underline", "an empty board", "write . for each empty cell");
                return Piece::Whole(Found::Refused(place, why));
            }
        }
    }
    cells.iter().for_each(|cells| show_spelling(row, cells, layout));
    let is_prose = || Subject::Boards(start.at.board()).is_prose(&row.text);
    let board = match cells.and_then(|cells| Ok((cells.board(wanted)?.to_owned(), cells))) {
        Err(Unreadable::Character(..)) if is_prose() => Err(Unreadable::Nothing),
        Ok((spelt, cells)) if readings.is_empty() => whole_board(&spelt, cells, wanted, layout),
        read => {
            let fault = read.err().unwrap_or(Unreadable::Because("this is only one row"));
            let is_blank = fields::words(&row.text).is_empty();
            return Piece::Row(drawing::Row { place, readings, fault, is_blank });
        }
    };
    Piece::Whole(place.found(board.map(|board| Written { turn: row.turn, ..board })))
}

/// A row with a mark in it shows how the input writes its empty cells.
fn show_spelling(row: &Row, cells: &Cells, layout: &mut Layout) {
    let spelt = &cells.readings[0];
    if spelt.contains(['x', 'o']) {
        layout.show(Question::HasLabels, cells.label.is_some());
        if spelt.contains('.') {
            let has_dashes = row.text.matches(['-', '_']).count() >= spelt.matches('.').count();
            layout.show(Question::SpellsEmptyCells, !cells.has_blanks);
            layout.show(Question::DashesAreCells, has_dashes && !cells.is_numeric);
        }
    }
}

/// The cells of `row`. Where discs fall, they may be given by the columns that were played.
fn read(row: &Row, wanted: Wanted, start: Start, layout: &mut Layout) -> Result<Cells> {
    let joined;
    let (cells, text) = match &row.data {
        Data::Series(fields, width) => {
            joined = fields.join(",");
            (cells::from_columns(fields, *width, wanted, layout), &joined)
        }
        Data::Column(text) if text.is_empty() => return Err(Unreadable::Nothing),
        Data::Column(text) => (cells::read(text, wanted, &mut Layout::default()), text),
        Data::Line | Data::Unknown => (cells::read(&row.text, wanted, layout), &row.text),
    };
    if wanted.geometry() != Geometry::Frame || !is_moves(text, cells.as_ref().ok(), start, layout) {
        return cells.map(|cells| Cells { label: row.label.clone().or(cells.label), ..cells });
    }
    let (game, end) = games::read(row, start, layout)?;
    layout.show(Question::DigitsAreDiscs, false);
    let (readings, width) =
        (vec![arrange::spell_position(&end, Mark::X)], wanted.shape().columns());
    Ok(Cells { readings, label: game.label, width: Some(width), ..Cells::default() })
}

/// Whether `text`, which also reads as `cells`, is the columns of a game rather than discs.
fn is_moves(text: &str, cells: Option<&Cells>, start: Start, layout: &mut Layout) -> bool {
    let (shape, words) = (start.at.board().shape(), fields::words(text));
    // A column takes only so many discs, so with more of one sign than that, the sign is for empty.
    let zeros = |word: &&str| match word.len() >= shape.columns() {
        true => word.matches(['0', '.']).count(),
        false => usize::from(fields::number(word) == Some(0)),
    };
    let count = |sign: &str| words.iter().filter(|word| word.eq_ignore_ascii_case(sign)).count();
    let is_empty =
        words.iter().map(zeros).sum::<usize>().max(count("b")).max(count("e")) > shape.rows();
    let is_written = text.contains(char::is_numeric) || moves::count_letters(&words) > 0;
    match cells.map(|cells| (cells, cells.readings[0].len())) {
        Some((cells, len)) if is_empty && cells.is_numeric && len == shape.columns() => {
            layout.show(Question::DigitsAreDiscs, true);
            false
        }
        _ if is_empty || !is_written => false,
        Some((_, len)) if len == shape.size() => false,
        Some((cells, len)) if !cells.is_numeric => len < shape.columns(),
        Some((cells, len)) if len == shape.columns() && cells.label.is_none() => {
            if !moves::can_be_played(text, start) {
                layout.show(Question::DigitsAreDiscs, true);
            }
            !layout.is(Question::DigitsAreDiscs)
        }
        _ => layout.known(Question::DigitsAreDiscs) != Some(true),
    }
}

fn whole_board(spelt: &str, cells: Cells, wanted: Wanted, layout: &mut Layout) -> Result<Marks> {
    let is_blank = cells.has_blanks && !spelt.contains(['x', 'o']);
    let is_missing = is_blank && layout.is(Question::SpellsEmptyCells);
    ensure(!is_missing, "the cells of this row are missing")?;
    match wanted.geometry() {
        Geometry::Frame => {
            wanted.board(&top_row_first(spelt, cells.width, wanted.shape(), layout)?, cells.label)
        }
        Geometry::Strip | Geometry::Grid | Geometry::Grids => wanted.board(spelt, cells.label),
    }
}

/// Discs may be listed row by row from the top, or column by column from the bottom. The `width`
/// of their groups says which, or else the first board whose discs stand in only one order.
fn top_row_first(
    cells: &str,
    width: Option<usize>,
    shape: &Shape,
    layout: &mut Layout,
) -> Result<String> {
    let (columns, rows) = (shape.columns(), shape.rows());
    let reorder = |source: &dyn Fn(usize, usize) -> usize| -> String {
        let places = (0..cells.len()).map(|cell| source(cell % columns, rows - 1 - cell / columns));
        places.map(|at| &cells[at..=at]).collect()
    };
    let by_column = reorder(&|column, height| column * rows + height);
    // This order is not read, since floating discs would pass for it, but it must be ruled out.
    let bottom_first = reorder(&|column, height| height * columns + column);
    if width == Some(columns) || width == Some(rows) {
        return Ok(if width == Some(rows) { by_column } else { cells.into() });
    }
    let is_floating = |(cell, below)| cell != '.' && below == '.';
    let stands = |cells: &str| !cells.chars().zip(cells[columns..].chars()).any(is_floating);
    let rival = [cells, &bottom_first].into_iter().find(|&it| stands(it) && it != by_column);
    if !stands(&by_column) && stands(cells) {
        layout.show(Question::IsByColumn, false);
    } else if stands(&by_column) && !stands(cells) && !stands(&bottom_first) {
        layout.show(Question::IsByColumn, true);
    }
    let rival = rival.filter(|_| stands(&by_column));
    let is_by_column = match rival {
        Some(_) => layout.ask(Question::IsByColumn),
        None => layout.known(Question::IsByColumn).or(Some(stands(&by_column))),
    };
    let advice = "write the top row first with a / after each row, or give the columns played";
    match is_by_column {
        Some(true) => Ok(by_column),
        Some(false) => Ok(cells.into()),
        None => Err(ambiguous(rival.unwrap_or(cells), &by_column, advice)),
    }
}

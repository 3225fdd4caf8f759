//! Boards as plain text.

use crate::game::{Cell, Game, Mark, Position, Seat, notation};
use crate::play::Setup;
use crate::solver::Analysis;
use crate::words;

/// Cells of a strip on one line; with a space between them they fit 80 columns.
const PER_LINE: usize = 40;

/// The grid with the number of each cell in it.
pub(super) fn numbered_grid() -> String {
    grid((0..9).map(|cell| cell.to_string()).collect())
}

/// `position` with the marks of `setup`.
pub(super) fn show(setup: &Setup, position: &Position) -> String {
    show_values(setup, position, &Analysis::default())
}

/// `position` with the marks of `setup` and the values of `analysis`.
pub(super) fn show_values(setup: &Setup, position: &Position, analysis: &Analysis) -> String {
    valued(position.game(), &notation::marks(position, setup.mark(Seat::First)), analysis)
}

/// A board with the value of each move on it, as W, T or L.
pub(crate) fn valued(game: Game, cells: &[Option<Mark>], analysis: &Analysis) -> String {
    let value = |cell| analysis.of(Cell::new(cell)).map(|option| option.value);
    if game == Game::Treblecross {
        let letter = |cell| value(cell).map_or(' ', |value| words::letter(value.verdict));
        let values: Vec<char> = (0..cells.len()).map(letter).collect();
        return strip(cells, &values);
    }
    let text = |(cell, mark): (usize, &Option<Mark>)| match mark {
        Some(mark) => mark.letter().to_ascii_uppercase().to_string(),
        None => value(cell).map(words::badge).unwrap_or_default(),
    };
    grid(cells.iter().enumerate().map(text).collect())
}

fn grid(cells: Vec<String>) -> String {
    let width = cells.iter().map(String::len).max().unwrap_or(0).max(1);
    let row = |row: &[String]| {
        let cells: Vec<_> = row.iter().map(|cell| format!(" {cell:width$} ")).collect();
        cells.join("|").trim_end().to_owned()
    };
    let rule = format!("\n{}\n", "-".repeat(3 * width + 8));
    cells.chunks(3).map(row).collect::<Vec<_>>().join(&rule)
}

/// The cell numbers read downwards, then the marks, then any values.
fn strip(cells: &[Option<Mark>], values: &[char]) -> String {
    let digit = |number: usize| char::from(b'0' + (number % 10) as u8);
    let part = |start: usize| {
        let rows: [&dyn Fn(usize) -> char; 4] = [
            &|cell| if cell < 10 { ' ' } else { digit(cell / 10) },
            &digit,
            &|cell| if cells[cell].is_some() { 'x' } else { '-' },
            &|cell| values[cell],
        ];
        let span = start..cells.len().min(start + PER_LINE);
        let lines =
            rows.map(|row| span.clone().flat_map(|cell| [row(cell), ' ']).collect::<String>());
        let lines: Vec<_> =
            lines.iter().map(|line| line.trim_end()).filter(|l| !l.is_empty()).collect();
        lines.join("\n")
    };
    (0..cells.len()).step_by(PER_LINE).map(part).collect::<Vec<_>>().join("\n\n")
}

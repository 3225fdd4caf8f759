//! Boards as plain text. `reading` takes every one of these drawings back.

use crate::game::{Board, Cell, Mark, Position, Shape, arrange};
use crate::messages;
use crate::play::Aid;
use crate::solver;
use crate::solver::Analysis;

/// Cells of a strip on one line, and panels side by side, so that both fit 80 columns.
const PER_LINE: usize = 40;
const ABREAST: usize = 3;

/// The board with the number of each cell in it. A strip always shows its numbers.
pub(crate) fn numbered(board: Board) -> Option<String> {
    let numbers: Vec<_> = (0..board.size()).map(|cell| cell.to_string()).collect();
    (!board.shape().is_strip()).then(|| panels(board.shape(), &numbers))
}

/// `position`, where the side that started draws `starter`.
pub(crate) fn draw(position: &Position, starter: Mark) -> String {
    valued(position, starter, &Analysis::default())
}

/// The same with the value of each move, as W, T or L.
pub(crate) fn valued(position: &Position, starter: Mark, analysis: &Analysis) -> String {
    let (board, marks) = (position.board(), arrange::marks(position, starter));
    let value = |cell| analysis.of(Cell::new(cell)).map(|option| option.value);
    if board.shape().is_strip() {
        return strip(&marks, &|cell| {
            value(cell).map_or(' ', |value| messages::letter(value.verdict))
        });
    }
    let is_closed =
        |cell| board.shape().panels() > 1 && position.finished().contains(Cell::new(cell));
    let text = |(cell, mark): (usize, &Option<Mark>)| match mark {
        Some(_) if board.info().shared_marks => "x".into(),
        Some(mark) => mark.letter().to_ascii_uppercase().to_string(),
        None if is_closed(cell) => "#".into(),
        None => value(cell).map(messages::badge).unwrap_or_default(),
    };
    panels(board.shape(), &marks.iter().enumerate().map(text).collect::<Vec<_>>())
}

/// What `aid` shows of `position`, unless that is nothing.
pub(super) fn aid(position: &Position, aid: Aid) -> Option<String> {
    let counted =
        messages::counted(position).filter(|_| aid >= Aid::Runs && position.outcome().is_none())?;
    let longest = position.runs().map(|run| run.len()).max();
    let Some(longest) = longest.filter(|_| aid == Aid::Table && solver::has_runs(position.board()))
    else {
        return Some(counted);
    };
    let stretches = messages::worth_stretches(longest).into_iter();
    let table =
        messages::list(stretches.map(|(lengths, worth)| format!("{lengths} worth *{worth}")));
    Some(format!(
        "{counted}\n{}",
        textwrap::fill(&format!("Runs by length: {table}."), super::WIDTH)
    ))
}

fn panels(shape: &Shape, cells: &[String]) -> String {
    let width = cells.iter().map(String::len).max().unwrap_or(0).max(1);
    let rule = "-".repeat(shape.columns() * (width + 3) - 1);
    let line = |panel: &[String], index: usize| {
        let row = panel.chunks(shape.columns()).nth(index / 2).filter(|_| index.is_multiple_of(2));
        row.map_or(rule.clone(), |row| {
            row.iter().map(|cell| format!(" {cell:width$} ")).collect::<Vec<_>>().join("|")
        })
    };
    let band = |band: &[String]| {
        let across = |index| {
            band.chunks(shape.area())
                .map(|panel| line(panel, index))
                .collect::<Vec<_>>()
                .join("    ")
        };
        (0..2 * shape.rows() - 1)
            .map(|index| across(index).trim_end().to_owned())
            .collect::<Vec<_>>()
            .join("\n")
    };
    cells.chunks(ABREAST * shape.area()).map(band).collect::<Vec<_>>().join("\n\n")
}

/// The cell numbers read downwards, then the marks, then any values.
fn strip(cells: &[Option<Mark>], value: &dyn Fn(usize) -> char) -> String {
    let digit = |number: usize| char::from(b'0' + (number % 10) as u8);
    let part = |start: usize| {
        let rows: [&dyn Fn(usize) -> char; 4] = [
            &|cell| if cell < 10 { ' ' } else { digit(cell / 10) },
            &digit,
            &|cell| if cells[cell].is_some() { 'x' } else { '-' },
            value,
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

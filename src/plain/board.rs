//! Boards as plain text. [`crate::notation`] reads every one of these drawings back.

use crate::game::{Board, Cell, Cells, Geometry, Mark, Position, Shape, arrange};
use crate::messages;
use crate::solver::{Aid, Analysis};

/// Cells of a strip on one line, and panels side by side, so that both fit 80 columns.
const PER_LINE: usize = 40;
const ABREAST: usize = 3;

/// The board with the number of each cell in it, unless every drawing of it shows its numbers.
pub(crate) fn numbered(board: Board) -> Option<String> {
    let numbers: Vec<_> = (0..board.size()).map(|cell| cell.to_string()).collect();
    match board.geometry() {
        Geometry::Grid | Geometry::Grids => Some(panels(board.shape(), &numbers)),
        Geometry::Strip | Geometry::Frame => None,
    }
}

/// How the moves on `board` are numbered, for the rules.
pub(super) fn numbering(board: Board) -> String {
    match board.geometry() {
        Geometry::Strip => "Cells count from 0. Their numbers read downwards.".into(),
        Geometry::Frame => "Play a column by the number under it.".into(),
        Geometry::Grid | Geometry::Grids => {
            format!("The cells are:\n\n{}", numbered(board).unwrap_or_default())
        }
    }
}

/// `position`, where the side that started draws `starter`.
pub(crate) fn draw(position: &Position, starter: Mark) -> String {
    valued(position, starter, &Analysis::default())
}

/// The same with the value of each move, as W, T or L.
pub(crate) fn valued(position: &Position, starter: Mark, analysis: &Analysis) -> String {
    let (board, marks) = (position.board(), arrange::marks(position, starter));
    let value = |cell| analysis.of(Cell::new(cell)).map(|option| option.value);
    let letter = |cell| value(cell).map_or(' ', |value| messages::letter(value.verdict));
    let (has_own_marks, closed) = match board.geometry() {
        Geometry::Strip => return strip(&marks, &[&letter]),
        Geometry::Frame => {
            let disc = |mark: &Option<Mark>| mark.map_or('.', Mark::capital).to_string();
            return discs(board, &Vec::from_iter(marks.iter().map(disc)), analysis);
        }
        Geometry::Grid => (true, Cells::default()),
        Geometry::Grids => (false, position.finished()),
    };
    let text = |(cell, mark): (usize, &Option<Mark>)| match mark {
        Some(mark) if has_own_marks => mark.capital().to_string(),
        Some(_) => "x".into(),
        None if closed.contains(Cell::new(cell)) => "#".into(),
        None => value(cell).map(messages::badge).unwrap_or_default(),
    };
    panels(board.shape(), &marks.iter().enumerate().map(text).collect::<Vec<_>>())
}

/// The same with the last `moves` numbered in order, from 1. This one is only for people to read.
pub(super) fn with_moves(position: &Position, starter: Mark, moves: &[Cell]) -> String {
    let (board, marks) = (position.board(), arrange::marks(position, starter));
    let number = |cell| moves.iter().position(|own| own.index() == cell).map(|index| index + 1);
    let texts = |blank: char| {
        let text = |(cell, mark): (usize, &Option<Mark>)| {
            let number = number(cell).map(|number| number.to_string());
            format!("{}{}", mark.map_or(blank, Mark::capital), number.unwrap_or_default())
        };
        marks.iter().enumerate().map(text).collect::<Vec<_>>()
    };
    match board.geometry() {
        Geometry::Strip => {
            let tens = |cell| number(cell).filter(|&it| it >= 10).map_or(' ', |it| digit(it / 10));
            strip(&marks, &[&tens, &|cell| number(cell).map_or(' ', digit)])
        }
        Geometry::Frame => discs(board, &texts('.'), &Analysis::default()),
        Geometry::Grid | Geometry::Grids => panels(board.shape(), &texts(' ')),
    }
}

/// What `aid` shows of `position`, unless that is nothing.
pub(super) fn aid(position: &Position, aid: Aid) -> Option<String> {
    let counted = messages::counted(position)
        .filter(|_| aid >= Aid::OnBoard && position.outcome().is_none())?;
    let worths = messages::run_worths(position).filter(|_| aid == Aid::Table);
    let lines: Vec<_> = [counted].into_iter().chain(worths).collect();
    Some(textwrap::fill(&lines.join("\n"), super::WIDTH))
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

/// The discs in a frame, then the numbers of the columns, then any values.
fn discs(board: Board, cells: &[String], analysis: &Analysis) -> String {
    let value = |name| {
        let option = analysis.moves().iter().find(|it| board.name_of(it.cell()).number() == name);
        option.map(|option| messages::badge(option.value)).unwrap_or_default()
    };
    let values: Vec<_> = board.move_names().map(value).collect();
    let width = values.iter().chain(cells).map(String::len).max().unwrap_or(1);
    let line = |texts: &[String]| -> String {
        texts.iter().map(|text| format!(" {text:^width$}")).collect()
    };
    let numbers: Vec<_> = board.move_names().map(|name| name.to_string()).collect();
    let mut lines: Vec<_> =
        cells.chunks(numbers.len()).map(|row| format!("|{} |", line(row))).collect();
    lines.push(format!("+{}+", "-".repeat(lines[0].len() - 2)));
    lines
        .extend([&numbers, &values].map(|texts| format!(" {}", line(texts)).trim_end().to_owned()));
    lines.join("\n").trim_end().to_owned()
}

/// The last digit of `number`.
fn digit(number: usize) -> char {
    char::from(b'0' + (number % 10) as u8)
}

/// The cell numbers read downwards, then the marks, then the rows `under` them that are not empty.
fn strip(cells: &[Option<Mark>], under: &[&dyn Fn(usize) -> char]) -> String {
    let part = |start: usize| {
        let rows: [&dyn Fn(usize) -> char; 3] =
            [&|cell| if cell < 10 { ' ' } else { digit(cell / 10) }, &digit, &|cell| {
                if cells[cell].is_some() { 'x' } else { '-' }
            }];
        let span = start..cells.len().min(start + PER_LINE);
        let line =
            |row: &&dyn Fn(usize) -> char| span.clone().flat_map(|at| [row(at), ' ']).collect();
        let lines: Vec<String> = rows.iter().chain(under).map(line).collect();
        let lines: Vec<_> =
            lines.iter().map(|line| line.trim_end()).filter(|l| !l.is_empty()).collect();
        lines.join("\n")
    };
    (0..cells.len()).step_by(PER_LINE).map(part).collect::<Vec<_>>().join("\n\n")
}

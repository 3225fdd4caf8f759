//! Boards and moves in a program's own numbering.

use crate::bots::Call;
use crate::bots::check::Report;
use crate::game::{Cell, Geometry, Mark, Position, arrange};
use crate::plain;

/// The spaces between a board and the names of its cells.
const GAP: usize = 8;

/// What a program calls its cells, and which mark it plays.
pub(super) struct Numbering<'a> {
    /// A name for each cell, or none where it numbers them as we do.
    names: &'a [String],
    mark: Mark,
}

impl<'a> Numbering<'a> {
    /// That of the function in `call` if it has its own, and else that of the program's player.
    pub(super) fn new(report: &'a Report, call: &'a Call) -> Self {
        let names = if call.names.is_empty() { &report.played.names } else { &call.names };
        Self { names, mark: if call.plays_x { Mark::X } else { Mark::O } }
    }

    pub(super) fn name(&self, position: &Position, cell: Cell) -> String {
        let own = self.names.get(cell.index()).filter(|_| self.names.len() == position.size());
        own.cloned().unwrap_or_else(|| position.name_of(cell).to_string())
    }

    /// `position` with the names of its moves, and the mark of the program, which is to move.
    pub(super) fn picture(&self, position: &Position) -> String {
        let (board, starter) = (position.board(), self.mark.of_seat(position.turn()));
        let columns = board.shape().columns();
        let symbol = |mark: Option<Mark>| match mark {
            Some(_) if board.geometry().shares_marks() => "x".into(),
            _ => mark.map_or('.', Mark::capital).to_string(),
        };
        let marks: Vec<_> = arrange::marks(position, starter).into_iter().map(symbol).collect();
        let names: Vec<_> =
            (0..board.size()).map(|cell| self.name(position, Cell::new(cell))).collect();
        let widest = names.iter().map(String::len).max().unwrap_or(1);
        let rows = |cells: &[String], width: usize, joint: &str| -> Vec<String> {
            let row = |row: &[String]| {
                row.iter().map(|it| format!("{it:>width$}")).collect::<Vec<_>>().join(joint)
            };
            cells.chunks(columns).map(row).collect()
        };
        let lines = match board.geometry() {
            Geometry::Grid => {
                let beside = rows(&marks, 1, " | ").into_iter().zip(rows(&names, widest, " | "));
                beside.map(|(marks, names)| format!("{marks}{}{names}", " ".repeat(GAP))).collect()
            }
            Geometry::Strip | Geometry::Frame if columns * (widest + 1) + GAP <= plain::WIDTH => {
                [rows(&marks, widest, " "), rows(&names[..columns], widest, " ")].concat()
            }
            Geometry::Strip | Geometry::Frame | Geometry::Grids => {
                let numbers = plain::numbered(board).map(|numbers| format!("\n{numbers}"));
                [plain::draw(position, starter)].into_iter().chain(numbers).collect()
            }
        };
        let side = board
            .own_mark(starter, position.turn())
            .map(|it| format!("\n\nThe computer plays {}.", it.capital()));
        lines.join("\n") + &side.unwrap_or_default()
    }
}

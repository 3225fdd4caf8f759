//! What is said beside a line of best play. None of it uses a result phrase.

use crate::game::{Geometry, Outcome};
use crate::messages::reasons::place;
use crate::messages::{Note, count, object, side};
use crate::play::{BestPlay, Opening};
use crate::solver::Finish;

/// "Best play from here", or after which move.
pub(crate) fn best_play_title(shown: &BestPlay) -> String {
    let name = |cell| shown.setup().board().name_of(cell);
    match shown.opening() {
        Opening::Best => "Best play from here".into(),
        Opening::Played(cell) => format!("Best play after {}", name(cell)),
        Opening::Slip(cell) => format!("Best play after the slip, {}", name(cell)),
        Opening::Better(cell) => format!("Best play after the better move, {}", name(cell)),
    }
}

/// The moves of the line. With `marks_step`, the last one that is shown stands in brackets.
pub(crate) fn best_play_moves(shown: &BestPlay, marks_step: bool) -> Option<String> {
    let (line, setup) = (shown.line()?, shown.setup());
    let name = |(number, &cell)| match setup.board().name_of(cell) {
        name if marks_step && number == line.played().len() => format!("[{name}]"),
        name => name.to_string(),
    };
    let names: Vec<_> = (1..).zip(line.line()).map(name).collect();
    Some(format!("{} first: {}", side(setup, line.seat_of(0)), names.join(" ")))
}

/// How the line ends, with the cell that decides it.
pub(crate) fn best_play_end(shown: &BestPlay) -> Option<Note> {
    let (line, outline, setup) = (shown.line()?, shown.outline()?, shown.setup());
    let moves = count(line.line().len(), "move");
    let Outcome::Won(seat) = line.positions().last()?.outcome()? else {
        return Some(Note::plain(format!("After {moves} the board is full, with no line made.")));
    };
    let how = match (outline.finish, setup.board().geometry()) {
        (Finish::Threat { cell, .. }, Geometry::Frame) => place(outline, cell),
        (Finish::Threat { line, .. }, _) => line.to_string(),
        (Finish::MustMake(line), _) => format!("the other side must make {line}"),
        (Finish::Full { .. }, _) => String::new(),
    };
    let text = format!("A win for {} after {moves} in all: {how}.", object(setup, seat));
    Some(Note::plain(text).about(outline.cells()))
}

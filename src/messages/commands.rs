//! Boards and positions as the commands that set them up.

use crate::game::{Board, Cell, Geometry, Mark, Rule, Seat, arrange};
use crate::play::{Setup, Timeline};

/// "treblecross --size 15 --misere", as a command takes it.
pub(crate) fn board_options(board: Board) -> String {
    let option = board.info().size_option.filter(|_| !board.is_classic());
    let size = option.map(|option| format!(" {} {}", option.flag, board.size_name()));
    format!("{}{}{}", board.info().id, size.unwrap_or_default(), rule_option(board))
}

fn rule_option(board: Board) -> &'static str {
    if board.rule() == Rule::Misere { " --misere" } else { "" }
}

/// The shortest command that sets up the position of `timeline`, unless the game is over there.
pub(crate) fn command(setup: &Setup, timeline: &Timeline) -> Option<String> {
    let (position, board) = (timeline.position(), setup.board());
    let seat = position.to_move()?;
    let turn = if setup.mark(seat) == Mark::O && seat == Seat::First { " --turn o" } else { "" };
    let cells = arrange::spell_position(&position, setup.starter);
    let width = match board.geometry() {
        // Discs may be listed in two orders, so their rows are shown.
        Geometry::Frame => board.shape().columns(),
        Geometry::Strip | Geometry::Grid | Geometry::Grids => cells.len(),
    };
    let rows = (0..cells.len()).step_by(width).map(|start| &cells[start..start + width]);
    let cells = rows.collect::<Vec<_>>().join("/");
    let drawn = format!("{}{} --from {cells}{turn}", board.info().id, rule_option(board));
    // In what order shared marks came matters only once one of them has made a line.
    let any_order = setup.own_mark(seat).is_none() && setup.start.lines().next().is_none();
    let in_order = any_order || (!setup.has_marks() && setup.starter == Mark::X);
    let moves = setup.start.marked().iter().chain(timeline.played().iter().copied());
    let listed =
        match moves.map(|cell: Cell| board.name_of(cell).to_string()).collect::<Vec<_>>().join(",")
        {
            // With no position given, the computer might start.
            moves if moves.is_empty() => Some(
                board_options(board)
                    + if board.info().computer_starts { " --first you" } else { "" },
            ),
            moves => in_order.then(|| format!("{} --moves {moves}", board_options(board))),
        };
    Some(format!("trebles {}", listed.filter(|listed| listed.len() < drawn.len()).unwrap_or(drawn)))
}

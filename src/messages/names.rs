//! The names of boards, sides and results.

use super::list;
use crate::game::{Board, Geometry, Outcome, Position, Rule, Seat};
use crate::play::{Controller, Ending, ForfeitCause, GameRecord, Setup};
use crate::store::Tally;
use crate::text::shown;

/// "Treblecross, 15 cells, misere". The classic grid needs no size.
pub(crate) fn board(board: Board) -> String {
    let size = (!board.is_classic()).then(|| board.size_phrase());
    let rule = (board.rule() == Rule::Misere).then(|| "misere".into());
    [Some(board.info().name.into()), size, rule]
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join(", ")
}

/// "computer, hard", "two players", a friend's login or a program's command.
pub(crate) fn opponent(controller: &Controller) -> String {
    match controller {
        Controller::Engine(level) => format!("computer, {}", level.id()),
        Controller::Local => "two players".into(),
        Controller::Friend(login) => shown(login, 32),
        Controller::Program(command) => format!("program {}", shown(command, 40)),
    }
}

/// "Treblecross, 9 cells (two players)".
pub(crate) fn game(setup: &Setup) -> String {
    let players = match setup.is_watched() {
        true => list(setup.seats.iter().map(opponent)),
        false => opponent(setup.opponent()),
    };
    format!("{} ({players})", board(setup.board()))
}

/// "Menu (rating 1000, provisional)": `title` with any `details`, in one pair of brackets.
pub(crate) fn with_details(title: &str, details: &[String]) -> String {
    let details = details.join(", ").replace(" (", ", ").replace(')', "");
    if details.is_empty() { title.into() } else { format!("{title} ({details})") }
}

/// Who sits in `seat`.
pub(crate) fn side(setup: &Setup, seat: Seat) -> String {
    match setup.controller(seat) {
        Controller::Engine(_) | Controller::Program(_) => "Computer".into(),
        friend @ Controller::Friend(_) => opponent(friend),
        Controller::Local if is_you(setup, seat) => "You".into(),
        Controller::Local => format!("Player {}", if seat == setup.home { 1 } else { 2 }),
    }
}

/// Who sits in `seat`, in the middle of a sentence.
pub(crate) fn object(setup: &Setup, seat: Seat) -> String {
    match setup.controller(seat) {
        computer if computer.is_computer() => "the computer".into(),
        _ if is_you(setup, seat) => "you".into(),
        _ => side(setup, seat),
    }
}

/// "Your turn", "Player 2's turn".
pub(crate) fn turn(setup: &Setup, seat: Seat) -> String {
    if is_you(setup, seat) { "Your turn".into() } else { format!("{}'s turn", side(setup, seat)) }
}

/// As [`turn`], with the mark, for where nothing else shows it.
pub(crate) fn turn_with_mark(setup: &Setup, seat: Seat) -> String {
    match setup.own_mark(seat) {
        Some(mark) => format!("{} ({})", turn(setup, seat), mark.capital()),
        None => turn(setup, seat),
    }
}

/// The result, in the fixed phrase for it.
pub(crate) fn result(setup: &Setup, outcome: Outcome) -> String {
    match outcome {
        Outcome::Tie => "It's a tie".into(),
        Outcome::Won(seat) if is_you(setup, seat) => "You win".into(),
        Outcome::Won(seat) => format!("{} wins", side(setup, seat)),
    }
}

/// The result in the past tense, for a list of games.
pub(crate) fn past_result(setup: &Setup, outcome: Option<Outcome>) -> String {
    match outcome {
        None => "unfinished".into(),
        Some(Outcome::Tie) => "tied".into(),
        Some(Outcome::Won(seat)) if is_you(setup, seat) => "won".into(),
        Some(Outcome::Won(seat)) if is_you(setup, seat.other()) => "lost".into(),
        Some(Outcome::Won(seat)) => format!("{} won", side(setup, seat)),
    }
}

/// The result as JSON has it: by the winner's place in the order of play from `start`.
pub(crate) fn result_id(start: &Position, outcome: Option<Outcome>) -> &'static str {
    match outcome {
        None => "unfinished",
        Some(Outcome::Tie) => "tie",
        Some(Outcome::Won(seat)) if seat == start.turn() => "first",
        Some(Outcome::Won(_)) => "second",
    }
}

/// A running score, as each side's name and count. A watcher has none.
pub(crate) fn score(setup: &Setup, tally: Tally) -> Vec<String> {
    let [own, other] = setup.listed().map(|seat| side(setup, seat));
    let ties = match setup.board().geometry() {
        Geometry::Grid | Geometry::Frame => Some(("Ties".into(), tally.ties)),
        // Where both sides place x, a line is always made before the board is full.
        Geometry::Strip | Geometry::Grids => None,
    };
    let parts = [(own, tally.wins)].into_iter().chain(ties).chain([(other, tally.losses)]);
    parts.filter(|_| !setup.is_watched()).map(|(name, count)| format!("{name}: {count}")).collect()
}

/// What is waiting in an unfinished game: "your turn against grace", or its name.
pub(crate) fn waiting_game(record: &GameRecord) -> String {
    let setup = &record.setup;
    match (setup.has_friend(), setup.is_local(record.position().turn())) {
        (true, true) => format!("your turn against {}", opponent(setup.opponent())),
        (true, false) => format!("{} to move", opponent(setup.opponent())),
        (false, _) => setup.board().info().name.into(),
    }
}

fn is_you(setup: &Setup, seat: Seat) -> bool {
    setup.is_local(seat) && !setup.is_local(seat.other())
}

/// How a finished game came to its end.
pub(crate) fn ending(game: &GameRecord) -> String {
    let (setup, position, board) = (&game.setup, game.position(), game.setup.board());
    let maker = position.turn().other();
    let line = game.timeline.played().last().and_then(|&cell| position.line_made(maker, cell));
    match (game.ending(), line, side(setup, maker)) {
        (Some(Ending::Resigned(seat)), ..) => format!("{} resigned.", side(setup, seat)),
        (Some(Ending::Time(seat)), ..) => format!("{} ran out of time.", side(setup, seat)),
        (Some(Ending::Forfeit(_, cause)), ..) => format!("The program {}.", forfeit(cause)),
        (_, Some(line), maker) => match board.geometry() {
            Geometry::Strip | Geometry::Grid => format!("{maker} made {line}."),
            Geometry::Grids if board.size() == board.shape().area() => {
                format!("{maker} made {line}.")
            }
            Geometry::Grids => format!("{maker} finished the last board, {line}."),
            // Its moves are columns, so the cells of a line mean nothing to the player.
            Geometry::Frame => format!("{maker} made four in a row."),
        },
        (_, None, _) => format!("The {} is full.", board.info().surface),
    }
}

fn forfeit(cause: ForfeitCause) -> &'static str {
    match cause {
        ForfeitCause::Unstarted => "could not be started",
        ForfeitCause::Late => "was too slow",
        ForfeitCause::Failed => "failed",
        ForfeitCause::Flooded => "printed too much",
        ForfeitCause::NoAnswer => "gave no answer",
        ForfeitCause::Illegal => "made an illegal move",
    }
}

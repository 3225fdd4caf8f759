//! The names of games, levels, sides and results.

use crate::game::{Game, Line, Outcome, Position, Rule, Seat};
use crate::play::{Level, Player, Setup};

pub(crate) fn game(game: Game) -> &'static str {
    match game {
        Game::TicTacToe => "Tic-Tac-Toe",
        Game::Treblecross => "Treblecross",
    }
}

/// A game as commands and JSON spell it.
pub(crate) fn game_id(game: Game) -> &'static str {
    match game {
        Game::TicTacToe => "tictactoe",
        Game::Treblecross => "treblecross",
    }
}

pub(crate) fn level(level: Level) -> &'static str {
    match level {
        Level::Easy => "easy",
        Level::Medium => "medium",
        Level::Hard => "hard",
        Level::Perfect => "perfect",
    }
}

/// "Treblecross, 15 cells, misere".
pub(crate) fn board(position: &Position) -> String {
    let size = position.strip().map(|strip| format!(", {} cells", strip.size()));
    let rule = if position.rule() == Rule::Misere { ", misere" } else { "" };
    format!("{}{}{rule}", game(position.game()), size.unwrap_or_default())
}

/// "2-5-8".
pub(super) fn line([a, b, c]: Line) -> String {
    format!("{a}-{b}-{c}")
}

/// "computer, hard" or "two players".
pub(crate) fn opponent(setup: &Setup) -> String {
    match setup.opponent {
        Player::Computer => format!("computer, {}", level(setup.level)),
        Player::Human => "two players".into(),
    }
}

/// Who sits in `seat`.
pub(crate) fn side(setup: &Setup, seat: Seat) -> &'static str {
    match (setup.computer(), seat) {
        (Some(computer), _) if computer == seat => "Computer",
        (Some(_), _) => "You",
        (None, Seat::First) => "Player 1",
        (None, Seat::Second) => "Player 2",
    }
}

/// The letter that `seat` places: X or O on the grid, x on the strip.
pub(crate) fn mark(setup: &Setup, seat: Seat) -> char {
    let letter = setup.mark(seat).letter();
    if setup.board.strip().is_some() { letter } else { letter.to_ascii_uppercase() }
}

/// Who sits in `seat`, in the middle of a sentence.
pub(crate) fn object(setup: &Setup, seat: Seat) -> &'static str {
    match setup.computer() {
        Some(computer) if computer == seat => "the computer",
        Some(_) => "you",
        None => side(setup, seat),
    }
}

/// "Your turn", "Player 2's turn".
pub(crate) fn turn(setup: &Setup, seat: Seat) -> String {
    if is_you(setup, seat) { "Your turn".into() } else { format!("{}'s turn", side(setup, seat)) }
}

/// As [`turn`], with the mark, for where nothing else shows it.
pub(crate) fn turn_with_mark(setup: &Setup, seat: Seat) -> String {
    match setup.board.game() {
        Game::TicTacToe => format!("{} ({})", turn(setup, seat), mark(setup, seat)),
        Game::Treblecross => turn(setup, seat),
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
        Some(Outcome::Won(seat)) if setup.computer() == Some(seat) => "lost".into(),
        Some(Outcome::Won(seat)) => format!("{} won", side(setup, seat)),
    }
}

fn is_you(setup: &Setup, seat: Seat) -> bool {
    setup.computer() == Some(seat.other())
}

/// How a finished game came to its end.
pub(crate) fn ending(setup: &Setup, position: &Position) -> String {
    let Some(three) = position.three() else { return "The grid is full.".into() };
    let maker = side(setup, position.turn().other());
    format!("{maker} made {}.", line(three))
}

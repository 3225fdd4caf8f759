//! Which way each board is solved.

use crate::game::{Board, Game, Rule};

/// A way of solving. Each has a module.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Method {
    /// Every position is tried.
    Exhaustive,
    /// The nim-values of the runs of safe cells, in Treblecross.
    Runs,
    /// A search that threats and pairings cut short.
    LargeGrid,
    /// The worths of the boards.
    Notakto,
    /// An opening book, and then a search.
    ConnectFour,
}

impl Method {
    /// The way that `board` is solved.
    pub(crate) fn of(board: Board) -> Self {
        match (board.game(), board.rule()) {
            (Game::TicTacToe, _) if board.size() == 9 => Self::Exhaustive,
            (Game::TicTacToe, _) => Self::LargeGrid,
            (Game::Treblecross, Rule::Normal) => Self::Runs,
            (Game::Treblecross, Rule::Misere) => Self::Exhaustive,
            (Game::ConnectFour, _) => Self::ConnectFour,
            (Game::Notakto, _) => Self::Notakto,
        }
    }
}

/// Whether a verdict on `board` may take long enough to notice.
pub(crate) fn is_slow(board: Board) -> bool {
    matches!(Method::of(board), Method::LargeGrid | Method::ConnectFour)
}

/// Whether `board` falls into independent runs of safe cells.
pub(crate) fn has_runs(board: Board) -> bool {
    Method::of(board) == Method::Runs
}

/// Whether the counting aid has anything to show on `board`.
pub(crate) fn has_aid(board: Board) -> bool {
    matches!(Method::of(board), Method::Runs | Method::ConnectFour) || !board.line_wins()
}

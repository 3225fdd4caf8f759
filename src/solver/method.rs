//! Which way each board is solved.

use crate::game::{Board, Game, Rule};

/// A way of solving.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Method {
    /// Every position is tried.
    Search,
    /// The nim-values of the runs of safe cells.
    Runs,
    /// A search that threats and pairings cut short.
    Threats,
    /// The worths of the boards, which stand for the elements of a monoid.
    Monoid,
    /// An opening book, and then a search.
    ConnectFour,
}

impl Method {
    /// The way that `board` is solved.
    pub(crate) fn of(board: Board) -> Self {
        match (board.game(), board.rule()) {
            (Game::TicTacToe, _) if board.size() == 9 => Self::Search,
            (Game::TicTacToe, _) => Self::Threats,
            (Game::Treblecross, Rule::Normal) => Self::Runs,
            (Game::Treblecross, Rule::Misere) => Self::Search,
            (Game::ConnectFour, _) => Self::ConnectFour,
            (Game::Notakto, _) => Self::Monoid,
        }
    }
}

/// Whether a verdict on `board` may take long enough to notice.
pub(crate) fn is_slow(board: Board) -> bool {
    matches!(Method::of(board), Method::Threats | Method::ConnectFour)
}

/// Whether `board` falls into independent runs of safe cells.
pub(crate) fn has_runs(board: Board) -> bool {
    Method::of(board) == Method::Runs
}

/// Whether the counting aid has anything to show on `board`.
pub(crate) fn has_aid(board: Board) -> bool {
    matches!(Method::of(board), Method::Runs | Method::ConnectFour) || !board.line_wins()
}

//! Which way each board is solved, and what follows from that: the cost, and the counting aid.

use std::ops::Range;

use serde::Deserialize;

use crate::game::{Board, Game, Position, Rule};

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

/// How many solvers of `board` may be kept at once. A slow board's tables are large.
pub(crate) fn most_solvers(board: Board) -> usize {
    if is_slow(board) { 2 } else { usize::MAX }
}

/// The runs of safe cells in `position`, on a board where they decide the game.
pub(crate) fn runs(position: &Position) -> Option<impl Iterator<Item = Range<usize>> + use<>> {
    (Method::of(position.board()) == Method::Runs).then(|| position.runs())
}

/// What is drawn on or beside the board to help. Each includes the ones before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Aid {
    #[default]
    None,
    /// What can be counted on the board itself: safe runs, threats, or the kinds of board.
    OnBoard,
    /// The table of what each length of run is worth.
    Table,
}

impl Aid {
    /// The most that there is to draw on `board`.
    pub(crate) fn most(board: Board) -> Self {
        match Method::of(board) {
            Method::Runs => Self::Table,
            Method::ConnectFour | Method::Notakto => Self::OnBoard,
            // Under the misère rule, the cells that make a line are marked.
            Method::Exhaustive | Method::LargeGrid if !board.line_wins() => Self::OnBoard,
            Method::Exhaustive | Method::LargeGrid => Self::None,
        }
    }
}

//! A position of either game, changed only by legal moves.

use std::ops::Range;

use super::grid::Grid;
use super::{Cell, Cells, Game, Line, Outcome, Rule, Seat, Strip, safe_runs};

/// A board, the marks on it and the rule it is played by. Whose turn it is follows from the marks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    board: Board,
    rule: Rule,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Board {
    Grid(Grid),
    Strip(Strip),
}

/// Why a move was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Illegal {
    /// The board has no such cell.
    #[error("there is no cell {0}")]
    NoSuchCell(Cell),
    /// The cell is already marked.
    #[error("cell {0} is taken")]
    Taken(Cell),
    /// The game has ended.
    #[error("the game is over")]
    GameOver,
}

/// A number of cells outside [`Game::sizes`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this game cannot be played on {0} cells")]
pub struct BadSize(usize);

impl Position {
    /// The empty grid.
    pub fn tictactoe(rule: Rule) -> Self {
        Self { board: Board::Grid(Grid::default()), rule }
    }

    /// The empty strip of `size` cells.
    ///
    /// # Errors
    ///
    /// If `size` is outside [`Game::sizes`].
    pub fn treblecross(size: usize, rule: Rule) -> Result<Self, BadSize> {
        Self::exact(Game::Treblecross, size, rule)
    }

    /// The empty board of exactly `size` cells.
    pub(crate) fn exact(game: Game, size: usize, rule: Rule) -> Result<Self, BadSize> {
        let position = Self::nearest(game, size, rule);
        if position.size() == size { Ok(position) } else { Err(BadSize(size)) }
    }

    /// The empty board whose number of cells is nearest to `size`.
    pub(crate) fn nearest(game: Game, size: usize, rule: Rule) -> Self {
        match game {
            Game::TicTacToe => Self::tictactoe(rule),
            Game::Treblecross => {
                let sizes = game.sizes(rule);
                let size = size.clamp(*sizes.start(), *sizes.end());
                Self { board: Board::Strip(Strip::empty(size as u8)), rule }
            }
        }
    }

    /// The game that this is a position of.
    pub fn game(&self) -> Game {
        match self.board {
            Board::Grid(_) => Game::TicTacToe,
            Board::Strip(_) => Game::Treblecross,
        }
    }

    /// The rule in force.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The number of cells.
    pub fn size(&self) -> usize {
        match self.board {
            Board::Grid(_) => 9,
            Board::Strip(strip) => strip.size(),
        }
    }

    /// Whose turn it is, or `None` once the game is over.
    pub fn to_move(&self) -> Option<Seat> {
        self.outcome().is_none().then(|| self.turn())
    }

    /// How the game ended, or `None` while it goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        match self.three() {
            Some(_) => Some(Outcome::Won(self.rule.winner(self.turn().other()))),
            None => self.empty().is_empty().then_some(Outcome::Tie),
        }
    }

    /// The cells that can be played, ascending. There are none once the game is over.
    pub fn moves(&self) -> impl Iterator<Item = Cell> + use<> {
        if self.outcome().is_some() { Cells::default() } else { self.empty() }.iter()
    }

    /// Whether `cell` holds a mark.
    pub fn is_marked(&self, cell: Cell) -> bool {
        self.marked().contains(cell)
    }

    /// Whose mark is in `cell`. Always `None` on the strip, where marks belong to nobody.
    pub fn owner(&self, cell: Cell) -> Option<Seat> {
        let Board::Grid(grid) = self.board else { return None };
        Seat::BOTH.into_iter().find(|&seat| grid.marks(seat).contains(cell))
    }

    /// The position after the side to move marks `cell`.
    ///
    /// # Errors
    ///
    /// If the game is over, the board has no such cell, or the cell is taken.
    pub fn play(&self, cell: Cell) -> Result<Self, Illegal> {
        if self.outcome().is_some() {
            Err(Illegal::GameOver)
        } else if cell.index() >= self.size() {
            Err(Illegal::NoSuchCell(cell))
        } else if self.is_marked(cell) {
            Err(Illegal::Taken(cell))
        } else {
            Ok(self.with(self.turn(), cell))
        }
    }

    /// The position after all of `moves`, each checked.
    pub(crate) fn play_all(&self, moves: impl IntoIterator<Item = Cell>) -> Result<Self, Illegal> {
        moves.into_iter().try_fold(*self, |position, cell| position.play(cell))
    }

    /// Every legal move with the position that it leads to.
    pub(crate) fn children(self) -> impl Iterator<Item = (Cell, Self)> {
        let seat = self.turn();
        self.moves().map(move |cell| (cell, self.with(seat, cell)))
    }

    /// The seat that would move next, even if the game is over.
    pub(crate) fn turn(&self) -> Seat {
        Seat::after(self.marked().len())
    }

    /// The three in a row that ended the game.
    pub(crate) fn three(&self) -> Option<Line> {
        match self.board {
            Board::Grid(grid) => grid.three(self.turn().other()),
            Board::Strip(strip) => strip.three(),
        }
    }

    pub(crate) fn marked(&self) -> Cells {
        match self.board {
            Board::Grid(grid) => grid.marked(),
            Board::Strip(strip) => strip.marked(),
        }
    }

    pub(crate) fn empty(&self) -> Cells {
        Cells::all(self.size()).minus(self.marked())
    }

    /// The cells that count towards a three of `seat`.
    pub(crate) fn marks(&self, seat: Seat) -> Cells {
        match self.board {
            Board::Grid(grid) => grid.marks(seat),
            Board::Strip(strip) => strip.marked(),
        }
    }

    /// The empty cells where `seat` would make three, were it to move.
    pub(crate) fn completing(&self, seat: Seat) -> Cells {
        match self.board {
            Board::Grid(grid) => grid.completing(seat),
            Board::Strip(strip) => strip.completing(),
        }
    }

    /// The line that `seat` would make by marking the empty `cell`.
    pub(crate) fn line_made(&self, seat: Seat, cell: Cell) -> Option<Line> {
        match self.board {
            Board::Grid(grid) => grid.with(seat, cell).three(seat),
            Board::Strip(strip) => strip.with(cell).three(),
        }
    }

    /// In how many cells `seat` would threaten three after marking the empty `cell`.
    pub(crate) fn threats_from(&self, seat: Seat, cell: Cell) -> usize {
        self.with(seat, cell).completing(seat).len()
    }

    /// The strip, if this is Treblecross.
    pub(crate) fn strip(&self) -> Option<Strip> {
        match self.board {
            Board::Grid(_) => None,
            Board::Strip(strip) => Some(strip),
        }
    }

    /// The runs of safe cells. Meaningful on the strip only.
    pub(crate) fn runs(&self) -> impl Iterator<Item = Range<usize>> + use<> {
        safe_runs(self.size(), self.marked().iter().map(Cell::index))
    }

    /// One representative for this position and all its mirror images.
    pub(crate) fn canonical(&self) -> Self {
        let board = match self.board {
            Board::Grid(grid) => Board::Grid(grid.canonical()),
            Board::Strip(strip) => Board::Strip(strip.canonical()),
        };
        Self { board, ..*self }
    }

    /// Adds a mark with no checks; the caller answers for the result being reachable.
    pub(super) fn with(&self, seat: Seat, cell: Cell) -> Self {
        let board = match self.board {
            Board::Grid(grid) => Board::Grid(grid.with(seat, cell)),
            Board::Strip(strip) => Board::Strip(strip.with(cell)),
        };
        Self { board, ..*self }
    }
}

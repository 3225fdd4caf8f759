//! A position of any game, changed only by legal moves.

use std::ops::Range;

use super::{
    BadSize, Board, Cell, Cells, Game, Line, LongStrip, MoveName, Outcome, Rule, Seat, safe_runs,
};

/// A board, the marks on it and the rule it is played by. Whose turn it is follows from the marks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    board: Board,
    /// The marks of each seat. Shared marks are all in the first.
    marks: [Cells; 2],
    /// A bit for each panel that holds no line yet.
    live: u8,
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
    /// The cell is on a Notakto board that already has three in a row.
    #[error("cell {0} is on a finished board")]
    FinishedBoard(Cell),
    /// Connect Four has no such column.
    #[error("there is no column {0}")]
    NoSuchColumn(MoveName),
    /// The column has no free cell.
    #[error("column {0} is full")]
    ColumnFull(MoveName),
    /// A disc cannot rest in the cell, since the one below it is empty.
    #[error("a disc cannot float in cell {0}")]
    Floating(Cell),
}

impl Board {
    /// The position before any move.
    pub(crate) fn empty(self) -> Position {
        Position {
            board: self,
            marks: [Cells::default(); 2],
            live: (1 << self.shape().panels()) - 1,
        }
    }
}

impl Position {
    /// The empty board of `size` cells: 30 for the grid of 6 by 5, or 27 for three Notakto boards.
    ///
    /// # Errors
    ///
    /// If `size` is outside [`Game::all_sizes`].
    pub fn new(game: Game, size: usize, rule: Rule) -> Result<Self, BadSize> {
        Board::new(game, size, rule).map(Board::empty)
    }

    /// The empty grid of 3 by 3.
    pub fn tictactoe(rule: Rule) -> Self {
        Board::nearest(Game::TicTacToe, 9, rule).empty()
    }

    /// The empty strip of `size` cells.
    ///
    /// # Errors
    ///
    /// If `size` is outside [`Game::all_sizes`].
    pub fn treblecross(size: usize, rule: Rule) -> Result<Self, BadSize> {
        Self::new(Game::Treblecross, size, rule)
    }

    /// The empty board of Connect Four.
    pub fn connect4() -> Self {
        Board::usual(Game::ConnectFour).empty()
    }

    /// The game that this is a position of.
    pub fn game(&self) -> Game {
        self.board.game()
    }

    /// The rule in force.
    pub fn rule(&self) -> Rule {
        self.board.rule()
    }

    /// The number of cells.
    pub fn size(&self) -> usize {
        self.board.size()
    }

    /// Whose turn it is, or `None` once the game is over.
    pub fn to_move(&self) -> Option<Seat> {
        self.outcome().is_none().then(|| self.turn())
    }

    /// How the game ended, or `None` while it goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        match (self.live, self.board.line_wins()) {
            (0, true) => Some(Outcome::Won(self.turn().other())),
            (0, false) => Some(Outcome::Won(self.turn())),
            _ => self.empty().is_empty().then_some(Outcome::Tie),
        }
    }

    /// The cells that can be played, ascending. There are none once the game is over.
    pub fn moves(&self) -> impl Iterator<Item = Cell> + use<> {
        self.playable().iter()
    }

    /// Whether `cell` holds a mark.
    pub fn is_marked(&self, cell: Cell) -> bool {
        self.marked().contains(cell)
    }

    /// Whose mark is in `cell`. Always `None` where both sides place x, and marks belong to nobody.
    pub fn owner(&self, cell: Cell) -> Option<Seat> {
        let owner = Seat::BOTH.into_iter().find(|&seat| self.marks(seat).contains(cell));
        owner.filter(|_| !self.board.geometry().shares_marks())
    }

    /// The position after the side to move marks `cell`.
    ///
    /// # Errors
    ///
    /// If the game is over, or the cell does not exist, is taken or cannot be played yet.
    pub fn play(&self, cell: Cell) -> Result<Self, Illegal> {
        if self.playable().contains(cell) {
            Ok(self.with(self.turn(), cell))
        } else if self.outcome().is_some() {
            Err(Illegal::GameOver)
        } else if cell.index() >= self.size() {
            Err(Illegal::NoSuchCell(cell))
        } else if self.finished().contains(cell) {
            Err(Illegal::FinishedBoard(cell))
        } else if self.is_marked(cell) {
            Err(Illegal::Taken(cell))
        } else {
            Err(Illegal::Floating(cell))
        }
    }

    /// The position after the move that players call `name`.
    ///
    /// # Errors
    ///
    /// As for [`Position::play`], or if the column does not exist or is full.
    pub fn play_named(&self, name: MoveName) -> Result<Self, Illegal> {
        self.play(self.cell_named(name)?)
    }

    /// What players call the move that marks `cell`.
    pub fn name_of(&self, cell: Cell) -> MoveName {
        self.board.name_of(cell)
    }

    /// The cell that the move called `name` would mark, which may yet be one that cannot be played.
    pub(crate) fn cell_named(&self, name: MoveName) -> Result<Cell, Illegal> {
        self.to_move().ok_or(Illegal::GameOver)?;
        self.game().rules().cell_named(self, name)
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

    pub(crate) fn board(&self) -> Board {
        self.board
    }

    /// The seat that would move next, even if the game is over.
    pub(crate) fn turn(&self) -> Seat {
        Seat::after(self.marked().len())
    }

    pub(crate) fn marked(&self) -> Cells {
        self.marks[0].or(self.marks[1])
    }

    pub(crate) fn empty(&self) -> Cells {
        self.board.shape().cells().minus(self.marked())
    }

    /// The cells of the panels that hold a line.
    pub(crate) fn finished(&self) -> Cells {
        let shape = self.board.shape();
        if u32::from(self.live) + 1 == 1 << shape.panels() {
            return Cells::default();
        }
        let panels = (0..shape.panels()).filter(|panel| self.live >> panel & 1 == 0);
        panels.fold(Cells::default(), |all, panel| all.or(shape.panel(panel)))
    }

    /// The cells that can be played.
    pub(crate) fn playable(&self) -> Cells {
        self.board.playable(self.empty().minus(self.finished()))
    }

    /// The cells that count towards a line of `seat`.
    pub(crate) fn marks(&self, seat: Seat) -> Cells {
        self.marks[self.slot(seat)]
    }

    /// The lines that have been made.
    pub(crate) fn lines(&self) -> impl Iterator<Item = Line> + use<> {
        let shape = self.board.shape();
        self.marks.into_iter().flat_map(move |marks| shape.lines_in(marks))
    }

    /// The playable cells where `seat` would make a line, were it to move.
    pub(crate) fn completing(&self, seat: Seat) -> Cells {
        self.board.shape().completing(self.marks(seat)).and(self.playable())
    }

    /// The empty cells where `seat` would make a line, whether or not they can be played yet.
    pub(crate) fn threats(&self, seat: Seat) -> Cells {
        self.board.shape().completing(self.marks(seat)).and(self.empty())
    }

    /// A line that `seat` would make, or has made, by marking `cell`.
    pub(crate) fn line_made(&self, seat: Seat, cell: Cell) -> Option<Line> {
        self.board.shape().lines_in(self.marks(seat).with(cell)).find(|line| line.contains(cell))
    }

    /// The runs of safe cells. Meaningful only on a strip.
    pub(crate) fn runs(&self) -> impl Iterator<Item = Range<usize>> + use<> {
        safe_runs(self.size(), self.marked().iter().map(Cell::index))
    }

    /// One representative for this position and all its mirror images.
    pub(crate) fn canonical(&self) -> Self {
        let shape = self.board.shape();
        let images = (0..shape.symmetries())
            .map(|symmetry| self.marks.map(|own| shape.transformed(own, symmetry)));
        Self { marks: images.min().unwrap_or(self.marks), ..*self }
    }

    /// The marks on one panel as a number, the same for all its mirror images. Where the sides
    /// have their own marks, those of the side to move come first.
    pub(crate) fn canonical_panel(&self, index: usize) -> u128 {
        let shape = self.board.shape();
        let image = |symmetry| {
            let marks = |seat| {
                shape.transformed(self.marks(seat).and(shape.panel(index)), symmetry).0
                    >> (index * shape.area())
            };
            match self.board.geometry().shares_marks() {
                true => marks(Seat::First),
                false => marks(self.turn()) << shape.area() | marks(self.turn().other()),
            }
        };
        (0..shape.symmetries()).map(image).min().unwrap_or_default()
    }

    /// Adds a mark with no checks, whoever is to move. The result need not be reachable.
    pub(crate) fn with(mut self, seat: Seat, cell: Cell) -> Self {
        let (slot, shape) = (self.slot(seat), self.board.shape());
        self.marks[slot] = self.marks[slot].with(cell);
        let marks = self.marks[slot];
        if shape.has_line(marks) && shape.has_line(marks.and(shape.panel(shape.panel_of(cell)))) {
            self.live &= !(1 << shape.panel_of(cell));
        }
        self
    }

    fn slot(&self, seat: Seat) -> usize {
        if self.board.geometry().shares_marks() { 0 } else { seat.index() }
    }
}

impl From<&Position> for LongStrip {
    fn from(strip: &Position) -> Self {
        Self::new(strip.size(), strip.marked().iter().map(Cell::index))
    }
}

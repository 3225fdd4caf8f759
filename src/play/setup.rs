//! What is chosen before a game starts.

use crate::game::{Game, Mark, Position, Rule, Seat};

/// How well the computer plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Level {
    Easy,
    Medium,
    Hard,
    Perfect,
}

impl Level {
    pub(crate) const ALL: [Self; 4] = [Self::Easy, Self::Medium, Self::Hard, Self::Perfect];
}

/// Who controls a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Player {
    Human,
    Computer,
}

/// A board and who plays on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Setup {
    /// Empty for a game; a lesson or a puzzle starts with marks on it.
    pub(crate) board: Position,
    pub(crate) opponent: Player,
    /// Who moves first against the computer. Two people ignore it.
    pub(crate) first: Player,
    /// The opponent's level, and that of moves the computer makes for a person.
    pub(crate) level: Level,
}

impl Setup {
    /// The defaults of a game.
    pub(crate) fn new(game: Game) -> Self {
        let opponent = match game {
            Game::TicTacToe => Player::Computer,
            Game::Treblecross => Player::Human,
        };
        let board = Position::nearest(game, 9, Rule::Normal);
        Self { board, opponent, first: opponent, level: Level::Medium }
    }

    /// The player to move on `board`, against the perfect level.
    pub(crate) fn challenge(board: Position) -> Self {
        Self { board, opponent: Player::Computer, first: Player::Human, level: Level::Perfect }
    }

    /// Changes to the nearest board of this size and rule. Returns whether the size had to move.
    pub(crate) fn reshape(&mut self, size: usize, rule: Rule) -> bool {
        self.board = Position::nearest(self.board.game(), size, rule);
        self.board.size() != size
    }

    /// The computer's seat, if it has one.
    pub(crate) fn computer(&self) -> Option<Seat> {
        (self.opponent == Player::Computer).then(|| match self.first {
            Player::Computer => self.board.turn(),
            Player::Human => self.board.turn().other(),
        })
    }

    pub(crate) fn player(&self, seat: Seat) -> Player {
        if self.computer() == Some(seat) { Player::Computer } else { Player::Human }
    }

    /// The seats as they are listed: you or Player 1, then the other.
    pub(crate) fn seats(&self) -> [Seat; 2] {
        let other = self.computer().unwrap_or(Seat::Second);
        [other.other(), other]
    }

    /// What `seat` draws. On the grid the computer is always O.
    pub(crate) fn mark(&self, seat: Seat) -> Mark {
        let noughts = self.board.game() == Game::TicTacToe && seat == self.seats()[1];
        if noughts { Mark::O } else { Mark::X }
    }
}

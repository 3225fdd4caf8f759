//! What is settled before a game starts.

use std::sync::Arc;

use super::Level;
use crate::game::{Board, Game, Mark, Position, Seat};

/// Where the moves of a seat come from.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Controller {
    Engine(Level),
    /// Somebody at this keyboard.
    Local,
    /// The login of somebody at another.
    Friend(Arc<str>),
    /// A command line, run for each move.
    Program(Arc<str>),
}

impl Controller {
    /// Whether players know it as "the computer".
    pub(crate) fn is_computer(&self) -> bool {
        matches!(self, Self::Engine(_) | Self::Program(_))
    }
}

/// A starting position, and who plays on from it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Setup {
    pub(crate) start: Position,
    /// The mark of [`Seat::First`], where the sides have marks of their own.
    pub(crate) starter: Mark,
    pub(crate) seats: [Controller; 2],
    /// The seat that is listed first: yours, or Player 1's.
    pub(crate) home: Seat,
    /// The level of moves that the computer makes for a person.
    pub(crate) level: Level,
    /// Whether tips, values and such moves are allowed.
    pub(crate) coach: bool,
    /// The id of the rung of the ladder that is at stake.
    pub(crate) rung: Option<Arc<str>>,
}

impl Setup {
    /// Somebody at this keyboard in the seat `home`, drawing X, against `opponent`.
    pub(crate) fn new(start: Position, home: Seat, opponent: Controller) -> Self {
        let level = if let Controller::Engine(level) = opponent { level } else { Level::Medium };
        let mut seats = [Controller::Local, Controller::Local];
        seats[home.other().index()] = opponent;
        Self { start, starter: Mark::X.of_seat(home), seats, home, level, coach: true, rung: None }
    }

    /// The player to move in `start`, against the perfect level.
    pub(crate) fn against_perfect(start: Position) -> Self {
        Self::new(start, start.turn(), Controller::Engine(Level::Perfect))
    }

    /// The same game with the sides changed over. Marks already on the board stay as they are.
    pub(crate) fn swapped(&self) -> Self {
        let [first, second] = self.seats.clone();
        let starter =
            if self.has_marks() { self.starter } else { self.starter.of_seat(Seat::Second) };
        Self { seats: [second, first], home: self.home.other(), starter, ..self.clone() }
    }

    pub(crate) fn board(&self) -> Board {
        self.start.board()
    }

    /// Whether the game starts with marks on the board.
    pub(crate) fn has_marks(&self) -> bool {
        !self.start.marked().is_empty()
    }

    pub(crate) fn controller(&self, seat: Seat) -> &Controller {
        &self.seats[seat.index()]
    }

    pub(crate) fn is_local(&self, seat: Seat) -> bool {
        *self.controller(seat) == Controller::Local
    }

    /// Who sits opposite the home seat.
    pub(crate) fn opponent(&self) -> &Controller {
        self.controller(self.home.other())
    }

    /// Whether nobody at this keyboard plays.
    pub(crate) fn is_watched(&self) -> bool {
        !self.is_local(self.home)
    }

    pub(crate) fn has_friend(&self) -> bool {
        matches!(self.opponent(), Controller::Friend(_))
    }

    /// Whether a move can be taken back without asking anybody.
    pub(crate) fn allows_undo(&self) -> bool {
        self.coach && !self.has_friend()
    }

    /// Whether the counting aid may be shown. The ladder teaches with it, though it has no coach.
    pub(crate) fn allows_aid(&self) -> bool {
        self.coach || self.rung.is_some()
    }

    /// The seats as they are listed.
    pub(crate) fn listed(&self) -> [Seat; 2] {
        [self.home, self.home.other()]
    }

    /// What `seat` draws.
    pub(crate) fn mark(&self, seat: Seat) -> Mark {
        self.own_mark(seat).unwrap_or(Mark::X)
    }

    /// The same, unless both sides place x.
    pub(crate) fn own_mark(&self, seat: Seat) -> Option<Mark> {
        self.board().own_mark(self.starter, seat)
    }
}

/// What the menu asks before a game at this keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Choices {
    pub(crate) board: Board,
    pub(crate) two_players: bool,
    /// Two people ignore it.
    pub(crate) computer_starts: bool,
    pub(crate) level: Level,
}

impl Choices {
    /// The defaults of the command for `game`.
    pub(crate) fn new(game: Game) -> Self {
        let (two_players, computer_starts) = (game.info().two_players, game.info().computer_starts);
        Self { board: Board::usual(game), two_players, computer_starts, level: Level::Medium }
    }

    pub(crate) fn setup(&self) -> Setup {
        let (home, opponent) = match (self.two_players, self.computer_starts) {
            (true, _) => (Seat::First, Controller::Local),
            (false, true) => (Seat::Second, Controller::Engine(self.level)),
            (false, false) => (Seat::First, Controller::Engine(self.level)),
        };
        Setup { level: self.level, ..Setup::new(self.board.empty(), home, opponent) }
    }
}

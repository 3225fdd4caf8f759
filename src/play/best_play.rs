//! Best play from a position, shown a move at a time. It changes no game.

use super::{Answer, Request, Setup, Timeline};
use crate::game::{Cell, Position};
use crate::solver::Outline;

/// Which line of best play is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Opening {
    /// The best move, and what follows it.
    Best,
    /// A move that was played, and is not known to be a slip.
    Played(Cell),
    /// A move that gave something away, and its punishment.
    Slip(Cell),
    /// The move that should have been played in place of a slip.
    Better(Cell),
}

impl Opening {
    fn cell(self) -> Option<Cell> {
        match self {
            Self::Best => None,
            Self::Played(cell) | Self::Slip(cell) | Self::Better(cell) => Some(cell),
        }
    }
}

/// One or two lines of best play from one position, and a place in one of them.
#[derive(Clone, Debug)]
pub(crate) struct BestPlay {
    setup: Setup,
    start: Position,
    /// The first is the one that is shown.
    openings: Vec<Opening>,
    /// Its moves, once they are known.
    line: Option<Timeline>,
}

impl BestPlay {
    /// The lines from `start` that begin with `openings`. The players of `setup` name the sides.
    pub(crate) fn new(setup: Setup, start: Position, openings: Vec<Opening>) -> Self {
        Self { setup, start, openings, line: None }
    }

    /// The players.
    pub(crate) fn setup(&self) -> &Setup {
        &self.setup
    }

    /// Which line is shown.
    pub(crate) fn opening(&self) -> Opening {
        self.openings.first().copied().unwrap_or(Opening::Best)
    }

    /// The line that [`BestPlay::switch`] would show, if there is another.
    pub(crate) fn other(&self) -> Option<Opening> {
        self.openings.get(1).copied()
    }

    /// The line, standing after the moves that are shown. It is `None` until it has been worked out.
    pub(crate) fn line(&self) -> Option<&Timeline> {
        self.line.as_ref()
    }

    /// The position that is shown.
    pub(crate) fn position(&self) -> Position {
        self.line.as_ref().map_or(self.start, Timeline::position)
    }

    /// The moves that are shown, in order.
    pub(crate) fn played(&self) -> &[Cell] {
        self.line.as_ref().map_or(&[], Timeline::played)
    }

    /// How the whole line ends, once it is known.
    pub(crate) fn outline(&self) -> Option<Outline> {
        Outline::of(&self.start, self.line.as_ref()?.line())
    }

    /// Stands after `step` moves, or after the last.
    pub(crate) fn seek(&mut self, step: usize) {
        self.line.iter_mut().for_each(|line| line.seek(step));
    }

    /// Turns to the other line, if there is one.
    pub(crate) fn switch(&mut self) {
        if self.other().is_some() {
            self.openings.rotate_left(1);
            self.line = None;
        }
    }

    /// What it is waiting for.
    pub(crate) fn wanted(&self) -> Option<Request> {
        self.line.is_none().then(|| Request::BestPlay(self.start, self.opening().cell()))
    }

    /// Takes the moves of the line, and shows the first.
    pub(crate) fn deliver(&mut self, answer: Answer) {
        if let Answer::BestPlay(moves) = answer {
            self.line = Timeline::of(self.start, moves).ok();
            self.seek(1);
        }
    }
}

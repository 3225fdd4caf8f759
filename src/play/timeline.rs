//! The moves of a game and a place among them: the one mechanism of undo, redo, review and resume.

use crate::game::{Cell, Illegal, Position, Seat};

/// A legal line of play, of which some moves may have been undone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Timeline {
    start: Position,
    line: Vec<Cell>,
    played: usize,
}

impl Timeline {
    pub(crate) fn new(start: Position) -> Self {
        Self { start, line: Vec::new(), played: 0 }
    }

    /// Replays `line` through the rules, and stands after the first `played` moves of it.
    pub(crate) fn replay(start: Position, line: Vec<Cell>, played: usize) -> Result<Self, Illegal> {
        start.play_all(line.iter().copied())?;
        Ok(Self { start, played: played.min(line.len()), line })
    }

    /// Replays `line` through the rules, and stands at its end.
    pub(crate) fn of(start: Position, line: Vec<Cell>) -> Result<Self, Illegal> {
        Self::replay(start, line, usize::MAX)
    }

    /// Every move, the undone ones included.
    pub(crate) fn line(&self) -> &[Cell] {
        &self.line
    }

    /// The moves that are on the board.
    pub(crate) fn played(&self) -> &[Cell] {
        &self.line[..self.played]
    }

    /// The seat that makes the move at `index`.
    pub(crate) fn seat_of(&self, index: usize) -> Seat {
        Seat::after(self.start.marked().len() + index)
    }

    /// The start, and the position after each move of the line.
    pub(crate) fn positions(&self) -> impl Iterator<Item = Position> {
        let mut line = self.line.iter();
        std::iter::successors(Some(self.start), move |position| position.play(*line.next()?).ok())
    }

    /// The position now.
    pub(crate) fn position(&self) -> Position {
        self.played()
            .iter()
            .fold(self.start, |position, &cell| position.with(position.turn(), cell))
    }

    /// Makes a move, giving up whatever could have been redone.
    pub(crate) fn play(&mut self, cell: Cell) -> Result<(), Illegal> {
        self.position().play(cell)?;
        self.line.truncate(self.played);
        self.line.push(cell);
        self.played += 1;
        Ok(())
    }

    /// Stands after `played` moves.
    pub(crate) fn seek(&mut self, played: usize) {
        self.played = played.min(self.line.len());
    }

    /// The first `played` moves alone.
    pub(crate) fn prefix(&self, played: usize) -> Self {
        let line: Vec<Cell> = self.line.iter().copied().take(played).collect();
        Self { start: self.start, played: line.len(), line }
    }
}

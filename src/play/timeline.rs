//! The moves of a game and a place among them: the one mechanism of undo, redo, review and resume.

use crate::game::{Cell, Illegal, MoveName, Position, Seat};

/// A legal line of play, of which some moves may have been undone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Timeline {
    start: Position,
    /// The position after the moves that are played.
    now: Position,
    line: Vec<Cell>,
    played: usize,
}

impl Timeline {
    pub(crate) fn new(start: Position) -> Self {
        Self { start, now: start, line: Vec::new(), played: 0 }
    }

    /// Replays `line` through the rules, and stands after the first `played` moves of it.
    pub(crate) fn replay(start: Position, line: Vec<Cell>, played: usize) -> Result<Self, Illegal> {
        let (done, undone) = line.split_at(played.min(line.len()));
        let now = start.play_all(done.iter().copied())?;
        now.play_all(undone.iter().copied())?;
        Ok(Self { start, now, played: done.len(), line })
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

    /// The index of the last move of `seat` that is on the board.
    pub(crate) fn last_move_of(&self, seat: Seat) -> Option<usize> {
        (0..self.played).rfind(|&index| self.seat_of(index) == seat)
    }

    /// How many of the moves on the board `seat` has made.
    pub(crate) fn moves_of(&self, seat: Seat) -> u32 {
        (0..self.played).filter(|&index| self.seat_of(index) == seat).count() as u32
    }

    /// The start, and the position after each move of the line.
    pub(crate) fn positions(&self) -> impl Iterator<Item = Position> {
        let mut line = self.line.iter();
        std::iter::successors(Some(self.start), move |position| {
            Some(position.with(position.turn(), *line.next()?))
        })
    }

    /// The position now.
    pub(crate) fn position(&self) -> Position {
        self.now
    }

    /// Makes a move, giving up whatever could have been redone.
    pub(crate) fn play(&mut self, cell: Cell) -> Result<(), Illegal> {
        self.now = self.now.play(cell)?;
        self.line.truncate(self.played);
        self.line.push(cell);
        self.played += 1;
        Ok(())
    }

    /// Makes the move that players call `name`.
    pub(crate) fn play_named(&mut self, name: MoveName) -> Result<(), Illegal> {
        self.play(self.now.cell_named(name)?)
    }

    /// Stands after `played` moves.
    pub(crate) fn seek(&mut self, played: usize) {
        if played == self.played {
            return;
        }
        self.played = played.min(self.line.len());
        self.now = self.positions().take(self.played + 1).last().unwrap_or(self.start);
    }

    /// The first `played` moves alone.
    pub(crate) fn prefix(&self, played: usize) -> Self {
        let mut prefix = self.clone();
        prefix.line.truncate(played);
        prefix.seek(played);
        prefix
    }
}

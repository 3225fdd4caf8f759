//! What a check has found: the counts, the simplest examples and the verdict.

use std::collections::BTreeMap;

use crate::bots::Forfeit;
use crate::game::{Board, Cell, Outcome, Position, Seat};
use crate::play::ForfeitCause;

/// A kind of legal move that a better program would not make, the most basic first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Mistake {
    /// It could win at once, and did not.
    MissedWin,
    /// It lost at once or let the other side win at once, and need not have.
    MissedBlock,
    /// Any other move that worsens the verdict.
    Slip,
}

/// How far a program has come, the worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rating {
    Forfeits,
    Legal,
    TakesWins,
    Blocks,
    Perfect,
}

/// The counts are of distinct boards.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Findings {
    /// Whether every game was played.
    pub(crate) exhaustive: bool,
    /// Whether the check was cut short, because the program kept running out of time.
    pub(crate) gave_up: bool,
    pub(crate) positions: usize,
    pub(crate) illegal: usize,
    pub(crate) missed_wins: usize,
    pub(crate) missed_blocks: usize,
    pub(crate) slips: usize,
    /// The simplest board for each cause of forfeit.
    pub(crate) forfeits: BTreeMap<ForfeitCause, (Position, Forfeit)>,
    /// The simplest board for each mistake, and the cell that was played.
    pub(crate) examples: BTreeMap<Mistake, (Position, Cell)>,
    /// The program's seat in a shortest game that it lost after a slip, and the moves.
    pub(crate) beaten_by: Option<(Seat, Vec<Cell>)>,
    /// Whether some answer would be illegal if the cells were counted from 1.
    counts_from_zero: bool,
}

impl Findings {
    pub(super) fn new() -> Self {
        Self { exhaustive: true, ..Self::default() }
    }

    /// A program that never slips cannot be bettered, even if it wins slowly.
    pub(crate) fn rating(&self, board: Board) -> Rating {
        match self {
            Self { illegal: 1.., .. } => Rating::Forfeits,
            Self { slips: 0, .. } => Rating::Perfect,
            Self { missed_wins: 1.., .. } => Rating::Legal,
            // Where a line loses, there is never a win to take.
            Self { missed_blocks: 1.., .. } if !board.line_wins() => Rating::Legal,
            Self { missed_blocks: 1.., .. } => Rating::TakesWins,
            _ => Rating::Blocks,
        }
    }

    pub(super) fn note_move(&mut self, position: &Position, cell: Cell, slip: bool) {
        self.note_answer(position, cell.index());
        let mistake = oversight(position, cell).or(slip.then_some(Mistake::Slip));
        self.positions += 1;
        self.slips += usize::from(slip);
        self.missed_wins += usize::from(mistake == Some(Mistake::MissedWin));
        self.missed_blocks += usize::from(mistake == Some(Mistake::MissedBlock));
        if let Some(mistake) = mistake {
            self.examples.entry(mistake).or_insert((*position, cell));
        }
    }

    pub(super) fn note_forfeit(&mut self, position: &Position, forfeit: Forfeit) {
        if let Some(number) = forfeit.answered {
            self.note_answer(position, number);
        }
        self.positions += 1;
        self.illegal += 1;
        self.forfeits.entry(forfeit.cause).or_insert((*position, forfeit));
    }

    pub(super) fn note_defeat(&mut self, program: Seat, moves: &[Cell]) {
        if self.beaten_by.as_ref().is_none_or(|(_, shortest)| moves.len() < shortest.len()) {
            self.beaten_by = Some((program, moves.to_vec()));
        }
    }

    /// Adds the hint that only all the answers together can justify.
    pub(super) fn conclude(&mut self) {
        let illegal =
            self.forfeits.get_mut(&ForfeitCause::Illegal).filter(|_| !self.counts_from_zero);
        if let Some((_, forfeit)) = illegal.filter(|(_, forfeit)| forfeit.answered.is_some()) {
            forfeit.suspect_counting_from_one();
        }
    }

    fn note_answer(&mut self, position: &Position, number: usize) {
        let meant = number.checked_sub(1).map(Cell::new);
        self.counts_from_zero |= !meant.is_some_and(|cell| position.playable().contains(cell));
    }
}

/// The mistake in playing `cell`, if looking one move ahead would have shown it.
fn oversight(position: &Position, cell: Cell) -> Option<Mistake> {
    let won = |position: &Position, seat| position.outcome() == Some(Outcome::Won(seat));
    let can_win = |position: &Position| position.children().any(|(_, p)| won(&p, position.turn()));
    let loses = |after: &Position| won(after, after.turn()) || can_win(after);
    let after = position.play(cell).ok()?;
    if can_win(position) {
        return (!won(&after, position.turn())).then_some(Mistake::MissedWin);
    }
    let needless = loses(&after) && position.children().any(|(_, other)| !loses(&other));
    needless.then_some(Mistake::MissedBlock)
}

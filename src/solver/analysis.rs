//! What the solver says about a position.

use std::ops::Range;

use super::{Chance, Missed, Reason};
use crate::game::Cell;

/// The result with best play by both sides. Better results compare greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Verdict {
    /// The other side can force a win.
    Loss,
    /// Neither side can force a win.
    Tie,
    /// This side can force a win.
    Win,
}

impl Verdict {
    /// The same result as the other side sees it.
    pub(crate) fn opposite(self) -> Self {
        match self {
            Self::Loss => Self::Win,
            Self::Tie => Self::Tie,
            Self::Win => Self::Loss,
        }
    }

    /// The verdict for the side that must move among runs whose XOR is `sum`.
    pub(super) fn of_nim_sum(sum: u16) -> Self {
        if sum == 0 { Self::Loss } else { Self::Win }
    }
}

/// A verdict, and the number of moves until the game ends where that is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Value {
    pub(crate) verdict: Verdict,
    pub(crate) plies: Option<u8>,
}

impl Value {
    pub(super) const TIE: Self = Self { verdict: Verdict::Tie, plies: None };

    pub(super) const fn new(verdict: Verdict, plies: u8) -> Self {
        Self { verdict, plies: Some(plies) }
    }

    /// The value of the move that led to a position of this value.
    #[inline(always)]
    pub(super) fn backed_up(self) -> Self {
        Self { verdict: self.verdict.opposite(), plies: self.plies.map(|plies| plies + 1) }
    }

    /// Greater is better: the winner hurries and the loser delays.
    #[inline(always)]
    pub(crate) fn rank(self) -> i16 {
        let haste = 256 - i16::from(self.plies.unwrap_or(u8::MAX));
        match self.verdict {
            Verdict::Win => haste,
            Verdict::Tie => 0,
            Verdict::Loss => -haste,
        }
    }

    /// The distance as people count it: in the winner's own moves.
    pub(crate) fn winners_moves(self) -> Option<u8> {
        let first = u8::from(self.verdict == Verdict::Win);
        self.plies.map(|plies| (plies + first) / 2)
    }
}

/// A legal move and its value for the side that plays it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub(crate) cell: Cell,
    pub(crate) value: Value,
    pub(crate) reason: Reason,
    /// The better move, if that won at once, or if this one gives something away and its reason
    /// does not say how. Clear it to keep the answer to a puzzle back.
    pub(crate) missed: Option<Missed>,
}

impl Move {
    pub(super) fn new(cell: Cell, value: Value, reason: Reason) -> Self {
        Self { cell, value, reason, missed: None }
    }

    /// The cell that is marked.
    pub fn cell(&self) -> Cell {
        self.cell
    }

    /// The result for the side that plays this move.
    pub fn verdict(&self) -> Verdict {
        self.value.verdict
    }

    /// Moves until the game ends, this one included, the winner hurrying and the loser delaying.
    /// `None` for a tie, and where the end is too far off to search.
    pub fn plies(&self) -> Option<usize> {
        self.value.plies.map(usize::from)
    }
}

/// A maximal run of safe cells and its nim-value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Run {
    pub(crate) cells: Range<usize>,
    pub(crate) worth: u16,
}

/// The value of every legal move in one position.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Analysis {
    moves: Vec<Move>,
    /// `None` where runs do not decide the game.
    runs: Option<Vec<Run>>,
}

impl Analysis {
    /// Gathers `moves`, which ascend, and tells each what it missed.
    pub(super) fn new(moves: Vec<Move>, runs: Option<Vec<Run>>) -> Self {
        let mut analysis = Self { moves, runs };
        let Some(&best) = analysis.principal() else { return analysis };
        let chance = match (best.verdict(), best.reason) {
            (Verdict::Loss, _) => return analysis,
            (Verdict::Tie, _) => Chance::Tie,
            (_, Reason::MakesLine(line)) => Chance::Line(line),
            (_, Reason::OnlyLines | Reason::OnlyFinishes) => Chance::LastSafe,
            (_, Reason::Forks(..) | Reason::OpenThree(_)) => Chance::Fork,
            _ => Chance::Win,
        };
        for option in &mut analysis.moves {
            let missed = match chance {
                Chance::Line(_) | Chance::LastSafe => option.value != best.value,
                _ => option.verdict() < best.verdict() && !option.reason.names_an_answer(),
            };
            if missed {
                option.missed = Some(Missed { cell: best.cell, chance });
                // Beside that, only a line that ends the game is worth telling.
                option.reason = match option.reason {
                    line @ (Reason::MakesLine(_)
                    | Reason::FinishesLast(_)
                    | Reason::AllowsLine { .. }) => line,
                    _ => Reason::Search,
                };
            }
        }
        analysis
    }

    /// The result for the side to move, or `None` if the game is over.
    pub fn verdict(&self) -> Option<Verdict> {
        self.moves.iter().map(Move::verdict).max()
    }

    /// Every legal move, by ascending cell.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The moves that keep a win or a tie, by ascending cell. There are none in a lost position.
    pub fn best(&self) -> impl Iterator<Item = &Move> {
        let wanted = self.verdict().filter(|&verdict| verdict != Verdict::Loss);
        self.moves.iter().filter(move |option| Some(option.verdict()) == wanted)
    }

    /// The XOR of the nim-values of the safe runs. `None` in games other than Treblecross, under
    /// the misère rule, when the game is over, and when three can be made at once.
    pub fn nim_sum(&self) -> Option<usize> {
        Some(self.runs()?.iter().fold(0, |sum, run| sum ^ usize::from(run.worth)))
    }

    /// The safe runs, where they decide the game.
    pub(crate) fn runs(&self) -> Option<&[Run]> {
        self.runs.as_deref()
    }

    pub(crate) fn of(&self, cell: Cell) -> Option<&Move> {
        let index = self.moves.binary_search_by_key(&cell, Move::cell).ok()?;
        self.moves.get(index)
    }

    /// The quickest win, a tie, or the slowest loss; among equals, the easiest to explain.
    pub(crate) fn principal(&self) -> Option<&Move> {
        self.moves.iter().min_by_key(|option| (-option.value.rank(), option.reason.obscurity()))
    }
}

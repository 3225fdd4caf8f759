//! What the solver says about a position.

use std::ops::Range;

use super::method::Method;
use super::reason::{Missed, Opportunity, Reason};
use super::value::{Value, Verdict};
use crate::game::{Board, Cell};

/// A legal move and its value for the side that plays it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// The cell that is marked.
    pub(crate) cell: Cell,
    /// The result for the side that plays it.
    pub(crate) value: Value,
    /// Why it has that value.
    pub(crate) reason: Reason,
    /// The better move, if that won at once, or if this one gives something away and its reason
    /// does not say how. Clear it to keep the answer to a puzzle back.
    pub(crate) missed: Option<Missed>,
}

impl Move {
    /// A move that has missed nothing.
    pub(super) fn new(cell: Cell, value: Value, reason: Reason) -> Self {
        Self { cell, value, reason, missed: None }
    }

    /// Whether nothing that can be seen on the board has been said of it.
    pub(crate) fn is_unexplained(&self) -> bool {
        let is_vague =
            |missed: Missed| matches!(missed.opportunity, Opportunity::Win | Opportunity::Tie);
        self.reason.needs_a_line(self.verdict()) && self.missed.is_none_or(is_vague)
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
    /// Where it lies.
    pub(crate) cells: Range<usize>,
    /// Its nim-value.
    pub(crate) worth: u16,
}

/// How much an analysis says. Each includes the ones before it, and takes longer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Detail {
    /// Every verdict, and the distances and reasons that are quick to find.
    #[default]
    Verdicts,
    /// In Connect Four, the distance of every win and loss.
    Distances,
    /// Where no pattern explains a move, a reason from the line of best play.
    Lines,
}

/// The value of every legal move in one position.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Analysis {
    moves: Vec<Move>,
    /// `None` where runs do not decide the game.
    runs: Option<Vec<Run>>,
    detail: Detail,
}

impl Analysis {
    /// Gathers `moves`, which ascend, and tells each what it missed.
    pub(super) fn new(moves: Vec<Move>, runs: Option<Vec<Run>>) -> Self {
        let mut analysis = Self { moves, runs, detail: Detail::Verdicts };
        let Some(&best) = analysis.principal() else { return analysis };
        let opportunity = match best.verdict() {
            Verdict::Loss => return analysis,
            Verdict::Tie => Opportunity::Tie,
            Verdict::Win => best.reason.opportunity(),
        };
        for option in &mut analysis.moves {
            let missed = match opportunity {
                Opportunity::Line(_) | Opportunity::LastSafe => option.value != best.value,
                _ => option.verdict() < best.verdict() && !option.reason.names_an_answer(),
            };
            if missed {
                option.missed = Some(Missed { cell: best.cell, opportunity });
                option.reason = option.reason.beside_missed();
            }
        }
        analysis
    }

    /// The same analysis, with `moves` as they are told in this `detail`.
    pub(super) fn refined(self, moves: Vec<Move>, detail: Detail) -> Self {
        Self { moves, detail, ..self }
    }

    /// The detail to ask for next, if that could add anything.
    pub(crate) fn more_detail(&self, board: Board) -> Option<Detail> {
        let lacks_distance =
            |option: &Move| option.verdict() != Verdict::Tie && option.plies().is_none();
        let has_all_distances =
            Method::of(board) != Method::ConnectFour || !self.moves.iter().any(lacks_distance);
        match self.detail {
            Detail::Verdicts if !has_all_distances => Some(Detail::Distances),
            Detail::Lines => None,
            _ => self.moves.iter().any(Move::is_unexplained).then_some(Detail::Lines),
        }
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

    /// The move that marks `cell`, if it is legal.
    pub(crate) fn of(&self, cell: Cell) -> Option<&Move> {
        let index = self.moves.binary_search_by_key(&cell, Move::cell).ok()?;
        self.moves.get(index)
    }

    /// The quickest win, a tie, or the slowest loss; among equals, the easiest to explain.
    pub(crate) fn principal(&self) -> Option<&Move> {
        self.moves.iter().min_by_key(|option| (-option.value.rank(), option.reason.obscurity()))
    }
}

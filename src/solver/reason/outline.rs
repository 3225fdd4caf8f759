//! A line of best play, cut down to what a sentence can hold: how it starts, and what decides it.

use super::feature::Feature;
use crate::game::{Board, Cell, Line, Outcome, Position};

/// The fewest and the most moves that are named.
const FEWEST: usize = 4;
const MOST: usize = 8;

/// The start and the finish of a line of best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Outline {
    /// The board that it is played on.
    pub(crate) board: Board,
    moves: [u8; MOST],
    named: u8,
    /// What decides it.
    pub(crate) finish: Finish,
    /// What can be seen of its first move now.
    pub(crate) feature: Option<Feature>,
}

/// How a line of best play ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Finish {
    /// The winner makes `line` on `cell`. The threat there is made after the moves that are named
    /// if it `is_later`, and otherwise by then.
    Threat { cell: Cell, line: Line, is_later: bool, way: Way },
    /// The loser has to make this line.
    MustMake(Line),
    /// The board fills up with no line. On the way the other side may take a cell that the
    /// winning line of a better move needed.
    Full { spoils: Option<Cell> },
}

/// Why a threat cannot be blocked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Way {
    /// Another threat can be played at the same time.
    OneOfTwo,
    /// Another threat lies just under it, and must be blocked.
    Stacked,
    /// The loser has no safe move left, and must play under it.
    Zugzwang,
}

impl Outline {
    /// The outline of `moves`, which lead from `start` to the end of the game.
    pub(crate) fn of(start: &Position, moves: &[Cell]) -> Option<Self> {
        let positions = positions(start, moves);
        let (end, &last) = (positions.last()?, moves.last()?);
        let mut named = FEWEST;
        let finish = match end.outcome()? {
            Outcome::Tie => Finish::Full { spoils: None },
            Outcome::Won(loser) if loser == end.turn() => {
                Finish::MustMake(end.line_made(loser.other(), last)?)
            }
            Outcome::Won(winner) => {
                let made = positions.iter().position(|at| at.threats(winner).contains(last))?;
                if made <= MOST {
                    named = named.max(made);
                }
                // The loser's last move is the one that failed to stop it.
                let to_block = positions.iter().nth_back(2).unwrap_or(start).completing(winner);
                let way = match to_block.len() {
                    0 => Way::Zugzwang,
                    _ if to_block.contains(last) => Way::OneOfTwo,
                    _ => Way::Stacked,
                };
                let line = end.line_made(winner, last)?;
                Finish::Threat { cell: last, line, is_later: made > MOST, way }
            }
        };
        let index = |nth| moves.get(nth).map_or(0, |cell: &Cell| cell.index() as u8);
        let named = named.min(moves.len()) as u8;
        Some(Self {
            board: start.board(),
            moves: std::array::from_fn(index),
            named,
            finish,
            feature: None,
        })
    }

    /// The first moves of the line.
    pub(crate) fn moves(self) -> impl Iterator<Item = Cell> {
        self.moves.into_iter().take(self.named.into()).map(|cell| Cell::new(cell.into()))
    }

    /// The line that the winner makes, if it is won by a threat.
    pub(crate) fn winning_line(self) -> Option<Line> {
        if let Finish::Threat { line, .. } = self.finish { Some(line) } else { None }
    }

    /// The cells that decide it, and those of its feature.
    pub(crate) fn cells(self) -> Vec<Cell> {
        let deciding = match self.finish {
            Finish::Threat { cell, .. } => vec![cell],
            Finish::MustMake(line) => line.iter().collect(),
            Finish::Full { spoils } => spoils.into_iter().collect(),
        };
        deciding.into_iter().chain(self.feature.into_iter().flat_map(Feature::cells)).collect()
    }
}

/// `start`, and the position after each of the legal `moves`.
fn positions(start: &Position, moves: &[Cell]) -> Vec<Position> {
    let mut moves = moves.iter();
    std::iter::successors(Some(*start), |at| at.play(*moves.next()?).ok()).collect()
}

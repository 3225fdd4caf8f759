//! What can be seen of a Connect Four move on the board as it stands, when its verdict takes a long
//! line to prove. A feature is a fact to look for in other games, and proves nothing by itself.

use crate::game::{Cell, Cells, Line, Position, Seat};

/// Something that a move does, or lets the other side do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Feature {
    /// It makes a threat on this cell.
    Threatens(Cell),
    /// It takes the cell from which the other side would have made a threat on this one.
    Prevents(Cell),
    /// It is the second or third disc of the four that goes on to win.
    Builds(Line),
    /// It takes a cell of the four that would have won after a slip.
    Breaks(Line),
    /// It lies on this many fours that the mover can still make, and no move lies on more.
    MostFours(usize),
    /// The other side's `reply` makes a `threat`.
    AllowsThreat { reply: Cell, threat: Cell },
    /// It leaves the cell of the better move, from which the mover would have made this `threat`.
    MissesThreat { better: Cell, threat: Cell },
    /// The other side's reply lands on top of it, in the four that goes on to win.
    GivesCellAbove(Line),
    /// It lies on `own` fours that the mover can still make, and the `better` move on `more`.
    FewFours { own: usize, better: Cell, more: usize },
    /// It leaves open the four that goes on to win, in which the other side has two discs or more.
    Leaves(Line),
}

impl Feature {
    /// Of a move that keeps the verdict. Best play after it wins with the four `won`, and after some
    /// slip would have lost to the four `avoided`.
    pub(crate) fn of_sound(
        position: &Position,
        cell: Cell,
        won: Option<Line>,
        avoided: Option<Line>,
    ) -> Option<Self> {
        let (own, fours) = (position.turn(), fours(position, cell));
        let builds = won.filter(|line| line.contains(cell) && held(position, own, *line) > 0);
        let is_most = position.moves().all(|other| self::fours(position, other) <= fours);
        (new_threats(position, own, cell).first().map(Self::Threatens))
            .or(new_threats(position, own.other(), cell).first().map(Self::Prevents))
            .or(builds.map(Self::Builds))
            .or(avoided.filter(|line| line.contains(cell)).map(Self::Breaks))
            .or((is_most && fours > 1).then_some(Self::MostFours(fours)))
    }

    /// Of a slip on `cell`, where `better` was right. Best play after it goes on with `reply`, and
    /// loses to the four `lost`.
    pub(crate) fn of_slip(
        position: &Position,
        [cell, reply]: [Cell; 2],
        better: Cell,
        lost: Option<Line>,
    ) -> Option<Self> {
        let (own, other) = (position.turn(), position.turn().other());
        let allowed = new_threats(&position.with(own, cell), other, reply).first();
        let missed = new_threats(position, own, better).first();
        let is_on_top = position.name_of(reply) == position.name_of(cell);
        let [few, more] = [cell, better].map(|cell| fours(position, cell));
        (allowed.map(|threat| Self::AllowsThreat { reply, threat }))
            .or(lost.filter(|line| is_on_top && line.contains(reply)).map(Self::GivesCellAbove))
            .or(missed.map(|threat| Self::MissesThreat { better, threat }))
            .or((few + 2 <= more).then_some(Self::FewFours { own: few, better, more }))
            .or(lost.filter(|line| held(position, other, *line) >= 2).map(Self::Leaves))
    }

    /// The cells that it speaks of.
    pub(super) fn cells(self) -> Vec<Cell> {
        match self {
            Self::Threatens(threat)
            | Self::Prevents(threat)
            | Self::AllowsThreat { threat, .. }
            | Self::MissesThreat { threat, .. } => vec![threat],
            Self::Builds(line)
            | Self::Breaks(line)
            | Self::GivesCellAbove(line)
            | Self::Leaves(line) => line.iter().collect(),
            Self::MostFours(_) | Self::FewFours { .. } => Vec::new(),
        }
    }
}

/// The threats that `seat` would gain by a disc on `cell`, but for those that are blocked at once.
fn new_threats(position: &Position, seat: Seat, cell: Cell) -> Cells {
    let after = position.with(seat, cell);
    after.threats(seat).minus(position.threats(seat)).minus(after.playable())
}

/// How many fours through `cell` the side to move can still make.
fn fours(position: &Position, cell: Cell) -> usize {
    let open = position.marks(position.turn()).or(position.empty());
    position.board().shape().lines_in(open).filter(|line| line.contains(cell)).count()
}

/// How many discs `seat` has in `line`.
fn held(position: &Position, seat: Seat, line: Line) -> usize {
    line.cells().and(position.marks(seat)).len()
}

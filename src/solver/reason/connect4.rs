//! The reasons of Connect Four, which speak of columns and of cells that cannot be played yet.

use crate::game::{Cell, Line};
use crate::solver::sequence::Sequence;

/// A true statement about a move. A *threat* is a free cell that would give a side four.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reason {
    /// It makes this four.
    Wins(Line),
    /// It takes the last cell of the other side's four.
    Blocks(Line),
    /// The other side can then make `line` by playing `at`, as it could before.
    FailsToBlock { line: Line, at: Cell },
    /// The other side can then make this four with the cell above it.
    GivesCellAbove(Line),
    /// It makes these two threats, and both can be played at once.
    DoubleThreat(Cell, Cell),
    /// It makes this threat, and also lets an older one, just above it, be played.
    ThreatensAndOpens(Cell),
    /// It completes two threats one above the other.
    Stacked { lower: Cell, upper: Cell },
    /// It lands just under two older threats, one above the other.
    ReachesStacked,
    /// Every move left to the other side is under a threat.
    Zugzwang,
    /// The other side must play `block`, and `then` follows.
    Forces { block: Cell, then: Sequence },
    /// The other side then has this sequence of threats.
    Allows(Sequence),
    /// It makes this threat on one of the mover's rows: odd for the starter, even for the other
    /// side. As the board fills up, the mover can force four on that very cell.
    ParityThreat(Cell),
    /// The other side can play `reply`, and then wins by `threat` as the board fills up.
    LosesToParity { reply: Cell, threat: Cell },
    /// From here the mover keeps the verdict by answering each disc on top, except that a disc
    /// on one of these two cells is answered on the other.
    FollowUp { except: Option<[Cell; 2]> },
    /// It lands under this threat of the mover's, which can then be blocked.
    SpendsThreat(Cell),
    /// It takes a cell from which the other side could have made two threats.
    StopsDoubleThreat,
    /// It makes this threat, which must be blocked at once.
    Threatens(Cell),
    /// Neither side can make four any more.
    NoLineLeft,
    /// No pattern fits, or what the move missed says more.
    Search,
}

impl Reason {
    /// Lower is easier for a person to follow.
    pub(super) fn obscurity(self) -> u8 {
        match self {
            Self::Search | Self::SpendsThreat(_) => 3,
            Self::Threatens(_) | Self::FollowUp { .. } | Self::LosesToParity { .. } => 2,
            Self::Forces { .. } | Self::StopsDoubleThreat | Self::ParityThreat(_) => 1,
            _ => 0,
        }
    }

    /// Whether it says how the other side goes on to win.
    pub(super) fn names_an_answer(self) -> bool {
        matches!(
            self,
            Self::FailsToBlock { .. }
                | Self::GivesCellAbove(_)
                | Self::Allows(_)
                | Self::LosesToParity { .. }
        )
    }

    /// Whether the move threatens four in two columns.
    pub(super) fn is_double_threat(self) -> bool {
        matches!(self, Self::DoubleThreat(..) | Self::ThreatensAndOpens(_))
    }

    /// Whether it is still worth telling beside what the move missed.
    pub(super) fn is_told_beside_missed(self) -> bool {
        matches!(self, Self::FailsToBlock { .. } | Self::GivesCellAbove(_) | Self::SpendsThreat(_))
    }

    /// The cells that this reason speaks of.
    pub(super) fn cells(self) -> Vec<Cell> {
        match self {
            Self::Wins(line)
            | Self::Blocks(line)
            | Self::FailsToBlock { line, .. }
            | Self::GivesCellAbove(line) => line.iter().collect(),
            Self::DoubleThreat(one, two)
            | Self::Stacked { lower: one, upper: two }
            | Self::LosesToParity { reply: one, threat: two } => vec![one, two],
            Self::Forces { block, then } => [block].into_iter().chain(then.iter()).collect(),
            Self::Allows(sequence) => sequence.iter().collect(),
            Self::ThreatensAndOpens(threat)
            | Self::ParityThreat(threat)
            | Self::SpendsThreat(threat)
            | Self::Threatens(threat) => vec![threat],
            Self::FollowUp { except } => except.into_iter().flatten().collect(),
            Self::ReachesStacked
            | Self::Zugzwang
            | Self::StopsDoubleThreat
            | Self::NoLineLeft
            | Self::Search => Vec::new(),
        }
    }
}

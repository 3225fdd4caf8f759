//! Why a move has its value, as data. The sentences are in `words`.

use crate::game::{Cell, Line};

/// A true statement about a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reason {
    /// It makes this three: a win, or under misère a loss.
    MakesThree(Line),
    /// The other side can then make `line` by playing `at`.
    AllowsThree { line: Line, at: Cell },
    /// It is within two cells of `mark`, and the other side can then make `line`.
    TooClose { mark: Cell, line: Line },
    /// It takes the last cell of the other side's line.
    Blocks(Line),
    /// It threatens both lines, and only one can be blocked.
    Forks(Line, Line),
    /// The other side must play `block`, after which `fork` threatens two lines.
    Forces { block: Cell, fork: Cell },
    /// The other side can then threaten two lines by playing here.
    AllowsFork(Cell),
    /// It takes a cell where the other side could have threatened two lines.
    StopsFork,
    /// It threatens this line, so the other side must block.
    Threatens(Line),
    /// It fills the board with no three.
    FillsBoard,
    /// It takes the centre, after which every move can be mirrored.
    Centre,
    /// It restores the symmetry by mirroring this cell.
    Mirrors(Cell),
    /// It leaves no safe cell.
    NoSafeCell,
    /// It leaves only cells that make three, under misère.
    OnlyThrees,
    /// It leaves these runs, which cancel or do not.
    Leaves(Leftover),
    /// The other side has a winning answer here.
    Answered(Cell),
    /// No pattern fits; search alone says so.
    Search,
}

impl Reason {
    /// Lower is easier for a person to follow.
    pub(crate) fn obscurity(self) -> u8 {
        match self {
            Self::Search => 3,
            Self::Leaves(_) | Self::Threatens(_) | Self::Answered(_) => 2,
            Self::Forces { .. } | Self::StopsFork => 1,
            _ => 0,
        }
    }

    /// The cells that this reason speaks of.
    pub(crate) fn cells(&self) -> Vec<Cell> {
        match *self {
            Self::MakesThree(line)
            | Self::AllowsThree { line, .. }
            | Self::TooClose { line, .. }
            | Self::Blocks(line)
            | Self::Threatens(line) => line.to_vec(),
            Self::Forks(one, two) => [one, two].concat(),
            Self::Forces { block, fork } => vec![block, fork],
            Self::AllowsFork(cell) | Self::Mirrors(cell) | Self::Answered(cell) => vec![cell],
            Self::Leaves(left) => {
                left.named().iter().flat_map(|run| run.start..run.end).map(Cell::new).collect()
            }
            Self::StopsFork
            | Self::FillsBoard
            | Self::Centre
            | Self::NoSafeCell
            | Self::OnlyThrees
            | Self::Search => Vec::new(),
        }
    }
}

/// A run that a reason names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct NamedRun {
    pub(crate) start: usize,
    pub(crate) end: usize,
    pub(crate) worth: u16,
}

/// The runs that a move leaves. Its size is fixed, because a long strip has one for every cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Leftover {
    pub(crate) count: usize,
    pub(crate) sum: u16,
    pub(super) first: [NamedRun; 4],
}

impl Leftover {
    /// The runs from left to right, or none if there are too many to name.
    pub(crate) fn named(&self) -> &[NamedRun] {
        self.first.get(..self.count).unwrap_or_default()
    }
}

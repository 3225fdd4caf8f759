//! Why a move has its value, as data. The sentences are in `words`.

use std::ops::Range;

use serde::Deserialize;

use crate::game::{Cell, Line};

/// A true statement about a move. Every threat that it credits passes through the move's cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reason {
    /// It makes this line: a win, or under misère a loss.
    MakesLine(Line),
    /// The other side can then make `line` by playing `at`.
    AllowsLine { line: Line, at: Cell },
    /// It is within two cells of `mark`, and the other side can then make `line`.
    TooClose { mark: Cell, line: Line },
    /// It takes the last cell of the other side's line.
    Blocks(Line),
    /// It threatens both lines, and only one can be blocked.
    Forks(Line, Line),
    /// It makes these three in a row, and either end would make four.
    OpenThree(Line),
    /// The other side must play `block`, and `then` follows.
    Forces { block: Cell, then: Threats },
    /// The other side then has these threats. One alone is a fork.
    AllowsThreats(Threats),
    /// It makes this cell a fork, and no answer holds.
    Prepares(Cell),
    /// It takes a cell where the other side could have won by a fork.
    StopsFork,
    /// It threatens this line, so the other side must block.
    Threatens(Line),
    /// It lies in every line that the other side could still make.
    SpoilsLastLine,
    /// Every line then holds marks of both sides.
    NoLineLeft,
    /// It fills the board with no line.
    FillsBoard,
    /// It takes the centre, after which every move can be mirrored.
    Centre,
    /// It restores the symmetry by mirroring this cell.
    Mirrors(Cell),
    /// It leaves no safe cell.
    NoSafeCell,
    /// It leaves only cells that make a line, under misère.
    OnlyLines,
    /// It leaves these runs, which cancel or do not.
    Leaves(Leftover),
    /// It finishes the last board with this line.
    FinishesLast(Line),
    /// It leaves only cells that finish the last board.
    OnlyFinishes,
    /// It finishes a board with `line`, leaving `left` boards, and loses if there is an `answer`.
    GivesUp { line: Line, left: usize, answer: Option<Cell> },
    /// The other side can then win by finishing a board here.
    AllowsGivingUp(Cell),
    /// The other side can then play here, and leave only cells that finish the last board.
    AllowsLastSafe(Cell),
    /// Every move then has a winning reply. That to `to`, which may give up a board, is `reply`.
    KeepsReply { to: Cell, gives_up: bool, reply: Cell },
    /// The other side has a winning answer here.
    Answered(Cell),
    /// No pattern fits, or what the move missed says more.
    Search,
}

impl Reason {
    /// Lower is easier for a person to follow.
    pub(crate) fn obscurity(self) -> u8 {
        match self {
            Self::Search => 3,
            Self::Leaves(_) | Self::Threatens(_) | Self::Answered(_) => 2,
            Self::Prepares(_) | Self::KeepsReply { .. } => 2,
            Self::Forces { .. } | Self::StopsFork | Self::GivesUp { .. } => 1,
            _ => 0,
        }
    }

    /// Whether it says how the other side goes on to win.
    pub(super) fn names_an_answer(self) -> bool {
        match self {
            Self::Leaves(Leftover { answer, .. }) | Self::GivesUp { answer, .. } => {
                answer.is_some()
            }
            Self::AllowsLine { .. }
            | Self::TooClose { .. }
            | Self::AllowsThreats(_)
            | Self::AllowsGivingUp(_)
            | Self::AllowsLastSafe(_)
            | Self::Answered(_) => true,
            _ => false,
        }
    }

    /// The cells that this reason speaks of.
    pub(crate) fn cells(&self) -> Vec<Cell> {
        match *self {
            Self::MakesLine(line)
            | Self::AllowsLine { line, .. }
            | Self::TooClose { line, .. }
            | Self::Blocks(line)
            | Self::OpenThree(line)
            | Self::Threatens(line)
            | Self::FinishesLast(line) => line.iter().collect(),
            Self::GivesUp { line, answer, .. } => line.iter().chain(answer).collect(),
            Self::Forks(one, two) => one.iter().chain(two.iter()).collect(),
            Self::Forces { block, then } => [block].into_iter().chain(then.iter()).collect(),
            Self::AllowsThreats(threats) => threats.iter().collect(),
            Self::KeepsReply { to, reply, .. } => vec![to, reply],
            Self::Prepares(cell)
            | Self::Mirrors(cell)
            | Self::AllowsGivingUp(cell)
            | Self::AllowsLastSafe(cell)
            | Self::Answered(cell) => vec![cell],
            Self::Leaves(left) => {
                left.named().iter().flat_map(NamedRun::cells).map(Cell::new).collect()
            }
            Self::StopsFork
            | Self::SpoilsLastLine
            | Self::NoLineLeft
            | Self::FillsBoard
            | Self::Centre
            | Self::NoSafeCell
            | Self::OnlyLines
            | Self::OnlyFinishes
            | Self::Search => Vec::new(),
        }
    }
}

/// A better move that was passed over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Missed {
    pub(crate) cell: Cell,
    pub(crate) chance: Chance,
}

/// What a better move would have done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Chance {
    /// Won at once with this line.
    Line(Line),
    /// Won at once, by leaving the other side only cells that lose on the spot.
    LastSafe,
    /// Won by threatening two lines.
    Fork,
    Win,
    Tie,
}

/// Moves of one side, in order. Each has one answer, except the last, which threatens two lines.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Threats {
    cells: [u8; Self::MOST],
    len: usize,
}

impl Threats {
    /// More would be too many to follow in a sentence.
    pub(super) const MOST: usize = 5;

    pub(super) fn then(mut self, cell: Cell) -> Self {
        self.cells[self.len] = cell.index() as u8;
        Self { len: self.len + 1, ..self }
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = Cell> {
        self.cells.into_iter().take(self.len).map(|cell| Cell::new(cell.into()))
    }
}

/// A run that a reason names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct NamedRun {
    start: u32,
    end: u32,
    pub(crate) worth: u16,
}

impl NamedRun {
    pub(super) fn new(cells: Range<usize>, worth: u16) -> Self {
        Self { start: cells.start as u32, end: cells.end as u32, worth }
    }

    pub(crate) fn cells(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// The runs that a move leaves. Its size is fixed, because a long strip has one for every cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Leftover {
    pub(crate) count: usize,
    pub(crate) sum: u16,
    /// A move that makes them cancel. It is not looked for on strips too long to play.
    pub(crate) answer: Option<Cell>,
    pub(super) first: [NamedRun; 4],
}

impl Leftover {
    /// The runs from left to right, or none if there are too many to name.
    pub(crate) fn named(&self) -> &[NamedRun] {
        self.first.get(..self.count).unwrap_or_default()
    }
}

/// The ideas that a lesson has reached, and that a reason may therefore use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Taught {
    #[default]
    Nothing,
    /// Safe runs, and that equal runs cancel.
    Runs,
    /// Worths, and that equal worths cancel.
    Worths,
    /// That worths combine by XOR.
    Everything,
}

//! Why a move has its value, as data. The sentences are in `messages`.

pub(super) mod connect4;
pub(super) mod feature;
pub(super) mod notakto;
pub(super) mod outline;

use std::ops::Range;

use serde::Deserialize;

use super::sequence::Sequence;
use super::value::Verdict;
use crate::game::{Cell, Line};
use outline::Outline;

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
    Forces { block: Cell, then: Sequence },
    /// The other side then has these threats. One alone is a fork.
    AllowsThreats(Sequence),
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
    Leaves(RunsLeft),
    /// A reason that only Notakto has.
    Notakto(notakto::Reason),
    /// Any reason in Connect Four.
    ConnectFour(connect4::Reason),
    /// The other side has a winning answer here.
    Answered(Cell),
    /// No pattern fits, but this is how best play goes on from the move.
    BestPlay(Outline),
    /// It holds the tie, and this is how the likeliest other move loses.
    Avoids(Outline),
    /// No pattern fits, or what the move missed says more.
    Search,
}

impl Reason {
    /// Lower is easier for a person to follow.
    pub(crate) fn obscurity(self) -> u8 {
        match self {
            Self::Search | Self::BestPlay(_) | Self::Avoids(_) => 3,
            Self::Leaves(_) | Self::Threatens(_) | Self::Answered(_) => 2,
            Self::Prepares(_) => 2,
            Self::Forces { .. } | Self::StopsFork => 1,
            Self::Notakto(reason) => reason.obscurity(),
            Self::ConnectFour(reason) => reason.obscurity(),
            _ => 0,
        }
    }

    /// Whether it leaves open why a move has this verdict, so that best play would say more.
    pub(super) fn needs_a_line(self, verdict: Verdict) -> bool {
        match self {
            Self::Search | Self::ConnectFour(connect4::Reason::Search) => true,
            Self::ConnectFour(connect4::Reason::Threatens(_)) => verdict == Verdict::Win,
            _ => false,
        }
    }

    /// Whether it says how the other side goes on to win.
    pub(super) fn names_an_answer(self) -> bool {
        match self {
            Self::Leaves(left) => left.answer.is_some(),
            Self::AllowsLine { .. }
            | Self::TooClose { .. }
            | Self::AllowsThreats(_)
            | Self::Answered(_) => true,
            Self::Notakto(reason) => reason.answer().is_some(),
            Self::ConnectFour(reason) => reason.names_an_answer(),
            _ => false,
        }
    }

    /// What a winning move with this reason does, as told to a player who passed it over.
    pub(super) fn opportunity(self) -> Opportunity {
        match self {
            Self::MakesLine(line) | Self::ConnectFour(connect4::Reason::Wins(line)) => {
                Opportunity::Line(line)
            }
            Self::OnlyLines | Self::Notakto(notakto::Reason::OnlyFinishes) => Opportunity::LastSafe,
            Self::Forks(..) | Self::OpenThree(_) => Opportunity::Fork,
            Self::ConnectFour(reason) if reason.is_double_threat() => Opportunity::Fork,
            _ => Opportunity::Win,
        }
    }

    /// What is still worth telling beside a better move: little but a line that ends the game.
    pub(super) fn beside_missed(self) -> Self {
        match self {
            Self::MakesLine(_)
            | Self::AllowsLine { .. }
            | Self::Notakto(notakto::Reason::FinishesLast(_)) => self,
            Self::ConnectFour(reason) if reason.is_told_beside_missed() => self,
            Self::ConnectFour(_) => Self::ConnectFour(connect4::Reason::Search),
            _ => Self::Search,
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
            | Self::Threatens(line) => line.iter().collect(),
            Self::Notakto(reason) => reason.cells(),
            Self::ConnectFour(reason) => reason.cells(),
            Self::BestPlay(outline) | Self::Avoids(outline) => outline.cells(),
            Self::Forks(one, two) => one.iter().chain(two.iter()).collect(),
            Self::Forces { block, then } => [block].into_iter().chain(then.iter()).collect(),
            Self::AllowsThreats(threats) => threats.iter().collect(),
            Self::Prepares(cell) | Self::Mirrors(cell) | Self::Answered(cell) => vec![cell],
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
            | Self::Search => Vec::new(),
        }
    }
}

/// A better move that was passed over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Missed {
    /// The move.
    pub(crate) cell: Cell,
    /// What it would have done.
    pub(crate) opportunity: Opportunity,
}

/// What a better move would have done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Opportunity {
    /// Won at once with this line.
    Line(Line),
    /// Won at once, by leaving the other side only cells that lose on the spot.
    LastSafe,
    /// Won by threatening two lines.
    Fork,
    /// Won in some other way.
    Win,
    /// Held the tie.
    Tie,
}

/// A run that a reason names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct NamedRun {
    start: u32,
    end: u32,
    /// Its nim-value.
    pub(crate) worth: u16,
}

impl NamedRun {
    /// The run of these cells.
    pub(super) fn new(cells: Range<usize>, worth: u16) -> Self {
        Self { start: cells.start as u32, end: cells.end as u32, worth }
    }

    /// Where it lies.
    pub(crate) fn cells(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// The runs that a move leaves. Its size is fixed, because a long strip has one for every cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RunsLeft {
    /// How many there are.
    pub(crate) count: usize,
    /// The XOR of their worths.
    pub(crate) sum: u16,
    /// A move that makes them cancel. It is not looked for on strips too long to play.
    pub(crate) answer: Option<Cell>,
    /// The first few, from the left.
    pub(super) first: [NamedRun; 4],
}

impl RunsLeft {
    /// The runs from left to right, or none if there are too many to name.
    pub(crate) fn named(&self) -> &[NamedRun] {
        self.first.get(..self.count).unwrap_or_default()
    }
}

/// The ideas that a lesson has reached, and that a reason may therefore use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Taught {
    /// Only the rules.
    #[default]
    Nothing,
    /// Safe runs, and that equal runs cancel.
    Runs,
    /// Worths, and that equal worths cancel.
    Worths,
    /// That worths combine by XOR.
    Everything,
}

//! Who wins, and how soon.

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
    /// Who wins.
    pub(crate) verdict: Verdict,
    /// The moves of both sides until the end.
    pub(crate) plies: Option<u8>,
}

impl Value {
    /// A tie, which has no distance.
    pub(super) const TIE: Self = Self { verdict: Verdict::Tie, plies: None };

    /// A win or a loss that ends after `plies` moves.
    pub(super) const fn new(verdict: Verdict, plies: u8) -> Self {
        Self { verdict, plies: Some(plies) }
    }

    /// The value of the move that led to a position of this value.
    pub(super) fn backed_up(self) -> Self {
        Self { verdict: self.verdict.opposite(), plies: self.plies.map(|plies| plies + 1) }
    }

    /// Greater is better: the winner hurries and the loser delays.
    pub(crate) fn rank(self) -> i16 {
        let speed = 256 - i16::from(self.plies.unwrap_or(u8::MAX));
        match self.verdict {
            Verdict::Win => speed,
            Verdict::Tie => 0,
            Verdict::Loss => -speed,
        }
    }

    /// The distance as people count it: in the winner's own moves.
    pub(crate) fn winners_moves(self) -> Option<u8> {
        let first = u8::from(self.verdict == Verdict::Win);
        self.plies.map(|plies| (plies + first) / 2)
    }
}

/// What the side to move is asked to reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    /// A tie or a win.
    Tie,
    /// A win.
    Win,
}

impl Goal {
    /// The goal that the other side reaches exactly when this one is missed.
    pub(crate) const fn opposite(self) -> Self {
        match self {
            Self::Tie => Self::Win,
            Self::Win => Self::Tie,
        }
    }
}

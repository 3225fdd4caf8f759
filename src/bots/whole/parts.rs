//! The parts that a program is marked on, and what can be found of each.

use super::Transcript;

/// One thing that is asked of a program. Its name, for people and scripts, never changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::Display)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Part {
    Starts,
    ShowsBoard,
    AsksAgain,
    Stops,
    Announces,
    Computer,
    Functions,
}

impl Part {
    /// The parts of the game itself.
    pub(crate) const PLAYED: [Self; 5] =
        [Self::Starts, Self::ShowsBoard, Self::AsksAgain, Self::Stops, Self::Announces];
}

/// What was found of one part.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Finding {
    /// It was tried, and no fault was found.
    Yes,
    No(Fault),
    /// There is nothing to try.
    None,
    /// We could not tell, for the reason in this sentence.
    Unknown(String),
}

/// Something that a program does wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fault {
    /// What it does, in a sentence or two.
    pub(crate) what: String,
    /// Where to look for the cause.
    pub(crate) hint: Option<String>,
    /// The run that shows it.
    pub(crate) transcript: Transcript,
}

impl Finding {
    pub(crate) fn fault(&self) -> Option<&Fault> {
        if let Self::No(fault) = self { Some(fault) } else { None }
    }
}

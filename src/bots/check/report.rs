//! All that a check says of one program: its verdict, its parts and its score.

use std::collections::BTreeMap;

use super::{CheckVerdict, Findings, Skill};
use crate::bots::whole::{Fault, Finding, Part, Played};
use crate::bots::{Helper, Unusable, UnusableKind};
use crate::game::Board;

/// All that a check says of one program.
#[derive(Debug)]
pub(crate) struct Report {
    pub(crate) name: String,
    /// A student's id on the site that the class came from.
    pub(crate) id: Option<String>,
    /// The name, with the id where two students share one.
    pub(crate) label: String,
    /// The file of a hand-in that was run, within the student's folder.
    pub(crate) file: Option<String>,
    /// The function of a hand-in whose moves were judged.
    pub(crate) function: Option<String>,
    /// The boards that it was tried on.
    pub(crate) boards: Vec<Board>,
    pub(crate) helpers: Vec<Helper>,
    /// Why wrong answers of the helpers may be our doing, as a clause.
    pub(super) helper_doubt: Option<String>,
    /// The computer's moves, or why none were judged.
    pub(crate) findings: Result<Findings, Unusable>,
    pub(crate) played: Played,
    /// What its computer was expected to do.
    pub(crate) expected: Vec<Skill>,
}

/// What was found of the computer or the other functions. Whoever reports it words the fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Standing<'a> {
    Yes,
    None,
    Unknown(String),
    /// A fault that playing showed.
    Played(&'a Fault),
    /// It forfeited when it was asked for a move.
    Forfeits,
    /// It lacks a skill that was expected.
    Lacks(Skill),
    /// One of its other functions is wrong.
    Wrong,
    /// It does not load.
    Broken(&'a Unusable),
}

impl Report {
    pub(crate) fn verdict(&self) -> CheckVerdict {
        match &self.findings {
            Ok(findings) => findings.verdict(),
            Err(_) if self.is_for_two() => CheckVerdict::TwoPlayers,
            Err(unusable) => match unusable.kind {
                UnusableKind::Missing => CheckVerdict::Missing,
                UnusableKind::Broken => CheckVerdict::Broken,
                UnusableKind::Unjudged => CheckVerdict::Unjudged,
            },
        }
    }

    fn is_for_two(&self) -> bool {
        self.played.board.is_some() && self.played.computer.is_none()
    }

    /// What was found of each part.
    pub(crate) fn parts(&self) -> BTreeMap<Part, Standing<'_>> {
        let played = self.played.parts.iter().map(|(&part, finding)| {
            let standing = match finding {
                Finding::Yes => Standing::Yes,
                Finding::None => Standing::None,
                Finding::No(fault) => Standing::Played(fault),
                Finding::Unknown(why) => Standing::Unknown(why.clone()),
            };
            (part, standing)
        });
        played
            .chain([(Part::Computer, self.computer()), (Part::Functions, self.functions())])
            .collect()
    }

    /// Whether it was seen to name a winner where both sides place x, so that no mark says who won.
    pub(crate) fn names_winner(&self) -> bool {
        self.boards.iter().all(|board| board.geometry().shares_marks())
            && self.parts()[&Part::Announces] == Standing::Yes
    }

    /// The parts that are `yes`, unless one is unknown.
    pub(crate) fn score(&self) -> Option<usize> {
        let point = |standing: Standing<'_>| match standing {
            Standing::Unknown(_) => None,
            _ => Some(usize::from(standing == Standing::Yes)),
        };
        self.parts().into_values().map(point).sum()
    }

    fn computer(&self) -> Standing<'_> {
        let found = match &self.findings {
            Ok(found) => found,
            Err(_) if self.is_for_two() => return Standing::None,
            Err(why) => {
                let starts = self.played.parts.get(&Part::Starts);
                return match why.kind {
                    _ if starts.is_some_and(|it| it.fault().is_some()) => Standing::None,
                    UnusableKind::Missing => Standing::None,
                    UnusableKind::Broken => Standing::Broken(why),
                    UnusableKind::Unjudged => Standing::Unknown(why.sentence()),
                };
            }
        };
        let shown = self.expected.iter().map(|&skill| (skill, found.has(skill)));
        if let Some(fault) = self.played.computer.as_ref().and_then(|it| it.fault.as_ref()) {
            Standing::Played(fault)
        } else if found.verdict() == CheckVerdict::Forfeits {
            Standing::Forfeits
        } else if let Some((skill, _)) = shown.clone().find(|it| it.1 == Some(false)) {
            Standing::Lacks(skill)
        } else if shown.clone().any(|it| it.1.is_none()) {
            Standing::Unknown("Too few of its boards called for what was expected.".into())
        } else {
            Standing::Yes
        }
    }

    fn functions(&self) -> Standing<'_> {
        match (self.helpers.iter().any(|helper| helper.wrong > 0), &self.helper_doubt) {
            _ if self.helpers.is_empty() => Standing::None,
            (false, _) => Standing::Yes,
            (true, None) => Standing::Wrong,
            (true, Some(doubt)) => {
                Standing::Unknown(format!("Its other functions could not be tried, since {doubt}."))
            }
        }
    }
}

impl Standing<'_> {
    /// Its name, for people and scripts. It never changes.
    pub(crate) fn name(&self) -> &'static str {
        match self {
            Self::Yes => "yes",
            Self::None => "none",
            Self::Unknown(_) => "unknown",
            Self::Played(_) | Self::Forfeits | Self::Lacks(_) | Self::Wrong | Self::Broken(_) => {
                "no"
            }
        }
    }

    pub(crate) fn is_fault(&self) -> bool {
        !matches!(self, Self::Yes | Self::None | Self::Unknown(_))
    }
}

impl Unusable {
    /// The problem as a sentence. The name of a file keeps its case.
    pub(crate) fn sentence(&self) -> String {
        let (first, rest) = self.problem.split_at_checked(1).unwrap_or(("", &self.problem));
        let is_file = self.problem.split(' ').next().is_some_and(|word| word.contains('.'));
        let first = if is_file { first.into() } else { first.to_uppercase() };
        format!("{first}{}.", rest.trim_end_matches('.'))
    }
}

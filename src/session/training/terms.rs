//! Which of the lessons' terms an exercise may use. A puzzle of the first grades uses none before
//! the player has had its lesson.

use crate::play::{Event, Miss, Puzzle};
use crate::solver::{Move, Reason, Taught, connect4, notakto};
use crate::store::Profile;

/// The last grade that is meant for newcomers. Later ones cannot be explained without the terms.
const LAST_GENTLE_GRADE: u8 = 3;

/// The terms that the player knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Terms {
    /// Of runs and worths.
    pub(super) taught: Taught,
    forks: bool,
    /// Notakto's centre and spare boards, the triangle and the knight's move.
    kinds_of_board: bool,
    odd_and_even_threats: bool,
}

impl Terms {
    /// Every term.
    pub(super) const ALL: Self = Self::for_lesson(Taught::Everything);

    /// Those of a lesson that has come as far as `taught`.
    pub(super) const fn for_lesson(taught: Taught) -> Self {
        Self { taught, forks: true, kinds_of_board: true, odd_and_even_threats: true }
    }

    /// Those of `puzzle`, for the player with this `profile`.
    pub(super) fn for_puzzle(puzzle: &Puzzle, profile: &Profile) -> Self {
        if puzzle.grade.number() > LAST_GENTLE_GRADE {
            return Self::ALL;
        }
        let steps = [
            ("strip-xor", Taught::Everything),
            ("strip-worth", Taught::Worths),
            ("notakto-worths", Taught::Worths),
            ("strip-runs", Taught::Runs),
        ];
        let reached = steps.into_iter().find(|(lesson, _)| profile.has_done(lesson));
        Self {
            taught: reached.map_or(Taught::Nothing, |(_, taught)| taught),
            forks: profile.has_done("grid-fork"),
            kinds_of_board: profile.has_done("notakto-two"),
            odd_and_even_threats: profile.has_done("c4-parity"),
        }
    }

    /// `event`, with a plainer reason in place of any that needs an unknown term.
    pub(super) fn simplify(self, mut event: Event) -> Event {
        match &mut event {
            Event::Nudge(option) | Event::Tip(option) | Event::Right(option) => {
                self.simplify_reason(option)
            }
            Event::Wrong(Miss { wrong, refutation, .. }) => {
                refutation.iter_mut().chain([wrong]).for_each(|it| self.simplify_reason(it))
            }
            _ => {}
        }
        event
    }

    fn simplify_reason(self, option: &mut Move) {
        use connect4::Reason::{LosesToParity, ParityThreat};
        use notakto::Reason::*;
        option.reason = match option.reason {
            Reason::StopsFork if !self.forks => Reason::Search,
            Reason::Notakto(reason) if !self.kinds_of_board => match reason {
                FinishesLast(_) | OnlyFinishes | AllowsGivingUp(_) | AllowsLastSafe(_) => return,
                GivesUp { answer: Some(_), .. } => return,
                Leaves { answer: Some(at), .. } => Reason::Answered(at),
                _ => Reason::Search,
            },
            Reason::ConnectFour(ParityThreat { .. } | LosesToParity { .. })
                if !self.odd_and_even_threats =>
            {
                Reason::ConnectFour(connect4::Reason::Search)
            }
            _ => return,
        };
    }
}

//! Whom a reason is told to, and what is said where no pattern fits.

use crate::solver::{Move, Taught, Verdict};

/// Whom a reason is told to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Audience {
    /// The ideas that the listener knows.
    pub(crate) taught: Taught,
    /// Whether the listener is the opponent of the side that moved.
    pub(crate) other_is_you: bool,
}

impl Audience {
    /// The mover's opponent.
    pub(super) fn other(self) -> &'static str {
        self.either("you", "the other side")
    }

    /// The words for the listener, or those for somebody else.
    pub(super) fn either(self, to_you: &'static str, of_another: &'static str) -> &'static str {
        if self.other_is_you { to_you } else { of_another }
    }
}

/// What can be said of a move from its value alone, as a clause.
pub(super) fn unexplained(option: &Move, audience: Audience) -> String {
    let other = audience.other();
    match option.verdict() {
        // A win that ends on the other side's move is a race for the last safe one.
        Verdict::Win => match option.plies().filter(|&plies| plies > 2 && plies % 2 == 0) {
            Some(plies) => format!(
                "with best play {} safe moves are left, so {other} will run out first",
                plies - 2
            ),
            None => format!("no answer can save {other}"),
        },
        Verdict::Tie => "it leaves neither side a way to force a win".into(),
        Verdict::Loss => format!("{other} can then force a win"),
    }
}

//! Search by the rules alone, which shares no code with the solver.

use rustc_hash::FxHashMap;

use crate::game::{Cell, Outcome, Position};
use crate::solver::{Value, Verdict};

/// Tries every move to the end of the game.
#[derive(Default)]
pub(super) struct Minimax(FxHashMap<Position, Value>);

impl Minimax {
    /// The value of the move that led to `after`.
    pub(super) fn value(&mut self, after: Position) -> Value {
        if let Some(&known) = self.0.get(&after) {
            return known;
        }
        let value = match after.outcome() {
            Some(Outcome::Tie) => Value::TIE,
            Some(Outcome::Won(_)) => Value::new(Verdict::Win, 1),
            None if wins_at_once(&after) => Value::new(Verdict::Loss, 2),
            None => {
                let replies = after.children().map(|(_, next)| self.value(next));
                replies.max_by_key(|value| value.rank()).unwrap().backed_up()
            }
        };
        self.0.insert(after, value);
        value
    }
}

pub(super) fn wins_at_once(position: &Position) -> bool {
    !position.completing(position.turn()).is_empty()
}

/// Whether the side to move wins within `moves` of its own.
pub(super) fn wins_within(position: &Position, moves: u8) -> bool {
    let falls = |after: Position| {
        after.outcome().is_none()
            && !wins_at_once(&after)
            && after.children().all(|(_, next)| wins_within(&next, moves - 1))
    };
    wins_at_once(position) || moves > 1 && position.children().any(|(_, after)| falls(after))
}

/// Whether the side that has just moved wins, and `threat` is never blocked on the way.
pub(super) fn wins_on(
    after: Position,
    threat: Cell,
    known: &mut FxHashMap<Position, bool>,
) -> bool {
    if let Some(&wins) = known.get(&after) {
        return wins;
    }
    let mut is_answered = |next: Position| {
        let wins = |(_, later): (Cell, Position)| {
            later.outcome().is_some() || wins_on(later, threat, known)
        };
        next.playable().contains(threat) || next.children().any(wins)
    };
    let wins = !after.playable().contains(threat)
        && !wins_at_once(&after)
        && after.children().all(|(_, next)| is_answered(next));
    known.insert(after, wins);
    wins
}

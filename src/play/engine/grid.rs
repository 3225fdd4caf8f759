//! Choices on the grid of 3 by 3, which is small enough to find the best chances exactly.

use rustc_hash::FxHashMap;

use super::strategy::{Strategy, children, sound};
use crate::game::{Outcome, Position};
use crate::solver::{Cancelled, Solver, sensible};

/// Expected results against the medium level, as far as they have been worked out.
#[derive(Default)]
pub(super) struct Grid(FxHashMap<Position, f64>);

impl Strategy for Grid {
    fn difficulty(
        &mut self,
        _: &Position,
        after: &Position,
        solver: &mut Solver,
    ) -> Result<f64, Cancelled> {
        Ok(self.prospects(after, solver))
    }
}

impl Grid {
    /// From -1 to 1, the expected result for the side that has just moved.
    fn prospects(&mut self, position: &Position, solver: &mut Solver) -> f64 {
        let us = position.turn().other();
        let result = |outcome| match outcome {
            Outcome::Won(winner) if winner == us => 1.0,
            Outcome::Won(_) => -1.0,
            Outcome::Tie => 0.0,
        };
        if let Some(outcome) = position.outcome() {
            return result(outcome);
        }
        let key = position.canonical();
        if let Some(&known) = self.0.get(&key) {
            return known;
        }
        let replies = sensible(position);
        let mut total = 0.0;
        for (_, next) in children(position, replies) {
            total += next.outcome().map(result).unwrap_or_else(|| {
                children(&next, sound(&next, solver))
                    .map(|(_, after)| self.prospects(&after, solver))
                    .fold(-1.0, f64::max)
            });
        }
        let prospects = total / replies.len() as f64;
        self.0.insert(key, prospects);
        prospects
    }
}

//! Choices on a strip under the normal rule.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::strategy::{Strategy, share_of_errors, sound};
use crate::game::{Cells, Position};
use crate::solver::{Cancelled, Solver, split, worth};

/// How often the model opponent finds a winning move, rather than playing any safe cell.
const SKILL: f64 = 0.8;
/// The most cells, each run counted with its margins, for which the model is searched.
const BUDGET: usize = 41;

/// Chances against the model opponent, by the lengths of the runs, as far as they are worked out.
#[derive(Default)]
pub(super) struct Strip(FxHashMap<Vec<u8>, f64>);

impl Strategy for Strip {
    /// Any win, since among runs a slow one adds variety and does not look like teasing.
    fn wins(&mut self, position: &Position, solver: &mut Solver) -> Cells {
        sound(position, solver)
    }

    fn difficulty(
        &mut self,
        before: &Position,
        after: &Position,
        solver: &mut Solver,
    ) -> Result<f64, Cancelled> {
        let is_small = before.runs().map(|run| run.len() + 5).sum::<usize>() <= BUDGET;
        Ok(if is_small && after.outcome().is_none() && after.completing(after.turn()).is_empty() {
            self.prospects(sorted(after.runs().map(|run| run.len())))
        } else {
            share_of_errors(after, solver)
        })
    }
}

impl Strip {
    /// The chance that the side that has just left these runs goes on to win.
    fn prospects(&mut self, runs: Vec<u8>) -> f64 {
        if nim_sum(&runs) == 0 {
            return 1.0;
        }
        if let Some(&known) = self.0.get(&runs) {
            return known;
        }
        let (mut safe, mut winning, mut after_winning) = (0.0, 0.0, 0.0);
        for next in cuts(&runs, |len| 0..len) {
            safe += 1.0;
            if nim_sum(&next) == 0 {
                winning += 1.0;
                let ours = cuts(&next, |len| 0..len.div_ceil(2));
                after_winning += ours.map(|left| self.prospects(left)).fold(0.0, f64::max);
            }
        }
        let at_random = (after_winning + safe - winning) / safe;
        let prospects = SKILL * after_winning / winning + (1.0 - SKILL) * at_random;
        self.0.insert(runs, prospects);
        prospects
    }
}

/// The runs left by marking each of `cells` in each of `runs`.
fn cuts(runs: &[u8], cells: fn(usize) -> Range<usize>) -> impl Iterator<Item = Vec<u8>> {
    (0..runs.len()).flat_map(move |index| {
        let len = usize::from(runs[index]);
        cells(len).map(move |cell| {
            let (left, right) = split(len, cell);
            let others = runs[..index].iter().chain(&runs[index + 1..]).map(|&run| run.into());
            sorted(others.chain([left, right]))
        })
    })
}

fn sorted(lengths: impl Iterator<Item = usize>) -> Vec<u8> {
    let mut runs: Vec<u8> = lengths.filter(|&len| len > 0).map(|len| len as u8).collect();
    runs.sort_unstable();
    runs
}

fn nim_sum(runs: &[u8]) -> u16 {
    runs.iter().fold(0, |sum, &len| sum ^ worth(len.into()))
}

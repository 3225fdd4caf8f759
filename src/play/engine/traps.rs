//! Choosing among moves of equal verdict by how often a fallible opponent then goes wrong.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{children, deep, sensible, sound};
use crate::game::{Cells, Outcome, Position};
use crate::solver;
use crate::solver::Method;
use crate::solver::{Solver, Tactics, Verdict, split, worth};

/// Moves whose prospects are this close count as equal, which keeps play varied.
const TOLERANCE: f64 = 0.005;
/// How often the strip's model opponent finds a winning move, rather than playing any safe cell.
const STRIP_SKILL: f64 = 0.8;
/// The most cells, each run counted with its margins, for which the strip's model is searched.
const STRIP_BUDGET: usize = 41;

/// Expected results against the model opponents, as far as they have been worked out.
#[derive(Default)]
pub(super) struct Traps {
    grid: FxHashMap<Position, f64>,
    strip: FxHashMap<Vec<u8>, f64>,
}

impl Traps {
    /// Those of `options` that give the other side the most chances to go wrong.
    pub(super) fn sharpest(
        &mut self,
        position: &Position,
        options: Cells,
        solver: &mut Solver,
    ) -> Cells {
        let board = position.board();
        let weight = || position.runs().map(|run| run.len() + 5).sum::<usize>();
        let searched = solver::has_runs(board) && weight() <= STRIP_BUDGET;
        let mut rate = |after: &Position| match Method::of(board) {
            Method::Search if !board.shape().is_strip() => self.grid_prospects(after, solver),
            _ if after.outcome().is_some() => 0.0,
            Method::Threats => deep::promise(after, &Tactics::new(position)),
            Method::Runs if searched && after.completing(after.turn()).is_empty() => {
                self.strip_prospects(sorted(after.runs().map(|run| run.len())))
            }
            Method::Search | Method::Runs | Method::Monoid | Method::ConnectFour => {
                share_of_errors(after, solver)
            }
        };
        let rated: Vec<_> =
            children(position, options).map(|(cell, after)| (cell, rate(&after))).collect();
        let best = rated.iter().map(|&(_, rating)| rating).fold(f64::MIN, f64::max);
        let sharpest = rated.into_iter().filter(|&(_, rating)| rating >= best - TOLERANCE);
        sharpest.map(|(cell, _)| cell).collect()
    }

    /// From -1 to 1, the expected result for the side that has just moved.
    fn grid_prospects(&mut self, position: &Position, solver: &mut Solver) -> f64 {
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
        if let Some(&known) = self.grid.get(&key) {
            return known;
        }
        let replies = sensible(position);
        let mut total = 0.0;
        for (_, next) in children(position, replies) {
            total += next.outcome().map(result).unwrap_or_else(|| {
                let ours: Vec<_> = sound(&next, solver).collect();
                ours.iter()
                    .map(|(_, after)| self.grid_prospects(after, solver))
                    .fold(-1.0, f64::max)
            });
        }
        let prospects = total / replies.len() as f64;
        self.grid.insert(key, prospects);
        prospects
    }

    /// The chance that the side that has just left these runs goes on to win.
    fn strip_prospects(&mut self, runs: Vec<u8>) -> f64 {
        if nim_sum(&runs) == 0 {
            return 1.0;
        }
        if let Some(&known) = self.strip.get(&runs) {
            return known;
        }
        let (mut safe, mut winning, mut after_winning) = (0.0, 0.0, 0.0);
        for next in cuts(&runs, |len| 0..len) {
            safe += 1.0;
            if nim_sum(&next) == 0 {
                winning += 1.0;
                let ours = cuts(&next, |len| 0..len.div_ceil(2));
                after_winning += ours.map(|left| self.strip_prospects(left)).fold(0.0, f64::max);
            }
        }
        let at_random = (after_winning + safe - winning) / safe;
        let prospects = STRIP_SKILL * after_winning / winning + (1.0 - STRIP_SKILL) * at_random;
        self.strip.insert(runs, prospects);
        prospects
    }
}

/// The share of the sensible replies that do not win: a cheap stand-in for the search.
fn share_of_errors(position: &Position, solver: &mut Solver) -> f64 {
    if solver.verdict(position) != Verdict::Win {
        return 1.0;
    }
    1.0 - sound(position, solver).count() as f64 / sensible(position).len() as f64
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

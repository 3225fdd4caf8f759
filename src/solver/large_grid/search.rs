//! The search, which answers one question: does the side to move reach its goal?

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::forcing::forced_win;
use super::grid::{Bits, Grid};
use super::node::Node;
use super::pairing::pairing;
use super::table::Table;
use crate::solver::bits::{indices, several};
use crate::solver::cancel::Cancelled;
use crate::solver::value::Goal;

/// Whether the side to move reaches its goal, and where that was decided.
struct Proof {
    reached: bool,
    /// The answer stands if the side that it goes against is given one more mark anywhere else.
    /// So when a move fails, every move outside the zone of that proof fails too.
    zone: Bits,
}

/// What a search needs. Every answer is [`Cancelled`] once `stop` is set, and is then not kept.
pub(super) struct ThreatSearch<'a> {
    /// The board.
    pub(super) grid: &'a Grid,
    /// Earlier answers.
    pub(super) table: &'a Table,
    /// Whether making four loses.
    pub(super) misere: bool,
    /// Set to cancel the search.
    pub(super) stop: &'a AtomicBool,
}

impl ThreatSearch<'_> {
    /// Whether the side to move reaches `goal`.
    pub(super) fn reaches(&self, position: &Node, goal: Goal) -> Result<bool, Cancelled> {
        if self.stop.load(Relaxed) {
            Err(Cancelled)
        } else if self.misere {
            self.avoid(position, goal)
        } else if position.own.three != 0 {
            Ok(true)
        } else {
            self.prove(position, goal).map(|proof| proof.reached)
        }
    }

    /// The normal rule. The side to move has no three, since threes are always blocked.
    fn prove(&self, position: &Node, goal: Goal) -> Result<Proof, Cancelled> {
        let (grid, Node { own, other }) = (self.grid, position);
        let threats = other.threats(grid);
        if let Some(block) = indices(threats).next() {
            // With a three of its own, this side would win instead of blocking.
            let escapes = threats | grid.union(own.two);
            if several(threats) {
                return Ok(Proof { reached: false, zone: escapes });
            }
            let reply = self.prove(&position.play(grid, block), goal.opposite())?;
            let zone = reply.zone | if reply.reached { escapes } else { threats };
            return Ok(Proof { reached: !reply.reached, zone });
        }
        if goal == Goal::Tie && other.live == 0 {
            Ok(Proof { reached: true, zone: 0 })
        } else if let Some(zone) = forced_win(grid, position) {
            Ok(Proof { reached: true, zone })
        } else if goal == Goal::Win
            && let Some(zone) = pairing(grid, own)
        {
            Ok(Proof { reached: false, zone })
        } else {
            self.try_moves(position, goal)
        }
    }

    /// The rest of [`Self::prove`], for a quiet position.
    fn try_moves(&self, position: &Node, goal: Goal) -> Result<Proof, Cancelled> {
        let (grid, Node { own, other }) = (self.grid, position);
        let slot = self.table.slot(grid, position, goal);
        if let Some(reached) = slot.get() {
            return Ok(Proof { reached, zone: grid.all });
        }
        if self.stop.load(Relaxed) {
            return Err(Cancelled);
        }
        let mut moves = position.empty(grid);
        // A win must be sought among all moves, so it pays to see first what the other side threatens.
        if goal == Goal::Win {
            moves &= forced_win(grid, &position.pass()).unwrap_or(grid.all);
        }
        let scores = self.scores(position, if goal == Goal::Win { ATTACK } else { DEFENCE });
        while let Some(cell) = best(moves, &scores) {
            let reply = self.prove(&position.play(grid, cell), goal.opposite())?;
            if !reply.reached {
                slot.set(true);
                return Ok(Proof { reached: true, zone: reply.zone | 1 << cell });
            }
            // A move is no better than this one unless it is on a live line that this one is not.
            let different = grid.union((own.live | other.live) & !grid.through[cell]);
            moves &= different & reply.zone;
        }
        slot.set(false);
        Ok(Proof { reached: false, zone: grid.all })
    }

    /// The misère rule, under which a mark can do harm, so that zones prove nothing.
    fn avoid(&self, position: &Node, goal: Goal) -> Result<bool, Cancelled> {
        let (grid, Node { own, other }) = (self.grid, position);
        // A side can keep to one cell of each pair, by taking unpaired cells while there are any.
        if pairing(grid, if goal == Goal::Win { other } else { own }).is_some() {
            return Ok(goal == Goal::Tie);
        }
        let slot = self.table.slot(grid, position, goal);
        if let Some(reached) = slot.get() {
            return Ok(reached);
        }
        let scores = self.scores(position, MISERE).map(|score| !score);
        let mut moves = position.empty(grid) & !own.threats(grid);
        while let Some(cell) = best(moves, &scores) {
            if !self.reaches(&position.play(grid, cell), goal.opposite())? {
                break;
            }
            moves &= !(1 << cell);
        }
        slot.set(moves != 0);
        Ok(moves != 0)
    }

    fn scores(&self, Node { own, other }: &Node, weights: [u64; 6]) -> [u8; 32] {
        self.grid.weigh([own.live, own.one, own.two, other.live, other.one, other.two], weights)
    }
}

/// What a line through a cell adds to its score, in the order of [`ThreatSearch::scores`].
const ATTACK: [u64; 6] = [6, 7, 7, 1, 3, 4];
const DEFENCE: [u64; 6] = [1, 4, 10, 2, 2, 4];
const MISERE: [u64; 6] = [1, 1, 2, 1, 1, 2];

/// The move with the highest score.
fn best(moves: Bits, scores: &[u8; 32]) -> Option<usize> {
    indices(moves).max_by_key(|&cell| scores[cell])
}

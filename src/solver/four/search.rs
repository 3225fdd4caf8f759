//! The search, which answers one question: does the side to move reach its aim?

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::forcing::forced_win;
use super::grid::{Bits, Grid, each, several};
use super::pairing::pairing;
use super::position::Node;
use super::table::Memo;

/// The least that a side will settle for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Aim {
    Tie,
    Win,
}

impl Aim {
    /// The aim that the other side reaches exactly when this side misses its own.
    #[inline(always)]
    pub(super) fn opposite(self) -> Self {
        if self == Self::Win { Self::Tie } else { Self::Win }
    }
}

/// Whether the side to move reaches its aim, and where that was decided.
struct Finding {
    reached: bool,
    /// The answer stands if the side that it goes against is given one more mark anywhere else.
    /// So when a move fails, every move outside the zone of that proof fails too.
    zone: Bits,
}

/// What a search needs. Every answer is `None` once `stop` is set, and is then not kept.
pub(super) struct ThreatSearch<'a> {
    pub(super) grid: &'a Grid,
    pub(super) table: &'a Memo,
    pub(super) misere: bool,
    pub(super) stop: &'a AtomicBool,
}

impl ThreatSearch<'_> {
    /// Whether the side to move reaches `aim`.
    pub(super) fn reaches(&self, position: &Node, aim: Aim) -> Option<bool> {
        if self.stop.load(Relaxed) {
            None
        } else if self.misere {
            self.avoid(position, aim)
        } else if position.own.three != 0 {
            Some(true)
        } else {
            self.prove(position, aim).map(|proof| proof.reached)
        }
    }

    /// The normal rule. The side to move has no three, since threes are always blocked.
    fn prove(&self, position: &Node, aim: Aim) -> Option<Finding> {
        let (grid, Node { own, other }) = (self.grid, position);
        let threats = other.threats(grid);
        if let Some(block) = each(threats).next() {
            // With a three of its own, this side would win instead of blocking.
            let escapes = threats | grid.union(own.two);
            if several(threats) {
                return Some(Finding { reached: false, zone: escapes });
            }
            let reply = self.prove(&position.play(grid, block), aim.opposite())?;
            let zone = reply.zone | if reply.reached { escapes } else { threats };
            return Some(Finding { reached: !reply.reached, zone });
        }
        if aim == Aim::Tie && other.live == 0 {
            Some(Finding { reached: true, zone: 0 })
        } else if let Some(zone) = forced_win(grid, position) {
            Some(Finding { reached: true, zone })
        } else if aim == Aim::Win
            && let Some(zone) = pairing(grid, own)
        {
            Some(Finding { reached: false, zone })
        } else {
            self.try_moves(position, aim)
        }
    }

    /// The rest of [`Self::prove`], for a quiet position.
    fn try_moves(&self, position: &Node, aim: Aim) -> Option<Finding> {
        let (grid, Node { own, other }) = (self.grid, position);
        let entry = self.table.entry(grid, position, aim);
        if let Some(reached) = entry.get() {
            return Some(Finding { reached, zone: grid.all });
        }
        if self.stop.load(Relaxed) {
            return None;
        }
        let mut moves = position.empty(grid);
        // A win must be sought among all moves, so it pays to see first what the other side threatens.
        if aim == Aim::Win {
            moves &= forced_win(grid, &position.pass()).unwrap_or(grid.all);
        }
        let scores = self.scores(position, if aim == Aim::Win { ATTACK } else { DEFENCE });
        while let Some(cell) = best(moves, &scores) {
            let reply = self.prove(&position.play(grid, cell), aim.opposite())?;
            if !reply.reached {
                entry.set(true);
                return Some(Finding { reached: true, zone: reply.zone | 1 << cell });
            }
            // A move is no better than this one unless it is on a live line that this one is not.
            let different = grid.union((own.live | other.live) & !grid.through[cell]);
            moves &= different & reply.zone;
        }
        entry.set(false);
        Some(Finding { reached: false, zone: grid.all })
    }

    /// The misère rule, under which a mark can do harm, so that zones prove nothing.
    fn avoid(&self, position: &Node, aim: Aim) -> Option<bool> {
        let (grid, Node { own, other }) = (self.grid, position);
        // A side can keep to one cell of each pair, by taking unpaired cells while there are any.
        if pairing(grid, if aim == Aim::Win { other } else { own }).is_some() {
            return Some(aim == Aim::Tie);
        }
        let entry = self.table.entry(grid, position, aim);
        if let Some(reached) = entry.get() {
            return Some(reached);
        }
        let scores = self.scores(position, MISERE).map(|score| !score);
        let mut moves = position.empty(grid) & !own.threats(grid);
        while let Some(cell) = best(moves, &scores) {
            if !self.reaches(&position.play(grid, cell), aim.opposite())? {
                break;
            }
            moves &= !(1 << cell);
        }
        entry.set(moves != 0);
        Some(moves != 0)
    }

    #[inline(always)]
    fn scores(&self, Node { own, other }: &Node, weights: [u64; 6]) -> [u8; 32] {
        self.grid.weigh([own.live, own.one, own.two, other.live, other.one, other.two], weights)
    }
}

const ATTACK: [u64; 6] = [6, 7, 7, 1, 3, 4];
const DEFENCE: [u64; 6] = [1, 4, 10, 2, 2, 4];
const MISERE: [u64; 6] = [1, 1, 2, 1, 1, 2];

#[inline(always)]
fn best(moves: Bits, scores: &[u8; 32]) -> Option<usize> {
    let mut best = 0;
    for cell in each(moves) {
        best = best.max(usize::from(scores[cell]) << 5 | cell);
    }
    (moves != 0).then_some(best % 32)
}

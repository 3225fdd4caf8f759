//! Exact verdicts for four in a row on grids of up to 30 cells.

mod lines;
mod pairing;
mod search;

use std::sync::atomic::AtomicBool;

use super::Verdict;
use lines::{Grid, each};
use search::Search;

/// The solver for one board. What it remembers is bounded, and never changes an answer.
pub(super) struct Four {
    grid: Grid,
    misere: bool,
    table: Vec<u64>,
}

impl Four {
    /// A solver that has worked nothing out yet.
    pub(super) fn new(columns: usize, rows: usize, misere: bool) -> Self {
        Self { grid: Grid::new(columns, rows), misere, table: Vec::new() }
    }

    /// The verdict for the side to move, whose marks are `own`, or `None` once `stop` is set.
    pub(super) fn verdict(&mut self, own: u32, other: u32, stop: &AtomicBool) -> Option<Verdict> {
        self.table.resize(1 << (self.grid.all.count_ones() / 2 + 5), 0);
        let (own, other) = (self.grid.side(own, other), self.grid.side(other, own));
        let mut search =
            Search { grid: &self.grid, table: &mut self.table, misere: self.misere, stop };
        Some(if search.succeeds(&own, &other, true)? {
            Verdict::Win
        } else if search.succeeds(&own, &other, false)? {
            Verdict::Tie
        } else {
            Verdict::Loss
        })
    }

    /// The verdict of each empty cell for the side that plays it, by ascending cell.
    pub(super) fn verdicts(
        &mut self,
        own: u32,
        other: u32,
        stop: &AtomicBool,
    ) -> Option<Vec<Verdict>> {
        each(self.grid.all & !own & !other).map(|cell| self.after(own, other, cell, stop)).collect()
    }

    /// One move that keeps the verdict, and that verdict.
    pub(super) fn sound_move(
        &mut self,
        own: u32,
        other: u32,
        preferred: &[usize],
        stop: &AtomicBool,
    ) -> Option<(usize, Verdict)> {
        let verdict = self.verdict(own, other, stop)?;
        let empty = self.grid.all & !own & !other;
        let liked = preferred.iter().copied().filter(|&cell| each(empty).any(|free| free == cell));
        for cell in liked.chain(each(empty)) {
            if self.after(own, other, cell, stop)? == verdict {
                return Some((cell, verdict));
            }
        }
        None
    }

    fn after(&mut self, own: u32, other: u32, cell: usize, stop: &AtomicBool) -> Option<Verdict> {
        if self.grid.side(own, other).threats(&self.grid) >> cell & 1 == 1 {
            return Some(if self.misere { Verdict::Loss } else { Verdict::Win });
        }
        self.verdict(other, own | 1 << cell, stop).map(Verdict::opposite)
    }
}

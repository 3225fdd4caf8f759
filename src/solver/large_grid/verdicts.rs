//! Verdicts on one large grid, from the answers of the search.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::thread;

use super::grid::Grid;
use super::node::Node;
use super::search::ThreatSearch;
use super::table::Table;
use crate::solver::bits::indices;
use crate::solver::cancel::Cancelled;
use crate::solver::value::{Goal, Verdict};

#[cfg(test)]
mod tests;

/// With fewer moves than this to judge, a second thread costs more than it saves.
const MOVES_TO_SHARE: usize = 23;

/// The solver for one board. What it remembers is bounded, and never changes an answer.
///
/// Positions are legal and unfinished. `own` holds the marks of the side to move, with bit k for
/// cell k. Every answer is [`Cancelled`] once `stop` is set.
pub(super) struct GridSolver {
    grid: Box<Grid>,
    table: Table,
    misere: bool,
}

impl GridSolver {
    /// A solver that has worked nothing out.
    pub(super) fn new(columns: usize, rows: usize, misere: bool) -> Self {
        let grid = Grid::new(columns, rows);
        Self { table: Table::new(&grid), grid, misere }
    }

    /// The verdict for the side to move.
    pub(super) fn verdict(
        &self,
        own: u32,
        other: u32,
        stop: &AtomicBool,
    ) -> Result<Verdict, Cancelled> {
        let search = self.search(stop);
        verdict(&search, &Node::new(search.grid, own, other))
    }

    /// The verdict of each empty cell for the side that plays it, by ascending cell.
    pub(super) fn verdicts(
        &self,
        own: u32,
        other: u32,
        stop: &AtomicBool,
    ) -> Result<Vec<Verdict>, Cancelled> {
        let search = self.search(stop);
        let position = Node::new(search.grid, own, other);
        let moves: Vec<_> =
            indices(position.empty(search.grid)).map(|cell| (cell, OnceLock::new())).collect();
        let next = AtomicUsize::new(0);
        let work = || {
            while let Some((cell, verdict)) = moves.get(next.fetch_add(1, Relaxed)) {
                verdict.get_or_init(|| judge(&search, &position, *cell));
            }
        };
        thread::scope(|scope| {
            // If the thread cannot start, this one takes every move.
            let second = (moves.len() >= MOVES_TO_SHARE)
                .then(|| thread::Builder::new().spawn_scoped(scope, work));
            work();
            // The scope alone would wait for the work, but not for the thread to end.
            if let Some(Ok(second)) = second {
                let _ = second.join();
            }
        });
        moves
            .into_iter()
            .map(|(_, verdict)| verdict.into_inner().unwrap_or(Err(Cancelled)))
            .collect()
    }

    /// Whether the side to move gets at least `verdict` by playing `cell`.
    pub(super) fn move_reaches(
        &self,
        own: u32,
        other: u32,
        cell: usize,
        verdict: Verdict,
        stop: &AtomicBool,
    ) -> Result<bool, Cancelled> {
        let search = self.search(stop);
        let position = Node::new(search.grid, own, other);
        match verdict {
            Verdict::Loss => Ok(true),
            Verdict::Tie => move_reaches(&search, &position, cell, Goal::Tie),
            Verdict::Win => move_reaches(&search, &position, cell, Goal::Win),
        }
    }

    fn search<'a>(&'a self, stop: &'a AtomicBool) -> ThreatSearch<'a> {
        ThreatSearch { grid: &self.grid, table: &self.table, misere: self.misere, stop }
    }
}

fn verdict(search: &ThreatSearch, position: &Node) -> Result<Verdict, Cancelled> {
    from_goals(|goal| search.reaches(position, goal))
}

fn judge(search: &ThreatSearch, position: &Node, cell: usize) -> Result<Verdict, Cancelled> {
    from_goals(|goal| move_reaches(search, position, cell, goal))
}

/// The verdict, from which goals are reached.
fn from_goals(reaches: impl Fn(Goal) -> Result<bool, Cancelled>) -> Result<Verdict, Cancelled> {
    Ok(if !reaches(Goal::Tie)? {
        Verdict::Loss
    } else if reaches(Goal::Win)? {
        Verdict::Win
    } else {
        Verdict::Tie
    })
}

/// Whether the side to move reaches `goal` by playing `cell`.
fn move_reaches(
    search: &ThreatSearch,
    position: &Node,
    cell: usize,
    goal: Goal,
) -> Result<bool, Cancelled> {
    if position.own.threats(search.grid) >> cell & 1 == 1 {
        return Ok(!search.misere);
    }
    search.reaches(&position.play(search.grid, cell), goal.opposite()).map(|reached| !reached)
}

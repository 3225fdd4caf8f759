//! Exact verdicts for four in a row, on grids from 4x4 to 6x5.
//!
//! A verdict is two questions with a yes or a no: can the side to move win, and can it at least
//! tie? The [`search`] answers each depth first. It seldom goes far, because a branch ends as soon
//! as one side has a [`forcing`] win or is held by a [`pairing`], and because the cells that such a
//! proof uses are the only ones where another move could do better.

mod forcing;
mod grid;
mod pairing;
mod position;
mod search;
mod table;
#[cfg(test)]
mod tests;

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::thread;

use super::Verdict;
use grid::{Grid, each};
use position::Node;
use search::{Aim, ThreatSearch};
use table::Memo;

/// With fewer moves than this to judge, a second thread costs more than it saves.
const MOVES_TO_SHARE: usize = 23;

/// The solver for one board. What it remembers is bounded, and never changes an answer.
///
/// Positions are legal and unfinished. `own` holds the marks of the side to move, with bit k for
/// cell k. Every answer is `None` once `stop` is set.
pub(super) struct Four {
    columns: usize,
    rows: usize,
    misere: bool,
    tables: Option<(Box<Grid>, Memo)>,
}

impl Four {
    /// A solver that has worked nothing out, and allocated nothing.
    pub(super) fn new(columns: usize, rows: usize, misere: bool) -> Self {
        Self { columns, rows, misere, tables: None }
    }

    /// The verdict for the side to move.
    pub(super) fn verdict(&mut self, own: u32, other: u32, stop: &AtomicBool) -> Option<Verdict> {
        let search = self.search(stop);
        verdict(&search, &Node::new(search.grid, own, other))
    }

    /// The verdict of each empty cell for the side that plays it, by ascending cell.
    pub(super) fn verdicts(
        &mut self,
        own: u32,
        other: u32,
        stop: &AtomicBool,
    ) -> Option<Vec<Verdict>> {
        let search = self.search(stop);
        let position = Node::new(search.grid, own, other);
        let moves: Vec<_> =
            each(position.empty(search.grid)).map(|cell| (cell, OnceLock::new())).collect();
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
        moves.into_iter().map(|(_, verdict)| verdict.into_inner()?).collect()
    }

    /// A move that keeps the verdict, and that verdict. It is the first such cell of `preferred`,
    /// or else the lowest.
    pub(super) fn sound_move(
        &mut self,
        own: u32,
        other: u32,
        preferred: &[usize],
        stop: &AtomicBool,
    ) -> Option<(usize, Verdict)> {
        let search = self.search(stop);
        let position = Node::new(search.grid, own, other);
        let verdict = verdict(&search, &position)?;
        let empty = || each(position.empty(search.grid));
        let liked = preferred.iter().copied().filter(|&cell| empty().any(|free| free == cell));
        for cell in liked.chain(empty()) {
            let sound = match verdict {
                Verdict::Loss => true,
                Verdict::Tie => move_reaches(&search, &position, cell, Aim::Tie)?,
                Verdict::Win => move_reaches(&search, &position, cell, Aim::Win)?,
            };
            if sound {
                return Some((cell, verdict));
            }
        }
        None
    }

    fn search<'a>(&'a mut self, stop: &'a AtomicBool) -> ThreatSearch<'a> {
        let (grid, table) = self.tables.get_or_insert_with(|| {
            let grid = Grid::new(self.columns, self.rows);
            let table = Memo::new(&grid);
            (grid, table)
        });
        ThreatSearch { grid, table, misere: self.misere, stop }
    }
}

fn verdict(search: &ThreatSearch, position: &Node) -> Option<Verdict> {
    grade(|aim| search.reaches(position, aim))
}

fn judge(search: &ThreatSearch, position: &Node, cell: usize) -> Option<Verdict> {
    grade(|aim| move_reaches(search, position, cell, aim))
}

/// The verdict, from which aims are reached.
fn grade(reaches: impl Fn(Aim) -> Option<bool>) -> Option<Verdict> {
    Some(if !reaches(Aim::Tie)? {
        Verdict::Loss
    } else if reaches(Aim::Win)? {
        Verdict::Win
    } else {
        Verdict::Tie
    })
}

/// Whether the side to move reaches `aim` by playing `cell`.
fn move_reaches(search: &ThreatSearch, position: &Node, cell: usize, aim: Aim) -> Option<bool> {
    if position.own.threats(search.grid) >> cell & 1 == 1 {
        return (!search.stop.load(Relaxed)).then_some(!search.misere);
    }
    search.reaches(&position.play(search.grid, cell), aim.opposite()).map(|reached| !reached)
}

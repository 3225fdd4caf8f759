//! Analysis of normal Treblecross by the nim-values of its safe runs.

use super::distance::{Distances, Lengths};
use super::reason::NamedRun;
use super::{Analysis, Leftover, Move, NimTable, Reason, Run, Value, Verdict, split};
use crate::game::{Cell, Line, Row, safe_runs};

/// A move that lets the other side make three.
const BLUNDER: Value = Value::new(Verdict::Loss, 2);

/// Values and reasons for every empty cell, in time proportional to the strip.
pub(super) fn analyse(row: &Row, nim: &mut NimTable, distances: &mut Distances) -> Analysis {
    if row.threes().next().is_some() {
        return Analysis::default();
    }
    let empty = || (0..row.size()).filter(|&cell| !row.is_marked(cell));
    let near_marks = row.marks().flat_map(|mark| [mark.saturating_sub(1), mark + 1]);
    let threat = near_marks
        .filter(|&cell| !row.is_marked(cell))
        .find_map(|cell| Some((Cell::new(cell), row.line_with(cell, 3)?)));
    if let Some((at, line)) = threat {
        let moves = empty().map(|cell| under_threat(row, cell, at, line)).collect();
        return Analysis { moves, runs: None };
    }

    let runs: Vec<Run> = safe_runs(row.size(), row.marks())
        .map(|cells| Run { worth: nim.value(cells.len()), cells })
        .collect();
    let sum = runs.iter().fold(0, |sum, run| sum ^ run.worth);
    let lengths = Lengths::within_budget(runs.iter().map(|run| run.cells.len()));
    let symmetry = Symmetry::of(row);
    let mut value_of = |cell: usize| {
        let index = runs.partition_point(|run| run.cells.end <= cell);
        let Some(run) = runs.get(index).filter(|run| run.cells.contains(&cell)) else {
            return too_close(row, cell);
        };
        let (left, right) = split(run.cells.len(), cell - run.cells.start);
        let pieces = [(run.cells.start, left), (run.cells.end - right, right)]
            .map(|(start, len)| NamedRun { start, end: start + len, worth: nim.value(len) });
        let leftover = leftover(&runs, index, pieces, sum);
        let next = Value {
            verdict: Verdict::of_nim_sum(leftover.sum),
            plies: lengths.map(|all| distances.plies(all.cut(run.cells.len(), left, right), nim)),
        };
        let reason = match symmetry.restored_by(cell) {
            _ if leftover.count == 0 => Reason::NoSafeCell,
            Some(reason) => reason,
            None => Reason::Leaves(leftover),
        };
        Move { cell: Cell::new(cell), value: next.backed_up(), reason }
    };
    let moves = empty().map(&mut value_of).collect();
    Analysis { moves, runs: Some(runs) }
}

/// With `line` open at `at`, a move makes three or loses.
fn under_threat(row: &Row, cell: usize, at: Cell, line: Line) -> Move {
    let (value, reason) = match row.line_with(cell, 3) {
        Some(made) => (Value::new(Verdict::Win, 1), Reason::MakesThree(made)),
        None => (BLUNDER, Reason::AllowsThree { line, at }),
    };
    Move { cell: Cell::new(cell), value, reason }
}

fn too_close(row: &Row, cell: usize) -> Move {
    let reason = row.line_with(cell, 2).and_then(|line| {
        let mark = line.into_iter().find(|near| row.is_marked(near.index()))?;
        Some(Reason::TooClose { mark, line })
    });
    Move { cell: Cell::new(cell), value: BLUNDER, reason: reason.unwrap_or(Reason::Search) }
}

/// What remains of `runs`, whose XOR is `sum`, once the one at `index` is cut into `pieces`.
fn leftover(runs: &[Run], index: usize, pieces: [NamedRun; 2], sum: u16) -> Leftover {
    let name =
        |run: &Run| NamedRun { start: run.cells.start, end: run.cells.end, worth: run.worth };
    let real = pieces.into_iter().filter(|piece| piece.end > piece.start);
    let mut leftover = Leftover {
        count: runs.len() - 1 + real.clone().count(),
        sum: sum ^ runs[index].worth ^ pieces[0].worth ^ pieces[1].worth,
        first: Default::default(),
    };
    let all = runs[..index].iter().map(name).chain(real).chain(runs[index + 1..].iter().map(name));
    for (slot, run) in leftover.first.iter_mut().zip(all) {
        *slot = run;
    }
    leftover
}

/// How near a strip is to being its own mirror image.
struct Symmetry<'a> {
    row: &'a Row,
    /// The first two marks that have no mirror image.
    unmatched: Vec<usize>,
}

impl<'a> Symmetry<'a> {
    fn of(row: &'a Row) -> Self {
        let unmatched = row.marks().filter(|mark| !row.is_marked(row.size() - 1 - mark));
        Self { row, unmatched: unmatched.take(2).collect() }
    }

    /// The reason for a safe move after which every safe move can be mirrored.
    fn restored_by(&self, cell: usize) -> Option<Reason> {
        let size = self.row.size();
        let opposite = size - 1 - cell;
        // A safe run across the middle would be its own mirror image, with no twin to cancel it.
        let mut middle = (size / 2).saturating_sub(2)..=(size / 2 + 1).min(size - 1);
        match self.unmatched[..] {
            [] if cell == opposite => Some(Reason::Centre),
            [mark] if mark == opposite && middle.any(|c| c == cell || self.row.is_marked(c)) => {
                Some(Reason::Mirrors(Cell::new(mark)))
            }
            _ => None,
        }
    }
}

//! Analysis of normal Treblecross by the nim-values of its safe runs.

mod distance;
mod nim;
mod pairs;

pub(super) use distance::Distances;
pub(crate) use nim::{NimTable, split, worth};

use super::analysis::{Analysis, Move, Run};
use super::reason::{NamedRun, Reason, RunsLeft};
use super::value::{Value, Verdict};
use crate::game::{Cell, Line, LongStrip, Position, safe_runs};
use distance::Lengths;

/// A move that lets the other side make three.
const BLUNDER: Value = Value::new(Verdict::Loss, 2);

/// The longest strip on which each losing move is shown its answer, which takes quadratic time.
const ANSWERED: usize = 99;

/// The verdict for the side to move on an unfinished strip.
pub(super) fn verdict(position: &Position) -> Verdict {
    if position.completing(position.turn()).is_empty() {
        Verdict::of_nim_sum(position.runs().fold(0, |sum, run| sum ^ worth(run.len())))
    } else {
        Verdict::Win
    }
}

/// Values and reasons for every empty cell, in time proportional to the strip.
pub(super) fn analyse(row: &LongStrip, nim: &mut NimTable, distances: &mut Distances) -> Analysis {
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
        return Analysis::new(moves, None);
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
            .map(|(start, len)| NamedRun::new(start..start + len, nim.value(len)));
        let mut runs_left = runs_left(&runs, index, pieces, sum);
        let lengths = lengths.map(|all| all.cut(run.cells.len(), left, right));
        let next = Value {
            verdict: Verdict::of_nim_sum(runs_left.sum),
            plies: lengths.map(|all| distances.plies(all, nim)),
        };
        if row.size() <= ANSWERED {
            let plies = |len, (left, right)| {
                lengths.map(|all| distances.plies(all.cut(len, left, right), nim))
            };
            runs_left.answer = answer(remaining(&runs, index, pieces), runs_left.sum, plies);
        }
        let reason = match symmetry.restored_by(cell) {
            _ if runs_left.count == 0 => Reason::NoSafeCell,
            Some(reason) => reason,
            None => Reason::Leaves(runs_left),
        };
        Move::new(Cell::new(cell), next.backed_up(), reason)
    };
    let moves = empty().map(&mut value_of).collect();
    Analysis::new(moves, Some(runs))
}

/// With `line` open at `at`, a move makes three or loses.
fn under_threat(row: &LongStrip, cell: usize, at: Cell, line: Line) -> Move {
    let (value, reason) = match row.line_with(cell, 3) {
        Some(made) => (Value::new(Verdict::Win, 1), Reason::MakesLine(made)),
        None => (BLUNDER, Reason::AllowsLine { line, at }),
    };
    Move::new(Cell::new(cell), value, reason)
}

fn too_close(row: &LongStrip, cell: usize) -> Move {
    let reason = row.line_with(cell, 2).and_then(|line| {
        let mark = line.iter().find(|near| row.is_marked(near.index()))?;
        Some(Reason::TooClose { mark, line })
    });
    Move::new(Cell::new(cell), BLUNDER, reason.unwrap_or(Reason::Search))
}

/// What remains of `runs` once the one at `index` is cut into `pieces`.
fn remaining(runs: &[Run], index: usize, pieces: [NamedRun; 2]) -> impl Iterator<Item = NamedRun> {
    let name = |run: &Run| NamedRun::new(run.cells.clone(), run.worth);
    let real = pieces.into_iter().filter(|piece| !piece.cells().is_empty());
    runs[..index].iter().map(name).chain(real).chain(runs[index + 1..].iter().map(name))
}

/// A summary of what [`remaining`] gives, when the XOR of `runs` is `sum`.
fn runs_left(runs: &[Run], index: usize, pieces: [NamedRun; 2], sum: u16) -> RunsLeft {
    let mut runs_left = RunsLeft {
        count: runs.len() - 1 + pieces.iter().filter(|piece| !piece.cells().is_empty()).count(),
        sum: sum ^ runs[index].worth ^ pieces[0].worth ^ pieces[1].worth,
        answer: None,
        first: Default::default(),
    };
    for (slot, run) in runs_left.first.iter_mut().zip(remaining(runs, index, pieces)) {
        *slot = run;
    }
    runs_left
}

/// The winning move among `runs`, whose XOR is `sum`, that is quickest by `plies`.
fn answer(
    runs: impl Iterator<Item = NamedRun>,
    sum: u16,
    mut plies: impl FnMut(usize, (usize, usize)) -> Option<u8>,
) -> Option<Cell> {
    let cuts = runs.flat_map(|run| {
        let len = run.cells().len();
        run.cells().enumerate().map(move |(at, cell)| (cell, len, split(len, at)))
    });
    cuts.filter(|&(_, len, (left, right))| worth(len) ^ worth(left) ^ worth(right) == sum)
        .min_by_key(|&(_, len, pieces)| plies(len, pieces))
        .map(|(cell, ..)| Cell::new(cell))
}

/// Whether each of these lengths or worths occurs an even number of times, so that they cancel.
pub(crate) fn pair_off(numbers: impl Iterator<Item = usize> + Clone) -> bool {
    numbers.clone().all(|one| numbers.clone().filter(|&other| other == one).count() % 2 == 0)
}

/// How near a strip is to being its own mirror image.
struct Symmetry<'a> {
    row: &'a LongStrip,
    /// The first two marks that have no mirror image.
    unmatched: Vec<usize>,
}

impl<'a> Symmetry<'a> {
    fn of(row: &'a LongStrip) -> Self {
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

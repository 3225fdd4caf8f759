//! The verdicts against plain search and against published results.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rustc_hash::FxHashMap;

use super::*;

static NEVER: AtomicBool = AtomicBool::new(false);

/// Search by the rules alone, which shares no code with the solver.
struct Plain {
    cells: usize,
    misere: bool,
    lines: Vec<u32>,
    known: FxHashMap<(u32, u32), Verdict>,
}

impl Plain {
    fn new(columns: usize, rows: usize, misere: bool) -> Self {
        let mut lines = Vec::new();
        for cell in 0..columns * rows {
            let (x, y) = (cell % columns, cell / columns);
            let (right, left, down) = (x + 3 < columns, x >= 3, y + 3 < rows);
            let steps = [1, columns, columns + 1, columns - 1];
            for (step, fits) in steps.into_iter().zip([right, down, down && right, down && left]) {
                lines.extend(fits.then(|| (0..4).map(|k| 1 << (cell + k * step)).sum::<u32>()));
            }
        }
        Self { cells: columns * rows, misere, lines, known: FxHashMap::default() }
    }

    fn has_four(&self, marks: u32) -> bool {
        self.lines.iter().any(|line| line & !marks == 0)
    }

    fn empty(&self, marks: u32) -> impl Iterator<Item = usize> + use<> {
        (0..self.cells).filter(move |cell| marks >> cell & 1 == 0)
    }

    /// The verdict for the side that has just moved, and so has `own`.
    fn after(&mut self, own: u32, other: u32) -> Verdict {
        if let Some(&verdict) = self.known.get(&(own, other)) {
            return verdict;
        } else if self.has_four(own) {
            return if self.misere { Verdict::Loss } else { Verdict::Win };
        }
        let mut best = None;
        for cell in self.empty(own | other) {
            if best < Some(Verdict::Win) {
                best = best.max(Some(self.after(other | 1 << cell, own)));
            }
        }
        let verdict = match best {
            Some(Verdict::Win) => Verdict::Loss,
            Some(Verdict::Loss) => Verdict::Win,
            _ => Verdict::Tie,
        };
        self.known.insert((own, other), verdict);
        verdict
    }

    /// An unfinished position with `empty` cells left. Some are lopsided, and as most random
    /// positions hold a three that settles them at once, only some may.
    fn sample(&self, empty: usize, rng: &mut Xoshiro256PlusPlus) -> (u32, u32) {
        let mut cells: Vec<usize> = (0..self.cells).collect();
        let (lopsided, most) = (rng.random_ratio(1, 4), if rng.random_ratio(1, 4) { 3 } else { 2 });
        loop {
            cells.shuffle(rng);
            let (mut own, mut other) = (0_u32, 0_u32);
            for cell in &cells {
                let marks = own | 1 << cell;
                let mut live = self.lines.iter().filter(|&line| line & other == 0);
                if live.all(|line| (line & marks).count_ones() <= most) {
                    (own, other) =
                        if lopsided && rng.random() { (marks, other) } else { (other, marks) };
                }
                if (own | other).count_ones() as usize == self.cells - empty {
                    return (own, other);
                }
            }
        }
    }
}

/// One solver answers for every sample, so that what it remembers is tested too.
fn agrees_with_plain_search(columns: usize, rows: usize, misere: bool, most_empty: usize) {
    let (solver, mut plain) =
        (GridSolver::new(columns, rows, misere), Plain::new(columns, rows, misere));
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut met = [false; 3];
    for empty in (1..=most_empty).cycle().take(200) {
        let (own, other) = plain.sample(empty, &mut rng);
        let mut cells: Vec<usize> = plain.empty(own | other).collect();
        let verdicts: Vec<_> =
            cells.iter().map(|cell| plain.after(own | 1 << cell, other)).collect();
        let best = *verdicts.iter().max().unwrap();
        met[best as usize] = true;
        assert_eq!(solver.verdict(own, other, &NEVER), Ok(best), "{own:#x} {other:#x}");
        assert_eq!(solver.verdicts(own, other, &NEVER), Ok(verdicts), "{own:#x} {other:#x}");
        cells.shuffle(&mut rng);
        let keeps = plain.after(own | 1 << cells[0], other) == best;
        assert_eq!(solver.move_reaches(own, other, cells[0], best, &NEVER), Ok(keeps));
    }
    assert_eq!(met, [true; 3]);
}

fn letters(solver: &GridSolver, own: u32, other: u32) -> String {
    let verdicts = solver.verdicts(own, other, &NEVER).unwrap();
    verdicts.into_iter().map(|verdict| ['L', 'T', 'W'][verdict as usize]).collect()
}

const FIRST_MOVES_ON_6X5: &str = concat!("LTTTTL", "TWWWWT", "LTWWTL", "TWWWWT", "LTTTTL");

#[test]
fn agrees_with_plain_search_on_4x4() {
    agrees_with_plain_search(4, 4, false, 11);
}

#[test]
fn agrees_with_plain_search_on_4x4_misere() {
    agrees_with_plain_search(4, 4, true, 11);
}

#[test]
fn agrees_with_plain_search_late_on_5x5() {
    agrees_with_plain_search(5, 5, false, 11);
}

#[test]
fn agrees_with_plain_search_late_on_6x5() {
    agrees_with_plain_search(6, 5, false, 12);
}

#[test]
fn first_moves_have_their_known_verdicts() {
    assert_eq!(letters(&GridSolver::new(4, 4, false), 0, 0), "T".repeat(16));
    assert_eq!(letters(&GridSolver::new(4, 4, true), 0, 0), "T".repeat(16));
    assert_eq!(letters(&GridSolver::new(5, 5, false), 0, 0), "T".repeat(25));
    assert_eq!(letters(&GridSolver::new(6, 5, false), 0, 0), FIRST_MOVES_ON_6X5);
}

#[test]
fn openings_on_5x5_leave_the_known_numbers_of_ties() {
    let solver = GridSolver::new(5, 5, false);
    let mut ties =
        [0, 1, 2, 6, 7, 12].map(|cell| letters(&solver, 0, 1 << cell).matches('T').count());
    ties.sort_unstable();
    assert_eq!(ties, [1, 4, 4, 13, 17, 24]);
}

#[test]
fn reaches_the_known_number_of_positions_on_4x4() {
    /// Positions are numbered in base 3, and `mark` is the digit of the side to move.
    fn count(grid: &Grid, position: &Node, number: usize, mark: usize, seen: &mut [u8]) -> u32 {
        let mut total = 1;
        let threats = position.own.threats(grid);
        for cell in indices(position.empty(grid)) {
            let next = number + mark * 3_usize.pow(cell as u32);
            if seen[next / 8] >> (next % 8) & 1 == 0 {
                seen[next / 8] |= 1 << (next % 8);
                total += match threats >> cell & 1 {
                    0 => count(grid, &position.play(grid, cell), next, 3 - mark, seen),
                    _ => 1,
                };
            }
        }
        total
    }
    let (grid, mut seen) = (Grid::new(4, 4), vec![0; 3_usize.pow(16).div_ceil(8)]);
    assert_eq!(count(&grid, &Node::new(&grid, 0, 0), 0, 1, &mut seen), 9_722_011);
}

#[test]
fn nothing_is_answered_once_stopped() {
    let stop = AtomicBool::new(true);
    for solver in [GridSolver::new(4, 4, true), GridSolver::new(6, 5, false)] {
        assert_eq!(solver.verdict(0, 0, &stop), Err(Cancelled));
        assert_eq!(solver.verdicts(0, 0, &stop), Err(Cancelled));
        assert_eq!(solver.move_reaches(0, 0, 0, Verdict::Tie, &stop), Err(Cancelled));
    }
}

#[test]
fn a_stop_in_the_middle_of_a_search_spoils_no_later_answer() {
    let (solver, stop) = (GridSolver::new(6, 5, false), AtomicBool::new(false));
    let search = solver.search(&stop);
    let start = Node::new(search.grid, 0, 0);
    let corner = search.table.slot(search.grid, &start.play(search.grid, 0), Goal::Win);
    thread::scope(|scope| {
        scope.spawn(|| (0..30).cycle().all(|cell| judge(&search, &start, cell).is_ok()));
        while corner.get().is_none() {
            thread::yield_now();
        }
        stop.store(true, Relaxed);
    });
    assert_eq!(letters(&solver, 0, 0), FIRST_MOVES_ON_6X5);
}

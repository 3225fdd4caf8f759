//! How long four in a row takes to solve. Every sample starts from a solver that knows nothing.
//!
//! The solver is not public, so this compiles its module in.

#![allow(dead_code, unused_imports)]

#[path = "../src/solver/four/mod.rs"]
mod four;

use std::collections::BTreeSet;
use std::fs;
use std::hint::black_box;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use four::Four;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use trebles::solver::Verdict;

const GAMES: u64 = 150;

static NEVER: AtomicBool = AtomicBool::new(false);

/// The marks of the side to move, and of the other.
type Marks = (u32, u32);

#[derive(Clone, Copy)]
struct Board {
    columns: usize,
    rows: usize,
    misere: bool,
}

impl Board {
    fn solver(self) -> Four {
        Four::new(self.columns, self.rows, self.misere)
    }

    fn empty(self, (own, other): Marks) -> Vec<usize> {
        (0..self.columns * self.rows).filter(|cell| (own | other) >> cell & 1 == 0).collect()
    }

    fn has_four(self, marks: u32) -> bool {
        let columns = self.columns;
        let starts = |step| (0..4).fold(marks, |starts, k| starts & marks >> (k * step));
        let left: u32 =
            (0..self.rows).map(|row| ((1 << (columns - 3)) - 1) << (row * columns)).sum();
        starts(columns) | (starts(1) | starts(columns + 1)) & left | starts(columns - 1) & left << 3
            != 0
    }

    /// Every position with up to two marks.
    fn openings(self) -> BTreeSet<Marks> {
        let next = |marks: Marks| self.empty(marks).into_iter().map(move |cell| play(marks, cell));
        next((0, 0)).flat_map(next).chain(next((0, 0))).chain([(0, 0)]).collect()
    }

    /// The unfinished positions of a game in which none, half or all of the moves are sound ones.
    fn game(self, seed: u64, four: &mut Four) -> Vec<Marks> {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let (mut marks, mut positions) = ((0, 0), Vec::new());
        while !self.has_four(marks.1) && !self.empty(marks).is_empty() {
            positions.push(marks);
            let mut cells = self.empty(marks);
            cells.shuffle(&mut rng);
            let cell = match rng.random_ratio(seed as u32 % 3, 2) {
                true => four.sound_move(marks.0, marks.1, &cells, &NEVER).unwrap().0,
                false => cells[0],
            };
            marks = play(marks, cell);
        }
        positions
    }

    /// With x to move.
    fn draw(self, (own, other): Marks) -> String {
        let mark = |cell| ['.', 'x', 'o'][(own >> cell & 1 | (other >> cell & 1) << 1) as usize];
        let row = |row| (0..self.columns).map(|column| mark(row * self.columns + column)).collect();
        (0..self.rows).map(row).collect::<Vec<String>>().join("/")
    }

    /// Prints the mean and the worst. The slowest few are timed thrice more, and their medians
    /// count, because one sample among thousands is sure to have been interrupted.
    fn report(self, what: &str, positions: &BTreeSet<Marks>, work: impl Fn(&mut Four, Marks)) {
        let time = |marks| {
            let start = Instant::now();
            work(&mut self.solver(), marks);
            start.elapsed()
        };
        let mut samples: Vec<_> = positions.iter().map(|&marks| (time(marks), marks)).collect();
        samples.sort();
        let mean = samples.iter().map(|sample| sample.0).sum::<Duration>() / samples.len() as u32;
        let again = samples.iter().rev().take(30).map(|&(_, marks)| {
            let mut times = [(); 3].map(|()| time(marks));
            times.sort();
            (times[1], marks)
        });
        let (worst, at) = again.max().unwrap();
        println!("  {what:<19} mean {mean:>8.1?}  slowest {worst:>8.1?}  {}", self.draw(at));
    }

    fn measure(self, what: &str, positions: &BTreeSet<Marks>) {
        println!(" {what}, {} in all", positions.len());
        self.report("a sound move", positions, |four, (own, other)| {
            // Edges first, where few moves are sound, to make the choice a costly one.
            let off_centre = |at: usize, size: usize| (2 * at + 1).abs_diff(size).pow(2);
            let mut cells = self.empty((own, other));
            cells.sort_by_key(|cell| {
                !(off_centre(cell % self.columns, self.columns)
                    + off_centre(cell / self.columns, self.rows))
            });
            black_box(four.sound_move(own, other, &cells, &NEVER));
        });
        self.report("values of all moves", positions, |four, (own, other)| {
            black_box(four.verdicts(own, other, &NEVER));
        });
    }
}

fn play((own, other): Marks, cell: usize) -> Marks {
    (other, own | 1 << cell)
}

/// In megabytes, where the system tells.
fn peak_memory() -> Option<f64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(line.split_whitespace().next()?.parse::<f64>().ok()? * 1024.0 / 1e6)
}

fn main() {
    let before = peak_memory();
    // Smallest first, since the peak never falls.
    for (columns, rows, misere) in [(4, 4, false), (4, 4, true), (5, 5, false), (6, 5, false)] {
        let board = Board { columns, rows, misere };
        println!("{columns}x{rows}{}", if misere { " misere" } else { "" });
        let games = {
            let mut four = board.solver();
            (0..GAMES).flat_map(|seed| board.game(seed, &mut four)).collect()
        };
        let openings = board.openings();
        board.measure("The empty board", &BTreeSet::from([(0, 0)]));
        board.measure("Positions with up to two marks", &openings);
        board.measure(&format!("Later positions of {GAMES} games"), &(&games - &openings));
        if let Some((peak, before)) = peak_memory().zip(before) {
            println!(" Peak memory {peak:.1} MB, of which {before:.1} MB before any solver\n");
        }
    }
}

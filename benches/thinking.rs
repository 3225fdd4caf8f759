//! How long the computer thinks. Every sample starts from a solver that knows nothing.
//!
//! The opponents and puzzles are not public, so this compiles their modules in.

#![allow(dead_code, unused_imports, clippy::wrong_self_convention)]

#[path = "../src/game/mod.rs"]
mod game;
#[path = "../src/play/mod.rs"]
mod play;
#[path = "../src/solver/mod.rs"]
mod solver;
#[path = "../src/testing.rs"]
mod testing;

use std::collections::BTreeSet;
use std::hint::black_box;
use std::time::{Duration, Instant};

use game::{Game, Position, Row, Rule};
use play::{Engine, Grade, Level, Match, Puzzle, Review, Setup, Timeline};
use solver::NimTable;
use testing::plain_table;

fn time<T>(work: impl FnOnce() -> T) -> (Duration, T) {
    let start = Instant::now();
    let result = black_box(work());
    (start.elapsed(), result)
}

/// The median of three runs, each with a fresh engine.
fn first_use<T>(work: impl Fn(&mut Engine) -> T) -> Duration {
    let mut times = [0, 1, 2].map(|seed| {
        let mut engine = Engine::new(seed);
        time(|| work(&mut engine)).0
    });
    times.sort();
    times[1]
}

/// One seeded game on every playable board.
fn games() -> Vec<Match> {
    let mut engine = Engine::new(0);
    let kinds = Game::ALL.into_iter().flat_map(|game| Rule::ALL.map(|rule| (game, rule)));
    let boards = kinds.flat_map(|(game, rule)| {
        game.sizes(rule).map(move |size| Position::nearest(game, size, rule))
    });
    let play = |board| {
        let mut timeline = Timeline::new(board);
        while let Some(cell) = engine.choose(&timeline.position(), Level::Medium) {
            timeline.play(cell).unwrap();
        }
        Match::resume(Setup::challenge(board), timeline, false)
    };
    boards.map(play).collect()
}

fn report(what: &str, samples: impl Iterator<Item = (Duration, Position)>) {
    let (worst, at) = samples.max_by_key(|sample| sample.0).unwrap();
    println!(
        "{what:<22} slowest {worst:>9.1?}  ({:?}, {:?}, {} cells)",
        at.game(),
        at.rule(),
        at.size()
    );
}

fn replies() {
    let games = games();
    let positions: Vec<Position> =
        games.iter().flat_map(|game| game.timeline().positions()).collect();
    println!("First use, over {} positions of {} boards:", positions.len(), games.len());
    let each = || positions.iter().copied();
    report(
        "perfect reply",
        each().map(|p| (first_use(|engine| engine.choose(&p, Level::Perfect)), p)),
    );
    report("tip", each().map(|p| (first_use(|engine| engine.advise(&p)), p)));
    report("values", each().map(|p| (first_use(|engine| engine.solver.analyse(&p)), p)));
    report(
        "review",
        games.iter().map(|game| (first_use(|engine| Review::new(game, engine)), game.position())),
    );
}

fn puzzles() {
    println!("\nPuzzles, slowest grade:");
    for game in Game::ALL {
        let (mut fresh, mut used_up) = (Duration::ZERO, Duration::ZERO);
        for grade in (1..=Grade::TOP).map(Grade::new) {
            let (mut seen, mut engine) = (BTreeSet::new(), Engine::new(0));
            fresh = fresh.max(first_use(|engine| Puzzle::find(game, grade, &seen, engine)));
            while let Some(puzzle) = Puzzle::find(game, grade, &seen, &mut engine) {
                seen.insert(puzzle.key());
            }
            // The worst case: every position is tried in vain, and the grade starts again.
            used_up = used_up.max(first_use(|engine| {
                Puzzle::find(game, grade, &seen, engine)
                    .or_else(|| Puzzle::find(game, grade, &BTreeSet::new(), engine))
            }));
        }
        println!("{:<22} fresh {fresh:.1?}, used up {used_up:.1?}", format!("{game:?}"));
    }
}

fn table() {
    let fast_table = || {
        let mut table = NimTable::default();
        (0..=Row::MAX_SIZE).map(|len| table.value(len)).collect::<Vec<_>>()
    };
    let (fast, ours) = (0..3).map(|_| time(fast_table)).min().unwrap();
    let (plain, theirs) =
        (0..3).map(|_| time(|| plain_table(black_box(Row::MAX_SIZE)))).min().unwrap();
    assert!(ours == theirs, "the tables differ");
    println!(
        "\nNim-values to 100,000 (best of 3; the greatest is {}):",
        ours.iter().max().unwrap()
    );
    println!(
        "table {fast:.2?}, plain recurrence {plain:.2?}: {:.1} times faster",
        plain.div_duration_f64(fast)
    );
}

fn main() {
    replies();
    puzzles();
    table();
}

//! Puzzles, found by the solver among all small positions and graded by what makes them hard.

use std::collections::BTreeSet;

use rand::RngExt;
use rustc_hash::FxHashSet;

use super::Engine;
use super::traps::sensible;
use crate::game::{Cell, Game, Mark, Position, Rule, notation};
use crate::solver::{Move, Solver, Verdict, has_runs};

/// One puzzle in this many is under the misère rule, while its grade has some left.
const MISERE_ONE_IN: u32 = 4;

/// Difficulty, from 1 to [`Grade::TOP`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Grade(u8);

impl Grade {
    pub(crate) const TOP: u8 = 5;

    /// The nearest grade to `number`.
    pub(crate) fn new(number: u8) -> Self {
        Self(number.clamp(1, Self::TOP))
    }

    pub(crate) fn number(self) -> u8 {
        self.0
    }
}

/// What the player is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Task {
    /// Every winning move wins in this many of the player's moves.
    WinIn(u8),
    Win,
    /// Exactly one move does not lose.
    SaveTie,
}

/// A position in which few of the plausible moves work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Puzzle {
    pub(crate) position: Position,
    pub(crate) task: Task,
    pub(crate) grade: Grade,
}

impl Puzzle {
    /// A puzzle of `grade` whose key is not in `seen`, or `None` if the grade is used up.
    ///
    /// It tries each of a fixed set of positions at most once, in random order.
    pub(crate) fn find(
        game: Game,
        grade: Grade,
        seen: &BTreeSet<String>,
        engine: &mut Engine,
    ) -> Option<Self> {
        let mut rules = Rule::ALL;
        if engine.rng.random_ratio(1, MISERE_ONE_IN) {
            rules.reverse();
        }
        rules.into_iter().find_map(|rule| {
            let mut pool = candidates(game, rule);
            while !pool.is_empty() {
                let position = pool.swap_remove(engine.rng.random_range(0..pool.len()));
                let puzzle = Self::pose(position, &mut engine.solver);
                if let Some(puzzle) =
                    puzzle.filter(|p| p.grade == grade && !seen.contains(&p.key()))
                {
                    return Some(puzzle);
                }
            }
            None
        })
    }

    /// The puzzle that everybody gets on the day numbered `day`.
    pub(crate) fn daily(game: Game, day: i64) -> Option<Self> {
        let seed = (day.cast_unsigned() << 8) | game as u64;
        let grade = Grade::new(2 + day.rem_euclid(3) as u8);
        Self::find(game, grade, &BTreeSet::new(), &mut Engine::new(seed))
    }

    /// A name that this puzzle shares with its mirror images alone.
    pub(crate) fn key(&self) -> String {
        let board = notation::spell(&notation::marks(&self.position.canonical(), Mark::X));
        if self.position.rule() == Rule::Misere { board + "m" } else { board }
    }

    /// The puzzle that `position` poses, if it poses one.
    fn pose(position: Position, solver: &mut Solver) -> Option<Self> {
        let plausible = sensible(&position);
        let verdict = solver.verdict(&position);
        if plausible.len() < 3 || verdict == Verdict::Loss {
            return None;
        }
        let analysis = solver.analyse(&position);
        let options = || analysis.moves().iter().filter(|option| plausible.contains(option.cell));
        let right = analysis.best().count();
        if 2 * right > plausible.len() {
            return None;
        }
        let moves = |option: &Move| option.value.winners_moves();
        let (task, depth) = if verdict == Verdict::Tie {
            // A tie is as deep as the best hidden of the losses beside it.
            ((right == 1).then_some(Task::SaveTie)?, options().filter_map(moves).max()?)
        } else {
            let depth = moves(analysis.principal()?)?;
            let exact =
                position.strip().is_none() && analysis.best().all(|m| moves(m) == Some(depth));
            (if exact { Task::WinIn(depth) } else { Task::Win }, depth)
        };
        // A three that is there for the taking is no puzzle.
        if analysis.principal()?.plies() == Some(1) {
            return None;
        }

        let grade = grade(&position, depth.into(), plausible.len(), right);
        Some(Self { position, task, grade })
    }
}

/// Difficulty grows with the depth in the winner's moves, the plausible moves for each right one,
/// the number of runs, and the unfamiliar misère rule. The steps spread each game's puzzles over
/// all five grades.
fn grade(position: &Position, depth: usize, plausible: usize, right: usize) -> Grade {
    let runs = if has_runs(position) { position.runs().count() } else { 0 };
    let reversed = if position.rule() == Rule::Misere { 6 } else { 0 };
    let score = 4 * depth + (2 * plausible / right).min(16) + 2 * runs + reversed;
    let steps = match position.game() {
        Game::TicTacToe => [16, 18, 20, 24],
        Game::Treblecross => [20, 23, 27, 32],
    };
    Grade::new(1 + steps.into_iter().filter(|&step| score >= step).count() as u8)
}

/// The positions that puzzles are drawn from, one of each set of mirror images. Sensible play
/// reaches them all, and each fits an 80-column window whole.
fn candidates(game: Game, rule: Rule) -> Vec<Position> {
    let (sizes, most_marks) = match (game, rule) {
        (Game::TicTacToe, _) => (9..=9, 6),
        (Game::Treblecross, Rule::Normal) => (7..=24, 3),
        (Game::Treblecross, Rule::Misere) => (6..=11, 5),
    };
    let mut all: Vec<Position> = sizes.map(|size| Position::nearest(game, size, rule)).collect();
    let mut seen = FxHashSet::default();
    let mut next = 0;
    while let Some(&position) = all.get(next).filter(|p| p.marked().len() < most_marks) {
        let options = sensible(&position);
        let quiet = |(cell, after): &(Cell, Position)| {
            options.contains(*cell) && after.outcome().is_none() && seen.insert(after.canonical())
        };
        all.extend(position.children().filter(quiet).map(|(_, after)| after));
        next += 1;
    }
    all
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, HashSet};

    use super::*;
    use crate::play::{Drill, Format};

    fn census(game: Game) -> BTreeMap<Grade, usize> {
        let mut solver = Solver::new();
        let mut counts = BTreeMap::new();
        let positions = Rule::ALL.into_iter().flat_map(|rule| candidates(game, rule));
        for puzzle in positions.filter_map(|position| Puzzle::pose(position, &mut solver)) {
            *counts.entry(puzzle.grade).or_default() += 1;
        }
        println!("{game:?}: {counts:?}");
        counts
    }

    #[test]
    fn a_thousand_puzzles_of_each_game_are_sound_and_judged_rightly() {
        for game in Game::ALL {
            let mut kinds = HashSet::new();
            for seed in 0..1000 {
                let engine = &mut Engine::new(seed);
                let grade = Grade::new(1 + (seed % 5) as u8);
                let puzzle = Puzzle::find(game, grade, &BTreeSet::new(), engine).unwrap();
                let analysis = engine.solver.analyse(&puzzle.position);
                let best: Vec<_> = analysis.best().map(|option| option.value).collect();
                assert!(!best.is_empty() && 2 * best.len() <= sensible(&puzzle.position).len());
                let won = analysis.verdict() == Some(Verdict::Win);
                assert!(match puzzle.task {
                    Task::SaveTie => !won && best.len() == 1,
                    Task::WinIn(n) => won && best.iter().all(|v| v.winners_moves() == Some(n)),
                    Task::Win => won,
                });
                assert_eq!((puzzle.position.game(), puzzle.grade), (game, grade));
                Drill::new(puzzle.position, Format::PlayOut, engine).check(engine);
                kinds.insert((puzzle.task, puzzle.position.rule()));
            }
            let wanted: &[_] = match game {
                Game::TicTacToe => &[Task::WinIn(2), Task::WinIn(3), Task::SaveTie],
                Game::Treblecross => &[Task::Win],
            };
            for (&task, rule) in wanted.iter().flat_map(|task| Rule::ALL.map(|rule| (task, rule))) {
                assert!(kinds.contains(&(task, rule)), "{task:?} {rule:?}");
            }
        }
    }

    #[test]
    fn every_grade_is_stocked() {
        for (game, counts) in Game::ALL.map(|game| (game, census(game))) {
            let first =
                |seed| Puzzle::find(game, Grade::new(1), &BTreeSet::new(), &mut Engine::new(seed));
            let normal =
                (0..40).filter_map(first).filter(|puzzle| puzzle.position.rule() == Rule::Normal);
            assert!(normal.count() > 20, "a newcomer should mostly meet the normal rule");
            assert!(counts.len() == 5 && counts.values().all(|&count| count >= 10), "{counts:?}");
        }
    }

    #[test]
    fn a_grade_is_used_up_only_after_every_puzzle_in_it() {
        let engine = &mut Engine::new(0);
        for (grade, count) in census(Game::TicTacToe) {
            let (mut seen, mut shapes) = (BTreeSet::new(), HashSet::new());
            while let Some(puzzle) = Puzzle::find(Game::TicTacToe, grade, &seen, engine) {
                assert!(seen.insert(puzzle.key()) && shapes.insert(puzzle.position.canonical()));
            }
            assert_eq!(seen.len(), count);
        }
    }

    #[test]
    fn the_daily_puzzle_changes_from_day_to_day() {
        let keys = (20_000..20_030).map(|day| Puzzle::daily(Game::Treblecross, day).unwrap().key());
        assert!(keys.collect::<HashSet<_>>().len() > 25);
    }
}

//! What each grade asks of a position, which is data in `assets/grades.json`, and how positions
//! are drawn.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use serde::Deserialize;

use super::Grade;
use super::effort::Measure;
use crate::game::{Board, Game, Position, Rule};
use crate::solver::{self, sensible};

const SOURCE: &str = include_str!("../../../assets/grades.json");

/// How hard one game is under one rule.
#[derive(Deserialize)]
struct Grades {
    game: String,
    rule: String,
    measure: Measure,
    grades: [GradeSpec; Grade::TOP as usize],
}

impl Grades {
    /// `None` if `game` is not played by `rule`. The tests see to it that the file can be read.
    fn of(game: Game, rule: Rule) -> Option<&'static Self> {
        static ALL: LazyLock<Vec<Grades>> =
            LazyLock::new(|| serde_json::from_str(SOURCE).unwrap_or_default());
        ALL.iter().find(|grades| grades.game == game.info().id && grades.rule == rule.id())
    }
}

/// One grade of one game.
#[derive(Clone, Deserialize)]
pub(super) struct GradeSpec {
    /// The size of the board.
    cells: RangeInclusive<usize>,
    marks: RangeInclusive<usize>,
    /// By the game's [`Measure`].
    pub(super) effort: RangeInclusive<usize>,
    /// The fewest plausible moves for each one that wins.
    pub(super) odds: usize,
    /// Whether a mark may shorten a run instead of splitting it, on a board that has runs.
    #[serde(default)]
    any_marks: bool,
}

/// Random numbers that are the same on every platform, and with every version of `rand`.
pub(super) struct StableRng(Xoshiro256PlusPlus);

impl StableRng {
    /// The numbers that follow from `seed`.
    pub(super) fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    fn pick<T>(&mut self, mut items: impl Iterator<Item = T> + Clone) -> Option<T> {
        let index = self.0.next_u64().checked_rem(items.clone().count() as u64)?;
        items.nth(index as usize)
    }
}

impl GradeSpec {
    /// `None` if `game` is not played by `rule`.
    pub(super) fn of(game: Game, rule: Rule, grade: Grade) -> Option<&'static Self> {
        Grades::of(game, rule)?.grades.get(usize::from(grade.number()) - 1)
    }

    /// The grade nearest to `wanted` that is played on `board`, kept to that board. A board that
    /// is larger than any in the grades has the grades of the largest.
    pub(super) fn on(board: Board, wanted: Grade) -> Option<(Self, Grade)> {
        let graded = |grade| Some((Self::of(board.game(), board.rule(), grade)?, grade));
        let all = (1..=Grade::TOP).map(Grade::new).filter_map(graded);
        let size = all.clone().map(|(spec, _)| *spec.cells.end()).max()?.min(board.size());
        let (spec, grade) = all
            .filter(|(spec, _)| spec.cells.contains(&size))
            .min_by_key(|(_, grade)| grade.number().abs_diff(wanted.number()))?;
        Some((Self { cells: board.size()..=board.size(), ..spec.clone() }, grade))
    }

    /// Any position on `board` in which at least half of the plausible moves fail.
    pub(super) fn any(board: Board) -> (Self, Grade) {
        let size = board.size();
        let (cells, marks, effort) = (size..=size, 0..=size / 2, 0..=usize::MAX);
        (Self { cells, marks, effort, odds: 2, any_marks: true }, grade_of(board))
    }

    /// Whether it is played on one size of board only.
    pub(super) fn has_one_board(&self) -> bool {
        self.cells.start() == self.cells.end()
    }

    /// One of the boards that this grade is played on.
    pub(super) fn board(&self, game: Game, rule: Rule, rng: &mut StableRng) -> Option<Board> {
        rng.pick(Board::all(game, rule).filter(|board| self.cells.contains(&board.size())))
    }

    /// A position after random sensible moves. `None` if they made a line, or if a mark had to
    /// split a run and did not.
    pub(super) fn draw(&self, board: Board, rng: &mut StableRng) -> Option<Position> {
        let mut position = board.empty();
        for _ in 0..rng.pick(self.marks.clone())? {
            position = position.play(rng.pick(sensible(&position).iter())?).ok()?;
        }
        let unsplit = !self.any_marks
            && solver::runs(&position).is_some_and(|runs| runs.count() <= position.marked().len());
        (position.finished().is_empty() && !unsplit).then_some(position)
    }
}

/// How effort is measured on `board`.
pub(super) fn measure(board: Board) -> Option<Measure> {
    Some(Grades::of(board.game(), board.rule())?.measure)
}

/// The lowest grade that is played on boards as large as `board`.
pub(super) fn grade_of(board: Board) -> Grade {
    let fits = |&grade: &Grade| {
        let spec = GradeSpec::of(board.game(), board.rule(), grade);
        spec.is_some_and(|spec| board.size() <= *spec.cells.end())
    };
    (1..Grade::TOP).map(Grade::new).find(fits).unwrap_or(Grade::new(Grade::TOP))
}

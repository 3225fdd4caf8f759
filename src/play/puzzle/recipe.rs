//! What each grade asks of a position, and how positions are drawn.

use std::ops::RangeInclusive;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::Grade;
use crate::game::{Board, Game, Position, Rule};
use crate::play::sensible;
use crate::solver;

/// One grade of one game.
#[derive(Clone)]
pub(super) struct Recipe {
    /// The cells of the board.
    sizes: RangeInclusive<usize>,
    marks: RangeInclusive<usize>,
    /// In the board's own measure: see [`super::effort`].
    pub(super) effort: RangeInclusive<usize>,
    /// The fewest plausible moves for each one that wins.
    pub(super) odds: usize,
    /// Whether each mark must split a run, on a board that has runs.
    splits: bool,
}

type Grades = [Recipe; Grade::TOP as usize];

const fn recipe(
    sizes: RangeInclusive<usize>,
    marks: RangeInclusive<usize>,
    effort: RangeInclusive<usize>,
    odds: usize,
) -> Recipe {
    Recipe { sizes, marks, effort, odds, splits: true }
}

const GRID: Grades = [
    recipe(9..=16, 2..=10, 2..=2, 2),
    recipe(9..=25, 2..=9, 3..=3, 2),
    recipe(25..=25, 10..=14, 3..=3, 6),
    recipe(30..=30, 10..=14, 3..=3, 6),
    recipe(25..=25, 8..=13, 4..=4, 5),
    recipe(30..=30, 10..=14, 4..=4, 6),
    recipe(25..=25, 8..=12, 5..=5, 6),
    recipe(30..=30, 10..=14, 5..=5, 8),
    recipe(30..=30, 10..=14, 6..=6, 8),
    recipe(30..=30, 9..=13, 7..=9, 6),
];

const MISERE_GRID: Grades = [
    recipe(9..=9, 4..=6, 1..=2, 2),
    recipe(16..=16, 12..=12, 8..=9, 2),
    recipe(16..=16, 11..=11, 10..=11, 2),
    recipe(16..=16, 10..=10, 12..=13, 2),
    recipe(16..=16, 9..=9, 14..=14, 2),
    recipe(16..=16, 9..=9, 15..=15, 3),
    recipe(16..=16, 8..=8, 16..=17, 3),
    recipe(16..=16, 7..=7, 18..=18, 3),
    recipe(16..=16, 7..=7, 19..=19, 3),
    recipe(16..=16, 6..=6, 20..=21, 2),
];

const STRIP: Grades = [
    // Shorter strips, or fewer runs, would leave this grade under 70 different puzzles.
    recipe(25..=38, 2..=3, 0..=1, 2),
    recipe(24..=38, 2..=3, 2..=2, 3),
    recipe(31..=44, 2..=2, 3..=3, 3),
    recipe(40..=48, 3..=3, 3..=3, 4),
    recipe(40..=50, 2..=3, 4..=5, 4),
    recipe(50..=54, 3..=3, 4..=5, 6),
    recipe(54..=57, 3..=3, 4..=5, 8),
    recipe(57..=60, 3..=3, 5..=5, 10),
    recipe(55..=60, 4..=4, 4..=5, 10),
    recipe(57..=60, 4..=5, 5..=5, 14),
];

const MISERE_STRIP: Grades = [
    recipe(10..=14, 5..=8, 1..=1, 2),
    recipe(9..=12, 2..=4, 2..=2, 2),
    recipe(13..=15, 5..=7, 2..=2, 3),
    recipe(12..=14, 2..=4, 3..=3, 3),
    recipe(15..=17, 4..=6, 3..=3, 4),
    recipe(14..=16, 3..=4, 4..=4, 4),
    recipe(17..=19, 4..=6, 4..=4, 5),
    recipe(17..=18, 3..=4, 5..=5, 5),
    recipe(19..=20, 4..=6, 5..=5, 6),
    recipe(19..=20, 2..=3, 6..=7, 5),
];

const NOTAKTO: Grades = [
    recipe(18..=18, 7..=10, 2..=5, 2),
    recipe(18..=18, 6..=8, 6..=8, 3),
    recipe(27..=27, 11..=14, 4..=7, 3),
    recipe(18..=18, 4..=6, 9..=14, 3),
    recipe(27..=27, 10..=12, 8..=10, 4),
    recipe(27..=27, 8..=10, 11..=14, 4),
    recipe(27..=27, 6..=8, 15..=20, 5),
    recipe(36..=36, 11..=14, 14..=18, 6),
    recipe(36..=36, 8..=11, 19..=25, 8),
    recipe(45..=45, 12..=15, 22..=28, 10),
];

/// Random numbers that are the same on every platform, and with every version of `rand`.
pub(super) struct Dice(Xoshiro256PlusPlus);

impl Dice {
    pub(super) fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    fn pick<T>(&mut self, mut items: impl Iterator<Item = T> + Clone) -> Option<T> {
        let index = self.0.next_u64().checked_rem(items.clone().count() as u64)?;
        items.nth(index as usize)
    }
}

impl Recipe {
    /// `None` if `game` is not played by `rule`.
    pub(super) fn of(game: Game, rule: Rule, grade: Grade) -> Option<&'static Self> {
        let grades: &'static Grades = match (game, rule) {
            (Game::TicTacToe, Rule::Normal) => &GRID,
            (Game::TicTacToe, Rule::Misere) => &MISERE_GRID,
            (Game::Treblecross, Rule::Normal) => &STRIP,
            (Game::Treblecross, Rule::Misere) => &MISERE_STRIP,
            (Game::Notakto, Rule::Normal) => &NOTAKTO,
            (Game::Notakto, Rule::Misere) | (Game::ConnectFour, _) => return None,
        };
        grades.get(usize::from(grade.number()) - 1)
    }

    /// The grade nearest to `wanted` that is played on `board`, kept to that board. A board that
    /// is larger than any in the grades has the grades of the largest.
    pub(super) fn on(board: Board, wanted: Grade) -> Option<(Self, Grade)> {
        let graded = |grade| Some((Self::of(board.game(), board.rule(), grade)?, grade));
        let all = (1..=Grade::TOP).map(Grade::new).filter_map(graded);
        let size = all.clone().map(|(recipe, _)| *recipe.sizes.end()).max()?.min(board.size());
        let (recipe, grade) = all
            .filter(|(recipe, _)| recipe.sizes.contains(&size))
            .min_by_key(|(_, grade)| grade.number().abs_diff(wanted.number()))?;
        Some((Self { sizes: board.size()..=board.size(), ..recipe.clone() }, grade))
    }

    /// Any position on `board` in which at least half of the plausible moves fail.
    pub(super) fn any(board: Board) -> (Self, Grade) {
        let size = board.size();
        let loose = recipe(size..=size, 0..=size / 2, 0..=usize::MAX, 2);
        (Self { splits: false, ..loose }, grade_of(board))
    }

    pub(super) fn has_one_board(&self) -> bool {
        self.sizes.start() == self.sizes.end()
    }

    /// One of the boards that this grade is played on.
    pub(super) fn board(&self, game: Game, rule: Rule, dice: &mut Dice) -> Option<Board> {
        dice.pick(Board::all(game, rule).filter(|board| self.sizes.contains(&board.size())))
    }

    /// A position after random sensible moves. `None` if they made a line, or if a mark had to
    /// split a run and did not.
    pub(super) fn draw(&self, board: Board, dice: &mut Dice) -> Option<Position> {
        let mut position = board.empty();
        for _ in 0..dice.pick(self.marks.clone())? {
            position = position.play(dice.pick(sensible(&position).iter())?).ok()?;
        }
        let unsplit = self.splits
            && solver::has_runs(board)
            && position.runs().count() <= position.marked().len();
        (position.finished().is_empty() && !unsplit).then_some(position)
    }
}

/// The lowest grade that is played on boards as large as `board`.
pub(super) fn grade_of(board: Board) -> Grade {
    let fits = |&grade: &Grade| {
        let recipe = Recipe::of(board.game(), board.rule(), grade);
        recipe.is_some_and(|recipe| board.size() <= *recipe.sizes.end())
    };
    (1..Grade::TOP).map(Grade::new).find(fits).unwrap_or(Grade::new(Grade::TOP))
}

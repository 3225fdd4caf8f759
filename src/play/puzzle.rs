//! Puzzles: random positions that meet what a grade asks, and in which few moves work.

mod effort;
mod grades;
mod key;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::Engine;
use crate::game::{Board, Cells, Game, Geometry, Position, Rule, Seat};
use crate::solver::{Analysis, Move, Solver, Verdict, connect4, sensible};
use grades::{GradeSpec, StableRng};

/// How many boards are tried before a grade counts as used up.
const BOARDS: usize = 40;
/// How many positions are drawn on each. Staying with a board gives those on which puzzles are
/// rare their share.
const DRAWS: usize = 500;
/// The grades of a day's puzzles.
const DAILY_GRADES: [u8; Puzzle::DAILY] = [1, 3, 4, 6, 8];
/// No first puzzle of a day comes round again in fewer days than this.
const DAILY_CYCLE: i64 = 10;

/// Difficulty, from 1 to [`Grade::TOP`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Grade(u8);

impl Grade {
    /// The number of the hardest grade.
    pub(crate) const TOP: u8 = 10;

    /// The nearest grade to `number`.
    pub(crate) fn new(number: u8) -> Self {
        Self(number.clamp(1, Self::TOP))
    }

    /// From 1 to [`Grade::TOP`].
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
    /// Several moves do not lose. Only a puzzle of one's own asks for this.
    HoldTie,
}

/// A position, and what is to be made of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Puzzle {
    pub(crate) position: Position,
    pub(crate) task: Task,
    pub(crate) grade: Grade,
}

impl Puzzle {
    /// How many puzzles a day has.
    pub(crate) const DAILY: usize = 5;

    /// A puzzle of `grade` whose key is not in `seen`, or `None` if none turns up.
    pub(crate) fn find(
        game: Game,
        rule: Rule,
        grade: Grade,
        seen: &BTreeSet<String>,
        engine: &mut Engine,
    ) -> Option<Self> {
        Self::unseen(game, rule, GradeSpec::of(game, rule, grade)?, grade, seen, engine)
    }

    /// The same on `board` alone, at the nearest grade that is played on it. Failing that, any
    /// puzzle will do. Only the strips of 3 and 6 have none.
    pub(crate) fn find_on(
        board: Board,
        grade: Grade,
        seen: &BTreeSet<String>,
        engine: &mut Engine,
    ) -> Option<Self> {
        let mut specs = GradeSpec::on(board, grade).into_iter().chain([GradeSpec::any(board)]);
        specs.find_map(|(spec, grade)| {
            Self::unseen(board.game(), board.rule(), &spec, grade, seen, engine)
        })
    }

    /// The puzzle that everybody gets at `index` on the day numbered `day`. With no `game`, the
    /// games take turns.
    pub(crate) fn daily(
        game: Option<Game>,
        day: i64,
        index: usize,
        engine: &mut Engine,
    ) -> Option<Self> {
        let grade = Self::daily_grade(index)?;
        let rng = StableRng::new(key::hash([day as u128, index as u128, game.is_some().into()]));
        let game = game.unwrap_or(Self::daily_game(day, index));
        // The lowest grade has the fewest puzzles, so they are shared out among the days.
        let share = day.rem_euclid(DAILY_CYCLE) as u64;
        let due = |position: &Position| index > 0 || look(position) % DAILY_CYCLE as u64 == share;
        let spec = GradeSpec::of(game, Rule::Normal, grade)?;
        Self::search(game, Rule::Normal, spec, grade, rng, due, &mut engine.solver)
    }

    /// The grade of the puzzle at `index` on any day.
    pub(crate) fn daily_grade(index: usize) -> Option<Grade> {
        DAILY_GRADES.get(index).copied().map(Grade::new)
    }

    /// The game whose turn it is at `index` on the day numbered `day`.
    pub(crate) fn daily_game(day: i64, index: usize) -> Game {
        let games = Game::ALL.len();
        Game::ALL[(day.rem_euclid(games as i64) as usize + index) % games]
    }

    /// The puzzle that an unfinished `position` poses. Its grade goes by the board alone.
    ///
    /// # Errors
    ///
    /// The most stubborn move, if the position is lost.
    pub(crate) fn own(position: Position, solver: &mut Solver) -> Result<Self, Move> {
        let analysis = solver.analyse(&position);
        let task = match analysis.principal() {
            Some(best) if best.verdict() == Verdict::Loss => return Err(*best),
            Some(best) if best.verdict() == Verdict::Win => win_task(position.board(), &analysis),
            _ if analysis.best().count() == 1 => Task::SaveTie,
            _ => Task::HoldTie,
        };
        Ok(Self { position, task, grade: grades::grade_of(position.board()) })
    }

    /// A short name that this puzzle shares with those that are the same but for symmetry.
    pub(crate) fn key(&self) -> String {
        key::spell(&self.position)
    }

    fn unseen(
        game: Game,
        rule: Rule,
        spec: &GradeSpec,
        grade: Grade,
        seen: &BTreeSet<String>,
        engine: &mut Engine,
    ) -> Option<Self> {
        // With the count hashed in, one seed does not draw the same positions over and over.
        let rng = StableRng::new(key::hash([engine.seed().into(), seen.len() as u128]));
        let unseen = |position: &Position| !seen.contains(&key::spell(position));
        Self::search(game, rule, spec, grade, rng, unseen, &mut engine.solver)
    }

    /// The first position drawn that is `wanted` and poses a puzzle of `grade`. Only exact values
    /// decide, so what the solver remembers makes no difference.
    fn search(
        game: Game,
        rule: Rule,
        spec: &GradeSpec,
        grade: Grade,
        mut rng: StableRng,
        wanted: impl Fn(&Position) -> bool,
        solver: &mut Solver,
    ) -> Option<Self> {
        let mut tried = FxHashSet::default();
        for _ in 0..BOARDS {
            let board = spec.board(game, rule, &mut rng)?;
            let mut any_drawn = false;
            let drawn = (0..DRAWS).filter_map(|_| spec.draw(board, &mut rng));
            for position in drawn.filter(|&position| tried.insert(position)) {
                let task = wanted(&position).then(|| pose(&position, spec, solver)).flatten();
                if solver.is_cancelled() {
                    return None;
                }
                if let Some(task) = task {
                    return Some(Self { position, task, grade });
                }
                any_drawn = true;
            }
            if !any_drawn && spec.has_one_board() {
                break;
            }
        }
        None
    }
}

/// A number for `position` and its mirror images. Unlike its key, it tells apart strips with the
/// same runs, of which the first grade has too few to share out.
fn look(position: &Position) -> u64 {
    let [first, second] = Seat::BOTH.map(|seat| position.canonical().marks(seat).0);
    key::hash([position.size() as u128, first, second]) >> 16
}

/// What `position` asks for, if it is as hard as `spec` says.
fn pose(position: &Position, spec: &GradeSpec, solver: &mut Solver) -> Option<Task> {
    let plausible = sensible(position);
    let at_once = position.board().line_wins() && !position.completing(position.turn()).is_empty();
    if at_once || plausible.len() < spec.odds.max(3) {
        return None;
    }
    // The effort comes first, since on a slow board it costs far less than a verdict.
    let measure = grades::measure(position.board())?;
    let effort = measure.of(position, &spec.effort, solver)?;
    spec.effort.contains(&effort).then_some(())?;
    // In Connect Four the effort is the length of a win, and the moves that start one need no search.
    let quickest = match position.game().geometry() {
        Geometry::Frame => connect4::quickest_wins(position, effort as u8),
        Geometry::Strip | Geometry::Grid | Geometry::Grids => Cells::default(),
    };
    let verdict =
        if quickest.is_empty() { solver.try_verdict(position).ok()? } else { Verdict::Win };
    let most = match verdict {
        Verdict::Win => plausible.len() / spec.odds,
        Verdict::Tie => 1,
        Verdict::Loss => return None,
    };
    let mut right = quickest.len();
    for cell in plausible.minus(quickest).iter() {
        (right <= most).then_some(())?;
        right += usize::from(solver.move_reaches(position, cell, verdict).ok()?);
    }
    (right <= most).then_some(())?;
    Some(match verdict {
        Verdict::Win if right == quickest.len() => Task::WinIn(effort as u8),
        Verdict::Win if !quickest.is_empty() => Task::Win,
        Verdict::Win if has_attacks(position.board()) => {
            win_task(position.board(), &solver.try_analyse(position).ok()?)
        }
        Verdict::Win => Task::Win,
        _ => Task::SaveTie,
    })
}

/// Whether `board` is won by threatening lines of one's own marks, rather than by counting moves.
pub(super) fn has_attacks(board: Board) -> bool {
    match board.geometry() {
        Geometry::Grid | Geometry::Frame => board.line_wins(),
        Geometry::Strip | Geometry::Grids => false,
    }
}

/// The task in a won position. It names a number only if no winning move takes longer.
fn win_task(board: Board, analysis: &Analysis) -> Task {
    let mut lengths = analysis.best().map(|option| option.value.winners_moves());
    match lengths.next().flatten().filter(|_| has_attacks(board)) {
        Some(moves) if lengths.all(|other| other == Some(moves)) => Task::WinIn(moves),
        _ => Task::Win,
    }
}

//! The words of puzzles, lessons and the ladder.

use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::{Note, Tone, aim, count};
use crate::game::{Game, Rule};
use crate::play::{Grade, Puzzle, Rung, Task};
use crate::solver;
use crate::solver::{Move, Verdict};
use crate::store::PuzzleResult;

/// What is said beside a puzzle.
pub(crate) const PLAY_IT_OUT: &str = "Play it out against best defence.";

/// Said if the search for a puzzle finds none.
pub(crate) const NO_PUZZLE: &str = "No puzzle of that kind was found. Try another size or grade.";

/// Why a lost position is no puzzle. `best` is its most stubborn move.
pub(crate) fn no_puzzle_there(best: &Move) -> String {
    format!(
        "that position is lost, so it is no puzzle: even on {}, {}",
        best.cell,
        super::reason(best)
    )
}

/// "grade 2 of 10".
pub(crate) fn grade(grade: Grade) -> String {
    format!("grade {} of {}", grade.number(), Grade::TOP)
}

/// What a puzzle asks for.
pub(crate) fn task(puzzle: &Puzzle) -> String {
    let board = puzzle.position.board();
    let rule = match board.rule() {
        Rule::Misere => format!("Misere. {} ", aim(board)),
        _ if board.shape().need() > 3 || !board.line_wins() => format!("{} ", aim(board)),
        _ => String::new(),
    };
    match puzzle.task {
        Task::WinIn(moves) => format!("{rule}Win in {moves}."),
        Task::SaveTie => format!("{rule}Only one move saves the tie."),
        Task::HoldTie => format!("{rule}Hold the tie."),
        Task::Win if solver::has_runs(board) => {
            "Find the winning move. Learn teaches runs, and w shows them.".into()
        }
        Task::Win => format!("{rule}Find the winning move."),
    }
}

/// The UTC date of the day with this number, counted from 1970.
pub(crate) fn date(day: i64) -> String {
    let time = Timestamp::from_second(day.saturating_mul(24 * 60 * 60));
    time.map_or(format!("day {day}"), |time| TimeZone::UTC.to_datetime(time).date().to_string())
}

/// The result of a daily, in one line that names no cell. A `streak` of 0 is left out.
pub(crate) fn share(day: i64, game: Option<Game>, results: &[PuzzleResult], streak: u32) -> String {
    let sign = |index| match results.get(index) {
        Some(PuzzleResult::Solved) => '+',
        Some(PuzzleResult::Helped) => '?',
        Some(PuzzleResult::Missed) => 'x',
        None => '.',
    };
    let signs: String = (0..Puzzle::DAILY).map(sign).collect();
    let solved = results.iter().filter(|&&result| result == PuzzleResult::Solved).count();
    let game = game.map_or(String::new(), |game| format!(", {}", game.info().name));
    let streak = (streak > 0).then(|| format!(", {} in a row", count(streak as usize, "day")));
    let score = format!("{solved} of {}{}", Puzzle::DAILY, streak.unwrap_or_default());
    format!("trebles daily {}{game}: [{signs}] {score}", date(day))
}

/// Explains the signs in that line.
pub(crate) const SIGNS: &str = "(+ solved, ? helped, x missed)";

/// What a rung asks for.
pub(crate) fn goal(rung: &Rung) -> &'static str {
    if rung.goal == Verdict::Win { "Win to climb it." } else { "A tie climbs it." }
}

/// Asked where choosing the side is part of a rung.
pub(crate) fn choose_side(index: usize, rung: &Rung) -> String {
    format!("Rung {}. {} Will you move first?", index + 1, rung.text)
}

/// Said when the rung at `index` has been climbed, which makes `climbed` of `all`.
pub(crate) fn climbed(index: usize, climbed: usize, all: usize) -> Note {
    let rest = if climbed == all {
        "That is the whole ladder!".into()
    } else {
        format!("{climbed} of {all} done.")
    };
    Note::new(Tone::Good, format!("Rung {} climbed. {rest}", index + 1))
}

/// Said to whoever beats the perfect level unaided.
pub(crate) const FEAT: &str = "You beat the perfect level: every move of yours was exact.";

/// Said after a game that nobody could have saved.
pub(crate) const LOST_FROM_START: &str =
    "Against best play this side was lost from the start. Try the other side.";

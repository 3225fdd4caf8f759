//! The words of puzzles, lessons and the ladder.

use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::reasons::{Audience, reason_so_far};

use super::{Note, Tone, aim, count};
use crate::game::{Board, Game, Geometry, Rule};
use crate::play::{Grade, Mistake, PathItem, Puzzle, Rating, Rung, Task};
use crate::solver::{self, Move, Taught, Verdict};
use crate::store::PuzzleResult;

/// Said if the search for a puzzle finds none.
pub(crate) const NO_PUZZLE: &str = "No puzzle of that kind was found. Try another size or grade.";

/// Why a lost position is no puzzle. `best` is its most stubborn move.
pub(crate) fn no_puzzle_there(board: Board, best: &Move) -> String {
    format!(
        "that position is lost, so it is no puzzle: even with {} {}, {}",
        board.info().move_noun,
        board.name_of(best.cell),
        super::reason(best)
    )
}

/// "grade 2 of 10".
pub(crate) fn grade(grade: Grade) -> String {
    format!("grade {} of {}", grade.number(), Grade::TOP)
}

/// The rule, and what a puzzle asks for, in terms that have been `taught`.
pub(crate) fn task(puzzle: &Puzzle, taught: Taught) -> String {
    let rule = rule(puzzle.position.board());
    let has_runs = solver::runs(&puzzle.position).is_some();
    match puzzle.task {
        Task::WinIn(moves) => format!("{rule} Win in {}.", count(moves.into(), "move")),
        Task::SaveTie => format!("{rule} Only one move saves the tie."),
        Task::HoldTie => format!("{rule} Hold the tie."),
        Task::Win if has_runs && taught == Taught::Nothing => {
            format!("{rule} A safe cell is 3 or more from any x. Find the winning move.")
        }
        Task::Win if has_runs => {
            format!("{rule} Find the winning move. Press w for the safe runs.")
        }
        Task::Win => format!("{rule} Find the winning move."),
    }
}

/// What is asked in the position of a `mistake` that was made on the day with this number.
pub(crate) fn mistake_task(mistake: &Mistake, day: i64) -> String {
    let (rule, played) = (rule(mistake.position.board()), mistake.played);
    let goal = if mistake.goal == Verdict::Win { "wins" } else { "holds the tie" };
    format!("{rule} Find a move that {goal}. On {} you played {played}.", date(day))
}

/// The rule of `board`, short enough to stand before a task.
fn rule(board: Board) -> String {
    let misere = if board.rule() == Rule::Misere { "Misere. " } else { "" };
    match board.geometry() {
        Geometry::Grid | Geometry::Frame => format!("{misere}{}", aim(board)),
        Geometry::Strip => format!("{misere}Both place x. {}", aim(board)),
        Geometry::Grids => {
            "Both place x. Three in a row finishes a board, and finishing the last loses.".into()
        }
    }
}

/// Said of a right move when there are more to find.
pub(crate) fn right_so_far(right: &Move, taught: Taught) -> Note {
    let reason = reason_so_far(right, Audience { taught, other_is_you: false });
    Note::new(Tone::Good, format!("Right: {reason}. Go on."))
}

/// "rating 1175", or until it has settled "rating 1175 (provisional)".
pub(crate) fn rating(rating: Rating) -> String {
    let mark = if rating.is_provisional() { " (provisional)" } else { "" };
    format!("rating {}{mark}", rating.points())
}

/// "rating 1175 (+175, provisional)", for a `rating` that has just moved by `step`.
pub(crate) fn rating_moved(rating: Rating, step: i32) -> String {
    let mark = if rating.is_provisional() { ", provisional" } else { "" };
    format!("rating {} ({step:+}{mark})", rating.points())
}

/// Said when a daily puzzle is passed over.
pub(crate) const TRIED_ELSEWHERE: &str = "You have tried that puzzle in another terminal.";

/// Said when a mistake was put right only with help.
pub(crate) const COMES_BACK: &str = "You had help, so this one will come back.";

/// The headline and the remark at the end of a round of mistakes, which may have had none to show.
pub(crate) fn mistakes_left(left: usize, had_none: bool) -> (String, &'static str) {
    let source = "When you give away a win or a tie in a game, that position comes here.";
    match left {
        0 if had_none => ("No mistakes are waiting".into(), source),
        0 => ("Every mistake is mended".into(), source),
        _ => (
            format!("{} left", count(left, "mistake")),
            "Each stays until you put it right with no tip.",
        ),
    }
}

/// How the `score` of a timed run compares with the `best` before it.
pub(crate) fn timed_best(score: u32, best: u32) -> String {
    match best {
        0 if score == 0 => "One right answer sets your first personal best.".into(),
        0 => "That is your first personal best.".into(),
        _ if score > best => format!("A new personal best! It was {best}."),
        _ => format!("Your personal best is {best}."),
    }
}

/// The `score` of a timed run, finished or not, in one line. The personal `best` is from before it.
pub(crate) fn timed_share(game: Option<Game>, score: u32, best: u32) -> String {
    let game = game.map_or(String::new(), |game| format!(", {}", game.info().name));
    format!("trebles timed run{game}: score {score} (best {})", best.max(score))
}

/// The UTC date of the day with this number, counted from 1970.
pub(crate) fn date(day: i64) -> String {
    let time = Timestamp::from_second(day.saturating_mul(24 * 60 * 60));
    time.map_or(format!("day {day}"), |time| TimeZone::UTC.to_datetime(time).date().to_string())
}

/// The result of a daily, in one line that names no cell. A `streak` of 0 is left out.
pub(crate) fn share(day: i64, game: Option<Game>, results: &[PuzzleResult], streak: u32) -> String {
    let sign = |index| results.get(index).map_or('.', |&result| result_sign(result));
    let (signs, solved): (String, _) = ((0..Puzzle::DAILY).map(sign).collect(), solved(results));
    let game = game.map_or(String::new(), |game| format!(", {}", game.info().name));
    let streak = (streak > 0).then(|| format!(", {}", days_in_a_row(streak)));
    let score = format!("{solved} of {}{}", Puzzle::DAILY, streak.unwrap_or_default());
    format!("trebles daily {}{game}: [{signs}] {score}", date(day))
}

/// The sign for `result` in that line.
pub(crate) fn result_sign(result: PuzzleResult) -> char {
    match result {
        PuzzleResult::Solved => '+',
        PuzzleResult::Helped => '?',
        PuzzleResult::Missed => 'x',
    }
}

/// How a finished daily went.
pub(crate) fn daily_headline(results: &[PuzzleResult]) -> String {
    match solved(results) {
        Puzzle::DAILY => "All five solved".into(),
        solved => format!("{solved} of {} solved", Puzzle::DAILY),
    }
}

/// How far today's daily has come, and the `streak` of days, for the menu.
pub(crate) fn daily_status(results: &[PuzzleResult], streak: u32) -> String {
    let progress = match results.len() {
        0 if streak == 0 => format!("{} new puzzles", Puzzle::DAILY),
        done @ ..Puzzle::DAILY => format!("{done} of {}", Puzzle::DAILY),
        _ => "done".into(),
    };
    if streak > 0 { format!("{progress}, {}", days_in_a_row(streak)) } else { progress }
}

/// The `streak` of days on which the daily was finished, and the `best` if that is longer.
pub(crate) fn daily_streak(streak: u32, best: u32) -> String {
    let days = days_in_a_row(streak);
    if best > streak { format!("{days} (best {best})") } else { days }
}

fn days_in_a_row(days: u32) -> String {
    format!("{} in a row", count(days as usize, "day"))
}

fn solved(results: &[PuzzleResult]) -> usize {
    results.iter().filter(|&&result| result == PuzzleResult::Solved).count()
}

/// What a rung asks for.
pub(crate) fn goal(rung: &Rung) -> &'static str {
    if rung.goal == Verdict::Win { "Only a win will do." } else { "A tie will do." }
}

/// Asked where choosing the side is part of a rung.
pub(crate) fn choose_side(rung: &Rung) -> String {
    format!("{} Will you move first?", rung.text)
}

/// Said when a lesson is finished or a rung is climbed.
pub(crate) fn path_item_done(item: PathItem, next: Option<PathItem>) -> Note {
    let done = match item {
        PathItem::Lesson(_) => "Lesson finished.",
        PathItem::Rung(_) => "Passed.",
    };
    let next =
        next.map_or("That was the last step!".into(), |next| format!("Next: {}.", next.title()));
    Note::new(Tone::Good, format!("{done} {next}"))
}

/// Said to whoever beats the perfect level unaided.
pub(crate) const BEAT_PERFECT: &str = "You beat the perfect level: every move of yours was exact.";

/// Said after a game that nobody could have saved.
pub(crate) const LOST_FROM_START: &str =
    "Against best play this side was lost from the start. Try the other side.";

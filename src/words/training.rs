//! The words of puzzles and lessons.

use jiff::civil::Date;

use super::{count, game};
use crate::game::Rule;
use crate::play::{Drill, Grade, Phase, Puzzle, Task};

/// The table of run values goes up to this length, which covers every lesson.
pub(crate) const TABLE_LENGTHS: usize = 18;

/// "grade 2 of 5".
pub(crate) fn grade(grade: Grade) -> String {
    format!("grade {} of {}", grade.number(), Grade::TOP)
}

/// What a puzzle asks for.
pub(crate) fn task(puzzle: &Puzzle) -> String {
    let rule = if puzzle.position.rule() == Rule::Misere { "Misere: three loses. " } else { "" };
    match puzzle.task {
        Task::WinIn(moves) => format!("{rule}Win in {moves}."),
        Task::SaveTie => format!("{rule}Only one move saves the tie."),
        Task::Win => format!("{rule}Find the winning move."),
    }
}

/// The result of a daily puzzle, in one line that names no cell.
pub(crate) fn share(date: Date, puzzle: &Puzzle, drill: &Drill, replay: bool) -> String {
    let result = match (drill.phase(), drill.helped(), drill.misses() as usize) {
        (Phase::Solved, ..) if replay => "solved on a replay".into(),
        (Phase::Solved, true, _) => "solved with help".into(),
        (Phase::Solved, false, 0) => "solved first try".into(),
        (Phase::Solved, false, misses) => format!("solved after {}", count(misses, "slip")),
        _ => "not solved".into(),
    };
    format!("trebles daily {date}, {}: {result}", game(puzzle.position.game()))
}

/// The table of run values as stretches of lengths, such as "4-5", each with its worth.
/// `worths` are those of lengths 1, 2, 3 and so on.
pub(crate) fn worth_stretches(worths: &[u16]) -> impl Iterator<Item = (String, u16)> {
    let mut last = 0;
    worths.chunk_by(|a, b| a == b).map(move |stretch| {
        let first = last + 1;
        last += stretch.len();
        (if last > first { format!("{first}-{last}") } else { first.to_string() }, stretch[0])
    })
}

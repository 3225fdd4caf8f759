//! The words of puzzles and lessons.

use std::collections::BTreeMap;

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
pub(crate) fn share(date: Date, puzzle: &Puzzle, drill: &Drill) -> String {
    let result = match (drill.phase(), drill.helped(), drill.misses() as usize) {
        (Phase::Solved, true, _) => "solved with help".into(),
        (Phase::Solved, false, 0) => "solved first try".into(),
        (Phase::Solved, false, misses) => format!("solved after {}", count(misses, "slip")),
        _ => "not solved".into(),
    };
    format!("trebles daily {date}, {}: {result}", game(puzzle.position.game()))
}

/// The table of run values by worth, as "worth 0: 6 12", from the worths of lengths 1, 2, ...
pub(crate) fn worth_groups(worths: &[u16]) -> Vec<String> {
    let mut groups: BTreeMap<u16, String> = BTreeMap::new();
    let mut first = 1;
    for stretch in worths.chunk_by(|a, b| a == b) {
        let last = first + stretch.len() - 1;
        let lengths = if last > first { format!(" {first}-{last}") } else { format!(" {first}") };
        groups.entry(stretch[0]).or_default().push_str(&lengths);
        first = last + 1;
    }
    groups.into_iter().map(|(worth, lengths)| format!("worth {worth}:{lengths}")).collect()
}

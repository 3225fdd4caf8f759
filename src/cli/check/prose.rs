//! The report of a check, as a beginner reads it.

use super::{Example, verdict};
use crate::bots::check::{Findings, Mistake, Rating};
use crate::bots::{self, Forfeit};
use crate::game::{Board, Cell, Mark, Position, Seat};
use crate::solver::{Move, Verdict};
use crate::text::printable;
use crate::{messages, plain};

/// The verdict and the counts, a board for each kind of mistake, and a game that beats it.
pub(super) fn report(
    board: Board,
    command: &str,
    found: &Findings,
    examples: &[Example],
    seed: u64,
) -> String {
    let rating = found.rating(board);
    let mut parts = vec![
        format!("Program: {}\nGame:    {}", printable(command, 200), messages::board(board)),
        fill(&format!("Verdict: {}. {}", verdict(rating), meaning(board, found))),
        fill(&coverage(found, seed)),
        counts(board, found),
    ];
    if !(found.forfeits.is_empty() && examples.is_empty()) {
        let key = if board.info().shared_marks { "" } else { "The program is O. " };
        let numbers = |grid: String| format!("{key}The cells are numbered:\n\n{}", indent(&grid));
        parts.extend(plain::numbered(board).map(numbers));
    }
    parts.extend(found.forfeits.values().map(|(position, lost)| forfeit(position, lost)));
    parts.extend(examples.iter().map(example));
    parts.extend(found.beaten_by.iter().map(|(seat, moves)| defeat(board, found, *seat, moves)));
    parts.join("\n\n")
}

/// What the verdict says of the program, and what to work on next.
fn meaning(board: Board, found: &Findings) -> &'static str {
    match (found.rating(board), board.line_wins()) {
        (Rating::Forfeits, _) => {
            "It does not always give a move that can be played. Mend that before anything else."
        }
        (Rating::Legal, true) => "Every move can be played. Next, win at once whenever it can.",
        (Rating::Legal | Rating::TakesWins, false) => {
            "Every move can be played. Next, never lose at once when another move would not."
        }
        (Rating::TakesWins, true) => {
            "It wins at once whenever it can. Next, stop the other side from winning at once."
        }
        (Rating::Blocks, true) => {
            "It wins at once and stops a win at once whenever it can. Next, look further ahead."
        }
        (Rating::Blocks, false) => {
            "It never loses at once if it need not. Next, look further ahead."
        }
        (Rating::Perfect, _) if found.examples.is_empty() => "It never gives away a win or a tie.",
        (Rating::Perfect, _) => {
            "It never gives away a win or a tie, but it could win sooner or lose later."
        }
    }
}

fn coverage(found: &Findings, seed: u64) -> String {
    if found.gave_up {
        "The check stopped early, because the program kept running out of time. \
         --time gives it longer."
            .into()
    } else if found.exhaustive {
        "Every game that can arise was played, with the program starting and replying.".into()
    } else {
        format!(
            "There are too many games, so a sample was played, and the verdict holds for that \
             alone. --seed {seed} repeats it."
        )
    }
}

fn counts(board: Board, found: &Findings) -> String {
    let blunders =
        if board.line_wins() { "let the other side win at once" } else { "lost at once" };
    let rows = [
        Some((found.positions, "boards asked about".to_owned())),
        Some((found.illegal, "where it gave no move that can be played".into())),
        board.line_wins().then(|| (found.missed_wins, "where it missed a win at once".into())),
        Some((found.missed_blocks, format!("where it {blunders}, and need not have"))),
        Some((found.slips, "where it slipped: its move gave away a win or a tie".into())),
    ];
    let rows = rows.into_iter().flatten().map(|(count, what)| format!("{count:>6}  {what}"));
    rows.collect::<Vec<_>>().join("\n")
}

fn forfeit(position: &Position, forfeit: &Forfeit) -> String {
    let mut parts = vec![heading("A forfeit", position), fill(&forfeit.sentence())];
    for (stream, lines) in [("output", &forfeit.output), ("error output", &forfeit.errors)] {
        if !lines.is_empty() {
            parts.push(format!("The end of its {stream}:\n{}", indent(&lines.join("\n"))));
        }
    }
    parts.extend(forfeit.hint.map(|hint| fill(&format!("Hint: {hint}"))));
    parts.join("\n\n")
}

fn example(Example { mistake, position, played, better }: &Example) -> String {
    let title = match mistake {
        Mistake::MissedWin => "A missed win",
        Mistake::MissedBlock if position.board().line_wins() => "A missed block",
        Mistake::MissedBlock => "A needless loss",
        Mistake::Slip => "A slip",
    };
    let explain = |lead: &str, option: &Move| {
        fill(&format!("{lead} {}: {}.", option.cell(), messages::reason(option)))
    };
    let better = match better.verdict() {
        Verdict::Loss => fill(&format!(
            "Better is {}: it avoids that. The game was already lost against best play, \
             but the other side can go wrong too.",
            better.cell()
        )),
        _ => explain("Better is", better),
    };
    format!("{}\n\n{}\n{better}", heading(title, position), explain("It played", played))
}

fn defeat(board: Board, found: &Findings, program: Seat, moves: &[Cell]) -> String {
    let end = board.empty().play_all(moves.iter().copied()).unwrap_or(board.empty());
    let turn = |(index, cell): (usize, &Cell)| {
        format!("{} {cell}", if Seat::after(index) == program { "it" } else { "you" })
    };
    let turns: Vec<String> = moves.iter().enumerate().map(turn).collect();
    let cells: Vec<String> = moves.iter().map(Cell::to_string).collect();
    format!(
        "== The shortest game {}that beats it\n\n{}\n\n{}\n\nTo go through it:\n    trebles review {} {}",
        if found.exhaustive { "" } else { "found " },
        indent(&plain::draw(&end, Mark::O.of_seat(program))),
        fill(&format!("The moves: {}.", turns.join(", "))),
        messages::board_options(board),
        cells.join(" "),
    )
}

/// A title, with the board as the program read it and as people see it.
fn heading(title: &str, position: &Position) -> String {
    let picture = indent(&plain::draw(position, bots::starter(position)));
    format!("== {title}, given \"{}\"\n\n{picture}", bots::spell(position))
}

fn fill(text: &str) -> String {
    let options = textwrap::Options::new(plain::WIDTH);
    textwrap::fill(text, options.word_splitter(textwrap::WordSplitter::NoHyphenation))
}

fn indent(text: &str) -> String {
    textwrap::indent(text, "    ")
}

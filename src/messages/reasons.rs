//! Reasons and hints in words. None of them uses a result phrase, since the game goes on.

mod runs;
#[cfg(test)]
mod tests;

use super::list;
use crate::game::{Cell, Line};
use crate::solver::{Chance, Missed, Move, Reason, Taught, Threats, Verdict};

/// Whom a reason is told to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Voice {
    pub(crate) taught: Taught,
    /// Whether the listener is the opponent of the side that moved.
    pub(crate) other_is_you: bool,
}

impl Voice {
    /// The mover's opponent.
    fn other(self) -> &'static str {
        self.either("you", "the other side")
    }

    fn either(self, to_you: &'static str, of_another: &'static str) -> &'static str {
        if self.other_is_you { to_you } else { of_another }
    }
}

/// Why a move has its value, as a clause.
pub(crate) fn reason(option: &Move) -> String {
    reason_in(option, Voice { taught: Taught::Everything, other_is_you: false })
}

/// As [`reason`], for the listener that `voice` describes.
pub(crate) fn reason_in(option: &Move, voice: Voice) -> String {
    let Some(Missed { cell, chance }) = option.missed else { return pattern(option, voice) };
    let missed = match chance {
        Chance::Line(line) => format!("the win at once on {cell} ({line})"),
        Chance::LastSafe => format!("the win at once on {cell} (the last safe move)"),
        Chance::Fork => format!("the double threat on {cell}"),
        Chance::Win => format!("a forced win that starts on {cell}"),
        Chance::Tie => format!("the tie that {cell} would hold"),
    };
    match (option.verdict(), option.reason) {
        (Verdict::Win, _) => format!("it still wins, but misses {missed}"),
        (_, Reason::Search) => format!("it misses {missed}"),
        _ => format!("{}, and misses {missed}", pattern(option, voice)),
    }
}

/// What the move itself does.
fn pattern(option: &Move, voice: Voice) -> String {
    let other = voice.other();
    match option.reason {
        Reason::MakesLine(line) => format!("it makes {}, {line}", length(line)),
        Reason::AllowsLine { line, .. } => format!("it lets {other} make {line}"),
        Reason::TooClose { mark, line } => {
            format!("it is too near the x on {mark}, so {other} can make {line}")
        }
        Reason::Blocks(line) => format!("it blocks {line}"),
        Reason::Forks(one, two) => format!("it threatens two lines at once, {one} and {two}"),
        Reason::OpenThree(line) => {
            format!("it makes an open three, {line}, and only one end can be blocked")
        }
        Reason::Forces { block, then } => match only(then) {
            Some(fork) => {
                format!("it forces a block on {block}, and then {fork} threatens two lines")
            }
            None => format!("it starts a forcing sequence: next {}", sequence(then)),
        },
        Reason::AllowsThreats(threats) => match only(threats) {
            Some(fork) => format!("it lets {other} threaten two lines from {fork}"),
            None => format!("it allows a forcing sequence: {}", sequence(threats)),
        },
        Reason::Prepares(fork) => {
            format!("it prepares a double threat on {fork}, and no answer holds")
        }
        Reason::StopsFork => format!("it takes a cell from which {other} could fork"),
        Reason::Threatens(line) if option.verdict() == Verdict::Win => {
            format!("it threatens {line}, and a block only delays the end")
        }
        Reason::Threatens(line) => format!("it threatens {line}, so {other} must block"),
        Reason::SpoilsLastLine => format!("it leaves {other} no line to make"),
        Reason::NoLineLeft => "neither side has a line left to make".into(),
        Reason::FillsBoard => "it fills the grid with no line made".into(),
        Reason::Centre => "it takes the centre, so every safe move can be mirrored".into(),
        Reason::Mirrors(twin) => {
            format!("it mirrors cell {twin}, so {other} can be copied from here")
        }
        Reason::NoSafeCell => format!("it leaves {other} no safe cell"),
        Reason::OnlyLines => format!("it leaves {other} only cells that make a line"),
        Reason::Leaves(left) => runs::leftover(&left, voice),
        Reason::FinishesLast(line) => format!("it finishes the last board, with {line}"),
        Reason::OnlyFinishes => format!("it leaves {other} only cells that finish the last board"),
        Reason::GivesUp { line, answer: Some(at), .. } => {
            format!("it gives up a board with {line}, but {other} can answer on {at}")
        }
        Reason::GivesUp { line, left, answer: None } => {
            let rest = if left == 1 { "the last is" } else { "the rest are" };
            format!("it gives up a board with {line}, and {rest} lost for {other}")
        }
        Reason::AllowsGivingUp(at) => {
            format!("it lets {other} give up a board at the right time, on {at}")
        }
        Reason::AllowsLastSafe(at) => format!("it lets {other} make the last safe move, on {at}"),
        // In a lesson the example would give the next move away.
        Reason::KeepsReply { .. } if voice.taught == Taught::Nothing => {
            format!("it keeps a winning reply in hand, whatever {other} may play")
        }
        Reason::KeepsReply { to, gives_up, reply } => {
            let event =
                if gives_up { format!("if {to} gives up a board") } else { format!("after {to}") };
            format!("it keeps a winning reply in hand for every move, such as {reply} {event}")
        }
        Reason::Answered(at) => {
            format!("{} a winning answer on {at}", voice.either("you have", "the other side has"))
        }
        Reason::Search => match option.verdict() {
            // A win that ends on the other side's move is a race for the last safe one.
            Verdict::Win => match option.plies().filter(|&plies| plies > 2 && plies % 2 == 0) {
                Some(plies) => format!(
                    "with best play {} safe moves are left, so {other} will run out first",
                    plies - 2
                ),
                None => format!("no answer can save {other}"),
            },
            Verdict::Tie => "it leaves neither side a way to force a win".into(),
            Verdict::Loss => format!("{other} can then force a win"),
        },
    }
}

/// A hint at the best move that keeps its cell back, as whole sentences.
pub(crate) fn nudge(best: &Move, taught: Taught) -> String {
    let idea = match (best.verdict(), best.reason) {
        (Verdict::Loss, _) => return "This position is lost against best play.".into(),
        (Verdict::Tie, Reason::Blocks(line)) => {
            return format!("The other side is about to make {}.", length(line));
        }
        (Verdict::Tie, Reason::StopsFork) => {
            return "The other side is planning a double threat.".into();
        }
        (Verdict::Tie, _) => return "There is no forced win, but the tie can be held.".into(),
        (_, Reason::MakesLine(line)) => return format!("You can make {} right now.", length(line)),
        (_, Reason::Forks(..)) => "look for a double threat",
        (_, Reason::OpenThree(_)) => "make a three with both ends open",
        (_, Reason::Forces { .. } | Reason::Threatens(_)) => "start with a threat",
        (_, Reason::Blocks(_)) => "start with a block",
        (_, Reason::Prepares(_)) => "prepare a double threat",
        (_, Reason::Centre | Reason::Mirrors(_)) => "think of symmetry",
        (_, Reason::NoSafeCell | Reason::OnlyLines | Reason::OnlyFinishes) => "leave no safe cell",
        (_, Reason::Leaves(left)) => runs::idea(&left, taught),
        (_, Reason::GivesUp { .. }) => "give up a board",
        (_, Reason::KeepsReply { .. }) => "finish no board, and have an answer ready to every move",
        _ => return "There is a forced win here.".into(),
    };
    format!("There is a forced win here: {idea}.")
}

/// "three" or "four".
fn length(line: Line) -> &'static str {
    if line.iter().count() == 3 { "three" } else { "four" }
}

/// The cell of the double threat, if no single threat comes before it.
fn only(threats: Threats) -> Option<Cell> {
    threats.iter().next().filter(|_| threats.iter().count() == 1)
}

/// "threats on 8 and 14, then a double threat on 20".
fn sequence(threats: Threats) -> String {
    let mut cells: Vec<String> = threats.iter().map(|cell| cell.to_string()).collect();
    let fork = cells.pop().unwrap_or_default();
    let singles = if cells.len() == 1 { "a threat" } else { "threats" };
    format!("{singles} on {}, then a double threat on {fork}", list(cells))
}

//! Students' programs: asking one for a move, checking it against the solver, and ranking many.
//!
//! A program is run once for each move. It reads a board and prints a cell.

pub(crate) mod arena;
pub(crate) mod check;
mod crew;
mod forfeit;
pub(crate) mod process;
mod program;
#[cfg(all(test, unix))]
mod tests;

pub(crate) use crew::Crew;
pub(crate) use forfeit::Forfeit;
pub(crate) use program::{Program, spell, starter};

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crate::game::Position;
use crate::play::Answer;

/// How long a program has for a move, unless it is given another time.
pub(crate) const TIME: Duration = Duration::from_secs(2);

/// The move of the program `command`, or how it forfeits. It is nothing if it was stopped.
pub(crate) fn answer(
    command: &str,
    position: &Position,
    time: Duration,
    stop: &AtomicBool,
) -> Answer {
    let program = Program::new(command).map_err(Forfeit::from);
    match program.and_then(|program| program.ask(position, time, stop)) {
        Ok(cell) => Answer::Move(cell),
        Err(forfeit) if forfeit.stopped => Answer::Nothing,
        Err(forfeit) => Answer::Forfeit(forfeit.cause, forfeit.story(position)),
    }
}

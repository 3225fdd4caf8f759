//! The board that a program is given, and what its answers to it come to.

use std::time::Duration;

use super::forfeit::{Forfeit, numbers_in};
use super::process::End;
use crate::game::{Cell, Mark, MoveName, Position, arrange};
use crate::play::ForfeitCause;
use crate::text::printable;

/// A legal move, or why there is none.
pub(super) type Answer = Result<Cell, Forfeit>;

/// All that a program was seen to do on one board.
#[derive(Debug, Default)]
pub(super) struct Answers {
    /// Its legal moves, each once.
    pub(super) cells: Vec<Cell>,
    /// The first way in which it forfeited beyond doubt, or else one with a doubt.
    pub(super) forfeit: Option<Forfeit>,
    /// Whether it used chance.
    pub(super) is_random: bool,
    /// Whether there may be outcomes that were not seen.
    pub(super) is_partial: bool,
    pub(super) slowest: Duration,
}

impl Answers {
    /// Adds one more outcome.
    pub(super) fn add(&mut self, answer: Answer) {
        match answer {
            Ok(cell) if self.cells.contains(&cell) => {}
            Ok(cell) => self.cells.push(cell),
            Err(_) if self.forfeit.as_ref().is_some_and(|kept| kept.doubt.is_none()) => {}
            Err(forfeit) => self.forfeit = Some(forfeit),
        }
    }

    /// What it spends of [`LATE_BOARDS`].
    pub(super) fn lateness(&self) -> usize {
        match &self.forfeit {
            Some(forfeit) if forfeit.is_very_late => LATE_BOARDS,
            Some(forfeit) => usize::from(forfeit.cause == ForfeitCause::Late),
            None => 0,
        }
    }
}

/// A check stops once a program has been late on this many boards, or very late on one.
pub(super) const LATE_BOARDS: usize = 3;

/// The line that a command reads: `position`, where the side to move draws o.
pub(crate) fn spell(position: &Position) -> String {
    arrange::spell_position(position, Mark::O.of_seat(position.turn()))
}

/// The answer of a command that printed this, and ended so.
pub(super) fn printed(position: &Position, end: &End, output: &str, errors: &str) -> Answer {
    if *end != End::Exited(0) {
        return Err(Forfeit::of(end, output, errors));
    }
    let mut numbers = numbers_in(output);
    let Some(last) = numbers.next_back() else {
        let what = "printed no line that holds only a whole number";
        return Err(Forfeit::new(ForfeitCause::NoAnswer, what, output, errors));
    };
    named(position, last).map_err(|why| {
        let forfeit = illegal(position, "answered", last, &why, [output, errors]);
        match numbers.next_back() {
            Some(earlier) => Forfeit { answered: None, ..forfeit }.hint(format!(
                "It also printed {}, but the last number on a line of its own is the answer. If \
                 {} is for debugging, print it to standard error.",
                printable(earlier, 24),
                printable(last, 24),
            )),
            None => forfeit,
        }
    })
}

/// The answer of a function that returned the whole `number`.
pub(super) fn returned(position: &Position, number: &str) -> Answer {
    named(position, number).map_err(|why| Forfeit {
        output: Box::default(),
        ..illegal(position, "returned", number, &why, [number, ""])
    })
}

/// The answer of a function that chose `cell`, by marking it or by its row and column.
pub(super) fn marked(position: &Position, cell: Cell) -> Answer {
    position.play(cell).map(|_| cell).map_err(|why| {
        Forfeit::new(ForfeitCause::Illegal, &format!("chose cell {cell}, but {why}"), "", "")
    })
}

/// The cell of the move that `number` names, or why it cannot be played.
fn named(position: &Position, number: &str) -> Result<Cell, String> {
    let (names, noun) = (position.board().move_names(), position.board().info().move_noun);
    let number = number.parse::<i64>().ok().and_then(|number| usize::try_from(number).ok());
    let Some(name) = number.filter(|number| names.contains(number)).map(MoveName::new) else {
        return Err(format!("the {noun}s are {} to {}", names.start(), names.end()));
    };
    let cell = position.cell_named(name).and_then(|cell| position.play(cell).map(|_| cell));
    cell.map_err(|illegal| illegal.to_string())
}

fn illegal(position: &Position, verb: &str, number: &str, why: &str, said: [&str; 2]) -> Forfeit {
    let what = format!("{verb} {}, but {why}", printable(number, 24));
    let forfeit = Forfeit::new(ForfeitCause::Illegal, &what, said[0], said[1]);
    let forfeit = Forfeit { answered: number.parse().ok(), ..forfeit };
    match forfeit.answered {
        Some(number) if !position.board().move_names().contains(&number) => {
            if fits_other_count(position, number) { miscounted(position, forfeit) } else { forfeit }
        }
        _ => forfeit,
    }
}

/// Whether `number` would be a legal move if cells counted from 1, or columns from 0.
pub(super) fn fits_other_count(position: &Position, number: usize) -> bool {
    let counts_from_zero = *position.board().move_names().start() == 0;
    let meant = if counts_from_zero { number.checked_sub(1) } else { number.checked_add(1) };
    meant.is_some_and(|meant| position.play_named(MoveName::new(meant)).is_ok())
}

/// `forfeit` with the hint that the program counts from the wrong number.
pub(super) fn miscounted(position: &Position, forfeit: Forfeit) -> Forfeit {
    let (first, noun) = (*position.board().move_names().start(), position.board().info().move_noun);
    let other = usize::from(first == 0);
    forfeit.hint(format!("Does it count the {noun}s from {other}? The first {noun} is {first}."))
}

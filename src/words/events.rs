//! What is said when something happens at the board. A fixed phrase opens its sentence, so that
//! wrapping never breaks it.

use std::fmt::Display;

use super::coach::reason_within;
use super::{Note, Tone, forecast, list, object, verdict};
use crate::game::{Cell, Illegal};
use crate::play::{Aid, Event, Miss, Mover, Refusal, Setup};
use crate::solver::{Move, Reason, Verdict};

/// The notes for `events`, in order. Reasons keep within `aid`, which outside lessons is the fullest.
pub(crate) fn narrate(events: &[Event], setup: &Setup, aid: Aid) -> Vec<Note> {
    let mut notes = Vec::new();
    for event in events {
        let plain = |text: String| Note::new(Tone::Plain, text);
        match event {
            Event::Marked(_, Mover::Person) => {}
            Event::Marked(cell, Mover::Computer) => notes.push(reply(*cell)),
            Event::Marked(cell, Mover::StandIn(seat)) => {
                notes.push(plain(format!("Computer plays {cell} for {}.", object(setup, *seat))));
            }
            Event::Refused(refusal) => notes.push(refuse(*refusal, setup)),
            Event::Undone(cells) => notes.push(plain(format!("Took back {}.", list(cells)))),
            Event::Redone(cells) => notes.push(plain(format!("Played {} again.", list(cells)))),
            Event::Nudge(best) => {
                notes.push(plain(format!("{} Press t for the cell.", nudge(best))))
            }
            Event::Tip(best) => notes.push(tip(best, aid)),
            Event::Right(right) => {
                notes.push(Note::new(Tone::Good, format!("Right: {}.", reason_within(right, aid))));
            }
            Event::Wrong(miss) => notes.extend(missed(miss, aid)),
        }
    }
    notes
}

/// The refusal of a number that names none of `size` cells.
pub(crate) fn no_cell(number: impl Display, size: usize) -> Note {
    Note::new(Tone::Refusal, format!("There is no cell {number}. Use 0 to {}.", size - 1))
}

/// Says that the size asked for was moved into range.
pub(crate) fn using(setup: &Setup) -> Note {
    let sizes = setup.board.game().sizes(setup.board.rule());
    let text = format!(
        "Using {} cells ({} to {} allowed).",
        setup.board.size(),
        sizes.start(),
        sizes.end()
    );
    Note::new(Tone::Plain, text)
}

fn reply(cell: Cell) -> Note {
    Note::new(Tone::Reply, format!("Computer plays {cell}."))
}

fn refuse(refusal: Refusal, setup: &Setup) -> Note {
    let text = match refusal {
        Refusal::Illegal(Illegal::NoSuchCell(cell)) => return no_cell(cell, setup.board.size()),
        Refusal::Illegal(Illegal::Taken(cell)) => format!("Cell {cell} is taken. Pick another."),
        Refusal::Illegal(Illegal::GameOver) => "The game is over.".into(),
        Refusal::NothingToUndo => "There is no move to undo.".into(),
        Refusal::NothingToRedo => "There is no move to redo.".into(),
        Refusal::NotHere => "That help is off here: find the move.".into(),
    };
    Note::new(Tone::Refusal, text)
}

fn nudge(best: &Move) -> &'static str {
    match (best.verdict(), best.reason) {
        (Verdict::Win, Reason::MakesThree(_)) => "You can make three right now.",
        (Verdict::Win, Reason::Forks(..)) => {
            "There is a forced win here: look for a double threat."
        }
        (Verdict::Win, Reason::Forces { .. }) => "There is a forced win here: start with a threat.",
        (Verdict::Win, Reason::Centre | Reason::Mirrors(_)) => {
            "There is a forced win here: think of symmetry."
        }
        (Verdict::Win, Reason::NoSafeCell | Reason::OnlyThrees) => {
            "There is a forced win here: leave no safe cell."
        }
        (Verdict::Win, Reason::Leaves(_)) => "There is a forced win here: make the runs cancel.",
        (Verdict::Win, _) => "There is a forced win here.",
        (Verdict::Tie, Reason::Blocks(_)) => "The other side is about to make three.",
        (Verdict::Tie, _) => "There is no forced win, but the tie can be held.",
        (Verdict::Loss, _) => "This position is lost against best play.",
    }
}

fn tip(best: &Move, aid: Aid) -> Note {
    let cell = best.cell;
    let note = match (best.verdict(), best.value.plies) {
        (Verdict::Loss, Some(..=2)) => {
            let text = format!(
                "This position is lost, and at once. Even on {cell}, {}.",
                reason_within(best, aid)
            );
            Note::new(Tone::Plain, text).about(best.reason.cells())
        }
        (Verdict::Loss, _) => {
            let text = format!(
                "This position is lost against best play. Cell {cell} is the most testing try."
            );
            Note::new(Tone::Plain, text)
        }
        _ => {
            let text =
                format!("Cell {cell} is {}: {}.", forecast(best.value), reason_within(best, aid));
            Note::new(Tone::Good, text).about(best.reason.cells())
        }
    };
    Note { focus: Some(cell), ..note }
}

fn missed(miss: &Miss, aid: Aid) -> Vec<Note> {
    let wrong = &miss.wrong;
    let text = match wrong.verdict() {
        Verdict::Tie => format!("Not {}: that is only a tie, and a win was there.", wrong.cell),
        result => {
            format!("Not {}, a {}: {}.", wrong.cell, verdict(result), reason_within(wrong, aid))
        }
    };
    // The cells of a run would mislead: the refutation has already cut it.
    let cells = match wrong.reason {
        Reason::Leaves(_) => Vec::new(),
        pattern => pattern.cells(),
    };
    let answer = miss.refutation.map(|answer| {
        Note::new(
            Tone::Reply,
            format!(
                "Computer plays {}: {}.",
                answer.cell,
                reason_within(&answer, aid).replace("the other side", "you")
            ),
        )
    });
    [Note::new(Tone::Bad, text).about(cells)].into_iter().chain(answer).collect()
}

//! What is said when something happens at the board. A fixed phrase opens its sentence, so that
//! wrapping never breaks it.

use std::fmt::Display;

use super::reasons::{Audience, nudge, reason_in};
use super::{Note, Tone, capital, forecast, list, object, side, verdict};
use crate::game::{Board, Cell, Illegal};
use crate::play::{Event, Level, Miss, Mover, Refusal, Setup};
use crate::solver::{Move, Reason, Taught, Verdict};
use crate::text::{printable, shown};

/// Asked before a game that is under way is left for a new one.
pub(crate) const NEW_GAME: &str = "Start a new game? This one stays in History.";

/// Asked before a game leaves the history.
pub(crate) const DELETE: &str = "Delete this game for good?";

/// Said to whoever set a level and got no opponent.
pub(crate) const NO_OPPONENT: &str =
    "This is a two-player game: add --vs computer to play against that level.";

/// The notes for `events`, in order. Their reasons use only what has been `taught`.
pub(crate) fn narrate(events: &[Event], setup: &Setup, taught: Taught) -> Vec<Note> {
    let (mut notes, audience) = (Vec::new(), Audience { taught, other_is_you: false });
    let board = setup.board();
    let names = |cells: &[Cell]| list(cells.iter().map(|&cell| board.name_of(cell)));
    for event in events {
        notes.push(match event {
            Event::Marked(_, Mover::Person) | Event::Chosen(_) | Event::Show => continue,
            Event::Marked(cell, Mover::Opponent(seat)) => Note::new(
                Tone::Reply,
                format!("{} plays {}.", side(setup, *seat), board.name_of(*cell)),
            ),
            Event::Marked(cell, Mover::Auto(seat)) => Note::plain(format!(
                "Computer plays {} for {}.",
                board.name_of(*cell),
                object(setup, *seat)
            )),
            Event::Refused(refusal) => refuse(*refusal, setup.board()),
            Event::Undone(cells) => Note::plain(format!("Took back {}.", names(cells))),
            Event::Redone(cells) => Note::plain(format!("Played {} again.", names(cells))),
            Event::Forfeited(explanation) => Note::new(Tone::Bad, explanation),
            Event::Nudge(best) => Note::plain(format!(
                "{} Press t for the {}.",
                nudge(best, taught),
                board.info().move_noun
            )),
            Event::Tip(best) => tip(best, board, audience),
            Event::Right(right) => {
                Note::new(Tone::Good, format!("Right: {}.", reason_in(right, audience)))
            }
            Event::Wrong(miss) => {
                notes.extend(missed(miss, board, audience));
                continue;
            }
        });
    }
    notes
}

/// The refusal of a number that names no move on `board`.
pub(crate) fn no_move(number: impl Display, board: Board) -> Note {
    let (noun, (first, last)) = (board.info().move_noun, board.move_names().into_inner());
    Note::refusal(format!("There is no {noun} {number}. Use {first} to {last}."))
}

/// The refusal of an Enter that follows a key with no meaning.
pub(crate) fn meaningless(key: char) -> Note {
    let key = shown(key.encode_utf8(&mut [0; 4]), 12);
    Note::refusal(format!("Nothing placed: the key {key} means nothing here. Enter places."))
}

/// Says that the size asked for was moved into range.
pub(crate) fn using(board: Board) -> Note {
    let mut sizes = Board::all(board.game(), board.rule()).map(Board::size_name);
    let (least, most) = (sizes.next().unwrap_or_default(), sizes.last().unwrap_or_default());
    Note::plain(format!("Using {} ({least} to {most} allowed).", board.size_phrase()))
}

/// Offers the `next` level to a player who has these `wins` at the one below.
pub(crate) fn level_offered(wins: u64, next: Level) -> Note {
    Note::plain(format!(
        "You have won {wins} games at this level. The next level is {}.",
        next.id()
    ))
}

/// Asked before a command from a saved game is run. All of it is shown, since all of it will run.
pub(crate) fn confirm_command(command: &str) -> String {
    format!("This saved game runs a program, confined. Run: {} ?", printable(command, usize::MAX))
}

/// Asked when the program of a game could not be started, with the sentence that says `why`.
pub(crate) fn start_again(why: &str) -> String {
    format!("{why} The game stays unfinished. Try again?")
}

/// Says whether the counting aid is on, and what it is good for on `board`.
pub(crate) fn aid_switched(on: bool, board: Board) -> Note {
    Note::plain(match (on, super::aid_legend(board)) {
        (false, _) => "The aid is off.".into(),
        (true, Some(legend)) => format!("The aid is on: {legend}."),
        (true, None) => "The aid is on, but has nothing to show here.".into(),
    })
}

/// Why a command did nothing.
pub(crate) fn refuse(refusal: Refusal, board: Board) -> Note {
    Note::refusal(match refusal {
        Refusal::Illegal(Illegal::NoSuchCell(cell)) => return no_move(cell, board),
        Refusal::Illegal(Illegal::NoSuchColumn(name)) => return no_move(name, board),
        Refusal::Illegal(Illegal::ColumnFull(name)) => {
            format!("Column {name} is full. Pick another.")
        }
        Refusal::Illegal(Illegal::Floating(_)) => "A disc falls to the lowest free cell.".into(),
        Refusal::Illegal(Illegal::Taken(cell)) => format!("Cell {cell} is taken. Pick another."),
        Refusal::Illegal(Illegal::FinishedBoard(cell)) => {
            format!("Cell {cell} is on a finished board.")
        }
        Refusal::Illegal(Illegal::GameOver) => "The game is over.".into(),
        // It stays until the next key, by when the turn may have come.
        Refusal::NotYourTurn => "Too early: it was not your turn.".into(),
        Refusal::NothingToUndo => "There is no move to undo.".into(),
        Refusal::NothingToRedo => "There is no move to redo.".into(),
        Refusal::NothingToTakeBack => "You have no move to take back.".into(),
        Refusal::TooLittleTime => "There is too little time left for a take-back.".into(),
        Refusal::NoCoach => "The coach is off in this game.".into(),
        Refusal::NotHere => "That help is off here: find the move.".into(),
    })
}

fn tip(best: &Move, board: Board, audience: Audience) -> Note {
    let (name, reason) = (board.name_of(best.cell), reason_in(best, audience));
    let noun = capital(board.info().move_noun);
    let note = match (best.verdict(), best.value.plies) {
        (Verdict::Loss, Some(..=2)) => {
            let text = format!(
                "This position is lost, and at once. Even with {} {name}, {reason}.",
                board.info().move_noun
            );
            Note::plain(text).about(best.reason.cells())
        }
        (Verdict::Loss, _) => Note::plain(format!(
            "This position is lost against best play. {noun} {name} is the most testing try."
        )),
        _ => {
            let text = format!("{noun} {name} is {}: {reason}.", forecast(best.value));
            Note::new(Tone::Good, text).about(best.reason.cells())
        }
    };
    Note { focus: Some(best.cell), ..note }
}

fn missed(miss: &Miss, board: Board, audience: Audience) -> Vec<Note> {
    // The player is about to try again, so the right move is kept back.
    let wrong = Move { missed: None, ..miss.wrong };
    let text = match wrong.verdict() {
        Verdict::Tie => {
            format!("Not {}: that is only a tie, and a win was there.", board.name_of(wrong.cell))
        }
        result => {
            format!(
                "Not {}, a {}: {}.",
                board.name_of(wrong.cell),
                verdict(result),
                reason_in(&wrong, audience)
            )
        }
    };
    // The cells of a run would mislead: the refutation has already cut it.
    let cells = match wrong.reason {
        Reason::Leaves(_) => Vec::new(),
        pattern => pattern.cells(),
    };
    let answer = miss.refutation.map(|answer| {
        let reason = reason_in(&answer, Audience { other_is_you: true, ..audience });
        Note::new(Tone::Reply, format!("Computer plays {}: {reason}.", board.name_of(answer.cell)))
    });
    [Note::new(Tone::Bad, text).about(cells)].into_iter().chain(answer).collect()
}

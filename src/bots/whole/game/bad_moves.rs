//! Typing a move that cannot be played, and seeing that nothing comes of it.

use std::io;

use super::{Flow, Referee};
use crate::bots::whole::layout::Shown;
use crate::bots::whole::parts::Part;
use crate::bots::whole::words;
use crate::game::{Cell, Geometry};

/// A kind of move that a program should refuse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::bots::whole) enum BadMove {
    /// A taken cell, or a full column.
    Taken,
    TooHigh,
    TooLow,
}

/// The bad moves of one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::bots::whole) struct Probe {
    /// Those of one turn, in a row.
    pub(in crate::bots::whole) kinds: &'static [BadMove],
    /// How many turns have them.
    pub(in crate::bots::whole) turns: usize,
}

impl Referee<'_> {
    /// Types the bad moves that the plan has for this turn.
    pub(super) fn try_bad_moves(&mut self) -> io::Result<Flow> {
        let Some(probe) = self.game.plan.probe else { return Ok(Flow::On) };
        // Until a move has been made, nothing shows whose mark is whose.
        if self.game.probes[0] >= probe.turns || self.game.tried.is_empty() {
            return Ok(Flow::On);
        }
        let moves: Option<Vec<_>> =
            probe.kinds.iter().map(|&kind| self.bad_move_of(kind)).collect();
        let Some(moves) = moves else { return Ok(Flow::On) };
        self.game.probes[0] += 1;
        for (&kind, keys) in probe.kinds.iter().zip(moves) {
            // It may be waiting for a key, or for half a move, and would not get this one whole.
            let is_whole = self.bad_move.is_none() || (keys.len() == 1 && self.is_asked());
            if is_whole && self.try_bad_move(kind, &keys)? == Flow::Done {
                return Ok(Flow::Done);
            }
        }
        Ok(Flow::On)
    }

    fn is_asked(&self) -> bool {
        let screen = &self.dialogue.screen;
        self.manner.asks_for_move(screen)
            || words::any(&words::of(screen.question()), "enter choose pick select")
            || screen.question().ends_with([':', '?', '>'])
    }

    fn bad_move_of(&self, kind: BadMove) -> Option<Vec<String>> {
        let (position, typing) = (self.game.position, &self.manner.typing);
        let choices = match (kind, position.board().geometry()) {
            (BadMove::Taken, Geometry::Frame) => {
                let top = position
                    .marked()
                    .first()
                    .filter(|it| it.index() < position.board().shape().columns());
                top.map(|cell| typing.keys(cell)).into_iter().collect()
            }
            // First the other side's cell, and then one's own.
            (BadMove::Taken, Geometry::Strip | Geometry::Grid | Geometry::Grids) => {
                self.game.moves.iter().rev().take(2).map(|&it| typing.keys(it)).collect()
            }
            (BadMove::TooHigh, _) => typing.out_of_range()[0].clone(),
            (BadMove::TooLow, _) => typing.out_of_range()[1].clone(),
        };
        let choices: Vec<Vec<String>> = choices;
        let turn = self.game.probes[0];
        let is_by_rounds = kind == BadMove::Taken && self.game.sides.computer.is_none();
        let round = if is_by_rounds { turn / 2 } else { turn };
        choices.get(round % choices.len().max(1)).cloned()
    }

    fn try_bad_move(&mut self, kind: BadMove, keys: &[String]) -> io::Result<Flow> {
        self.type_move(keys)?;
        let typed = keys.join(" ");
        let named = match (kind, self.game.position.board().geometry()) {
            (BadMove::Taken, Geometry::Frame) => format!("{typed} (a full column)"),
            (BadMove::Taken, _) => format!("{typed} (a taken cell)"),
            _ => format!("{typed} (not on the board)"),
        };
        let hint = match kind {
            BadMove::Taken => {
                "Test that the move is free before you use it, and ask in a loop until it is."
            }
            _ => {
                "Test both ends of the range before you use the number, and ask in a loop until it fits."
            }
        };
        let earlier = self.bad_move.replace(named.clone());
        let named = earlier.map_or(named.clone(), |earlier| format!("{earlier} and then {named}"));
        let shown = self.last_board().filter(|_| self.has_changed());
        if kind != BadMove::Taken && self.may_mean_more(kind, &typed, shown) {
            return Ok(Flow::Done);
        }
        if self.dialogue.is_waiting()
            && self.has_ended()
            && words::any(&words::of(self.dialogue.screen.question()), "try retry")
        {
            return Ok(
                self.unclear("After a bad move, it asks a question that we could not answer.")
            );
        } else if self.has_ended() {
            let Some(how) = self.how_it_ended() else { return Ok(Flow::Done) };
            return Ok(self.fault(
                Part::AsksAgain,
                format!("After the move {named}, it {how}."),
                hint,
            ));
        }
        let Some(shown) = shown else {
            // Where both sides place x, only the question shows whose turn it is.
            let is_passed = self.game.position.board().geometry().shares_marks()
                && self.asked[0] != self.asked[1]
                && self.game.sides.computer.is_none()
                && self.dialogue.screen.question() == self.asked[0];
            return Ok(if is_passed { self.lost_turn(&named) } else { Flow::On });
        };
        if self.is_computers_turn() {
            return Ok(if self.follow(shown, None) { Flow::On } else { Flow::Done });
        }
        let (position, sides) = (self.game.position, self.game.sides);
        let replied = position.moves().map(|cell| position.with(position.turn().other(), cell));
        if sides.computer.is_some() && replied.map(|it| sides.drawing(&it)).any(|it| it == shown) {
            return Ok(self.lost_turn(&named));
        }
        let what =
            format!("It takes the move {named} and changes the board, when it should ask again.");
        Ok(self.fault(Part::AsksAgain, what, hint))
    }

    /// Whether the program may fairly have taken `typed` for something else than a bad move.
    fn may_mean_more(&self, kind: BadMove, typed: &str, shown: Option<Shown>) -> bool {
        let number = typed.replace("-1", "minus");
        let offers = |line: &String| {
            let said = words::of(&line.replace("-1", " minus "));
            words::any(
                &said,
                "quit exit end stop resign leave surrender undo restart reset help hint menu salir sair",
            ) && (words::any(&said, &number)
                || (kind == BadMove::TooLow && words::any(&said, "negative")))
        };
        let is_command = self.opening.iter().chain(&self.drawn.lines).any(offers);
        // One that reads single characters sees "10" as the move 1.
        let is_digit = |cell: Cell| {
            let name = self.manner.typing.name(cell);
            typed.len() > name.len() && typed.contains(&name)
        };
        let own = self.game.sides.mark(self.game.position.turn());
        let is_shared = self.game.position.board().geometry().shares_marks();
        let new =
            shown.map(|it| it[if is_shared { 0 } else { own }].minus(self.game.position.marked()));
        (is_command && (kind == BadMove::TooLow || typed.len() == 1))
            || new.is_some_and(|new| new.iter().any(is_digit))
    }

    pub(super) fn lost_turn(&mut self, bad: &str) -> Flow {
        let what =
            format!("After the move {bad}, the player loses the turn and is not asked again.");
        self.fault(Part::AsksAgain, what, "Change sides only after a move that was really made.")
    }
}

//! The end of a game: whether the program stops when it should, and what it says then.

use std::io;

use super::{Flow, Referee};
use crate::bots::whole::claims::{self, Claim};
use crate::bots::whole::dialogue::Transcript;
use crate::bots::whole::layout::{Shown, marked};
use crate::bots::whole::learn::Opponent;
use crate::bots::whole::parts::Part;
use crate::bots::whole::screen::Stop;
use crate::bots::whole::{questions, words};
use crate::game::{Cell, Cells, Geometry, Outcome, Position};
use crate::text::shown;

const LINE_HINT: &str = "Test every line for a win, after each move of either side.";
const FULL_HINT: &str =
    "After each move, test whether the board is full before anybody moves again.";

/// What a program said at the end of a game.
#[derive(Clone, Debug)]
pub(in crate::bots::whole) struct Closing {
    pub(in crate::bots::whole) outcome: Outcome,
    pub(in crate::bots::whole) lines: Vec<String>,
    pub(in crate::bots::whole) transcript: Transcript,
    /// Whether the computer's last move was not drawn, so that the outcome is only likely.
    pub(in crate::bots::whole) is_assumed: bool,
    /// Whether it had gone on past the end first.
    pub(in crate::bots::whole) is_late: bool,
}

impl Referee<'_> {
    /// The lines of the last screen that are neither a board, an error nor the start of a new game.
    fn said(&self) -> Vec<String> {
        let mut lines = self.manner.reader.text(&self.dialogue.screen);
        let is_error =
            |line: &String| line.starts_with("Traceback") || line.contains("Exception in thread");
        lines.truncate(lines.iter().position(is_error).unwrap_or(lines.len()));
        lines.retain(|line| !self.opening.contains(line));
        lines
    }

    /// The first line of the last screen that gives a result.
    fn result_line(&self) -> Option<(String, Claim)> {
        let claim = |line: String| {
            claims::claims(&line, &self.manner.reader.marks).pop().map(|it| (line, it))
        };
        self.said().into_iter().find_map(claim)
    }

    /// Whether the program acts as if the game were over.
    pub(super) fn has_ended(&self) -> bool {
        let screen = &self.dialogue.screen;
        screen.stop.is_some()
            || (!self.manner.asks_for_move(screen)
                && (questions::offers_game(screen.question()) || self.result_line().is_some()))
    }

    /// Whether it has given a result, and shown the lines that begin a game again.
    pub(super) fn starts_afresh(&self) -> bool {
        self.result_line().is_some() && self.last_board().is_none_or(|it| marked(it).len() <= 1)
    }

    /// How the program ended, as a predicate, unless the cause may be ours.
    pub(super) fn how_it_ended(&self) -> Option<String> {
        let screen = &self.dialogue.screen;
        match (&screen.stop, screen.crash()) {
            _ if screen.obstacle().is_some() => None,
            (_, Some(error)) => Some(format!("crashes ({})", shown(&error, 100))),
            (Some(Stop::Busy | Stop::Flooded), _) if screen.is_looping() => {
                Some("runs for ever".into())
            }
            (Some(Stop::Busy | Stop::Flooded | Stop::Idle), _) => None,
            _ => Some("ends the game".into()),
        }
    }

    fn close(&mut self, outcome: Outcome, lines: Vec<String>) -> Flow {
        let (transcript, is_late) = (self.dialogue.transcript(), self.game.fault.is_some());
        self.game.closing =
            Some(Closing { outcome, lines, transcript, is_assumed: false, is_late });
        Flow::Done
    }

    fn result(&self, outcome: Outcome) -> String {
        let position = self.game.position;
        let cells = position.lines().next().into_iter().flat_map(|line| line.iter());
        let names: Vec<_> = cells.map(|cell| self.manner.typing.name(cell)).collect();
        let joint = if names.iter().any(|name| name.contains([' ', ','])) { " / " } else { ", " };
        match (outcome, position.board().geometry()) {
            (Outcome::Tie, _) => "The board is full".into(),
            (_, Geometry::Strip) => {
                format!("Three in a row have been made, on {}", names.join(joint))
            }
            (_, Geometry::Frame) => format!(
                "{} in the columns {}",
                self.game.sides.result(outcome, self.manner),
                names.join(joint)
            ),
            _ => format!(
                "{} with {}",
                self.game.sides.result(outcome, self.manner),
                names.join(joint)
            ),
        }
    }

    /// The game is over. Sees whether the program knows.
    pub(super) fn finish(&mut self) -> io::Result<Flow> {
        let position = self.game.position;
        let Some(outcome) = position.outcome() else { return Ok(Flow::Done) };
        let (mut lines, has_result) = (self.said(), self.result_line().is_some());
        let hint = if position.empty().is_empty() { FULL_HINT } else { LINE_HINT };
        let screen = self.dialogue.screen.clone();
        match &screen.stop {
            // It did stop, and an error after the result takes nothing from the game.
            Some(Stop::Exited(_) | Stop::Killed(_) | Stop::Idle) if has_result => {
                return Ok(self.close(outcome, lines));
            }
            Some(Stop::Exited(_)) if screen.crash().is_none() => {
                return Ok(self.close(outcome, lines));
            }
            Some(_) => {
                let Some(how) = self.how_it_ended() else { return Ok(self.stalled()) };
                return Ok(self.fault(
                    Part::Stops,
                    format!("{}, and then it {how}.", self.result(outcome)),
                    hint,
                ));
            }
            None if questions::offers_game(screen.question()) => {
                return Ok(self.close(outcome, lines));
            }
            None => {}
        }

        // It waits. One more move shows whether that is for this game, a new one or only a key.
        let (transcript, gist) = (self.dialogue.transcript(), words::gist(screen.question()));
        let is_fresh = |shown: Shown| marked(shown).len() < position.marked().len().min(4);
        let had_restarted = self.last_board().is_some_and(is_fresh);
        let cell = free_cells(&position, position.marked()).last().unwrap_or(Cell::new(0));
        self.type_move(&self.manner.typing.keys(cell))?;
        let next = self.last_board();
        let has_grown = next.is_some_and(|it| {
            marked(it).contains(cell) && marked(it).len() > position.marked().len()
        });
        let wanted_move = self.manner.asks_for_move(&screen)
            && self.is_drawn
            && !gist.is_empty()
            && self.manner.setup.iter().all(|answered| answered.gist != gist)
            && (questions::asks_for_move(screen.question())
                || lines.is_empty()
                || (!has_result && self.manner.asks_for_move(&self.dialogue.screen)));
        if has_grown || (wanted_move && !had_restarted && !next.is_some_and(is_fresh)) {
            let what = format!("{}, but it asks for another move.", self.result(outcome));
            self.fault(
                Part::Stops,
                what,
                if has_result { "Leave the loop once the result is printed." } else { hint },
            );
            self.game.fault.iter_mut().for_each(|fault| fault.transcript = transcript.clone());
            return self.play_on(outcome, lines);
        }
        if !has_result && !self.manner.asks_for_move(&screen) {
            lines.extend(self.said());
        }
        if lines.is_empty() && self.dialogue.is_waiting() {
            return Ok(self.unclear("We could not tell whether it had ended the game."));
        }
        self.close(outcome, lines);
        self.game
            .closing
            .iter_mut()
            .filter(|_| has_result)
            .for_each(|it| it.transcript = transcript.clone());
        Ok(Flow::Done)
    }

    /// The computer has moved although our move on `cell` had ended the game.
    pub(super) fn moves_after_the_end(&mut self, cell: Cell) -> Flow {
        self.advance(cell, self.game.position.turn());
        let Some(outcome) = self.game.position.outcome() else { return Flow::Done };
        let what = format!("{}, but the computer still makes a move.", self.result(outcome));
        self.fault(Part::Stops, what, LINE_HINT)
    }

    /// It has gone on past the end. Plays on, to hear which result it gives at last.
    pub(super) fn play_on(&mut self, outcome: Outcome, mut lines: Vec<String>) -> io::Result<Flow> {
        let position = self.game.position;
        let shape = position.board().shape();
        for _ in 0..position.empty().len().min(9) {
            let Some(shown) = self.last_board().filter(|_| !self.has_ended()) else { break };
            let Outcome::Won(winner) = outcome else { break };
            // A second line of the winner's would hide that the first was missed.
            let hiding = shape.completing(shown[self.game.sides.mark(winner)]);
            let free: Vec<_> = free_cells(&position, marked(shown)).collect();
            let is_winners_turn = self
                .game
                .sides
                .computer
                .map_or(marked(shown).len() % 2 == winner.index(), |it| it != winner);
            let cell = free
                .iter()
                .find(|&&cell| hiding.contains(cell) != is_winners_turn)
                .or(free.first());
            let Some(&cell) = cell.filter(|_| !self.game.plan.leaves_early || free.len() > 1)
            else {
                break;
            };
            self.type_move(&self.manner.typing.keys(cell))?;
        }
        // Where both sides place x, a later line is as good as the first.
        if self.has_ended() && !position.board().geometry().shares_marks() {
            lines.extend(self.said());
            self.close(outcome, lines);
        }
        Ok(Flow::Done)
    }

    /// The program has ended a game that is not over on the board.
    pub(super) fn finish_early(&mut self) -> Flow {
        let position = self.game.position;
        let (result, is_clean) = (self.result_line(), self.dialogue.screen.crash().is_none());
        let Some(how) = self.how_it_ended() else { return self.stalled() };
        let has_finished = result.is_some() || (is_clean && !self.dialogue.screen.is_looping());
        if self.is_computers_turn() && has_finished {
            let mut ends =
                position.children().filter_map(|(cell, end)| Some((cell, end.outcome()?)));
            if let Some((cell, outcome)) = ends.next() {
                self.advance(cell, position.turn());
                self.close(outcome, self.said());
                self.game.closing.iter_mut().for_each(|closing| closing.is_assumed = true);
                return Flow::Done;
            }
        }
        // It may call a tie as soon as nobody can win, or play a last move that is forced.
        let says_tie = result.as_ref().is_none_or(|(_, claim)| *claim == Claim::Tie);
        let is_forced = position.empty().len() == 1 && !says_tie && !is_dead(&position);
        if has_finished && says_tie && is_dead(&position) {
            return self.close(Outcome::Tie, self.said());
        } else if is_forced || (has_finished && self.manner.opponent == Opponent::LateComputer) {
            return Flow::Done;
        }
        let last = self.game.tried.last().map_or(String::new(), |&it| self.manner.typing.name(it));
        let (part, what, hint) = match (&result, self.bad_move.clone()) {
            (None, Some(bad)) if !has_finished => (
                Part::AsksAgain,
                format!("It refuses {bad}, but after the next move, {last}, it {how}."),
                "Use the new answer in the same way as a first one.",
            ),
            (Some((line, _)), _) => (
                Part::Stops,
                format!(
                    "After the move {last} the game is not over, but it says \"{}\".",
                    shown(line.trim_end_matches('.'), 80)
                ),
                "Check the cells of each line that it tests, and how it counts the moves.",
            ),
            _ if has_finished => (
                Part::Stops,
                format!("After the move {last} the game is not over, but it {how}."),
                "Check the cells of each line that it tests, and how it counts the moves.",
            ),
            _ => (
                if self.is_computers_turn() && (self.is_drawn || is_clean) {
                    Part::Computer
                } else {
                    Part::Stops
                },
                format!("After the move {last}, in the middle of the game, it {how}."),
                "Play these moves yourself, and look at the line where it goes wrong.",
            ),
        };
        self.game.is_false_result = result.is_some();
        self.game.is_cut_short = !has_finished;
        self.fault(part, what, hint)
    }

    fn stalled(&mut self) -> Flow {
        let obstacle = self.dialogue.screen.obstacle();
        self.unclear(&obstacle.unwrap_or("It stopped answering, and we could not tell why.".into()))
    }
}

/// The cells that could be marked next if the game went on, with `taken` cells.
fn free_cells(position: &Position, taken: Cells) -> impl Iterator<Item = Cell> + use<> {
    let board = position.board();
    board.playable(Cells::all(board.size()).minus(taken)).iter()
}

/// Whether every way to play on is a tie.
fn is_dead(position: &Position) -> bool {
    match position.outcome() {
        Some(outcome) => outcome == Outcome::Tie,
        None => {
            position.empty().len() <= 6 && position.children().all(|(_, after)| is_dead(&after))
        }
    }
}

//! A position in which the player must find the moves: the common part of lessons and puzzles.

use serde::Deserialize;

use super::{
    Answer, BestPlay, Command, Event, Match, Miss, Mover, Opening, Refusal, Request, Setup,
};
use crate::game::{Cell, Illegal, Position};
use crate::solver::{Move, Verdict};

/// How much must be played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Format {
    /// One right move.
    #[default]
    OneMove,
    /// Right moves against best defence, until the point is made.
    Puzzle,
    /// Right moves to the end, against best defence.
    PlayOut,
    /// A real game against the perfect level, with no tips and no word until it is over.
    Exam,
}

/// Where a drill stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    Asking,
    /// A wrong move and its refutation are on the board.
    Missed,
    Solved,
}

/// A match in which every move of the player must keep the verdict.
#[derive(Clone, Debug)]
pub(crate) struct Drill {
    game: Match,
    format: Format,
    phase: Phase,
    /// The player's last move and the position before it, until it has been judged.
    unjudged: Option<(Position, Cell)>,
    /// The first slip, and how many moves were played before it.
    slip: Option<(usize, Miss)>,
    helped: bool,
    /// Whether the next tip skips its nudge.
    skips_nudge: bool,
}

impl Drill {
    /// The player has the home seat of `setup`, and is to move.
    pub(crate) fn new(setup: Setup, format: Format) -> Self {
        let (game, phase) = (Match::new(setup), Phase::Asking);
        let (unjudged, slip) = (None, None);
        Self { game, format, phase, unjudged, slip, helped: false, skips_nudge: false }
    }

    /// The game on the board.
    pub(crate) fn game(&self) -> &Match {
        &self.game
    }

    /// How much must be played.
    pub(crate) fn format(&self) -> Format {
        self.format
    }

    /// Where it stands.
    pub(crate) fn phase(&self) -> Phase {
        self.phase
    }

    /// Whether a tip or the answer was asked for.
    pub(crate) fn helped(&self) -> bool {
        self.helped
    }

    /// What this drill is waiting for.
    pub(crate) fn wanted(&self) -> Option<Request> {
        match (self.unjudged, self.game.wanted()) {
            (Some((position, cell)), _) => Some(Request::Judge(position, cell)),
            _ if self.phase != Phase::Asking => None,
            (_, Some(Request::Move(position, _))) if self.format != Format::Exam => {
                Some(Request::Defence(position))
            }
            (_, request) => request.filter(|request| !matches!(request, Request::Verdict(_))),
        }
    }

    /// Takes the answer to `request`, or drops it if that is no longer wanted.
    pub(crate) fn deliver(&mut self, request: &Request, answer: Answer) -> Vec<Event> {
        if self.wanted().as_ref() != Some(request) {
            return Vec::new();
        }
        let events = match (self.unjudged.take(), answer, self.game.wanted()) {
            (Some(_), Answer::Slip(miss), _) => {
                self.slip.get_or_insert((self.game.timeline().played().len() - 1, miss));
                Vec::new()
            }
            (Some((before, _)), Answer::Sound(right), _) if self.format != Format::Exam => {
                let is_enough = match self.format {
                    Format::Puzzle => makes_point(&before, &right),
                    format => format == Format::OneMove,
                };
                if is_enough {
                    self.phase = Phase::Solved;
                }
                vec![Event::Right(right)]
            }
            (None, answer, Some(request)) => self.game.deliver(&request, answer),
            _ => Vec::new(),
        };
        self.settle(events)
    }

    /// Carries out `command`, as a match would.
    pub(crate) fn apply(&mut self, command: Command) -> Vec<Event> {
        let refusal = match command {
            Command::Place(_) | Command::Tip if self.phase != Phase::Asking => {
                Refusal::Illegal(Illegal::GameOver)
            }
            Command::Tip if self.format == Format::Exam => Refusal::NotHere,
            Command::Place(_) | Command::Tip => {
                let events = self.game.apply(command);
                return self.note(events);
            }
            _ => Refusal::NotHere,
        };
        vec![Event::Refused(refusal)]
    }

    /// Best play from the move that solved it or missed it. Before then it would be the answer.
    pub(crate) fn best_play(&self) -> Option<BestPlay> {
        let timeline = self.game.timeline();
        let (index, opening) = match (self.phase, self.slip) {
            (Phase::Asking, _) => return None,
            (_, Some((index, miss))) => (index, Opening::Slip(miss.wrong.cell)),
            _ => (0, timeline.played().first().copied().map_or(Opening::Best, Opening::Played)),
        };
        let start = timeline.prefix(index).position();
        Some(BestPlay::new(self.game.setup().clone(), start, vec![opening]))
    }

    /// Takes a miss off the board. An exam starts again.
    pub(crate) fn retry(&mut self) {
        if let Some((sound, _)) = self.slip.take_if(|_| self.phase == Phase::Missed) {
            self.game.seek(if self.format == Format::Exam { 0 } else { sound });
            self.phase = Phase::Asking;
        }
    }

    /// Takes a miss off the board and asks for the right move.
    pub(crate) fn show_answer(&mut self) {
        self.retry();
        self.skips_nudge = true;
        self.apply(Command::Tip);
    }

    /// Notices the player's moves and tips among `events`.
    fn note(&mut self, mut events: Vec<Event>) -> Vec<Event> {
        for event in &mut events {
            match *event {
                Event::Marked(cell, Mover::Person) => {
                    let timeline = self.game.timeline();
                    let before = timeline.positions().nth(timeline.played().len() - 1);
                    self.unjudged = before.map(|before| (before, cell));
                }
                Event::Nudge(best) | Event::Tip(best) => {
                    self.helped = true;
                    if std::mem::take(&mut self.skips_nudge) {
                        *event = Event::Tip(best);
                    }
                }
                _ => {}
            }
        }
        events
    }

    /// Ends the drill if it is decided. An exam shows its slip only once it is lost.
    fn settle(&mut self, events: Vec<Event>) -> Vec<Event> {
        let (events, over) = (self.note(events), self.game.ending().is_some());
        match self.slip {
            _ if self.unjudged.is_some() => {}
            Some((sound, miss)) if over || self.format != Format::Exam => {
                self.game.interrupt();
                self.game.seek(sound + 1);
                if let Some(refutation) = miss.refutation {
                    self.game.mark(refutation.cell, Mover::Opponent(self.game.position().turn()));
                }
                self.phase = Phase::Missed;
                return vec![Event::Wrong(miss)];
            }
            None if over => self.phase = Phase::Solved,
            _ => {}
        }
        events
    }
}

/// Whether nothing is left to prove after the right move from `before`. Only an attack with marks
/// of one's own is played on, until no block can stop it.
fn makes_point(before: &Position, right: &Move) -> bool {
    /// The plies of a win that two threats have settled, and of the longest one that is played on.
    const SETTLED: usize = 3;
    const LONGEST: usize = 9;
    let (board, seat) = (before.board(), before.turn());
    let is_attack = right.verdict() == Verdict::Win && super::puzzle::has_attacks(board);
    let goes_on = match right.plies() {
        Some(..=SETTLED) => false,
        Some(..=LONGEST) => true,
        _ => !before.with(seat, right.cell).completing(seat).is_empty(),
    };
    !(is_attack && goes_on)
}

#[cfg(test)]
impl Drill {
    /// Carries out `command`, and has `engine` answer whatever that leads to.
    pub(super) fn run(&mut self, command: Command, engine: &mut super::Engine) -> Vec<Event> {
        let mut events = self.apply(command);
        while let Some(request) = self.wanted() {
            events.extend(self.deliver(&request, engine.answer(&request)));
        }
        events
    }

    /// Checks that every right move is accepted and every wrong one refuted, at each turn of one
    /// line of play, and that the line solves the drill.
    pub(super) fn check(mut self, engine: &mut super::Engine) {
        let start = self.game.position();
        let goal = engine.solver.verdict(&start);
        while self.phase == Phase::Asking {
            let position = self.game.position();
            let analysis = engine.solver.analyse(&position);
            assert_eq!(analysis.verdict(), Some(goal));
            for option in analysis.moves() {
                let mut tried = self.clone();
                let events = tried.run(Command::Place(start.name_of(option.cell)), engine);
                match events[1] {
                    Event::Right(_) => assert_eq!(option.verdict(), goal),
                    Event::Wrong(miss) => {
                        assert!(option.verdict() < goal && tried.phase == Phase::Missed);
                        let shown = miss.refutation.unwrap_or(miss.wrong);
                        assert_eq!(tried.game.last_move(), Some(shown.cell));
                        let refuted = option.verdict().opposite();
                        assert!(miss.refutation.is_none_or(|answer| answer.verdict() == refuted));
                        tried.retry();
                        assert_eq!((tried.phase, tried.game.position()), (Phase::Asking, position));
                    }
                    _ => panic!("{events:?}"),
                }
            }
            self.run(Command::Place(start.name_of(analysis.principal().unwrap().cell)), engine);
        }
        assert_eq!(self.phase, Phase::Solved);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rule;
    use crate::play::Engine;

    /// How many of the best moves solve the puzzle in `text`, and whether that ends its game.
    fn moves_to_solve(text: &str) -> (usize, bool) {
        let (engine, start) =
            (&mut Engine::new(0), crate::play::position_text::read(text).unwrap());
        let (mut drill, mut moves) = (Drill::new(Setup::against_perfect(start), Format::Puzzle), 0);
        while drill.phase() == Phase::Asking {
            let best = engine.advise(&drill.game().position()).unwrap();
            drill.run(Command::Place(start.name_of(best.cell)), engine);
            moves += 1;
        }
        assert_eq!(drill.phase(), Phase::Solved);
        (moves, drill.game().ending().is_some())
    }

    #[test]
    fn a_puzzle_ends_once_its_point_is_made() {
        // A fork; a threat and then a fork; a saved tie; and two games of counting.
        assert_eq!(moves_to_solve("tictactoe xo./.x./..o"), (1, false));
        assert_eq!(moves_to_solve("tictactoe xo./.../..."), (2, false));
        assert_eq!(moves_to_solve("tictactoe o../.../..."), (1, false));
        assert_eq!(moves_to_solve("treblecross 40"), (1, false));
        assert_eq!(moves_to_solve("notakto 27"), (1, false));
    }

    #[test]
    fn a_lost_exam_shows_the_slip_and_starts_again() {
        let engine = &mut Engine::new(0);
        let start = Position::treblecross(18, Rule::Normal).unwrap();
        let mut exam = Drill::new(Setup::against_perfect(start), Format::Exam);
        assert_eq!(exam.run(Command::Tip, engine), [Event::Refused(Refusal::NotHere)]);
        let mut events = exam.run(Command::Place(crate::game::MoveName::new(0)), engine);
        assert!(matches!(events[..], [Event::Marked(..), Event::Marked(..)]));
        while exam.phase() == Phase::Asking {
            let cell = exam.game().position().moves().next().unwrap();
            events = exam.run(Command::Place(start.name_of(cell)), engine);
        }
        assert!(matches!(events[..], [_, Event::Wrong(miss)] if miss.wrong.cell == Cell::new(0)));
        assert_eq!(exam.game().timeline().played().len(), 2);
        exam.retry();
        assert_eq!(exam.game().position(), start);
    }
}

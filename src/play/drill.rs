//! A position in which the player must find the moves: the common part of lessons and puzzles.

use serde::Deserialize;

use super::{Command, Engine, Event, Match, Miss, Mover, Refusal, Review, Setup};
use crate::game::{Cell, Illegal, Position};
use crate::solver::Verdict;

/// How much must be played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Format {
    /// One right move.
    #[default]
    OneMove,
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
    goal: Verdict,
    phase: Phase,
    /// How many moves stand again on a retry.
    sound_moves: usize,
    misses: u32,
    helped: bool,
}

impl Drill {
    pub(crate) fn new(position: Position, format: Format, engine: &mut Engine) -> Self {
        Self {
            game: Match::new(Setup::challenge(position)),
            format,
            goal: engine.solver.verdict(&position),
            phase: Phase::Asking,
            sound_moves: 0,
            misses: 0,
            helped: false,
        }
    }

    pub(crate) fn game(&self) -> &Match {
        &self.game
    }

    pub(crate) fn format(&self) -> Format {
        self.format
    }

    pub(crate) fn phase(&self) -> Phase {
        self.phase
    }

    pub(crate) fn misses(&self) -> u32 {
        self.misses
    }

    /// Whether a tip or the answer was asked for.
    pub(crate) fn helped(&self) -> bool {
        self.helped
    }

    /// Whether the computer is to move.
    pub(crate) fn awaits_reply(&self) -> bool {
        self.phase == Phase::Asking && self.game.awaits_reply()
    }

    /// Carries out `command`, letting the computer reply first if it is its turn.
    pub(crate) fn apply(&mut self, command: Command, engine: &mut Engine) -> Vec<Event> {
        let allowed = match command {
            Command::Place(_) | Command::Reply => true,
            Command::Tip => self.format != Format::Exam,
            _ => false,
        };
        if !allowed {
            return vec![Event::Refused(Refusal::NotHere)];
        }
        if self.phase != Phase::Asking {
            return vec![Event::Refused(Refusal::Illegal(Illegal::GameOver))];
        }
        let mut events = if self.awaits_reply() { self.reply(engine) } else { Vec::new() };
        match command {
            _ if self.phase != Phase::Asking => {}
            Command::Place(cell) => events.extend(self.place(cell, engine)),
            Command::Tip => {
                self.helped = true;
                events.extend(self.game.apply(command, engine));
            }
            _ => {}
        }
        events
    }

    /// Takes a miss off the board. An exam starts again.
    pub(crate) fn retry(&mut self, engine: &mut Engine) {
        if self.phase == Phase::Missed {
            self.game.seek(self.sound_moves, engine);
            self.phase = Phase::Asking;
        }
    }

    /// Takes a miss off the board and names the right move.
    pub(crate) fn answer(&mut self, engine: &mut Engine) -> Vec<Event> {
        self.retry(engine);
        self.helped = true;
        engine.advise(&self.game.position()).map(Event::Tip).into_iter().collect()
    }

    fn reply(&mut self, engine: &mut Engine) -> Vec<Event> {
        let defence = match self.format {
            Format::Exam => None,
            _ => engine.defend(&self.game.position()),
        };
        let events = match defence {
            Some(cell) => vec![self.game.mark(cell, Mover::Computer, engine)],
            None => self.game.apply(Command::Reply, engine),
        };
        // A lost exam is wound back, and this move is then no longer on the board.
        self.settle(engine).map_or(events, |miss| vec![miss])
    }

    fn place(&mut self, cell: Cell, engine: &mut Engine) -> Vec<Event> {
        let judged = engine.solver.analyse(&self.game.position()).of(cell).copied();
        let before = self.game.timeline().played().len();
        let mut events = vec![self.game.mark(cell, Mover::Person, engine)];
        match judged {
            None => return events,
            Some(_) if self.format == Format::Exam => {}
            Some(right) if right.verdict() >= self.goal => events.push(Event::Right(right)),
            Some(wrong) => {
                let refutation = engine.solver.analyse(&self.game.position()).principal().copied();
                if let Some(refutation) = refutation {
                    self.game.mark(refutation.cell, Mover::Computer, engine);
                }
                self.sound_moves = before;
                events.push(self.miss(Miss { wrong, refutation }));
                return events;
            }
        }
        if self.format == Format::OneMove {
            self.phase = Phase::Solved;
        }
        events.extend(self.settle(engine));
        events
    }

    /// Ends the drill if the game is over. A lost exam is wound back to the slip that lost it.
    fn settle(&mut self, engine: &mut Engine) -> Option<Event> {
        self.game.outcome()?;
        let review = Review::new(&self.game, engine);
        let Some(slip) = review.current().filter(|judged| judged.better.is_some()) else {
            self.phase = Phase::Solved;
            return None;
        };
        let refutation = review.moves().get(review.step()).map(|judged| judged.played);
        self.game.seek(review.step() + 1, engine);
        Some(self.miss(Miss { wrong: slip.played, refutation }))
    }

    fn miss(&mut self, miss: Miss) -> Event {
        self.phase = Phase::Missed;
        self.misses += 1;
        Event::Wrong(miss)
    }
}

#[cfg(test)]
impl Drill {
    /// Checks that every right move is accepted and every wrong one refuted, at each turn of one
    /// line of play, and that the line solves the drill.
    pub(super) fn check(mut self, engine: &mut Engine) {
        while self.phase == Phase::Asking {
            let position = self.game.position();
            let analysis = engine.solver.analyse(&position);
            assert_eq!(analysis.verdict(), Some(self.goal));
            for option in analysis.moves() {
                let mut tried = self.clone();
                let events = tried.apply(Command::Place(option.cell), engine);
                match events[1] {
                    Event::Right(_) => assert_eq!(option.verdict(), self.goal),
                    Event::Wrong(miss) => {
                        assert!(option.verdict() < self.goal && tried.phase == Phase::Missed);
                        let shown = miss.refutation.unwrap_or(miss.wrong);
                        assert_eq!(tried.game.last_move(), Some(shown.cell));
                        assert!(
                            miss.refutation
                                .is_none_or(|r| r.verdict() == option.verdict().opposite())
                        );
                        tried.retry(engine);
                        assert_eq!((tried.phase, tried.game.position()), (Phase::Asking, position));
                    }
                    _ => panic!("{events:?}"),
                }
            }
            self.apply(Command::Place(analysis.principal().unwrap().cell), engine);
            self.apply(Command::Reply, engine);
        }
        assert_eq!((self.phase, self.misses), (Phase::Solved, 0));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rule;

    #[test]
    fn a_lost_exam_shows_the_slip_and_starts_again() {
        let engine = &mut Engine::new(0);
        let start = Position::treblecross(18, Rule::Normal).unwrap();
        let mut exam = Drill::new(start, Format::Exam, engine);
        assert_eq!(exam.apply(Command::Tip, engine), [Event::Refused(Refusal::NotHere)]);
        let mut events = Vec::new();
        while exam.phase() == Phase::Asking {
            let cell = exam.game().position().moves().next().unwrap();
            assert_eq!(exam.apply(Command::Place(cell), engine).len(), 1);
            events = exam.apply(Command::Reply, engine);
        }
        assert!(matches!(events[..], [Event::Wrong(miss)] if miss.wrong.cell == Cell::new(0)));
        assert_eq!(exam.game().timeline().played().len(), 2);
        exam.retry(engine);
        assert_eq!(exam.game().position(), start);
    }
}

//! The referee of one game. It applies the rules and says what it is waiting for; it never
//! searches, sleeps or reads.

use std::collections::VecDeque;
use std::time::Duration;

use super::{
    Accuracy, Answer, Command, Controller, Ending, Event, GameRecord, Mover, Refusal, Request,
    Setup, Timeline,
};
use crate::game::{Cell, Illegal, MoveName, Outcome, Position, Seat};
use crate::solver;
use crate::solver::{Analysis, Verdict};

/// A take-back must leave each side at least this much time.
const LEAST_TIME: Duration = Duration::from_secs(1);

/// A game and everything about it that does not depend on how it is shown.
#[derive(Clone, Debug)]
pub(crate) struct Match {
    record: GameRecord,
    /// Whether the next tip names the cell.
    nudged: bool,
    values_on: bool,
    values: Option<Analysis>,
    /// Commands that wait for an answer, in the order given, so that typing ahead loses nothing.
    queue: VecDeque<Command>,
    /// The verdicts of the first positions of the line, as far as they were wanted.
    verdicts: Vec<Verdict>,
}

impl Match {
    /// A match with no moves yet.
    pub(crate) fn new(setup: Setup) -> Self {
        Self::resume(GameRecord::new(setup))
    }

    /// A match that goes on from `record`.
    pub(crate) fn resume(record: GameRecord) -> Self {
        let (queue, verdicts) = (VecDeque::new(), Vec::new());
        Self { record, nudged: false, values_on: false, values: None, queue, verdicts }
    }

    /// The game as it stands.
    pub(crate) fn record(&self) -> &GameRecord {
        &self.record
    }

    pub(crate) fn setup(&self) -> &Setup {
        &self.record.setup
    }

    pub(crate) fn timeline(&self) -> &Timeline {
        &self.record.timeline
    }

    pub(crate) fn position(&self) -> Position {
        self.record.timeline.position()
    }

    pub(crate) fn ending(&self) -> Option<Ending> {
        self.record.ending()
    }

    pub(crate) fn outcome(&self) -> Option<Outcome> {
        self.ending().map(Ending::outcome)
    }

    pub(crate) fn last_move(&self) -> Option<Cell> {
        self.record.timeline.played().last().copied()
    }

    /// The value of each move, once it is known, while values are on.
    pub(crate) fn values(&self) -> Option<&Analysis> {
        self.values.as_ref()
    }

    pub(crate) fn shows_values(&self) -> bool {
        self.values_on
    }

    /// Who is to move, unless the game is over.
    pub(crate) fn mover(&self) -> Option<&Controller> {
        self.ending().is_none().then(|| self.record.setup.controller(self.position().turn()))
    }

    /// Whether the computer is to move.
    pub(crate) fn awaits_reply(&self) -> bool {
        self.mover().is_some_and(Controller::is_computer)
    }

    /// Whether a person has already said what comes after the awaited answer.
    pub(crate) fn has_typed_ahead(&self) -> bool {
        !self.queue.is_empty()
    }

    /// Whether a person here has moved, even if the move was undone.
    pub(crate) fn is_under_way(&self) -> bool {
        (0..self.record.timeline.line().len()).any(|index| self.is_local(index))
    }

    /// The verdict of the start for `seat`, which is asked for once a game has been lost.
    pub(crate) fn verdict_at_start(&self, seat: Seat) -> Option<Verdict> {
        let verdict = *self.verdicts.first()?;
        Some(if seat == self.record.setup.start.turn() { verdict } else { verdict.opposite() })
    }

    /// How well people here played, on a board too slow to judge again whenever that is asked.
    pub(crate) fn accuracy(&self) -> Option<Accuracy> {
        let known = |index: usize, _: &Position| self.verdicts.get(index).copied();
        self.keeps_verdicts()
            .then(|| Accuracy::of(&self.record.setup, &self.record.timeline, known))
    }

    /// What this match is waiting for, the most pressing first.
    pub(crate) fn wanted(&self) -> Option<Request> {
        let position = self.position();
        let values = Request::values(position, self.values.as_ref()).filter(|_| self.values_on);
        let request = match (self.mover(), self.queue.front()) {
            (Some(Controller::Engine(level)), _) => Request::Move(position, *level),
            (Some(Controller::Program(command)), _) => Request::Program(position, command.clone()),
            (Some(_), Some(Command::Auto)) => Request::Move(position, self.record.setup.level),
            (Some(_), Some(Command::Tip)) => Request::Advice(position),
            (Some(_), _) if values.is_some() => return values,
            (mover, _) => {
                let lost = self.outcome() == Some(Outcome::Won(self.record.setup.home.other()));
                let needed = match mover {
                    Some(_) if self.keeps_verdicts() => self.record.timeline.played().len() + 1,
                    _ => usize::from(lost && !self.record.setup.is_watched()),
                };
                Request::Verdict(
                    self.record.timeline.positions().take(needed).nth(self.verdicts.len())?,
                )
            }
        };
        Some(request)
    }

    /// Takes the answer to `request`, or drops it if that is no longer wanted.
    pub(crate) fn deliver(&mut self, request: &Request, answer: Answer) -> Vec<Event> {
        if self.wanted().as_ref() != Some(request) {
            return Vec::new();
        }
        let seat = self.position().turn();
        let event = match answer {
            Answer::Move(cell) if self.awaits_reply() => {
                Some(self.mark(cell, Mover::Opponent(seat)))
            }
            Answer::Move(cell) => {
                self.queue.pop_front();
                self.record.aided = true;
                let waits = self.record.setup.has_friend();
                Some(if waits { Event::Chosen(cell) } else { self.mark(cell, Mover::Auto(seat)) })
            }
            Answer::Forfeit(cause, explanation) => {
                self.record.conceded = Some(Ending::Forfeit(seat, cause));
                Some(Event::Forfeited(explanation))
            }
            Answer::Advice(best) => {
                self.queue.pop_front();
                self.record.aided = true;
                let again = std::mem::replace(&mut self.nudged, true);
                Some(if again { Event::Tip(best) } else { Event::Nudge(best) })
            }
            Answer::Values(values) => {
                self.values = Some(values);
                None
            }
            Answer::Verdict(verdict) => {
                self.verdicts.push(verdict);
                None
            }
            _ => None,
        };
        event.into_iter().chain(self.catch_up()).collect()
    }

    /// Carries out `command`. One that needs the player's turn, or an answer, waits for it.
    pub(crate) fn apply(&mut self, command: Command) -> Vec<Event> {
        let refusal = match (command, self.mover()) {
            (Command::Place(_), Some(Controller::Friend(_))) => Some(Refusal::NotYourTurn),
            (Command::Place(_), _) => None,
            _ if !self.record.setup.coach => Some(Refusal::NoCoach),
            (Command::Auto | Command::Tip, Some(Controller::Friend(_))) => {
                Some(Refusal::NotYourTurn)
            }
            _ => None,
        };
        if let Some(refusal) = refusal {
            return vec![Event::Refused(refusal)];
        }
        self.queue.push_back(command);
        self.catch_up()
    }

    /// Forgets whatever was typed ahead.
    pub(crate) fn interrupt(&mut self) {
        self.queue.clear();
    }

    /// Marks `cell` for the side to move.
    pub(super) fn mark(&mut self, cell: Cell, mover: Mover) -> Event {
        let played = if self.record.conceded.is_some() {
            Err(Illegal::GameOver)
        } else {
            self.record.timeline.play(cell)
        };
        if let Err(illegal) = played {
            return Event::Refused(Refusal::Illegal(illegal));
        }
        self.verdicts.truncate(self.record.timeline.played().len());
        self.position_changed();
        Event::Marked(cell, mover)
    }

    /// Stands after `played` moves of the line.
    pub(super) fn seek(&mut self, played: usize) {
        self.record.timeline.seek(played);
        self.record.conceded = None;
        self.position_changed();
    }

    /// Carries out the waiting commands, up to one that needs an answer first.
    fn catch_up(&mut self) -> Vec<Event> {
        let mut events = Vec::new();
        while let Some(&command) = self.queue.front() {
            let here = self.mover() == Some(&Controller::Local);
            match command {
                Command::Undo => events.push(self.undo()),
                Command::Redo => events.push(self.redo()),
                Command::Values => self.switch_values(),
                _ if self.awaits_reply() => break,
                Command::Show if self.ending().is_none() => {
                    self.record.aided = true;
                    events.push(Event::Show);
                }
                Command::Place(name) if here => {
                    events.push(match self.position().cell_named(name) {
                        Ok(cell) => self.mark(cell, Mover::Person),
                        Err(illegal) => Event::Refused(Refusal::Illegal(illegal)),
                    })
                }
                _ if here => break,
                // It was typed ahead for a turn that has not come.
                _ => {}
            }
            self.queue.pop_front();
        }
        events
    }

    fn switch_values(&mut self) {
        (self.values_on, self.values) = (!self.values_on, None);
        self.record.aided |= self.ending().is_none();
    }

    fn undo(&mut self) -> Event {
        let played = self.record.timeline.played();
        let Some(own) = (0..played.len()).rfind(|&index| self.is_local(index)) else {
            return Event::Refused(Refusal::NothingToUndo);
        };
        let cells = played[own..].to_vec();
        self.record.aided = true;
        self.seek(own);
        Event::Undone(cells)
    }

    fn redo(&mut self) -> Event {
        let (from, line) = (self.record.timeline.played().len(), self.record.timeline.line());
        if from == line.len() {
            return Event::Refused(Refusal::NothingToRedo);
        }
        let to = (from + 1..line.len()).find(|&index| self.is_local(index)).unwrap_or(line.len());
        let cells = line[from..to].to_vec();
        self.seek(to);
        Event::Redone(cells)
    }

    fn position_changed(&mut self) {
        (self.nudged, self.values) = (false, None);
    }

    fn keeps_verdicts(&self) -> bool {
        solver::is_slow(self.record.setup.board())
            && !self.record.setup.is_watched()
            && !self.record.aided
    }

    fn is_local(&self, index: usize) -> bool {
        self.record.setup.is_local(self.record.timeline.seat_of(index))
    }
}

/// A game with a friend. Each change takes effect at once or is refused, since it must be sent.
impl Match {
    /// The position that the player's move `name` would lead to.
    pub(crate) fn try_move(&self, name: MoveName) -> Result<Position, Refusal> {
        self.check_unfinished()?;
        let position = self.position();
        if !self.record.setup.is_local(position.turn()) {
            return Err(Refusal::NotYourTurn);
        }
        position.cell_named(name).and_then(|cell| position.play(cell)).map_err(Refusal::Illegal)
    }

    /// Makes the player's move `name`.
    pub(crate) fn place(&mut self, name: MoveName) -> Result<(), Refusal> {
        self.try_move(name)?;
        let mut next = self.record.clone();
        next.timeline.play_named(name).map_err(Refusal::Illegal)?;
        self.adopt(&next);
        Ok(())
    }

    /// The game as it would be without the last move of `seat`, and any reply. The time that those
    /// moves gained goes with them, and the time that was spent stays spent.
    pub(crate) fn try_take_back(&self, seat: Seat) -> Result<GameRecord, Refusal> {
        self.check_unfinished()?;
        let (old, mut next) = (&self.record.timeline, self.record.clone());
        next.timeline = old.prefix(old.last_move_of(seat).ok_or(Refusal::NothingToTakeBack)?);
        next.take_backs = next.take_backs.saturating_add(1);
        for seat in Seat::BOTH {
            next.clock.iter_mut().for_each(|clock| clock.charge_increment(seat));
            if next.time_left(seat).is_some_and(|left| left < LEAST_TIME) {
                return Err(Refusal::TooLittleTime);
            }
        }
        Ok(next)
    }

    /// Takes back the last move of `seat`, and any reply.
    pub(crate) fn take_back(&mut self, seat: Seat) -> Result<(), Refusal> {
        self.try_take_back(seat).map(|next| self.adopt(&next))
    }

    /// Ends the game by resignation or on time.
    pub(crate) fn concede(&mut self, ending: Ending) -> Result<(), Refusal> {
        self.check_unfinished().map(|()| self.record.conceded = Some(ending))
    }

    /// Takes `time` off the clock of `seat`, down to zero, if time counts now.
    pub(crate) fn charge(&mut self, seat: Seat, time: Duration) {
        let left = self.record.time_left(seat).filter(|_| self.record.is_clock_on());
        if let Some((clock, left)) = self.record.clock.as_mut().zip(left) {
            clock.charge(seat, time.min(left));
        }
    }

    /// Takes over the moves, the ending and the times of a `later` state of this game, such as the
    /// friend's copy once it has been checked.
    pub(crate) fn adopt(&mut self, later: &GameRecord) {
        if self.record.timeline != later.timeline {
            let pairs = self.record.timeline.played().iter().zip(later.timeline.played());
            self.verdicts.truncate(1 + pairs.take_while(|(ours, theirs)| ours == theirs).count());
            self.interrupt();
            self.position_changed();
        }
        let (setup, aided) = (self.record.setup.clone(), self.record.aided || later.take_backs > 0);
        self.record = GameRecord { setup, aided, ..later.clone() };
    }

    fn check_unfinished(&self) -> Result<(), Refusal> {
        self.ending().map_or(Ok(()), |_| Err(Refusal::Illegal(Illegal::GameOver)))
    }
}

#[cfg(test)]
mod tests;

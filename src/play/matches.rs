//! One game between two players: commands in, events out.

use super::{Command, Engine, Event, Mover, Player, Refusal, Setup, Timeline};
use crate::game::{Cell, Illegal, Outcome, Position};
use crate::solver::Analysis;

/// A game and everything about it that does not depend on how it is shown.
#[derive(Clone, Debug)]
pub(crate) struct Match {
    setup: Setup,
    timeline: Timeline,
    /// Whether tips, values, undo or a stand-in were ever used.
    aided: bool,
    /// Whether the next tip names the cell.
    nudged: bool,
    /// Present while values are on.
    values: Option<Analysis>,
}

impl Match {
    pub(crate) fn new(setup: Setup) -> Self {
        Self::resume(setup, Timeline::new(setup.board), false)
    }

    /// A match that has already come as far as `timeline`.
    pub(crate) fn resume(setup: Setup, timeline: Timeline, aided: bool) -> Self {
        Self { setup, timeline, aided, nudged: false, values: None }
    }

    pub(crate) fn setup(&self) -> &Setup {
        &self.setup
    }

    pub(crate) fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    pub(crate) fn position(&self) -> Position {
        self.timeline.position()
    }

    pub(crate) fn outcome(&self) -> Option<Outcome> {
        self.position().outcome()
    }

    pub(crate) fn last_move(&self) -> Option<Cell> {
        self.timeline.played().last().copied()
    }

    pub(crate) fn aided(&self) -> bool {
        self.aided
    }

    /// The value of each move, while values are on and a person is to move.
    pub(crate) fn values(&self) -> Option<&Analysis> {
        self.values.as_ref().filter(|_| !self.awaits_reply())
    }

    /// Whether the computer is to move.
    pub(crate) fn awaits_reply(&self) -> bool {
        self.position().to_move().is_some_and(|seat| self.setup.player(seat) == Player::Computer)
    }

    /// Whether a person has moved, even if the move was undone.
    pub(crate) fn is_under_way(&self) -> bool {
        (0..self.timeline.line().len()).any(|index| self.is_human(index))
    }

    /// Carries out `command`. One that needs the player's turn lets the computer reply first.
    pub(crate) fn apply(&mut self, command: Command, engine: &mut Engine) -> Vec<Event> {
        let mut events = Vec::new();
        let needs_turn = !matches!(command, Command::Undo | Command::Redo | Command::Values);
        if needs_turn && self.awaits_reply() {
            events.push(self.choose(Mover::Computer, engine));
            if self.outcome().is_some() {
                return events;
            }
        }
        events.extend(match command {
            Command::Reply => None,
            Command::Place(cell) => Some(self.mark(cell, Mover::Person, engine)),
            Command::Auto => Some(self.choose(Mover::StandIn(self.position().turn()), engine)),
            Command::Undo => Some(self.undo(engine)),
            Command::Redo => Some(self.redo(engine)),
            Command::Tip => Some(self.tip(engine)),
            Command::Values => {
                let on = self.values.is_none();
                self.values = on.then(|| engine.solver.analyse(&self.position()));
                self.aided |= self.outcome().is_none();
                None
            }
        });
        events
    }

    /// Marks `cell` for the side to move.
    pub(super) fn mark(&mut self, cell: Cell, mover: Mover, engine: &mut Engine) -> Event {
        if let Err(illegal) = self.timeline.play(cell) {
            return Event::Refused(Refusal::Illegal(illegal));
        }
        self.aided |= matches!(mover, Mover::StandIn(_));
        self.position_changed(engine);
        Event::Marked(cell, mover)
    }

    /// Stands after `played` moves of the line.
    pub(super) fn seek(&mut self, played: usize, engine: &mut Engine) {
        self.timeline.seek(played);
        self.position_changed(engine);
    }

    fn choose(&mut self, mover: Mover, engine: &mut Engine) -> Event {
        match engine.choose(&self.position(), self.setup.level) {
            Some(cell) => self.mark(cell, mover, engine),
            None => Event::Refused(Refusal::Illegal(Illegal::GameOver)),
        }
    }

    fn undo(&mut self, engine: &mut Engine) -> Event {
        let played = self.timeline.played();
        let Some(own) = (0..played.len()).rfind(|&index| self.is_human(index)) else {
            return Event::Refused(Refusal::NothingToUndo);
        };
        let cells = played[own..].to_vec();
        self.aided = true;
        self.seek(own, engine);
        Event::Undone(cells)
    }

    fn redo(&mut self, engine: &mut Engine) -> Event {
        let (from, line) = (self.timeline.played().len(), self.timeline.line());
        if from == line.len() {
            return Event::Refused(Refusal::NothingToRedo);
        }
        let to = (from + 1..line.len()).find(|&index| self.is_human(index)).unwrap_or(line.len());
        let cells = line[from..to].to_vec();
        self.seek(to, engine);
        Event::Redone(cells)
    }

    fn tip(&mut self, engine: &mut Engine) -> Event {
        let Some(advice) = engine.advise(&self.position()) else {
            return Event::Refused(Refusal::Illegal(Illegal::GameOver));
        };
        self.aided = true;
        if std::mem::replace(&mut self.nudged, true) {
            Event::Tip(advice)
        } else {
            Event::Nudge(advice)
        }
    }

    fn position_changed(&mut self, engine: &mut Engine) {
        self.nudged = false;
        if self.values.is_some() {
            self.values = Some(engine.solver.analyse(&self.position()));
        }
    }

    fn is_human(&self, index: usize) -> bool {
        self.setup.player(self.timeline.seat_of(index)) == Player::Human
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Game;
    use crate::testing::cells;

    fn run(game: &mut Match, commands: &[Command]) -> Vec<Event> {
        let mut engine = Engine::new(5);
        commands.iter().flat_map(|&command| game.apply(command, &mut engine)).collect()
    }

    fn free_cell(game: &Match) -> Command {
        Command::Place(game.position().moves().next().unwrap())
    }

    #[test]
    fn undo_returns_to_the_players_turn_and_redo_repeats_the_same_moves() {
        let mut game = Match::new(Setup::new(Game::TicTacToe));
        let events = run(&mut game, &[Command::Reply, Command::Undo]);
        assert_eq!(events[1], Event::Refused(Refusal::NothingToUndo));
        assert!(!game.aided() && !game.is_under_way());

        let place = free_cell(&game);
        run(&mut game, &[place, Command::Reply]);
        let line = game.timeline().played().to_vec();
        assert_eq!(run(&mut game, &[Command::Undo]), [Event::Undone(line[1..].to_vec())]);
        assert!(game.aided() && !game.awaits_reply());
        assert_eq!(run(&mut game, &[Command::Redo]), [Event::Redone(line[1..].to_vec())]);
        assert_eq!(run(&mut game, &[Command::Redo]), [Event::Refused(Refusal::NothingToRedo)]);
    }

    #[test]
    fn a_move_made_early_waits_for_the_reply() {
        let mut game = Match::new(Setup::new(Game::TicTacToe));
        let events = run(&mut game, &[Command::Auto]);
        assert!(matches!(
            events[..],
            [Event::Marked(_, Mover::Computer), Event::Marked(_, Mover::StandIn(_))]
        ));
    }

    #[test]
    fn a_refused_move_keeps_the_redo_line_and_a_new_one_ends_it() {
        let mut game = Match::new(Setup::new(Game::Treblecross));
        let [a, b, c] = [0, 4, 8].map(|cell| Command::Place(Cell::new(cell)));
        run(&mut game, &[a, b, Command::Undo, a]);
        assert_eq!(game.timeline().line(), cells(&[0, 4]));
        run(&mut game, &[c]);
        assert_eq!(game.timeline().line(), cells(&[0, 8]));
    }

    #[test]
    fn a_tip_is_a_nudge_first_in_each_position() {
        let mut game = Match::new(Setup::new(Game::Treblecross));
        let place = free_cell(&game);
        let events = run(&mut game, &[Command::Tip, Command::Tip, place, Command::Tip]);
        assert!(matches!(events[..], [Event::Nudge(_), Event::Tip(_), _, Event::Nudge(_)]));
    }
}

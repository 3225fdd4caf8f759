//! Games, puzzles, lessons and settings, as they are remembered from one run to the next.

#[cfg(unix)]
mod friends;
mod games;
mod settings;
mod training;

use std::cell::Cell as Shared;

use tempfile::{TempDir, tempdir};

use super::*;
use crate::game::{Board, Game, Position, Rule, Seat};
use crate::play::{Choices, Command, Engine, Level};
use crate::store::{History, Switch};
use crate::testing::cells;

const DAY: u64 = 24 * 60 * 60 * 1000;

thread_local! {
    /// The clock of this test's sessions, which starts on 2027-01-15 and ticks whenever it is read.
    static CLOCK: Shared<u64> = const { Shared::new(1_800_000_000_000) };
}

fn set_clock_on(days: i64) {
    CLOCK.set(CLOCK.get().saturating_add_signed(days * DAY as i64));
}

fn open_with(root: &TempDir, pacing: Pacing, change: impl FnOnce(&mut Environment)) -> Session {
    let clock = || CLOCK.replace(CLOCK.get() + 1);
    let mut outside = Environment { clock, ..Environment::for_test() };
    change(&mut outside);
    let store = Store::new(Some(root.path().into()), "lab1");
    Session::open(store, outside, pacing, Arc::new(|| {})).unwrap()
}

/// With no pause, and every answer waited for.
const AT_ONCE: Pacing = Pacing { pause: Duration::ZERO, waits: true };

fn open(root: &TempDir) -> Session {
    open_with(root, AT_ONCE, |_| {})
}

/// Lets the session do whatever `focus` is waiting for.
fn look(session: &mut Session, focus: Focus) {
    session.handle_events(Some(focus), Instant::now());
}

/// The game at `destination`, once the computer has had its turn.
#[track_caller]
fn arrive(session: &mut Session, destination: Option<Destination>) -> GameHandle {
    let Some(Destination::Game(id)) = destination else { panic!("{destination:?} is no game") };
    look(session, Focus::Game(id));
    id
}

fn begin(session: &mut Session, setup: Setup) -> GameHandle {
    let destination = session.begin(Startup::Game { setup, notes: Vec::new(), sized: true });
    arrive(session, destination.ok())
}

fn act(session: &mut Session, id: GameHandle, command: Command) {
    session.act(id, command);
    look(session, Focus::Game(id));
}

fn place(session: &mut Session, id: GameHandle, moves: &[usize]) {
    cells(moves).into_iter().for_each(|cell| {
        act(session, id, Command::Place(crate::game::MoveName::new(cell.index())))
    });
}

/// Plays a game to its end with the best moves, or else with the first that can be played.
fn play_out(session: &mut Session, id: GameHandle, well: bool) {
    let mut engine = Engine::new(0);
    while let Some(game) = session.games.get(id).filter(|game| game.ending().is_none()) {
        let position = game.position();
        let cell =
            if well { engine.choose(&position, Level::Perfect) } else { position.moves().next() };
        act(session, id, Command::Place(crate::game::MoveName::new(cell.unwrap().index())));
    }
}

/// The history as a later run finds it.
fn history(root: &TempDir) -> History {
    let history = Store::new(Some(root.path().into()), "lab2").history();
    assert_eq!(history.problems.line(), None);
    history
}

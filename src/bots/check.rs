//! Every game that can arise against a program, or a sample of them.
//!
//! The boards are taken in layers, by their number of marks. So each is met once, however many
//! games lead to it, and the first board with some mistake is the simplest.

mod findings;

pub(crate) use findings::{Findings, Mistake, Rating};

use std::ops::ControlFlow;
use std::sync::atomic::AtomicBool;
use std::time::Duration;
use std::{io, mem};

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rustc_hash::FxHashMap;

use super::{Crew, Forfeit, Program};
use crate::game::{Board, Cell, Outcome, Position};
use crate::play::{ForfeitCause, Level, sensible};
use crate::solver::Verdict;

/// A check gives up after waiting this long, in all, for answers that never came.
const WAIT_TIMEOUT: Duration = Duration::from_secs(8);

/// One game that leads to a board with the program to move.
#[derive(Clone)]
struct Route {
    position: Position,
    moves: Vec<Cell>,
    /// Whether the program has slipped on the way.
    slipped: bool,
    /// Whether our last move was one that somebody looking a move ahead might make.
    tough: bool,
}

/// The boards with one number of marks.
#[derive(Default)]
struct Layer {
    routes: FxHashMap<Position, Route>,
    /// A position just before this layer, which the program has lost by a slip.
    prey: Option<Position>,
}

/// A legal move of the program, with the verdicts for it before and after.
struct Played {
    cell: Cell,
    after: Position,
    verdicts: [Verdict; 2],
}

/// Checks `program`. `progress` is told the findings so far.
pub(crate) fn run(
    program: &Program,
    crew: &Crew,
    seed: u64,
    mut progress: impl FnMut(&Findings),
) -> io::Result<Findings> {
    let (whole, width) = budget(crew.board);
    let mut found = Findings::new();
    let start = Route { position: crew.board.empty(), moves: vec![], slipped: false, tough: true };
    // The games that the program starts and those that we start take turns, a mark apart.
    let mut layers = [Layer::default(), Layer::default()];
    layers[1].add_replies(&start, &mut found);
    layers[0].routes.insert(start.position, start);

    let mut late = 0;
    for marks in 0..crew.board.size() {
        let next = &mut layers[marks % 2];
        let layer = mem::take(next);
        let mut routes: Vec<Route> = layer.routes.into_values().collect();
        routes.sort_unstable_by(|a, b| a.moves.cmp(&b.moves));
        if routes.len() > width && (!found.exhaustive || found.positions + routes.len() > whole) {
            found.exhaustive = false;
            let prey = layer.prey.filter(|_| found.beaten_by.is_none());
            sample(&mut routes, width, prey, crew, seed);
        }
        let work = |index: usize, stop: &_| ask(program, &routes[index].position, crew, stop);
        crew.each(routes.len(), work, |index, reply, again| {
            let doubtful = reply.as_ref().is_err_and(|forfeit| crew.doubts(forfeit, late > 0));
            match if doubtful { again() } else { reply } {
                Ok(played) => next.follow(&routes[index], &played, &mut found),
                Err(forfeit) => {
                    late += u32::from(forfeit.cause == ForfeitCause::Late);
                    found.note_forfeit(&routes[index].position, forfeit);
                }
            }
            progress(&found);
            found.gave_up = late > 1 && crew.time.saturating_mul(late) >= WAIT_TIMEOUT;
            if found.gave_up { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        if found.gave_up {
            found.exhaustive = false;
            break;
        }
    }
    found.conclude();
    Ok(found)
}

/// How many boards may be asked about before sampling begins, and how many of each layer after.
fn budget(board: Board) -> (usize, usize) {
    match board.size() {
        ..=15 => (5000, 100),
        size => (600, (1000 / size).max(20)),
    }
}

fn ask(
    program: &Program,
    position: &Position,
    crew: &Crew,
    stop: &AtomicBool,
) -> Result<Played, Forfeit> {
    let cell = program.ask(position, crew.time, stop)?;
    let after = position.with(position.turn(), cell);
    let solver = &mut crew.engine(0).solver;
    let kept = solver.verdict(&after).opposite();
    let before = if kept == Verdict::Win { kept } else { solver.verdict(position) };
    Ok(Played { cell, after, verdicts: [before, kept] })
}

/// Keeps `width` of `routes`: the one that punishes `prey`, half by chance, and then tough ones.
/// Chance alone would seldom beat even a weak program.
fn sample(routes: &mut Vec<Route>, width: usize, prey: Option<Position>, crew: &Crew, seed: u64) {
    let hunted = prey.and_then(|prey| {
        let cell = crew.engine(seed).choose(&prey, Level::Perfect)?;
        prey.play(cell).ok()
    });
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(seed ^ routes.len() as u64);
    routes.shuffle(&mut dice);
    routes[width / 2..].sort_by_key(|route| (Some(route.position) != hunted, !route.tough));
    routes.truncate(width);
}

impl Route {
    fn then(&self, cell: Cell, position: Position) -> Self {
        Self { position, moves: [&self.moves[..], &[cell]].concat(), ..*self }
    }
}

impl Layer {
    /// Notes the move that the program made at the end of `route`, and adds the boards beyond.
    fn follow(&mut self, route: &Route, played: &Played, found: &mut Findings) {
        let [before, kept] = played.verdicts;
        found.note_move(&route.position, played.cell, kept < before);
        let mut route = route.then(played.cell, played.after);
        route.slipped |= kept < before;
        if route.slipped && kept == Verdict::Loss {
            self.prey.get_or_insert(route.position);
            if route.position.outcome().is_some() {
                found.note_defeat(route.position.turn().other(), &route.moves);
            }
        }
        self.add_replies(&route, found);
    }

    /// Adds the board after each of our moves at the end of `route`.
    fn add_replies(&mut self, route: &Route, found: &mut Findings) {
        let (us, tough) = (route.position.turn(), sensible(&route.position));
        for (cell, position) in route.position.children() {
            let reply = Route { tough: tough.contains(cell), ..route.then(cell, position) };
            match position.outcome() {
                Some(Outcome::Won(winner)) if winner == us && route.slipped => {
                    found.note_defeat(us.other(), &reply.moves);
                }
                Some(_) => {}
                // A defeat counts only after a slip, so a route with one is worth more.
                None if self.routes.get(&position).is_some_and(|r| r.slipped >= reply.slipped) => {}
                None => drop(self.routes.insert(position, reply)),
            }
        }
    }
}

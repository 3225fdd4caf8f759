//! Judging a computer's moves: in every game that can arise against it, or in a sample of them.
//!
//! The boards are taken in layers, by their number of marks. So each is met once, however many
//! games lead to it, and the first board with some mistake is the simplest.

use std::{io, mem};

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rustc_hash::{FxHashMap, FxHashSet};

use super::findings::obvious_moves;
use super::{Check, Example, Findings, Mistake};
use crate::bots::Call;
use crate::bots::answers::{Answers, LATE_BOARDS};
use crate::bots::runner::Runner;
use crate::bots::whole::Computer;
use crate::game::{Board, Cell, Cells, Outcome, Position, Seat};
use crate::play::Level;
use crate::solver::{Analysis, Verdict, sensible};
use crate::sort::SortOn;

/// The most positions that a hand-in's other functions are tried on, for one size of board.
const HELPER_POSITIONS: usize = 6000;

/// One game that leads to a board with the program to move.
#[derive(Clone)]
struct Route {
    position: Position,
    moves: Vec<Cell>,
    /// Whether the program has slipped on the way.
    slipped: bool,
    /// Whether our last move was one that somebody looking a move ahead might make.
    is_sensible: bool,
}

/// The boards with one number of marks.
#[derive(Default)]
struct Layer {
    routes: FxHashMap<Position, Route>,
    /// A position just before this layer, which the program has lost by a slip.
    lost: Option<Position>,
}

/// A legal move of the program, with the verdicts for it before and after.
#[derive(Clone, Copy)]
struct Judged {
    cell: Cell,
    before: Verdict,
    after: Verdict,
}

impl Check<'_> {
    /// What comes of asking `runner` about every game on each of `boards`.
    pub(super) fn survey(
        &self,
        runner: &Runner,
        boards: &[Board],
        progress: &dyn Fn(usize),
    ) -> io::Result<Findings> {
        let mut found = Findings::default();
        boards.iter().try_for_each(|&board| self.play(runner, board, &mut found, progress))?;
        self.explain(&mut found, &|position| runner.call(position, &self.pool.stop))?;
        Ok(found)
    }

    /// What comes of the moves that `computer` made in whole games on `board`.
    pub(super) fn review(&self, computer: &Computer, board: Board) -> io::Result<Findings> {
        let mut boards: FxHashMap<Position, Answers> = FxHashMap::default();
        for &(position, cell) in
            computer.replies.iter().filter(|it| self.seats.contains(&it.0.turn()))
        {
            boards.entry(position).or_default().add(Ok(cell));
        }
        let mut boards: Vec<_> = boards.into_iter().collect();
        boards.sort_on(|(it, _)| (it.marked().len(), it.marks(Seat::First), it.marked()));
        let (mut found, mut slipped) = (Findings::played(), FxHashSet::default());
        // Where solving is slow, one slip settles the verdict, and full boards are the quickest.
        for (position, answers) in boards.iter().rev() {
            if slipped.is_empty() || self.pool.engine(0).solver.quick_verdict(position).is_some() {
                let slips = self
                    .judge(position, &answers.cells)
                    .into_iter()
                    .filter(|it| it.after < it.before);
                slipped.extend(slips.map(|it| (*position, it.cell)));
            }
        }
        for (position, answers) in boards {
            let slips: Cells =
                position.moves().filter(|&cell| slipped.contains(&(position, cell))).collect();
            found.note(&position, Answers { is_random: answers.cells.len() > 1, ..answers }, slips);
        }
        for (seat, moves) in &computer.games {
            let (mut end, mut has_slipped) = (board.empty(), false);
            for &cell in moves {
                has_slipped |= slipped.contains(&(end, cell));
                end = end.with(end.turn(), cell);
            }
            if has_slipped && end.outcome() == Some(Outcome::Won(seat.other())) {
                found.note_defeat(&end, *seat, moves);
            }
        }
        let plays_x = computer.marks.iter().eq(["x"]);
        self.explain(&mut found, &|_| Ok(Call { plays_x, ..Call::default() }))?;
        Ok(found)
    }

    /// Plays every game on `board`, and adds what is found.
    fn play(
        &self,
        runner: &Runner,
        board: Board,
        found: &mut Findings,
        progress: &dyn Fn(usize),
    ) -> io::Result<()> {
        let (most, width) = budget(board);
        let start =
            Route { position: board.empty(), moves: vec![], slipped: false, is_sensible: true };
        // The games that the program starts and those that we start take turns, a mark apart.
        let mut layers = [Layer::default(), Layer::default()];
        if self.seats.contains(&Seat::Second) {
            layers[1].add_replies(&start, found);
        }
        if self.seats.contains(&Seat::First) {
            layers[0].routes.insert(start.position, start);
        }
        for marks in 0..board.size() {
            if found.gave_up() {
                break;
            }
            let next = &mut layers[marks % 2];
            let layer = mem::take(next);
            let mut routes: Vec<Route> = layer.routes.into_values().collect();
            routes.sort_on(|route| route.moves.clone());
            let is_too_many = found.is_sampled || found.total().positions + routes.len() > most;
            if routes.len() > width && is_too_many {
                found.is_sampled = true;
                self.sample(&mut routes, width, layer.lost.filter(|_| found.beaten_by.is_none()));
            }
            self.play_layer(runner, &routes, next, found)?;
            progress(routes.len());
        }
        Ok(())
    }

    /// Asks about the boards at the end of `routes`, and adds the boards beyond them to `next`.
    fn play_layer(
        &self,
        runner: &Runner,
        routes: &[Route],
        next: &mut Layer,
        found: &mut Findings,
    ) -> io::Result<()> {
        let positions: Vec<_> = routes.iter().map(|route| route.position).collect();
        let lateness = LATE_BOARDS - found.lateness;
        let answers = runner.survey(&positions, self.time, self.seed, lateness, self.pool)?;
        let judged = self.pool.map(positions.iter().zip(&answers), |(position, answers)| {
            Ok(self.judge(position, &answers.cells))
        })?;
        for ((route, answers), mut moves) in routes.iter().zip(answers).zip(judged) {
            let slips = moves.iter().filter(|it| it.after < it.before).map(|it| it.cell).collect();
            found.note(&route.position, answers, slips);
            // Each board costs a command a start, so only its worst move is followed.
            if matches!(runner, Runner::Command(_)) {
                moves.sort_on(|it| it.after);
                moves.truncate(1);
            }
            moves.into_iter().for_each(|judged| next.follow(route, judged, found));
            if found.gave_up() {
                break;
            }
        }
        Ok(())
    }

    fn judge(&self, position: &Position, cells: &[Cell]) -> Vec<Judged> {
        let solver = &mut self.pool.engine(0).solver;
        let judge = |&cell| {
            let after = solver.verdict(&position.with(position.turn(), cell)).opposite();
            let before = if after == Verdict::Win { after } else { solver.verdict(position) };
            Judged { cell, before, after }
        };
        cells.iter().map(judge).collect()
    }

    /// Keeps `width` of `routes`: the one that wins the position `lost`, half by chance, and then
    /// sensible ones. Chance alone would seldom beat even a weak program.
    fn sample(&self, routes: &mut Vec<Route>, width: usize, lost: Option<Position>) {
        let winning = lost.and_then(|lost| {
            let cell = self.pool.engine(self.seed).choose(&lost, Level::Perfect)?;
            lost.play(cell).ok()
        });
        let seed = self.seed ^ routes.len() as u64;
        routes.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(seed));
        routes[width / 2..].sort_on(|route| (Some(route.position) != winning, !route.is_sensible));
        routes.truncate(width);
    }

    /// Adds to each example the call that shows it, and the solver's view of it.
    fn explain(
        &self,
        found: &mut Findings,
        call: &dyn Fn(&Position) -> io::Result<Call>,
    ) -> io::Result<()> {
        found.conclude();
        for forfeited in found.forfeits.values_mut() {
            forfeited.call = call(&forfeited.position)?;
        }
        for (mistake, (position, played, is_slip)) in mem::take(&mut found.mistakes) {
            let call = call(&position)?;
            let solver = &mut self.pool.engine(self.seed).solver;
            let is_plain = found.is_played
                && mistake != Mistake::Slip
                && solver.quick_verdict(&position).is_none();
            let analysis = if is_plain { Analysis::default() } else { solver.analyse(&position) };
            let wanted = obvious_moves(&position).1;
            let best = analysis.principal().map(|it| it.cell());
            let best = best.filter(|&cell| mistake == Mistake::Slip || wanted.contains(cell));
            if let Some(better) = best.or(wanted.first()) {
                let analysed = analysis.of(played).copied();
                found.examples.push(Example {
                    mistake,
                    position,
                    call,
                    played,
                    better,
                    is_slip,
                    analysed,
                });
            }
        }
        Ok(())
    }
}

/// How many boards may be asked about before sampling begins, and how many of each layer after.
fn budget(board: Board) -> (usize, usize) {
    match board.size() {
        ..=15 => (5000, 100),
        size => (600, (1000 / size).max(20)),
    }
}

/// The positions that can arise on `board`, those with the fewest marks first. Where there are too
/// many, an even share is taken for each number of marks.
pub(super) fn every_position(board: Board) -> Vec<Position> {
    let width = if board.size() <= 12 { usize::MAX } else { HELPER_POSITIONS / board.size() };
    let (mut all, mut layer) = (Vec::new(), vec![board.empty()]);
    while !layer.is_empty() {
        all.extend(&layer);
        let mut seen = FxHashSet::default();
        let children = layer.iter().flat_map(|position| position.children());
        let next: Vec<_> = children.map(|(_, after)| after).filter(|it| seen.insert(*it)).collect();
        layer = next.iter().copied().step_by(next.len().div_ceil(width).max(1)).collect();
    }
    all
}

impl Route {
    fn then(&self, cell: Cell) -> Self {
        let position = self.position.with(self.position.turn(), cell);
        Self { position, moves: [&self.moves[..], &[cell]].concat(), ..*self }
    }
}

impl Layer {
    /// Adds the boards beyond a move that the program made at the end of `route`.
    fn follow(&mut self, route: &Route, judged: Judged, found: &mut Findings) {
        let mut route = route.then(judged.cell);
        route.slipped |= judged.after < judged.before;
        if route.slipped && judged.after == Verdict::Loss {
            self.lost.get_or_insert(route.position);
            if route.position.outcome().is_some() {
                found.note_defeat(&route.position, route.position.turn().other(), &route.moves);
            }
        }
        self.add_replies(&route, found);
    }

    /// Adds the board after each of our moves at the end of `route`.
    fn add_replies(&mut self, route: &Route, found: &mut Findings) {
        let (us, sensible) = (route.position.turn(), sensible(&route.position));
        for (cell, position) in route.position.children() {
            let reply = || Route { is_sensible: sensible.contains(cell), ..route.then(cell) };
            match position.outcome() {
                Some(Outcome::Won(winner)) if winner == us && route.slipped => {
                    found.note_defeat(&position, us.other(), &reply().moves);
                }
                Some(_) => {}
                // A defeat counts only after a slip, so a route with one is worth more.
                None if self.routes.get(&position).is_some_and(|r| r.slipped >= route.slipped) => {}
                None => drop(self.routes.insert(position, reply())),
            }
        }
    }
}

//! Every game that can arise against a program, or a sample of them.
//!
//! The boards are taken in layers, by their number of marks. So each is met once, however many
//! games lead to it, and the first board with some mistake is the simplest.

mod findings;

pub(crate) use findings::{CheckVerdict, Counts, Defeat, Example, Findings, Forfeited, Mistake};

use std::{io, mem};

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rustc_hash::{FxHashMap, FxHashSet};

use super::answers::LATE_BOARDS;
use super::runner::Runner;
use super::{Entry, Helper, Host, Pool, TimeLimit, Unusable};
use crate::game::{Board, Cell, Outcome, Position, Seat};
use crate::play::Level;
use crate::solver::{Verdict, sensible};

/// The most positions that a hand-in's other functions are tried on, for one size of board.
const HELPER_POSITIONS: usize = 6000;

/// What to check programs on, and how.
pub(crate) struct Check<'a> {
    pub(crate) board: Board,
    /// The boards for a hand-in whose function takes any size, the smallest first.
    pub(crate) sizes: Vec<Board>,
    /// The seats that a program is tried in.
    pub(crate) seats: &'a [Seat],
    pub(crate) time: TimeLimit,
    pub(crate) seed: u64,
    pub(crate) host: &'a Host,
    pub(crate) pool: &'a Pool,
}

/// All that a check says of one program.
#[derive(Debug)]
pub(crate) struct Report {
    pub(crate) name: String,
    /// The file of a hand-in that was loaded, within the student's folder.
    pub(crate) file: Option<String>,
    /// The function of a hand-in that was asked for moves.
    pub(crate) function: Option<String>,
    /// The boards that it was tried on.
    pub(crate) boards: Vec<Board>,
    pub(crate) helpers: Vec<Helper>,
    pub(crate) findings: Result<Findings, Unusable>,
}

impl Report {
    pub(crate) fn verdict(&self) -> CheckVerdict {
        match &self.findings {
            Ok(findings) => findings.verdict(),
            Err(unusable) if unusable.is_missing => CheckVerdict::Missing,
            Err(_) => CheckVerdict::Broken,
        }
    }
}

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
    /// Checks one program. `progress` is told of each further number of boards.
    pub(crate) fn run(&self, entry: &Entry, progress: &dyn Fn(usize)) -> io::Result<Report> {
        let (name, boards, stop) = (entry.name.clone(), vec![self.board], &self.pool.stop);
        let findings = entry.program.as_ref().map(|_| Findings::default()).map_err(Clone::clone);
        let mut report =
            Report { name, file: None, function: None, boards, helpers: Vec::new(), findings };
        let Ok(program) = &entry.program else { return Ok(report) };
        let runner = self.host.runner(program, entry.folder.as_deref(), self.board)?;
        match runner.load(stop)? {
            Ok(None) => {}
            Ok(Some(loaded)) => {
                if loaded.any_size {
                    report.boards.clone_from(&self.sizes);
                }
                (report.file, report.function) = (Some(loaded.file), loaded.function);
            }
            Err(unusable) => report.findings = Err(unusable),
        }
        if let Ok(found) = &mut report.findings {
            for &board in &report.boards {
                self.play(&runner, board, found, progress)?;
            }
            self.explain(&runner, found)?;
        }
        let positions = || report.boards.iter().flat_map(|&board| every_position(board)).collect();
        report.helpers = runner.helpers(positions, stop)?;
        Ok(report)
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
            routes.sort_unstable_by(|a, b| a.moves.cmp(&b.moves));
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
                moves.sort_by_key(|it| it.after);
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
        routes[width / 2..]
            .sort_by_key(|route| (Some(route.position) != winning, !route.is_sensible));
        routes.truncate(width);
    }

    /// Adds to each example the call that shows it, and the solver's view of it.
    fn explain(&self, runner: &Runner, found: &mut Findings) -> io::Result<()> {
        found.conclude();
        for forfeited in found.forfeits.values_mut() {
            forfeited.call = runner.call(&forfeited.position, &self.pool.stop)?;
        }
        for (mistake, (position, cell, _)) in mem::take(&mut found.mistakes) {
            let call = runner.call(&position, &self.pool.stop)?;
            let analysis = self.pool.engine(self.seed).solver.analyse(&position);
            if let (Some(&played), Some(&better)) = (analysis.of(cell), analysis.principal()) {
                found.examples.push(Example { mistake, position, call, played, better });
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
fn every_position(board: Board) -> Vec<Position> {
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

//! Choosing our moves so that few games reach many endings.
//!
//! A goal is an ending that no game has reached yet, such as a win along one diagonal. On a small
//! board, each move is the one most likely to lead to a goal, given how the computer has replied
//! so far. On a large one, moves head for the nearest line that is a goal.

use std::collections::BTreeSet;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rustc_hash::FxHashMap;

use crate::game::{Board, Cell, Cells, Line, Outcome, Position, Seat};
use crate::solver::sensible;

/// The most cells of a board on which every game is looked at.
const SMALL: usize = 12;

/// The computer's moves on each board, once for each time that it made them.
pub(super) type Replies = FxHashMap<Position, Vec<Cell>>;

/// What a game is steered towards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Wish {
    /// Any goal.
    Goal,
    /// As many moves as possible.
    Length,
    /// A full column, and then as many moves as possible.
    FullColumn,
    /// Nothing: moves are made by chance.
    Chance,
}

/// An ending to reach. Its side is 0 for us or the first player, and 1 for the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Goal {
    Line(Line, usize),
    /// Any line whose cells are this far apart.
    Direction(usize, usize),
    /// A win that fills the board.
    LastMove,
    Tie,
}

/// The goals that are left, and what is known of the computer.
pub(super) struct Aim {
    board: Board,
    lines: Vec<Line>,
    goals: BTreeSet<Goal>,
    pub(super) replies: Replies,
    is_random: bool,
    /// How often it took a win, and blocked one: each as the times that it did not, and did.
    habits: [[usize; 2]; 2],
    /// What each position is worth, for the game in hand.
    values: FxHashMap<(Position, Option<Seat>), f32>,
    /// The moves of the game in hand, where two people play on a large board.
    script: Vec<Cell>,
    wish: Wish,
    rng: Xoshiro256PlusPlus,
}

impl Aim {
    pub(super) fn new(board: Board, has_computer: bool, seed: u64) -> Self {
        let lines: Vec<_> = board.shape().lines_in(Cells::all(board.size())).collect();
        let mut goals = BTreeSet::new();
        if board.size() <= SMALL {
            goals.extend(lines.iter().flat_map(|&line| [Goal::Line(line, 0), Goal::Line(line, 1)]));
            goals.insert(Goal::LastMove);
        } else {
            goals.extend(
                lines.iter().flat_map(|&it| [0, 1].map(|side| Goal::Direction(step(it), side))),
            );
            // A loop that stops short misses the lines in the corners.
            for (index, line) in corner_lines(board, &lines).into_iter().enumerate() {
                goals.insert(Goal::Line(line, if has_computer { 0 } else { index % 2 }));
            }
        }
        goals.extend((!board.info().shared_marks).then_some(Goal::Tie));
        Self {
            board,
            lines,
            goals,
            replies: Replies::default(),
            is_random: false,
            habits: [[0; 2]; 2],
            values: FxHashMap::default(),
            script: Vec::new(),
            wish: Wish::Goal,
            rng: Xoshiro256PlusPlus::seed_from_u64(seed),
        }
    }

    /// Gets ready for a game in which the computer is expected in the seat `computer`. Returns
    /// whether the game can still show something new.
    pub(super) fn begin(&mut self, wish: Wish, computer: Option<Seat>) -> bool {
        self.wish = wish;
        self.values.clear();
        self.script.clear();
        if wish == Wish::Chance {
            true
        } else if self.board.size() <= SMALL {
            self.value(self.board.empty(), computer) > 0.001
        } else if computer.is_some() {
            !self.goals.is_empty()
        } else {
            (0..300).any(|_| self.rehearse())
        }
    }

    /// Plays both sides by ourselves. Keeps the moves, and returns whether they fulfil the wish.
    fn rehearse(&mut self) -> bool {
        let mut position = self.board.empty();
        self.script.clear();
        while let Some(cell) = self.steer(&position, None) {
            self.script.push(cell);
            position = position.with(position.turn(), cell);
        }
        match self.wish {
            Wish::Goal => self.reached(&position, None).any(|goal| self.goals.contains(&goal)),
            _ => position.empty().is_empty(),
        }
    }

    /// Our move.
    pub(super) fn choose(&mut self, position: &Position, computer: Option<Seat>) -> Option<Cell> {
        let mut cells: Vec<_> = position.moves().collect();
        cells.shuffle(&mut self.rng);
        if self.wish == Wish::Chance {
            cells.pop()
        } else if self.board.size() <= SMALL {
            let after = |cell| position.with(position.turn(), cell);
            let valued = cells.into_iter().map(|cell| (self.value(after(cell), computer), cell));
            valued.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, cell)| cell)
        } else {
            let scripted = self.script.get(position.marked().len()).copied();
            scripted.filter(|cell| cells.contains(cell)).or_else(|| self.steer(position, computer))
        }
    }

    /// Notes that the computer played `cell`.
    pub(super) fn note_reply(&mut self, position: &Position, cell: Cell) {
        let seen = self.replies.entry(*position).or_default();
        self.is_random |= seen.iter().any(|&other| other != cell);
        seen.push(cell);
        if let Some((habit, wanted)) = urgent(position) {
            self.habits[habit][usize::from(wanted.contains(cell))] += 1;
        }
    }

    /// Notes that a game got as far as `end`.
    pub(super) fn note_end(&mut self, end: &Position, computer: Option<Seat>) {
        for goal in self.reached(end, computer).collect::<Vec<_>>() {
            self.goals.remove(&goal);
        }
    }

    /// The goals that `end` reaches. Of two lines at once, the program may have seen only one.
    fn reached(
        &self,
        end: &Position,
        computer: Option<Seat>,
    ) -> impl Iterator<Item = Goal> + use<> {
        let side = side(end.turn().other(), computer);
        let goals = match (end.outcome(), &end.lines().collect::<Vec<_>>()[..]) {
            (Some(Outcome::Tie), _) => vec![Goal::Tie],
            (Some(_), [_]) if end.empty().is_empty() => vec![Goal::LastMove],
            (Some(_), &[line]) => vec![Goal::Line(line, side), Goal::Direction(step(line), side)],
            _ => Vec::new(),
        };
        goals.into_iter()
    }

    /// How much of the wish can be expected from `position`.
    fn value(&mut self, position: Position, computer: Option<Seat>) -> f32 {
        if let Some(&value) = self.values.get(&(position, computer)) {
            return value;
        }
        let value = if position.outcome().is_some() {
            let worth = |goal| match goal {
                _ if !self.goals.contains(&goal) => 0.0,
                Goal::Tie | Goal::LastMove => 2.0,
                _ => 1.0,
            };
            match self.wish {
                Wish::Goal => self.reached(&position, computer).map(worth).sum(),
                _ => position.marked().len() as f32,
            }
        } else if Some(position.turn()) == computer {
            let after = |cell| position.with(position.turn(), cell);
            let odds = self.odds(&position).into_iter();
            let expected: f32 = odds.map(|(cell, it)| it * self.value(after(cell), computer)).sum();
            expected + self.curiosity(&position)
        } else {
            position.children().map(|(_, after)| self.value(after, computer)).fold(0.0, f32::max)
        };
        self.values.insert((position, computer), value);
        value
    }

    /// What it is worth to see the computer's move on `position`, while it may yet be praised.
    fn curiosity(&self, position: &Position) -> f32 {
        match urgent(position) {
            _ if self.wish != Wish::Goal || self.replies.contains_key(position) => 0.0,
            Some((habit, _)) if self.habits[habit][0] == 0 => 0.05,
            _ if self.habits.iter().all(|habit| habit[0] == 0) => 0.01,
            _ => 0.0,
        }
    }

    /// How likely each move of the computer is.
    fn odds(&self, position: &Position) -> Vec<(Cell, f32)> {
        let seen = self.replies.get(position).map_or(&[][..], Vec::as_slice);
        let habitual =
            urgent(position).filter(|&(habit, _)| matches!(self.habits[habit], [0, (3..)]));
        let likely = habitual.map_or(position.playable(), |(_, wanted)| wanted);
        let doubt = if self.is_random || seen.is_empty() { 3.0 } else { 0.0 };
        let odds = |cell| {
            let times = seen.iter().filter(|&&other| other == cell).count() as f32;
            let guess = if likely.contains(cell) { doubt / likely.len() as f32 } else { 0.0 };
            (cell, (times + guess) / (seen.len() as f32 + doubt))
        };
        position.moves().map(odds).filter(|(_, odds)| *odds > 0.0).collect()
    }

    /// A move on a large board: towards a line that is a goal, and away from any other ending.
    fn steer(&mut self, position: &Position, computer: Option<Seat>) -> Option<Cell> {
        let (us, columns) = (position.turn(), self.board.shape().columns());
        let is_goal = |end: &Position| {
            self.wish == Wish::Goal
                && self.reached(end, computer).any(|it| self.goals.contains(&it))
        };
        let target = self.target(position, computer);
        let sensible = sensible(position);
        let score = |cell: Cell| {
            let after = position.with(us, cell);
            if after.outcome().is_some() {
                return if is_goal(&after) { 1000 } else { -1000 };
            }
            let endings =
                after.children().map(|(_, end)| end).filter(|end| end.outcome().is_some());
            let (wanted, unwanted): (Vec<_>, Vec<_>) = endings.partition(is_goal);
            let column = |other: Cell| other.index() % columns == cell.index() % columns;
            let towards = match target {
                Some((line, seat)) if line.contains(cell) => {
                    if seat == us {
                        20
                    } else {
                        -20
                    }
                }
                Some((line, seat))
                    if line
                        .cells()
                        .minus(position.playable())
                        .and(position.empty())
                        .iter()
                        .any(column) =>
                {
                    let opens =
                        !line.cells().and(after.playable()).minus(position.playable()).is_empty();
                    if opens && seat == us && computer.is_some() { 2 } else { 6 }
                }
                _ if self.wish == Wish::FullColumn => {
                    position.marked().iter().filter(|&it| column(it)).count() as i32
                }
                _ => 0,
            };
            let danger = if computer.is_some() { 100 } else { 0 };
            towards + 30 * i32::from(!wanted.is_empty()) - danger * i32::from(!unwanted.is_empty())
                + i32::from(sensible.contains(cell))
        };
        let mut scored: Vec<_> = position.moves().map(|cell| (score(cell), cell)).collect();
        scored.shuffle(&mut self.rng);
        scored.into_iter().max_by_key(|it| it.0).map(|(_, cell)| cell)
    }

    /// The line of ours that is a goal and needs the fewest moves, with the seat that is to make it.
    fn target(&self, position: &Position, computer: Option<Seat>) -> Option<(Line, Seat)> {
        let seats =
            Seat::BOTH.into_iter().filter(|&it| self.wish == Wish::Goal && Some(it) != computer);
        let all = seats.flat_map(|seat| self.lines.iter().map(move |&line| (line, seat)));
        let is_open = |&(line, seat): &(Line, Seat)| {
            let side = side(seat, computer);
            let goals = [Goal::Line(line, side), Goal::Direction(step(line), side)];
            goals.iter().any(|goal| self.goals.contains(goal))
                && line.cells().minus(position.empty()).minus(position.marks(seat)).is_empty()
        };
        all.filter(is_open).min_by_key(|(line, _)| {
            let missing = line.cells().and(position.empty());
            (missing.len(), usize::MAX - missing.iter().map(Cell::index).sum::<usize>())
        })
    }
}

fn side(seat: Seat, computer: Option<Seat>) -> usize {
    computer.map_or(seat.index(), |computer| usize::from(seat == computer))
}

/// How far apart the cells of `line` are.
fn step(line: Line) -> usize {
    let mut cells = line.iter().map(Cell::index);
    cells.next().zip(cells.next()).map_or(0, |(first, second)| second - first)
}

/// For each direction, the lines nearest to the four corners.
fn corner_lines(board: Board, lines: &[Line]) -> BTreeSet<Line> {
    let columns = board.shape().columns() as isize;
    let mut found = BTreeSet::new();
    for direction in lines.iter().map(|&line| step(line)).collect::<BTreeSet<_>>() {
        for (down, right) in [(1, 1), (1, -1), (-1, 1), (-1, -1)] {
            let reach = |cell: Cell| {
                down * (cell.index() as isize / columns) + right * (cell.index() as isize % columns)
            };
            let along = lines.iter().filter(|&&line| step(line) == direction);
            found.extend(along.max_by_key(|line| line.iter().map(reach).sum::<isize>()));
        }
    }
    found
}

/// The cells that win at once, as habit 0, or else those that block a win, as habit 1.
fn urgent(position: &Position) -> Option<(usize, Cells)> {
    let seats = [position.turn(), position.turn().other()];
    let mut wanted = seats.map(|seat| position.completing(seat)).into_iter().enumerate();
    wanted.find(|(_, cells)| !cells.is_empty() && position.board().line_wins())
}

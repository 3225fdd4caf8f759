//! Choosing our moves so that few games reach many endings.
//!
//! A goal is an ending that no game has reached yet, such as a win along one diagonal. On a small
//! board, each move is the one most likely to lead to a goal, given how the computer has replied
//! so far. On a large one, moves head for the nearest line that is a goal.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::game::{Board, Cell, Cells, Line, Outcome, Position, Seat};
use crate::solver::sensible;
use crate::sort::SortOn;

/// The most cells of a board on which every game is looked at.
const SMALL: usize = 12;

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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Goal {
    Line(Line, usize),
    /// Any line whose cells are this far apart.
    Direction(usize, usize),
    /// A line while an earlier one is still empty, which some programs take for three alike.
    After(Line, Line),
    /// A win that fills the board.
    LastMove,
    Tie,
}

/// A position of a small board, with what is slow to work out for every game.
struct Node {
    position: Position,
    /// Each move, and the index of the position after it.
    children: Vec<(Cell, usize)>,
    urgent: Option<(usize, Cells)>,
    /// The goals that it reaches, for each side that may have made the last move.
    goals: [Vec<Goal>; 2],
}

/// The goals that are left, and what is known of the computer.
pub(super) struct Aim {
    board: Board,
    lines: Vec<Line>,
    goals: FxHashSet<Goal>,
    /// The computer's moves on each board, once for each time that it made them.
    replies: FxHashMap<Position, Vec<Cell>>,
    is_random: bool,
    /// How often it took a win, and blocked one: each as the times that it did not, and did.
    habits: [[usize; 2]; 2],
    /// Every position of a small board, each before those that it leads to, and the index of each.
    nodes: Vec<Node>,
    indexes: FxHashMap<Position, usize>,
    /// What each of them is worth in the game in hand, with the computer in the seat `valued`.
    values: Vec<f32>,
    valued: Option<Seat>,
    /// The moves of the game in hand, where two people play on a large board.
    script: Vec<Cell>,
    wish: Wish,
    rng: Xoshiro256PlusPlus,
}

impl Aim {
    pub(super) fn new(board: Board, has_computer: bool, seed: u64) -> Self {
        let lines: Vec<_> = board.shape().lines_in(Cells::all(board.size())).collect();
        let mut goals = FxHashSet::default();
        if board.size() <= SMALL {
            goals.extend(lines.iter().flat_map(|&line| [Goal::Line(line, 0), Goal::Line(line, 1)]));
            goals.insert(Goal::LastMove);
            let pairs =
                lines.iter().flat_map(|&line| lines.iter().map(move |&empty| (empty, line)));
            let pairs = pairs
                .filter(|(empty, line)| empty < line && empty.cells().and(line.cells()).is_empty());
            goals.extend(
                pairs
                    .filter(|_| !board.geometry().shares_marks())
                    .map(|(empty, line)| Goal::After(empty, line)),
            );
        } else {
            goals.extend(
                lines.iter().flat_map(|&it| [0, 1].map(|side| Goal::Direction(step(it), side))),
            );
            goals.extend((!has_computer).then_some(Goal::LastMove));
            // A loop that stops short misses the lines in the corners.
            for (index, line) in corner_lines(board, &lines).into_iter().enumerate() {
                goals.insert(Goal::Line(line, if has_computer { 0 } else { index % 2 }));
            }
        }
        goals.extend((!board.geometry().shares_marks()).then_some(Goal::Tie));
        let (nodes, indexes) =
            if board.size() <= SMALL { nodes(board) } else { Default::default() };
        Self {
            board,
            lines,
            goals,
            replies: FxHashMap::default(),
            is_random: false,
            habits: [[0; 2]; 2],
            nodes,
            indexes,
            values: Vec::new(),
            valued: None,
            script: Vec::new(),
            wish: Wish::Goal,
            rng: Xoshiro256PlusPlus::seed_from_u64(seed),
        }
    }

    /// Gets ready for a game in which the computer is expected in the seat `computer`. Returns
    /// whether the game can still show something new.
    pub(super) fn begin(&mut self, wish: Wish, computer: Option<Seat>) -> bool {
        self.wish = wish;

        self.script.clear();
        if wish == Wish::Chance {
            true
        } else if self.board.size() <= SMALL {
            self.evaluate(computer);
            self.values[0] > 0.001
        } else if computer.is_some() {
            !self.goals.is_empty()
        } else {
            (wish != Wish::Goal || !self.goals.is_empty()) && (0..100).any(|_| self.rehearse())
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
            if computer != self.valued || self.values.is_empty() {
                self.evaluate(computer);
            }
            let value = |cell| {
                self.indexes.get(&position.with(position.turn(), cell)).map(|&it| self.values[it])
            };
            let valued = cells.into_iter().filter_map(|cell| Some((value(cell)?, cell)));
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

    fn reached(
        &self,
        end: &Position,
        computer: Option<Seat>,
    ) -> impl Iterator<Item = Goal> + use<> {
        goals_at(end, side(end.turn().other(), computer)).into_iter()
    }

    /// Works out how much of the wish can be expected from each position.
    fn evaluate(&mut self, computer: Option<Seat>) {
        let worth = |goal: &Goal| match goal {
            _ if !self.goals.contains(goal) => 0.0,
            Goal::Tie | Goal::LastMove => 2.0,
            _ => 1.0,
        };
        let mut values = vec![0.0; self.nodes.len()];
        for (index, node) in self.nodes.iter().enumerate().rev() {
            let turn = node.position.turn();
            values[index] = match self.wish {
                Wish::Goal if node.children.is_empty() => {
                    node.goals[side(turn.other(), computer)].iter().map(worth).sum()
                }
                _ if node.children.is_empty() => node.position.marked().len() as f32,
                _ if Some(turn) == computer => self.expected(node, &values),
                _ => node.children.iter().map(|&(_, child)| values[child]).fold(0.0, f32::max),
            };
        }
        (self.values, self.valued) = (values, computer);
    }

    /// What `node` is worth with the computer to move, given the `values` of its children.
    fn expected(&self, node: &Node, values: &[f32]) -> f32 {
        let seen = self.replies.get(&node.position).map_or(&[][..], Vec::as_slice);
        let is_habit = |habit: usize| self.habits[habit][0] == 0 && self.habits[habit][1] >= 3;
        let likely = node.urgent.filter(|&(habit, _)| is_habit(habit)).map(|(_, wanted)| wanted);
        let count = likely.map_or(node.children.len(), Cells::len) as f32;
        // Our guess at its move weighs as much as this many sights of one.
        let doubt = if self.is_random || seen.is_empty() { 3.0 } else { 0.0 };
        let weighed = |&(cell, child): &(Cell, usize)| {
            let times = seen.iter().filter(|&&other| other == cell).count() as f32;
            let guess = if likely.is_none_or(|it| it.contains(cell)) { doubt / count } else { 0.0 };
            (times + guess) * values[child]
        };
        // A new board is worth seeing while the computer may yet be praised.
        let curiosity = match node.urgent {
            _ if self.wish != Wish::Goal || !seen.is_empty() => 0.0,
            Some((habit, _)) if self.habits[habit][0] == 0 => 0.05,
            _ if self.habits.iter().all(|habit| habit[0] == 0) => 0.01,
            _ => 0.0,
        };
        node.children.iter().map(weighed).sum::<f32>() / (seen.len() as f32 + doubt) + curiosity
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
                after.completing(us.other()).iter().map(|cell| after.with(us.other(), cell));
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

/// The goals that `end` reaches, where `side` moved last. Of two lines at once, the program may
/// have seen only one.
fn goals_at(end: &Position, side: usize) -> Vec<Goal> {
    match (end.outcome(), &end.lines().collect::<Vec<_>>()[..]) {
        (Some(Outcome::Tie), _) => vec![Goal::Tie],
        (Some(_), [_]) if end.empty().is_empty() => vec![Goal::LastMove],
        (Some(_), &[line]) => {
            let after =
                end.board().shape().lines_in(end.empty()).map(|empty| Goal::After(empty, line));
            after.chain([Goal::Line(line, side), Goal::Direction(step(line), side)]).collect()
        }
        _ => Vec::new(),
    }
}

/// Every position of `board`, those with the fewest marks first, and the index of each.
fn nodes(board: Board) -> (Vec<Node>, FxHashMap<Position, usize>) {
    let (mut positions, mut nodes) = (vec![board.empty()], Vec::new());
    let mut indexes = FxHashMap::default();
    while let Some(&position) = positions.get(nodes.len()) {
        let mut index = |after| {
            *indexes.entry(after).or_insert_with(|| {
                positions.push(after);
                positions.len() - 1
            })
        };
        let children: Vec<_> =
            position.children().map(|(cell, after)| (cell, index(after))).collect();
        let goals = if children.is_empty() {
            [0, 1].map(|side| goals_at(&position, side))
        } else {
            Default::default()
        };
        nodes.push(Node { position, children, urgent: urgent(&position), goals });
    }
    (nodes, indexes)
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
fn corner_lines(board: Board, lines: &[Line]) -> Vec<Line> {
    let columns = board.shape().columns() as isize;
    let mut found = Vec::new();
    for (direction, _) in board.shape().directions() {
        for (down, right) in [(1, 1), (1, -1), (-1, 1), (-1, -1)] {
            let reach = |cell: Cell| {
                down * (cell.index() as isize / columns) + right * (cell.index() as isize % columns)
            };
            let along = lines.iter().filter(|&&line| step(line) == direction);
            found.extend(along.max_by_key(|line| line.iter().map(reach).sum::<isize>()));
        }
    }
    found.sort_on(|&line| line);
    found.dedup();
    found
}

/// The cells that win at once, as habit 0, or else those that block a win, as habit 1.
fn urgent(position: &Position) -> Option<(usize, Cells)> {
    let seats = [position.turn(), position.turn().other()];
    let mut wanted = seats.map(|seat| position.completing(seat)).into_iter().enumerate();
    wanted.find(|(_, cells)| !cells.is_empty() && position.board().line_wins())
}

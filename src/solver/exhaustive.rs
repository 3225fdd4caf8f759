//! A search of every position, for the grid of 3 by 3 and for misère strips.

use std::cmp::Ordering;

use rustc_hash::FxHashMap;

use super::analysis::{Analysis, Move};
use super::bits::each;
use super::patterns;
use super::tactics::Tactics;
use super::value::{Value, Verdict};
use crate::game::{Board, Cell, Cells, Geometry, Position, Rule, Seat};

/// One table for each board that was asked about, with a byte for each position.
#[derive(Default)]
pub(super) struct Exhaustive {
    tables: FxHashMap<Board, Vec<u8>>,
}

impl Exhaustive {
    /// Values and reasons for every move.
    pub(super) fn analyse(&mut self, position: &Position) -> Analysis {
        let tactics = Tactics::new(position);
        let explain = |(cell, after): (Cell, Position)| {
            let value = self.value(&after).backed_up();
            let answer =
                || Some(after.children().min_by_key(|(_, next)| self.value(next).rank())?.0);
            Move::new(cell, value, patterns::reason(position, cell, value, &tactics, answer))
        };
        Analysis::new(position.children().map(explain).collect(), None)
    }

    /// The value of `position` for the side whose turn it is, or would be in a finished game.
    pub(super) fn value(&mut self, position: &Position) -> Value {
        if position.outcome().is_some() {
            return finished(position.rule(), !position.finished().is_empty());
        }
        let (board, size) = (position.board(), position.size());
        let owners = if board.geometry().shares_marks() { 1 } else { 2 };
        let table = self.tables.entry(board).or_insert_with(|| vec![UNKNOWN; 1 << (owners * size)]);
        if board.geometry() == Geometry::Strip {
            let strip = Strip { marks: position.marked().0 as u64, all: Cells::all(size).0 as u64 };
            unpack(look_up(table, position.rule(), strip))
        } else {
            unpack(look_up(table, position.rule(), *position))
        }
    }
}

/// What the search needs of an unfinished board.
trait Node: Copy {
    /// A number below the table's length that is this board's alone.
    fn index(self) -> usize;
    /// Whether the side to move can make three.
    fn can_complete(self) -> bool;
    /// The boards after each move that does not make three.
    fn quiet_moves(self) -> impl Iterator<Item = Self>;
}

impl Node for Position {
    fn index(self) -> usize {
        (self.marks(Seat::First).0 | (self.marks(Seat::Second).0 << self.size())) as usize
    }

    fn can_complete(self) -> bool {
        !self.completing(self.turn()).is_empty()
    }

    fn quiet_moves(self) -> impl Iterator<Item = Self> {
        self.children().map(|(_, child)| child).filter(|child| child.finished().is_empty())
    }
}

/// A strip as bits. One of 20 has 223,317 unfinished boards, so it skips the checks of `Position`.
#[derive(Clone, Copy)]
struct Strip {
    marks: u64,
    all: u64,
}

impl Strip {
    fn completing(self) -> u64 {
        let (left, right) = (self.marks << 1, self.marks >> 1);
        (left & (left << 1) | left & right | right & (right >> 1)) & self.all
    }
}

impl Node for Strip {
    fn index(self) -> usize {
        self.marks as usize
    }

    fn can_complete(self) -> bool {
        self.completing() != 0
    }

    fn quiet_moves(self) -> impl Iterator<Item = Self> {
        let quiet = self.all & !self.marks & !self.completing();
        each(quiet).map(move |bit| Self { marks: self.marks | bit, ..self })
    }
}

/// The packed value of `node`, from `table` if it is there.
fn look_up<N: Node>(table: &mut [u8], rule: Rule, node: N) -> u8 {
    match table[node.index()] {
        UNKNOWN => search(table, rule, node),
        known => known,
    }
}

/// Works out the packed value of `node`, and puts it in `table`.
fn search<N: Node>(table: &mut [u8], rule: Rule, node: N) -> u8 {
    // The best move is the one that leaves the other side the least.
    let mut least = if node.can_complete() { pack(finished(rule, true)) } else { NO_MOVE };
    for child in node.quiet_moves() {
        least = least.min(look_up(table, rule, child));
    }
    table[node.index()] = if least == NO_MOVE { TIE } else { pack(unpack(least).backed_up()) };
    table[node.index()]
}

/// The value of a finished game for the side that did not make the last move.
fn finished(rule: Rule, three: bool) -> Value {
    match (three, rule) {
        (false, _) => Value::TIE,
        (true, Rule::Normal) => Value::new(Verdict::Loss, 0),
        (true, Rule::Misere) => Value::new(Verdict::Win, 0),
    }
}

/// Zero, so that untouched parts of a table take no memory.
const UNKNOWN: u8 = 0;

/// Losses lie below a tie and wins above it, so a better value is a greater byte.
const TIE: u8 = 100;
const NO_MOVE: u8 = u8::MAX;

fn pack(value: Value) -> u8 {
    let plies = value.plies.unwrap_or(0);
    match value.verdict {
        Verdict::Loss => 1 + plies,
        Verdict::Tie => TIE,
        Verdict::Win => 2 * TIE - plies,
    }
}

fn unpack(byte: u8) -> Value {
    match byte.cmp(&TIE) {
        Ordering::Less => Value::new(Verdict::Loss, byte - 1),
        Ordering::Equal => Value::TIE,
        Ordering::Greater => Value::new(Verdict::Win, 2 * TIE - byte),
    }
}

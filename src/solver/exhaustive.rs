//! A search of every position, for the grid of 3 by 3 and for misère strips.

use rustc_hash::FxHashMap;

use super::analysis::{Analysis, Move};
use super::bits::each;
use super::patterns;
use super::tactics::Tactics;
use super::value::{Value, Verdict};
use crate::game::{Board, Cell, Cells, Position, Rule, Seat};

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
        let owners = if board.info().shared_marks { 1 } else { 2 };
        let table = self.tables.entry(board).or_insert_with(|| vec![UNKNOWN; 1 << (owners * size)]);
        if board.shape().is_strip() {
            let strip = Strip { marks: position.marked().0 as u64, all: Cells::all(size).0 as u64 };
            search(table, position.rule(), strip)
        } else {
            search(table, position.rule(), *position)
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

fn search<N: Node>(table: &mut [u8], rule: Rule, node: N) -> Value {
    if table[node.index()] != UNKNOWN {
        return unpack(table[node.index()]);
    }
    let mut best = node.can_complete().then(|| finished(rule, true).backed_up());
    for child in node.quiet_moves() {
        let value = match table[child.index()] {
            UNKNOWN => search(table, rule, child),
            known => unpack(known),
        };
        match best {
            Some(best) if best.rank() >= value.backed_up().rank() => {}
            _ => best = Some(value.backed_up()),
        }
    }
    let value = best.unwrap_or(Value::TIE);
    table[node.index()] = pack(value);
    value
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

fn pack(value: Value) -> u8 {
    (value.plies.unwrap_or(0) << 2) | (value.verdict as u8 + 1)
}

fn unpack(byte: u8) -> Value {
    match byte & 3 {
        1 => Value::new(Verdict::Loss, byte >> 2),
        3 => Value::new(Verdict::Win, byte >> 2),
        _ => Value::TIE,
    }
}

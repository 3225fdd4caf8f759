//! Memoised exhaustive search, for the grid and for misère strips.

use rustc_hash::FxHashMap;

use super::{Value, Verdict};
use crate::game::{Cells, Game, Position, Rule, Seat, Strip};

/// One table for each kind of board that was asked about, with a byte for each position.
#[derive(Default)]
pub(super) struct Search {
    tables: FxHashMap<(Game, Rule, usize), Vec<u8>>,
}

impl Search {
    /// The value of `position` for the side whose turn it is, or would be in a finished game.
    pub(super) fn value(&mut self, position: &Position) -> Value {
        if position.outcome().is_some() {
            return finished(position.rule(), position.three().is_some());
        }
        let kind = (position.game(), position.rule(), position.size());
        let table = self.tables.entry(kind).or_insert_with(|| {
            let owners = if position.strip().is_some() { 1 } else { 2 };
            vec![UNKNOWN; 1 << (owners * position.size())]
        });
        match position.strip() {
            Some(strip) => search(table, position.rule(), strip),
            None => search(table, position.rule(), *position),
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
        self.children().map(|(_, child)| child).filter(|child| child.three().is_none())
    }
}

// A misère strip of 20 has 223,317 unfinished boards, so it skips the checks of `Position`.
impl Node for Strip {
    fn index(self) -> usize {
        self.marked().0 as usize
    }

    fn can_complete(self) -> bool {
        !self.completing().is_empty()
    }

    fn quiet_moves(self) -> impl Iterator<Item = Self> {
        let empty = Cells::all(self.size()).minus(self.marked());
        empty.minus(self.completing()).iter().map(move |cell| self.with(cell))
    }
}

fn search<N: Node>(table: &mut [u8], rule: Rule, node: N) -> Value {
    if table[node.index()] != UNKNOWN {
        return unpack(table[node.index()]);
    }
    let three = node.can_complete().then(|| finished(rule, true));
    let quiet = node.quiet_moves().map(|child| match table[child.index()] {
        UNKNOWN => search(table, rule, child),
        known => unpack(known),
    });
    let best = quiet.chain(three).map(Value::backed_up).max_by_key(|value| value.rank());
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

//! The transposition table: answers already found, kept so that they are not searched again.
//!
//! An entry holds its whole key, so one position is never mistaken for another.

use super::bitboard::{ALL, Bitboard, Bits, in_fours, mirror};
use crate::solver::value::Goal;

/// What still matters in a position: for each side, the free cells and those of its discs that can
/// yet be part of a four. A position and its mirror image have one key.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Key {
    own: Bits,
    other: Bits,
}

impl Key {
    /// The key of a position.
    pub fn of(board: Bitboard) -> Self {
        let free = board.free();
        let own = in_fours(board.own | free) | free;
        let other = in_fours(board.other | free) | free;
        let (own, other) = (own, other).min((mirror(own), mirror(other)));
        Self { own, other }
    }

    fn hash(self) -> u64 {
        let product = u128::from(self.own ^ 0x9e37_79b9_7f4a_7c15)
            * u128::from(self.other ^ 0xbf58_476d_1ce4_e5b9);
        ((product >> 64) as u64 ^ product as u64).wrapping_mul(0x94d0_49bb_1331_11eb)
    }
}

/// The two halves of a key. No cell lies in the top byte of either, so the first keeps the facts
/// there, and the second the work: the logarithm of the nodes that were searched.
type Entry = [u64; 2];

const TOP_BYTE: u32 = 56;
const CAN_TIE: u64 = 1 << TOP_BYTE;
const CAN_WIN: u64 = 2 << TOP_BYTE;
const CANNOT_TIE: u64 = 4 << TOP_BYTE;
const CANNOT_WIN: u64 = 8 << TOP_BYTE;

/// The facts that `entry` holds about `key`: none, if it is another's.
fn facts([own, other]: Entry, key: Key) -> u64 {
    if (own ^ key.own | other ^ key.other) & ALL == 0 { own & !ALL } else { 0 }
}

fn work([_, other]: Entry) -> u64 {
    other & !ALL
}

/// A hash table of fixed size. Each bucket keeps its costliest entry and its latest.
pub struct Table {
    buckets: Vec<[Entry; 2]>,
}

impl Table {
    /// An empty table of about this size. The system supplies its pages as they are first used.
    pub fn new(bytes: usize) -> Self {
        Self { buckets: vec![[[0; 2]; 2]; (bytes / size_of::<[Entry; 2]>()).max(1)] }
    }

    fn index(&self, key: Key) -> usize {
        ((u128::from(key.hash()) * self.buckets.len() as u128) >> 64) as usize
    }

    /// Whether the side to move reaches `goal`, if that is known.
    pub fn get(&self, key: Key, goal: Goal) -> Option<bool> {
        let [costliest, latest] = self.buckets[self.index(key)];
        let known = facts(costliest, key) | facts(latest, key);
        let (yes, no) = match goal {
            Goal::Tie => (CAN_TIE, CANNOT_TIE),
            Goal::Win => (CAN_WIN, CANNOT_WIN),
        };
        (known & (yes | no) != 0).then_some(known & yes != 0)
    }

    /// Records an answer that took `nodes` to find.
    pub fn put(&mut self, key: Key, goal: Goal, reached: bool, nodes: u64) {
        let found = match (goal, reached) {
            (Goal::Win, true) => CAN_WIN | CAN_TIE,
            (Goal::Tie, true) => CAN_TIE,
            (Goal::Win, false) => CANNOT_WIN,
            (Goal::Tie, false) => CANNOT_WIN | CANNOT_TIE,
        };
        let spent = u64::from(nodes.max(1).ilog2()) << TOP_BYTE;
        let index = self.index(key);
        let [costliest, latest] = &mut self.buckets[index];
        if facts(*costliest, key) != 0 {
            *costliest = [costliest[0] | found, key.other | spent.max(work(*costliest))];
            return;
        }
        *latest = [key.own | facts(*latest, key) | found, key.other | spent];
        if spent >= work(*costliest) {
            std::mem::swap(costliest, latest);
        }
    }
}

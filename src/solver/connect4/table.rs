//! The transposition table: answers already found, kept so that they are not searched again.

use super::Goal;
use super::bitboard::{Bitboard, in_fours, mirror};

/// A 128-bit hash of what still matters in a position.
///
/// Mirror images share a key, and so do positions that differ only in discs that can no longer be
/// part of a four. One half chooses a bucket and 54 bits of the other are stored, so two positions
/// are confused about once in 10^16 look-ups.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Key {
    bucket: u64,
    check: u64,
}

impl Key {
    /// The key of a position.
    pub fn of(board: Bitboard) -> Self {
        let free = board.free();
        let own = in_fours(board.own | free) & board.own | free;
        let other = in_fours(board.other | free) & board.other | free;
        let (own, other) = (own, other).min((mirror(own), mirror(other)));
        let bucket = mix(mix(own, 0x9e37_79b9_7f4a_7c15) ^ other, 0xbf58_476d_1ce4_e5b9);
        let check = mix(mix(other, 0x94d0_49bb_1331_11eb) ^ own, 0xd6e8_feb8_6659_fd93);
        Self { bucket, check: check & CHECK }
    }
}

/// Makes every bit of the result depend on every bit of `value`.
fn mix(value: u64, factor: u64) -> u64 {
    let product = u128::from(value) * u128::from(factor);
    (product >> 64) as u64 ^ product as u64
}

// An entry holds, from its lowest bit, four facts, the logarithm of the nodes searched, and a check.
const CAN_TIE: u64 = 1;
const CAN_WIN: u64 = 2;
const CANNOT_TIE: u64 = 4;
const CANNOT_WIN: u64 = 8;
const FACTS: u64 = 0xf;
const WORK: u64 = 0x3f0;
const CHECK: u64 = !(FACTS | WORK);

/// A hash table of fixed size. Each bucket keeps its costliest entry and its latest.
pub struct Table {
    buckets: Vec<[u64; 2]>,
}

impl Table {
    /// An empty table of about this size. The system supplies its pages as they are first used.
    pub fn new(bytes: usize) -> Self {
        Self { buckets: vec![[0; 2]; (bytes / size_of::<[u64; 2]>()).max(1)] }
    }

    fn index(&self, key: Key) -> usize {
        ((u128::from(key.bucket) * self.buckets.len() as u128) >> 64) as usize
    }

    /// Whether the side to move reaches `goal`, if that is known.
    pub fn get(&self, key: Key, goal: Goal) -> Option<bool> {
        let facts_in = |entry: u64| if entry & CHECK == key.check { entry } else { 0 };
        let [costliest, latest] = self.buckets[self.index(key)];
        let facts = facts_in(costliest) | facts_in(latest);
        let (yes, no) = match goal {
            Goal::Tie => (CAN_TIE, CANNOT_TIE),
            Goal::Win => (CAN_WIN, CANNOT_WIN),
        };
        (facts & (yes | no) != 0).then_some(facts & yes != 0)
    }

    /// Records an answer that took `nodes` to find.
    pub fn put(&mut self, key: Key, goal: Goal, reached: bool, nodes: u64) {
        let facts = match (goal, reached) {
            (Goal::Win, true) => CAN_WIN | CAN_TIE,
            (Goal::Tie, true) => CAN_TIE,
            (Goal::Win, false) => CANNOT_WIN,
            (Goal::Tie, false) => CANNOT_WIN | CANNOT_TIE,
        };
        let work = u64::from(nodes.max(1).ilog2()) << 4;
        let index = self.index(key);
        let [costliest, latest] = &mut self.buckets[index];
        if *costliest & CHECK == key.check {
            *costliest = key.check | work.max(*costliest & WORK) | *costliest & FACTS | facts;
            return;
        }
        let known = if *latest & CHECK == key.check { *latest & FACTS } else { 0 };
        *latest = key.check | work | known | facts;
        if work >= *costliest & WORK {
            std::mem::swap(costliest, latest);
        }
    }
}

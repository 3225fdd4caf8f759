//! The transposition table: answers already found, kept so that they are not searched again.
//!
//! An entry holds its whole key, so one position is never mistaken for another.

use super::bitboard::{ALL, Bitboard, Bits, in_fours, mirror};
use super::score::Score;

/// What still matters in a position: for each side, the free cells and those of its discs that can
/// yet be part of a four. A position and its mirror image have one key.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Key {
    own: Bits,
    other: Bits,
}

impl Key {
    /// The key of a position.
    #[inline]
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

/// The two halves of a key. No cell lies in the top ten bits of either. The first keeps a lower
/// bound there, and the second an upper bound and the work that they took to find.
type Entry = [u64; 2];

const BOUND_SHIFT: u32 = 58;
const WORK_SHIFT: u32 = 54;
const WORK: u64 = 15 << WORK_SHIFT;
/// Bounds are kept as distances from this and its negative, so that 0 says nothing.
const BEYOND: Score = 22;

/// The bounds that `entry` holds for `key`, as they are kept.
fn bounds([own, other]: Entry, key: Key) -> [u64; 2] {
    let is_same = (own ^ key.own | other ^ key.other) & ALL == 0;
    if is_same { [own >> BOUND_SHIFT, other >> BOUND_SHIFT] } else { [0; 2] }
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

    /// The least and the most that the score is known to be.
    #[inline]
    pub fn get(&self, key: Key) -> (Score, Score) {
        let [costliest, latest] = self.buckets[self.index(key)];
        let (costliest, latest) = (bounds(costliest, key), bounds(latest, key));
        let least = (costliest[0] | latest[0]) as Score - BEYOND;
        let most = BEYOND - (costliest[1] | latest[1]) as Score;
        (least, most)
    }

    /// Records a lower `bound` that reaches `goal`, or an upper one that does not, and the `nodes`
    /// that it took to find. A key is in at most one entry of its bucket.
    #[inline]
    pub fn put(&mut self, key: Key, goal: Score, bound: Score, nodes: u64) {
        let found = if bound >= goal { [BEYOND + bound, 0] } else { [0, BEYOND - bound] };
        let work = u64::from((nodes.max(1).ilog2() * 3 / 4).min(15)) << WORK_SHIFT;
        let updated = |entry: Entry, work: u64| {
            let known = bounds(entry, key);
            let best = |i: usize| known[i].max(found[i] as u64) << BOUND_SHIFT;
            [key.own | best(0), key.other | best(1) | work]
        };
        let index = self.index(key);
        let [costliest, latest] = &mut self.buckets[index];
        if bounds(*costliest, key) != [0; 2] {
            *costliest = updated(*costliest, work.max(costliest[1] & WORK));
            return;
        }
        *latest = updated(*latest, work);
        if work >= costliest[1] & WORK {
            std::mem::swap(costliest, latest);
        }
    }
}

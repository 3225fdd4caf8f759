//! Asks whether any of thousands of moves leaves a given nim-value, 64 moves to a machine word.
//!
//! The table is kept sliced: one bit string for each bit of the values, forwards and backwards.
//! The XOR of a forward string with a shifted backward one is that bit of every pair's XOR.

use std::array;
use std::ops::Range;

use wide::u64x4;

use crate::game::LongStrip;

/// Values are matched two bits at a time. Five digits hold 805, the greatest value up to 100,000.
const DIGITS: usize = 5;
/// Every value, and every XOR of two, is below this.
pub(super) const VALUES: usize = 1 << (2 * DIGITS);
/// Words examined between chances to stop early.
const STRIDE: usize = 16;
/// A selection starts and ends on a multiple of this.
pub(super) const BLOCK: usize = 64 * STRIDE;
const WORDS: usize = LongStrip::MAX_SIZE / 64 + 2;

type Bits = Vec<u64>;
/// A stride of words, in registers that hold several each.
type Wide = [u64x4; STRIDE / 4];

/// The sliced table, and the pairs selected from it.
pub(super) struct Pairs {
    /// How many values have been sliced.
    known: usize,
    forwards: [Bits; 2 * DIGITS],
    /// The value of a run of `len` cells is at bit `LongStrip::MAX_SIZE - len`.
    backwards: [Bits; 2 * DIGITS],
    /// For each digit and each of its four values, the selected pairs whose XOR has it.
    digits: [[Vec<Wide>; 4]; DIGITS],
    /// Strides in the selection.
    strides: usize,
}

impl Pairs {
    pub(super) fn new() -> Self {
        let bits = |_| vec![0; WORDS];
        Self {
            known: 0,
            forwards: array::from_fn(bits),
            backwards: array::from_fn(bits),
            digits: array::from_fn(|_| array::from_fn(|_| vec![Wide::default(); WORDS / STRIDE])),
            strides: 0,
        }
    }

    /// Selects the pairs of lengths `i` and `total - i`, for every `i` in `lefts`.
    pub(super) fn select(&mut self, values: &[u16], total: usize, lefts: Range<usize>) {
        self.slice(values);
        self.strides = lefts.len() / BLOCK;
        let partner = LongStrip::MAX_SIZE - total + lefts.start;
        let shift = partner as u32 % 64;
        let count = self.strides * STRIDE / 4;
        for (digit, [zero, one, two, three]) in self.digits.iter_mut().enumerate() {
            let strings = |bit: usize| {
                let (forwards, backwards) =
                    (&self.forwards[bit][lefts.start / 64..], &self.backwards[bit][partner / 64..]);
                [fours(forwards, count), fours(backwards, count), fours(&backwards[1..], count)]
            };
            let (lows, highs) = (strings(2 * digit), strings(2 * digit + 1));
            let [zero, one, two, three] =
                [zero, one, two, three].map(|mask| &mut mask.as_flattened_mut()[..count]);
            for at in 0..count {
                let (low, high) = (xor(lows, at, shift), xor(highs, at, shift));
                (zero[at], one[at]) = (!(low | high), low & !high);
                (two[at], three[at]) = (!low & high, low & high);
            }
        }
    }

    /// Whether the XOR of some selected pair is `value`.
    pub(super) fn leave(&self, value: usize) -> bool {
        let masks = |digit: usize| &self.digits[digit][(value >> (2 * digit)) & 3][..self.strides];
        let (a, b, c, d, e) = (masks(0), masks(1), masks(2), masks(3), masks(4));
        (0..self.strides).any(|at| {
            let all = [&a[at], &b[at], &c[at], &d[at], &e[at]];
            let [w, x, y, z] =
                (common(all, 0) | common(all, 1) | common(all, 2) | common(all, 3)).to_array();
            w | x | y | z != 0
        })
    }

    fn slice(&mut self, values: &[u16]) {
        for (len, value) in values.iter().enumerate().skip(self.known) {
            let back = LongStrip::MAX_SIZE - len;
            for bit in 0..2 * DIGITS {
                let set = u64::from((value >> bit) & 1);
                self.forwards[bit][len / 64] |= set << (len % 64);
                self.backwards[bit][back / 64] |= set << (back % 64);
            }
        }
        self.known = values.len();
    }
}

/// The first `count` groups of four words.
#[inline(always)]
fn fours(words: &[u64], count: usize) -> &[[u64; 4]] {
    &words.as_chunks().0[..count]
}

/// Four words of a forward string, XOR those of a backward one that is moved on by `shift` bits.
#[inline(always)]
fn xor([forwards, this, next]: [&[[u64; 4]]; 3], at: usize, shift: u32) -> u64x4 {
    let carried = u64x4::new(next[at]) << 1u32 << (63 - shift);
    u64x4::new(forwards[at]) ^ (u64x4::new(this[at]) >> shift | carried)
}

#[inline(always)]
fn common([a, b, c, d, e]: [&Wide; DIGITS], part: usize) -> u64x4 {
    a[part] & b[part] & c[part] & d[part] & e[part]
}

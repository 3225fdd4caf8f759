//! Asks whether any of thousands of moves leaves a given nim-value, 64 moves to a machine word.
//!
//! The table is kept sliced: one bit string for each bit of the values, forwards and backwards.
//! The XOR of a forward string with a shifted backward one is that bit of every pair's XOR.

use std::array;
use std::ops::Range;

use crate::game::Row;

/// Values are matched two bits at a time. Five digits hold 805, the greatest value up to 100,000.
const DIGITS: usize = 5;
/// Every value, and every XOR of two, is below this.
pub(super) const VALUES: usize = 1 << (2 * DIGITS);
/// Words examined between chances to stop early; enough for the compiler to vectorise.
const STRIDE: usize = 16;
/// A selection starts and ends on a multiple of this.
pub(super) const BLOCK: usize = 64 * STRIDE;
const WORDS: usize = Row::MAX_SIZE / 64 + 2;

type Bits = Vec<u64>;

/// The sliced table, and the pairs selected from it.
pub(super) struct Pairs {
    /// How many values have been sliced.
    known: usize,
    forwards: [Bits; 2 * DIGITS],
    /// The value of a run of `len` cells is at bit `Row::MAX_SIZE - len`.
    backwards: [Bits; 2 * DIGITS],
    /// For each digit and each of its four values, the selected pairs whose XOR has it.
    digits: [[Bits; 4]; DIGITS],
    /// The two bits of the digit being worked out.
    scratch: [Bits; 2],
    /// Words in the selection.
    words: usize,
}

impl Pairs {
    pub(super) fn new() -> Self {
        let bits = |_| vec![0; WORDS];
        Self {
            known: 0,
            forwards: array::from_fn(bits),
            backwards: array::from_fn(bits),
            digits: array::from_fn(|_| array::from_fn(bits)),
            scratch: array::from_fn(bits),
            words: 0,
        }
    }

    /// Selects the pairs of lengths `i` and `total - i`, for every `i` in `lefts`.
    pub(super) fn select(&mut self, values: &[u16], total: usize, lefts: Range<usize>) {
        self.slice(values);
        self.words = lefts.len() / 64;
        let partner = Row::MAX_SIZE - total + lefts.start;
        for (digit, masks) in self.digits.iter_mut().enumerate() {
            for (bit, out) in (2 * digit..).zip(&mut self.scratch) {
                let forwards = &self.forwards[bit][lefts.start / 64..];
                let backwards = &self.backwards[bit][partner / 64..];
                xor_shifted(&mut out[..self.words], forwards, backwards, partner % 64);
            }
            let [low, high] = &self.scratch;
            let [zero, one, two, three] = masks;
            decode(&low[..self.words], high, zero, one, two, three);
        }
    }

    /// Whether the XOR of some selected pair is `value`.
    pub(super) fn leave(&self, value: usize) -> bool {
        let [a, b, c, d, e]: [&[[u64; STRIDE]]; DIGITS] = array::from_fn(|digit| {
            self.digits[digit][(value >> (2 * digit)) & 3][..self.words].as_chunks().0
        });
        a.iter().zip(b).zip(c).zip(d).zip(e).any(|((((a, b), c), d), e)| {
            (0..STRIDE).fold(0, |found, i| found | (a[i] & b[i] & c[i] & d[i] & e[i])) != 0
        })
    }

    fn slice(&mut self, values: &[u16]) {
        for (len, value) in values.iter().enumerate().skip(self.known) {
            let back = Row::MAX_SIZE - len;
            for bit in 0..2 * DIGITS {
                let set = u64::from((value >> bit) & 1);
                self.forwards[bit][len / 64] |= set << (len % 64);
                self.backwards[bit][back / 64] |= set << (back % 64);
            }
        }
        self.known = values.len();
    }
}

// These two stay out of line so that the compiler knows their slices do not overlap.

#[inline(never)]
fn xor_shifted(out: &mut [u64], forwards: &[u64], backwards: &[u64], shift: usize) {
    let neighbours = backwards.iter().zip(&backwards[1..]);
    for ((out, forward), (this, next)) in out.iter_mut().zip(forwards).zip(neighbours) {
        *out = forward ^ ((this >> shift) | ((next << 1) << (63 - shift)));
    }
}

#[inline(never)]
fn decode(low: &[u64], high: &[u64], a: &mut [u64], b: &mut [u64], c: &mut [u64], d: &mut [u64]) {
    let masks = a.iter_mut().zip(b).zip(c).zip(d);
    for ((((a, b), c), d), (low, high)) in masks.zip(low.iter().zip(high)) {
        (*a, *b, *c, *d) = (!low & !high, low & !high, !low & high, low & high);
    }
}

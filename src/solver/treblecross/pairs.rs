//! Asks whether any of thousands of moves leaves a given nim-value, 64 moves to a machine word.
//!
//! The table is kept sliced: one bit string for each bit of the values, forwards and backwards.
//! The XOR of a forward string with a shifted backward one is that bit of every pair's XOR.

use std::array;
use std::ops::Range;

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

/// The sliced table, and the pairs selected from it.
pub(super) struct Pairs {
    /// How many values have been sliced.
    known: usize,
    forwards: [Bits; 2 * DIGITS],
    /// The value of a run of `len` cells is at bit `LongStrip::MAX_SIZE - len`.
    backwards: [Bits; 2 * DIGITS],
    /// For each digit and each of its four values, the selected pairs whose XOR has it.
    digits: [[Bits; 4]; DIGITS],
    /// How many words the selection has.
    words: usize,
}

impl Pairs {
    /// A table with no values yet.
    pub(super) fn new() -> Self {
        let bits = |_| vec![0; WORDS];
        Self {
            known: 0,
            forwards: array::from_fn(bits),
            backwards: array::from_fn(bits),
            digits: array::from_fn(|_| array::from_fn(bits)),
            words: 0,
        }
    }

    /// Selects the pairs of lengths `i` and `total - i`, for every `i` in `lefts`.
    pub(super) fn select(&mut self, values: &[u16], total: usize, lefts: Range<usize>) {
        self.slice(values);
        let words = lefts.len() / 64;
        self.words = words;
        let partner = LongStrip::MAX_SIZE - total + lefts.start;
        for (digit, [zero, one, two, three]) in self.digits.iter_mut().enumerate() {
            let strings = |bit: usize| {
                (&self.forwards[bit][lefts.start / 64..], &self.backwards[bit][partner / 64..])
            };
            let (low, high) = (strings(2 * digit), strings(2 * digit + 1));
            fill(low, high, partner as u32 % 64, &mut zero[..words], one, two, three);
        }
    }

    /// Whether the XOR of some selected pair is `value`.
    pub(super) fn leave(&self, value: usize) -> bool {
        let strides = self.words / STRIDE;
        let masks = |digit: usize| -> &[[u64; STRIDE]] {
            &self.digits[digit][(value >> (2 * digit)) & 3].as_chunks().0[..strides]
        };
        let (a, b, c, d, e) = (masks(0), masks(1), masks(2), masks(3), masks(4));
        (0..strides).any(|at| {
            let common = |i: usize| a[at][i] & b[at][i] & c[at][i] & d[at][i] & e[at][i];
            (0..STRIDE).fold(0, |any, i| any | common(i)) != 0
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

/// Sorts pairs into four masks by two bits of their XOR. Each bit is a forward string and a
/// backward one, which is read `shift` bits on.
///
/// The masks are separate arguments, because the compiler then knows that they do not overlap, and
/// uses vector instructions.
#[inline(never)]
fn fill(
    low: (&[u64], &[u64]),
    high: (&[u64], &[u64]),
    shift: u32,
    zero: &mut [u64],
    one: &mut [u64],
    two: &mut [u64],
    three: &mut [u64],
) {
    let words = zero.len();
    let (one, two, three) = (&mut one[..words], &mut two[..words], &mut three[..words]);
    let [low, high] = [
        (&low.0[..words], &low.1[..words], &low.1[1..][..words]),
        (&high.0[..words], &high.1[..words], &high.1[1..][..words]),
    ];
    for at in 0..words {
        let xor = |(own, this, next): (&[u64], &[u64], &[u64])| {
            own[at] ^ (this[at] >> shift | next[at] << 1 << (63 - shift))
        };
        let (low, high) = (xor(low), xor(high));
        (zero[at], one[at]) = (!(low | high), low & !high);
        (two[at], three[at]) = (!low & high, low & high);
    }
}

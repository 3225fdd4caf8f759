//! The nim-value of a run of safe cells (octal game 0.007), computed as far as it is needed.
//!
//! The value of a run is the least number that no move in it leaves. Trying every move is
//! quadratic, so on a long run only a sample of the moves is tried, which finds most numbers.
//! Each number still missing is then looked for among the other moves, many at a time.

use std::sync::LazyLock;

use super::pairs::{BLOCK, Pairs, VALUES};
use crate::game::LongStrip;

/// Moves tried one by one near the edge of a run, where the rarest values lie, and near its middle.
const EDGE_SAMPLE: usize = 2048;
const MIDDLE_SAMPLE: usize = 512;

/// The lengths of the two runs left by marking cell `cell` of a run of `len`.
pub(crate) fn split(len: usize, cell: usize) -> (usize, usize) {
    (cell.saturating_sub(2), (len - cell).saturating_sub(3))
}

/// The value of a run on a strip that can be played, which has at most 99 cells.
pub(crate) fn worth(len: usize) -> u16 {
    static WORTHS: LazyLock<[u16; 100]> = LazyLock::new(|| {
        let mut table = NimTable::default();
        std::array::from_fn(|len| table.value(len))
    });
    WORTHS[len]
}

/// The values of all runs up to some length.
#[derive(Default)]
pub(crate) struct NimTable {
    values: Vec<u16>,
    /// Made only once runs are long enough to need it, which no playable strip is.
    pairs: Option<Pairs>,
}

impl NimTable {
    /// How many lengths are known, counting from 0.
    pub(crate) fn known(&self) -> usize {
        self.values.len()
    }

    /// The value of a run of `len` cells, for `len` up to [`LongStrip::MAX_SIZE`].
    pub(crate) fn value(&mut self, len: usize) -> u16 {
        assert!(len <= LongStrip::MAX_SIZE);
        while self.values.len() <= len {
            self.grow();
        }
        self.values[len]
    }

    fn grow(&mut self) {
        let len = self.values.len();
        let values = &self.values;
        let mut seen = [false; VALUES];
        for cell in 0..len.min(2) {
            seen[usize::from(values[split(len, cell).1])] = true;
        }
        // Every other move leaves runs of i and total - i cells; by symmetry half of them will do.
        let (total, half) = len.checked_sub(5).map_or((0, 0), |total| (total, total / 2 + 1));
        let start = half.min(EDGE_SAMPLE);
        let end = start + (half - start).saturating_sub(MIDDLE_SAMPLE) / BLOCK * BLOCK;
        for sample in [0..start, end..half].into_iter().filter(|sample| !sample.is_empty()) {
            let partners = &values[total + 1 - sample.end..=total - sample.start];
            sample_pairs(&values[sample], partners, &mut seen);
        }

        let mut missing = (0..VALUES).filter(|&value| !seen[value]);
        let least = if start == end {
            missing.next()
        } else {
            let pairs = self.pairs.get_or_insert_with(Pairs::new);
            pairs.select(values, total, start..end);
            missing.find(|&value| !pairs.leave(value))
        };
        self.values
            .push(least.expect("no value up to the longest strip needs over ten bits") as u16);
    }
}

/// Notes the XOR of each of `lefts` with its partner, which stands as far from the other end.
fn sample_pairs(lefts: &[u16], partners: &[u16], seen: &mut [bool; VALUES]) {
    for (left, right) in lefts.iter().zip(partners.iter().rev()) {
        seen[usize::from(left ^ right) % VALUES] = true;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::plain_table;

    #[test]
    fn the_table_agrees_with_the_plain_recurrence() {
        let plain = plain_table(12_000);
        assert!(plain.iter().all(|&value| usize::from(value) < VALUES));
        let mut table = NimTable::default();
        table.value(12_000);
        assert_eq!(table.values, plain);
        assert_eq!(plain.iter().position(|&value| value > 255), Some(9166));
    }

    #[test]
    fn the_table_grows_only_as_far_as_it_is_asked() {
        let mut table = NimTable::default();
        assert_eq!((table.value(13), table.known()), (4, 14));
        assert!(table.pairs.is_none());
    }

    #[test]
    fn the_starter_loses_these_strips() {
        let mut table = NimTable::default();
        let lost: Vec<_> = (3..=100).filter(|&len| table.value(len) == 0).collect();
        assert_eq!(lost, [6, 12, 22, 30, 32, 44, 54, 64, 76, 86, 98]);
    }
}

//! Answers that were searched before.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::grid::Grid;
use super::node::Node;
use crate::solver::value::Goal;

/// With more marks than this, the mirror image of a position is met too seldom to look for.
const MIRRORED_MARKS: u32 = 4;

/// A cache of fixed size, in which a new answer replaces an old one.
///
/// One word holds the whole question and its answer, so threads share it without locks,
/// and no question can be mistaken for another.
pub(super) struct Table(Vec<AtomicU64>);

/// The place of one question in the [`Table`].
pub(super) struct Slot<'a> {
    word: &'a AtomicU64,
    question: u64,
}

impl Table {
    /// An empty table: 16 kB for 4x4, 256 kB for 5x5 and 1 MB for 6x5.
    pub(super) fn new(grid: &Grid) -> Self {
        let bits = (grid.all.count_ones() / 2 + 3).min(17);
        Self((0..1 << bits).map(|_| AtomicU64::new(0)).collect())
    }

    /// The slot for whether the side to move reaches `goal`.
    #[inline]
    pub(super) fn slot(&self, grid: &Grid, position: &Node, goal: Goal) -> Slot<'_> {
        let mut marks = [position.own.marks, position.other.marks];
        if (marks[0] | marks[1]).count_ones() <= MIRRORED_MARKS {
            marks = grid.least_image(marks);
        }
        // Bit 2 tells a question from an unused word, and bit 0 is left for the answer.
        let question =
            u64::from(marks[0]) << 34 | u64::from(marks[1]) << 4 | 4 | (goal as u64) << 1;
        let hash = question.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
        Slot { word: &self.0[((hash * self.0.len() as u64) >> 32) as usize], question }
    }
}

impl Slot<'_> {
    /// The answer, if it is still there.
    pub(super) fn get(&self) -> Option<bool> {
        let word = self.word.load(Relaxed);
        (word & !1 == self.question).then_some(word & 1 == 1)
    }

    /// Keeps the answer.
    pub(super) fn set(&self, answer: bool) {
        self.word.store(self.question | u64::from(answer), Relaxed);
    }
}

//! A strip of any length, for analysis. The solver answers far longer strips than can be played.

use std::ops::Range;

use super::Line;

/// A strip as its length and the cells that are marked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct LongStrip {
    size: usize,
    /// Ascending.
    marks: Vec<usize>,
}

impl LongStrip {
    /// The most cells that the solver accepts.
    pub(crate) const MAX_SIZE: usize = 100_000;

    /// A strip of `size` cells with these `marks`, which ascend.
    pub(crate) fn new(size: usize, marks: impl Iterator<Item = usize>) -> Self {
        Self { size, marks: marks.collect() }
    }

    /// The same strip with `cell` marked too.
    pub(crate) fn with(&self, cell: usize) -> Self {
        let mut marks = self.marks.clone();
        marks.insert(marks.partition_point(|&mark| mark < cell), cell);
        Self { size: self.size, marks }
    }

    pub(crate) fn size(&self) -> usize {
        self.size
    }

    /// The marked cells, ascending.
    pub(crate) fn marks(&self) -> impl Iterator<Item = usize> {
        self.marks.iter().copied()
    }

    pub(crate) fn is_marked(&self, cell: usize) -> bool {
        self.marks.binary_search(&cell).is_ok()
    }

    /// The leftmost line through `cell` that would hold `count` marks with `cell` marked.
    pub(crate) fn line_with(&self, cell: usize, count: usize) -> Option<Line> {
        let marked = |first| (first..first + 3).filter(|&c| c == cell || self.is_marked(c)).count();
        (cell.saturating_sub(2)..=cell)
            .find(|&first| first + 2 < self.size && marked(first) == count)
            .map(|first| Line::new(first, 1, 3))
    }

    /// Whether no two marks are close enough to be part of one three.
    pub(crate) fn is_quiet(&self) -> bool {
        self.marks.windows(2).all(|pair| pair[1] - pair[0] > 2)
    }

    /// The first cell of every three in a row.
    pub(crate) fn threes(&self) -> impl Iterator<Item = usize> {
        self.marks.windows(3).filter(|three| three[2] == three[0] + 2).map(|three| three[0])
    }
}

/// The maximal runs of cells that are at least 3 away from every one of the ascending `marks`.
pub(crate) fn safe_runs(
    size: usize,
    marks: impl Iterator<Item = usize>,
) -> impl Iterator<Item = Range<usize>> {
    let mut start = 0;
    // An imaginary mark just out of reach closes the last run.
    marks.chain([size + 2]).filter_map(move |mark| {
        let run = start..mark.saturating_sub(2);
        start = mark + 3;
        (!run.is_empty()).then_some(run)
    })
}

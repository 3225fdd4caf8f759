//! How long a Treblecross game lasts. Nim-values say who wins but not when, so this searches.

use rustc_hash::FxHashMap;

use super::nim::{NimTable, split};

/// The greatest total [`weight`] that is searched: that of an empty strip of 64.
///
/// A move never adds weight, so the budget bounds both the time of one question and the memory
/// of all of them. It depends on the position alone, so an answer never depends on earlier ones.
const BUDGET: usize = 69;

/// The share of the budget that a run takes. Runs that one move always uses up branch little.
fn weight(len: usize) -> usize {
    if len <= 3 { 3 } else { len + 5 }
}

/// The lengths of the safe runs, with runs that play alike made equal.
///
/// Byte 0 counts the runs of 1 to 3 cells. The other bytes hold the longer runs, longest first;
/// the budget allows at most seven.
#[derive(Clone, Copy, Default)]
pub(super) struct Lengths([u8; 8]);

impl Lengths {
    /// These runs, if they are few and short enough to search.
    pub(super) fn within_budget(runs: impl Iterator<Item = usize> + Clone) -> Option<Self> {
        let total: usize = runs.clone().map(weight).sum();
        (total <= BUDGET).then(|| runs.fold(Self::default(), Self::with))
    }

    /// The runs after a move cuts one of `len` cells into `left` and `right`.
    pub(super) fn cut(self, len: usize, left: usize, right: usize) -> Self {
        self.without(len).with(left).with(right)
    }

    fn with(mut self, len: usize) -> Self {
        match class(len) {
            0 => {}
            1 => self.0[0] += 1,
            mut carried => {
                for slot in &mut self.0[1..] {
                    if *slot < carried {
                        std::mem::swap(slot, &mut carried);
                    }
                }
            }
        }
        self
    }

    fn without(mut self, len: usize) -> Self {
        if class(len) == 1 {
            self.0[0] -= 1;
        } else if let Some(at) = self.0[1..].iter().position(|&run| run == class(len)) {
            self.0.copy_within(at + 2.., at + 1);
            self.0[7] = 0;
        }
        self
    }

    fn long(&self) -> impl Iterator<Item = usize> {
        self.0[1..].iter().take_while(|&&len| len > 0).map(|&len| usize::from(len))
    }
}

/// The shortest run that plays like one of `len` cells.
fn class(len: usize) -> u8 {
    match len {
        2 | 3 => 1,
        5 => 4,
        _ => len as u8,
    }
}

/// Distances found so far.
#[derive(Default)]
pub(crate) struct Distances(FxHashMap<u64, u8>);

impl Distances {
    /// Moves until the game ends, the winner hurrying and the loser delaying.
    pub(super) fn plies(&mut self, runs: Lengths, nim: &mut NimTable) -> u8 {
        let key = u64::from_le_bytes(runs.0);
        if let Some(&known) = self.0.get(&key) {
            return known;
        }
        let short = runs.0[0];
        let sum = runs.long().fold(u16::from(short % 2), |sum, len| sum ^ nim.value(len));
        let mut best = None;
        let mut previous = 0;
        for len in runs.long().chain((short > 0).then_some(1)) {
            if std::mem::replace(&mut previous, len) == len {
                continue;
            }
            for cell in 0..len.div_ceil(2) {
                let (left, right) = split(len, cell);
                // The winner need only try moves that win.
                if sum != 0 && sum != nim.value(len) ^ nim.value(left) ^ nim.value(right) {
                    continue;
                }
                let plies = 1 + self.plies(runs.cut(len, left, right), nim);
                let better = if sum == 0 { u8::max } else { u8::min };
                best = Some(best.map_or(plies, |best| better(best, plies)));
            }
        }
        // With no safe cell left, one side gives way and the other makes three.
        let plies = best.unwrap_or(2);
        self.0.insert(key, plies);
        plies
    }
}

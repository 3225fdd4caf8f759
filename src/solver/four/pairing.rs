//! Pairings: a side cannot make four if each of its live lines holds a pair of empty cells,
//! and no two pairs overlap. The other side answers one cell of a pair with the other.

use super::lines::{Cells, Grid, Side, each, several};

/// Whether a pairing stops `side`.
pub(super) fn is_paired(grid: &Grid, side: &Side) -> bool {
    let mut matching = Matching { wants: [0; 64], holder: [0; 64], taken: 0, seen: 0 };
    let mut count = 0;
    let mut shared = 0;
    for line in each(side.live) {
        let cells = grid.cells[line] & !side.marks;
        if several(shared & cells) {
            shared &= cells;
        } else {
            shared = cells;
            count += 1;
        }
        matching.wants[count] = shared;
    }
    (1..=count).all(|group| {
        (0..2).all(|_| {
            matching.seen = 0;
            matching.give(group)
        })
    })
}

struct Matching {
    wants: [Cells; 64],
    holder: [u8; 64],
    taken: Cells,
    seen: Cells,
}

impl Matching {
    fn give(&mut self, group: usize) -> bool {
        let wants = self.wants[group] & !self.seen;
        self.seen |= wants;
        let free = each(wants & !self.taken).next();
        let found = free.or_else(|| each(wants).find(|&cell| self.give(self.holder[cell].into())));
        found
            .inspect(|&cell| {
                self.taken |= 1 << cell;
                self.holder[cell] = group as u8;
            })
            .is_some()
    }
}

//! Pairings, which show without search that a side never makes four.
//!
//! Each live line of that side must hold a pair of empty cells, and no two pairs may overlap.
//! Its opponent then answers one cell of a pair with the other.

use super::grid::{Bits, Grid};
use super::node::Side;
use crate::solver::bits::{indices, several};

/// The cells of a pairing against `side`, if one is found.
pub(super) fn pairing(grid: &Grid, side: &Side) -> Option<Bits> {
    // Overlapping lines form a group and share one pair. Groups are numbered from 1.
    let mut wants = [0; 16];
    let (mut groups, mut shared, mut wanted) = (0, 0, 0);
    for line in indices(side.live) {
        let cells = grid.cells[line] & !side.marks;
        let joins = several(shared & cells);
        wanted |= if joins { 0 } else { shared };
        shared = if joins { shared & cells } else { cells };
        groups += usize::from(!joins);
        *wants.get_mut(groups)? = shared;
    }
    if ((wanted | shared).count_ones() as usize) < 2 * groups {
        return None;
    }
    let mut matching = Matching { wants, holder: [0; 32], taken: 0, seen: 0 };
    for half in 0..2 * groups {
        matching.seen = 0;
        matching.give(half / 2 + 1)?;
    }
    Some(matching.taken)
}

/// Cells shared out among groups of lines.
struct Matching {
    wants: [Bits; 16],
    holder: [u8; 32],
    taken: Bits,
    seen: Bits,
}

impl Matching {
    /// Gives `group` another cell: a free one, or one whose holder can be given another in turn.
    fn give(&mut self, group: usize) -> Option<()> {
        let wants = self.wants[group] & !self.seen;
        self.seen |= wants;
        let cell = indices(wants & !self.taken).next().or_else(|| self.free_one(wants))?;
        self.taken |= 1 << cell;
        self.holder[cell] = group as u8;
        Some(())
    }

    fn free_one(&mut self, cells: Bits) -> Option<usize> {
        indices(cells).find(|&cell| self.give(self.holder[cell].into()).is_some())
    }
}

//! Whether one side, the attacker, can force a win.

use std::sync::atomic::{AtomicBool, Ordering};

use super::lines::{Cells, Grid, Side, each, several};
use super::pairing::is_paired;

pub(super) struct Search<'a> {
    pub(super) grid: &'a Grid,
    pub(super) table: &'a mut [u64],
    pub(super) misere: bool,
    pub(super) stop: &'a AtomicBool,
}

impl Search<'_> {
    /// Whether the side to move gets its way: a win if it is `attacking`, or else at least a tie.
    pub(super) fn succeeds(&mut self, own: &Side, other: &Side, attacking: bool) -> Option<bool> {
        let grid = self.grid;
        let mut moves: Cells = grid.all & !own.marks & !other.marks;
        if moves == 0 {
            return Some(!attacking);
        }
        if self.misere {
            moves &= !own.threats(grid);
            if is_paired(grid, if attacking { other } else { own }) {
                return Some(!attacking);
            }
        } else if own.three != 0 {
            return Some(true);
        } else if other.three != 0 {
            moves = other.threats(grid);
            if several(moves) {
                return Some(false);
            }
        } else if attacking && is_paired(grid, own) {
            return Some(false);
        }
        if self.stop.load(Ordering::Relaxed) {
            return None;
        }
        let key = 4
            | u64::from(own.marks) << 34
            | u64::from(other.marks) << 4
            | u64::from(attacking) << 1;
        let slot = (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40) as usize % self.table.len();
        if self.table[slot] & !1 == key {
            return Some(self.table[slot] & 1 == 1);
        }
        let mut order: Vec<usize> = each(moves).collect();
        order.sort_by_cached_key(|&cell| {
            let count = |lines: u64| (lines & grid.through[cell]).count_ones() as i32;
            let weight = |side: &Side| count(side.live) + count(side.one) + 2 * count(side.two);
            if self.misere { weight(own) } else { -weight(own) - weight(other) }
        });
        let mut found = false;
        for cell in order {
            if !self.succeeds(&other.without(grid, cell), &own.with(grid, cell), !attacking)? {
                found = true;
                break;
            }
        }
        self.table[slot] = key | u64::from(found);
        Some(found)
    }
}

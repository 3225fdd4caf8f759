//! Wins by force: a run of threes, each of which must be blocked, that ends in a double threat.

use super::grid::{Bits, Grid};
use super::node::Node;
use crate::solver::bits::{indices, several};

/// Looks for such a win for the side to move, which must not have a three already.
///
/// Returns its zone: the win stands if the other side is given one more mark anywhere else.
/// That takes in the cells played, and those where the mark would give it a three on the way.
pub(super) fn forced_win(grid: &Grid, position: &Node) -> Option<Bits> {
    if position.own.two == 0 { None } else { search(grid, position) }
}

fn search(grid: &Grid, position: &Node) -> Option<Bits> {
    let Node { own, other } = position;
    let [threes, crossings] = grid.cover(own.two);
    let moves = match other.threats(grid) {
        // A three that starts no new two seldom leads anywhere, and the full search will try it.
        0 => threes & !own.marks & (crossings | grid.union(own.one & !own.two)),
        threats if several(threats) => return None,
        threat => threes & threat,
    };
    let threats =
        |cell: usize| grid.union(own.two & grid.through[cell]) & !own.marks & !(1 << cell);
    let zone = |cell: usize| 1 << cell | grid.union(other.two & !grid.through[cell]);
    for cell in indices(moves & crossings) {
        let threats = threats(cell);
        if several(threats) {
            // Of three threats, one can be spared.
            return Some(zone(cell) | if several(threats & (threats - 1)) { 0 } else { threats });
        }
    }
    for cell in indices(moves) {
        let block = indices(threats(cell)).next()?;
        let next = position.play(grid, cell).play(grid, block);
        if several(next.own.two)
            && let Some(rest) = search(grid, &next)
        {
            return Some(zone(cell) | 1 << block | rest);
        }
    }
    None
}

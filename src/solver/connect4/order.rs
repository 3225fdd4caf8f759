//! Which move the search tries first. The order changes how long an answer takes, never the answer.

use super::bitboard::{self, ALL, Bits, EVEN_ROWS, Node, below, column_of, fours};
use super::score::Score;
use crate::solver::bits::each;

/// What each feature of [`Ranking::score`] adds to a move's score: for the starter seeking a tie,
/// the starter seeking a win, and the same two for the second player. The numbers were found by
/// perturbing them at random and keeping the changes that made seeded searches smaller.
const WEIGHTS: [[i32; 4]; 11] = [
    [131, 119, 130, 111], // threatens four at once
    [29, 58, 67, 55],     // makes a threat on one of the mover's rows
    [39, 26, 48, 35],     // makes one on the other side's
    [-45, -45, -67, -96], // lets a threat of the mover's be blocked
    [31, 45, 62, 49],     // climbs towards one
    [7, 1, 27, 19],       // lands on an even row
    [3, 3, 5, 3],         // for each column from the edge
    [20, 15, 17, 12],     // for each line that it adds to
    [8, 8, 9, 7],         // for each line that it blocks
    [8, 7, 12, 13],       // for each line that the mover would get as the board fills up
    [5, 0, 17, 14],       // for each that the other side would get
];
/// The same for the [`History`] of the move's cell, which counts up to twice.
const HISTORY_WEIGHTS: [i32; 4] = [17, 39, 45, 39];
/// The history of a cell stays between this and its negative.
const HISTORY_LIMIT: i32 = 1024;

/// A set of rows and diagonals of four, one bit a line.
type Lines = u64;

/// The rows and diagonals that lie within `cells`. The two kinds of diagonal begin on different
/// rows, so they fit in one half of the word.
const fn lines_in(cells: Bits) -> Lines {
    fours(cells, 8) | (fours(cells, 7) | fours(cells, 9)) << 32
}

/// The lines through each cell, by the number of its bit.
const THROUGH: [Lines; 64] = {
    let (mut through, mut bit) = ([0; 64], 0);
    while bit < 64 {
        through[bit] = lines_in(ALL) ^ lines_in(ALL & !(1 << bit));
        bit += 1;
    }
    through
};

fn bit_of(cell: Bits) -> usize {
    cell.trailing_zeros() as usize % 64
}

/// For each side, goal and cell: whether it has lately succeeded where the first guess failed.
pub struct History([[i32; 64]; 4]);

impl Default for History {
    fn default() -> Self {
        Self([[0; 64]; 4])
    }
}

impl History {
    /// Notes that `cell` succeeded after the moves in `failed` had been tried.
    #[inline]
    pub fn record(&mut self, ranking: &Ranking, cell: Bits, failed: Bits) {
        if failed == 0 {
            return;
        }
        for tried in each(failed | cell) {
            let history = &mut self.0[ranking.role][bit_of(tried)];
            let target = if tried == cell { HISTORY_LIMIT } else { -HISTORY_LIMIT };
            *history += (target - *history) / 32;
        }
    }
}

/// What the scores of all moves in one position have in common.
pub struct Ranking {
    node: Node,
    /// The side to move and its goal, as a column of [`WEIGHTS`].
    role: usize,
    own_rows: Bits,
    /// The cells that are not above a threat of the other side.
    reachable: Bits,
    /// The lines that the last four features count.
    lines: [Lines; 4],
}

impl Ranking {
    /// Prepares to score the moves of a side that seeks `goal`.
    #[inline]
    pub fn new(node: Node, goal: Score) -> Self {
        let board = node.board;
        let (free, own_rows) = (board.free(), board.own_rows());
        let begun = !lines_in(free);
        Self {
            node,
            role: 2 * usize::from(own_rows == EVEN_ROWS) + usize::from(goal > 0),
            own_rows,
            reachable: below(node.other_threats << 1 & ALL),
            lines: [
                lines_in(board.own | free) & begun,
                lines_in(board.other | free) & begun,
                lines_in(board.own | free & own_rows | board.playable()),
                lines_in(board.other | free & !own_rows | board.playable()),
            ],
        }
    }

    /// The promise of playing `cell`, which leaves the mover with `threats`.
    #[inline]
    pub fn score(&self, cell: Bits, threats: Bits, history: &History) -> i32 {
        let (old, column) = (self.node.own_threats, column_of(cell));
        let (new, playable) = (threats & !old, self.node.board.play(cell).playable());
        let later = new & !playable & self.reachable;
        let any = |cells: Bits| i32::from(cells != 0);
        let count = |lines: Lines| (lines & THROUGH[bit_of(cell)]).count_ones() as i32;
        let features = [
            any(new & playable),
            any(later & self.own_rows),
            any(later & !self.own_rows),
            any(old & cell << 1),
            any(old & bitboard::column(column)),
            any(cell & EVEN_ROWS),
            3 - (column as i32 - 3).abs(),
            count(self.lines[0]),
            count(self.lines[1]),
            count(self.lines[2]),
            count(self.lines[3]),
        ];
        let score: i32 =
            features.iter().zip(&WEIGHTS).map(|(n, weights)| n * weights[self.role]).sum();
        score + 2 * HISTORY_WEIGHTS[self.role] * history.0[self.role][bit_of(cell)] / HISTORY_LIMIT
    }
}

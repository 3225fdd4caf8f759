//! The 46 boards that can be in play, up to symmetry, and the kind of each.
//!
//! The kinds are the values that Plambeck and Whitehead found (arXiv 1301.1672), under plainer
//! names: their c is an empty board, cc a centre, 1 a spare, and a, b, ab, d and ad are the worths
//! 1 to 5.

use std::sync::LazyLock;

use crate::game::{Board, Cells, Game};
use crate::solver::reason::notakto::Kind;

/// One of each set of mirror images. Every live board that is not listed is worth 1.
const KINDS: [(Kind, &str); 7] = [
    (Kind::Empty, "........."),
    (Kind::Centre, "....x...."),
    (Kind::Spare, "x........ .x....... x....x.x."),
    (Kind::Worth(5), "xx......."),
    (Kind::Worth(4), "xx...x... xx.....x. xx......x"),
    (Kind::Worth(3), "xx..x.... x.x...x.. .x.xx.... xx...x.x. xx...x..x"),
    (
        Kind::Worth(2),
        "x.x...... x...x.... x....x... .x..x.... xx.x..... .x.x.x... xx..xx... xx..x.x.. \
         xx...xx.. xx....xx. xx....x.x x.x.x..x. x...xx.x. xx.x.x.x. xx.x.x..x",
    ),
];

/// A board up to symmetry: 0 when it is finished, and otherwise 1 to 46.
pub(super) type Class = u8;

/// What is known of one class.
#[derive(Default)]
pub(super) struct Facts {
    /// How it counts in a game on several boards.
    pub(super) kind: Kind,
    /// Its number of empty cells.
    pub(super) empty: usize,
    /// The classes that one move leads to.
    pub(super) next: Vec<Class>,
}

/// Every board, sorted into classes.
pub(super) struct Classes {
    /// By the board's marks, as bits.
    pub(super) of: [Class; 512],
    /// By class.
    pub(super) facts: Vec<Facts>,
}

/// Worked out when Notakto is first asked about.
pub(super) static CLASSES: LazyLock<Classes> = LazyLock::new(classes);

fn classes() -> Classes {
    let shape = Board::usual(Game::Notakto).shape();
    let mut classes = Classes { of: [0; 512], facts: vec![Facts::default()] };
    // Downwards, so that a board comes after all those with a mark more.
    for marks in (0..512usize).rev() {
        let cells = Cells(marks as u128);
        if classes.of[marks] != 0 || shape.lines_in(cells).next().is_some() {
            continue;
        }
        for symmetry in 0..shape.symmetries() {
            classes.of[shape.transformed(cells, symmetry).0 as usize] =
                classes.facts.len() as Class;
        }
        let empty = Cells::all(9).minus(cells);
        let mut next: Vec<_> = empty.iter().map(|c| classes.of[cells.with(c).0 as usize]).collect();
        next.sort_unstable();
        next.dedup();
        classes.facts.push(Facts { kind: Kind::Worth(1), empty: empty.len(), next });
    }
    for (kind, boards) in KINDS {
        for board in boards.split(' ') {
            let marks: usize = board.match_indices('x').map(|(cell, _)| 1 << cell).sum();
            classes.facts[usize::from(classes.of[marks])].kind = kind;
        }
    }
    classes
}

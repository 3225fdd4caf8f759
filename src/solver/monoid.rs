//! The values of Notakto boards, from Plambeck and Whitehead (arXiv 1301.1672).
//!
//! Each board is a product of the letters a, b, c and d, and boards combine by multiplying. The
//! side to move loses exactly when the product is a, bb, bc or cc.

use std::sync::LazyLock;

use crate::game::{Board, Cells, Game};

/// One of each set of mirror images. Every live board that is not listed is worth a.
const VALUES: [(&str, &str); 7] = [
    ("c", "........."),
    ("cc", "....x...."),
    ("", "x........ .x....... x....x.x."),
    ("ad", "xx......."),
    ("d", "xx...x... xx.....x. xx......x"),
    ("ab", "xx..x.... x.x...x.. .x.xx.... xx...x.x. xx...x..x"),
    (
        "b",
        "x.x...... x...x.... x....x... .x..x.... xx.x..... .x.x.x... xx..xx... xx..x.x.. \
         xx...xx.. xx....xx. xx....x.x x.x.x..x. x...xx.x. xx.x.x.x. xx.x.x..x",
    ),
];

/// How often each of a, b, c and d occurs in a product.
#[derive(Clone, Copy, Default)]
pub(super) struct Product([u8; 4]);

impl Product {
    fn spelt(letters: &str) -> Self {
        Self(['a', 'b', 'c', 'd'].map(|letter| letters.matches(letter).count() as u8))
    }

    pub(super) fn times(self, other: Self) -> Self {
        Self([0, 1, 2, 3].map(|letter| self.0[letter] + other.0[letter]))
    }

    /// Whether the side to move loses.
    pub(super) fn is_lost(self) -> bool {
        let [a, b, c, d] = self.0;
        // dd = cc, and no losing product holds a d.
        let c = c + d;
        // ccc = acc, and aa = 1.
        let (a, c) = ((a + c.saturating_sub(2)) % 2, c.min(2));
        // bbc = c, and bbb = b.
        let b = if c == 0 && b > 0 { 2 - b % 2 } else { b % 2 };
        d % 2 == 0 && matches!((a, b, c), (1, 0, 0) | (0, 2, 0) | (0, 1, 1) | (0, 0, 2))
    }
}

/// A board up to symmetry: 0 when it is finished, and otherwise 1 to 46.
pub(super) type Class = u8;

/// What is known of one class.
#[derive(Default)]
pub(super) struct Kind {
    pub(super) value: Product,
    pub(super) empty: usize,
    /// The classes that one move leads to.
    pub(super) next: Vec<Class>,
}

/// Every board, sorted into classes.
pub(super) struct Classes {
    /// By the board's marks, as bits.
    pub(super) of: [Class; 512],
    pub(super) kinds: Vec<Kind>,
}

/// Worked out when Notakto is first asked about.
pub(super) static CLASSES: LazyLock<Classes> = LazyLock::new(classes);

fn classes() -> Classes {
    let shape = Board::usual(Game::Notakto).shape();
    let mut classes = Classes { of: [0; 512], kinds: vec![Kind::default()] };
    // Downwards, so that a board comes after all those with a mark more.
    for marks in (0..512usize).rev() {
        let cells = Cells(marks as u128);
        if classes.of[marks] != 0 || shape.lines_in(cells).next().is_some() {
            continue;
        }
        for view in 0..shape.views() {
            classes.of[shape.viewed(cells, view).0 as usize] = classes.kinds.len() as Class;
        }
        let empty = Cells::all(9).minus(cells);
        let mut next: Vec<_> = empty.iter().map(|c| classes.of[cells.with(c).0 as usize]).collect();
        next.sort_unstable();
        next.dedup();
        classes.kinds.push(Kind { value: Product::spelt("a"), empty: empty.len(), next });
    }
    for (letters, boards) in VALUES {
        for board in boards.split(' ') {
            let marks: usize = board.match_indices('x').map(|(cell, _)| 1 << cell).sum();
            classes.kinds[usize::from(classes.of[marks])].value = Product::spelt(letters);
        }
    }
    classes
}

//! The ways in which programs want a move to be typed.

use super::screen::Screen;
use super::words;
use crate::game::{Board, Cell, Geometry};
use crate::sort::SortOn;

/// Names for the cells of a 3 by 3 grid, and a word of the program's that suggests each set.
const NAMES: [(&str, &str); 5] = [
    ("top", "top-L top-M top-R mid-L mid-M mid-R low-L low-M low-R"),
    ("tl", "TL TM TR ML MM MR BL BM BR"),
    ("tl", "tl tm tr ml mm mr bl bm br"),
    ("q", "q w e a s d z x c"),
    ("nw", "NW N NE W C E SW S SE"),
];

/// What things are counted with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Alphabet {
    Digits,
    Capitals,
    Letters,
}

/// The form of a move, whatever cell it means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Style {
    /// One number or letter, for a cell or a column.
    Single(Alphabet),
    /// A row and a column with this between them, or else as answers to two questions.
    Pair([Alphabet; 2], Option<&'static str>),
    /// One of these names.
    Named(&'static str),
}

/// A style, and the cell that each move in it means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Typing {
    pub(super) style: Style,
    board: Board,
    /// The first number.
    base: i32,
    /// Whether rows count from the bottom, or a strip from the right.
    is_reversed: bool,
    /// Whether the column comes first.
    is_transposed: bool,
}

impl Alphabet {
    fn name(self, index: i32, base: i32) -> String {
        let letter = |first: u8| char::from(first.wrapping_add(index as u8)).to_string();
        match self {
            Self::Digits => (index + base).to_string(),
            Self::Capitals => letter(b'A'),
            Self::Letters => letter(b'a'),
        }
    }
}

impl Style {
    /// The styles to try, the likeliest first, given all the `text` so far and the last `screen`.
    pub(super) fn candidates(board: Board, text: &[String], screen: &Screen) -> Vec<Self> {
        use Alphabet::{Capitals, Digits, Letters};
        let said: Vec<String> = text.iter().flat_map(|line| words::of(line)).collect();
        let has_letters = words::any(&said, "b c g a1 b2 c3 1a 2b 3c abc");
        let letters = [Capitals, Letters].into_iter().filter(|_| has_letters);
        let mut styles = vec![Self::Single(Digits)];
        if board.geometry() == Geometry::Grid {
            let joints = [Some(" "), Some(","), None, Some(""), Some(", "), Some("-"), Some(".")];
            styles.extend(joints.map(|joint| Self::Pair([Digits; 2], joint)));
            for letter in letters.clone() {
                let pairs = [[letter, Digits], [Digits, letter]].into_iter();
                let joints = [Some(""), None, Some(" "), Some(",")];
                styles.extend(pairs.flat_map(|pair| joints.map(|joint| Self::Pair(pair, joint))));
            }
            let named =
                NAMES.iter().filter(|(sign, _)| board.size() == 9 && words::any(&said, sign));
            styles.extend(named.map(|(_, names)| Self::Named(names)));
        }
        styles.extend(letters.map(Self::Single));

        let (line, asked) = (screen.question(), words::of(screen.question()));
        let axes = [words::ROW, words::COLUMN].map(|axis| words::any(&asked, axis));
        styles.sort_on(|style| match style {
            Self::Pair([Digits, Digits], None) if axes[0] != axes[1] => 0,
            Self::Pair([Digits, Digits], Some(",")) if axes == [true; 2] && line.contains(',') => 0,
            Self::Pair([Digits, Digits], Some(" ")) if axes == [true; 2] => 1,
            Self::Single(Digits) => 2,
            Self::Pair([Digits, Digits], Some(" " | ",") | None) => 3,
            Self::Pair(_, Some("") | None) | Self::Named(_) | Self::Single(_) => 4,
            Self::Pair(..) => 5,
        });
        styles
    }

    /// The moves of blind game number `game`. They are on the board whether it counts from 0 or 1,
    /// but for a last one that shows where the columns begin and end.
    pub(super) fn blind_moves(self, board: Board, game: usize) -> Vec<Vec<String>> {
        const PAIRS: [&[(i32, i32)]; 3] = [
            &[(0, 1), (1, 1), (0, 0), (1, 0)],
            &[(1, 0), (0, 0), (1, 1), (0, 1), (2, 2)],
            &[(1, 1), (0, 1), (1, 0), (0, 0), (-1, -1)],
        ];
        let typing =
            Typing { style: self, board, base: 1, is_reversed: false, is_transposed: false };
        let places: [&[i32]; 3] = match (self, board.geometry()) {
            (Self::Pair(..), _) => {
                return PAIRS[game % 3].iter().map(|&(a, b)| typing.spell(a, b)).collect();
            }
            (_, Geometry::Frame) => [&[1, 4, 1, 0, 5], &[2, 5, 2, 3, 6], &[0, 3, 4, 3, -1]],
            (_, Geometry::Strip) => [&[1, 4, 7, 0], &[3, 6, 0, 7], &[0, 5, 2, 6]],
            _ => [&[1, 5, 2, 3, 7], &[3, 0, 7, 2, 5], &[5, 6, 1, 4, 0]],
        };
        places[game % 3].iter().map(|&place| typing.spell(0, place)).collect()
    }

    /// Every way of giving cells to the moves of this style, the commonest first.
    pub(super) fn typings(self, board: Board) -> Vec<Typing> {
        let turns: &[_] = match board.geometry() {
            Geometry::Frame => &[(false, false)],
            Geometry::Strip => &[(false, false), (true, false)],
            _ => &[(false, false), (true, false), (false, true), (true, true)],
        };
        let with_bases = |&(is_reversed, is_transposed): &(bool, bool)| {
            [1, 0].map(|base| Typing { style: self, board, base, is_reversed, is_transposed })
        };
        turns.iter().flat_map(with_bases).collect()
    }
}

impl Typing {
    /// The lines to type for `cell`.
    pub(super) fn keys(&self, cell: Cell) -> Vec<String> {
        let [rows, columns] = self.extent();
        let (row, column) = (cell.index() as i32 / columns, cell.index() as i32 % columns);
        let row = if self.is_reversed { rows - 1 - row } else { row };
        match (self.board.geometry(), self.style) {
            (Geometry::Frame, _) => self.spell(0, column),
            (Geometry::Strip, _) if self.is_reversed => self.spell(0, columns - 1 - column),
            (_, Style::Pair(..)) if self.is_transposed => self.spell(column, row),
            (_, Style::Pair(..)) => self.spell(row, column),
            _ if self.is_transposed => self.spell(0, column * rows + row),
            _ => self.spell(0, row * columns + column),
        }
    }

    /// What the program's player calls the move on `cell`.
    pub(super) fn name(&self, cell: Cell) -> String {
        self.keys(cell).join(" ")
    }

    /// The cells that `keys` mean: one, a whole column, or none.
    pub(super) fn cells(&self, keys: &[String]) -> impl Iterator<Item = Cell> {
        (0..self.board.size()).map(Cell::new).filter(move |&cell| self.keys(cell) == keys)
    }

    /// Moves just past the end of the board, and then moves just before its beginning.
    pub(super) fn out_of_range(&self) -> [Vec<Vec<String>>; 2] {
        let [rows, columns] = self.extent();
        let past = match (self.style, self.board.geometry()) {
            (Style::Pair(..), _) => rows.max(columns),
            (_, Geometry::Frame) => columns,
            _ => rows * columns,
        };
        let moves = |index: i32| {
            let counts = |alphabet| index >= 0 || alphabet == Alphabet::Digits;
            let moves = match self.style {
                Style::Pair([first, second], joint)
                    if index + self.base >= 0 || !matches!(joint, Some("" | "-")) =>
                {
                    let [first, second] = [first, second].map(counts);
                    vec![(second, 0, index), (first, index, 1), (second, 1, index)]
                }
                Style::Single(alphabet) => vec![(counts(alphabet), 0, index)],
                _ => vec![(index >= 0, 0, index)],
            };
            moves.into_iter().filter(|it| it.0).map(|(_, a, b)| self.spell(a, b)).collect()
        };
        [moves(past), moves(-1)]
    }

    fn extent(&self) -> [i32; 2] {
        [self.board.shape().rows() as i32, self.board.shape().columns() as i32]
    }

    /// The lines for a pair, or for `second` alone. Both count from 0.
    fn spell(&self, first: i32, second: i32) -> Vec<String> {
        match self.style {
            Style::Single(alphabet) => vec![alphabet.name(second, self.base)],
            Style::Named(names) => {
                vec![names.split(' ').nth(second as usize).unwrap_or("10").into()]
            }
            Style::Pair([a, b], joint) => {
                let pair = [a.name(first, self.base), b.name(second, self.base)];
                joint.map_or(pair.to_vec(), |joint| vec![pair.join(joint)])
            }
        }
    }
}

//! The rules of every game, written the slow way and sharing no code with the library.

use trebles::game::{Game, Position, Rule};

pub const GAMES: [Game; 3] = [Game::TicTacToe, Game::Treblecross, Game::Notakto];
pub const RULES: [Rule; 2] = [Rule::Normal, Rule::Misere];

/// One board. Sets of cells are bits, and marks come as a set for each side.
pub struct Model {
    /// The cells and the lines of each rectangle.
    panels: Vec<(u128, Vec<u128>)>,
    pub shared: bool,
    pub line_wins: bool,
    /// Whether a mark must rest on the bottom row or on another mark.
    falls: bool,
}

impl Model {
    pub fn new(start: &Position) -> Self {
        let size = start.size() as i32;
        let (columns, rows, need) = match (start.game(), size) {
            (Game::Treblecross, _) => (size, 1, 3),
            (Game::ConnectFour, _) => (7, 6, 4),
            (Game::Notakto, _) | (_, 9) => (3, 3, 3),
            (_, 16) => (4, 4, 4),
            _ => (size / 5, 5, 4),
        };
        let area = columns * rows;
        let line = |from: i32, (right, down): (i32, i32)| {
            let bit = |i| {
                let (column, row) = (from % columns + i * right, from / columns + i * down);
                ((0..columns).contains(&column) && row < rows)
                    .then(|| 1u128 << (row * columns + column))
            };
            (0..need).map(bit).sum::<Option<u128>>()
        };
        let ways = [(1, 0), (0, 1), (1, 1), (-1, 1)];
        let lines = || (0..area).flat_map(|from| ways.map(|way| line(from, way))).flatten();
        let panel = |first| (((1u128 << area) - 1) << first, lines().map(|l| l << first).collect());
        Self {
            panels: (0..size).step_by(area as usize).map(panel).collect(),
            shared: matches!(start.game(), Game::Treblecross | Game::Notakto),
            line_wins: start.game() != Game::Notakto && start.rule() == Rule::Normal,
            falls: start.game() == Game::ConnectFour,
        }
    }

    /// Whether a mark in `cell` would hang in the air.
    #[allow(dead_code, reason = "not every test file asks")]
    pub fn floats(&self, cell: usize, marked: u128) -> bool {
        self.falls && cell < 35 && marked >> (cell + 7) & 1 == 0
    }

    /// The cells, marked or not, of the rectangles that hold no line.
    pub fn open(&self, marks: [u128; 2]) -> u128 {
        let sides = if self.shared { [marks[0] | marks[1], 0] } else { marks };
        let is_made = |line: &u128| sides.iter().any(|side| line & !side == 0);
        let open = self.panels.iter().filter(|(_, lines)| !lines.iter().any(is_made));
        open.map(|(cells, _)| cells).sum()
    }
}

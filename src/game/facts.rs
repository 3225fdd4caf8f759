//! The table of facts about the games. Other code asks these, and never which game it has.

use super::{Board, Cell, Game, Position, Rule, Shape};

/// What sets one game apart from the others.
#[derive(Debug)]
pub(crate) struct Facts {
    /// The name in commands, in JSON, in stored games and between friends. It never changes.
    pub(crate) id: &'static str,
    /// Other names that a player may type.
    pub(crate) aliases: &'static [&'static str],
    pub(crate) name: &'static str,
    /// Its number in line mode's menu, for good.
    pub(crate) menu_number: usize,
    /// The numbers of its puzzles in line mode's list, under each rule that it has, for good.
    pub(crate) puzzle_numbers: &'static [usize],
    /// What its playing surface is called.
    pub(crate) surface: &'static str,
    /// A sentence or two for the menu.
    pub(crate) blurb: &'static str,
    /// The rules, in a paragraph.
    pub(crate) rules: &'static str,
    /// Whether both sides place x. Such a game cannot be tied.
    pub(crate) shared_marks: bool,
    /// Whether the line that ends the game wins it, under the normal rule.
    pub(crate) line_wins: bool,
    /// The boards on offer, smallest first.
    pub(crate) shapes: &'static [Shape],
    /// The number of cells when none is asked for.
    pub(crate) usual: usize,
    pub(crate) measure: Measure,
    /// Whether line mode asks for the size as each game starts.
    pub(crate) asks_size: bool,
    /// Whether its command, with no options, is for two people.
    pub(crate) two_players: bool,
    /// Whether the computer moves first unless told otherwise.
    pub(crate) computer_starts: bool,
    /// The size and the moves of a game that shows the idea, for a picture.
    sample: (usize, &'static [usize]),
}

/// How players say the size of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Measure {
    /// Columns by rows: "6x5".
    Sides,
    /// "20 cells".
    Cells,
    /// "3 boards".
    Boards,
}

impl Measure {
    /// The option that gives a size.
    pub(crate) fn option(self) -> &'static str {
        if self == Self::Boards { "--boards" } else { "--size" }
    }

    /// What the size is called among the choices for a game.
    pub(crate) fn label(self) -> &'static str {
        ["Size", "Cells", "Boards"][self as usize]
    }
}

/// How a board is solved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Theory {
    /// Every position is tried.
    Search,
    /// The nim-values of the runs of safe cells.
    Runs,
    /// A search that threats and pairings cut short. It may take a noticeable time.
    Threats,
    /// The product of the values of the boards.
    Monoid,
}

const GRIDS: [Shape; 4] = [
    Shape::new([3, 3, 1], 3, Theory::Search, Some(Theory::Search)),
    Shape::new([4, 4, 1], 4, Theory::Threats, Some(Theory::Threats)),
    Shape::new([5, 5, 1], 4, Theory::Threats, None),
    Shape::new([6, 5, 1], 4, Theory::Threats, None),
];

const STRIPS: [Shape; 97] = {
    let mut shapes = [GRIDS[0]; 97];
    let mut cells = 3;
    while cells <= 99 {
        // Misère has no theory of runs, and exhaustive search is instant only this far.
        let misere = if cells <= 20 { Some(Theory::Search) } else { None };
        shapes[cells as usize - 3] = Shape::new([cells, 1, 1], 3, Theory::Runs, misere);
        cells += 1;
    }
    shapes
};

const NOTAKTO: [Shape; 6] = {
    let mut shapes = [GRIDS[0]; 6];
    let mut boards = 1;
    while boards <= 6 {
        shapes[boards as usize - 1] = Shape::new([3, 3, boards], 3, Theory::Monoid, None);
        boards += 1;
    }
    shapes
};

/// A row for each [`Game`], in its order.
static FACTS: [Facts; 3] = [
    Facts {
        id: "tictactoe",
        aliases: &["tic-tac-toe", "ttt"],
        name: "Tic-Tac-Toe",
        menu_number: 1,
        puzzle_numbers: &[1, 5],
        surface: "grid",
        blurb: "The classic three in a row, or four in a row on a larger grid.",
        rules: include_str!("../../assets/rules/tictactoe.txt").trim_ascii(),
        shared_marks: false,
        line_wins: true,
        shapes: &GRIDS,
        usual: 9,
        measure: Measure::Sides,
        asks_size: false,
        two_players: false,
        computer_starts: true,
        sample: (9, &[4, 1, 2, 8]),
    },
    Facts {
        id: "treblecross",
        aliases: &[],
        name: "Treblecross",
        menu_number: 2,
        puzzle_numbers: &[2, 6],
        surface: "strip",
        blurb: "One strip, and both sides place x. Whoever makes three in a row wins.",
        rules: include_str!("../../assets/rules/treblecross.txt").trim_ascii(),
        shared_marks: true,
        line_wins: true,
        shapes: &STRIPS,
        usual: 9,
        measure: Measure::Cells,
        asks_size: true,
        two_players: true,
        computer_starts: false,
        sample: (9, &[1, 6]),
    },
    Facts {
        id: "notakto",
        aliases: &[],
        name: "Notakto",
        menu_number: 10,
        puzzle_numbers: &[4],
        surface: "boards",
        blurb: "Both sides place x on several grids. Whoever finishes the last one loses.",
        rules: include_str!("../../assets/rules/notakto.txt").trim_ascii(),
        shared_marks: true,
        line_wins: false,
        shapes: &NOTAKTO,
        usual: 27,
        measure: Measure::Boards,
        asks_size: false,
        two_players: false,
        computer_starts: false,
        sample: (18, &[0, 13, 4, 9, 8]),
    },
];

impl Game {
    pub(crate) const ALL: [Self; 3] = [Self::TicTacToe, Self::Treblecross, Self::Notakto];

    #[inline(always)]
    pub(crate) fn facts(self) -> &'static Facts {
        &FACTS[self as usize]
    }

    /// Whether any of its boards is played by `rule`.
    pub(crate) fn has(self, rule: Rule) -> bool {
        Board::all(self, rule).next().is_some()
    }

    /// The cells in `number` of whatever this game's size is counted in.
    pub(crate) fn cells_in(self, number: usize) -> usize {
        match self.facts().measure {
            Measure::Boards => number.saturating_mul(Board::usual(self).shape().area()),
            Measure::Sides | Measure::Cells => number,
        }
    }

    /// A position that shows the idea of this game.
    pub(crate) fn sample(self, rule: Rule) -> Position {
        let (size, moves) = self.facts().sample;
        let empty = Board::nearest(self, size, rule).empty();
        empty.play_all(moves.iter().copied().map(Cell::new)).unwrap_or(empty)
    }

    /// The game with this [`Facts::id`].
    pub(crate) fn from_id(id: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|game| game.facts().id == id)
    }
}

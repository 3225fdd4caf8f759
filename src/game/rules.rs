//! What each game must say about itself. The defaults fit a game whose moves mark any empty cell.

use std::ops::RangeInclusive;

use super::arrange::Impossible;
use super::{Cell, Cells, Illegal, Mark, MoveName, Position, Rule, Shape};

/// The rules of one game. [`super::Game::rules`] finds them.
pub(super) trait Rules: Sync {
    /// Whether a board of this shape is also played by the misère rule.
    fn has_misere(&self, _shape: &Shape) -> bool {
        false
    }

    /// Whether the menu may let the computer start on a board of this shape.
    fn computer_may_start(&self, _shape: &Shape) -> bool {
        true
    }

    /// Whether the line that ends the game wins it, under the normal rule.
    fn line_wins(&self) -> bool {
        true
    }

    /// The size as its option takes it.
    fn size_name(&self, shape: &Shape) -> String {
        format!("{}x{}", shape.columns(), shape.rows())
    }

    /// The numbers of cells that `solve` accepts, as a sentence.
    fn sizes_allowed(&self, rule: Rule) -> String;

    /// Whether a board too large to be played, of `size` cells, can still be solved.
    fn solves_long(&self, _size: usize, _rule: Rule) -> bool {
        false
    }

    /// Which of the `open` cells, those that are empty and on no finished grid, can be played.
    fn playable(&self, open: Cells) -> Cells {
        open
    }

    /// The names that moves can have.
    fn move_names(&self, shape: &Shape) -> RangeInclusive<usize> {
        0..=shape.size() - 1
    }

    /// The name of the move that marks `cell`.
    fn name_of(&self, cell: Cell) -> MoveName {
        MoveName::new(cell.index())
    }

    /// The cell that the move called `name` would mark. It is checked when it is played.
    fn cell_named(&self, _position: &Position, name: MoveName) -> Result<Cell, Illegal> {
        Ok(Cell::new(name.number()))
    }

    /// Checks whatever this game asks of a written board beyond fair counts and one last line.
    fn check_order(&self, _position: &Position) -> Result<(), Impossible> {
        Ok(())
    }
}

/// The names, texts, boards and defaults of a game.
#[derive(Debug)]
pub(crate) struct GameInfo {
    /// The name in commands, in JSON, in stored games and between friends. It never changes.
    pub(crate) id: &'static str,
    /// Other names that a player may type.
    pub(crate) aliases: &'static [&'static str],
    /// The name on the screen.
    pub(crate) name: &'static str,
    /// What its board is called.
    pub(crate) surface: &'static str,
    /// What a move names: "cell" or "column".
    pub(crate) move_noun: &'static str,
    /// A sentence or two for the menu.
    pub(crate) blurb: &'static str,
    /// The rules, in a paragraph.
    pub(crate) rules: &'static str,
    /// The marks that may have started a written board, by custom.
    pub(crate) starters: &'static [Mark],
    /// The boards on offer, smallest first.
    pub(crate) shapes: &'static [Shape],
    /// The number of cells when none is asked for.
    pub(crate) usual: usize,
    /// How a size is chosen, unless there is only one.
    pub(crate) size_option: Option<SizeOption>,
    /// Whether its command, with no options, is for two people.
    pub(crate) two_players: bool,
    /// Whether the computer moves first on the usual board, unless told otherwise.
    pub(crate) computer_starts: bool,
    /// The size and the moves of a game that shows the idea, for a picture.
    pub(super) sample: (usize, &'static [usize]),
}

/// How players choose the size of a board.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SizeOption {
    /// The option on the command line.
    pub(crate) flag: &'static str,
    /// Its label among the choices before a game.
    pub(crate) label: &'static str,
    /// What is counted, and how many cells each has. With `None`, sizes are named, as 6x5 is.
    pub(super) unit: Option<(&'static str, usize)>,
    /// Whether line mode asks for it as each game starts.
    pub(crate) is_asked: bool,
}

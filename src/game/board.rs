//! Which board is played on: a game, a size and a rule.

use std::ops::RangeInclusive;

use super::{Cell, Cells, Game, GameInfo, Geometry, Mark, MoveName, Rule, Seat, Shape};

/// One of the boards on offer, with no marks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Board {
    game: Game,
    rule: Rule,
    /// Its place in [`GameInfo::shapes`].
    shape: u8,
}

/// A number of cells outside [`Game::all_sizes`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this game cannot be played on {0} cells")]
pub struct BadSize(usize);

impl Board {
    /// Every board of `game` that is played by `rule`, smallest first.
    pub(crate) fn all(game: Game, rule: Rule) -> impl Iterator<Item = Self> + Clone {
        let shapes = 0..game.info().shapes.len() as u8;
        shapes.map(move |shape| Self { game, rule, shape }).filter(|board| board.is_offered())
    }

    /// The board of exactly `size` cells.
    pub(crate) fn new(game: Game, size: usize, rule: Rule) -> Result<Self, BadSize> {
        let place = game.info().shapes.binary_search_by_key(&size, Shape::size).ok();
        let board = place.map(|place| Self { game, rule, shape: place as u8 });
        board.filter(|board| board.is_offered()).ok_or(BadSize(size))
    }

    /// The board whose number of cells is nearest to `size`. A game that is never played by
    /// `rule` gets the normal one.
    pub(crate) fn nearest(game: Game, size: usize, rule: Rule) -> Self {
        let rule = if game.has(rule) { rule } else { Rule::Normal };
        let nearest = Self::all(game, rule).min_by_key(|board| board.size().abs_diff(size));
        nearest.unwrap_or(Self { game, rule, shape: 0 })
    }

    /// The board that is played when nothing else is asked for.
    pub(crate) fn usual(game: Game) -> Self {
        let (size, rule) = (game.info().usual, Rule::Normal);
        Self::new(game, size, rule).unwrap_or(Self { game, rule, shape: 0 })
    }

    /// The game that is played on it.
    pub(crate) fn game(self) -> Game {
        self.game
    }

    /// The rule that it is played by.
    pub(crate) fn rule(self) -> Rule {
        self.rule
    }

    /// The names, texts and defaults of its game.
    pub(crate) fn info(self) -> &'static GameInfo {
        self.game.info()
    }

    /// Its geometry.
    pub(crate) fn shape(self) -> &'static Shape {
        &self.info().shapes[usize::from(self.shape)]
    }

    /// The number of cells.
    pub(crate) fn size(self) -> usize {
        self.shape().size()
    }

    /// The size as its option takes it: "6x5", "20" cells, or "3" boards.
    pub(crate) fn size_name(self) -> String {
        self.game.rules().size_name(self.shape())
    }

    /// The size in a sentence: "6x5", "20 cells" or "1 board".
    pub(crate) fn size_phrase(self) -> String {
        match self.info().size_option.and_then(|option| option.unit) {
            Some((unit, cells)) if cells == self.size() => format!("1 {unit}"),
            Some((unit, _)) => format!("{} {unit}s", self.size_name()),
            None => self.size_name(),
        }
    }

    /// Whether the name of the game says the size too, as "Tic-Tac-Toe" says 3 by 3.
    pub(crate) fn is_classic(self) -> bool {
        self.game.size_step().is_none() && self.size() == self.info().usual
    }

    /// Whether the computer moves first when this board is chosen from the menu.
    pub(crate) fn computer_starts(self) -> bool {
        self.info().computer_starts && self.game.rules().computer_may_start(self.shape())
    }

    /// The kind of board that this is.
    pub(crate) fn geometry(self) -> Geometry {
        self.shape().geometry()
    }

    /// The mark that belongs to `seat` when the side that started draws `starter`. Where both
    /// sides place x, neither has one.
    pub(crate) fn own_mark(self, starter: Mark, seat: Seat) -> Option<Mark> {
        (!self.geometry().shares_marks()).then(|| starter.of_seat(seat))
    }

    /// Which of the `open` cells can be marked next. In Connect Four, the lowest of each column.
    pub(crate) fn playable(self, open: Cells) -> Cells {
        self.game.rules().playable(open)
    }

    /// The name of the move that marks `cell`.
    pub(crate) fn name_of(self, cell: Cell) -> MoveName {
        self.game.rules().name_of(cell)
    }

    /// The numbers that name moves: every cell, or every column.
    pub(crate) fn move_names(self) -> RangeInclusive<usize> {
        self.game.rules().move_names(self.shape())
    }

    /// Whether the line that ends the game wins it.
    pub(crate) fn line_wins(self) -> bool {
        self.game.rules().line_wins() == (self.rule == Rule::Normal)
    }

    fn is_offered(self) -> bool {
        self.rule == Rule::Normal || self.game.rules().has_misere(self.shape())
    }
}

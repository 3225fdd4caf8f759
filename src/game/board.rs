//! Which board is played on: a game, a size and a rule.

use super::{Facts, Game, Measure, Position, Rule, Shape, Theory};

/// One of the boards on offer, with no marks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Board {
    game: Game,
    rule: Rule,
    /// Its place in [`Facts::shapes`].
    shape: u8,
}

/// A number of cells outside [`Game::all_sizes`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this game cannot be played on {0} cells")]
pub struct BadSize(usize);

impl Board {
    /// Every board of `game` that is played by `rule`, smallest first.
    pub(crate) fn all(game: Game, rule: Rule) -> impl Iterator<Item = Self> + Clone {
        let shapes = (0..).zip(game.facts().shapes);
        shapes.filter_map(move |(shape, s)| s.theory(rule).map(|_| Self { game, rule, shape }))
    }

    /// The board of exactly `size` cells.
    pub(crate) fn new(game: Game, size: usize, rule: Rule) -> Result<Self, BadSize> {
        let shapes = game.facts().shapes;
        let place = shapes.binary_search_by_key(&size, Shape::size).ok();
        let place = place.filter(|&place| shapes[place].theory(rule).is_some());
        place.map(|place| Self { game, rule, shape: place as u8 }).ok_or(BadSize(size))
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
        Self::nearest(game, game.facts().usual, Rule::Normal)
    }

    pub(crate) fn game(self) -> Game {
        self.game
    }

    pub(crate) fn rule(self) -> Rule {
        self.rule
    }

    #[inline(always)]
    pub(crate) fn facts(self) -> &'static Facts {
        self.game.facts()
    }

    #[inline(always)]
    pub(crate) fn shape(self) -> &'static Shape {
        &self.facts().shapes[usize::from(self.shape)]
    }

    /// The number of cells.
    #[inline(always)]
    pub(crate) fn size(self) -> usize {
        self.shape().size()
    }

    /// The size as its option takes it: "6x5", "20" cells, or "3" boards.
    pub(crate) fn size_name(self) -> String {
        let shape = self.shape();
        match self.facts().measure {
            Measure::Sides => format!("{}x{}", shape.columns(), shape.rows()),
            Measure::Cells => shape.size().to_string(),
            Measure::Boards => shape.panels().to_string(),
        }
    }

    pub(crate) fn theory(self) -> Theory {
        self.shape().theory(self.rule).unwrap_or(Theory::Search)
    }

    /// Whether it falls into independent runs of safe cells.
    pub(crate) fn has_runs(self) -> bool {
        self.theory() == Theory::Runs
    }

    /// Whether the counting aid has anything to show: runs, or cells that make a line and lose.
    pub(crate) fn has_aid(self) -> bool {
        self.has_runs() || !self.line_wins()
    }

    /// Whether a verdict may take long enough to notice.
    pub(crate) fn is_deep(self) -> bool {
        self.theory() == Theory::Threats
    }

    /// Whether the line that ends the game wins it.
    pub(crate) fn line_wins(self) -> bool {
        self.facts().line_wins == (self.rule == Rule::Normal)
    }

    /// The position before any move.
    pub(crate) fn empty(self) -> Position {
        Position::before_any_move(self)
    }
}

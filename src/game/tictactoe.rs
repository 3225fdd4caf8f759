//! Tic-Tac-Toe: three in a row on 3 by 3, and four on the larger grids.

use super::rules::{GameInfo, Rules, SizeOption};
use super::{Geometry, Mark, Rule, Shape};

/// The rules of Tic-Tac-Toe.
pub(super) struct TicTacToe;

/// Its names, texts, boards and defaults.
pub(super) static INFO: GameInfo = GameInfo {
    id: "tictactoe",
    aliases: &["tic-tac-toe", "ttt"],
    name: "Tic-Tac-Toe",
    surface: "grid",
    move_noun: "cell",
    blurb: "The classic three in a row, or four in a row on a larger grid.",
    rules: include_str!("../../assets/rules/tictactoe.txt").trim_ascii(),
    starters: &[Mark::X, Mark::O],
    shapes: &[
        Shape::new(Geometry::Grid, [3, 3, 1], 3),
        Shape::new(Geometry::Grid, [4, 4, 1], 4),
        Shape::new(Geometry::Grid, [5, 5, 1], 4),
        Shape::new(Geometry::Grid, [6, 5, 1], 4),
    ],
    usual: 9,
    size_option: Some(SizeOption { flag: "--size", label: "Size", unit: None, is_asked: false }),
    two_players: false,
    computer_starts: true,
    sample: (9, &[4, 1, 2, 8]),
};

impl Rules for TicTacToe {
    /// Beyond 4 by 4 the misère search is too slow to play against.
    fn has_misere(&self, shape: &Shape) -> bool {
        shape.size() <= 16
    }

    /// The starter wins 6 by 5, so there the player gets that chance.
    fn computer_may_start(&self, shape: &Shape) -> bool {
        shape.size() < 30
    }

    fn sizes_allowed(&self, rule: Rule) -> String {
        match rule {
            Rule::Normal => "a grid has 9, 16, 25 or 30 cells".into(),
            Rule::Misere => "a misere grid has 9 or 16 cells".into(),
        }
    }
}

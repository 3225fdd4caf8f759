//! Notakto: both sides place x on several 3 by 3 boards, and whoever finishes the last one loses.

use super::rules::{GameInfo, Rules, SizeOption};
use super::{Geometry, Mark, Rule, Shape};

/// The rules of Notakto.
pub(super) struct Notakto;

const fn boards(count: u8) -> Shape {
    Shape::new(Geometry::Grids, [3, 3, count], 3)
}

/// Its names, texts, boards and defaults.
pub(super) static INFO: GameInfo = GameInfo {
    id: "notakto",
    aliases: &[],
    name: "Notakto",
    surface: "boards",
    move_noun: "cell",
    blurb: "Both sides place x on several grids. Whoever finishes the last one loses.",
    rules: include_str!("../../assets/rules/notakto.txt").trim_ascii(),
    starters: &[Mark::X],
    shapes: &[boards(1), boards(2), boards(3), boards(4), boards(5), boards(6)],
    usual: 27,
    size_option: Some(SizeOption {
        flag: "--boards",
        label: "Boards",
        unit: Some(("board", 9)),
        is_asked: false,
    }),
    two_players: false,
    computer_starts: false,
    sample: (18, &[0, 13, 4, 9, 8]),
};

impl Rules for Notakto {
    fn line_wins(&self) -> bool {
        false
    }

    fn size_name(&self, shape: &Shape) -> String {
        shape.panels().to_string()
    }

    fn sizes_allowed(&self, _rule: Rule) -> String {
        format!("Notakto has 1 to {} boards of 9 cells", INFO.shapes.len())
    }
}

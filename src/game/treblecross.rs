//! Treblecross: both sides place x on one strip, and whoever makes three in a row wins.

use super::rules::{GameInfo, Rules, SizeOption};
use super::{Geometry, LongStrip, Mark, Rule, Shape};

/// The rules of Treblecross.
pub(super) struct Treblecross;

const SHORTEST: usize = 3;
const LONGEST: usize = 99;
/// Misère has no theory of runs, and exhaustive search is instant only this far.
const LONGEST_MISERE: usize = 20;

const STRIPS: [Shape; LONGEST - SHORTEST + 1] = {
    let mut shapes = [Shape::new(Geometry::Strip, [3, 1, 1], 3); LONGEST - SHORTEST + 1];
    let mut cells = SHORTEST;
    while cells <= LONGEST {
        shapes[cells - SHORTEST] = Shape::new(Geometry::Strip, [cells as u8, 1, 1], 3);
        cells += 1;
    }
    shapes
};

/// Its names, texts, boards and defaults.
pub(super) static INFO: GameInfo = GameInfo {
    id: "treblecross",
    aliases: &[],
    name: "Treblecross",
    surface: "strip",
    move_noun: "cell",
    blurb: "One strip, and both sides place x. Whoever makes three in a row wins.",
    rules: include_str!("../../assets/rules/treblecross.txt").trim_ascii(),
    starters: &[Mark::X],
    shapes: &STRIPS,
    usual: 9,
    size_option: Some(SizeOption {
        flag: "--size",
        label: "Cells",
        unit: Some(("cell", 1)),
        is_asked: true,
    }),
    two_players: true,
    computer_starts: false,
    sample: (9, &[1, 6]),
};

impl Rules for Treblecross {
    fn has_misere(&self, shape: &Shape) -> bool {
        shape.size() <= LONGEST_MISERE
    }

    fn size_name(&self, shape: &Shape) -> String {
        shape.size().to_string()
    }

    fn sizes_allowed(&self, rule: Rule) -> String {
        match rule {
            Rule::Normal => format!("a strip has {SHORTEST} to {} cells", LongStrip::MAX_SIZE),
            Rule::Misere => format!("a misere strip has {SHORTEST} to {LONGEST_MISERE} cells"),
        }
    }

    fn solves_long(&self, size: usize, rule: Rule) -> bool {
        rule == Rule::Normal && (SHORTEST..=LongStrip::MAX_SIZE).contains(&size)
    }
}

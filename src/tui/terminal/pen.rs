//! The colours and attributes that the terminal writes in, and the shortest way to change them.

use ratatui::buffer::Cell;
use ratatui::style::{Color, Modifier};

use super::Depth;

/// Each attribute, with the codes that set and clear it.
const ATTRIBUTES: [(Modifier, u8, u8); 6] = [
    (Modifier::BOLD, 1, 22),
    (Modifier::DIM, 2, 22),
    (Modifier::ITALIC, 3, 23),
    (Modifier::UNDERLINED, 4, 24),
    (Modifier::REVERSED, 7, 27),
    (Modifier::CROSSED_OUT, 9, 29),
];

/// A way of writing. Colours are numbers from a palette, or `None` for the terminal's own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Pen {
    ink: Option<u8>,
    paper: Option<u8>,
    attributes: Modifier,
}

impl Pen {
    /// The pen for `cell`, less any colour that the terminal does not have.
    pub(super) fn of(cell: &Cell, depth: Depth) -> Self {
        let number = |colour| match (colour, depth) {
            (Color::Indexed(number), Depth::Indexed)
            | (Color::Indexed(number @ 0..8), Depth::Eight) => Some(number),
            _ => None,
        };
        Self { ink: number(cell.fg), paper: number(cell.bg), attributes: cell.modifier }
    }

    /// Whether a space looks the same from either pen.
    pub(super) fn spaces_like(self, other: Self) -> bool {
        let seen = Modifier::UNDERLINED | Modifier::REVERSED | Modifier::CROSSED_OUT;
        self.paper == other.paper && !(self.attributes | other.attributes).intersects(seen)
    }

    /// The sequence that changes this pen into `next`.
    pub(super) fn change(self, next: Self, depth: Depth) -> String {
        if self == next {
            return String::new();
        }
        let afresh = format!("0{}", Self::default().codes(next));
        let stepwise = self.codes(next);
        // The oldest terminals can clear attributes only all at once.
        let must_reset = depth == Depth::None && !next.attributes.contains(self.attributes);
        let codes = match stepwise.strip_prefix(';') {
            Some(stepwise) if !must_reset && stepwise.len() < afresh.len() => stepwise,
            _ => &afresh,
        };
        format!("\x1b[{codes}m")
    }

    /// The codes for what differs in `next`, each after a semicolon.
    fn codes(self, next: Self) -> String {
        let mut codes = String::new();
        for (layer, was, colour) in [(3, self.ink, next.ink), (4, self.paper, next.paper)] {
            match colour {
                _ if colour == was => {}
                None => codes += &format!(";{layer}9"),
                Some(number @ 0..8) => codes += &format!(";{layer}{number}"),
                Some(number) => codes += &format!(";{layer}8;5;{number}"),
            }
        }
        let mut kept = self.attributes;
        for (attribute, _, clear) in ATTRIBUTES {
            if kept.difference(next.attributes).contains(attribute) {
                codes += &format!(";{clear}");
                // One code clears both bold and dim.
                kept -= if clear == 22 { Modifier::BOLD | Modifier::DIM } else { attribute };
            }
        }
        for (attribute, set, _) in ATTRIBUTES {
            if next.attributes.difference(kept).contains(attribute) {
                codes += &format!(";{set}");
            }
        }
        codes
    }
}

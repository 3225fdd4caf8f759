//! Tells the rules of a drawing from empty cells, which are dashes too.

use super::line::{self, Spelling};
use super::{Wanted, grid};

/// What a line is to a rule next to it.
#[derive(Clone, Debug)]
pub(super) enum Neighbour {
    Other,
    Heading,
    /// A row of a grid, as it was written.
    LongStrip(String),
    /// Any other line with bars between its cells.
    Barred {
        length: usize,
        bars: usize,
    },
}

impl Neighbour {
    /// For `text`, which was read as `spelling`. It is `wide` if it holds panels side by side.
    pub(super) fn new(text: &str, spelling: Option<&Spelling>, wide: bool, wanted: Wanted) -> Self {
        let is_row = |spelling| !grid::readings(spelling, wide, wanted).is_empty();
        match spelling {
            Some(spelling) if is_row(spelling) && (wide || spelling.board(wanted).is_err()) => {
                Self::LongStrip(text.trim().to_owned())
            }
            // Here any bars lie between groups of cells.
            Some(Spelling { label: None, single, .. }) if !single || text.contains([',', '/']) => {
                Self::Other
            }
            _ if text.starts_with('|') || text.contains(" |") => {
                Self::Barred { length: text.trim_end().len(), bars: text.matches('|').count() }
            }
            _ => Self::Other,
        }
    }

    /// Whether `text` is a rule, being next to this.
    pub(super) fn has_rule(&self, text: &str, wanted: Wanted) -> bool {
        let reach = text.trim_end().len();
        let text = text.trim();
        let markdown = text.contains("-|-") && text.chars().all(|c| "-|".contains(c));
        match self {
            Self::Heading if markdown => true,
            Self::LongStrip(row) if markdown && row.contains(" | ") && !row.contains('-') => true,
            _ if !may_be_rule(text) => false,
            // Three dashes are a row under `x--`, but a rule under `x..` or `x|-|-`.
            Self::LongStrip(row) if may_be_row(text, wanted) => {
                let alike = |c| "xXoO ".contains(c) || text.contains(c);
                !row.chars().all(alike) || row.replace(' ', "").len() != text.len()
            }
            Self::LongStrip(_) => true,
            Self::Barred { .. } if text.contains(['+', '=', ':']) => true,
            Self::Barred { bars, .. } if text.contains('|') => text.matches('|').count() == *bars,
            Self::Barred { length, .. } => length.abs_diff(reach) <= 2,
            Self::Heading => {
                text.contains('|') || !line::is_board(text, wanted) && !may_be_row(text, wanted)
            }
            Self::Other => false,
        }
    }
}

/// Whether `text` could be drawn between rows.
pub(super) fn may_be_rule(text: &str) -> bool {
    let stroke = |byte: &u8| b"-+=_:".contains(byte);
    text.bytes().all(|byte| stroke(&byte) || b"| ".contains(&byte))
        && text.as_bytes().windows(2).any(|pair| pair.iter().all(stroke))
}

/// Whether `text`, which may be a rule, is also as many empty cells as a grid is wide.
pub(super) fn may_be_row(text: &str, wanted: Wanted) -> bool {
    let text = text.trim();
    let narrow = text.len() < wanted.shape().area() && grid::height(text.len(), wanted).is_some();
    narrow && text.chars().all(|c| "-_".contains(c))
}

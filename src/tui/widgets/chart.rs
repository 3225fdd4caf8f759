//! A chart of the rating over time.

use ratatui::text::{Line, Span};

use crate::game::Mark;
use crate::tui::theme::Look;

/// A character that is filled from below by none to all of its eighths.
const FILLS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
/// The columns for the numbers on the axis, and for the axis.
pub(in crate::tui) const AXIS_WIDTH: u16 = 6;

/// `ratings`, oldest first, as `rows` lines of `width` columns.
pub(in crate::tui) fn lines(
    ratings: &[u16],
    width: u16,
    rows: u16,
    look: &Look,
) -> Vec<Line<'static>> {
    let (Some(&least), Some(&most)) = (ratings.iter().min(), ratings.iter().max()) else {
        return Vec::new();
    };
    // The axis runs between round numbers, and starts low enough for every column to show.
    let low = usize::from(least.saturating_sub(25) / 50 * 50);
    let high = usize::from(most).next_multiple_of(50).max(low + 50);
    let (columns, rows) = (usize::from(width.saturating_sub(AXIS_WIDTH)), usize::from(rows));
    let eighths = |column: usize| {
        // A straight line joins each rating to the next.
        let place = (column * (ratings.len() - 1)) as f64 / (columns - 1).max(1) as f64;
        let [before, after] =
            [place.floor(), place.ceil()].map(|index| f64::from(ratings[index as usize]));
        let rating = (before + (after - before) * place.fract()).round() as usize;
        ((rating - low) * 8 * rows).div_ceil(high - low)
    };
    let line = |row: usize| {
        let fill = |column| match eighths(column).saturating_sub(8 * row).min(8) {
            part if look.has_blocks() => FILLS[part],
            0 => ' ',
            1..4 => '_',
            _ => '█',
        };
        let axis = match row {
            _ if row + 1 == rows => format!("{high:>4} │"),
            0 => format!("{low:>4} │"),
            _ => "     │".into(),
        };
        let area: String = (0..columns).map(fill).collect();
        Line::from(vec![
            Span::styled(axis, look.quiet),
            Span::styled(area, look.mark(Mark::X).not_bold()),
        ])
    };
    (0..rows).rev().map(line).collect()
}

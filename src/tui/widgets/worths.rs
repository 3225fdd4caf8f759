//! The table of what a run of each length is worth. A worth has a star, and a length never does.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::messages;
use crate::solver::worth;
use crate::tui::theme::Look;

const LABELS: [&str; 2] = ["Cells", "Worth"];

/// The table up to `longest` cells, as pairs of lines of at most `width`. If more than `most`
/// pairs would be needed, lengths of equal worth share a column and the rest is cut off.
pub(in crate::tui) fn table(
    longest: usize,
    width: u16,
    most: usize,
    look: &Look,
) -> Vec<Line<'static>> {
    let each = (1..=longest).map(|length| (length.to_string(), worth(length)));
    let mut lines = pairs(each.collect(), width.into(), look);
    if lines.len() > 2 * most {
        lines = pairs(messages::worth_stretches(longest), width.into(), look);
    }
    if lines.len() > 2 * most {
        lines.truncate(2 * most);
        lines
            .iter_mut()
            .rev()
            .take(2)
            .for_each(|line| line.push_span(Span::styled(" …", look.quiet)));
    }
    lines
}

fn pairs(columns: Vec<(String, u16)>, width: usize, look: &Look) -> Vec<Line<'static>> {
    // In a narrow window the stars alone must tell the rows apart.
    let labels = if width < 50 { ["", ""] } else { LABELS };
    let mut rows: Vec<[String; 2]> = Vec::new();
    for (lengths, worth) in columns {
        let texts = [lengths, format!("*{worth}")];
        let wide = texts[0].len().max(texts[1].len());
        if rows.last().is_none_or(|row| labels[0].len() + row[0].len() + wide + 3 > width) {
            rows.push(Default::default());
        }
        for (row, text) in rows.last_mut().into_iter().flatten().zip(texts) {
            let gap = if row.is_empty() && labels[0].is_empty() { "" } else { " " };
            *row += &format!("{gap}{text:>wide$}");
        }
    }
    let line = |side: usize, text, style| {
        Line::from(vec![Span::styled(labels[side], look.quiet), Span::styled(text, style)])
    };
    rows.into_iter()
        .flat_map(|[lengths, worths]| [line(0, lengths, Style::new()), line(1, worths, look.good)])
        .collect()
}

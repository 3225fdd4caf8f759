//! The messages under a board.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;

use crate::messages::{Note, Tone};
use crate::sort::SortOn;
use crate::tui::canvas::{Canvas, shorten, wrap};

/// Draws `notes`, a refusal first. Each keeps at least a row, so that none hides another; with
/// too few rows for that, a refusal and the other side's move are the last to go.
pub(in crate::tui) fn draw(canvas: &mut Canvas, area: Rect, notes: &[Note]) {
    let (area, look) = (area.intersection(canvas.body), canvas.look);
    canvas.messages = Some(area);
    let mut notes: Vec<&Note> = notes.iter().collect();
    notes.sort_on(|note| note.tone != Tone::Refusal);
    while notes.len() > area.height.into() {
        let spare =
            notes.iter().rposition(|note| !matches!(note.tone, Tone::Refusal | Tone::Reply));
        notes.remove(spare.unwrap_or(notes.len() - 1));
    }
    let mut lines = Vec::new();
    for (index, note) in notes.iter().enumerate() {
        let (sign, sign_style, style) = match note.tone {
            Tone::Refusal => ("! ", look.bad, look.strong),
            Tone::Bad => ("! ", look.bad, look.text),
            Tone::Good => ("✓ ", look.good, look.text),
            Tone::Reply | Tone::Plain => ("", look.text, look.text),
        };
        let later = notes.len() - 1 - index;
        let rows = usize::from(area.height).saturating_sub(lines.len() + later).max(1);
        let text = abridge(format!("{sign}{}", note.text), area.width, rows);
        for (row, line) in wrap(&text, area.width, style).into_iter().enumerate() {
            lines.push(match line.to_string().strip_prefix(sign).filter(|_| row == 0) {
                Some(rest) => {
                    vec![Span::styled(sign, sign_style), Span::styled(rest.to_owned(), style)]
                        .into()
                }
                None => line,
            });
        }
    }
    canvas.lines(area, lines);
}

/// As many of the leading clauses of `text` as fit.
fn abridge(mut text: String, width: u16, rows: usize) -> String {
    while wrap(&text, width, Style::new()).len() > rows {
        let Some(end) = [". ", ": ", ", so "].iter().filter_map(|stop| text.rfind(stop)).max()
        else {
            // Wrapping takes the ellipsis for two columns.
            return shorten(&text, width.saturating_sub(1));
        };
        text.replace_range(end.., ".");
    }
    text
}

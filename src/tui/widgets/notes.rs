//! The messages under a board.

use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::tui::canvas::{Canvas, shorten, wrap};
use crate::words::{Note, Tone};

/// Draws `notes`, a refusal first. Each keeps at least a row, so that none hides another.
pub(in crate::tui) fn draw(canvas: &mut Canvas, area: Rect, notes: &[Note]) {
    let area = area.intersection(canvas.body);
    let mut notes: Vec<&Note> = notes.iter().collect();
    notes.sort_by_key(|note| note.tone != Tone::Refusal);
    let mut lines = Vec::new();
    for (index, note) in notes.iter().enumerate() {
        let (text, style) = match note.tone {
            Tone::Refusal => (format!("! {}", note.text), canvas.look.bad),
            Tone::Bad => (note.text.clone(), canvas.look.bad.not_bold()),
            Tone::Good => (note.text.clone(), canvas.look.good.not_bold()),
            Tone::Reply | Tone::Plain => (note.text.clone(), Style::new()),
        };
        let later = notes.len() - 1 - index;
        let rows = usize::from(area.height).saturating_sub(lines.len() + later).max(1);
        lines.extend(wrap(&abridge(text, area.width, rows), area.width, style));
    }
    canvas.lines(area, lines);
}

/// As many of the leading clauses of `text` as fit.
fn abridge(mut text: String, width: u16, rows: usize) -> String {
    while wrap(&text, width, Style::new()).len() > rows {
        let Some(end) = [". ", ": ", ", so "].iter().filter_map(|stop| text.rfind(stop)).max()
        else {
            return shorten(&text, width);
        };
        text.replace_range(end.., ".");
    }
    text
}

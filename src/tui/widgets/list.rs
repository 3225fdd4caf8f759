//! Lists with one entry selected.

use std::ops::Range;

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::session::Selector;
use crate::tui::canvas::{Canvas, put};
use crate::tui::keys::Action;

const PAGE: usize = 10;

/// Moves `selected` among `count` entries as `action` says. Returns whether it was chosen.
pub(in crate::tui) fn navigate(selected: &mut usize, count: usize, action: Action) -> bool {
    let Some(last) = count.checked_sub(1) else { return false };
    let at = (*selected).min(last);
    *selected = match action {
        Action::Up => (at + last) % count,
        Action::Down => (at + 1) % count,
        Action::Home => 0,
        Action::End => last,
        Action::Scroll { up: true } => at.saturating_sub(1),
        Action::Scroll { up: false } => last.min(at + 1),
        Action::PageUp => at.saturating_sub(PAGE),
        Action::PageDown => last.min(at + PAGE),
        Action::Item(index) => index.min(last),
        _ => at,
    };
    matches!(action, Action::Confirm | Action::Item(_))
}

/// As [`navigate`], for buttons, which may lie side by side.
pub(in crate::tui) fn navigate_buttons(selected: &mut usize, count: usize, action: Action) -> bool {
    let action = match action {
        Action::Left => Action::Up,
        Action::Right => Action::Down,
        other => other,
    };
    navigate(selected, count, action)
}

/// The entries that `height` rows show. Turning whole pages redraws less than scrolling does.
fn visible(count: usize, selected: usize, height: usize) -> Range<usize> {
    let first = (selected / height.max(1) * height).min(count.saturating_sub(height));
    first..count.min(first + height)
}

/// Draws a list, asking `entry` only for the rows that show.
pub(in crate::tui) fn draw<'a>(
    canvas: &mut Canvas,
    area: Rect,
    count: usize,
    selected: usize,
    entry: impl Fn(usize) -> Line<'a>,
) {
    let shown = visible(count, selected, area.height.into());
    for (row, index) in area.rows().zip(shown.clone()) {
        item(canvas, row, entry(index), index, index == selected);
    }
    arrows(canvas, area, shown.start > 0, shown.end < count, canvas.look.quiet);
}

/// Marks the right edge of `area` where there is more `above` it or `below` it. A click there
/// turns the page.
pub(super) fn arrows(canvas: &mut Canvas, area: Rect, above: bool, below: bool, style: Style) {
    let edge = area.right().saturating_sub(1);
    let ends = [
        (above, area.y, "▲", Action::PageUp),
        (below, area.bottom().saturating_sub(1), "▼", Action::PageDown),
    ];
    for (_, y, arrow, action) in ends.into_iter().filter(|end| end.0) {
        put(&mut canvas.buffer, edge, y, arrow, style);
        canvas.targets.push((Rect::new(edge, y, 1, 1), action));
    }
}

/// Draws `names` side by side, with as much room between them as there is to spare.
pub(in crate::tui) fn buttons(
    canvas: &mut Canvas,
    mut area: Rect,
    names: &[impl AsRef<str>],
    selected: Option<usize>,
) {
    let tight: usize = names.iter().map(|name| name.as_ref().len() + 2).sum();
    let gap = u16::from(tight + names.len() <= area.width.into());
    // Where they do not all fit, the first give way until the selected one is seen whole.
    let last = selected.unwrap_or(0);
    let width = |first| {
        names.iter().take(last + 1).skip(first).map(|name| name.as_ref().len() + 2).sum::<usize>()
    };
    let first = (0..last).find(|&first| width(first) <= area.width.into()).unwrap_or(last);
    for (index, name) in names.iter().map(AsRef::as_ref).enumerate().skip(first) {
        let width = (name.len() as u16 + 2 + gap).min(area.width);
        item(
            canvas,
            Rect { width, height: 1, ..area },
            name.into(),
            index,
            Some(index) == selected,
        );
        area.x += width;
        area.width -= width;
    }
}

/// A selector as a row of a list, with arrows while it is selected.
pub(in crate::tui) fn selector(selector: &Selector, selected: bool) -> Line<'static> {
    let width = selector.options.iter().map(String::len).max().unwrap_or(0).max(8);
    let [left, right] = if selected { ["‹", "›"] } else { [" ", " "] };
    Line::from(Span::raw(format!(
        "{:<11}{left} {:<width$} {right}",
        selector.label,
        selector.value()
    )))
}

/// Draws one entry, which a click chooses.
pub(in crate::tui) fn item(
    canvas: &mut Canvas,
    area: Rect,
    mut line: Line<'_>,
    index: usize,
    selected: bool,
) {
    let (pointer, style) =
        if selected { ("▸ ", canvas.look.accent) } else { ("  ", Style::new()) };
    line.spans.insert(0, Span::raw(pointer));
    for span in &mut line.spans {
        span.style = span.style.patch(style);
    }
    canvas.line(area, line);
    canvas.targets.push((area, Action::Item(index)));
    if selected {
        canvas.cursor = Some(area.as_position());
    }
}

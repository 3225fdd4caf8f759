//! What surrounds every screen: the heading, the key bar and the `not saved` line.

use std::cmp::Reverse;

use ratatui::layout::{Margin, Rect, Size};
use ratatui::text::{Line, Span};

use crate::tui::canvas::{Canvas, centred, row, shorten, wrap};
use crate::tui::keys::{self, Action, Hint};

/// The title on the left, and on the right as many whole parts of `details` as fit.
pub(in crate::tui) fn heading(canvas: &mut Canvas, title: &str, details: &[String]) {
    let (area, look) = (row(canvas.buffer.area, 0).inner(Margin::new(1, 0)), canvas.look);
    let room = usize::from(area.width);
    let fits = |left: &str, right: &str| left.chars().count() + 2 + right.chars().count() <= room;
    // Part of a score would mislead, so the title gives up its details first.
    let whole = details.join(look.separator());
    let short = title.split(',').next().unwrap_or(title);
    let title = if !fits(title, &whole) && fits(short, &whole) { short } else { title };
    let right = match details.first() {
        _ if fits(title, &whole) => whole.as_str(),
        Some(first) if !first.contains(':') && fits(title, first) => first,
        _ => "",
    };
    let mut line = Line::default();
    if !title.is_empty() && fits(&format!("trebles › {title}"), right) {
        line.extend([Span::styled("trebles", look.accent), Span::styled(" › ", look.quiet)]);
    }
    line.push_span(Span::styled(title, look.strong));
    canvas.line(area, line);
    canvas.line(area, Line::from(right).right_aligned());
}

/// The keys of this screen. Those that do not fit are dropped whole, the least needed first.
pub(in crate::tui) fn key_bar(canvas: &mut Canvas, hints: &[Hint]) {
    const GAP: usize = 2;
    let window = canvas.buffer.area;
    let mut area = row(window, window.height.saturating_sub(1)).inner(Margin::new(1, 0));
    let mut entries: Vec<_> = hints
        .iter()
        .filter_map(|&(action, label)| Some((keys::binding(action)?, action, label)))
        .collect();
    let width = |name: &str, label: &str| name.len() + 1 + label.len();
    let mut by_need: Vec<usize> = (0..entries.len()).collect();
    by_need.sort_by_key(|&index| Reverse(entries[index].0.need));
    let mut room = usize::from(area.width) + GAP;
    for index in by_need {
        let (binding, _, label) = &mut entries[index];
        match room.checked_sub(width(binding.name, label) + GAP) {
            Some(left) => room = left,
            None => *label = "",
        }
    }
    entries.retain(|entry| !entry.2.is_empty());
    for (binding, action, label) in entries {
        let used = width(binding.name, label) as u16;
        canvas.line(
            area,
            vec![Span::styled(binding.name, canvas.look.accent), Span::raw(format!(" {label}"))],
        );
        // "arrows" names no one action to click.
        if action != Action::Up {
            canvas.targets.push((Rect { width: used, ..area }, action));
        }
        area.x += used + GAP as u16;
        area.width = area.width.saturating_sub(used + GAP as u16);
    }
}

/// One quiet line at the foot of the body, which gives up a row for it.
pub(in crate::tui) fn footnote(canvas: &mut Canvas, text: &str) {
    let area = row(canvas.body, canvas.body.height.saturating_sub(1));
    canvas.line(area, Line::styled(shorten(text, area.width), canvas.look.bad.not_bold()));
    canvas.body.height = canvas.body.height.saturating_sub(1);
}

/// Takes the place of everything else in a window smaller than `needed`.
pub(in crate::tui) fn too_small(canvas: &mut Canvas, needed: Size) {
    let window = canvas.buffer.area;
    let advice = format!("Make it {}x{}. The game is kept.", needed.width, needed.height);
    let headline = if window.width >= 16 { "Window too small" } else { "Too small" };
    let mut lines = wrap(headline, window.width, canvas.look.strong);
    lines.extend(wrap(&advice, window.width, canvas.look.base));
    let area = centred(window, window.width, lines.len() as u16);
    canvas.lines(area, lines.into_iter().map(Line::centered));
}

/// A few words in the middle of a screen that has nothing else to show.
pub(in crate::tui) fn notice(canvas: &mut Canvas, text: &str) {
    let lines = wrap(text, canvas.body.width, canvas.look.base);
    let area = centred(canvas.body, canvas.body.width, lines.len() as u16);
    canvas.lines(area, lines.into_iter().map(Line::centered));
}

//! What surrounds every screen: the heading, the key bar and the `not saved` line.

use std::cmp::Reverse;

use ratatui::layout::{Margin, Rect, Size};
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use crate::session::ClockFace;
use crate::sort::SortOn;
use crate::tui::canvas::{Canvas, centred, row, shorten, wrap};
use crate::tui::keys::{self, Action, Hint};
use crate::tui::theme::Look;

/// The time on `clock`, which stands out while it runs and when it is low.
pub(in crate::tui) fn time(clock: &ClockFace, look: &Look) -> Span<'static> {
    let style = match (clock.is_low, clock.is_running) {
        (true, true) => look.bad.reversed(),
        (true, false) => look.bad,
        (false, true) => look.strong.reversed(),
        (false, false) => look.text,
    };
    Span::styled(clock.time.clone(), style)
}

/// The title on the left, and on the right the `clocks` and whichever `details` fit.
pub(in crate::tui) fn heading_with_clocks(
    canvas: &mut Canvas,
    title: &str,
    clocks: &[ClockFace],
    details: &[String],
) {
    let (area, look) = (row(canvas.buffer.area, 0).inner(Margin::new(1, 0)), canvas.look);
    let spare = |right: &[Span<'_>], title: &str| {
        usize::from(area.width).checked_sub(Line::from(right.to_vec()).width() + 2 + title.width())
    };
    let separator = || Span::styled(look.separator(), look.quiet);
    let mut right = Vec::new();
    for clock in clocks {
        let name = shorten(&clock.name, (area.width / 2).saturating_sub(9));
        right.extend((!right.is_empty()).then(separator));
        right.extend([Span::raw(format!("{name} ")), time(clock, &look)]);
    }
    // The title gives up what follows its comma for the details, and all of itself for the clocks.
    let short = title.split(',').next().unwrap_or(title);
    // The menu has no title, and writes the program's name there itself.
    let least = if short.is_empty() { "trebles" } else { short };
    // Details give up what they have in brackets before any of them is dropped.
    let is_tight = spare(&[details.join(" · ").into()], least).is_none();
    for detail in details {
        let detail = detail.split(" (").next().filter(|_| is_tight).unwrap_or(detail);
        let mut longer = right.clone();
        longer.extend((!right.is_empty()).then(separator));
        longer.push(detail.replace(" · ", look.separator()).into());
        if spare(&longer, least).is_some() {
            right = longer;
        }
    }
    let title =
        [title, short].into_iter().find(|it| right.is_empty() || spare(&right, it).is_some());
    let mut left = Line::default();
    if let Some(title) = title {
        if !title.is_empty() && spare(&right, &format!("trebles › {title}")).is_some() {
            left.extend([Span::styled("trebles", look.accent), Span::styled(" › ", look.quiet)]);
        }
        left.push_span(Span::styled(title, look.strong));
    }
    canvas.line(area, left);
    canvas.line(area, Line::from(right).right_aligned());
}

/// The same, for a screen with no clocks.
pub(in crate::tui) fn heading(canvas: &mut Canvas, title: &str, details: &[String]) {
    heading_with_clocks(canvas, title, &[], details);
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
    by_need.sort_on(|&index| Reverse(entries[index].0.need));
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

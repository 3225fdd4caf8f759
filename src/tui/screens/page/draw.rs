//! Drawing a page in each of its layouts: a list on the left, and a preview beside it if it fits.

use ratatui::layout::{Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use crate::game::Mark;
use crate::messages::Note;
use crate::session::{Column, Group, Layout, Page, Picture, Preview, Row, Value};
use crate::tui::art;
use crate::tui::canvas::{Canvas, below, centred, put, row, shorten, wrap};
use crate::tui::theme::Look;
use crate::tui::widgets::{BoardView, board, list, notes, preview, window};

/// The columns for the name of a menu entry that has something waiting.
const NAME_WIDTH: usize = 10;
/// The columns of a row in a live list.
const LIVE_WIDTH: u16 = 31;
/// A table this wide has its optional columns.
const WIDE_TABLE: u16 = 56;

/// Draws `page`, with the `notes` that have come since the last key. With `None` a question covers
/// its messages.
pub(super) fn page(canvas: &mut Canvas, page: &Page<'_>, selected: usize, notes: Option<&[Note]>) {
    if let Some(problem) = &page.problem {
        window::footnote(canvas, problem);
    }
    match (page.layout, &page.preview) {
        (Layout::Live, _) => live(canvas, page, selected, notes),
        (_, None) => window::notice(canvas, page.notice.as_deref().unwrap_or_default()),
        (Layout::Menu, Some(preview)) => menu(canvas, page, selected, preview),
        (Layout::Table(columns), Some(preview)) => table(canvas, page, selected, preview, columns),
        (Layout::List, Some(preview)) => {
            let (lines, selected) = list_lines(page, selected, &canvas.look);
            let text = page.status.first().map_or(&preview.text, |note| &note.text);
            beside(canvas, canvas.body, &lines, selected, preview, text);
        }
    }
}

/// The row on the line of a list at `index`, and the group if that line is the heading above it.
pub(super) fn line_at<'a>(
    page: &'a Page<'_>,
    selected: usize,
    index: usize,
) -> (usize, Option<&'a Group>) {
    folded(page, selected).get(index).copied().unwrap_or((index, None))
}

/// As [`line_at`], for every line of a list whose groups have titles.
fn folded<'a>(page: &'a Page<'_>, selected: usize) -> Vec<(usize, Option<&'a Group>)> {
    let lines = |group: &'a Group| {
        let rows = group.rows.clone().filter(move |_| group.rows.contains(&selected));
        [(group.rows.start, Some(group))].into_iter().chain(rows.map(|row| (row, None)))
    };
    page.groups.iter().filter(|group| group.title.is_some()).flat_map(lines).collect()
}

/// The lines of a plain list, and the place of the selected one.
fn list_lines(page: &Page<'_>, selected: usize, look: &Look) -> (Vec<Line<'static>>, usize) {
    let rows: Vec<_> = page.rows.iter().collect();
    let width = rows.iter().map(|row| row.name.len()).max().unwrap_or(0);
    let mut places = folded(page, selected);
    if places.is_empty() {
        places.extend((0..rows.len()).map(|index| (index, None)));
    }
    let quiet = |detail: &str| Span::styled(format!("{detail} "), look.quiet);
    let line = |&(index, heading): &(usize, Option<&Group>)| match (heading, &rows[index]) {
        (Some(Group { title, detail, .. }), _) => {
            let title = format!("{:<1$} ", title.unwrap_or_default(), width + 1);
            vec![
                Span::styled(title, look.strong),
                Span::styled(format!("{detail:>7} "), look.quiet),
            ]
            .into()
        }
        (_, Row { value: Value::Selector(selector), .. }) => {
            list::selector(selector, index == selected)
        }
        (_, Row { value: Value::Button, name, .. }) => Line::styled(name.clone(), look.strong),
        (_, Row { name, value, is_done, .. }) => {
            let tick =
                is_done.map(|is_done| Span::styled(if is_done { "✓ " } else { "  " }, look.good));
            let detail = detail(value, look).map(|detail| quiet(detail.0));
            tick.into_iter().chain([format!("{name:<width$} ").into()]).chain(detail).collect()
        }
    };
    let at = places.iter().position(|&(index, heading)| index == selected && heading.is_none());
    (places.iter().map(line).collect(), at.unwrap_or(0))
}

/// The words of `value`, and their style.
fn detail<'a>(value: &'a Value, look: &Look) -> Option<(&'a str, Style)> {
    match value {
        Value::Detail(text) => Some((text, look.quiet)),
        Value::Waiting(text) => Some((text, look.good.not_bold())),
        _ => None,
    }
}

/// Draws `lines`, and `preview` with this `text`. In a narrow window only the text is kept.
fn beside(
    canvas: &mut Canvas,
    area: Rect,
    lines: &[Line<'_>],
    selected: usize,
    preview: &Preview,
    text: &str,
) {
    let size = preview::size(area.as_size());
    let area = centred(area, size.width, size.height);
    let width =
        (lines.iter().map(Line::width).max().unwrap_or(0) as u16 + 3).max(area.width * 3 / 10);
    let (height, entry) = (lines.len() as u16, |index: usize| lines[index].clone());
    if let Some([left, right]) = preview::split(area, width) {
        list::draw(canvas, centred(left, width, height), lines.len(), selected, entry);
        return panel(canvas, right, preview, text);
    }
    let text = wrap(text, area.width, Style::new());
    let fits = height + 1 + text.len() as u16 <= area.height;
    // The list stays put however long the words are.
    let area = below(area, area.height.saturating_sub(height + 4) / 2);
    let rows = if fits { height } else { area.height.saturating_sub(3) };
    list::draw(
        canvas,
        Rect { height: rows, ..centred(area, width, area.height) },
        lines.len(),
        selected,
        entry,
    );
    let words = below(area, rows + u16::from(fits || text.len() < 3));
    canvas.lines(words, text.into_iter().map(Line::centered));
}

/// Draws the picture of `preview` above `text`, in a box that fills `area`.
fn panel(canvas: &mut Canvas, area: Rect, preview: &Preview, text: &str) {
    let (area, look) = (preview::panel(canvas, area, &preview.title, text), canvas.look);
    let view = match &preview.picture {
        Picture::Position(position) => BoardView::plain(*position),
        Picture::Sample(position) => {
            let (cursor, last) = (position.moves().last(), position.marked().first());
            BoardView { cursor, last, ..BoardView::plain(*position) }
        }
        Picture::Game(game, cells) => BoardView {
            picked: cells.iter().copied().collect(),
            ..BoardView::of(&game.setup, &game.timeline)
        },
        Picture::Puzzles(puzzles) => {
            let pitch = (area.height / puzzles.len() as u16).clamp(1, 2);
            let area = centred(area, 29, pitch * (puzzles.len() as u16 - 1) + 1);
            for (area, (game, grade, result)) in area.rows().step_by(pitch.into()).zip(puzzles) {
                let name = Span::styled(format!("{:14}", game.info().name), look.strong);
                let grade = Span::styled(format!("grade {:<3}", grade.number()), look.quiet);
                let result = result.map_or(Span::styled("new", look.quiet), |result| {
                    Span::styled(result.to_string(), look.result(result))
                });
                canvas.line(area, vec![name, grade, result]);
            }
            return;
        }
    };
    board::picture(canvas, &view, area);
}

/// A list whose rows come and go, with messages under it.
fn live(canvas: &mut Canvas, page: &Page<'_>, selected: usize, news: Option<&[Note]>) {
    let (body, look) = (canvas.body, canvas.look);
    let foot = if body.height > 14 { 3 } else { 2 };
    let size = preview::size(Rect { height: body.height - foot, ..body }.as_size());
    let whole = centred(body, size.width, size.height + foot);
    let mut said = [&page.status[..], news.unwrap_or_default()].concat();
    let question =
        page.question.filter(|_| page.notice.is_none()).map(|it| format!("{it} (y or n)"));
    let advice = question.or(page.advice.clone()).filter(|_| said.is_empty());
    said.extend(page.notice.clone().into_iter().chain(advice).map(Note::plain));
    // With nothing else to show, a failure may take all the rows that it needs.
    let Some(preview) = &page.preview else {
        return notes::draw(canvas, centred(whole, whole.width, 8), &said);
    };
    let line = |row: Row| {
        let name = shorten(&row.name, LIVE_WIDTH - 8);
        let room = usize::from(LIVE_WIDTH).saturating_sub(name.width());
        let (text, style) = detail(&row.value, &look).unwrap_or_default();
        let text = if text.width() < room { text } else { text.split(' ').next().unwrap_or("") };
        Line::from(vec![Span::raw(name), Span::styled(format!("{text:>room$}"), style)])
    };
    let lines: Vec<_> = page.rows.iter().map(line).collect();
    beside(canvas, Rect { height: size.height, ..whole }, &lines, selected, preview, &preview.text);
    notes::draw(canvas, below(whole, size.height), if news.is_some() { &said } else { &[] });
}

/// A list in `columns`, with a line about the selected row under it.
fn table(
    canvas: &mut Canvas,
    page: &Page<'_>,
    selected: usize,
    preview: &Preview,
    columns: &[Column],
) {
    let (look, body) = (canvas.look, canvas.body);
    let room = Rect { height: body.height.saturating_sub(1), ..body };
    let width = if preview::is_large(room.as_size()) { WIDE_TABLE } else { 36 };
    let (rows, foot) = match preview::split(room, width) {
        Some([left, right]) => {
            panel(canvas, right, preview, &preview.text);
            (below(left, 1), Rect { y: left.bottom(), height: 1, ..left.union(right) })
        }
        None => {
            let rows = Rect { height: room.height.saturating_sub(2), ..room };
            canvas.lines(below(room, rows.height), wrap(&preview.text, room.width, Style::new()));
            (rows, row(body, room.height))
        }
    };
    let cell = |(column, text): (&Column, String)| {
        let (width, style) = match *column {
            Column::Quiet(width) => (width, look.quiet),
            Column::Optional(_) if rows.width < WIDE_TABLE => return None,
            Column::Plain(width) | Column::Optional(width) => (width, Style::new()),
        };
        Some(Span::styled(format!("{:1$} ", shorten(&text, width), width.into()), style))
    };
    let entry = |index| match page.rows.get(index).map(|row| row.value) {
        Some(Value::Cells(cells)) => columns.iter().zip(cells).filter_map(cell).collect(),
        _ => Line::default(),
    };
    list::draw(canvas, rows, page.rows.count(), selected, entry);
    let footnote =
        page.rows.get(selected).and_then(|row| row.footnote).filter(|_| foot.width >= 76);
    let footer = format!("  {}  {}", preview.footer, footnote.unwrap_or_default());
    canvas.line(foot, Line::styled(shorten(footer.trim_end(), foot.width), look.quiet));
}

/// The logo over the groups of rows, with the last group side by side at the foot.
fn menu(canvas: &mut Canvas, page: &Page<'_>, selected: usize, preview: &Preview) {
    let (look, body, rows) = (canvas.look, canvas.body, Vec::from_iter(page.rows.iter()));
    let Some((last, others)) = page.groups.split_last() else { return };
    // For each line, its row. A blank line stands between groups.
    let spaced = |groups: &[Group]| -> Vec<Option<usize>> {
        groups
            .iter()
            .flat_map(|group| [None].into_iter().chain(group.rows.clone().map(Some)))
            .skip(1)
            .collect()
    };
    let draw_rows = |canvas: &mut Canvas, area: Rect, lines: &[Option<usize>]| {
        for (area, index) in
            area.rows().zip(lines).filter_map(|(area, &index)| Some((area, index?)))
        {
            list::item(
                canvas,
                area,
                menu_line(&rows[index], area.width, &look),
                index,
                index == selected,
            );
        }
    };
    let (upper, all) = (spaced(others), spaced(&page.groups));
    let room = Rect { height: body.height.saturating_sub(2), ..body };
    let width = if preview::is_large(room.as_size()) { 48 } else { 36 };
    let parts =
        preview::split(room, width).filter(|[left, _]| usize::from(left.height) >= upper.len());
    let Some([left, right]) = parts else {
        draw_name(canvas);
        let area = centred(body, 44, all.len() as u16);
        if usize::from(area.height) == all.len() {
            return draw_rows(canvas, area, &all);
        }
        let entry = |index: usize| menu_line(&rows[index], area.width - 1, &look);
        return list::draw(canvas, area, rows.len(), selected, entry);
    };
    let list_area = draw_logo(canvas, left, upper.len() as u16);
    draw_rows(canvas, list_area, &upper);
    let mut foot = Rect::new(left.x, (left.bottom() + 1).min(body.bottom() - 1), 0, 1);
    for index in last.rows.clone() {
        let name = rows[index].name.as_str();
        foot = Rect { x: foot.right(), width: name.len() as u16 + 4, ..foot };
        list::item(canvas, foot, name.into(), index, index == selected);
    }
    panel(canvas, right, preview, &preview.text);
}

/// The name of `row`, and as much as fits `width` of what is waiting there.
fn menu_line(row: &Row, width: u16, look: &Look) -> Line<'static> {
    let Some((status, style)) = detail(&row.value, look) else { return row.name.clone().into() };
    let room = width.saturating_sub(NAME_WIDTH as u16 + 2);
    let first = status.split(", ").next().filter(|_| status.len() > room.into());
    let status = Span::styled(shorten(first.unwrap_or(status), room), style);
    vec![format!("{:NAME_WIDTH$}", row.name).into(), status].into()
}

/// Draws the logo in `area` if there is room above a list of `rows`. Returns the place for that list.
fn draw_logo(canvas: &mut Canvas, area: Rect, rows: u16) -> Rect {
    let (look, room) =
        (canvas.look, Size::new(area.width - 2, area.height.saturating_sub(rows + 3)));
    let Some(logo) = art::logo(room, &look) else {
        draw_name(canvas);
        return centred(area, area.width, rows);
    };
    let height = logo.size().height;
    let area = centred(area, area.width, height + 3 + rows);
    for (y, text) in (area.y..).zip(logo.0) {
        put(&mut canvas.buffer, area.x + 2, y, text, look.mark(Mark::X));
    }
    canvas.line(
        row(area, height),
        Line::styled("  three or four in a row, solved", look.mark(Mark::O).not_bold()),
    );
    below(area, height + 3)
}

/// The name of the program, in the heading, where there is no logo.
fn draw_name(canvas: &mut Canvas) {
    put(&mut canvas.buffer, 1, 0, "trebles", canvas.look.accent);
}
